title: A sum of three games
prompt: |
  - From `Pairs(n)` a move takes a positive even number of the $n$ counters, or the only counter if $n = 1$.
  - From `Threes(n)` a move takes a positive multiple of 3 that is less than $n$, or all $n$ counters if $n$ leaves a
    remainder of 2 on division by 3.

  In a sum of games a move is made in any one of them, and a player who cannot move loses.
source: After Ferguson, Game Theory, I.4 ex. 1 to 3
games:
  Pairs:
    position: [n]
    moves:
      - n - 2k for k in 1..n
      - 0 if n = 1
  Threes:
    position: [n]
    moves:
      - n - 3k for k in 1..n if 3k < n
      - 0 if n mod 3 = 2
parts:
  pairs:
    prompt: Give the Grundy value of `Pairs(n)`.
    ask: formula
    of: grundy(Pairs(n))
    points: 2
    hint: Treat even and odd heaps apart, and look closely at the smallest odd ones.
    solution: if n = 1 then 1 else if n = 3 then 0 else floor(n/2)
    wrong: ["floor(n/2)"]
  threes:
    prompt: Give the Grundy value of `Threes(n)` for $n \ge 1$.
    ask: formula
    of: grundy(Threes(n))
    where: n >= 1
    points: 2
    hint: Make a table with one row for each remainder modulo 3.
    solution: floor(n/3) + (n mod 3) - 1
    wrong: ["floor(n/3)"]
  value:
    prompt: What is the value of `Pairs(18) + Threes(17) + Nim(7)`?
    ask: value
    of: grundy(Pairs(18) + Threes(17) + Nim(7))
    hint: Nim-add the three values.
    solution: "8"
    wrong: ["22"]
  move:
    prompt: Give the position after a winning move from that sum, written in the same way.
    ask: move
    position: Pairs(18) + Threes(17) + Nim(7)
    hint: Only one of the three values has a 1 in the eights column.
    solution: Pairs(2) + Threes(17) + Nim(7)
    wrong: ["Pairs(10) + Threes(17) + Nim(7)"]
