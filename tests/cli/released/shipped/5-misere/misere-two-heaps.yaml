title: Misère Nim on two heaps
prompt: |
  A move takes any number of counters from one of two heaps, of $x$ and $y$. Whoever takes the last counter loses, so a
  player who finds both heaps empty has won.
source: Bouton's misère theorem, for two heaps
parts:
  pattern:
    prompt: When does the player to move lose?
    ask: formula
    of: losing(misere(Nim(x, y)))
    points: 2
    hint: Only the positions with no heap above 1 differ from ordinary Nim.
    solution: (x = y and x >= 2) or x + y = 1
    wrong: ["x != y", "x = y and x >= 2"]
  plan:
    prompt: You play first from heaps of 7 and 4. Give the heaps to leave whenever you find `(x, y)`.
    ask: strategy
    position: misere(Nim(x, y))
    from: misere(Nim(7, 4))
    points: 2
    hint: Level the heaps, until that would leave no heap above 1.
    solution: if min(x, y) >= 2 then (min(x, y), min(x, y)) else (1, 0)
    wrong: ["(min(x, y), min(x, y))"]
