title: At most half
prompt: A move takes at least one counter from a heap, and at most half of it. A player who cannot move loses.
source: After Ferguson, Game Theory, I.3 ex. 3
games:
  Half:
    position: [n]
    moves:
      - n - k for k in 1..floor(n/2)
parts:
  table:
    prompt: List the Grundy values of the heaps from 0 to 12.
    ask: value
    of: "[grundy(Half(n)) for n in 0..12]"
    points: 2
    hint: A heap of 1 has no move.
    solution: 0, 0, 1, 0, 2, 1, 3, 0, 4, 2, 5, 1, 6
    wrong: ["0, 0, 1, 0, 2, 0, 3, 0, 4, 0, 5, 0, 6"]
  losing:
    prompt: For which $n$ does the player to move lose a heap of $n$?
    ask: formula
    of: losing(Half(n))
    points: 2
    hint: Add 1 to each heap of value 0 in your table.
    solution: power_of_two(n + 1)
    wrong: ["power_of_two(n)"]
