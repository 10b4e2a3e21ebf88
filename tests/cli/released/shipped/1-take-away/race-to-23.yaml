title: The race to 23
prompt: |
  A running total starts at 0. The players take turns to add 1, 2, 3 or 4 to it, never going past 23.
  Whoever makes it 23 wins.
source: After NRICH (nrich.maths.org), Got It
games:
  Total:
    position: [t]
    valid: t <= 23
    moves:
      - to: t + k for k in 1..4
        say: add {{k}}
    decreases: 23 - t
    losing: t mod 5 = 3
parts:
  opening:
    prompt: What should the first player do? Answer as in `add 1`.
    ask: move
    position: Total(0)
    hint: Work backwards. Which total could you make that leaves 23 just out of your opponent's reach?
    solution: add 3
    wrong: [add 4]
  plan:
    prompt: The total is $t$, it is your turn, and you can win. Give the total that you should make, in terms of $t$.
    ask: strategy
    position: Total(t)
    points: 2
    hint: The totals to aim for all leave the same remainder when divided by 5.
    solution: t + ((23 - t) mod 5)
    wrong: ["5 * ceil(t/5)"]
