//! What an exercise declares, and quick lookup in it.

use std::cell::{Cell, OnceCell};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::language::term::Definition;
use crate::language::value::{Bindings, GameSignature, Name, Sort, Value};

/// The names that an expression may use, and the notations that are read in its place.
#[derive(Clone, Debug, Default)]
pub(crate) struct Scope {
    pub variables: Vec<Name>,
    /// The sorts of any variables and symbols that may be more than natural, which decide how `k > a` is read.
    pub variable_sorts: Vec<(Name, Sort)>,
    /// Drawn parameters, which are read as literals.
    pub constants: Bindings,
    pub definitions: Vec<Arc<Definition>>,
    /// Written-out games. Their graph nodes are read as literals.
    pub games: Vec<Arc<GameSignature>>,
    /// A proof exercise's constants and functions, with the number of arguments of each.
    pub symbols: Vec<(Name, usize)>,
    pub sorts: Vec<Name>,
    /// An unknown name is a free variable rather than an error.
    pub implicit_variables: bool,
    /// The text is a student's formula, which may have been written without the manual.
    pub is_answer: bool,
    /// The text is a statement of a proof, where a chain of equations is usual.
    pub is_proof: bool,
    /// `a1` to `h8` are tuples.
    pub squares: bool,
    /// `w` is ω.
    pub w_is_omega: bool,
    /// `*`, `↑`, `±1` and `{1 | 0}` are values, as they are in any text that calls `canonical`.
    pub game_values: bool,
}

/// What a declared name stands for.
#[derive(Clone, Copy)]
pub(super) enum Declared<'a> {
    Variable,
    Constant(&'a Value),
    Definition(&'a Arc<Definition>),
    Symbol(&'a Name, usize),
    Game(&'a Arc<GameSignature>),
}

impl Declared<'_> {
    pub fn takes_arguments(self) -> bool {
        match self {
            Declared::Variable | Declared::Constant(_) => false,
            Declared::Definition(definition) => !definition.parameters.is_empty(),
            Declared::Symbol(_, arity) => arity > 0,
            Declared::Game(_) => true,
        }
    }
}

impl Scope {
    /// Every name but graph nodes and sorts. An earlier one hides a later one.
    pub(super) fn declarations(&self) -> impl Iterator<Item = (&str, Declared<'_>)> {
        (self.variables.iter().map(|name| (&**name, Declared::Variable)))
            .chain(self.constants.iter().map(|(name, value)| (&**name, Declared::Constant(value))))
            .chain(self.symbols.iter().map(|(name, arity)| (&**name, Declared::Symbol(name, *arity))))
            .chain(self.definitions.iter().map(|definition| (&*definition.name, Declared::Definition(definition))))
            .chain(self.games.iter().map(|game| (&*game.name, Declared::Game(game))))
    }

    /// Every graph node, with its game.
    pub(super) fn nodes(&self) -> impl Iterator<Item = (&str, &Arc<GameSignature>)> {
        self.games.iter().flat_map(|game| game.nodes.iter().map(move |node| (&**node, game)))
    }
}

/// Finds entries by name. It scans for the first few lookups and only then builds a table, so
/// neither many short texts nor one long text is slow in a large scope.
pub(super) struct Lookup<'a, T> {
    scans: Cell<u32>,
    table: OnceCell<FxHashMap<&'a str, Vec<T>>>,
}

impl<T> Default for Lookup<'_, T> {
    fn default() -> Self {
        Lookup { scans: Cell::new(0), table: OnceCell::new() }
    }
}

impl<'a, T: Copy> Lookup<'a, T> {
    const SCANS_BEFORE_TABLE: u32 = 16;

    /// The first entry of this name that passes `test`. `entries` must be the same at each call.
    pub fn find(
        &self,
        entries: impl Iterator<Item = (&'a str, T)>,
        name: &str,
        test: impl Fn(&T) -> bool,
    ) -> Option<T> {
        if self.scans.get() < Self::SCANS_BEFORE_TABLE {
            self.scans.set(self.scans.get() + 1);
            return entries.filter(|(key, _)| *key == name).map(|(_, entry)| entry).find(test);
        }
        let table = self.table.get_or_init(|| {
            let mut table = FxHashMap::<_, Vec<T>>::default();
            entries.for_each(|(key, entry)| table.entry(key).or_default().push(entry));
            table
        });
        table.get(name)?.iter().copied().find(test)
    }
}
