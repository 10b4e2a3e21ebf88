title: Cornering the queen
prompt: |
  In Wythoff's game there are two heaps. A move takes any number of counters from one heap, or the same number from
  both, and whoever takes the last counter wins. It is a chess queen's walk towards the corner of a large board.
source: After Plus magazine (plus.maths.org.uk)
parts:
  pairs:
    prompt: List the losing positions `(x, y)` with $x \le y \le 13$.
    ask: value
    of: "{(x, y) for y in 0..13 for x in 0..y if losing(Wythoff(x, y))}"
    points: 2
    hint: Mark (0, 0), cross out its row, column and diagonal, and mark the nearest square that is left.
    solution: (0, 0), (1, 2), (3, 5), (4, 7), (6, 10), (8, 13)
    wrong: ["(0, 0), (1, 2), (3, 5), (5, 8), (8, 13)"]
  moves:
    prompt: Give every winning move from `(13, 20)`.
    ask: moves
    position: Wythoff(13, 20)
    points: 2
    hint: There is one along the row, one along the column and one along the diagonal.
    solution: (12, 20), (13, 8), (11, 18)
    wrong: ["(13, 13)", "(13, 8)"]
properties:
  - "forall x, y in 0..30: losing(Wythoff(x, y)) iff losing(Wythoff(y, x))"
