//! The form of a clause that no grammar read, which shows what it can do to a conclusion.
//!
//! A sentence stands by itself. A fragment leans on what it touches, as `twice` and `in binary` do, so it passes only in
//! a form that is known to be harmless.

use super::clauses::{Clause, Link};
use super::lists;
use super::tokens::{Shape, Token, tokens};
use super::words::Role::*;

/// A clause with so many tokens is taken for a sentence even if its verb is not known.
pub(super) const SHORTEST_SENTENCE: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    /// `as required`.
    Empty,
    /// `2 ⊕ 4 ⊕ 6 = 0`.
    Notation,
    /// `nim-sum 7`, `the period is 3`.
    Quantity,
    /// `Bouton's theorem`, `mirror`.
    Citation,
    /// `take the middle pin`.
    Order,
    Sentence,
    /// `a multiple of 7`.
    Description,
    /// Any other.
    Fragment,
}

impl Clause {
    pub fn form(&self) -> Form {
        let all: Vec<Token> = tokens(&self.text).collect();
        let words: Vec<Token> = all.iter().copied().filter(|word| !word.is(Filler) || word.is(Preposition)).collect();
        let leans = all.first().is_some_and(|first| first.is(Preposition));
        // After `more` or `other`, `moves` is a noun.
        let counts =
            |word: &Token| word.is(Quality) || word.spells(&["other", "many", "several", "further", "similar"]);
        let is_verb = |pair: &[Token]| {
            pair[1].is_any(&[Action, Plays])
                && (pair[0].is_any(&[Me, Opponent, Pronoun]) || pair[1].text.ends_with('s') && !counts(&pair[0]))
        };
        let has_verb = self.has(&[Is, Verb, Auxiliary, NoMove])
            || all.len() >= SHORTEST_SENTENCE + 2
            || !leans
                && (self.has(&[Relation, Arrow]) || all.len() >= SHORTEST_SENTENCE || all.windows(2).any(is_verb));
        let opening = all.iter().find(|word| !word.spells(&["just", "simply"]));
        let has_article = opening.is_some_and(|first| first.spells(&["the", "a", "an"]));
        let is_measure = |noun: &Token| noun.is(Noun) && !noun.is_any(&[Heap, Counter]);
        let is_figure = |word: &Token| word.shape == Shape::Number || word.spells(&["zero", "nonzero"]);
        let is_order = |verb: &Token| {
            verb.is(Action)
                && !leans
                && !has_article
                && !verb.text.ends_with("ed")
                && !verb.text.ends_with('s')
                && !verb.spells(&["taken"])
        };
        match &words[..] {
            _ if all.iter().all(|word| word.is_any(&[Filler, Is, Answer, Yes, Pronoun, Plays])) => Form::Empty,
            _ if !self.has_prose() && !self.starts_with(&[Preposition]) => Form::Notation,
            [noun, figure] if is_measure(noun) && is_figure(figure) => Form::Quantity,
            [noun, is, figure] if is_measure(noun) && is.is_any(&[Is, Relation]) && is_figure(figure) => Form::Quantity,
            _ if self.has(&[Source]) && !self.has_digit() && !self.has(&[Alters]) => Form::Citation,
            [verb, ..] if is_order(verb) && !self.has(&[Is]) => Form::Order,
            _ if has_verb => Form::Sentence,
            _ if has_article && !self.has(&[Take]) => Form::Description,
            _ => Form::Fragment,
        }
    }

    /// Whether it says what a player does, which explains a conclusion and is no part of one.
    pub fn tells_of_play(&self) -> bool {
        let is_player = |word: Token| {
            word.is_any(&[Me, Pronoun, Mover]) && !word.spells(&["them", "next"])
                || word.is_any(&[First, Second]) && word.says_player()
        };
        tokens(&self.text).any(is_player) && !self.has(&[Wins, Loses]) || self.has(&[Opponent])
    }

    /// Whether it could change a conclusion that it follows at once.
    pub(super) fn may_modify(&self) -> bool {
        let is_consequence = matches!(self.link, Link::Therefore | Link::Then) && (!self.is_later || self.is_left);
        match self.form() {
            _ if self.is_reason || is_consequence => false,
            Form::Description if self.has(&[Turns]) => true,
            Form::Description => matches!(self.link, Link::And | Link::Where | Link::Then) && !self.tells_of_play(),
            Form::Fragment => !self.tells_of_play(),
            _ => false,
        }
    }

    /// Whether, as the label of a conclusion, it could make that something other than the answer.
    pub(super) fn may_turn(&self, has_colon: bool) -> bool {
        let is_unknown = |word: Token| word.is_prose() && !word.is_known();
        match self.form() {
            Form::Empty | Form::Notation | Form::Quantity | Form::Citation => false,
            Form::Sentence | Form::Order => {
                tokens(&self.text).last().is_some_and(|last| last.is(Turns)) && has_colon
                    || self.says(&["complement", "outside", "avoid"])
            }
            Form::Description | Form::Fragment => {
                self.has(&[Turns])
                    || self.says(&["after", "before"]) && self.has(&[Plays, Action])
                    || self.starts_with(&[Preposition]) && self.has(&[Quality])
                    || has_colon && tokens(&self.text).any(is_unknown)
            }
        }
    }

    /// Whether it may take the answer back in words that are not understood, as `this formula is rubbish` and `I withdraw
    /// this move` do. A counterexample `refutes` a claim or a formula.
    pub(super) fn may_disown(&self, refutes: bool) -> bool {
        let all: Vec<Token> = tokens(&self.text).collect();
        let is_unknown = |word: &Token| word.is_prose() && !word.is_known() && !word.spells(lists::OF_METHOD);
        let verb = all.iter().position(|word| word.is_any(&[Is, Auxiliary]));
        let (subject, said) = all.split_at(verb.map_or(all.len().min(1), |verb| verb + 1));
        let says = |spellings: &[&str]| subject.iter().any(|word| word.spells(spellings));
        if self.is_reason || !self.is_after && !says(&["following", "below", "follows"]) {
            return false;
        }
        let is_named =
            subject.iter().any(|word| word.is(Answer)) || !refutes && says(lists::THE_ANSWER) && subject[0].is(Filler);
        let is_its_object = says(&["i", "i'm", "i've"]) && said.iter().any(|word| word.spells(&["this", "that", "my"]));
        let opens_unknown = said.iter().find(|word| !word.is_any(&[Filler, Is])).is_some_and(is_unknown);
        let describes = said.iter().any(|word| word.is_any(&[Topic, Noun, Relation]) || word.shape == Shape::Number);
        let is_judged = is_named || is_its_object || says(lists::POINTERS) && !describes;
        is_judged && opens_unknown && !self.has(&[Source]) || is_named && verb.is_some() && self.has(&[Not])
    }

    /// Whether it only tells how the answer was found, or vouches for it, as `this can be seen` does.
    pub fn vouches(&self) -> bool {
        let is_plain = |word: Token| word.is_any(&[Filler, Is, Pronoun]) || word.spells(lists::OF_METHOD);
        self.says(lists::OF_METHOD) && tokens(&self.text).all(is_plain)
    }

    /// Whether it is `for any k`, which narrows nothing.
    pub fn is_general(&self) -> bool {
        matches!(Vec::from_iter(tokens(&self.text).take(4))[..], [lead, any, name]
            if lead.spells(&["for"]) && any.spells(lists::EVERY) && name.shape == Shape::Name)
    }

    /// Whether it has matter enough to be a part of the answer.
    pub fn says_more(&self) -> bool {
        match self.form() {
            Form::Empty | Form::Citation => false,
            Form::Quantity | Form::Notation => self.is_after && !self.has(&[Relation]) && !self.in_remark,
            Form::Description if self.is_left => false,
            Form::Fragment if !self.is_after && tokens(&self.text).all(|word| word.is_any(&[Noun, Filler])) => false,
            Form::Sentence if !self.is_after => self.has(&[Relation, Wins, Loses]),
            _ => !self.tells_of_play() && !self.starts_with(&[Me]),
        }
    }
}
