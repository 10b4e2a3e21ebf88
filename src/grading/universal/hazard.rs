//! Where a condition may have no value, said in plain arithmetic.
//!
//! A search may stop where a later condition turns false only if the earlier ones have a value beyond that point.
//! The answer errs towards a fault, and takes operands of the wrong kind altogether to show at the first point tried.

use crate::language::term::{Binder, Clause, Function, Operator, Pattern, Quantifier, Range, Term, TermKind};
use crate::language::value::{Name, Sort, Value};
use crate::meter::{Meter, Spent};

/// A condition that holds wherever `term` has no value. The question's own positions count as valid.
pub(super) fn hazard(term: &Term, sorts: &[(Name, Sort)], meter: &Meter) -> Result<Term, Spent> {
    Search { sorts: sorts.to_vec(), free: sorts.len(), meter }.visit(term)
}

struct Search<'a> {
    sorts: Vec<(Name, Sort)>,
    /// How many of those are the question's variables.
    free: usize,
    meter: &'a Meter,
}

impl Search<'_> {
    fn visit(&mut self, term: &Term) -> Result<Term, Spent> {
        self.meter.charge(term.size())?;
        Ok(any(match term.kind() {
            TermKind::Binary(Operator::And | Operator::Implies, a, b) => vec![self.visit(a)?, given(a, self.visit(b)?)],
            TermKind::Binary(Operator::Or, a, b) => vec![self.visit(a)?, given(&a.negated(), self.visit(b)?)],
            TermKind::If(test, yes, no) => {
                vec![self.visit(test)?, given(test, self.visit(yes)?), given(&test.negated(), self.visit(no)?)]
            }
            TermKind::Quantified(_, binder, body) | TermKind::Least(binder, body) => {
                vec![self.under(binder, |search| search.visit(body))?]
            }
            TermKind::Comprehension(_, item, clauses) => vec![self.after(clauses, item)?],
            kind => {
                let mut found = kind.children().into_iter().map(|it| self.visit(it)).collect::<Result<Vec<_>, _>>()?;
                if let TermKind::Defined(definition, arguments) = kind {
                    found.push(self.visit(&definition.body.substitute(&definition.bindings(arguments)))?);
                }
                [found, self.own(term)].concat()
            }
        }))
    }

    fn after(&mut self, clauses: &[Clause], item: &Term) -> Result<Term, Spent> {
        match clauses {
            [] => self.visit(item),
            [Clause::If(test), rest @ ..] => Ok(any(vec![self.visit(test)?, given(test, self.after(rest, item)?)])),
            [Clause::For(pattern, members), rest @ ..] => {
                let binder = Binder { pattern: pattern.clone(), range: Range::In(members.clone()) };
                self.under(&binder, |search| search.after(rest, item))
            }
        }
    }

    fn under(&mut self, binder: &Binder, body: impl FnOnce(&mut Self) -> Result<Term, Spent>) -> Result<Term, Spent> {
        let (outer, bound) = (self.sorts.len(), binder.range.bound());
        let in_bound = bound.map(|bound| self.visit(bound)).transpose()?;
        binder.pattern.bind(binder.range.sort(|bound| self.sort(bound)), &mut self.sorts);
        let inside = body(self)?;
        self.sorts.truncate(outer);
        let inside = match &binder.pattern {
            _ if inside == Term::literal(false) => inside,
            Pattern::Name(name) if bound.is_none_or(is_plain) => {
                Term::quantified(Quantifier::Exists, name, binder.range.clone(), inside)
            }
            _ => Term::literal(true),
        };
        Ok(any(in_bound.into_iter().chain([inside]).collect()))
    }

    /// Where this one operation may fail, though its operands have values.
    fn own(&self, term: &Term) -> Vec<Term> {
        use {Function::*, Operator::*};
        let anywhere = vec![Term::literal(true)];
        let within = |wanted| term.kind().children().into_iter().map(|it| self.outside(it, wanted)).collect::<Vec<_>>();
        match term.kind() {
            TermKind::Binary(Divide | FloorDivide | Modulo, _, b) => [within(Sort::RATIONAL), self.zero(b)].concat(),
            TermKind::Binary(Add | Multiply | Power | Xor, ..) if self.sort(term).may_be(Sort::INFINITE) => {
                within(Sort::ORDINAL)
            }
            TermKind::Binary(Power, a, b) if !self.sort(b).fits(Sort::NATURAL) => {
                [vec![self.outside(b, Sort::INTEGER)], self.zero(a)].concat()
            }
            TermKind::Binary(Subtract | Divides, ..) | TermKind::Negate(_) => within(Sort::RATIONAL),
            TermKind::Binary(Xor | Range, ..) => within(Sort::INTEGER),
            TermKind::Call(Min | Max | BitAnd, operands) if operands.len() == 1 => anywhere,
            TermKind::Call(Abs | Floor | Ceil | FloorPhi | FloorPhiSquared, _) => within(Sort::RATIONAL),
            TermKind::Call(Even | Odd | Prime | Square | PowerOfTwo | Fibonacci, _) => within(Sort::RATIONAL),
            TermKind::Call(Gcd | BitAnd | BitOr, _) => within(Sort::INTEGER),
            TermKind::Call(Bit | Popcount | Lowbit | Lowfib | NimProduct, _) => within(Sort::NATURAL),
            TermKind::Call(Succ | NimSum, _) => within(Sort::ORDINAL),
            TermKind::Call(LosingWidth | WidthBound | XStar, _) if !term.is_closed() => anywhere,
            TermKind::Position(..) if self.sorts.len() > self.free && !term.is_closed() => anywhere,
            TermKind::Index(..) | TermKind::Abort(_) => anywhere,
            _ => vec![],
        }
    }

    /// Where `operand` may be, or hold, a number that is not of the `wanted` sort.
    fn outside(&self, operand: &Term, wanted: Sort) -> Term {
        let sort = self.sort(operand);
        let unwanted = ((sort | sort.members()) & Sort::NUMBER).without(wanted);
        if unwanted == Sort::NEGATIVE && sort.fits(Sort::NUMBER) && is_plain(operand) {
            return operand.below(&Term::int(0));
        }
        Term::literal(unwanted != Sort::NOTHING)
    }

    fn zero(&self, operand: &Term) -> Vec<Term> {
        match operand.kind() {
            _ if is_positive(operand) => vec![],
            TermKind::Binary(Operator::Power, base, _) => self.zero(base),
            TermKind::Binary(Operator::Multiply, a, b) => [self.zero(a), self.zero(b)].concat(),
            TermKind::Binary(Operator::Add, a, b) if is_positive(b) && self.sort(a).fits(Sort::NATURAL) => vec![],
            _ if is_plain(operand) => vec![operand.equals(&Term::int(0))],
            _ => vec![Term::literal(true)],
        }
    }

    fn sort(&self, term: &Term) -> Sort {
        term.sort_with(&self.sorts, Sort::ANY)
    }
}

fn any(mut hazards: Vec<Term>) -> Term {
    hazards.retain(|hazard| *hazard != Term::literal(false));
    Term::any(&hazards)
}

/// A hazard that is met only where `guard` holds. Leaving out part of the guard only widens it.
fn given(guard: &Term, hazard: Term) -> Term {
    if hazard == Term::literal(false) {
        return hazard;
    }
    let weakened = |test: Term| match test.kind() {
        TermKind::Call(Function::Prime | Function::PowerOfTwo, of) => of[0].at_least(&Term::int(1)),
        _ => test,
    };
    Term::all(&guard.conjuncts().into_iter().map(weakened).filter(is_plain).chain([hazard]).collect::<Vec<_>>())
}

fn is_positive(term: &Term) -> bool {
    matches!(term.kind(), TermKind::Literal(Value::Int(1..)))
}

/// Whether it is linear arithmetic, which the decision procedure can always read.
fn is_plain(term: &Term) -> bool {
    use {Function::*, Operator::*};
    let is_linear = match term.kind() {
        TermKind::Literal(_) | TermKind::Var(_) | TermKind::Not(_) | TermKind::Negate(_) | TermKind::Collection(..) => {
            true
        }
        TermKind::Binary(Multiply, a, b) => a.is_closed() || b.is_closed(),
        TermKind::Binary(Divide | FloorDivide | Modulo, _, b) => is_positive(b),
        TermKind::Binary(Power | Divides, ..) => term.is_closed(),
        TermKind::Binary(..) | TermKind::Call(Abs | Min | Max | Even | Odd, _) => true,
        TermKind::Defined(definition, arguments) => {
            arguments.is_empty() && matches!(definition.body.kind(), TermKind::Literal(_))
        }
        _ => false,
    };
    is_linear && term.kind().children().into_iter().all(is_plain)
}
