//! Which values a statement covers, and which games a description covers.

use super::*;

fn settle_over(variables: &[(&str, Range)], condition: Option<&str>, claim: &str, rules: &Rules) -> String {
    let variables = variables.iter().map(|(name, range)| Variable { name: (*name).into(), range: range.clone() });
    let domain = Domain { variables: variables.collect(), condition: condition.map(|text| term(text, rules)) };
    let statement = Statement { domain, assertion: Assertion::Holds(term(claim, rules)) };
    let meter = Meter::with_limits(10_000_000, 100 << 20);
    let theory = Theory::new(&rules.rulebook, oracle, &meter, Knowledge::default());
    summary(on_deep_stack(|| theory.discovering_within(0).settle(&statement)))
}

#[test]
fn a_position_narrows_the_range_just_where_it_is_surely_reached() {
    assert_settles(
        &Rules::default(),
        &[
            ["x > 0 implies (losing(Nim(x - 2)) iff x = 2)", "proved"],
            ["forall k < 3: losing(Nim(x - 2)) iff x = 2", "proved"],
            ["exists k < 3: k = 2 and (losing(Nim(x - 2)) iff x = 2)", "proved"],
            ["exists k < 3: k = 2 or (losing(Nim(x - 2)) iff x = 2)", "x = 0"],
        ],
    );
}

#[test]
fn the_condition_is_tested_before_a_position_that_may_have_no_value() {
    let claim = "winning(Nim([1, 2][x]))";
    assert_eq!(settle_over(&[("x", Range::Naturals)], Some("x < 2"), claim, &Rules::default()), "proved");
}

#[test]
fn the_long_row_of_a_hook_may_be_infinite() {
    let rules = Rules::default();
    let below = [("a", Range::Below(term("ω * 2", &rules)))];
    assert_eq!(settle_over(&below, None, "losing(Chomp([a] + [1] * 2)) iff a = 3 or a = ω", &rules), "a = ω");
}

#[test]
fn heaps_of_two_games_are_not_one_list() {
    let claim = "losing(misere(Nim(hs) + Subtraction[1](2, 2))) iff xor(hs) = 0";
    let found = settle_over(&[("hs", Range::Lists)], None, claim, &Rules::default());
    assert_eq!(found, "undecided: `hs` in Nim is not a number");
}

#[test]
fn a_game_that_a_condition_ends_is_described_in_normal_play_only() {
    let rules = game("n", &["n - 1"], "lost-if: n = 0");
    let settled = |claim| settle_over(&[("n", Range::Naturals)], None, claim, &rules);
    assert_eq!(settled("losing(G(n)) iff even(n)"), "proved");
    let found = settled("losing(misere(G(n))) iff odd(n)");
    assert!(found.contains("has no misère play"), "{found}");
}

#[test]
fn an_answer_describes_a_game_that_splits_without_discovery() {
    let rules = game("n", &["G(k) + G(n - k) for k in 1..n - 1"], "valid: n > 0");
    let settled = |claim| settle_over(&[("n", Range::Naturals)], None, claim, &rules);
    assert_eq!(settled("losing(G(n)) iff odd(n)"), "proved");
    assert!(settled("losing(misere(G(n))) iff odd(n)").contains("splits the position"));
}

/// The recurrence has no value one move earlier too, where the claim is true.
#[test]
fn a_description_that_has_no_value_somewhere_is_not_refuted_beside_that_place() {
    let rules = game("t", &["t + 1"], "valid: t <= 2 * 10^9");
    let claim = "losing(G(t)) iff even(t) and [true][if t = 10^9 then 1 else 0]";
    let found = settle_over(&[("t", Range::Naturals)], None, claim, &rules);
    assert!(found == "t = 1000000000" || found.starts_with("undecided"), "{found}");
}
