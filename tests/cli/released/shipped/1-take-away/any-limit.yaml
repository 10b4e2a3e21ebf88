title: Any limit
prompt: |
  A move removes from 1 to $k$ counters from a heap of $n$, where $k \ge 1$ is fixed, and whoever takes the last one wins.
  For which $k$ and $n$ does the player to move lose?
source: After NRICH (nrich.maths.org), Got It
games:
  Limited:
    position: [k, n]
    moves:
      - (k, n - j) for j in 1..k
ask: formula
of: losing(Limited(k, n))
where: k >= 1
tested-up-to: 30
points: 2
hint: Try k = 1, 2 and 3, and look at the spacing of the losing heaps.
solution: k + 1 divides n
wrong: ["k divides n"]
