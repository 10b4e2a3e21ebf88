title: Combinatorial games, from take-away to infinite Chomp
seed: bouton
steps: natural
chapters:
  1-take-away: Take-away games
  2-nim: Nim and the nim-sum
  3-proofs: Writing proofs
  4-grundy: Grundy values and sums of games
  5-wythoff: Wythoff's game and its relatives
  6-misere: Misère play
  7-chomp: Chomp, finite and infinite
  8-beyond: Draws and partisan games
order:
  # Take-away games
  - take-one-to-six
  - race-to-23
  - game-tree
  - your-own-heap
  - million-counters
  - powers-of-two
  - any-limit
  - eat-or-shift
  - subtract-a-square
  - no-more-than-the-last
  # Nim and the nim-sum
  - two-stacks
  - rook
  - button
  - nim-2-2
  - nim-2-5
  - nim-two-heaps
  - nim-1-2-3
  - nim-sum
  - carrying
  - nim-sum-laws
  - three-heap-plan
  - your-own-heaps
  - any-heaps
  - three-positions
  - nim-1-2-4-5-5
  - staircase
  - moores-nim
  # Writing proofs
  - proof-1-steps
  - proof-2-chains
  - xor-associative
  - xor-zero
  - laws-in-turn
  - proof-3-equal-heaps
  - proof-4-take-one-or-two
  - multiples-of-four
  - proof-5-winning-and-losing
  - boutons-theorem
  # Grundy values and sums
  - grundy-1-3-4
  - late-period
  - at-most-half
  - three-heaps-1-4-5
  - two-limits
  - sum-of-three-games
  - empty-and-share
  - daisy
  - unequal-heaps
  - laskers-nim
  - turning-coins
  # Wythoff and relatives
  - queen-moves
  - queen-values
  - golden-pairs
  - beatty-sequences
  - fibonacci-nim
  # Misère play
  - last-counter-loses
  - misere-two-heaps
  - misere-three-heaps
  - misere-any-heaps
  - misere-sums
  - misere-queen
  # Chomp
  - chomp-first-bites
  - chomp-square-bars
  - chomp-strips
  - chomp-bitten-bars
  - chomp-stealing
  - chomp-two-rows-proof
  - chomp-thin
  - chomp-two-row-values
  - chomp-ordinal-hooks
  - chomp-ordinal-rows
  - chomp-losing-widths
  - chomp-reachable
  - chomp-l1
  - chomp-l2
  - chomp-iterates
  - chomp-theorem
  # Draws and partisan games
  - fifteen
  - round-and-round
  - northcott
  - sim
  - simplicity
  - stalks
  - cutcake
  - star-and-up
  - domineering
  - toads-and-frogs
