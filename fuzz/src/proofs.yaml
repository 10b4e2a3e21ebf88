title: True claims and false ones, from the same true facts
define:
  T(n): Subtraction[1, 2](n)
parts:
  sound:
    ask: proof
    claim: "forall x, y: (x ⊕ y) ⊕ y = x"
    facts:
      assoc: "forall x, y, z: (x ⊕ y) ⊕ z = x ⊕ (y ⊕ z)"
      cancel: "forall x: x ⊕ x = 0"
      zero: "forall x: x ⊕ 0 = x"
    rules: [table, arithmetic, order]
  unsound:
    ask: proof
    claim: "forall x, y: (x ⊕ y) ⊕ y = y"
    facts:
      assoc: "forall x, y, z: (x ⊕ y) ⊕ z = x ⊕ (y ⊕ z)"
      cancel: "forall x: x ⊕ x = 0"
      zero: "forall x: x ⊕ 0 = x"
    rules: [table, arithmetic, order, nim_sum]
  sound-natural:
    ask: proof
    steps: natural
    claim: "forall x, y: (x ⊕ y) ⊕ y = x"
    facts:
      assoc: "forall x, y, z: (x ⊕ y) ⊕ z = x ⊕ (y ⊕ z)"
      cancel: "forall x: x ⊕ x = 0"
      zero: "forall x: x ⊕ 0 = x"
    rules: [table, arithmetic, order]
  unsound-natural:
    ask: proof
    steps: natural
    claim: "forall x, y: (x ⊕ y) ⊕ y = y"
    facts:
      assoc: "forall x, y, z: (x ⊕ y) ⊕ z = x ⊕ (y ⊕ z)"
      cancel: "forall x: x ⊕ x = 0"
      zero: "forall x: x ⊕ 0 = x"
    rules: [table, arithmetic, order, nim_sum]
  sound-game:
    ask: proof
    steps: natural
    claim: "forall k: losing(T(3k))"
    facts:
      moves: {moves-of: T(n)}
    rules: [arithmetic]
  unsound-game:
    ask: proof
    steps: natural
    claim: "forall k: losing(T(2k))"
    facts:
      moves: {moves-of: T(n)}
    rules: [arithmetic]
  unsound-ordinals:
    ask: proof
    steps: natural
    claim: "forall x, y in ordinal: x + y = y + x"
    facts:
      assoc: "forall x, y, z in ordinal: (x + y) + z = x + (y + z)"
      zero: "forall x in ordinal: x + 0 = x and 0 + x = x"
    rules: [arithmetic, order]
