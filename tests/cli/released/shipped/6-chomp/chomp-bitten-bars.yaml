title: Bars of three rows
prompt: |
  In Chomp the square in row 1 and column 1 of a bar is poisoned. A move picks another square and eats it, with every
  square in the same or a later row and the same or a later column. Whoever is left with only the poison loses.

  Give a move as in `row 2, column 4`, or as the lengths of the rows that it leaves.
source: After Ferguson, Game Theory, I.1 ex. 6a
parts:
  bitten:
    prompt: The rows have 8, 5 and 1 squares, starting with the row of the poison. Find the winning move.
    ask: move
    position: Chomp(8, 5, 1)
    hint: Only two losing positions of three rows have a last row of 1, and both are small.
    solution: row 1, column 3
    wrong: ["(6, 5, 1)"]
  pattern:
    prompt: The rows have $a$, $b$ and 2 squares, where $2 \le b \le a \le 8$. When does the player to move lose?
    ask: formula
    of: losing(Chomp(a, b, 2))
    for: a, b < 9
    points: 2
    hint: The smallest is (4, 2, 2).
    solution: a = b + 2
    wrong: ["a = b + 1"]
  full:
    prompt: Find the winning first move on a bar of 3 rows and 4 columns.
    ask: move
    position: Chomp(3x4)
    hint: Use the last part.
    solution: row 2, column 3
    wrong: ["row 2, column 2"]
properties:
  - "forall r in 1..4, c in 2..6: winning(Chomp(r × c))"
