//! Finds a sheet's headings. A heading with a known id always counts, even inside a code fence,
//! so that no damage to one answer can swallow the next.

use std::cell::LazyCell;

use rustc_hash::FxHashSet;

use super::ids::PartIds;

/// Words that may stand before the id in a heading.
const LEAD_WORDS: [&str; 7] = ["exercise", "question", "problem", "part", "answer", "solution", "to"];
/// Headings that only announce the answer of the part above them.
const ANSWER_TITLES: [&str; 4] = ["answer", "my answer", "solution", "proof"];

#[derive(Debug)]
pub(super) struct Heading<'a> {
    /// Counted from 0.
    pub line: usize,
    /// The first line after the heading and its underline.
    pub body: usize,
    pub title: Title<'a>,
}

#[derive(Debug)]
pub(super) enum Title<'a> {
    /// A known part, and any text after its id.
    Part {
        place: usize,
        remark: &'a str,
    },
    /// The rest of the part above.
    Answer,
    Unknown(&'a str),
}

pub(super) fn headings<'a>(lines: &[&'a str], ids: &PartIds) -> Vec<Heading<'a>> {
    let mut headings = hashed_parts(lines, ids);
    let mut claimed = vec![false; ids.len()];
    for heading in &headings {
        if let Title::Part { place, .. } = heading.title {
            claimed[place] = true;
        }
    }
    // Among `##` headings, bold text is more likely an answer, as `**2**` is, or the start of a sentence.
    let uses_hashes = !headings.is_empty();
    let counts = |heading: &Heading| match heading.title {
        Title::Part { place, remark } => !claimed[place] && (remark.is_empty() || !uses_hashes),
        _ => true,
    };
    headings.extend((0..lines.len()).filter_map(|line| emphasised(lines, line, ids)).filter(counts));
    if !headings.iter().any(|heading| matches!(heading.title, Title::Part { .. })) {
        headings = (0..lines.len()).filter_map(|line| bare(lines, line, ids)).collect();
    }
    headings.sort_by_key(|heading| heading.line);
    let starts = || headings.iter().map(|heading| heading.line);
    let gaps = [0].into_iter().chain(starts().map(|line| line + 1)).zip(starts().chain([lines.len()]));
    let others: Vec<_> = gaps.flat_map(|(from, to)| other_headings(lines, from..to)).collect();
    headings.extend(others);
    headings.sort_by_key(|heading| heading.line);
    headings
}

/// The number of `#`s that open a line, escaped or not, and the text after them.
pub(super) fn hashes(line: &str) -> Option<(usize, &str)> {
    let line = line.trim_start().trim_start_matches('*');
    let text = line.trim_start_matches(['#', '＃', '\\']);
    let count = line[..line.len() - text.len()].chars().filter(|&c| c != '\\').count();
    (count > 0).then(|| (count, text.trim().trim_end_matches(['#', ' '])))
}

/// What follows the marks of a line that opens or closes a code block.
pub(super) fn fence(line: &str) -> Option<&str> {
    let line = line.trim();
    let rest = line.trim_start_matches(['`', '~', '\\']);
    let marks = line[..line.len() - rest.len()].bytes().filter(|&byte| byte != b'\\').count();
    (marks >= 3 && !rest.contains('`')).then_some(rest.trim())
}

pub(super) fn is_rule(line: &str) -> bool {
    let marks = || line.chars().filter(|c| !matches!(c, ' ' | '\\'));
    ['-', '*', '_', '='].iter().any(|&mark| marks().all(|c| c == mark)) && marks().count() >= 3
}

fn hashed_parts<'a>(lines: &[&'a str], ids: &PartIds) -> Vec<Heading<'a>> {
    let hashed = || lines.iter().enumerate().filter_map(|(line, text)| Some((line, hashes(text)?)));
    let has_own_heading = LazyCell::new(|| FxHashSet::from_iter(hashed().filter_map(|(_, (_, text))| ids.find(text))));
    let mut headings = Vec::new();
    // The exercise whose heading the line stands under, with its level, and the level of a part in prose.
    let (mut exercise, mut prose_level) = (None, None);
    for (line, (count, text)) in hashed() {
        let is_comment = count == 1 && text.contains(' ');
        exercise.take_if(|(level, _)| count <= *level && !is_comment && !announces_answer(text));
        let within_exercise = || {
            let (_, id) = exercise.filter(|&(level, _)| level < count)?;
            Some((ids.find(&format!("{id}.{text}"))?, ""))
        };
        let found = if count == 1 {
            part(text, ids).filter(|(_, remark)| remark.is_empty())
        } else {
            within_exercise().or_else(|| part(text, ids)).or_else(|| part(without_lead(text), ids))
        };
        let is_in_prose = prose_level.is_some_and(|level| level < count);
        match found {
            // `### Rook moves` is a title within an essay, even if `rook` is an id.
            Some((place, remark)) if is_in_prose && !remark.is_empty() && has_own_heading.contains(&place) => {}
            Some((place, remark)) => {
                prose_level = ids.is_prose(place).then_some(count);
                headings.push(Heading { line, body: line + 1, title: Title::Part { place, remark } })
            }
            None if ids.is_exercise(text) => exercise = Some((count, text)),
            None => {}
        }
    }
    headings
}

fn announces_answer(title: &str) -> bool {
    let word = title.trim_matches(|c: char| !c.is_alphabetic());
    title.is_empty() || ANSWER_TITLES.iter().any(|known| word.eq_ignore_ascii_case(known))
}

/// The part whose id opens `text`, and what follows unless that is only its points.
fn part<'a>(text: &'a str, ids: &PartIds) -> Option<(usize, &'a str)> {
    if let Some(place) = ids.find(text) {
        return Some((place, ""));
    }
    let (id, remark) = text.split_once(|c: char| c.is_whitespace() || c == ':')?;
    let remark = remark.trim_start_matches([' ', '\t', ':']);
    Some((ids.find(id)?, if is_points(remark) || remark.starts_with("{#") { "" } else { remark }))
}

fn is_points(remark: &str) -> bool {
    let unit = remark.trim_matches(|c: char| !c.is_alphabetic());
    ["point", "points", "pt", "pts", "mark", "marks"].iter().any(|known| unit.eq_ignore_ascii_case(known))
}

/// Skips the `2.` of `2. rook` and the `Exercise` of `Exercise rook`.
fn without_lead(mut text: &str) -> &str {
    while let Some((word, rest)) = text.split_once(' ') {
        let word = word.trim_matches(|c: char| !c.is_alphabetic());
        if !word.is_empty() && !LEAD_WORDS.iter().any(|lead| word.eq_ignore_ascii_case(lead)) {
            break;
        }
        text = rest;
    }
    text
}

/// An id that is underlined or bold.
fn emphasised<'a>(lines: &[&'a str], line: usize, ids: &PartIds) -> Option<Heading<'a>> {
    let text = lines[line].trim();
    let underlined = lines.get(line + 1).is_some_and(|next| is_underline(next));
    if !(underlined || text.starts_with("**") || text.starts_with("__")) || hashes(text).is_some() {
        return None;
    }
    let title = match part(text, ids) {
        Some((place, remark)) => Title::Part { place, remark },
        None if ids.is_misspelt_part(text) || ids.is_exercise(text) => Title::Unknown(text),
        None => return None,
    };
    Some(Heading { line, body: line + 1 + usize::from(underlined), title })
}

fn is_underline(line: &str) -> bool {
    let line = line.trim();
    !line.is_empty() && (line.bytes().all(|byte| byte == b'=') || line.bytes().all(|byte| byte == b'-') && line != "-")
}

/// `rook` or `rook: P` alone on a line, in a sheet that has lost its formatting.
fn bare<'a>(lines: &[&'a str], line: usize, ids: &PartIds) -> Option<Heading<'a>> {
    let text = lines[line].trim();
    let (id, remark) = text.split_once(':').unwrap_or((text, ""));
    let title = match ids.find(id).filter(|_| !text.starts_with('>')) {
        Some(place) => Title::Part { place, remark: remark.trim() },
        None if ids.is_misspelt_part(id) && hashes(id).is_none() => Title::Unknown(id),
        None => return None,
    };
    Some(Heading { line, body: line + 1, title })
}

/// Headings that name no part, between two that do. Inside a closed fence there are none.
fn other_headings<'a>(lines: &[&'a str], gap: std::ops::Range<usize>) -> Vec<Heading<'a>> {
    let mut fences_left = lines[gap.clone()].iter().filter(|line| fence(line).is_some()).count();
    let mut fenced = false;
    let mut headings = Vec::new();
    for line in gap.clone() {
        let text = lines[line];
        if fence(text).is_some() {
            fences_left -= 1;
            fenced = !fenced && fences_left > 0;
        }
        if fenced {
            continue;
        }
        match hashes(text) {
            Some((2.., title)) if !is_indented_comment(text, title) => {
                let title = if announces_answer(title) { Title::Answer } else { Title::Unknown(title) };
                headings.push(Heading { line, body: line + 1, title });
            }
            None if line > gap.start && is_underlined_title(&lines[line - 1..gap.end]) => {
                headings.push(Heading { line, body: line + 2, title: Title::Unknown(text.trim()) });
            }
            _ => {}
        }
    }
    headings
}

/// A line of dashes under an answer is a rule, so only `===` makes a title of unknown text.
fn is_underlined_title(lines: &[&str]) -> bool {
    let [above, text, below, ..] = lines else { return false };
    above.trim().is_empty() && !text.trim().is_empty() && !is_rule(text) && is_underline(below) && below.contains("===")
}

fn is_indented_comment(line: &str, title: &str) -> bool {
    line.starts_with([' ', '\t']) && (title.contains(' ') || !title.contains(['.', '-']))
}
