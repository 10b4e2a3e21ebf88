title: Taking powers of two
prompt: A move removes 1, 2, 4, 8 or any other power of two from a heap. Whoever takes the last counter wins.
source: After Ferguson, Game Theory, I.1 ex. 4c
games:
  Powers:
    position: [n]
    moves:
      - to: n - k for k in 1..n if power_of_two(k)
        say: take {{k}}
parts:
  pattern:
    prompt: For which $n$ does the player to move lose a heap of $n$?
    ask: formula
    of: losing(Powers(n))
    points: 2
    hint: Tabulate the heaps up to 10. Which number divides no power of two?
    solution: 3 divides n
    wrong: ["even(popcount(n))"]
  hundred:
    prompt: List every heap that a winning move from 100 leaves.
    ask: moves
    position: Powers(100)
    hint: There are four.
    solution: 99, 96, 84, 36
    wrong: ["99"]
