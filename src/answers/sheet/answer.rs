//! The lines under a heading, without the prompt and the Markdown around the answer.
//!
//! A line that is dropped from the middle stays as an empty one, so the rest keep their numbers.

use html_escape::decode_html_entities;

use super::outline::{fence, hashes, is_rule};
use crate::language::syntax::characters::{ESCAPED, Folding, fold};

/// What else Markdown editors put a backslash before, where it is never a LaTeX command.
const ESCAPED_BY_EDITORS: &str = "#>=+-.`~^|$";

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Answer {
    pub text: String,
    /// The sheet's line, from 1, on which the text starts.
    pub first_line: usize,
    /// Prose as [`extract`] leaves it, of which marks files hold the fingerprint.
    pub abridged: Option<String>,
}

/// The answer in `lines`, the first of which is the sheet's line `first_line`, if there is one.
pub(super) fn extract(lines: &[&str], first_line: usize) -> Option<Answer> {
    let prompt = lines.iter().take_while(|line| line.trim().is_empty() || quoted(line).is_some()).count();
    if prompt == lines.len() {
        return None;
    }
    let source = without_comments(&lines[prompt..].join("\n"));
    let mut kept: Vec<&str> = source.split('\n').collect();
    // The game * in bold would pass for a rule.
    kept.iter_mut().filter(|line| ["**\\***", "**`*`**"].contains(&line.trim())).for_each(|line| *line = "*");
    drop_prompts(&mut kept);
    while kept.last().is_some_and(|line| line.trim().is_empty() || is_rule(line) || is_title(line)) {
        kept.pop();
    }
    let plain = without_markdown(&kept);
    let is_filled = |line: &String| !line.is_empty() && !is_rule(line);
    let (start, end) = (plain.iter().position(is_filled)?, plain.iter().rposition(is_filled)?);
    Some(Answer { text: dedent(&plain[start..=end]), first_line: first_line + prompt + start, abridged: None })
}

/// Prose for a person to read: all of it but the sheet's own prompt, with its Markdown.
pub(super) fn extract_whole(lines: &[&str], first_line: usize) -> Option<Answer> {
    let source = without_comments(&lines.join("\n"));
    let mut kept: Vec<&str> = source.split('\n').collect();
    for run in kept.chunk_by_mut(|a, b| quoted(a).is_some() == quoted(b).is_some()) {
        if let Some(end) = run.iter().position(|line| quoted(line).is_some_and(ends_prompt)) {
            run[..=end].fill("");
        }
    }
    let is_filled = |line: &&str| !matches!(line.trim(), "" | ">") && !is_rule(line);
    let end = kept.iter().rposition(|line| is_filled(line) && !is_title(line))?;
    let start = kept.iter().position(is_filled)?;
    // A quotation alone is a copy of the question.
    kept[start..=end].iter().find(|line| is_filled(line) && quoted(line).is_none() && fence(line).is_none())?;
    let marks = |line: &str| fence(line).map(|rest| line.trim().len() - rest.len());
    let is_fenced = start < end
        && marks(kept[start]).is_some()
        && marks(kept[start]) == marks(kept[end])
        && kept[start + 1..end].iter().all(|line| marks(line) < marks(kept[start]));
    let inside = usize::from(is_fenced);
    let start = start + inside + kept[start + inside..].iter().position(is_filled)?;
    let plain: Vec<String> = kept[start..=end - inside].iter().map(|line| line.trim_end().to_owned()).collect();
    Some(Answer { text: dedent(&plain).trim_end().to_owned(), first_line: first_line + start, abridged: None })
}

/// Whether a quoted line is the one that tells a student what to write.
fn ends_prompt(text: &str) -> bool {
    text.trim().starts_with("Write your answer in words")
}

/// The first run of quoted lines, which is the question on a sheet that was handed out.
pub(super) fn prompt(lines: &[&str]) -> String {
    let filled = lines.iter().filter(|line| !line.trim().is_empty()).map(|line| quoted(line));
    filled.skip_while(Option::is_none).map_while(|text| text).collect::<Vec<_>>().join("\n")
}

/// The first quoted line after the end of a blank sheet's prompt. Editors continue a quote unasked.
pub(super) fn typed_into_prompt(lines: &[&str]) -> Option<usize> {
    let quotes = lines.iter().enumerate().filter_map(|(place, line)| Some((place, quoted(line)?.trim())));
    let form = quotes.clone().rfind(|(_, text)| text.starts_with("Write "))?.0;
    let mut after = quotes.filter(|(place, _)| *place > form);
    after.find(|(_, text)| !text.is_empty()).map(|(place, _)| place)
}

/// A `# Chapter 2` before the next heading, or a closing comment: neither is part of the answer.
fn is_title(line: &str) -> bool {
    hashes(line).is_some() && line.contains("# ")
}

fn quoted(line: &str) -> Option<&str> {
    [">", "\\>", "&gt;"].iter().find_map(|mark| line.trim_start().strip_prefix(mark))
}

/// Drops quoted lines before the answer, and a prompt that the answer was typed above. The `> y`
/// that continues a formula is told from such a prompt by not being prose.
fn drop_prompts(lines: &mut [&str]) {
    let mut answer_begun = false;
    let mut in_prompt = false;
    for line in lines {
        in_prompt = quoted(line).is_some_and(|text| !answer_begun || in_prompt || is_prose(text));
        if in_prompt {
            *line = "";
        }
        answer_begun |= !line.trim().is_empty() && !is_title(line) && !is_rule(line);
    }
}

fn is_prose(text: &str) -> bool {
    let is_word =
        |word: &&str| word.len() > 1 && word.trim_end_matches(['?', '.', ',']).chars().all(char::is_alphabetic);
    text.trim_start().starts_with("**") || text.split_whitespace().take_while(is_word).count() >= 3
}

fn without_comments(text: &str) -> String {
    let mut kept = String::new();
    let mut rest = text;
    while let Some((before, (comment, after))) =
        rest.split_once("<!--").and_then(|(a, b)| Some((a, b.split_once("-->")?)))
    {
        kept += before;
        kept.extend(comment.matches('\n'));
        rest = after;
    }
    kept + rest
}

fn without_markdown(lines: &[&str]) -> Vec<String> {
    let escapes = escapes(&lines.join("\n"));
    let mut fenced = false;
    let plain = |line: &&str| {
        let mut text = match fence(line) {
            Some(rest) => {
                // An editor that escaped the fence also escaped what is in it.
                fenced = !fenced && !line.contains("\\`");
                let is_language =
                    rest.starts_with(|c: char| c.is_ascii_lowercase()) && rest.chars().all(char::is_alphanumeric);
                if is_language { String::new() } else { rest.to_owned() }
            }
            None if fenced => without_backticks(line),
            None => without_backticks(&unescape(line, &escapes)),
        };
        text.truncate(text.trim_end().len());
        text
    };
    lines.iter().map(plain).collect()
}

/// The characters whose backslash, in this answer, is an editor's rather than LaTeX's.
fn escapes(answer: &str) -> String {
    let answer = answer.trim();
    let mut escapes = String::from_iter(ESCAPED) + ESCAPED_BY_EDITORS;
    let opens_maths = |(at, _)| !answer[..at].ends_with(char::is_alphanumeric);
    let inline_maths = answer.match_indices("\\(").any(opens_maths);
    if !inline_maths {
        escapes += "()";
    }
    let displayed = answer.strip_prefix("\\[").and_then(|rest| rest.trim_end_matches('.').strip_suffix("\\]"));
    let display_maths = displayed.is_some_and(|inside| inside.starts_with([' ', '\n']) || !has_outer_comma(inside));
    if !display_maths {
        escapes += "[]";
    }
    if !(inline_maths || display_maths || answer.contains('$')) || answer.contains(" \\!=") {
        escapes += "!";
    }
    escapes
}

fn has_outer_comma(text: &str) -> bool {
    let mut depth = 0;
    text.chars().any(|c| {
        depth += i32::from(c == '(' || c == '{') - i32::from(c == ')' || c == '}');
        c == ',' && depth == 0
    })
}

fn unescape(line: &str, escapes: &str) -> String {
    let line = line.trim_end();
    let line = ["<br>", "<br/>", "<br />"].iter().find_map(|end| line.strip_suffix(end)).unwrap_or(line);
    let mut plain = String::with_capacity(line.len());
    let mut rest = line.trim_end_matches('\\');
    while let Some((before, after)) = rest.split_once('\\') {
        plain += before;
        let doubled = after.strip_prefix('\\').is_some_and(|name| name.starts_with(char::is_alphabetic));
        // `\left\{` is LaTeX's own.
        let delimiter = before.ends_with("left") || before.ends_with("right");
        if !doubled && (delimiter || !after.starts_with(|c| escapes.contains(c))) {
            plain.push('\\');
        }
        rest = after;
    }
    fold(&decode_html_entities(&(plain + rest)), Folding::Exercise).into_owned()
}

/// A backtick between two digits or letters is a typing slip, and dropping it would join them.
fn without_backticks(line: &str) -> String {
    let mut plain = String::with_capacity(line.len());
    for piece in line.split('`') {
        if plain.ends_with(char::is_alphanumeric) && piece.starts_with(char::is_alphanumeric) {
            plain.push('`');
        }
        plain += piece;
    }
    plain
}

fn dedent(lines: &[String]) -> String {
    let filled = || lines.iter().filter(|line| !line.is_empty());
    let first = lines[0].as_bytes();
    let shared =
        |line: &String| line.bytes().zip(first).take_while(|&(a, &b)| a == b && a.is_ascii_whitespace()).count();
    let indent = filled().map(shared).min().unwrap_or(0);
    lines.iter().map(|line| line.get(indent..).unwrap_or("")).collect::<Vec<_>>().join("\n")
}
