//! Statements at the edge of what a theorem covers, where one dropped condition gives a false proof.

use super::*;
use crate::grading::universal::{Truth, prove};
use crate::verdict::{Status, Verdict};

/// The whole judgement of a claim, with its range narrowed to valid positions.
fn truth(claim: &str, rules: &Rules) -> String {
    let meter = Meter::with_limits(2_000_000, 100 << 20);
    match prove(&term(claim, rules), &rules.rulebook, None, &meter).unwrap() {
        Truth::Proved(_) | Truth::Holds(_) => "true".to_owned(),
        Truth::Refuted { at, .. } => show_bindings(&at),
        Truth::Undecided(_) => "undecided".to_owned(),
    }
}

#[test]
fn an_ordinal_past_the_bound_does_not_leave_the_range() {
    let rules = Rules::default();
    assert_eq!(truth("forall a < ω^2: winning(Nim(ω^2 * a)) implies a < ω", &rules), "a = ω");
    assert_eq!(truth("forall a < ω^2: winning(Nim(ω * a)) iff a > 0", &rules), "true");
}

#[test]
fn a_finite_description_is_never_used_for_hidden_ordinals() {
    let rules = rules("define: {up(a): ω + a}\ngames: {G: {position: [n], moves: ['Chomp(ω, ω) if n > 10^9']}}");
    assert_settles(
        &rules,
        &[
            ["losing(Chomp(up(a) + 1, up(a)))", "a = 0"],
            ["losing(Chomp(xstar(2) + a + 1, xstar(2) + a))", "it may involve a size of ω or more"],
            ["losing(G(n))", "use infinite ordinals"],
        ],
    );
}

#[test]
fn an_ordinal_inside_a_constant_collection_is_seen() {
    let rules = Rules::default();
    let set = Value::set(vec![crate::language::value::Ordinal::omega().into()]);
    let claim = term("forall a in s: losing(Chomp(a + n + 1, a + n))", &rules).at(&[("s".into(), set)]);
    assert_eq!(summary(settle(&claim, None, &rules)), "n = 0");
}

#[test]
fn the_variable_of_a_move_captures_no_field_of_a_sum() {
    let claim = "losing(misere(Nim(x) + G(a) + G(b))) iff x <= 1 and odd(x + min(a // 20, 1) + min(b // 20, 1))";
    assert_settles(&game("k", &["0 if k >= 20"], ""), &[[claim, "proved"]]);
}

#[test]
fn an_outcome_inside_a_definition_is_still_an_outcome() {
    let rules = rules("define: {side(n): if n = 0 then P else N}");
    assert_eq!(truth("n > 10^9 implies outcome(Nim(n)) not in {side(n)}", &rules), "n = 1000000001");
    assert_eq!(truth("outcome(Nim(n)) = side(n)", &rules), "true");
    assert_settles(&rules, &[["outcome(Nim(n)) not in {side(n)}", "n = 0"]]);
}

/// Whether the term has a translation, which must have its value, or lack one, at each small point.
fn is_translated(text: &str, rules: &Rules) -> bool {
    let meter = Meter::standard();
    let solver = Solver::new(&rules.rulebook, &meter);
    let half = solver.evaluate(&term("1/2", rules), &[]).unwrap();
    let original = term(text, rules).at(&[("h".into(), half)]);
    let Ok(translated) = theorise(&original, None, rules, |theory, _| theory.translate(&original)) else {
        return false;
    };
    for (x, y) in (0..25).map(|n| (n / 5, n % 5)) {
        let at = [("x".into(), Value::Int(x)), ("y".into(), Value::Int(y))];
        assert_eq!(solver.evaluate(&translated, &at).ok(), solver.evaluate(&original, &at).ok(), "{text} at {x}, {y}");
    }
    true
}

const SHAPES: &str = "
define: {half(n): n/2, pair(n): 'Nim(n, 2)', step(n): '(n - 1, 0)'}
games:
  G: {position: [x, y], moves: [step(x)], losing: even(x)}
  H: {position: [n], moves: [n - 1]}";

#[test]
fn a_translation_has_the_value_that_the_solver_gives() {
    let rules = rules(SHAPES);
    for text in [
        "not losing(Nim((x, y)))",
        "grundy(Nim([x, y]))",
        "losing(G((x, y)))",
        "losing(pair(x))",
        "winning(Nim(x * h))",
        "winning(Nim(half(x)))",
        "winning(Nim(2 ** (x - 1)))",
        "losing(misere(Nim(x, y)))",
        "exists k in {x/2}: winning(Nim(k))",
        "[winning(Nim(x)) for x in {x/2}][0]",
        "outcome(Nim(x, y))",
        "not outcome(Nim(x))",
        "outcome(Nim(x)) = losing(Nim(y))",
        "outcome(Nim(x)) in {true, N}",
        "exists q in options(Nim(x, y)): losing(q)",
        "forall q in options(Nim(x, y)): winning(q)",
        "exists q in options(Nim(x)): exists r in options(q): grundy(r) + 2 = grundy(q)",
    ] {
        assert!(is_translated(text, &rules), "{text}");
    }
}

#[test]
fn a_position_that_only_looks_like_a_known_shape_is_refused() {
    let rules = rules(SHAPES);
    for text in [
        "losing(G([x, y]))",
        "losing(Rook((x, y, 1, 1)))",
        "losing(Chomp([x] + [2] * y))",
        "losing(Chomp([x] + [1] * (y/2)))",
        "losing(Chomp([x] + [1] * y + [2]))",
        "losing(Chomp([x, y, 0] + [1] * 2))",
        "exists k in {(x, y)}: winning(Nim(k))",
    ] {
        assert!(!is_translated(text, &rules), "{text}");
    }
}

#[test]
fn definitions_are_opened_to_find_their_positions() {
    let rules = rules("define: {short(n): Nim(n - 1), lost(p): losing(p)}");
    assert_eq!(truth("losing(short(n)) iff n = 1", &rules), "true");
    assert_eq!(truth("lost(Nim(n)) iff n = 0", &rules), "true");
}

#[test]
fn a_proof_that_uses_a_cited_constant_is_only_cited() {
    let (rules, meter) = (Rules::default(), Meter::standard());
    let claim = term("n < 10^9 or winning(Chomp(ω, ω, ω))", &rules);
    assert_eq!(prove(&claim, &rules.rulebook, None, &meter), Ok(Truth::Holds(Grounds::Cited)));
}

#[test]
fn a_description_is_proved_for_the_aspect_and_family_that_it_is_used_for() {
    assert_settles(
        &two_heaps(""),
        &[
            ["(not losing(G(x, y))) iff x != y", "proved"],
            ["(grundy(G(x, y)) = 0 iff x = y) and x >= 0", "proved"],
            ["losing(misere(G(n, n))) iff true", "n = 0"],
            ["grundy(G(x, y) + G(u, v)) = 0", "x = 0, y = 0, u = 0, v = 1"],
        ],
    );
    let rules = Rules::default();
    let claim = term("a >= b and a > 0 implies (losing(misere(Chomp(a, b))) iff a + b = 2 or a = ω)", &rules);
    assert!(!matches!(settle(&claim, Some("ω * 2"), &rules), Ok(Settled::Proved(_))));
}

#[test]
fn a_counterexample_lies_in_the_variables_ranges() {
    let rules = two_heaps("");
    let claim = term("losing(G(x, y)) iff x = y and x != 7", &rules);
    for range in [Range::Below(Term::int(5)), Range::In(term("0..4", &rules))] {
        let settled = theorise(&claim, None, &rules, |theory, _| {
            let variables = ["x", "y"].map(|name| Variable { name: name.into(), range: range.clone() });
            theory.settle(&for_all(&variables, &claim))
        });
        assert_eq!(summary(settled), "proved");
    }
}

#[test]
fn a_counterexample_is_called_least_only_in_the_order_of_the_fields() {
    let rules = two_heaps("");
    for (claim, in_order) in [("losing(G(x, y)) iff x = 0", true), ("y = 0 iff losing(G(x, y))", false)] {
        let claim = term(claim, &rules);
        let settled = theorise(&claim, None, &rules, |theory, variables| {
            theory.discovery_steps = 0;
            theory.settle(&for_all(variables, &claim))
        });
        assert!(matches!(settled, Ok(Settled::Fails { least, .. }) if least == in_order), "{claim}: {settled:?}");
    }
}

#[test]
fn play_stays_within_a_pattern_only_if_it_is_general_and_never_splits() {
    let rules = Rules::default();
    let is_closed = |text| {
        let pattern = term(text, &rules);
        theorise(&pattern, None, &rules, |theory, _| Ok(theory.is_closed_pattern(&pattern))).unwrap()
    };
    assert_eq!(["Nim(x, y)", "Nim(x, x)", "Nim(x + 1)", "Kayles(n)"].map(is_closed), [true, false, false, false]);
}

#[test]
fn a_strategy_names_its_target_in_any_form_but_no_looser() {
    let sorted = game("x, y", &["(x - 1, y)"], "valid: x <= y\n    unordered: true\n    losing: even(x)");
    for [position, range, strategy, expected] in [
        ["Nim(x)", "true", "[0, 0][x mod 2]", "proved"],
        ["Subtraction[1](x)", "x = 1", "Nim(0)", "proved"],
        ["G(x, y)", "x <= y", "(y, x - 1)", "proved"],
        ["Nim(x) + Subtraction[1](y)", "y = 0", "(0, 0, 5)", "does not say which game"],
    ] {
        let found = strategy_summary([position, range, strategy], &sorted);
        assert!(found.contains(expected), "{position}: {strategy}: {found}");
    }
}

#[test]
fn a_theorem_holds_its_statement_and_all_that_it_rests_on() {
    let rules = two_heaps("losing: x = y");
    let claim = term("losing(G(n, n)) and grundy(Kayles(n)) <= grundy(Chomp(3, 3)) + 8", &rules);
    let Ok(Settled::Proved(theorem)) = settle(&claim, None, &rules) else { panic!() };
    assert_eq!(theorem.taken_from_solver().unwrap(), "the period of Kayles, `grundy(Chomp(3, 3))`");
    let [Premise::Termination { theorem: ends, .. }, Premise::Recurrence { theorem: recurs, .. }, ..] =
        theorem.premises()
    else {
        panic!("{:?}", theorem.premises())
    };
    let meter = Meter::standard();
    for obligation in [ends, recurs, theorem.conclusion()] {
        let at: Vec<_> = obligation.variables().iter().map(|it| (it.name.clone(), Value::Int(3))).collect();
        assert_eq!(crate::language::eval::evaluate(obligation.claim(), &at, &meter), Ok(true.into()));
    }
    let variables = theorem.conclusion().variables();
    assert_eq!(Verdict::proved(&theorem, &for_all(variables, &claim), "").status(), Status::Correct);
    let other = Verdict::proved(&theorem, &for_all(variables, &claim.negated()), "");
    assert!(other.status() == Status::Undecided && other.feedback.contains("a fault in bouton"), "{other:?}");
}
