//! Characters as phones and word processors produce them, folded to the ones that were meant.
//!
//! Folding never changes a meaning: raised and lowered digits, `½` and letters of other alphabets
//! stay as they are.

use std::borrow::Cow;

use unicode_normalization::char::decompose_compatible;

use crate::language::term::Span;

/// What LaTeX and Markdown both write with a backslash before it, and mean the same by.
pub(crate) const ESCAPED: [char; 7] = ['_', '*', '%', '&', '{', '}', '<'];

/// How much is folded. Each level includes those before it.
///
/// Students' draws are hashes of text at the first two levels, and so are answers' fingerprints.
/// What those two fold must therefore never change.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Folding {
    Exercise,
    Sheet,
    Id,
    Expression,
}

/// The one table of folded characters: the level that first folds each, and what it becomes.
fn fold_into(folded: &mut String, character: char, level: Folding) {
    use Folding::*;
    let (first_level, plain) = match character {
        '\u{a0}' => (Exercise, " "),
        '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{feff}' => (Sheet, ""),
        '\u{85}' | '\u{2028}' | '\u{2029}' => (Sheet, "\n"),
        _ if !character.is_ascii() && character.is_whitespace() => (Sheet, " "),
        '\u{2010}'..='\u{2015}' | '−' => (Id, "-"),
        '\u{200c}' | '\u{200d}' | '\u{202a}'..='\u{202e}' | '\u{2061}'..='\u{2069}' => (Expression, ""),
        '\u{fe00}'..='\u{fe0f}' => (Expression, ""),
        '﹣' | '➖' => (Expression, "-"),
        '‘' | '’' | '‚' | '‛' | '′' | 'ʼ' => (Expression, "'"),
        '“' | '”' | '„' | '‟' | '«' | '»' => (Expression, "\""),
        '、' => (Expression, ","),
        '。' => (Expression, "."),
        '【' => (Expression, "["),
        '】' => (Expression, "]"),
        '∗' => (Expression, "*"),
        '∕' | '⁄' => (Expression, "/"),
        '∶' => (Expression, ":"),
        // Ellipses, italic h, curly phi, full-width forms and mathematical alphabets.
        '‥' | '…' | 'ℎ' | 'ℓ' | 'ϕ' | '\u{ff01}'..='\u{ff5e}' | '\u{1d400}'..='\u{1d7ff}' if level == Expression =>
        {
            return decompose_compatible(character, |plain| folded.push(plain));
        }
        _ => return folded.push(character),
    };
    if level >= first_level { folded.push_str(plain) } else { folded.push(character) }
}

pub(crate) fn fold(text: &str, level: Folding) -> Cow<'_, str> {
    if text.is_ascii() {
        return Cow::Borrowed(text);
    }
    let mut folded = String::with_capacity(text.len());
    text.chars().for_each(|character| fold_into(&mut folded, character, level));
    Cow::Owned(folded)
}

/// Folds dashes, quotes, spaces, full-width and styled characters, and drops invisible ones.
pub(crate) fn normalise(text: &str) -> Cow<'_, str> {
    fold(text, Folding::Expression)
}

/// The text without the spaces and invisible characters around it.
pub(crate) fn trim_invisible(text: &str) -> &str {
    text.trim_matches(|character: char| fold(character.encode_utf8(&mut [0; 4]), Folding::Sheet).trim().is_empty())
}

pub(crate) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

pub(crate) fn unix_line_ends(text: &str) -> String {
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.to_owned() }
}

/// The characters with their offsets, less the backslash before any of [`ESCAPED`].
fn unescaped_chars(text: &str) -> impl Iterator<Item = (usize, char)> {
    text.char_indices().filter(|&(offset, character)| character != '\\' || !text[offset + 1..].starts_with(ESCAPED))
}

pub(crate) fn unescape(text: &str) -> String {
    unescaped_chars(text).map(|(_, character)| character).collect()
}

/// Normalised and unescaped text that knows where each of its bytes came from.
pub(super) struct Folded<'a> {
    pub text: Cow<'a, str>,
    /// The source of each byte, and then of the end. Empty when nothing was changed.
    origins: Vec<usize>,
}

impl Folded<'_> {
    pub fn new(source: &str) -> Folded<'_> {
        if source.is_ascii() && !source.contains('\\') {
            return Folded { text: Cow::Borrowed(source), origins: Vec::new() };
        }
        let (mut text, mut origins) = (String::new(), Vec::new());
        for (offset, character) in unescaped_chars(source) {
            fold_into(&mut text, character, Folding::Expression);
            origins.resize(text.len(), offset);
        }
        origins.push(source.len());
        Folded { text: Cow::Owned(text), origins }
    }

    pub fn source_span(&self, start: usize, end: usize) -> Span {
        let origin = |offset: usize| self.origins.get(offset).copied().unwrap_or(offset);
        Span { start: origin(start), end: origin(end) }
    }
}

/// The plain character for a raised one.
pub(super) fn raised(character: char) -> Option<char> {
    counterpart(character, "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ", "0123456789+-()abcdefghijklmnoprstuvwxyz")
}

/// Whether it is one of Unicode's raised or lowered letters, which start no name.
pub(super) fn is_small_letter(character: char) -> bool {
    matches!(character, '\u{2b0}'..='\u{2e4}' | '\u{1d2c}'..='\u{1d6a}' | '\u{1d9b}'..='\u{1dbf}' | 'ₐ'..='ₜ')
}

/// The plain character for a lowered digit.
pub(super) fn lowered(character: char) -> Option<char> {
    counterpart(character, "₀₁₂₃₄₅₆₇₈₉", "0123456789")
}

/// The alphabet of a letter that passes for a Latin one, and that Latin letter.
pub(super) fn look_alike(letter: char) -> Option<(&'static str, char)> {
    let cyrillic = counterpart(letter, "аеорсухкіјѕАВЕКМНОРСТУХІ", "aeopcyxkijsABEKMHOPCTYXI");
    let greek = counterpart(letter, "ονχκΑΒΕΖΗΙΚΜΝΟΡΤΥΧ", "ovxkABEZHIKMNOPTYX");
    cyrillic.map(|latin| ("Cyrillic", latin)).or(greek.map(|latin| ("Greek", latin)))
}

pub(crate) fn look_alike_message(letter: char) -> Option<String> {
    let ((alphabet, twin), code) = (look_alike(letter)?, u32::from(letter));
    Some(format!("`{letter}` is a {alphabet} letter (U+{code:04X}) that looks like the Latin `{twin}`"))
}

fn counterpart(character: char, from: &str, to: &str) -> Option<char> {
    if character.is_ascii() {
        return None;
    }
    from.chars().zip(to.chars()).find(|(special, _)| *special == character).map(|(_, plain)| plain)
}
