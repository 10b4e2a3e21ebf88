title: Strips of two rows
prompt: |
  In Chomp the square in row 1 and column 1 of a bar is poisoned. A move picks another square and eats it, with every
  square in the same or a later row and the same or a later column. Whoever is left with only the poison loses.

  The position `(a, b)` has $a \ge 1$ squares in the row of the poison and $b \le a$ in the other row.
source: After Caribou Contests (cariboutests.com)
parts:
  pattern:
    prompt: For which $a$ and $b$ does the player to move lose?
    ask: formula
    of: losing(Chomp(a, b))
    points: 2
    hint: The positions (1, 0) and (2, 1) are losing.
    solution: a = b + 1
    wrong: ["a = b", "odd(a + b)"]
  plan:
    prompt: Give the position to move to from any winning `(a, b)`.
    ask: strategy
    position: Chomp(a, b)
    points: 2
    hint: Which row you bite depends on whether the rows are equal.
    solution: if a = b then (a, a - 1) else (b + 1, b)
    wrong: ["(a, a - 1)"]
