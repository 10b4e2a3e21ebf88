title: Chains of equations
source: Standard consequences of the laws of the nim-sum
prompt: |
  A calculation begins with `have s: a = b by …` and goes on with lines `= c by …`. The name `s` then stands for the
  equation between its two ends. Each link may use one of the laws, and nothing else is known about $\oplus$.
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
      fix x, y
      have s: (x ⊕ y) ⊕ y = x ⊕ (y ⊕ y) by assoc
        = x ⊕ 0 by self_inverse
        = x by zero
      qed by s
    wrong:
      - |
        # The last link needs two laws.
        fix x, y
        have s: (x ⊕ y) ⊕ y = x ⊕ (y ⊕ y) by assoc
          = x by self_inverse
        qed by s
  cancel:
    prompt: Show that changing one heap always changes the nim-sum.
    ask: proof
    points: 2
    claim: "forall x, y, rest: x != y implies x ⊕ rest != y ⊕ rest"
    facts:
      twice: "forall x, y: (x ⊕ y) ⊕ y = x"
    hint: "For a goal `a != b`, you may `assume same: a = b` and then reach a contradiction."
    solution: |
      fix x, y, rest
      assume differ: x != y
      assume same: x ⊕ rest = y ⊕ rest
      have s: x = (x ⊕ rest) ⊕ rest by twice
        = (y ⊕ rest) ⊕ rest by same
        = y by twice
      qed by s, differ
    wrong:
      - |
        # Equals may be replaced, but cancelling is what is to be proved.
        fix x, y, rest
        assume differ: x != y
        qed by differ
