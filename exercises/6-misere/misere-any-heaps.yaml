title: Misère Nim on any heaps
prompt: |
  Nim is played on any number of heaps, whose sizes form the list `heaps`, and whoever takes the last counter loses, so a
  player who finds no counter has won. When does the player to move lose?

  You may use `xor(heaps)`, `sum(heaps)`, `count(heaps)`, `max(heaps)`, and conditions such as `forall h in heaps: h < 2`.
source: Charles Bouton, Nim, a game with a complete mathematical theory (1901)
ask: formula
of: losing(misere(Nim(heaps)))
for: heaps in list
points: 3
hint: Use two cases, according to whether some heap is above 1.
solution: if max(heaps) > 1 then xor(heaps) = 0 else odd(sum(heaps))
wrong: ["xor(heaps) = 1", "if max(heaps) > 1 then xor(heaps) = 0 else odd(count(heaps))"]
