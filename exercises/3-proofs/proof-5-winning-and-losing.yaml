title: Winning and losing positions, from strategies
source: Restated from a problem sheet on Nim
prompt: |
  Take a game in which play always ends. A strategy s proposes a position `pick(s, g)` to move to from each position g,
  and a player whose proposal is not a legal move loses. `beats(s, t, g)` says that the player who moves first from g
  and follows s defeats an opponent who follows t.

  A position is winning when the first player has a strategy that beats every other, and losing when the second has.
# The model is one Nim heap of up to 2 coins, where play lasts two moves at most. A strategy lists its proposal for each heap.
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
    model:
      position: "{0, 1, 2}"
      strategy: "{[a, b, c] for a in 0..2 for b in 0..2 for c in 0..2}"
      move(g, h): h < g
      pick(s, g): s[g]
      beats(s, t, g): s[g] < g and t[s[g]] >= s[g]
      winning(g): g > 0
      losing(g): g = 0
      patch(s, g, h): "[h if k = g else s[k] for k in 0..2]"
    hint: Obtain the second player's strategy s at h, and show that `patch(s, g, h)` beats every strategy from g.
    solution: |
      Let g, h be positions with move(g, h) and losing(h).
      Obtain s such that defends: forall t: not beats(t, s, h), by losing_means.
      Let p = patch(s, g, h).
      Claim forall t: beats(p, t, g).
        Let t be a strategy.
        pick(p, g) = h by patch_here.
        not beats(t, s, h) by defends.
        So not beats(t, p, h) by no_return.
        So beats(p, t, g) by turn.
      So winning(g) by winning_means.
    wrong:
      - |
        # Nothing says that s makes the right first move.
        Let g, h be positions with move(g, h) and losing(h).
        Obtain s such that forall t: not beats(t, s, h), by losing_means.
        So forall t: beats(s, t, g) by turn.
        So winning(g) by winning_means.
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
    model:
      position: "{0, 1, 2}"
      strategy: "{[a, b, c] for a in 0..2 for b in 0..2 for c in 0..2}"
      move(g, h): h < g
      pick(s, g): s[g]
      beats(s, t, g): s[g] < g and t[s[g]] >= s[g]
      winning(g): g > 0
      losing(g): g = 0
    hint: Obtain the joined strategy t. Suppose that some s beats it from g, and look at the first move of s.
    solution: |
      Let g be a position.
      Suppose all_win: forall h: move(g, h) implies winning(h).
      Obtain t such that answers: forall h, s: move(g, h) and winning(h) implies beats(t, s, h), by merge.
      Claim forall s: not beats(s, t, g).
        Let s be a strategy.
        Suppose beats(s, t, g).
        Then move(g, pick(s, g)) and not beats(t, s, pick(s, g)) by turn.
        So winning(pick(s, g)) by all_win.
        Contradiction by answers.
      So losing(g) by losing_means.
    wrong:
      - |
        # Some strategy answers every move, but not every strategy does.
        Let g be a position.
        Suppose forall h: move(g, h) implies winning(h).
        Then forall t, h, s: move(g, h) and winning(h) implies beats(t, s, h) by merge.
        So losing(g) by losing_means.
