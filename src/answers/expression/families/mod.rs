//! Conditions with letters of the writer's own: `n = 4k or 4k + 1 for k ≥ 1`.
//!
//! The whole condition is cut into members and ranges once, and each letter is then bound once, with every range that
//! covers it. A member is read with its letters free, so no cut can part a letter from its range, and a range that
//! covers nothing leaves the condition unread.

mod binding;
mod bonds;
mod declaration;
mod elsewhere;
mod integers;
mod member;
mod outline;
mod pieces;

use super::phrases::{Reach, Vocabulary};
use crate::answers::reader::{Token, lists, single_words};
use crate::language::term::Term;
use crate::language::value::Name;
use outline::Outline;

pub(super) use declaration::numbers_in;
pub(super) use member::has_a_statement_for_a_factor;

impl Vocabulary<'_> {
    pub(super) fn family(&self, text: &str, depth: usize) -> Option<Term> {
        let text =
            &text.replace("\\mathbb{N}", "ℕ").replace("\\mathbb{Z}", "ℤ").replace("ℕ_0", "ℕ").replace("N_0", "ℕ");
        let text = &text.replace("ℕ ∪ {0}", "ℕ").replace("ℕ∪{0}", "ℕ");
        self.effort.charge(text)?;
        let (letters, all) = (self.letters_in(text), Vec::from_iter(single_words(text)));
        // The `g` of `g(1) = 1` is a function, unlike the `k` of `k(k + 1)`.
        let is_applied = |at: usize| all.get(at + 1).is_some_and(|next| next.text == "(" && !next.spaced);
        let is_function = |name: &Name| (0..all.len()).filter(|at| all[*at].text == &**name).all(is_applied);
        if letters.is_empty() || letters.iter().any(is_function) {
            return None;
        }
        let mut outline = Outline::new(self, depth);
        let root = outline.read(text)?;
        binding::bind(&outline, &root)
    }

    /// Whether the text is to be read as a family even if the expression language has a reading of it, as it has of
    /// `n = 4k for all k`.
    pub(super) fn prefers_a_family(&self, text: &str) -> bool {
        let all = Vec::from_iter(single_words(text));
        let is_universal = all.windows(2).any(|pair| pair[0].spells(&["for"]) && pair[1].spells(lists::EVERY));
        is_universal || self.sense.reach != Reach::Usual || self.has_a_range_elsewhere(text)
    }

    fn is_letter(&self, word: &Token) -> bool {
        self.is_new(word) && (word.text == "n" || !word.spells(&["N", "Z"]))
    }

    fn letters_in(&self, text: &str) -> Vec<Name> {
        let mut letters = Vec::from_iter(single_words(text).filter(|it| self.is_letter(it)).map(|it| it.text.into()));
        letters.sort();
        letters.dedup();
        letters
    }
}
