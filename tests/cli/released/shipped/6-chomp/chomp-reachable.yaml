title: Which boards can be reached?
source: Michał R. Przybyłek, Infinite chocolate (2019)
prompt: |
  Write a Chomp board as its row lengths, from the poisoned row on. A bite chooses a row and a length $a$, and cuts
  that row and every later one down to at most $a$. The first row must keep its poisoned square.
parts:
  three-rows:
    prompt: |
      Start from three rows of length $w$. Cut from the first row on to $i \ge 1$, then from the second on to $j$, and
      then the third to $k$; a cut that would take nothing is skipped. Which boards $(a, b, c)$ arise in this way?
      Give a condition on `a`, `b`, `c` and `w`, without quantifiers.
    ask: formula
    of: "exists i, j, k: i >= 1 and a = min(w, i) and b = min(w, i, j) and c = min(w, i, j, k)"
    where: w >= 1
    forbid: [exists, forall]
    hint: Try to reach (4, 2, 3) from three rows of 5.
    solution: w >= a >= b >= c and a >= 1
    wrong: ["w >= a > b > c", "w >= a >= b >= c"]
  no-others:
    prompt: |
      Show that further bites reach nothing new, for any number of rows and for ordinal lengths: the rows are always
      weakly decreasing. `row(t, i)` is the length of row i after t moves.
    ask: proof
    points: 4
    symbols:
      width: ordinal
      row: "(nat, nat) -> ordinal"
    claim: "forall t, i, j: i <= j implies row(t, j) <= row(t, i)"
    facts:
      start: "forall i: row(0, i) = width"
      bite: "forall t: exists r: exists a in ordinal: forall i: (i < r or row(t, i) <= a implies row(t + 1, i) = row(t, i)) and (r <= i and a < row(t, i) implies row(t + 1, i) = a)"
      previous: "forall t: t != 0 implies exists s: t = s + 1 and s < t"
    rules: [order]
    hint: Use induction on t. State what the last bite does to row i and to row j, and let `order` go through the cases.
    solution: |
      induct t
      fix i, j
      assume later: i <= j
      have at_start: t = 0 implies row(t, j) = row(t, i) by start
      have after: t != 0 implies row(t, j) <= row(t, i)
        assume moved: t != 0
        obtain s with last: t = s + 1 and s < t by previous, moved
        have before: row(s, j) <= row(s, i) by smaller, last, later
        obtain r in nat, a in ordinal with cut: forall k: (k < r or row(s, k) <= a implies row(s + 1, k) = row(s, k)) and (r <= k and a < row(s, k) implies row(s + 1, k) = a) by bite
        have upper: (i < r or row(s, i) <= a implies row(t, i) = row(s, i)) and (r <= i and a < row(s, i) implies row(t, i) = a) by cut, last
        have lower: (j < r or row(s, j) <= a implies row(t, j) = row(s, j)) and (r <= j and a < row(s, j) implies row(t, j) = a) by cut, last
        qed by upper, lower, before, later, order
      qed by at_start, after, order
    wrong:
      - |
        # This covers only the start.
        fix t, i, j
        assume later: i <= j
        have same: row(0, j) = row(0, i) by start
        qed by same, order
  first-moves:
    prompt: |
      Which boards $(a, b, c)$ are exactly one bite away from three rows of length $w$?
      Give a condition on `a`, `b`, `c` and `w`, without quantifiers.
    ask: formula
    of: "exists r in 1..3: exists k < w: (r > 1 or k > 0) and a = (if r <= 1 then k else w) and b = (if r <= 2 then k else w) and c = k"
    where: w >= 1
    forbid: [exists, forall]
    hint: They are the boards $d_k(w, c)$, in which the last $k$ rows have one length $c < w$ and the others are whole.
    solution: "c < w and ((a = w and b = w) or (a = w and b = c) or (a = c and b = c and c >= 1))"
    wrong: ["c < w and a = w and (b = w or b = c)"]
properties:
  - "forall w in 1..8: options(Chomp(w, w, w)) = {Chomp([w] * (3 - k) + [c] * k) for k in 1..3 for c in 0..w - 1 if k < 3 or c > 0}"
