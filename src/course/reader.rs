//! Collects the faults of one file while its expressions are read, so that all are reported at once.

use super::{Diagnostic, LoadError, Source, Text, holes};
use crate::language::syntax::{self, Scope, SyntaxError};
use crate::language::term::{Span, Term};
use crate::language::value::Name;

/// More faults than this in one file mostly follow from the first.
const MOST_FAULTS: usize = 30;

/// A method that gives `None` has recorded a fault.
pub(super) struct Reader<'a> {
    pub source: &'a Source,
    faults: Vec<Diagnostic>,
}

impl<'a> Reader<'a> {
    /// Runs `read`, and gives its result only if it found no fault.
    pub fn run<T>(source: &'a Source, read: impl FnOnce(&mut Reader<'a>) -> Option<T>) -> Result<T, LoadError> {
        let mut reader = Reader { source, faults: Vec::new() };
        let result = read(&mut reader);
        reader.faults.sort_by_key(|fault| (fault.line(), fault.column()));
        reader.faults.dedup();
        LoadError::unless_empty(reader.faults)?;
        result.ok_or_else(|| Diagnostic::about(source.path(), "the file cannot be read").into())
    }

    pub fn refuse(&mut self, span: Span, message: impl Into<String>, help: impl Into<String>) {
        if self.faults.len() < MOST_FAULTS {
            self.faults.push(Diagnostic::at(self.source, span, message).with_help(help));
        }
    }

    /// As [`Reader::refuse`], and returns `None`.
    pub fn fail<T>(&mut self, span: Span, message: impl Into<String>, help: impl Into<String>) -> Option<T> {
        self.refuse(span, message, help);
        None
    }

    /// Records an error whose span lies within a scalar's text.
    pub fn refuse_within(&mut self, scalar: &Text, error: SyntaxError) {
        let after = self.source.text().get(scalar.span.end..).unwrap_or_default();
        let cut_short = after.trim_start_matches([' ', '\t']).starts_with('#') && error.span.end >= scalar.text.len();
        let help = if cut_short {
            "` #` starts a YAML comment, which ends the expression: to keep it, put the whole value in quotes".into()
        } else {
            error.help.unwrap_or_default()
        };
        self.refuse(self.source.locate(scalar, error.span), error.message, help);
    }

    /// Reads a scalar with one of the parsers of `syntax`.
    pub fn parse<T>(
        &mut self,
        scalar: &Text,
        scope: &Scope,
        parser: impl FnOnce(&str, &Scope) -> Result<T, SyntaxError>,
    ) -> Option<T> {
        let text = self.source.unfolded(scalar);
        let refuse = |error: SyntaxError| {
            let starts_line = text.get(..error.span.start).is_some_and(|before| before.ends_with('\n'));
            let help = "this line goes on from the one above; start each entry of a list with `- `, or end that line with an operator";
            self.refuse_within(
                scalar,
                if starts_line && error.message.starts_with("unexpected") { error.with_help(help) } else { error },
            )
        };
        parser(&holes::bracketed(&text, scope), scope).map_err(refuse).ok()
    }

    pub fn term(&mut self, scalar: &Text, scope: &Scope) -> Option<Term> {
        self.parse(scalar, scope, syntax::parse)
    }

    /// Reads the name of a parameter, field, game, node or fact.
    pub fn name(&mut self, typed: &str, span: Span) -> Option<Name> {
        let name = typed.trim();
        match syntax::check_name(name) {
            Ok(()) => Some(name.into()),
            Err(fault) => self.fail(span, fault.to_string(), ""),
        }
    }

    /// Reads names that must all differ.
    pub fn names<'t>(&mut self, typed: impl IntoIterator<Item = (&'t str, Span)>) -> Option<Vec<Name>> {
        let mut seen = rustc_hash::FxHashSet::default();
        let names = typed.into_iter().map(|(typed, span)| match self.name(typed, span)? {
            name if seen.insert(name.clone()) => Some(name),
            name => self.fail(span, format!("the name `{name}` is used twice"), "rename one of them"),
        });
        every(names)
    }
}

/// The entries of a list of words, each of which may itself hold several: `x, y`.
pub(super) fn comma_separated(list: &[Text]) -> impl Iterator<Item = (&str, Span)> {
    list.iter().flat_map(|entry| entry.text.split(',').map(|word| (word.trim(), entry.span)))
}

/// Collects results without stopping at the first fault.
pub(super) fn every<T>(results: impl IntoIterator<Item = Option<T>>) -> Option<Vec<T>> {
    results.into_iter().collect::<Vec<_>>().into_iter().collect()
}

/// Reads a key that may be absent. The outer `None` is a fault.
pub(super) fn optional<T>(key: &Option<Text>, read: impl FnOnce(&Text) -> Option<T>) -> Option<Option<T>> {
    key.as_ref().map_or(Some(None), |text| read(text).map(Some))
}
