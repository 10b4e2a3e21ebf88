//! Whatever discovery proves, against the naive solver beyond the box that it was learned from.

use super::*;

/// The description of `losing(position)` or `grundy(position)`, if one is proved.
fn discovered(asked: &str, rules: &Rules) -> Option<Term> {
    let asked = term(asked, rules);
    theorise(&asked, None, rules, |theory, _| theory.where_it_is_valid(&asked)).ok()
}

#[track_caller]
fn assert_agrees(asked: &str, description: &Term, points: &str, rules: &Rules) {
    let meter = Meter::standard();
    let (naive, asked) = (Solver::naive(&rules.rulebook, &meter), term(asked, rules));
    for point in naive.evaluate(&term(points, rules), &[]).unwrap().items().unwrap() {
        let at: Vec<_> = asked.free_variables().into_iter().zip(point.items().unwrap().iter().cloned()).collect();
        assert_eq!(naive.evaluate(description, &at), naive.evaluate(&asked, &at), "{description} at {point}");
    }
}

#[test]
fn patterns_of_random_games_hold_beyond_their_box() {
    let found = Cell::new(0);
    proptest!(seeded(16), |(moves in falling_rules())| {
        let rules = game("x, y", &moves, "");
        for asked in ["losing(G(x, y))", "losing(misere(G(x, y)))", "grundy(G(x, y))"] {
            if let Some(description) = discovered(asked, &rules) {
                assert_agrees(asked, &description, "[(x, y) for x in {0, 1, 2, 45, 46} for y in 0..46]", &rules);
                found.update(|count| count + 1);
            }
        }
    });
    assert!(found.get() >= 24, "{found:?}");
}

#[test]
fn a_pattern_that_breaks_far_out_is_never_proved_unbroken() {
    let found = Cell::new(0);
    proptest!(seeded(12), |(amounts in prop::collection::btree_set(1..7, 1..4), far in 600..3000, to in 0..4)| {
        let rules = game("n", &[format!("n - k for k in {amounts:?}"), format!("{to} if n = {far}")], "");
        for asked in ["losing(G(n))", "grundy(G(n))"] {
            if let Some(description) = discovered(asked, &rules) {
                assert_agrees(asked, &description, &format!("[(n,) for n in {far} - 20..{far} + 60]"), &rules);
                found.update(|count| count + 1);
            }
        }
    });
    assert!(found.get() >= 12, "{found:?}");
}

#[test]
fn a_game_with_no_pattern_gets_none() {
    let rules =
        game("x, y", &["(k, y) for k in 0..x - 1", "(x, k) for k in 0..y - 1", "(x - k, y - k) for k in 1..x"], "");
    let asked = term("grundy(G(x, y))", &rules);
    let found = theorise(&asked, None, &rules, |theory, _| {
        theory.discovery_steps = 3_000_000;
        theory.where_it_is_valid(&asked)
    });
    assert!(matches!(found, Err(Unproved::NoDescription(_))), "{found:?}");
}
