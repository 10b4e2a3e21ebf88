//! Checks what a written-out game says of itself: `losing:`, `decreases:` and `unordered:`.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use super::context::{Context, SharedBudget};
use super::shares;
use crate::course::GameKey;
use crate::games::induction::{Knowledge, LineCheck, Theory};
use crate::games::rules::{Referee, RuleList, Rulebook, WrittenGame};
use crate::games::solve::Solver;
use crate::language::eval::Host;
use crate::language::fault::Fault;
use crate::language::points::{Axis, points};
use crate::language::term::{Shape, Term, TermKind};
use crate::language::value::{Bindings, Name, Outcome, Position, Side, Summand, Value, brief};
use crate::meter::{Budget, Meter, on_deep_stack};

/// How many of the smallest positions are tried where a line cannot be proved.
const POSITIONS_TRIED: usize = 1_500;

/// What became of one line of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct GameFinding {
    pub game: Name,
    pub key: GameKey,
    /// A refutation fails `bouton check`; what is merely unproved is a warning.
    pub refuted: bool,
    pub message: String,
}

/// Checks each written-out game's own claims. Lines that are proved yield nothing.
pub(crate) fn check_games(rules: &Rulebook, budget: Budget) -> Vec<GameFinding> {
    let context = Context { rules, budget: SharedBudget::Fresh(budget) };
    let checks = rules.games().map(|game| GameCheck { context, game });
    on_deep_stack(|| {
        checks.flat_map(|check| [check.decreases(), check.losing(), check.unordered()]).flatten().collect()
    })
}

/// Says how a line is false at a position, if it is.
type LineTest<'a> = &'a dyn Fn(&Solver, &Summand) -> Result<Option<String>, Fault>;

struct GameCheck<'a> {
    context: Context<'a>,
    game: &'a WrittenGame,
}

impl GameCheck<'_> {
    fn losing(&self) -> Option<GameFinding> {
        let losing = self.game.losing.as_ref()?;
        let prove = |theory: &mut Theory| theory.check_losing(self.game, losing);
        self.check(GameKey::Losing, "it will not be used", prove, &|solver, summand| {
            let (said, outcome) = (self.at(losing, summand, solver)?, solver.outcome(&summand.clone().into())?);
            let agrees = said == Value::Bool(outcome == Outcome::Losing);
            Ok((!agrees).then(|| format!("`losing` is {} at {}, which is {outcome}", said.brief(), brief(summand))))
        })
    }

    fn decreases(&self) -> Option<GameFinding> {
        let decreases = self.game.decreases.as_ref()?;
        let is_natural =
            |measure: &Value| measure.items().map_or(measure.is_natural(), |items| items.iter().all(Value::is_natural));
        let prove = |theory: &mut Theory| theory.check_decreases(self.game, decreases);
        self.check(GameKey::Decreases, "answers about all positions can only be tested", prove, &|solver, summand| {
            let mut objection = None;
            Referee::new(self.context.rules, solver.meter()).each_move(summand, |left| {
                for next in left.iter().filter(|next| next.game == summand.game) {
                    let (before, after) = (self.at(decreases, summand, solver)?, self.at(decreases, next, solver)?);
                    if !(is_natural(&before) && is_natural(&after) && after < before) {
                        let (from, to, before, after) = (brief(summand), brief(next), before.brief(), after.brief());
                        let rise = format!("the move {from} -> {to} takes it from {before} to {after}");
                        objection = Some(format!("`decreases` must be natural and fall, but {rise}"));
                        return Ok(ControlFlow::Break(()));
                    }
                }
                Ok(ControlFlow::Continue(()))
            })?;
            Ok(objection)
        })
    }

    /// Answers treat an unordered game's arrangements as one position, so they must play alike.
    fn unordered(&self) -> Option<GameFinding> {
        let test: LineTest = &|solver, summand| {
            let options = |summand: &Summand| -> Result<Vec<BTreeSet<Position>>, Fault> {
                let position = Position::from(summand.clone());
                let options = [Side::Left, Side::Right].map(|mover| solver.options(&position.with_mover(mover)));
                options
                    .into_iter()
                    .map(|options| options?.iter().map(|option| solver.identity(option)).collect())
                    .collect()
            };
            if let Some(lost) = self.move_lost_to_order(summand, solver)? {
                let (from, to) = (brief(summand), brief(&lost));
                return Ok(Some(format!(
                    "`valid` drops a move from {from} to {to} for the order of its fields; put the target's fields in order, or take the order out of `valid`"
                )));
            }
            let sorted = summand.canonical();
            let is_valid = Host::position(solver, &sorted.game, &sorted.fields).is_ok();
            let differ = sorted != *summand && is_valid && options(summand)? != options(&sorted)?;
            let both = || format!("{} and {}", brief(summand), brief(&sorted));
            Ok(differ.then(|| format!("{} have different moves; write each rule for every field", both())))
        };
        let message = self.game.signature.unordered.then(|| self.search(None, test))??;
        Some(GameFinding { game: self.game.signature.name.clone(), key: GameKey::Unordered, refuted: true, message })
    }

    /// A target that is no move as a rule gives it, although it is a position once it is sorted, up or down.
    fn move_lost_to_order(&self, summand: &Summand, solver: &Solver) -> Result<Option<Summand>, Fault> {
        let referee = Referee::new(self.context.rules, solver.meter());
        for (list, mover) in
            [(RuleList::Moves, Side::Left), (RuleList::Left, Side::Left), (RuleList::Right, Side::Right)]
        {
            for rule in self.game.rules(list) {
                let Some(fields) = self.game.plain_fields(&rule.target) else { continue };
                let target = Term::new(TermKind::Collection(Shape::Tuple, fields));
                let targets = self.at(
                    &Term::new(TermKind::Comprehension(Shape::List, target, rule.clauses.clone())),
                    summand,
                    solver,
                )?;
                let targets = targets.items().unwrap_or_default().iter().filter_map(Value::items);
                for fields in targets.filter(|fields| fields.len() == summand.fields.len()) {
                    let rising = Summand::new(self.game.id(), fields.iter().cloned()).canonical();
                    let falling = Summand::new(self.game.id(), rising.fields.iter().rev().cloned());
                    for sorted in [rising, falling].into_iter().filter(|sorted| sorted.fields[..] != *fields) {
                        if let Ok(to) = referee.position(&sorted.game, &sorted.fields)
                            && referee.position(&sorted.game, fields).is_err()
                            && !referee.is_move(&Position::from(summand.clone()).with_mover(mover), &to)?
                        {
                            return Ok(Some(sorted));
                        }
                    }
                }
            }
        }
        Ok(None)
    }

    /// Proves a line, or else searches for a position where it is false.
    fn check(
        &self,
        key: GameKey,
        if_unproved: &str,
        prove: impl FnOnce(&mut Theory) -> LineCheck,
        test: LineTest,
    ) -> Option<GameFinding> {
        let prove = |meter: &Meter| prove(&mut self.context.theory(meter, Knowledge::default()));
        let unproved = |reason: String| match self.search(None, test) {
            Some(message) => (true, message),
            None => (false, format!("`{key}` is not proved, so {if_unproved}: {reason}")),
        };
        let (refuted, message) = match self.context.prepare(shares::GAME_LINE_PROOF, prove) {
            LineCheck::Proved => return None,
            LineCheck::FailsAt(at) => {
                let summand = Summand::new(self.game.id(), at.into_iter().map(|(_, value)| value));
                if let Some(fault) = self.fault_in_rules(&summand) {
                    unproved(format!("a proof takes every field to be a natural, and {fault}"))
                } else {
                    let fails = format!("`{key}` fails at {}", brief(&summand));
                    (true, self.search(Some(summand), test).unwrap_or(fails))
                }
            }
            LineCheck::Unproved(reason) => unproved(reason.to_string()),
        };
        Some(GameFinding { game: self.game.signature.name.clone(), key, refuted, message })
    }

    /// Why the rules cannot be applied to these fields, as when one should be a list. No line is false there.
    fn fault_in_rules(&self, summand: &Summand) -> Option<Fault> {
        let listed = self.context.prepare(shares::GAME_LINE_SEARCH, |meter| {
            let referee = Referee::new(self.context.rules, meter);
            referee.position(&summand.game, &summand.fields)?;
            referee.each_move(summand, |_| Ok(ControlFlow::Continue(())))
        });
        listed.err().filter(|fault| matches!(fault, Fault::BrokenRules(_)))
    }

    /// The first failure at `suspect`, or else among the smallest positions with natural fields.
    fn search(&self, suspect: Option<Summand>, test: LineTest) -> Option<String> {
        let axes = vec![Axis::NATURALS; self.game.signature.fields.len()];
        let small = points(&axes).take(POSITIONS_TRIED).map(|fields| Summand::new(self.game.id(), fields));
        self.context.prepare(shares::GAME_LINE_SEARCH, |meter| {
            let solver = Solver::new(self.context.rules, meter);
            for summand in suspect.into_iter().chain(small) {
                match Host::position(&solver, &summand.game, &summand.fields).and_then(|_| test(&solver, &summand)) {
                    Ok(Some(message)) => return Some(message),
                    Err(fault @ Fault::Cycle(_)) => return Some(fault.to_string()),
                    Err(fault) if fault.is_exhaustion() => break,
                    _ => {}
                }
            }
            None
        })
    }

    fn at(&self, line: &Term, summand: &Summand, solver: &Solver) -> Result<Value, Fault> {
        let fields: Bindings = self.game.signature.fields.iter().cloned().zip(summand.fields.iter().cloned()).collect();
        solver.evaluate(line, &fields)
    }
}
