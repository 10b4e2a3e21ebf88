title: Domineering
prompt: |
  The players lay dominoes on the empty squares of a board: Left lays them upright, and Right flat. A player who cannot move loses.
  `±1` is short for `{1 | -1}`.
source: The game is Göran Andersson's
define:
  board(m, n): "{(r, c) for r in 1..m for c in 1..n}"
games:
  Dominoes:
    position: [empty]
    left:
      - to: "empty - {(r, c), (r + 1, c)} for (r, c) in empty if (r + 1, c) in empty"
        say: down from ({{r}}, {{c}})
    right:
      - to: "empty - {(r, c), (r, c + 1)} for (r, c) in empty if (r, c + 1) in empty"
        say: across from ({{r}}, {{c}})
parts:
  square:
    prompt: What is the value of a board of 2 rows and 2 columns?
    ask: value
    of: canonical(Dominoes(board(2, 2)))
    solution: ±1
    wrong: ["*"]
  wide:
    prompt: And of 2 rows and 3 columns?
    ask: value
    of: canonical(Dominoes(board(2, 3)))
    points: 2
    solution: "{2 | -1/2}"
    wrong: ["{1/2 | -2}"]
  opening:
    prompt: |
      Left starts on 3 rows and 3 columns. Give a winning move as `down from (r, c)`, with the row and column of the
      domino's upper square.
    ask: move
    position: Dominoes(board(3, 3))
    mover: left
    solution: down from (1, 2)
    wrong: ["down from (1, 1)"]
