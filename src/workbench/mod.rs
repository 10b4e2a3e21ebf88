//! Solving, evaluating, proving and discovering outside any exercise.
//!
//! Each call gets a fresh meter, so a result never depends on the calls before it.

mod evaluation;
mod graph;
mod opponent;
mod pattern;
mod picture;
mod play;
mod ruling;
mod solution;
#[cfg(test)]
mod tests;
mod working;

use std::fmt;
use std::sync::Arc;

use crate::course::{LoadError, Rules, Source};
use crate::games::rules::Rulebook;
use crate::games::solve::Solver;
use crate::language::fault::Fault;
use crate::language::syntax::{self, Scope};
use crate::language::term::Term;
use crate::language::value::{Position, Sort, Value, brief, show_bindings};
use crate::meter::{Budget, Meter, Progress};
use crate::verdict::Grounds;

pub use evaluation::Evaluation;
pub use graph::Graph;
pub use pattern::{Pattern, PatternStatus};
pub use play::{Ending, Player};
pub use ruling::{ClaimStatus, Ruling};
pub use solution::Solution;
pub(crate) use solution::working_for;

/// Answers questions about games and numbers, written in the language of the exercises.
///
/// ```
/// use bouton::{ClaimStatus, Outcome, Workbench};
///
/// let bench = Workbench::new();
/// assert_eq!(bench.solve("Nim(1, 2, 3)")?.outcome(), Outcome::Losing);
/// assert_eq!(bench.eval("22 xor 5")?.value(), "19");
/// assert_eq!(bench.prove("losing(Nim(x, y)) iff x = y")?.status(), ClaimStatus::Proved);
/// # Ok::<(), bouton::WorkbenchError>(())
/// ```
#[derive(Clone, Default)]
pub struct Workbench {
    rules: Arc<Rulebook>,
    scope: Scope,
    /// What the parameters in its scope rest on.
    grounds: Grounds,
    budget: Budget,
    progress: Option<Arc<dyn Progress>>,
}

/// Why a [`Workbench`] has no result.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WorkbenchError {
    /// The input cannot be read or has no value. The text marks the place where there is one.
    #[error("{0}")]
    Unusable(String),
    /// The budget ran out, so a larger one may help.
    #[error("{0}")]
    OverBudget(String),
    /// There is a result, but bouton has no way to find it.
    #[error("{0}")]
    Unsettled(String),
    /// The reader or writer given to [`Workbench::play`] failed.
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

impl WorkbenchError {
    /// Whether the limit is bouton's rather than a mistake in the input.
    pub fn is_undecided(&self) -> bool {
        matches!(self, WorkbenchError::OverBudget(_) | WorkbenchError::Unsettled(_))
    }

    fn from_fault(fault: Fault) -> WorkbenchError {
        match fault {
            _ if fault.is_exhaustion() => WorkbenchError::OverBudget(fault.to_string()),
            _ if fault.is_undecided() => WorkbenchError::Unsettled(fault.to_string()),
            _ => WorkbenchError::Unusable(fault.to_string()),
        }
    }
}

impl Workbench {
    /// The built-in games, under the standard budget.
    pub fn new() -> Workbench {
        Workbench::default()
    }

    /// Uses the games and definitions of an exercise file or a course file. Any parameters have their first values.
    ///
    /// ```
    /// let file = "games: {Halve: {position: [n], moves: [n // 2 if n > 0]}}";
    /// let bench = bouton::Workbench::new().with_rules(bouton::Source::new("course.yaml", file))?;
    /// assert_eq!(bench.eval("winning_moves(Halve(5))")?.value(), "{Halve(2)}");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_rules(self, file: Source) -> Result<Workbench, LoadError> {
        Ok(self.under(Rules::from_sources(file, None)?))
    }

    pub(crate) fn under(self, rules: Rules) -> Workbench {
        Workbench { rules: rules.rulebook, scope: rules.scope, grounds: rules.origin.grounds, ..self }
    }

    /// The values that its file's parameters have, as in `k = 2`, if there are any.
    pub(crate) fn draw(&self) -> Option<String> {
        (!self.scope.constants.is_empty()).then(|| brief(show_bindings(&self.scope.constants)))
    }

    /// Sets the work that each call may take.
    pub fn with_budget(self, budget: Budget) -> Workbench {
        Workbench { budget, ..self }
    }

    /// Has long searches call `listener` with the name of their task, the work done and the total.
    pub fn with_progress(self, listener: impl Fn(&str, u64, u64) + Send + Sync + 'static) -> Workbench {
        Workbench { progress: Some(Arc::new(listener)), ..self }
    }

    fn meter(&self) -> Meter {
        let meter = Meter::new(self.budget);
        match &self.progress {
            Some(progress) => meter.reporting_to(progress.clone()),
            None => meter,
        }
    }

    /// The scope of text without free variables, where `a1` is a square and `w` is ω.
    fn closed_scope(&self) -> Scope {
        Scope { implicit_variables: false, squares: true, w_is_omega: true, ..self.scope.clone() }
    }

    /// The scope of text in which every unknown name is a variable, `a1` and `w` among them.
    fn open_scope(&self) -> Scope {
        Scope { implicit_variables: true, ..self.scope.clone() }
    }

    fn position(&self, text: &str, solver: &Solver) -> Result<Position, WorkbenchError> {
        match solver.evaluate(&parse(text, &self.closed_scope())?, &[]).map_err(WorkbenchError::from_fault)? {
            Value::Position(position) => Ok(Arc::unwrap_or_clone(position)),
            other => Err(WorkbenchError::Unusable(format!(
                "this is {}, not a position: name the game, as in Nim(1, 2, 4) or Chomp(3x5)",
                other.kind()
            ))),
        }
    }
}

impl fmt::Debug for Workbench {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Workbench").field("budget", &self.budget).finish_non_exhaustive()
    }
}

fn parse(text: &str, scope: &Scope) -> Result<Term, WorkbenchError> {
    // Here every variable is natural.
    let checked = |term| syntax::refuse_unlike_members(&term, &[], Sort::NATURAL).map(|()| term);
    syntax::parse(text, scope).and_then(checked).map_err(|error| WorkbenchError::Unusable(error.explain(text)))
}

impl<F: Fn(&str, u64, u64) + Send + Sync> Progress for F {
    fn reached(&self, task: &str, done: u64, total: u64) {
        self(task, done, total);
    }
}
