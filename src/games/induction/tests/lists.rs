//! Statements about any number of heaps.

use super::*;

fn settle_lists(claim: &Term, rules: &Rules) -> Result<Settled, Unproved> {
    let range = |name: &Name| if name.len() > 1 { Range::Lists } else { Range::Naturals };
    let variables: Vec<_> =
        claim.free_variables().into_iter().map(|name| Variable { range: range(&name), name }).collect();
    let meter = Meter::with_limits(100_000_000, 300 << 20);
    on_deep_stack(|| {
        Theory::new(&rules.rulebook, oracle, &meter, Knowledge::default()).settle(&for_all(&variables, claim))
    })
}

#[test]
fn known_theorems_are_proved_and_near_misses_are_not() {
    let rules = game("n", &["k for k in 0..n - 1", "G(k) + G(n - k) for k in 1..n - 1"], "");
    for row in crate::tests::rows(
        "losing(Nim(hs)) iff xor(hs) = 0 | proved
         losing(Nim(hs) + Nim(x)) iff x = xor(hs) | proved
         losing(misere(Nim(hs))) iff (if (exists h in hs: h > 1) then xor(hs) = 0 else odd(sum(hs))) | proved
         losing(misere(Nim(hs) + Nim(x + 2, x + 2))) iff xor(hs) = 0 | proved
         grundy(Subtraction[1, 2](hs)) = xor(h mod 3 for h in hs) | proved
         grundy(G(hs)) = xor([h + [-min(h, 1), 0, 0, 1][h mod 4] for h in hs]) | proved
         xor(hs) != 0 implies (exists h in hs: h ⊕ xor(hs) < h) | proved
         xor(hs) != 0 implies odd(count([h for h in hs if h ⊕ xor(hs) < h])) | proved
         xor(hs) <= sum(hs) and even(sum(hs) - xor(hs)) | proved
         xor(hs + ks) = xor(hs) ⊕ xor(ks) | proved
         count(hs) > 0 implies min(hs) <= max(hs) and min(hs) in hs | undecided
         count(hs) > 0 implies min(hs) <= max(hs) | proved
         min(hs) >= 0 | hs = []
         losing(Nim(hs)) iff xor(h mod 2^30 for h in hs) = 0 | hs = [1073741824]
         losing(misere(Nim(hs))) iff xor(hs) = 1 | hs = [2, 2]
         count(hs) < 40 | undecided: `count(hs) < 40` was not shown by induction
         count({h for h in hs}) < 9 | undecided: `{h for h in hs}` uses a list other than through
         count(hs) < 7 or hs[0] >= 0 | undecided: `hs` uses a list other than through
         forall h in hs: exists k in hs: k >= h | undecided: `hs` depends on a variable that is bound around it
         count(hs) < 7 or sum(h - 1 for h in hs) >= 0 | undecided
         count(hs) < 7 or count([1 / (h - 9) for h in hs]) > 0 | undecided
         count(hs) < 7 or max([h - 1 for h in hs]) >= 0 | undecided
         losing(misere(Kayles(hs))) or true | undecided",
    ) {
        let (claim, expected) = row.split_once(" | ").unwrap();
        let found = summary(settle_lists(&term(claim, &rules), &rules));
        assert!(found.starts_with(expected), "{claim}: {found}");
    }
}

fn claim() -> impl Strategy<Value = String> {
    let fold = prop::sample::select(vec!["xor", "sum", "count"]);
    let item = prop::sample::select(vec!["h", "h mod 2", "h // 2", "min(h, 1)", "h mod 3"]);
    let guard = prop::sample::select(vec!["true", "true", "h > 1", "odd(h)", "h = 9", "h < xor(hs)"]);
    let number = (fold, item, guard).prop_map(|(fold, item, guard)| format!("{fold}([{item} for h in hs if {guard}])"));
    let relation =
        prop::sample::select(vec!["# <= %", "# = %", "even(# + %)", "# < 7 or % > 0", "# = 0 implies % < 7"]);
    let arithmetic = (number.clone(), number.clone(), relation)
        .prop_map(|(a, b, relation)| relation.replace('#', &a).replace('%', &b));
    let play = prop::sample::select(vec!["G(hs)", "misere(G(hs))"]);
    let about_games = (play, number, 0..2).prop_map(|(play, number, n)| format!("losing({play}) iff {number} = {n}"));
    prop_oneof![arithmetic, about_games]
}

/// Long lists and large members are beyond the search for a counterexample, so only a sound induction keeps them out.
#[test]
fn what_is_proved_of_all_lists_is_true_of_long_ones() {
    let (proved, refuted) = (Cell::new(0), Cell::new(0));
    let lists = "[[a] * i + [b] * j for (a, b) in {(1, 0), (1, 2), (3, 2)} for i in {0, 1, 2, 7, 8} for j in 0..2] + [[9] * 7, [9, 4, 5]]";
    proptest!(seeded(6), |(amounts in prop::collection::btree_set(1..4, 1..3), claims in prop::collection::vec(claim(), 12))| {
        let (rules, meter) = (game("n", &[format!("n - k for k in {amounts:?}")], ""), Meter::standard());
        // The naive solver cannot play so many heaps, but the search knows nothing of lists or of tame games.
        let solver = Solver::new(&rules.rulebook, &meter);
        meter.limit_reserve(0);
        for claim in claims {
            match settle_lists(&term(&claim, &rules), &rules) {
                Ok(Settled::Proved(_)) => {
                    proved.update(|count| count + 1);
                    let on_samples = term(&format!("forall hs in {lists}: {claim}"), &rules);
                    prop_assert_eq!(solver.evaluate(&on_samples, &[])?, true.into(), "{}", claim);
                }
                Ok(Settled::Fails { at, .. }) => {
                    refuted.update(|count| count + 1);
                    let naive = Solver::naive(&rules.rulebook, &meter);
                    prop_assert_eq!(naive.evaluate(&term(&claim, &rules), &at)?, false.into(), "{} at {:?}", claim, at);
                }
                Ok(Settled::Cited) | Err(_) => {}
            }
        }
    });
    assert!(proved.get() >= 5 && refuted.get() >= 25, "{proved:?} proved, {refuted:?} refuted");
}

#[test]
fn misere_play_is_called_tame_only_where_it_is() {
    let tame = "losing(misere(G(hs))) iff xor(grundy(G(h)) for h in hs) = (if (forall h in hs: grundy(G(h)) < 2) then 1 else 0)";
    let found = Cell::new(0);
    proptest!(seeded(12), |(amounts in prop::collection::btree_set(1..5, 1..3), from in 2..7, to in 0..2, split in any::<bool>())| {
        let odd_rule = if split { format!("G(1) + G(n - 2) if n = {from}") } else { format!("{to} if n = {from}") };
        let rules = game("n", &[format!("n - k for k in {amounts:?}"), odd_rule], "");
        if let Ok(Settled::Proved(_)) = settle_lists(&term(tame, &rules), &rules) {
            found.update(|count| count + 1);
            let on_samples = format!("forall hs in [[a, b, c] for a in 0..8 for b in 0..a for c in 0..b]: {tame}");
            let meter = Meter::standard();
            prop_assert_eq!(Solver::naive(&rules.rulebook, &meter).evaluate(&term(&on_samples, &rules), &[])?, true.into());
        }
    });
    assert!((1..12).contains(&found.get()), "{found:?}");
}

#[test]
fn a_list_may_pass_through_definitions() {
    let rules = crate::tests::rules(
        "define: {'above(hs, k)': 'count([h for h in hs if h > k])', 'one(hs, k)': 1, extra: '[1, 2]'}",
    );
    for (claim, expected) in [
        ("above(hs + [5], 1) > above(hs, 1 + 1)", "proved"),
        ("xor(hs + extra) = xor(hs) ⊕ 3", "proved"),
        ("count(hs) < 7 or one([1 / h for h in hs], 0) = 1", "undecided"),
        ("count(hs) < 7 or one(hs, 1 / 0) = 1", "undecided"),
    ] {
        let found = summary(settle_lists(&term(claim, &rules), &rules));
        assert!(found.starts_with(expected), "{claim}: {found}");
    }
}

#[test]
fn what_has_no_meaning_to_the_solver_is_not_proved() {
    for (far_move, line, claim, reason) in [
        ("[1, 1]", "losing: even(n)", "losing(G(n)) iff even(n)", "`[1, 1]` in G is not a number"),
        ("n - 3", "lost-if: n = 0", "losing(misere(G(hs))) or true", "has no misère play"),
    ] {
        let rules = game("n", &["n - 1".to_owned(), format!("{far_move} if n = 100")], line);
        let found = summary(settle_lists(&term(claim, &rules), &rules));
        assert!(found.contains(reason), "{claim}: {found}");
    }
}
