//! Why a claim was not decided.

use crate::digits::Numeration;
use crate::language::term::{Abort, Term};
use crate::language::value::brief;
use crate::meter::Spent;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Undecided {
    /// The innermost subterm that lies outside the decidable fragment.
    #[error("`{}` {obstacle}", brief(.term))]
    Outside { term: Term, obstacle: Obstacle },
    #[error(transparent)]
    Aborted(Abort),
    #[error(transparent)]
    Spent(#[from] Spent),
}

/// What a term does that automata cannot follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Obstacle {
    #[error("is about a game")]
    Game,
    #[error("has no meaning of its own")]
    Symbol,
    #[error("has no value")]
    Unbound,
    #[error("cannot be worked out")]
    Unevaluable,
    #[error("is nested too deeply")]
    TooDeep,
    #[error("has values of different kinds")]
    MixedKinds,
    #[error("is not an operation that automata can follow")]
    NotAutomatic,
    #[error("multiplies two unknowns")]
    Product,
    #[error("divides by an unknown")]
    UnknownDivisor,
    #[error("involves multiples of an unknown, and a proof would need more than the nearest ones")]
    FarMultiples,
    #[error("is a power whose base is neither a whole number from 2 to 64 nor a power of one")]
    Base,
    #[error("is a power whose exponent may be a fraction")]
    Root,
    #[error("uses a variable both as an exponent or digit place and as a number")]
    ExponentAsNumber,
    #[error("needs {} digits, in a claim that also needs {} digits", adjective(*.0), adjective(*.1))]
    TwoNumerations(Numeration, Numeration),
    #[error("uses a count of ones other than modulo a constant or compared with one")]
    CountOfOnes,
    #[error("reads a digit past the longest number")]
    FarDigit,
    #[error("is an ordinal that is too large")]
    LargeOrdinal,
    #[error("is a power of unknown ordinals")]
    OrdinalPower,
    #[error("ranges over all ordinals")]
    AllOrdinals,
    #[error("ranges over all lists, in the middle of a statement")]
    AllLists,
    #[error("uses a list other than through `xor`, `sum`, `count`, `min`, `max`, `forall` or `exists`")]
    ListUse,
    #[error("depends on a variable that is bound around it")]
    InnerVariable,
    #[error("is not a natural number for every member of a list")]
    ListItem,
    #[error("was not shown by induction over the list")]
    NoInvariant,
    #[error("ranges over a sort with no meaning of its own")]
    DeclaredSort,
    #[error("ranges over a set that is neither written out nor one of integers")]
    UnlistedSet,
    #[error("walks through a range that is long or unbounded")]
    LongRange,
    #[error("has a variable whose range may have no value")]
    PartialRange,
    #[error("has a variable whose range has no simple lower end")]
    LowerEnd,
    #[error("depends on the order of a set of unknowns")]
    UnknownOrder,
    #[error("compares lists whose entries have no fixed places")]
    UnknownLength,
    #[error("orders values of different kinds")]
    MixedOrder,
    #[error("orders values that have no order")]
    Unordered,
    #[error("takes the mex of something other than numbers")]
    Mex,
    #[error("sorts something other than a fixed list of numbers")]
    Sorting,
}

fn adjective(numeration: Numeration) -> String {
    match numeration {
        Numeration::BINARY => "binary".to_owned(),
        Numeration::Base(base) => format!("base {base}"),
        Numeration::Zeckendorf => "Zeckendorf".to_owned(),
    }
}
