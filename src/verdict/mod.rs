//! What the grader concludes about one answer.
//!
//! A verdict can claim [`Evidence::Proved`] only on the strength of a [`Certificate`] of its own question.

mod figure;
mod hint;

use std::fmt;

use num_rational::Ratio;

use crate::language::fault::Fault;
use crate::language::value::Bindings;

pub(crate) use figure::{Figure, GameGraph, GraphNode, Grid};
pub(crate) use hint::{Hint, Reading};

/// How an answer fared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Status {
    /// Right, for full marks.
    Correct,
    /// Partly right, for a share of the marks.
    Partial,
    /// Refuted.
    Wrong,
    /// Not answered.
    Blank,
    /// Not understood, ambiguous, or outside the allowed vocabulary.
    Unreadable,
    /// Neither shown right nor shown wrong, so a person must mark it.
    Undecided,
}

/// What a result rests on, ordered from the strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Evidence {
    /// For all values, by the decision procedure or the proof checker.
    Proved,
    /// By exact evaluation, or a complete search of a finite range.
    Computed,
    /// By a published closed form that bouton does not prove.
    Cited,
    /// Up to a stated bound, and at random values beyond it.
    Tested,
}

/// Evidence short of a proof, ordered from the strongest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Grounds {
    #[default]
    Computed,
    Cited,
    Tested,
}

impl Evidence {
    /// A computed constant leaves a proof a proof, but a cited one does not.
    pub(crate) fn resting_on(self, grounds: Grounds) -> Evidence {
        if grounds > Grounds::Computed { self.max(grounds.into()) } else { self }
    }
}

impl From<Grounds> for Evidence {
    fn from(grounds: Grounds) -> Evidence {
        match grounds {
            Grounds::Computed => Evidence::Computed,
            Grounds::Cited => Evidence::Cited,
            Grounds::Tested => Evidence::Tested,
        }
    }
}

/// What only a finished proof yields. Its type is made in one file, and it holds the statement that was proved.
pub(crate) trait Certificate {
    type Statement: PartialEq;

    fn statement(&self) -> &Self::Statement;
}

/// Why there is no verdict when two of bouton's own methods contradict each other.
pub(crate) fn disagreement(how: impl fmt::Display) -> String {
    format!("There is no verdict, since {}.", Fault::Disagreement(how.to_string().into()))
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Verdict {
    status: Status,
    evidence: Option<Evidence>,
    share: Ratio<u64>,
    /// Plain text in whole sentences. It may hold the student's own text, so outputs escape it.
    pub feedback: String,
    pub counterexample: Option<Bindings>,
    /// The faulty line, counted from 0 at the answer's first.
    pub line: Option<usize>,
    pub figure: Option<Figure>,
    hinted: hint::Hinted,
    is_ambiguous: bool,
}

impl Verdict {
    fn new(status: Status, evidence: Option<Evidence>, feedback: String) -> Verdict {
        let share = Ratio::from_integer(u64::from(status == Status::Correct));
        Verdict {
            status,
            evidence,
            share,
            feedback,
            counterexample: None,
            line: None,
            figure: None,
            hinted: Default::default(),
            is_ambiguous: false,
        }
    }

    /// Correct, if the certificate is for the very statement that was `asked`.
    pub fn proved<C: Certificate>(certificate: &C, asked: &C::Statement, feedback: impl Into<String>) -> Verdict {
        if certificate.statement() != asked {
            return Verdict::undecided(disagreement("the statement that was proved is not the one that was asked"));
        }
        Verdict::new(Status::Correct, Some(Evidence::Proved), feedback.into())
    }

    pub fn correct(grounds: Grounds, feedback: impl Into<String>) -> Verdict {
        Verdict::new(Status::Correct, Some(grounds.into()), feedback.into())
    }

    /// `right` out of `total`, where `right < total`.
    pub fn partial(right: u64, total: u64, feedback: impl Into<String>) -> Verdict {
        debug_assert!(right < total);
        Verdict { share: Ratio::new(right, total), ..Verdict::new(Status::Partial, None, feedback.into()) }
    }

    pub fn wrong(feedback: impl Into<String>) -> Verdict {
        Verdict::new(Status::Wrong, None, feedback.into())
    }

    pub fn blank() -> Verdict {
        Verdict::new(Status::Blank, None, "Not answered.".into())
    }

    pub fn unreadable(feedback: impl Into<String>) -> Verdict {
        Verdict::new(Status::Unreadable, None, feedback.into())
    }

    /// Unreadable because it could mean more than one thing, rather than because it means nothing.
    pub fn ambiguous(feedback: impl Into<String>) -> Verdict {
        Verdict { is_ambiguous: true, ..Verdict::unreadable(feedback) }
    }

    pub fn is_ambiguous(&self) -> bool {
        self.is_ambiguous
    }

    pub fn undecided(feedback: impl Into<String>) -> Verdict {
        Verdict::new(Status::Undecided, None, feedback.into())
    }

    /// No bindings means no counterexample.
    pub fn with_counterexample(self, bindings: Bindings) -> Verdict {
        Verdict { counterexample: Some(bindings).filter(|bindings| !bindings.is_empty()), ..self }
    }

    pub fn resting_on(mut self, grounds: Grounds) -> Verdict {
        let evidence = self.evidence.map(|evidence| evidence.resting_on(grounds));
        if evidence != self.evidence {
            self.feedback.insert_str(0, "The question rests on a published closed form. ");
        }
        Verdict { evidence, ..self }
    }

    pub fn at_line(self, line: usize) -> Verdict {
        Verdict { line: Some(line), ..self }
    }

    pub fn with_figure(self, figure: Option<Figure>) -> Verdict {
        Verdict { figure, ..self }
    }

    pub fn status(&self) -> Status {
        self.status
    }

    /// Present exactly when the answer is correct.
    pub fn evidence(&self) -> Option<Evidence> {
        self.evidence
    }

    /// The share of the marks earned, from 0 to 1.
    pub fn share(&self) -> Ratio<u64> {
        self.share
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

impl fmt::Display for Evidence {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}
