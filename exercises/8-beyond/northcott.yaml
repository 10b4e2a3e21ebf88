title: Northcott's game
prompt: |
  A board has two rows of six squares. In each row you have one counter and your opponent has one. A move slides one of your
  counters along its row, forwards or backwards, but not onto or past the other counter. A player who cannot move loses, and
  endless play is a draw.

  In `Rows(a, b, c, d)`, the player to move has counters with `a` and `c` empty squares behind them, and the counters that
  face them have `b` and `d`.
source: Berlekamp, Conway and Guy, Winning Ways, where the game has eight rows
games:
  Rows:
    position: [a, b, c, d]
    valid: a + b <= 4 and c + d <= 4
    moves:
      - (b, x, d, c) for x in 0..4 if x != a
      - (b, a, d, x) for x in 0..4 if x != c
    loops: draw
hint: Think of the gaps between the counters as heaps. What can you do when your opponent widens one?
parts:
  pattern:
    prompt: When does the player to move lose?
    ask: formula
    of: losing(Rows(a, b, c, d))
    for: a, b, c, d in 0..4
    points: 2
    solution: a + b = c + d
    wrong: [a = c and b = d]
  draws:
    prompt: "True or false: with best play, no position is a draw."
    ask: claim
    claim: "forall a, b, c, d in 0..4: not drawn(Rows(a, b, c, d))"
    solution: "true"
    wrong: ["false: a = 0, b = 0, c = 0, d = 0"]
