title: Two stacks of coins
source: Restated from a problem sheet on Nim
prompt: |
  One stack has 30 coins and another has 20. A move takes one or more coins from a single stack,
  and a player who cannot move loses. This game is *Nim*. It may have any number of stacks, which are also called heaps.
parts:
  winner:
    prompt: Who wins with best play?
    ask: outcome
    position: Nim(30, 20)
    hint: Try stacks of 1 and 1, then of 2 and 1, then of 2 and 2.
    solution: first player
    wrong: [second player]
  pattern:
    prompt: For which sizes $x$ and $y$ of the stacks does the player to move lose?
    ask: formula
    of: losing(Nim(x, y))
    points: 3
    hint: When can you copy whatever your opponent does?
    solution: x = y
    wrong:
      - x mod 8 = y mod 8
      - even(x + y)
  plan:
    prompt: You move first. When you face stacks of $x$ and $y$ coins, which pair of stacks do you leave?
    ask: strategy
    position: Nim(x, y)
    from: Nim(30, 20)
    points: 2
    hint: Your opponent may shrink either stack, so your rule must cover both.
    solution: (min(x, y), min(x, y))
    wrong:
      - (y, y)
      - if x > y then (x - 1, y) else (x, y - 1)
properties:
  - "forall x, y in 0..30: losing(Nim(x, y)) iff losing(Nim(y, x))"
  - "forall x, y in 0..30: x != y implies winning_moves(Nim(x, y)) = {Nim(min(x, y), min(x, y))}"
