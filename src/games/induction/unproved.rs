//! Why a statement about games has no proof.

use crate::language::fault::Fault;
use crate::language::term::Term;
use crate::language::value::{Commas, GameId, brief};
use crate::logic::decide::Undecided;
use crate::meter::Spent;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Unproved {
    #[error(transparent)]
    Undecided(#[from] Undecided),
    /// In working out a constant. A spent budget is always [`Undecided::Spent`].
    #[error(transparent)]
    Fault(Fault),
    #[error("the statement is nested too deeply")]
    TooDeep,
    #[error("it has ordinals above ω^{0}")]
    DegreeAbove(u64),
    #[error("`{}` can only be worked out one value at a time", brief(.0))]
    OnlyByValue(Term),
    #[error("`{}` is not a plain sum of positions", brief(.0))]
    NotASum(Term),
    #[error("the amounts of `{}` vary", brief(.0))]
    VaryingAmounts(Term),
    #[error("`{}` in {game} is not a number", brief(.field))]
    NotANumber { field: Term, game: GameId },
    #[error("a position of {game} has {arity} fields")]
    Arity { game: GameId, arity: usize },
    #[error("no closed form is known for Chomp boards of this shape")]
    ChompShape,
    #[error("{0} {why}, and induction covers only impartial games that the last move decides", why = .0.distinction())]
    NotImpartial(GameId),
    #[error("{0} is given as a graph")]
    Graph(GameId),
    #[error("the moves of {0} use infinite ordinals")]
    OrdinalMoves(GameId),
    #[error("play can leave {0} and come back, so it is not known to end")]
    MutualRecursion(GameId),
    #[error("play in {0} is not known to end; a `decreases:` line could show it")]
    NoRanking(GameId),
    #[error("no description of all positions of {} is known", Commas(.0))]
    NoDescription(Vec<GameId>),
    #[error("a move splits the position, so its outcome depends on more than outcomes")]
    Splits,
    #[error("no failure of least measure was found")]
    NoLeastFailure,
    #[error("it does not describe the positions outside its range, which play can reach")]
    RangeNotClosed,
    #[error("`{}` may be several heaps or one", brief(.0))]
    HeapsOrOne(Term),
    #[error("`{}` does not say which game each number belongs to", brief(Commas(.0)))]
    UnassignedFields(Vec<Term>),
}

impl From<Spent> for Unproved {
    fn from(spent: Spent) -> Unproved {
        Unproved::Undecided(spent.into())
    }
}

impl From<Fault> for Unproved {
    fn from(fault: Fault) -> Unproved {
        if let Fault::Spent(spent) = fault { spent.into() } else { Unproved::Fault(fault) }
    }
}

/// Every game comes through here before anything is said of its positions.
pub(super) fn impartial(game: &GameId) -> Result<GameId, Unproved> {
    if game.is_impartial() { Ok(game.clone()) } else { Err(Unproved::NotImpartial(game.clone())) }
}
