//! Theorems against the naive solver. No search stands in front of them here, so an unsound step
//! cannot hide behind a small counterexample.

mod agreement;
mod discovery;
mod edges;
mod lists;
mod ranges;

use std::cell::Cell;
use std::collections::BTreeSet;

use proptest::prelude::*;

use super::*;
use crate::course::Rules;
use crate::games::solve::{Solver, oracle};
use crate::language::term::{Domain, Range, Variable};
use crate::language::value::show_bindings;
use crate::meter::on_deep_stack;
use crate::tests::{falling_rules, game, rules, seeded, term};

fn theorise<T>(
    claim: &Term,
    below: Option<&str>,
    rules: &Rules,
    work: impl FnOnce(&mut Theory, &[Variable]) -> Result<T, Unproved>,
) -> Result<T, Unproved> {
    let range = below.map_or(Range::Naturals, |bound| Range::Below(term(bound, rules)));
    let variables: Vec<Variable> =
        claim.free_variables().into_iter().map(|name| Variable { name, range: range.clone() }).collect();
    let meter = Meter::with_limits(100_000_000, 300 << 20);
    let mut theory = Theory::new(&rules.rulebook, oracle, &meter, Knowledge::default());
    on_deep_stack(|| theory.survey(&variables, &[claim]).and_then(|()| work(&mut theory, &variables)))
}

fn settle(claim: &Term, below: Option<&str>, rules: &Rules) -> Result<Settled, Unproved> {
    theorise(claim, below, rules, |theory, variables| theory.settle(&for_all(variables, claim)))
}

fn for_all(variables: &[Variable], claim: &Term) -> Statement {
    let domain = Domain { variables: variables.to_vec(), condition: None };
    Statement { domain, assertion: Assertion::Holds(claim.clone()) }
}

fn summary(settled: Result<Settled, Unproved>) -> String {
    match settled {
        Ok(Settled::Proved(_)) => "proved".to_owned(),
        Ok(Settled::Cited) => "cited".to_owned(),
        Ok(Settled::Fails { at, .. }) => show_bindings(&at),
        Err(reason) => format!("undecided: {reason}"),
    }
}

#[track_caller]
fn assert_settles(rules: &Rules, cases: &[[&str; 2]]) {
    for [claim, expected] in cases {
        let found = summary(settle(&term(claim, rules), None, rules));
        assert!(found == *expected || (found.starts_with("undecided") && found.contains(expected)), "{claim}: {found}");
    }
}

fn strategy_summary(texts: [&str; 3], rules: &Rules) -> String {
    let [position, range, strategy] = texts.map(|text| term(text, rules));
    summary(theorise(&position, None, rules, |theory, variables| {
        let domain = Domain { variables: variables.to_vec(), condition: Some(range) };
        theory.settle(&Statement { domain, assertion: Assertion::Wins { position: position.clone(), strategy } })
    }))
}

fn two_heaps(extra: &str) -> Rules {
    game("x, y", &["(k, y) for k in 0..x - 1", "(x, k) for k in 0..y - 1"], extra)
}

#[test]
fn built_in_closed_forms_are_proved_from_the_moves() {
    assert_settles(
        &Rules::default(),
        &[
            ["grundy(Nim(x, y, z)) = x ⊕ y ⊕ z", "proved"],
            ["losing(Nim(x, y)) iff x = y and x != 2^70", "x = 1180591620717411303424, y = 1180591620717411303424"],
            ["losing(misere(Nim(x, y))) iff (x = y and x > 1 or x + y = 1)", "proved"],
            ["x < 8 and y < 8 implies grundy(Rook(8 - x, 8 - y)) = x ⊕ y", "proved"],
            ["exists y: losing(Wythoff(x, y))", "proved"],
            ["x > 2 implies (losing(misere(Wythoff(x, y))) iff losing(Wythoff(x, y)))", "proved"],
            ["grundy(Subtraction[2, 4, 7](n + 11)) = grundy(Subtraction[2, 4, 7](n + 8))", "proved"],
            ["grundy(Subtraction[2, 4, 7](n + 10)) = grundy(Subtraction[2, 4, 7](n + 7))", "n = 0"],
            ["losing(Nim(x) + Kayles(5) + Chomp(2, 2, 1)) iff x = 4", "proved"],
            ["grundy(Kayles(n)) > 0 iff n > 0", "proved"],
            ["losing(misere(Octal[0.33](n))) iff n mod 3 = 1", "proved"],
            ["grundy(Subtraction[1..p](n)) = n mod (p + 1)", "proved"],
            ["losing(misere(Subtraction[1..p](n))) iff p > 0 and n mod (p + 1) = 1", "proved"],
            ["losing(misere(Kayles(n))) iff n = 1", "splits the position"],
            ["losing(Chomp(b + 1 + d, b)) iff d = 0", "proved"],
            ["grundy(Chomp(b + 2, b)) = (if b = 0 then 1 else floor((3b + 1)/2) + 1)", "proved"],
            ["grundy(Chomp([a + 1] + [1] * k)) = a ⊕ k", "proved"],
            ["losing(Chomp(a + b + 1, b + 1, 1, 0)) iff (a, b) in {(0, 1), (2, 0)}", "proved"],
            ["losing(Chomp(x, y)) or true", "proved"],
            ["exists k in 1..1: losing(Chomp(k * x, y)) or true", "x = 0, y = 0"],
            ["forall q in options(Nim(x, x)): winning(q)", "proved"],
            ["exists q in options(misere(Nim(x))): losing(q)", "x = 0"],
        ],
    );
}

#[test]
fn ordinal_families_reach_past_the_finite() {
    let rules = Rules::default();
    for [claim, bound, expected] in [
        ["a >= b and a > 0 implies (losing(Chomp(a, b)) iff b < ω and a = b + 1)", "ω^2", "a = ω, b = ω"],
        ["a >= b and a > 0 implies (losing(Chomp(a, b)) iff b < ω and a = b + 1)", "ω", "proved"],
        ["losing(Nim(a, ω^2 + 1)) iff a = ω^2 + 1", "ω^3", "proved"],
        ["losing(Nim(a, ω^2)) iff false", "ω^2", "proved"],
        ["a > 0 implies (losing(Chomp(a, 1, 1)) iff a = 3)", "ω*2", "proved"],
        ["a >= ω implies grundy(Chomp([a] + [1] * 2)) = a ⊕ 2", "ω*2", "proved"],
        ["grundy(Subtraction[1](a)) >= 0 and a < ω", "ω*2", "proved"],
    ] {
        assert_eq!(summary(settle(&term(claim, &rules), Some(bound), &rules)), expected, "{claim}");
    }
}

#[test]
fn play_must_be_shown_to_end() {
    let parity = [["losing(G(n)) iff even(n)", "not known to end"]];
    assert_settles(&game("n", &["n + 1"], ""), &parity);
    assert_settles(&game("n", &["n + 1"], "decreases: -n"), &parity);
    assert_settles(&game("n", &["n + 1"], "decreases: 1/2 - n/2"), &parity);
    assert_settles(&game("n", &["n - 1", "n + 1 if n = 2^40"], ""), &parity);
    assert_settles(&game("n", &["n - 1", "n if odd(n)"], ""), &parity);
    assert_settles(&game("n", &["n - 1", "G(0) + G(n) if odd(n)"], ""), &parity);
    let two_games = rules("games: {G: {position: [n], moves: [H(n + 1)]}, H: {position: [n], moves: [G(n + 1)]}}");
    assert_settles(&two_games, &[["losing(G(n)) iff true", "leave G and come back"]]);
    let swap = [["losing(G(x, y)) iff even(x)", "not known to end"]];
    assert_settles(&game("x, y", &["(x - 1, y + 1)", "(x + 1, y - 1) if odd(x)"], ""), &swap);
}

#[test]
fn obvious_measures_need_no_decreases_line() {
    for (fields, moves, valid, claim) in [
        ("t", &["t + 1", "t + 2"][..], "valid: t <= 10^9", "t <= 10^9 implies (losing(G(t)) iff t mod 3 = 1)"),
        ("x, y", &["(x + 2, y - 1)", "(x - 1, y)"], "", "losing(G(x, y)) iff even(x + y)"),
        ("x, y", &["(x + 1, y) if x < y"], "", "losing(G(x, y)) iff x >= y or even(x + y)"),
    ] {
        assert_settles(&game(fields, moves, valid), &[[claim, "proved"]]);
    }
    let stated = game("x, y", &["if x > 0 then (x - 1, y + 1) else (y - 2, 0)"], "decreases: (x + y, x)");
    assert_settles(&stated, &[["x = 1 and y = 0 implies (losing(G(x, y)) iff true)", "x = 1, y = 0"]]);
}

#[test]
fn induction_covers_the_whole_family() {
    assert_settles(
        &two_heaps(""),
        &[
            ["x > 3 implies (losing(G(x, y)) iff x = y)", "proved"],
            ["x > 1 implies (winning(G(x, y)) iff x != y or x < 2)", "proved"],
            ["x > 0 and y > 0 implies (losing(G(x, y)) iff x = y + 1)", "x = 1, y = 1"],
            ["losing(G(y + 1, x)) iff x = y + 1 and x != 10^9", "y = 999999999, x = 1000000000"],
            ["grundy(G(x, y)) = (x ⊕ y) + (if x = 10^9 then 1 else 0)", "x = 1000000000, y = 0"],
            ["grundy(G(x, y)) = (x ⊕ y) - (if x = 10^9 then 1/2 else 0)", "x = 1000000000, y = 0"],
            ["losing(G(n, n))", "proved"],
            ["losing(G(n, 3)) iff n = 0", "n = 0"],
        ],
    );
    let described = two_heaps("losing: x = y");
    assert_settles(&described, &[["losing(G(n, n))", "proved"], ["losing(G(n, 3)) iff n = 0", "n = 0"]]);
    assert_settles(&two_heaps("losing: x = y and x != 10^9"), &[["losing(G(n, n))", "proved"]]);
    let race = game("k, n", &["(k, n - j) for j in 1..k"], "");
    assert_settles(
        &race,
        &[["losing(G(4, n)) iff 5 divides n", "proved"], ["losing(G(4, n)) iff losing(G(9, n))", "n = 5"]],
    );
}

#[test]
fn a_counterexample_is_where_the_description_is_really_wrong() {
    // The recurrence fails first at 10^9 - 1, where the description is right.
    let up = game("t", &["t + 1"], "valid: t <= 2 * 10^9");
    assert_settles(&up, &[["t <= 2 * 10^9 implies (losing(G(t)) iff even(t) and t != 10^9)", "t = 1000000000"]]);
    assert_settles(&up, &[["t <= 2 * 10^9 implies (losing(G(t)) iff even(t) and t != 2 * 10^9)", "t = 2000000000"]]);
}

#[test]
fn games_may_split_and_lead_to_other_games() {
    let lasker = game("n", &["k for k in 0..n - 1", "G(k) + G(n - k) for k in 1..n - 1"], "");
    assert_settles(&lasker, &[["grundy(G(4n + 3)) = 4n + 4", "proved"], ["losing(G(x, y)) iff x = y", "proved"]]);
    let bar = game(
        "m, n",
        &["G(i, n) + G(m - i, n) for i in 1..m - 1", "G(m, j) + G(m, n - j) for j in 1..n - 1"],
        "valid: m > 0 and n > 0",
    );
    assert_settles(
        &bar,
        &[
            ["m > 0 and n > 0 implies (losing(G(m, n)) iff odd(m) and odd(n))", "proved"],
            ["m > 0 and n > 0 implies (losing(G(m, n)) iff m = n)", "m = 1, n = 3"],
            ["m > 0 and n > 0 implies (losing(misere(G(m, n))) iff odd(m) and odd(n))", "splits the position"],
        ],
    );
    let gate = game("x, y", &["Nim(x - 1, y)"], "");
    assert_settles(&gate, &[["losing(G(x, y)) iff x != y + 1", "proved"], ["grundy(G(x, y)) = 0", "x = 1, y = 0"]]);
}

#[test]
fn strategies_must_move_legally_to_a_losing_position() {
    let boxes = game("x, y", &["(x - 1, y)", "(x, y - 1)"], "unordered: true\n    losing: even(x + y)");
    for [position, range, strategy, expected] in [
        ["Nim(x, y)", "true", "(min(x, y), min(x, y))", "proved"],
        ["Nim(x, y)", "true", "if x = 0 or y = 0 then Nim(0) else Nim(min(x, y)) + Nim(min(x, y))", "proved"],
        ["Nim(x, y)", "true", "if x = 10^9 then (1, 1) else (min(x, y), min(x, y))", "x = 1000000000, y = 0"],
        ["Nim(x, y)", "true", "if x = 10^9 then (x - 1, y) else (min(x, y), min(x, y))", "x = 1000000000, y = 0"],
        ["Nim(x, y)", "x > y", "(y, y)", "proved"],
        ["Nim(x, y)", "x > y", "(y, y, 1)", "x = 1, y = 0"],
        ["Nim(x, y, z)", "x ⊕ y < z", "(x ⊕ y, x, y)", "proved"],
        ["Subtraction[1..p](n)", "true", "n - n mod (p + 1)", "proved"],
        ["misere(Nim(x))", "true", "1", "proved"],
        ["Nim(x) + Subtraction[1](y)", "true", "if x > y mod 2 then (y mod 2, y) else (x, y - 1)", "proved"],
        ["Chomp(a, b, 1)", "a >= b and b > 2", "(2, 2, 1)", "proved"],
        ["Chomp(a, b)", "a > 1 and b = 0", "1", "proved"],
        ["G(x, y)", "true", "if x > 0 then (y, x - 1) else (y - 1, x)", "proved"],
        ["G(x, y)", "true", "(y, x - 1)", "x = 0, y = 1"],
        ["Nim(x, y)", "x = y + 1", "sorted([y, y])", "undecided: `sorted([y, y])` may be several heaps or one"],
        ["Wythoff(x, y)", "x = y", "[(0, 0), (0, 0)][x mod 2]", "proved"],
    ] {
        assert_eq!(strategy_summary([position, range, strategy], &boxes), expected, "{position}: {strategy}");
    }
}

#[test]
fn symbolic_moves_are_the_real_moves() {
    let (rules, meter) = (Rules::default(), Meter::standard());
    let solver = Solver::new(&rules.rulebook, &meter);
    for start in [
        "Nim(2, 3)",
        "Rook(6, 5)",
        "Wythoff(3, 2)",
        "Subtraction[2, 5](5)",
        "Octal[4.1726](7)",
        "Octal[0.1726](3)",
        "Kayles(5)",
        "GrundysGame(6)",
        "Chomp(4, 2)",
        "Chomp(3, 1, 1)",
        "Chomp(4, 3, 1, 1)",
    ] {
        let start = term(start, &rules);
        let Ok(Value::Position(position)) = solver.evaluate(&start, &[]) else { panic!("{start}") };
        let options = solver.options(&position).unwrap();
        let further = options.iter().flat_map(|option| solver.options(option).unwrap());
        for to in BTreeSet::from_iter(further.chain(options.iter().cloned()).chain([(*position).clone()])) {
            let target = term(&to.to_string(), &rules);
            let reaches = theorise(&start, None, &rules, |theory, _| theory.reaches(&start, &target)).unwrap();
            assert_eq!(solver.evaluate(&reaches, &[]), Ok(options.contains(&to).into()), "{start} -> {to}");
        }
    }
}

/// Claims about `G(x, y)`, of which a fair share are true of some random game.
fn description() -> impl Strategy<Value = String> {
    let residues = ["x mod 2", "y mod 2", "(x + y) mod 2"];
    let halves = ["x // 2", "y // 2", "(y // 2) mod 2", "(x // 2) mod 2"];
    let number = || prop::sample::select([&["0", "x", "y"][..], &residues, &halves, &["x ⊕ y"]].concat());
    prop_oneof![
        (number(), number()).prop_map(|(a, b)| format!("losing(G(x, y)) iff ({a}) = ({b})")),
        (number(), number()).prop_map(|(a, b)| format!("grundy(G(x, y)) = ({a}) ⊕ ({b})")),
        (number(), 0..3).prop_map(|(a, n)| format!("x >= {n} implies (losing(misere(G(x, y))) iff ({a}) = 1)")),
    ]
}

#[test]
fn descriptions_of_random_games_agree_with_the_naive_solver() {
    let (proved, refuted) = (Cell::new(0), Cell::new(0));
    proptest!(seeded(60), |(moves in falling_rules(), claims in prop::collection::vec(description(), 12))| {
        let (rules, meter) = (game("x, y", &moves, ""), Meter::standard());
        let naive = Solver::naive(&rules.rulebook, &meter);
        for claim in claims {
            // A short search leaves many games to be described by the claim itself.
            let asked = term(&claim, &rules);
            let settled = theorise(&asked, None, &rules, |theory, variables| {
                theory.discovery_steps = 500_000;
                theory.settle(&for_all(variables, &asked))
            });
            match settled {
                Ok(Settled::Proved(_)) => {
                    proved.update(|count| count + 1);
                    let when_small = term(&format!("forall x, y < 12: {claim}"), &rules);
                    prop_assert_eq!(naive.evaluate(&when_small, &[])?, true.into(), "{}", claim);
                }
                Ok(Settled::Fails { at, .. }) => {
                    refuted.update(|count| count + 1);
                    prop_assert_eq!(naive.evaluate(&term(&claim, &rules), &at)?, false.into(), "{} at {:?}", claim, at);
                }
                Ok(Settled::Cited) | Err(_) => {}
            }
        }
    });
    assert!(proved.get() >= 5 && refuted.get() >= 300, "{proved:?} proved, {refuted:?} refuted");
}
