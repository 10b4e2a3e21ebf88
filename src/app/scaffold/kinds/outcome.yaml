title: Three heaps
# Students see the prompt and not `position`, so change the two together.
prompt: Heaps hold 3, 5 and 6 coins. A move takes any number from one heap, and whoever cannot move loses. Who wins?
ask: outcome
position: Nim(3, 5, 6)
hint: Write the heaps in binary, one above the other.
# `bouton check` grades these two. Students are graded from the rules of the game.
solution: second player
wrong: [first player]
