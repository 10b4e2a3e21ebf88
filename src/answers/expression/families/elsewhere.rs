//! What an answer says of its letters outside the condition that uses them: `Let k be positive. Then n = 4k.`

use super::pieces::{Lead, Link, spelt_out};
use crate::answers::expression::phrases::{Vocabulary, bound_in};
use crate::answers::reader::Role::*;
use crate::answers::reader::{self, Clause, Misread, Shape, Token, dropping_last, has, single_words, skipping};
use crate::language::syntax::Numbers;
use crate::language::term::Term;
use crate::language::value::{Name, brief};

const MOST_RESIDUES: usize = 16;
/// Words that bring a letter in.
#[rustfmt::skip]
const INTRODUCING: &[&str] = &[
    "let", "here", "throughout", "take", "taking", "fix", "choose", "pick", "say", "consider", "set", "put", "suppose", "assume",
];

fn tells_of_play(text: &str) -> bool {
    has(text, &[Action, Source, Opponent, NoMove, Wins, Loses, ClassN, ClassP]) && !says_what_it_counts(text)
}

/// Whether it is `k is the number of moves` or `n is the size of the heap`.
fn says_what_it_counts(text: &str) -> bool {
    let mut words = single_words(text);
    words.next().is_some_and(|name| name.shape == Shape::Name)
        && words.next().is_some_and(|verb| verb.spells(&["is", "be", "denotes", "counts"]))
        && words.next().is_some_and(|article| article.spells(&["the", "a", "an"]))
        && !has(text, &[Wins, Loses, ClassN, ClassP])
}

fn without_lead(clause: &Clause) -> &str {
    skipping(&clause.text, |word| word.spells(INTRODUCING) || word.spells(&["that", "we", "i"]) && word.is_prose())
}

/// Whether it is about the range of these letters and nothing else, as `k > 0` and `k runs from 1` are.
fn is_about_a_range(clause: &Clause, letters: &[Name]) -> bool {
    let text = without_lead(clause);
    let all = Vec::from_iter(single_words(text));
    let is_letter = |word: &Token| letters.iter().any(|letter| **letter == *word.text);
    let calculates = |pair: &[Token]| {
        is_letter(&pair[1]) && (pair[0].shape == Shape::Number || pair[0].spells(&["+", "-", "*", "/", "^", "⊕"]))
            || is_letter(&pair[0]) && pair[1].spells(&["+", "-", "*", "/", "^", "⊕"])
    };
    let limits = |word: &Token| {
        word.is_any(&[Quality, Not]) && !word.spells(&["some"])
            || word.is(Relation) && word.text != "="
            || word.spells(&["integer", "integers", "from", "starts", "starting", "...", "ℤ", "Z", "∉"])
            || word.spells(&["square", "fibonacci", "power", "multiple", "exclude", "omit", "single"])
    };
    let describes = |pair: &[Token]| {
        is_letter(&pair[0])
            && (pair[1].is_any(&[Is, Relation, Auxiliary])
                || pair[1].spells(&["in", "to", "ranges", "runs", "denotes"]))
            || is_letter(&pair[1]) && pair[0].is(Noun)
    };
    // `k is the number of rounds` says what it counts, and `e.g. k = 1` gives an instance.
    let is_described = all.windows(2).any(describes)
        && !text.contains("the number of")
        && !all.iter().any(|word| word.is(Heap) || word.spells(&["digit", "bit", "index", "column"]))
        && !clause.is_instance;
    all.iter().any(is_letter)
        && (is_described || all.iter().any(limits))
        && !all.windows(2).any(calculates)
        && !tells_of_play(text)
}

/// The clauses that are about a range and no part of an argument, in which a letter may take any values.
fn declaring<'c>(working: &'c [Clause], letters: &[Name]) -> Vec<&'c Clause> {
    let first_after = working.iter().find(|clause| clause.is_after);
    // A remark on the conclusion stands apart from any reason after it.
    let is_on_conclusion = |clause: &Clause| clause.in_remark && first_after.is_some_and(|it| it.span == clause.span);
    let goes_on =
        |a: &Clause, b: &Clause| !b.opens_sentence && a.is_after == b.is_after && (b.in_remark || !is_on_conclusion(a));
    let (mut found, mut has_argued) = (Vec::new(), false);
    for sentence in working.chunk_by(goes_on) {
        let ranges = Vec::from_iter(sentence.iter().filter(|clause| is_about_a_range(clause, letters)));
        let is_about_letters = |it: &Clause| is_about_a_range(it, letters) || says_what_it_counts(without_lead(it));
        let is_all = sentence.iter().all(is_about_letters) && !sentence[0].starts_with(&[If]);
        let declares = |clause: &&Clause| {
            clause.says(&["here", "throughout"])
                || clause.is_after && clause.is_beside && clause.link == reader::Link::Where
                || !has_argued
                    && (is_all || clause.says(&["let"]))
                    && !(clause.is_after && clause.is_reason && clause.says(&["let", "suppose", "assume"]))
        };
        found.extend(ranges.into_iter().filter(declares));
        has_argued |= sentence.iter().any(|clause| clause.is_after && tells_of_play(without_lead(clause)));
    }
    found
}

impl Vocabulary<'_> {
    /// The ranges that an answer's working gives to the letters of its conclusion.
    pub(in crate::answers::expression) fn ranges_in_working(
        &self,
        answer: &str,
        term: &Term,
        working: &[Clause],
    ) -> Result<Vec<String>, Misread> {
        let mut bound = bound_in(term);
        // `g(2k) = k` leaves no binder in its term.
        let is_in_working = |word: &Token| working.iter().any(|clause| clause.span.contains(&word.start));
        let all = Vec::from_iter(single_words(answer));
        let is_a_residue = |run: &&[Token]| {
            run[0].text == "(" && !run[0].spaced && run[1].shape == Shape::Number && self.is_letter(&run[2])
        };
        let residues = all.windows(3).filter(is_a_residue).take(MOST_RESIDUES).filter(|run| !is_in_working(&run[2]));
        bound.extend(residues.map(|run| Name::from(run[2].text)));
        let mut found = Vec::new();
        for clause in declaring(working, &bound) {
            let verbs = [" can be ", " to be ", " be ", " denotes ", " denote "];
            let text = verbs.iter().fold(without_lead(clause).to_owned(), |text, verb| text.replace(verb, " is "));
            let letters = self.letters_in(&text);
            let is_plain = !self.has_variables(&text) && letters.iter().all(|letter| bound.contains(letter));
            let text = self.pieces(&text).filter(|_| is_plain).map(|pieces| spelt_out(&pieces));
            let Some((declared, text)) =
                text.and_then(|it| Some((self.with(&letters).declaration(&it, &letters)?, it)))
            else {
                let message = format!("`{}` may give a letter's range. Put it in the formula.", brief(&clause.text));
                return Err(Misread::unclear(message).at(clause.line));
            };
            let is_an_integer = |letter: &Name| declared.numbers(letter) == Some(Numbers::Integers);
            found.extend((!declared.conditions.is_empty() || letters.iter().any(is_an_integer)).then_some(text));
        }
        Ok(found)
    }

    /// Refuses `n = 4k; for k ≥ 1, mirror`, whose range was read with the conclusion and may open the next clause.
    pub(in crate::answers::expression) fn refuse_borrowed_range(
        &self,
        answer: &str,
        working: &[Clause],
    ) -> Result<(), Misread> {
        let goes_on = |next: &&Clause| {
            matches!(next.link, reader::Link::Comma | reader::Link::Colon | reader::Link::Then) && !next.opens_sentence
        };
        let Some(next) = working.iter().find(|clause| clause.is_after).filter(goes_on) else { return Ok(()) };
        let sentence = answer[..next.span.start].rsplit(". ").next().unwrap_or_default();
        let pieces = self.pieces(dropping_last(sentence, |word| word.is(Then))).unwrap_or_default();
        let mut ranges = pieces.iter().rev().take_while(|piece| self.speaks_only_of_letters(piece.text));
        match ranges.find(|it| it.joint.link != Link::None && matches!(it.joint.lead, Some(Lead::For | Lead::If))) {
            Some(range) => Err(Misread::unclear(format!(
                "`{}` could belong to your answer or to what follows it. End the answer with a full stop.",
                brief(range.text)
            ))),
            None => Ok(()),
        }
    }

    /// The last ranges in an answer, which may be meant for all its cases.
    pub(in crate::answers::expression) fn last_ranges(&self, answer: &str) -> Option<String> {
        let pieces = self.pieces(answer)?;
        let is_range = |at: &usize| self.speaks_only_of_letters(pieces[*at].text);
        let last = (0..pieces.len()).rfind(is_range)?;
        let first = (0..=last).rev().take_while(is_range).last()?;
        let goes_on = |at: &usize| pieces[*at].joint.link == Link::Comma && !pieces[*at].text.contains(' ');
        Some(spelt_out(&pieces[first..=(last + 1..pieces.len()).take_while(goes_on).last().unwrap_or(last)]))
    }

    /// Whether a range outside the conclusion leaves out some natural.
    pub(in crate::answers::expression) fn is_limited_elsewhere(&self, letter: &str) -> bool {
        let from_zero = Term::var(&letter.into()).at_least(&Term::int(0));
        self.sense.ranges.iter().any(|text| {
            let letters = self.letters_in(text);
            let declared = self.with(&letters).declaration(text, &letters);
            declared.is_none_or(|all| all.about(&[letter.into()]).conditions.iter().any(|it| *it != from_zero))
        })
    }

    pub(in crate::answers::expression) fn has_a_range_elsewhere(&self, text: &str) -> bool {
        let letters = |ranges: &String| self.letters_in(ranges);
        let matters = |letter: &Name| {
            self.is_limited_elsewhere(letter)
                || self.sense.ranges.iter().any(|it| it.contains("integer") || it.contains(['ℤ', 'Z']))
        };
        self.sense
            .ranges
            .iter()
            .flat_map(letters)
            .any(|letter| single_words(text).any(|it| it.text == &*letter) && matters(&letter))
    }
}
