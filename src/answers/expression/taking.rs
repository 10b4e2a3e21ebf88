//! What `take k` does in a game that the exercise defines.

use std::slice;

use crate::games::rules::{MoveRule, Wording, WrittenGame};
use crate::language::term::{Shape, Term, TermKind};
use crate::language::value::Name;

/// The only rule of a game with several fields, which the exercise words as `take {{k}}`.
#[derive(Clone, Debug)]
pub(super) struct Taking {
    /// The game's fields, and then the amount.
    pub names: Vec<Name>,
    target: Term,
}

/// Whether every rule of a game changes several of its fields.
pub(super) fn has_tied_fields(game: &WrittenGame) -> bool {
    let fields = Vec::from_iter(game.signature.fields.iter().map(Term::var));
    game.moves.iter().all(|rule| fields_changed(&fields, &rule.target) > Some(1))
}

/// In how many places a target differs from the fields, if it is a tuple.
pub(super) fn fields_changed(fields: &[Term], target: &Term) -> Option<usize> {
    let TermKind::Collection(Shape::Tuple, after) = target.kind() else { return None };
    Some(fields.iter().zip(after).filter(|(field, after)| field != after).count())
}

impl Taking {
    pub fn of(game: &WrittenGame) -> Option<Taking> {
        let [MoveRule { target, say, .. }] = &game.moves[..] else { return None };
        let say = Vec::from_iter(say.iter().filter(|piece| !matches!(piece, Wording::Text(text) if text.is_empty())));
        let [Wording::Text(verb), Wording::Value(amount)] = say[..] else { return None };
        let TermKind::Collection(Shape::Tuple, after) = target.kind() else { return None };
        let names = [&game.signature.fields[..], slice::from_ref(amount.as_variable()?)].concat();
        // The heap then shows the amount, so an illegal one cannot reach a legal position.
        let is_from_the_heap = *after.first()? == Term::var(&names[0]).minus(amount);
        let is_settled = target.free_variables().iter().all(|name| names.contains(name));
        (verb.trim() == "take" && is_from_the_heap && is_settled).then(|| Taking { names, target: target.clone() })
    }

    pub fn target(&self, fields: &[Term], amount: Term) -> Term {
        let values = fields.iter().cloned().chain([amount]);
        self.target.substitute(&Vec::from_iter(self.names.iter().cloned().zip(values)))
    }
}
