//! Tells a dash that leads into a formula from a minus sign.

use super::grammar::{ExpressionGrammar, Purpose};
use crate::answers::reader::Role::*;
use crate::answers::reader::{Misread, Shape, is_bullet, tokens};
use crate::language::term::{Operator, Term, TermKind};
use crate::language::value::Sort;

/// The refusal of a dash that has both readings.
pub(crate) fn dash_or_sign() -> Misread {
    Misread::unclear("A lone `-` could be a bullet or a minus sign. Leave it out, or write it next to the rest.")
}

pub(super) fn list_or_subtraction() -> Misread {
    Misread::unclear("These lines could be alternatives, or one long subtraction. Join them with `or` or `and`.")
}

/// How many dashes it has, apart from hyphens such as that of `P-positions`.
fn dashes(text: &str) -> usize {
    let is_hyphen = |at: usize| {
        text[..at].ends_with(char::is_alphabetic)
            && text[at + 1..].chars().take_while(|it| it.is_alphabetic()).nth(1).is_some()
    };
    text.match_indices('-').filter(|(at, _)| !is_hyphen(*at)).count()
}

/// How many different differences and negatives it has. Words may repeat one that is written once.
fn minus_signs(term: &Term) -> usize {
    let mut found = Vec::new();
    term.find(|it| {
        if matches!(it.kind(), TermKind::Negate(_) | TermKind::Binary(Operator::Subtract, ..)) && !found.contains(it) {
            found.push(it.clone());
        }
        false
    });
    found.len()
}

impl ExpressionGrammar {
    /// The answer without its bullets, if one of them would be taken for a minus sign.
    pub fn without_bullets(&self, answer: &str) -> Result<Option<String>, Misread> {
        let plain = self.without_first_bullets(answer)?;
        let bullets =
            answer.lines().filter(|line| ["- ", "-\t"].iter().any(|it| line.trim_start().starts_with(it))).count();
        // In a list, a reading with more minus signs than the other dashes has subtracted one item from another.
        if bullets > 1
            && self.asks_for_a_condition()
            && let Ok(read) = self.answer(plain.as_deref().unwrap_or(answer))
            && minus_signs(&read.conclusion.term) + bullets > dashes(answer)
        {
            return Err(list_or_subtraction());
        }
        Ok(plain)
    }

    fn without_first_bullets(&self, answer: &str) -> Result<Option<String>, Misread> {
        let may_be_negative = matches!(&self.purpose, Purpose::Formula(of)
            if !self.asks_for_a_condition() && (self.scope.game_values || of.sort(Sort::ANY).may_be(Sort::NEGATIVE)));
        let all = Vec::from_iter(tokens(answer));
        let (mut plain, mut are_bullets, mut follows_words) = (answer.to_owned(), true, true);
        for (at, pair) in all.windows(2).enumerate() {
            let mark = &pair[0];
            let before = || all[..at].iter().rfind(|it| it.text != "\n");
            if mark.text == "-"
                && mark.depth == 0
                && pair[1].spaced
                && follows_words
                && before().is_none_or(|it| it.is_prose() && !it.is(Otherwise) || it.spells(&[":", "."]))
            {
                // `- 1 mod 4` is as likely to be a negative number, unless a heading leads up to it.
                are_bullets &= match pair[1].shape {
                    Shape::Number => is_bullet(&all, at) && before().is_none_or(|it| it.text == ":"),
                    _ => is_bullet(&all, at) || at == 0 && !may_be_negative,
                };
                plain.replace_range(mark.start..mark.end(), " ");
            }
            // In `n is congruent to - 1`, the formula has begun.
            follows_words =
                mark.spells(&["\n", "."]) || follows_words && (mark.shape == Shape::Word || mark.text == ":");
        }
        if plain == answer {
            return Ok(None);
        }
        let term = |text: &str| Some(self.answer(text).ok()?.conclusion.term);
        match (term(answer), term(&plain)) {
            (Some(signed), Some(bare)) if signed != bare => are_bullets.then_some(Some(plain)).ok_or_else(dash_or_sign),
            // Several bullets may be alternatives, so they stay.
            (None, Some(_)) if are_bullets && answer.lines().filter(|it| it.trim().starts_with("- ")).count() < 2 => {
                Ok(Some(plain))
            }
            _ => Ok(None),
        }
    }
}
