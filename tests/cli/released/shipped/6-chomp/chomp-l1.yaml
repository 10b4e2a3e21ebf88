title: Is L(1) = 2?
prompt: |
  In Chomp a move picks a square and eats it, with every square in the same or a later row and the same or a later
  column. The first square is poisoned, and whoever is left with only that one loses. Rows may have ordinal lengths.

  Fix a number $n \ge 1$ of rows. For $0 \le k < n$, the board $d_k(\lambda, a)$ has $n - k$ rows of length $\lambda$ and
  then $k$ rows of length $a$. Let $l_k(a)$ be the $\lambda \ge \max(a, 1)$ that makes it losing, or 0 if there is none.
  Let $L(b)$ be the least ordinal above every $l_k(a)$ with $a < b$.

  The value of $L(1)$ depends on which $k$ are counted. Each part says which.
source: Michał R. Przybyłek, Infinite chocolate (2019)
games:
  TopRow:
    # A bar of n rows, of which only the first is left.
    position: [length, n]
    valid: length >= 1 and n >= 1
    moves:
      - (shorter, n) for shorter in 1..length - 1
    losing: length = 1
parts:
  one-row:
    prompt: The board $d_{n-1}(m, 0)$ is a single row of $m$ squares. For which finite $m$ is it losing?
    ask: formula
    of: losing(TopRow(m, n))
    hint: From a long row, how much may you eat at once?
    solution: m = 1
    wrong: ["odd(m)", "m = n"]
  value:
    prompt: Count only $k = n - 1$. What is $L(1)$, for every $n \ge 1$?
    ask: formula
    of: "(least m: m >= 1 and losing(TopRow(m, n))) + 1"
    where: n >= 1
    hint: Only $a = 0$ is below 1, and $L$ lies strictly above the losing length.
    solution: 2
    wrong: ["1", "n + 1"]
  literal:
    prompt: Now count every $k$ from 0 to $n - 1$. What is $L(1)$ for $n = 2$? Write `w` or `ω` for $\omega$.
    ask: value
    of: L(2, 1)
    hint: With $k = 0$ the board is a whole bar of two rows. No finite one is losing.
    solution: ω + 1
    wrong: ["2", "ω"]
  every-k:
    prompt: Counting every $k$, is $L(1) = 2$ for each $n$ from 1 to 3? If not, give an $n$ for which it fails.
    ask: claim
    claim: "forall n in 1..3: L(n, 1) = 2"
    solution: "false: n = 2"
    wrong: ["true", "false: n = 1"]
properties:
  - "forall m, n in 1..20: grundy(TopRow(m, n)) = grundy(Chomp([m] + [0] * (n - 1)))"
  - "forall n in 1..40: L(n, 1, {n - 1}) = min({m for m in 1..n + 1 if losing(TopRow(m, n))}) + 1"
