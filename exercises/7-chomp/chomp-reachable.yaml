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
    forbid: [quantifiers]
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
    # One play, in which move t cuts the rows from the t-th on to a length that falls from ω + 1 to 1.
    model:
      width: ω * 2
      row(t, i): if t = 0 then width else [ω + 1, ω, 3, 1][min(t - 1, i, 3)]
    hint: Use induction on t. In the step, obtain what the last bite does to each row.
    solution: |
      Induct on t.
      Base:
        Let i, j.
        row(0, j) = row(0, i) by start.
      Step:
        Let i, j with i <= j.
        row(t, j) <= row(t, i) by ih.
        Obtain r in nat, a in ordinal such that cut: forall k: (k < r or row(t, k) <= a implies row(t + 1, k) = row(t, k)) and (r <= k and a < row(t, k) implies row(t + 1, k) = a), by bite.
        So row(t + 1, j) <= row(t + 1, i) by cut.
    wrong:
      - |
        # This covers only the start.
        Let t, i, j with i <= j.
        row(0, j) = row(0, i) by start.
  first-moves:
    prompt: |
      Which boards $(a, b, c)$ are exactly one bite away from three rows of length $w$?
      Give a condition on `a`, `b`, `c` and `w`, without quantifiers.
    ask: formula
    of: "exists r in 1..3: exists k < w: (r > 1 or k > 0) and a = (if r <= 1 then k else w) and b = (if r <= 2 then k else w) and c = k"
    where: w >= 1
    forbid: [quantifiers]
    hint: In each, the last one, two or three rows have one length $c < w$, and the others are whole.
    solution: "c < w and ((a = w and b = w) or (a = w and b = c) or (a = c and b = c and c >= 1))"
    wrong: ["c < w and a = w and (b = w or b = c)"]
properties:
  - "forall w in 1..8: options(Chomp(w, w, w)) = {Chomp([w] * (3 - k) + [c] * k) for k in 1..3 for c in 0..w - 1 if k < 3 or c > 0}"
