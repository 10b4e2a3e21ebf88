title: Two sequences that share out the numbers
prompt: |
  Let $\varphi$ be the golden ratio, $a_k = \lfloor k\varphi \rfloor$ and $b_k = \lfloor k\varphi^2 \rfloor$. The pairs
  $(a_k, b_k)$ are the losing positions of Wythoff's game. Answer a statement with `true`, or with `false` and a value
  at which it fails, as in `false: k = 7`.
source: Beatty's theorem, for the golden ratio
parts:
  cover:
    prompt: Every $n \ge 1$ is some $a_k$ or some $b_k$, but not both.
    ask: claim
    claim: "forall n: n >= 1 implies ((exists k: n = floor(k * phi)) iff not (exists k: n = floor(k * phi^2)))"
    hint: Count the terms of each sequence that lie below n, using 1/φ + 1/φ² = 1.
    solution: "true"
    wrong: ["false: n = 5"]
  gaps:
    prompt: The gaps $a_{k+1} - a_k$ are 1 for even $k$ and 2 for odd $k$.
    ask: claim
    claim: "forall k: floor((k + 1) * phi) - floor(k * phi) = 1 + (k mod 2)"
    hint: If so, the sequence would grow by 3/2 a step on average.
    solution: "false: k = 4"
    wrong: ["true"]
  plan:
    prompt: |
      In Wythoff's game the heaps are $x \le y$, and $x$ is larger than $a_{y-x}$. Give a winning move, as a pair in terms of $x$ and $y$.
      Write $a_k$ as `floor(k * phi)`.
    ask: strategy
    position: Wythoff(x, y)
    where: x <= y and x > floor((y - x) * phi)
    points: 2
    hint: Taking from both heaps keeps their difference.
    solution: (floor((y - x) * phi), floor((y - x) * phi^2))
    wrong: ["(x, floor(x * phi))"]
