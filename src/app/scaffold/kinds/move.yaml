title: A winning bite
# Students see the prompt and not `position`, so change the two together.
prompt: Find a winning first move in Chomp on a bar of 3 rows and 4 columns.
ask: move
position: Chomp(3x4)
# `bouton check` grades these two. Any winning move is accepted from a student.
solution: Chomp(4, 2, 2)
wrong: ["Chomp(4, 4, 3)"]
