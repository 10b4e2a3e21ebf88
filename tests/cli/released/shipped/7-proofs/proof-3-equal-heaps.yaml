title: Two equal heaps, by induction
source: The copying strategy for two-heap Nim, restated from a problem sheet on Nim
prompt: |
  `heaps(x, y)` is the Nim position with heaps of x and y coins. Show that two equal heaps are losing.

  Begin with `induct x` in place of `fix x`. It gives you `smaller`, which is the claim for every number below x.
  To name something that exists, write `obtain a with h: … by …`.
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
hint: Take any move. It lowers one heap to some a, and the reply lowers the other heap to a.
solution: |
  induct x
  have replies: forall h in position: move(heaps(x, x), h) implies not losing(h)
    fix h
    assume m: move(heaps(x, x), h)
    obtain a with took: (a < x and h = heaps(a, x)) or (a < x and h = heaps(x, a)) by only_moves, m
    have copy: move(h, heaps(a, a)) by lower, took
    have lost: losing(heaps(a, a)) by smaller, took
    qed by one_good, copy, lost
  qed by all_bad, replies
wrong:
  - |
    # The hypothesis covers only smaller heaps.
    induct x
    qed by smaller
properties:
  - "forall x in 0..40: losing(Nim(x, x))"
