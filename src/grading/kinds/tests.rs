//! Answers as people type them, through the whole grader.

mod corpus;
mod doubts;
mod letters;
mod meanings;
mod misreadings;
mod proof_lines;
mod proofs;
mod seams;
mod wider;

use num_rational::Ratio;
use pretty_assertions::assert_eq;

use crate::course::tests::course;
use crate::grading::Grader;
use crate::grading::tests::{Asked, ask};
use crate::verdict::Status::*;

fn value_of(term: &str) -> Asked {
    ask(&format!("ask: value\nof: '{term}'"))
}

#[test]
fn outcomes_carry_their_reason() {
    let part = ask("ask: outcome\nposition: Nim(30, 20)");
    part.grades(Correct, "", &["“N”", "**First player.**", "Nim(30,20) is winning", "Answer: `W`"]);
    part.grades(Wrong, "Nim(20, 20)", &["P", "second player"]);
    part.grades(Unreadable, "two answers", &["N or P"]);
    part.grades(Unreadable, "", &["first player: no", "no idea"]);
    part.grades(Unreadable, "not understood", &["banana", "Nim(1, 1) is losing"]);
    part.grades(Blank, "", &["", " \n ", "``"]);
    ask("ask: outcome\nposition: Nim(2, 2)").grades(Wrong, "is answered by", &["N"]);
    ask("ask: outcome\nposition: misere(Nim(0))").grades(Wrong, "no move", &["P"]);
}

#[test]
fn a_number_must_be_written_out() {
    let part = value_of("22 ⊕ 5");
    part.grades(
        Correct,
        "",
        &["19", "*19", "**19**", "019", "0b10011", "(10011)_2", "$10011_2$", "(19)", "１９", "19."],
    );
    part.grades(Correct, "", &["22 xor 5 = 19", "x = 19", "= 19", "\\boxed{19}"]);
    part.grades(Correct, "", &["The nim-sum is 19.", "10011₂ = 19", "19, because 16 + 2 + 1"]);
    part.grades(Wrong, "0b10011", &["10011"]);
    part.grades(Wrong, "is 19, not", &["27", "10011", "-19", "*", "1/2"]);
    part.grades(
        Unreadable,
        "worked out",
        &["22 ⊕ 5", "20 - 1", "38/2", "19 + 0", "grundy(Nim(19))", "1 + 1 = 19", "27 = 19"],
    );
    part.grades(Unreadable, "a number is needed", &["true"]);
    part.grades(Unreadable, "two answers", &["19, 27"]);
    part.grades(Unreadable, "bullet", &["- 19"]);
    let part = value_of("-3/2");
    part.grades(Correct, "", &["-3/2", "−1.5", "-\\frac{3}{2}"]);
    part.grades(Unreadable, "two answers", &["-1,5"]);
    value_of("1000 + 0").grades(Unreadable, "separators", &["1,000", "1.000", "1 000", "1'000"]);
}

#[test]
fn ordinals_must_be_in_normal_form() {
    let part = value_of("(ω + 1) * (ω * 2 + 3)");
    part.grades(
        Correct,
        "",
        &["ω^2*2 + ω*3 + 1", "w^2 * 2 + w * 3 + 1", "$\\omega^2 \\cdot 2 + \\omega \\cdot 3 + 1$"],
    );
    part.grades(Wrong, "", &["ω^ω", "ω^(ω + 1) + 4", "7"]);
    part.grades(Unreadable, "normal form", &["1 + ω", "ω + ω", "2 * ω", "ω * ω", "ω^2 + ω^2 + ω*3 + 1", "2^ω"]);
}

#[test]
fn lists_earn_a_share_and_sets_do_not() {
    let part = value_of("[n mod 3 for n in 0..3]");
    part.grades(Correct, "", &["0, 1, 2, 0", "[0,1,2,0]", "0 1 2 0", "0; 1; 2; 0", "0\n1\n2\n0", "- 0\n- 1\n- 2\n- 0"]);
    part.grades(Correct, "", &["*0, *, *2, *0", "| 0 | 1 | 2 | 0 |", "0, 1, 2 and 0", "(0, 1, 2, 0)", "*0 *1 *2 *0"]);
    part.grades(Partial, "2 of 4", &["0, 1, 0, 1"]);
    part.grades(Wrong, "entry 2", &["0, 0, 0, 1"]);
    part.grades(Wrong, "length 4", &["0, 1, 2", "none"]);
    part.grades(Unreadable, "one number or several", &["0120"]);
    part.grades(Unreadable, "worked out", &["0, 1, 1 + 1, 0", "0 1 3 - 1 0", "[n mod 3 for n in 0..3]"]);
    assert_eq!(value_of("[0] * 4").verdict("0, 0, 0, 1").share(), Ratio::new(3, 4));
    let part = value_of("{100n for n in 1..2}");
    part.grades(Correct, "", &["{200, 100}", "100,200", "\\{100, 200\\}", "100 200", "100, 100, 200"]);
    part.grades(Wrong, "100 is missing", &["200", "{}", "∅"]);
    part.grades(Wrong, "300 does not belong", &["100, 200, 300"]);
    part.grades(Unreadable, "one number or several", &["1,000", "100, 1,200", "1 000"]);
    let part = value_of("1..0");
    part.grades(Correct, "", &["{}", "none"]);
    part.grades(Wrong, "does not belong", &["0", "(1, 2)"]);
}

#[test]
fn nested_values_need_no_outer_brackets() {
    let part = value_of("[[a ⊕ b for b in 0..1] for a in 0..1]");
    part.grades(
        Correct,
        "",
        &["[[0, 1], [1, 0]]", "[0, 1],\n[1, 0]", "0 1\n1 0", "0, 1; 1, 0", "[0 1; 1 0]", "(0,1) (1,0)"],
    );
    let part = value_of("{(n, n + 1) for n in 1..1}");
    part.grades(Correct, "", &["(1, 2)", "{(1, 2)}", "a2"]);
    part.grades(Wrong, "", &["(2, 1)"]);
    let part = value_of("{{}, {0 + 1}}");
    part.grades(Correct, "", &["{{1}, {}}", "{}, {1}"]);
    part.grades(Wrong, "missing", &["{1}", "{}"]);
    let part = value_of("winning_moves(Nim(1, 2, 4))");
    part.grades(Correct, "", &["{Nim(3, 2, 1)}", "(1, 2, 3)", "Nim(1, 2) + Nim(3)"]);
    part.grades(Wrong, "", &["(1, 2, 2)"]);
}

#[test]
fn outcomes_and_truth_values_may_be_run_together() {
    let part = value_of("[outcome(Subtraction[1, 2](n)) for n in 0..3]");
    part.grades(Correct, "", &["PNNP", "P N N P", "lwwl", "losing, winning, N, P"]);
    part.grades(Unreadable, "an outcome", &["PXNP"]);
    let part = value_of("[even(n) for n in 0..2]");
    part.grades(Correct, "", &["TFT", "True, false, TRUE"]);
    part.grades(Unreadable, "", &["PNP"]);
}

#[test]
fn formulas_keep_to_the_vocabulary() {
    let part = ask("define: {'same(a, b)': a = b}\nask: formula\nof: losing(Nim(x, y))\nforbid: [xor]");
    part.grades(
        Correct,
        "Read as: x = y",
        &["$x = y$.", "when x = y", "Losing iff x = y", "losing(Nim(x, y)) iff x = y"],
    );
    part.grades(Wrong, "Read as: x <= y", &["x ≤ y"]);
    part.grades(Unreadable, "asks the solver", &["losing(Nim(x, y))", "grundy(Nim(x)) = y"]);
    part.grades(Unreadable, "definitions", &["same(x, y)"]);
    part.grades(Unreadable, "forbids", &["x \\oplus y = 0"]);
    part.grades(Unreadable, "", &["z = x", "x =! y"]);
    part.grades(Wrong, "Read as: not (x = y)", &["winning when x = y"]);
    let part = ask("ask: formula\nof: grundy(Subtraction[1, 2](n))");
    part.grades(Correct, "", &["G(n) = n mod 3", "g = n % 3", "n mod 3\nBecause it repeats."]);
    part.grades(Correct, "Read as: n mod 3", &["N mod 3"]);
    part.grades(Unreadable, "", &["G(n + 1) = n mod 3", "G(0) = 0"]);
    assert_eq!(ask("ask: formula\nof: losing(Nim(x, y))").verdict("\nx = y and\nx = z").line, Some(2));
}

#[test]
fn strategies_may_be_led_into() {
    let answers = ["min(x, y), min(x, y)", "move to (min(x, y), min(x, y))", "(x, y) -> Nim(min(x, y), min(x, y))"];
    let part = ask("ask: strategy\nposition: Nim(x, y)");
    part.grades(Correct, "", &answers);
    part.grades(Unreadable, "", &["(y, x) -> (x, x)"]);
}

#[test]
fn claims_are_answered_in_many_ways() {
    let part = ask("ask: claim\nclaim: 'forall x, y: x ⊕ y = x + y'");
    part.grades(
        Correct,
        "",
        &["false: x = 7, y = 12", "No, e.g. y=1 and x=3.", "**False** (take x = y = 1)", "F (1, 1)"],
    );
    part.grades(
        Correct,
        "",
        &["Counterexample: (x, y) = (2^70, 2^70)", "It is not true: $x = 1$, $y = 1$ gives 0, not 2"],
    );
    part.grades(Correct, "", &["false\nx = 1\ny = 1", "False - x = 1; y = 1", "false (x = 1, y = 1)", "false x=1 y=1"]);
    part.grades(Partial, "", &["false", "No.", "false because of the carries"]);
    part.grades(Wrong, "", &["true", "Yes, because it is", "false: x = 1, y = 2"]);
    part.grades(Unreadable, "", &["true or false", "false or true", "true/false", "true for x = 0"]);
    part.grades(Unreadable, "no value for `y`", &["false: x = 1"]);
    part.grades(Unreadable, "no value for `y`", &["false: x = 1, z = 1"]);
    part.grades(Unreadable, "two answers", &["false: x = 1, y = 1, x = 2"]);
    part.grades(Unreadable, "", &["x = 1, y = 1", "false: x = 1, y = (least k:1 ⊕ k != 1 + k)"]);
}

#[test]
fn each_student_is_graded_on_their_own_draw() {
    let course = course(
        "title: t\nparams: {k: 2..9}\ngames:\n  G: {position: n, moves: [n - j for j in 1..k]}\nparts:\n  \
         f: {ask: formula, of: losing(G(n))}\n  v: {ask: value, of: k + 1}",
    );
    let grader = Grader::new(&course);
    for student in ["s1", "s2", "s3", "s4"].map(Some) {
        let k = course.exercises()[0].drawn(student).unwrap().params[0].1.as_u64().unwrap();
        let status = |id, answer: &str| grader.answer(course.part(id).unwrap(), student, answer).status();
        assert_eq!(status("q.f", "n mod (k + 1) = 0"), Correct);
        assert_eq!(status("q.f", "n mod 5 = 0"), if k == 4 { Correct } else { Wrong });
        assert_eq!((status("q.v", &(k + 1).to_string()), status("q.v", "k")), (Correct, Unreadable));
    }
}

#[test]
fn the_key_is_not_trusted_and_a_broken_question_costs_nobody() {
    let part = ask("ask: outcome\nposition: Nim(1, 1)\nsolution: N");
    part.grades(Correct, "", &["P"]);
    part.grades(Wrong, "", &["N"]);
    ask("ask: value\nof: 1 + 1\nsolution: '{{1/0}}'").grades(Correct, "", &["2"]);
    ask("ask: value\nof: 1/0").grades(Undecided, "division by zero", &["0"]);
    ask("ask: outcome\nposition: 3").grades(Undecided, "not a position", &["N"]);
    ask("ask: text").grades(Undecided, "person", &["By symmetry."]);
}

#[test]
fn graphs_may_number_their_nodes() {
    ask("games:\n  G:\n    graph: {1: [2, 3], 2: [3]}\nask: move\nposition: G(1)").grades(Correct, "", &["3", "G(3)"]);
}

#[test]
fn what_is_right_only_under_another_reading_is_unreadable() {
    value_of("(1011)_2 + (1110)_2").grades(Unreadable, "11001 or 25", &["11001"]);
    value_of("[[a - b for b in 0..1] for a in 0..1]").grades(Unreadable, "the rows", &["0 1\n-1 0"]);
    ask("ask: move\nposition: Chomp(6x6)").grades(Unreadable, "row 2, column 2", &["(2,2)", "2, 2"]);
    ask("ask: move\nposition: Subtraction[1..3](1000001)").grades(Unreadable, "1000000", &["1,000,000"]);
    ask("ask: move\nposition: Subtraction[1..3](22)").grades(Unreadable, "take 2", &["-2"]);
    ask("ask: formula\nof: grundy(Nim(x, 5))").grades(Wrong, "`⊕` or `xor`", &["x ^ 5"]);
    ask("ask: formula\nof: losing(Nim(x, y))").grades(Unreadable, "two forms", &["x ⊕ y = 0 ⇔ x = y"]);
}

#[test]
fn a_prompt_that_shows_the_mark_makes_unmarked_digits_decimal() {
    let sum = |prompt: &str| ask(&format!("prompt: {prompt}\nask: value\nof: (1011)_2 + (1110)_2"));
    sum("Add them. Mark a binary answer as in (10)_2.").grades(Wrong, "decimal unless marked", &["11001"]);
    sum("Give the binary answer to (1011)_2 + (1110)_2.").grades(Unreadable, "11001 or 25", &["11001"]);
}

#[test]
fn a_verdict_tells_an_ambiguous_answer_from_a_meaningless_one() {
    let part = ask("ask: formula\nof: losing(Subtraction[1, 3, 4](n))");
    for answer in ["n mod 7 = 0 and n mod 7 = 2", "n = 0 or n = 2 (mod 7)", "n mod 7 = 0 (shifted)", "n = 7k or"] {
        assert!(part.verdict(answer).is_ambiguous(), "{answer}");
    }
    for answer in ["n mod 7 = 0", "n mod 7 = = 0", "losing(Nim(n))"] {
        assert!(!part.verdict(answer).is_ambiguous(), "{answer}");
    }
}

#[test]
fn a_move_in_the_working_is_checked() {
    let part = ask("ask: outcome\nposition: Subtraction[1..3](21)");
    part.grades(
        Partial,
        "not a winning move",
        &[
            "The first player wins, by taking 3.",
            "N. Take 5.",
            "The first player takes 2 and wins",
            "N: take 1 or take 2",
        ],
    );
    part.grades(Correct, "", &["The first player wins, by taking 1."]);
}

#[test]
fn a_grid_earns_credit_by_the_cell() {
    let verdict = value_of("[[a ⊕ b for b in 0..1] for a in 0..1]").verdict("0 1\n1 1");
    assert_eq!(verdict.share(), Ratio::new(3, 4));
    assert!(verdict.hint().starts_with("The first mistake is in row 2, column 2"), "{}", verdict.hint());
}

#[test]
fn a_hint_says_where_and_never_what() {
    for (keys, answer, place, secret) in [
        ("ask: moves\nposition: Nim(3, 5, 7)", "3 -> 2", "not all", "4"),
        ("ask: move\nposition: Nim(3, 5)", "5 -> 4", "`Nim(3, 4)` does not win", "3, 3"),
        ("ask: outcome\nposition: Nim(3, 5)", "P", "not right", "3, 3"),
        ("ask: value\nof: 22 ⊕ 5", "27", "not right", "19"),
        ("ask: value\nof: '{7, 8}'", "{7, 9}", "`9` does not belong", "8"),
        ("ask: graph\nposition: Nim(2)", "2 -> 1", "not all", "Nim(0)"),
        ("ask: claim\nclaim: 'forall x: x < 77'", "true", "not right", "77"),
        ("ask: formula\nof: n + 41", "n", "At n = 0", "41"),
    ] {
        let verdict = ask(keys).verdict(answer);
        assert!(verdict.hint().contains(place) && !verdict.hint().contains(secret), "{}", verdict.hint());
        assert!(verdict.feedback.contains(secret), "{}", verdict.feedback);
    }
}
