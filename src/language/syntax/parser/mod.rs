//! Recursive descent over tokens. This file is the cursor; each child reads one part of the grammar.
//!
//! Only `reach` backtracks. Elsewhere, where a later token decides a reading, a scan looks ahead over the
//! current brackets, stepping over inner ones, so that time stays linear in the text.

mod arithmetic;
mod atoms;
mod binders;
mod chains;
mod clauses;
mod comparisons;
mod conway;
mod games;
mod golden_ratio;
mod logic;
mod names;
mod properties;
mod ranges;
mod reach;
mod unknown;

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::error::quoted;
use super::lexer::{lex, too_deep};
use super::token::{Bracket, Gap, Lexeme, Token};
use super::{MAX_NESTING, Scope, SyntaxError, with_room_to_recurse};
pub(crate) use ranges::Numbers;

use crate::language::term::{MAX_DEPTH, Operator, Span, Term, TermKind};
use names::Names;

type Parsed<T = Term> = Result<T, SyntaxError>;

/// The most nodes in a tree, counting definitions at each use.
const MAX_SIZE: u64 = 1 << 22;
/// Sugar repeats subterms, as in `a < b < c`. A tree may outgrow what was written by this factor.
const MAX_GROWTH: u64 = 16;

pub(super) struct Parser<'a> {
    text: &'a str,
    scope: &'a Scope,
    lexemes: &'a [Lexeme],
    at: usize,
    /// A token that the caller will read itself. Until then it looks like the end.
    reserved: Option<usize>,
    nesting: usize,
    /// Tokens, plus the size of each definition used so far.
    written: u64,
    names: Names<'a>,
    /// Uses of `phi` that no `floor` has yet accounted for.
    loose_phis: Vec<Span>,
    /// The token after each space that was read as a multiplication.
    spaced_products: FxHashSet<usize>,
    /// For each quantifier with no colon that has been read, where its body ends, unless that is as far as can be.
    body_ends: FxHashMap<usize, Option<usize>>,
}

impl<'a> Parser<'a> {
    /// Runs `read`, which must use up the text.
    pub fn read_all<T>(text: &str, scope: &Scope, read: impl FnOnce(&mut Parser) -> Parsed<T>) -> Parsed<T> {
        let lexemes = lex(text)?;
        let mut parser = Parser {
            text,
            scope,
            lexemes: &lexemes,
            at: 0,
            reserved: None,
            nesting: 0,
            written: lexemes.len() as u64,
            names: Names::default(),
            loose_phis: Vec::new(),
            spaced_products: FxHashSet::default(),
            body_ends: FxHashMap::default(),
        };
        let result = with_room_to_recurse(|| read(&mut parser))?;
        if *parser.peek() != Token::End {
            return Err(parser.left_over());
        }
        parser.refuse_loose_phi(0)?;
        parser.refuse_wider_reading()?;
        Ok(result)
    }

    fn lexeme(&self, index: usize) -> &'a Lexeme {
        &self.lexemes[index.min(self.lexemes.len() - 1)]
    }

    fn token(&self, index: usize) -> &'a Token {
        if self.reserved == Some(index) { &Token::End } else { &self.lexeme(index).token }
    }

    /// The token so many steps back, or `End` before the start.
    fn token_before(&self, steps: usize) -> &Token {
        self.at.checked_sub(steps).map_or(&Token::End, |index| self.token(index))
    }

    fn peek(&self) -> &'a Token {
        self.token(self.at)
    }

    fn gap(&self) -> Gap {
        self.lexeme(self.at).gap
    }

    fn eat(&mut self, token: &Token) -> bool {
        let found = self.peek() == token;
        self.at += usize::from(found);
        found
    }

    fn eat_words(&mut self, phrase: &str) -> bool {
        let found = phrase.split(' ').enumerate().all(|(ahead, word)| self.token(self.at + ahead).is_word(word));
        self.at += if found { phrase.split(' ').count() } else { 0 };
        found
    }

    fn sees(&self, bracket: Bracket) -> bool {
        *self.peek() == Token::Open(bracket)
    }

    /// The tokens from `start` to the end of the brackets around it, without the insides of others.
    fn level_from(&self, start: usize) -> impl Iterator<Item = (usize, &'a Token)> + use<'a> {
        let lexemes = self.lexemes;
        std::iter::successors(Some(start), move |&index| Some(lexemes.get(index)?.partner.max(index) + 1))
            .map_while(move |index| Some((index, &lexemes.get(index)?.token)))
            .take_while(|(_, token)| !matches!(token, Token::Close(_) | Token::End))
    }

    /// Reads up to the token at `index`, which is left unread.
    fn up_to<T>(&mut self, index: usize, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let outer = self.reserved.replace(index);
        let result = read(self);
        self.reserved = outer;
        if self.at == index { result } else { result.and_then(|_| Err(self.left_over())) }
    }

    /// Reads the brackets that open here, whose inside `read` must use up.
    fn bracketed<T>(&mut self, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let close = self.lexeme(self.at).partner;
        self.at += 1;
        let inside = self.nested(read)?;
        if self.at != close {
            return Err(self.left_over());
        }
        self.at += 1;
        Ok(inside)
    }

    /// Every recursion of the grammar passes through here.
    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.nesting == MAX_NESTING {
            return Err(too_deep(self.here()));
        }
        self.nesting += 1;
        let result = with_room_to_recurse(|| read(self));
        self.nesting -= 1;
        result
    }

    fn here(&self) -> Span {
        self.lexeme(self.at).span
    }

    fn span(&self, tokens: Range<usize>) -> Span {
        let first = self.lexeme(tokens.start).span;
        Span { start: first.start, end: self.lexeme(tokens.end.saturating_sub(1)).span.end.max(first.start) }
    }

    fn source(&self, tokens: Range<usize>) -> &'a str {
        let span = self.span(tokens);
        &self.text[span.start..span.end]
    }

    /// A node for the tokens from `start` to here, within the limits on depth and size.
    fn node(&self, start: usize, kind: TermKind) -> Parsed {
        let term = Term::spanning(kind, self.span(start..self.at));
        let limit = if term.depth() > MAX_DEPTH {
            "this expression passes the limit of 2,000 operations, one inside another"
        } else if term.size() > MAX_SIZE.min(self.written.saturating_mul(MAX_GROWTH).max(10_000)) {
            "this expression passes the limit on size, once its definitions and shorthands are written out"
        } else {
            return Ok(term);
        };
        Err(SyntaxError::new(term.span(), limit))
    }

    fn binary(&self, start: usize, operator: Operator, left: Term, right: Term) -> Parsed {
        self.node(start, TermKind::Binary(operator, left, right))
    }

    fn error_from(&self, start: usize, message: impl Into<String>) -> SyntaxError {
        SyntaxError::new(self.span(start..self.at), message)
    }

    fn expected(&self, what: &str) -> SyntaxError {
        let message = match self.lexeme(self.at).token {
            Token::End if self.at == 0 => format!("expected {what}, but there is nothing here"),
            Token::End => format!("expected {what} after {}", quoted(self.source(self.at - 1..self.at))),
            _ => format!("expected {what}, but found {}", quoted(self.source(self.at..self.at + 1))),
        };
        SyntaxError::new(self.here(), message)
    }

    /// The error for a token after a complete expression.
    fn left_over(&self) -> SyntaxError {
        let found = quoted(self.source(self.at..self.at + 1));
        let is_modulus = self.sees_modulus();
        let help = match self.peek() {
            _ if is_modulus => "a congruence reads `n ≡ 1 (mod 4)`, and a remainder reads `n mod 4`",
            Token::PlusMinus => "write out both cases, joined by `or`",
            Token::Comma => "join conditions with `and` or `or`, or put brackets around a list",
            Token::If | Token::Then | Token::Else => "write cases as `if … then … else …`",
            Token::For => "a comprehension has brackets of its own, as in `[2k for k in 1..n]`",
            Token::Colon => "write a set as `{n for n in 1..9 if even(n)}`, and a quantifier as `forall n: …`",
            word if word.is_word("are") => "say it of each in turn, as in `x is odd and y is odd`",
            word if word.is_word("where") || word.is_word("with") => "write `n = 4k for some k`, or `exists k: …`",
            word if word.is_word("otherwise") || word.is_word("when") => "write cases as `if … then … else …`",
            _ if self.gap() == Gap::Line => "join the lines with `and`, `or` or a comma",
            Token::Word(_) | Token::Number(_) | Token::Open(_) => "put an operator or a comma before it",
            _ => return SyntaxError::new(self.here(), format!("unexpected {found}")),
        };
        SyntaxError::new(self.here(), format!("unexpected {found}")).with_help(help)
    }

    /// Refuses the tokens from `start` to here, naming the two ways to bracket them.
    fn ambiguous(&self, start: usize, readings: [Range<usize>; 2]) -> SyntaxError {
        let whole = self.span(start..self.at);
        let readings = readings.map(|tokens| {
            let part = self.span(tokens);
            let piece = |start, end| self.text.get(start..end).unwrap_or_default();
            format!("{}({}){}", piece(whole.start, part.start), piece(part.start, part.end), piece(part.end, whole.end))
        });
        self.two_readings(start, &readings[0], &readings[1])
    }

    fn two_readings(&self, start: usize, one: &str, other: &str) -> SyntaxError {
        let written = quoted(self.source(start..self.at));
        self.error_from(start, format!("{written} is ambiguous: it could mean {} or {}", quoted(one), quoted(other)))
            .with_help("write the one that you mean")
    }
}
