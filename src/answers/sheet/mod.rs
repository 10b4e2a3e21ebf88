//! Answer sheets: Markdown in which each answer stands under a heading with its part's id.
//!
//! Reading a sheet never fails. Damage to one answer costs that answer alone, and whatever was
//! left unread is named in a warning.

mod answer;
mod decode;
mod html;
mod ids;
mod outline;
#[cfg(test)]
mod tests;

use std::cell::LazyCell;

use crate::language::syntax::characters::{Folding, fold, unix_line_ends};
use outline::{Heading, Title};

pub(crate) use answer::Answer;
pub use decode::DecodeError;
pub(crate) use decode::decode;
pub(crate) use ids::PartIds;

/// A sheet may be as long as an exercise file.
pub(crate) const MAX_FILE_BYTES: u64 = crate::course::MAX_FILE_BYTES as u64;
/// More would bury the report, and each looks through every id for the nearest.
const MAX_WARNINGS: usize = 20;
/// The most characters of a student's id, or of a heading that a warning quotes.
const MAX_QUOTED: usize = 100;

/// A student's answers.
///
/// ```
/// let sheet = bouton::Sheet::parse("Student: s1234\n\n## rook.winner\nfirst player\n");
/// assert_eq!(sheet.student(), Some("s1234"));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Sheet {
    /// With the `Student:` line emptied.
    text: String,
    student: Option<String>,
    /// The encoding, where it was guessed and is an unusual one.
    encoding: Option<&'static str>,
}

impl Sheet {
    /// Reads a sheet from text.
    pub fn parse(text: &str) -> Sheet {
        let mut text = fold(&unix_line_ends(text), Folding::Sheet).into_owned();
        let mut end = 0;
        let labelled = text.split_inclusive('\n').filter_map(|line| {
            end += line.len();
            Some((end - line.len()..end - usize::from(line.ends_with('\n')), student_line(line)?))
        });
        let found = labelled.min_by_key(|(_, student)| student.is_empty());
        let Some((line, student)) = found else { return Sheet { text, student: None, encoding: None } };
        text.replace_range(line, "");
        Sheet { text, student: Some(student).filter(|student| !student.is_empty()), encoding: None }
    }

    /// Reads a sheet of up to 1 MiB in UTF-8, UTF-16 with a byte-order mark or an older encoding, which is
    /// guessed, or the HTML page in which Canvas or Moodle saves typed text.
    pub fn from_bytes(bytes: &[u8]) -> Result<Sheet, DecodeError> {
        Sheet::decoded(bytes, false)
    }

    /// As [`Sheet::from_bytes`], where the file's name may already tell that it is HTML.
    pub(crate) fn decoded(bytes: &[u8], named_as_html: bool) -> Result<Sheet, DecodeError> {
        // A large PDF is better refused as a PDF than for its size.
        let (text, encoding) = decode::decode_sheet(bytes)?;
        if bytes.len() as u64 > MAX_FILE_BYTES {
            return Err(DecodeError::TooLarge { limit: MAX_FILE_BYTES });
        }
        let is_html = named_as_html && text.trim_start().starts_with('<') || html::is_document(&text);
        Ok(Sheet { encoding, ..Sheet::parse(&if is_html { html::to_text(&text) } else { text }) })
    }

    /// The id on the sheet's `Student:` line.
    pub fn student(&self) -> Option<&str> {
        self.student.as_deref()
    }

    /// Finds the answers to the parts with these ids.
    pub(crate) fn read(&self, ids: &PartIds) -> SheetAnswers {
        let mut lines: Vec<&str> = self.text.split('\n').collect();
        let (as_typed, mut headings) = (lines.clone(), outline::headings(&lines, ids));
        for announcement in headings.extract_if(.., |heading| matches!(heading.title, Title::Answer)) {
            lines[announcement.line] = "";
        }
        let quotes = vec![String::new(); ids.len()];
        let mut found = SheetAnswers { entries: Vec::new(), quotes, has_headings: false, warnings: Vec::new() };
        let mut answers = vec![Vec::new(); ids.len()];
        let ends = headings.iter().skip(1).map(|heading| heading.line).chain([lines.len()]);
        let mut prose_end = 0;
        for (index, (heading, end)) in headings.iter().zip(ends).enumerate() {
            if heading.line < prose_end {
                continue;
            }
            let line = heading.line + 1;
            let body = &lines[heading.body.min(end)..end];
            let mut answer = answer::extract(body, heading.body + 1);
            if matches!(heading.title, Title::Part { place, .. } if ids.is_prose(place)) {
                let is_own =
                    |later: &&Heading| matches!(later.title, Title::Unknown(title) if !ids.may_be_meant(title));
                prose_end =
                    headings[index + 1..].iter().find(|later| !is_own(later)).map_or(lines.len(), |next| next.line);
                let whole = answer::extract_whole(&as_typed[heading.body.min(prose_end)..prose_end], heading.body + 1);
                answer = whole
                    .map(|whole| Answer { abridged: answer.as_ref().map(|it| it.text.clone()), ..whole })
                    .or(answer);
            }
            match heading.title {
                Title::Part { place, remark } => {
                    if answer.is_some() && !remark.is_empty() {
                        found.warn(|| Warning::TextAfterId { line, text: clip(remark) });
                    }
                    if let Some(quoted) = answer::typed_into_prompt(body).filter(|_| answer.is_none()) {
                        found.warn(|| Warning::QuotedAnswer { line: heading.body + 1 + quoted });
                    }
                    if found.quotes[place].is_empty() {
                        found.quotes[place] = answer::prompt(body);
                    }
                    answers[place].extend(answer.or_else(|| answer::extract(&[remark], line)));
                    found.warn_of_lost_headings(body, heading.body + 1, ids);
                }
                Title::Unknown(title) if answer.is_some() || ids.is_misspelt_part(title) => {
                    found.warn(|| Warning::unknown_id(line, title, ids));
                }
                Title::Unknown(_) | Title::Answer => {}
            }
        }
        found.entries = answers.into_iter().map(Entry::of).collect();
        let first = headings.first().map_or(lines.len(), |heading| heading.line);
        found.warn_of_lost_headings(&lines[..first], 1, ids);
        for (line, id) in (1..).zip(&lines[..first]).filter_map(|(line, text)| Some((line, student_line(text)?))) {
            if !id.is_empty() && self.student().is_some_and(|own| !own.eq_ignore_ascii_case(&id)) {
                found.warn(|| Warning::SecondStudent { line, id });
            }
        }
        found.has_headings = headings.iter().any(|heading| matches!(heading.title, Title::Part { .. }));
        if !found.has_headings && found.warnings.is_empty() && ids.len() > 0 {
            let example = ids.id(0).to_owned();
            found.warn(|| if self.text.trim().is_empty() { Warning::Empty } else { Warning::NoHeadings { example } });
        }
        found.warnings.extend(self.encoding.map(Warning::Encoding));
        found
    }
}

fn student_line(line: &str) -> Option<String> {
    let is_markup = |c: char| c.is_whitespace() || "#*_`\\\"“”‘’".contains(c);
    let (label, id) = line.split_once([':', '：'])?;
    let label = label.trim_matches(is_markup);
    let known = ["student", "student id", "student-id", "student number"];
    known.iter().any(|known| label.eq_ignore_ascii_case(known)).then(|| {
        let id = id.split("<!--").next().unwrap_or(id);
        clip(id.trim_end().trim_end_matches('.').trim_matches(is_markup)).replace('\\', "")
    })
}

fn clip(text: &str) -> String {
    text.chars().take(MAX_QUOTED).collect()
}

/// What a sheet says about a course's parts.
#[derive(Debug)]
pub(crate) struct SheetAnswers {
    /// One for each part, in the order of the ids.
    pub entries: Vec<Entry>,
    /// For each part, the question as the sheet quotes it, without the marks of quotation.
    pub quotes: Vec<String>,
    /// Whether any heading names a part.
    pub has_headings: bool,
    pub warnings: Vec<Warning>,
}

impl SheetAnswers {
    fn warn(&mut self, warning: impl FnOnce() -> Warning) {
        match self.warnings.len() {
            ..MAX_WARNINGS => self.warnings.push(warning()),
            MAX_WARNINGS => self.warnings.push(Warning::More),
            _ => {}
        }
    }

    /// `# rook.winer` is a comment by the rules, but was surely meant as a heading.
    fn warn_of_lost_headings(&mut self, lines: &[&str], first_line: usize, ids: &PartIds) {
        for (line, text) in (first_line..).zip(lines) {
            if let Some((1, title)) = outline::hashes(text).filter(|(_, title)| ids.is_misspelt_part(title)) {
                self.warn(|| Warning::unknown_id(line, title, ids));
            }
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Entry {
    Blank,
    Answered(Answer),
    /// The id stands twice, over different answers.
    Conflicting {
        first: Answer,
        other_line: usize,
    },
}

impl Entry {
    /// The first answer, if there is any.
    pub fn text(&self) -> Option<&str> {
        match self {
            Entry::Blank => None,
            Entry::Answered(answer) | Entry::Conflicting { first: answer, .. } => Some(&answer.text),
        }
    }

    fn of(answers: Vec<Answer>) -> Entry {
        let mut answers = answers.into_iter();
        let Some(first) = answers.next() else { return Entry::Blank };
        let compared = LazyCell::new(|| without_spacing(&first.text));
        match answers.find(|other| without_spacing(&other.text) != *compared) {
            Some(other) => Entry::Conflicting { first, other_line: other.first_line },
            None => Entry::Answered(first),
        }
    }
}

/// An answer without its full stop and the spaces that separate nothing, so `x = y.` is `x=y`.
fn without_spacing(text: &str) -> String {
    let mut joined = String::new();
    for word in text.trim_end_matches('.').split([' ', '\t']) {
        if joined.ends_with(char::is_alphanumeric) && word.starts_with(char::is_alphanumeric) {
            joined.push(' ');
        }
        joined += word;
    }
    joined
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Warning {
    #[error(
        "line {line}: no part has the id `{id}`, so nothing is graded under it{}",
        .nearest.as_ref().map(|nearest| format!("; the nearest is `{nearest}`")).unwrap_or_default()
    )]
    UnknownId { line: usize, id: String, nearest: Option<String> },
    #[error("line {line}: `{text}` in the heading is not part of the answer below it")]
    TextAfterId { line: usize, text: String },
    #[error("line {line}: a quoted line is part of the prompt; if it is your answer, remove its `>`")]
    QuotedAnswer { line: usize },
    #[error("line {line}: only the first `Student:` line counts, so `{id}` is not read as the sheet's id")]
    SecondStudent { line: usize, id: String },
    #[error("no heading names a part; put each answer under a line such as `## {example}`")]
    NoHeadings { example: String },
    #[error("the file is not in UTF-8, and was read as {0}; if its accents or signs are garbled, save it as UTF-8")]
    Encoding(&'static str),
    #[error("the sheet is empty")]
    Empty,
    #[error("more warnings follow these {MAX_WARNINGS}, and are not shown")]
    More,
}

impl Warning {
    fn unknown_id(line: usize, id: &str, ids: &PartIds) -> Warning {
        Warning::UnknownId { line, id: clip(id), nearest: ids.nearest(id).map(str::to_owned) }
    }
}
