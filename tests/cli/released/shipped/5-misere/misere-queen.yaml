title: The queen avoids the corner
prompt: |
  A move takes any number of counters from one of two heaps, or the same number from both. Whoever takes the last
  counter loses, so a player who finds both heaps empty has won.
source: Wythoff's game in misère play
parts:
  pairs:
    prompt: List the losing positions `(x, y)` with $x \le y \le 10$.
    ask: value
    of: "{(x, y) for y in 0..10 for x in 0..y if losing(misere(Wythoff(x, y)))}"
    points: 2
    hint: Start from (0, 1). See which rows, columns and diagonals the first few losing positions use up.
    solution: (0, 1), (2, 2), (3, 5), (4, 7), (6, 10)
    wrong: ["(0, 0), (1, 2), (3, 5), (4, 7), (6, 10)"]
  agree:
    prompt: |
      True or false: if a heap has more than 2 counters, the same player wins as when taking the last counter wins.
      If it is false, give heaps $x$ and $y$ that show it.
    ask: claim
    claim: "forall x, y: max(x, y) > 2 implies (losing(misere(Wythoff(x, y))) iff losing(Wythoff(x, y)))"
    hint: Compare the lines that (0, 1), (1, 0) and (2, 2) use up with those of (0, 0), (1, 2) and (2, 1).
    solution: "true"
    wrong: ["false: x = 2, y = 2"]
