title: A plan for three heaps
prompt: |
  Nim is played on heaps of $x$, $y$ and $z$ counters. A move takes any number from one heap, and whoever takes the last
  counter wins. You may use the nim-sum, written `xor`.
source: Bouton's theorem, for three heaps
parts:
  pattern:
    prompt: When does the player to move lose?
    ask: formula
    of: losing(Nim(x, y, z))
    hint: The positions (1, 2, 3), (1, 4, 5) and (3, 5, 6) are losing. Write them in binary.
    solution: x ⊕ y ⊕ z = 0
    wrong: ["x + y = z or y + z = x or z + x = y"]
  plan:
    prompt: Give the three heaps to leave from any winning position, using `if … then … else …`.
    ask: strategy
    position: Nim(x, y, z)
    points: 3
    hint: Replace one heap by the nim-sum of the other two. That must make it smaller.
    solution: if y ⊕ z < x then (y ⊕ z, y, z) else if x ⊕ z < y then (x, x ⊕ z, z) else (x, y, x ⊕ y)
    wrong: ["(x, y, x ⊕ y)"]
properties:
  - "forall x, y, z in 0..15: winning(Nim(x, y, z)) implies count(winning_moves(Nim(x, y, z))) in 1..3"
