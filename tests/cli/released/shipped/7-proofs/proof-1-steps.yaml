title: First steps in a proof
prompt: |
  A proof is written one step to a line. `fix` names the variables of a `forall`, `assume` takes the left side of an
  `implies`, `have` states something new, and `qed` ends the proof. After `by`, cite the names that a step rests on.

  In any game, `move(g, h)` says that one move leads from position g to position h, and `losing(g)` that the player
  who must move from g loses.
parts:
  one-step:
    prompt: Show that no move leads from a losing position to another.
    ask: proof
    symbols:
      position: sort
      move: "(position, position) -> bool"
      losing: "(position) -> bool"
    claim: "forall g, h in position: losing(g) and move(g, h) implies not losing(h)"
    facts:
      one_good: "forall g, h in position: move(g, h) and losing(h) implies not losing(g)"
    hint: Three lines will do, beginning with `fix g, h`.
    solution: |
      fix g, h
      assume given: losing(g) and move(g, h)
      qed by one_good, given
    wrong:
      - |
        # The assumption is not cited.
        fix g, h
        assume given: losing(g) and move(g, h)
        qed by one_good
  reply:
    prompt: Show that whatever move is made from a losing position, some reply reaches a losing position again.
    ask: proof
    points: 2
    symbols:
      position: sort
      move: "(position, position) -> bool"
      losing: "(position) -> bool"
    claim: "forall g, h in position: losing(g) and move(g, h) implies exists k in position: move(h, k) and losing(k)"
    facts:
      one_good: "forall g, h in position: move(g, h) and losing(h) implies not losing(g)"
      good_move: "forall g in position: not losing(g) implies exists h in position: move(g, h) and losing(h)"
    hint: A step may use only one of the two facts. Show first that h is not losing.
    solution: |
      fix g, h
      assume given: losing(g) and move(g, h)
      have wins: not losing(h) by one_good, given
      qed by good_move, wins
    wrong:
      - |
        # Two facts at once.
        fix g, h
        assume given: losing(g) and move(g, h)
        qed by one_good, good_move, given
