//! Operands: literals, brackets, collections and indexing.

use super::{Parsed, Parser};
use crate::language::syntax::SyntaxError;
use crate::language::syntax::token::{Bracket, Gap, Token};
use crate::language::term::{Function, Operator, Shape, Term, TermKind};
use crate::language::value::Sort;
use crate::meter::on_deep_stack;

impl Parser<'_> {
    pub(super) fn indexed(&mut self) -> Parsed {
        let start = self.at;
        let mut term = self.atom()?;
        while self.sees(Bracket::Square) && self.gap() != Gap::Line && !matches!(self.token(start), Token::Number(_)) {
            let index = self.bracketed(Self::expression)?;
            if self.scope.is_answer && matches!(index.kind(), TermKind::Negate(size) if size.is_closed()) {
                let error = self.error_from(start, "an index cannot be negative");
                return Err(error.with_help("count from 0, so that the last entry of `xs` is `xs[count(xs) - 1]`"));
            }
            term = self.node(start, TermKind::Index(term, index))?;
        }
        Ok(term)
    }

    fn atom(&mut self) -> Parsed {
        let start = self.at;
        match self.peek() {
            _ if self.sees_game_value() => self.game_value(),
            Token::Number(value) => {
                let numeral = self.single(TermKind::Literal(value.clone()))?;
                self.refuse_thousands_comma(start).map(|()| numeral)
            }
            Token::Truth(truth) => self.single(TermKind::Literal((*truth).into())),
            Token::Word(word) => self.name(word),
            Token::Open(Bracket::Round | Bracket::Angle) => self.collection(Shape::Tuple),
            Token::Open(Bracket::Square) => self.collection(Shape::List),
            Token::Open(Bracket::Curly) => self.collection(Shape::Set),
            Token::Open(Bracket::Floor) => self.enclosed_by(Function::Floor),
            Token::Open(Bracket::Ceiling) => self.enclosed_by(Function::Ceil),
            Token::Open(Bracket::Bars) => self.enclosed_by(Function::Abs),
            Token::Open(Bracket::Cases) => self.bracketed(Self::cases),
            &Token::Infix(operator @ (Operator::Xor | Operator::Modulo))
                if *self.token(start + 1) == Token::Open(Bracket::Round) =>
            {
                self.operator_call(operator)
            }
            Token::Fraction => {
                self.at += 1;
                let (numerator, denominator) = (self.latex_argument()?, self.latex_argument()?);
                self.binary(start, Operator::Divide, numerator, denominator)
            }
            Token::If => self.nested(Self::conditional),
            Token::Not => self.negation(),
            &(Token::Quantifier(quantifier) | Token::ForEach(quantifier)) => {
                self.nested(|parser| parser.quantified(quantifier))
            }
            Token::Least => self.nested(Self::least),
            _ => Err(self.missing_operand()),
        }
    }

    /// A node for the one token that is next.
    pub(super) fn single(&mut self, kind: TermKind) -> Parsed {
        self.at += 1;
        self.node(self.at - 1, kind)
    }

    /// The numeral at this token may end `1,000`. Nothing tells `1,500` from two entries.
    fn refuse_thousands_comma(&self, last: usize) -> Parsed<()> {
        let Some(first) = last.checked_sub(2).filter(|&first| matches!(self.token(first), Token::Number(_))) else {
            return Ok(());
        };
        let Some((high, low)) = self.source(first..last + 1).split_once(',') else { return Ok(()) };
        let is_group = |digits: &str| digits.len() <= 3 && digits.bytes().all(|digit| digit.is_ascii_digit());
        if is_group(high) && !high.starts_with('0') && is_group(low) && low.len() == 3 && low.starts_with('0') {
            return Err(self.two_readings(first, &format!("{high}{low}"), &format!("{high}, {low}")));
        }
        Ok(())
    }

    fn missing_operand(&self) -> SyntaxError {
        let error = self.expected("a value");
        match self.peek() {
            Token::Infix(Operator::Range) => {
                error.with_help("write a range as `1..n`; an endless list needs a formula")
            }
            Token::PlusMinus => error.with_help("write out both cases, joined by `or`"),
            Token::Ups(_) => {
                error.with_help("write a partisan game as `Conway(↑)`, and its value as `canonical(Conway(↑))`")
            }
            Token::Infix(Operator::Xor) => error.with_help("a nim-sum is written between its operands: `x ⊕ y`"),
            Token::Infix(Operator::Modulo) => error.with_help("write `n mod 4`, or `n ≡ 1 (mod 4)`"),
            Token::Infix(Operator::Multiply) => error.with_help("in a formula, write the nimber `*3` as `3`"),
            _ => error,
        }
    }

    /// `xor(x, y, z)`, `xor(heaps)` and `mod(n, 7)`.
    fn operator_call(&mut self, operator: Operator) -> Parsed {
        let start = self.at;
        let mut operands = self.arguments(if operator == Operator::Xor { 1..=usize::MAX } else { 2..=2 })?;
        if operands.len() == 1 {
            return self.node(start, TermKind::Call(Function::NimSum, operands));
        }
        let first = operands.remove(0);
        operands.into_iter().try_fold(first, |left, right| self.binary(start, operator, left, right))
    }

    fn latex_argument(&mut self) -> Parsed {
        if !self.sees(Bracket::Curly) {
            return Err(self.expected("`{`").with_help("write `\\frac{a}{b}`"));
        }
        self.bracketed(Self::expression)
    }

    fn enclosed_by(&mut self, function: Function) -> Parsed {
        let (start, phis) = (self.at, self.loose_phis.len());
        let argument = self.bracketed(Self::expression)?;
        self.built_in_call(
            start,
            phis,
            function,
            vec![if function == Function::Abs { argument } else { ungrouped(argument) }],
        )
    }

    pub(super) fn collection(&mut self, shape: Shape) -> Parsed {
        let (start, is_comprehension) = (self.at, self.sees_comprehension());
        let mut entries = self.entries(if shape == Shape::Set { shape } else { Shape::List })?;
        let only_groups = shape == Shape::Tuple && entries.len() == 1 && *self.token(self.at - 2) != Token::Comma;
        if is_comprehension || only_groups {
            return Ok(entries.swap_remove(0));
        }
        let is_range = |term: &Term| matches!(term.kind(), TermKind::Binary(Operator::Range, ..));
        let is_number = |term: &Term| on_deep_stack(|| term.sort(Sort::NATURAL)).fits(Sort::NUMBER);
        let has_range = entries.iter().any(is_range) && self.lists_a_range(start);
        // `{1..n}` is the range itself. A set that holds one range is `{(1..n)}`.
        match (shape, &entries[..]) {
            (Shape::Set, [range]) if has_range => Ok(range.clone()),
            (Shape::List, [_]) if has_range => self.node(start, TermKind::Call(Function::Sorted, entries)),
            _ if has_range
                && (self.is_searched(start)
                    || shape != Shape::Tuple && (self.is_united(start) || entries.iter().any(is_number))) =>
            {
                let error = self.error_from(start, "a range here could be one entry, or stand for its members");
                Err(error.with_help("write `(1..3) union {7}` for its members, or `{(1..3), 7}` for one entry"))
            }
            _ => self.node(start, TermKind::Collection(shape, entries)),
        }
    }

    /// Whether the brackets that open at this token have a `..` outside any others.
    fn lists_a_range(&self, open: usize) -> bool {
        self.level_from(open + 1).any(|(_, token)| *token == Token::Infix(Operator::Range))
    }

    /// Whether the brackets that open at this token follow the `in` of a comparison, rather than that of a binder.
    fn is_searched(&self, open: usize) -> bool {
        let before = |steps: usize| open.checked_sub(steps).map_or(&Token::End, |index| self.token(index));
        *before(1) == Token::Infix(Operator::In)
            && !matches!(before(3), Token::For | Token::ForEach(_) | Token::Quantifier(_) | Token::Comma)
    }

    /// Whether the brackets that open at this token stand beside a `union`.
    fn is_united(&self, open: usize) -> bool {
        let neighbours = [open.saturating_sub(1), self.lexeme(open).partner + 1];
        neighbours.into_iter().any(|index| *self.token(index) == Token::Infix(Operator::Union))
    }

    pub(super) fn sees_comprehension(&self) -> bool {
        self.level_from(self.at + 1).any(|(_, token)| *token == Token::For)
    }

    /// Reads the brackets that open here. A comprehension is their only entry, and gets this shape.
    pub(super) fn entries(&mut self, shape: Shape) -> Parsed<Vec<Term>> {
        let start = self.at;
        if self.sees_comprehension() {
            let (item, clauses) = self.bracketed(Self::item_with_clauses)?;
            return Ok(vec![self.node(start, TermKind::Comprehension(shape, item, clauses))?]);
        }
        if shape == Shape::Set {
            self.refuse_set_builder()?;
        }
        self.bracketed(|parser| {
            let (mut terms, mut more) = (Vec::new(), true);
            while more && !matches!(parser.peek(), Token::Close(_)) {
                terms.push(parser.expression()?);
                more = parser.eat(&Token::Comma);
            }
            Ok(terms)
        })
    }

    /// `{n | even(n)}` would otherwise be read with `|` as `divides`.
    fn refuse_set_builder(&self) -> Parsed<()> {
        let is_bar = |index| !self.source(index..index + 1).eq_ignore_ascii_case("divides");
        let divider = (self.level_from(self.at + 1))
            .take_while(|(_, token)| !matches!(token, Token::Quantifier(_) | Token::ForEach(_) | Token::Least))
            .find(|&(index, token)| {
                *token == Token::Colon || (*token == Token::Infix(Operator::Divides) && is_bar(index))
            });
        divider.map_or(Ok(()), |(index, _)| {
            Err(SyntaxError::new(self.lexeme(index).span, "set-builder notation is not read").with_help(
                "write `{n for n in 1..9 if even(n)}`; where a formula is asked for, give the condition alone",
            ))
        })
    }
}

/// The one entry of braces that are LaTeX's, as in `\max{(a, b)}`, where a set of one member would be pointless.
pub(super) fn ungrouped(argument: Term) -> Term {
    match argument.kind() {
        TermKind::Collection(Shape::Set, entries) if let [only] = &entries[..] => only.clone(),
        _ => argument,
    }
}
