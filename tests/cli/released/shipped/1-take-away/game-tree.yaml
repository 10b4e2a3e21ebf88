title: Labelling a game tree
prompt: |
  A token starts on u1. A move slides it along an arrow, and a player who cannot move loses.

  - u1 has arrows to u2, u3 and u4.
  - u2 has arrows to u5 and u6, u3 to u7, and u4 to u8 and u9.
  - u6 has an arrow to u10, and u9 to u11. There are no others.

  A node is a *P-position* if the player about to move from it loses with best play, and an *N-position* otherwise.
source: After mathbeveridge/games, chapter 1 exercises
games:
  Tree:
    graph:
      u1: [u2, u3, u4]
      u2: [u5, u6]
      u3: [u7]
      u4: [u8, u9]
      u5: []
      u6: [u10]
      u7: []
      u8: []
      u9: [u11]
      u10: []
      u11: []
parts:
  labels:
    prompt: List the P-positions.
    ask: value
    of: "{v for v in {u1, u2, u3, u4, u5, u6, u7, u8, u9, u10, u11} if losing(Tree(v))}"
    points: 2
    hint: Start from the leaves. A node is a P-position when every arrow from it leads to an N-position.
    solution: u1, u5, u7, u8, u10, u11
    wrong: ["u5, u7, u8, u10, u11"]
  reply:
    prompt: The first player has moved to u4. To which node should the second player move?
    ask: move
    position: Tree(u4)
    hint: Leave your opponent a P-position.
    solution: u8
    wrong: [u9]
