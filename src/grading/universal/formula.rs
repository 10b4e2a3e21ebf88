//! Judges a formula: it must equal the question's term at every point of the range.

use std::slice::from_ref;
use std::sync::{Arc, OnceLock};

use super::candidate::{Candidate, Counterexample, Judgement};
use super::goal::{GoalKind, UniversalGoal};
use super::likeness::{Likeness, comparable};
use super::{QuestionError, Setting, shares, stages, verdict_on};
use crate::games::induction::{Assertion, GameTheorem, Statement};
use crate::games::solve::Solver;
use crate::language::eval::{Host, Machine, Program, weight};
use crate::language::fault::Fault;
use crate::language::term::{Domain, Function, GameTerm, Term, TermKind};
use crate::language::value::{Bindings, Outcome, OutcomeClass, Position, Value, brief, show_bindings};
use crate::meter::Meter;
use crate::verdict::{Figure, Grid, Status, Verdict};

const GRID_SIDE: u64 = 13;
const GRID_STEPS: u64 = 1_000_000;

/// Prepared once, then shared between threads. Each answer gets its own meter.
#[derive(Debug)]
pub(crate) struct FormulaQuestion {
    setting: Setting,
    of: Term,
    goal: UniversalGoal,
    grid: OnceLock<Option<Arc<Grid>>>,
}

struct WrongValue {
    given: Result<Value, Fault>,
    truth: Value,
}

fn compare(formula: &Program, solver: &Solver, point: &[Value], truth: &Value) -> Result<Option<WrongValue>, Fault> {
    let given = match Machine::new(solver).run(formula, point) {
        Err(Fault::InvalidPosition(_)) => Machine::new(&solver.answering()).run(formula, point),
        given => given,
    };
    match given {
        Err(fault) if fault.is_undecided() => Err(fault),
        Ok(given) if weight(&given, solver.meter()).map(|_| given == *truth)? => Ok(None),
        Ok(given)
            if let likeness = Likeness::of(from_ref(truth))
                && likeness.has_positions() =>
        {
            let given = likeness.completed(&given, solver)?;
            let differs = comparable(given.clone(), solver)? != comparable(truth.clone(), solver)?;
            Ok(differs.then(|| WrongValue { given: Ok(given), truth: truth.clone() }))
        }
        given => Ok(Some(WrongValue { given, truth: truth.clone() })),
    }
}

impl FormulaQuestion {
    pub fn prepare(setting: Setting, of: Term, domain: Domain) -> Result<Self, QuestionError> {
        let goal = UniversalGoal::new(setting.context(), GoalKind::Value, &of, domain, setting.tested_up_to)?;
        Ok(FormulaQuestion { goal: goal.validated(setting.context())?, setting, of, grid: OnceLock::new() })
    }

    fn judgement(&self, answer: &Term, meter: &Meter) -> (Statement, Judgement<WrongValue>) {
        let program = Program::new(answer, &self.goal.truth.range.names);
        let assertion = Assertion::Equals { answer: answer.clone(), of: self.of.clone() };
        let statement = Statement { domain: self.goal.domain.clone(), assertion };
        let compare = &|solver: &Solver, point: &[Value], truth: &Value| compare(&program, solver, point, truth);
        let judgement =
            stages::judge(&self.goal, self.setting.context(), meter, &Candidate { statement: &statement, compare });
        (statement, judgement)
    }

    /// That the answer is right, if that is proved.
    pub fn theorem(&self, answer: &Term) -> Option<GameTheorem> {
        self.judgement(answer, &Meter::new(self.setting.budget)).1.into_theorem()
    }

    /// Why a right answer may be `undecided`, if the question is so even as its own answer.
    pub fn obstacle(&self) -> Option<String> {
        let (_, judgement) = self.judgement(&self.goal.asked, &Meter::new(self.setting.budget));
        if let Judgement::Open(reason) = judgement { Some(reason) } else { None }
    }

    /// The feedback does not say how the answer was read: the caller adds that.
    pub fn judge(&self, answer: &Term) -> Verdict {
        let meter = Meter::new(self.setting.budget);
        let (statement, judgement) = self.judgement(answer, &meter);
        let marked = if let Judgement::Fails(found) = &judgement { on_grid(&found.point) } else { None };
        let verdict = verdict_on(judgement, &statement, &self.setting, |found| self.refutation(&meter, answer, found));
        let shown = matches!(verdict.status(), Status::Correct | Status::Wrong);
        let grid = shown.then(|| self.grid.get_or_init(|| self.draw_grid().map(Arc::new)).clone()).flatten();
        verdict.with_figure(grid.map(|grid| Figure::Grid { grid, marked }))
    }

    fn refutation(&self, meter: &Meter, answer: &Term, found: Counterexample<WrongValue>) -> Verdict {
        let (context, at) = (self.setting.context(), self.goal.truth.range.bindings(&found.point));
        let lead = if at.is_empty() { "Your".to_owned() } else { format!("At {} your", brief(show_bindings(&at))) };
        let (given, truth) = match found.mismatch {
            Some(WrongValue { given, truth }) => (given, Some(truth)),
            None => (context.solve(shares::ANSWER_VALUE, meter, |solver| solver.evaluate(answer, &at)), None),
        };
        let feedback = match (given, truth) {
            (Err(Fault::WrongKind(slip)), _) => {
                return Verdict::unreadable(format!("Your formula mixes kinds of value: {slip}."));
            }
            (Err(fault), _) if !fault.is_undecided() => format!("{lead} formula has no value: {fault}."),
            (Err(_), _) => format!("{lead} formula is wrong."),
            (Ok(given), Some(truth)) if !given.is_like(&truth) => {
                let (wanted, found) = (if truth.is_number() { "a number" } else { truth.kind() }, given.kind());
                let help = if let Value::Bool(_) = truth { " Write a condition, such as an equation." } else { "" };
                return Verdict::unreadable(format!(
                    "The question asks for {wanted}, but your formula gives {found}.{help}"
                ));
            }
            (Ok(ref given), Some(ref truth)) if let Some(part) = Likeness::of(from_ref(truth)).stranger_in(given) => {
                let (whole, found) = (given.brief(), part.kind());
                return Verdict::unreadable(format!(
                    "{lead} formula gives {whole}, which holds {found} where the question asks for something else."
                ));
            }
            (Ok(given), truth) => {
                let truth = truth.or(if let Value::Bool(said) = given { Some(Value::Bool(!said)) } else { None });
                let why = context.solve(shares::EXPLANATION, meter, |solver| self.explain_truth(solver, &at, truth));
                let verb = if let Value::Bool(_) = given { "is" } else { "gives" };
                format!("{lead} formula {verb} {}, but {why}.", given.brief())
            }
        };
        Verdict::wrong(feedback).with_counterexample(at)
    }

    /// The function and position, if the question is a single call about one.
    fn call(&self) -> Option<(Function, &Term)> {
        let TermKind::Call(function, of) = self.goal.asked.kind() else { return None };
        matches!(function, Function::Losing | Function::Winning | Function::Outcome | Function::Grundy)
            .then(|| (*function, &of[0]))
    }

    fn explain_truth(&self, solver: &Solver, at: &Bindings, truth: Option<Value>) -> String {
        let position = self.call().and_then(|(function, of)| match solver.evaluate(of, at) {
            Ok(Value::Position(position)) => Some((function, position)),
            _ => None,
        });
        match (position, truth) {
            (Some((Function::Grundy, position)), Some(truth)) => {
                format!("the Grundy value of {} is {}", brief(position), truth.brief())
            }
            (Some((Function::Grundy, position)), None) => {
                let position = brief(position);
                format!("that is not the mex of the values one move from {position}, where your formula is right")
            }
            (Some((_, position)), _)
                if !position.is_impartial()
                    && let Ok(class) = solver.class(&position) =>
            {
                format!("{} is {class}", brief(&position))
            }
            (Some((function, position)), Some(truth)) if position.is_impartial() => {
                explain_outcome(solver, &position, outcome_of(function, &truth))
            }
            (_, Some(Value::Bool(truth))) => format!("it should be {truth}"),
            (_, Some(truth)) => format!("the right value is {}", truth.brief()),
            (_, None) => "that is not the right value".to_owned(),
        }
    }

    fn draw_grid(&self) -> Option<Grid> {
        let (function, _) = self.call().filter(|(function, _)| *function != Function::Grundy)?;
        let is_wider =
            |term: &Term| matches!(term.kind(), TermKind::Position(GameTerm::Fixed(game), _) if !game.is_impartial());
        let truth = Some(&self.goal.truth).filter(|_| self.goal.asked.find(is_wider).is_none())?;
        let [across, up] = &truth.range.names[..] else { return None };
        let cells = Meter::standard().within(GRID_STEPS, |meter| {
            let solver = Solver::new(&self.setting.rules, meter);
            let cell = |x: u64, y: u64| {
                let point = [x, y].map(Value::from);
                let on_axes = truth.range.is_on_axes(&point);
                let value = if on_axes { truth.value_at(&truth.program, &solver, &point).ok()? } else { None };
                Some(value.map(|value| outcome_of(function, &value)))
            };
            (0..GRID_SIDE).map(|y| (0..GRID_SIDE).map(|x| cell(x, y)).collect()).collect::<Option<Vec<Vec<_>>>>()
        })?;
        cells.iter().flatten().any(Option::is_some).then(|| Grid { across: across.clone(), up: up.clone(), cells })
    }
}

fn on_grid(point: &[Value]) -> Option<[usize; 2]> {
    let place = |value: &Value| value.as_u64().filter(|&n| n < GRID_SIDE).map(|n| n as usize);
    if let [x, y] = point { Some([place(x)?, place(y)?]) } else { None }
}

fn outcome_of(function: Function, value: &Value) -> Outcome {
    match value {
        Value::Outcome(class) => Outcome::losing_if(*class == OutcomeClass::Previous),
        truth => Outcome::losing_if((*truth == Value::Bool(true)) == (function == Function::Losing)),
    }
}

fn explain_outcome(solver: &Solver, position: &Position, outcome: Outcome) -> String {
    let reason = match (outcome, solver.has_move(position)) {
        (_, Ok(false)) => ": the player to move has no move".to_owned(),
        (Outcome::Losing, _) => ": every move from it leaves a winning position".to_owned(),
        (Outcome::Winning, _) => {
            let reply = solver.winning_moves(position).ok().and_then(|moves| moves.into_iter().next());
            reply.map(|reply| format!(": the move to {} wins", brief(reply))).unwrap_or_default()
        }
    };
    format!("{} is {outcome}{reason}", brief(position))
}
