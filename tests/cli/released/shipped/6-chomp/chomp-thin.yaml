title: Two rows and a tail
prompt: |
  In Chomp a move picks a square and eats it, with every square in the same or a later row and the same or a later
  column. The first square is poisoned, and whoever is left with only that one loses.

  The board `Thin(a, b, n)` has $n \ge 2$ rows, of lengths $a, b, 1, \dots, 1$, where $a \ge b \ge 1$. A single row is
  `Thin(a, 0, 1)`.
games:
  Thin:
    position: [a, b, n]
    valid: a >= 1 and b <= a and (if b = 0 then n = 1 else n >= 2)
    moves:
      - (c, min(b, c), n) for c in 1..a - 1
      - (a, c, n) for c in 1..b - 1
      - (a, 0, 1) if b >= 1
      - (a, b, rows) for rows in 2..n - 1
    losing: >-
      if b = 0 then a = 1
      else if even(a + b) then n = floor((2a + b)/2)
      else n = min(ceil((2a - b)/2), ceil(3(a - b)/2))
parts:
  even:
    prompt: Let $b \ge 1$ and let $a + b$ be even. For which $n$ is the board losing? Answer as `n = …`.
    ask: formula
    of: losing(Thin(a, b, n))
    where: b >= 1 and even(a + b)
    points: 2
    hint: The boards (2, 2, 1), (3, 1, 1) and (4, 2, 1, 1, 1) are losing.
    solution: n = a + floor(b/2)
    wrong: ["n = a", "n = a + b - 1"]
  odd:
    prompt: Now let $b \ge 1$ and let $a + b$ be odd. For which $n$ is the board losing?
    ask: formula
    of: losing(Thin(a, b, n))
    where: b >= 1 and odd(a + b)
    points: 3
    hint: It is the smaller of two expressions, and one of them depends only on $a - b$.
    solution: n = min(ceil((2a - b)/2), ceil(3(a - b)/2))
    wrong: ["n = ceil((2a - b)/2)", "n = ceil(3(a - b)/2)"]
properties:
  - "forall a in 1..9: forall b in 1..a: forall n in 2..9: grundy(Thin(a, b, n)) = grundy(Chomp([a, b] + [1] * (n - 2)))"
  - "forall a in 1..12: forall b in 1..a: forall n in 2..18: losing(Thin(a, b, n)) iff losing(Chomp([a, b] + [1] * (n - 2)))"
