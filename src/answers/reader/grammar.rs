//! What a kind of question tells the reader, and what it gets back.

use super::clauses::Clause;
use super::misread::Misread;
use super::working::Loose;

/// How the conclusions of one kind of question are written.
pub(crate) trait Grammar {
    type Conclusion;

    /// Reads text that is a conclusion and nothing else. The lines of an error count from the clause's first.
    fn read(&self, clause: &Clause) -> Result<(Self::Conclusion, Force), Misread>;

    /// Takes in another conclusion of the same answer, or gives `false` if the two disagree.
    fn join(&self, conclusion: &mut Self::Conclusion, other: Self::Conclusion, clause: &Clause) -> bool;

    /// Whether an unread clause is working, rather than a piece of the conclusion that must not be dropped.
    fn is_working(&self, conclusion: &Self::Conclusion, clause: &Clause) -> bool;

    /// Whether a fragment that follows the conclusion is known to leave it as it is.
    fn is_idle(&self, _conclusion: &Self::Conclusion, _fragment: &Clause) -> bool {
        false
    }

    /// Whether the conclusion is still the answer with these words and a colon before it.
    fn may_label(&self, _label: &Clause) -> bool {
        true
    }

    /// Whether a denial after the conclusion is known to be of something else, as the `not 27` of `19, not 27` is.
    fn is_contrast(&self, _conclusion: &Self::Conclusion, _before: &Clause, _denial: &Clause) -> bool {
        false
    }

    /// Whether some working, outside any reason, could put a wrong conclusion right.
    fn may_complete(&self, _conclusion: &Self::Conclusion, clause: &Clause) -> bool {
        clause.says_more()
    }

    /// Whether the conclusion is a counterexample.
    fn refutes(&self, _conclusion: &Self::Conclusion) -> bool {
        false
    }
}

/// How firmly some text gives a conclusion.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Force {
    /// It is about something else, such as the position that a move leaves.
    Aside,
    /// It gives the value of this subject, which may be only a step on the way. It cannot be the conclusion unless
    /// the question may mean it.
    Step {
        subject: String,
        may_be_asked: bool,
    },
    /// It is notation alone, which in a reason concludes nothing.
    Bare,
    Stated,
}

impl Force {
    pub fn may_conclude(&self) -> bool {
        !matches!(self, Force::Aside | Force::Step { may_be_asked: false, .. })
    }
}

/// An answer that was read.
#[derive(Debug)]
pub(crate) struct Understood<C> {
    pub conclusion: C,
    /// The other clauses, in order.
    pub working: Vec<Clause>,
    pub loose: Loose,
}

impl<C> Understood<C> {
    /// The conclusion must be all there is.
    pub fn whole(conclusion: C) -> Self {
        Understood { conclusion, working: Vec::new(), loose: Loose::default() }
    }
}
