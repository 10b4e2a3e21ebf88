//! Verdicts and their evidence, through whole exercises.

use proptest::prelude::*;

use super::*;
use crate::course::Rules;
use crate::games::solve::Solver;
use crate::grading::tests::{Asked, ask};
use crate::language::term::{Domain, Variable};
use crate::language::value::{Value, show_bindings};
use crate::meter::{Meter, on_deep_stack};
use crate::tests::{falling_rules, game, seeded, term};
use crate::verdict::{Grounds, Status};

const SQUARES: &str = "games: {G: {position: [n], moves: [n - k for k in 1..n if square(k)]}}\n";

impl Asked {
    /// `expected` is the status, then the evidence or counterexample. The feedback must have `words`.
    #[track_caller]
    fn finds(&self, answer: &str, expected: &str, words: &str) {
        let verdict = self.verdict(answer);
        let evidence = verdict.evidence().map(|evidence| evidence.to_string());
        let detail = evidence.or(verdict.counterexample.as_deref().map(show_bindings));
        let (found, feedback) = (format!("{} {}", verdict.status(), detail.unwrap_or_default()), &verdict.feedback);
        assert!(found.trim() == expected && feedback.contains(words), "{answer}: {found}: {feedback}");
    }
}

#[test]
fn a_formula_is_proved_or_refuted_at_its_least_counterexample() {
    let part = ask("ask: formula\nof: losing(Nim(x, y))");
    part.finds("x = y", "correct proved", "for all x, y");
    part.finds("x mod 8 = y mod 8", "wrong x = 0, y = 8", "Nim(0, 8) is winning: the move to Nim(0, 0) wins");
    part.finds("x = y and x != 10^9", "wrong x = 1000000000, y = 1000000000", "every move from it");
    part.finds("x = y and (x < 500 or 1/0 = 1)", "wrong x = 500, y = 500", "division by zero");
    part.finds("x = y and x * y != 10^8", "undecided", "No counterexample turned up");
    part.finds("x = y and (x < 10^6 or prime(x))", "wrong x = 1000000, y = 1000000", "");
    part.finds("x - y", "unreadable", "asks for a truth value");
    ask("ask: formula\nof: outcome(Nim(x, y))").finds("if x = y then P else N", "correct proved", "");
}

#[test]
fn a_bounded_check_is_never_called_a_proof() {
    let question = |keys| format!("{SQUARES}ask: formula\nof: losing(G(n))\n{keys}");
    let answer = "n mod 5 in {0, 2}";
    ask(&question("where: n < 25")).finds(answer, "correct computed", "all 25 cases");
    ask(&question("where: n < 25 and prime(n)")).finds(answer, "correct computed", "all 9 cases");
    ask(&question("for: n in 3..24")).finds(answer, "correct computed", "all 22 cases");
    ask(&question("tested-up-to: 20")).finds(answer, "wrong n = 25", "");
    let primes = |keys| format!("ask: formula\nof: prime(n * n - 1)\n{keys}");
    let part = ask(&primes("tested-up-to: 50"));
    part.finds("n = 2", "correct tested", "not a proof");
    part.finds("n = 2 or n > 10^5", "wrong n = 100001", "");
    ask(&primes("")).finds("n = 2", "undecided", "No proof was found");
    ask(&primes("where: n > 60\ntested-up-to: 50")).finds("false", "undecided", "No values up to 50");
    ask(&primes("for: n < ω*2\nwhere: n < ω")).finds("n = 2", "undecided", "");
}

#[test]
fn the_random_points_never_change() {
    let rare = "if n > 10^6 and popcount(n*n) > 3 and (n*n*n + 7n) mod 101 = 7 then 5 else n mod 2";
    ask("ask: formula\nof: n mod 2\ntested-up-to: 100").finds(rare, "wrong n = 6146522", "");
}

#[test]
fn a_missing_proof_is_explained_in_the_games_own_names() {
    let part = "games: {G: {position: [n], moves: [n - k*k*k - 1 for k in 0..n]}}\nask: formula\nof: losing(G(n))\nwhere: n = 0 or n > 10^9";
    ask(part).finds("n = 0", "undecided", "`n - k * k * k");
}

#[test]
fn only_positions_that_evaluation_reaches_narrow_the_range() {
    ask("ask: formula\nof: losing(Nim(n - 3))").finds("n <= 3", "correct proved", "");
    ask("ask: formula\nof: n < 3 or losing(Nim(n - 3))").finds("n = 3", "wrong n = 0", "");
    ask("ask: formula\nof: losing(Chomp(a, b))\nwhere: b // a = 0").finds("a = b + 1", "correct proved", "");
    let strays = "ask: claim\nclaim: \"forall n: exists k in 0..n: losing(Nim(n - 2k))\"";
    ask(strays).finds("true", "undecided", "Nim(-1) is not a position");
    ask("ask: formula\nof: losing(Rook(x + 9, y))").finds("true", "undecided", "no values");
    ask("ask: formula\nof: 1 // (n - 2)").finds("0", "undecided", "division by zero, at n = 2");
}

#[test]
fn a_position_under_a_binder_narrows_the_range_only_where_some_value_reaches_it() {
    for binder in ["exists k < n:", "exists k: k < n and", "exists k in 0..n: k != n and"] {
        let part = ask(&format!("ask: claim\nclaim: 'forall n: {binder} grundy(Nim(n - 2)) = k'"));
        part.finds("true", "wrong n = 0", "");
        part.finds("false: n = 0", "correct computed", "");
        part.finds("false: n = 1", "wrong", "Nim(-1) is not a position");
    }
}

#[test]
fn a_test_covers_the_whole_of_a_dependent_range() {
    let part = |range| ask(&format!("ask: formula\nof: d * n\nfor: 'n in nat, d in {range}'\ntested-up-to: 20"));
    part("-n..n").finds("abs(d) * n", "wrong n = 1, d = -1", "");
    part("-n..n").finds("n * max(d, -n)", "correct tested", "(441 cases)");
    part("{n, n + 1/2}").finds("n * n", "undecided", "would miss values");
}

#[test]
fn a_bound_means_the_same_wherever_its_value_comes_from() {
    let above = "define: {'fixed(a)': 'exists b <= a: 1 + b = b'}\n";
    ask(&format!("{above}ask: formula\nof: fixed(a)\nfor: a < ω^2")).finds("a >= ω", "correct proved", "");
    ask("ask: formula\nof: a >= ω\nfor: a < ω^2").finds("exists b <= a: 1 + b = b", "correct proved", "");
    ask("ask: formula\nof: b < a\nfor: b <= a, a < ω^2").finds("b != a", "correct proved", "");
    ask("ask: formula\nof: even(n)").finds("exists k <= n/2: n = 2k", "correct proved", "");
    let part = ask("ask: claim\nclaim: 'forall a >= ω: 1 + a = a + 1'");
    part.finds("true", "wrong a = ω", "");
    part.finds("false: a = ω^2", "correct computed", "");
}

#[test]
fn a_bare_modulus_is_read_as_a_congruence_or_not_at_all() {
    let part = ask("params: {m: [4]}\nask: formula\nof: losing(Subtraction[1..m - 1](n + 2))");
    part.finds("n + 2 = 0 mod m", "correct proved", "");
    part.finds("n = 2 mod m", "correct proved", "");
    part.finds("n = 2 mod (m + 0)", "unreadable", "it could mean `n = 2 (mod (m + 0))`");
}

#[test]
fn an_outcome_is_no_truth_value() {
    let part = ask("ask: formula\nof: outcome(Nim(x, y))\nwhere: x >= 1000");
    part.finds("x = y", "unreadable", "asks for an outcome");
    part.finds("[P, N][min(x ⊕ y, 1)]", "correct proved", "");
    ask("ask: claim\nclaim: 'forall n: n < 10^9 or outcome(Nim(n)) in {false, P}'").finds(
        "true",
        "wrong n = 1000000000",
        "",
    );
}

#[test]
fn a_variable_that_is_no_number_is_not_taken_for_one() {
    let part = ask("ask: claim\nclaim: 'forall n: forall t in {(1, 1), (2, 2)}: n < 500 or losing(Nim(t))'");
    part.finds("false", "undecided", "`t` in Nim is not a number");
}

#[test]
fn a_call_has_no_value_if_an_argument_has_none() {
    let part =
        "define: {'lost(n, m)': 'losing(Nim(n, n)) or m > 0'}\nask: claim\nclaim: 'forall n: lost(n, 1 / (n - 900))'";
    ask(part).finds("true", "undecided", "division by zero, at n = 900");
}

#[test]
fn a_citation_travels_with_whatever_rests_on_it() {
    let claim = |claim| ask(&format!("ask: claim\nclaim: '{claim}'"));
    claim("exists a < ω^ω + 1: a > 1 and losing(Chomp(a, a, a))").finds("true", "correct cited", "");
    claim("losing(Chomp(ω, ω, ω))").finds("false", "correct cited", "");
    claim("forall n: n != 10^9 or losing(Chomp(ω, ω, ω))").finds("false: n = 10^9", "correct cited", "");
    claim("forall n < count(winning_moves(Chomp(ω, ω, 1))) + (if losing(Chomp(ω, ω, ω)) then 1 else 2): n < 99").finds(
        "true",
        "correct cited",
        "",
    );
    claim("forall n: grundy(Kayles(n)) <= 8").finds(
        "true",
        "correct proved",
        "takes the period of Kayles from the solver",
    );
}

/// The prover is given one claim and the evaluator another, as if one of them had a fault.
#[test]
fn a_disagreement_between_the_engines_is_undecided_and_named() {
    let (rules, meter) = (Rules::default(), Meter::standard());
    let context = Context { rules: &rules.rulebook, budget: SharedBudget::ChargedTo(&meter) };
    for (proved, evaluated, words) in [
        (
            "forall n: n >= 0",
            "n != 10^9 + 1 or n <= 10^9",
            "finds it right, but evaluation finds it wrong at n = 1000000001",
        ),
        ("forall n < ω^2: n >= 0", "n + 1 = 1 + n", "finds it right, but evaluation finds it wrong at n = ω"),
        ("forall n: n >= 0", "1 / (n - 5000) != 0", "finds it right, but evaluation finds it wrong at n = 5000"),
        ("forall n: n != 777", "n >= 0", "finds it wrong, but evaluation finds it right at n = 777"),
    ] {
        let statement = &truth::statement_of(&term(proved, &rules));
        let goal = goal::UniversalGoal::new(
            context,
            goal::GoalKind::Claim,
            &term(evaluated, &rules),
            statement.domain.clone(),
            None,
        );
        let compare = &|_: &Solver, _: &[Value], truth: &Value| Ok((*truth != Value::Bool(true)).then_some(()));
        let judgement = stages::judge(&goal.unwrap(), context, &meter, &candidate::Candidate { statement, compare });
        let verdict = verdict_on(
            judgement,
            statement,
            &Setting { rules: rules.rulebook.clone(), budget: Budget::STANDARD, tested_up_to: None },
            |_| Verdict::wrong(""),
        );
        let feedback = &verdict.feedback;
        assert_eq!(verdict.status(), Status::Undecided, "{evaluated}: {feedback}");
        assert!(feedback.contains(words) && feedback.contains("a fault in bouton"), "{evaluated}: {feedback}");
    }
}

#[test]
fn a_strategy_is_refuted_by_a_game() {
    let part = ask("ask: strategy\nposition: Nim(x, y)\nfrom: Nim(3, 2)");
    part.finds("(min(x, y), min(x, y))", "correct computed", "Playing first");
    part.finds(
        "(y, y)",
        "wrong x = 0, y = 2",
        "your opponent moves to Nim(0, 2)\n  your strategy says Nim(2, 2), which is not a legal move",
    );
    part.finds("if x > 0 then (x - 1, y) else (x, y - 1)", "wrong x = 0, y = 2", "you have no move, and lose");
    part.finds("(x - 9, y)", "wrong x = 3, y = 2", "Nim(-6, 2) is not a position");
    let part = ask("ask: strategy\nposition: misere(Nim(n))\nfrom: misere(Nim(2))");
    part.finds("1", "correct computed", "");
    part.finds("0", "wrong n = 2", "wins in misère play");
    let part = ask("ask: strategy\nposition: Kayles(n)\nfrom: Kayles(3)");
    part.finds("if n = 3 then (1, 1) else 0", "correct computed", "");
    let part = ask("ask: strategy\nposition: Kayles(n)\nfrom: Kayles(7)");
    part.finds("(3, 3)", "undecided", "not of the form Kayles(n)");
    let part = ask("ask: strategy\nposition: Nim(x, y)\nfrom: Nim(2^70, 2^71)");
    part.finds("(min(x, y), min(x, y))", "correct proved", "");
    let part = ask("ask: strategy\nposition: Subtraction[1, 2](n)");
    part.finds("n - n mod 3", "correct proved", "");
    part.finds("n - 1", "wrong n = 2", "is winning, but");
}

#[test]
fn a_counterexample_must_be_real_and_in_range() {
    let part = ask("ask: claim\nclaim: \"forall n in 5..10^30: losing(Nim(n, 7)) or n > 8\"");
    part.finds("false: n = 8", "correct computed", "");
    part.finds("false: n = 7", "wrong", "holds there");
    part.finds("false: n = 2", "wrong", "not about that value");
    part.finds("false", "partial", "false: n = …");
    part.finds("true", "wrong n = 5", "");
    let part = ask("ask: claim\nclaim: \"exists x: forall y: y <= x\"");
    part.finds("false", "correct proved", "");
    part.finds("true", "wrong", "");
    let part = ask("ask: claim\nclaim: \"forall n: not prime(n * n)\"\ntested-up-to: 9");
    part.finds("true", "correct tested", "");
    part.finds("false", "undecided", "");
    let far = "games: {G: {position: [n], moves: [k for k in 0..n - 1]}}\nask: claim\nclaim: \"forall n: winning(G(n)) iff n != 0 and n != 2^70\"";
    let part = ask(far);
    part.finds("false: n = 2^70", "correct computed", "");
    part.finds("false: n = 2^71", "wrong", "holds there");
}

#[test]
fn claims_are_searched_through_every_kind_of_range() {
    let rules = Rules::default();
    for [claim, expected] in [
        ["forall s in {{1, 2}, {3}}: forall x in s: x < 3", "s = {3}, x = 3"],
        ["forall n in 1..5: forall k in -n..n: k * k * k >= 0 - 100", "n = 5, k = -5"],
        ["forall n in 1..20: forall k < n: not prime(k * n) or k = 1", "Holds(Computed)"],
        ["n < 40 implies prime(n*n + n + 41)", "Holds(Computed)"],
        ["exists x, y: prime(x * x + y * y) and x > 70 and y > 70", "Holds(Computed)"],
        ["losing(Chomp(ω^ω, ω^ω, ω^ω))", "Holds(Cited)"],
    ] {
        let found = match prove(&term(claim, &rules), &rules.rulebook, None, &Meter::standard()).unwrap() {
            Truth::Refuted { at, .. } => show_bindings(&at),
            truth => format!("{truth:?}"),
        };
        assert_eq!(found, expected, "{claim}");
    }
}

#[test]
fn false_lines_of_a_game_are_refuted() {
    for (moves, line, refuted, words) in [
        ("(x - 1, y)", "losing: odd(x)", true, "`losing` is false at G(0, 0), which is losing"),
        ("(x - 1, y)", "losing: even(x) and y != 2^70", true, "1180591620717411303424"),
        ("(x - 1, y) if not prime(y * y)", "losing: even(x)", false, "is not proved"),
        ("(x - 1, y + 1)", "decreases: x + y", true, "the move G(1, 0) -> G(0, 1) takes it from 1 to 1"),
        ("(x - 1, y * y)", "decreases: y", true, "from 0 to 0"),
        ("(x - 2, y) if y", "decreases: x", false, "a proof takes every field to be a natural"),
        ("(x - k, y) for k in y if k > 0", "decreases: x", false, "`in` needs a set or a list"),
        ("(x - 1, y)", "decreases: x + 1 // y", true, "`decreases` fails at G(1, 0)"),
        ("(x, y - 1)", "unordered: true\n    valid: x <= y", true, "drops a move from G(1, 1) to G(0, 1)"),
        ("(x - 1, y)", "unordered: true\n    valid: x >= y", true, "drops a move from G(1, 1) to G(1, 0)"),
        ("(x - 1, y)", "unordered: true", true, "G(1, 0) and G(0, 1) have different moves"),
    ] {
        let findings = check_games(&game("x, y", &[moves], line).rulebook, Budget::STANDARD);
        assert!(
            matches!(&findings[..], [only] if only.refuted == refuted && only.message.contains(words)),
            "{line}: {findings:?}"
        );
    }
    let sound = game("x, y", &["(x - 1, y + 1)"], "decreases: (x, y)\n    losing: even(x)");
    assert_eq!(check_games(&sound.rulebook, Budget::STANDARD), []);
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_strategy_from_a_start_is_right_exactly_when_no_defence_beats_it(moves in falling_rules(), taken in (0..3, 0..3), x in 0..6, y in 0..6) {
        let (rules, meter) = (game("x, y", &moves, ""), Meter::standard());
        let naive = Solver::naive(&rules.rulebook, &meter);
        let Value::Position(start) = naive.evaluate(&term(&format!("G({x}, {y})"), &rules), &[])? else { unreachable!() };
        let strategy = term(&format!("if x > y then G(x - {}, y) else G(x, y - {})", taken.0, taken.1), &rules);
        let mut turns = if naive.grundy(&start)? == Value::Int(0) { naive.options(&start)? } else { vec![(*start).clone()] };
        let mut wins = true;
        while let Some(turn) = turns.pop() {
            let at: Bindings = ["x", "y"].map(Name::from).into_iter().zip(turn.summands[0].fields.iter().cloned()).collect();
            match naive.evaluate(&strategy, &at) {
                Ok(Value::Position(target)) if naive.options(&turn)?.contains(&target) => turns.extend(naive.options(&target)?),
                _ => wins = false,
            }
        }
        let position = term("G(x, y)", &rules);
        let variables = position.free_variables().into_iter().map(|name| Variable { name, range: crate::language::term::Range::Naturals }).collect();
        let setting = Setting { rules: rules.rulebook.clone(), budget: Budget::STANDARD, tested_up_to: None };
        let question = on_deep_stack(|| StrategyQuestion::prepare(setting, position, Domain { variables, condition: None }, Some((*start).clone())))?;
        prop_assert_eq!(on_deep_stack(|| question.judge(&strategy)).status(), if wins { Status::Correct } else { Status::Wrong });
    }
}

#[test]
fn the_values_of_partisan_games_are_compared_with_numbers() {
    let claim = |claim| ask(&format!("ask: claim\nclaim: '{claim}'"));
    claim("forall n in 1..5: canonical(Conway(↑)) < n").finds("true", "correct proved", "");
    claim("forall n in 0..5: canonical(Conway(↑)) < n").finds("true", "wrong n = 0", "");
    claim("forall n in 0..1: (forall k: k + n >= k) and canonical(Conway(*)) != n").finds("true", "correct proved", "");
}

#[test]
fn leaving_out_an_option_that_was_only_tested_is_not_wrong() {
    // The first option fails at n = 226153980.
    let part = ask("ask: choice\noptions: {a: 'forall n: n = 0 or not square(61n^2 + 1)', b: 1 = 1}\ntested-up-to: 9");
    part.finds("b", "undecided", "not proved");
    part.finds("a", "partial", "");
}

#[test]
fn a_claim_whose_positions_are_never_valid_is_not_true() {
    let claim = |claim| ask(&format!("ask: claim\nclaim: '{claim}'"));
    claim("forall n in 1..5: losing(Chomp(n, 9))").finds("true", "undecided", "no values");
    claim("forall n in 1..0: losing(Chomp(n, 9))").finds("true", "correct proved", "");
    for never in [
        "forall n in 1..400: losing(Chomp(n, 900, 900))",
        "forall n in 1..5: forall m in 1000..1000 + n: losing(Chomp(n, m))",
        "forall n, m: n < m implies losing(Chomp(n, m))",
        "forall n: n < 5 implies losing(Chomp(n, 9, 9))",
    ] {
        claim(never).finds("true", "undecided", "no values");
    }
    claim("forall n: n < 0 implies losing(Chomp(n, 9))").finds("true", "correct proved", "");
    claim("forall n: n > 5 implies winning(Chomp(n, 900)) or n = 901").finds("true", "correct proved", "");
    claim("forall n in 1..400: winning(Chomp(n, 400, 400))").finds("true", "correct computed", "");
}

#[test]
fn a_claim_is_undecided_until_its_positions_are_seen_to_be_valid() {
    let found = |text: &str| {
        let rules = Rules::default();
        prove(&term(text, &rules), &rules.rulebook, Some(500), &Meter::with_limits(1_000_000, 1 << 26))
    };
    let never = found("prime(n) implies losing(Nim(-1 - n * n))");
    assert!(matches!(&never, Ok(Truth::Undecided(why)) if why.contains("positions valid")), "{never:?}");
    assert_eq!(found("prime(n) implies winning(Nim(n * n - 400 * 400))"), Ok(Truth::Holds(Grounds::Tested)));
}

#[test]
fn a_later_bound_does_not_hide_where_an_earlier_condition_has_no_value() {
    let found = |text: &str| {
        let rules = Rules::default();
        prove(&term(text, &rules), &rules.rulebook, None, &Meter::with_limits(1_000_000, 1 << 26)).unwrap()
    };
    for faulty in [
        "prime(1000 // (n - 2000)) and n < 5 implies n < 5",
        "prime(n) implies prime(n mod (2003 - n)) implies n < 5 implies n < 5",
    ] {
        let truth = found(faulty);
        assert!(matches!(truth, Truth::Refuted { fault: Some(_), .. }), "{faulty}: {truth:?}");
    }
    for test in [
        "prime(popcount(2000 - n) * n)",
        "exists k in 1..2: prime(n * k // (n - 1000k))",
        "prime(n) or (if n = 70000 then true else 1) + 1 > 0",
        "prime(n) or (if n = 70000 then n else true)",
        "prime(n) or n != 70000 or count(n) = 1",
        "prime(n) or n != 70000 or (n, 1) = [n, 1]",
        "prime(n) or n != 70000 or exists (i, j) in {(n, 1, 2)}: i = j",
        "prime(n) or n != 70000 or exists k in n + 1: k = 1",
    ] {
        assert!(!matches!(found(&format!("({test}) and n < 5 implies n < 5")), Truth::Holds(_)), "{test}");
    }
    for sound in [
        "prime(n * n - 2) and not square(n / 2) and n < 9 implies n != 4",
        "prime(k) and n mod k = 0 and n < 9 and k < 9 implies n != 1",
        "k > 0 and prime(n mod k) and n < 9 and k < 9 implies n > 1",
        "(forall k in 2..n - 1: n mod k != 0) and n < 9 implies n != 4",
        "prime(n) and n < 9 and prime(1000 // (n - 10^30)) implies n > 1",
    ] {
        assert_eq!(found(sound), Truth::Holds(Grounds::Computed), "{sound}");
    }
}

#[test]
fn an_unordered_position_may_be_named_in_any_order() {
    let rules = "moves: ['(min(k, y), max(k, y)) for k in 0..x - 1', '(min(x, k), max(x, k)) for k in 0..y - 1']";
    let game = format!("games: {{G: {{position: [x, y], unordered: true, valid: x <= y, {rules}}}}}");
    let part = ask(&format!("{game}\nask: move\nposition: G(2, 6) + Nim(7)"));
    part.finds("G(5, 2) + Nim(7)", "correct computed", "");
    part.finds("G(4, 2) + Nim(7)", "wrong", "winning for your opponent");
    let part = ask(&format!("{game}\nask: strategy\nposition: G(0, y) + Nim(1)\nwhere: y > 1"));
    part.finds("G(1, 0) + Nim(1)", "correct proved", "");
    part.finds("G(2, 0) + Nim(1)", "wrong y = 2", "");
    let part = ask(&format!("{game}\nask: value\nof: winning_moves(G(0, 3) + Nim(1))"));
    part.finds("{G(1, 0) + Nim(1)}", "correct computed", "");
}

#[test]
fn a_strategy_may_move_to_a_sum_of_no_positions() {
    let game =
        "games: {G: {position: [n], valid: n >= 1, moves: ['sum(G(h) for h in [n - k] if h >= 1) for k in 1..n']}}";
    let part = ask(&format!("{game}\nask: strategy\nposition: G(n)\nwhere: n < 6"));
    part.finds("sum(G(h) for h in [n] if h < 0)", "correct computed", "");
}

#[test]
fn a_budget_that_ends_anywhere_leaves_a_claim_undecided_or_rightly_settled() {
    let rules = game("x, y", &["(x - 1, y)", "(x, y - 2)"], "valid: x + y != 7");
    for (claim, holds) in [
        ("forall x, y < 5: losing(Nim(x, y)) iff x = y", true),
        ("forall n in 1..4: n < 4 implies winning(Chomp(n + 1, 2, 2)) or n = 0", false),
        ("forall x < 4: grundy(G(x, 1)) = x mod 2", true),
        ("x < 9 and prime(x) implies x * x != 49", false),
        ("exists n: n > 5 and losing(misere(Subtraction[1, 3](n)))", true),
    ] {
        let (claim, mut settled) = (term(claim, &rules), 0);
        for steps in std::iter::successors(Some(40), |steps| Some(steps + steps / 5)).take_while(|&it| it < 400_000) {
            match prove(&claim, &rules.rulebook, None, &Meter::with_limits(steps, 1 << 26)) {
                Ok(Truth::Undecided(reason)) => assert!(!reason.contains("fault"), "{claim}, {steps}: {reason}"),
                Err(fault) => assert!(fault.is_exhaustion(), "{claim}, {steps}: {fault}"),
                Ok(truth) => {
                    assert_eq!(!matches!(truth, Truth::Refuted { .. }), holds, "{claim}, {steps}");
                    settled += 1;
                }
            }
        }
        assert!(settled > 0, "{claim}");
    }
}

#[test]
fn an_empty_heap_in_a_strategy_must_be_a_position() {
    let game = "games: {G: {position: [n], valid: n >= 1, unordered: true, moves: [k for k in 1..n - 1]}}";
    let part = ask(&format!("{game}\nask: strategy\nposition: G(n)"));
    part.finds("G(1)", "correct proved", "");
    part.finds("if n > 10^6 then G(1, 0) else G(1)", "wrong n = 1000001", "");
}

#[test]
fn one_side_may_pass_without_a_loop() {
    let game = "games: {G: {position: [n], won-if: false, left: [n - 1, n if n > 0], right: [n - 1]}}";
    ask(&format!("{game}\nask: move\nposition: G(2)\nmover: left")).finds("G(2)", "correct computed", "");
}
