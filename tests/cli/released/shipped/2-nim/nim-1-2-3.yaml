title: Nim(1, 2, 3)
source: Restated from a problem sheet on Nim
prompt: Is Nim with heaps of 1, 2 and 3 winning or losing for the player to move?
ask: outcome
position: Nim(1, 2, 3)
hint: There are six moves. After each, look for a reply that leaves two equal heaps and nothing else.
solution: losing
wrong: [winning]
properties:
  - "forall q in options(Nim(1, 2, 3)): exists n in 1..2: Nim(n, n) in options(q)"
  - "forall n in 0..20: losing(Nim(1, 2n, 2n + 1))"
