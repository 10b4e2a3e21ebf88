title: Eat two or shift one
prompt: |
  Two heaps hold $x$ and $y$ sweets. A move either eats two sweets from one heap, or shifts one sweet from the first
  heap to the second. A player who cannot move loses.
source: After King's Maths School (kingsmathsschool.com)
games:
  Sweets:
    position: [x, y]
    moves:
      - to: (x - 2, y)
        say: eat two from the first heap
      - to: (x, y - 2)
        say: eat two from the second heap
      - to: (x - 1, y + 1)
        say: shift one
    decreases: (x, y)
parts:
  winner:
    prompt: Who wins when $x = 22$ and $y = 23$?
    ask: outcome
    position: Sweets(22, 23)
    hint: Watch what each move does to the difference between the heaps.
    solution: second player
    wrong: [first player]
  pattern:
    prompt: For which $x$ and $y$ does the player to move lose?
    ask: formula
    of: losing(Sweets(x, y))
    points: 2
    hint: Every move changes y - x by 2. What is y - x when the game ends?
    solution: (y - x) mod 4 in {0, 1}
    wrong: ["(x - y) mod 4 in {0, 1}", "odd(x + y)"]
