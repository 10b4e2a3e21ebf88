//! Tests written in words: `n is even`, `x and y are both odd`.

use super::{Parsed, Parser};
use crate::language::syntax::token::Token;
use crate::language::term::{Function, Operator, Term, TermKind};
use crate::language::value::Value;

const AND: Token = Token::Infix(Operator::And);
/// Looking further for `are` would make a long list of names slow to read.
const MOST_SUBJECTS: usize = 8;

impl Parser<'_> {
    /// The `are` of `x, y and z are`, if that is next.
    pub(super) fn plural_verb(&self) -> Option<usize> {
        let subjects = (self.at..).step_by(2).take(MOST_SUBJECTS);
        let verb = (subjects.take_while(|&index| matches!(self.token(index), Token::Word(_))))
            .map(|subject| subject + 1)
            .find(|&after| !matches!(*self.token(after), AND | Token::Comma))?;
        (verb > self.at + 1 && self.token(verb).is_word("are")).then_some(verb)
    }

    pub(super) fn shared_property(&mut self, verb: usize) -> Parsed {
        let start = self.at;
        let predicate =
            verb + 1 + usize::from(self.token(verb + 1).is_word("both") || self.token(verb + 1).is_word("all"));
        if *self.token(predicate) == Token::Not {
            self.at = predicate + 1;
            let error =
                self.error_from(start, "this is ambiguous: it could mean that none of them is, or that not all are");
            return Err(error.with_help("say it of each in turn, as in `x is not odd or y is not odd`"));
        }
        let statement = |parser: &mut Self, subject: usize| {
            parser.at = subject;
            let subject = parser.up_to(subject + 1, Self::range)?;
            parser.at = predicate;
            parser.property(start, subject)
        };
        let mut whole = statement(self, start)?;
        for subject in (start + 2..verb).step_by(2) {
            let next = statement(self, subject)?;
            whole = self.binary(start, Operator::And, whole, next)?;
        }
        Ok(whole)
    }

    /// What follows `is`: `even`, `not prime`, `a power of two`, `a multiple of 3`.
    pub(super) fn property(&mut self, start: usize, subject: Term) -> Parsed {
        let negated = self.eat(&Token::Not);
        let _ = self.eat_words("a") || self.eat_words("an");
        self.eat_words("perfect");
        let is_multiple = self.eat_words("multiple of") || self.eat_words("multiples of");
        let term = if is_multiple || self.eat_words("divisible by") {
            let first = self.at;
            let divisor = self.range()?;
            let is_signed = matches!(self.token(first + 1), Token::Infix(Operator::Add | Operator::Subtract));
            if is_multiple && is_signed && matches!(self.token(first), Token::Number(_)) {
                let error = self.error_from(
                    start,
                    "this is ambiguous: it could mean a multiple of the sum, or one with a remainder",
                );
                return Err(error.with_help("write `n mod 4 = 1`, or put the divisor in brackets"));
            }
            self.binary(start, Operator::Divides, divisor, subject)?
        } else if self.eat_words("power of") {
            if !self.eat_words("two") && !self.eat(&Token::Number(Value::Int(2))) {
                return Err(self.expected("`two`").with_help("for another base, write `n = 3^k for some k`"));
            }
            self.node(start, TermKind::Call(Function::PowerOfTwo, vec![subject]))?
        } else if self.eat_words("integer") {
            let floor = self.node(start, TermKind::Call(Function::Floor, vec![subject.clone()]))?;
            self.binary(start, Operator::Equal, floor, subject)?
        } else if matches!(self.peek(), Token::Number(_)) {
            let (first, value) = (self.at, self.range()?);
            self.refuse_bare_modulus(start, first)?;
            self.binary(start, Operator::Equal, subject, value)?
        } else if self.eat(&Token::Infix(Operator::In)) {
            self.refuse_sort_as_set()?;
            let members = self.range()?;
            self.binary(start, Operator::In, subject, members)?
        } else if let Token::Word(word) = self.peek()
            && let Some(kind) = self.predicate(word, subject)
        {
            self.at += 1;
            self.eat_words("number");
            self.node(start, kind)?
        } else {
            let error = self.expected("a property such as `even`, `prime` or `a multiple of 3`");
            return Err(error.with_help("to say that two values are equal, write `=`"));
        };
        self.negated_if(negated, start, term)
    }
}
