title: Square bars
prompt: |
  In Chomp the square in row 1 and column 1 of a bar is poisoned. A move picks another square and eats it, with every
  square in the same or a later row and the same or a later column. Whoever is left with only the poison loses.

  Your bar has {{side}} rows and {{side}} columns. Give a winning first move, as in `row 3, column 1`.
source: After a question on solutioninn.com
params: {side: 4..7}
ask: move
position: Chomp(side × side)
hint: Leave a shape in which you can mirror whatever your opponent does.
solution: row 2, column 2
wrong: ["row {{side}}, column {{side}}"]
