//! Draws, partisan games, `choice` and `example`, through the whole grader.

use proptest::prelude::*;

use crate::games::solve::Solver;
use crate::grading::tests::{Asked, ask};
use crate::language::value::conway::tests::trees;
use crate::language::value::{Position, Side, Value};
use crate::meter::Meter;
use crate::tests::{falling_rules, game, rules, seeded, term};
use crate::verdict::Evidence;
use crate::verdict::Status::*;

const GAMES: &str = "games:
  Cake: {position: [m, n], left: ['Cake(m, a) + Cake(m, n - a) for a in 1..n - 1'], right: ['Cake(a, n) + Cake(m - a, n) for a in 1..m - 1']}
  Ring: {loops: draw, graph: {p: [q], q: [r], r: [p, s], s: [t], u: [u, s], v: [p, t]}}
  Swing: {position: x, loops: draw, moves: [x - 2, x xor 1]}
  Race: {position: n, moves: [n - 1, n - 2], won-if: n = 0}
  Short: {position: n, moves: [n - 1], lost-if: n < 3}
";

fn about(keys: &str) -> Asked {
    ask(&format!("{GAMES}{keys}"))
}

fn evaluated(text: &str, rules: &crate::course::Rules) -> Result<Value, String> {
    let meter = Meter::with_limits(20_000_000, 1 << 26);
    Solver::new(&rules.rulebook, &meter).evaluate(&term(text, rules), &[]).map_err(|fault| fault.to_string())
}

#[test]
fn values_print_by_their_names() {
    let rules = rules(GAMES);
    for (position, name) in [
        ("Conway({1/2 | 1})", "3/4"),
        ("Conway({0, * | 0, *})", "*2"),
        ("Conway(up + star)", "↑*"),
        ("Conway({1 | -1})", "±1"),
        ("Conway(1 ± 2)", "{3 | -1}"),
        ("Conway(-1↓ - ↑ + ↓) + Nim(3)", "-1↓3*3"),
        ("Conway({10^12 | }) + Cake(2, 9)", "1000000000004"),
        ("Conway({|}) + Short(4)", "0"),
        ("Conway({*|{1|-1}} - {*|{1|-1}})", "0"),
    ] {
        assert_eq!(evaluated(&format!("canonical({position})"), &rules).unwrap().to_string(), name);
    }
}

#[test]
fn what_a_game_lacks_is_refused_by_its_rule() {
    let rules = rules(GAMES);
    let deep = format!("canonical(Conway({}0{}) + Conway(1/2^600))", "{1 | ".repeat(50), "}".repeat(50));
    for (text, reason) in [
        ("grundy(Cake(2, 3))", "is partisan, so it has no Grundy value"),
        ("losing(misere(Cake(2, 3)))", "is partisan, so it has no misère play"),
        ("losing(misere(Short(5)))", "has `lost-if`, so it has no misère play"),
        ("losing(Ring(p) + Nim(1))", "has `loops: draw`, so it forms no sums"),
        ("losing(Race(1, 2))", "has `won-if`, so it forms no sums"),
        ("canonical(Race(1))", "has `won-if`, so it has no value"),
        ("options(Cake(2, 2))", "whether Left or Right is to move"),
        ("canonical(Conway(1/3))", "power of two"),
        ("max(canonical(Conway(*)), 0)", "needs numbers"),
        ("canonical(Conway({1 | -1} + *100000000))", "budget ran out"),
        (&deep, "passed the limit"),
    ] {
        let fault = evaluated(text, &rules).unwrap_err();
        assert!(fault.contains(reason), "{text}: {fault}");
    }
}

#[test]
fn a_value_is_written_in_canonical_form() {
    let part = about("ask: value\nof: canonical(Conway(↑ + *))");
    part.grades(
        Correct,
        "Read as: ↑*",
        &["↑*", "up star", "{0, * | 0}", "{0,{0|0}|0}", "$\\uparrow *$", "The value is ↑*."],
    );
    part.grades(Wrong, "whoever starts wins Conway(↑*) + Conway(↓)", &["↑"]);
    part.grades(Wrong, "Right wins", &["1", "1/2"]);
    part.grades(Unreadable, "simplified", &["↑ + *", "{0, *, -1 | 0}", "{0, {-1 | 1}, ↓ + ↑* | 0}"]);
    about("ask: value\nof: canonical(Conway(1))").grades(Wrong, "not *", &["*"]);
    about("ask: value\nof: canonical(Conway({3 | -1}))").grades(Correct, "", &["1 ± 2", "{3|-1}"]);
    about("ask: value\nof: '[canonical(Conway(*n)) for n in 0..2]'").grades(Correct, "", &["0, *, *2"]);
    let part = about("ask: formula\nof: canonical(Conway({n | n}))\ntested-up-to: 9");
    part.grades(Correct, "", &["n + *", "{n | n}"]);
    part.grades(Wrong, "", &["n", "n + ↑"]);
}

#[test]
fn each_class_of_outcome_is_read() {
    let part = about("ask: outcome\nposition: Cake(2, 9)");
    part.grades(
        Correct,
        "",
        &["L", "Left", "left wins no matter who starts", "Whoever starts, Left wins.", "Right loses", "positive"],
    );
    part.grades(Wrong, "Left, starting, wins by", &["R", "first player", "whoever starts wins", "P", "draw"]);
    part.grades(
        Unreadable,
        "",
        &["Left wins going first", "Right does not win", "Left or Right", "Left wins if she starts"],
    );
    let part = about("ask: outcome\nposition: Ring(p)");
    part.grades(Correct, "", &["draw", "D", "It's a tie.", "Neither player can force a win, so it is a draw"]);
    part.grades(Wrong, "is a draw", &["N", "second player"]);
    about("ask: outcome\nposition: Ring(v)").grades(
        Unreadable,
        "",
        &["not losing", "not a draw", "first player. It is a draw at best"],
    );
}

#[test]
fn moves_belong_to_the_mover() {
    let part = about("ask: moves\nposition: Cake(2, 4)\nmover: left");
    part.grades(Correct, "", &["Cake(2, 2) + Cake(2, 2)", "Left moves to Cake(2, 2) + Cake(2, 2)"]);
    part.grades(Wrong, "not a legal move", &["Cake(1, 4) + Cake(1, 4)"]);
    about("ask: move\nposition: Cake(2, 4)").grades(Undecided, "needs `mover: left`", &["none"]);
    let part = about("ask: move\nposition: 'Conway({-1, 1/2 | 0})'\nmover: left");
    part.grades(Correct, "", &["1/2", "Conway(1/2)"]);
    part.grades(Wrong, "winning for your opponent", &["-1"]);
    let part = about("ask: move\nposition: Ring(v)");
    part.grades(Correct, "", &["t"]);
    part.grades(Wrong, "only a draw", &["p"]);
    about("ask: move\nposition: Ring(u)").grades(Wrong, "only a draw", &["u"]);
}

#[test]
fn no_impartial_theorem_reaches_a_wider_game() {
    about("ask: formula\nof: losing(Race(n))").grades(Wrong, "At n = 0", &["n mod 3 = 0"]);
    about("ask: formula\nof: losing(Race(n))").grades(Undecided, "has `won-if`", &["n mod 3 = 1"]);
    about("ask: formula\nof: losing(Cake(1, n))").grades(Wrong, "won by Left", &["true"]);
    about("ask: strategy\nposition: Swing(x)").grades(Undecided, "need not win", &["x"]);
    let claim = "n < 10^6 or (losing(misere(Short(n))) iff odd(n))";
    assert_eq!(about(&format!("ask: claim\nclaim: 'forall n: {claim}'")).verdict("true").evidence(), None);
    let verdict = about("ask: formula\nof: losing(Short(n))").verdict("n < 3 or even(n)");
    assert_eq!(verdict.evidence(), Some(Evidence::Proved));
}

#[test]
fn options_are_chosen_by_label() {
    let part = ask("ask: choice\noptions: {a: 'losing(Nim(1, 1))', b: 'forall x: x ⊕ x = 0', c: 'forall x: x < 9'}");
    part.grades(
        Correct,
        "",
        &["a, b", "B and A", "ab", "(a), (b)", "a and b are true, c is false", "a, b because of symmetry"],
    );
    part.grades(Partial, "Missing: b", &["a", "only a"]);
    part.grades(Wrong, "`c` is false at x = 9", &["a, b, c", "all of them"]);
    part.grades(Wrong, "Some are true", &["none"]);
    part.grades(Unreadable, "", &["d", "a or b", "a, b, maybe c", "c is false", "a, b. b is false", "a, b, d"]);
}

#[test]
fn a_verdict_on_options_reaches_just_the_labels_that_it_is_about() {
    let part = ask("ask: choice\noptions: {a: 1 = 1, b: 1 = 2, c: 2 = 2, d: 2 = 3, e: 3 = 3}");
    let right = [
        "a, c, e\nb and d are false",
        "a, c, e (b and d are false)",
        "a, c, e. b, d are false.",
        "True: a, c, e\nFalse: b, d",
        "False: b, d. True: a, c, e",
        "all but b and d",
        "All are true except b, d",
        "a: true\nb: false\nc: true\nd: false\ne: true",
        "- a\n- c\n- e",
        "a, c and e, but not b",
        "a, c, e. A proof is by symmetry.",
        "True:\na\nc\ne\nFalse:\nb\nd",
        "a, c, e are true, b and d are not true",
    ];
    part.grades(Correct, "", &right);
    part.grades(Partial, "", &["c and e is a true statement"]);
    part.grades(Wrong, "", &["all but b", "a-e", "a to c", "a. c, e are false. b"]);
    let unclear = [
        "False: b, a, c, e",
        "a, c, e\n\nb: counterexample x = 1",
        "a, c, e\nb and d have counterexamples",
        "a, c, e, not",
        "a - c, e",
        "a, c, e. False.",
        "not a, c, e",
        "a, c, e are the ones that I doubt",
    ];
    part.grades(Unreadable, "", &unclear);
}

#[test]
fn a_named_player_is_not_their_opponent() {
    let part = ask("players: [Alice, Bob]\nask: outcome\nposition: Nim(1, 2)");
    part.grades(Unreadable, "", &["Alice's opponent wins", "Bob's opponent wins", "the opponent of the first player"]);
    about("ask: outcome\nposition: Conway(-1)").grades(Unreadable, "", &["That is right"]);
}

#[test]
fn a_piece_of_the_answer_is_not_taken_for_working_nor_working_for_a_piece() {
    ask("ask: value\nof: '{(0, 0), (1, 2), (3, 5)}'").grades(
        Unreadable,
        "",
        &["(0,0), (1,2) and (3,5) are the losing ones."],
    );
    ask("ask: move\nposition: Kayles(4) + Nim(3)").grades(
        Unreadable,
        "",
        &["Change the 9 to a 1, so take 2 from the Nim heap."],
    );
    ask("ask: claim\nclaim: 'forall n: n != 25'").grades(
        Unreadable,
        "may be a counterexample",
        &["False. 25 is 0 mod 5 but it is a square."],
    );
    ask("ask: claim\nclaim: 'forall n: n != 25'").grades(
        Unreadable,
        "is a statement",
        &["False, n=25 is a square so you take it all"],
    );
}

#[test]
fn any_example_that_works_is_right() {
    let part = ask("ask: example\nclaim: 'exists a, b: 0 < a < b and losing(Nim(a, b, 5))'");
    part.grades(Correct, "", &["a = 1, b = 4", "(1000, 1005)", "Take a = 2 and b = 7, since 2 ⊕ 7 = 5"]);
    part.grades(Wrong, "is false at a = 0", &["a = 0, b = 5"]);
    part.grades(
        Unreadable,
        "",
        &["a = 1", "true", "a = 1, b = 4 or b = 5", "a = 1, b = (least k: losing(Nim(1, k, 5)))"],
    );
}

#[test]
fn a_value_for_an_integer_has_its_own_sign() {
    let part = ask("ask: example\nclaim: 'exists integer j, k: j + 3 = 0 and k + 2 = 0'");
    part.grades(Correct, "", &["j = -3, k = -2"]);
    part.grades(Wrong, "", &["j = 3, k = 2", "j = -3, k = 2", "j = -1/2, k = -2"]);
    let part = ask("ask: claim\nclaim: 'forall n in ℤ: forall m: forall k in ℤ: n + m >= 0 or k > -2'");
    part.grades(Correct, "", &["false: n = -3, m = 1, k = -2"]);
    part.grades(Wrong, "no counterexample", &["false: n = 1, m = 0, k = 2", "false: n = -1, m = -1, k = -2"]);
    part.grades(Wrong, "false at n = -1, m = 0, k = -2", &["true"]);
}

fn agrees_with_play(rules: &crate::course::Rules, text: &str) -> Result<(), TestCaseError> {
    let Ok(Value::Position(start)) = evaluated(text, rules) else { panic!("{text}") };
    let meter = Meter::standard();
    let (fast, naive) = (Solver::new(&rules.rulebook, &meter), Solver::naive(&rules.rulebook, &meter));
    for mover in [Side::Left, Side::Right] {
        let start = Position { mover: start.is_partisan().then_some(mover), ..(*start).clone() };
        prop_assert_eq!(fast.class(&start), naive.class(&start));
        prop_assert_eq!(fast.winning_moves(&start), naive.winning_moves(&start));
    }
    Ok(())
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn endings_and_loops_agree_with_play(mut moves in falling_rules(), loops: bool, ends in prop::array::uniform3(3..9), x in 0..9, y in 0..9) {
        moves.extend(loops.then(|| "(y, x + 1) if x < 5".to_owned()));
        let [lost, won, drawn] = ends;
        let keys = format!("lost-if: x * y = {lost}\n    won-if: x + y = {won}\n    drawn-if: x = {drawn}\n    valid: x + y < 20");
        let keys = if loops { keys + "\n    loops: draw" } else { keys };
        agrees_with_play(&game("x, y", &moves, &keys), &format!("G({x}, {y})"))?;
    }

    #[test]
    fn partisan_sums_agree_with_play(left in falling_rules(), right in falling_rules(), tree in trees(), x in 0..4, y in 0..4) {
        let rules = rules(&format!("games:\n  G: {{position: [x, y], left: {left:?}, right: {right:?}}}"));
        agrees_with_play(&rules, &format!("G({x}, {y}) + Conway({}) + Nim(1)", tree.form()))?;
    }
}
