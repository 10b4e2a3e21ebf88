title: The Fundamental Theorem of Chomp
source: Michał R. Przybyłek, Infinite chocolate (2019), for existence
prompt: |
  Fix a number $n \ge 1$ of rows. Among the Chomp bars with $n$ rows of one ordinal length, exactly one is losing.

  `bar(x)` is the bar whose rows have length x, and `d(k, x, a)` is that bar with its last k rows cut to length a.
  For $1 \le k < n$ at most one $x > a$ makes `d(k, x, a)` losing; `l(k, a)` is that x, or 0 if there is none.
  `L(b)` is the least ordinal above every such `l(k, a)` with $a < b$. `iter(i)` is what comes of applying L to 1,
  i times over, and `star` is the least ordinal that no `iter(i)` exceeds.
# The facts are tried for two rows and for three. For more, the solver knows no losing bar.
parts:
  limit:
    prompt: Show that if a is below `star`, then `L(a)` is at most `star`.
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
    model:
      - L(b): L(2, b, 1..1)
        iter(i): i + 1
        star: xstar(2, 1..1)
      - L(b): L(3, b, 1..2)
        iter(i): if i = 0 then 1 else ω^i + 1
        star: xstar(3, 1..2)
    hint: Some iterate lies above a. Write a chain from `L(a)` up to `star`.
    solution: |
      Let a < star.
      Obtain i such that a < iter(i), by star_least.
      L(a) <= L(iter(i)) = iter(i + 1) <= star by increasing, iter_next, star_above.
    wrong:
      - |
        # The limit need not be one of the iterates.
        Let a < star.
        Obtain i such that iter(i) = star, by star_above.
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
    model:
      - n: 2
        move(g, h): h in options(g)
        bar(x): Chomp([x] * n)
        d(k, x, a): Chomp([x] * (n - k) + [a] * k)
        l(k, a): l(n, k, a)
        L(b): L(2, b, 1..1)
        iter(i): i + 1
        star: xstar(2, 1..1)
      - n: 3
        move(g, h): h in options(g)
        bar(x): Chomp([x] * n)
        d(k, x, a): Chomp([x] * (n - k) + [a] * k)
        l(k, a): l(n, k, a)
        L(b): L(3, b, 1..2)
        iter(i): if i = 0 then 1 else ω^i + 1
        star: xstar(3, 1..2)
    hint: |
      If `bar(star)` is not losing, it has a winning move, to some `d(k, star, a)`. If k < n, then
      `star` is `l(k, a)`, which lies below an iterate. So the move cuts every row, and leaves a bar.
    solution: |
      1 <= star by iter_start, star_above.
      Case losing(bar(star)):
        QED.
      Otherwise:
        Obtain g such that move(bar(star), g) and losing(g), by good_move.
        Obtain k, a such that 1 <= k <= n and a < star and g = d(k, star, a), by first_moves.
        Claim k = n.
          Suppose for contradiction that k < n.
          Obtain i such that a < iter(i), by star_least.
          star = l(k, a) < L(iter(i)) = iter(i + 1) <= star by l_means, L_above, iter_next, star_above.
          Contradiction.
        So 1 <= a and g = bar(a) by all_rows.
    wrong:
      - |
        # The argument does not show that this bar is the losing one.
        1 <= star by iter_start, star_above.
        losing(bar(star)) by l_means.
      - |
        # The cut may leave rows of infinite length.
        1 <= star by iter_start, star_above.
        Case not losing(bar(star)):
          Obtain g such that move(bar(star), g) and losing(g), by good_move.
          Obtain k, a in nat such that 1 <= k <= n and a < star and g = d(k, star, a), by first_moves.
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
    model:
      - move(g, h): h in options(g)
        bar(x): Chomp(x, x)
      - move(g, h): h in options(g)
        bar(x): Chomp(x, x, x)
    hint: If they differ, the narrower is one move from the wider.
    solution: |
      Let x, y be ordinals with 1 <= x and 1 <= y and losing(bar(x)) and losing(bar(y)).
      Suppose for contradiction that x != y.
      Without loss of generality, x < y.
      Then move(bar(y), bar(x)) by narrow.
      Contradiction by no_good_move.
    wrong:
      - |
        # Either bar may be the narrower.
        Let x, y be ordinals with 1 <= x and 1 <= y and losing(bar(x)) and losing(bar(y)).
        Suppose for contradiction that x != y.
        Then x < y.
