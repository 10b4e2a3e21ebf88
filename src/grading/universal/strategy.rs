//! Judges a strategy: from every winning position in a range, or from one start against every defence.

use super::candidate::{Candidate, Counterexample, Judgement};
use super::goal::{GoalKind, UniversalGoal};
use super::playout::{Playout, Reply, StudentPlayer, tell_game};
use super::{QuestionError, Setting, shares, stages, verdict_on};
use crate::games::induction::{Assertion, GameTheorem, Knowledge, Statement, inline_games};
use crate::games::solve::Solver;
use crate::language::eval::{Machine, Program, mismatch};
use crate::language::fault::Fault;
use crate::language::term::{Domain, Function, Range, Term, TermKind, Variable};
use crate::language::value::{GameEnd, Name, Outcome, Position, Value, brief, show_bindings};
use crate::meter::Meter;
use crate::verdict::{Evidence, Verdict};

/// Prepared once, then shared between threads. Each answer gets its own meter.
#[derive(Debug)]
pub(crate) struct StrategyQuestion {
    setting: Setting,
    pattern: Term,
    position: Program,
    names: Vec<Name>,
    lists: Vec<Name>,
    starts: Starts,
}

#[derive(Debug)]
enum Starts {
    Everywhere(Box<UniversalGoal>),
    /// With what `for` and `where` say of the variables.
    From(Position, Term),
}

impl StrategyQuestion {
    pub fn prepare(
        setting: Setting,
        position: Term,
        domain: Domain,
        from: Option<Position>,
    ) -> Result<Self, QuestionError> {
        let meter = Meter::new(setting.budget);
        let pattern = inline_games(&position, &meter).map_err(Fault::from)?;
        if pattern.find_game(|game| game.end() == GameEnd::Loops).is_some() {
            let reason =
                "with `loops: draw`, always moving to a losing position need not win, so `strategy` is not offered";
            return Err(Fault::undefined(reason).into());
        }
        let names: Vec<Name> = domain.variables.iter().map(|variable| variable.name.clone()).collect();
        let lists = domain.variables.iter().filter(|variable| variable.range == Range::Lists);
        let lists = Vec::from_iter(lists.map(|list| list.name.clone()));
        let position = Program::new(&pattern, &names);
        let starts = match from {
            Some(start) => {
                let misere = start.misere || is_misere(&pattern);
                let (start, solver) = (Position { misere, ..start }, Solver::new(&setting.rules, &meter));
                solver.outcome(&start)?;
                StudentPlayer::new(&pattern, &names, &lists, &pattern).point_of(&start, &solver)?;
                Starts::From(start, stated_range(&domain))
            }
            None => Starts::Everywhere(Box::new(everywhere(&setting, &pattern, domain)?)),
        };
        Ok(StrategyQuestion { setting, pattern, position, names, lists, starts })
    }

    /// The answer's value is a position, or the arguments of the question's game.
    pub fn judge(&self, answer: &Term) -> Verdict {
        let (meter, context) = (Meter::new(self.setting.budget), self.setting.context());
        let player = StudentPlayer::new(&self.pattern, &self.names, &self.lists, answer);
        let (start, range) = match &self.starts {
            Starts::Everywhere(goal) => return self.judge_everywhere(goal, &player, &meter),
            Starts::From(start, range) => (start, range),
        };
        (context.solve(shares::PLAYOUT, &meter, |solver| judge_from(start, range, &player, solver)))
            .or_else(|fault| self.proved_everywhere(start, &player, &meter).ok_or(fault))
            .unwrap_or_else(|fault| Verdict::undecided(format!("Not every defence could be played out: {fault}.")))
    }

    fn position_at(&self, point: &[Value], solver: &Solver) -> Result<Position, Fault> {
        match Machine::new(solver).run(&self.position, point)? {
            Value::Position(position) => Ok((*position).clone()),
            other => Err(mismatch("a strategy", "a position", &other)),
        }
    }

    /// Whether the player makes one of the winning `moves` at a point, if there are any.
    fn wins_at(&self, player: &StudentPlayer, solver: &Solver, point: &[Value], moves: &Value) -> Result<bool, Fault> {
        let Some(moves @ [_, ..]) = moves.items() else { return Ok(true) };
        let from = self.position_at(point, solver)?;
        let Reply::Move(target) = player.target(&from, point, solver)? else { return Ok(false) };
        let target = solver.identity(&target)?;
        for winning in moves {
            if matches!(winning, Value::Position(winning) if solver.identity(winning)?.summands == target.summands) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// That the answer wins from everywhere in the range, if that is proved.
    pub fn theorem(&self, answer: &Term) -> Option<GameTheorem> {
        let Starts::Everywhere(goal) = &self.starts else { return None };
        let player = StudentPlayer::new(&self.pattern, &self.names, &self.lists, answer);
        self.judgement(goal, &player, &Meter::new(self.setting.budget)).1.into_theorem()
    }

    /// Why a right answer may be `undecided`, if the game has no description and the range cannot be searched.
    pub fn obstacle(&self) -> Option<String> {
        let (Starts::Everywhere(goal), context) = (&self.starts, self.setting.context()) else { return None };
        let gap = goal.translation(context).gap.as_ref().filter(|_| goal.tested_up_to.is_none())?;
        goal.complete_table(context)
            .is_none_or(|table| table.gap.is_some())
            .then(|| format!("No proof is possible: {gap}."))
    }

    fn judgement(&self, goal: &UniversalGoal, player: &StudentPlayer, meter: &Meter) -> (Statement, Judgement<()>) {
        let assertion = Assertion::Wins { position: self.pattern.clone(), strategy: player.answer.clone() };
        let statement = Statement { domain: goal.domain.clone(), assertion };
        let candidate = Candidate {
            statement: &statement,
            compare: &|solver, point, moves| Ok((!self.wins_at(player, solver, point, moves)?).then_some(())),
        };
        let judgement = stages::judge(goal, self.setting.context(), meter, &candidate);
        (statement, judgement)
    }

    fn judge_everywhere(&self, goal: &UniversalGoal, player: &StudentPlayer, meter: &Meter) -> Verdict {
        let (context, (statement, judgement)) = (self.setting.context(), self.judgement(goal, player, meter));
        verdict_on(judgement, &statement, &self.setting, |Counterexample { point, .. }| {
            let at = goal.truth.range.bindings(&point);
            let unreadable =
                |solver: &Solver| player.unreadable_at(&self.position_at(&point, solver).ok()?, &point, solver);
            if let Some(verdict) = context.solve(shares::ANSWER_VALUE, meter, unreadable) {
                return verdict;
            }
            let story = context.solve(shares::LOST_GAME, meter, |solver| {
                let start = self.position_at(&point, solver).ok()?;
                Some(format!(" {} is winning, but:{}", brief(&start), player.tell_defeat(&start, &point, solver)))
            });
            let feedback =
                format!("Your strategy fails at {}.{}", brief(show_bindings(&at)), story.unwrap_or_default());
            Verdict::wrong(feedback).with_counterexample(at)
        })
    }

    /// A game too large to play out is still won by a strategy that is right everywhere, provided
    /// that play cannot leave the pattern.
    fn proved_everywhere(&self, start: &Position, player: &StudentPlayer, meter: &Meter) -> Option<Verdict> {
        let finite = start.summands.iter().flat_map(|summand| &summand.fields).all(Value::is_natural);
        let closed = self.setting.context().theory(meter, Knowledge::default()).is_closed_pattern(&self.pattern);
        // The theorem is about naturals, so it says nothing of a start where a variable is a list.
        let point = self.setting.context().solve(shares::ANSWER_VALUE, meter, |solver| player.point_of(start, solver));
        let is_covered = point.is_ok_and(|point| point.iter().all(Value::is_natural));
        if !finite || !is_covered || !closed || start.misere != is_misere(&self.pattern) {
            return None;
        }
        let variables = self.names.iter().map(|name| Variable { name: name.clone(), range: Range::Naturals }).collect();
        let setting = Setting { tested_up_to: None, ..self.setting.clone() };
        let goal = everywhere(&setting, &self.pattern, Domain { variables, condition: None }).ok()?;
        Some(self.judge_everywhere(&goal, player, meter)).filter(|verdict| verdict.evidence() == Some(Evidence::Proved))
    }
}

fn judge_from(start: &Position, range: &Term, player: &StudentPlayer, solver: &Solver) -> Result<Verdict, Fault> {
    Ok(match player.play_out(start, range, solver)? {
        Playout::Won { turns } => {
            let order = if solver.outcome(start)? == Outcome::Losing { "second" } else { "first" };
            let played = format!("Playing {order} from {}, it beats every defence", brief(start));
            Verdict::correct(solver.grounds(), format!("{played}: {turns} positions were played out."))
        }
        Playout::Lost(game) => {
            let last = &game[game.len() - 1];
            let point = player.point_of(last, solver)?;
            if let Some(verdict) = player.unreadable_at(last, &point, solver) {
                return Ok(verdict);
            }
            let story = tell_game(&game) + &player.tell_defeat(last, &point, solver);
            Verdict::wrong(format!("Your strategy loses this game:\n  {story}"))
                .with_counterexample(player.bindings(&point))
        }
    })
}

fn stated_range(domain: &Domain) -> Term {
    let bounds = domain.variables.iter().filter_map(Variable::is_in_bounds);
    Term::all(&Vec::from_iter(bounds.chain(domain.condition.clone())))
}

fn everywhere(setting: &Setting, pattern: &Term, domain: Domain) -> Result<UniversalGoal, QuestionError> {
    let context = setting.context();
    UniversalGoal::new(context, GoalKind::WinningMoves, pattern, domain, setting.tested_up_to)?.validated(context)
}

fn is_misere(pattern: &Term) -> bool {
    matches!(pattern.kind(), TermKind::Call(Function::Misere, _))
}
