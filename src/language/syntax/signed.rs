//! Quantifiers over the integers, which the parser writes as `forall k: F(k) and F(-k)`, seen as they were written.
//!
//! The two mean the same, but a counterexample or an example must have the sign that the text gives it.

use crate::language::term::{Binder, Operator, Pattern, Quantifier, Range, Term, TermKind, Variable};
use crate::language::value::Name;

/// If this is the body of a `forall` over the integers, what it says at k and at -k. An `exists` may be denied instead.
pub(crate) fn mirrored_halves(body: &Term) -> Option<[Term; 2]> {
    match body.kind() {
        TermKind::Binary(Operator::And, a, b) if body.is_supplied() => Some([a.clone(), b.clone()]),
        TermKind::Not(either) if either.is_supplied() => match either.kind() {
            TermKind::Binary(Operator::Or, a, b) => Some([denial(a), denial(b)]),
            _ => None,
        },
        _ => None,
    }
}

/// The opposite of a statement, with a `forall` for each `exists` that it opens with.
pub(crate) fn denial(statement: &Term) -> Term {
    match statement.kind() {
        TermKind::Quantified(Quantifier::Exists, binder, body) if matches!(binder.pattern, Pattern::Name(_)) => {
            Term::new(TermKind::Quantified(Quantifier::Forall, binder.clone(), denial(body)))
        }
        _ => statement.negated(),
    }
}

/// A term for printing only, in which each quantifier over the integers is as it was written.
pub(crate) fn unmirrored(term: &Term) -> Term {
    if let TermKind::Quantified(quantifier, Binder { pattern: Pattern::Name(name), range: Range::Naturals }, body) =
        term.kind()
        && let (TermKind::Binary(Operator::And | Operator::Or, half, _), true) = (body.kind(), body.is_supplied())
    {
        return Term::quantified(*quantifier, name, Range::Sort("ℤ".into()), unmirrored(half));
    }
    term.map_children(unmirrored)
}

/// The leading `forall`s of a closed claim.
pub(crate) struct Leading {
    pub variables: Vec<Variable>,
    /// Those that may be negative, although their range is the naturals.
    pub signed: Vec<Name>,
    pub body: Term,
}

impl Leading {
    pub fn of(claim: &Term) -> Leading {
        let (variables, body) = claim.opening(Quantifier::Forall);
        let mut leading = Leading { variables, signed: Vec::new(), body: body.clone() };
        while let (Some([half, _]), Some(last)) = (mirrored_halves(&leading.body), leading.variables.last()) {
            leading.signed.push(last.name.clone());
            let (inner, body) = half.opening(Quantifier::Forall);
            let inner = &inner[half.free_variables().len()..];
            let hides = inner.iter().any(|new| leading.variables.iter().any(|old| old.name == new.name));
            leading.variables.extend_from_slice(if hides { &[] } else { inner });
            leading.body = if hides { &half } else { body }.clone();
        }
        leading
    }
}
