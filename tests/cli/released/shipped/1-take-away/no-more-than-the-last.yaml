title: No more than the last move
prompt: |
  The first move takes some of a heap of counters, but not all. Each later move takes at least one counter and no more
  than the move before it. Whoever takes the last counter wins.

  Write a position as `(n, cap)`: $n$ counters are left, and at most `cap` may be taken.
source: After Ferguson, Game Theory, I.1 ex. 7a
games:
  Capped:
    position: [n, cap]
    moves:
      - to: (n - k, k) for k in 1..cap
        say: take {{k}}
    decreases: n
    losing: n = 0 or cap < lowbit(n)
parts:
  openings:
    prompt: Give every winning first move from a heap of 44, which is the position `(44, 43)`.
    ask: moves
    position: Capped(44, 43)
    hint: If the heap is odd, taking one counter wins. If it is even, think of the counters as glued in pairs.
    solution: (40, 4), (32, 12)
    wrong: ["(43, 1)", "(40, 4)"]
  pattern:
    prompt: For which starting heaps $n \ge 1$ does the first player lose?
    ask: formula
    of: losing(Capped(n, n - 1))
    where: n >= 1
    points: 2
    hint: Write n in binary and try taking its lowest 1.
    solution: n = 2^k for some k
    wrong: ["n = 1 or even(n)"]
  plan:
    prompt: |
      Give the position to move to from any winning `(n, cap)`. You may use `lowbit(n)`, the largest power of two that
      divides $n$.
    ask: strategy
    position: Capped(n, cap)
    points: 2
    hint: After you take the lowest binary 1, your opponent cannot take the next one.
    solution: (n - lowbit(n), lowbit(n))
    wrong: ["(n - 1, 1)"]
