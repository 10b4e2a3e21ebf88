//! Cuts text into words, numbers and signs, and looks each up in the table of words.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::words::{INFLECTED, Role, WORDS};
use crate::answers::text::depth_change;

/// No entry of the table has a longer word.
const LONGEST_WORD: usize = 24;
/// Signs of several characters. Each comes before any that it starts with.
const LONG_SIGNS: [&str; 15] =
    ["<=>", "==>", "-->", "=/=", "...", "..", "->", "=>", "<=", ">=", "!=", "==", ":=", "~~", "\\\\"];

/// The roles of each entry, as bits, and whether a longer entry starts with it.
static ENTRIES: LazyLock<FxHashMap<&str, (u64, bool)>> = LazyLock::new(|| {
    let mut entries = FxHashMap::<_, (u64, bool)>::default();
    for (roles, phrases) in WORDS {
        for phrase in phrases.split(", ") {
            entries.entry(phrase).or_default().0 |= bits(roles);
            phrase.match_indices(' ').for_each(|(end, _)| entries.entry(&phrase[..end]).or_default().1 = true);
        }
    }
    entries
});

fn bits(roles: &[Role]) -> u64 {
    roles.iter().fold(0, |bits, role| bits | 1 << *role as u64)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    /// English, or a long name.
    Word,
    /// A letter, or a name such as `u1` or `\omega`.
    Name,
    Number,
    Sign,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Token<'t> {
    pub text: &'t str,
    pub start: usize,
    pub shape: Shape,
    /// How many pairs of brackets it is strictly inside.
    pub depth: i32,
    /// Whether a space or the start of a line comes before it.
    pub spaced: bool,
    roles: u64,
}

impl Token<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    pub fn is(&self, role: Role) -> bool {
        self.is_any(&[role])
    }

    pub fn is_any(&self, roles: &[Role]) -> bool {
        self.roles & bits(roles) != 0
    }

    pub fn is_known(&self) -> bool {
        self.roles != 0 || self.spells(super::lists::PLAIN) || super::words::number(self.text).is_some()
    }

    /// Whether it is spelt as one of these, in any letter case.
    pub fn spells(&self, spellings: &[&str]) -> bool {
        spellings.iter().any(|spelling| self.text.eq_ignore_ascii_case(spelling))
    }

    /// `Player 1` can only be a player, where `first` may be a heap or a turn.
    pub fn says_player(&self) -> bool {
        self.text.to_ascii_lowercase().contains("player")
    }

    /// Whether it is English that the expression language lacks.
    pub fn is_prose(&self) -> bool {
        self.shape == Shape::Word && !self.is(Role::Maths)
    }

    pub fn ends_operand(&self) -> bool {
        matches!(self.shape, Shape::Name | Shape::Number) || self.text.ends_with([')', ']', '}', '⌋', '⌉', '⟩'])
    }
}

/// The tokens of a text, in which a phrase of the table is one. A line end is a sign.
pub(crate) fn tokens(text: &str) -> impl Iterator<Item = Token<'_>> {
    scan(text, true)
}

/// As [`tokens`], but word by word.
pub(crate) fn single_words(text: &str) -> impl Iterator<Item = Token<'_>> {
    scan(text, false)
}

pub(crate) fn has(text: &str, roles: &[Role]) -> bool {
    tokens(text).any(|token| token.is_any(roles))
}

/// What follows the first token, if that has one of these roles.
pub(crate) fn after<'t>(text: &'t str, roles: &[Role]) -> Option<&'t str> {
    tokens(text).next().filter(|first| first.is_any(roles)).map(|first| text[first.end()..].trim_start())
}

/// The text from the first token that fails the test.
pub(crate) fn skipping(text: &str, test: impl Fn(&Token) -> bool) -> &str {
    &text[tokens(text).find(|token| !test(token)).map_or(text.len(), |token| token.start)..]
}

/// The text up to the last token that fails the test.
pub(crate) fn dropping_last(text: &str, test: impl Fn(&Token) -> bool) -> &str {
    &text[..tokens(text).filter(|token| !test(token)).last().map_or(0, |token| token.end())]
}

/// Each way to cut the text at a token outside brackets: what is before, the token, and what is after.
pub(crate) fn cuts(text: &str, test: impl Fn(&Token) -> bool) -> impl Iterator<Item = (&str, Token<'_>, &str)> {
    let found = tokens(text).filter(move |token| token.depth == 0 && test(token));
    found.map(|token| (text[..token.start].trim(), token, text[token.end()..].trim()))
}

fn scan(text: &str, in_phrases: bool) -> impl Iterator<Item = Token<'_>> {
    let (mut at, mut depth) = (0, 0);
    std::iter::from_fn(move || {
        let start = text.len() - text[at..].trim_start_matches(|c: char| c.is_whitespace() && c != '\n').len();
        let rest = &text[start..];
        let first = rest.chars().next()?;
        let (mut length, mut shape) = leading(rest, first);
        let mut roles = 0;
        if shape != Shape::Number || in_phrases {
            let (phrase_length, found) = look_up(rest, length, in_phrases);
            if phrase_length > length || shape == Shape::Name && is_english(rest, length) {
                shape = Shape::Word;
            }
            // The letters `a` and `i` are words only in a sentence.
            (length, roles) = (phrase_length, if shape == Shape::Name && phrase_length == 1 { 0 } else { found });
        }
        let outer = depth;
        depth = (depth + depth_change(first)).max(0);
        let spaced = start > at || start == 0 || text[..start].ends_with('\n');
        at = start + length;
        Some(Token { text: &rest[..length], start, shape, depth: depth.min(outer), spaced, roles })
    })
}

/// The length and shape of the word, number or sign that starts the text.
fn leading(text: &str, first: char) -> (usize, Shape) {
    let run = |from: usize, test: fn(char) -> bool| text[from..].find(|c| !test(c)).map_or(text.len(), |n| from + n);
    let is_letter_at = |at: usize| text[at..].starts_with(char::is_alphabetic);
    if first.is_ascii_digit() {
        let digits = run(0, |c| c.is_ascii_digit());
        let is_rank = text.get(digits..digits + 2).is_some_and(|end| ["st", "nd", "rd", "th"].contains(&end));
        return if is_rank && !is_letter_at(digits + 2) { (digits + 2, Shape::Word) } else { (digits, Shape::Number) };
    }
    if first == '\\' && is_letter_at(1) {
        return (run(1, char::is_alphabetic), Shape::Name);
    }
    if !first.is_alphabetic() {
        let long = LONG_SIGNS.iter().find(|sign| text.starts_with(**sign));
        return (long.map_or(first.len_utf8(), |sign| sign.len()), Shape::Sign);
    }
    let is_here = |short: &&str| text.get(..short.len()).is_some_and(|start| start.eq_ignore_ascii_case(short));
    let abbreviation = ["i.e", "e.g", "s.t", "a.k.a", "b/c", "o/w", "n/a"].into_iter().find(is_here);
    if let Some(short) = abbreviation.filter(|short| !is_letter_at(short.len())) {
        return (short.len() + usize::from(text[short.len()..].starts_with('.')), Shape::Word);
    }
    let mut length = run(0, |c| c.is_alphanumeric() || c == '_');
    if text[length..].starts_with('\'') && is_letter_at(length + 1) {
        length = run(length + 1, char::is_alphabetic);
    }
    let letters = text[..length].chars().take_while(|c| c.is_alphabetic() || *c == '\'').take(2).count();
    (length, if letters > 1 { Shape::Word } else { Shape::Name })
}

/// Whether a lone `a` or `I` comes before a word that no variable could.
fn is_english(text: &str, length: usize) -> bool {
    const AFTER_A_VARIABLE: &str = "is are and or mod modulo xor div in if then else for when otherwise where with equals \
        divides plus minus times odd even finite infinite not must has to from by leaves since because so iff implies";
    let next = text[length..].strip_prefix(' ').unwrap_or_default();
    let word = &next[..next.find(|c: char| !c.is_alphabetic() && c != '-').unwrap_or(next.len())];
    let follows_variable = AFTER_A_VARIABLE.split(' ').any(|known| known.eq_ignore_ascii_case(word));
    let names_a_class = word.len() == 1 && next[1..].starts_with(" pos");
    match &text[..length] {
        "a" | "A" if names_a_class => true,
        "I" => word.len() > 1,
        "a" | "A" | "i" => word.len() > 1 && word.starts_with(char::is_alphabetic) && !follows_variable,
        _ => false,
    }
}

/// The length and roles of the longest entry that starts with the first `length` bytes.
fn look_up(text: &str, length: usize, in_phrases: bool) -> (usize, u64) {
    if length > LONGEST_WORD {
        return (length, 0);
    }
    let mut key = text[..length].trim_end_matches('.').to_lowercase();
    let mut entry = ENTRIES.get(&*key).copied().unwrap_or_default();
    let (mut found, mut end) = ((length, entry.0 | inflected(&key)), length);
    while entry.1 && in_phrases {
        let rest = text[end..].strip_prefix([' ', '-']).unwrap_or_default();
        let Some(first) = rest.chars().next().filter(|first| first.is_alphanumeric()) else { break };
        let (next, _) = leading(rest, first);
        if next > LONGEST_WORD {
            break;
        }
        (key, end) = (format!("{key} {}", rest[..next].to_lowercase()), end + 1 + next);
        entry = ENTRIES.get(&*key).copied().unwrap_or_default();
        if entry.0 != 0 {
            found = (end, entry.0);
        }
    }
    found
}

fn inflected(word: &str) -> u64 {
    let stems = ["s", "es", "d", "ed", "ing"].iter().filter_map(|ending| word.strip_suffix(ending));
    let with_e = word.strip_suffix("ing").map(|stem| format!("{stem}e"));
    let roles = stems.chain(with_e.as_deref()).filter(|stem| stem.len() > 2).filter_map(|stem| ENTRIES.get(stem));
    roles.fold(0, |all, entry| all | entry.0) & bits(&INFLECTED)
}
