//! The ways in which game notation collides with YAML, each with help that says how to quote.

use saphyr_parser::ScalarStyle;

use super::reader::Reader;
use super::{Source, Text};
use crate::language::term::Span;

/// A longer value is not repeated in the help.
const LONGEST_SHOWN: usize = 200;

/// LaTeX commands whose first letter makes a YAML escape between double quotes.
const SWALLOWED_COMMANDS: &str = "alpha aleph approx ast begin beta big bigl bigoplus bigr binom bmod bot bullet ell \
    emph emptyset end epsilon equiv exists forall frac Leftarrow Leftrightarrow Longleftrightarrow Longrightarrow \
    ne neg neq nim nmid not notin Phi rangle rbrace rceil rfloor rho right rightarrow rvert tau text textbf textit \
    tfrac theta times to top varepsilon varnothing varphi vdots vee vert";

/// Splits a line into what introduces its value (`- `, `key: `) and the value.
fn split_line(line: &str) -> (&str, &str) {
    let line = line.trim();
    let entry = line.strip_prefix("- ").map(str::trim_start);
    let rest = entry.unwrap_or(line);
    let value = match rest.split_once(": ") {
        Some((key, value)) if entry.is_none() || matches!(key, "to" | "say") => value.trim_start(),
        _ => rest,
    };
    (&line[..line.len() - value.len()], value)
}

fn line_at(source: &Source, offset: usize) -> &str {
    let line = source.line_around(offset);
    &source.text()[line.start..line.end]
}

/// Shows the line at this byte with its value in single quotes, between which YAML changes nothing.
pub(super) fn quote_line(source: &Source, offset: usize) -> String {
    let (lead, value) = split_line(line_at(source, offset));
    let quoted = [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’')]
        .into_iter()
        .find_map(|(open, close)| value.strip_prefix(open)?.strip_suffix(close));
    if value.starts_with('[') && ["moves:", "wrong:", "properties:"].contains(&lead.trim()) {
        return "put each entry in single quotes, or on a line of its own after `- `".into();
    }
    if value.len() > LONGEST_SHOWN {
        return "put the whole value in single quotes".into();
    }
    format!("put the whole value in single quotes: {lead}'{}'", quoted.unwrap_or(value).replace('\'', "''"))
}

/// The same for a list or map that was meant as text. Inside other brackets, only it is to be quoted.
pub(super) fn quote_collection(source: &Source, span: Span) -> String {
    let before = &source.text()[source.line_around(span.start).start..span.start];
    match source.text().get(span.start..span.end) {
        Some(typed) if typed.starts_with(['[', '{']) && before.contains(['[', '{']) && typed.len() <= LONGEST_SHOWN => {
            format!("put it in single quotes: '{}'", typed.replace('\'', "''"))
        }
        _ => quote_line(source, span.start),
    }
}

fn needs_quotes(value: &str) -> bool {
    let quoted = value.len() > 1 && value.starts_with(['"', '\'']) && value.ends_with(&value[..1]);
    let starts_block = value.len() <= 3 && value.starts_with(['|', '>']);
    if quoted {
        let inner = &value[1..value.len() - 1];
        return if value.starts_with('"') {
            inner.contains(['\\', '"'])
        } else {
            inner.replace("''", "").contains('\'')
        };
    }
    let special_start = value.starts_with(['[', '{', '*', '!', '&', '|', '>', '%', '@', '`', '"', '\'']);
    !starts_block && (special_start || value.contains(": ") || value.ends_with(':') || value.starts_with("- "))
}

/// The likeliest cause of a YAML error at `span`, when the last thing understood began at `last`.
pub(super) fn help_for_malformed(source: &Source, span: Span, last: usize) -> (Span, String) {
    let line = line_at(source, span.start);
    if line[..line.len() - line.trim_start().len()].contains('\t') {
        return (span, "indent with spaces: YAML allows no tabs there".into());
    }
    let suspect = |offset| {
        let (lead, value) = split_line(line_at(source, offset));
        !lead.is_empty() && needs_quotes(value)
    };
    if suspect(span.start) {
        (span, quote_line(source, span.start))
    } else if suspect(last) {
        (Span { start: last, end: source.line_around(last).end }, quote_line(source, last))
    } else {
        let help = "write `key: value` with a space, line up the keys of one level, and quote a value that holds `: `";
        (span, help.into())
    }
}

/// Refuses a scalar that YAML has silently cut or changed. It gives `None` when reading on
/// would only report the same fault again.
pub(super) fn refuse_altered(reader: &mut Reader, scalar: &Text, style: ScalarStyle, in_brackets: bool) -> Option<()> {
    let (file, span) = (reader.source.text(), scalar.span);
    match style {
        ScalarStyle::Plain if in_brackets && scalar.text.matches('(').count() > scalar.text.matches(')').count() => {
            let help = "quote each entry, as in ['Nim(1, 2)'], or quote the whole value if it is one expression";
            return reader.fail(span, format!("YAML ends this entry at the comma, leaving `{}`", scalar.text), help);
        }
        ScalarStyle::Plain => {
            refuse_swallowed_entry(reader, span);
            let comment = file.get(span.end..).and_then(|after| after.strip_prefix(" #"));
            if comment.is_some_and(|text| text.starts_with(|c: char| c.is_ascii_digit() || "({".contains(c))) {
                let message = "YAML takes ` #` for the start of a comment, and would drop the rest of the line";
                let help = quote_line(reader.source, span.end);
                reader.refuse(Span { start: span.end + 1, end: span.end + 2 }, message, help);
            }
        }
        ScalarStyle::DoubleQuoted => {
            if let Some((at, command)) = file.get(span.start..span.end).and_then(swallowed_command) {
                let start = span.start + at;
                let message = format!("between double quotes YAML takes the start of `\\{command}` for an escape");
                let help = quote_line(reader.source, start);
                reader.refuse(Span { start, end: start + 1 + command.len() }, message, help);
            }
        }
        _ => {}
    }
    Some(())
}

/// A list entry that is indented too far continues the one above, and `- n - 2` still reads as arithmetic.
fn refuse_swallowed_entry(reader: &mut Reader, span: Span) {
    let file = reader.source.text();
    let typed = file.get(span.start..span.end).unwrap_or_default();
    let mut later_lines = typed.match_indices('\n').map(|(at, _)| typed[at..].trim_start());
    if let Some(rest) = later_lines.find(|rest| rest.starts_with("- "))
        && file[..span.start].trim_end().ends_with('-')
    {
        let start = span.end - rest.len();
        let help = "line the dashes up, or put the entry in single quotes if this is a minus sign";
        reader.refuse(Span { start, end: start + 1 }, "YAML joins this line to the entry above", help);
    }
}

/// The same for a move rule, which may also have lost its first dash, or stand in a block, or have pasted dashes.
pub(super) fn refuse_joined_rules(reader: &mut Reader, rule: &Text) -> Option<()> {
    let text = reader.source.unfolded(rule);
    let is_quoted = reader.source.text().get(rule.span.start..).is_some_and(|typed| typed.starts_with(['\'', '"']));
    let starts_a_rule =
        |&at: &usize| text[at..].trim_start().starts_with(['-', '–', '—', '−']) && !is_in_brackets(&text[..at]);
    let Some(at) = text.match_indices('\n').map(|(at, _)| at).find(starts_a_rule).filter(|_| !is_quoted) else {
        return Some(());
    };
    let start = text.len() - text[at..].trim_start().len();
    let help =
        "start each rule with `- ` and line the dashes up, or put the rule in single quotes if this is a minus sign";
    reader.fail(
        reader.source.locate(rule, Span { start, end: start + 1 }),
        "YAML joins this line to the rule above",
        help,
    )
}

/// Whether a bracket is still open after this text.
pub(super) fn is_in_brackets(before: &str) -> bool {
    before.matches(['(', '[', '{']).count() != before.matches([')', ']', '}']).count()
}

fn swallowed_command(typed: &str) -> Option<(usize, &str)> {
    let mut letters = typed.char_indices();
    while let Some((at, _)) = letters.find(|(_, letter)| *letter == '\\') {
        let command = typed[at + 1..].split(|letter: char| !letter.is_ascii_alphabetic()).next()?;
        if SWALLOWED_COMMANDS.split(' ').any(|known| known == command) {
            return Some((at, command));
        }
        letters.next();
    }
    None
}
