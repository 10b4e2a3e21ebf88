title: Take one or two, by induction
source: A traditional take-away game
prompt: |
  A move takes one or two coins from a heap, and a player who cannot move loses. `lost(n)` says that a heap of n coins
  is losing. Show that every multiple of 3 is losing.

  After `induct k` you may write `base:` and `step:`. The step assumes the claim for k, and must reach it for k + 1.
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
model:
  lost(n): losing(Subtraction[1, 2](n))
hint: If 3k is losing, then 3k + 1 and 3k + 2 are both winning.
solution: |
  Induct on k.
  Base:
    lost(0) by empty.
  Step:
    not lost(3k + 1) by take_one.
    not lost(3k + 2) by take_two.
    So lost(3k + 3) by stuck.
wrong:
  - |
    # At k = 0 there is no number before k.
    Induct on k.
    lost(3(k - 1)) by smaller.
properties:
  - "forall n in 0..200: losing(Subtraction[1, 2](n)) iff n mod 3 = 0"
