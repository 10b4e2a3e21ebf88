title: Is L(2) = n + 1?
prompt: |
  In Chomp a move picks a square and eats it, with every square in the same or a later row and the same or a later
  column. The first square is poisoned, and whoever is left with only that one loses. Rows may have ordinal lengths.

  Fix a number $n \ge 1$ of rows. For $0 \le k < n$, the board $d_k(\lambda, a)$ has $n - k$ rows of length $\lambda$ and
  then $k$ rows of length $a$. Let $l_k(a)$ be the $\lambda \ge \max(a, 1)$ that makes it losing, or 0 if there is none.
  Let $L(b)$ be the least ordinal above every $l_k(a)$ with $a < b$.

  The value of $L(2)$ depends on which $k$ are counted. Each part says which.
source: Michał R. Przybyłek, Infinite chocolate (2019)
games:
  Hook:
    # A first row of m squares and a first column of n, which share the poison.
    position: [m, n]
    valid: m >= 1 and n >= 1
    moves:
      - (shorter, n) for shorter in 1..m - 1
      - (m, shorter) for shorter in 1..n - 1
    losing: m = n
parts:
  hook:
    prompt: |
      The board $d_{n-1}(m, 1)$ is a hook, with $m$ squares in its first row and $n$ in its first column. For which finite
      $m$ and $n$ is it losing?
    ask: formula
    of: losing(Hook(m, n))
    hint: Try mirroring your opponent.
    solution: m = n
    wrong: ["m = n + 1", "even(m + n)"]
  value:
    prompt: Count only $k = n - 1$. What is $L(2)$, for every $n \ge 1$?
    ask: formula
    of: "max(least m: m >= 1 and losing(Hook(m, 1)), least m: m >= 1 and losing(Hook(m, n))) + 1"
    where: n >= 1
    hint: There are two boards to consider, a single row for $a = 0$ and a hook for $a = 1$.
    solution: n + 1
    wrong: ["n", "2n"]
  literal:
    prompt: Now count every $k$ from 0 to $n - 1$. What is $L(2)$ for $n = 2$? Write `w` or `ω` for $\omega$.
    ask: value
    of: L(2, 2)
    hint: $L$ never falls, so start from $L(1)$.
    solution: ω + 1
    wrong: ["3", "ω"]
  every-k:
    prompt: Counting every $k$, is $L(2) = n + 1$ for each $n$ from 1 to 3? If not, give an $n$ for which it fails.
    ask: claim
    claim: "forall n in 1..3: L(n, 2) = n + 1"
    solution: "false: n = 2"
    wrong: ["true", "false: n = 1"]
properties:
  - "forall m, n in 1..12: grundy(Hook(m, n)) = grundy(Chomp([m] + [1] * (n - 1)))"
  - "forall m, n in 1..12: count(options(Hook(m, n))) = count(options(Chomp([m] + [1] * (n - 1))))"
  - "forall n in 1..30: L(n, 2, {n - 1}) = min({m for m in 1..2n if losing(Hook(m, n))}) + 1"
