//! The loop of solving, guessing and proving. Every choice in it is fixed by the rules and the steps allowed.

use std::ops::ControlFlow::{self, Break, Continue};

use super::automaton::{self, NUMERATIONS};
use super::formula::Fitter;
use super::periodic::Periodic;
use super::play::{Origin, Play, cell};
use super::separable;
use super::subject::{Describes, Source, Subject};
use super::table::{INVALID, Point, Table, points, volume};
use crate::digits::Numeration;
use crate::games::rules::{Referee, Rulebook};
use crate::language::eval::{Host, Machine, Program};
use crate::language::fault::Fault;
use crate::language::term::Term;
use crate::language::value::Value;
use crate::meter::Meter;

/// The first box has about this many cells, and each later one four times as many as the last.
const FIRST_CELLS: u64 = 1024;
const FIRST_LINE: u32 = 128;
const MOST_CELLS: u64 = 1 << 22;
/// A variable with at most this many values has them all in every box.
const FEW_VALUES: u32 = 16;
const MOST_VARIABLES: usize = 12;
/// How often a formula is fitted to one box, with one more counterexample each time.
const MOST_REFITS: usize = 4;
/// The fitter takes counterexamples up to this size.
const NEAR: u64 = 1000;
/// No table reaches a counterexample this large, so with one variable a new table starts there.
const FAR: i64 = 1 << 14;
const MOST_RESTARTS: usize = 8;
/// How many of a larger box's positions a conjecture is tried on.
const TRIALS: usize = 20_000;

// Each piece of work gets a percentage of the steps that are left when it starts.
const TABLE_SHARE: u64 = 60;
const LEARNER_SHARE: u64 = 25;
const PROOF_SHARE: u64 = 40;

/// What became of a guess.
pub(crate) enum Check {
    Proved,
    /// The values of the variables at a point where it is wrong.
    WrongAt(Vec<Value>),
    /// It is wrong somewhere.
    Wrong,
    /// More steps might settle it.
    OutOfSteps,
    Unproved,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Found {
    Proved(Term),
    /// It is right in a larger box than it was learned from.
    Conjectured(Term),
    Nothing,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Learner {
    Periodic,
    Formula,
    Separable,
    Automaton(Numeration),
}

/// A guess that could be neither proved nor refuted.
struct Conjecture {
    guess: Term,
    learner: Learner,
    confirmed: bool,
    wants_steps: bool,
}

/// Why a round is cut short.
enum Stop {
    Proved(Term),
    /// A guess in one variable is right below this point, and wrong at it.
    Restart(i64, Term),
}

struct Search<'a> {
    subject: &'a Subject,
    source: &'a Source<'a>,
    rules: &'a Rulebook,
    meter: &'a Meter,
    check: &'a mut dyn FnMut(&Term, &Meter) -> Check,
    /// Where the tables start, and what holds below that.
    origin: Option<(i64, Term)>,
    tried: Vec<Term>,
    /// Points, each with a value that it does not have.
    counterexamples: Vec<(Vec<Value>, Value)>,
    conjectures: Vec<Conjecture>,
}

/// Looks for a term over the subject's variables that `check` proves, until `meter` is spent or there is no hope.
pub(crate) fn search(
    subject: &Subject,
    source: &Source,
    rules: &Rulebook,
    meter: &Meter,
    check: &mut dyn FnMut(&Term, &Meter) -> Check,
) -> Found {
    if !(1..=MOST_VARIABLES).contains(&subject.names.len()) {
        return Found::Nothing;
    }
    let (tried, counterexamples, conjectures) = Default::default();
    let mut search = Search { subject, source, rules, meter, check, origin: None, tried, counterexamples, conjectures };
    for _ in 0..=MOST_RESTARTS {
        match search.rounds() {
            Break(Stop::Proved(description)) => return Found::Proved(description),
            Break(Stop::Restart(at, below)) => search.origin = Some((at, below)),
            Continue(()) => break,
        }
    }
    let confirmed = search.conjectures.into_iter().find(|conjecture| conjecture.confirmed);
    confirmed.map_or(Found::Nothing, |conjecture| Found::Conjectured(conjecture.guess))
}

impl<'a> Search<'a> {
    fn share<T>(&self, percent: u64, work: impl FnOnce(&Referee) -> T) -> T {
        self.meter.within(self.meter.steps_left() / 100 * percent, |meter| work(&Referee::new(self.rules, meter)))
    }

    fn outcomes(&self) -> bool {
        self.subject.describes != Describes::Values
    }

    fn program(&self, term: &Term) -> Program {
        Program::new(term, &self.subject.names)
    }

    fn rounds(&mut self) -> ControlFlow<Stop> {
        let origin = self.origin.as_ref().map(|(at, below)| Origin { at: *at, below: self.program(below) });
        let mut play = match self.source {
            Source::Moves(games) => Some(Play::new(self.subject, games, self.subject.describes, origin)),
            Source::Function { .. } => None,
        };
        let (mut last_sides, mut costs) = (Point::new(), [0u64; 2]);
        for round in 0.. {
            let (sides, before) = (self.sides(round), self.meter.steps_left());
            let expected = costs[1].saturating_mul((costs[1] / costs[0].max(1)).clamp(2, 8));
            if volume(&sides) > MOST_CELLS || round > 10 || expected > before / 100 * TABLE_SHARE {
                break;
            }
            if sides == last_sides && !self.complete(&sides).iter().all(|&complete| complete) {
                continue;
            }
            let Ok(table) = self.share(TABLE_SHARE, |referee| self.fill(play.as_mut(), &sides, referee)) else { break };
            costs = [costs[1], before - self.meter.steps_left()];
            self.retest_conjectures(&table);
            for learner in self.learners() {
                if self.conjectures.iter().all(|conjecture| conjecture.learner != learner) {
                    self.try_learner(learner, &table, round)?;
                }
            }
            if self.conjectures.iter().any(|conjecture| conjecture.confirmed) || sides == last_sides {
                break;
            }
            last_sides = sides;
        }
        match self.conjectures.iter().position(|conjecture| conjecture.wants_steps) {
            Some(place) => {
                let conjecture = self.conjectures.remove(place);
                match (self.check)(&conjecture.guess, self.meter) {
                    Check::Proved => return Break(Stop::Proved(conjecture.guess)),
                    Check::OutOfSteps | Check::Unproved => self.conjectures.insert(place, conjecture),
                    Check::WrongAt(_) | Check::Wrong => {}
                }
                Continue(())
            }
            None => Continue(()),
        }
    }

    /// A variable with few values has them all, and the others share the cells equally.
    fn sides(&self, round: u32) -> Point {
        let bounds = &self.subject.bounds;
        let few: Point = bounds.iter().flatten().copied().filter(|&bound| bound <= FEW_VALUES).collect();
        let side = match bounds.len() - few.len() {
            0 | 1 => FIRST_LINE << (2 * round),
            many => {
                let cells = (FIRST_CELLS << (2 * round)) * 2 / (1 + volume(&few).min(3));
                (3..).find(|&side: &u32| u64::from(side + 1).saturating_pow(many as u32) > cells).unwrap_or(3)
            }
        };
        let limited = |bound: u32| if bound <= FEW_VALUES { bound } else { bound.min(side) };
        bounds.iter().map(|bound| bound.filter(|_| self.origin.is_none()).map_or(side, limited).max(1)).collect()
    }

    /// For each variable, whether the box holds all of its values.
    fn complete(&self, sides: &[u32]) -> Vec<bool> {
        let whole =
            |(bound, &side): (&Option<u32>, _)| self.origin.is_none() && bound.is_some_and(|bound| bound <= side);
        self.subject.bounds.iter().zip(sides).map(whole).collect()
    }

    fn fill(&self, play: Option<&mut Play>, sides: &[u32], referee: &Referee) -> Result<Table, Fault> {
        let values = match (play, self.source) {
            (Some(play), _) => return play.fill(sides, referee),
            (None, Source::Function { values, .. }) => values,
            (None, Source::Moves(_)) => unreachable!("moves are played"),
        };
        let (valid, mut machine) = (self.program(&self.subject.valid), Machine::new(referee));
        let mut table = Table::from_fn(sides, referee.meter(), |_| INVALID)?;
        referee.meter().allow(volume(sides) * 2 * Value::BYTES)?;
        let mut cells = Vec::new();
        for (cell, point) in points(sides).enumerate() {
            cells.extend(machine.holds(&valid, &as_values(&point, 0))?.then_some(cell));
        }
        let found = values(&mut cells.iter().map(|&cell| as_values(&table.point(cell), 0)), referee.meter())?;
        for (place, value) in cells.into_iter().zip(found) {
            table.cells[place] = value.as_ref().map_or(Ok(INVALID), cell)?;
        }
        Ok(table)
    }

    /// Those whose guesses read best come first.
    fn learners(&self) -> Vec<Learner> {
        let mut learners = match (self.subject.names.len(), self.subject.describes) {
            (1, _) => vec![Learner::Periodic, Learner::Formula],
            (_, Describes::Values) => vec![Learner::Separable, Learner::Formula, Learner::Periodic],
            (_, Describes::Outcomes) => vec![Learner::Formula, Learner::Separable, Learner::Periodic],
            (_, Describes::MisereOutcomes) => vec![Learner::Formula, Learner::Periodic],
        };
        if let Source::Moves(_) | Source::Function { automata: true, .. } = self.source {
            learners.extend(NUMERATIONS.map(Learner::Automaton));
        }
        learners
    }

    fn guess(&self, learner: Learner, table: &Table, round: u32, referee: &Referee) -> Result<Option<Term>, Fault> {
        let (names, outcomes, meter) = (&self.subject.names, self.outcomes(), referee.meter());
        let (variables, complete): (&Vec<Term>, _) =
            (&names.iter().map(Term::var).collect(), &self.complete(&table.sides));
        Ok(match (learner, self.source) {
            (Learner::Periodic, _) => Periodic { variables, complete, outcomes, meter }.describe(table)?,
            (Learner::Formula, _) => {
                let limit = (20 + 20 * names.len() as u32) * if round == 0 { 1 } else { 2 };
                Fitter { names, outcomes, limit, meter }.fit(table, &self.near_counterexamples())?
            }
            (Learner::Separable, Source::Moves(games)) => {
                separable::learn(self.subject, games, table, FIRST_LINE << (2 * round.min(3)), referee)?
            }
            (Learner::Separable, Source::Function { .. }) => None,
            (Learner::Automaton(numeration), _) => {
                automaton::learn(table, complete, variables, outcomes, numeration, meter)?
            }
        })
    }

    /// Those of outcomes, where the wrong value tells the right one.
    fn near_counterexamples(&self) -> Vec<(Point, u32)> {
        let near = |(point, wrong): &(Vec<Value>, Value)| {
            let small = |value: &Value| value.as_u64().filter(|&value| value <= NEAR).map(|value| value as u32);
            let Value::Bool(said_losing) = wrong else { return None };
            Some((point.iter().map(small).collect::<Option<_>>()?, u32::from(*said_losing)))
        };
        self.counterexamples.iter().filter(|_| self.origin.is_none()).filter_map(near).collect()
    }

    fn try_learner(&mut self, learner: Learner, table: &Table, round: u32) -> ControlFlow<Stop> {
        for _ in 0..if learner == Learner::Formula { MOST_REFITS } else { 1 } {
            let guess = self.share(LEARNER_SHARE, |referee| self.guess(learner, table, round, referee));
            let Ok(Some(guess)) = guess else { break };
            let guess = match (&self.origin, &self.subject.names[..]) {
                (Some((at, below)), [name]) => {
                    let (variable, at) = (Term::var(name), Term::int(*at));
                    variable.below(&at).choose(below, &guess.substitute(&[(name.clone(), variable.minus(&at))]))
                }
                _ => guess,
            };
            let known = self.counterexamples.len();
            self.try_guess(guess, learner)?;
            if self.counterexamples.len() == known {
                break;
            }
        }
        Continue(())
    }

    fn try_guess(&mut self, guess: Term, learner: Learner) -> ControlFlow<Stop> {
        let (program, referee) = (self.program(&guess), Referee::new(self.rules, self.meter));
        let value_at = |point: &[Value]| Machine::new(&referee).run(&program, point).ok();
        if self.tried.contains(&guess)
            || self.counterexamples.iter().any(|(point, wrong)| value_at(point).as_ref() == Some(wrong))
        {
            return Continue(());
        }
        self.tried.push(guess.clone());
        let check = self.meter.within(self.meter.steps_left() / 100 * PROOF_SHARE, |meter| (self.check)(&guess, meter));
        match check {
            Check::Proved => return Break(Stop::Proved(guess)),
            Check::WrongAt(point) => {
                let start = self.origin.as_ref().map_or(0, |(at, _)| *at);
                if let (&[Value::Int(at)], Source::Moves(_)) = (&point[..], self.source)
                    && (start + FAR..i64::MAX / 2).contains(&at)
                {
                    return Break(Stop::Restart(at, guess));
                }
                self.counterexamples.extend(value_at(&point).map(|wrong| (point, wrong)));
            }
            Check::Wrong => {}
            Check::OutOfSteps | Check::Unproved => {
                let wants_steps = matches!(check, Check::OutOfSteps);
                self.conjectures.push(Conjecture { guess, learner, confirmed: false, wants_steps });
            }
        }
        Continue(())
    }

    fn retest_conjectures(&mut self, table: &Table) {
        let start = self.origin.as_ref().map_or(0, |(at, _)| *at);
        // An odd stride, so that it keeps in step with no side.
        let stride = (table.cells.len() / TRIALS) | 1;
        for mut conjecture in std::mem::take(&mut self.conjectures) {
            let program = self.program(&conjecture.guess);
            conjecture.confirmed = self.share(LEARNER_SHARE, |referee| {
                let mut machine = Machine::new(referee);
                let mut trials =
                    table.entries().enumerate().filter(|(place, (_, value))| place % stride == 0 || *value == 0);
                trials.all(|(_, (point, value))| {
                    machine.run(&program, &as_values(&point, start)).and_then(|said| cell(&said)) == Ok(value)
                })
            });
            self.conjectures.extend(conjecture.confirmed.then_some(conjecture));
        }
    }
}

fn as_values(point: &[u32], start: i64) -> Vec<Value> {
    point.iter().map(|&at| Value::Int(start + i64::from(at))).collect()
}
