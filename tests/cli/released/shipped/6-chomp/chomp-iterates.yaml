title: Iterating L
prompt: |
  In Chomp a move picks a square and eats it, with every square in the same or a later row and the same or a later
  column. The first square is poisoned, and whoever is left with only that one loses. Rows may have ordinal lengths.

  Fix a number $n \ge 1$ of rows. For $0 \le k < n$, the board $d_k(\lambda, a)$ has $n - k$ rows of length $\lambda$ and
  then $k$ rows of length $a$. Let $l_k(a)$ be the $\lambda \ge \max(a, 1)$ that makes it losing, or 0 if there is none.
  Let $L(b)$ be the least ordinal above every $l_k(a)$ with $a < b$, and let $x^*$ be the supremum of
  $1, L(1), L(L(1)), \dots$

  All parts but the last count only $1 \le k < n$. Write `w` or `ω` for $\omega$.
source: Michał R. Przybyłek, Infinite chocolate (2019)
define:
  two(b): L(2, b, {1})
  three(b): L(3, b, 1..2)
parts:
  two-rows:
    prompt: For $n = 2$, list $L(1)$, $L(L(1))$ and $L(L(L(1)))$.
    ask: value
    of: "[two(1), two(two(1)), two(two(two(1)))]"
    hint: Two finite rows are losing when the first is longer by one.
    solution: 2, 3, 4
    wrong: ["1, 2, 3"]
  two-rows-limit:
    prompt: What is $x^*$ for $n = 2$?
    ask: value
    of: xstar(2, {1})
    solution: ω
    wrong: ["ω + 1"]
  three-rows:
    prompt: |
      For $n = 3$, list $L(1)$, $L(L(1))$ and $L(L(L(1)))$. You may use that among the boards with $a \le \omega^i$ the
      widest losing one is $(\omega^{i+1}, \omega^{i+1}, \omega^i)$, for $i \ge 1$.
    ask: value
    of: "[three(1), three(three(1)), three(three(three(1)))]"
    points: 2
    solution: ω + 1, ω^2 + 1, ω^3 + 1
    wrong: ["ω, ω^2, ω^3"]
  three-rows-limit:
    prompt: What is $x^*$ for $n = 3$?
    ask: value
    of: xstar(3, 1..2)
    solution: ω^ω
    wrong: ["ω^3", "ω^ω + 1"]
  every-k:
    prompt: Now count $k = 0$ as well. List $x^*$ for $n = 1$, 2 and 3.
    ask: value
    of: "[xstar(n) for n in 1..3]"
    hint: The losing bar itself is now among the boards, so the iterates stop moving at once.
    solution: 2, ω + 1, ω^ω + 1
    wrong: ["1, ω, ω^ω"]
properties:
  - "forall i in 1..30: two(i) = i + 1"
  - "forall i in 1..30: three(ω^i + 1) = ω^(i + 1) + 1"
  - "forall a, b < ω^3: forall k in 1..2: a < b implies l(3, k, a) < three(b)"
