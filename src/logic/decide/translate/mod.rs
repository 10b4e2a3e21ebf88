//! Terms to formulas, by symbolic execution: a term is run on unknowns as the evaluator runs it on values.
//!
//! A term becomes a [`Symbolic`] value, and the conditions under which it has none are gathered
//! as faults. The value is right wherever the assumptions in force hold and no fault has arisen.
//! Elsewhere it is arbitrary, and the formula around it never depends on it.

mod arithmetic;
mod atom;
mod binder;
mod cases;
mod collection;
mod comprehension;
mod digits;
mod division;
mod linear;
mod multiples;
mod number;
mod operation;
mod problem;
mod symbolic;
mod symbols;
mod term;

use rustc_hash::FxHashMap;

use super::logic::{Formula, Formulas, Var};
use super::undecided::Obstacle;
use crate::digits::Numeration;
use crate::language::fault::Fault;
use crate::language::term::Term;
use crate::language::value::Name;
use crate::meter::{Meter, Spent};

use multiples::Multiples;
pub(super) use multiples::Precision;
pub(super) use problem::{Approximation, Problem};
use symbolic::Symbolic;
use symbols::Symbols;

/// Why a translation ended early.
enum Stop {
    /// The term has no value anywhere under the assumptions in force.
    NoValue,
    /// What the term does that automata cannot, and the innermost term that does it.
    Outside(Obstacle, Option<Term>),
    /// Asks the variable's binder to start again, with base^(stride·variable) on its track.
    Exponent {
        var: Var,
        stride: u32,
    },
    /// Asks for the whole claim to be translated again, in another numeration than binary.
    Numeration(Numeration),
    Spent(Spent),
}

impl From<Spent> for Stop {
    fn from(spent: Spent) -> Stop {
        Stop::Spent(spent)
    }
}

impl From<Fault> for Stop {
    fn from(fault: Fault) -> Stop {
        match fault {
            Fault::Spent(spent) => Stop::Spent(spent),
            Fault::DivisionByZero | Fault::Undefined(_) | Fault::WrongKind(_) => Stop::NoValue,
            _ => Stop::Outside(Obstacle::Unevaluable, None),
        }
    }
}

type Translated<T> = Result<T, Stop>;

fn outside<T>(reason: Obstacle) -> Translated<T> {
    Err(Stop::Outside(reason, None))
}

struct Translator<'m> {
    formulas: Formulas<'m>,
    symbols: Symbols,
    multiples: Multiples,
    numeration: Numeration,
    names: FxHashMap<Name, Symbolic>,
    /// Conditions under which the terms of the present scope have no value.
    faults: Vec<Formula>,
    /// Formulas that must be valid for the translation to be right.
    side_conditions: Vec<Formula>,
}

impl<'m> Translator<'m> {
    fn new(numeration: Numeration, meter: &'m Meter) -> Translator<'m> {
        let (symbols, multiples, names, faults, side_conditions) = Default::default();
        Translator { formulas: Formulas::new(meter), symbols, multiples, numeration, names, faults, side_conditions }
    }

    fn charge(&mut self, steps: u64) -> Translated<()> {
        Ok(self.formulas.pay(steps, 0)?)
    }

    fn fault_if(&mut self, condition: Formula) -> Translated<()> {
        match condition {
            Formula::TRUE => return Err(Stop::NoValue),
            Formula::FALSE => {}
            _ => self.faults.push(condition),
        }
        Ok(())
    }

    /// Runs `work` assuming `guard`. Gives its value, if it ever has one, and the condition that
    /// the guard holds and it has none.
    fn scoped<T>(
        &mut self,
        guard: Formula,
        work: impl FnOnce(&mut Self) -> Translated<T>,
    ) -> Translated<(Option<T>, Formula)> {
        if guard == Formula::FALSE {
            return Ok((None, Formula::FALSE));
        }
        let (outer_faults, outer_facts) = (std::mem::take(&mut self.faults), self.symbols.mark());
        let result = self.assume(guard).and_then(|()| work(self));
        self.symbols.forget_since(outer_facts);
        let faults = std::mem::replace(&mut self.faults, outer_faults);
        match result {
            Ok(value) if faults.is_empty() => Ok((Some(value), Formula::FALSE)),
            Ok(value) => {
                let fault = self.formulas.any(faults);
                Ok((Some(value), self.formulas.all([guard, fault])))
            }
            Err(Stop::NoValue) => Ok((None, guard)),
            Err(stop) => Err(stop),
        }
    }

    /// Runs `work` only where `guard` holds, as a branch of the present scope.
    fn under<T>(&mut self, guard: Formula, work: impl FnOnce(&mut Self) -> Translated<T>) -> Translated<Option<T>> {
        let (value, fault) = self.scoped(guard, work)?;
        self.fault_if(fault)?;
        Ok(value)
    }

    fn assume(&mut self, guard: Formula) -> Translated<()> {
        self.symbols.assume(guard, &self.formulas);
        self.charge(10 * self.formulas.conjuncts(guard).count() as u64)
    }
}
