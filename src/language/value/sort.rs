//! Sorts: sets of values, told apart by their kind and by the kinds of what they hold.

use std::ops::{BitAnd, BitOr};

use super::Value;

/// Four lanes of 16 bits, with a bit for each kind. The lowest lane has the kinds of the values
/// themselves, the next those of their members, and so on. The last also has all that lies deeper.
/// The members of a position are its fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Sort(u64);

const LANE: u64 = 0xffff;
const EACH_LANE: u64 = 0x0001_0001_0001_0001;

impl Sort {
    /// How many levels of members a sort tells apart, counting the values themselves.
    pub const LEVELS: usize = 4;
    /// The sort of a term that never has a value.
    pub const NOTHING: Sort = Sort(0);
    pub const TRUTH: Sort = Sort(1);
    pub const OUTCOME: Sort = Sort(1 << 1);
    pub const NATURAL: Sort = Sort(1 << 2);
    /// The integers below 0.
    pub const NEGATIVE: Sort = Sort(1 << 3);
    /// The rationals that are not whole, of either sign.
    pub const FRACTION: Sort = Sort(1 << 4);
    /// The ordinals from ω on.
    pub const INFINITE: Sort = Sort(1 << 5);
    pub const NODE: Sort = Sort(1 << 6);
    pub const GAME: Sort = Sort(1 << 7);
    // Without `holding`, these four are empty.
    pub const TUPLE: Sort = Sort(1 << 8);
    pub const LIST: Sort = Sort(1 << 9);
    pub const SET: Sort = Sort(1 << 10);
    pub const POSITION: Sort = Sort(1 << 11);
    /// The values of partisan games, apart from numbers.
    pub const PARTISAN: Sort = Sort(1 << 12);

    pub const INTEGER: Sort = Sort(Sort::NATURAL.0 | Sort::NEGATIVE.0);
    pub const RATIONAL: Sort = Sort(Sort::INTEGER.0 | Sort::FRACTION.0);
    pub const ORDINAL: Sort = Sort(Sort::NATURAL.0 | Sort::INFINITE.0);
    pub const NUMBER: Sort = Sort(Sort::RATIONAL.0 | Sort::INFINITE.0);
    pub const GAME_VALUE: Sort = Sort(Sort::RATIONAL.0 | Sort::PARTISAN.0);
    pub const COLLECTION: Sort = Sort(Sort::TUPLE.0 | Sort::LIST.0 | Sort::SET.0);
    /// Every value: nothing is known.
    pub const ANY: Sort = Sort(0x1fff * EACH_LANE);
    /// What the fields of a valid position may be.
    pub const FIELD: Sort =
        Sort((Sort::ORDINAL.0 | Sort::TRUTH.0 | Sort::NODE.0 | Sort::COLLECTION.0 | Sort::PARTISAN.0) * EACH_LANE);

    /// The narrowest sort of a value.
    pub fn of(value: &Value) -> Sort {
        match value {
            Value::Bool(_) => Sort::TRUTH,
            Value::Int(_) | Value::Big(_) if value.is_natural() => Sort::NATURAL,
            Value::Int(_) | Value::Big(_) => Sort::NEGATIVE,
            Value::Fraction(_) => Sort::FRACTION,
            Value::Ordinal(_) => Sort::INFINITE,
            Value::Outcome(_) => Sort::OUTCOME,
            Value::Node(_) => Sort::NODE,
            Value::Game(_) => Sort::GAME,
            Value::Partisan(_) => Sort::PARTISAN,
            Value::Tuple(items) => Sort::TUPLE.holding(items.iter().map(Sort::of)),
            Value::List(items) => Sort::LIST.holding(items.iter().map(Sort::of)),
            Value::Set(items) => Sort::SET.holding(items.iter().map(Sort::of)),
            Value::Position(sum) => Sort::POSITION.holding(sum.summands.iter().flat_map(|it| &it.fields).map(Sort::of)),
        }
    }

    pub fn union(sorts: impl IntoIterator<Item = Sort>) -> Sort {
        sorts.into_iter().fold(Sort::NOTHING, Sort::bitor)
    }

    /// Whether every value of this sort lies in `wider`.
    pub fn fits(self, wider: Sort) -> bool {
        self & wider == self
    }

    /// Whether every value is of one of these kinds, whatever it holds.
    pub fn must_be(self, kinds: Sort) -> bool {
        self.only(kinds) == self
    }

    /// Whether a value may be of one of these kinds.
    pub fn may_be(self, kinds: Sort) -> bool {
        self.0 & kinds.0 & LANE != 0
    }

    /// Whether a value, or anything inside it, may be of one of these kinds.
    pub fn may_hold(self, kinds: Sort) -> bool {
        self != self.without(kinds)
    }

    /// The values that neither are nor hold any of these kinds.
    pub fn without(self, kinds: Sort) -> Sort {
        Sort(self.0 & !((kinds.0 & LANE) * EACH_LANE))
    }

    /// The values that are of one of these kinds, with all that they may hold.
    pub fn only(self, kinds: Sort) -> Sort {
        let holds = (self & kinds).may_be(Sort::COLLECTION | Sort::POSITION);
        self & Sort(kinds.0 & LANE | if holds { !LANE } else { 0 })
    }

    /// Collections or positions of this kind, with such members.
    pub fn holding(self, members: impl IntoIterator<Item = Sort>) -> Sort {
        let Sort(members) = Sort::union(members);
        Sort(self.0 | members << 16 | members & LANE << 48)
    }

    /// The members of those values that are collections.
    pub fn members(self) -> Sort {
        let Sort(lanes) = self.only(Sort::COLLECTION);
        Sort(lanes >> 16 | lanes & LANE << 48)
    }

    /// The narrowest of the naturals, integers, rationals, ordinals and all numbers that has this
    /// sort's numbers. Sums and products stay within it.
    pub fn closure(self) -> Sort {
        let rationals = if self.may_be(Sort::FRACTION) { Sort::RATIONAL } else { Sort::NATURAL };
        if self.may_be(Sort::NUMBER) { rationals | self & Sort::NUMBER } else { Sort::NOTHING }
    }
}

impl BitOr for Sort {
    type Output = Sort;

    fn bitor(self, other: Sort) -> Sort {
        Sort(self.0 | other.0)
    }
}

impl BitAnd for Sort {
    type Output = Sort;

    fn bitand(self, other: Sort) -> Sort {
        Sort(self.0 & other.0)
    }
}
