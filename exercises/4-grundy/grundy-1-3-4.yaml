title: A first table of Grundy values
prompt: |
  The *mex* of a set is the least natural number that is not in it. The *Grundy value* of a position is the mex of the
  values of the positions one move away. A player who cannot move loses, so a position is losing exactly when its value is 0.

  In this game a move takes 1, 3 or 4 counters from a heap.
source: For the topic, see Thomas Ferguson, Game Theory, part I, chapter 3
parts:
  mex:
    prompt: What is the mex of $\{0, 1, 3, 4\}$?
    ask: value
    of: mex({0, 1, 3, 4})
    hint: Count up from 0 and stop at the first gap.
    solution: "2"
    wrong: ["5"]
  table:
    prompt: List the Grundy values of the heaps from 0 to 13.
    ask: value
    of: "[grundy(Subtraction[1, 3, 4](n)) for n in 0..13]"
    points: 2
    hint: A heap with no move has the mex of the empty set, which is 0.
    solution: 0, 1, 0, 1, 2, 3, 2, 0, 1, 0, 1, 2, 3, 2
    wrong: ["0, 1, 0, 1, 1, 1, 1, 0, 1, 0, 1, 1, 1, 1"]
  rule:
    prompt: Give the value of a heap of $n$. To look up a table, write as in `[5, 6, 7][n mod 3]`.
    ask: formula
    of: grundy(Subtraction[1, 3, 4](n))
    points: 2
    hint: Once four values in a row repeat, they repeat for ever.
    solution: "[0, 1, 0, 1, 2, 3, 2][n mod 7]"
    wrong: ["[0, 1, 0, 1, 2, 3][n mod 6]"]
