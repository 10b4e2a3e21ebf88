//! Tells the moves that an answer certainly offers from those that may be its working.
//!
//! Working reads as moves in more ways than can be listed, so this goes by what makes a list: its items are led in by
//! the same words, or by none. A failing move is certainly offered if it is listed with a winning one, or is called the answer.

use super::list::{Written, is_number};
use super::words::without_lead_in;
use super::working::MOST_MOVES;
use crate::answers::reader::Role::*;
use crate::answers::reader::{Shape, Token, has, tokens};

/// How one move is put.
struct Offer<'a> {
    written: &'a Written,
    wins: bool,
    /// The words that lead into it, or into the list that it goes on with.
    lead: Vec<String>,
    /// Which of the sentences with moves it is in.
    sentence: usize,
    /// Whether it has an arrow, a relation, a calculation and a verb.
    form: [bool; 4],
    /// Its own words call it an answer.
    is_firm: bool,
    /// It follows another move, in a reason or in a sentence about the other player.
    is_comment: bool,
    /// The rest of its sentence may rule it out, as in `40 -> 47, which is bigger`.
    is_denied: bool,
}

impl Offer<'_> {
    fn is_listed_with(&self, other: &Offer) -> bool {
        // A list may mix its forms, but not with those of working: `5 - 2 = 3`, `(2, 0) -> (0, 0)`, a stray number.
        let ([has_arrow, has_relation, has_maths, has_verb], text) = (self.form, without_lead_in(&self.written.text));
        let leaves_a_position = has_arrow && !has_verb && !text.starts_with(|first: char| first.is_ascii_digit());
        let is_stray = self.written.target.is_err() && (has_maths || is_number(text));
        let is_alike = !(has_relation || leaves_a_position || is_stray)
            || self.form == other.form
            || self.sentence == other.sentence;
        self.lead == other.lead && is_alike && !self.is_denied
    }
}

/// The winning moves that no failing move is listed with. There are none if a failing move is called the answer.
pub(crate) fn winners_apart(answer: &str, moves: &[Written], wins: impl Fn(&Written) -> bool) -> Vec<Written> {
    if moves.len() > MOST_MOVES {
        return Vec::new();
    }
    let (good, bad): (Vec<_>, Vec<_>) = offers(answer, moves, wins).into_iter().partition(|offer| offer.wins);
    let is_apart = |good: &&Offer| !good.is_comment && !bad.iter().any(|bad| bad.is_firm || bad.is_listed_with(good));
    good.iter().filter(is_apart).map(|offer| offer.written.clone()).collect()
}

fn offers<'a>(answer: &str, moves: &'a [Written], wins: impl Fn(&Written) -> bool) -> Vec<Offer<'a>> {
    let mut moves = Vec::from_iter(moves);
    moves.sort_by_key(|written| written.span.start);
    let (mut offers, mut opening) = (Vec::<Offer>::new(), Vec::new());
    for written in moves {
        let text = answer.get(written.span.clone()).unwrap_or_default();
        let bare = without_lead_in(text);
        let start = written.span.start + text.rfind(bare).unwrap_or(0);
        let before = offers.last();
        let gap = answer.get(before.map_or(0, |before| before.written.span.end)..start).unwrap_or_default();
        let (own, opens_sentence) = lead(gap);
        let says = |roles: &[_]| own.iter().any(|word| word.is_any(roles));
        let goes_on = before.filter(|_| !opens_sentence);
        let lead = match goes_on {
            Some(before) if own.first().is_some_and(|word| word.is(Or)) => before.lead.clone(),
            _ if !own.is_empty() => own.iter().map(|word| word.text.to_lowercase()).collect(),
            Some(before) => before.lead.clone(),
            None => opening.clone(),
        };
        if goes_on.is_none() {
            opening.clone_from(&lead);
        }
        let is_comment = before.is_some() && says(&[Because, Opponent, Pronoun]) && !says(&[Therefore])
            || goes_on.is_some_and(|before| before.is_comment) && !says(&[Therefore]);
        let concludes = says(&[Therefore]) && written.target.is_ok() && !says(&[Opponent, Pronoun]);
        let rest = tokens(answer.get(written.span.end..).unwrap_or_default());
        let mut rest = rest.take_while(|word| !ends_sentence(word) && !word.is(Because) && word.shape != Shape::Number);
        offers.push(Offer {
            written,
            wins: wins(written),
            lead,
            sentence: before.map_or(0, |before| before.sentence + usize::from(opens_sentence)),
            form: [Arrow, Relation, Maths, Action].map(|role| has(bare, &[role])),
            is_firm: !is_comment && (says(&[Also, Answer, GoodMove]) || concludes),
            is_comment,
            is_denied: written.target.is_err() && rest.any(|word| word.is_any(&[Not, NoMove, Quality])),
        });
    }
    offers
}

fn ends_sentence(word: &Token) -> bool {
    word.spells(&["\n", ";", ".", "!"])
}

/// The words that lead into a move, of those since the move before, and whether it opens a sentence.
fn lead(gap: &str) -> (Vec<Token<'_>>, bool) {
    let (mut words, mut opens_sentence) = (Vec::<Token>::new(), false);
    for word in tokens(gap).filter(|word| word.depth == 0) {
        if ends_sentence(&word) {
            opens_sentence = true;
            // A heading leads into the next line, and once the other player has moved a list is over.
            if words.last().is_none_or(|last| last.text != ":") {
                words.retain(|word| word.is_any(&[Opponent, Pronoun]));
            }
        } else if word.is(Or) && !opens_sentence {
            words = vec![word];
        } else if word.shape == Shape::Word && !word.is_any(&[And, Or]) || word.text == ":" {
            words.push(word);
        }
    }
    (words, opens_sentence)
}
