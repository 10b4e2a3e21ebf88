title: The nim-sum
source: Restated from a problem sheet on Nim
prompt: |
  The XOR of two binary digits is their sum modulo 2. The nim-sum $x \oplus y$ of two naturals is found by
  writing both in binary and taking the XOR of each column, with no carrying.
parts:
  table:
    prompt: Write the table of XOR, with a row for each of 0 and 1 and a column for each of 0 and 1.
    ask: value
    of: "[[a ⊕ b for b in 0..1] for a in 0..1]"
    solution: "[0, 1], [1, 0]"
    wrong:
      - "[0, 1], [1, 1]"
      - "[0, 1], [1, 2]"
  example:
    prompt: Work out $22 \oplus 5$.
    ask: value
    of: 22 ⊕ 5
    hint: $22 = (10110)_2$ and $5 = (00101)_2$.
    solution: 19
    wrong: [27, 23, 10011]
properties:
  - "forall x, y in 0..255: forall i in 0..8: bit(x ⊕ y, i) = (bit(x, i) + bit(y, i)) mod 2"
  - "forall x, y in 0..40: grundy(Nim(x, y)) = mex(grundy(q) for q in options(Nim(x, y)))"
