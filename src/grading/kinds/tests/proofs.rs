//! Facts from the rules, from earlier parts and in a model, through the whole grader and `check`.

use proptest::prelude::*;

use crate::course::tests::course;
use crate::course::{Course, Footing, Question, Source};
use crate::games::solve::Solver;
use crate::grading::audit::check;
use crate::grading::tests::ask;
use crate::language::term::Quantifier;
use crate::language::value::Value;
use crate::meter::Meter;
use crate::tests::{falling_rules, seeded};
use crate::verdict::Status::*;

fn with_moves_of(position: &str, rules: &str) -> Course {
    course(&format!("title: t\nask: proof\nclaim: 'true'\nfacts:\n  rule: {{moves-of: '{position}'}}\n{rules}"))
}

/// The fact as a sheet prints it, once the naive solver has agreed with it at small values.
fn confirmed(course: &Course) -> String {
    let drawn = course.exercises()[0].draw(0).unwrap();
    let Question::Proof(keys) = &drawn.parts[0].question else { panic!() };
    let (fact, meter) = (&keys.problem.facts()[0].written, Meter::standard());
    let ((variables, body), naive) = (fact.opening(Quantifier::Forall), Solver::naive(&drawn.rules.rulebook, &meter));
    for code in 0..5i64.pow(variables.len() as u32) {
        let at: Vec<_> = variables
            .iter()
            .zip(0..)
            .map(|(it, place)| (it.name.clone(), Value::Int(code / 5i64.pow(place) % 5)))
            .collect();
        assert_eq!(naive.evaluate(body, &at), Ok(Value::Bool(true)), "{fact} at {at:?}");
    }
    assert!(matches!(keys.facts[0].1, Footing::Rules { is_proved: true }), "{fact}");
    drawn.parts[0].statement.iter().find_map(|line| line.trim().strip_prefix("rule: ")).unwrap().into()
}

#[test]
fn the_moves_of_each_built_in_game_are_its_recurrence() {
    let nim = "forall x, y: losing(Nim(x, y)) iff (forall a < x: not losing(Nim(a, y))) and (forall a < y: not losing(Nim(x, a)))";
    assert_eq!(confirmed(&with_moves_of("Nim(x, y)", "")), nim);
    for position in [
        "Nim(a, k, 2)",
        "misere(Nim(x, y))",
        "Nim(x) + Kayles(y)",
        "Subtraction[1, 3](n, m)",
        "Subtraction[1..p](n)",
        "Wythoff(x, y)",
        "Rook(x, y)",
        "GrundysGame(n + 2)",
        "Chomp(a, b)",
        "Chomp(a)",
        "Chomp([a] + [1] * t)",
        "Chomp([a, b] + [1] * t)",
        "Nim(x - y)",
    ] {
        confirmed(&with_moves_of(position, ""));
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn the_moves_of_random_rules_agree_with_the_naive_solver(rules in falling_rules(), misere: bool, valid: bool) {
        let game = format!("games:\n  G:\n    position: [x, y]\n    moves: {rules:?}\n    valid: {}", if valid { "x != y + 2" } else { "true" });
        confirmed(&with_moves_of(if misere { "misere(G(y, k))" } else { "G(x, y)" }, &game));
    }
}

#[test]
fn the_recurrence_of_a_game_that_need_not_end_proves_nothing() {
    let part = ask(
        "games: {G: {position: n, moves: [n]}}\nask: proof\nsteps: natural\nclaim: 'forall x: x = 1'\nfacts: {rule: {moves-of: G(n)}}",
    );
    part.grades(Undecided, "the exercise is faulty", &["let x\nlosing(G(x)) by rule\ncontradiction by rule"]);
}

#[test]
fn ordinal_heaps_have_their_recurrence_too() {
    let part = ask(
        "ask: proof\nsteps: natural\nclaim: 'forall x in ordinal: losing(Nim(x, x))'\nfacts: {nim: {moves-of: 'Nim(x, y)', for: 'x, y in ordinal'}}",
    );
    let proof = "induct x\nclaim forall a < x: winning(Nim(a, x)) and winning(Nim(x, a))\n let a < x\n losing(Nim(a, a)) by smaller\n qed by nim\nso qed by nim";
    part.grades(Correct, "", &[proof]);
}

const FIRST: &str = "title: t\nsteps: natural\nparts:
  one: {ask: proof, symbols: {p: '(nat) -> bool'}, claim: 'p(1)', facts: {start: 'p(0)', up: 'forall x: p(x) implies p(x + 1)'}}\n";

fn load(second: &str) -> Result<Course, String> {
    let sources = [
        ("a.yaml", format!("{FIRST}  own: {{ask: proof, claim: d = 1}}\ndefine: {{d: 1}}")),
        ("b.yaml", format!("title: t\nask: proof\n{second}")),
    ];
    Course::from_sources(".", sources.map(|(name, text)| Source::new(name, text)).into())
        .map_err(|error| error.to_string())
}

#[test]
fn a_part_inherits_the_assumptions_of_those_that_it_uses() {
    let course = load("uses: [a.one]\nclaim: p(1) or p(2)").unwrap();
    let verdict = crate::Grader::new(&course).answer(course.part("b").unwrap(), None, "qed by one");
    assert!(verdict.feedback.ends_with("proved: one, a.one.start, a.one.up."), "{}", verdict.feedback);
    for (second, reason) in [
        ("uses: [b]\nclaim: 'true'", "no proof called `b` comes before"),
        ("uses: [a.own]\nclaim: 'true'", "mentions `d`"),
        ("uses: [a.one]\nclaim: 'true'\nsymbols: {p: nat}", "declares `p` differently"),
        ("uses: [a.one]\nclaim: 'true'\nfacts: {one: 'true'}", "`one` is used twice"),
        ("claim: 'true'\nfacts: {rule: {moves-of: 'Chomp(a, b, c)'}}", "cannot be written as a fact"),
        ("claim: 'true'\nmodel: {p: 1}", "not among the `symbols`"),
        ("claim: 'true'\none-step: perhaps", "`true` or `false`"),
        ("claim: 'true'\nsteps: easy", "unknown kind of steps"),
    ] {
        assert!(load(second).unwrap_err().contains(reason), "{second}");
    }
}

fn checked(fact: &str) -> String {
    let symbols = "{position: sort, move: '(position, position) -> bool', losing: '(position) -> bool', bar: '(ordinal) -> position', f: '(nat) -> nat'}";
    let model = "{'move(g, h)': h in options(g), 'bar(x)': 'Chomp(x, x)'}";
    check(&course(&format!(
        "title: t\nask: proof\nclaim: f(0) = 1\nsymbols: {symbols}\nmodel: {model}\nfacts: {{it: '{fact}'}}"
    )))
    .to_string()
}

#[test]
fn facts_are_tried_in_their_model() {
    for (fact, finding) in [
        (
            "forall g in position: not losing(g) implies exists h in position: move(g, h) and losing(h)",
            "tried in the model",
        ),
        ("forall g in position: exists h in position: move(g, h) and losing(h)", "is false in the model at g = "),
        ("forall x in ordinal: x >= 1 implies not losing(bar(x))", "is false in the model at x = ω"),
        ("forall x: x >= 1 implies exists y: losing(bar(y))", "seems false in the model at x = 1"),
        ("forall x: x > 100 implies losing(bar(x))", "facts assumed: it"),
        ("forall x: f(x) = x + 1", "facts assumed: it"),
    ] {
        assert!(checked(fact).contains(finding), "{fact}\n{}", checked(fact));
    }
    assert!(checked("f(1) = 1").contains("has no `solution`"));
    assert!(checked("forall x: f(x) = 1").contains("`qed by it` is accepted"));
    let meant = course("title: t\nask: proof\nclaim: 1 = 1\nsolution: qed\none-step: true");
    assert!(!check(&meant).to_string().contains("warning"));
}

#[test]
fn only_a_decisive_position_is_winning_whenever_it_is_not_losing() {
    let games = "games: {G: {position: n, moves: [n - 1], drawn-if: n = 10000}}\ndefine: {H(n): G(n), K(n): Nim(n) + Kayles(n)}";
    for (position, status) in
        [("G(n)", Wrong), ("H(n)", Wrong), ("Conway(1)", Wrong), ("[G(n)][0]", Wrong), ("misere(K(n))", Correct)]
    {
        let claim = format!("forall n: winning({position}) or losing({position})");
        ask(&format!("{games}\nask: proof\nsteps: natural\nclaim: '{claim}'")).grades(status, "", &["let n"]);
    }
}

#[test]
fn a_bound_that_a_definition_makes_infinite_has_ordinals_below_it() {
    for top in ["ω * (3 - 1)", "ω + abs(2 - 1)", "other / 1"] {
        let keys = "symbols: {p: '(ordinal) -> bool'}\nfacts: {f: 'forall n: p(n)'}\nclaim: 'forall a < top: p(a)'";
        ask(&format!("define: {{top: {top}, other: ω}}\nask: proof\n{keys}")).grades(
            Wrong,
            "does not follow",
            &["fix a\nqed by f"],
        );
    }
}

fn stated(fact: &str) -> String {
    let games = "games: {G: {position: [x, y], valid: prime(x), left: ['(x, y - 1)'], right: []}}\ndefine: {R(n): 'Rook(n, 1)'}";
    let course = course(&format!("title: t\n{games}\nask: proof\nclaim: 'true'\nfacts: {{it: '{fact}'}}"));
    let lines = &course.exercises()[0].draw(0).unwrap().parts[0].statement;
    lines.iter().find_map(|line| line.trim().strip_prefix("it: ")).unwrap().into()
}

#[test]
fn a_statement_says_where_its_positions_are_valid() {
    for (fact, shown) in [
        ("forall n: losing(Nim(n - 1)) iff n = 1", "forall n: n >= 1 implies (losing(Nim(n - 1)) iff n = 1)"),
        ("forall n: n > 0 implies winning(R(n))", "forall n: n > 0 and 8 >= n implies winning(R(n))"),
        ("forall a, b: winning(Chomp(a, b, b))", "forall a, b: a >= 1 and a >= b implies winning(Chomp(a, b, b))"),
        ("forall x: losing(G(x, 0))", "forall x: prime(x) implies losing(G(x, 0))"),
        (
            "forall n: n = 1 or winning(Nim(n - 1))",
            "forall n: (not (n = 1) implies n >= 1) implies n = 1 or winning(Nim(n - 1))",
        ),
        ("forall k: losing(Subtraction[k](0))", "forall k: k >= 1 implies losing(Subtraction[k](0))"),
        (
            "forall x in ordinal: winning(Kayles(x + 1))",
            "forall x in ordinal: x + 1 < ω implies winning(Kayles(x + 1))",
        ),
        ("forall x in ordinal: winning(Chomp(x + 2, x))", ""),
        ("forall n: n = 0 or winning(Nim(n - 1, n))", ""),
        ("forall n: square(n) and n > 2 implies winning(Nim(n - 1))", ""),
        ("forall x, a in ordinal: a < x implies winning(Chomp(x, a) + Nim(a))", ""),
    ] {
        let shown = if shown.is_empty() { fact } else { shown };
        assert_eq!([stated(fact), stated(shown)], [shown, shown]);
    }
}

#[test]
fn a_fact_says_nothing_of_an_invalid_position() {
    let facts = "facts: {diagonal: 'forall x, y: losing(Rook(x, y)) iff x = y', top: 'forall x: winning(Rook(x, 8)) iff x < 8'}";
    let about = |claim| {
        ask(&format!(
            "ask: proof\nsteps: natural\nrules: [arithmetic]\nsymbols: {{p: bool}}\n{facts}\nclaim: '{claim}'"
        ))
    };
    about("p").grades(
        Wrong,
        "does not follow",
        &["not losing(Rook(9, 8)) by diagonal\nnot winning(Rook(9, 8)) by top\nqed"],
    );
    let verdict = about("forall x: losing(Rook(x, x))").verdict("let x\nqed by diagonal");
    assert!(verdict.status() == Correct && !verdict.feedback.contains("assumed"), "{}", verdict.feedback);
    let finding = |fact| {
        check(&course(&format!("title: t\nask: proof\nsteps: natural\nclaim: 'true'\nfacts: {{it: '{fact}'}}")))
            .to_string()
    };
    // No condition can be written for a board of any height.
    assert!(finding("forall a < 3: forall k < 3: losing(Chomp([a] * k)) iff a * k = 1").contains("is not a position"));
    assert!(finding("forall n, m: n < m implies losing(Chomp(n, m))").contains("has no value"));
}

#[test]
fn a_fact_that_tells_equal_positions_apart_is_only_assumed() {
    let keys = "games: {H: {position: n, moves: [n - 1]}}\nask: proof\nclaim: 'true'";
    let facts = "facts: {same: 'H(0, 2) = H(2)', apart: '{H(0, 2), H(1)}[0] != {H(2), H(1)}[0]'}";
    let report = check(&course(&format!("title: t\n{keys}\n{facts}"))).to_string();
    assert!(report.contains("facts proved: same\n") && report.contains("found: apart"), "{report}");
}

#[test]
fn a_cited_proof_need_not_say_that_its_positions_are_valid() {
    let two = "forall a, b: losing(Chomp(a, b)) iff a = b + 1";
    let about = |fact, claim| ask(&format!("ask: proof\nfacts: {{it: '{fact}'}}\nclaim: '{claim}'"));
    for (fact, claim, proof) in [
        (two, "forall n: losing(Chomp(n + 1, n))", "fix n\nqed by it"),
        (two, "forall y in ordinal: y = y and losing(Chomp(2 + 1, 2))", "fix y\nqed by it"),
        ("forall x, y: losing(Rook(x, y)) iff x = y", "losing(Rook(3, 3))", "qed by it"),
    ] {
        about(fact, claim).grades(Correct, "", &[proof]);
    }
    about(two, "forall a, b: losing(Chomp(a, b)) implies a = b + 1").grades(
        Correct,
        "",
        &[
            "fix a, b\nassume h: losing(Chomp(a, b))\nqed by it, h",
            "fix x\nfix y\nassume h: losing(Chomp(x, y))\nhave k: x = y + 1 by it, h\nqed by k", "# Two rows\n1. Fix a, b in nat\n2. assume h: losing(Chomp(a, b))\n3. have k: a = b + 1 by it, h\n4. qed by k",
        ],
    );
    let facts = "facts: {d: 'forall x, y: losing(Rook(x, y)) iff x = y', e: 'forall x: losing(Rook(x, 8)) iff x >= 8'}";
    let off_the_board =
        "have a: 9 >= 8 by arithmetic\nhave b: losing(Rook(9, 8)) by e, a\nhave c: 9 = 8 by d, b\nqed by c, arithmetic";
    ask(&format!("ask: proof\nrules: [arithmetic]\n{facts}\nclaim: 'losing(Nim(1, 1))'")).grades(
        Undecided,
        "could not confirm",
        &[off_the_board],
    );
    let false_claim = "forall n: n * n != 1234567 * 1234567 + 2469135";
    for fact in ["forall n: grundy(Nim(n - 1)) < n", "forall n: forall k in {grundy(Nim(n - 1)), 0}: k < n"] {
        let part = ask(&format!("ask: proof\nrules: [arithmetic]\nfacts: {{it: '{fact}'}}\nclaim: '{false_claim}'"));
        for line in ["0 < 0", "grundy(Nim(0 - 1)) < 0"] {
            assert_ne!(
                part.verdict(&format!("have h: {line} by it\nqed by h, arithmetic")).status(),
                Correct,
                "{fact}"
            );
        }
    }
}

#[test]
fn the_prover_does_not_tell_positions_apart_by_an_empty_heap() {
    let keys = "games: {K: {position: n, moves: [n - 1]}}\nparams: {p: ['K(0, 3)'], q: ['K(3)']}\nask: claim";
    let part = ask(&format!("{keys}\nclaim: 'forall x, y: 3x = 5y + 1000 and x = 2y - 7 implies p != q'"));
    assert_ne!(part.verdict("true").status(), Correct);
    part.grades(Correct, "", &["false: x = 2035, y = 1021"]);
}

#[test]
fn a_parameter_keeps_a_list_in_its_field() {
    let keys = "games: {G: {position: s, moves: ['[] if count(s) = 1']}}\nparams: {p: ['G([1, 2])']}\nask: proof\nfacts: {h: losing(p)}";
    ask(&format!("{keys}\nclaim: 'losing(G([1, 2]))'")).grades(Correct, "", &["qed by h"]);
    ask(&format!("{keys}\nclaim: 'losing(G([[1, 2]]))'")).grades(Wrong, "", &["qed by h"]);
}

#[test]
fn the_symmetry_of_an_unordered_game_is_listed_as_assumed() {
    let games = "games: {G: {position: [x, y], unordered: true, moves: ['(x - 1, y)', '(x, y - 1)', '(x - 1000, y)']}}";
    let swap =
        "facts: {swap: 'forall x, y: G(x, y) = G(y, x)'}\nclaim: 'forall x, y: losing(G(x, y)) iff losing(G(y, x))'";
    let about = |keys| ask(&format!("{games}\nask: proof\nsteps: natural\n{keys}"));
    about(swap).grades(Correct, "It is assumed that G plays alike in every order", &["qed by swap"]);
    assert!(!about("claim: 1 = 1").verdict("qed").feedback.contains("assumed"));
}

#[test]
fn a_variable_of_a_model_stays_in_its_range() {
    let keys = "title: t\nask: proof\nclaim: 'true'
symbols: {pile: sort, board: sort, heap: '(nat) -> pile', bar: '(nat) -> board', flat: '(board) -> bool', f: '(nat) -> nat'}
model: {heap(n): Nim(n), bar(n): misere(Nim(n)), flat(h): losing(h) iff h = misere(Nim(1)), f(n): n}";
    for (fact, finding) in [
        ("forall g in pile, h in board: flat(h)", "tried in the model"),
        ("forall g in pile, h in board: not flat(h)", "is false in the model"),
        ("forall n: (exists a < ω: a = n - 1) implies f(n) > 0", "tried in the model"),
        ("forall n: (exists a < ω: a = n / 2) implies even(f(n))", "tried in the model"),
        ("forall n: (exists a < ω: a = n - 1) implies f(n) > 1", "is false in the model at n = 1"),
    ] {
        let report = check(&course(&format!("{keys}\nfacts: {{it: '{fact}'}}"))).to_string();
        assert!(report.contains(finding), "{fact}\n{report}");
    }
}
