title: Round and round
prompt: |
  A token is moved along the arrows of a graph, and a player who cannot move it loses. Some arrows lead back, so play may go
  on for ever, which is a draw.
games:
  Maze:
    loops: draw
    graph: {a: [b, d], b: [c], c: [a, e], d: [e, g], e: [f], f: [], g: [d]}
hint: Work back from the node with no move. Whatever you can never label is a draw.
parts:
  outcomes:
    prompt: For each of the nodes a to g in turn, write `N`, `P`, or `D` for a draw.
    ask: value
    of: "[outcome(Maze(node)) for node in [a, b, c, d, e, f, g]]"
    points: 2
    solution: D, D, D, D, N, P, D
    wrong: ["N, P, N, P, N, P, N"]
  stuck:
    prompt: Give a winning move from c, or write `none`.
    ask: move
    position: Maze(c)
    solution: none
    wrong: [e]
