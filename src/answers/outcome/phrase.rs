//! One phrase that says who wins.

use crate::answers::reader::Role::*;
use crate::answers::reader::lists;
use crate::answers::reader::{Misread, Shape, Token, Variants, after, dropping_last, has, tokens};
use crate::answers::text::after_words;
use crate::course::Conventions;
use crate::language::syntax::characters::look_alike_message;
use crate::language::value::{Outcome, OutcomeClass, brief};

pub(super) const LONGEST_PHRASE: usize = 10;
const DECORATION: &[&str] = &["-", "*", "_", "'", "\"", "{", "}", "#", "\\mathcal", "\\text", "\\mathrm", "\\mathbf"];

/// What one phrase says of the outcome.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Said {
    pub class: OutcomeClass,
    pub subject: Subject,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Subject {
    Position,
    /// A player's name and no more.
    Winner,
    Player {
        wins: bool,
    },
    /// `he`: the player who was named, or else the player to move.
    Pronoun {
        wins: bool,
    },
}

/// The text with `first player` and `second player` for the course's names, if they have at least so many letters.
pub(crate) fn by_turn(text: &str, conventions: &Conventions, shortest: usize) -> String {
    let names = conventions.players.iter().flatten().zip(["first player", "second player"]);
    let mut names: Vec<_> = names.filter(|(name, _)| name.chars().count() >= shortest).collect();
    names.sort_by_key(|(name, _)| std::cmp::Reverse(name.len()));
    let (mut plain, mut rest) = (String::new(), text);
    while let Some(letter) = rest.chars().next() {
        // A name of one letter keeps its capital in a sentence, where `a` is an article.
        let is_here = |name: &str| {
            after_words(rest, name).is_some() && (name.len() > 1 || text.len() == 1 || rest.starts_with(name))
        };
        match names.iter().find(|(name, _)| !plain.ends_with(char::is_alphanumeric) && is_here(name)) {
            Some((name, turn)) => {
                plain += turn;
                rest = rest[name.len()..].strip_prefix("'s").unwrap_or(&rest[name.len()..]);
            }
            None => {
                plain.push(letter);
                rest = &rest[letter.len_utf8()..];
            }
        }
    }
    plain
}

fn opposite(outcome: Outcome) -> Outcome {
    Outcome::losing_if(outcome == Outcome::Winning)
}

pub(super) fn either() -> Misread {
    Misread::unclear("This could mean either player.")
}

/// The words of a phrase that bear on its meaning. Every word must be known.
fn meaningful(text: &str) -> Result<Vec<Token<'_>>, Misread> {
    let (mut kept, mut before) = (Vec::new(), None::<Token>);
    for word in tokens(text) {
        let is_joint = before.is_some_and(|before| match word.text {
            ":" | "=" => before.spells(&["winner", "loser", "outcome"]),
            "\n" => before.is_any(&[Is, Not]),
            mark => mark == "!" && word.end() == text.len(),
        });
        let bears = [First, Second, Mover, Previous, Me, Opponent, Pronoun, Wins, Loses, ClassN, ClassP, Not];
        if word.is_any(&bears) || word.spells(&["n", "p", "w", "l"]) {
            kept.push(word);
        } else if !(is_joint
            || word.is_any(&[Filler, Is, Answer, Plays, Yes])
            || word.is(Also) && word.start == 0
            || word.spells(lists::THE_POSITION)
            || word.spells(DECORATION))
        {
            let foreign = word.text.chars().find_map(look_alike_message).filter(|_| word.shape == Shape::Name);
            return Err(Misread::new(
                foreign.unwrap_or_else(|| format!("`{}` is not understood here", brief(word.text))) + ".",
            ));
        }
        before = Some(word);
    }
    // In `No the second player wins`, `no` is a reply.
    if matches!(kept[..], [first, next, ..] if first.is(No) && first.start == 0 && !next.is(Wins)) {
        kept.remove(0);
    }
    if kept.last().is_some_and(|last| last.is(Not)) && kept.len() > 1 { Err(either()) } else { Ok(kept) }
}

/// Reads a phrase with no comma or link in it.
pub(crate) fn phrase(text: &str, conventions: &Conventions) -> Result<Said, Misread> {
    let own = tokens(text).find(|word| Variants::of(conventions).include(word));
    let text = &own.map_or(text.to_owned(), |own| format!("{} {}", &text[..own.start], &text[own.end()..]));
    let words: Vec<Token> = tokens(text).collect();
    let side = |word: &Token| {
        [["left", "l", "positive"], ["right", "r", "negative"]].iter().position(|names| word.spells(names))
    };
    let is_wider = |word: &&Token| word.is(Draw) || word.text == "D" || conventions.is_partisan && side(word).is_some();
    // With more than two outcomes, to deny one names none.
    if conventions.classes().count() > 2 && words.iter().any(|word| word.is(Not) && !(word.is(No) && word.start == 0)) {
        return Err(Misread::unclear("This leaves more than one outcome open."));
    }
    let Some(word) = words.iter().find(is_wider) else { return by_turns(text, conventions.winning_means) };
    let (before, after) = (&text[..word.start], &text[word.end()..]);
    let rest = format!("{} {after}", dropping_last(before, |it| it.spells(&["a"])));
    let others = meaningful(&rest)?;
    let is_agreement = word.text == "right" && others.is_empty() && !before.is_empty();
    let is_of_one_turn = words.iter().any(|word| word.is(GoodMove) || word.spells(&["starting", "move", "start"]));
    match side(word) {
        None if others.iter().all(|other| other.is(No)) => {
            Ok(Said { class: OutcomeClass::Draw, subject: Subject::Position })
        }
        // `Left wins going first` says nothing of going second.
        Some(side) if others.iter().all(|other| other.is_any(&[Wins, Loses])) && !is_agreement && !is_of_one_turn => {
            let Said { class, subject } = by_turns(&format!("{before} first player {after}"), Outcome::Winning)?;
            let is_left = (side == 0) == (class == OutcomeClass::Next);
            Ok(Said { class: if is_left { OutcomeClass::Left } else { OutcomeClass::Right }, subject })
        }
        _ => Err(either()),
    }
}

/// The text without `whoever starts`, which goes without saying of a side.
pub(super) fn without_starter(text: &str) -> String {
    let Some(side) = tokens(text).find(|word| word.spells(&["left", "right"])) else { return text.to_owned() };
    let small = text.to_ascii_lowercase();
    let phrases = lists::WHOEVER.iter().flat_map(|lead| lists::STARTS.iter().map(move |verb| format!("{lead} {verb}")));
    let found = phrases
        .chain(lists::EITHER_TURN.iter().map(|it| (*it).to_owned()))
        .find_map(|phrase| Some((small.find(&phrase)?, phrase.len())));
    // In `whoever starts, so Left`, it names a winner of its own.
    let leads_in = |rest: &str| rest.strip_prefix(',').is_some_and(|rest| after(rest, &[Therefore, Because]).is_none());
    match found {
        Some((at, length)) if at > side.start || leads_in(&text[at + length..]) => {
            format!("{}{}", &text[..at], &text[at + length..])
        }
        _ => text.to_owned(),
    }
}

/// Whether words that are idle one by one make a phrase speak of something other than best play from this position.
fn strays(text: &str) -> bool {
    let all: Vec<Token> = tokens(text).collect();
    let says = |spellings: &[&str]| all.iter().any(|word| word.spells(spellings));
    let is_of_another = |pair: &[Token]| {
        pair[0].spells(&["first", "second", "next", "previous", "final", "all"])
            && pair[1].spells(&["position", "positions", "case", "game", "move"])
    };
    let names_nobody = !has(text, &[First, Second, Mover, Previous, Me, Opponent, Pronoun, ClassN, ClassP])
        && says(&["player", "players", "whoever", "winner", "loser"])
        && !says(&["n", "p"]);
    let is_weak = match all.iter().skip(1).any(|word| word.is(Not)) || says(&["not"]) {
        true => says(&["only", "unique", "certainly", "definitely", "surely", "have to", "need to"]),
        false => says(&["can"]) && has(text, &[Loses]) && !says(&["only"]),
    };
    let is_supposed = all.first().is_some_and(|first| first.spells(&["for"])) && says(&["to win", "to lose"]);
    let is_a_wish = says(&["needs to", "wants to"]) && has(text, &[Wins, Loses]);
    let is_a_question =
        matches!(all[..], [verb, the, ..] if verb.spells(&["does", "can", "will", "would"]) && the.spells(&["the"]));
    // In `wins the second`, what is second is no player.
    let has_object = |run: &[Token]| run[0].is(Verb) && run[1].spells(&["the"]) && run[2].spells(&["first", "second"]);
    all.windows(2).any(is_of_another)
        || all.windows(3).any(has_object)
        || is_a_question
        || is_supposed
        || says(&["becomes"])
        || names_nobody
        || is_weak
        || is_a_wish
}

/// A phrase about the first or the second player. `winning_means` is what "winning" says when neither is named.
fn by_turns(text: &str, winning_means: Outcome) -> Result<Said, Misread> {
    use Outcome::{Losing, Winning};
    let words = meaningful(text)?;
    if strays(text) {
        return Err(either());
    }
    let any = |roles: &[_], letter: &str| words.iter().any(|word| word.is_any(roles) || word.spells(&[letter]));
    let (wins, loses) = (any(&[Wins], "w"), any(&[Loses], "l"));
    let named = match (any(&[First], ""), any(&[Second, Previous], "")) {
        (true, true) => return Err(either()),
        // In `the first player's opponent`, the player named is not the one meant.
        (true, _) | (_, true) if any(&[Opponent], "") => return Err(either()),
        (false, false) if any(&[Opponent], "") => Some(Losing),
        (false, false) => (any(&[Mover], "") || any(&[Me], "") && any(&[Verb], "")).then_some(Winning),
        (first, _) => Some(Outcome::losing_if(!first)),
    };
    let is_a_class = |word: &Token| {
        let mut parts = word.text.split([' ', '-']).map(str::to_lowercase);
        parts.all(|part| ["winning", "losing", "loosing", "position", "positions"].contains(&&*part))
    };
    let is_everyday = words.iter().any(|word| word.is(Pronoun) || word.is_any(&[Wins, Loses]) && !is_a_class(word));
    let usual = if is_everyday { Winning } else { winning_means };
    // A second player who is in a P-position is the one to move there.
    let is_placed = tokens(text).any(|word| word.spells(&["in", "at", "on", "has"]));
    if named == Some(Losing) && !wins && !loses && any(&[ClassP], "p") && is_placed {
        return Err(either());
    }
    let in_words = match (wins, loses) {
        (true, true) => return Err(either()),
        (true, false) => Some(named.unwrap_or(usual)),
        (false, true) => Some(opposite(named.unwrap_or(usual))),
        (false, false) => named,
    };
    let classes = [(any(&[ClassN], "n"), Winning), (any(&[ClassP], "p"), Losing)];
    let said: Vec<Outcome> =
        classes.into_iter().filter_map(|(is_said, class)| is_said.then_some(class)).chain(in_words).collect();
    let denials = words.iter().filter(|word| word.is(Not)).count();
    let outcome = match (denials, &said[..]) {
        (_, []) => return Err(Misread::new("This does not say who wins.")),
        (0, [first, others @ ..]) if others.iter().all(|other| other == first) => *first,
        (1, [only]) => opposite(*only),
        _ => return Err(either()),
    };
    let subject = match (named, wins || loses) {
        (Some(_), false) if denials == 0 => Subject::Winner,
        (Some(player), _) => Subject::Player { wins: player == outcome },
        (None, true) if any(&[Pronoun], "") => Subject::Pronoun { wins: outcome == Winning },
        (None, _) => Subject::Position,
    };
    Ok(Said { class: outcome.into(), subject })
}
