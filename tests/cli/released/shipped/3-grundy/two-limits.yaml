title: Two heaps with different limits
prompt: |
  A move takes one to four counters from a heap of $x$, or one to five from a heap of $y$. Whoever takes the last
  counter of all wins.
source: After a question on math.techqa.club
parts:
  value:
    prompt: Give the Grundy value of the whole position, in terms of $x$ and $y$.
    ask: formula
    of: grundy(Subtraction[1..4](x) + Subtraction[1..5](y))
    points: 2
    hint: The value of a sum of games is the nim-sum of their values.
    solution: (x mod 5) ⊕ (y mod 6)
    wrong: ["(x mod 5) + (y mod 6)"]
  pattern:
    prompt: When does the player to move lose? Answer without the nim-sum.
    ask: formula
    of: losing(Subtraction[1..4](x) + Subtraction[1..5](y))
    forbid: [xor]
    hint: When is a nim-sum of two numbers 0?
    solution: x mod 5 = y mod 6
    wrong: ["x mod 5 = 0 and y mod 6 = 0"]
