title: A million counters
prompt: A move removes 2, 3 or 5 counters from a heap. A player who cannot move loses.
source: After We Solve Problems (problems.org.uk)
parts:
  table:
    prompt: For heaps of 0 to 9 in turn, write N if the player to move wins and P if not.
    ask: value
    of: "[outcome(Subtraction[2, 3, 5](n)) for n in 0..9]"
    hint: No move can be made from a heap of 1.
    solution: PPNNNNNPPN
    wrong: [PNNNPNNNPN]
  million:
    prompt: Who wins a heap of a million?
    ask: outcome
    position: Subtraction[2, 3, 5](1000000)
    hint: The outcome of a heap depends only on the five before it, so once five in a row repeat, all of them do.
    solution: second player
    wrong: [first player]
properties:
  - "forall n in 0..200: outcome(Subtraction[2, 3, 5](n + 7)) = outcome(Subtraction[2, 3, 5](n))"
