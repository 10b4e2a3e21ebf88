title: The last counter loses
prompt: |
  A move takes one, two or three counters from a heap of $n \ge 1$. Whoever takes the last counter *loses*. This is
  called misère play.
source: For the topic, see Thomas Ferguson, Game Theory, part I, chapter 1
parts:
  pattern:
    prompt: For which $n$ does the player to move lose?
    ask: formula
    of: losing(misere(Subtraction[1, 2, 3](n)))
    where: n >= 1
    points: 2
    hint: Whoever leaves exactly one counter wins.
    solution: n ≡ 1 (mod 4)
    wrong: ["n mod 4 = 0", "n mod 4 != 0"]
  plan:
    prompt: Give the heap to leave from any winning heap of $n$.
    ask: strategy
    position: misere(Subtraction[1, 2, 3](n))
    where: n >= 1
    points: 2
    hint: Go down to the nearest losing heap.
    solution: n - ((n - 1) mod 4)
    wrong: ["n - (n mod 4)"]
