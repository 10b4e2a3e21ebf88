//! Judges statements about all values: formulas, strategies and claims, already parsed.
//!
//! A question is prepared once as a [`goal`]. Each answer is a [`candidate`] that goes through the [`stages`]: small
//! values, then a proof, then longer searches, each on one of the [`shares`] of the budget. Questions are prepared
//! and judged on the caller's stack, which must be a deep one.

mod boundary;
mod candidate;
mod claim;
mod context;
mod crosscheck;
mod formula;
mod games;
mod goal;
mod hazard;
mod inner;
mod likeness;
mod playout;
mod probe;
mod range;
mod shares;
mod stages;
mod strategy;
mod table;
#[cfg(test)]
mod tests;
mod truth;
mod vacuity;

use std::sync::Arc;

use crate::games::induction::{GameTheorem, Statement};
use crate::games::rules::Rulebook;
use crate::language::fault::Fault;
use crate::language::value::{Bindings, Commas, Name, brief, show_bindings};
use crate::meter::Budget;
use crate::verdict::{Grounds, Verdict};
use candidate::{Counterexample, Judgement};
use context::{Context, SharedBudget};

pub(crate) use claim::ClaimQuestion;
pub(crate) use formula::FormulaQuestion;
pub(crate) use games::check_games;
pub(crate) use likeness::{Likeness, adds_several_games, comparable};
pub(crate) use strategy::StrategyQuestion;
pub(crate) use truth::{Truth, prove};

/// What a question is asked under.
#[derive(Clone, Debug)]
pub(crate) struct Setting {
    pub rules: Arc<Rulebook>,
    pub budget: Budget,
    pub tested_up_to: Option<u64>,
}

/// Why a question cannot be asked. The text is for the instructor.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum QuestionError {
    #[error("no values of the variables lie in the question's range")]
    EmptyRange,
    #[error("{fault}{}", if at.is_empty() { String::new() } else { format!(", at {}", show_bindings(at)) })]
    Fault { fault: Fault, at: Bindings },
}

impl From<Fault> for QuestionError {
    fn from(fault: Fault) -> QuestionError {
        QuestionError::Fault { fault, at: vec![] }
    }
}

impl Setting {
    fn context(&self) -> Context<'_> {
        Context { rules: &self.rules, budget: SharedBudget::Fresh(self.budget) }
    }
}

/// The verdict on an answer for which the question `asked` this.
fn proved(theorem: &GameTheorem, asked: &Statement, feedback: &str) -> Verdict {
    let taken = theorem.taken_from_solver().map(|taken| format!(" The proof takes {taken} from the solver."));
    Verdict::proved(theorem, asked, feedback.to_owned() + &taken.unwrap_or_default())
}

/// The verdict on a formula or strategy.
fn verdict_on<M>(
    judgement: Judgement<M>,
    asked: &Statement,
    setting: &Setting,
    refute: impl FnOnce(Counterexample<M>) -> Verdict,
) -> Verdict {
    let variables: Vec<&Name> = asked.domain.variables.iter().map(|variable| &variable.name).collect();
    let all = match variables[..] {
        [] => "Proved".to_owned(),
        _ => format!("Proved for all {}", brief(Commas(&variables))),
    };
    match judgement {
        Judgement::Proved(theorem) => proved(&theorem, asked, &format!("{all} in the question's range.")),
        Judgement::Holds(grounds, cases) => Verdict::correct(
            grounds,
            match (grounds, setting.tested_up_to) {
                (Grounds::Tested, Some(most)) => {
                    format!("Right with each variable up to {most} ({cases} cases). That is a test, not a proof.")
                }
                (Grounds::Cited, _) => "Right throughout the question's range, by a published closed form.".to_owned(),
                _ => format!("Right in all {cases} cases of the question's range."),
            },
        ),
        Judgement::Fails(counterexample) => refute(counterexample),
        Judgement::Open(reason) | Judgement::Disagreement(reason) => Verdict::undecided(reason),
        Judgement::BadQuestion(fault) => Verdict::undecided(format!("The question itself has a fault: {fault}.")),
    }
}
