title: Take one to six
prompt: Two players take turns to remove one to six counters from a heap. Whoever takes the last counter wins.
source: For the topic, see Thomas Ferguson, Game Theory, part I, chapter 1
parts:
  opening:
    prompt: The heap has 31 counters. How many should the first player leave?
    ask: move
    position: Subtraction[1..6](31)
    hint: Find the smallest heap that the player to move cannot empty, and then the next losing heap.
    solution: "28"
    wrong: ["30"]
  pattern:
    prompt: For which $n$ does the player to move lose a heap of $n$?
    ask: formula
    of: losing(Subtraction[1..6](n))
    points: 2
    hint: Whatever your opponent takes, you can make the two moves add up to the same amount.
    solution: n mod 7 = 0
    wrong: ["n mod 6 = 0", "n mod 7 = 0 and n > 0"]
