//! The English inside a move, by the reader's table of words.

use crate::answers::reader::Role::*;
use crate::answers::reader::lists;
use crate::answers::reader::words::number;
use crate::answers::reader::{Shape, Token, dropping_last, has, single_words, tokens};

/// Runs of letters and of digits, in lower case.
pub(super) fn words(text: &str) -> Vec<String> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}

/// Whether a word may lead up to a move, as each of `The only winning move is to` does.
fn leads_in(word: &Token) -> bool {
    let names_the_mover = word.is_any(&[First, Mover]) && word.says_player();
    let roles = [Filler, Is, Answer, GoodMove, Leave, Plays, Pronoun, Yes, Also];
    word.is_prose()
        && !word.spells(&["from", "in", "right", "starting"])
        && !word.is_any(&[Take, Then])
        && (word.is_any(&roles) || names_the_mover || word.spells(lists::AROUND_A_MOVE))
}

/// Whether the text only leads up to a move, as `Winning moves:` and `Yes` do.
pub(super) fn is_lead_in(text: &str) -> bool {
    tokens(text).all(|word| leads_in(&word) || word.text == ":")
}

/// Whether the text says that there is no move, and nothing else.
pub(crate) fn means_none(text: &str) -> bool {
    let is_idle = |word: &Token| {
        word.is_any(&[Filler, Is, Answer])
            || word.spells(&["exist", "exists", "possible", "available", "position", ".", "!", ":"])
            || word.is(First)
    };
    if tokens(text).any(|word| word.spells(&["unique"]) || word.spells(&["i found"]) && word.start > 0) {
        return false;
    }
    let text =
        text.rsplit_once(" from ").filter(|(_, start)| tokens(start).count() == 1).map_or(text, |(said, _)| said);
    let said: Vec<Token> = tokens(text).filter(|word| !is_idle(word)).take(4).collect();
    match said[..] {
        [only] => only.is_any(&[NoMove, No]),
        [zero, good] if zero.spells(&["0", "zero"]) => {
            good.is(GoodMove) && good.text.ends_with("moves") && good.start == zero.end() + 1
        }
        [no, good] => no.is(Not) && good.is(GoodMove) || no.is(GoodMove) && good.is(NoMove),
        _ => false,
    }
}

/// Whether numbers are worked on, as in `31 mod 7` and `1 - 12`.
pub(super) fn is_calculation(text: &str) -> bool {
    let is_sign = |word: &Token| word.spells(&["-", "/", ".", "%", "⊕", "xor", "mod", "modulo"]);
    tokens(text).zip(tokens(text).skip(1)).any(|(sign, next)| is_sign(&sign) && next.shape == Shape::Number)
}

/// Whether the text is `28 from 31`, which by itself says what is taken.
pub(super) fn is_number_from(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit()) && text.contains(" from ")
}

/// The `28 from 31` of `move to 28 from 31`.
pub(super) fn after_going_to(text: &str) -> Option<&str> {
    let verb =
        tokens(text).next().filter(|word| word.spells(&["to"]) || word.is(Leave) && word.text.ends_with(" to"))?;
    Some(text[verb.end()..].trim_start()).filter(|rest| is_number_from(rest))
}

/// The move without words such as `I would move to` or `Move 2:` before it, or `counters left` after it.
pub(super) fn without_lead_in(text: &str) -> &str {
    let mut rest = text;
    while let Some(word) = tokens(rest).next().filter(leads_in) {
        let after = rest[word.end()..].trim_start();
        // `Move 2:` numbers a move, but `4:4` is one.
        let is_apart = |rest: &&str| after.starts_with(':') || !rest.starts_with(|c: char| c.is_ascii_digit());
        let numbered = after.trim_start_matches(|c: char| c.is_ascii_digit()).strip_prefix(':').filter(is_apart);
        let after = numbered.map_or(after, str::trim_start);
        // `Rook(c3)` is a position, and `start → b` joins two nodes.
        let says_what_is_left = word.spells(&["to"]) || word.is(Leave) && !word.spells(&["pick", "choose", "say"]);
        if says_what_is_left && is_number_from(after)
            || word.spells(&["leave", "leaves"]) && after.contains("row ") && after.contains("col")
            || after.starts_with('(') && word.spells(&["rook"])
            || after.starts_with(['→', ',', '+'])
            || after.is_empty()
        {
            break;
        }
        rest = after;
    }
    if let [verb, the, piece, to, target] = Vec::from_iter(single_words(rest).take(5))[..]
        && verb.spells(&["slide", "slides", "push", "pushes"])
        && the.spells(&["the"])
        && piece.spells(&["token", "counter", "button", "piece", "rook", "queen"])
        && to.spells(&["to"])
    {
        rest = &rest[target.start..];
    }
    // `Slide it 4 squares right to (5, 1)` ends in the whole position.
    if let Some((deed, to)) = rest
        .rsplit_once(" to (")
        .filter(|(deed, _)| !deed.contains(',') && !has(deed, &[Not, Or, And, But, Doubt]))
        .filter(|(deed, _)| ["slide ", "push ", "shift "].iter().any(|verb| deed.to_lowercase().starts_with(verb)))
    {
        return &rest[deed.len() + " to ".len()..][..to.len() + 1];
    }
    let trails = |word: &Token| {
        word.is_prose()
            && (word.is_any(&[Counter, Is, GoodMove, Answer])
                || word.spells(&["left", "remaining"]) && !is_number_from(rest)
                || word.spells(&["wins", "works", "the", "a", "only", "instead of"]))
    };
    let is_a_deed = has(rest, &[Take, Change, Bite]);
    Some(dropping_last(rest.trim_start(), |word| trails(word) && !(is_a_deed && word.is(Counter))))
        .filter(|kept| !kept.is_empty())
        .unwrap_or(rest)
}

/// The text without `ignored` words and names of counters, and with small numbers in digits.
pub(super) fn essentials(text: &str, ignored: &[&str]) -> String {
    let kept = text.split_whitespace().filter(|word| {
        !(ignored.contains(&&*word.to_lowercase()) || word.chars().all(char::is_alphabetic) && has(word, &[Counter]))
    });
    kept.map(|word| number(word).map_or_else(|| word.to_owned(), |n| n.to_string())).collect::<Vec<_>>().join(" ")
}

/// The form in which `say` wordings are compared: letter case, spacing, stops and idle words do not count.
pub(super) fn wording_key(text: &str) -> String {
    let mut key = String::new();
    let mut separated = false;
    let kept = text.split_inclusive(' ').filter(|word| {
        !lists::IDLE_IN_A_WORDING
            .iter()
            .any(|idle| word.strip_suffix(' ').is_some_and(|word| word.eq_ignore_ascii_case(idle)))
    });
    let kept = kept.map(|word| match word {
        "adding " | "adds " => "add ",
        "taking " | "takes " => "take ",
        _ => word,
    });
    for c in kept.flat_map(str::chars).flat_map(char::to_lowercase) {
        if c.is_whitespace() || ",.;:!\"'’".contains(c) {
            separated = true;
            continue;
        }
        if separated && c.is_ascii_digit() && key.ends_with(|last: char| last.is_ascii_digit()) {
            key.push(' ');
        }
        key.push(c);
        separated = false;
    }
    key
}

/// A wording's key with its numbers blanked, which the other moves of its rule share.
pub(super) fn wording_pattern(key: &str) -> String {
    let mut pattern: Vec<char> = key.chars().map(|c| if c.is_ascii_digit() { '#' } else { c }).collect();
    pattern.dedup_by(|a, b| *a == '#' && *b == '#');
    pattern.into_iter().collect()
}
