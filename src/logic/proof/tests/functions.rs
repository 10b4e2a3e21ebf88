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
fn nim_sums_cancel_only_in_pairs_and_only_among_ordinals() {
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

#[test]
fn a_function_of_a_difference_is_whole_where_that_is_not_negative() {
    for (claim, by) in [
        ("size(n - 1) >= 0", ""),
        ("size(n - 1) + 2 > size(n - 1) + 1", ""),
        ("size(size(n - 1) + n - 1) + 1 > 0", ""),
        ("2^(n - 1) + 2^(n - 1) = 2 * 2^(n - 1)", ""),
        ("bit(m, n - 1) = 0 or bit(m, n - 1) = 1", "by table"),
        ("(n - 1) ⊕ (n - 1) = 0", "by nim_sum"),
        ("lost(size(n - 1))", "by all"),
    ] {
        let exercise = |guard| natural(&format!("{guard} implies ({claim})"), "all: forall x: lost(x)");
        accepts(&exercise("n > 0"), &format!("qed {by}"));
        rejects(&exercise("m > 0"), &format!("qed {by}"), 1, "does not follow");
    }
    let halves = |guard| natural(&format!("{guard} and even(size(n - 1)) implies exists y: size(n - 1) = 2y"), "");
    accepts(&halves("n > 0"), "suppose n > 0 and even(size(n - 1))\nqed");
    rejects(&halves("m > 0"), "suppose m > 0 and even(size(n - 1))\nqed", 2, "does not follow");
    let recurrence = "zero: size(0) = 0 \n next: forall x >= 1: size(x) = size(x - 1) + 2";
    let proof = "induct x\ncase x = 0:\n  size(0) = 0 by zero\notherwise:\n  size(x - 1) = 2(x - 1) by smaller\n  \
                 so size(x) = 2x by next";
    accepts(&natural("forall x: size(x) = 2x", recurrence), proof);
}

#[test]
fn a_grundy_value_is_a_natural_unless_its_position_may_be_infinite() {
    let rules = rules("games: {Up: {position: n, moves: ['Nim(ω) if n > 0']}}");
    for (position, is_finite) in [
        ("Kayles(n)", true),
        ("Nim(n, m) + Subtraction[1, 2](n - 1)", true),
        ("Chomp(3x5) + Rook(a1) + Nim([1, n])", true),
        ("Nim([1, star])", false),
        ("Chomp(2 × ω)", false),
        ("Nim(star)", false),
        ("Nim(n) + Nim(ω)", false),
        ("Up(n)", false),
    ] {
        assert_eq!(is_evident(&format!("grundy({position}) < ω"), Steps::Natural, &rules), is_finite, "{position}");
    }
    accepts(&natural("grundy(Kayles(n)) = 1 implies grundy(Kayles(n)) + 1 = 2", ""), "qed");
    accepts(&problem("grundy(Nim(star)) ⊕ ω ⊕ grundy(Nim(star)) = ω", ""), "qed by nim_sum");
    accepts(&problem("star ⊕ ω != star", ""), "qed by nim_sum");
    rejects(&problem("star ⊕ ω = star", ""), "qed by nim_sum", 1, "does not follow");
}

#[test]
fn a_divisor_may_be_worked_out_from_numerals() {
    for four in ["3 + 1", "9 // 2", "(0 - 1) mod 5", "min(4, 6)", "max(4, 3)", "abs(1 - 5)", "0 - (0 - 7) // 2"] {
        accepts(&natural(&format!("({four}) divides n iff n mod 4 = 0"), ""), "qed");
    }
    for claim in ["(2 + 1) divides n implies even(n)", "(1 - 1) divides n iff n mod (1 - 1) = 0"] {
        rejects(&natural(claim, ""), "qed", 1, "does not follow");
    }
}
