title: A rook heads for h8
source: Restated from a problem sheet on Nim
prompt: |
  A rook starts on a1 of a chessboard. A move slides it any number of squares to the right or upwards,
  and the player who brings it to h8 wins. Write a square as $(x, y)$, by column and row from 1 to 8.
parts:
  winner:
    prompt: Who wins with best play?
    ask: outcome
    position: Rook(a1)
    hint: Work backwards from h8.
    solution: second player
    wrong: [first player]
  pattern:
    prompt: On which squares $(x, y)$ does the player to move lose?
    ask: formula
    of: losing(Rook(x, y))
    points: 2
    hint: Think of the distances to the right edge and to the top edge as two stacks of coins.
    solution: x = y
    wrong:
      - even(x + y)
      - x = 8 and y = 8
  plan:
    prompt: You move second. When the rook stands on $(x, y)$, where do you put it?
    ask: strategy
    position: Rook(x, y)
    from: Rook(a1)
    points: 2
    hint: Undo the imbalance that your opponent has just made.
    solution: (max(x, y), max(x, y))
    wrong:
      - (8, y)
      - (min(x, y), min(x, y))
properties:
  - "forall x, y in 1..8: grundy(Rook(x, y)) = grundy(Nim(8 - x, 8 - y))"
