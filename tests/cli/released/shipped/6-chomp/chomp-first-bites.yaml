title: First bites
prompt: |
  Chomp is played on a bar of chocolate whose square in row 1 and column 1 is poisoned. A move picks another square and
  eats it, with every square in the same or a later row and the same or a later column. Whoever is left with only the
  poison loses.

  Write a position as the lengths of its rows, starting with the row of the poison: the 2 by 2 bar is `(2, 2)`.
source: Gale's game of Chomp, on its smallest bars
parts:
  graph:
    prompt: Draw the game graph of the 2 by 2 bar, with a line such as `(2, 1) -> (2), (1, 1)` for each position.
    ask: graph
    position: Chomp(2x2)
    points: 2
    hint: Each square but the poison gives one move.
    solution: |
      (2, 2) -> (2, 1), (2), (1, 1)
      (2, 1) -> (2), (1, 1)
      (2) -> (1)
      (1, 1) -> (1)
    wrong: ["(2, 2) -> (2, 1), (2), (1, 1), (1)"]
  staircase:
    prompt: Give every winning move from `(3, 2, 1)`.
    ask: moves
    position: Chomp(3, 2, 1)
    points: 2
    hint: Try each of the three squares that can be eaten alone.
    solution: (2, 2, 1), (3, 1, 1), (3, 2)
    wrong: ["(3, 1, 1)"]
