title: All two-heap positions
source: Restated from a problem sheet on Nim
prompt: |
  Nim is played with heaps of $x$ and $y$, either of which may be empty. Give a condition on $x$ and $y$
  that holds exactly when the player to move loses.
ask: formula
of: losing(Nim(x, y))
points: 3
hint: Mark the losing positions on a grid, starting from $(0, 0)$.
solution: x = y
wrong:
  - x = y and x > 0
  - x <= y
  - x = y and x != 2^70
properties:
  - "forall x, y in 0..40: losing(Nim(x, y)) iff x = y"
