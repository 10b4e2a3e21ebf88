//! Cuts an answer into lines, items and the sides of arrows. Nothing is cut inside brackets.

use std::ops::Range;

use crate::answers::text::{depth_change, split};
use crate::language::syntax::characters::{normalise, unescape};

/// What every spelling of an arrow becomes.
pub(super) const ARROW: &str = "→";

/// A spelling comes before any that it contains.
#[rustfmt::skip]
const ARROWS: &[&str] = &[
    "\\longrightarrow", "\\rightarrow", "\\Rightarrow", "\\mapsto", "\\to", "|->", "--->", "-->", "==>", "->", "=>",
    "⟶", "⇒", "⟹", "↦", "➔", "➜", "➝", "➞", "⭢", "🡪",
];

/// Evens out arrows and punctuation, and drops bullets and numbering. Lines keep their places.
pub(super) fn tidy(text: &str) -> String {
    let mut text = unescape(&normalise(text).replace(['$', '`'], "").replace(['\t', '\r'], " "));
    for arrow in ARROWS {
        if text.contains(arrow) {
            text = text.replace(arrow, ARROW);
        }
    }
    text.split('\n').zip(1..).map(without_bullet).collect::<Vec<_>>().join("\n")
}

fn without_bullet((line, number): (&str, usize)) -> &str {
    let line = line.trim();
    let Some((first, rest)) = line.split_once(' ') else { return line.trim_start_matches('•') };
    let rest = rest.trim_start();
    let is_counter = |label: &str| {
        matches!(label, "ii" | "iii" | "iv")
            || label.parse().is_ok_and(|counter: usize| counter <= number)
            || label.len() == 1 && label.bytes().all(|b| b.is_ascii_lowercase())
    };
    let in_brackets = first.strip_prefix('(').and_then(|label| label.strip_suffix(')'));
    let is_bullet = matches!(first, "-" | "*" | "+" | "•" | "·")
        || first.strip_suffix(['.', ')']).is_some_and(is_counter)
        || in_brackets.is_some_and(|label| is_counter(label) && !label.starts_with(|c: char| c.is_ascii_digit()));
    if is_bullet && !rest.starts_with(['→', '+', ',', ':']) { rest } else { line }
}

/// The length of whichever of `words` starts `rest` as a whole word, in any letter case.
pub(super) fn word_at(before: &str, rest: &str, words: &[&str]) -> Option<usize> {
    let joins = |c: char| c.is_alphanumeric() || c == '_';
    if before.ends_with(joins) {
        return None;
    }
    let is_here = |word: &str| {
        rest.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word))
            && !rest[word.len()..].starts_with(joins)
    };
    words.iter().find(|word| is_here(word)).map(|word| word.len())
}

/// The text on either side of one of `words`, if exactly one occurs.
pub(super) fn around<'t>(text: &'t str, words: &[&str]) -> Option<(&'t str, &'t str)> {
    match &split(text, |before, rest| word_at(before, rest, words))[..] {
        [left, right] => Some((&text[left.clone()], &text[right.clone()])),
        _ => None,
    }
}

/// What follows one of `words` at the start.
pub(super) fn after<'t>(text: &'t str, words: &[&str]) -> Option<&'t str> {
    word_at("", text, words).map(|length| text[length..].trim_start())
}

/// What lies between line ends and semicolons, each with its line from 0.
pub(super) fn statements(text: &str) -> Vec<(usize, &str)> {
    let (mut line, mut counted) = (0, 0);
    let pieces = split(text, |_, rest| rest.starts_with(['\n', ';']).then_some(1));
    let numbered = pieces.into_iter().filter(|piece| !piece.is_empty()).map(|piece| {
        line += text[counted..piece.start].matches('\n').count();
        counted = piece.start;
        (line, &text[piece])
    });
    numbered.collect()
}

/// The items of a list, as in `a, b and c`, `4 2` or `(1, 2) (2, 1)`.
pub(super) fn items(text: &str) -> Vec<Range<usize>> {
    let mut pieces = split(text, |before, rest| {
        // In `(3, 5, 6) (3 xor 5)` the second bracket is a remark.
        let opens_tuple = |rest: &str| {
            rest.strip_prefix(" (").and_then(|inside| inside.split([',', '(', ')']).next()).is_some_and(|first| {
                let is_calculation = ["xor", "mod", "⊕", " - "].iter().any(|sign| first.contains(sign));
                first.starts_with(|c: char| c.is_ascii_digit()) && !is_calculation
            })
        };
        // The space in `1 000` groups digits.
        let opens_number =
            matches!(rest.as_bytes(), [b' ', b'1'..=b'9', ..] | [b' ', b'0'] | [b' ', b'0', b' ' | b',', ..]);
        let is_mark = rest.starts_with([',', '&'])
            || before.ends_with(|c: char| c.is_ascii_digit()) && opens_number
            || before.ends_with(')') && opens_tuple(rest);
        is_mark.then_some(1).or_else(|| word_at(before, rest, &["and", "or"]))
    });
    pieces.retain(|piece| !piece.is_empty());
    pieces
}

/// The sides of `a → b`, or of `a to b` where there is no arrow.
pub(super) fn sides(text: &str) -> Vec<&str> {
    let mut pieces = split(text, |_, rest| rest.starts_with(ARROW).then_some(ARROW.len()));
    if pieces.len() == 1 {
        pieces = split(text, |before, rest| word_at(before, rest, &["to", "becomes"]).filter(|_| !before.is_empty()));
    }
    pieces.into_iter().map(|piece| &text[piece]).collect()
}

/// Where the bracket that ends the text opens.
pub(super) fn last_group(text: &str) -> Option<usize> {
    let mut depth = 0;
    for (at, c) in text.char_indices().rev() {
        depth += depth_change(c);
        if depth >= 0 {
            return (depth_change(c) > 0 && depth == 0).then_some(at);
        }
    }
    None
}

/// What is inside, if one pair of brackets encloses the whole text.
pub(super) fn inside_brackets(text: &str) -> Option<&str> {
    let mut inner = text.chars();
    (last_group(text) == Some(0) && inner.next().is_some() && inner.next_back().is_some())
        .then(|| inner.as_str().trim())
}

/// The text without a full stop or the quotation marks around it.
pub(super) fn unquoted(text: &str) -> &str {
    let text = text.trim().trim_end_matches(['.', '!']).trim_end();
    let within = |mark: char| text.strip_prefix(mark)?.strip_suffix(mark).filter(|inner| !inner.contains(mark));
    within('"').or_else(|| within('\'')).map_or(text, str::trim)
}
