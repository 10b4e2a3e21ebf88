title: A button on a grid
prompt: |
  A button stands on a grid with 9 columns and 5 rows, in column $x$ and row $y$, counted from 1 at the lower left.
  A move slides it any distance right or any distance up. Whoever brings it to the upper right corner wins.
source: After We Solve Problems (problems.org.uk)
games:
  Button:
    position: [x, y]
    valid: 1 <= x <= 9 and 1 <= y <= 5
    moves:
      - (u, y) for u in x + 1..9
      - (x, v) for v in y + 1..5
parts:
  opening:
    prompt: The button starts at `(1, 1)`. Where should the first player put it?
    ask: move
    position: Button(1, 1)
    hint: The distances to the right edge and to the top edge are two Nim heaps.
    solution: (5, 1)
    wrong: ["(1, 5)"]
  plan:
    prompt: You play first from `(1, 1)`. Give the square to move to whenever you find the button at `(x, y)`.
    ask: strategy
    position: Button(x, y)
    from: Button(1, 1)
    points: 2
    hint: Return to the diagonal through the upper right corner.
    solution: if x < y + 4 then (y + 4, y) else (x, x - 4)
    wrong: ["(y + 4, y)"]
properties:
  - "forall x in 1..9, y in 1..5: grundy(Button(x, y)) = grundy(Nim(9 - x, 5 - y))"
