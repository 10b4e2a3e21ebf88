//! Where a search through the naturals may stop.
//!
//! In `exists k: n = k^2` the right side only grows with k, so once it passes n no later k can be
//! a witness. That settles many statements which lie outside the decidable fragment.

use crate::language::term::{Binder, Function, Operator, Pattern, Quantifier, Range, Term, TermKind};
use crate::language::value::{Name, Value};

/// A condition on `variable` that, once true, means that `body` is not `wanted` at this or any
/// larger value.
pub(crate) fn cutoff(variable: &Name, body: &Term, wanted: bool) -> Option<Term> {
    let mut bound = vec![variable.clone()];
    let mut body = body;
    let same_search = if wanted { Quantifier::Exists } else { Quantifier::Forall };
    while let TermKind::Quantified(quantifier, Binder { pattern: Pattern::Name(name), range: Range::Naturals }, inner) =
        body.kind()
        && *quantifier == same_search
        && !bound.contains(name)
    {
        bound.push(name.clone());
        body = inner;
    }
    let mut needed = Vec::new();
    requirements(body, wanted, &mut needed);
    // A later requirement is reached only past the earlier ones, which must not hide a fault.
    let mut passed = Vec::new();
    for (requirement, holds) in needed {
        let TermKind::Binary(operator, left, right) = requirement.kind() else { return None };
        let fixed = |term: &Term| is_fixed(term, &bound);
        if ![left, right].iter().all(|side| fixed(side) || rises(side, &bound)) {
            return None;
        }
        let (left_capped, right_capped) = capped_sides(*operator, holds)?;
        for (capped, side, cap) in [(left_capped, left, right), (right_capped, right, left)] {
            if capped && fixed(cap) && side.mentions(variable) {
                let at_least: Vec<_> = bound[1..].iter().map(|name| (name.clone(), Term::int(0))).collect();
                // Where one that was passed has no value, neither has this, and the search goes on.
                passed.insert(0, side.binary(Operator::Greater, cap));
                return Some(Term::all(&passed).substitute(&at_least));
            }
        }
        passed.push(requirement.equals(requirement));
    }
    None
}

/// The statements, each with its truth value, that must all be met for `term` to be `wanted`.
fn requirements<'t>(term: &'t Term, wanted: bool, found: &mut Vec<(&'t Term, bool)>) {
    match (term.kind(), wanted) {
        (TermKind::Not(inner), _) => requirements(inner, !wanted, found),
        (TermKind::Binary(Operator::And, a, b), true) | (TermKind::Binary(Operator::Or, a, b), false) => {
            requirements(a, wanted, found);
            requirements(b, wanted, found);
        }
        (TermKind::Binary(Operator::Implies, a, b), false) => {
            requirements(a, true, found);
            requirements(b, false, found);
        }
        _ => found.push((term, wanted)),
    }
}

/// Whether the left side is then at most the right, and whether the right is at most the left.
fn capped_sides(comparison: Operator, holds: bool) -> Option<(bool, bool)> {
    Some(match comparison {
        Operator::Equal => (holds, holds),
        Operator::NotEqual => (!holds, !holds),
        Operator::Less | Operator::LessOrEqual => (holds, !holds),
        Operator::Greater | Operator::GreaterOrEqual => (!holds, holds),
        _ => return None,
    })
}

fn is_fixed(term: &Term, bound: &[Name]) -> bool {
    !bound.iter().any(|name| term.mentions(name))
}

/// Whether `term` never falls as the `bound` variables grow.
fn rises(term: &Term, bound: &[Name]) -> bool {
    match term.kind() {
        TermKind::Binary(Operator::Add | Operator::Subtract, a, b) if is_fixed(b, bound) => rises(a, bound),
        TermKind::Binary(Operator::Add, a, b) if is_fixed(a, bound) => rises(b, bound),
        TermKind::Binary(Operator::Divide | Operator::FloorDivide, a, b) => at_least(b, 1) && rises(a, bound),
        _ => is_rising_natural(term, bound),
    }
}

fn is_rising_natural(term: &Term, bound: &[Name]) -> bool {
    let rising = |term| is_rising_natural(term, bound);
    match term.kind() {
        TermKind::Literal(_) => at_least(term, 0),
        TermKind::Var(name) => bound.contains(name),
        TermKind::Binary(Operator::Add | Operator::Multiply, a, b) => rising(a) && rising(b),
        TermKind::Binary(Operator::Power, a, b) => (at_least(a, 1) && rising(b)) || (rising(a) && at_least(b, 1)),
        TermKind::Call(Function::FloorPhi | Function::FloorPhiSquared, arguments) => arguments.iter().all(rising),
        _ => false,
    }
}

fn at_least(term: &Term, least: i64) -> bool {
    matches!(term.kind(), TermKind::Literal(Value::Int(n)) if *n >= least)
}
