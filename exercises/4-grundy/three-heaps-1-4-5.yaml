title: Three heaps with 1, 4 and 5
prompt: |
  A move takes 1, 4 or 5 counters from one heap. A player who cannot move loses.

  In a *sum* of games, a move is made in any one of them, so several heaps are a sum. By the Sprague–Grundy theorem, the
  value of a sum is the nim-sum of the values of its games.
source: A traditional exercise
parts:
  table:
    prompt: List the Grundy values of single heaps from 0 to 8.
    ask: value
    of: "[grundy(Subtraction[1, 4, 5](n)) for n in 0..8]"
    hint: A heap of 4 can move to heaps of 3 and 0.
    solution: 0, 1, 0, 1, 2, 3, 2, 3, 0
    wrong: ["0, 1, 0, 1, 0, 1, 0, 1, 0"]
  move:
    prompt: Find a winning move from heaps of 3, 5 and 7.
    ask: move
    position: Subtraction[1, 4, 5](3, 5, 7)
    hint: Make the nim-sum of the values 0, not that of the heaps.
    solution: take 1 from 5
    wrong: [take 4 from 7]
properties:
  - "forall x, y in 0..20: grundy(Subtraction[1, 4, 5](x, y)) = grundy(Subtraction[1, 4, 5](x)) ⊕ grundy(Subtraction[1, 4, 5](y))"
