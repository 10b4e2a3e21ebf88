title: Empty and share
prompt: |
  Two boxes hold $x \ge 1$ and $y \ge 1$ counters, written `Boxes(x, y)`. A move empties one box and shares the counters
  of the other between the two, leaving at least one in each. A player who cannot move loses.
source: After a question on justaaa.com
games:
  Boxes:
    position: [x, y]
    unordered: true
    valid: x >= 1 and y >= 1
    moves:
      - (a, x - a) for a in 1..x
      - (a, y - a) for a in 1..y
    decreases: x + y
parts:
  pattern:
    prompt: When does the player to move lose?
    ask: formula
    of: losing(Boxes(x, y))
    points: 2
    hint: The game ends at (1, 1). Which numbers can be shared into two odd ones?
    solution: odd(x) and odd(y)
    wrong: ["x = y"]
  value:
    prompt: What is the Grundy value of `Boxes(4, 5)`?
    ask: value
    of: grundy(Boxes(4, 5))
    hint: First find the values of the positions with four or five counters in all.
    solution: "3"
    wrong: ["1"]
  sum:
    prompt: Give every winning move from `Boxes(4, 5) + Nim(2)`. The order of the boxes does not matter.
    ask: moves
    position: Boxes(4, 5) + Nim(2)
    points: 2
    hint: Make the two values equal. That need not make either of them 0.
    solution: Boxes(1, 4) + Nim(2), Boxes(2, 3) + Nim(2)
    wrong: ["Boxes(1, 3) + Nim(2)"]
