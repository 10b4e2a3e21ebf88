title: The golden pairs
prompt: |
  In Wythoff's game a move takes any number of counters from one of two heaps, or the same number from both. Whoever
  takes the last counter wins. The golden ratio $\varphi = (1 + \sqrt 5)/2$ may be used as in `floor(n * phi)` and
  `floor(n * phi^2)`.
source: After Plus magazine (plus.maths.org.uk)
parts:
  pattern:
    prompt: For which heaps $x$ and $y$ does the player to move lose?
    ask: formula
    of: losing(Wythoff(x, y))
    points: 3
    hint: In the losing pairs (1, 2), (3, 5), (4, 7) and (6, 10), compare the smaller heap with the difference.
    solution: min(x, y) = floor(|x - y| * phi)
    wrong: ["min(x, y) = floor(3|x - y|/2)", "x = floor(|x - y| * phi)"]
  far:
    prompt: Find the winning move from `(100, 50)`.
    ask: move
    position: Wythoff(100, 50)
    hint: Which losing pair has 50 in it?
    solution: (81, 50)
    wrong: ["(80, 50)"]
