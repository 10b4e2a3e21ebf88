//! The solver against the naive one, and the rules' own faults.

use std::collections::BTreeSet;

use proptest::prelude::*;

use super::*;
use crate::course::Rules;
use crate::meter::{Spent, on_deep_stack};
use crate::tests::{falling_rules, game, rules, seeded, term};

fn evaluate(text: &str, rules: &Rules) -> Result<Value, Fault> {
    on_deep_stack(|| Solver::new(&rules.rulebook, &Meter::standard()).evaluate(&term(text, rules), &[]))
}

fn value(text: &str, rules: &Rules) -> Result<String, Fault> {
    Ok(evaluate(text, rules)?.to_string())
}

fn position(text: &str, rules: &Rules) -> Position {
    match evaluate(text, rules) {
        Ok(Value::Position(position)) => (*position).clone(),
        other => panic!("{text} is {other:?}"),
    }
}

fn assert_agrees_with_naive(text: &str, rules: &Rules) -> Result<(), TestCaseError> {
    let meter = Meter::standard();
    let (quick, naive) = (Solver::new(&rules.rulebook, &meter), Solver::naive(&rules.rulebook, &meter));
    let normal = position(text, rules);
    prop_assert_eq!(quick.grundy(&normal)?, naive.grundy(&normal)?);
    for start in [Position { misere: true, ..normal.clone() }, normal] {
        prop_assert_eq!(quick.outcome(&start)?, naive.outcome(&start)?);
        let (found, expected) = (quick.winning_moves(&start)?, naive.winning_moves(&start)?);
        prop_assert_eq!(found.len(), expected.len());
        let as_set = |moves: &[Position]| moves.iter().map(|to| quick.identity(to)).collect::<Result<BTreeSet<_>, _>>();
        prop_assert_eq!(as_set(&found)?, as_set(&expected)?);
    }
    Ok(())
}

fn built_in() -> impl Strategy<Value = String> {
    prop_oneof![
        (0..5, 0..4).prop_map(|(a, b)| format!("Nim({a}, {b})")),
        (1..3, 0..2, 0..2).prop_map(|(a, b, c)| format!("Chomp({}, {}, {c})", a + b + c, b + c)),
        (5..9, 5..9).prop_map(|(x, y)| format!("Rook({x}, {y})")),
        (0..5, 0..5).prop_map(|(x, y)| format!("Wythoff({x}, {y})")),
        (1..4, 1..6, 0..12).prop_map(|(a, b, n)| format!("Subtraction[{a}, {b}]({n})")),
        (0..2, 0..8, 1..8, 0..7).prop_map(|(split, a, b, n)| format!("Octal[{}.{a}{b}]({n})", 4 * split)),
        (0..6).prop_map(|n| format!("Kayles({n})")),
        (0..9).prop_map(|n| format!("GrundysGame({n})")),
    ]
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn sums_of_built_in_games_agree_with_the_naive_solver(summands in prop::collection::vec(built_in(), 1..3)) {
        assert_agrees_with_naive(&summands.join(" + "), &Rules::default())?;
    }

    #[test]
    fn written_games_agree_with_the_naive_solver(mut moves in falling_rules(), split: bool, x in 0..5, y in 0..4) {
        if split {
            moves.extend(["G(k, 0) + G(x - 1 - k, 1) for k in 1..x - 1".to_owned(), "Kayles(y) if x = 1".to_owned()]);
        }
        assert_agrees_with_naive(&format!("G({x}, {y})"), &game("x, y", &moves, "valid: x + y != 9"))?;
    }

    #[test]
    fn the_test_of_one_move_agrees_with_the_list_of_moves(summands in prop::collection::vec(built_in(), 1..3)) {
        let (rules, meter) = (Rules::default(), Meter::standard());
        let (solver, start) = (Solver::new(&rules.rulebook, &meter), position(&summands.join(" + "), &rules));
        let options = solver.options(&start)?;
        let further = options.iter().map(|option| solver.options(option)).collect::<Result<Vec<_>, _>>()?.concat();
        for to in further.iter().chain(&options).chain([&start]) {
            prop_assert_eq!(solver.is_move(&start, to)?, options.contains(to), "{} -> {}", start, to);
            prop_assert!(!solver.is_move(to, &start)?, "{} -> {}", to, start);
        }
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_table_folded_by_runs_agrees_with_its_list(
        game in prop::sample::select(vec!["Subtraction[2, 4, 7]", "Kayles", "Octal[0.4]"]),
        fold in prop::sample::select(vec!["sum", "min", "max"]),
        low in 0..90,
        length in prop_oneof![0..9, 4090..4100],
    ) {
        let table = format!("grundy({game}(n)) for n in {low}..{low} + {length}");
        prop_assert_eq!(value(&format!("{fold}({table})"), &Rules::default()), value(&format!("{fold}([{table}] + [])"), &Rules::default()));
    }
}

#[test]
fn closed_forms_agree_with_the_naive_solver() {
    let (rules, meter) = (Rules::default(), Meter::standard());
    for table in [
        "[(grundy(Kayles(n)), losing(Subtraction[2, 5](n)), winning(Subtraction[{3}](n)), losing(Kayles([n, 1]))) for n in 0..9]",
        "[winning_moves(Wythoff(x, y)) for x in 0..21 for y in 0..21]",
        "[winning_moves(misere(Nim(x, y, z))) for x in 0..4 for y in 0..4 for z in 0..4]",
    ] {
        let by = |solver: Solver| solver.evaluate(&term(table, &rules), &[]).unwrap();
        assert_eq!(by(Solver::new(&rules.rulebook, &meter)), by(Solver::naive(&rules.rulebook, &meter)));
    }
}

#[test]
fn fields_may_be_collections_and_large_numbers() {
    let rules =
        game("s, t", &["(s - {(a, b)}, t) for (a, b) in s if a < b", "(s, [t[0] - 1, t[1]]) if t[0] > 2^70"], "");
    assert_agrees_with_naive("G({(1, 2), (2, 1), (0, 200)}, [2^70 + 3, true])", &rules).unwrap();
}

#[test]
fn an_invalid_target_is_no_move() {
    let moves = ["n - 7", "n/4", "n - 1", "G(1) + G(n - 2)", "G(n - 1) + G(1)", "Rook(n + 3, 1)", "(2, 2)"];
    assert_eq!(value("options(G(6))", &game("n", &moves, "valid: n != 5")).unwrap(), "{G(1, 4), G(2, 2)}");
}

#[test]
fn a_list_of_heaps_is_a_sum_in_a_rule_too() {
    let values = |rule: &str| value("[grundy(G(n)) for n in 0..60]", &game("n", &["n - 1", rule], "")).unwrap();
    for split in ["G([a, n - 2 - a])", "G(k for k in [a, n - 2 - a])", "(a, n - 2 - a)"] {
        assert_eq!(values(&format!("{split} for a in 1..n - 3")), values("G(a) + G(n - 2 - a) for a in 1..n - 3"));
    }
}

#[test]
fn a_deep_game_does_not_overflow_the_stack() {
    let rules = game("n", &["n - 1"], "");
    assert_eq!(value("[losing(G(300000)), losing(misere(G(100001)))]", &rules).unwrap(), "[true, true]");
    let meter = Meter::standard();
    assert_eq!(Solver::naive(&rules.rulebook, &meter).outcome(&position("G(30001)", &rules)), Ok(Outcome::Winning));
}

#[test]
fn a_cycle_is_printed_even_past_a_winning_move() {
    let rules = rules("games: {G: {graph: {a: [end, b], b: [c], c: [b], end: []}}}");
    let cycle = Fault::Cycle("G(b) -> G(c) -> G(b)".into());
    assert_eq!(value("winning(G(a))", &rules), Err(cycle.clone()));
    assert_eq!(value("winning(misere(G(a)))", &rules), Err(cycle.clone()));
    assert_eq!(Solver::naive(&rules.rulebook, &Meter::standard()).outcome(&position("G(a)", &rules)), Err(cycle));
}

#[test]
fn an_endless_game_meets_a_limit() {
    let rules = game("n", &["n + 1"], "");
    let start = position("G(0)", &rules);
    for (meter, limit) in
        [(Meter::with_limits(1 << 18, 1 << 30), Spent::Steps), (Meter::with_limits(1 << 40, 1 << 18), Spent::Memory)]
    {
        assert_eq!(Solver::new(&rules.rulebook, &meter).outcome(&start), Err(limit.into()));
    }
}

#[test]
fn faulty_rules_name_the_rule_and_the_position() {
    let broken = |message: &str| Err(Fault::BrokenRules(message.into()));
    assert_eq!(
        value("losing(G(3))", &game("n", &["n - 1", "0 if 6/n = 1"], "")),
        broken("move rule 2 of G fails at G(0): division by zero")
    );
    assert_eq!(
        value("losing(G(3))", &game("n", &["n - 1"], "won-if: 6/n = 1")),
        broken("`won-if` of G fails at G(0): division by zero")
    );
    assert_eq!(value("G(3)", &game("n", &["n - 1"], "valid: G(n) = G(n)")), broken("`valid` of G depends on itself"));
}

#[test]
fn a_losing_line_is_used_only_once_it_is_proved() {
    let take = |line| game("n", &["n - 1", "n - 2"], line);
    assert_eq!(value("winning_moves(G(10^20))", &take("losing: 3 divides n")).unwrap(), "{G(99999999999999999999)}");
    assert_eq!(
        value("[losing(G(999)), losing(G(3000))]", &take("losing: 3 divides n and n != 3000")).unwrap(),
        "[true, true]"
    );
}

#[test]
fn invalid_positions_name_the_rule() {
    for [text, rule] in [
        ["Chomp(2, 3)", "longest first"],
        ["Chomp(0)", "may not be empty"],
        ["Rook(9, 1)", "from 1 to 8"],
        ["Kayles(ω)", "must be naturals"],
        ["Nim(1/2)", "naturals or ordinals"],
        ["Subtraction[0](3)", "a whole number from 1"],
        ["misere(Nim(1)) + Nim(1)", "stands outermost"],
        ["grundy(misere(Nim(1)))", "no Grundy value"],
        ["sorted(1, canonical(Conway(-5*)))", "partly ordered"],
    ] {
        let message = value(text, &Rules::default()).unwrap_err().to_string();
        assert!(message.contains(rule), "{text}: {message}");
    }
}

#[test]
fn a_budget_that_ends_while_fields_are_sorted_does_not_make_them_invalid() {
    let rules = game("x, y", &["(x - 1, y)"], "unordered: true\n    valid: x <= y");
    let sorted = position("G(2, 5)", &rules);
    let at = |steps| {
        let meter = Meter::with_limits(steps, 1 << 20);
        Solver::new(&rules.rulebook, &meter).position(&sorted.summands[0].game, &[5, 2].map(Value::Int))
    };
    let results: Vec<_> = (0..200).map(at).collect();
    let spent = results.iter().take_while(|result| **result == Err(Spent::Steps.into())).count();
    assert!(spent < 200 && results[spent..].iter().all(|result| result.as_ref() == Ok(&sorted)), "{results:?}");
}
