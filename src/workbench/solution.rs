//! Who wins a position, by which moves, and why.
//!
//! The Grundy value and the working are extras: unless the Grundy value is demanded, they get a
//! small allowance and are left out when it is spent.

use std::fmt;

use super::working::Working;
use super::{Workbench, WorkbenchError};
use crate::answers::moves::Describer;
use crate::course::{Drawn, Part, Question};
use crate::games::solve::Solver;
use crate::grading::kinds::position_of;
use crate::language::fault::Fault;
use crate::language::value::{GameId, Outcome, OutcomeClass, Position, Side, Value, brief, printed_within};
use crate::meter::{Meter, on_deep_stack};
use crate::verdict::{Evidence, Grounds};

/// Steps that an extra may always take.
const EXTRA_STEPS: u64 = 5_000_000;
/// An extra may also cost this many times what the winning moves did.
const EXTRA_MULTIPLE: u64 = 4;
/// Steps for the outcome alone, once the winning moves have cost too much.
const OUTCOME_STEPS: u64 = 100_000_000;
/// The text lists this many moves. The JSON has them all.
const MOVES_SHOWN: usize = 40;
const LONGEST_VALUE: usize = 1 << 20;

/// The result of [`Workbench::solve`]. It serialises with the fields `position`, `outcome`,
/// `grundy`, `winning_moves` and `evidence`, and for a partisan game also `value` and `right_winning_moves`.
#[derive(Clone, Debug, serde::Serialize)]
pub struct Solution {
    position: String,
    #[serde(serialize_with = "as_word")]
    outcome: OutcomeClass,
    grundy: Option<String>,
    winning_moves: Option<Moves>,
    evidence: Evidence,
    #[serde(flatten)]
    partisan: Option<Partisan>,
    #[serde(skip)]
    has_grundy_value: bool,
    #[serde(skip)]
    working: Option<Working>,
}

#[derive(Clone, Debug, serde::Serialize)]
struct Partisan {
    value: Option<String>,
    right_winning_moves: Moves,
}

/// One player's winning moves. It prints as what follows the colon of their heading.
#[derive(Clone, Debug, serde::Serialize)]
#[serde(transparent)]
struct Moves {
    targets: Vec<String>,
    /// How each of the first few is made.
    #[serde(skip)]
    wordings: Vec<Option<String>>,
}

impl fmt::Display for Moves {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let shown: Vec<String> = self.targets.iter().take(MOVES_SHOWN).map(brief).collect();
        let Some(width) = shown.iter().map(|target| target.chars().count()).max() else { return f.write_str(" none") };
        for (target, wording) in shown.iter().zip(&self.wordings) {
            match wording {
                Some(wording) => write!(f, "\n  {target:width$}   {wording}")?,
                None => write!(f, "\n  {target}")?,
            }
        }
        match self.targets.len() - shown.len() {
            0 => Ok(()),
            more => write!(f, "\n  and {more} more"),
        }
    }
}

fn as_word<S: serde::Serializer>(outcome: &OutcomeClass, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(outcome)
}

impl Solution {
    /// Whether the player to move can force a win, taking that to be Left in a partisan game. A draw counts as
    /// `Losing`; [`outcome_class`](Self::outcome_class) tells them all apart.
    pub fn outcome(&self) -> Outcome {
        Outcome::losing_if(self.outcome.started_by(Side::Left) != OutcomeClass::Next)
    }

    /// Who wins with best play.
    pub fn outcome_class(&self) -> OutcomeClass {
        self.outcome
    }

    /// The canonical form of a partisan position, in Conway's notation.
    pub fn value(&self) -> Option<&str> {
        self.partisan.as_ref()?.value.as_deref()
    }

    /// The position reached by each winning move, or `None` if only the outcome could be found. In a partisan
    /// game they are Left's.
    pub fn winning_moves(&self) -> Option<&[String]> {
        self.winning_moves.as_ref().map(|moves| &moves.targets[..])
    }

    /// The Grundy value, or `None` in misère play and where it would take a much larger search.
    pub fn grundy(&self) -> Option<&str> {
        self.grundy.as_deref()
    }

    /// What the solution rests on.
    pub fn evidence(&self) -> Evidence {
        self.evidence
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let fate = match self.outcome {
            OutcomeClass::Next => ": the player to move wins",
            OutcomeClass::Previous => ": the player to move loses",
            OutcomeClass::Draw => ": neither player can force a win",
            _ => ", whoever starts",
        };
        write!(f, "{} is {}{fate}.", brief(&self.position), self.outcome)?;
        match (&self.winning_moves, &self.partisan) {
            (None, _) => write!(f, "\nWinning moves: undecided, as the search is out of reach")?,
            (Some(left), Some(Partisan { value, right_winning_moves: right })) => {
                write!(f, "\nWinning moves for Left:{left}\nWinning moves for Right:{right}")?;
                value.iter().try_for_each(|value| write!(f, "\nValue: {value}"))?;
            }
            (Some(moves), None) => match (moves.targets.len(), self.outcome) {
                (0, OutcomeClass::Next) => write!(f, "\nWinning moves: none, as the game is already won")?,
                (1, _) => write!(f, "\nWinning move:{moves}")?,
                _ => write!(f, "\nWinning moves:{moves}")?,
            },
        }
        match &self.grundy {
            Some(value) => write!(f, "\nGrundy value: {value}")?,
            None if !self.has_grundy_value => {}
            None => write!(f, "\nGrundy value: not worked out, as it would take a much larger search")?,
        }
        write!(f, "\nEvidence: {}", self.evidence)?;
        self.working.iter().try_for_each(|working| write!(f, "\n\n{working}"))
    }
}

impl Workbench {
    /// Finds the outcome and the winning moves, and the Grundy value if that costs little more.
    ///
    /// ```
    /// let solution = bouton::Workbench::new().solve("Nim(2, 5)")?;
    /// assert_eq!(solution.winning_moves().unwrap(), ["Nim(2, 2)"]);
    /// assert_eq!(solution.grundy(), Some("7"));
    /// # Ok::<(), bouton::WorkbenchError>(())
    /// ```
    pub fn solve(&self, position: &str) -> Result<Solution, WorkbenchError> {
        on_deep_stack(|| self.solution(position, false))
    }

    /// As [`solve`](Self::solve), but a position in normal play gets its Grundy value or an error.
    pub fn solve_with_grundy(&self, position: &str) -> Result<Solution, WorkbenchError> {
        on_deep_stack(|| self.solution(position, true))
    }

    fn solution(&self, text: &str, demand_grundy: bool) -> Result<Solution, WorkbenchError> {
        let meter = self.meter();
        let granted = meter.steps_left();
        let solver = Solver::new(&self.rules, &meter);
        let position = self.position(text, &solver)?;
        if demand_grundy && !position.is_impartial() {
            solver.grundy(&position).map_err(WorkbenchError::from_fault)?;
        }
        if position.is_partisan() {
            return self.partisan_solution(&position, &solver).map_err(WorkbenchError::from_fault);
        }
        let (outcome, moves, mut grounds) =
            self.outcome_and_moves(&position, &solver).map_err(WorkbenchError::from_fault)?;

        if !demand_grundy {
            // Chomp's outcomes come from a sieve that is far cheaper than its Grundy values.
            let is_chomp = matches!(&position.summands[..], [summand] if summand.game == GameId::Chomp);
            let spent = if is_chomp || moves.is_none() { 0 } else { granted - meter.steps_left() };
            let allowance = EXTRA_STEPS.saturating_add(spent.saturating_mul(EXTRA_MULTIPLE));
            meter.limit_reserve(EXTRA_STEPS);
            // Giving up the rest of the budget, rather than starting afresh, keeps what the solver knows.
            let surplus = meter.steps_left().saturating_sub(allowance);
            meter.charge(surplus).map_err(|spent| WorkbenchError::from_fault(spent.into()))?;
        }
        let has_grundy_value = !position.misere && position.is_impartial();
        let grundy = match outcome {
            _ if !has_grundy_value => None,
            OutcomeClass::Previous => Some(Value::Int(0)),
            _ => match solver.grundy(&position) {
                Err(fault) if demand_grundy => return Err(WorkbenchError::from_fault(fault)),
                found => found.ok().inspect(|_| grounds = grounds.max(solver.grounds())),
            },
        };
        let working = grundy.as_ref().and_then(|total| Working::new(&position, total, &solver));
        Ok(Solution {
            position: position.to_string(),
            outcome,
            grundy: grundy.map(|value| value.to_string()),
            winning_moves: moves.map(|targets| self.moves(&position, &targets)),
            evidence: grounds.max(self.grounds).into(),
            partisan: None,
            has_grundy_value,
            working,
        })
    }

    /// The moves come first since they settle the outcome too, so a long search runs once.
    fn outcome_and_moves(
        &self,
        position: &Position,
        solver: &Solver,
    ) -> Result<(OutcomeClass, Option<Vec<Position>>, Grounds), Fault> {
        match solver.winning_moves(position) {
            Ok(moves) => Ok((solver.class_given(position, &moves)?, Some(moves), solver.grounds())),
            Err(fault) if fault.is_undecided() => Meter::standard().within(OUTCOME_STEPS, |meter| {
                let afresh = Solver::new(&self.rules, meter);
                let outcome = afresh.class(position).map_err(|_| fault)?;
                Ok((outcome, (outcome != OutcomeClass::Next).then(Vec::new), afresh.grounds().max(solver.grounds())))
            }),
            Err(fault) => Err(fault),
        }
    }

    fn moves(&self, from: &Position, targets: &[Position]) -> Moves {
        let describer = Describer::new(from, &self.rules, &Meter::standard());
        Moves {
            targets: targets.iter().map(Position::to_string).collect(),
            wordings: targets.iter().take(MOVES_SHOWN).map(|target| describer.action(target)).collect(),
        }
    }

    fn partisan_solution(&self, position: &Position, solver: &Solver) -> Result<Solution, Fault> {
        let moves = |side| {
            let from = position.with_mover(side);
            solver.winning_moves(&from).map(|targets| self.moves(&from, &targets))
        };
        let has_value = position.summands.iter().all(|summand| summand.game.forms_sums());
        let value = has_value.then(|| solver.canonical(position)).transpose()?;
        Ok(Solution {
            position: position.to_string(),
            outcome: solver.class(position)?,
            grundy: None,
            winning_moves: Some(moves(Side::Left)?),
            partisan: Some(Partisan {
                value: value.map(|value| printed_within(&value, LONGEST_VALUE).unwrap_or_else(|_| brief(&value))),
                right_winning_moves: moves(Side::Right)?,
            }),
            evidence: solver.grounds().max(self.grounds).into(),
            has_grundy_value: false,
            working: None,
        })
    }
}

/// What `bouton solve` says of a question's position, if it has one.
pub(crate) fn working_for(drawn: &Drawn, part: &Part) -> Option<String> {
    let (Question::Outcome(start) | Question::Move(start) | Question::Moves(start)) =
        &drawn.parts[part.index()].question
    else {
        return None;
    };
    let bench = Workbench::new().under(drawn.rules.clone()).with_budget(part.budget());
    let position = position_of(start, &Solver::new(&bench.rules, &bench.meter())).ok()?;
    bench.solve(&position.to_string()).ok().map(|solution| solution.to_string())
}
