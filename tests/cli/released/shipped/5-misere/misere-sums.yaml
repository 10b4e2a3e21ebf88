title: What goes wrong with sums
prompt: |
  In normal play a sum of two losing games is losing, and so is a game added to a copy of itself. Do these laws hold
  for Nim when whoever takes the last counter loses? Answer `true`, or give values at which the law fails, as in
  `false: x = 3, y = 3`.
source: Standard examples of misère play
parts:
  losing:
    prompt: If single heaps of $x$ and of $y$ are each losing, then the two heaps together are losing.
    ask: claim
    claim: "forall x, y: losing(misere(Nim(x))) and losing(misere(Nim(y))) implies losing(misere(Nim(x, y)))"
    hint: Only one single heap is losing.
    solution: "false: x = 1, y = 1"
    wrong: ["true", "false: x = 2, y = 2"]
  copies:
    prompt: Two heaps of the same size $x \ge 2$ are losing.
    ask: claim
    claim: "forall x: x >= 2 implies losing(misere(Nim(x, x)))"
    hint: Copy your opponent, except at the very end.
    solution: "true"
    wrong: ["false: x = 1"]
  explain:
    prompt: |
      In normal play a heap of 0 and the pair of heaps (2, 2) both have the Grundy value 0. Explain why no rule can give
      the misère outcome of a position from its Grundy value alone.
    ask: text
    points: 2
    hint: Find the misère outcome of each.
    solution: |
      With no counters left the player to move has won, while (2, 2) is lost for the player to move. The two positions
      have the same Grundy value and different misère outcomes.
