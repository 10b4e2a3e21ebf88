//! The game functions of the expression language.

use super::Solver;
use crate::language::eval::{Constants, Host, mismatch};
use crate::language::fault::Fault;
use crate::language::term::{Function, Range, Term};
use crate::language::value::{GameId, Name, OutcomeClass, Position, Value};
use crate::meter::Meter;

impl Host for Solver<'_> {
    fn meter(&self) -> &Meter {
        self.referee.meter()
    }

    fn constants(&self) -> &Constants {
        self.referee.constants()
    }

    fn position(&self, game: &GameId, arguments: &[Value]) -> Result<Position, Fault> {
        self.referee.position(game, arguments)
    }

    fn identity(&self, position: &Position) -> Result<Position, Fault> {
        Solver::identity(self, position)
    }

    fn first_failure(&self, variable: &Name, range: &Range, claim: &Term) -> Result<Option<Value>, Fault> {
        self.referee.first_failure(variable, range, claim)
    }

    fn of_heap(&self, function: Function, game: &GameId, size: Value) -> Result<Value, Fault> {
        use Function::{Grundy, Losing, Winning};
        if !(matches!(function, Grundy | Losing | Winning) && self.has_table(game) && size.is_natural()) {
            return self.game_function(function, &[self.referee.position(game, &[size])?.into()]);
        }
        let value = self.with_heap_table(game, |table| table.grundy(&size, self.meter()))?;
        Ok(if function == Grundy { value.into() } else { Value::Bool((value == 0) == (function == Losing)) })
    }

    fn grundy_run(&self, game: &GameId, first: u64, length: usize) -> Result<Option<Vec<u32>>, Fault> {
        self.has_table(game)
            .then(|| self.with_heap_table(game, |table| table.run(first, length, self.meter())))
            .transpose()
    }

    fn game_function(&self, function: Function, arguments: &[Value]) -> Result<Value, Fault> {
        let meter = self.meter();
        meter.charge(12)?;
        let needs = |needed, found| mismatch(&format!("`{}`", function.name()), needed, found);
        let counted = |rows: &'_ [Value]| match rows.first() {
            Some(set) => set.items().map(<[Value]>::to_vec).map(Some).ok_or_else(|| mismatch("K", "a set", set)),
            None => Ok(None),
        };
        let found = match (function, arguments) {
            (Function::LosingWidth, [n, k, a]) => self.chomp.borrow_mut().losing_width(n, k, a, meter),
            (Function::WidthBound, [n, b, rest @ ..]) => {
                self.chomp.borrow_mut().width_bound(n, b, counted(rest)?.as_deref(), meter)
            }
            (Function::XStar, [n, rest @ ..]) => self.chomp.borrow_mut().xstar(n, counted(rest)?.as_deref(), meter),
            (Function::Period | Function::Preperiod, [game]) => {
                let game = match game {
                    Value::Game(game) if is_periodic_kind(game) => game,
                    other => {
                        return Err(needs("a subtraction or octal game, as in period(Subtraction[1, 3, 4])", other));
                    }
                };
                let period = self.with_heap_table(game, |table| table.period(meter))?;
                return Ok(if function == Function::Period { period.length } else { period.start }.into());
            }
            (_, [Value::Position(position)]) => return self.of_position(function, position),
            // `sum` of no positions is 0.
            (_, [Value::Int(0)]) => return self.of_position(function, &Position::default()),
            (_, [other, ..]) => return Err(needs("a position, such as Nim(1, 2)", other)),
            (_, []) => return Err(Fault::undefined(format!("`{}` needs an argument", function.name()))),
        };
        Ok(self.noting(found?))
    }
}

/// Builds positions as an answer gives them.
pub(super) struct Answering<'s, 'a>(pub &'s Solver<'a>);

impl Host for Answering<'_, '_> {
    fn meter(&self) -> &Meter {
        self.0.meter()
    }

    fn constants(&self) -> &Constants {
        self.0.constants()
    }

    fn position(&self, game: &GameId, arguments: &[Value]) -> Result<Position, Fault> {
        Solver::position(self.0, game, arguments)
    }

    fn identity(&self, position: &Position) -> Result<Position, Fault> {
        Solver::identity(self.0, position)
    }

    fn first_failure(&self, variable: &Name, range: &Range, claim: &Term) -> Result<Option<Value>, Fault> {
        self.0.first_failure(variable, range, claim)
    }

    fn game_function(&self, function: Function, arguments: &[Value]) -> Result<Value, Fault> {
        self.0.game_function(function, arguments)
    }
}

fn is_periodic_kind(game: &GameId) -> bool {
    matches!(game, GameId::Subtraction(_) | GameId::Octal(_) | GameId::GrundysGame)
}

impl Solver<'_> {
    fn has_table(&self, game: &GameId) -> bool {
        is_periodic_kind(game) && self.naive.is_none()
    }

    fn of_position(&self, function: Function, position: &Position) -> Result<Value, Fault> {
        let as_set = |positions: Vec<Position>| {
            // Each comparison of the sort puts two positions in order afresh.
            let comparisons = positions.len() as u64 * u64::from(positions.len().max(1).ilog2());
            self.meter().charge(comparisons * 10 * (1 + position.summands.len() as u64))?;
            Ok(Value::set(positions.into_iter().map(Value::from).collect()))
        };
        match function {
            Function::Losing => Ok(self.is_losing(position)?.into()),
            Function::Winning => Ok((self.class(position)? == OutcomeClass::Next).into()),
            Function::Drawn => Ok((self.class(position)? == OutcomeClass::Draw).into()),
            Function::Outcome => Ok(Value::Outcome(self.class(position)?)),
            Function::Canonical => Ok(self.canonical(position)?.into()),
            Function::Grundy => self.grundy(position),
            Function::Options => as_set(self.options(position)?),
            Function::WinningMoves => as_set(self.winning_moves(position)?),
            _ => Err(Fault::undefined(format!("`{}` does not take a position", function.name()))),
        }
    }
}
