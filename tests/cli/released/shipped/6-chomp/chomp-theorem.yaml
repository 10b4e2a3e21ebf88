title: The Fundamental Theorem of Chomp
source: Michał R. Przybyłek, Infinite chocolate (2019), for existence
prompt: |
  Fix a number $n \ge 1$ of rows. Among the Chomp bars with $n$ rows of one ordinal length, exactly one is losing.

  `bar(x)` is the bar whose rows have length x, and `d(k, x, a)` is that bar with its last k rows cut to length a.
  For $1 \le k < n$ at most one $x > a$ makes `d(k, x, a)` losing; `l(k, a)` is that x, or 0 if there is none.
  `L(b)` is the least ordinal above every such `l(k, a)` with $a < b$. `iter(i)` is what comes of applying L to 1,
  i times over, and `star` is the least ordinal that no `iter(i)` exceeds.
parts:
  limit:
    prompt: Show that L takes nothing below `star` past `star`.
    ask: proof
    points: 2
    symbols:
      L: "(ordinal) -> ordinal"
      iter: "(nat) -> ordinal"
      star: ordinal
    claim: "forall a in ordinal: a < star implies L(a) <= star"
    facts:
      increasing: "forall a, b in ordinal: a < b implies L(a) <= L(b)"
      iter_next: "forall i: iter(i + 1) = L(iter(i))"
      star_above: "forall i: iter(i) <= star"
      star_least: "forall a in ordinal: a < star implies exists i: a < iter(i)"
    rules: [order]
    hint: Some iterate lies above a. Write a chain from `L(a)` up to `star`.
    solution: |
      fix a
      assume less: a < star
      obtain i with below: a < iter(i) by star_least, less
      have s: L(a) <= L(iter(i)) by increasing, below
        = iter(i + 1) by iter_next
        <= star by star_above
      qed by s
    wrong:
      - |
        # The limit need not be one of the iterates.
        fix a
        assume less: a < star
        obtain i with reached: iter(i) = star by star_above
        sorry
  existence:
    prompt: Show that some bar with n rows is losing.
    ask: proof
    points: 6
    symbols:
      position: sort
      move: "(position, position) -> bool"
      losing: "(position) -> bool"
      n: nat
      bar: "(ordinal) -> position"
      d: "(nat, ordinal, ordinal) -> position"
      l: "(nat, ordinal) -> ordinal"
      L: "(ordinal) -> ordinal"
      iter: "(nat) -> ordinal"
      star: ordinal
    claim: "exists x in ordinal: 1 <= x and losing(bar(x))"
    facts:
      good_move: "forall g in position: not losing(g) implies exists h in position: move(g, h) and losing(h)"
      first_moves: "forall x in ordinal: forall g in position: 1 <= x and move(bar(x), g) implies exists k: exists a in ordinal: 1 <= k and k <= n and a < x and g = d(k, x, a)"
      all_rows: "forall x, a in ordinal: a < x and move(bar(x), d(n, x, a)) implies 1 <= a and d(n, x, a) = bar(a)"
      l_means: "forall k: forall x, a in ordinal: 1 <= k and k < n and a < x and losing(d(k, x, a)) implies l(k, a) = x"
      L_above: "forall k: forall a, b in ordinal: 1 <= k and k < n and a < b implies l(k, a) < L(b)"
      iter_start: "iter(0) = 1"
      iter_next: "forall i: iter(i + 1) = L(iter(i))"
      star_above: "forall i: iter(i) <= star"
      star_least: "forall a in ordinal: a < star implies exists i: a < iter(i)"
    rules: [order]
    hint: |
      Suppose that no bar is losing. Then `bar(star)` has a winning move, to some `d(k, star, a)`. If k < n, then
      `star` is `l(k, a)`, which lies below an iterate. So the move cuts every row, and leaves a bar.
    solution: |
      have wide: 1 <= star by iter_start, star_above
      assume none: not exists x in ordinal: 1 <= x and losing(bar(x))
      have wins: not losing(bar(star)) by none, wide
      obtain g in position with reply: move(bar(star), g) and losing(g) by good_move, wins
      obtain k in nat, a in ordinal with cut: 1 <= k and k <= n and a < star and g = d(k, star, a) by first_moves, wide, reply
      have not_fewer: not k < n
        assume fewer: k < n
        obtain i with below: a < iter(i) by star_least, cut
        have absurd: star = l(k, a) by l_means, cut, fewer, reply
          < L(iter(i)) by L_above, cut, fewer, below
          = iter(i + 1) by iter_next
          <= star by star_above
        qed by absurd, order
      have every_row: k = n by cut, not_fewer, order
      have narrower: 1 <= a and g = bar(a) by all_rows, cut, every_row, reply
      qed by none, narrower, reply
    wrong:
      - |
        # The argument does not show that this bar is the losing one.
        have wide: 1 <= star by iter_start, star_above
        have lost: losing(bar(star)) by l_means
        qed by wide, lost
      - |
        # The cut may leave rows of infinite length.
        have wide: 1 <= star by iter_start, star_above
        assume none: not exists x in ordinal: 1 <= x and losing(bar(x))
        have wins: not losing(bar(star)) by none, wide
        obtain g in position with reply: move(bar(star), g) and losing(g) by good_move, wins
        obtain k, a with cut: 1 <= k and k <= n and a < star and g = d(k, star, a) by first_moves, wide, reply
        sorry
  uniqueness:
    prompt: Show that no two bars with n rows are both losing.
    ask: proof
    points: 3
    symbols:
      position: sort
      move: "(position, position) -> bool"
      losing: "(position) -> bool"
      bar: "(ordinal) -> position"
    claim: "forall x, y in ordinal: 1 <= x and 1 <= y and losing(bar(x)) and losing(bar(y)) implies x = y"
    facts:
      narrow: "forall x, a in ordinal: 1 <= a and a < x implies move(bar(x), bar(a))"
      no_good_move: "forall g, h in position: losing(g) and move(g, h) implies not losing(h)"
    rules: [order]
    hint: If they differ, the narrower is one move from the wider.
    solution: |
      fix x, y
      assume both: 1 <= x and 1 <= y and losing(bar(x)) and losing(bar(y))
      assume differ: x != y
      have cases: x < y or y < x by differ, order
      have m: move(bar(y), bar(x)) or move(bar(x), bar(y)) by narrow, cases, both
      qed by no_good_move, m, both
    wrong:
      - |
        # Either bar may be the narrower.
        fix x, y
        assume both: 1 <= x and 1 <= y and losing(bar(x)) and losing(bar(y))
        assume differ: x != y
        have less: x < y by differ, order
        have m: move(bar(y), bar(x)) by narrow, less, both
        qed by no_good_move, m, both
