//! Chains such as `0 < a <= b`, and the pairs of statements that only look like one.

use std::ops::Range;

use super::{Parsed, Parser};
use crate::language::syntax::error::quoted;
use crate::language::syntax::token::{Bracket, Gap, Token};
use crate::language::term::{Operator, Term, TermKind};
use crate::language::value::Value;

/// What sets two statements apart, rather than two factors.
const WIDE_GAPS: [&str; 8] = ["quad", "\\\\", "\\;", "\\(", "$", "`", "  ", "\t"];
const THIN_SPACES: [&str; 2] = ["\\,", "\\:"];

#[derive(Clone, Copy)]
pub(super) struct Relation {
    pub operator: Operator,
    /// Written with `not` before it.
    pub negated: bool,
    /// Written `≡`, so that it needs a modulus.
    pub congruent: bool,
}

impl Relation {
    pub fn is_equation(self) -> bool {
        matches!(self.operator, Operator::Equal | Operator::NotEqual)
    }

    /// What goes before an equation to say the same as this relation.
    pub fn denial(self) -> &'static str {
        if (self.operator == Operator::Equal) == self.negated { "not " } else { "" }
    }

    fn chains(self) -> bool {
        !self.negated && !self.congruent && !matches!(self.operator, Operator::In | Operator::Divides)
    }
}

/// A term of a chain that stands between two relations.
struct Middle<'t> {
    tokens: Range<usize>,
    term: &'t Term,
    relations: [Relation; 2],
    /// The term after the second relation.
    last: &'t Term,
}

impl Middle<'_> {
    fn has_equation(&self) -> bool {
        self.relations.iter().any(|relation| relation.is_equation())
    }

    /// Whether the chain rises and falls, as `a < b > c` does.
    fn turns(&self) -> bool {
        let [first, second] = self.relations.map(|it| matches!(it.operator, Operator::Less | Operator::LessOrEqual));
        !self.has_equation() && first != second
    }
}

impl Parser<'_> {
    /// Continues `0 < a` with `<= b`, as a conjunction.
    pub(super) fn chain(
        &mut self,
        start: usize,
        mut whole: Term,
        mut last: Relation,
        mut middle: (usize, Term),
    ) -> Parsed {
        loop {
            let middle_end = self.at;
            self.refuse_factorial()?;
            let Some(next) = self.relation() else { return Ok(whole) };
            let (right_start, right) = (self.at, self.range()?);
            let is_residue = matches!(self.token(right_start), Token::Number(_))
                && *self.token(right_start + 1) == Token::Infix(Operator::Modulo);
            if is_residue && last.is_equation() && next.is_equation() && !self.scope.is_proof {
                let error = self.error_from(start, "a congruence has only two sides");
                return Err(error.with_help("write `x = 0 (mod 2) and y = 0 (mod 2)`, or put a remainder in brackets"));
            }
            if next.is_equation() && !(self.scope.is_proof && last.is_equation()) {
                self.refuse_bare_modulus(middle.0, right_start)?;
            }
            let between =
                Middle { tokens: middle.0..middle_end, term: &middle.1, relations: [last, next], last: &right };
            self.refuse_exclusive_or(start, &between)?;
            self.refuse_spaced_statements(start, &between)?;
            self.refuse_caret_for_and(start, &between)?;
            self.refuse_slash_for_and(start, &between)?;
            let both_unequal = last.operator == Operator::NotEqual && next.operator == Operator::NotEqual;
            if !last.chains() || !next.chains() || both_unequal {
                let (first, second) = (self.source(start..middle_end), self.source(middle.0..self.at));
                let help = if self.source(start..self.at).contains('|') {
                    "`|` between two values means `divides`; you may want `or`, or `bitor(x, y)`".to_owned()
                } else {
                    format!("write each one out, as in {}", quoted(&format!("{first} and {second}")))
                };
                return Err(self.error_from(start, "these comparisons cannot be chained").with_help(help));
            }
            let link = self.related(middle.0, next, middle.1, right.clone())?;
            whole = self.binary(start, Operator::And, whole, link)?;
            (last, middle) = (next, (right_start, right));
        }
    }

    /// Whether one numeral is all that the chain has before its middle. Nobody means the `0 < 2` of `0 < 2 k < n` as a
    /// statement.
    fn opens_with_numeral(&self, start: usize, middle: &Middle) -> bool {
        matches!(self.token(start), Token::Number(_)) && middle.tokens.start == start + 2
    }

    /// `x = 0 xor y = 0` looks like two statements, but would be a chain through `0 ⊕ y`. A calculation may mean that.
    fn refuse_exclusive_or(&self, start: usize, middle: &Middle) -> Parsed<()> {
        let TermKind::Binary(Operator::Xor, a, b) = middle.term.kind() else { return Ok(()) };
        let is_logical = self
            .level_of(middle)
            .any(|index| ["xor", "⊻"].iter().any(|it| self.source(index..index + 1).eq_ignore_ascii_case(it)));
        let has_two_sides =
            is_numeral(a) && is_numeral(middle.last) || if middle.has_equation() { is_logical } else { a == b };
        if !self.scope.is_proof
            && middle.term.span() == self.span(middle.tokens.clone())
            && (middle.turns() || has_two_sides && !is_numeral(b) && !self.opens_with_numeral(start, middle))
        {
            let error = self.error_from(start, "`xor` is the nim-sum of two numbers, and does not join statements");
            return Err(
                error.with_help("write `(x = 0) != (y = 0)` for one or the other, or put the nim-sum in brackets")
            );
        }
        Ok(())
    }

    /// `x > 0  y > 0` looks like two statements, but would be a chain through `0 * y`.
    fn refuse_spaced_statements(&self, start: usize, middle: &Middle) -> Parsed<()> {
        let parts_statements = |&factor: &usize| {
            let gap =
                self.text.get(self.lexeme(factor - 1).span.end..self.lexeme(factor).span.start).unwrap_or_default();
            let is_no_coefficient = matches!(self.token(factor - 1), Token::Number(Value::Int(0 | 1)));
            let is_doubtful = is_no_coefficient
                || !self.scope.is_proof && (middle.has_equation() || middle.turns() || is_numeral(middle.last));
            let is_spaced = gap.contains(char::is_whitespace) || THIN_SPACES.iter().any(|thin| gap.contains(thin));
            let is_apart = WIDE_GAPS.iter().any(|wide| gap.contains(wide)) || is_spaced && is_doubtful;
            let is_coefficient = self.opens_with_numeral(start, middle)
                && matches!(self.token(middle.tokens.start), Token::Number(_))
                && factor == middle.tokens.start + 1;
            middle.relations.iter().all(|relation| relation.is_equation()) || is_apart && !is_coefficient
        };
        let mut factors = self.level_of(middle).filter(|index| self.spaced_products.contains(index));
        factors.find(parts_statements).map_or(Ok(()), |factor| {
            let (before, after) = (self.source(start..factor), self.source(factor..self.at));
            Err(self.two_readings(start, &format!("{before} and {after}"), &format!("{before} * {after}")))
        })
    }

    /// `x > 0 ^ y > 0` looks like two statements joined by `∧`, but would be a chain through `0^y`.
    fn refuse_caret_for_and(&self, start: usize, middle: &Middle) -> Parsed<()> {
        let joins_statements = |&caret: &usize| {
            let (base, exponent) = (self.token(caret - 1), self.token(caret + 1));
            let is_spaced = self.lexeme(caret).gap != Gap::None && self.lexeme(caret + 1).gap != Gap::None;
            let is_omega = |index| matches!(self.token(index), Token::Word(word) if self.is_omega(word));
            let follows_constant = (self.opens_with_numeral(start, middle) || is_omega(start)) && caret == start + 3;
            let is_doubtful = match base {
                Token::Number(Value::Int(0 | 1)) => true,
                Token::Number(_) => is_spaced && !follows_constant,
                _ if is_omega(caret - 1) && (follows_constant || is_omega(caret + 1)) => false,
                _ => is_spaced && !matches!(exponent, Token::Number(Value::Int(2..))),
            };
            is_doubtful && *exponent != Token::Open(Bracket::Curly) && !self.scope.is_proof
        };
        let mut carets = self.level_of(middle).filter(|&index| *self.token(index) == Token::Caret);
        carets.find(joins_statements).map_or(Ok(()), |caret| {
            let (before, after) = (self.source(start..caret), self.source(caret + 1..self.at));
            Err(self.two_readings(start, &format!("{before} and {after}"), &format!("{before} ** {after}")))
        })
    }

    /// The `/\ ` of `n/\ 2` is a division and LaTeX's space, but that of `x > 0/\ 2 > y` may be `∧`.
    fn refuse_slash_for_and(&self, start: usize, middle: &Middle) -> Parsed<()> {
        let joins_statements = |&index: &usize| {
            let before = &self.text[..self.lexeme(index).span.start];
            *self.token(index) == Token::Infix(Operator::Divide)
                && self.text[before.len()..].starts_with("/\\")
                && self.text[before.len() + 2..].starts_with(char::is_whitespace)
                && !before.ends_with("\\ ")
        };
        self.level_of(middle).find(joins_statements).map_or(Ok(()), |slash| {
            let (before, after) = (self.source(start..slash), self.source(slash + 1..self.at));
            Err(self.two_readings(start, &format!("{before} and {after}"), &format!("{before} / {after}")))
        })
    }

    /// The tokens of the middle that are outside any brackets.
    fn level_of(&self, middle: &Middle) -> impl Iterator<Item = usize> {
        let end = middle.tokens.end;
        self.level_from(middle.tokens.start).map(|(index, _)| index).take_while(move |&index| index < end)
    }
}

fn is_numeral(term: &Term) -> bool {
    matches!(term.kind(), TermKind::Literal(_))
}
