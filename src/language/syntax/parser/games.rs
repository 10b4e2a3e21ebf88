//! Games and positions, with the notations that are read only inside them.

use std::sync::Arc;

use super::arithmetic::is_infinite;
use super::{Parsed, Parser};
use crate::language::syntax::error::quoted;
use crate::language::syntax::scope::Declared;
use crate::language::syntax::token::{Bracket, Token};
use crate::language::syntax::vocabulary::{self, GameName};
use crate::language::syntax::{SyntaxError, normalise, numeral};
use crate::language::term::{GameTerm, Operator, Shape, Term, TermKind};
use crate::language::value::{GameId, GameSignature, Name, OctalCode, Value};

impl Parser<'_> {
    /// Reads a game from its name on, and its position if one follows.
    pub(super) fn game(&mut self, game: GameName) -> Parsed {
        let start = self.at;
        self.at += 1;
        let game = match game {
            GameName::Plain(game) => GameTerm::Fixed(game),
            GameName::Subtraction => GameTerm::Subtraction(self.amounts()?),
            GameName::Octal => GameTerm::Fixed(GameId::Octal(self.octal_code()?)),
            GameName::Kayles => GameTerm::Fixed(GameId::kayles()),
        };
        let arguments = match (&game, self.peek()) {
            (GameTerm::Fixed(id), Token::Open(Bracket::Round | Bracket::Angle)) => self.fields(start, id)?,
            (_, Token::Open(Bracket::Round | Bracket::Angle)) => self.entries(Shape::List)?,
            (_, Token::Open(_) | Token::Number(_)) => {
                let example = quoted(&format!("{}(…)", self.source(start..self.at)));
                return Err(self.expected("`(`").with_help(format!("a position has round brackets: {example}")));
            }
            _ => return self.node(start, TermKind::Game(game)),
        };
        self.node(start, TermKind::Position(game, arguments))
    }

    fn amounts(&mut self) -> Parsed<Vec<Term>> {
        let start = self.at;
        let amounts = match self.peek() {
            Token::Open(Bracket::Square | Bracket::Curly) => self.entries(Shape::List)?,
            _ => Vec::new(),
        };
        if amounts.is_empty() {
            let error = self.error_from(start - 1, "a subtraction game needs its amounts, in square brackets");
            return Err(error.with_help("write `Subtraction[1, 3, 4](n)`"));
        }
        Ok(amounts)
    }

    fn octal_code(&mut self) -> Parsed<OctalCode> {
        let start = self.at;
        let mut code = String::new();
        if self.sees(Bracket::Square) {
            self.at = self.lexeme(start).partner + 1;
            code = normalise(self.source(start + 1..self.at - 1)).replace(['·', '⋅'], ".");
        }
        let (whole, fraction) = code.split_once('.').unwrap_or((&code, ""));
        if code.is_empty() || !matches!(whole, "" | "0" | "4") || !fraction.bytes().all(|b| matches!(b, b'0'..=b'7')) {
            let error =
                self.error_from(start - 1, "an octal game needs its code: `0.` or `4.`, then digits from 0 to 7");
            return Err(error.with_help("write `Octal[0.77](n)`"));
        }
        let rest = fraction.trim_end_matches('0').bytes().map(|digit| digit - b'0');
        Ok(OctalCode { is_kayles: false, digits: [if whole == "4" { 4 } else { 0 }].into_iter().chain(rest).collect() })
    }

    fn fields(&mut self, start: usize, game: &GameId) -> Parsed<Vec<Term>> {
        let special = match game {
            GameId::Conway => return self.bracketed(Self::conway_summands),
            GameId::Chomp => self.board()?,
            GameId::Rook => self.lone_square()?,
            GameId::Written(signature) if !signature.nodes.is_empty() => return self.nodes(signature),
            _ => None,
        };
        let fields = match special {
            Some(field) => vec![field],
            None => self.entries(Shape::List)?,
        };
        let Some(wanted) = game.arity().filter(|&arity| arity != 1) else { return Ok(fields) };
        // One argument may be a tuple of them all.
        let could_spread =
            matches!(&fields[..], [only] if !matches!(only.kind(), TermKind::Literal(v) if v.is_number()));
        if fields.len() == wanted || could_spread {
            return Ok(fields);
        }
        Err(self.wrong_count(start, wanted..=wanted, fields.len()))
    }

    /// `Rook(a1)` has no other meaning, even where squares are not read.
    fn lone_square(&mut self) -> Parsed<Option<Term>> {
        let square = match (self.token(self.at + 1), self.token(self.at + 2)) {
            (Token::Word(word), Token::Close(_)) if self.declared(word).is_none() => vocabulary::square(word),
            _ => None,
        };
        square.map(|square| self.bracketed(|parser| parser.single(TermKind::Literal(square)))).transpose()
    }

    /// In its own game's brackets, a node may be spelt like anything but a variable.
    fn nodes(&mut self, game: &Arc<GameSignature>) -> Parsed<Vec<Term>> {
        if self.sees_comprehension() {
            return self.entries(Shape::List);
        }
        self.bracketed(|parser| {
            let mut nodes = vec![parser.node_of(game)?];
            while parser.eat(&Token::Comma) {
                nodes.push(parser.node_of(game)?);
            }
            Ok(nodes)
        })
    }

    fn node_of(&mut self, game: &Arc<GameSignature>) -> Parsed {
        let start = self.at;
        let entry = self.level_from(start).take_while(|(_, token)| **token != Token::Comma).last();
        let Some(end) = entry.map(|(last, _)| self.lexeme(last).partner + 1) else {
            return Err(self.expected("a node"));
        };
        let written = normalise(self.source(start..end));
        let declared = self.declared(&written);
        let is_node = self.names.nodes.find(self.scope.nodes(), &written, |owner| owner.name == game.name).is_some();
        if is_node && !matches!(declared, Some(Declared::Variable)) {
            self.at = end;
            return self.node(start, TermKind::Literal(Value::Node(written.as_ref().into())));
        }
        if end > start + 1 || declared.is_some() {
            return self.expression();
        }
        let error = SyntaxError::new(self.here(), format!("{} has no node {}", quoted(&game.name), quoted(&written)));
        Err(match vocabulary::nearest(&written, game.nodes.iter().map(|node| &**node)) {
            Some(node) => error.with_help(format!("did you mean {}?", quoted(node))),
            None => error,
        })
    }

    /// `3x5` or `3 × 5`, as the list of rows `[5] * 3`.
    fn board(&mut self) -> Parsed<Option<Term>> {
        let start = self.at + 1;
        let cross = self.level_from(start).skip(1).find(|&(index, _)| self.is_cross(index));
        if self.sees_tuple() {
            return Ok(None);
        }
        let Some((cross, token)) = cross else { return self.refuse_joined_board().map(|()| None) };
        self.bracketed(|parser| {
            let rows = parser.up_to(cross, Self::range)?;
            if is_infinite(&rows) {
                let error = parser.error_from(start, "a board is rows × columns, and has finitely many rows");
                return Err(error.with_help("for one row of length ω times 2, write `ω * 2`"));
            }
            let columns = match token {
                Token::Word(word) if word.len() > 1 => parser.joined_columns(&word[1..])?,
                _ => {
                    parser.at += 1;
                    parser.range()?
                }
            };
            let row = parser.node(start, TermKind::Collection(Shape::List, vec![columns]))?;
            parser.binary(start, Operator::Multiply, row, rows).map(Some)
        })
    }

    /// The `nxn` of `Chomp(nxn)` and the `xn` of `Chomp(2xn + 1)` would otherwise become variables.
    fn refuse_joined_board(&self) -> Parsed<()> {
        let is_size = |text: &str| text.chars().count() == 1 || text.parse::<u64>().is_ok();
        let is_board = |&(index, token): &(usize, &Token)| {
            let Token::Word(word) = token else { return false };
            let Some((rows, columns)) = word.split_once(['x', 'X']) else { return false };
            let has_rows = if rows.is_empty() { self.token(index - 1).ends_operand() } else { is_size(rows) };
            let opens_columns = |first: char| first.is_ascii_digit() || rows.is_empty() && first.is_alphabetic();
            let is_unknown = self.declared(word).is_none() && vocabulary::function(word).is_none();
            self.scope.implicit_variables
                && has_rows
                && (is_size(columns) || columns.starts_with(opens_columns))
                && is_unknown
        };
        self.level_from(self.at + 1).find(is_board).map_or(Ok(()), |(index, _)| {
            let message =
                format!("{} could be a variable, or give a board's size", quoted(self.source(index..index + 1)));
            Err(SyntaxError::new(self.lexeme(index).span, message).with_help("write a board as `Chomp(m × (n + 1))`"))
        })
    }

    fn is_cross(&self, index: usize) -> bool {
        let Token::Word(word) = self.token(index) else { return *self.token(index) == Token::Cross };
        let next = self.token(index + 1);
        self.token(index - 1).ends_operand()
            && match word.strip_prefix(['x', 'X']) {
                Some("") if matches!(next, Token::Number(_)) => true,
                Some(_) if self.declared(word).is_some() => false,
                Some("") => matches!(next, Token::Word(_)),
                Some(rest) => matches!(next, Token::Close(_)) && (rest.len() == 1 || rest.parse::<u64>().is_ok()),
                None => false,
            }
    }

    /// The `5` of `3x5` or the `n` of `2xn`, which the lexer joins to the `x`.
    fn joined_columns(&mut self, columns: &str) -> Parsed {
        match numeral::read(columns) {
            Some((_, Ok(count))) => self.single(TermKind::Literal(count)),
            _ => self.name(&Name::from(columns)),
        }
    }
}
