//! Moves as people write them: read from text, and put into words.
//!
//! Text may have several readings. The rules of the game choose between them, never the solution:
//! the one legal reading stands, and two legal readings are refused as ambiguous.

mod action;
mod describe;
mod dot;
mod edges;
mod grammar;
mod joint;
mod list;
mod offers;
mod position;
mod respell;
mod sketch;
mod text;
mod words;
mod working;

use crate::answers::reader::Misread;
use crate::games::rules::Rulebook;
use crate::games::solve::Solver;
use crate::language::fault::Fault;
use crate::language::value::{GameEnd, Position};
use crate::meter::Meter;

pub(crate) use describe::Describer;
pub(crate) use edges::{Drawing, read_drawing};
pub(crate) use grammar::{MoveGrammar, Said};
pub(crate) use list::{MoveNotation, Wanted, Written};
pub(crate) use offers::winners_apart;
pub(crate) use position::Notation;
pub(crate) use respell::{
    as_changes, as_one_sum, flattened, rebracketings, regroupings, relistings, respellings, without_shorthands,
};
pub(crate) use words::means_none;
pub(crate) use working::Opening;

/// Separates a reading that failed from a fault, which must end all reading.
fn attempt<T>(result: Result<T, Misread>) -> Result<Result<T, Misread>, Misread> {
    match result {
        Err(Misread::Fault(fault)) => Err(fault.into()),
        other => Ok(other),
    }
}

/// One winning move, even where finding them all would exceed the budget.
pub(crate) fn a_winning_move(from: &Position, rules: &Rulebook, meter: &Meter) -> Result<Option<Position>, Fault> {
    // With loops, only a move that shortens the game is sure to make progress.
    if from.summands.iter().any(|summand| summand.game.end() == GameEnd::Loops) {
        let solver = Solver::new(rules, meter);
        let lengths = solver.winning_moves(from)?.into_iter().map(|to| Ok((solver.length_of_play(&to)?, to)));
        return Ok(lengths
            .collect::<Result<Vec<_>, Fault>>()?
            .into_iter()
            .min_by_key(|(length, _)| *length)
            .map(|(_, to)| to));
    }
    let all = meter.within(meter.steps_left() / 2, |meter| Solver::new(rules, meter).winning_moves(from));
    if !matches!(all, Err(Fault::Spent(_))) {
        return Ok(all?.into_iter().next());
    }
    let solver = Solver::new(rules, meter);
    for option in solver.options(from)? {
        if solver.is_losing(&option)? {
            return Ok(Some(option));
        }
    }
    Ok(None)
}
