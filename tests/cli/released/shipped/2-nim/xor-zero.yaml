title: When is a nim-sum zero?
source: Restated from a problem sheet on Nim
prompt: |
  The statement to settle is that $x \oplus y = 0$ exactly when $x = y$.
parts:
  claim:
    prompt: Is it true for all naturals? Answer `true`, or `false` with a counterexample.
    ask: claim
    claim: "forall x, y: x ⊕ y = 0 iff x = y"
    solution: true
    wrong: ["false: x = 1, y = 2"]
  proof:
    prompt: |
      Prove it from the definition of the nim-sum. `bit(x, i)` is the binary digit of $x$ that is worth $2^i$.
    ask: proof
    points: 4
    claim: "forall x, y: x ⊕ y = 0 iff x = y"
    facts:
      digits: "forall x, y, i: bit(x ⊕ y, i) = bit(x, i) ⊕ bit(y, i)"
      same_digits: "forall x, y: (forall i: bit(x, i) = bit(y, i)) implies x = y"
      zero_digits: "forall i: bit(0, i) = 0"
    rules: [table]
    hint: Prove each direction with a `have` of its own. In each, show that two numbers agree in every digit.
    solution: |
      fix x, y
      have forward: x ⊕ y = 0 implies x = y
        assume zero: x ⊕ y = 0
        have agree: forall i: bit(x, i) = bit(y, i)
          fix i
          have s: bit(x, i) ⊕ bit(y, i) = bit(x ⊕ y, i) by digits
            = 0 by zero, zero_digits
          qed by s, table
        qed by agree, same_digits
      have back: x ⊕ x = 0
        have agree: forall i: bit(x ⊕ x, i) = bit(0, i)
          fix i
          have s: bit(x ⊕ x, i) = bit(x, i) ⊕ bit(x, i) by digits
            = 0 by table
            = bit(0, i) by zero_digits
          qed by s
        qed by agree, same_digits
      qed by forward, back
    wrong:
      - |
        # The table is about 0 and 1 only.
        fix x, y
        have back: x ⊕ x = 0 by table
        qed by back
      - |
        # One direction is missing.
        fix x, y
        have back: x ⊕ x = 0
          have agree: forall i: bit(x ⊕ x, i) = bit(0, i)
            fix i
            have s: bit(x ⊕ x, i) = bit(x, i) ⊕ bit(x, i) by digits
              = 0 by table
              = bit(0, i) by zero_digits
            qed by s
          qed by agree, same_digits
        qed by back
properties:
  - "forall x, y in 0..63: x ⊕ y = 0 iff x = y"
  - "forall x, y in 0..30: losing(Nim(x, y)) iff x ⊕ y = 0"
