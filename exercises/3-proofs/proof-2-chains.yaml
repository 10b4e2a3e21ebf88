title: Chains of equations
source: Standard consequences of the laws of the nim-sum
prompt: |
  Write a calculation as a chain, `a = b = c by …`, on one line or with a new line for each `=`. Each link may use one of
  the laws, and nothing else is known about $\oplus$.
parts:
  twice:
    prompt: Show that adding the same number twice changes nothing.
    ask: proof
    claim: "forall x, y: (x ⊕ y) ⊕ y = x"
    facts:
      assoc: "forall x, y, z: (x ⊕ y) ⊕ z = x ⊕ (y ⊕ z)"
      self_inverse: "forall x: x ⊕ x = 0"
      zero: "forall x: x ⊕ 0 = x"
    hint: Move the brackets first.
    solution: |
      Let x, y.
      (x ⊕ y) ⊕ y = x ⊕ (y ⊕ y) by assoc
        = x ⊕ 0 by self_inverse
        = x by zero
    wrong:
      - |
        # The last link needs two laws.
        Let x, y.
        (x ⊕ y) ⊕ y = x ⊕ (y ⊕ y) = x by assoc, self_inverse, zero.
  cancel:
    prompt: Show that changing one heap always changes the nim-sum.
    ask: proof
    points: 2
    claim: "forall x, y, rest: x != y implies x ⊕ rest != y ⊕ rest"
    facts:
      twice: "forall x, y: (x ⊕ y) ⊕ y = x"
    one-step: true
    hint: Suppose for contradiction that the two sums are equal, and add `rest` to each once more.
    solution: |
      Let x, y, rest with x != y.
      Suppose for contradiction that x ⊕ rest = y ⊕ rest.
      x = (x ⊕ rest) ⊕ rest = (y ⊕ rest) ⊕ rest = y by twice.
      Contradiction.
    wrong:
      - |
        # Equals may be replaced, but cancelling is what is to be proved.
        Let x, y, rest with x != y.
        So x ⊕ rest != y ⊕ rest.
