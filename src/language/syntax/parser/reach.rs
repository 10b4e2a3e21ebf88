//! How far a quantifier with no colon reaches: in `∃k (A) → B` the brackets are its whole body, unless B uses k.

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
        for index in self.at..open {
            if matches!(self.token(index), Token::Quantifier(_) | Token::Comma) {
                names.extend(self.names_after(index).cloned());
            }
        }
        let row_end = self.level_from(end).find(|(_, token)| **token == Token::Row).map_or(usize::MAX, |(row, _)| row);
        (!names.iter().any(|name| self.is_used(name, end, row_end))).then_some(end)
    }

    /// The words that follow this token.
    fn names_after(&self, index: usize) -> impl Iterator<Item = &'a Name> + use<'a> {
        self.level_from(index + 1).map_while(|(_, token)| if let Token::Word(word) = token { Some(word) } else { None })
    }

    /// Whether the list of names after this token has `name`.
    fn lists(&self, name: &Name, index: usize) -> bool {
        let mut listed =
            self.level_from(index + 1).take_while(|(_, token)| matches!(token, Token::Word(_) | Token::Comma));
        listed.any(|(_, token)| matches!(token, Token::Word(word) if word == name))
    }

    /// Whether the tokens from `start`, before `end` and within their brackets, use `name` without binding it afresh.
    fn is_used(&self, name: &Name, start: usize, end: usize) -> bool {
        let tokens = || self.level_from(start).take_while(move |&(index, _)| index < end);
        if tokens().any(|(index, token)| *token == Token::For && self.lists(name, index)) {
            return false;
        }
        // A `for some` at the end of this comparison may yet bind what it uses.
        let (mut in_comparison, mut in_suffix) = (false, false);
        for (index, token) in tokens() {
            in_suffix &= *token == Token::Comma || !token.ends_comparison();
            match token {
                _ if in_suffix => {}
                Token::ForEach(_) if self.token(index - 1).ends_operand() && self.lists(name, index) => {
                    (in_comparison, in_suffix) = (false, true);
                }
                Token::Quantifier(_) | Token::ForEach(_) | Token::Least if self.lists(name, index) => break,
                Token::Word(word) => in_comparison |= word == name,
                Token::Open(_) => in_comparison |= self.is_used(name, index + 1, end),
                _ if in_comparison && token.ends_comparison() => break,
                _ => {}
            }
        }
        in_comparison
    }
}
