title: Grundy values of the queen
prompt: |
  In `Wythoff(x, y)` a move takes any number of counters from one of the heaps $x$ and $y$, or the same number from both.
source: After Ferguson, Game Theory, I.3 ex. 5
parts:
  table:
    prompt: Give the Grundy values for $x$ and $y$ from 0 to 4, as five lists in square brackets, one for each $x$.
    ask: value
    of: "[[grundy(Wythoff(x, y)) for y in 0..4] for x in 0..4]"
    points: 2
    hint: Each entry is the mex of those before it in its row, its column and its diagonal.
    solution: "[0, 1, 2, 3, 4], [1, 2, 0, 4, 5], [2, 0, 1, 5, 3], [3, 4, 5, 6, 2], [4, 5, 3, 2, 7]"
    wrong: ["[0, 1, 2, 3, 4], [1, 0, 3, 2, 5], [2, 3, 0, 1, 6], [3, 2, 1, 0, 7], [4, 5, 6, 7, 0]"]
  sum:
    prompt: A Nim heap is played beside the queen. Give every winning move from `Wythoff(3, 4) + Nim(3)`.
    ask: moves
    position: Wythoff(3, 4) + Nim(3)
    points: 2
    hint: A move can raise a Grundy value as well as lower it.
    solution: Wythoff(3, 4) + Nim(2); Wythoff(2, 4) + Nim(3); Wythoff(3, 0) + Nim(3)
    wrong: ["Wythoff(3, 4) + Nim(2)", "Wythoff(1, 2) + Nim(3)"]
