title: Bouton's theorem
prompt: |
  Nim is played on any number of heaps, whose sizes form the list `heaps`. A move takes any number from one heap, and
  whoever takes the last counter wins.

  You may use `xor(heaps)`, `sum(heaps)`, `count(heaps)`, `max(heaps)`, and conditions such as `forall h in heaps: h < 2`.
source: Charles Bouton, Nim, a game with a complete mathematical theory (1901)
parts:
  pattern:
    prompt: When does the player to move lose?
    ask: formula
    of: losing(Nim(heaps))
    for: heaps in list
    points: 2
    hint: What was the answer for two heaps, and for three?
    solution: xor(heaps) = 0
    wrong: ["even(sum(heaps))", "xor(heaps) = 0 and count(heaps) < 40"]
  lowering:
    prompt: If the nim-sum $s$ is not 0, must some heap $h$ have $h \oplus s < h$?
    ask: claim
    claim: "forall heaps in list: xor(heaps) != 0 implies (exists h in heaps: h ⊕ xor(heaps) < h)"
    hint: Look at the highest binary 1 of $s$.
    solution: "true"
    wrong: ["false: heaps = [1, 2]"]
  largest:
    prompt: |
      If the nim-sum is not 0, is there always a winning move in the largest heap? If not, give heaps where there is none,
      as in `false: heaps = [3, 4]`.
    ask: claim
    claim: "forall heaps in list: xor(heaps) != 0 implies max(heaps) ⊕ xor(heaps) < max(heaps)"
    hint: Try two equal heaps and a smaller one.
    solution: "false: heaps = [1, 2, 2]"
    wrong: ["true"]
