//! Where a condition may have no value, said in plain arithmetic.
//!
//! A search may stop where a later condition turns false only if the earlier ones have a value beyond that point.
//! The answer errs towards a fault: an operation may fail anywhere, unless it is listed here with what it takes.

use crate::games::solve::Solver;
use crate::language::eval::Host;
use crate::language::term::{Binder, Clause, Function, Operator, Pattern, Quantifier, Range, Shape, Term, TermKind};
use crate::language::value::{Name, Sort, Value};
use crate::meter::Spent;

/// A condition that holds wherever `test` is neither true nor false. The question's own positions count as valid, and
/// as ones that can be solved.
pub(super) fn hazard(test: &Term, solver: &Solver, sorts: &[(Name, Sort)]) -> Result<Term, Spent> {
    Search { sorts: sorts.to_vec(), free: sorts.len(), solver }.test(test)
}

struct Search<'a> {
    sorts: Vec<(Name, Sort)>,
    /// How many of those are the question's variables.
    free: usize,
    solver: &'a Solver<'a>,
}

impl Search<'_> {
    fn test(&mut self, test: &Term) -> Result<Term, Spent> {
        Ok(any(vec![self.visit(test)?, self.outside(test, Sort::TRUTH)]))
    }

    fn visit(&mut self, term: &Term) -> Result<Term, Spent> {
        self.solver.meter().charge(term.size())?;
        let found = any(match term.kind() {
            TermKind::Binary(Operator::And | Operator::Implies, a, b) => vec![self.test(a)?, given(a, self.test(b)?)],
            TermKind::Binary(Operator::Or, a, b) => vec![self.test(a)?, given(&a.negated(), self.test(b)?)],
            TermKind::If(test, yes, no) => {
                vec![self.test(test)?, given(test, self.visit(yes)?), given(&test.negated(), self.visit(no)?)]
            }
            TermKind::Quantified(_, binder, body) | TermKind::Least(binder, body) => {
                vec![self.under(binder, |search| search.test(body))?]
            }
            TermKind::Comprehension(_, item, clauses) => vec![self.after(clauses, item)?],
            kind => {
                let mut found = kind.children().into_iter().map(|it| self.visit(it)).collect::<Result<Vec<_>, _>>()?;
                if let TermKind::Defined(definition, arguments) = kind {
                    found.push(self.visit(&definition.body.substitute(&definition.bindings(arguments)))?);
                }
                [found, self.own(term)].concat()
            }
        });
        let has_a_value = found == Term::literal(false) || term.is_closed() && self.solver.evaluate(term, &[]).is_ok();
        Ok(if has_a_value { Term::literal(false) } else { found })
    }

    fn after(&mut self, clauses: &[Clause], item: &Term) -> Result<Term, Spent> {
        match clauses {
            [] => self.visit(item),
            [Clause::If(test), rest @ ..] => Ok(any(vec![self.test(test)?, given(test, self.after(rest, item)?)])),
            [Clause::For(pattern, members), rest @ ..] => {
                let binder = Binder { pattern: pattern.clone(), range: Range::In(members.clone()) };
                self.under(&binder, |search| search.after(rest, item))
            }
        }
    }

    fn under(&mut self, binder: &Binder, body: impl FnOnce(&mut Self) -> Result<Term, Spent>) -> Result<Term, Spent> {
        let (outer, bound) = (self.sorts.len(), binder.range.bound());
        let in_bound = bound.map(|bound| self.visit(bound)).transpose()?;
        let is_walkable = match (&binder.pattern, &binder.range) {
            (Pattern::Tuple(parts), Range::In(members)) => are_tuples(members, parts),
            (_, Range::In(members)) => self.is(members, Sort::COLLECTION),
            (_, range) => range.bound().is_none_or(|bound| self.is(bound, Sort::NUMBER)),
        };
        if !is_walkable {
            return Ok(Term::literal(true));
        }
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
        let operands = term.kind().children();
        let within = |wanted| operands.iter().map(|it| self.outside(it, wanted)).collect::<Vec<_>>();
        let all_are = |kinds| operands.iter().all(|it| self.is(it, kinds));
        let unless = |is_safe: bool| vec![Term::literal(!is_safe)];
        // Of a function that takes its operands one by one, or as one collection.
        let each_within = |wanted| match operands[..] {
            [only] if all_are(Sort::COLLECTION) => unless(self.sort(only).members().fits(wanted)),
            _ => within(wanted),
        };
        let is_finite = !self.sort(term).may_be(Sort::INFINITE);
        match term.kind() {
            TermKind::Literal(_) | TermKind::Var(_) | TermKind::Defined(..) | TermKind::Collection(..) => vec![],
            TermKind::Not(_) | TermKind::Binary(Iff, ..) => within(Sort::TRUTH),
            TermKind::Binary(Equal | NotEqual, ..) => {
                let alike =
                    [Sort::TRUTH, Sort::OUTCOME, Sort::NODE, Sort::TUPLE, Sort::LIST, Sort::SET, Sort::POSITION];
                unless(alike.into_iter().chain([Sort::NUMBER, Sort::GAME_VALUE]).any(all_are))
            }
            TermKind::Binary(Less | LessOrEqual | Greater | GreaterOrEqual, ..) => {
                unless(all_are(Sort::NUMBER) || all_are(Sort::GAME_VALUE))
            }
            TermKind::Binary(In, _, members) => unless(self.is(members, Sort::COLLECTION)),
            TermKind::Binary(Union | Subtract, ..) if all_are(Sort::SET) => vec![],
            TermKind::Binary(Add, ..) if all_are(Sort::LIST) || all_are(Sort::POSITION) => vec![],
            TermKind::Binary(Multiply, list, times) if self.is(list, Sort::LIST) => {
                vec![self.outside(times, Sort::INTEGER)]
            }
            TermKind::Binary(Divide | FloorDivide | Modulo, _, b) => [within(Sort::RATIONAL), self.zero(b)].concat(),
            TermKind::Binary(Add | Multiply | Power | Xor, ..) if !is_finite => within(Sort::ORDINAL),
            TermKind::Binary(Power, a, b) if !self.sort(b).fits(Sort::NATURAL) => {
                [vec![self.outside(a, Sort::RATIONAL), self.outside(b, Sort::INTEGER)], self.zero(a)].concat()
            }
            TermKind::Binary(Add | Subtract | Multiply | Power | Divides, ..) => within(Sort::RATIONAL),
            TermKind::Binary(Xor | Range, ..) => within(Sort::INTEGER),
            TermKind::Negate(_) | TermKind::Automatic(..) => within(Sort::RATIONAL),
            TermKind::Call(Abs | Floor | Ceil | FloorPhi | FloorPhiSquared, _) => within(Sort::RATIONAL),
            TermKind::Call(Even | Odd | Prime | Square | PowerOfTwo | Fibonacci, _) => within(Sort::RATIONAL),
            TermKind::Call(Bit | Popcount | Lowbit | Lowfib | NimProduct, _) => within(Sort::NATURAL),
            TermKind::Call(Min | Max, _) if operands.len() > 1 => within(Sort::NUMBER),
            TermKind::Call(BitAnd, _) if operands.len() > 1 => within(Sort::INTEGER),
            TermKind::Call(Count, _) => unless(all_are(Sort::COLLECTION)),
            TermKind::Call(Mex | Sorted, _) => each_within(Sort::NUMBER),
            TermKind::Call(Sum, _) if is_finite => each_within(Sort::RATIONAL),
            TermKind::Call(Gcd | BitOr, _) => each_within(Sort::INTEGER),
            TermKind::Call(NimSum, _) if !all_are(Sort::COLLECTION) => unless(false),
            TermKind::Call(Succ | NimSum, _) => each_within(Sort::ORDINAL),
            TermKind::Call(Misere | Losing | Winning | Drawn | Outcome | Canonical | Grundy, _)
            | TermKind::Call(Options | WinningMoves, _) => unless(all_are(Sort::POSITION)),
            TermKind::Position(..) | TermKind::Game(_) if self.sorts.len() == self.free => vec![],
            _ => unless(false),
        }
    }

    fn is(&self, term: &Term, kinds: Sort) -> bool {
        self.sort(term).must_be(kinds)
    }

    /// Where `operand` may not be of the `wanted` sort.
    fn outside(&self, operand: &Term, wanted: Sort) -> Term {
        let sort = self.sort(operand);
        if sort.without(wanted) == Sort::NEGATIVE && is_plain(operand) {
            return operand.below(&Term::int(0));
        }
        Term::literal(!sort.fits(wanted))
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

/// Whether `members` is written out, as tuples that the names in `parts` fit.
fn are_tuples(members: &Term, parts: &[Pattern]) -> bool {
    let fits =
        |member: &Term| matches!(member.kind(), TermKind::Collection(Shape::Tuple, of) if of.len() == parts.len());
    parts.iter().all(|part| matches!(part, Pattern::Name(_)))
        && matches!(members.kind(), TermKind::Collection(_, members) if members.iter().all(fits))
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
