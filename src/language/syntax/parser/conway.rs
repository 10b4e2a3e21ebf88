//! Conway's notation: `{0, * | -1/2}`, `1*`, `↑*2`, `±1`, with sums and negatives.
//!
//! In it `*` is always a star, and `·` never is. A number may be any expression without `+`, `-` or `*` outside brackets.

use super::{Parsed, Parser};
use crate::language::syntax::token::{Bracket, Gap, Token};
use crate::language::term::{Function, Operator, Shape, Term, TermKind};

const BAR: Token = Token::Infix(Operator::Divides);
const STAR: Token = Token::Infix(Operator::Multiply);
const PLUS: Token = Token::Infix(Operator::Add);
const MINUS: Token = Token::Infix(Operator::Subtract);

impl Parser<'_> {
    /// Whether the notation starts here, in an ordinary expression about values.
    pub(super) fn sees_game_value(&self) -> bool {
        let opens = match self.peek() {
            Token::Open(Bracket::Curly) => {
                let inside = || self.level_from(self.at + 1);
                self.reads_game_values()
                    && inside().any(|(_, token)| *token == BAR)
                    && !inside().any(|(_, token)| *token == Token::For)
            }
            token => *token == Token::PlusMinus || self.ends_name(self.at),
        };
        opens && self.reads_game_values()
    }

    /// Whether a value such as `1*` or `-1/2↑` starts here, in such an expression. `1*2` and `1*-2` could also be
    /// products.
    pub(super) fn sees_numbered_game(&mut self) -> Parsed<bool> {
        let is_numeral = |index| matches!(self.token(index), Token::Number(_));
        let first = self.at + usize::from(*self.peek() == MINUS);
        let is_fraction = *self.token(first + 1) == Token::Infix(Operator::Divide) && is_numeral(first + 2);
        let end = first + if is_fraction { 3 } else { 1 };
        if !is_numeral(first) || !self.ends_name(end) || !self.reads_game_values() {
            return Ok(false);
        } else if *self.token(end) != STAR {
            return Ok(true);
        }
        let (next, is_joined) = (self.token(end + 1), |index| self.lexeme(index).gap == Gap::None);
        let subtracts = *next == MINUS && is_joined(end);
        let last = end + 1 + usize::from(subtracts);
        let beyond = self.lexeme(last).partner.max(last) + 1;
        let is_nimber = is_numeral(last)
            || matches!(next, Token::Word(_) | Token::Open(Bracket::Round)) && self.may_add_a_nimber(end, beyond);
        if is_nimber && is_joined(last) && is_joined(end) {
            let (start, number, other) = (self.at, self.source(self.at..end), self.source(last..beyond));
            let [game, product] = match subtracts {
                true => [format!("{number}* - {other}"), format!("{number} * -{other}")],
                false => [format!("{number} + *{other}"), format!("{number} * {other}")],
            };
            self.at = beyond;
            return Err(self.two_readings(start, &game, &product));
        }
        Ok(matches!(next, Token::End | Token::Close(_)) || *next == PLUS || subtracts || ends_value(next))
    }

    /// `2*n` is nearly always a product. But nobody multiplies by 1, and a side of `canonical(Conway(2*n)) = 2*n` may be
    /// in the notation of the other. The text runs from here to `beyond`.
    fn may_add_a_nimber(&self, star: usize, beyond: usize) -> bool {
        let compares = |token: &Token| matches!(token, Token::Infix(operator) if operator.is_comparison());
        let follows_value = compares(self.token_before(1))
            && self.token(self.lexeme(self.at.saturating_sub(2)).partner.saturating_sub(1)).is_word("canonical");
        let precedes_value = compares(self.token(beyond)) && self.token(beyond + 1).is_word("canonical");
        self.source(self.at..star) == "1" && *self.token_before(1) != MINUS
            || (follows_value || precedes_value) && self.is_called("conway")
    }

    pub(super) fn reads_game_values(&self) -> bool {
        self.scope.game_values || self.is_called("canonical") || self.is_called("confused")
    }

    pub(super) fn game_value(&mut self) -> Parsed {
        let start = self.at;
        let form = self.conway_term()?;
        self.node(start, TermKind::Call(Function::Simplified, vec![form]))
    }

    pub(super) fn conway_summands(&mut self) -> Parsed<Vec<Term>> {
        let mut summands = vec![self.conway_term()?];
        loop {
            let start = self.at;
            summands.push(match self.peek() {
                _ if self.sees_switch() => self.conway_term()?,
                Token::Infix(sign @ (Operator::Add | Operator::Subtract)) => {
                    self.at += 1;
                    let term = self.conway_term()?;
                    self.signed(start, *sign == Operator::Subtract, term)?
                }
                _ => return Ok(summands),
            });
        }
    }

    fn signed(&self, start: usize, is_negative: bool, term: Term) -> Parsed {
        if is_negative { self.node(start, TermKind::Negate(term)) } else { Ok(term) }
    }

    fn conway_sum(&mut self) -> Parsed {
        let start = self.at;
        let mut summands = self.conway_summands()?;
        let first = summands.remove(0);
        summands.into_iter().try_fold(first, |sum, next| self.binary(start, Operator::Add, sum, next))
    }

    /// `±`, or `+-` with no space.
    pub(super) fn sees_switch(&self) -> bool {
        let is_spelt =
            *self.peek() == PLUS && *self.token(self.at + 1) == MINUS && self.lexeme(self.at + 1).gap == Gap::None;
        is_spelt || *self.peek() == Token::PlusMinus
    }

    fn braces(&self, start: usize, sides: [Vec<Term>; 2]) -> Parsed {
        let lists = sides.into_iter().map(|side| self.node(start, TermKind::Collection(Shape::List, side)));
        self.node(start, TermKind::Call(Function::Braces, lists.collect::<Parsed<_>>()?))
    }

    fn conway_term(&mut self) -> Parsed {
        let start = self.at;
        if self.sees_switch() {
            self.at += 1 + usize::from(*self.peek() == PLUS);
            let gain = self.nested(Self::conway_term)?;
            return self.braces(start, [vec![gain.clone()], vec![self.signed(start, true, gain)?]]);
        }
        let is_negative = self.eat(&MINUS);
        let end = self.end_of_number();
        let term = if self.sees(Bracket::Curly) {
            let sides = self.bracketed(Self::sides)?;
            self.braces(start, sides)?
        } else if self.sees(Bracket::Round) && end == self.lexeme(self.at).partner + 1 && !self.ends_name(end) {
            self.bracketed(Self::conway_sum)?
        } else {
            return self.named_game(start, is_negative, end);
        };
        self.signed(start, is_negative, term)
    }

    fn sides(&mut self) -> Parsed<[Vec<Term>; 2]> {
        let side = |parser: &mut Self| {
            let mut options = Vec::new();
            let mut more = !matches!(parser.peek(), Token::Close(_)) && *parser.peek() != BAR;
            while more {
                options.push(parser.conway_sum()?);
                more = parser.eat(&Token::Comma);
            }
            Ok(options)
        };
        let left = side(self)?;
        if !self.eat(&BAR) {
            return Err(self.expected("`|`").with_help("a game is written `{Left's options | Right's options}`"));
        }
        Ok([left, side(self)?])
    }

    fn ups(&self, index: usize) -> Option<i64> {
        match self.token(index) {
            Token::Ups(ups) => Some(*ups),
            token @ Token::Word(word) if self.declared(word).is_none() => {
                [("up", 1), ("down", -1)].into_iter().find_map(|(name, ups)| token.is_word(name).then_some(ups))
            }
            _ => None,
        }
    }

    fn is_star(&self, index: usize) -> bool {
        let token = self.token(index);
        let is_dot = || matches!(self.source(index..index + 1), "·" | "⋅" | "∙" | "•" | "\\cdot");
        *token == STAR && !is_dot()
            || matches!(token, Token::Word(word) if token.is_word("star") && self.declared(word).is_none())
    }

    fn ends_name(&self, index: usize) -> bool {
        self.ups(index).is_some() || self.is_star(index)
    }

    fn end_of_number(&self) -> usize {
        let ends = |&(index, token): &(usize, &Token)| {
            [BAR, PLUS, MINUS, Token::PlusMinus].contains(token) || ends_value(token) || self.ends_name(index)
        };
        let inside = self.level_from(self.at).take_while(|it| !ends(it)).last();
        inside.map_or(self.at, |(last, _)| self.lexeme(last).partner + 1)
    }

    /// A number up to `end`, then ups, then a star. Any two may be missing.
    fn named_game(&mut self, start: usize, mut is_negative: bool, end: usize) -> Parsed {
        let has = |operator| {
            let mut tokens = self.level_from(self.at).take_while(|&(index, _)| index < end);
            tokens.any(|(_, token)| *token == Token::Infix(operator))
        };
        let is_sign = |index| [PLUS, MINUS, Token::PlusMinus].contains(self.token(index));
        let (has_remainder, has_nim_sum) = (has(Operator::Modulo), has(Operator::Xor));
        if (has_remainder || has_nim_sum) && start > 0 && is_sign(start - 1) || has_nim_sum && is_sign(end) {
            self.at = end;
            let error = self.error_from(start, "beside `+` or `-`, this is ambiguous");
            return Err(error.with_help("add brackets, as in `1 + (n mod 2)` or `(1 + n) mod 2`"));
        }
        // The sign belongs to the 7 of `-7 // 2`, as it does anywhere else.
        if has_remainder || has_nim_sum || has(Operator::FloorDivide) {
            (self.at, is_negative) = (start, false);
        }
        let number = (end > self.at).then(|| self.up_to(end, Self::range)).transpose()?;
        let mut ups = 0;
        while let Some(more) = self.ups(self.at) {
            self.at += 1;
            ups += more;
        }
        let times = if ups.abs() == 1 { self.conway_index()? } else { None };
        let ups = times.map_or(Ok(Term::int(ups)), |times| self.signed(start, ups < 0, times))?;
        let star = if self.is_star(self.at) {
            self.at += 1;
            self.conway_index()?.unwrap_or_else(|| Term::int(1))
        } else {
            Term::int(0)
        };
        let name = |number: Term| self.node(start, TermKind::Call(Function::NamedGame, vec![number, ups, star]));
        match (number, self.at > end) {
            (Some(number), false) => self.signed(start, is_negative, number),
            (Some(number), true) => name(self.signed(start, is_negative, number)?),
            (None, true) => self.signed(start, is_negative, name(Term::int(0))?),
            (None, false) => Err(self
                .expected("a game")
                .with_help("write a number, `*`, `↑`, `±1`, or braces as in `{0, * | -1/2}`")),
        }
    }

    /// The `3` of `*3`, the `n` of `*n`, or what is in brackets there.
    fn conway_index(&mut self) -> Parsed<Option<Term>> {
        match self.peek() {
            Token::Open(Bracket::Round) => self.bracketed(Self::expression).map(Some),
            Token::Number(_) | Token::Word(_) if !self.ends_name(self.at) && self.gap() == Gap::None => {
                self.up_to(self.at + 1, Self::range).map(Some)
            }
            _ => Ok(None),
        }
    }
}

fn ends_value(token: &Token) -> bool {
    token.ends_comparison()
        || matches!(token, Token::Infix(operator) if operator.is_comparison() || *operator == Operator::In)
}
