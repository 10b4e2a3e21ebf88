//! How far a quantifier with no colon reaches: in `∃k (A) → B` the brackets are its whole body, unless B uses k.
//!
//! The body is read as far as it can go, which shows where each name is used, and read again if it ends sooner. The
//! finding is kept, so a token is read at most once more for each such quantifier before it.

use std::ops::Range;

use super::{Parsed, Parser};
use crate::language::syntax::error::quoted;
use crate::language::syntax::token::Token;
use crate::language::term::Operator::{And, Iff, Implies, Or};
use crate::language::term::Term;
use crate::language::value::{Name, Sort};
use crate::meter::on_deep_stack;

impl Parser<'_> {
    /// The body, which starts here with a bracket or a quantifier, of the quantifier at `start` that binds `names`.
    pub(super) fn unmarked_body(&mut self, start: usize, names: &[Name]) -> Parsed {
        let body = self.at;
        if !self.body_ends.contains_key(&start) {
            let (implicit, phis) = (self.names.implicit.clone(), self.loose_phis.len());
            let widest = self.expression()?;
            let end = self.early_end(start, body, &widest, names)?;
            self.body_ends.insert(start, end);
            if end.is_none() {
                return self.truth(widest);
            }
            (self.at, self.names.implicit) = (body, implicit);
            self.loose_phis.truncate(phis);
        }
        match self.body_ends[&start] {
            Some(end) => self.up_to(end, Self::condition),
            None => self.condition(),
        }
    }

    /// The `→`, if the `widest` body, which has just been read from `body` to here, ends there after all.
    fn early_end(&self, start: usize, body: usize, widest: &Term, names: &[Name]) -> Parsed<Option<usize>> {
        let end = match self.token(body) {
            // The x of `∀x ∃y (A) ∧ B` reaches at least as far as the y does.
            Token::Quantifier(_) => self.body_ends.get(&body).copied().flatten(),
            _ => {
                Some(self.lexeme(body).partner + 1).filter(|&end| end < self.at && self.is_statement(body..end, widest))
            }
        };
        let Some(end) = end.filter(|&end| end < self.at && !self.is_like_suffix(start, end)) else { return Ok(None) };
        let used_later: Vec<&Name> = names.iter().filter(|name| self.names.last_use(name) > end).collect();
        if let Some(name) = used_later.iter().find(|name| self.hides_another(name)) {
            let message = format!("{} after the brackets could be this quantifier's, or the earlier one", quoted(name));
            return Err(self.error_from(start, message).with_help("give this quantifier's variable another name"));
        }
        Ok(used_later.is_empty().then_some(end))
    }

    /// Whether all from `end` to here is the `for all j` of `∀k (A) for all j`, where the order makes no difference.
    fn is_like_suffix(&self, start: usize, end: usize) -> bool {
        let mut rest = self.level_from(end + 1).take_while(|&(index, _)| index < self.at);
        matches!((self.token(start), self.token(end)), (Token::Quantifier(one), Token::ForEach(other)) if one == other)
            && rest.all(|(_, token)| *token == Token::Comma || !token.ends_comparison())
    }

    /// Whether the brackets with which `whole` starts hold a statement, unlike those of `∃k (2k) = n`.
    fn is_statement(&self, brackets: Range<usize>, whole: &Term) -> bool {
        let end = self.span(brackets.clone()).end;
        let mut starts = std::iter::successors(Some(whole), |term| term.kind().children().first().copied());
        matches!(self.token(brackets.end), Token::Infix(And | Or | Implies | Iff) | Token::Ampersand)
            || (starts.find(|term| term.span().end <= end))
                .is_some_and(|inside| on_deep_stack(|| inside.sort(Sort::ANY)) == Sort::TRUTH)
    }
}
