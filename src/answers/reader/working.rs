//! What working may say. It may explain the conclusion, but not doubt it, take it back, narrow it or add to it.

use super::clauses::{Clause, Link};
use super::form::{Form, SHORTEST_SENTENCE};
use super::misread::Misread;
use super::tokens::{Shape, Token, tokens};
use super::words::Role::{self, *};
use crate::language::value::brief;
use crate::verdict::{Status, Verdict};

/// A condition with fewer tokens, and no clause after it, is too short to hold its own consequence.
const SHORTEST_CONDITIONAL_SENTENCE: usize = 8;
const ABOUT_THE_GAME: [Role; 17] = [
    Source,
    Mover,
    Leave,
    Topic,
    Action,
    Noun,
    Relation,
    Wins,
    Loses,
    ClassN,
    ClassP,
    Draw,
    First,
    Second,
    Opponent,
    Later,
    Counterexample,
];

/// Why some working leaves its conclusion in doubt.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Hedge {
    #[error("`{0}` leaves your answer in doubt. Give one answer, and commit to it.")]
    Doubts(String),
    #[error("`{0}` seems to take your answer back. Keep only what you mean.")]
    Retracts(String),
    #[error("`{0}` seems to limit your answer to some cases. Make it a part of the answer itself, or leave it out.")]
    Narrows(String),
    #[error("`{0}` seems to offer a second answer. Give just one.")]
    Adds(String),
    #[error("`{0}` is not understood, and might change your answer. If it is a reason, put `because` before it.")]
    Unknown(String),
}

/// The first piece of an answer that was passed over, though it could be a part of the conclusion.
#[derive(Clone, Debug, Default)]
pub(crate) struct Loose(pub(super) Option<Clause>);

impl Loose {
    pub fn or(self, clause: Option<&Clause>) -> Loose {
        Loose(self.0.or_else(|| clause.cloned()))
    }

    /// An answer is `wrong` only if nothing that was passed over could put it right.
    pub fn allows(&self, verdict: Verdict) -> Result<Verdict, Misread> {
        match &self.0 {
            Some(clause) if verdict.status() == Status::Wrong => {
                Err(Misread::unclear(Hedge::Unknown(brief(&clause.text))).at(clause.line))
            }
            _ => Ok(verdict),
        }
    }
}

/// Where a clause of working stands.
#[derive(Clone, Copy)]
pub(super) struct Place {
    /// Whether its sentence goes on.
    pub is_followed: bool,
    /// The conclusion is a counterexample, whose working must say that something fails.
    pub refutes: bool,
}

pub(super) fn doubt(text: &str) -> Option<Hedge> {
    tokens(text).find(|token| token.is(Doubt)).map(|token| Hedge::Doubts(token.text.to_owned()))
}

pub(super) fn hedge(clause: &Clause, place: Place) -> Option<Hedge> {
    let words: Vec<Token> = tokens(&clause.text).collect();
    let has = |roles: &[Role]| words.iter().any(|word| word.is_any(roles));
    let has_maths = words.iter().any(|word| word.shape == Shape::Number || word.is(Relation));
    let quoted = |link: &str| brief(format_args!("{link}{}", clause.text));
    let is_explained = clause.is_reason || clause.is_later || place.refutes;
    let after = clause.is_after;
    // An opening `No,` answers a question such as "is it winning?".
    let is_reply = !after && (matches!(words[..], [only] if only.is(No)) || place.refutes && words[0].is(Not));
    let is_denial = has(&[Not, False])
        && !has_maths
        && !has(&[Topic, Action, Quality, Later, Wins, Loses, ClassN, ClassP, Draw, Heap, Counter])
        && (place.refutes || !has(&[Counterexample]))
        && (after || !clause.is_reason);
    // In `since any move breaks this`, it is the move that fails.
    let fails = words.iter().enumerate().any(|(at, word)| {
        word.is(Fails) && !(word.spells(&["breaks"]) && words[..at].last().is_some_and(|it| it.is(Plays)))
    });
    let is_contrast = place.refutes && (clause.link == Link::But && !has(&[No, Counterexample]) || has(&[False]));
    // `From one multiple to another` adds nothing.
    let adds = words.iter().enumerate().any(|(at, word)| word.is(Also) && !(word.spells(&["another"]) && at > 2));
    let adds = adds || clause.echoes();
    let is_fragment = !place.is_followed && words.len() < SHORTEST_CONDITIONAL_SENTENCE;
    // `For n = 1 to 13` leads into a table.
    let is_range = !after && words.iter().any(|word| word.spells(&["to", "..", "..."]));
    let is_condition =
        clause.starts_with(&[If]) || words[0].spells(&["for", "only"]) && has(&[Quality, Relation]) && !is_range;
    // A hedge is about its writer or the answer, and seldom long.
    let is_statement = words.len() >= SHORTEST_SENTENCE
        && !words.iter().any(|word| {
            word.is_any(&[Me, Answer])
                || word.spells(&["my", "this", "that", "it", "it's", "that's"])
                || word.text.to_lowercase().starts_with("i'")
        });
    let is_empty = |word: &Token| {
        word.is_any(&[Filler, Is, Answer, Yes, Pronoun, Plays, Example])
            || word.text == "#"
            || !after && super::words::number(word.text).is_some()
    };
    Some(if let Some(doubt) = doubt(&clause.text) {
        doubt
    } else if fails && !place.refutes || is_denial && !is_reply && !is_contrast {
        Hedge::Retracts(quoted(""))
    } else if has(&[Alters]) && after && (!clause.is_reason || clause.is_beside || clause.link == Link::Comma) {
        Hedge::Narrows(quoted(""))
    } else if clause.link == Link::But && after && !place.refutes {
        Hedge::Narrows(quoted("but "))
    } else if clause.link == Link::Or && (clause.is_set_off || clause.is_beside || !is_explained && !has(&[Action])) {
        Hedge::Adds(quoted("or "))
    } else if adds && after && !is_explained
        || clause.link == Link::Then && clause.form() == Form::Order && clause.says(&["another", "more"])
        || has(&[Answer])
            && after
            && !words.iter().all(is_empty)
            && !has(&[Opponent])
            && !(has(&[Second]) && has(&[Auxiliary]) && !has(&[Is]))
    {
        Hedge::Adds(quoted(""))
    } else if clause.link == Link::Otherwise && !has(&[Action, Wins, Loses, ClassN, ClassP]) && !clause.is_reason {
        Hedge::Narrows(quoted("otherwise "))
    } else if is_condition
        && (is_fragment || clause.is_beside && !place.is_followed)
        && clause.link != Link::Because
        // `A iff B, iff C` goes on with a chain.
        && !(words[0].spells(&["iff"]) && !clause.is_beside && !clause.opens_sentence)
        && (after || !clause.is_reason)
        && !place.refutes
        || words.last().is_some_and(|last| last.spells(&["only"]))
    {
        Hedge::Narrows(quoted(""))
    } else if clause.may_disown(place.refutes) {
        Hedge::Unknown(quoted(""))
    } else if is_explained
        || is_reply
        || is_statement
        || clause.vouches()
        || clause.is_general()
        || clause.link == Link::Then && has(&[Quality])
        || has(&ABOUT_THE_GAME)
        || words.iter().all(is_empty)
    {
        return None;
    } else {
        Hedge::Unknown(quoted(""))
    })
}
