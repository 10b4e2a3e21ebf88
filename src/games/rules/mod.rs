//! The core rules library: which positions are valid, and where one move leads.
//!
//! Nothing here knows who wins. [`Referee`] applies the rules of the built-in games, and of the
//! written-out games in a [`Rulebook`].

mod built_in;
mod bytecode;
mod compiled;
mod field;
mod game;
mod interner;
mod numbering;
mod referee;
mod table;
mod written;

use std::any::Any;
use std::sync::{Arc, Mutex, PoisonError};

use indexmap::IndexMap;

use crate::language::fault::Fault;
use crate::language::value::{GameSignature, Name};
use compiled::CompiledGame;

pub(crate) use built_in::ROOK_BOARD;
pub use game::Game;
pub(crate) use interner::{BYTES_PER_ID, Interner, read_number, write_number};
pub(crate) use numbering::Numbering;
pub(crate) use referee::Referee;
pub(crate) use table::SummandTable;
pub(crate) use written::{Condition, MoveRule, RuleList, Wording, WrittenGame};

/// The written-out games of an exercise, compiled once. Threads may share it.
#[derive(Debug, Default)]
pub(crate) struct Rulebook {
    games: IndexMap<Name, CompiledGame>,
    memos: Mutex<Vec<Arc<dyn Any + Send + Sync>>>,
}

impl Rulebook {
    pub fn new(games: Vec<WrittenGame>) -> Rulebook {
        Rulebook {
            games: games.into_iter().map(|game| (game.signature.name.clone(), CompiledGame::new(game))).collect(),
            memos: Mutex::default(),
        }
    }

    /// The one value of this type that is kept with the rules, for what follows from them alone.
    pub fn memo<T: Default + Send + Sync + 'static>(&self) -> Arc<T> {
        let mut memos = self.memos.lock().unwrap_or_else(PoisonError::into_inner);
        memos.iter().find_map(|memo| memo.clone().downcast().ok()).unwrap_or_else(|| {
            let memo = Arc::new(T::default());
            memos.push(memo.clone());
            memo
        })
    }

    pub fn games(&self) -> impl Iterator<Item = &WrittenGame> {
        self.games.values().map(|game| &game.written)
    }

    pub fn written(&self, signature: &Arc<GameSignature>) -> Result<&WrittenGame, Fault> {
        Ok(&self.compiled(signature)?.written)
    }

    fn compiled(&self, signature: &GameSignature) -> Result<&CompiledGame, Fault> {
        self.games.get(&signature.name).ok_or_else(|| Fault::undefined(format!("{} has no rules here", signature.name)))
    }
}
