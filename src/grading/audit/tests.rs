//! A failing exercise for each rule of the check, with its line and its reason.

use super::check;
use crate::course::Severity;
use crate::course::tests::course;

#[track_caller]
fn assert_found(keys: &str, severity: Severity, line: usize, reason: &str) {
    let report = check(&course(&format!("title: t\n{keys}")));
    let mut found = report.diagnostics().filter(|it| it.severity() == severity && it.line() == Some(line));
    assert!(found.any(|it| it.to_string().contains(reason)), "{keys}\n{report}");
    assert_eq!(report.passed(), severity != Severity::Error, "{report}");
}

#[track_caller]
fn assert_fails(keys: &str, line: usize, reason: &str) {
    assert_found(keys, Severity::Error, line, reason);
}

const FORMULA: &str = "ask: formula\nof: losing(Nim(x, y))\n";

#[test]
fn a_sound_exercise_passes_in_silence() {
    let yaml = format!("title: t\n{FORMULA}solution: x = y\nwrong: [x <= y]\nproperties: [losing(Nim(x) + Nim(x))]");
    let report = check(&course(&yaml));
    assert_eq!(report.diagnostics().count(), 0, "{report}");
    assert_eq!(report.exercises()[0].summary(), "1 part (1 proved), 1 wrong answer, 1 property");
}

#[test]
fn sample_answers_are_graded() {
    assert_fails(&format!("{FORMULA}solution: x <= y"), 4, "x = 0, y = 1");
    assert_fails(&format!("{FORMULA}solution: |\n  x = y and\n  z = 0"), 6, "is unreadable");
    assert_fails(&format!("{FORMULA}wrong:\n  - x < y\n  - y = x"), 6, "is correct, not wrong");
    assert_fails(&format!("{FORMULA}wrong: [banana]"), 4, "is unreadable, not wrong");
    let report =
        check(&course("title: t\nprompt: Work in binary.\nask: value\nof: 12 ⊕ 31\nsolution: 19\nwrong: [10011]"));
    assert!(report.passed(), "{report}");
    assert_found(&format!("{FORMULA}solution: x = y\ntested-up-to: 9"), Severity::Warning, 5, "is proved");
}

#[test]
fn a_question_must_be_worth_asking() {
    assert_fails("ask: formula\nof: x ⊕ y = 0", 3, "copying `of`");
    let multiples = "ask: formula\nof: 'exists k: n = 3k'\nforbid: ";
    assert_fails(&format!("{multiples}[mod]"), 3, "write `forbid: [quantifiers]`");
    assert_found(&format!("{multiples}[exists, forall]"), Severity::Warning, 3, "can still use `least` or `for`");
    assert_fails(&format!("{FORMULA}where: x < 0"), 3, "no values");
    assert_fails("ask: outcome\nposition: Chomp(2, 3)", 3, "cannot be asked");
    assert_fails("ask: outcome\nposition: G(a)\ngames:\n  G:\n    graph: {a: [b], b: [a]}", 3, "cycle");
    assert_fails("ask: value\nof: count([0] * 10^12)", 3, "budget");
}

#[test]
fn a_part_that_cannot_be_settled_is_named_even_without_a_solution() {
    let squares = "games: {G: {position: [n], moves: [n - k * k for k in 1..n]}}\n";
    for keys in ["ask: formula\nof: losing(G(n))", "ask: strategy\nposition: G(n)"] {
        assert_found(&format!("{squares}{keys}"), Severity::Warning, 4, "may be undecided");
        assert_eq!(check(&course(&format!("title: t\n{squares}{keys}\nwhere: n < 9"))).diagnostics().count(), 0);
    }
}

#[test]
fn every_draw_is_checked() {
    let drawn = "params: {a: 1..30, b: 1..30}\n";
    assert_fails(&format!("{drawn}ask: outcome\nposition: Nim(a, b + 29)\nsolution: N"), 5, "with a = 30, b = 1");
    assert_fails(&format!("{drawn}ask: text\nprompt: '{{{{1/(a - 7)}}}}'"), 4, "with a = 7, b = 1");
    assert_fails("params: {a: 1..3}\nask: formula\nof: losing(Nim(x))\nsolution: x = a // 3", 5, "with a = 3");
}

#[test]
fn parameters_and_definitions_mean_what_they_would_if_written_out() {
    for keys in [
        "params: {p: ['Conway(1)']}\nask: outcome\nposition: p\nsolution: L",
        "params: {p: ['[Conway(0)]']}\nask: outcome\nposition: p[0]\nsolution: P\nwrong: [L]",
        "define: {top(xs): max(xs)}\nask: claim\nclaim: 'forall xs in list: top(xs) >= 0'\nsolution: true",
    ] {
        let report = check(&course(&format!("title: t\n{keys}")));
        assert!(report.passed(), "{report}");
    }
}

#[test]
fn games_and_facts_are_not_trusted() {
    assert_fails(
        "ask: text\ngames:\n  G:\n    position: [n]\n    moves: [n - 1, n - 2]\n    losing: even(n)",
        7,
        "G(2)",
    );
    assert_fails("ask: proof\nclaim: 'forall x: x = x'\nfacts:\n  bad: 'forall x: x ⊕ x = x'", 5, "bad");
}

#[test]
fn false_properties_shrink_and_rare_ones_are_still_found() {
    let failing =
        |property: &str, reason| assert_fails(&format!("ask: text\nproperties:\n  - '{property}'"), 4, reason);
    failing("forall k in ℤ: k + 1 > 0", "false at k = -1");
    failing("forall x in 0..10^6: x < 1234", "false at x = 1234");
    failing("forall x, y in 0..200: x != 171 or y != 13", "false at x = 171, y = 13");
    failing("forall a < ω^2: 1 + a = a + 1", "false at a = ω");
    failing("forall x in 0..9: 1/x > 0", "no value at x = 0");
    failing("forall x in 1..0: false", "no values to try");
    failing("1 + 1", "not a statement");
}
