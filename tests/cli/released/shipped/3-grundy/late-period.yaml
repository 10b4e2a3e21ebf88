title: A period that starts late
prompt: |
  A move takes 2, 4 or 7 counters from a heap, and a player who cannot move loses. Write $g(n)$ for the Grundy value of
  a heap of $n$.
source: A variation on mathbeveridge/games, chapter 3 exercises
parts:
  table:
    prompt: List $g(0)$ to $g(16)$.
    ask: value
    of: "[grundy(Subtraction[2, 4, 7](n)) for n in 0..16]"
    points: 2
    hint: Do not trust a pattern until it has held for seven heaps in a row.
    solution: 0, 0, 1, 1, 2, 2, 0, 3, 1, 0, 2, 1, 0, 2, 1, 0, 2
    wrong: ["0, 0, 1, 1, 2, 2, 0, 0, 1, 1, 2, 2, 0, 0, 1, 1, 2"]
  period:
    prompt: Find the least $p \ge 1$ such that $g(n + p) = g(n)$ for all large $n$.
    ask: value
    of: period(Subtraction[2, 4, 7])
    hint: Read your table from the right.
    solution: "3"
    wrong: ["6"]
  pairing:
    prompt: "True or false: $g(n + 2) = 1$ exactly when $g(n) = 0$. If it is false, give such an $n$."
    ask: claim
    claim: "forall n: grundy(Subtraction[2, 4, 7](n + 2)) = 1 iff grundy(Subtraction[2, 4, 7](n)) = 0"
    hint: Check it on your table, through one whole period.
    solution: "true"
    wrong: ["false: n = 6"]
