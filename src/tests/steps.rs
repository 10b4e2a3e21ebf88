//! Pins what some typical work costs.
//!
//! Steps decide between a verdict and `undecided`, so they must be the same on every machine. If a change to an
//! algorithm or a price moves a count, update it here on purpose.

use crate::course::tests::course;
use crate::course::{Question, Rules};
use crate::games::solve::Solver;
use crate::grading::universal::{Truth, prove};
use crate::language::value::show_bindings;
use crate::meter::{Meter, on_deep_stack};
use crate::tests::{game, term};

/// What `work` gives, and the steps that it takes.
fn metered<T>(work: impl FnOnce(&Meter) -> T) -> (T, u64) {
    let meter = Meter::standard();
    (on_deep_stack(|| work(&meter)), Meter::standard().steps_left() - meter.steps_left())
}

fn evaluated(text: &str, rules: &Rules) -> (String, u64) {
    metered(|meter| Solver::new(&rules.rulebook, meter).evaluate(&term(text, rules), &[]).unwrap().to_string())
}

fn settled(claim: &str, rules: &Rules) -> (String, u64) {
    metered(|meter| match prove(&term(claim, rules), &rules.rulebook, None, meter).unwrap() {
        Truth::Proved(_) => "proved".to_owned(),
        Truth::Refuted { at, .. } => show_bindings(&at),
        other => panic!("{other:?}"),
    })
}

#[test]
fn proving_a_formula() {
    let rules = game("x, y", &["(x - 1, y)", "(x, y - k) for k in 1..y"], "");
    assert_eq!(settled("losing(G(x, y)) iff y = x mod 2", &rules), ("proved".into(), 63_100));
}

#[test]
fn searching_for_a_counterexample() {
    assert_eq!(settled("n < 1000 or prime(n * n + n + 41)", &Rules::default()), ("n = 1001".into(), 36_769));
}

#[test]
fn searching_a_game() {
    let rules = game("n", &["n - k for k in 1..n if square(k)"], "");
    assert_eq!(evaluated("grundy(G(200))", &rules), ("8".into(), 57_686));
}

#[test]
fn solving_a_chomp_board() {
    assert_eq!(evaluated("count(winning_moves(Chomp(6x13)))", &Rules::default()), ("2".into(), 13_580));
}

#[test]
fn checking_a_students_proof() {
    let course = course(
        "title: t\nask: proof\nclaim: 'forall x, y: (x ⊕ y) ⊕ y = x'\nfacts:\n  \
         assoc: 'forall x, y, z: (x ⊕ y) ⊕ z = x ⊕ (y ⊕ z)'\n  twice: 'forall x: x ⊕ x = 0'\n  zero: 'forall x: x ⊕ 0 = x'",
    );
    let Question::Proof(keys) = &course.exercises()[0].draw(0).unwrap().parts[0].question else { panic!() };
    let problem = &keys.problem;
    let proof = "fix x, y\nhave a: (x ⊕ y) ⊕ y = x ⊕ (y ⊕ y) by assoc\nhave b: y ⊕ y = 0 by twice\nqed by a, b, zero";
    assert_eq!(
        metered(|meter| problem
            .check(proof, meter, &|_, _| None)
            .map(drop)
            .map_err(|rejection| rejection.verdict().feedback)),
        (Ok(()), 8_520)
    );
}
