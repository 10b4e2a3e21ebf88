title: The nim-sum is associative
source: Restated from a problem sheet on Nim
prompt: |
  We would like to write $x \oplus y \oplus z$ without brackets. That is safe only if
  $(x \oplus y) \oplus z$ and $x \oplus (y \oplus z)$ are always the same number.
parts:
  claim:
    prompt: Are they? Answer `true`, or `false` with a counterexample.
    ask: claim
    claim: "forall x, y, z: (x ⊕ y) ⊕ z = x ⊕ (y ⊕ z)"
    solution: true
    wrong: ["false: x = 1, y = 2, z = 3"]
  proof:
    prompt: |
      Prove it from the definition of the nim-sum. `bit(x, i)` is the binary digit of $x$ that is worth $2^i$.
    ask: proof
    points: 4
    claim: "forall x, y, z: (x ⊕ y) ⊕ z = x ⊕ (y ⊕ z)"
    facts:
      digits: "forall x, y, i: bit(x ⊕ y, i) = bit(x, i) ⊕ bit(y, i)"
      same_digits: "forall x, y: (forall i: bit(x, i) = bit(y, i)) implies x = y"
    rules: [table]
    hint: Show first that the two sides agree in each digit. For single digits, `table` tries all eight cases.
    solution: |
      fix x, y, z
      have agree: forall i: bit((x ⊕ y) ⊕ z, i) = bit(x ⊕ (y ⊕ z), i)
        fix i
        have chain: bit((x ⊕ y) ⊕ z, i) = (bit(x, i) ⊕ bit(y, i)) ⊕ bit(z, i) by digits
          = bit(x, i) ⊕ (bit(y, i) ⊕ bit(z, i)) by table
          = bit(x ⊕ (y ⊕ z), i) by digits
        qed by chain
      qed by agree, same_digits
    wrong:
      - |
        # The table is about 0 and 1 only.
        fix x, y, z
        qed by table
      - |
        # One digit is not all of them.
        fix x, y, z
        have low: (bit(x, 0) ⊕ bit(y, 0)) ⊕ bit(z, 0) = bit(x, 0) ⊕ (bit(y, 0) ⊕ bit(z, 0)) by table
        qed by low, same_digits
properties:
  - "forall x, y, z in 0..255: (x ⊕ y) ⊕ z = x ⊕ (y ⊕ z)"
  - "forall x, y, z in 0..20: grundy(Nim(x ⊕ y, z)) = grundy(Nim(x, y ⊕ z))"
