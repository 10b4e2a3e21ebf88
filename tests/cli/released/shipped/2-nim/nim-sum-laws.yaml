title: Which laws hold?
prompt: |
  Say whether each statement about the nim-sum holds for all natural numbers. If it does not, give values at which it
  fails, as in `false: x = 0, y = 1`.
source: Standard identities of the nim-sum
parts:
  doubling:
    prompt: $2(x \oplus y) = 2x \oplus 2y$.
    ask: claim
    claim: "forall x, y: 2(x ⊕ y) = 2x ⊕ 2y"
    hint: What does doubling do to a binary numeral?
    solution: "true"
    wrong: ["false: x = 1, y = 1"]
  tripling:
    prompt: $3(x \oplus y) = 3x \oplus 3y$.
    ask: claim
    claim: "forall x, y: 3(x ⊕ y) = 3x ⊕ 3y"
    hint: Tripling can make two numbers share a binary digit that they did not share before.
    solution: "false: x = 1, y = 2"
    wrong: ["true"]
  bounds:
    prompt: $|x - y| \le x \oplus y \le x + y$.
    ask: claim
    claim: "forall x, y: |x - y| <= x ⊕ y <= x + y"
    hint: For the lower bound, apply the upper one to y and x ⊕ y.
    solution: "true"
    wrong: ["false: x = 3, y = 4"]
  order:
    prompt: If $x < y$ then $x \oplus z < y \oplus z$.
    ask: claim
    claim: "forall x, y, z: x < y implies x ⊕ z < y ⊕ z"
    hint: Try z = y.
    solution: "false: x = 0, y = 1, z = 1"
    wrong: ["true"]
