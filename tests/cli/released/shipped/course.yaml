title: Impartial games, from take-away to infinite Chomp
seed: bouton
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
  - xor-associative
  - xor-zero
  - nim-1-2-4-5-5
  - three-positions
  - your-own-heaps
  - three-heap-plan
  - staircase
  - moores-nim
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
  - beatty-sequences
  - golden-pairs
  - fibonacci-nim
  # Misère play
  - last-counter-loses
  - misere-two-heaps
  - misere-three-heaps
  - misere-sums
  - misere-queen
  # Chomp
  - chomp-first-bites
  - chomp-square-bars
  - chomp-strips
  - chomp-bitten-bars
  - chomp-reachable
  - chomp-stealing
  - chomp-thin
  - chomp-two-row-values
  - chomp-ordinal-hooks
  - chomp-ordinal-rows
  - chomp-losing-widths
  - chomp-l1
  - chomp-l2
  - chomp-iterates
  - chomp-theorem
