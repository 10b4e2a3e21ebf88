title: Two rows of Chomp, proved
source: The pattern is David Gale's
prompt: |
  `Chomp(a, b)` has a first row of a squares, the first of them poisoned, and a second row of b. Show that it is losing
  exactly when the first row is one longer.
ask: proof
points: 5
claim: "forall a, b: a >= 1 and a >= b implies (losing(Chomp(a, b)) iff a = b + 1)"
facts:
  chomp: {moves-of: "Chomp(a, b)"}
rules: [arithmetic]
hint: Begin with `induct a, b on a + b`. If a = b, bite the corner. If the first row is too long, cut it to b + 1.
solution: |
  Induct a, b on a + b.
  Suppose a >= 1 and a >= b.
  Case a = b + 1:
    forall k < a: k >= 1 implies winning(Chomp(k, k)) by smaller.
    So forall k < a: k >= 1 implies winning(Chomp(k, min(b, k))).
    forall k < b: winning(Chomp(a, k)) by smaller.
    Hence losing(Chomp(a, b)) by chomp.
  Case a = b:
    losing(Chomp(a, b - 1)) by smaller.
    So winning(Chomp(a, b)) by chomp.
  Case a > b + 1:
    losing(Chomp(b + 1, b)) by smaller.
    So winning(Chomp(a, b)) by chomp.
wrong:
  - |
    # The rows may be equal.
    Induct a, b on a + b.
    Suppose a >= 1 and a >= b.
    Case a = b + 1:
      sorry
    Otherwise:
      losing(Chomp(b + 1, b)) by smaller.
