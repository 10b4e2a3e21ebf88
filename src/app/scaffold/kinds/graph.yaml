title: A whole game
# Students see the prompt and not `position`, so change the two together.
prompt: Give the graph of Nim with heaps of 1 and 2, with an arrow for every move.
ask: graph
position: Nim(1, 2)
points: 2
# `bouton check` grades these two.
solution: |
  (1, 2) -> (0, 2), (1, 1), (1, 0)
  (0, 2) -> (0, 1), (0, 0)
  (1, 1) -> (0, 1), (1, 0)
  (1, 0) -> (0, 0)
  (0, 1) -> (0, 0)
wrong: ["(1, 2) -> (0, 0)"]
