//! Who wins any position: impartial, partisan, or with draws. This chooses the method.

use indexmap::IndexMap;

use super::Solver;
use crate::language::eval::Host;
use crate::language::fault::Fault;
use crate::language::value::OutcomeClass::{self, Draw, Next, Previous};
use crate::language::value::{Conway, GameEnd, Position, Side, Summand, brief};

impl Solver<'_> {
    /// With a mover, it is `Next`, `Previous` or `Draw`.
    pub fn class(&self, position: &Position) -> Result<OutcomeClass, Fault> {
        if position.is_impartial() {
            return Ok(self.impartial_outcome(position)?.into());
        }
        match (self.standing_alone(position)?, position.mover) {
            (None, mover) if self.naive.is_none() => {
                let value = self.canonical(position)?;
                let class = self.partisan.borrow_mut().arithmetic.outcome(&value, self.meter())?;
                Ok(mover.map_or(class, |mover| class.started_by(mover)))
            }
            (_, None) if position.is_partisan() => {
                match [self.class(&position.with_mover(Side::Left))?, self.class(&position.with_mover(Side::Right))?] {
                    [Draw, Draw] => Ok(Draw),
                    [Draw, _] | [_, Draw] => Err(Fault::undefined(format!(
                        "{} is a draw if one player starts but not if the other does, so ask for a move, with `mover`",
                        brief(position)
                    ))),
                    starts => Ok(OutcomeClass::of_starts(starts.map(|class| class == Next))),
                }
            }
            (Some(alone), mover) if self.naive.is_none() => {
                Ok(self.results.borrow_mut().solve(alone, mover, &self.referee)?.class)
            }
            _ => self.class_by_play(position),
        }
    }

    /// The class of a position whose winning moves are known, which seldom takes a second search.
    pub fn class_given(&self, position: &Position, winning_moves: &[Position]) -> Result<OutcomeClass, Fault> {
        match winning_moves {
            [] if position.misere || !position.is_impartial() => self.class(position),
            [] => Ok(Previous),
            _ => Ok(Next),
        }
    }

    pub fn is_losing(&self, position: &Position) -> Result<bool, Fault> {
        Ok(self.class(position)? == Previous)
    }

    /// The result for a player who has no move.
    pub fn ending(&self, position: &Position) -> Result<OutcomeClass, Fault> {
        self.referee.ending(position)
    }

    /// In a game with loops, how long best play lasts.
    pub fn length_of_play(&self, position: &Position) -> Result<u32, Fault> {
        let alone = self.standing_alone(position)?.filter(|alone| alone.game.end() == GameEnd::Loops);
        alone.map_or(Ok(0), |alone| Ok(self.results.borrow_mut().solve(alone, position.mover, &self.referee)?.moves))
    }

    pub fn canonical(&self, position: &Position) -> Result<Conway, Fault> {
        if position.misere {
            return Err(Fault::WrongKind("a position in misère play has no value".into()));
        }
        self.partisan
            .borrow_mut()
            .value(&position.summands, &self.referee, &|summand| self.grundy(&summand.clone().into()))
    }

    /// The summand whose game forms no sums, if there is one.
    fn standing_alone<'p>(&self, position: &'p Position) -> Result<Option<&'p Summand>, Fault> {
        match position.summands.iter().find(|summand| !summand.game.forms_sums()) {
            Some(alone) if position.summands.len() > 1 => Err(Fault::lacking(&alone.game, "forms no sums")),
            alone => Ok(alone),
        }
    }

    /// The definition, applied to all that play can reach until nothing changes. It is the oracle for the rest.
    fn class_by_play(&self, start: &Position) -> Result<OutcomeClass, Fault> {
        let key = |position: &Position| (position.summands.clone(), position.mover);
        let mut reached = IndexMap::from([(key(start), start.clone())]);
        let (mut moves, mut classes) = (Vec::<Vec<usize>>::new(), Vec::new());
        while let Some((_, position)) = reached.get_index(moves.len()) {
            let options = self.ordered_options(position)?;
            classes.push(if options.is_empty() { self.ending(position)? } else { Draw });
            let number = |option: Position| {
                let entry = reached.entry(key(&option));
                let index = entry.index();
                entry.or_insert(option);
                index
            };
            moves.push(options.into_iter().map(number).collect());
        }
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for (at, options) in moves.iter().enumerate().rev().filter(|(_, options)| !options.is_empty()) {
                self.meter().charge(1 + options.len() as u64)?;
                let class = match options.iter().any(|&to| classes[to] == Previous) {
                    true => Next,
                    false if options.iter().all(|&to| classes[to] == Next) => Previous,
                    false => Draw,
                };
                has_changed |= std::mem::replace(&mut classes[at], class) != class;
            }
        }
        Ok(classes[0])
    }
}
