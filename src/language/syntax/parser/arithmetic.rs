//! From `..` down to powers, with the ambiguities that are refused among them.

use std::ops::Range;

use super::golden_ratio::is_phi;
use super::{Parsed, Parser};
use crate::language::syntax::token::{Bracket, Gap, Token};
use crate::language::syntax::vocabulary;
use crate::language::term::{Operator, Term, TermKind};
use crate::language::value::Value;

struct Sum {
    term: Term,
    /// The tokens of its first and last `+` or `-` outside brackets.
    signs: Option<(usize, usize)>,
}

struct Product {
    term: Term,
    /// The left operand of its first `mod` outside brackets, and the token of that `mod`.
    dividend: Option<(Term, usize)>,
}

/// How a factor ends, which decides what may multiply it without a sign.
#[derive(Clone, Copy, PartialEq)]
enum Ending {
    /// A numeral or a bracket: `2k`, `(a + b)k`.
    Coefficient,
    /// `n(n + 1)` and `nφ`, but not `x y`.
    Name,
    /// `ω2` as well.
    Ordinal,
    /// An exponent without brackets, which starts at this token.
    Exponent(usize),
    Other,
}

impl Parser<'_> {
    /// Anything tighter than a comparison.
    pub(super) fn range(&mut self) -> Parsed {
        let start = self.at;
        let low = self.nim_sum()?;
        if !self.eat(&Token::Infix(Operator::Range)) {
            return Ok(low);
        }
        let high = self.nim_sum()?;
        self.binary(start, Operator::Range, low, high)
    }

    fn nim_sum(&mut self) -> Parsed {
        let start = self.at;
        let Sum { mut term, signs } = self.sum()?;
        while self.eat(&Token::Infix(Operator::Xor)) {
            let right_start = self.at;
            let right = self.sum()?;
            if let Some((_, last)) = signs {
                return Err(self.ambiguous(start, [start..right_start - 1, last + 1..self.at]));
            }
            if let Some((first, _)) = right.signs {
                return Err(self.ambiguous(start, [start..first, right_start..self.at]));
            }
            term = self.binary(start, Operator::Xor, term, right.term)?;
        }
        Ok(term)
    }

    fn sum(&mut self) -> Parsed<Sum> {
        let start = self.at;
        let Product { mut term, dividend } = self.product()?;
        let mut signs = None;
        let mut only_remainders = dividend.is_some();
        while let &Token::Infix(operator @ (Operator::Add | Operator::Subtract | Operator::Union)) = self.peek() {
            let (sign, may_be_switch) = (self.at, self.sees_switch() && self.reads_game_values());
            self.at += 1;
            let right = self.product()?;
            if may_be_switch {
                let (a, b) = (self.source(start..sign), self.source(sign + 2..self.at));
                return Err(self.two_readings(start, &format!("{a} + ±{b}"), &format!("{a} - {b}")));
            }
            // `x mod 5 + y mod 6` and `n - n mod 6` each have only one sensible reading.
            if let Some((dividend, modulo)) = &right.dividend
                && !only_remainders
                && !(operator == Operator::Subtract && has_summand(&term, dividend))
            {
                return Err(self.ambiguous(start, [start..*modulo, sign + 1..self.at]));
            }
            only_remainders &= right.dividend.is_some();
            signs = Some((signs.map_or(sign, |(first, _)| first), sign));
            term = self.binary(start, operator, term, right.term)?;
        }
        Ok(Sum { term, signs })
    }

    fn product(&mut self) -> Parsed<Product> {
        use Operator::{Divide, FloorDivide, Modulo, Multiply};
        let start = self.at;
        let (mut term, mut ending) = self.factor()?;
        let mut dividend = None;
        let mut divisor_start = None;
        loop {
            let sign = self.at;
            let written = match self.peek() {
                &Token::Infix(operator @ (Multiply | Divide | FloorDivide | Modulo)) => Some(operator),
                Token::Cross => Some(Multiply),
                _ if self.multiplies(ending) => None,
                _ => return Ok(Product { term, dividend }),
            };
            self.at += usize::from(written.is_some());
            let (right, right_ending) = match written {
                Some(Modulo) if self.sees(Bracket::Curly) => (self.bracketed(Self::range)?, Ending::Other),
                _ => self.factor()?,
            };
            if written.is_none() {
                self.check_unsigned_product(start..sign, (&term, ending), divisor_start, &right)?;
            }
            if written == Some(Modulo) && dividend.is_none() {
                dividend = Some((term.clone(), sign));
            }
            divisor_start = written.filter(|&operator| operator != Multiply).map(|_| sign + 1);
            term = self.binary(start, written.unwrap_or(Multiply), term, right)?;
            ending = right_ending;
        }
    }

    /// Whether the next token starts a factor that multiplies the last one without a sign.
    fn multiplies(&self, ending: Ending) -> bool {
        if ending == Ending::Other || self.gap() == Gap::Line || self.sees_modulus() {
            return false;
        }
        match self.peek() {
            Token::Open(Bracket::Round) => !self.sees_tuple(),
            Token::Open(Bracket::Floor | Bracket::Ceiling | Bracket::Bars) | Token::Fraction => true,
            Token::Word(word) if vocabulary::is_phi(word) => true,
            Token::Word(word) => ending != Ending::Name && (self.gap() == Gap::None || self.is_known(word)),
            Token::Number(_) => ending == Ending::Ordinal,
            _ => false,
        }
    }

    /// Whether the brackets that open here hold several entries.
    pub(super) fn sees_tuple(&self) -> bool {
        self.level_from(self.at + 1).any(|(_, token)| *token == Token::Comma)
    }

    /// Refuses `n/2k`, `2^3k`, `2ω`, `2\frac{1}{2}` and `0x10`.
    fn check_unsigned_product(
        &mut self,
        left_tokens: Range<usize>,
        (left, ending): (&Term, Ending),
        divisor_start: Option<usize>,
        right: &Term,
    ) -> Parsed<()> {
        let Range { start, end } = left_tokens;
        let spaced = self.lexeme(end).gap != Gap::None;
        let exponent_start = if let Ending::Exponent(token) = ending { Some(token).filter(|_| !spaced) } else { None };
        if let Some(inner) = exponent_start.or(divisor_start) {
            return Err(self.ambiguous(start, [start..end, inner..self.at]));
        }
        let (a, b) = (self.source(start..end), self.source(end..self.at));
        if is_infinite(right) && !is_infinite(left) {
            return Err(self.two_readings(start, &format!("{b} * {a}"), &format!("{a} * {b}")));
        }
        let numeral =
            (ending == Ending::Coefficient && matches!(self.token(end - 1), Token::Number(_))).then(|| end - 1);
        if let Some(whole) = if is_numeric(left) { Some(start) } else { numeral }
            && *self.token(end) == Token::Fraction
            && is_numeric(right)
        {
            let a = self.source(whole..end);
            return Err(self.two_readings(whole, &format!("{a} + {b}"), &format!("{a} * {b}")));
        }
        let is_hexadecimal =
            b.strip_prefix(['x', 'X']).is_some_and(|it| it.starts_with(|c: char| c.is_ascii_hexdigit()));
        if is_hexadecimal && !spaced && self.source(end - 1..end) == "0" {
            return Err(self.error_from(end - 1, "hexadecimal is not read").with_help("write it in decimal or binary"));
        }
        if spaced {
            self.spaced_products.insert(end);
        }
        Ok(())
    }

    fn factor(&mut self) -> Parsed<(Term, Ending)> {
        let start = self.at;
        if self.sees_numbered_game()? {
            return Ok((self.game_value()?, Ending::Other));
        } else if !self.eat(&Token::Infix(Operator::Subtract)) {
            return self.power();
        }
        let (inner, ending) = self.nested(Self::factor)?;
        Ok((self.node(start, TermKind::Negate(inner))?, ending))
    }

    fn power(&mut self) -> Parsed<(Term, Ending)> {
        let (start, uses_before) = (self.at, self.names.variable_uses);
        let base = self.indexed()?;
        let (sign, uses_in_base) = (self.at, self.names.variable_uses);
        let is_caret = self.eat(&Token::Caret);
        if !is_caret && !self.eat(&Token::Infix(Operator::Power)) {
            let ending = self.ending(start, &base);
            return Ok((base, ending));
        }
        let is_latex = self.sees(Bracket::Curly);
        let exponent = if is_latex { self.bracketed(Self::expression)? } else { self.nested(Self::factor)?.0 };
        if is_caret && !is_latex && uses_before < uses_in_base && uses_in_base < self.names.variable_uses {
            let (a, b) = (self.source(start..sign), self.source(sign + 1..self.at));
            return Err(self.two_readings(start, &format!("{a} ⊕ {b}"), &format!("{a} ** {b}")));
        }
        let is_enclosed = self.lexeme(self.at - 1).partner == sign + 1 && self.at - 1 > sign + 1;
        let ending = match is_enclosed {
            false => Ending::Exponent(sign + 1),
            true if is_infinite(&base) => Ending::Ordinal,
            true => Ending::Coefficient,
        };
        Ok((self.binary(start, Operator::Power, base, exponent)?, ending))
    }

    fn ending(&self, start: usize, atom: &Term) -> Ending {
        match (self.token(start), atom.kind()) {
            (_, TermKind::Collection(..) | TermKind::Comprehension(..) | TermKind::Index(..)) => Ending::Other,
            (Token::Number(_) | Token::Open(_) | Token::Fraction, _) => Ending::Coefficient,
            (Token::Word(_), _) if self.at > start + 1 => Ending::Other,
            (_, TermKind::Literal(Value::Ordinal(_))) => Ending::Ordinal,
            _ if is_phi(atom) => Ending::Coefficient,
            (_, TermKind::Var(_)) => Ending::Name,
            (_, TermKind::Literal(value)) if value.is_number() => Ending::Name,
            _ => Ending::Other,
        }
    }
}

/// Whether `summand` is among the last few terms that `sum` adds.
fn has_summand(sum: &Term, summand: &Term) -> bool {
    const SEARCHED: usize = 8;
    let shorter_sums = std::iter::successors(Some(sum), |&sum| match sum.kind() {
        TermKind::Binary(Operator::Add | Operator::Subtract, left, _) => Some(left),
        _ => None,
    });
    shorter_sums
        .take(SEARCHED)
        .any(|sum| sum == summand || matches!(sum.kind(), TermKind::Binary(Operator::Add, _, last) if last == summand))
}

/// Whether a term starts with an infinite ordinal, as `ω^2 + 1` does.
pub(super) fn is_infinite(mut term: &Term) -> bool {
    while let TermKind::Binary(_, left, _) = term.kind() {
        term = left;
    }
    matches!(term.kind(), TermKind::Literal(Value::Ordinal(_)))
}

/// A numeral, or a quotient of two, with any sign.
fn is_numeric(term: &Term) -> bool {
    let is_literal = |term: &Term| matches!(term.kind(), TermKind::Literal(_));
    is_literal(term)
        || matches!(term.kind(), TermKind::Negate(size) if is_numeric(size))
        || matches!(term.kind(), TermKind::Binary(Operator::Divide, a, b) if is_literal(a) && is_literal(b))
}
