//! What is only layout in a proof: indentation, bullets, line numbers, comments and full stops.

use super::piece::Piece;
use crate::language::syntax::{check_name, normalise};
use crate::language::value::Name;

const TAB_STOP: usize = 4;
const BULLETS: [&str; 4] = ["- ", "* ", "• ", "+ "];
const OPENINGS: [&str; 3] = ["proof of the claim", "proof of claim", "proof"];
const CLOSINGS: [&str; 11] =
    ["∎", "□", "■", "◻", r"\qed", r"\square", r"\blacksquare", "as required", "as claimed", "as desired", "as needed"];
/// After a comma or `and`, each of these starts a sentence of its own.
pub(super) const JOINTS: [&str; 5] = ["so", "hence", "thus", "therefore", "whence"];
/// These do so only after `and`, because of `for contradiction, suppose F`.
const ORDERS: [&str; 3] = ["suppose", "assume", "let"];
const LATEX_RELATIONS: [&str; 10] = ["le", "leq", "leqslant", "lt", "ge", "geq", "geqslant", "gt", "ne", "neq"];
const QUANTIFIERS: [&str; 5] = ["forall", "for all", "exists", r"\forall", r"\exists"];
/// A quantifier after one of these starts a formula, unlike those of `there exists` and `F for all x`.
const BEFORE_FORMULAS: [&str; 16] = [
    "not", "and", "or", "implies", "iff", "have", "claim", "assume", "suppose", "that", "with", "show", "suffices",
    "so", "then", "hence",
];
const CONTRADICTIONS: [&str; 3] = ["which is a contradiction", "a contradiction", "which is absurd"];

/// One line of the answer.
pub(super) struct Row {
    pub indent: usize,
    pub numeral: Option<Name>,
    /// Its bullet could be a minus sign.
    pub has_dash: bool,
    pub text: String,
}

pub(super) fn rows(answer: &str) -> Vec<Row> {
    let read = |is_numbered| Vec::from_iter(answer.lines().map(|raw| row(raw, is_numbered)));
    let rows = read(true);
    if rows.iter().any(|row| row.numeral.as_deref() == Some("1")) { rows } else { read(false) }
}

fn row(raw: &str, is_numbered: bool) -> Row {
    let folded = normalise(raw);
    let code = folded.split('#').next().unwrap_or_default();
    let (mut indent, mut text) = (width(code), code.trim());
    let numeral = numbered(text, is_numbered).map(|(numeral, rest)| {
        // Numbers may be aligned on either side, and the indentation may come after them.
        let after = width(rest).saturating_sub(1);
        (indent, text) = (indent - indent % 2 + after - after % 2, rest.trim_start());
        numeral.into()
    });
    let has_dash = text.starts_with("- ");
    let text = BULLETS.iter().find_map(|bullet| text.strip_prefix(bullet)).unwrap_or(text);
    // In `$a$$b$`, one formula ends where the next begins.
    let text = if text.replace("$$", "").contains('$') { text.to_owned() } else { text.replace("$$", "$") };
    let text = unmarked(&unmarked(&text, '$'), '`');
    Row { indent, numeral, has_dash, text: text.replace('"', "").replace("\\_", "_") }
}

/// The text without a mark that encloses formulas. Comparisons side by side, as in `$x > 0$ $y > 0$`, are joined
/// by `and`, or else they would run together through `0 * y`.
fn unmarked(text: &str, mark: char) -> String {
    let parts = Vec::from_iter(text.split(mark));
    let is_joint = |at: usize| match parts.get(at.saturating_sub(1)..at + 2) {
        Some(&[before, gap, after]) if at.is_multiple_of(2) => {
            gap.trim().is_empty() && is_comparison(before) && is_comparison(after)
        }
        _ => false,
    };
    let written = |(at, &part): (usize, &&str)| match at {
        _ if is_joint(at) => " and ".to_owned(),
        1.. if is_joint(at - 1) || is_joint(at + 1) => format!("({part})"),
        _ => part.to_owned(),
    };
    parts.iter().enumerate().map(written).collect()
}

/// Whether it has a relation, and an operand at each end.
fn is_comparison(text: &str) -> bool {
    let piece = Piece::new(text);
    let is_command = |word: &Piece| text[..word.start].ends_with('\\');
    let is_operand =
        |word: Piece| !is_command(&word) && (word.text.starts_with(char::is_numeric) || check_name(word.text).is_ok());
    let last = piece.words().last().filter(|word| word.span().end == piece.span().end);
    let ends_in_prose =
        || Piece::new(piece.text.trim_end_matches('}')).ends(&[&BEFORE_FORMULAS[..], &["if"]].concat()).is_some();
    (text.contains(['=', '<', '>', '≤', '≥', '≠'])
        || piece.words().any(|word| is_command(&word) && LATEX_RELATIONS.contains(&word.text)))
        && piece.without_first(&['(', '|']).first_word().is_some_and(is_operand)
        && (last.is_some_and(is_operand) || piece.text.ends_with([')', '}']) && !ends_in_prose())
}

fn width(text: &str) -> usize {
    let spaces = text.chars().take_while(|character| character.is_whitespace());
    spaces.fold(0, |column, space| if space == '\t' { column + TAB_STOP - column % TAB_STOP } else { column + 1 })
}

/// The number of `3. …`, `3) …` or `(3) …`, and the rest. `(3) - 1` is a difference, unless the proof `is_numbered`.
fn numbered(text: &str, is_numbered: bool) -> Option<(&str, &str)> {
    let bare = text.strip_prefix('(').unwrap_or(text);
    let (digits, rest) = bare.split_at(bare.find(|character: char| !character.is_ascii_digit())?);
    let rest = rest.strip_prefix(if bare.len() < text.len() { &[')'][..] } else { &['.', ')'] })?;
    let is_difference = !is_numbered && rest.trim_start().starts_with("- ");
    let is_operand =
        (is_difference || rest.trim_start().starts_with(['⊕', '+', '*', '<', '>'])) && bare.len() < text.len();
    (!digits.is_empty() && rest.starts_with(char::is_whitespace) && !is_operand).then_some((digits, rest))
}

/// The sentences of a row that say something.
pub(super) fn sentences<'a>(text: &'a str, is_name: &dyn Fn(&str) -> bool) -> Vec<&'a str> {
    let row @ Piece { text, .. } = Piece::new(text);
    let (mut found, mut start) = (Vec::new(), 0);
    for (at, mark) in row.outside_brackets() {
        let (before, after) = (Piece::new(&text[start..at]), &text[at + mark.len_utf8()..]);
        let starts = |phrases: &[&str]| Piece::new(after).starts(phrases);
        let is_joint = || {
            starts(&JOINTS)
                .filter(|rest| !rest.is_operation())
                .is_some_and(|rest| rest.text.contains([' ', '(', '=', '<', '>']) || rest.is("contradiction"))
        };
        let is_order = || {
            let rest = starts(&ORDERS).filter(|rest| !rest.text.is_empty() && !rest.is_operation());
            rest.is_some_and(|rest| !is_name(after[..rest.start].trim()))
        };
        let end = match mark {
            '.' if after.starts_with(' ') && ends_at_full_stop(before) => at,
            ',' if is_joint() || starts(&CONTRADICTIONS).is_some() => at,
            ' ' if text[..at].ends_with(" and") && at >= start + " and".len() && (is_joint() || is_order()) => {
                at - "and".len()
            }
            _ => continue,
        };
        found.push(&text[start..end]);
        start = at + mark.len_utf8();
    }
    found.push(&text[start..]);
    found.into_iter().map(without_frame).filter(|sentence| !sentence.is_empty()).collect()
}

/// Whether a full stop after this ends a sentence. Those of `1..n`, `w.l.o.g.` and `forall x. F` do not.
fn ends_at_full_stop(text: Piece) -> bool {
    let stretch = text.after(text.text.rfind([':', '.']).map_or(0, |mark| mark + 1));
    let opens_formula = |&at: &usize| {
        let (before, rest) = (stretch.part(0, at), stretch.after(at));
        (rest.text.starts_with(['∀', '∃']) || rest.starts(&QUANTIFIERS).is_some())
            && (before.text.is_empty()
                || before.text.ends_with(['>', '¬', '∧', '∨', '→', '⇒', '⇔'])
                || before.ends(&BEFORE_FORMULAS).is_some())
    };
    let quantifier = stretch.outside_brackets().map(|(at, _)| at).filter(opens_formula).last();
    let is_in_binder = quantifier.is_some_and(|at| stretch.after(at).cut(&["with", "such that", "by"]).is_none());
    !is_in_binder && !text.text.chars().rev().take(2).any(|it| it == '.')
}

/// A sentence without `Proof.` before it, or a tombstone and a full stop after it.
fn without_frame(sentence: &str) -> &str {
    let mut piece = Piece::new(sentence);
    if let Some(rest) = piece.starts(&OPENINGS).filter(|rest| rest.text.is_empty() || rest.text.starts_with([':', '.']))
    {
        piece = rest.without_first(&[':', '.']);
    }
    for _ in 0..2 {
        piece = piece.without_last(&['.']);
        piece = piece.ends(&CLOSINGS).unwrap_or(piece);
    }
    let piece = piece.without_last(&['.']);
    // A comma after the last name of a list has always been allowed, and means nothing anywhere.
    piece.without_last(&[',']).text
}
