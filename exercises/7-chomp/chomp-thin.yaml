title: Two rows and a tail
prompt: |
  In Chomp a move picks a square and eats it, with every square in the same or a later row and the same or a later
  column. The first square is poisoned, and whoever is left with only that one loses.

  The board `Thin(a, b, n)` has $n \ge 2$ rows, of lengths $a, b, 1, \dots, 1$, where $a \ge b \ge 1$.
define:
  Thin(a, b, n): Chomp([a, b] + [1] * (n - 2))
parts:
  even:
    prompt: Let $a + b$ be even. For which $n$ is the board losing? Answer as `n = …`.
    ask: formula
    of: losing(Thin(a, b, n))
    where: b >= 1 and n >= 2 and even(a + b)
    points: 2
    hint: The boards (2, 2, 1), (3, 1, 1) and (4, 2, 1, 1, 1) are losing.
    solution: n = a + floor(b/2)
    wrong: ["n = a", "n = a + b - 1"]
  odd:
    prompt: Now let $a + b$ be odd. For which $n$ is the board losing?
    ask: formula
    of: losing(Thin(a, b, n))
    where: b >= 1 and n >= 2 and odd(a + b)
    points: 3
    hint: It is the smaller of two expressions, and one of them depends only on $a - b$.
    solution: n = min(ceil((2a - b)/2), ceil(3(a - b)/2))
    wrong: ["n = ceil((2a - b)/2)", "n = ceil(3(a - b)/2)"]
properties:
  - "forall a in 1..9: forall b in 1..a: forall n in 2..9: even(a + b) implies (losing(Thin(a, b, n)) iff n = a + b // 2)"
