title: Kayles and the daisy
prompt: |
  In Kayles a move knocks down one pin, or two that stand side by side, which may break a row in two. Whoever knocks
  down the last pin wins. The petals of a daisy are plucked by the same rule, but they stand in a ring.
source: After We Solve Problems (problems.org.uk)
games:
  Daisy:
    position: [n]
    moves:
      - Kayles(n - k) for k in {1, 2}
parts:
  table:
    prompt: List the Grundy values of rows of 0 to 8 pins.
    ask: value
    of: "[grundy(Kayles(n)) for n in 0..8]"
    points: 2
    hint: From a row of 4 you can leave 3, 2, 1 and 2, or 1 and 1.
    solution: 0, 1, 2, 3, 1, 4, 3, 2, 1
    wrong: ["0, 1, 2, 0, 1, 2, 0, 1, 2"]
  row:
    prompt: Which rows should you leave from a row of 10? Answer as in `Kayles(2, 6)`.
    ask: move
    position: Kayles(10)
    hint: Two equal rows have the value 0.
    solution: Kayles(4, 4)
    wrong: ["Kayles(4, 5)"]
  ring:
    prompt: Who wins a daisy of 11 petals?
    ask: outcome
    position: Daisy(11)
    hint: Any first move leaves a single row.
    solution: second player
    wrong: [first player]
properties:
  - "forall n in 3..60: losing(Daisy(n))"
