//! Exercise files as text, and pieces of that text which remember where they stand.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize, Serializer};

use crate::language::syntax::characters::{Folding, fold, unix_line_ends};
use crate::language::term::Span;

/// The longest exercise file that is read.
pub(crate) const MAX_FILE_BYTES: usize = 1 << 20;

/// The text of an exercise file or of `course.yaml`, with the path that messages name.
#[derive(Clone, Debug)]
pub struct Source {
    path: PathBuf,
    text: Arc<str>,
}

impl Source {
    /// Takes decoded text. A byte-order mark, any kind of line end and no-break spaces change nothing.
    pub fn new(path: impl Into<PathBuf>, text: impl AsRef<str>) -> Source {
        let text = unix_line_ends(text.as_ref().trim_start_matches('\u{feff}'));
        Source { path: path.into(), text: fold(&text, Folding::Exercise).into() }
    }

    /// Where the text came from.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The text, with `\n` for line ends.
    pub fn text(&self) -> &str {
        &self.text
    }

    pub(crate) fn is_course_file(&self) -> bool {
        self.path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("course"))
    }

    pub(crate) fn is_picture(&self) -> bool {
        self.text.starts_with("data:image/")
    }

    /// The line that holds this byte, without its line end.
    pub(super) fn line_around(&self, offset: usize) -> Span {
        let offset = self.text.floor_char_boundary(offset);
        let start = self.text[..offset].rfind('\n').map_or(0, |end| end + 1);
        Span { start, end: self.text[offset..].find('\n').map_or(self.text.len(), |length| offset + length) }
    }

    /// Where a span of a scalar's text lies in the file, past its quotes, escapes and folded lines.
    pub(crate) fn locate(&self, scalar: &Text, inner: Span) -> Span {
        let mut found: Option<Span> = None;
        for (offset, here) in self.places(scalar) {
            if offset > inner.start && offset >= inner.end {
                break;
            }
            found = match found {
                Some(so_far) if offset > inner.start => Some(Span { end: here.end, ..so_far }),
                _ => Some(here),
            };
        }
        found.unwrap_or(scalar.span)
    }

    /// A scalar's text with the line ends that YAML folded into spaces, so that two lines are not read as a product.
    pub(super) fn unfolded(&self, scalar: &Text) -> String {
        let (mut text, mut end) = (scalar.text.clone(), scalar.span.start);
        for (offset, here) in self.places(scalar) {
            // An index may follow a long table.
            if text[..offset].ends_with(' ')
                && !text[offset..].starts_with('[')
                && self.text[end..here.start].contains('\n')
            {
                text.replace_range(offset - 1..offset, "\n");
            }
            end = here.end;
        }
        text
    }

    /// The offset of each visible character of a scalar's text, with its place in the file.
    fn places(&self, scalar: &Text) -> impl Iterator<Item = (usize, Span)> {
        let mut typed = self.text.get(scalar.span.start..scalar.span.end).unwrap_or_default().char_indices();
        scalar.text.char_indices().filter(|(_, letter)| !letter.is_whitespace()).map_while(move |(offset, letter)| {
            let start = scalar.span.start + typed.find(|(_, typed)| *typed == letter)?.0;
            Some((offset, Span { start, end: start + letter.len_utf8() }))
        })
    }
}

/// A YAML scalar as it was typed, with its place in the file.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(from = "(String, usize, usize)")]
pub(crate) struct Text {
    pub text: String,
    pub span: Span,
}

impl Text {
    pub fn trimmed(&self) -> &str {
        self.text.trim()
    }
}

impl From<(String, usize, usize)> for Text {
    fn from((text, start, end): (String, usize, usize)) -> Text {
        Text { text, span: Span { start, end } }
    }
}

impl Serialize for Text {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.text)
    }
}

impl JsonSchema for Text {
    fn schema_name() -> Cow<'static, str> {
        "Text".into()
    }

    /// Editors take `19` for a number and `true` for a truth value.
    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({"type": ["string", "number", "boolean"]})
    }
}
