title: Take one to three, in full
source: A traditional take-away game
prompt: |
  A move takes one, two or three coins from a heap, and `T(n)` is a heap of n coins. Show that the losing heaps are
  exactly the multiples of 4. The fact `moves` is the rule of the game: a heap is losing exactly when no move reaches a
  losing one.
define:
  T(n): Subtraction[1, 2, 3](n)
ask: proof
points: 4
claim: "forall n: losing(T(n)) iff 4 divides n"
facts:
  moves: {moves-of: T(n)}
rules: [arithmetic]
hint: Use induction, with `case 4 divides n:` and `otherwise:`. In the second case, the winning move takes `n mod 4` coins.
solution: |
  Induct on n.
  Case 4 divides n:
    n >= 1 implies winning(T(n - 1)) by smaller.
    n >= 2 implies winning(T(n - 2)) by smaller.
    n >= 3 implies winning(T(n - 3)) by smaller.
    So losing(T(n)) by moves.
  Otherwise:
    losing(T(n - n mod 4)) by smaller.
    So winning(T(n)) by moves.
wrong:
  - |
    # If 4 divides n, this takes nothing.
    Induct on n.
    losing(T(n - n mod 4)) by smaller.
