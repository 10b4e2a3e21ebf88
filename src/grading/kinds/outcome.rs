//! Grades `outcome` parts: who wins one position.

use std::sync::OnceLock;

use super::moves::MoveQuestion;
use crate::answers::moves::{Describer, MoveGrammar, MoveNotation, Opening, Wanted, a_winning_move};
use crate::answers::outcome::{OutcomeGrammar, Said, by_turn};
use crate::answers::reader::{Clause, Misread, Understood};
use crate::course::Conventions;
use crate::games::solve::Solver;
use crate::grading::universal::Setting;
use crate::language::fault::Fault;
use crate::language::syntax::Scope;
use crate::language::value::{OutcomeClass, Position, Side, brief};
use crate::meter::Meter;
use crate::verdict::{Grounds, Hint, Reading, Verdict};

/// An example is not worth listing the moves of a vast position.
const STEPS_FOR_AN_EXAMPLE: u64 = 2_000_000;

#[derive(Debug)]
pub(super) struct OutcomeQuestion {
    setting: Setting,
    scope: Scope,
    position: Position,
    outcome: OutcomeClass,
    grounds: Grounds,
    conventions: Conventions,
    /// Found only if some answer is wrong, since it may take a second search.
    reason: OnceLock<String>,
    /// Found only if some answer has working.
    notation: OnceLock<Option<MoveNotation>>,
    /// Found only if some working has a move that fails.
    moves: OnceLock<Option<Box<MoveQuestion>>>,
}

impl OutcomeQuestion {
    pub fn prepare(
        setting: Setting,
        scope: Scope,
        position: Position,
        conventions: Conventions,
    ) -> Result<Self, Fault> {
        let meter = Meter::new(setting.budget);
        let solver = Solver::new(&setting.rules, &meter);
        let (outcome, grounds) = (solver.class(&position)?, solver.grounds());
        drop(solver);
        Ok(OutcomeQuestion {
            setting,
            scope,
            position,
            outcome,
            grounds,
            conventions,
            reason: OnceLock::new(),
            notation: OnceLock::new(),
            moves: OnceLock::new(),
        })
    }

    pub fn expected(&self) -> String {
        self.conventions.word_for(self.outcome).to_owned()
    }

    pub fn read(&self, answer: &str) -> Result<(Understood<Said>, Reading), Misread> {
        let grammar = OutcomeGrammar { position: brief(&self.position), conventions: &self.conventions };
        let read = grammar.answer(answer);
        let read = read.map_err(|error| error.advising(&format!("Write {}.", self.conventions.outcomes())))?;
        let reading = Reading::of(self.conventions.clause_for(read.conclusion.class));
        Ok((read, reading))
    }

    pub fn judge(&self, answer: &str) -> Result<Verdict, Misread> {
        let (read, reading) = self.read(answer)?;
        let (start, winner) =
            (brief(&self.position), self.conventions.clause_for(self.outcome).replacen("the ", "The ", 1));
        let truth =
            if self.outcome == OutcomeClass::Draw { format!("{start} is a draw") } else { format!("{winner} {start}") };
        let reason = || self.reason.get_or_init(|| self.find_reason());
        let verdict = if read.conclusion.class != self.outcome {
            Verdict::wrong(format!("{truth}{}.", reason()))
        } else if let Some(Opening { text: opening, is_certain, .. }) = self.false_opening(answer, &read.working) {
            if !is_certain {
                return Err(Misread::unclear(format!(
                    "It is not clear whether `{opening}` is your first move, or working. Say just who wins."
                )));
            }
            Verdict::partial(1, 2, format!("{truth}{}. But `{opening}` is not a winning move.", reason()))
                .with_hint(Hint::Says("The winner is right, but the move that you give does not win."))
        } else {
            Verdict::correct(self.grounds, format!("{truth}."))
        };
        read.loose.allows(verdict.read_as(&reading))
    }

    /// A first move that the answer tells of, if it wins under none of its readings. A position that fails as written, but
    /// would win in another sense, is not certain.
    fn false_opening(&self, answer: &str, working: &[Clause]) -> Option<Opening> {
        // `The first player takes 3 and wins` is all conclusion.
        let whole = Clause { text: by_turn(answer, &self.conventions, 1), ..Clause::default() };
        let working = if working.is_empty() && whole.has_number() { &[whole] } else { working };
        if self.outcome != OutcomeClass::Next || self.position.is_partisan() || working.is_empty() {
            return None;
        }
        let (rules, budget) = (&self.setting.rules, self.setting.budget);
        let notation = self
            .notation
            .get_or_init(|| MoveNotation::new(&self.position, &self.scope, rules, &Meter::new(budget)).ok());
        let meter = Meter::new(budget);
        let solver = Solver::new(rules, &meter);
        let grammar = MoveGrammar {
            notation: notation.as_ref()?,
            wanted: Wanted::One,
            conventions: &self.conventions,
            solver: &solver,
        };
        let loses = |targets: &[Position]| targets.iter().all(|target| solver.is_losing(target) == Ok(false));
        let mut failing = grammar.asserted(working).into_iter().filter(|it| loses(&it.targets)).peekable();
        failing.peek()?;
        // In `take 2, leaving (2, 6)`, what is left settles which move is meant.
        let left = working.iter().position(|clause| clause.is_left).map(|at| grammar.asserted(&working[at..]));
        let left = left.into_iter().flatten().filter(|it| !it.targets.is_empty() && loses(&it.targets));
        let mut doubtful = None;
        for opening in failing.chain(left) {
            if !self.may_win(&opening) {
                return Some(opening);
            }
            if opening.is_a_position() {
                doubtful.get_or_insert(Opening { is_certain: false, ..opening });
            }
        }
        doubtful
    }

    fn may_win(&self, opening: &Opening) -> bool {
        let moves = self.moves.get_or_init(|| {
            let (start, conventions) = (self.position.clone(), self.conventions.clone());
            MoveQuestion::prepare(&self.setting, &self.scope, start, false, conventions).ok().map(Box::new)
        });
        let verb = if opening.is_left { "leave " } else { "" };
        moves.as_ref().is_some_and(|moves| moves.may_win(&format!("{verb}{}", opening.text)))
    }

    /// The end of a sentence that starts by naming the winner.
    fn find_reason(&self) -> String {
        let (rules, meter) = (&self.setting.rules, Meter::new(self.setting.budget));
        let reply = |from: &Position| {
            Some(Describer::new(from, rules, &meter).describe(&a_winning_move(from, rules, &meter).ok()??))
        };
        if self.position.is_partisan() && self.outcome != OutcomeClass::Draw {
            let starting = |side: Side| match (self.outcome.started_by(side), reply(&self.position.with_mover(side))) {
                (OutcomeClass::Next, Some(to)) => format!("{side}, starting, wins by moving to {to}"),
                (OutcomeClass::Next, None) => format!("{side} wins by starting"),
                _ => format!("{side}, starting, has no winning move"),
            };
            return format!(": {}, and {}", starting(Side::Left), starting(Side::Right));
        }
        let options = meter.within(STEPS_FOR_AN_EXAMPLE, |meter| Solver::new(rules, meter).options(&self.position));
        match (self.outcome, options.as_deref()) {
            (_, Ok([])) if !self.position.is_impartial() => ": play is already over".into(),
            (OutcomeClass::Next, Ok([])) => ": there is no move, and in misère play that wins".into(),
            (OutcomeClass::Previous, Ok([])) => ": the first player has no move".into(),
            (OutcomeClass::Next, _) => {
                reply(&self.position).map(|to| format!(" by moving to {to}")).unwrap_or_default()
            }
            (OutcomeClass::Draw, _) => ": no move wins, and some move leaves the opponent no win either".into(),
            (_, options) => {
                let example = options.ok().and_then(<[_]>::first).and_then(|opening| {
                    Some(format!(". For example, a move to {} is answered by {}", brief(opening), reply(opening)?))
                });
                format!(": every opening leaves the opponent a win{}", example.unwrap_or_default())
            }
        }
    }
}
