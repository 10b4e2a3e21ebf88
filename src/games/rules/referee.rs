//! Applies the rules to positions and sums, under one meter.

use std::cell::Cell;
use std::ops::ControlFlow;

use rustc_hash::FxHashSet;

use super::{Condition, Game, RuleList, Rulebook, built_in};
use crate::language::eval::{Constants, Host, Machine, weight};
use crate::language::fault::Fault;
use crate::language::term::{Range, Term, Variable};
use crate::language::value::{Commas, GameId, Name, Outcome, OutcomeClass, Position, Side, Summand, Value};
use crate::logic::decide::{self, Decision, Undecided};
use crate::meter::Meter;

/// The most steps that deciding one quantifier inside an evaluation may take.
const QUANTIFIER_STEPS: u64 = 100_000_000;
const MOST_NESTED_VALIDITY: u32 = 4;

pub(crate) struct Referee<'a> {
    rules: &'a Rulebook,
    meter: &'a Meter,
    constants: Constants,
    /// How many `valid` lines are being worked out, each inside the last.
    validating: Cell<u32>,
}

impl<'a> Referee<'a> {
    pub fn new(rules: &'a Rulebook, meter: &'a Meter) -> Referee<'a> {
        Referee { rules, meter, constants: Constants::default(), validating: Cell::new(0) }
    }

    pub fn rules(&self) -> &'a Rulebook {
        self.rules
    }

    /// Visits what each move leaves of `summand`, until told to stop.
    pub fn each_move(
        &self,
        summand: &Summand,
        visit: impl FnMut(&[Summand]) -> Result<ControlFlow<()>, Fault>,
    ) -> Result<(), Fault> {
        self.each_move_by(RuleList::of(&summand.game, None)?, summand, visit)
    }

    /// The same by one list of rules, which the game must have.
    pub fn each_move_by(
        &self,
        list: RuleList,
        summand: &Summand,
        mut visit: impl FnMut(&[Summand]) -> Result<ControlFlow<()>, Fault>,
    ) -> Result<(), Fault> {
        self.meter.charge(4)?;
        match &summand.game {
            GameId::Written(signature) => {
                self.rules.compiled(signature)?.each_move(list, self, &summand.fields, &mut visit)
            }
            _ => built_in::each_move(list, summand, self.meter, &mut visit),
        }
    }

    /// Whether some move of `summand` leaves what `test` accepts.
    pub fn any_move(
        &self,
        summand: &Summand,
        mover: Option<Side>,
        mut test: impl FnMut(&[Summand]) -> Result<bool, Fault>,
    ) -> Result<bool, Fault> {
        let mut found = false;
        self.each_move_by(RuleList::of(&summand.game, mover)?, summand, |left| {
            found = test(left)?;
            Ok(if found { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })?;
        Ok(found)
    }

    /// For either player.
    pub fn has_move(&self, summand: &Summand) -> Result<bool, Fault> {
        let has = |mover| self.any_move(summand, mover, |_| Ok(true));
        match (&summand.game, &summand.fields[..]) {
            (GameId::Nim | GameId::Wythoff, sizes) => Ok(sizes.iter().any(|size| *size != Value::Int(0))),
            (GameId::Chomp, rows) => Ok(rows != [Value::Int(1)]),
            (game, _) if game.is_partisan() => Ok(has(Some(Side::Left))? || has(Some(Side::Right))?),
            _ => has(None),
        }
    }

    /// Refuses `G([21, 41])` where the list has no move, but its members have as heaps.
    fn refuse_heaps_as_a_list(&self, summands: &[Summand]) -> Result<(), Fault> {
        let [whole @ Summand { game, fields }] = summands else { return Ok(()) };
        let [Value::List(members) | Value::Tuple(members)] = &fields[..] else { return Ok(()) };
        // Trying the moves makes positions too, and those are not tried in their turn.
        if self.validating.get() > 1 || !self.rules.may_be_played_on_heaps(game) || self.has_move(whole) != Ok(false) {
            return Ok(());
        }
        for member in members.iter().filter(|member| member.is_natural()) {
            match self.has_move(&Summand::new(game.clone(), [member.clone()])) {
                Ok(true) => {
                    let help = format!("for several heaps, write {game}({})", Commas(members));
                    return Err(Fault::WrongKind(format!("{whole} could be one position or a sum; {help}").into()));
                }
                Err(fault) if fault.is_undecided() => return Err(fault),
                _ => {}
            }
        }
        Ok(())
    }

    /// The result for a player who has no move.
    pub fn ending(&self, position: &Position) -> Result<OutcomeClass, Fault> {
        if let [Summand { game: GameId::Written(signature), fields }] = &position.summands[..] {
            for (condition, result) in Condition::ENDINGS {
                if self.rules.compiled(signature)?.holds(condition, fields, &mut Machine::new(self))? == Some(true) {
                    return Ok(result);
                }
            }
        }
        Ok(Outcome::losing_if(!position.misere).into())
    }

    /// Pays for keeping a copy of `summands`. They are freed unseen, so the price in steps is high
    /// enough that a budget cannot buy more than its memory holds.
    pub fn pay_to_keep(&self, summands: &[Summand], extra_bytes: u64) -> Result<(), Fault> {
        let mut bytes = extra_bytes + 2 * Position::BYTES + Summand::BYTES * summands.len() as u64;
        for field in summands.iter().flat_map(|summand| &summand.fields) {
            bytes += weight(field, self.meter)? * Value::BYTES;
        }
        Ok(self.meter.charge(bytes)?)
    }

    /// Every position one move away, with heaps in their places.
    pub fn ordered_options(&self, position: &Position) -> Result<Vec<Position>, Fault> {
        let mut options = Vec::new();
        for (index, summand) in position.summands.iter().enumerate() {
            self.each_move_by(RuleList::of(&summand.game, position.mover)?, summand, |left| {
                let option = position.replacing(index, left);
                self.pay_to_keep(&option.summands, 0)?;
                self.meter.allow(2 * Summand::BYTES * option.summands.len() as u64 * (options.len() as u64 + 1))?;
                options.push(option);
                Ok(ControlFlow::Continue(()))
            })?;
        }
        Ok(options)
    }

    /// The first of each set of equal positions.
    pub fn distinct(&self, positions: Vec<Position>) -> Result<Vec<Position>, Fault> {
        let mut seen = FxHashSet::default();
        let mut kept = Vec::new();
        for position in positions {
            if seen.insert(self.significant(&position.summands)?) {
                kept.push(position);
            }
        }
        Ok(kept)
    }

    /// The summands that tell a position from others: sorted, and without empty heaps.
    pub fn significant(&self, summands: &[Summand]) -> Result<Vec<Summand>, Fault> {
        self.meter.charge(10 + 10 * summands.len() as u64)?;
        let mut kept = Vec::with_capacity(summands.len());
        for summand in summands {
            let is_empty = match summand.game {
                GameId::Conway => summand.is_empty_built_in_heap(),
                _ => summand.fields[..] == [Value::Int(0)] && summand.game.forms_sums() && !self.has_move(summand)?,
            };
            if !is_empty {
                kept.push(summand.canonical());
            }
        }
        kept.sort_unstable();
        Ok(kept)
    }

    /// Whether one move leads from `from` to `to`.
    pub fn is_move(&self, from: &Position, to: &Position) -> Result<bool, Fault> {
        let mut gained = self.significant(&to.summands)?;
        let is_listed = |moved: &Summand, left: &[Summand]| {
            self.any_move(moved, from.mover, |it| Ok(self.significant(it)? == left))
        };
        // Only here may a move leave the position as it was: in a loop, or as one side's pass.
        if let [alone] = &from.summands[..]
            && !alone.game.forms_sums()
        {
            return is_listed(alone, &gained);
        }
        let mut lost = Vec::new();
        // An unordered game's rules need not be symmetric, so the summand moves as it was written.
        for summand in &from.summands {
            match gained.binary_search(&summand.canonical()) {
                Ok(place) => drop(gained.remove(place)),
                Err(_) if self.significant(std::slice::from_ref(summand))?.is_empty() => {}
                Err(_) => lost.push(summand),
            }
            self.meter.charge(10 + gained.len() as u64 / 4)?;
        }
        match lost[..] {
            [moved] if matches!(moved.game, GameId::Written(_) | GameId::Conway) => is_listed(moved, &gained),
            [moved] => Ok(built_in::is_move(moved, &gained)),
            _ => Ok(false),
        }
    }

    /// The moves whose rules have a `say` line, each with its wording.
    pub fn worded_moves(&self, position: &Position) -> Result<Vec<(String, Position)>, Fault> {
        let mut found = Vec::new();
        for (index, summand) in position.summands.iter().enumerate() {
            let GameId::Written(signature) = &summand.game else { continue };
            for (wording, left) in self.rules.compiled(signature)?.worded_moves(
                RuleList::of(&summand.game, position.mover)?,
                self,
                &summand.fields,
            )? {
                self.pay_to_keep(&position.summands, 0)?;
                found.push((wording, position.replacing(index, &left)));
            }
        }
        Ok(found)
    }
}

/// A whole sum as one game, with no theory applied: what the naive solver plays.
impl Game for Referee<'_> {
    type Position = Position;
    type Error = Fault;

    fn moves(&self, position: &Position) -> Result<Vec<Position>, Fault> {
        self.ordered_options(position)
    }
}

impl Host for Referee<'_> {
    fn meter(&self) -> &Meter {
        self.meter
    }

    fn constants(&self) -> &Constants {
        &self.constants
    }

    fn position(&self, game: &GameId, arguments: &[Value]) -> Result<Position, Fault> {
        let summands = match game {
            GameId::Written(_) if self.validating.get() >= MOST_NESTED_VALIDITY => {
                return Err(Fault::BrokenRules(format!("`valid` of {game} depends on itself").into()));
            }
            GameId::Written(signature) => {
                self.validating.update(|depth| depth + 1);
                let summands = self.rules.written_summands(signature, arguments, self);
                let summands = summands.and_then(|summands| self.refuse_heaps_as_a_list(&summands).map(|()| summands));
                self.validating.update(|depth| depth - 1);
                summands?
            }
            _ => {
                let size: u64 = arguments.iter().map(|argument| weight(argument, self.meter)).sum::<Result<_, _>>()?;
                self.meter.allow(2 * size * Summand::BYTES)?;
                self.meter.charge(if size > 4096 { size * Summand::BYTES } else { 2 * size })?;
                built_in::summands(game, arguments, self.meter)?
            }
        };
        self.meter.charge(8)?;
        Ok(Position { misere: false, summands, mover: None })
    }

    fn first_failure(&self, variable: &Name, range: &Range, claim: &Term) -> Result<Option<Value>, Fault> {
        if claim.find_game_function().is_some() {
            return Err(Fault::unsettled(format!("a search through the values of {variable} did not settle it")));
        }
        let failure_in = |range: Range| {
            let variables = [Variable { name: variable.clone(), range }];
            let steps = QUANTIFIER_STEPS.min(self.meter.steps_left() / 2);
            match self.meter.within(steps, |meter| decide::decide(&variables, claim, meter)) {
                Ok(Decision::Valid(_)) => Ok(None),
                Ok(Decision::Fails(at)) => match at.into_iter().next() {
                    Some((_, value)) => Ok(Some(value)),
                    None => Err(Fault::unsettled(format!("no value of {variable} was found"))),
                },
                Err(Undecided::Spent(spent)) => Err(spent.into()),
                Err(reason) => Err(Fault::unsettled(reason.to_string())),
            }
        };
        let mut first = failure_in(range.clone())?;
        // The procedure prefers ordinals with small coefficients, so it finds ω*2 before ω + 6.
        while let Some(ordinal @ Value::Ordinal(_)) = &first
            && let earlier @ Some(_) = failure_in(Range::Below(Term::literal(ordinal.clone())))?
        {
            first = earlier;
        }
        Ok(first)
    }
}
