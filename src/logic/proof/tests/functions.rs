//! Where the built-in functions and the definitions have a meaning in a proof, and where they have none.

use super::{SYMBOLS, accepts, check, entries, follows, natural, problem, rejects};
use crate::course::Rules;
use crate::language::syntax::parse;
use crate::logic::proof::{Problem, Rule, Steps, Vocabulary};
use crate::tests::{rows, rules};

/// Whether the claim needs no fact at all.
fn is_evident(claim: &str, steps: Steps, rules: &Rules) -> bool {
    let vocabulary = Vocabulary::declare(&entries(SYMBOLS)).unwrap();
    let scope = vocabulary.scope(&rules.scope);
    let claim = parse(claim, &scope).unwrap();
    check(&Problem::new(vocabulary, scope, claim, vec![], Rule::ALL.into(), steps).unwrap(), "qed").is_ok()
}

#[test]
fn parity_and_size_have_their_meaning_only_for_the_numbers_that_it_fits() {
    for claim in rows(
        "2 divides star iff star mod 2 = 0
         0 divides n iff n mod 0 = 0
         even(star) iff star mod 2 = 0
         odd(n/2) iff (n/2) mod 2 = 1
         abs(star) = star or abs(star) = 0 - star
         min({n}, {m}) = {n} or min({n}, {m}) = {m}",
    ) {
        rejects(&natural(claim, ""), "qed", 1, "does not follow");
    }
    let parity = "even(n) iff n mod 2 = 0";
    accepts(&natural(parity, ""), "qed");
    rejects(&problem(parity, ""), "qed", 1, "does not follow");
}

#[test]
fn nim_sums_cancel_only_in_pairs_and_only_among_naturals() {
    for claim in ["n ⊕ n = n", "n ⊕ m = 0", "1 ⊕ 1 = 1", "(n/2) ⊕ (n/2) = 0"] {
        rejects(&problem(claim, ""), "qed by nim_sum", 1, "does not follow");
    }
}

#[test]
fn a_power_of_ordinals_is_an_ordinal() {
    assert!(follows(&["forall x in ordinal: good(x)"], "", "good(star ** moon)"));
}

#[test]
fn only_natural_steps_see_through_winning_and_the_names_of_positions() {
    let rules =
        rules("define: {pair(x): 'Nim(x, x)', twice(x): x + x}\ngames: {Ring: {position: n, moves: [n], loops: draw}}");
    for (claim, naturally) in [
        ("(not winning(Nim(n))) iff losing(Nim(n))", true),
        ("(not winning(Ring(n))) iff losing(Ring(n))", false),
        ("losing(pair(n)) iff losing(Nim(n, n))", true),
        ("twice(n) = n + n", false),
    ] {
        let found = [Steps::Natural, Steps::default()].map(|steps| is_evident(claim, steps, &rules));
        assert_eq!(found, [naturally, false], "{claim}");
    }
    for (steps, position) in [(Steps::default(), "Nim(n)"), (Steps::Natural, "Ring(n)")] {
        assert!(is_evident(&format!("winning({position}) or not winning({position})"), steps, &rules), "{position}");
    }
}
