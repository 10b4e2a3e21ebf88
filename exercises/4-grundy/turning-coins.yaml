title: Turning coins
prompt: |
  Coins lie in a row, at places 1, 2, 3 and so on. A move turns over an unbroken run of them, and the rightmost coin of
  the run must go from heads to tails. A player who cannot move loses. Write a position as the set of places with heads.
source: For the topic, see Thomas Ferguson, Game Theory, part I, chapter 5
define:
  turned(heads, run): (heads - run) union (run - heads)
games:
  Ruler:
    position: [heads]
    moves:
      - to: turned(heads, first..last) for last in heads for first in 1..last
        say: turn {{first}} to {{last}}
      - to: heads - {coin} for coin in heads
        say: turn coin {{coin}}
parts:
  table:
    prompt: List the Grundy values of a single head at each of the places 1 to 8.
    ask: value
    of: "[grundy(Ruler({n})) for n in 1..8]"
    points: 2
    hint: The value of several heads is the nim-sum of the values that each would have alone.
    solution: 1, 2, 1, 4, 1, 2, 1, 8
    wrong: ["1, 2, 3, 4, 5, 6, 7, 8"]
  move:
    prompt: The heads are at 2, 3 and 6. Give a winning move, as in `turn 2 to 3` or `turn coin 6`.
    ask: move
    position: Ruler({2, 3, 6})
    hint: The values of the coins that you turn must have the same nim-sum as the position.
    solution: turn 3 to 3
    wrong: [turn 2 to 3]
properties:
  - "forall m, n in 1..7: m != n implies grundy(Ruler({m, n})) = lowbit(m) ⊕ lowbit(n)"
