title: Star and up
prompt: |
  Not every game is a number. `*` is `{0 | 0}`, and `↑`, which you may type as `up`, is `{0 | *}`. Games are compared by play:
  `G > H` if Left wins `G - H` whoever starts, and `G` is *confused* with `H` if whoever starts wins it. `-H` is `H`
  with the players' moves exchanged.
source: John Conway, On Numbers and Games (1976)
parts:
  order:
    ask: choice
    options:
      a: {claim: "canonical(Conway(↑)) > 0", say: ↑ is positive.}
      b: {claim: "canonical(Conway(↑)) > *", say: ↑ is greater than *.}
      c: {claim: "canonical(Conway(↑ + ↑)) > *", say: ↑ + ↑ is greater than *.}
      d: {claim: "canonical(Conway(↑ + ↑ + ↑)) > 1/1024", say: ↑ + ↑ + ↑ is greater than 1/1024.}
      e: {claim: "canonical(Conway(* + *)) = 0", say: "* + * is 0."}
    points: 2
    solution: a, c, e
    wrong: ["a, b, c, e", "a, e"]
  simplify:
    prompt: |
      A game's *canonical form* is the equal game with the fewest positions in its tree, and its *value* is given in that form.
      Find the canonical form of `{0, * | *, 1}`.
    ask: value
    of: "canonical(Conway({0, * | *, 1}))"
    hint: Drop an option if its player has another that is at least as good. Then ask whether Left needs her move to `*`.
    solution: ↑
    wrong: ["↑*"]
