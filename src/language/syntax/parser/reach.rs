//! How far a quantifier with no colon reaches: in `∃k (A) → B` the brackets are its whole body, unless B uses k.

use std::ops::Range;

use super::Parser;
use crate::language::syntax::token::{Bracket, Token};
use crate::language::term::Operator;
use crate::language::value::Name;

impl<'a> Parser<'a> {
    /// The `→`, if the body that starts here ends there. The quantifier binds these `names`.
    pub(super) fn end_of_bracketed_body(&self, mut names: Vec<Name>) -> Option<usize> {
        use Operator::{And, Iff, Implies, Or};
        let is_binder =
            |token: &Token| matches!(token, Token::Quantifier(_) | Token::Comma) || !token.ends_comparison();
        let opens_body = |index: usize, token: &Token| {
            let after = self.token(self.lexeme(index).partner + 1);
            *token == Token::Open(Bracket::Round)
                && (index == self.at || self.token(index - 1).ends_operand())
                && !matches!(after, Token::Open(Bracket::Round) | Token::Quantifier(_))
        };
        let mut binders = self.level_from(self.at).take_while(|(_, token)| is_binder(token) && !token.is_word("with"));
        let (open, _) = binders.find(|&(index, token)| opens_body(index, token))?;
        let end = self.lexeme(open).partner + 1;
        if !matches!(self.lexeme(end).token, Token::Infix(And | Or | Implies | Iff) | Token::Ampersand) {
            return None;
        }
        // The y of `∀x ∃y (A) ∧ B` cannot reach further than the x does.
        for (index, token) in self.level_from(self.at).take_while(|&(index, _)| index < open) {
            if matches!(token, Token::Quantifier(_)) {
                let words = self.words(index + 1..open);
                names.extend(words.filter(|word| self.binding(word, index).is_some()).cloned());
            }
        }
        let row_end = self.level_from(end).find(|(_, token)| **token == Token::Row).map_or(usize::MAX, |(row, _)| row);
        (!names.iter().any(|name| self.is_used(name, end, row_end))).then_some(end)
    }

    fn words(&self, tokens: Range<usize>) -> impl Iterator<Item = &Name> {
        tokens.filter_map(|index| if let Token::Word(word) = self.token(index) { Some(word) } else { None })
    }

    /// The names and ranges after the quantifier or `for` at this token, with any bracketed body.
    fn header(&self, index: usize) -> impl Iterator<Item = (usize, &'a Token)> + use<'a> {
        self.level_from(index + 1)
            .take_while(|(_, token)| (**token == Token::Comma || !token.ends_comparison()) && !token.is_word("with"))
    }

    /// The word or pattern with which the quantifier or `for` at this token binds `name`.
    fn binding(&self, name: &Name, index: usize) -> Option<usize> {
        let is_suffix = matches!(self.token(index), Token::ForEach(_)) && self.token(index - 1).ends_operand();
        let (mut in_names, mut after_range) = (true, false);
        for (at, token) in self.header(index) {
            match token {
                Token::Comma => in_names = true,
                Token::Word(word) if in_names && word == name => {
                    // This may be a condition. It counts as a use, so that `binder_group` refuses it.
                    let may_be_prose = after_range
                        && (is_suffix || self.scope.is_answer)
                        && *self.token(at - 1) == Token::Comma
                        && matches!(self.token(at + 1), Token::Infix(_));
                    return (!may_be_prose).then_some(at);
                }
                Token::Word(_) => {}
                Token::Open(Bracket::Round) if in_names && !self.token(at - 1).ends_operand() => {
                    if self.words(at..self.lexeme(at).partner).any(|word| word == name) {
                        return Some(at);
                    }
                }
                _ => (in_names, after_range) = (false, true),
            }
        }
        None
    }

    /// If the quantifier or `for` at this token binds `name`, whether a range uses the old one first, as in `k in 1..k`.
    fn is_used_before_binding(&self, name: &Name, index: usize) -> Option<bool> {
        let at = self.binding(name, index)?;
        let is_body = |place: usize, token: &Token| {
            *token == Token::Open(Bracket::Round)
                && *self.token(index) != Token::For
                && self.token(place - 1).ends_operand()
                && *self.token(self.lexeme(place).partner + 1) != Token::Colon
        };
        let own_range = (self.header(index).skip_while(|&(place, _)| place <= at))
            .take_while(|&(place, token)| *token != Token::Comma && !is_body(place, token));
        let after = |place: usize| self.lexeme(place).partner.max(place) + 1;
        let end = after(own_range.last().map_or(at, |(place, _)| place));
        Some(self.is_used(name, index + 1, at) || self.is_used(name, after(at), end))
    }

    /// Whether the tokens from `start`, before `end` and within their brackets, use `name` without binding it afresh.
    fn is_used(&self, name: &Name, start: usize, end: usize) -> bool {
        let tokens = || self.level_from(start).take_while(move |&(index, _)| index < end);
        let clauses = || tokens().filter(|(_, token)| **token == Token::For).map(|(index, _)| index);
        if let Some((index, is_used)) = clauses().find_map(|it| Some((it, self.is_used_before_binding(name, it)?))) {
            return is_used || clauses().next().is_some_and(|first| self.is_used(name, first, index));
        }
        // A `for some` at the end of this comparison may yet bind what it uses.
        let (mut in_comparison, mut in_suffix) = (false, false);
        for (index, token) in tokens() {
            in_suffix &= *token == Token::Comma || !token.ends_comparison();
            match token {
                _ if in_suffix => {}
                Token::Quantifier(_) | Token::ForEach(_) | Token::Least
                    if let Some(is_used) = self.is_used_before_binding(name, index) =>
                {
                    if is_used || !matches!(token, Token::ForEach(_)) || !self.token(index - 1).ends_operand() {
                        return is_used || in_comparison;
                    }
                    (in_comparison, in_suffix) = (false, true);
                }
                // The lexer joins the n of `2xn` to the `x`.
                Token::Word(word) => {
                    in_comparison |= word == name
                        || self.token(index - 1).ends_operand() && word.strip_prefix(['x', 'X']) == Some(name);
                }
                Token::Open(_) => in_comparison |= self.is_used(name, index + 1, end),
                _ if in_comparison && token.ends_comparison() => break,
                _ => {}
            }
        }
        in_comparison
    }
}
