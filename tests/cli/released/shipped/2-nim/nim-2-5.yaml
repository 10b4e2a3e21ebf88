title: Nim(2, 5)
source: Restated from a problem sheet on Nim
prompt: Nim is played with heaps of 2 and 5.
parts:
  winner:
    prompt: Is this position winning or losing for the player to move?
    ask: outcome
    position: Nim(2, 5)
    hint: Can you reach a position that you already know to be losing?
    solution: winning
    wrong: [losing]
  move:
    prompt: Give a winning move, if there is one.
    ask: move
    position: Nim(2, 5)
    solution: (2, 2)
    wrong:
      - (2, 0)
      - (1, 1)
      - none
properties:
  - "forall n in 3..40: winning_moves(Nim(2, n)) = {Nim(2, 2)}"
