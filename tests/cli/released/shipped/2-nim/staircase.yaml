title: Staircase Nim
prompt: |
  The five steps of a staircase hold $a$, $b$, $c$, $d$ and $e$ coins, from the bottom up. A move drops any number of
  coins from one step to the step below. Coins dropped from the bottom step leave the game, and whoever drops the last
  one wins. When does the player to move lose?
source: After Ferguson, Game Theory, I.2 ex. 6
games:
  Stairs:
    position: [a, b, c, d, e]
    moves:
      - (a - k, b, c, d, e) for k in 1..a
      - (a + k, b - k, c, d, e) for k in 1..b
      - (a, b + k, c - k, d, e) for k in 1..c
      - (a, b, c + k, d - k, e) for k in 1..d
      - (a, b, c, d + k, e - k) for k in 1..e
    decreases: (e, d, c, b, a)
ask: formula
of: losing(Stairs(a, b, c, d, e))
points: 3
hint: If your opponent drops coins from the second or fourth step, you can drop the same coins again.
solution: a ⊕ c ⊕ e = 0
wrong: ["a ⊕ b ⊕ c ⊕ d ⊕ e = 0", "b ⊕ d = 0"]
