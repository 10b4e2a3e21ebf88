//! What may stand beside a formula or a strategy without being a part of it.

use super::grammar::{Expression, ExpressionGrammar, LONGEST_IN_WORDS, Purpose};
use crate::answers::reader::Role::*;
use crate::answers::reader::{Clause, Force, Form, Link, after, tokens};
use crate::answers::value::goes_on_calculating;
use crate::language::term::{Term, TermKind};

impl ExpressionGrammar {
    pub(super) fn explains(&self, expression: &Expression, clause: &Clause) -> bool {
        let words = self.words();
        let has_maths = clause.has_digit() || tokens(&clause.text).any(|word| words.variable(word.text).is_some());
        let is_case = clause.has(&[If, Otherwise]) || clause.is_conditional || clause.link == Link::Otherwise;
        // It may be the very case that the others leave out.
        if is_case && expression.term.find(|term| matches!(term.kind(), TermKind::Abort(_))).is_some() {
            return false;
        }
        // `x = y, so the first player wins` says the opposite of the bare condition.
        let is_about_it =
            clause.link != Link::Otherwise && !clause.has(&[Otherwise]) && (clause.is_beside || !clause.is_conditional);
        if is_about_it
            && self.asks_for_a_condition()
            && !expression.is_sided
            && self.says_who_wins(clause) == Some(Term::literal(false))
        {
            return false;
        }
        if !clause.is_reason && self.may_add_to(expression, clause, has_maths) {
            return false;
        }
        if matches!(self.purpose, Purpose::Formula(_))
            && !(self.asks_for_a_condition() && clause.opens_sentence && !clause.starts_with(&[Add]))
            && (goes_on_calculating(clause) || clause.text.starts_with("mod "))
        {
            return false;
        }
        let is_other_side = after(&clause.text, &[Otherwise]).is_none() && clause.link == Link::Otherwise && !has_maths;
        let may_narrow =
            clause.is_beside && (has_maths || clause.has(&[Quality])) || is_case && has_maths && !clause.has(&[Action]);
        let is_other_value = clause.text.len() <= LONGEST_IN_WORDS
            && self.named(&clause.text).is_some_and(|(_, force)| force == Force::Aside)
            && !clause.is_beside;
        let illustrates =
            (clause.in_remark || clause.link == Link::Therefore) && clause.text.ends_with("..") && !clause.has_prose();
        clause.is_reason
            || illustrates
            || clause.is_later
            || is_other_side
            || is_other_value && clause.has_prose()
            || clause.has_prose() && !may_narrow
    }

    pub(super) fn says_who_wins(&self, clause: &Clause) -> Option<Term> {
        self.verdict(Some(&clause.text).filter(|text| text.len() <= LONGEST_IN_WORDS)?)
    }

    /// Whether unread working may add a case or a limit, or say what the expression stands for.
    fn may_add_to(&self, expression: &Expression, clause: &Clause, has_maths: bool) -> bool {
        let is_other_side = clause.link == Link::Otherwise;
        let verdict = self.says_who_wins(clause);
        let form = clause.form();
        match &self.purpose {
            // In `amount to take: n mod 4`, the number is not the position that is left.
            Purpose::Strategy(_) => {
                let is_number = !matches!(expression.term.kind(), TermKind::Collection(..) | TermKind::If(..));
                clause.has(&[Take])
                    && !clause.is_later
                    && (is_number && !clause.is_after || clause.is_after && clause.has_number())
            }
            _ if is_other_side
                && self.asks_for_a_condition()
                && let Some(verdict) = verdict =>
            {
                verdict == Term::literal(true) && !expression.is_sided
            }
            // After `For the second player`, `winning` is said of that player.
            _ if clause.has(&[Second]) && clause.starts_with(&[Preposition]) && !clause.has(&[Wins, Loses, Action]) => {
                true
            }
            // A player who does nothing is named as the one who gains.
            _ if verdict.is_none()
                && clause.has(&[First, Second])
                && !clause.has(&[Action, Topic, Later, If])
                && !clause.has_digit() =>
            {
                true
            }
            _ if verdict.is_some() || clause.tells_of_play() || form == Form::Citation => false,
            _ if clause.has(&[Wins, Loses, ClassN, ClassP])
                && !expression.is_sided
                && !clause.has(&[Action, Later]) =>
            {
                self.asks_for_a_condition()
            }
            _ => {
                let is_apart = clause.opens_sentence || clause.link == Link::Then && clause.is_later;
                let is_about_size =
                    has_maths || clause.has_number() || clause.has(&[Quality]) && clause.has(&[Auxiliary]);
                clause.is_after
                    && is_apart
                    && is_about_size
                    && !clause.has(&[Not, Leave])
                    && !clause.says(&["move", "moves", "period"])
                    && !clause.starts_with(&[Me])
                    && (form != Form::Order || !self.asks_for_a_condition())
            }
        }
    }
}
