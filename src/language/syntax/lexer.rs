//! Text to tokens. The result ends with `Token::End`, and all its brackets are matched.

use unicode_normalization::char::is_combining_mark;

use super::characters::{Folded, is_small_letter, lowered, raised};
use super::error::quoted;
use super::token::{self, Bracket, Command, Gap, Lexeme, Token};
use super::{MAX_NESTING, SyntaxError, numeral};
use crate::language::term::{Operator, Quantifier, Span};

/// The most characters in a symbol, as in `<==>`.
const LONGEST_SYMBOL: usize = 4;

pub(super) fn lex(source: &str) -> Result<Vec<Lexeme>, SyntaxError> {
    let mut lexer = Lexer::scanning(source)?;
    if let Some(&opener) = lexer.open.iter().flatten().next_back() {
        return Err(lexer.unclosed(opener));
    }
    lexer.lexemes.pop_if(|last| last.token == Token::Dot);
    let end = lexer.lexemes.last().map_or(0, |last| last.span.end);
    lexer.push(Token::End, Span { start: end, end })?;
    Ok(lexer.lexemes)
}

/// The tokens of a fragment, whose brackets may be left open.
pub(super) fn tokens(source: &str) -> Result<Vec<Token>, SyntaxError> {
    Ok(Lexer::scanning(source)?.lexemes.into_iter().map(|lexeme| lexeme.token).collect())
}

pub(super) fn too_deep(span: Span) -> SyntaxError {
    SyntaxError::new(span, format!("this is nested more than {MAX_NESTING} deep, which is the limit"))
}

struct Lexer<'a> {
    source: &'a str,
    lexemes: Vec<Lexeme>,
    /// The indices of the open brackets. `None` is the brace of a LaTeX font command.
    open: Vec<Option<usize>>,
    gap: Gap,
}

impl Lexer<'_> {
    fn scanning(source: &str) -> Result<Lexer<'_>, SyntaxError> {
        let mut lexer = Lexer { source, lexemes: Vec::new(), open: Vec::new(), gap: Gap::None };
        let folded = Folded::new(source);
        let mut at = 0;
        while at < folded.text.len() {
            at += lexer.step(&folded.text[at..], &|length| folded.source_span(at, at + length))?;
        }
        Ok(lexer)
    }

    /// Reads plain text that the source at `span` stands for.
    fn expand(&mut self, mut text: &str, span: Span) -> Result<(), SyntaxError> {
        while !text.is_empty() {
            text = &text[self.step(text, &|_| span)?..];
        }
        Ok(())
    }

    /// Reads whatever `rest` starts with, and gives its length. `span` locates a prefix of `rest`.
    fn step(&mut self, rest: &str, span: &dyn Fn(usize) -> Span) -> Result<usize, SyntaxError> {
        let Some(first) = rest.chars().next() else { return Ok(0) };
        let width = first.len_utf8();
        if first.is_whitespace() || matches!(first, '$' | '"' | '`') {
            self.gap = self.gap.max(if first == '\n' { Gap::Line } else { Gap::Space });
            return Ok(width);
        }
        if !(first == '.' && self.after_operand())
            && let Some((length, value)) = numeral::read(rest)
        {
            let value = value.map_err(|bad| SyntaxError::new(span(length), bad.to_string()))?;
            return self.push(Token::Number(value), span(length)).map(|()| length);
        }
        if raised(first).is_some() {
            let length = rest.find(|character| raised(character).is_none()).unwrap_or(rest.len());
            let exponent: String = rest.chars().map_while(raised).collect();
            return self.expand(&format!("**({exponent} )"), span(length)).map(|()| length);
        }
        if let Some(text) = token::ligature(first) {
            return self.expand(text, span(width)).map(|()| width);
        }
        if self.is_joined_modulus(rest) {
            return self.push(Token::Infix(Operator::Modulo), span(3)).map(|()| 3);
        }
        if let Some(after) = rest.strip_prefix("/\\").filter(|after| after.starts_with(char::is_whitespace))
            && !is_spaced_division(&self.source[..span(1).start], after)
        {
            return self.push(Token::Infix(Operator::And), span(2)).map(|()| 2);
        }
        if rest.starts_with("<<") && self.after_operand() {
            return Err(SyntaxError::new(span(2), "`<<` is not read").with_help("write a shift as `x * 2^n`"));
        }
        if starts_word(first) && !is_small_letter(first) {
            let (length, word) = leading_word(rest);
            return self.word(&word, &rest[length..], span(length)).map(|()| length);
        }
        if first == '}' && self.open.pop_if(|opener| opener.is_none()).is_some() {
            return Ok(1);
        }
        if let Some(bracket) = self.bracket_by_place(first, &rest[width..]) {
            return self.push(bracket, span(1)).map(|()| 1);
        }
        if let Some((length, token)) = leading_symbol(rest) {
            return self.push(token, span(length)).map(|()| length);
        }
        if first == '\\' { self.command(&rest[1..], span) } else { Err(stray(first, span(width))) }
    }

    /// The token so many steps back, or `End` before the first.
    fn back(&self, steps: usize) -> &Token {
        self.lexemes.len().checked_sub(steps).map_or(&Token::End, |at| &self.lexemes[at].token)
    }

    fn after_operand(&self) -> bool {
        self.back(1).ends_operand()
    }

    fn within(&self, bracket: Bracket) -> bool {
        self.open.iter().flatten().next_back().is_some_and(|&at| self.lexemes[at].token == Token::Open(bracket))
    }

    /// `n mod7` and `1 (mod7)`, where no name could stand.
    fn is_joined_modulus(&self, rest: &str) -> bool {
        let after_residue = matches!((self.back(2), self.back(1)), (Token::Number(_), Token::Open(Bracket::Round)));
        rest.strip_prefix("mod").is_some_and(|modulus| modulus.starts_with(|next: char| next.is_ascii_digit()))
            && (self.after_operand() || after_residue)
    }

    /// `|`, `<` and `>` are brackets where they cannot be relations.
    fn bracket_by_place(&self, character: char, after: &str) -> Option<Token> {
        let closes = |bracket| self.after_operand() && self.within(bracket);
        match character {
            '|' if closes(Bracket::Bars) => Some(Token::Close(Bracket::Bars)),
            '|' if self.starts_bars(after) => Some(Token::Open(Bracket::Bars)),
            '>' if closes(Bracket::Angle) => Some(Token::Close(Bracket::Angle)),
            // A star or an arrow may end the value of a game.
            '<' if matches!(self.back(1), Token::Not | Token::Ups(_) | Token::Infix(Operator::Multiply)) => None,
            '<' if !self.after_operand() && !after.starts_with(['=', '>']) => Some(Token::Open(Bracket::Angle)),
            _ => None,
        }
    }

    /// Tells `2|x - y|` from `2|x or 3|y` by what follows the next bar.
    fn starts_bars(&self, after: &str) -> bool {
        let after_numeral = matches!(self.back(1), Token::Number(_));
        let is_closed = || {
            after.split_once('|').is_some_and(|(inside, beyond)| {
                !inside.is_empty()
                    && inside.trim() == inside
                    && !beyond.starts_with(|next: char| next.is_alphanumeric() || next == '(')
            })
        };
        // The bar of `{ | 1}` has no partner before the next brace.
        let parts_sides = self.within(Bracket::Curly) && after.chars().find(|sign| "{}|".contains(*sign)) != Some('|');
        !parts_sides && (!self.after_operand() || (after_numeral && is_closed()))
    }

    /// Adds a word, joining it with those before it if it ends a phrase.
    fn word(&mut self, word: &str, after: &str, span: Span) -> Result<(), SyntaxError> {
        let token = token::keyword(word).unwrap_or_else(|| Token::Word(word.into()));
        let exists = Token::Quantifier(Quantifier::Exists);
        // In `for all in S`, `all` is a name.
        let quantifies = *self.back(1) == Token::For && !leading_word(after.trim_start()).1.eq_ignore_ascii_case("in");
        let (joined, token) = if quantifies && token.is_word("some") {
            (1 + usize::from(*self.back(2) == Token::Comma), Token::ForEach(Quantifier::Exists))
        } else if quantifies && (token.is_word("all") || token.is_word("every")) {
            (1, Token::ForEach(Quantifier::Forall))
        } else if self.back(1).is_word("there") && (token == exists || token == Token::Is || token.is_word("exist")) {
            (1, exists)
        } else if self.back(1).is_word("such") && token.is_word("that") {
            (1, Token::Colon)
        } else if token == Token::If
            && self.back(1).is_word("only")
            && (self.back(3), self.back(2)) == (&Token::If, &Token::Infix(Operator::And))
        {
            (3, Token::Infix(Operator::Iff))
        } else {
            (0, token)
        };
        let kept = self.lexemes.len() - joined;
        let start = self.lexemes.drain(kept..).next().map_or(span.start, |first| first.span.start);
        self.push(token, Span { start, ..span })
    }

    /// Reads the LaTeX command whose name `rest` starts with, and gives its length with the backslash.
    fn command(&mut self, rest: &str, span: &dyn Fn(usize) -> Span) -> Result<usize, SyntaxError> {
        let row = self.within(Bracket::Cases).then_some(("\\", Token::Row));
        let layout = [("begin{cases}", Token::Open(Bracket::Cases)), ("end{cases}", Token::Close(Bracket::Cases))];
        if let Some((text, token)) = layout.into_iter().chain(row).find(|(text, _)| rest.starts_with(text)) {
            return self.push(token, span(1 + text.len())).map(|()| 1 + text.len());
        }
        let letters = rest.bytes().take_while(u8::is_ascii_alphabetic).count();
        let name = &rest[..rest.ceil_char_boundary(letters.max(1))];
        let length = 1 + name.len();
        match token::command(name) {
            Some(Command::Text(text)) => {
                self.gap = self.gap.max(Gap::Space);
                self.expand(text, span(length))?;
            }
            Some(Command::Token(token)) => self.push(token, span(length))?,
            // After `^`, its braces hold the exponent.
            Some(Command::Font) if rest[letters..].starts_with('{') && *self.back(1) != Token::Caret => {
                self.enter(None, span(length))?;
                self.gap = self.gap.max(Gap::Space);
                return Ok(length + 1);
            }
            Some(Command::Font | Command::Ignored) => self.gap = self.gap.max(Gap::Space),
            None => return Err(unknown_command(name, span(length))),
        }
        Ok(length)
    }

    fn enter(&mut self, opener: Option<usize>, span: Span) -> Result<(), SyntaxError> {
        self.open.push(opener);
        if self.open.len() > MAX_NESTING { Err(too_deep(span)) } else { Ok(()) }
    }

    fn push(&mut self, token: Token, span: Span) -> Result<(), SyntaxError> {
        let index = self.lexemes.len();
        let mut partner = index;
        match token {
            Token::Open(_) => self.enter(Some(index), span)?,
            Token::Close(bracket) => {
                let Some(level) = self.open.iter().rposition(Option::is_some) else {
                    let message = format!("this `{}` closes nothing", bracket.closer());
                    return Err(SyntaxError::new(span, message).with_help("remove it, or add the opening bracket"));
                };
                partner = self.open.remove(level).unwrap_or(index);
                if self.lexemes[partner].token != Token::Open(bracket) {
                    return Err(self.unclosed(partner));
                }
                self.lexemes[partner].partner = index;
            }
            _ => {}
        }
        self.lexemes.push(Lexeme { token, span, gap: std::mem::replace(&mut self.gap, Gap::None), partner });
        Ok(())
    }

    fn unclosed(&self, opener: usize) -> SyntaxError {
        let Lexeme { token, span, .. } = &self.lexemes[opener];
        let written = quoted(&self.source[span.start..span.end]);
        match token {
            Token::Open(bracket) if *bracket != Bracket::Angle => {
                SyntaxError::new(*span, format!("this {written} is never closed"))
                    .with_help(format!("add the matching `{}`", bracket.closer()))
            }
            _ => SyntaxError::new(*span, format!("expected a value before {written}"))
                .with_help("the comparisons are `=`, `!=`, `<`, `<=`, `>` and `>=`"),
        }
    }
}

/// Whether the `/\` between these is `/` and LaTeX's space, as in `n\ /\ m`, `n\,/\ m` and `n/\ 2`.
fn is_spaced_division(before: &str, after: &str) -> bool {
    let may_join_statements = || before.ends_with(')') && after.contains(['=', '<', '>', '≤', '≥', '≠', '|', '\\']);
    let is_last = || after.trim().chars().all(|next| next.is_ascii_digit());
    let is_numeral_next = after.trim_start().starts_with(|next: char| next.is_ascii_digit());
    ["\\ ", "\\,", "\\:", "\\;"].iter().any(|space| before.ends_with(space))
        || is_numeral_next && (is_last() || !before.ends_with(char::is_whitespace) && !may_join_statements())
}

fn starts_word(character: char) -> bool {
    character == '_'
        || (character.is_alphabetic()
            && character != 'ˆ'
            && raised(character).is_none()
            && token::ligature(character).is_none())
}

/// The length and spelling of a leading word. ω and φ stand alone, so that `nφ` is a product.
fn leading_word(text: &str) -> (usize, String) {
    const ALONE: [char; 2] = ['ω', 'φ'];
    if text.starts_with(ALONE) {
        return ('ω'.len_utf8(), text.chars().take(1).collect());
    }
    let continues = |c: char| (starts_word(c) && !ALONE.contains(&c)) || c.is_ascii_digit() || is_combining_mark(c);
    let mut length = text.find(|character| !continues(character)).unwrap_or(text.len());
    let mut word = text[..length].to_owned();
    let stem = word.strip_suffix('_').map_or(length, str::len);
    if let Some((subscript, digits)) = numeral::subscript(&text[stem..]) {
        (length, word) = (stem + subscript, format!("{}_{digits}", &text[..stem]));
    }
    let primes = text[length..].bytes().take_while(|&byte| byte == b'\'').count();
    (length + primes, word + &text[length..length + primes])
}

fn leading_symbol(text: &str) -> Option<(usize, Token)> {
    let ends = text.char_indices().take(LONGEST_SYMBOL).map(|(start, character)| start + character.len_utf8());
    ends.filter_map(|end| Some((end, token::symbol(&text[..end])?))).last()
}

fn stray(character: char, span: Span) -> SyntaxError {
    let code = format!("U+{:04X}", u32::from(character));
    let shown = match character {
        _ if character.is_control() => format!("the character {code}"),
        _ if character.is_ascii() => format!("`{character}`"),
        _ => format!("`{character}` ({code})"),
    };
    let help = match character {
        ';' => Some("join conditions with `and` or `or`, and separate entries with commas"),
        '~' => Some("write `not` for a negation"),
        '∩' => Some("write an intersection as `{x for x in A if x in B}`"),
        '⊗' => Some("write `nim_product(x, y)`"),
        '∞' => Some("the first infinite ordinal is `ω`"),
        '√' => Some(NO_ROOTS),
        '¼'..='¾' | '⅐'..='⅞' => Some("write a fraction as `1/2`"),
        '\u{fffd}' => Some("a character was lost when the file was saved; save it as UTF-8, or write ⊕ as `xor`"),
        '?' => Some("if this was a symbol such as ⊕, save the file as UTF-8, or spell it out, as in `xor`"),
        _ if is_small_letter(character) => Some("write a power with `^`, as in `2^k`"),
        _ if lowered(character).is_some() => Some("a lowered base follows a numeral, as in `101₂`"),
        _ => None,
    };
    SyntaxError { span, message: format!("{shown} has no meaning here"), help: help.map(str::to_owned) }
}

pub(super) const NO_ROOTS: &str = "there are no square roots; the golden ratio is `phi`, as in `floor(n * phi)`";

fn unknown_command(name: &str, span: Span) -> SyntaxError {
    let help = match name {
        "begin" => "write cases as `if … then … else …`",
        "sqrt" => NO_ROOTS,
        "sum" => "write a sum as `sum(k for k in 1..n)`",
        _ => "write it in plain text",
    };
    SyntaxError::new(span, format!("the LaTeX command {} is not read", quoted(&format!("\\{name}")))).with_help(help)
}
