title: First steps in a proof
prompt: |
  A proof is written one step to a line. `let` names the variables of a `forall`, and `suppose` takes the left side of an
  `implies`. Any other line states something new. If it uses one of the facts, name that after `by`.

  In any game, `move(g, h)` says that one move leads from position g to position h, and `losing(g)` that the player
  who must move from g loses.
parts:
  one-step:
    prompt: Show that no move leads from a losing position to another.
    ask: proof
    symbols:
      position: sort
      move: "(position, position) -> bool"
      losing: "(position) -> bool"
    claim: "forall g, h in position: losing(g) and move(g, h) implies not losing(h)"
    facts:
      one_good: "forall g, h in position: move(g, h) and losing(h) implies not losing(g)"
    one-step: true
    model:
      position: "{Nim(2, 3), Chomp(3, 3), Wythoff(3, 4)}"
      move(g, h): h in options(g)
    hint: Three lines will do, beginning with `let g, h`.
    solution: |
      Let g, h be positions.
      Suppose losing(g) and move(g, h).
      Then not losing(h) by one_good.
    wrong:
      - |
        # The fact is not named.
        Let g, h be positions.
        Suppose losing(g) and move(g, h).
        Then not losing(h).
  reply:
    prompt: Show that whatever move is made from a losing position, some reply reaches a losing position again.
    ask: proof
    points: 2
    symbols:
      position: sort
      move: "(position, position) -> bool"
      losing: "(position) -> bool"
    claim: "forall g, h in position: losing(g) and move(g, h) implies exists k in position: move(h, k) and losing(k)"
    facts:
      one_good: "forall g, h in position: move(g, h) and losing(h) implies not losing(g)"
      good_move: "forall g in position: not losing(g) implies exists h in position: move(g, h) and losing(h)"
    model:
      position: "{Nim(2, 3), Chomp(3, 3), Wythoff(3, 4)}"
      move(g, h): h in options(g)
    hint: A step may use only one of the two facts. Show first that h is not losing.
    solution: |
      Let g, h be positions with losing(g) and move(g, h).
      Then not losing(h) by one_good.
      So there is k such that move(h, k) and losing(k), by good_move.
    wrong:
      - |
        # Two facts at once.
        Let g, h be positions with losing(g) and move(g, h).
        QED by one_good, good_move.
