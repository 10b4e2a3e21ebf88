title: Take one or two, by induction
source: A traditional take-away game
prompt: |
  A move takes one or two coins from a heap, and a player who cannot move loses. `lost(n)` says that a heap of n coins
  is losing. Show that every multiple of 3 is losing.

  Cite `arithmetic` for any linear reasoning about naturals. `k - 1` need not be a natural, so it cannot be put into a
  fact or into `smaller`: obtain the number before k from `previous`.
ask: proof
points: 4
symbols:
  lost: "(nat) -> bool"
claim: "forall k: lost(3k)"
facts:
  empty: "lost(0)"
  take_one: "forall n: lost(n) implies not lost(n + 1)"
  take_two: "forall n: lost(n) implies not lost(n + 2)"
  stuck: "forall n: not lost(n) and not lost(n + 1) implies lost(n + 2)"
  previous: "forall n: n != 0 implies exists m: n = m + 1"
rules: [arithmetic]
hint: Treat k = 0 and k != 0 in a `have` each. If k = j + 1, the heaps 3j + 1 and 3j + 2 are both winning.
solution: |
  induct k
  have base: k = 0 implies lost(3k) by empty, arithmetic
  have rest: k != 0 implies lost(3k)
    assume positive: k != 0
    obtain j with before: k = j + 1 by previous, positive
    have less: j < k by before, arithmetic
    have known: lost(3j) by smaller, less
    have one: not lost(3j + 1) by take_one, known
    have two: not lost(3j + 2) by take_two, known
    have sums: (3j + 1) + 1 = 3j + 2 and (3j + 1) + 2 = 3k by before, arithmetic
    qed by stuck, one, two, sums
  qed by base, rest
wrong:
  - |
    # At k = 0 there is no number before k.
    induct k
    have less: k - 1 < k by arithmetic
    have known: lost(3(k - 1)) by smaller, less
    sorry
properties:
  - "forall n in 0..200: losing(Subtraction[1, 2](n)) iff n mod 3 = 0"
