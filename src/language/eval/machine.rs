//! Runs compiled code on a stack of frames, charging a step for each operation.

use std::ops::ControlFlow;
use std::sync::Arc;

use smallvec::SmallVec;

use super::arithmetic::operate;
use super::code::{ClauseCode, Code, GameCode, Generator, PatternCode, Program, RangeCode, Scalar};
use super::collection::{self, Builder, weight};
use super::small::Attempt;
use super::{Host, functions, mismatch};
use crate::language::fault::Fault;
use crate::language::term::{Abort, Function, Operator, Shape};
use crate::language::value::{GameId, Name, Value};
use crate::meter::{Meter, Spent};

pub(crate) struct Machine<'a> {
    pub(super) host: &'a dyn Host,
    pub(super) meter: &'a Meter,
    stack: SmallVec<[Value; 8]>,
    frame: usize,
    /// How many unbounded searches are under way.
    pub(super) searching: u32,
}

/// Whether a walk goes on.
pub(super) type Flow = Result<ControlFlow<()>, Fault>;

type Arguments = SmallVec<[Value; 4]>;

/// The values that a `for` or a binder walks.
pub(super) enum Walk {
    Small(i64, i64),
    /// Integers from the first to the second, one of which is past a machine word.
    Large(Value, Value),
    Members(Arc<[Value]>),
    /// The naturals, perhaps followed by ordinals.
    Endless,
}

impl<'a> Machine<'a> {
    pub fn new(host: &'a dyn Host) -> Machine<'a> {
        Machine { host, meter: host.meter(), stack: SmallVec::new(), frame: 0, searching: 0 }
    }

    pub fn run(&mut self, program: &Program, arguments: &[Value]) -> Result<Value, Fault> {
        self.in_frame(program.slots, arguments, |machine| machine.value(&program.body))
    }

    /// Runs a program whose value must be true or false.
    pub fn holds(&mut self, program: &Program, arguments: &[Value]) -> Result<bool, Fault> {
        self.in_frame(program.slots, arguments, |machine| machine.truth(&program.body))
    }

    /// Visits the outputs at each binding of the generator's clauses. A binding whose outputs
    /// hold an invalid position is skipped.
    pub fn generate(
        &mut self,
        generator: &Generator,
        arguments: &[Value],
        mut visit: impl FnMut(&mut Self, &[Value]) -> Flow,
    ) -> Flow {
        let mut outputs = Arguments::new();
        self.in_frame(generator.slots, arguments, |machine| {
            machine.comprehend(&generator.steps, &mut |machine| {
                outputs.clear();
                for code in &generator.outputs {
                    match machine.value(code) {
                        Err(Fault::InvalidPosition(_)) => return Ok(ControlFlow::Continue(())),
                        other => outputs.push(other?),
                    }
                }
                visit(machine, &outputs)
            })
        })
    }

    fn in_frame<T>(
        &mut self,
        slots: usize,
        arguments: &[Value],
        work: impl FnOnce(&mut Self) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        self.meter.charge(1 + slots as u64 / 2)?;
        let (outer, start) = (self.frame, self.stack.len());
        self.stack.extend(arguments.iter().cloned());
        (arguments.len()..slots).for_each(|_| self.stack.push(Value::Int(0)));
        self.frame = start;
        let result = work(self);
        self.stack.truncate(start);
        self.frame = outer;
        result
    }

    pub(super) fn slot(&self, slot: usize) -> &Value {
        &self.stack[self.frame + slot]
    }

    /// A machine integer that needs no evaluation.
    #[inline(always)]
    fn peek(&self, code: &Code) -> Option<i64> {
        match code {
            Code::Slot(slot) => self.slot(*slot).as_small(),
            Code::Constant(value) => value.as_small(),
            _ => None,
        }
    }

    #[inline(always)]
    pub(super) fn value(&mut self, code: &Code) -> Result<Value, Fault> {
        match self.peek(code) {
            Some(n) => Ok(Value::Int(n)),
            None => self.compute(code),
        }
    }

    /// What `work` finds on machine integers. Finding nothing is free.
    #[inline(always)]
    fn attempt<T>(&self, work: impl FnOnce(&mut Attempt) -> Option<T>) -> Result<Option<T>, Spent> {
        let mut attempt = Attempt::new(&self.stack[self.frame..]);
        work(&mut attempt).map(|found| self.meter.charge(attempt.steps()).map(|()| found)).transpose()
    }

    #[inline(always)]
    pub(super) fn truth(&mut self, mut code: &Code) -> Result<bool, Fault> {
        if let Code::Small(Scalar::Truth, small) = code {
            match self.attempt(|attempt| attempt.truth(small))? {
                Some(truth) => return Ok(truth),
                None => code = small,
            }
        }
        self.compute_truth(code)
    }

    fn compute_truth(&mut self, code: &Code) -> Result<bool, Fault> {
        match self.compute(code)? {
            Value::Bool(truth) => Ok(truth),
            other => Err(mismatch("a condition", "a truth value", &other)),
        }
    }

    /// The commonest operations, kept apart from the rest so that this has a small frame.
    fn compute(&mut self, mut code: &Code) -> Result<Value, Fault> {
        if let Code::Small(scalar, small) = code {
            match scalar {
                Scalar::Number if let Some(n) = self.attempt(|it| it.number(small))? => return Ok(Value::Int(n)),
                Scalar::Truth if let Some(truth) = self.attempt(|it| it.truth(small))? => return Ok(truth.into()),
                _ => code = small,
            }
        }
        self.meter.charge(1)?;
        match code {
            Code::Slot(slot) => Ok(self.slot(*slot).clone()),
            Code::Constant(value) => Ok(value.clone()),
            Code::Not(operand) => Ok(Value::Bool(!self.truth(operand)?)),
            Code::If(parts) => {
                let branch = if self.truth(&parts[0])? { 1 } else { 2 };
                self.value(&parts[branch])
            }
            Code::Binary(operator, operands) => {
                let [left, right] = &**operands;
                Ok(match operator {
                    Operator::And => Value::Bool(self.truth(left)? && self.truth(right)?),
                    Operator::Or => Value::Bool(self.truth(left)? || self.truth(right)?),
                    Operator::Implies => Value::Bool(!self.truth(left)? || self.truth(right)?),
                    Operator::Iff => Value::Bool(self.truth(left)? == self.truth(right)?),
                    Operator::Equal | Operator::NotEqual | Operator::In => {
                        let (left, right) = (self.value(left)?, self.value(right)?);
                        collection::compare_identities(*operator, &left, &right, self.host)?
                    }
                    Operator::Union | Operator::Subtract => {
                        collection::combine_identities(*operator, &self.value(left)?, &self.value(right)?, self.host)?
                    }
                    _ => operate(*operator, &self.value(left)?, &self.value(right)?, self.meter)?,
                })
            }
            Code::OfHeap(function, game, size) => {
                let size = self.value(size)?;
                self.host.of_heap(*function, game, size)
            }
            _ => self.compute_compound(code),
        }
    }

    #[inline(never)]
    fn compute_compound(&mut self, code: &Code) -> Result<Value, Fault> {
        self.meter.charge(2)?;
        match code {
            Code::Slot(_)
            | Code::Constant(_)
            | Code::Small(..)
            | Code::Not(_)
            | Code::If(_)
            | Code::Binary(..)
            | Code::OfHeap(..) => self.compute(code),
            Code::Unbound(name) => Err(Fault::undefined(format!("{name} has no value"))),
            Code::Abort(abort @ (Abort::InvalidPosition | Abort::NoCase)) => Err(Fault::undefined(abort.to_string())),
            Code::Abort(abort @ Abort::SizeFrom(_)) => Err(Fault::unsettled(abort.to_string())),
            Code::Negate(operand) => operate(Operator::Subtract, &Value::Int(0), &self.value(operand)?, self.meter),
            Code::InRange(parts) => {
                let member = self.value(&parts[0])?;
                let (low, high) = self.range_ends(&parts[1], &parts[2])?;
                self.meter.charge(member.words())?;
                Ok(Value::Bool(member.is_integer() && low <= member && member <= high))
            }
            Code::Search(search) => self.search(search),
            Code::Collection(shape, items) => {
                let mut builder = Builder::new(self.meter);
                for item in items {
                    builder.push(self.value(item)?)?;
                }
                collection::distinct(builder.finish(*shape)?, self.host)
            }
            Code::Comprehension(shape, steps, item) => self.collect(*shape, steps, item),
            Code::Fold(function, steps, item) => self.fold(*function, steps, item),
            Code::Index(parts) => collection::index(&self.value(&parts[0])?, &self.value(&parts[1])?),
            Code::Call(function, arguments) => {
                let arguments = self.arguments(arguments)?;
                functions::call(*function, &arguments, self.host)
            }
            Code::Defined(name, program, arguments) if arguments.is_empty() => self.constant(name, program),
            Code::Defined(_, program, arguments) => {
                let arguments = self.arguments(arguments)?;
                self.run(program, &arguments)
            }
            Code::Automatic(dfa, arguments) => functions::accepted(dfa, &self.arguments(arguments)?, self.meter),
            Code::Position(game, arguments) => {
                let game = self.game(game)?;
                Ok(self.host.position(&game, &self.arguments(arguments)?)?.into())
            }
            Code::Game(game) => Ok(Value::Game(Arc::new(self.game(game)?))),
        }
    }

    fn arguments(&mut self, codes: &[Code]) -> Result<Arguments, Fault> {
        self.meter.charge(codes.len() as u64)?;
        let mut values = Arguments::new();
        let mut total = 0;
        for code in codes {
            let value = self.value(code)?;
            // Many large arguments are alive at once, like the entries of a list.
            if codes.len() > values.inline_size() {
                collection::pay_for_growth(&mut total, weight(&value, self.meter)?, self.meter)?;
            }
            values.push(value);
        }
        Ok(values)
    }

    fn constant(&mut self, name: &Name, program: &Program) -> Result<Value, Fault> {
        if let Some(value) = self.host.constants().borrow().get(name) {
            return Ok(value.clone());
        }
        let value = self.run(program, &[])?;
        self.host.constants().borrow_mut().insert(name.clone(), value.clone());
        Ok(value)
    }

    fn game(&mut self, game: &GameCode) -> Result<GameId, Fault> {
        match game {
            GameCode::Fixed(game) => Ok(game.clone()),
            GameCode::Subtraction(amounts) => {
                let amounts = self.arguments(amounts)?;
                self.meter.charge(8 + 2 * functions::operands(&amounts).len() as u64)?;
                functions::subtraction_game(&amounts)
            }
        }
    }

    fn collect(&mut self, shape: Shape, steps: &[ClauseCode], item: &Code) -> Result<Value, Fault> {
        let mut builder = Builder::new(self.meter);
        self.each_item(steps, item, |value| builder.push(value))?;
        collection::distinct(builder.finish(shape)?, self.host)
    }

    pub(super) fn each_item(
        &mut self,
        steps: &[ClauseCode],
        item: &Code,
        mut take: impl FnMut(Value) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        self.comprehend(steps, &mut |machine| take(machine.value(item)?).map(ControlFlow::Continue)).map(drop)
    }

    fn comprehend<F: FnMut(&mut Self) -> Flow>(&mut self, steps: &[ClauseCode], visit: &mut F) -> Flow {
        match steps.split_first() {
            None => visit(self),
            Some((ClauseCode::If(condition), rest)) => {
                if self.truth(condition)? {
                    self.comprehend(rest, visit)
                } else {
                    Ok(ControlFlow::Continue(()))
                }
            }
            Some((ClauseCode::For(place, source), rest)) => {
                let walk = self.open(source)?;
                self.walk(
                    &walk,
                    #[inline(always)]
                    |machine, value| {
                        machine.bind(place, value)?;
                        // The usual ends of a comprehension are spared a call for each value.
                        match rest {
                            [ClauseCode::If(condition)] if !machine.truth(condition)? => Ok(ControlFlow::Continue(())),
                            [] | [ClauseCode::If(_)] => visit(machine),
                            _ => machine.comprehend(rest, visit),
                        }
                    },
                )
            }
        }
    }

    fn range_ends(&mut self, low: &Code, high: &Code) -> Result<(Value, Value), Fault> {
        let (low, high) = (self.value(low)?, self.value(high)?);
        collection::check_range_ends(&low, &high)?;
        Ok((low, high))
    }

    pub(super) fn open(&mut self, source: &RangeCode) -> Result<Walk, Fault> {
        let (low, high) = match source {
            RangeCode::Naturals | RangeCode::Abstract => return Ok(Walk::Endless),
            RangeCode::Range(low, high) => self.range_ends(low, high)?,
            RangeCode::Members(members) => {
                return match self.value(members)? {
                    Value::Tuple(items) | Value::List(items) | Value::Set(items) => Ok(Walk::Members(items)),
                    other => Err(mismatch("`in`", "a set or a list", &other)),
                };
            }
            RangeCode::Below(bound) => match self.value(bound)? {
                Value::Ordinal(_) => return Ok(Walk::Endless),
                bound => {
                    let above = functions::call(Function::Ceil, &[bound], self.host)?;
                    (Value::Int(0), operate(Operator::Subtract, &above, &Value::Int(1), self.meter)?)
                }
            },
        };
        Ok(match (low, high) {
            (Value::Int(low), Value::Int(high)) => Walk::Small(low, high),
            (low, high) => Walk::Large(low, high),
        })
    }

    #[inline]
    pub(super) fn walk(&mut self, walk: &Walk, mut visit: impl FnMut(&mut Self, Value) -> Flow) -> Flow {
        let mut step = |machine: &mut Self, value| {
            machine.meter.charge(1)?;
            Ok::<_, Fault>(visit(machine, value)?.is_break())
        };
        let (mut next, last) = match walk {
            Walk::Members(members) => {
                for member in members.iter() {
                    if step(self, member.clone())? {
                        return Ok(ControlFlow::Break(()));
                    }
                }
                return Ok(ControlFlow::Continue(()));
            }
            Walk::Small(low, high) => {
                for n in *low..=*high {
                    if step(self, Value::Int(n))? {
                        return Ok(ControlFlow::Break(()));
                    }
                }
                return Ok(ControlFlow::Continue(()));
            }
            Walk::Large(low, high) => (low.clone(), Some(high)),
            Walk::Endless => (Value::Int(0), None),
        };
        while last.is_none_or(|last| next <= *last) {
            if step(self, next.clone())? {
                return Ok(ControlFlow::Break(()));
            }
            next = operate(Operator::Add, &next, &Value::Int(1), self.meter)?;
        }
        Ok(ControlFlow::Continue(()))
    }

    #[inline(always)]
    pub(super) fn bind(&mut self, place: &PatternCode, value: Value) -> Result<(), Fault> {
        match place {
            PatternCode::Slot(slot) => match (&mut self.stack[self.frame + slot], value) {
                (Value::Int(old), Value::Int(new)) => *old = new,
                (old, new) => *old = new,
            },
            PatternCode::Tuple(places) => self.bind_parts(places, &value)?,
        }
        Ok(())
    }

    fn bind_parts(&mut self, places: &[PatternCode], value: &Value) -> Result<(), Fault> {
        match value {
            Value::Tuple(items) | Value::List(items) if places.len() == items.len() => {
                self.meter.charge(items.len() as u64)?;
                places.iter().zip(items.iter()).try_for_each(|(place, item)| self.bind(place, item.clone()))
            }
            other => Err(mismatch("the pattern", &format!("a tuple of {}", places.len()), other)),
        }
    }
}
