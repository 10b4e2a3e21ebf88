//! Positions as data: which games, with which fields. The moves live in `rules`.
//!
//! A position keeps the order in which it was written, for printing. Equality, order and hashing
//! ignore the order of a sum's summands, the order of `unordered` fields, and empty built-in heaps.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use smallvec::SmallVec;

use super::{Commas, Name, Side, Value};

pub(crate) type Fields = SmallVec<[Value; 2]>;

/// An octal game. After taking k counters, bit 0 of digit k lets no heap be left, bit 1 one, and bit 2 two.
#[derive(Clone, Debug)]
pub(crate) struct OctalCode {
    /// Kayles is `Octal[0.77]` under a name of its own. Equality ignores it.
    pub is_kayles: bool,
    /// The first is 0 or 4, and the rest are below 8.
    pub digits: Arc<[u8]>,
}

impl Ord for OctalCode {
    fn cmp(&self, other: &OctalCode) -> Ordering {
        self.digits.cmp(&other.digits)
    }
}

impl PartialOrd for OctalCode {
    fn partial_cmp(&self, other: &OctalCode) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for OctalCode {
    fn eq(&self, other: &OctalCode) -> bool {
        self.digits == other.digits
    }
}

impl Eq for OctalCode {}

impl Hash for OctalCode {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.digits.hash(state);
    }
}

/// What other modules need to know of a written-out game, without its moves.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct GameSignature {
    pub name: Name,
    pub fields: Vec<Name>,
    pub unordered: bool,
    /// The nodes of a game given as a graph, which has one field. Otherwise empty.
    pub nodes: Vec<Name>,
    /// Whether Left and Right have rules of their own.
    pub is_partisan: bool,
    pub end: GameEnd,
    /// Whether a move may lead to a position of another game that is infinite.
    pub reaches_ordinals: bool,
}

/// What settles who has won. Each allows more than those before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum GameEnd {
    #[default]
    LastMove,
    /// `lost-if` takes moves away, so the last move still wins.
    LostIf,
    WonIf,
    DrawnIf,
    Loops,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum GameId {
    Nim,
    Chomp,
    Rook,
    Wythoff,
    /// The amounts are positive and strictly ascending.
    Subtraction(Arc<[u64]>),
    Octal(OctalCode),
    GrundysGame,
    Written(Arc<GameSignature>),
    /// Its one field is a [`Value::Partisan`].
    Conway,
}

impl GameId {
    pub fn kayles() -> GameId {
        GameId::Octal(OctalCode { is_kayles: true, digits: [0, 7, 7].into() })
    }

    /// How many fields a position has, unless that varies.
    pub fn arity(&self) -> Option<usize> {
        match self {
            GameId::Nim | GameId::Subtraction(_) | GameId::Octal(_) | GameId::GrundysGame => Some(1),
            GameId::Rook | GameId::Wythoff => Some(2),
            GameId::Chomp | GameId::Conway => None,
            GameId::Written(signature) => Some(signature.fields.len()),
        }
    }

    /// Whether a position has one field, so that several arguments mean a sum.
    pub fn is_one_heap(&self) -> bool {
        self.arity() == Some(1)
    }

    pub fn is_partisan(&self) -> bool {
        *self == GameId::Conway || matches!(self, GameId::Written(signature) if signature.is_partisan)
    }

    pub fn end(&self) -> GameEnd {
        if let GameId::Written(signature) = self { signature.end } else { GameEnd::LastMove }
    }

    pub fn reaches_ordinals(&self) -> bool {
        matches!(self, GameId::Written(signature) if signature.reaches_ordinals)
    }

    pub fn is_unordered(&self) -> bool {
        matches!(self, GameId::Written(signature) if signature.unordered)
    }

    /// Whether the last move wins, which is what sums and values rest on.
    pub fn forms_sums(&self) -> bool {
        self.end() <= GameEnd::LostIf
    }

    /// Whether the Sprague–Grundy theory covers it.
    pub fn is_impartial(&self) -> bool {
        !self.is_partisan() && self.forms_sums()
    }

    /// The rule by which it has no sums, Grundy values or misère play, to follow its name in a message.
    pub fn distinction(&self) -> &'static str {
        match self.end() {
            GameEnd::Loops => "has `loops: draw`",
            GameEnd::DrawnIf => "has `drawn-if`",
            GameEnd::WonIf => "has `won-if`",
            _ if self.is_partisan() => "is partisan",
            _ => "has `lost-if`",
        }
    }

    pub fn allows_ordinals(&self) -> bool {
        matches!(self, GameId::Nim | GameId::Chomp)
    }
}

/// One game in a sum. Each heap of a one-heap game is a summand; a Chomp board's fields are its rows.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Summand {
    pub game: GameId,
    pub fields: Fields,
}

impl Summand {
    pub const BYTES: u64 = 88;

    pub fn new(game: GameId, fields: impl IntoIterator<Item = Value>) -> Summand {
        Summand { game, fields: fields.into_iter().collect() }
    }

    /// The same summand with the fields of an `unordered` game sorted.
    pub fn canonical(&self) -> Summand {
        let mut summand = self.clone();
        if self.game.is_unordered() {
            summand.fields.sort_unstable();
        }
        summand
    }

    pub fn is_empty_built_in_heap(&self) -> bool {
        match (&self.game, &self.fields[..]) {
            (GameId::Conway, [Value::Partisan(game)]) => game.is_zero(),
            (game, fields) => !matches!(game, GameId::Written(_)) && game.is_one_heap() && fields[0] == Value::Int(0),
        }
    }
}

/// A sum of games, in normal or misère play.
#[derive(Clone, Debug, Default)]
pub(crate) struct Position {
    pub misere: bool,
    pub summands: Vec<Summand>,
    /// Whose turn it is in a partisan game, once that is known. Equality ignores it.
    pub mover: Option<Side>,
}

impl Position {
    pub const BYTES: u64 = 32;

    /// The summands that tell this position from others, sorted.
    pub fn canonical_summands(&self) -> Vec<Summand> {
        let mut summands: Vec<Summand> =
            self.summands.iter().filter(|summand| !summand.is_empty_built_in_heap()).map(Summand::canonical).collect();
        summands.sort_unstable();
        summands
    }

    /// This position after a move that turns summand `index` into `replacement`.
    pub fn replacing(&self, index: usize, replacement: &[Summand]) -> Position {
        let summands = [&self.summands[..index], replacement, &self.summands[index + 1..]].concat();
        self.followed_by(summands)
    }

    /// The position with these summands, one move on.
    pub fn followed_by(&self, summands: Vec<Summand>) -> Position {
        Position { misere: self.misere, summands, mover: self.mover.map(Side::opponent) }
    }

    pub fn is_partisan(&self) -> bool {
        self.summands.iter().any(|summand| summand.game.is_partisan())
    }

    pub fn is_impartial(&self) -> bool {
        self.summands.iter().all(|summand| summand.game.is_impartial())
    }

    pub fn with_mover(&self, mover: Side) -> Position {
        Position { mover: Some(mover), ..self.clone() }
    }
}

impl From<Summand> for Position {
    fn from(summand: Summand) -> Position {
        Position { misere: false, summands: vec![summand], mover: None }
    }
}

impl Ord for Position {
    fn cmp(&self, other: &Position) -> Ordering {
        (self.misere, self.canonical_summands()).cmp(&(other.misere, other.canonical_summands()))
    }
}

impl PartialOrd for Position {
    fn partial_cmp(&self, other: &Position) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Position {
    fn eq(&self, other: &Position) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Position {}

impl Hash for Position {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.misere, self.canonical_summands()).hash(state);
    }
}

impl fmt::Display for OctalCode {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (index, digit) in self.digits.iter().enumerate() {
            write!(f, "{}{digit}", if index == 1 { "." } else { "" })?;
        }
        Ok(())
    }
}

impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            GameId::Nim => f.write_str("Nim"),
            GameId::Chomp => f.write_str("Chomp"),
            GameId::Rook => f.write_str("Rook"),
            GameId::Wythoff => f.write_str("Wythoff"),
            GameId::Subtraction(amounts) => write!(f, "Subtraction[{}]", Commas(amounts)),
            GameId::Octal(code) if code.is_kayles => f.write_str("Kayles"),
            GameId::Octal(code) => write!(f, "Octal[{code}]"),
            GameId::GrundysGame => f.write_str("GrundysGame"),
            GameId::Conway => f.write_str("Conway"),
            GameId::Written(signature) => f.write_str(&signature.name),
        }
    }
}

impl fmt::Display for Summand {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}({})", self.game, Commas(&self.fields))
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let runs = self.summands.chunk_by(|a, b| a.game == b.game && a.game.is_one_heap());
        let joined = |run: &[Summand]| Summand::new(run[0].game.clone(), run.iter().flat_map(|it| it.fields.clone()));
        let runs: Vec<String> = runs.map(|run| joined(run).to_string()).collect();
        let sum = if runs.is_empty() { "Nim(0)".to_owned() } else { runs.join(" + ") };
        if self.misere { write!(f, "misere({sum})") } else { f.write_str(&sum) }
    }
}
