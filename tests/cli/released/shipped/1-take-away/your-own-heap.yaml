title: A heap of your own
prompt: |
  A heap has {{size}} counters. A move removes from 1 to {{most}} of them, and whoever takes the last one wins.
source: A variation on Ferguson, Game Theory, I.1 ex. 2
params: {size: 40..60, most: 4..8}
params-where: size mod (most + 1) != 0
parts:
  winner:
    prompt: Does the first or the second player win?
    ask: outcome
    position: Subtraction[1..most](size)
    hint: The losing heaps are evenly spaced.
    solution: first player
    wrong: [second player]
  opening:
    prompt: How many counters should be left after the first move?
    ask: move
    position: Subtraction[1..most](size)
    hint: You can always make your move and your opponent's last one add up to one more than the largest move.
    solution: "{{size - size mod (most + 1)}}"
    wrong: ["{{size mod (most + 1)}}"]
