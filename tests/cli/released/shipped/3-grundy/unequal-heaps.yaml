title: Grundy's game
prompt: A move cuts one heap into two heaps of different sizes. A player who cannot move loses.
source: After the CSES problem set, task 2207
parts:
  table:
    prompt: List the Grundy values of single heaps from 1 to 13.
    ask: value
    of: "[grundy(GrundysGame(n)) for n in 1..13]"
    points: 2
    hint: Heaps of 1 and 2 cannot be cut. Do not assume that the pattern you see will last.
    solution: 0, 0, 1, 0, 2, 1, 0, 2, 1, 0, 2, 1, 3
    wrong: ["0, 0, 1, 0, 2, 1, 0, 2, 1, 0, 2, 1, 0"]
  move:
    prompt: Into which two heaps should a heap of 13 be cut?
    ask: move
    position: GrundysGame(13)
    hint: The two parts must have equal values.
    solution: (5, 8)
    wrong: ["(6, 7)"]
