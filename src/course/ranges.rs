//! The variables of a term that has some, and the ranges that `for` and `where` give them.

use super::Text;
use super::diagnostic::suggest;
use super::reader::{Reader, optional};
use crate::language::syntax::{self, Scope};
use crate::language::term::{Binder, Domain, Pattern, Range, Span, Term, Variable};
use crate::language::value::Sort;

/// Reads a term whose unknown names are its variables, and their range.
pub(super) fn open(
    reader: &mut Reader,
    scalar: &Text,
    ranges: &Option<Text>,
    typed_condition: &Option<Text>,
    scope: &Scope,
) -> Option<(Term, Domain)> {
    let term = reader.term(scalar, &Scope { implicit_variables: true, ..scope.clone() })?;
    let scope = Scope { variables: term.free_variables(), ..scope.clone() };
    let natural = |name: &_| Variable { name: Clone::clone(name), range: Range::Naturals };
    let variables: Vec<Variable> = scope.variables.iter().map(natural).collect();
    let condition = optional(typed_condition, |typed| reader.term(typed, &scope));
    let mut variables = match ranges {
        None => variables,
        Some(ranges) => {
            let binders = reader.parse(ranges, &scope, syntax::parse_binders)?;
            ranged(reader, variables, binders, ranges.span)?
        }
    };
    optional(ranges, |ranges| syntax::fit_ranges(&mut variables).map_err(|it| reader.refuse_within(ranges, it)).ok())?;
    let sorts = syntax::sorts_of(&variables);
    let mut fitted = |term: &Term, typed: &Text| {
        let checked = syntax::refuse_unlike_members(term, &sorts, Sort::NATURAL);
        checked.and_then(|()| syntax::fit_bounds(term, &sorts)).map_err(|it| reader.refuse_within(typed, it)).ok()
    };
    let condition = optional(typed_condition, |typed| fitted(&condition??, typed))?;
    Some((fitted(&term, scalar)?, Domain { variables, condition }))
}

/// Gives variables their ranges. They stay in order of appearance, except that each follows those
/// that its range mentions.
fn ranged(reader: &mut Reader, mut pending: Vec<Variable>, binders: Vec<Binder>, span: Span) -> Option<Vec<Variable>> {
    for Binder { pattern, range } in binders {
        let Pattern::Name(name) = pattern else {
            return reader.fail(span, "`for` takes single names", "put a condition on several variables in `where`");
        };
        match pending.iter_mut().find(|variable| variable.name == name) {
            Some(variable) if variable.range == Range::Naturals => variable.range = range,
            Some(_) => return reader.fail(span, format!("`{name}` has two ranges"), "put the second in `where`"),
            None => {
                let help = suggest(&name, pending.iter().map(|variable| &*variable.name));
                return reader.fail(span, format!("`{name}` is not a variable of the question"), help);
            }
        }
    }
    let mut ordered = Vec::new();
    while !pending.is_empty() {
        let is_ready = |variable: &Variable| {
            variable.range.bound().is_none_or(|bound| !pending.iter().any(|other| bound.mentions(&other.name)))
        };
        let Some(next) = pending.iter().position(is_ready) else {
            return reader.fail(span, "these ranges depend on each other", "put the condition in `where`");
        };
        ordered.push(pending.remove(next));
    }
    Some(ordered)
}
