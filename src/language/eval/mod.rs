//! Terms to values. A term is compiled once to a [`Program`], which a [`Machine`] runs.
//!
//! Evaluation goes from left to right, and connectives and quantifiers stop at the first operand
//! or value that settles them. An unbounded quantifier is never cut short to give an answer.

mod arithmetic;
mod code;
mod collection;
mod compile;
mod cutoff;
mod fold;
mod functions;
mod machine;
mod number_theory;
mod partisan;
mod quantifier;
mod small;
#[cfg(test)]
mod tests;

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use crate::language::fault::Fault;
use crate::language::term::{Function, Range, Term};
use crate::language::value::{GameId, Name, Position, Value};
use crate::meter::Meter;

pub(crate) use arithmetic::operate;
pub(crate) use code::{Generator, Program};
pub(crate) use collection::weight;
pub(crate) use cutoff::cutoff;
pub(crate) use functions::call_without_games;
pub(crate) use machine::Machine;
pub(crate) use number_theory::floor_phi;
pub(crate) use partisan::as_game;
pub(crate) use quantifier::LONG_RANGE;

/// The values of the constant definitions met so far.
pub(crate) type Constants = RefCell<FxHashMap<Name, Value>>;

/// What evaluation needs from the layers above it.
pub(crate) trait Host {
    fn meter(&self) -> &Meter;

    fn constants(&self) -> &Constants;

    /// `game(arguments)`, checked for validity.
    fn position(&self, game: &GameId, _arguments: &[Value]) -> Result<Position, Fault> {
        Err(Fault::unsettled(format!("the rules of {game} are not known here")))
    }

    /// The form in which the position is compared, where that takes the rules to tell.
    fn identity(&self, position: &Position) -> Result<Position, Fault> {
        Ok(position.clone())
    }

    fn game_function(&self, function: Function, _arguments: &[Value]) -> Result<Value, Fault> {
        Err(Fault::unsettled(format!("`{}` cannot be worked out here", function.name())))
    }

    /// `function(game(size))`.
    fn of_heap(&self, function: Function, game: &GameId, size: Value) -> Result<Value, Fault> {
        self.game_function(function, &[self.position(game, &[size])?.into()])
    }

    /// The Grundy values of `length` heaps from `first` on, if the game has a table of them.
    fn grundy_run(&self, _game: &GameId, _first: u64, _length: usize) -> Result<Option<Vec<u32>>, Fault> {
        Ok(None)
    }

    /// The least value in `range` at which `claim` is not true, or `None` if it is always true.
    fn first_failure(&self, variable: &Name, _range: &Range, _claim: &Term) -> Result<Option<Value>, Fault> {
        Err(Fault::unsettled(format!("not every value of {variable} can be tried")))
    }
}

struct Gameless<'a> {
    meter: &'a Meter,
    constants: Constants,
}

impl Host for Gameless<'_> {
    fn meter(&self) -> &Meter {
        self.meter
    }

    fn constants(&self) -> &Constants {
        &self.constants
    }
}

/// Evaluates a term that has no positions or game functions. An unbounded quantifier or `least`
/// is settled only by search; otherwise it is `Fault::Unsettled`.
pub(crate) fn evaluate(term: &Term, bindings: &[(Name, Value)], meter: &Meter) -> Result<Value, Fault> {
    evaluate_in(&Gameless { meter, constants: Constants::default() }, term, bindings)
}

pub(crate) fn evaluate_in(host: &dyn Host, term: &Term, bindings: &[(Name, Value)]) -> Result<Value, Fault> {
    let (names, values): (Vec<Name>, Vec<Value>) = bindings.iter().cloned().unzip();
    let program = Program::new(term, &names);
    host.meter().charge(program.compile_cost())?;
    Machine::new(host).run(&program, &values)
}

/// The fault of an operand of the wrong kind: "`not` needs a truth value, but 3 is a number".
#[cold]
pub(crate) fn mismatch(place: &str, needed: &str, found: &Value) -> Fault {
    Fault::WrongKind(needing(place, needed, found))
}

/// The same where only some numbers will do. Any other number is of the right kind, and leaves the result without a value.
#[cold]
fn unfit_number(place: &str, needed: &str, found: &Value) -> Fault {
    if found.is_number() { Fault::Undefined(needing(place, needed, found)) } else { mismatch(place, needed, found) }
}

fn needing(place: &str, needed: &str, found: &Value) -> Box<str> {
    let is = match found {
        Value::Int(_) | Value::Big(_) if !found.is_natural() => "a negative number",
        _ => found.kind(),
    };
    format!("{place} needs {needed}, but {} is {is}", found.brief()).into()
}
