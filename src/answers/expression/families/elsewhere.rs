//! What an answer says of its letters outside the condition that uses them: `Let k be positive. Then n = 4k.`

use super::pieces::{Link, spelt_out};
use crate::answers::expression::phrases::Vocabulary;
use crate::answers::reader::Role::{self, *};
use crate::answers::reader::{Clause, Misread, Shape, Token, has, single_words, skipping};
use crate::language::syntax::Numbers;
use crate::language::term::{Quantifier, Term, TermKind};
use crate::language::value::{Name, brief};

/// What shows a clause to tell of play or of a proof, in which a letter may take any values.
const ARGUMENT: &[Role] = &[Action, Source, Opponent, NoMove, Wins, Loses, ClassN, ClassP];

/// Whether it has a letter on its own, as `k > 0` and `positive k` have and `from 4k` has not, and may give its range.
fn may_give_a_range(text: &str, letter: &Name) -> bool {
    let all = Vec::from_iter(single_words(text));
    let is_arithmetic = |word: &Token| word.shape == Shape::Number || word.spells(&["+", "-", "*", "/", "^"]);
    let stands_alone = |at: usize| {
        all[at].text == &**letter
            && !all[..at].last().is_some_and(is_arithmetic)
            && !all.get(at + 1).is_some_and(|next| next.shape == Shape::Sign && is_arithmetic(next))
    };
    let limits = |word: &Token| {
        word.is_any(&[Quality, Not]) && !word.spells(&["some"])
            || word.is(Relation) && word.text != "="
            || word.spells(&["integer", "integers", "from", "starts", "starting", "...", "ℤ", "Z"])
    };
    (0..all.len()).any(stands_alone) && all.iter().any(limits)
}

impl Vocabulary<'_> {
    /// The ranges that an answer's working gives to the letters of its conclusion.
    pub(in crate::answers::expression) fn ranges_in_working(
        &self,
        term: &Term,
        working: &[Clause],
    ) -> Result<Vec<String>, Misread> {
        let is_bound = |letter: &Name| {
            let binds = |it: &Term| {
                matches!(it.kind(), TermKind::Quantified(Quantifier::Exists, binder, _)
                    if binder.pattern.names().contains(letter))
            };
            term.find(binds).is_some()
        };
        let (mut found, mut in_argument) = (Vec::new(), false);
        for (at, clause) in working.iter().enumerate() {
            let mut sentence = working[at + 1..].iter().take_while(|next| !next.opens_sentence);
            let leads_on = clause.is_after
                && (clause.opens_sentence || clause.is_reason && !clause.in_remark)
                && sentence.any(|it| it.has(ARGUMENT));
            let text = skipping(&clause.text, |word| word.spells(&["let", "here", "that", "take", "taking"]));
            let is_argument = has(text, ARGUMENT) || clause.has(ARGUMENT) && !self.speaks_only_of_letters(text);
            in_argument |= clause.is_after && is_argument;
            let letters = self.letters_in(&clause.text);
            let is_a_range = letters.iter().any(|letter| is_bound(letter) && may_give_a_range(&clause.text, letter));
            let recalls = clause.says(&["here", "throughout"]);
            if !is_a_range || is_argument || (in_argument || leads_on) && !recalls {
                continue;
            }
            let text = text.replacen(" be ", " is ", 1);
            let text = self.pieces(&text).map(|pieces| spelt_out(&pieces)).filter(|_| !self.has_variables(&text));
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

    /// The last ranges in an answer, which may be meant for all its cases.
    pub(in crate::answers::expression) fn last_ranges(&self, answer: &str) -> Option<String> {
        let pieces = self.pieces(answer)?;
        let is_range = |at: &usize| self.speaks_only_of_letters(pieces[*at].text);
        let last = (0..pieces.len()).rfind(is_range)?;
        let first = (0..=last).rev().take_while(is_range).last()?;
        let is_numeral = |at: &usize| pieces[*at].joint.link == Link::Comma && !pieces[*at].text.contains(' ');
        Some(spelt_out(&pieces[first..=(last + 1..pieces.len()).take_while(is_numeral).last().unwrap_or(last)]))
    }

    pub(in crate::answers::expression) fn has_a_range_elsewhere(&self, text: &str) -> bool {
        let letters = |ranges: &String| self.letters_in(ranges);
        self.sense.ranges.iter().flat_map(letters).any(|letter| single_words(text).any(|it| it.text == &*letter))
    }
}
