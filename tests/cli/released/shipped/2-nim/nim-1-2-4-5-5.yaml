title: Nim(1, 2, 4, 5, 5)
source: Restated from a problem sheet on Nim
prompt: Nim is played with heaps of 1, 2, 4, 5 and 5.
parts:
  winner:
    prompt: Is this position winning or losing for the player to move?
    ask: outcome
    position: Nim(1, 2, 4, 5, 5)
    hint: Two equal heaps change nothing, since every move in one can be copied in the other.
    solution: winning
    wrong: [losing]
  moves:
    prompt: Give all the winning moves.
    ask: moves
    position: Nim(1, 2, 4, 5, 5)
    points: 2
    hint: Write the heaps in binary, and make the number of ones in each column even.
    solution: 4 -> 3, 5 -> 2
    wrong:
      - 4 -> 3
      - 4 -> 3, 2 -> 0
      - none
properties:
  - "forall a, b, c, d in 0..7: losing(Nim(a, b, c, d, d)) iff losing(Nim(a, b, c))"
  - "forall a, b, c, d, e in 0..5: losing(Nim(a, b, c, d, e)) iff a ⊕ b ⊕ c ⊕ d ⊕ e = 0"
