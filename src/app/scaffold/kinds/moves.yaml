title: Every way to win
# Students see the prompt and not `position`, so change the two together.
prompt: Find all the winning moves in Nim with heaps of 9, 11 and 13.
ask: moves
position: Nim(9, 11, 13)
points: 3
# `bouton check` grades these two. Some of the moves earn a share of the points.
solution: 9 -> 6, 11 -> 4, 13 -> 2
wrong: ["9 -> 6", "13 -> 9"]
