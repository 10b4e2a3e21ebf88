title: Three Nim positions
prompt: |
  In Nim a move takes any number of counters from one heap, and whoever takes the last counter wins. List every winning
  move from each position, as in `7 -> 4`, or write `none`.
source: After mathbeveridge/games, chapter 2 exercises
parts:
  a:
    prompt: Heaps of 1, 3, 5 and 7.
    ask: moves
    position: Nim(1, 3, 5, 7)
    hint: Start with the nim-sum of the heaps.
    solution: none
    wrong: ["7 -> 6"]
  b:
    prompt: Heaps of 12, 7 and 15.
    ask: moves
    position: Nim(12, 7, 15)
    hint: If the nim-sum is s, a heap h gives a winning move whenever h ⊕ s is less than h.
    solution: 12 -> 8, 7 -> 3, 15 -> 11
    wrong: ["15 -> 11"]
  c:
    prompt: Heaps of 20, 55, 12 and 40.
    ask: moves
    position: Nim(20, 55, 12, 40)
    hint: A heap h becomes h ⊕ s, which is not always h - s.
    solution: 20 -> 19, 55 -> 48, 12 -> 11
    wrong: ["40 -> 33"]
