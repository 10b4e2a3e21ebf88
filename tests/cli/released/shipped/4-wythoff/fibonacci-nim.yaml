title: Fibonacci Nim
prompt: |
  The first move takes some of a heap of counters, but not all. Each later move takes at least one counter and at most
  twice as many as the move before it. Whoever takes the last counter wins.

  Write a position as `(n, cap)`: $n$ counters are left, and at most `cap` may be taken.
source: After Ferguson, Game Theory, I.1 ex. 7b
games:
  Twice:
    position: [n, cap]
    moves:
      - to: (n - k, 2k) for k in 1..cap
        say: take {{k}}
    decreases: n
    losing: n = 0 or cap < lowfib(n)
parts:
  pattern:
    prompt: For which starting heaps $n \ge 2$ does the first player lose? You may answer as in `n is even`.
    ask: formula
    of: losing(Twice(n, n - 1))
    where: n >= 2
    points: 2
    hint: Work out the heaps up to 13.
    solution: n is a Fibonacci number
    wrong: ["n is prime"]
  openings:
    prompt: Give every winning first move from a heap of 43, which is the position `(43, 42)`.
    ask: moves
    position: Twice(43, 42)
    hint: Write 43 as a sum of Fibonacci numbers, no two of them neighbours.
    solution: (42, 2), (34, 18)
    wrong: ["(35, 16)"]
  plan:
    prompt: |
      Every positive number is a sum of Fibonacci numbers, no two of them neighbours, in just one way. Write `lowfib(n)`
      for the least term of that sum. Give the position to move to from any winning `(n, cap)`.
    ask: strategy
    position: Twice(n, cap)
    points: 2
    hint: Each term of the sum is more than twice the one below it.
    solution: (n - lowfib(n), 2 * lowfib(n))
    wrong: ["(n - 1, 2)"]
