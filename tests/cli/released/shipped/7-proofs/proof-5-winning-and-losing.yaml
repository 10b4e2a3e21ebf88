title: Winning and losing positions, from strategies
source: Restated from a problem sheet on Nim
prompt: |
  Take a game in which play always ends. A strategy s proposes a position `pick(s, g)` to move to from each position g,
  and a player whose proposal is not a legal move loses. `beats(s, t, g)` says that the player who moves first from g
  and follows s defeats an opponent who follows t.

  A position is winning when the first player has a strategy that beats every other, and losing when the second has.
parts:
  winning:
    prompt: |
      Explain why a position is winning if one of its moves reaches a losing position. The strategy `patch(s, g, h)`
      moves from g to h, and follows s everywhere else.
    ask: proof
    points: 4
    symbols:
      position: sort
      strategy: sort
      move: "(position, position) -> bool"
      pick: "(strategy, position) -> position"
      beats: "(strategy, strategy, position) -> bool"
      winning: "(position) -> bool"
      losing: "(position) -> bool"
      patch: "(strategy, position, position) -> strategy"
    claim: "forall g, h in position: move(g, h) and losing(h) implies winning(g)"
    facts:
      turn: "forall s, t in strategy: forall g in position: beats(s, t, g) iff move(g, pick(s, g)) and not beats(t, s, pick(s, g))"
      losing_means: "forall g in position: losing(g) iff exists t in strategy: forall s in strategy: not beats(s, t, g)"
      winning_means: "forall g in position: winning(g) iff exists s in strategy: forall t in strategy: beats(s, t, g)"
      patch_here: "forall s in strategy: forall g, h in position: pick(patch(s, g, h), g) = h"
      no_return: "forall s, t in strategy: forall g, h in position: move(g, h) implies (beats(t, patch(s, g, h), h) iff beats(t, s, h))"
    hint: Obtain the second player's strategy s at h, and show that `patch(s, g, h)` beats every strategy from g.
    solution: |
      fix g, h
      assume given: move(g, h) and losing(h)
      obtain s in strategy with defends: forall t in strategy: not beats(t, s, h) by losing_means, given
      have works: forall t in strategy: beats(patch(s, g, h), t, g)
        fix t
        have opening: pick(patch(s, g, h), g) = h by patch_here
        have old: not beats(t, s, h) by defends
        have new: not beats(t, patch(s, g, h), h) by no_return, old, given
        qed by turn, opening, new, given
      qed by winning_means, works
    wrong:
      - |
        # Nothing says that s makes the right first move.
        fix g, h
        assume given: move(g, h) and losing(h)
        obtain s in strategy with defends: forall t in strategy: not beats(t, s, h) by losing_means, given
        have works: forall t in strategy: beats(s, t, g)
          fix t
          have old: not beats(t, s, h) by defends
          qed by turn, old, given
        qed by winning_means, works
  losing:
    prompt: |
      Explain why a position is losing if each of its moves reaches a winning position. The fact `merge` says that the
      winning strategies at the positions one move from g can be joined into one strategy.
    ask: proof
    points: 4
    symbols:
      position: sort
      strategy: sort
      move: "(position, position) -> bool"
      pick: "(strategy, position) -> position"
      beats: "(strategy, strategy, position) -> bool"
      winning: "(position) -> bool"
      losing: "(position) -> bool"
    claim: "forall g in position: (forall h in position: move(g, h) implies winning(h)) implies losing(g)"
    facts:
      turn: "forall s, t in strategy: forall g in position: beats(s, t, g) iff move(g, pick(s, g)) and not beats(t, s, pick(s, g))"
      losing_means: "forall g in position: losing(g) iff exists t in strategy: forall s in strategy: not beats(s, t, g)"
      merge: "forall g in position: exists t in strategy: forall h in position: forall s in strategy: move(g, h) and winning(h) implies beats(t, s, h)"
    hint: Obtain the joined strategy t. Suppose that some s beats it from g, and look at the first move of s.
    solution: |
      fix g
      assume options_win: forall h in position: move(g, h) implies winning(h)
      obtain t in strategy with answers: forall h in position: forall s in strategy: move(g, h) and winning(h) implies beats(t, s, h) by merge
      have defends: forall s in strategy: not beats(s, t, g)
        fix s
        assume upset: beats(s, t, g)
        have opening: move(g, pick(s, g)) and not beats(t, s, pick(s, g)) by turn, upset
        have good: winning(pick(s, g)) by options_win, opening
        qed by answers, opening, good
      qed by losing_means, defends
    wrong:
      - |
        # Some strategy answers every move, but not every strategy does.
        fix g
        assume options_win: forall h in position: move(g, h) implies winning(h)
        have answers: forall t in strategy: forall h in position: forall s in strategy: move(g, h) and winning(h) implies beats(t, s, h) by merge
        qed by losing_means, answers
