//! A claim's inner variables: those past its opening `forall`s of which one value can refute it.
//!
//! The `y` of `forall x: x > 0 implies forall y: …` is one, and so is the `n` of `not exists n: …`.

use std::sync::Arc;

use crate::games::solve::Solver;
use crate::language::points::Axis;
use crate::language::syntax::mirrored_halves;
use crate::language::term::{Binder, Definition, Function, Operator, Pattern, Quantifier, Range, Term, TermKind};
use crate::language::value::{Name, Position, Sort, Value};
use crate::meter::{Meter, Spent};

/// Each costs a decision.
const MOST_MODELS: usize = 4;

/// A walk that holds inner variables to the given values, and lists all that it meets.
pub(super) struct Narrowing<'a> {
    pub values: &'a [(Name, Value)],
    /// The position that bare fields stand for, if they stand for any.
    pub as_position: &'a dyn Fn(&Value) -> Option<Value>,
    pub meter: &'a Meter,
    pub names: Vec<Name>,
}

struct Part {
    term: Term,
    /// The variables that it binds and that have been given a value.
    held: Vec<Name>,
}

impl Part {
    fn covers(&self, other: &Part) -> bool {
        other.held.iter().all(|name| self.held.contains(name))
    }
}

impl Narrowing<'_> {
    fn part(&mut self, term: &Term, wanted: bool) -> Result<Part, Spent> {
        let (earlier, term) = (self.names.len(), self.narrowed(term, wanted)?);
        let given = self.values.iter().map(|(name, _)| name.clone());
        Ok(Part { term, held: given.filter(|name| self.names[earlier..].contains(name)).collect() })
    }

    /// The statement, speaking only of those values. `wanted` is the truth value that they are to show it to have.
    pub fn narrowed(&mut self, term: &Term, wanted: bool) -> Result<Term, Spent> {
        self.meter.charge(20)?;
        Ok(match term.kind() {
            TermKind::Not(a) => self.narrowed(a, !wanted)?.negated(),
            TermKind::Binary(sign @ (Operator::And | Operator::Or | Operator::Implies), a, b) => {
                let (a, b) = (self.part(a, wanted != (*sign == Operator::Implies))?, self.part(b, wanted)?);
                // Where either would do, each that has values of its own must.
                let first = if *sign == Operator::Implies { a.term.negated() } else { a.term.clone() };
                match (wanted != (*sign == Operator::And), a.covers(&b), b.covers(&a)) {
                    (true, true, false) => first,
                    (true, false, true) => b.term,
                    (true, false, false) => first.binary(if wanted { Operator::And } else { Operator::Or }, &b.term),
                    _ => a.term.binary(*sign, &b.term),
                }
            }
            TermKind::If(condition, a, b) => {
                let (a, b) = (self.part(a, wanted)?, self.part(b, wanted)?);
                let shown = |own: &Part, other: &Part| {
                    if own.covers(other) { own.term.clone() } else { Term::literal(!wanted) }
                };
                condition.choose(&shown(&a, &b), &shown(&b, &a))
            }
            TermKind::Defined(definition, arguments) => {
                let body = self.narrowed(&definition.body, wanted)?;
                if body == definition.body {
                    return Ok(term.clone());
                }
                // Values of definitions are remembered by name.
                let name = format!("{} ({wanted})", definition.name).into();
                let definition = Definition { name, parameters: definition.parameters.clone(), body };
                Term::new(TermKind::Defined(Arc::new(definition), arguments.clone()))
            }
            TermKind::Quantified(quantifier, binder, body) if (*quantifier == Quantifier::Exists) == wanted => {
                let names = binder.pattern.names();
                let is_over_positions = binder.range.sort(|bound| bound.sort(Sort::ANY)).must_be(Sort::POSITION);
                let meant = |(name, value): &(Name, Value)| {
                    let is_bare = is_over_positions && !matches!(value, Value::Position(_));
                    (
                        name.clone(),
                        is_bare.then(|| (self.as_position)(value)).flatten().unwrap_or_else(|| value.clone()),
                    )
                };
                let own = Vec::from_iter(self.values.iter().filter(|(name, _)| names.contains(name)).map(meant));
                self.names.extend(names);
                let (binder, body) = match &own[..] {
                    [(_, value), ..] => only(value, binder, body),
                    [] => (binder.clone(), body),
                };
                let body = match (self.narrowed(body, wanted)?, wanted) {
                    (body, _) if own.is_empty() => body,
                    (body, true) => Term::all(&[Term::equalities(&own), body]),
                    (body, false) => Term::equalities(&own).implies(&body),
                };
                Term::new(TermKind::Quantified(*quantifier, binder, body))
            }
            _ => term.clone(),
        })
    }
}

/// A binder over the naturals, the integers or lists, with this value for its range, so that no proof is needed.
fn only<'t>(value: &Value, binder: &Binder, body: &'t Term) -> (Binder, &'t Term) {
    let is_signed = mirrored_halves(body).or_else(|| mirrored_halves(&body.negated())).is_some();
    let body = match (&binder.pattern, &binder.range, body.kind()) {
        (_, Range::Naturals, TermKind::Binary(_, half, _)) if is_signed && value.is_integer() => half,
        (Pattern::Name(_), Range::Naturals, _) if value.is_natural() => body,
        (Pattern::Name(_), Range::Lists, _) if Axis::Lists.contains(value) => body,
        _ => return (binder.clone(), body),
    };
    (Binder { pattern: binder.pattern.clone(), range: Range::In(Term::literal(Value::set(vec![value.clone()]))) }, body)
}

/// The first few positions that a statement names outright, as models for a value that gives only fields.
pub(super) fn positions_in(statement: &Term, solver: &Solver) -> Vec<Position> {
    let mut found = Vec::new();
    statement.find(|term| {
        let may_name = matches!(
            term.kind(),
            TermKind::Position(..) | TermKind::Literal(_) | TermKind::Defined(..) | TermKind::Call(Function::Misere, _)
        );
        if may_name
            && term.sort(Sort::ANY).must_be(Sort::POSITION)
            && let Ok(Value::Position(position)) = solver.evaluate(term, &[])
        {
            found.push((*position).clone());
        }
        found.len() == MOST_MODELS
    });
    found
}
