//! Why a proof is not accepted, in words that a student can act on.

use std::fmt;

use super::step::Steps;
use crate::language::value::{Bindings, Commas, Name, brief, show_bindings};
use crate::meter::Spent;
use crate::verdict::Verdict;

/// What is wrong with a line. Statements are in the student's own words, where they were written.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(super) enum Flaw {
    /// The text shows the place and the help.
    #[error("{0}")]
    Unreadable(String),
    /// The goal has fewer leading `forall` variables than were named.
    #[error("the goal does not start with a `forall` variable for each of these names.")]
    NothingToFix,
    #[error("the goal gives `{}` the sort {sort}. Write that sort, or none.", brief(.variable))]
    WrongSort { variable: Name, sort: String },
    #[error(
        "induction is over a natural or an ordinal. For other variables, say what gets smaller: `induct g on size(g)`."
    )]
    NotWellOrdered,
    #[error("`{}` need not be a natural or an ordinal, so it could get smaller for ever.", brief(.0))]
    NoMeasure(String),
    #[error(
        "the goal does not let you assume `{}`. You may assume F, or some of its conjuncts, for a goal `F implies G`{}",
        .0,
        match .1 {
            Steps::Cited => "; F for a goal `not F`; and `not G` for any goal G.",
            Steps::Natural => ", or the opposite of the goal. To look at one case, write `case F:`.",
        }
    )]
    NotAssumable(String, Steps),
    #[error(
        "this is too big a step. It cites both `{0}` and `{1}`, and a step may cite only one of the \
         exercise's general facts and rules. Use each on a line of its own."
    )]
    TwoGeneral(Name, Name),
    #[error("{}", falsehood(.step, .at, *.constrained))]
    False {
        step: String,
        at: Bindings,
        /// Whether the values had assumptions to meet.
        constrained: bool,
    },
    #[error(
        "this is too big a step. `{0}` does not follow from what it cites by opening one general statement, \
         though it does follow from several. Take them one at a time."
    )]
    TooBig(String),
    #[error("{}{advice}", if step == "false" { "no contradiction follows from what this cites.".into() } else { format!("`{step}` does not follow from what it cites.") })]
    DoesNotFollow { step: String, advice: Advice },
    /// A proof stops before its `qed`. An inner one has a name.
    #[error("{} is unfinished. It must end with {}`qed`.", proof_of(.0), if .0.is_some() { "an indented " } else { "" })]
    Unfinished(Option<String>),
    /// With natural steps, a proof stops before its goal follows.
    #[error("{} stops here, but `{goal}` does not follow yet.{advice}", proof_of(.name))]
    Stops { name: Option<String>, goal: String, advice: Advice },
    #[error("these cases need not cover everything: `{0}` does not follow. Add a case, or `otherwise:`.")]
    CasesLeft(String),
    #[error("this induction has no `{0}:`.")]
    BranchMissing(&'static str),
    #[error("`wlog` swaps two variables of one sort, so its condition must mention exactly two.")]
    NotTwoVariables,
    #[error("generality is lost. To swap the two variables, it must be plain that {0}.")]
    NotSymmetric(String),
    #[error("`sorry` leaves a gap. Every other step that is written follows.")]
    Sorry,
    #[error("{0} before this step was settled. Cite less, or split it.")]
    Spent(Spent),
}

impl Flaw {
    /// Whether a step fails in a way that no citation mends, as it would if something else was meant.
    pub fn may_be_misreading(&self) -> bool {
        match self {
            Flaw::DoesNotFollow { advice, .. } => !matches!(advice, Advice::Cite(_)),
            flaw => matches!(flaw, Flaw::False { .. }),
        }
    }
}

/// What would fix a step that does not follow.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(super) enum Advice {
    #[error(" It would follow `by {}`.", brief(Commas(.0)))]
    Cite(Vec<Name>),
    #[error(" End with `qed by {}`.", brief(Commas(.0)))]
    End(Vec<Name>),
    /// With the student's word for naming variables.
    #[error(" To prove a `forall` in steps, start by naming its variables with `{0}`.")]
    ProveForall(&'static str),
    /// This term could be negative or fractional, so it is no instance.
    #[error(" `{0}` need not be a natural, so it cannot be an instance or a witness.")]
    NoInstance(String),
    #[error(" A fact about naturals covers `{0}` only where that is known not to be negative.")]
    MayBeNegative(String),
    #[error("")]
    None,
}

/// Where a proof stands at some line.
#[derive(Clone, Debug)]
pub(super) struct Situation {
    pub goal: String,
    /// Each with its sort.
    pub variables: Vec<String>,
    /// The latest of the proof's own statements, and how many earlier ones are left out.
    pub statements: Vec<(Option<Name>, String)>,
    pub earlier: usize,
    /// The names of the exercise's facts and rules.
    pub given: Vec<Name>,
}

/// The first faulty line of a proof.
#[derive(Clone, Debug)]
pub(crate) struct Rejection {
    /// Counted from 0 at the answer's first.
    pub(super) line: usize,
    pub(super) flaw: Flaw,
    pub(super) situation: Situation,
    /// An earlier line that says `sorry`.
    pub(super) gap: Option<usize>,
}

impl Rejection {
    pub fn verdict(&self) -> Verdict {
        let feedback = self.to_string();
        let verdict = match &self.flaw {
            Flaw::Unreadable(_) if self.gap.is_none() => Verdict::unreadable(feedback),
            Flaw::Spent(_) if self.gap.is_none() => Verdict::undecided(feedback),
            Flaw::False { at, .. } => Verdict::wrong(feedback).with_counterexample(at.clone()),
            _ => Verdict::wrong(feedback),
        };
        // A line that may be sound is not to blame when there is a gap above it.
        verdict.at_line(
            self.gap
                .filter(|_| matches!(self.flaw, Flaw::Spent(_) | Flaw::Unfinished(_) | Flaw::Stops { .. }))
                .unwrap_or(self.line),
        )
    }
}

impl fmt::Display for Rejection {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Line {} of the proof: {}", self.line + 1, self.flaw)?;
        if let Some(gap) = self.gap {
            write!(f, "\nLine {} also leaves a gap, with `sorry`.", gap + 1)?;
        }
        write!(f, "\n{}", self.situation)
    }
}

impl fmt::Display for Situation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Goal: {}", self.goal)?;
        if !self.variables.is_empty() {
            write!(f, "\nVariables: {}", brief(Commas(&self.variables)))?;
        }
        if !self.statements.is_empty() {
            f.write_str("\nIn scope:")?;
        }
        if self.earlier > 0 {
            write!(f, "\n  ({} earlier)", self.earlier)?;
        }
        for (label, formula) in &self.statements {
            write!(f, "\n  {}{formula}", label.as_ref().map_or(String::new(), |label| brief(label) + ": "))?;
        }
        if !self.given.is_empty() {
            write!(f, "\nFacts and rules: {}", brief(Commas(&self.given)))?;
        }
        Ok(())
    }
}

fn falsehood(step: &str, at: &Bindings, constrained: bool) -> String {
    let place = if at.is_empty() { String::new() } else { format!(" at {}", brief(show_bindings(at))) };
    match (constrained, step == "false") {
        (true, true) => format!("there is no contradiction: the assumptions in force all hold{place}."),
        (true, false) => format!("`{step}` is false{place}, where the assumptions in force hold."),
        (false, _) => format!("`{step}` is false{place}."),
    }
}

fn proof_of(name: &Option<String>) -> String {
    name.as_ref().map_or("the proof".into(), |name| format!("the proof of {name}"))
}
