//! Proofs of exercises as they are loaded: what the sheet prints, parameters, counterexamples and lemmas.

use std::path::Path;
use std::sync::Arc;

use crate::course::{Course, Question, Source};
use crate::grading::Grader;
use crate::language::syntax::parse;
use crate::language::value::show_bindings;
use crate::logic::proof::Steps;
use crate::logic::proof::inference::completed;
use crate::logic::proof::render::render;
use crate::logic::proof::translate::Translator;
use crate::tests::rows;
use crate::verdict::{Status, Verdict};

const GAMES: &str = "
games:
  K: {position: n, moves: [n - 1, n - 2]}
  G: {position: n, moves: ['Subtraction[1, 2](n - 1)', 'n - k for k in 1..n if exists j <= k: 2j + 3 = k']}
  E: {position: [x, y], moves: ['Nim() if x = 1', '(x - 1, y)']}
  T: {position: [x, turn], moves: ['(x - 1, not turn)']}
  Gr: {graph: {u: [v], v: []}}";

fn load(files: &[(&str, &str)]) -> Course {
    let sources = files.iter().map(|(path, keys)| Source::new(path, format!("title: t\n{keys}\n")));
    Course::from_sources("", sources.collect()).unwrap_or_else(|error| panic!("{error}"))
}

fn verdict(course: &Course, part: &str, proof: &str) -> Arc<Verdict> {
    Grader::new(course).answer(course.part(part).unwrap(), None, proof)
}

#[track_caller]
fn grades(keys: &str, proof: &str, status: Status, reason: &str) {
    let verdict = verdict(&load(&[("q.yaml", &format!("ask: proof\n{keys}{GAMES}"))]), "q", proof);
    assert!(verdict.status() == status && verdict.feedback.contains(reason), "{keys}\n{proof}\n{}", verdict.feedback);
}

/// Retypes each statement, both as the sheet prints it and as feedback does, and counts them.
fn read_back(course: &Course) -> usize {
    let draws =
        course.exercises().iter().flat_map(|it| (0..it.draw_count().min(20)).map(|draw| it.draw(draw).unwrap()));
    let mut count = 0;
    for part in draws.flat_map(|drawn| &drawn.parts) {
        let Question::Proof(keys) = &part.question else { continue };
        let (problem, mut store) = (&keys.problem, keys.problem.begin().0.store);
        for statement in problem.facts().iter().chain([problem.claim()]) {
            let as_goal = problem.printer(true).in_full(&render(&store, statement.formula));
            for text in [problem.shown(statement), as_goal] {
                let typed = parse(&text, &problem.scope).unwrap_or_else(|error| panic!("{}", error.explain(&text)));
                let typed =
                    if problem.steps == Steps::Natural { completed(&typed, &problem.vocabulary) } else { typed };
                let read = Translator::new(&mut store, &problem.vocabulary, &Default::default(), problem.steps)
                    .statement(&typed);
                assert_eq!(read, Ok(statement.formula), "{text}");
            }
            count += 1;
        }
    }
    count
}

#[test]
fn the_shipped_statements_read_back_as_themselves() {
    for root in ["exercises", "tests/cli/released/shipped"] {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join(root);
        let sources = walkdir::WalkDir::new(&root).into_iter().filter_map(|entry| {
            let path = entry.unwrap().into_path();
            let text = std::fs::read_to_string(&path).ok()?;
            (text.contains("ask: proof") || path.ends_with("course.yaml")).then(|| Source::new(&path, text))
        });
        assert!(read_back(&Course::from_sources(&root, sources.collect()).unwrap()) > 30);
    }
}

const AWKWARD: &str = r#"
    "forall n: forall k <= n: f(k)"
    "forall n: exists k in 0..n: f(k)"
    "forall n: exists k <= n / 2: f(k)"
    "forall x in ordinal: exists k <= x: g(k) and (exists j > x: g(j))"
    "exists k <= max(s, 1/2): g(k)"
    "exists k < ω: g(k) and (exists integer j: 2j = 0 - 4)"
    "d(1/2) and (forall n: d(n / 2))"
    "W(1) or (exists k: losing(Nim(k, k)))"
    "V(2) or (exists k in 0..3: losing(Nim(k, 1)))"
    "H(2) or (exists x: losing(Nim(x, 3)))"
    "forall n: winning(Take(n)) iff n in S"
    "forall k in S: losing(Subtraction[S](k)) and Take(k) != Nim(heaps)"
    "f(1 ⊕ 1000000001 ⊕ 1000000002 ⊕ 1000000003 ⊕ 1000000004 ⊕ 1000000005 ⊕ 1000000006 ⊕ 1000000007 ⊕ 1000000008 ⊕ 1000000009 ⊕ 1000000010 ⊕ 1000000011 ⊕ 1000000012 ⊕ 1000000013 ⊕ 1000000014 ⊕ 1000000015 ⊕ 1000000016 ⊕ 1000000017 ⊕ 1000000018 ⊕ 2)"
    "f(0) or winning(Chomp(2x3)) or f(floor(3 * phi)) or 7 ≡ 1 (mod 4)"
    "f(0) or canonical(Conway(1/2 + * + ↓)) = canonical(Conway({0 | 1}))"
    "forall n: f(n) or sorted(K(n), Take(n))[0] = {K(0, n), K(3)}[1]"
    {moves-of: "G(n)"}
    {moves-of: "E(x, y)"}
    {moves-of: "Nim(x, a)"}
    {moves-of: "Subtraction[S](n)"}
    {moves-of: "misere(Kayles(x) + K(y))"}
    {moves-of: "Chomp([x] + [1] * y)"}"#;

#[test]
fn awkward_statements_read_back_as_themselves() {
    let facts: String = rows(AWKWARD).enumerate().map(|(place, fact)| format!("\n  h{place}: {fact}")).collect();
    for steps in ["natural", "cited"] {
        let awkward = format!(
            "ask: proof\nsteps: {steps}\nclaim: f(0)\nfacts:{facts}
symbols: {{f: (nat) -> bool, g: (ordinal) -> bool, s: ordinal}}
params: {{S: ['{{1, 3, 4}}'], heaps: ['[1, 2]']}}
define:
  a: 2
  d(x): 'exists k <= x: k = k'
  W(x): 'exists k: losing(Nim(x, k))'
  V(x): 'exists k <= x: losing(Nim(k, 1))'
  H(x): 'x > 0 and (exists x: losing(Nim(x, 3)))'
  Take(n): Subtraction[S](n){GAMES}"
        );
        let parameters = format!(
            "ask: proof\nsteps: {steps}\nclaim: 'forall n: n - c <= c * 2 or c mod 2 = 2^c'\nparams: {{c: [-3, 1/3, -1/2, 0.25, ω, ω + 1, ω^2 * 3 + 2, -(2^70)]}}"
        );
        let positions = format!(
            "ask: proof\nsteps: {steps}\nclaim: winning(p) or [p, Nim(1) + p] = [p]{GAMES}
params: {{p: ['Nim(1, 1)', 'K(3, 0) + Kayles(2) + Nim(ω + 1)', 'misere(Chomp(3, 1))', 'Subtraction[2, 1](4)', 'Rook(a1)',
  'Gr(u)', 'T(2, true)', 'Conway({{-1 | 1/2}} + ↓*)', 'Nim()', 'canonical(Conway(↑*))', '{{(1, -2), (3,)}}', '{{}}', 'Subtraction[1, 2]']}}"
        );
        let course = load(&[("awkward.yaml", &awkward), ("numbers.yaml", &parameters), ("positions.yaml", &positions)]);
        assert_eq!(read_back(&course), rows(AWKWARD).count() + 1 + 8 + 13);
    }
}

#[test]
fn a_parameter_is_covered_by_general_facts_and_keeps_its_value() {
    let twins = "params: {p: ['Nim(1, 1)']}\nclaim: losing(p)\nfacts: {h: 'forall x: losing(Nim(x, x))'}";
    grades(twins, "have losing(Nim(1, 1)) by h\nqed by h", Status::Correct, "");
    let numbers = "params: {c: [-3], r: [1/3], o: [ω + 1]}\nrules: [order]\nclaim: c < r and r < ω and ω < o";
    grades(numbers, "qed by order", Status::Correct, "");
    grades(numbers, "have h: r < c by order", Status::Wrong, "is false");
    grades("params: {p: ['K(3)'], q: ['K(4)']}\nclaim: p != q", "qed", Status::Correct, "");
    grades("params: {p: ['Nim(1, 2)'], q: ['Nim(2, 1)']}\nclaim: p = q", "qed", Status::Correct, "");
}

#[test]
fn positions_that_differ_in_an_empty_heap_are_not_told_apart() {
    let pair = "params: {p: ['K(3, 0)'], q: ['K(3)']}\n";
    let hidden = "claim: 'forall n: n * n = 1234567 * 1234567 + 2469135 implies [p] != [q] or p != q'";
    grades(&format!("{pair}{hidden}"), "fix n\nqed", Status::Wrong, "does not follow");
    grades(&format!("{pair}claim: losing(p) iff losing(q)\nfacts: {{h: p = q}}"), "qed by h", Status::Correct, "");
    let follows = |form: &str, fact: &str, [a, b]: [&str; 2], status| {
        let (left, right) = (form.replace('#', a), form.replace('#', b));
        let claim = format!("forall n: n * n = 1234567 * 1234567 + 2469135 implies {left} = {right}");
        grades(&format!("claim: '{claim}'\nfacts: {{h: '{fact}'}}"), "fix n\nqed by h", status, "follow");
    };
    for form in ["{#, K(3)}[0]", "options(#)[0]", "sorted(#, K(3))", "min([[#], [K(3)]])", "sorted({#, K(3)})[0]"] {
        follows(form, "K(0, 5) = K(5)", ["K(0, 5)", "K(5)"], Status::Wrong);
        follows(form, "2 + 3 = 5", ["K(2 + 3)", "K(5)"], Status::Correct);
    }
    follows("[#, K(3)][0]", "K(0, 5) = K(5)", ["K(0, 5)", "K(5)"], Status::Correct);
    follows("options(#)[0]", "Nim(0, 5) = Nim(5)", ["Nim(0, 5)", "Nim(5)"], Status::Correct);
}

#[test]
fn a_move_names_its_result_as_a_student_would() {
    let linked = "steps: natural\nrules: [arithmetic]\nclaim: winning(G(1))
facts: {g: {moves-of: G(n)}, s: {moves-of: 'Subtraction[1, 2](n)'}}";
    grades(linked, "losing(Subtraction[1, 2](0)) by s\nwinning(G(1)) by g", Status::Correct, "");
    let emptied = "steps: natural\nrules: [arithmetic]\nclaim: winning(E(1, 0))
facts: {e: {moves-of: 'E(x, y)'}, nim: {moves-of: Nim(n)}}";
    grades(emptied, "losing(Nim(0)) by nim\nwinning(E(1, 0)) by e", Status::Correct, "");
}

#[test]
fn a_counterexample_is_to_the_line_as_it_was_written() {
    let course = load(&[("q.yaml", "ask: proof\nsteps: natural\nclaim: 'forall n: n >= 0 or (forall x, y: x <= y)'")]);
    for (proof, at) in [
        ("forall y, x: y <= x", "y = 1, x = 0"),
        ("forall a, b: a <= b", "a = 1, b = 0"),
        ("forall integer k: k >= 0", "k = -1"),
        ("let n\nforall k in ℤ: n + k >= n", "n = 0, k = -1"),
        ("let n\nforall n <= n: n < 1", "n = 1, n' = 1"),
    ] {
        assert_eq!(show_bindings(verdict(&course, "q", proof).counterexample.as_ref().expect(proof)), at, "{proof}");
    }
}

#[test]
fn a_false_assumption_is_inherited_whatever_it_is_called() {
    let part =
        |keys: &str| format!("parts: {{main: {{ask: proof, claim: f(0), symbols: {{f: (nat) -> bool}}, {keys}}}}}");
    let (first, last) = (part("facts: {k: 'forall x: x < 5'}"), part("uses: [b.main]"));
    let course = load(&[("a.yaml", &first), ("b.yaml", &part("facts: {k: 0 = 0}, uses: [a.main]")), ("c.yaml", &last)]);
    let verdict = verdict(&course, "c.main", "qed by main");
    assert!(verdict.feedback.contains("rests on `a.main.k`, which is false"), "{}", verdict.feedback);
    assert_eq!(verdict.status(), Status::Undecided);
}
