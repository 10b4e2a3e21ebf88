title: Grundy values of two rows
prompt: |
  In Chomp a move picks a square and eats it, with every square in the same or a later row and the same or a later
  column. The first square is poisoned, and whoever is left with only that one loses.

  Find the Grundy value of `Chomp(a, b)`, for finite rows with $a \ge 1$ and $b \le a$.
source: After Huddleston and Shurman, Transfinite Chomp (2002)
ask: formula
of: grundy(Chomp(a, b))
points: 4
hint: Tabulate even and odd $a - b$ apart. For odd $a - b$ the value is the smaller of two expressions.
solution: >-
  if even(a - b) then a + ceil(b/2) - 1
  else min(a - ceil(b/2), (3(a - b) - 1)/2) - 1
wrong: ["a + b - 1", "a + ceil(b/2) - 1"]
properties:
  - "forall a in 1..12: forall b in 0..a: grundy(Chomp(a, b)) = mex({grundy(p) for p in options(Chomp(a, b))})"
