//! Numbers, ordinals, collections and positions as plain data.
//!
//! Every value has one representation, so equality is structural: a number that fits `i64` is
//! `Int`, a `Fraction` is never whole, an `Ordinal` is never finite, and a `Set` is ascending.

mod brief;
pub(crate) mod conway;
mod name;
mod ordinal;
mod outcome;
mod position;
mod sort;

use std::cmp::Ordering;
use std::fmt;
use std::sync::Arc;

use num_bigint::{BigInt, BigUint};
use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive};

pub(crate) use brief::{brief, printed_within};
pub(crate) use conway::Conway;
pub(crate) use name::Name;
pub(crate) use ordinal::Ordinal;
pub(crate) use outcome::Side;
pub use outcome::{Outcome, OutcomeClass};
pub(crate) use position::{Fields, GameEnd, GameId, GameSignature, OctalCode, Position, Summand};
pub(crate) use sort::Sort;

/// Variables with their values, in order of appearance.
pub(crate) type Bindings = Vec<(Name, Value)>;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Value {
    Bool(bool),
    Int(i64),
    Big(Arc<BigInt>),
    Fraction(Arc<BigRational>),
    Ordinal(Arc<Ordinal>),
    /// Printed as its letter.
    Outcome(OutcomeClass),
    /// A node of a game given as a graph.
    Node(Name),
    Tuple(Arc<[Value]>),
    List(Arc<[Value]>),
    Set(Arc<[Value]>),
    Position(Arc<Position>),
    Game(Arc<GameId>),
    /// A canonical form that is no number. Inside `Conway(…)` it is a game in any form.
    Partisan(Conway),
}

impl Value {
    /// Like every price, this is the size on a 64-bit machine, and is charged on all machines.
    pub const BYTES: u64 = 24;

    pub fn set(mut members: Vec<Value>) -> Value {
        members.sort_unstable();
        members.dedup();
        Value::Set(members.into())
    }

    #[inline(always)]
    pub fn as_small(&self) -> Option<i64> {
        if let Value::Int(n) = self { Some(*n) } else { None }
    }

    pub fn as_u64(&self) -> Option<u64> {
        match self {
            Value::Int(n) => n.to_u64(),
            Value::Big(n) => n.to_u64(),
            _ => None,
        }
    }

    pub fn as_integer(&self) -> Option<BigInt> {
        match self {
            Value::Int(n) => Some((*n).into()),
            Value::Big(n) => Some((**n).clone()),
            _ => None,
        }
    }

    pub fn as_natural(&self) -> Option<BigUint> {
        self.as_integer()?.try_into().ok()
    }

    pub fn as_rational(&self) -> Option<BigRational> {
        match self {
            Value::Fraction(q) => Some((**q).clone()),
            _ => self.as_integer().map(BigRational::from_integer),
        }
    }

    /// Naturals count as ordinals.
    pub fn as_ordinal(&self) -> Option<Ordinal> {
        match self {
            Value::Ordinal(a) => Some((**a).clone()),
            _ => self.as_natural().map(Ordinal::from),
        }
    }

    /// The entries of a tuple, list or set.
    pub fn items(&self) -> Option<&[Value]> {
        match self {
            Value::Tuple(items) | Value::List(items) | Value::Set(items) => Some(items),
            _ => None,
        }
    }

    /// The games of the positions in it.
    pub fn games(&self) -> Vec<&GameId> {
        match self {
            Value::Position(position) => position.summands.iter().map(|summand| &summand.game).collect(),
            _ => self.items().into_iter().flatten().flat_map(Value::games).collect(),
        }
    }

    /// Whether it differs from every value that is written otherwise. Only the rules can tell whether `K(3, 0)` is `K(3)`.
    pub fn is_told_apart(&self) -> bool {
        let may_be_empty = |it: &Summand| matches!(it.game, GameId::Written(_)) && it.fields[..] == [Value::Int(0)];
        match self {
            Value::Position(position) => !position.summands.iter().any(may_be_empty),
            _ => self.items().into_iter().flatten().all(Value::is_told_apart),
        }
    }

    pub fn is_natural(&self) -> bool {
        match self {
            Value::Int(n) => *n >= 0,
            Value::Big(n) => n.is_positive(),
            _ => false,
        }
    }

    pub fn is_integer(&self) -> bool {
        matches!(self, Value::Int(_) | Value::Big(_))
    }

    /// Whether both are numbers or values of games, or both are of one other kind.
    pub fn is_like(&self, other: &Value) -> bool {
        let is_value = |it: &Value| it.is_number() || matches!(it, Value::Partisan(_));
        (is_value(self) && is_value(other)) || self.rank() == other.rank()
    }

    /// The machine words in a number, and 1 for anything else.
    pub fn words(&self) -> u64 {
        match self {
            Value::Big(n) => 3 + n.bits() / 64,
            Value::Fraction(q) => 6 + (q.numer().bits() + q.denom().bits()) / 64,
            Value::Ordinal(a) => a.weight(),
            Value::Partisan(game) => game.size(),
            _ => 1,
        }
    }

    /// The value as it prints, cut short for a message.
    pub fn brief(&self) -> String {
        brief(self)
    }

    /// An integer, fraction or ordinal.
    pub fn is_number(&self) -> bool {
        matches!(self, Value::Int(_) | Value::Big(_) | Value::Fraction(_) | Value::Ordinal(_))
    }

    /// What this is, for messages: "a list".
    pub fn kind(&self) -> &'static str {
        match self {
            Value::Bool(_) => "a truth value",
            Value::Int(_) | Value::Big(_) => "a number",
            Value::Fraction(_) => "a fraction",
            Value::Ordinal(_) => "an infinite ordinal",
            Value::Outcome(_) => "an outcome",
            Value::Node(_) => "a node",
            Value::Tuple(_) => "a tuple",
            Value::List(_) => "a list",
            Value::Set(_) => "a set",
            Value::Position(_) => "a position",
            Value::Game(_) => "a game",
            Value::Partisan(_) => "a game's value",
        }
    }

    fn rank(&self) -> u8 {
        match self {
            Value::Bool(_) => 0,
            Value::Int(_) | Value::Big(_) | Value::Fraction(_) => 1,
            Value::Ordinal(_) => 2,
            Value::Outcome(_) => 3,
            Value::Node(_) => 4,
            Value::Tuple(_) => 5,
            Value::List(_) => 6,
            Value::Set(_) => 7,
            Value::Position(_) => 8,
            Value::Game(_) => 9,
            Value::Partisan(_) => 10,
        }
    }
}

/// Numbers by size, collections from the left, and unlike kinds in a fixed order.
impl Ord for Value {
    #[inline]
    fn cmp(&self, other: &Value) -> Ordering {
        use Value::*;
        match (self, other) {
            (Int(a), Int(b)) => a.cmp(b),
            (Tuple(a), Tuple(b)) | (List(a), List(b)) | (Set(a), Set(b)) => a.cmp(b),
            (Bool(a), Bool(b)) => a.cmp(b),
            (Big(a), Big(b)) => a.cmp(b),
            (Ordinal(a), Ordinal(b)) => a.cmp(b),
            (Outcome(a), Outcome(b)) => a.cmp(b),
            (Node(a), Node(b)) => a.cmp(b),
            (Position(a), Position(b)) => a.cmp(b),
            (Game(a), Game(b)) => a.cmp(b),
            (Partisan(a), Partisan(b)) => a.cmp(b),
            _ => self.rank().cmp(&other.rank()).then_with(|| self.as_rational().cmp(&other.as_rational())),
        }
    }
}

impl PartialOrd for Value {
    fn partial_cmp(&self, other: &Value) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

macro_rules! conversions {
    ($(|$name:ident: $source:ty| $value:expr,)*) => {
        $(impl From<$source> for Value {
            fn from($name: $source) -> Value {
                $value
            }
        })*
    };
}

// Each gives the value's one representation.
conversions! {
    |truth: bool| Value::Bool(truth),
    |n: u64| i64::try_from(n).map_or_else(|_| Value::Big(Arc::new(n.into())), Value::Int),
    |n: usize| Value::from(n as u64),
    |n: BigInt| n.to_i64().map_or_else(|| Value::Big(Arc::new(n)), Value::Int),
    |n: BigUint| BigInt::from(n).into(),
    |q: BigRational| if q.is_integer() { q.to_integer().into() } else { Value::Fraction(Arc::new(q)) },
    |a: Ordinal| a.as_finite().map_or_else(|| Value::Ordinal(Arc::new(a)), Value::from),
    |game: Conway| game.as_number().cloned().map_or(Value::Partisan(game), Value::from),
    |position: Position| Value::Position(Arc::new(position)),
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Value::Bool(truth) => truth.fmt(f),
            Value::Int(n) => n.fmt(f),
            Value::Big(n) => n.fmt(f),
            Value::Fraction(q) => q.fmt(f),
            Value::Ordinal(a) => a.fmt(f),
            Value::Outcome(class) => f.write_str(class.letter()),
            Value::Partisan(game) => game.fmt(f),
            Value::Node(name) => f.write_str(name),
            Value::Tuple(items) => write!(f, "({}{})", Commas(items), if items.len() == 1 { "," } else { "" }),
            Value::List(items) => write!(f, "[{}]", Commas(items)),
            Value::Set(items) => write!(f, "{{{}}}", Commas(items)),
            Value::Position(position) => position.fmt(f),
            Value::Game(game) => game.fmt(f),
        }
    }
}

/// Prints items with commas between them.
pub(crate) struct Commas<'a, T>(pub &'a [T]);

impl<T: fmt::Display> fmt::Display for Commas<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (index, item) in self.0.iter().enumerate() {
            write!(f, "{}{item}", if index == 0 { "" } else { ", " })?;
        }
        Ok(())
    }
}

/// Writes bindings as `x = 1, y = 2`.
pub(crate) fn show_bindings(bindings: &[(Name, Value)]) -> String {
    let pairs: Vec<String> = bindings.iter().map(|(name, value)| format!("{name} = {value}")).collect();
    pairs.join(", ")
}
