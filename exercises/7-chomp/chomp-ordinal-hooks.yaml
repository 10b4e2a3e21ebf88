title: Hooks with infinite arms
prompt: |
  In Chomp a move picks a square and eats it, with every square in the same or a later row and the same or a later
  column. The first square is poisoned, and whoever is left with only that one loses.

  A hook is just a first row and a first column. A move shortens one arm and leaves the other alone, so the hook whose
  arms have $a$ and $b$ squares after the poison is the game `Nim(a, b)`. The arms may have ordinal lengths.

  The *ordinals* go on after the naturals: $\omega, \omega + 1, \dots, \omega \cdot 2, \omega \cdot 2 + 1, \dots$, and after
  all of these $\omega^2$. No falling sequence of them is infinite. Write `w` or `ω` for $\omega$.
source: The setting is that of Michał R. Przybyłek, Infinite chocolate (2019)
parts:
  pattern:
    prompt: For which $a$ and $b$ below $\omega^2$ does the player to move lose?
    ask: formula
    of: losing(Nim(a, b))
    for: a, b < ω^2
    points: 2
    hint: Does mirroring still work, and does play still end?
    solution: a = b
    wrong: ["a = b and a < ω", "a = b or (a >= ω and b >= ω)"]
  four-rows:
    prompt: >
      A first row of length $\omega \cdot 2$ stands over three rows of one square. Give the winning move, as the lengths of
      the rows that it leaves.
    ask: move
    position: Chomp(ω*2, 1, 1, 1)
    solution: Chomp(4, 1, 1, 1)
    wrong: ["Chomp(ω, 1, 1, 1)", "Chomp(3, 1, 1, 1)"]
properties:
  - "forall a < ω^2: forall b in 0..12: losing(Chomp([1 + a] + [1] * b)) iff losing(Nim(a, b))"
