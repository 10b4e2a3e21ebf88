//! Connectives and conditionals: the loosest levels of the grammar.

use super::{Parsed, Parser};
use crate::language::syntax::SyntaxError;
use crate::language::syntax::error::quoted;
use crate::language::syntax::token::Token;
use crate::language::term::{Operator, Term, TermKind};
use crate::language::value::{Sort, Value};
use crate::meter::on_deep_stack;

impl Parser<'_> {
    pub fn expression(&mut self) -> Parsed {
        let start = self.at;
        let term = self.equivalence()?;
        if !self.sees_trailing_conditional() {
            return Ok(term);
        }
        self.at += 1;
        let condition = self.equivalence().and_then(|condition| self.truth(condition))?;
        self.expect_else()?;
        let otherwise = self.nested(Self::expression)?;
        self.node(start, TermKind::If(condition, term, otherwise))
    }

    /// Tells `a if c else b` from a clause, which has no `else` of its own.
    fn sees_trailing_conditional(&self) -> bool {
        let decides = |token: &&Token| matches!(token, Token::If | Token::Then | Token::Else | Token::For);
        *self.peek() == Token::If
            && self.level_from(self.at + 1).map(|(_, token)| token).find(decides) == Some(&Token::Else)
    }

    /// An expression in a place that needs true or false.
    pub(super) fn condition(&mut self) -> Parsed {
        let term = self.expression()?;
        self.truth(term)
    }

    /// Refuses what is plainly no statement, such as the `2` of `n = 0 or 2`.
    pub(super) fn truth(&self, term: Term) -> Parsed {
        use Operator::*;
        let help = match term.kind() {
            TermKind::Literal(Value::Bool(_)) => return Ok(term),
            TermKind::Literal(_) => "write each comparison in full, as in `n = 0 or n = 2`, or write `n in {0, 2}`",
            TermKind::Binary(Add | Subtract | Multiply | Divide | FloorDivide | Modulo | Power, ..)
            | TermKind::Negate(_) => "compare it with something, as in `n mod 2 = 1`",
            TermKind::Position(..) | TermKind::Collection(..) | TermKind::Comprehension(..) => {
                "compare it with something"
            }
            _ => return Ok(term),
        };
        let written = quoted(&self.text[term.span().start..term.span().end]);
        Err(SyntaxError::new(term.span(), format!("{written} is not true or false, which is needed here"))
            .with_help(help))
    }

    fn connective(&self, start: usize, operator: Operator, left: Term, right: Term) -> Parsed {
        self.binary(start, operator, self.truth(left)?, self.truth(right)?)
    }

    fn equivalence(&mut self) -> Parsed {
        let start = self.at;
        let left = self.implication()?;
        if !self.eat(&Token::Infix(Operator::Iff)) {
            return Ok(left);
        }
        let middle = self.at;
        let right = self.implication()?;
        let end = self.at;
        if self.eat(&Token::Infix(Operator::Iff)) {
            self.implication()?;
            let (first, second) = (self.source(start..end), self.source(middle..self.at));
            let nested = format!("({first}) {}", self.source(end..self.at));
            return Err(self.two_readings(start, &format!("({first}) and ({second})"), &nested));
        }
        self.connective(start, Operator::Iff, left, right)
    }

    fn implication(&mut self) -> Parsed {
        let mut premises = Vec::new();
        let (mut start, mut term) = (self.at, self.disjunction()?);
        while self.eat(&Token::Infix(Operator::Implies)) {
            premises.push((start, term));
            (start, term) = (self.at, self.disjunction()?);
        }
        let mut premises = premises.into_iter().rev();
        premises.try_fold(term, |conclusion, (start, premise)| {
            self.connective(start, Operator::Implies, premise, conclusion)
        })
    }

    fn disjunction(&mut self) -> Parsed {
        let start = self.at;
        let mut term = self.conjunction()?;
        while self.eat(&Token::Infix(Operator::Or)) {
            let right = self.conjunction()?;
            term = self.connective(start, Operator::Or, term, right)?;
        }
        Ok(term)
    }

    fn conjunction(&mut self) -> Parsed {
        let start = self.at;
        let mut term = self.negation()?;
        while let token @ (Token::Infix(Operator::And) | Token::Ampersand) = self.peek() {
            let sign = self.here();
            self.at += 1;
            let right = self.negation()?;
            let is_statement = |term: &Term| on_deep_stack(|| term.sort(Sort::ANY)) == Sort::TRUTH;
            if *token == Token::Ampersand && !(is_statement(&term) && is_statement(&right)) {
                return Err(SyntaxError::new(sign, "`&` is ambiguous: it could mean `x and y` or `bitand(x, y)`")
                    .with_help("write the one that you mean"));
            }
            term = self.connective(start, Operator::And, term, right)?;
        }
        Ok(term)
    }

    pub(super) fn negation(&mut self) -> Parsed {
        let start = self.at;
        if !self.eat(&Token::Not) {
            return self.quantified_comparison();
        }
        let suffix = self.suffix_quantifier();
        let inner = self.nested(Self::negation)?;
        if let Some((suffix, _)) = suffix.filter(|&(suffix, _)| suffix < self.at) {
            let narrow = format!("({}) {}", self.source(start..suffix), self.source(suffix..self.at));
            return Err(self.two_readings(start, &narrow, &format!("not ({})", self.source(start + 1..self.at))));
        }
        self.node(start, TermKind::Not(self.truth(inner)?))
    }

    /// `if c then a else b`. A long run of `else if` does not count as nesting.
    pub(super) fn conditional(&mut self) -> Parsed {
        let mut cases = Vec::new();
        while *self.peek() == Token::If {
            let start = self.at;
            self.at += 1;
            let condition = self.condition()?;
            let separated = self.eat(&Token::Comma);
            if !self.eat(&Token::Then) {
                self.at -= usize::from(separated);
                return Err(self.expected("`then`").with_help("write `if … then … else …`"));
            }
            cases.push((start, condition, self.expression()?));
            self.expect_else()?;
        }
        let last = self.expression()?;
        self.first_that_holds(cases, last)
    }

    /// The rows of LaTeX's `cases`: `value & condition`, and last `value & otherwise`.
    pub(super) fn cases(&mut self) -> Parsed {
        let mut cases = Vec::new();
        loop {
            let start = self.at;
            let Some((column, Token::Ampersand)) =
                self.level_from(start).find(|(_, token)| matches!(token, Token::Ampersand | Token::Row))
            else {
                let error = self.expected("a row such as `0 & n = 1`");
                return Err(error.with_help("the last row must be `… & \\text{otherwise}`"));
            };
            let value = self.up_to(column - usize::from(*self.token(column - 1) == Token::Comma), Self::expression)?;
            self.at = column + 1;
            let is_last = self.eat(&Token::Else) || self.eat_words("otherwise");
            if !is_last {
                let _ = self.eat(&Token::If) || self.eat(&Token::For) || self.eat_words("when");
                cases.push((start, self.condition()?, value.clone()));
            }
            let _ = self.eat(&Token::Comma) || self.eat(&Token::Dot);
            let ended = self.eat(&Token::Row) || matches!(self.peek(), Token::Close(_));
            if !ended {
                return Err(self.left_over());
            } else if is_last {
                return self.first_that_holds(cases, value);
            }
        }
    }

    /// Nests cases, each given as its first token, condition and value.
    fn first_that_holds(&self, cases: Vec<(usize, Term, Term)>, last: Term) -> Parsed {
        cases
            .into_iter()
            .rev()
            .try_fold(last, |no, (start, condition, yes)| self.node(start, TermKind::If(condition, yes, no)))
    }

    fn expect_else(&mut self) -> Parsed<()> {
        if *self.token(self.at + 1) == Token::Else {
            self.eat(&Token::Comma);
        }
        if self.eat(&Token::Else) || self.eat_words("otherwise") {
            return Ok(());
        }
        Err(self.expected("`else`").with_help("every `if` needs an `else`; for a statement, write `… implies …`"))
    }
}
