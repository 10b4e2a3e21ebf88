//! What a remark must look like to be passed over, where no `because` or `so` marks it as a reason.
//!
//! Nothing here understands English. A remark may use only words of the table, so no strange word can judge the answer.
//! Those of them that deny, compare or demand must be said of something in the game.

use super::clauses::Clause;
use super::form::Form;
use super::lists;
use super::tokens::{Shape, Token, tokens};
use super::words::Role::*;

/// `Mersenne` or `Beatty's`, where no sentence begins.
fn is_a_name(word: &Token, opens_sentence: bool) -> bool {
    word.text.starts_with(char::is_uppercase)
        && word.text.ends_with(char::is_lowercase)
        && (word.start > 0 || !opens_sentence)
}

fn weighs(word: &Token) -> bool {
    word.is_any(&[Not, True, Turns]) && !word.spells(&["twice"]) || word.spells(lists::WEIGHING)
}

impl Clause {
    /// A counterexample `refutes`, so its working may deny and compare at will. So may what follows `as` or `by`.
    pub(super) fn is_plain(&self, refutes: bool) -> bool {
        if self.is_argued || self.is_reason && self.form() == Form::Sentence || self.is_general() {
            return true;
        }
        let all: Vec<Token> = tokens(&self.text).collect();
        let is_familiar = |(at, word): (usize, &Token)| {
            // The subject of `the daisy becomes a row` may be anything that the exercise speaks of.
            let is_subject = at == 1 && all.len() > 3 && all[0].spells(&["the"]);
            // To take the last counter, or make the last move, is to win or lose.
            let is_a_place = word.spells(&["last"])
                && all.get(at + 1).is_some_and(|next| next.is_any(&[Noun, Topic]) && !next.is(Counter));
            !word.is_prose()
                || word.is_known()
                || word.is(Neutral)
                || word.spells(lists::OF_METHOD)
                || is_a_name(word, self.opens_sentence && !self.is_reason)
                || is_subject
                || is_a_place
        };
        let is_of_the_answer =
            self.says(lists::THE_ANSWER) && !matches!(self.form(), Form::Empty | Form::Citation) && !self.vouches();
        let is_harmless = || !is_of_the_answer && (!all.iter().any(weighs) || self.is_anchored(&all));
        let is_of_the_writer = self.has(&[Answer]) || self.says(&["i", "my"]);
        all.iter().enumerate().all(is_familiar) && (refutes && !is_of_the_writer || self.is_reason || is_harmless())
    }

    /// Whether it is about heaps, numbers or the play, or says that there is nothing more to the answer.
    fn is_anchored(&self, all: &[Token]) -> bool {
        let is_of_another_player = self.has(&[Opponent, Second, Pronoun]) && self.has(&[Action]);
        let closes = self.has(&[NoMove, Counterexample, ClassP, ClassN, Wins, Loses]) || self.says(lists::CLOSING);
        let has_maths = all.iter().any(|word| word.shape == Shape::Number || word.is(Relation));
        // A denial with a number in it may strike that number out.
        let is_of_the_game = self.has(&[Heap])
            || self.says(lists::ON_THE_BOARD)
            || self.text.contains("no carries")
            || !self.has(&[Not]) && (self.has(&[Source]) || has_maths || self.says(&["both"]));
        // `Whatever you take` and `I worked it out`.
        let is_a_premise = all[0].is(Later) && all.iter().any(|word| word.is_any(&[Me, First, Second, Pronoun]));
        let is_of_method = all[0].spells(&["i", "we"]) && all.get(1).is_some_and(|verb| verb.spells(lists::OF_METHOD));
        is_of_another_player || closes || is_of_the_game || is_a_premise || is_of_method
    }
}
