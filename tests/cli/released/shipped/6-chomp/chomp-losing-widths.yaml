title: The one losing bar
prompt: |
  In Chomp a move picks a square and eats it, with every square in the same or a later row and the same or a later
  column. The first square is poisoned, and whoever is left with only that one loses.

  Rows may have ordinal lengths. For each $n \ge 1$ exactly one ordinal $\lambda \ge 1$ makes the bar of $n$ rows of
  length $\lambda$ losing. Write `w` or `ω` for $\omega$.
source: After Michał R. Przybyłek, Infinite chocolate (2019), and Huddleston and Shurman, Transfinite Chomp (2002)
parts:
  three-by-omega:
    prompt: The bar of three rows of length $\omega$ is winning. Show why, by giving the winning move.
    ask: move
    position: Chomp(ω, ω, ω)
    hint: The bar of two such rows is losing.
    solution: Chomp(ω, ω)
    wrong: ["Chomp(ω, ω, 1)", "Chomp(ω, 1, 1)"]
  widths:
    prompt: List $\lambda$ for $n = 1$, 2 and 3. The last is hard, and you may look it up.
    ask: value
    of: "[l(n, 0, 0) for n in 1..3]"
    points: 3
    solution: 1, ω, ω^ω
    wrong: ["1, ω, ω^2", "1, 2, 3"]
  at-most-one:
    prompt: |
      Take two rows of length $x$ with the second cut to length $a$, and the same with $y$ for $x$, all below $\omega^2$.
      If both boards are losing, must $x = y$?
    ask: claim
    claim: >-
      forall x, y, a < ω^2:
      1 <= x and a <= x and 1 <= y and a <= y and losing(Chomp(x, a)) and losing(Chomp(y, a)) implies x = y
    hint: Is there a move from the wider board to the narrower?
    solution: "true"
    wrong: ["false: x = ω, y = ω + 1, a = ω"]
properties:
  - "forall x, a < ω^3: 1 <= x and a <= x implies (losing(Chomp(x, x, a)) iff x = l(3, 1, a))"
  - "forall x, a < ω^3: 1 <= x and a <= x implies (losing(Chomp(x, a, a)) iff x = l(3, 2, a))"
  - "forall a < ω^3: losing(Chomp(l(3, 1, a), l(3, 1, a), a)) and losing(Chomp(l(3, 2, a), a, a))"
