title: Two equal heaps, by induction
source: The copying strategy for two-heap Nim, restated from a problem sheet on Nim
prompt: |
  `heaps(x, y)` is the Nim position with heaps of x and y coins. Show that two equal heaps are losing.

  Begin with `induct x` in place of `let x`. It gives you `smaller`, which is the claim for every number below x.
  To name something that exists, write `obtain a such that …, by …`.
ask: proof
points: 4
symbols:
  position: sort
  move: "(position, position) -> bool"
  losing: "(position) -> bool"
  heaps: "(nat, nat) -> position"
claim: "forall x: losing(heaps(x, x))"
facts:
  all_bad: "forall g in position: (forall h in position: move(g, h) implies not losing(h)) implies losing(g)"
  one_good: "forall g, h in position: move(g, h) and losing(h) implies not losing(g)"
  only_moves: "forall x, y: forall h in position: move(heaps(x, y), h) implies exists a: (a < x and h = heaps(a, y)) or (a < y and h = heaps(x, a))"
  lower: "forall x, y, a: (a < x implies move(heaps(x, y), heaps(a, y))) and (a < y implies move(heaps(x, y), heaps(x, a)))"
model:
  move(g, h): h in options(g)
  heaps(x, y): Nim(x, y)
hint: Take any move. It lowers one heap to some a, and the reply lowers the other heap to a.
solution: |
  Induct on x.
  It suffices to show forall h: move(heaps(x, x), h) implies not losing(h), by all_bad.
  Let h with move(heaps(x, x), h).
  Obtain a < x such that h = heaps(a, x) or h = heaps(x, a), by only_moves.
  Then move(h, heaps(a, a)) by lower.
  Also losing(heaps(a, a)) by smaller.
  So not losing(h) by one_good.
wrong:
  - |
    # The hypothesis covers only smaller heaps.
    Induct on x.
    QED by smaller, all_bad.
properties:
  - "forall x in 0..40: losing(Nim(x, x))"
