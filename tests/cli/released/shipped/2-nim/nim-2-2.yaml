title: The graph of Nim(2, 2)
source: Restated from a problem sheet on Nim
prompt: |
  The graph of a game has a node for each position that play can reach, and an arrow for each move.
parts:
  graph:
    prompt: Give the graph of Nim with two heaps of 2. You may treat $(2, 1)$ and $(1, 2)$ as one position.
    ask: graph
    position: Nim(2, 2)
    points: 2
    hint: A move lowers one heap, by any amount.
    solution: |
      (2, 2) -> (2, 1), (2, 0)
      (2, 1) -> (2, 0), (1, 1), (1, 0)
      (2, 0) -> (1, 0), (0, 0)
      (1, 1) -> (1, 0)
      (1, 0) -> (0, 0)
    wrong:
      - (2, 2) -> (2, 1), (2, 0), (1, 1)
      - (2, 2) -> (2, 1), (2, 0)
  winner:
    prompt: Is $(2, 2)$ winning or losing for the player to move?
    ask: outcome
    position: Nim(2, 2)
    hint: Label $(0, 0)$ losing, and then each node whose arrows all lead to labelled nodes.
    solution: losing
    wrong: [winning]
properties:
  - "forall x, y in 0..6: losing(Nim(x, y)) iff (forall q in options(Nim(x, y)): winning(q))"
