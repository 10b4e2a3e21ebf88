title: Moore's Nim
prompt: |
  There are four heaps, of $a$, $b$, $c$ and $d$ counters. A move takes any numbers of counters from one or two of them,
  and whoever takes the last counter wins. When does the player to move lose?

  You may use `bit(a, i)`, the binary digit of $a$ that stands for $2^i$, and `forall i: …`.
source: After Ferguson, Game Theory, I.2 ex. 7b
games:
  Moore:
    position: [a, b, c, d]
    moves:
      - (u, v, c, d) for u in 0..a for v in 0..b if u + v < a + b
      - (u, b, v, d) for u in 0..a for v in 0..c if u + v < a + c
      - (u, b, c, v) for u in 0..a for v in 0..d if u + v < a + d
      - (a, u, v, d) for u in 0..b for v in 0..c if u + v < b + c
      - (a, u, c, v) for u in 0..b for v in 0..d if u + v < b + d
      - (a, b, u, v) for u in 0..c for v in 0..d if u + v < c + d
ask: formula
of: losing(Moore(a, b, c, d))
points: 3
hint: In ordinary Nim each binary column must hold a multiple of two 1s. Here (1, 1, 1, 0) is losing.
solution: "forall i: (bit(a, i) + bit(b, i) + bit(c, i) + bit(d, i)) mod 3 = 0"
wrong: ["a ⊕ b ⊕ c ⊕ d = 0", "(a + b + c + d) mod 3 = 0"]
