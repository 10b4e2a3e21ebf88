//! A part of a sentence that knows its place, and the ways to cut it.

use crate::language::syntax::SyntaxError;
use crate::language::term::Span;

#[derive(Clone, Copy)]
pub(super) struct Piece<'a> {
    pub text: &'a str,
    pub start: usize,
}

/// Whether a citation could name this.
pub(in crate::logic::proof) fn is_label(name: &str) -> bool {
    let is_reserved = ["by", "sorry", "and"].iter().any(|word| word.eq_ignore_ascii_case(name));
    !name.is_empty() && !is_reserved && name.chars().all(|character| is_in_word(character) || character == '-')
}

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '\'')
}

impl<'a> Piece<'a> {
    pub fn new(text: &'a str) -> Piece<'a> {
        Piece { text, start: 0 }.part(0, text.len())
    }

    pub fn span(self) -> Span {
        Span { start: self.start, end: self.start + self.text.len() }
    }

    /// A part of this piece, without spaces at its ends.
    pub fn part(self, from: usize, to: usize) -> Piece<'a> {
        let text = self.text[from..to].trim_start();
        Piece { text: text.trim_end(), start: self.start + to - text.len() }
    }

    pub fn after(self, from: usize) -> Piece<'a> {
        self.part(from, self.text.len())
    }

    /// What stands before and after `inner`.
    pub fn around(self, inner: Piece) -> (Piece<'a>, Piece<'a>) {
        (self.part(0, inner.start - self.start), self.after(inner.span().end - self.start))
    }

    /// The parts between separators, empty ones left out.
    pub fn split(self, separates: impl Fn(char) -> bool) -> impl Iterator<Item = Piece<'a>> {
        self.between(self.text.char_indices().filter(move |&(_, character)| separates(character)))
    }

    /// The entries of a list, whose commas lie outside brackets.
    pub fn entries(self) -> impl Iterator<Item = Piece<'a>> {
        self.between(self.outside_brackets().filter(|&(_, character)| character == ','))
    }

    fn between(self, separators: impl Iterator<Item = (usize, char)>) -> impl Iterator<Item = Piece<'a>> {
        let mut from = 0;
        let parts = separators.chain([(self.text.len(), ' ')]).map(move |(to, separator)| {
            let start = std::mem::replace(&mut from, to + separator.len_utf8());
            self.part(start, to)
        });
        parts.filter(|part| !part.text.is_empty())
    }

    pub fn outside_brackets(self) -> impl Iterator<Item = (usize, char)> {
        let mut depth = 0usize;
        self.text.char_indices().filter(move |(_, character)| {
            match character {
                '(' | '[' | '{' => depth += 1,
                ')' | ']' | '}' => depth = depth.saturating_sub(1),
                _ => {}
            }
            depth == 0
        })
    }

    pub fn words(self) -> impl Iterator<Item = Piece<'a>> {
        self.split(|character| !is_in_word(character))
    }

    /// The word that it starts with.
    pub fn first_word(self) -> Option<Piece<'a>> {
        self.words().next().filter(|word| word.start == self.start)
    }

    pub fn is(self, keyword: &str) -> bool {
        self.text.eq_ignore_ascii_case(keyword)
    }

    /// Whether it starts with an operator, so that a word before it is a name, as in `first = 0`.
    pub fn is_operation(self) -> bool {
        self.text.starts_with(['=', '<', '>', '≤', '≥', '≠', '+', '⊕', '!'])
    }

    /// What follows the first of these phrases that it starts with. A name such as `step(n)` is no phrase.
    pub fn starts(self, phrases: &[&str]) -> Option<Piece<'a>> {
        phrases.iter().find_map(|phrase| {
            phrase.split(' ').try_fold(self, |piece, word| {
                let (start, rest) = piece.text.split_at_checked(word.len())?;
                let runs_on = word.ends_with(is_in_word) && rest.starts_with(|it| is_in_word(it) || "(-".contains(it));
                (start.eq_ignore_ascii_case(word) && !runs_on).then(|| piece.after(word.len()))
            })
        })
    }

    /// What stands before the first of these phrases that it ends with.
    pub fn ends(self, phrases: &[&str]) -> Option<Piece<'a>> {
        phrases.iter().find_map(|phrase| {
            let (rest, end) = self.text.split_at_checked(self.text.len().checked_sub(phrase.len())?)?;
            let runs_on = phrase.starts_with(is_in_word) && rest.ends_with(is_in_word);
            (end.eq_ignore_ascii_case(phrase) && !runs_on).then(|| self.part(0, rest.len()))
        })
    }

    /// What stands before and after the first place where one of these phrases occurs.
    pub fn cut(self, phrases: &[&str]) -> Option<(Piece<'a>, Piece<'a>)> {
        self.words().find_map(|word| {
            let at = word.start - self.start;
            Some((self.part(0, at), Piece { text: &self.text[at..], start: word.start }.starts(phrases)?))
        })
    }

    pub fn without_first(self, marks: &[char]) -> Piece<'a> {
        self.text.strip_prefix(marks).map_or(self, |rest| self.after(self.text.len() - rest.len()))
    }

    pub fn without_last(self, marks: &[char]) -> Piece<'a> {
        self.text.strip_suffix(marks).map_or(self, |rest| self.part(0, rest.len()))
    }

    pub fn error(self, message: &str, help: impl Into<String>) -> SyntaxError {
        SyntaxError::new(self.span(), message).with_help(help)
    }
}
