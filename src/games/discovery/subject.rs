//! What a search is asked to describe, and where its values come from.

use crate::language::fault::Fault;
use crate::language::term::Term;
use crate::language::value::{GameId, Name, Summand, Value};
use crate::meter::Meter;

/// Each is of an impartial game in which the last move decides. No other kind of game has a pattern to find here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Describes {
    /// A condition that holds at the losing positions.
    Outcomes,
    MisereOutcomes,
    /// The Grundy value.
    Values,
}

/// A function of natural variables.
pub(crate) struct Subject {
    pub names: Vec<Name>,
    /// Where the function is defined.
    pub valid: Term,
    /// For each variable, a number that it stays below wherever `valid` holds, if one is known.
    pub bounds: Vec<Option<u32>>,
    pub describes: Describes,
}

/// One summand of the positions to describe.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct SummandShape {
    pub game: GameId,
    /// Each field's constant, or `None` for the subject's next variable.
    pub fields: Vec<Option<Value>>,
}

/// Whether a sum of other games is losing, or its Grundy value.
pub(crate) type Foreign<'a> = &'a dyn Fn(&[Summand], Describes, &Meter) -> Result<Value, Fault>;

pub(crate) struct Games<'a> {
    pub summands: Vec<SummandShape>,
    pub foreign: Foreign<'a>,
}

/// The value at each point, or `None` where that is no position.
pub(crate) type Values<'a> =
    &'a dyn Fn(&mut dyn Iterator<Item = Vec<Value>>, &Meter) -> Result<Vec<Option<Value>>, Fault>;

pub(crate) enum Source<'a> {
    /// The values come from playing these games.
    Moves(Games<'a>),
    /// They come from a function. Without `automata`, only a formula will do.
    Function { values: Values<'a>, automata: bool },
}

impl SummandShape {
    #[inline]
    pub fn holds(&self, summand: &Summand) -> bool {
        let agrees = |(fixed, field): (&Option<Value>, &Value)| fixed.as_ref().is_none_or(|fixed| fixed == field);
        summand.game == self.game
            && summand.fields.len() == self.fields.len()
            && self.fields.iter().zip(&summand.fields).all(agrees)
    }
}
