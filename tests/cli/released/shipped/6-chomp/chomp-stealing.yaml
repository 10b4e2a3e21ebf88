title: Strategy stealing
source: The argument is David Gale's
prompt: |
  `bar(r, c)` is the finite Chomp bar with r rows and c columns, and `nibbled(r, c)` is that bar without the square
  furthest from the poison. Any bite of the nibbled bar would have taken that square too.
  Show that the first player wins every bar with more than one square.
ask: proof
points: 3
symbols:
  position: sort
  move: "(position, position) -> bool"
  losing: "(position) -> bool"
  bar: "(nat, nat) -> position"
  nibbled: "(nat, nat) -> position"
claim: "forall r, c: 1 < r * c implies not losing(bar(r, c))"
facts:
  nibble: "forall r, c: 1 < r * c implies move(bar(r, c), nibbled(r, c))"
  corner: "forall r, c: forall h in position: 1 < r * c and move(nibbled(r, c), h) implies move(bar(r, c), h)"
  good_move: "forall g in position: not losing(g) implies exists h in position: move(g, h) and losing(h)"
  one_good: "forall g, h in position: move(g, h) and losing(h) implies not losing(g)"
hint: Suppose that the bar is losing. Then the nibble has a winning reply, which the first player could have made.
solution: |
  fix r, c
  assume big: 1 < r * c
  assume lost: losing(bar(r, c))
  have first: move(bar(r, c), nibbled(r, c)) by nibble, big
  have wins: not losing(nibbled(r, c)) by one_good, first, lost
  obtain h in position with reply: move(nibbled(r, c), h) and losing(h) by good_move, wins
  have stolen: move(bar(r, c), h) by corner, big, reply
  qed by one_good, stolen, reply, lost
wrong:
  - |
    # The nibble itself need not win.
    fix r, c
    assume big: 1 < r * c
    have first: move(bar(r, c), nibbled(r, c)) by nibble, big
    qed by one_good, first
properties:
  - "forall r, c in 1..5: losing(Chomp([c] * r)) iff r * c = 1"
