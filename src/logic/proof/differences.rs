//! The whole numbers that a step may use as naturals, provided that they are not negative.

use super::kernel::{Expr, Head, Sort, Store};
use super::render::subterms;
use crate::language::term::{Operator, Quantifier, TermKind};
use crate::language::value::Value;
use crate::meter::{Meter, Spent};

/// Each brings a case distinction, so only the nearest to the step are taken.
const MOST: usize = 16;

/// The solutions of the step's own equations, and then the differences in it and in `cited`.
pub(super) fn of(store: &mut Store, step: Expr, cited: &[Expr], meter: &Meter) -> Result<Vec<Expr>, Spent> {
    let mut found = solutions(store, step, meter)?;
    let written = subterms(store, &[&[step], cited].concat()).into_iter();
    found.extend(written.filter(|&term| store[term].loose == 0 && store[term].sort == Sort::Integer));
    found.truncate(MOST);
    Ok(found)
}

/// The naturals that terms such as `f(n - 1)` equal, provided that their differences are not negative.
pub(super) fn images(store: &mut Store, statements: &[Expr]) -> Vec<Expr> {
    let mut terms = Vec::from_iter(subterms(store, statements));
    terms.retain(|&term| store[term].loose == 0 && store[term].sort == Sort::Number);
    let mut found = Vec::from_iter(terms.into_iter().take(MOST).map(|term| store.over_naturals(term)));
    found.retain(|&term| store[term].sort == Sort::Natural);
    found
}

/// For `exists v: …`, the term `e // c` of each conjunct that reduces to `c * v = e`.
fn solutions(store: &mut Store, step: Expr, meter: &Meter) -> Result<Vec<Expr>, Spent> {
    let (Head::Quantified(Quantifier::Exists, Sort::Natural), &[body]) = store.parts(step) else { return Ok(vec![]) };
    let conjuncts = if *store.head(body) == Head::And { store[body].arguments.to_vec() } else { vec![body] };
    let mut found = Vec::new();
    for conjunct in conjuncts {
        let (Head::Equal, &[left, right]) = store.parts(conjunct) else { continue };
        let (left, right) = (store.over_naturals(left), store.over_naturals(right));
        let is_whole = store[left].sort.fits(&Sort::Integer) && store[right].sort.fits(&Sort::Integer);
        let slopes = slope(store, left).zip(slope(store, right)).filter(|_| is_whole);
        let Some(factor) = slopes.and_then(|(a, b)| a.checked_sub(b)).filter(|factor| ![0, i64::MIN].contains(factor))
        else {
            continue;
        };
        let zero = store.numeral(0);
        let (left, right) = (store.substitute(left, &[zero], meter)?, store.substitute(right, &[zero], meter)?);
        let rest = store.operate(Operator::Subtract, if factor > 0 { [right, left] } else { [left, right] });
        let divisor = store.numeral(factor.abs());
        found.push(store.operate(Operator::FloorDivide, [rest, divisor]));
    }
    Ok(found)
}

/// The coefficient of the one loose variable, if the term is linear in it.
fn slope(store: &Store, term: Expr) -> Option<i64> {
    let constant = |term| if let Head::Literal(Value::Int(n)) = store.head(term) { Some(*n) } else { None };
    let operation = match store.head(term) {
        _ if store[term].loose == 0 => return Some(0),
        Head::Bound(..) => return Some(1),
        Head::Builtin(operation) => operation.kind(),
        _ => return None,
    };
    match (operation, &store[term].arguments[..]) {
        (TermKind::Negate(_), &[a]) => slope(store, a)?.checked_neg(),
        (TermKind::Binary(Operator::Add, ..), &[a, b]) => slope(store, a)?.checked_add(slope(store, b)?),
        (TermKind::Binary(Operator::Subtract, ..), &[a, b]) => slope(store, a)?.checked_sub(slope(store, b)?),
        (TermKind::Binary(Operator::Multiply, ..), &[a, b]) => match constant(a) {
            Some(factor) => factor.checked_mul(slope(store, b)?),
            None => constant(b)?.checked_mul(slope(store, a)?),
        },
        _ => None,
    }
}
