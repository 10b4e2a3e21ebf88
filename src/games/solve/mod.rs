//! Outcomes, Grundy values and winning moves.
//!
//! [`Solver`] splits a sum by the Sprague–Grundy theorem and hands each summand to the best method
//! for its game. [`NaiveSolver`] plays the rules and nothing else, and is the oracle for them all.

mod chomp;
mod classes;
mod closed_forms;
mod described;
mod functions;
mod graph;
mod grundy;
mod heaps;
mod misere;
mod naive;
mod partisan;
mod retrograde;
mod search;
#[cfg(test)]
mod tests;
mod winning;

use std::cell::{Cell, RefCell};

use indexmap::IndexMap;
use num_bigint::BigUint;
use rustc_hash::FxBuildHasher;

use crate::games::discovery::Describes;
use crate::games::rules::{Referee, Rulebook};
use crate::language::eval::{self, Host};
use crate::language::fault::Fault;
use crate::language::term::Term;
use crate::language::value::{GameId, Name, Outcome, OutcomeClass, Position, Summand, Value, brief};
use crate::meter::Meter;
use crate::verdict::Grounds;
use chomp::{ChompSolver, Found};
use described::Descriptions;
use grundy::GrundyTable;
use heaps::HeapTable;
use misere::MisereTable;
use partisan::PartisanTable;
use retrograde::ResultTable;
use search::Wanted;

pub(crate) use described::oracle;
pub use naive::{NaiveSolver, Unsolvable};

/// Solves positions under one rulebook and one meter, and remembers what it has found.
pub(crate) struct Solver<'a> {
    referee: Referee<'a>,
    /// When present, the naive solver answers in place of every other method.
    naive: Option<RefCell<naive::Known<Position>>>,
    searched: RefCell<GrundyTable>,
    misere: RefCell<MisereTable>,
    partisan: RefCell<PartisanTable>,
    results: RefCell<ResultTable>,
    chomp: RefCell<ChompSolver>,
    heaps: RefCell<IndexMap<GameId, HeapTable, FxBuildHasher>>,
    descriptions: Descriptions,
    grounds: Cell<Grounds>,
}

impl<'a> Solver<'a> {
    pub fn new(rules: &'a Rulebook, meter: &'a Meter) -> Solver<'a> {
        Solver {
            referee: Referee::new(rules, meter),
            naive: None,
            searched: RefCell::default(),
            misere: RefCell::default(),
            partisan: RefCell::default(),
            results: RefCell::default(),
            chomp: RefCell::default(),
            heaps: RefCell::default(),
            descriptions: Descriptions::default(),
            grounds: Cell::new(Grounds::Computed),
        }
    }

    /// A solver whose outcomes, Grundy values and winning moves all come from [`NaiveSolver`].
    pub fn naive(rules: &'a Rulebook, meter: &'a Meter) -> Solver<'a> {
        Solver { naive: Some(RefCell::default()), ..Solver::new(rules, meter) }
    }

    /// Evaluates any term, game functions and decidable quantifiers included.
    pub fn evaluate(&self, term: &Term, bindings: &[(Name, Value)]) -> Result<Value, Fault> {
        eval::evaluate_in(self, term, bindings)
    }

    /// The host for an answer, which builds each position by [`Solver::position`].
    pub fn answering(&self) -> impl Host {
        functions::Answering(self)
    }

    /// Evaluates an answer that has no variables.
    pub fn evaluate_answer(&self, term: &Term) -> Result<Value, Fault> {
        eval::evaluate_in(&self.answering(), term, &[])
    }

    /// `game(arguments)` as an answer gives it, checked for validity. A lone list or tuple is
    /// spread, and unordered fields are sorted if the game's `valid` needs that.
    pub fn position(&self, game: &GameId, arguments: &[Value]) -> Result<Position, Fault> {
        let as_written = self.referee.position(game, arguments);
        if !matches!((game, &as_written), (GameId::Written(game), Err(Fault::InvalidPosition(_))) if game.unordered) {
            return as_written;
        }
        let mut fields = match arguments {
            [Value::Tuple(fields)] => fields.to_vec(),
            _ => arguments.to_vec(),
        };
        fields.sort_unstable();
        for _ in 0..2 {
            match self.referee.position(game, &fields) {
                // A spent budget must not pass for a sign that the answer is no position.
                Err(fault) if !fault.is_undecided() => fields.reverse(),
                sorted => return sorted,
            }
        }
        as_written
    }

    /// For a position that the player to move either wins or loses. Any other has only its [class](Solver::class).
    pub fn outcome(&self, position: &Position) -> Result<Outcome, Fault> {
        match self.class(position)? {
            OutcomeClass::Next => Ok(Outcome::Winning),
            OutcomeClass::Previous => Ok(Outcome::Losing),
            other => {
                Err(Fault::undefined(format!("{} is {other}, so it is neither winning nor losing", brief(position))))
            }
        }
    }

    fn impartial_outcome(&self, position: &Position) -> Result<Outcome, Fault> {
        let meter = self.meter();
        if position.misere {
            return match &self.naive {
                Some(known) => NaiveSolver::remembering(&self.referee, &mut known.borrow_mut(), |naive| {
                    naive.misere_outcome(position).map_err(naive_fault)
                }),
                None if is_nim(position) => closed_forms::misere_nim_outcome(&position.summands, meter),
                None if let Some(losing) = self.described(Describes::MisereOutcomes, &position.summands)? => {
                    Ok(Outcome::losing_if(losing == Value::Bool(true)))
                }
                None => self.misere.borrow_mut().outcome(&position.summands, &self.referee),
            };
        }
        match self.lone_summand(position) {
            Some(Summand { game: GameId::Chomp, fields }) => {
                Ok(Outcome::losing_if(self.noting(self.chomp.borrow_mut().is_losing(fields, meter)?)))
            }
            Some(summand @ Summand { game: GameId::Wythoff, .. }) => {
                let [x, y] = wythoff_heaps(summand);
                Ok(closed_forms::wythoff_outcome(&x, &y, meter)?)
            }
            Some(_) => Ok(Outcome::losing_if(self.has_value(&position.summands, &Value::Int(0))?)),
            None => Ok(Outcome::losing_if(self.grundy(position)? == Value::Int(0))),
        }
    }

    pub fn grundy(&self, position: &Position) -> Result<Value, Fault> {
        if position.misere {
            return Err(Fault::WrongKind("a position in misère play has no Grundy value".into()));
        }
        if let Some(other) = position.summands.iter().find(|summand| !summand.game.is_impartial()) {
            return Err(Fault::lacking(&other.game, "has no Grundy value"));
        }
        match &self.naive {
            Some(known) => NaiveSolver::remembering(&self.referee, &mut known.borrow_mut(), |naive| {
                naive.grundy(position).map(Value::from).map_err(naive_fault)
            }),
            None => self.grundy_of_sum(&position.summands),
        }
    }

    /// Every position one move away, with heaps in their places. Positions that differ only in
    /// the order of heaps are all listed.
    pub fn ordered_options(&self, position: &Position) -> Result<Vec<Position>, Fault> {
        self.referee.ordered_options(position)
    }

    /// Every position one move away, each once.
    pub fn options(&self, position: &Position) -> Result<Vec<Position>, Fault> {
        self.referee.distinct(self.ordered_options(position)?)
    }

    pub fn has_move(&self, position: &Position) -> Result<bool, Fault> {
        let has_move = |summand: &Summand| match position.mover {
            Some(_) if summand.game.is_partisan() => self.referee.any_move(summand, position.mover, |_| Ok(true)),
            _ => self.referee.has_move(summand),
        };
        position.summands.iter().try_fold(false, |found, summand| Ok(found || has_move(summand)?))
    }

    /// Whether one move leads from `from` to `to`. Works for huge and ordinal heaps.
    pub fn is_move(&self, from: &Position, to: &Position) -> Result<bool, Fault> {
        self.is_move_by_decision(from, to).map_or_else(|| self.referee.is_move(from, to), Ok)
    }

    /// The form in which positions are compared: without empty heaps of written-out games.
    pub fn identity(&self, position: &Position) -> Result<Position, Fault> {
        Ok(Position { summands: self.referee.significant(&position.summands)?, ..*position })
    }

    /// The moves whose rules have a `say` line, each with its wording.
    pub fn worded_moves(&self, position: &Position) -> Result<Vec<(String, Position)>, Fault> {
        self.referee.worded_moves(position)
    }

    /// The weakest evidence that any result so far rests on.
    pub fn grounds(&self) -> Grounds {
        self.grounds.get()
    }

    fn noting<T>(&self, found: Found<T>) -> T {
        self.grounds.set(self.grounds.get().max(found.grounds));
        found.value
    }

    /// The only summand of a position, whose outcome may be much cheaper than its Grundy value.
    fn lone_summand<'p>(&self, position: &'p Position) -> Option<&'p Summand> {
        match &position.summands[..] {
            [summand] if self.naive.is_none() => Some(summand),
            _ => None,
        }
    }

    fn grundy_of_sum(&self, summands: &[Summand]) -> Result<Value, Fault> {
        summands.iter().try_fold(Value::Int(0), |sum, summand| {
            closed_forms::nim_sum([&sum, &self.grundy_of_summand(summand)?], self.meter())
        })
    }

    fn grundy_of_summand(&self, summand: &Summand) -> Result<Value, Fault> {
        let search = || Ok(Value::Int(self.search(summand, Wanted::Grundy)?.into()));
        let described = || self.described(Describes::Values, std::slice::from_ref(summand))?.map_or_else(search, Ok);
        self.grundy_without_search(summand)?.map_or_else(described, Ok)
    }

    /// Whether a sum has this Grundy value. For 0 and a lone summand, that takes only its outcome.
    fn has_value(&self, summands: &[Summand], value: &Value) -> Result<bool, Fault> {
        match (summands, value) {
            ([only @ Summand { game: GameId::Written(_), .. }], Value::Int(0)) => {
                match self.described(Describes::Outcomes, summands)? {
                    Some(losing) => Ok(losing == Value::Bool(true)),
                    None => Ok(self.search(only, Wanted::Outcome)? == 0),
                }
            }
            _ => Ok(self.grundy_of_sum(summands)? == *value),
        }
    }

    fn search(&self, summand: &Summand, wanted: Wanted) -> Result<u32, Fault> {
        self.searched.borrow_mut().value(summand, wanted, &self.referee, &|summand| self.grundy_without_search(summand))
    }

    /// The Grundy value of a summand whose game has a method of its own.
    fn grundy_without_search(&self, summand: &Summand) -> Result<Option<Value>, Fault> {
        Ok(Some(match &summand.game {
            GameId::Rook | GameId::Wythoff | GameId::Written(_) | GameId::Conway => return Ok(None),
            GameId::Nim => summand.fields[0].clone(),
            GameId::Chomp => self.noting(self.chomp.borrow_mut().grundy(&summand.fields, self.meter())?),
            game @ (GameId::Subtraction(_) | GameId::Octal(_) | GameId::GrundysGame) => {
                self.with_heap_table(game, |table| table.grundy(&summand.fields[0], self.meter()))?.into()
            }
        }))
    }

    #[inline]
    fn with_heap_table<T>(
        &self,
        game: &GameId,
        work: impl FnOnce(&mut HeapTable) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let mut tables = self.heaps.borrow_mut();
        // The game that was asked for last stands first, where it is found without hashing.
        if tables.first().is_none_or(|(first, _)| first != game) {
            let amounts = if let GameId::Subtraction(amounts) = game { amounts.len() as u64 } else { 0 };
            self.meter().charge(12 + amounts)?;
            let place = match tables.get_index_of(game) {
                Some(place) => place,
                None => {
                    self.meter().hold(1024 + 32 * amounts)?;
                    tables.insert_full(game.clone(), HeapTable::new(game)?).0
                }
            };
            tables.swap_indices(0, place);
        }
        self.meter().charge(1)?;
        work(&mut tables[0])
    }
}

fn is_nim(position: &Position) -> bool {
    position.summands.iter().all(|summand| summand.game == GameId::Nim)
}

fn wythoff_heaps(summand: &Summand) -> [BigUint; 2] {
    [0, 1].map(|field| summand.fields[field].as_natural().unwrap_or_default())
}

fn naive_fault(error: Unsolvable<Position, Fault>) -> Fault {
    match error {
        Unsolvable::Rules(fault) => fault,
        Unsolvable::Cycle(around) => {
            let shown: Vec<String> = around.iter().chain(around.first()).map(brief).collect();
            Fault::Cycle(brief(shown.join(" -> ")).into())
        }
    }
}
