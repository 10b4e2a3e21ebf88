title: Misère Nim on three heaps
prompt: |
  A move takes any number of counters from one of three heaps. Whoever takes the last counter loses, so a player who
  finds every heap empty has won.
source: After a puzzle on codingame.com
parts:
  endgame:
    prompt: Give every winning move from heaps of 1, 1 and 5, or write `none`.
    ask: moves
    position: misere(Nim(1, 1, 5))
    hint: When every heap is 1, only the number of heaps matters.
    solution: 5 -> 1
    wrong: ["5 -> 0"]
  middle:
    prompt: Do the same for heaps of 2, 4 and 6.
    ask: moves
    position: misere(Nim(2, 4, 6))
    hint: While two heaps are above 1, play as in ordinary Nim.
    solution: none
    wrong: ["6 -> 5"]
  pattern:
    prompt: For which heaps $x$, $y$ and $z$ does the player to move lose?
    ask: formula
    of: losing(misere(Nim(x, y, z)))
    points: 3
    hint: Use two cases, according to whether some heap is above 1.
    solution: if max(x, y, z) > 1 then x ⊕ y ⊕ z = 0 else odd(x + y + z)
    wrong: ["x ⊕ y ⊕ z = 1", "x ⊕ y ⊕ z != 0"]
properties:
  - "forall x, y, z in 0..9: max(x, y, z) > 1 implies outcome(misere(Nim(x, y, z))) = outcome(Nim(x, y, z))"
