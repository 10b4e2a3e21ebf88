//! What a theory says of single positions, against the naive solver.

use super::*;
use crate::games::discovery::{Describes, SummandShape};
use crate::language::value::{Position, Summand};

fn with_theory<T>(rules: &Rules, work: impl FnOnce(&mut Theory) -> T) -> T {
    let meter = Meter::with_limits(10_000_000, 100 << 20);
    on_deep_stack(|| work(&mut Theory::new(&rules.rulebook, oracle, &meter, Knowledge::default())))
}

fn position(text: &str, rules: &Rules) -> Position {
    let meter = Meter::standard();
    let Ok(Value::Position(position)) = Solver::naive(&rules.rulebook, &meter).evaluate(&term(text, rules), &[]) else {
        panic!("{text}")
    };
    (*position).clone()
}

/// The term and its translation have one value, or both have none, at each of these values of `x`.
#[track_caller]
fn assert_translated(text: &str, range: Range, values: &str, rules: &Rules) {
    let (original, meter) = (term(text, rules), Meter::standard());
    let naive = Solver::naive(&rules.rulebook, &meter);
    let translated = with_theory(rules, |theory| {
        theory.survey(&[Variable { name: "x".into(), range }], &[&original])?;
        theory.translate(&inline_games(&original, &meter)?)
    });
    let translated = translated.unwrap_or_else(|reason| panic!("{text}: {reason}"));
    for x in naive.evaluate(&term(values, rules), &[]).unwrap().items().unwrap() {
        let at = [("x".into(), x.clone())];
        assert_eq!(naive.evaluate(&translated, &at).ok(), naive.evaluate(&original, &at).ok(), "{text} at {x}");
    }
}

#[test]
fn a_call_has_no_value_if_an_argument_that_it_skips_has_none() {
    let rules = rules("define: {'unless(c, a)': 'if c > 0 then losing(Nim(c)) else a', 'skip(c, a)': losing(Nim(c))}");
    for text in [
        "unless(x, 1/(x - 1) > 0)",
        "skip(x, [1/(x - 1)])",
        "skip(x, Nim(x - 1))",
        "skip(x, losing(Nim(x - 1)))",
        "not winning(Nim(x))",
    ] {
        assert_translated(text, Range::Naturals, "[0, 1, 2]", &rules);
    }
}

#[test]
fn each_heap_of_a_list_must_be_valid() {
    let rules = game("n", &["n - 1"], "valid: n <= 3");
    for text in ["grundy(G(x))", "grundy(G([h - 1 for h in x]))", "grundy(Nim([4 // h for h in x]))"] {
        assert_translated(text, Range::Lists, "[[1], [1, 2], [0, 1], [3, 4]]", &rules);
    }
}

#[test]
fn the_moves_to_a_value_are_all_found_and_all_real() {
    let rules = game("k, n", &["(k, n - j) for j in 1..k"], "");
    let meter = Meter::standard();
    let (naive, start) = (Solver::naive(&rules.rulebook, &meter), position("G(3, 9)", &rules));
    let (options, summand) = (naive.options(&start).unwrap(), &start.summands[0]);
    let shapes = [SummandShape { game: summand.game.clone(), fields: vec![Some(Value::Int(3)), None] }];
    with_theory(&rules, |theory| {
        assert_eq!(theory.fixed_fields(summand), [0]);
        assert_eq!(theory.fixed_fields(&position("Wythoff(3, 9)", &rules).summands[0]), [0; 0]);
        for (value, heaps) in [(0, &[8][..]), (1, &[]), (2, &[6])] {
            let left = |&heap: &i64| vec![Summand::new(summand.game.clone(), [3, heap].map(Value::Int))];
            let found = theory.moves_to(Describes::Values, &shapes, &start.summands, &Value::Int(value));
            assert_eq!(found, Ok(Some(heaps.iter().map(left).collect())), "{value}");
        }
        for to in ["G(3, 5)", "G(3, 6)", "G(3, 9)", "G(2, 8)"].map(|text| position(text, &rules)) {
            assert_eq!(theory.is_move(&start.summands, &to.summands), Some(options.contains(&to)), "{to}");
        }
    });
}

#[test]
fn a_recurrence_keeps_each_condition_and_operand_that_can_matter() {
    let meter = Meter::standard();
    for rule in [
        "(x + k, y) for k in -2..-1",
        "(max(x - 2, 0), y) if x > 0",
        "(max(y, 1), 0) if x > 1 and y < x",
        "(max(y, 0, 1), 0) if x > 1 and y < x",
    ] {
        let rules = game("x, y", &[rule, "(0, y) if x = 1"], "");
        let variables = ["x", "y"].map(|name| Variable { name: name.into(), range: Range::Below(Term::int(5)) });
        let unfolding = with_theory(&rules, |theory| theory.unfold(&variables, &term("G(x, y)", &rules))).unwrap();
        let found = Solver::naive(&rules.rulebook, &meter).evaluate(&unfolding.statement, &[]);
        assert_eq!(found, Ok(true.into()), "{}", unfolding.statement);
    }
}

#[test]
fn a_recurrence_says_that_play_ends_only_where_that_is_proved() {
    let rules = rules("games: {G: {position: n, moves: [n - 1]}, H: {position: n, moves: [n]}}");
    for (position, range, ends) in [
        ("G(n)", Range::Naturals, true),
        ("G(n)", Range::Ordinals, false),
        ("H(n) + G(n)", Range::Naturals, false),
        ("Nim(n)", Range::Ordinals, true),
    ] {
        let variables = [Variable { name: "n".into(), range }];
        let unfolding = with_theory(&rules, |theory| theory.unfold(&variables, &term(position, &rules)));
        assert_eq!(unfolding.unwrap().is_proved, ends, "{position}");
    }
}
