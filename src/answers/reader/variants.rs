//! Refuses an answer that is labelled as being for the other convention of play.

use super::clauses::{Clause, Outline};
use super::form::Form;
use super::misread::Misread;
use super::tokens::{Token, has, tokens};
use super::words::Role::*;
use crate::course::Conventions;
use crate::language::value::brief;

/// The conventions of play that an answer may be for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Variants {
    normal: bool,
    misere: bool,
}

impl Variants {
    pub fn of(conventions: &Conventions) -> Variants {
        Variants { normal: !conventions.is_misere, misere: conventions.is_misere }
    }

    /// A game's own rules may make it misère, which only its prompts then show.
    pub fn with_prompts(self, prompts: &str) -> Variants {
        Variants { misere: self.misere || has(prompts, &[Misere]), ..self }
    }

    pub fn include(self, word: &Token) -> bool {
        word.is(Variant) && if word.is(Misere) { self.misere } else { self.normal }
    }

    /// A reason or a sentence of its own may compare the question with the other convention.
    pub fn allow(self, answer: &str) -> Result<(), Misread> {
        let names_the_other = |text: &str| tokens(text).any(|word| word.is(Variant) && !self.include(&word));
        if !names_the_other(answer) {
            return Ok(());
        }
        let is_label = |clause: &&Clause| {
            names_the_other(&clause.text)
                && !(clause.is_reason || clause.has(&[Not]) || clause.says(&["unlike"]))
                && (clause.form() != Form::Sentence || clause.starts_with(&[Me, If]) || clause.has(&[Answer]))
        };
        let Outline { clauses, remarks, .. } = Outline::new(answer);
        let label = clauses.iter().chain(remarks.iter().flat_map(|(_, inside)| inside)).find(is_label);
        label.map_or(Ok(()), |label| {
            let message = format!("`{}` seems to make this the answer for another game.", brief(&label.text));
            Err(Misread::unclear(message).at(label.line))
        })
    }
}
