//! What may not be said beside a move or a strategy: that it loses, or that others would do as well.

use super::clauses::Clause;
use super::lists;
use super::misread::Misread;
use super::tokens::{Token, tokens};
use super::words::Role::*;
use super::working::Hedge;
use crate::language::value::brief;

pub(crate) fn check_advice(answer: &str, working: &[Clause]) -> Result<(), Misread> {
    if concedes(answer) {
        return Err(Misread::unclear("This seems to say that your move loses. Keep only what you mean."));
    }
    let widening = working.iter().find(|clause| may_widen(clause));
    widening.map_or(Ok(()), |clause| Err(Misread::unclear(Hedge::Adds(brief(&clause.text))).at(clause.line)))
}

/// Whether a remark speaks of every move or of others, and neither rules them out nor gives them to the opponent.
fn may_widen(clause: &Clause) -> bool {
    let all: Vec<Token> = tokens(&clause.text).collect();
    let is_of_many = |pair: &[Token]| {
        pair[0].spells(&["any"]) && !pair[1].spells(&["of"])
            || pair[0].spells(&["every", "all", "other"])
                && (pair[1].is(GoodMove) || pair[1].spells(&["move", "moves"]))
    };
    let rules_out = clause.has(&[Not]) || clause.says(lists::CLOSING) || clause.says(&["lose", "loses"]);
    let is_indifferent =
        clause.says(&["difference", "matter", "doesn't matter", "does not matter"]) && clause.says(&["many", "much"]);
    let is_of_later_play = clause.has(&[Opponent, Second, Later]);
    !(clause.is_reason || is_of_later_play) && (is_indifferent || !rules_out && all.windows(2).any(is_of_many))
}

/// Whether a word names the opponent, if it names a player.
fn is_opponent(word: &Token) -> Option<bool> {
    match word {
        _ if word.is(Opponent) || word.is(Second) && word.says_player() => Some(true),
        _ if word.is(Me) || word.is(First) && word.says_player() => Some(false),
        _ => None,
    }
}

/// Whether the text says somewhere that the player to move loses, or that the opponent wins.
pub(crate) fn concedes(text: &str) -> bool {
    Vec::from_iter(tokens(text)).split(|word| word.spells(&[".", ";", "\n"])).any(sentence_concedes)
}

fn sentence_concedes(sentence: &[Token]) -> bool {
    let is_idle = |word: &Token| word.is_any(&[Filler, Is]) && !word.is(Me) || word.spells(&["then"]);
    let (mut is_opponents_deed, mut is_supposed, mut is_denied, mut before) = (false, false, false, None::<&Token>);
    for (at, word) in sentence.iter().enumerate() {
        if word.is(Not) || is_idle(word) {
            is_denied |= word.is(Not);
            continue;
        }
        let is_bad_for = |opponent: bool| word.is(if opponent != is_denied { Wins } else { Loses });
        let named = match sentence.get(at + 1).filter(|next| next.spells(&["for", "to"])) {
            Some(_) => sentence[at + 1..].iter().take(3).find_map(is_opponent),
            None => before.filter(|_| !word.spells(&["to win"])).and_then(is_opponent),
        };
        // A verb after `and` has the subject of the deed before it.
        let goes_on = word.is(Verb) && before.is_some_and(|it| it.is(And) || it.text == ",");
        let concedes = match named {
            Some(opponent) => !is_supposed && is_bad_for(opponent),
            None => goes_on && is_bad_for(is_opponents_deed) && !(is_opponents_deed && is_supposed),
        };
        if concedes {
            return true;
        }
        // In `copy the opponent and win`, the opponent is no subject.
        if let Some(opponent) = is_opponent(word).filter(|_| !before.is_some_and(|verb| verb.is(Action))) {
            is_opponents_deed = opponent;
        }
        is_supposed |= is_denied || word.is_any(&[If, Otherwise]);
        (before, is_denied) = (Some(word), false);
    }
    false
}
