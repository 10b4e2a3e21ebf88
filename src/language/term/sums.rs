//! Gives a `sum` of no positions its value. The evaluator sees only an empty collection, so the sorts must tell.

use super::{Clause, Definition, Function, Term, TermKind};
use crate::language::value::{Name, Position, Sort};

impl Term {
    /// Adds the empty position to each `sum` that is plainly of positions, which would otherwise be the number 0 when
    /// it has no terms. Free variables have the sort `free`.
    pub fn with_empty_sums(&self, free: Sort) -> Term {
        let has = |test: fn(&TermKind) -> bool| self.find(|term| test(term.kind())).is_some();
        let applies = has(|kind| matches!(kind, TermKind::Call(Function::Sum, _)))
            && (has(|kind| matches!(kind, TermKind::Position(..))) || self.find_source_of(Sort::POSITION).is_some());
        if applies { Scope { known: Vec::new(), free }.rewritten(self) } else { self.clone() }
    }
}

#[derive(Clone)]
struct Scope {
    known: Vec<(Name, Sort)>,
    free: Sort,
}

impl Scope {
    fn sort(&self, term: &Term) -> Sort {
        term.sort_with(&self.known, self.free)
    }

    fn rewritten(&self, term: &Term) -> Term {
        let mut inner = self.clone();
        match term.kind() {
            TermKind::Quantified(_, binder, _) | TermKind::Least(binder, _) => {
                binder.pattern.bind(binder.range.sort(|bound| self.sort(bound)), &mut inner.known);
                let mut of_bound = binder.range.bound().map(|_| self);
                term.map_children(|child| of_bound.take().unwrap_or(&inner).rewritten(child))
            }
            TermKind::Comprehension(shape, item, clauses) => {
                let clauses = clauses.iter().map(|clause| inner.entering(clause)).collect();
                Term::spanning(TermKind::Comprehension(*shape, inner.rewritten(item), clauses), term.span())
            }
            TermKind::Defined(definition, arguments) => {
                let arguments: Vec<Term> = arguments.iter().map(|argument| self.rewritten(argument)).collect();
                let Definition { name, parameters, body } = &**definition;
                inner.known = parameters.iter().cloned().zip(arguments.iter().map(|it| self.sort(it))).collect();
                let definition = match inner.rewritten(body) {
                    same if same == *body => definition.clone(),
                    body => Definition { name: Name::fresh(name), parameters: parameters.clone(), body }.into(),
                };
                Term::spanning(TermKind::Defined(definition, arguments), term.span())
            }
            _ => match term.map_children(|child| self.rewritten(child)) {
                sum if self.adds_positions(&sum) => Term::literal(Position::default()).plus(&sum),
                other => other,
            },
        }
    }

    fn entering(&mut self, clause: &Clause) -> Clause {
        let term = self.rewritten(clause.term());
        let Clause::For(pattern, _) = clause else { return Clause::If(term) };
        pattern.bind(self.sort(&term).members(), &mut self.known);
        Clause::For(pattern.clone(), term)
    }

    fn adds_positions(&self, term: &Term) -> bool {
        let TermKind::Call(Function::Sum, arguments) = term.kind() else { return false };
        let [terms] = &arguments[..] else { return false };
        let each = self.sort(&without_zeros(terms)).members();
        each.may_be(Sort::POSITION) && !each.may_be(Sort::GAME_VALUE)
    }
}

/// The terms of a sum without those written `… else 0`, which add nothing.
fn without_zeros(terms: &Term) -> Term {
    match terms.kind() {
        TermKind::Comprehension(shape, item, clauses) => {
            Term::new(TermKind::Comprehension(*shape, without_zeros(item), clauses.clone()))
        }
        TermKind::If(_, a, zero) | TermKind::If(_, zero, a) if *zero == Term::int(0) => without_zeros(a),
        _ => terms.clone(),
    }
}
