//! The decision procedure against known results and against the evaluator.

mod claims;
mod edges;
mod games;
mod generate;
mod moduli;
mod near_misses;
mod random;
#[cfg(feature = "app")]
mod second_opinion;

use super::{Decision, decide};
use crate::language::syntax::{Scope, parse_any_kinds, parse_binders};
use crate::language::term::{Binder, Range, Term, Variable};
use crate::language::value::show_bindings;
use crate::meter::Meter;

fn term_in(text: &str, scope: &Scope) -> Term {
    parse_any_kinds(text, &Scope { implicit_variables: true, ..scope.clone() })
        .unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn term(text: &str) -> Term {
    term_in(text, &Scope::default())
}

/// The variables that `binders` declares, followed by the claim's other free variables as naturals.
fn variables(binders: &str, claim: &Term) -> Vec<Variable> {
    let declared = if binders.is_empty() { Vec::new() } else { parse_binders(binders, &Scope::default()).unwrap() };
    let variable = |Binder { pattern, range }| Variable { name: pattern.names().remove(0), range };
    let mut variables: Vec<Variable> = declared.into_iter().map(variable).collect();
    for name in claim.free_variables() {
        if variables.iter().all(|variable| variable.name != name) {
            variables.push(Variable { name, range: Range::Naturals });
        }
    }
    variables
}

/// `valid`, the least failing values, or why there is no decision.
fn verdict_within(binders: &str, claim: &Term, meter: &Meter) -> String {
    let bytes = meter.bytes_left();
    let decision = decide(&variables(binders, claim), claim, meter);
    assert_eq!(meter.bytes_left(), bytes, "memory is still held");
    match decision {
        Ok(Decision::Valid(_)) => "valid".to_owned(),
        Ok(Decision::Fails(values)) if values.is_empty() => "fails".to_owned(),
        Ok(Decision::Fails(values)) => show_bindings(&values),
        Err(undecided) => undecided.to_string(),
    }
}
