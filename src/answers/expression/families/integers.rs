//! Whether a letter that is called an integer must be tried below zero too.
//!
//! It is kept to the naturals only in forms where no negative value could meet the condition.

use crate::answers::expression::rivals::either_sign;
use crate::language::term::{Function, Operator, Term, TermKind};
use crate::language::value::{Name, Sort};

/// What a natural must meet for some integer to meet the condition.
pub(super) fn over_the_integers(condition: &Term, name: &Name, sorts: &[(Name, Sort)]) -> Option<Term> {
    match (goes_below_zero(condition, name, sorts), condition.kind()) {
        (Some(true), _) => Some(either_sign(name, condition.clone())),
        (Some(false), _) => Some(condition.clone()),
        (None, TermKind::Binary(Operator::Or, ..)) => {
            condition.try_map_children(|way| over_the_integers(way, name, sorts).ok_or(())).ok()
        }
        (None, _) => None,
    }
}

/// It is `None` where a negative value might meet the condition, or might leave it without a value.
fn goes_below_zero(condition: &Term, name: &Name, sorts: &[(Name, Sort)]) -> Option<bool> {
    let letter = Letter { name, sorts };
    let has = |test: &dyn Fn(&Term) -> bool| condition.find(|term| test(term) && term.mentions(name)).is_some();
    let is_exponent = has(&|term| matches!(term.kind(), TermKind::Binary(Operator::Power, _, of) if of.mentions(name)));
    if has(&|term| letter.sort(term).may_be(Sort::INFINITE)) {
        (!has(&|term| letter.may_be_ordinal_below_zero(term)) && letter.fails_below_zero(condition)).then_some(false)
    } else if is_exponent && letter.fails_below_zero(condition) {
        Some(false)
    } else {
        (!has(&|term| needs_a_natural(term) || is_exponent && needs_a_whole_number(term))).then_some(true)
    }
}

struct Letter<'a> {
    name: &'a Name,
    sorts: &'a [(Name, Sort)],
}

impl Letter<'_> {
    fn sort(&self, term: &Term) -> Sort {
        term.sort_with(self.sorts, Sort::NATURAL)
    }

    /// Whether an operation on ordinals could have a value at a negative k, as `ω + (k + 1)` and `a + k` could.
    fn may_be_ordinal_below_zero(&self, term: &Term) -> bool {
        let is_multiple = |term: &Term| match term.kind() {
            TermKind::Binary(Operator::Multiply, factor, k) => natural(factor).is_some() && k.as_variable().is_some(),
            _ => term.as_variable().is_some(),
        };
        let is_safe = |own: &Term, other: &Term| {
            !own.mentions(self.name)
                || self.sort(own).may_be(Sort::INFINITE)
                || is_multiple(own) && other.find_source_of(Sort::INFINITE).is_some()
        };
        self.sort(term).may_be(Sort::INFINITE)
            && !matches!(term.kind(), TermKind::Binary(_, a, b) if is_safe(a, b) && is_safe(b, a))
    }

    /// Whether each way to meet the condition puts the letter in an ordinal, or in a power that must be whole.
    fn fails_below_zero(&self, condition: &Term) -> bool {
        match condition.kind() {
            TermKind::Binary(Operator::And, a, b) => self.fails_below_zero(a) || self.fails_below_zero(b),
            TermKind::Binary(Operator::Or, a, b) => {
                [a, b].iter().all(|way| !way.mentions(self.name) || self.fails_below_zero(way))
            }
            TermKind::Quantified(_, _, body) => self.fails_below_zero(body),
            TermKind::Binary(Operator::Equal, a, b) if self.are_whole_and_power(a, b) => true,
            TermKind::Binary(sign, a, b) if sign.is_comparison() => {
                [a, b].iter().any(|side| side.mentions(self.name) && self.sort(side).may_be(Sort::INFINITE))
            }
            _ => false,
        }
    }

    fn are_whole_and_power(&self, a: &Term, b: &Term) -> bool {
        let is_whole = |term: &Term| !term.mentions(self.name) && self.sort(term).fits(Sort::INTEGER);
        is_whole(a) && self.is_power(b) || is_whole(b) && self.is_power(a)
    }

    /// `2^k`, `3 * 2^k` or `2^k - 1`, but not `4 * 2^k` or `2^(k + 1)`.
    fn is_power(&self, term: &Term) -> bool {
        let base = |term: &Term| match term.kind() {
            TermKind::Binary(Operator::Power, base, k) if k.as_variable() == Some(self.name) => {
                natural(base).filter(|base| *base > 1)
            }
            _ => None,
        };
        match term.kind() {
            TermKind::Binary(Operator::Add | Operator::Subtract | Operator::Xor, a, b) => {
                self.are_whole_and_power(a, b)
            }
            TermKind::Binary(Operator::Multiply, a, b) => [(a, b), (b, a)].into_iter().any(|(factor, power)| {
                natural(factor).zip(base(power)).is_some_and(|(factor, base)| !factor.is_multiple_of(base))
            }),
            _ => base(term).is_some(),
        }
    }
}

fn natural(term: &Term) -> Option<u64> {
    if let TermKind::Literal(value) = term.kind() { value.as_u64() } else { None }
}

fn needs_a_natural(term: &Term) -> bool {
    use Function::{Abs, Ceil, Even, Floor, FloorPhi, FloorPhiSquared, Max, Min, Odd};
    match term.kind() {
        TermKind::Call(function, _) => {
            !matches!(function, Abs | Ceil | Even | Floor | FloorPhi | FloorPhiSquared | Max | Min | Odd)
        }
        kind => matches!(kind, TermKind::Index(..)),
    }
}

fn needs_a_whole_number(term: &Term) -> bool {
    use Operator::{Divides, Modulo, Range, Xor};
    matches!(term.kind(), TermKind::Binary(Divides | Modulo | Range | Xor, ..))
}
