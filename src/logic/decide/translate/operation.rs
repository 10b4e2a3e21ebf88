//! Operators and functions whose operands have all been worked out.
//!
//! Constant operands go to the evaluator. When automata cannot follow an operation, an operand with
//! few possible values is taken case by case, which may make it constant enough.

use std::sync::Arc;

use num_rational::BigRational;

use super::cases::MOST_CASES;
use super::linear::Linear;
use super::symbolic::{Collection, Member, Number, Symbolic};
use super::{Obstacle, Stop, Translated, Translator, outside};
use crate::digits::{Dfa, Numeration};
use crate::language::eval;
use crate::language::term::{Function, Operator, Shape, Term, TermKind};
use crate::logic::decide::logic::Formula;

/// The most cases into which one operation is split, over all its operands.
const MOST_COMBINATIONS: usize = 4096;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Operation<'a> {
    Binary(Operator),
    Call(Function),
    Index,
    Automatic(&'a Arc<Dfa>),
}

impl Operation<'_> {
    fn on(self, operands: Vec<Term>) -> Term {
        match self {
            Operation::Binary(operator) => operands[0].binary(operator, &operands[1]),
            Operation::Call(function) => Term::call(function, operands),
            Operation::Automatic(dfa) => Term::automatic(dfa, operands),
            Operation::Index => Term::new(TermKind::Index(operands[0].clone(), operands[1].clone())),
        }
    }
}

/// A closed term with this value, even a range.
fn closed_term(value: &Symbolic) -> Option<Term> {
    let Symbolic::Collection(Collection::Span(ends)) = value else { return value.as_constant().map(Term::literal) };
    Some(Term::literal(ends[0].as_constant()?).binary(Operator::Range, &Term::literal(ends[1].as_constant()?)))
}

impl Translator<'_> {
    pub(super) fn apply(&mut self, operation: Operation, operands: &[Symbolic]) -> Translated<Symbolic> {
        self.apply_within(operation, operands, MOST_COMBINATIONS)
    }

    fn apply_within(&mut self, operation: Operation, operands: &[Symbolic], most_cases: usize) -> Translated<Symbolic> {
        self.charge(6 * operands.len() as u64)?;
        if operation != Operation::Binary(Operator::Range)
            && let Some(constants) = operands.iter().map(|operand| operand.as_constant().map(Term::literal)).collect()
        {
            return self.evaluate(&operation.on(constants));
        }
        let refusal = match self.apply_directly(operation, operands) {
            Err(refusal @ (Stop::Outside(..) | Stop::Exponent { .. } | Stop::Numeration(_))) => refusal,
            result => return result,
        };
        if let Some(closed) = operands.iter().map(closed_term).collect() {
            return self.evaluate(&operation.on(closed));
        }
        let numbers: Vec<_> = operands.iter().map(Symbolic::as_finite).collect();
        let Some((index, values)) = self.fewest_values(&numbers)?.filter(|(_, values)| values.len() <= most_cases)
        else {
            return self.by_multiples(operation, operands, refusal);
        };
        let (mut narrowed, most_each) = (operands.to_vec(), most_cases / values.len().max(1));
        let cases = self.by_cases(numbers[index].expect("it has values"), values, |this, value| {
            narrowed[index] = Linear::from(value).into();
            this.apply_within(operation, &narrowed, most_each)
        })?;
        self.select(cases)
    }

    /// The last resort for a quotient by an unknown, or a comparison with a product.
    fn by_multiples(&mut self, operation: Operation, operands: &[Symbolic], refusal: Stop) -> Translated<Symbolic> {
        use Operator::*;
        let (Operation::Binary(operator), [Symbolic::Number(a), b], Stop::Outside(obstacle, None)) =
            (operation, operands, &refusal)
        else {
            return Err(refusal);
        };
        let (operator, b) = match b.as_collection().and_then(Collection::as_listed).map(|list| &list.members[..]) {
            Some([Member { present: Formula::TRUE, value }]) if operator == In => (Equal, value),
            _ => (operator, b),
        };
        let Some(b) = b.as_number() else { return Err(refusal) };
        match (obstacle, operator) {
            (Obstacle::UnknownDivisor, Divides) => {
                let (a, b) = (self.finite(a)?, self.finite(b)?);
                Ok(self.unknown_divides(&a, &b)?.into())
            }
            (Obstacle::UnknownDivisor, FloorDivide | Modulo) => {
                let (a, b) = (self.finite(a)?, self.finite(b)?);
                let [quotient, remainder] = self.divide_by_unknown(&a, &b)?;
                Ok(if operator == Modulo { remainder } else { quotient }.into())
            }
            (Obstacle::Product, _) if operator.is_comparison() && a.degree() + b.degree() == 0 => {
                let lead = self.with_sign_of(&a.unit.minus(&b.unit))?;
                self.binary(operator, &lead.into(), &Linear::int(0).into())
            }
            _ => Err(refusal),
        }
    }

    fn evaluate(&mut self, closed: &Term) -> Translated<Symbolic> {
        self.charge(40)?;
        let value = eval::evaluate(closed, &[], self.formulas.meter())?;
        self.lift(&value)
    }

    fn apply_directly(&mut self, operation: Operation, operands: &[Symbolic]) -> Translated<Symbolic> {
        match (operation, operands) {
            (Operation::Binary(operator), [a, b]) => self.binary(operator, a, b),
            (Operation::Index, [Symbolic::Collection(collection), Symbolic::Number(index)]) => {
                let index = self.finite(index)?;
                self.index(collection, &index)
            }
            (Operation::Call(function), _) => self.call(function, operands),
            (Operation::Automatic(dfa), _) => {
                let numbers = operands.iter().map(|operand| self.finite(operand.as_number().ok_or(Stop::NoValue)?));
                let numbers = numbers.collect::<Translated<Vec<_>>>()?;
                Ok(self.accepted(dfa, &numbers)?.into())
            }
            _ => Err(Stop::NoValue),
        }
    }

    fn binary(&mut self, operator: Operator, a: &Symbolic, b: &Symbolic) -> Translated<Symbolic> {
        use Operator::*;
        let both = |shape| [a, b].iter().all(|operand| operand.as_collection().map(Collection::shape) == Some(shape));
        Ok(match (operator, a, b) {
            // These compare with numbers and with each other, in an order that automata do not know.
            _ if a.is_partisan() || b.is_partisan() => return outside(Obstacle::NotAutomatic),
            _ if operator.is_comparison() && !a.is_like(b) => return Err(Stop::NoValue),
            (Equal | NotEqual, ..) => self.equal(a, b)?.negated_if(operator == NotEqual).into(),
            (Less | LessOrEqual | Greater | GreaterOrEqual, ..) if !a.is_ordered() => return Err(Stop::NoValue),
            (Less | GreaterOrEqual, ..) => self.below(a, b)?.negated_if(operator != Less).into(),
            (Greater | LessOrEqual, ..) => self.below(b, a)?.negated_if(operator != Greater).into(),
            (In, _, Symbolic::Collection(collection)) => self.contains(collection, a)?.into(),
            (_, Symbolic::Number(a), Symbolic::Number(b)) => self.on_numbers(operator, a, b)?,
            (Union, Symbolic::Collection(a), Symbolic::Collection(b)) if both(Shape::Set) => self.union(a, b)?,
            (Subtract, Symbolic::Collection(a), Symbolic::Collection(b)) if both(Shape::Set) => {
                self.difference(a, b)?
            }
            (Add, Symbolic::Collection(a), Symbolic::Collection(b)) if both(Shape::List) => {
                let (a, b) = (self.unroll(a)?, self.unroll(b)?);
                self.listed(Shape::List, [&a.members[..], &b.members].concat(), a.in_order && b.in_order)?.into()
            }
            (Multiply, Symbolic::Collection(list), times)
                if list.shape() == Shape::List
                    && let Some(times) = times.as_constant().and_then(|times| times.as_u64())
                    && times <= MOST_CASES as u64 =>
            {
                let (list, mut members) = (self.unroll(list)?, Vec::new());
                for _ in 0..times {
                    self.hold_members(list.members.len())?;
                    members.extend_from_slice(&list.members);
                }
                self.listed(Shape::List, members, list.in_order)?.into()
            }
            _ => return outside(Obstacle::NotAutomatic),
        })
    }

    fn on_numbers(&mut self, operator: Operator, a: &Number, b: &Number) -> Translated<Symbolic> {
        use Operator::*;
        if a.degree() + b.degree() > 0 {
            match operator {
                Add => return Ok(self.add_numbers(a, b)?.into()),
                Multiply => return Ok(self.multiply_numbers(a, b)?.into()),
                Xor => return Ok(self.xor_numbers(a, b)?.into()),
                Power if self.reaches_above(a, 0)? != Formula::FALSE || self.reaches_above(b, 0)? != Formula::FALSE => {
                    return outside(Obstacle::OrdinalPower);
                }
                _ => {}
            }
        }
        let (a, b) = (self.finite(a)?, self.finite(b)?);
        let number = match operator {
            Add => a.plus(&b),
            Subtract => a.minus(&b),
            Multiply => self.multiply(&a, &b)?,
            Divide => self.divide(&a, &b)?,
            FloorDivide => self.floor_divide(&a, &b)?,
            Modulo => self.modulo(&a, &b)?,
            Power => self.power(&a, &b)?,
            Xor => self.xor(&[a, b])?,
            Divides => return Ok(self.divides(&a, &b)?.into()),
            Range => {
                self.require_whole(&a)?;
                self.require_whole(&b)?;
                return Ok(Collection::Span([a, b].into()).into());
            }
            _ => return Err(Stop::NoValue),
        };
        Ok(number.into())
    }

    fn call(&mut self, function: Function, operands: &[Symbolic]) -> Translated<Symbolic> {
        use Function::*;
        match (function, operands) {
            (Count, [Symbolic::Collection(collection)]) => Ok(self.count(collection)?.into()),
            (Min | Max | Mex | Sum | NimSum | Sorted | BitAnd | BitOr, [Symbolic::Collection(collection)]) => {
                let listed = match function {
                    Sum | NimSum | Sorted => self.unroll_once_each(collection)?,
                    _ => self.unroll(collection)?,
                };
                self.on_many(function, &listed.members, listed.in_order)
            }
            (Min | Max | Mex | Sum | Sorted | BitAnd | BitOr, _) => {
                self.on_many(function, &operands.iter().cloned().map(Member::from).collect::<Vec<_>>(), true)
            }
            (Bit, [Symbolic::Number(a), Symbolic::Number(place)]) => {
                let (a, place) = (self.finite(a)?, self.finite(place)?);
                Ok(self.bit(&a, &place)?.into())
            }
            (_, [Symbolic::Number(a)]) => self.on_one(function, a),
            _ => outside(Obstacle::NotAutomatic),
        }
    }

    fn on_many(&mut self, function: Function, members: &[Member], in_order: bool) -> Translated<Symbolic> {
        match function {
            Function::Min | Function::Max => return self.extreme(members, function == Function::Max),
            Function::Mex => return Ok(self.mex(members)?.into()),
            Function::Sorted => return self.sorted(members),
            _ => {}
        }
        let neutral = Linear::int(if function == Function::BitAnd { -1 } else { 0 });
        if function == Function::BitAnd {
            let some = self.formulas.any(members.iter().map(|member| member.present));
            self.fault_if(!some)?;
        }
        let mut total = None;
        for Member { present, value } in members {
            if value.as_finite().is_none() && (!in_order || value.as_number().is_none()) {
                return outside(Obstacle::NotAutomatic);
            }
            let next = self.select(vec![(*present, value.clone()), (!*present, neutral.clone().into())])?;
            let next = next.as_number().expect("both cases are numbers");
            self.charge(total.as_ref().map_or(0, |total: &Number| total.unit.cost()))?;
            total = Some(match (function, total) {
                (Function::Sum, None) => next.clone(),
                (Function::NimSum, total) => {
                    self.xor_numbers(&total.unwrap_or_else(|| neutral.clone().into()), next)?
                }
                (Function::Sum, Some(total)) => self.add_numbers(&total, next)?,
                (_, total) => {
                    let next = self.finite(next)?;
                    self.require_whole(&next)?;
                    match total {
                        None => next.into(),
                        Some(total) if function == Function::BitAnd => self.bit_and(&total.unit, &next)?.into(),
                        Some(total) => self.bit_or(&total.unit, &next)?.into(),
                    }
                }
            });
        }
        Ok(total.unwrap_or(neutral.into()).into())
    }

    fn on_one(&mut self, function: Function, a: &Number) -> Translated<Symbolic> {
        use Function::*;
        if function == Succ {
            return outside(Obstacle::NotAutomatic);
        }
        let a = self.finite(a)?;
        let half = BigRational::new(1.into(), 2.into());
        Ok(match function {
            Abs => self.absolute(&a)?.into(),
            Floor => self.floor(&a)?.into(),
            Ceil => self.floor(&a.negated())?.negated().into(),
            Even => self.is_whole(&a.scaled(&half))?.into(),
            Odd => self.is_whole(&a.offset(1).scaled(&half))?.into(),
            PowerOfTwo => self.has_one_digit(&a, Numeration::BINARY)?.into(),
            Fibonacci => self.has_one_digit(&a, Numeration::Zeckendorf)?.into(),
            Popcount => self.count_ones(&a)?.into(),
            Lowbit => self.lowest_digit(&a, Numeration::BINARY)?.into(),
            Lowfib => self.lowest_digit(&a, Numeration::Zeckendorf)?.into(),
            FloorPhi | FloorPhiSquared => {
                let top = Linear::ratio(a.numerator().clone(), 1.into());
                let floor = self.floor_phi(&top)?;
                let floor = if function == FloorPhi { floor } else { floor.plus(&top) };
                self.floor(&floor.scaled(&BigRational::new(1.into(), a.denominator().clone())))?.into()
            }
            _ => return outside(Obstacle::NotAutomatic),
        })
    }
}
