//! Why a value could not be worked out.

use crate::language::value::{GameEnd, GameId, Summand, brief};
use crate::meter::Spent;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Fault {
    #[error("division by zero")]
    DivisionByZero,
    /// The expression has no value: a number that the operation does not take, an index past the end.
    #[error("{0}")]
    Undefined(Box<str>),
    /// An operand is of the wrong kind, as in `n mod 7 = {0, 2}`. That is a slip of notation, and refutes nothing.
    #[error("{0}")]
    WrongKind(Box<str>),
    /// The text names the position and the rule that it breaks.
    #[error("{0}")]
    InvalidPosition(Box<str>),
    /// A game's own rules failed at some position, which is never an answer's fault.
    #[error("{0}")]
    BrokenRules(Box<str>),
    /// The text lists the positions of the cycle.
    #[error("the game has a cycle, so play need not end: {0}")]
    Cycle(Box<str>),
    #[error(transparent)]
    Spent(#[from] Spent),
    /// There is a value, but no method here finds it.
    #[error("{0}")]
    Unsettled(Box<str>),
    /// The text says how two engines contradict each other.
    #[error("two of bouton's methods disagree, which is a fault in bouton and should be reported: {0}")]
    Disagreement(Box<str>),
}

impl Fault {
    pub fn undefined(message: impl Into<Box<str>>) -> Fault {
        Fault::Undefined(message.into())
    }

    pub fn invalid_position(position: &Summand, rule: &str) -> Fault {
        Fault::InvalidPosition(format!("{} is not a position: {rule}", brief(position)).into())
    }

    /// For a game that the impartial theory does not cover.
    pub fn lacking(game: &GameId, consequence: &str) -> Fault {
        Fault::WrongKind(format!("{game} {}, so it {consequence}", game.distinction()).into())
    }

    pub fn unsettled(message: impl Into<Box<str>>) -> Fault {
        Fault::Unsettled(message.into())
    }

    /// Whether the limit is ours rather than a mistake in the input. Such a fault is never `wrong`.
    pub fn is_undecided(&self) -> bool {
        matches!(self, Fault::Spent(_) | Fault::Unsettled(_) | Fault::Disagreement(_))
    }

    /// Whether the budget ran out, which ends a search rather than only leaving one point unknown.
    pub fn is_exhaustion(&self) -> bool {
        matches!(self, Fault::Spent(Spent::Steps | Spent::Memory))
    }
}

impl GameId {
    /// Misère play reverses only the rule that the last move wins, so it is refused where any other rule applies.
    pub fn allow_misere_play(&self) -> Result<(), Fault> {
        let is_plain = !self.is_partisan() && self.end() == GameEnd::LastMove;
        if is_plain { Ok(()) } else { Err(Fault::lacking(self, "has no misère play")) }
    }
}
