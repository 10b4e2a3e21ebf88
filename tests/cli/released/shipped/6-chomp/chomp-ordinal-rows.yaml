title: Two infinite rows
prompt: |
  In Chomp a move picks a square and eats it, with every square in the same or a later row and the same or a later
  column. The first square is poisoned, and whoever is left with only that one loses.

  Here `Chomp(a, b)` has rows of ordinal lengths $a \ge 1$ and $b \le a$. Write `ω` or `omega` for $\omega$.
source: After Michał R. Przybyłek, Infinite chocolate (2019)
parts:
  two-by-omega:
    prompt: Who wins the bar with two rows of length $\omega$?
    ask: outcome
    position: Chomp(ω, ω)
    hint: Every move makes a row finite. Two finite rows are losing when the first is longer by one.
    solution: second player
    wrong: [first player]
  pattern:
    prompt: For which $a$ and $b$ below $\omega^2$ does the player to move lose?
    ask: formula
    of: losing(Chomp(a, b))
    for: a, b < ω^2
    points: 3
    hint: Which boards have a move to two rows of length $\omega$?
    solution: (b < ω and a = b + 1) or (a = ω and b = ω)
    wrong: ["a = b + 1", "b < ω and a = b + 1"]
  escape:
    prompt: Give the winning move from rows of lengths $\omega + 1$ and $\omega$.
    ask: move
    position: Chomp(ω + 1, ω)
    solution: Chomp(ω, ω)
    wrong: [none, "Chomp(ω + 1, 7)"]
properties:
  - "forall a, b < ω^2: a >= 1 and b <= a implies (losing(Chomp(a, b)) iff grundy(Chomp(a, b)) = 0)"
