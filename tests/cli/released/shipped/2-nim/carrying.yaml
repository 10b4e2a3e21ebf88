title: Sums with and without carrying
prompt: |
  The *nim-sum* $x \oplus y$ adds two numbers in binary without carrying. Write a binary answer as in `(110)_2`.
source: After mathbeveridge/games, chapter 2 exercises
parts:
  sum:
    prompt: Work out the ordinary sum of the binary numbers 1011 and 1110.
    ask: value
    of: (1011)_2 + (1110)_2
    hint: Two 1s in a column make a 0 and carry a 1.
    solution: (11001)_2
    wrong: ["(10101)_2"]
  nim-sum:
    prompt: Work out their nim-sum.
    ask: value
    of: (1011)_2 ⊕ (1110)_2
    hint: A column gives 1 when it holds an odd number of 1s.
    solution: (101)_2
    wrong: ["(1111)_2"]
  same:
    prompt: |
      For which $m$ and $n$ is $m + n = m \oplus n$? Answer without the nim-sum. You may use `bit(m, i)`, the binary
      digit of $m$ that stands for $2^i$.
    ask: formula
    of: m + n = m ⊕ n
    forbid: [xor]
    points: 2
    hint: The two sums agree until something is carried.
    solution: "forall i: bit(m, i) + bit(n, i) <= 1"
    wrong: ["m = 0 or n = 0"]
