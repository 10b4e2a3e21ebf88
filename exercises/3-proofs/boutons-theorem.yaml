title: Bouton's theorem for three heaps
source: Charles Bouton, Nim, a game with a complete mathematical theory (1901)
prompt: |
  Show that three heaps are losing exactly when their nim-sum is 0. `bit(x, i)` is the binary digit of $x$ that is
  worth $2^i$. `induct x, y, z on x + y + z` gives you the claim for every position with fewer coins.
parts:
  drop:
    prompt: Show that `w ⊕ s` is less than w, if w has a 1 where s has its leading digit.
    ask: proof
    points: 3
    claim: "forall w, s, d: bit(w, d) = 1 and bit(s, d) = 1 and (forall j > d: bit(s, j) = 0) implies w ⊕ s < w"
    facts:
      digits: "forall x, y, i: bit(x ⊕ y, i) = bit(x, i) ⊕ bit(y, i)"
      less: "forall a, b, d: bit(a, d) = 0 and bit(b, d) = 1 and (forall j > d: bit(a, j) = bit(b, j)) implies a < b"
    rules: [arithmetic, table]
    hint: Digit d of `w ⊕ s` is 0, and its higher digits are those of w.
    solution: |
      Let w, s, d with bit(w, d) = 1 and bit(s, d) = 1.
      Suppose top: forall j > d: bit(s, j) = 0.
      bit(w ⊕ s, d) = bit(w, d) ⊕ bit(s, d) = 0 by digits, table.
      Claim forall j > d: bit(w ⊕ s, j) = bit(w, j).
        Let j > d.
        bit(w ⊕ s, j) = bit(w, j) ⊕ 0 = bit(w, j) by digits, top, table.
      So w ⊕ s < w by less.
    wrong:
      - |
        # The higher digits matter too.
        Let w, s, d with bit(w, d) = 1 and bit(s, d) = 1.
        bit(w ⊕ s, d) = bit(w, d) ⊕ bit(s, d) = 0 by digits, table.
        So w ⊕ s < w by less.
  theorem:
    prompt: Prove the theorem.
    ask: proof
    points: 6
    claim: "forall x, y, z: losing(Nim(x, y, z)) iff x ⊕ y ⊕ z = 0"
    facts:
      nim: {moves-of: "Nim(x, y, z)"}
      digits: "forall x, y, i: bit(x ⊕ y, i) = bit(x, i) ⊕ bit(y, i)"
      leading: "forall s: s != 0 implies exists d: bit(s, d) = 1 and forall j > d: bit(s, j) = 0"
    uses: [drop]
    rules: [arithmetic, table, nim_sum]
    hint: If the nim-sum s is 0, every move changes it. If not, some heap has a 1 at the leading digit of s, and `drop` lowers it.
    solution: |
      Induct x, y, z on x + y + z.
      Let s = x ⊕ y ⊕ z.
      Case s = 0:
        forall a < x: a ⊕ y ⊕ z != 0 by nim_sum.
        So forall a < x: winning(Nim(a, y, z)) by smaller.
        forall a < y: x ⊕ a ⊕ z != 0 by nim_sum.
        So forall a < y: winning(Nim(x, a, z)) by smaller.
        forall a < z: x ⊕ y ⊕ a != 0 by nim_sum.
        So forall a < z: winning(Nim(x, y, a)) by smaller.
        Hence losing(Nim(x, y, z)) by nim.
      Otherwise:
        Obtain d such that bit(s, d) = 1 and forall j > d: bit(s, j) = 0, by leading.
        bit(s, d) = bit(x, d) ⊕ bit(y, d) ⊕ bit(z, d) by digits.
        So bit(x, d) = 1 or bit(y, d) = 1 or bit(z, d) = 1 by table.
        Case bit(x, d) = 1:
          x ⊕ s < x by drop.
          (x ⊕ s) ⊕ y ⊕ z = 0 by nim_sum.
          So losing(Nim(x ⊕ s, y, z)) by smaller.
          Hence winning(Nim(x, y, z)) by nim.
        Case bit(y, d) = 1:
          y ⊕ s < y by drop.
          x ⊕ (y ⊕ s) ⊕ z = 0 by nim_sum.
          So losing(Nim(x, y ⊕ s, z)) by smaller.
          Hence winning(Nim(x, y, z)) by nim.
        Case bit(z, d) = 1:
          z ⊕ s < z by drop.
          x ⊕ y ⊕ (z ⊕ s) = 0 by nim_sum.
          So losing(Nim(x, y, z ⊕ s)) by smaller.
          Hence winning(Nim(x, y, z)) by nim.
    wrong:
      - |
        # Not every heap can be lowered to make the sum 0.
        Induct x, y, z on x + y + z.
        Let s = x ⊕ y ⊕ z.
        Case s != 0:
          Obtain d such that bit(s, d) = 1 and forall j > d: bit(s, j) = 0, by leading.
          x ⊕ s < x by drop.
