//! Strips what Markdown, word processors and habit put around an answer. Lines keep their numbers.

use std::ops::Range;

use crate::language::syntax::normalise;

/// Marks that come in pairs around a whole answer or line.
const WRAPPERS: &[(&str, &str)] = &[
    ("***", "***"),
    ("**", "**"),
    ("*", "*"),
    ("__", "__"),
    ("_", "_"),
    ("\"", "\""),
    ("'", "'"),
    ("$$", "$$"),
    ("$", "$"),
    ("\\(", "\\)"),
    ("\\[", "\\]"),
    ("\\boxed{", "}"),
    ("\\text{", "}"),
    ("\\textbf{", "}"),
    ("\\mathbf{", "}"),
    ("\\mathrm{", "}"),
    ("\\mathcal{", "}"),
];
const LABELS: &[&str] =
    &["answer:", "**answer:**", "**answer**:", "ans:", "solution:", "the answer is", "my answer is"];
/// Pictures that cannot doubt an answer.
const CHEERS: &str = "🙂😊😀😃😄😁😎👍🎉✅✓✔☺∎□■";
/// Nobody nests more wrappers, and each costs a pass over the text.
const MOST_LAYERS: usize = 8;

pub(crate) fn clean(answer: &str) -> String {
    let folded = with_signs_of_maths(&normalise(&with_typed_minus(answer)))
        .replace(|sign| sign == '`' || CHEERS.contains(sign), "")
        .replace(". . .", "...");
    let mut body = folded.trim();
    if let Some(rest) = LABELS.iter().find_map(|label| after_words(body, label)) {
        body = rest.strip_prefix(':').unwrap_or(rest);
    }
    let body = unwrapped(body);
    let skipped = &folded[..body.as_ptr().addr() - folded.as_ptr().addr()];
    let lines: Vec<String> = body.lines().map(|line| without_emphasis(unwrapped(line)).replace('$', "")).collect();
    "\n".repeat(skipped.matches('\n').count()) + &lines.join("\n")
}

/// Joins a dash that opens `$…$` to what follows, since no bullet stands there.
fn with_signs_of_maths(text: &str) -> String {
    let text = ["\\(", "\\[", "`"].into_iter().fold(text.to_owned(), |text, opening| {
        let pieces = text.split(opening).enumerate().map(|(at, piece)| {
            let rest = if opening == "`" { piece } else { piece.trim_start() };
            let opens = if opening == "`" { at % 2 == 1 } else { at > 0 };
            if opens && rest.starts_with("- ") { piece.replacen("- ", "-", 1) } else { piece.to_owned() }
        });
        Vec::from_iter(pieces).join(opening)
    });
    let mut is_inside = false;
    let pieces = text.split('$').enumerate().map(|(at, piece)| {
        is_inside ^= at > 0 && !piece.is_empty();
        if is_inside && piece.trim_start().starts_with("- ") { piece.replacen("- ", "-", 1) } else { piece.to_owned() }
    });
    Vec::from_iter(pieces).join("$")
}

/// Joins a true minus sign that opens a line, or follows its colon, to what it negates. It is never a bullet.
fn with_typed_minus(answer: &str) -> String {
    let join = |piece: &str| {
        if piece.trim_start().starts_with("− ") { piece.replacen("− ", "−", 1) } else { piece.to_owned() }
    };
    answer.split_inclusive(['\n', ':']).map(join).collect()
}

/// The text with these pieces replaced, if there are any. They come in order, and one that overlaps the last is skipped.
pub(crate) fn edited(text: &str, edits: impl IntoIterator<Item = (Range<usize>, String)>) -> Option<String> {
    let (mut changed, mut copied) = (None::<String>, 0);
    for (span, words) in edits {
        if span.start >= copied {
            changed.get_or_insert_default().extend([&text[copied..span.start], &words]);
            copied = span.end;
        }
    }
    changed.map(|changed| changed + &text[copied..])
}

/// Whether stars that [`clean`] takes for emphasis could be those of game values, as in `*2, 1*`.
pub(crate) fn drops_nimbers(answer: &str, cleaned: &str) -> bool {
    let singles = |text: &str| text.replace("**", "");
    let typed = singles(answer);
    let pieces = Vec::from_iter(typed.split('*'));
    let is_a_list = |piece: &&str| {
        piece.starts_with(|first: char| first.is_ascii_digit() || ";+|=".contains(first))
            && piece.contains(|sign: char| sign.is_whitespace() || ",;+-|=".contains(sign))
            && !piece.ends_with(char::is_whitespace)
    };
    let between = pieces.get(1..pieces.len() - 1).unwrap_or_default();
    between.iter().any(is_a_list) && singles(cleaned).matches('*').count() + 1 < pieces.len()
}

/// Whether ticks or bold type pick out fewer than so many pieces of the text, but some. [`clean`] drops both.
pub(crate) fn marks_only_some(answer: &str, pieces: usize) -> bool {
    let inner = unwrapped(answer);
    let ticks = inner.matches(|sign| CHEERS.contains(sign)).count();
    let only_cheers = ticks == 1 && inner.ends_with(|sign| CHEERS.contains(sign));
    (1..pieces).contains(&(inner.matches("**").count() / 2)) || (1..pieces).contains(&ticks) && !only_cheers
}

/// Whether the text is only labels, of which some but not all have a tick, emphasis or brackets of their own.
pub(crate) fn marks_only_some_labels(answer: &str, labels: &[String]) -> bool {
    let text = unwrapped(answer);
    let is_tick = |sign| CHEERS.contains(sign);
    let only_cheers = text.matches(is_tick).count() == 1 && text.ends_with(is_tick);
    let is_marked = |word: &str| {
        let (before, rest) = text.split_at(word.as_ptr().addr() - text.as_ptr().addr());
        let after = &rest[word.len()..];
        labels.iter().any(|label| label.eq_ignore_ascii_case(word)).then(|| {
            before.ends_with(['*', '_', '`', '(', '[']) && after.starts_with(['*', '_', '`', ')', ']'])
                || !only_cheers && after.trim_start_matches([' ', ')']).starts_with(is_tick)
        })
    };
    let words = text.split(|sign: char| !sign.is_alphanumeric());
    let words = words.filter(|word| !["", "and", "answer"].iter().any(|idle| idle.eq_ignore_ascii_case(word)));
    words
        .map(is_marked)
        .collect::<Option<Vec<_>>>()
        .is_some_and(|marks| marks.contains(&true) && marks.contains(&false))
}

/// The text without the emphasis, quotation marks and final full stop around it.
pub(crate) fn unwrapped(mut text: &str) -> &str {
    for _ in 0..MOST_LAYERS {
        text = text.trim();
        let inside = |&(open, close): &(&str, &str)| {
            let inner = text.strip_prefix(open)?.strip_suffix(close)?;
            // In `*3, *` and `"a" -> "b"` the outer marks are no pair.
            let is_pair = if open == close {
                !inner.contains(open)
                    && (!open.starts_with(['*', '_'])
                        || (inner.trim() == inner && !inner.ends_with(',') && !inner.starts_with(',')))
            } else {
                inner.find(close).is_none_or(|first| inner[..first].contains('{'))
            };
            (is_pair && !inner.is_empty()).then_some(inner)
        };
        match text.strip_suffix('.').filter(|rest| !rest.ends_with('.')).or_else(|| WRAPPERS.iter().find_map(inside)) {
            Some(inner) => text = inner,
            None => break,
        }
    }
    text.trim()
}

/// Drops the stars in `take **1** from 7`. Only stars that follow no operand can open emphasis: others multiply.
fn without_emphasis(line: &str) -> String {
    let (mut plain, mut rest, mut depth) = (String::new(), line, 0);
    while let Some(start) = rest.find('*') {
        plain += &rest[..start];
        depth += rest[..start].chars().map(depth_change).sum::<i32>();
        let (stars, after) = rest[start..].split_at(rest[start..].len() - rest[start..].trim_start_matches('*').len());
        let (inside, closing) = after.split_at(after.find('*').unwrap_or(after.len()));
        let before = plain.trim_end();
        let follows_word =
            before.len() < plain.len() && before.chars().rev().take(2).filter(char::is_ascii_alphabetic).count() == 2;
        let follows_operand =
            before.ends_with(|letter: char| letter.is_alphanumeric() || ")]}".contains(letter)) && !follows_word;
        // In `*3, *`, `*2 + *` and `{ *2 | 1* }` the stars are nimbers.
        let are_game_values = depth > 0
            && stars == "*"
            && inside.starts_with(|first: char| first.is_ascii_digit())
            && inside.contains([',', ';', '|', '+']);
        let is_snug = !inside.is_empty()
            && !are_game_values
            && inside.trim() == inside
            && !inside.ends_with([',', '+', '-', '|', '(', '{', '='])
            && !inside.starts_with([',', '|', ')', '}']);
        let is_bold = stars.len() > 1 && before.len() < plain.len();
        let closed = closing
            .strip_prefix(stars)
            .filter(|rest| !rest.starts_with(|letter: char| letter.is_alphanumeric() || letter == '('));
        let is_spaced = plain.is_empty() || plain.ends_with([' ', '(', '[', ':', '=']);
        (plain, rest) = match closed.filter(|_| is_snug && is_spaced && (is_bold || !follows_operand)) {
            Some(closed) => (plain + inside, closed),
            None => (plain + stars, after),
        };
    }
    plain + rest
}

/// What follows these words, if the text starts with them in any letter case.
pub(crate) fn after_words<'t>(text: &'t str, words: &str) -> Option<&'t str> {
    let (head, rest) = text.split_at_checked(words.len())?;
    let joins = words.ends_with(char::is_alphanumeric) && rest.starts_with(|c: char| c.is_alphanumeric() || c == '_');
    (head.eq_ignore_ascii_case(words) && !joins).then(|| rest.trim_start())
}

/// The text in lower case, without its spaces.
pub(crate) fn squeezed(text: &str) -> String {
    text.split_whitespace().collect::<String>().to_lowercase()
}

pub(crate) fn depth_change(c: char) -> i32 {
    i32::from(matches!(c, '(' | '[' | '{' | '⟨' | '〈')) - i32::from(matches!(c, ')' | ']' | '}' | '⟩' | '〉'))
}

/// The trimmed stretches between separators. `separator` sees the text before and from a place
/// outside brackets and quotes, and gives the length of a separator that starts there.
pub(crate) fn split(text: &str, separator: impl Fn(&str, &str) -> Option<usize>) -> Vec<Range<usize>> {
    let trimmed = |from: usize, to: usize| {
        let start = to - text[from..to].trim_start().len();
        start..start + text[start..to].trim_end().len()
    };
    let (mut pieces, mut start, mut depth, mut quoted) = (Vec::new(), 0, 0, false);
    for (at, c) in text.char_indices() {
        quoted &= c != '\n';
        if let Some(length) =
            (depth == 0 && !quoted && at >= start).then(|| separator(&text[..at], &text[at..])).flatten()
        {
            pieces.push(trimmed(start, at));
            start = at + length;
        }
        quoted ^= c == '"';
        depth = (depth + depth_change(c)).max(0);
    }
    pieces.push(trimmed(start, text.len()));
    pieces
}

/// Splits outside brackets. `separator` gives the length of one that starts at a byte of the text.
pub(crate) fn split_outside_brackets(text: &str, separator: impl Fn(usize) -> Option<usize>) -> Vec<&str> {
    let pieces = split(text, |before, _| separator(before.len()));
    pieces.into_iter().filter(|piece| !piece.is_empty()).map(|piece| &text[piece]).collect()
}

/// The entries of a list as people write one: with commas, semicolons, line ends or `and`.
pub(crate) fn listed(text: &str) -> Vec<&str> {
    split_outside_brackets(text, |at| match &text[at..] {
        rest if rest.starts_with([',', ';', '\n']) => Some(1),
        rest if rest.starts_with(" and ") => Some(4),
        _ => None,
    })
}

/// What lies between the brackets, if one pair encloses the whole text.
pub(crate) fn inside_brackets(text: &str) -> Option<&str> {
    let pairs = [('(', ')'), ('[', ']'), ('{', '}'), ('⟨', '⟩'), ('<', '>')];
    let inner = pairs.into_iter().find_map(|(open, close)| text.strip_prefix(open)?.strip_suffix(close))?;
    let depth = inner.chars().try_fold(0usize, |depth, letter| match letter {
        '<' | '>' if !text.starts_with('<') => Some(depth),
        '(' | '[' | '{' | '⟨' | '<' => Some(depth + 1),
        ')' | ']' | '}' | '⟩' | '>' => depth.checked_sub(1),
        _ => Some(depth),
    });
    (depth == Some(0)).then_some(inner.trim())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decoration_goes_and_notation_stays() {
        for (typed, meant) in [
            ("**“x = y”.**", "x = y"),
            ("Answer: $19$.", "19"),
            ("`*3`", "*3"),
            ("*3*", "3"),
            ("*3, *", "*3, *"),
            ("2**3**2", "2**3**2"),
            ("*x* = *y* mod **2**", "x = y mod 2"),
            ("x *y* (z) = *1*2", "x *y* (z) = *1*2"),
            ("1..", "1.."),
            ("take **1** from 7 🙂", "take 1 from 7"),
            ("- **(2, 5, 7)**", "- (2, 5, 7)"),
            ("{*, 1* | *}", "{*, 1* | *}"),
            ("{ *2 | -1* }", "{ *2 | -1* }"),
            ("[*2*, *1/2*] (*see 3, 4*)", "[2, 1/2] (see 3, 4)"),
            ("\\boxed{\\frac{1}{2}}", "\\frac{1}{2}"),
            ("\\text{a} + \\text{b}", "\\text{a} + \\text{b}"),
            ("\"a\" -> \"b\"", "\"a\" -> \"b\""),
            ("\n$$\nx = y\n$$", "\n\nx = y"),
            ("*(1, 2)*\n*(2, 1)*.", "(1, 2)\n(2, 1)"),
        ] {
            assert_eq!(clean(typed), meant, "from {typed:?}");
        }
    }
}
