title: Subtract a square
prompt: A move removes 1, 4, 9 or any other positive square from a heap. Whoever takes the last counter wins.
source: After a question on math.stackexchange.com
games:
  Squares:
    position: [n]
    moves:
      - n - k for k in 1..n if square(k)
parts:
  table:
    prompt: Which heaps from 0 to 22 does the player to move lose?
    ask: value
    of: "{n for n in 0..22 if losing(Squares(n))}"
    hint: Each time you find a losing heap, cross out every heap that is a square above it.
    solution: 0, 2, 5, 7, 10, 12, 15, 17, 20, 22
    wrong: ["2, 5, 7, 10, 12, 15, 17, 20, 22"]
  guess:
    prompt: |
      True or false: a heap of $n$ is losing exactly when $n$ leaves a remainder of 0 or 2 on division by 5.
      If it is false, give an $n$ that shows it, as in `false: n = 1`.
    ask: claim
    claim: "forall n: losing(Squares(n)) iff n mod 5 in {0, 2}"
    hint: No move joins two losing heaps. Can two of these heaps differ by a square?
    solution: "false: n = 25"
    wrong: ["true", "false: n = 20"]
