//! Runs an exercise's `properties` through the evaluator and solver, on random values that shrink on failure.
//!
//! Passing is a test, not a proof. Random values can miss a lone counterexample, so a brief systematic
//! search follows them.

use rustc_hash::FxHashSet;

use super::over_draws;
use crate::course::{Diagnostic, Exercise};
use crate::games::rules::Rulebook;
use crate::games::solve::Solver;
use crate::grading::universal::{self, Truth};
use crate::language::fault::Fault;
use crate::language::points::{Sampler, random_failure};
use crate::language::syntax::mirrored_halves;
use crate::language::term::{Quantifier, Term};
use crate::language::value::{Bindings, Value, brief, show_bindings};
use crate::meter::{Meter, on_deep_stack};

const CASES: usize = 256;
const FEWEST_CASES: usize = 8;
const LARGEST_UNBOUNDED: u64 = 32;
const SEARCH_STEPS: u64 = 20_000_000;

enum Unmet {
    /// It is false there, or has no value for the reason given.
    At(Bindings, Option<Fault>),
    /// Not one case could be settled.
    Untried(Option<Fault>),
}

pub(crate) fn check_property(exercise: &Exercise, index: usize) -> Vec<Diagnostic> {
    let mut seen = FxHashSet::default();
    over_draws(exercise, |draw, drawn| {
        let (claim, typed) = &drawn.properties[index];
        if !exercise.rules_vary() && !seen.insert(claim.clone()) {
            return Vec::new();
        }
        // Later draws share the effort of one.
        let share = if draw == 0 { 1 } else { exercise.draw_count() };
        let rules = &drawn.rules.rulebook;
        let tried = on_deep_stack(|| {
            test(claim, rules, (CASES / share).max(FEWEST_CASES))?;
            search(claim, rules, SEARCH_STEPS / share as u64)
        });
        let at = |values: &Bindings| match &values[..] {
            [] => String::new(),
            _ => format!(" at {}", brief(show_bindings(values))),
        };
        let (message, help) = match tried {
            Ok(()) => return Vec::new(),
            Err(Unmet::At(point, None)) => (format!("this property is false{}", at(&point)), ""),
            Err(Unmet::At(point, Some(fault))) => (format!("this property has no value{}: {fault}", at(&point)), ""),
            Err(Unmet::Untried(Some(fault))) => {
                (format!("this property could not be tried: {fault}"), "give its variables smaller ranges")
            }
            Err(Unmet::Untried(None)) => ("this property has no values to try".into(), "widen its ranges"),
        };
        vec![Diagnostic::at(exercise.file(), typed.span, message).with_help(help)]
    })
}

fn test(claim: &Term, rules: &Rulebook, cases: usize) -> Result<(), Unmet> {
    let ((variables, body), meter) = (claim.opening(Quantifier::Forall), Meter::standard());
    let solver = Solver::new(rules, &meter);
    let sampler = Sampler { variables: &variables, largest: LARGEST_UNBOUNDED, host: &solver };
    let (mut held, mut obstacle) = (false, None);
    let cases = std::iter::repeat_n(u64::BITS, if variables.is_empty() { 1 } else { cases });
    let failure = random_failure(variables.len(), cases, |choices| {
        let (value, mut point) = match sampler.chosen(choices).transpose()? {
            Ok(point) => (solver.evaluate(body, &point), point),
            Err(fault) => (Err(fault), Vec::new()),
        };
        if !matches!(value, Ok(Value::Bool(true)))
            && let Some([as_written, _]) = mirrored_halves(body)
            && matches!(solver.evaluate(&as_written, &point), Ok(Value::Bool(true)))
            && let Some((_, size)) = point.last_mut()
        {
            *size = (-size.as_integer()?).into();
        }
        match value {
            Ok(Value::Bool(true)) => held = true,
            Ok(Value::Bool(false)) => return Some(Unmet::At(point, None)),
            Ok(other) => {
                let fault = Fault::undefined(format!("it is {}, not a statement", other.kind()));
                return Some(Unmet::At(point, Some(fault)));
            }
            Err(fault) if fault.is_undecided() => obstacle = Some(fault),
            Err(fault) => return Some(Unmet::At(point, Some(fault))),
        }
        None
    });
    failure.or((!held).then_some(Unmet::Untried(obstacle))).map_or(Ok(()), Err)
}

fn search(claim: &Term, rules: &Rulebook, steps: u64) -> Result<(), Unmet> {
    if claim.opening(Quantifier::Forall).0.is_empty() {
        return Ok(());
    }
    let meter = Meter::standard();
    meter.limit_reserve(steps / 4);
    match meter.within(steps, |meter| universal::prove(claim, rules, None, meter)) {
        Ok(Truth::Refuted { at, fault, .. }) => Err(Unmet::At(at, fault)),
        Err(fault) if !fault.is_undecided() => Err(Unmet::At(Vec::new(), Some(fault))),
        _ => Ok(()),
    }
}
