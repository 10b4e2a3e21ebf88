//! Formulas, values, claims and choices whose words mean something else than their signs alone would.

use super::value_of;
use crate::grading::tests::{Asked, ask};
use crate::verdict::Status::*;

fn formula(of: &str) -> Asked {
    ask(&format!("ask: formula\nof: '{of}'"))
}

#[test]
fn a_bracket_after_a_number_may_be_a_remark() {
    let part = ask("ask: claim\nclaim: 'forall n: n != 25'");
    part.grades(Correct, "n = 25", &["false: n = 25 (0 mod 5)", "false: 25 (5^2)", "false: n = 5(5)"]);
    part.grades(Correct, "n = 25", &["false: n = 2 (5 + 7) + 1"]);
    part.grades(Wrong, "n = 5", &["false: n = 5 (5)"]);
    let part = formula("7 divides n");
    part.grades(Unreadable, "or `7 divides n`", &["multiples of 7 (6 + 1)"]);
    part.grades(Wrong, "", &["multiples of 6 (5 + 1)", "n = 7k (k >= 1)"]);
    formula("2n + 2").grades(Correct, "", &["2 (n + 1)"]);
}

#[test]
fn a_margin_is_no_reason() {
    let part = formula("x != y");
    part.grades(Unreadable, "Write the difference", &["x differs from y by 1", "x exceeds y by an odd number"]);
    part.grades(
        Correct,
        "",
        &["x != y by Theorem 2", "x != y by small cases", "x != y by a mirroring argument", "x != y by at least 1"],
    );
    formula("x = y + 1").grades(Correct, "", &["x = y + 1 (the top row is longer by one)"]);
}

#[test]
fn taking_from_the_heap_changes_the_other_fields() {
    let game = |rule: &str| {
        let keys = "ask: strategy\nposition: Capped(n, cap)\nwhere: n < 20 and cap < 20";
        ask(&format!("games:\n  Capped: {{position: [n, cap], moves: [{rule}]}}\n{keys}"))
    };
    let part = game("{to: '(n - k, k) for k in 1..cap', say: 'take {{k}}'}");
    part.grades(Correct, "", &["take lowbit(n) from n", "reduce n by lowbit(n)", "reduce n to n - lowbit(n)"]);
    part.grades(Wrong, "", &["take 1 from n", "take cap"]);
    let part = game("'(n - k, k) for k in 1..cap'");
    part.grades(Unreadable, "more than one field", &["take lowbit(n) from n"]);
    part.grades(Wrong, "", &["(n - 1, cap)"]);
}

#[test]
fn a_verb_may_reach_later_cases() {
    let part = ask("ask: strategy\nposition: Subtraction[1, 2](n)");
    part.grades(Unreadable, "could mean", &["take 1 if n mod 3 = 1, 2 if n mod 3 = 2"]);
    part.grades(Correct, "", &["take 1 if n mod 3 = 1, n - 2 if n mod 3 = 2"]);
    part.grades(Wrong, "", &["take 2 if n mod 3 = 1, 1 if n mod 3 = 2"]);
}

#[test]
fn a_heading_false_does_not_reach_the_answer() {
    let part = ask("ask: choice\noptions: {a: 1 = 1, b: 1 = 2, c: 2 = 3}");
    part.grades(Correct, "", &["False: b, c\nAnswer: a", "The false ones are b and c. I choose a"]);
    part.grades(Correct, "", &["True: a. False: b; c", "False answers: b, c\nTrue answers: a"]);
    part.grades(Unreadable, "which are true", &["False: b, c\na"]);
    let part = ask("ask: choice\noptions: {a: 1 = 0, b: 1 = 2, c: 2 = 3}");
    part.grades(Wrong, "`a` is false", &["False: b, c\nAnswer: a"]);
    part.grades(Correct, "", &["False:\na\nb\nc", "False: a; b; c", "False: a, b, c\nAnswer: none"]);
}

#[test]
fn a_label_may_not_name_another_entry() {
    let refusal = "not what the question asks for here";
    let part = value_of("[period(Subtraction[2, 4, 7]), preperiod(Subtraction[2, 4, 7])]");
    part.grades(Unreadable, refusal, &["preperiod = 3, period = 8", "pre-period: 8, period: 3"]);
    part.grades(Correct, "", &["period = 3, preperiod = 8", "1: 3, 2: 8", "3, 8 because preperiod: 8, period: 3"]);
    let part = value_of("[grundy(Kayles(5)), grundy(Kayles(4)), grundy(Kayles(3))]");
    part.grades(Unreadable, refusal, &["n 3 4 5\ng 4 1 3"]);
    part.grades(Correct, "", &["1: 4, 2: 1, 3: 3"]);
}

#[test]
fn the_heads_of_columns_say_which_way_a_grid_lies() {
    let part = value_of("[[x + 2y for y in 0..2] for x in 0..1]");
    part.grades(Correct, "", &["| x=0 | x=1 |\n| 0 | 1 |\n| 2 | 3 |\n| 4 | 5 |", "x=0: 0 2 4; x=1: 1 3 5"]);
}

#[test]
fn entries_keep_their_stars_and_their_words() {
    value_of("canonical(Conway({ *2 | -1* }))").grades(Correct, "", &["{ *2 | -1* }"]);
    value_of("canonical(Conway({2 | -1}))").grades(Wrong, "", &["{ *2 | -1* }"]);
    let part = value_of("[outcome(Conway(1)), outcome(Conway(-1)), outcome(Conway(*))]");
    part.grades(Correct, "", &["Left wins\nRight wins\nfirst player wins", "Left Right N"]);
    value_of("[outcome(Nim(n)) for n in 0..2]").grades(Correct, "", &["lose win win"]);
    value_of("[3/2, 2]").grades(Unreadable, "Write a fraction", &["1 1/2; 2"]);
    value_of("[1, 1/2, 2]").grades(Correct, "", &["1 1/2 2"]);
}

#[test]
fn conditions_with_another_usual_sense_are_not_wrong() {
    formula("k + 1 divides n").grades(Unreadable, "could mean", &["n mod k+1 = 0"]);
    formula("x = y").grades(Unreadable, "two forms", &["x ⊕ y = 0 => x = y", "x = y => y = x => x - y = 0"]);
    let part = formula("n mod 7 not in {0, 2}");
    part.grades(Unreadable, "two answers", &["n ≠ 7k or 7k + 2"]);
    formula("n mod 7 in {0, 2}").grades(Correct, "", &["n = 7k or 7k + 2"]);
    formula("n mod 6 != 0").grades(Correct, "", &["n is not a multiple of 3 or n is odd"]);
    formula("odd(x + y)").grades(Unreadable, "nothing of the variables", &["exactly one is odd", "one is odd"]);
}

#[test]
fn outcomes_for_some_positions_only_are_not_wrong() {
    let part = formula("outcome(Nim(x, y))");
    part.grades(Unreadable, "other cases too", &["losing if x = y", "N if x != y"]);
    part.grades(Wrong, "gives N", &["N if x = y"]);
    part.grades(Correct, "", &["P if x = y, N if x != y"]);
}

#[test]
fn values_without_names_must_show_their_order() {
    let part = ask("ask: claim\nclaim: 'forall x, y: x <= y'");
    part.grades(Unreadable, "in which order", &["false. For y, x: 1, 0", "false. For y, x: 0, 1"]);
    part.grades(Unreadable, "A set does not say", &["false: {0, 1}"]);
    part.grades(Correct, "", &["false. For x, y: 1, 0"]);
    let part = ask("ask: example\nclaim: 'exists x, y: y = x + 1'");
    part.grades(Unreadable, "A set does not say", &["{2, 1}"]);
    part.grades(Wrong, "", &["(2, 1)", "{1, 3}"]);
}

#[test]
fn a_subject_must_speak_of_each_heap() {
    let part = formula("odd(x) and odd(y)");
    part.grades(Unreadable, "not understood", &["the number of counters is odd", "the total of the boxes is odd"]);
    part.grades(Unreadable, "not understood", &["a box is odd", "it is odd"]);
    part.grades(Correct, "", &["they are odd", "the heaps are odd", "the number of counters in each box is odd"]);
    formula("x = y").grades(Correct, "", &["it is on the diagonal", "the number of counters is the same"]);
    let part = formula("n mod 7 not in {0, 2}");
    part.grades(Unreadable, "could mean", &["n mod 7 is 1 or at least 3", "n mod 7 is odd or greater than 2"]);
    part.grades(Wrong, "", &["n mod 7 is 1 or at least 4"]);
}

#[test]
fn a_family_may_be_given_for_any_k() {
    let part = formula("7 divides n");
    part.grades(Correct, "", &["n = 7k for any k", "n = 7k for all k >= 0"]);
    part.grades(Unreadable, "could mean", &["forall k: n = 7k", "n = 7n", "n mod 6+1 = 0"]);
    part.grades(Wrong, "", &["n = 6k for any k", "n = 6n"]);
    formula("n mod 4 != 0").grades(Unreadable, "could mean", &["n != 4k for some k"]);
    let part = formula("x mod 5 = y mod 6");
    part.grades(Unreadable, "for some", &["x = 5k + r and y = 6m + r"]);
}

#[test]
fn ranges_and_moduli_have_other_usual_senses() {
    let part = formula("n mod 4 != 0");
    part.grades(
        Unreadable,
        "could mean",
        &["n mod 4 in [1, 3]", "n mod 4 ∈ (0, 4)", "n mod 4 = 1-3", "n mod 4 in {1, 2-3}"],
    );
    part.grades(Wrong, "", &["n mod 4 in [1, 2]", "n mod 4 in {1, 3}"]);
    formula("x <= 1 and y <= 1").grades(Unreadable, "could mean", &["(x, y) <= (1, 1)"]);
    let part = ask("ask: strategy\nposition: Subtraction[1, 2](n)");
    part.grades(Unreadable, "could mean", &["n - (n + 3) (mod 3)", "take 1 if n = 1, take 2 if n = 2 (mod 3)"]);
    part.grades(Unreadable, "not understood", &["pick the n - n mod 3 counters"]);
}

#[test]
fn words_beside_a_formula_may_complete_it() {
    let part = formula("n mod 7 in {0, 2}");
    part.grades(Unreadable, "could mean", &["n in {0, 2} (period 7)"]);
    part.grades(Wrong, "", &["n in {0, 3} (period 7)"]);
    formula("x ⊕ y").grades(Unreadable, "could mean", &["x + y as nimbers", "x + y using nim addition"]);
    let part = formula("x = 2y or y = 2x");
    part.grades(Unreadable, "could mean", &["x = 2y and its mirror image", "x = 2y, by symmetry"]);
    part.grades(Wrong, "", &["x = 3y, by symmetry"]);
    ask("ask: strategy\nposition: Nim(x, y)").grades(
        Unreadable,
        "could mean",
        &["(x, x) if x < y. The other case is symmetric."],
    );
    let part = formula("if n = 3 then 0 else floor(n/2)");
    part.grades(Unreadable, "an exception", &["floor(n/2). Note: g(3) = 0 is special"]);
    part.grades(Wrong, "", &["floor(n/2). Note: g(4) = 2", "floor(n/2) since g(3) = 1"]);
    formula("4 divides n").grades(Unreadable, "`by 3`", &["n is divisible by 4 and by 3"]);
    formula("x != y").grades(Correct, "", &["x differs from y by one or more", "x != y by two cases", "x != y by 2.1"]);
}

#[test]
fn a_label_that_is_mentioned_need_not_be_chosen() {
    let part = ask("ask: choice\noptions: {a: 1 = 1, b: 1 = 1, c: 2 = 3}");
    let refused =
        ["a is true; c is false and so is b", "a-b except b", "Of a and b, only a is true", "a, b: true, false"];
    part.grades(Unreadable, "Write the labels", &refused);
    part.grades(Unreadable, "two ways", &["a-c: a, b"]);
    part.grades(Unreadable, "Ticks", &["*a*, b", "a ✓\nb", "(a) b"]);
    part.grades(Unreadable, "is chosen", &["a, b because it is obvious, and c too", "a since 1=1, and b is obvious"]);
    part.grades(
        Correct,
        "",
        &["c is false. a is true and so is b", "all except c", "a, b ✓", "a-b", "a, b since a + c = c + a"],
    );
    part.grades(Wrong, "`c` is false", &["a, c because it is obvious, and b too", "a, b, c"]);
    let part = ask("ask: choice\noptions: {1: 1 = 1, 2: 1 = 2, 3: 2 = 2}");
    part.grades(Unreadable, "two ways", &["2 are true: 1 and 3"]);
    ask("ask: choice\noptions: {i: 1 = 1, ii: 1 = 1}").grades(Partial, "1 of the 2", &["I choose ii"]);
}

#[test]
fn a_dash_may_be_a_sign() {
    let part = value_of("canonical(Conway(11/8))");
    part.grades(Unreadable, "punctuation", &["the value is - 11/8", "so - 11/8"]);
    part.grades(Correct, "", &["11/8 - the simplest number that fits"]);
    value_of("canonical(Conway({0 | *}))").grades(Unreadable, "Leave it out", &["- ↑", "* up", "the value is - up"]);
    value_of("22 ⊕ 5").grades(Correct, "", &["Answer - 19"]);
}

#[test]
fn entries_may_lie_outside_the_list() {
    let part = value_of("{4n for n in 0..3}");
    part.grades(Unreadable, "of its reason", &["0, 4, 8, 12 by induction, and 15", "4, 8, 12 by induction, and 0"]);
    part.grades(Unreadable, "might change", &["4, 8, 12. Note: 0 is one of them"]);
    part.grades(Wrong, "0 is missing", &["4, 8, 12 because you can move to 0", "4, 8, 12 by induction"]);
    part.grades(Correct, "", &["0, 4, 8, 12 since 1, 2, and 3 are winning"]);
    let part = value_of("[n mod 3 for n in 0..5]");
    part.grades(Unreadable, "could mean", &["0120 12", "0, 1, 2 (period 3)"]);
    part.grades(Unreadable, "might change", &["g(0) = 0, then 1, 2, 0, 1, 2"]);
    part.grades(Wrong, "length 6", &["0, 1, 2", "0, 1 (period 2)", "0210 21"]);
    value_of("[[a ⊕ b for b in 0..1] for a in 0..1]").grades(
        Unreadable,
        "another way",
        &["(0,0,0),(0,1,1),(1,0,1),(1,1,0)"],
    );
}

#[test]
fn a_claim_is_not_judged_by_a_stray_word() {
    let part = ask("ask: claim\nclaim: 'forall n: n != 25'");
    part.grades(
        Unreadable,
        "after `take`",
        &["False. 26 is winning: take 25", "False, because from 25 you can take 1"],
    );
    part.grades(Correct, "", &["False. Take 25", "False. 25 is a square, so take 25"]);
    part.grades(Unreadable, "no counterexample", &["Counterexample: none"]);
    part.grades(Unreadable, "two answers", &["false (although n = 0 works)"]);
    part.grades(Wrong, "Read as: true", &["No values fail"]);
    let part = ask("ask: claim\nclaim: 'forall n: n <= 2n <= 3n'");
    part.grades(Unreadable, "one case only", &["only the first inequality holds", "true for the first few values"]);
    part.grades(Correct, "", &["No value violates it", "both inequalities hold", "true for all values"]);
}
