//! Tests of the proof checker, and the small exercises that they share.

mod exercises;
mod feedback;
mod functions;
mod lines;
mod models;
mod mutations;
mod steps;
mod vocabulary;
mod words;

use super::problem::ProblemError;
use super::rejection::{Flaw, Rejection};
use super::{Problem, Rule, Steps, Vocabulary};
use crate::language::syntax::{Scope, parse};
use crate::meter::Meter;

pub(super) use crate::tests::seeded;

const SYMBOLS: &str = "
    thing: sort
    a: thing
    b: thing
    c: thing
    f: (thing) -> thing
    g: (thing, thing) -> thing
    p: (thing) -> bool
    q: (thing) -> bool
    r: (thing, thing) -> bool
    n: nat
    m: nat
    k: nat
    size: (nat) -> nat
    lost: (nat) -> bool
    star: ordinal
    moon: ordinal
    next: (ordinal) -> ordinal
    good: (ordinal) -> bool";

/// Lines of the form `name: text`.
fn entries(text: &str) -> Vec<(&str, &str)> {
    text.lines().filter_map(|line| line.trim().split_once(": ")).collect()
}

fn try_problem(symbols: &str, claim: &str, facts: &str, base: &Scope) -> Result<Problem, ProblemError> {
    let vocabulary = Vocabulary::declare(&entries(symbols)).unwrap();
    let scope = vocabulary.scope(base);
    let read = |text| parse(text, &scope).unwrap_or_else(|error| panic!("{}", error.explain(text)));
    let facts = entries(facts).into_iter().map(|(name, text)| (name.into(), read(text))).collect();
    Problem::new(vocabulary, scope.clone(), read(claim), facts, Rule::ALL.into(), Default::default())
}

/// An exercise over [`SYMBOLS`] that allows every rule.
pub(super) fn problem(claim: &str, facts: &str) -> Problem {
    try_problem(SYMBOLS, claim, facts, &Scope::default()).unwrap_or_else(|error| panic!("{claim}: {error}"))
}

/// The same, with natural steps.
fn natural(claim: &str, facts: &str) -> Problem {
    let mut problem = problem(claim, facts);
    problem.steps = Steps::Natural;
    problem
}

fn check(problem: &Problem, proof: &str) -> Result<(), Box<Rejection>> {
    problem.check(proof, &Meter::standard(), &|_, _| None).map(drop)
}

#[track_caller]
fn accepts(problem: &Problem, proof: &str) {
    if let Err(rejection) = check(problem, proof) {
        panic!("{proof}\n\n{rejection}");
    }
}

/// Asserts the faulty line, counted from 1, and a part of the reason.
#[track_caller]
fn rejects(problem: &Problem, proof: &str, line: usize, reason: &str) {
    let rejection = check(problem, proof).expect_err(proof);
    let is_expected = rejection.line + 1 == line && rejection.flaw.to_string().contains(reason);
    assert!(is_expected, "{proof}\n\nexpected line {line}, {reason:?}, but:\n{rejection}");
}

/// Whether one step reaches `goal` from statements of the proof's own, and perhaps a rule.
fn follows(premises: &[&str], rule: &str, goal: &str) -> bool {
    let claim =
        premises.iter().rev().fold(format!("({goal})"), |claim, premise| format!("({premise}) implies {claim}"));
    let assumed: String = premises.iter().enumerate().map(|(i, premise)| format!("assume h{i}: {premise}\n")).collect();
    let cited: String = (0..premises.len()).map(|i| format!("h{i} ")).chain([rule.to_owned()]).collect();
    let proof = format!("{assumed}qed {} {cited}", if cited.is_empty() { "" } else { "by" });
    match check(&problem(&claim, ""), &proof) {
        Ok(()) => true,
        Err(rejection) => {
            let is_refused = matches!(rejection.flaw, Flaw::DoesNotFollow { .. } | Flaw::TooBig(_));
            assert!(is_refused && rejection.line == premises.len(), "{proof}\n\n{rejection}");
            false
        }
    }
}
