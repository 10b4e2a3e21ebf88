title: One question of each kind
players: [Alice, Bob]
games:
  Boxes:
    position: [x, y]
    valid: x >= 1 and y >= 1
    moves:
      - to: (a, x - a) for a in 1..x
        say: share the first box, {{a}} first
      - (a, y - a) for a in 1..y
  Maze:
    graph: {a: [b, c], b: [c], c: []}
  Ring:
    loops: draw
    graph: {a: [b], b: [a, c], c: [d], d: []}
parts:
  outcome: {ask: outcome, position: "Nim(1, 2, 3)"}
  move: {ask: move, position: Chomp(3x4)}
  moves: {ask: moves, position: "Boxes(4, 5) + Nim(2)"}
  heaps: {ask: moves, position: "Nim(1, 2, 4, 5, 5)"}
  graph: {ask: graph, position: "Nim(1, 2)"}
  maze: {ask: graph, position: Maze(a)}
  list: {ask: value, of: "[grundy(Kayles(n)) for n in 0..5]"}
  outcomes: {ask: value, of: "[outcome(Nim(n, 1)) for n in 0..3]"}
  ordinal: {ask: value, of: "L(2, 1)"}
  formula: {ask: formula, of: "losing(Nim(x, y))"}
  strategy: {ask: strategy, position: "Nim(x, y)"}
  game: {ask: strategy, position: "Nim(x, y)", from: "Nim(5, 3)"}
  claim: {ask: claim, claim: "forall x, y: x ⊕ y = x + y"}
  choice: {ask: choice, options: {a: 1 < 2, b: 2 < 1, c: "losing(Nim(3, 3))"}}
  example: {ask: example, claim: "exists x, y: x ⊕ y = 5 and x > 5"}
  grid: {ask: value, of: "[[x ⊕ y for y in 0..2] for x in 0..2]"}
  draw: {ask: outcome, position: Ring(a)}
  partisan: {ask: outcome, position: "Conway({1 | *})"}
  canonical: {ask: value, of: "canonical(Conway({0, * | *, 1}))"}
  any-heaps: {ask: formula, of: losing(Nim(heaps)), for: heaps in list}
  text: {ask: text}
