title: Lasker's Nim
prompt: |
  A move either takes any number of counters from one heap, or cuts one heap into two without taking any. Whoever takes
  the last counter wins.
source: After Stat 155, homework 2
games:
  Lasker:
    position: [n]
    moves:
      - k for k in 0..n - 1
      - Lasker(a) + Lasker(n - a) for a in 1..n - 1
parts:
  table:
    prompt: List the Grundy values of single heaps from 0 to 8.
    ask: value
    of: "[grundy(Lasker(n)) for n in 0..8]"
    points: 2
    hint: Cutting a heap leaves a sum, whose value is the nim-sum of the values of its two parts.
    solution: 0, 1, 2, 4, 3, 5, 6, 8, 7
    wrong: ["0, 1, 2, 3, 4, 5, 6, 7, 8"]
  move:
    prompt: Give the heaps after a winning move from heaps of 1, 2 and 3.
    ask: move
    position: Lasker(1, 2, 3)
    hint: The heap of 3 must be turned into something of value 3.
    solution: (1, 1, 2, 2)
    wrong: [none]
properties:
  - "forall n in 1..40: grundy(Lasker(n)) = n + [-1, 0, 0, 1][n mod 4]"
