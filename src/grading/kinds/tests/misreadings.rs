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
