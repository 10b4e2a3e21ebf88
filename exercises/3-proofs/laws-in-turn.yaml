title: The laws of the nim-sum, one from another
source: Standard consequences of the definition of the nim-sum
prompt: |
  `bit(x, i)` is the binary digit of $x$ that is worth $2^i$. The first parts prove laws digit by digit. The later ones
  may cite the earlier parts by their names, whether or not you have proved them. All sums here are nim-sums.
parts:
  zero:
    prompt: Show that adding 0 changes nothing.
    ask: proof
    points: 2
    claim: "forall x: x ⊕ 0 = x"
    facts:
      digits: "forall x, y, i: bit(x ⊕ y, i) = bit(x, i) ⊕ bit(y, i)"
      same_digits: "forall x, y: (forall i: bit(x, i) = bit(y, i)) implies x = y"
      zero_digits: "forall i: bit(0, i) = 0"
    rules: [table]
    hint: By `same_digits` it suffices to compare one digit of each side.
    solution: |
      Let x.
      It suffices to show forall i: bit(x ⊕ 0, i) = bit(x, i), by same_digits.
      Let i.
      bit(x ⊕ 0, i) = bit(x, i) ⊕ bit(0, i) = bit(x, i) ⊕ 0 = bit(x, i) by digits, zero_digits, table.
    wrong:
      - |
        # The table is about 0 and 1 only.
        Let x.
        x ⊕ 0 = x by table.
  self:
    prompt: Show that every number is its own opposite.
    ask: proof
    points: 2
    claim: "forall x: x ⊕ x = 0"
    facts:
      digits: "forall x, y, i: bit(x ⊕ y, i) = bit(x, i) ⊕ bit(y, i)"
      same_digits: "forall x, y: (forall i: bit(x, i) = bit(y, i)) implies x = y"
      zero_digits: "forall i: bit(0, i) = 0"
    rules: [table]
    hint: Each digit of `x ⊕ x` is 0 ⊕ 0 or 1 ⊕ 1.
    solution: |
      Let x.
      It suffices to show forall i: bit(x ⊕ x, i) = bit(0, i), by same_digits.
      Let i.
      bit(x ⊕ x, i) = bit(x, i) ⊕ bit(x, i) = 0 = bit(0, i) by digits, table, zero_digits.
    wrong:
      - |
        # One digit is not all of them.
        Let x.
        bit(x ⊕ x, 0) = bit(x, 0) ⊕ bit(x, 0) = 0 = bit(0, 0) by digits, table, zero_digits.
        So x ⊕ x = 0 by same_digits.
  swap:
    prompt: Show that the last two terms of a sum may change places.
    ask: proof
    points: 2
    claim: "forall x, y, z: (x ⊕ y) ⊕ z = x ⊕ (z ⊕ y)"
    facts:
      digits: "forall x, y, i: bit(x ⊕ y, i) = bit(x, i) ⊕ bit(y, i)"
      same_digits: "forall x, y: (forall i: bit(x, i) = bit(y, i)) implies x = y"
      zero_digits: "forall i: bit(0, i) = 0"
    rules: [table]
    hint: For single digits, `table` tries all eight cases.
    solution: |
      Let x, y, z.
      It suffices to show forall i: bit((x ⊕ y) ⊕ z, i) = bit(x ⊕ (z ⊕ y), i), by same_digits.
      Let i.
      bit((x ⊕ y) ⊕ z, i) = (bit(x, i) ⊕ bit(y, i)) ⊕ bit(z, i) by digits
        = bit(x, i) ⊕ (bit(z, i) ⊕ bit(y, i)) by table
        = bit(x ⊕ (z ⊕ y), i) by digits
    wrong:
      - |
        Let x, y, z.
        QED by same_digits.
  cancel:
    prompt: Show that a common term may be cancelled.
    ask: proof
    points: 2
    claim: "forall x, y, z: x ⊕ z = y ⊕ z iff x = y"
    uses: [zero, self, swap]
    hint: Add z to both sides. The other direction needs no proof.
    solution: |
      Let x, y, z.
      Claim x ⊕ z = y ⊕ z implies x = y.
        Suppose x ⊕ z = y ⊕ z.
        x = x ⊕ 0 = x ⊕ (z ⊕ z) = (x ⊕ z) ⊕ z by zero, self, swap
          = (y ⊕ z) ⊕ z
          = y ⊕ (z ⊕ z) = y ⊕ 0 = y by swap, self, zero
    wrong:
      - |
        # This is the easy direction.
        Let x, y, z.
        x = y implies x ⊕ z = y ⊕ z.
  solve:
    prompt: Show that exactly one number can be added to x to make y.
    ask: proof
    points: 2
    claim: "forall x, y: exists a: forall b: b ⊕ x = y iff b = a"
    uses: [zero, self, swap, cancel]
    hint: Show that `y ⊕ x` is such a number, and that any other equals it.
    solution: |
      Let x, y.
      (y ⊕ x) ⊕ x = y ⊕ (x ⊕ x) = y ⊕ 0 = y by swap, self, zero.
      So forall b: b ⊕ x = y iff b = y ⊕ x, by cancel.
    wrong:
      - |
        # This shows that there is one, but not that there is only one.
        Let x, y.
        (y ⊕ x) ⊕ x = y ⊕ (x ⊕ x) = y ⊕ 0 = y by swap, self, zero.
