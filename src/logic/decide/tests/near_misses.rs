//! Claims that lie just outside what a special method covers, and that it must not take for its own.

use super::claims::check;
use super::generate::Theory;
use super::random::{Point, compare_at};
use super::{Meter, Scope, term, term_in, verdict_within};
use crate::language::value::{GameId, Outcome, Value};
use crate::tests::{rows, rules};

/// Compares the claim and its negation with the evaluator at both precisions, and says whether automata could follow it.
fn is_followed(text: &str, largest: [u8; 2]) -> bool {
    let pairs = (0..=largest[0]).flat_map(|x| (0..=largest[1]).map(move |y| Point(vec![x.into(), y.into()])));
    let (points, claim) = (Vec::from_iter(pairs), term(text));
    let follows = |claim| [false, true].map(|fine| compare_at(&points, Theory::Binary, &claim, fine).is_some());
    [claim.negated(), claim].map(follows) == [[true; 2]; 2]
}

/// Each row has a claim and a part of its verdict. The claim follows `start`.
#[track_caller]
fn assert_verdicts(start: &str, scope: &Scope, table: &str) {
    for row in rows(table) {
        let (claim, expected) = row.split_once(" | ").unwrap();
        let claim = term_in(&format!("{start}{claim}"), scope);
        let lists = ["hs", "ks"].into_iter().filter(|&name| claim.mentions(name));
        let binders = Vec::from_iter(lists.map(|name| format!("{name} in list"))).join(", ");
        let found = verdict_within(&binders, &claim, &Meter::with_limits(4_000_000, 64 << 20));
        assert!(found.contains(expected), "{claim}: {found}");
    }
}

#[test]
fn values_of_unlike_kinds_cannot_be_compared() {
    for claim in ["(x > 0) != y", "[x] != {y}", "(x, y) != [x, y]"] {
        assert!(is_followed(claim, [1, 1]), "{claim}");
    }
    let [p, n] = [Outcome::Losing, Outcome::Winning].map(|outcome| Value::Outcome(outcome.into()));
    let values = [("p".into(), p), ("n".into(), n), ("g".into(), Value::Game(GameId::Nim.into()))];
    let claim = term("(if x > 0 then p else n) != g").at(&values);
    assert_eq!(verdict_within("", &claim, &Meter::standard()), "x = 0");
}

#[test]
fn a_member_of_a_set_is_added_once() {
    check(
        "sum({x, y}) = x + y or x = y
         sum({x, y}) = x or x != y
         xor({x, y}) = x or x != y",
    );
}

#[test]
fn an_unknown_modulus_keeps_its_sign_its_scale_and_its_own_multiples() {
    assert_verdicts(
        "",
        &Scope::default(),
        "y = 1 implies x // (y - 2) = -x | valid
         y > 0 or x mod (y - 1) = 0 | valid
         y < 2 implies ((exists k: k * (y - 2) + x = 0) iff y = 1 or even(x)) | valid
         (x // (y + 1)) * ((y + 1)/2) <= x/2 | valid
         (x mod (y + 2)) mod (y + 1) = x mod (y + 2) | x = 1, y = 0",
    );
    assert!(is_followed("x mod (y + 1) = x mod (y + 2)", [6, 2]));
}

#[test]
fn a_quotient_or_product_of_unknowns_is_replaced_only_in_a_comparison_of_finite_numbers() {
    assert_verdicts(
        "",
        &Scope::default(),
        "4 * (x/(y + 1)) != 1 | divides by an unknown
         x/(y + 1) + x/(y + 1) != 3 | divides by an unknown
         x/(y + 1) = x/(y + 1) | divides by an unknown
         exists k: (k * (y + 1)) ⊕ x = 0 | multiplies
         (exists k: ω * z + k * (y + 1) = x) iff y + 1 divides x | multiplies
         (exists k: ω * z + k * (y + 1) = ω + x) iff y + 1 divides x | multiplies",
    );
}

#[test]
fn an_exponent_below_an_infinite_bound_is_not_taken_to_be_finite() {
    let found = verdict_within("", &term("forall k < ω + x: 2 ** k < ω"), &Meter::standard());
    assert!(found.starts_with('`'), "{found}");
}

#[test]
fn a_least_failure_may_be_far_longer_than_its_shortest_word() {
    check(
        "not exists k: x = 10^k and x > 10^20 and y = x + 9 => x = 1000000000000000000000, y = 1000000000000000000009
         2^x + 2^y < 2^40 => x = 0, y = 40
         x < 7 or y < 7 or z < 7 => x = 7, y = 7, z = 7",
    );
}

/// Each is false or has no value for some long list, where the search for a counterexample does not look.
#[test]
fn a_fold_belongs_to_one_list_one_operation_and_one_scope() {
    let rules = rules("define: {'first(a, b)': a}");
    assert_verdicts(
        "count(hs) < 7 or ",
        &rules.scope,
        "count(ks) > 0 | not shown by induction
         sum(hs) = xor(hs) | not shown by induction
         x > 0 or (forall x < 2: sum([x for h in hs]) = 0) | bound around it
         x > 0 or sum([sum([x for h in hs]) for x in 1..2]) = 0 | bound around it
         first(0, 1 / (count(hs) - 9)) = 0 | not shown by induction
         count(hs + x) > 0 | uses a list other than
         count(hs + sorted(hs, hs)) > 0 | uses a list other than",
    );
}
