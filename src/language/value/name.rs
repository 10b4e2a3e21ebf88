//! Names, and fresh names that capture nothing.
//!
//! Only [`Name::fresh`] and [`Name::variant`] make a name with the mark in it. The first never makes the same one twice.

use std::borrow::Borrow;
use std::fmt;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::ops::Deref;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

/// A noncharacter. It stands between a fresh name's spelling and its serial number.
const MARK: char = '\u{fdd0}';

/// The name of a variable, definition, game or graph node.
#[derive(Clone, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Name(Arc<str>);

impl Name {
    /// A name that is printed as `like`, and that equals no name made before or after it.
    ///
    /// The serial number is never printed. It has a fixed width, so fresh names of one spelling cost the same and
    /// sort in the order of their making, whatever other threads have made.
    pub fn fresh(like: &str) -> Name {
        static MADE: AtomicU64 = AtomicU64::new(0);
        Name(format!("{}{MARK}{:016x}", spelling(like), MADE.fetch_add(1, Ordering::Relaxed)).into())
    }

    pub fn is_fresh(&self) -> bool {
        self.contains(MARK)
    }

    /// A name that is printed as this one, and that is told from its other variants by a hash of what it `means`.
    pub fn variant(&self, means: &impl Hash) -> Name {
        let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(means);
        Name(format!("{}{MARK}={hash:016x}", spelling(self)).into())
    }
}

fn spelling(name: &str) -> &str {
    name.split_once(MARK).map_or(name, |(like, _)| like)
}

impl From<&str> for Name {
    fn from(text: &str) -> Name {
        Name(if text.contains(MARK) { text.replace(MARK, "\u{fffd}").into() } else { text.into() })
    }
}

impl From<String> for Name {
    fn from(text: String) -> Name {
        text.as_str().into()
    }
}

/// The text is as distinct as the name is, so it may serve as a key. To show a name, use `Display`.
impl Deref for Name {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl Borrow<str> for Name {
    fn borrow(&self) -> &str {
        self
    }
}

impl AsRef<str> for Name {
    fn as_ref(&self) -> &str {
        self
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(spelling(self))
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:?}", spelling(self))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fresh_name_can_be_neither_repeated_nor_spelt() {
        let fresh = Name::fresh("k");
        assert_eq!([fresh.to_string(), Name::fresh(&fresh).to_string()], ["k", "k"]);
        for other in [Name::fresh("k"), Name::fresh(&fresh), Name::from("k"), Name::from(&*fresh)] {
            assert_ne!(fresh, other);
        }
    }
}
