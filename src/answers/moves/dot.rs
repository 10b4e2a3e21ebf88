//! Reads the DOT language of Graphviz, as far as it says which nodes and edges there are.

use rustc_hash::FxHashMap;

use super::sketch::{NodeName, Sketch};
use super::{Misread, text};
use crate::meter::Meter;

const MOST_NESTING: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Token<'t> {
    Word(&'t str),
    Quoted(&'t str),
    Mark(char),
}

/// Whether the text opens as a DOT file does, after any comments.
pub(super) fn is_dot(text: &str) -> bool {
    let mut tokens = Tokens { rest: text, line: 0 }.map(|(_, token)| token).skip_while(|t| is_keyword(*t, &["strict"]));
    tokens.next().is_some_and(|first| is_keyword(first, &["digraph", "graph"]))
        && tokens.take(2).any(|token| token == Token::Mark('{'))
}

/// A node goes by the first line of its label, or failing that by its id.
pub(super) fn read<'t>(text: &'t str, meter: &Meter) -> Result<Sketch<'t>, Misread> {
    let mut tokens: Vec<_> = Tokens { rest: text, line: 0 }.collect();
    tokens.reverse();
    let mut parser = Parser { tokens, line: 0, sketch: Sketch::default(), labels: FxHashMap::default(), meter };
    while parser.next().is_some_and(|token| token != Token::Mark('{')) {}
    parser.block(0).map_err(|cause| cause.at(parser.line))?;
    if parser.tokens.iter().any(|(_, token)| *token != Token::Mark(';')) {
        return Err(Misread::new("There is text after the `}` that closes the graph.").at(parser.line));
    }
    for name in &mut parser.sketch.names {
        name.label = parser.labels.get(name.text).map(|label| label.split("\\n").next().unwrap_or(label));
    }
    Ok(parser.sketch)
}

fn is_keyword(token: Token, keywords: &[&str]) -> bool {
    matches!(token, Token::Word(word) if keywords.iter().any(|keyword| word.eq_ignore_ascii_case(keyword)))
}

struct Tokens<'t> {
    rest: &'t str,
    line: usize,
}

impl<'t> Tokens<'t> {
    fn advance(&mut self, length: usize) -> &'t str {
        let (taken, rest) = self.rest.split_at(length.min(self.rest.len()));
        self.line += taken.matches('\n').count();
        self.rest = rest;
        taken
    }

    /// DOT wants `(2, 1)` in quotes, but its meaning is plain without them.
    fn word_length(&self) -> usize {
        let mut depth = 0usize;
        let is_end = |c: char| {
            let is_inside = depth > 0 || c == '(';
            depth = (depth + usize::from(c == '(')).saturating_sub(usize::from(c == ')'));
            c == '\n' || !(is_inside || c.is_alphanumeric() || c == '_' || c == '.')
        };
        self.rest.find(is_end).unwrap_or(self.rest.len())
    }
}

impl<'t> Iterator for Tokens<'t> {
    type Item = (usize, Token<'t>);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            self.advance(self.rest.len() - self.rest.trim_start().len());
            let end = match self.rest.as_bytes() {
                [b'/', b'*', ..] => "*/",
                [b'/', b'/', ..] | [b'#', ..] => "\n",
                _ => break,
            };
            self.advance(self.rest.find(end).map_or(self.rest.len(), |at| at + end.len()));
        }
        let (line, first) = (self.line, self.rest.chars().next()?);
        if first == '"' {
            self.advance(1);
            let mut escaped = false;
            let is_end = |c: char| {
                !std::mem::replace(&mut escaped, false) && {
                    escaped = c == '\\';
                    c == '"'
                }
            };
            let quoted = self.advance(self.rest.find(is_end).unwrap_or(self.rest.len()));
            self.advance(1);
            return Some((line, Token::Quoted(quoted)));
        }
        Some(match self.word_length() {
            0 => {
                self.advance(first.len_utf8());
                (line, Token::Mark(first))
            }
            length => (line, Token::Word(self.advance(length))),
        })
    }
}

struct Parser<'t, 'm> {
    /// The next token is the last.
    tokens: Vec<(usize, Token<'t>)>,
    line: usize,
    sketch: Sketch<'t>,
    labels: FxHashMap<&'t str, &'t str>,
    meter: &'m Meter,
}

impl<'t> Parser<'t, '_> {
    fn peek(&self) -> Option<Token<'t>> {
        self.tokens.last().map(|(_, token)| *token)
    }

    fn next(&mut self) -> Option<Token<'t>> {
        let (line, token) = self.tokens.pop()?;
        self.line = line;
        Some(token)
    }

    fn accept(&mut self, mark: char) -> bool {
        self.peek() == Some(Token::Mark(mark)) && self.next().is_some()
    }

    /// Reads statements up to the closing brace.
    fn block(&mut self, depth: usize) -> Result<(), Misread> {
        if depth > MOST_NESTING {
            return Err(Misread::new(format!("Braces may nest only {MOST_NESTING} deep.")));
        }
        while !self.accept('}') {
            let is_setting = matches!(self.tokens[..], [.., _, (_, Token::Mark('=')), _]);
            if is_setting {
                self.tokens.truncate(self.tokens.len() - 3);
            } else if self.peek().is_some_and(|token| is_keyword(token, &["node", "edge", "graph"])) {
                self.next();
                self.attributes()?;
            } else if !self.accept(';') && !self.accept(',') {
                self.statement(depth)?;
            }
        }
        Ok(())
    }

    /// If a comma and a name come next, the mark after them, or else a space. A name with attributes that opens a line
    /// is a statement of its own.
    fn after_next_name(&self) -> Option<char> {
        match self.tokens[..] {
            [.., (_, after), (line, Token::Word(_) | Token::Quoted(_)), (_, Token::Mark(','))] => match after {
                Token::Mark('[') if line != self.line => None,
                Token::Mark(mark) => Some(mark),
                _ => Some(' '),
            },
            _ => None,
        }
    }

    fn statement(&mut self, depth: usize) -> Result<(), Misread> {
        let is_lone =
            self.peek().is_some_and(|first| !matches!(first, Token::Mark(_)) && !is_keyword(first, &["subgraph"]));
        let mut from = self.operand(depth)?;
        let line = self.line;
        while self.after_next_name().is_some_and(|after| after != '=') {
            self.next();
            from.end = self.operand(depth)?.end;
        }
        if self.line != line && self.peek() == Some(Token::Mark('→')) {
            return Err(Misread::unclear(
                "This arrow may also leave the nodes on the line above. End each statement with `;`.",
            ));
        }
        let lone = self.sketch.names[from.clone()].last().filter(|_| is_lone).map(|name| name.text);
        let mut is_edge = false;
        while self.accept('→') {
            let mut to = self.operand(depth)?;
            // `a -> b, c` has two targets, but in `a -> b, c -> d` the comma ends a statement.
            while self.after_next_name().is_some_and(|after| !"→=".contains(after)) {
                self.next();
                to.end = self.operand(depth)?.end;
            }
            self.sketch.join(from, to.clone(), self.meter)?;
            (from, is_edge) = (to, true);
        }
        if let (Some(label), Some(id), false) = (self.attributes()?, lone, is_edge) {
            self.labels.insert(id, label?);
        }
        Ok(())
    }

    /// Reads a node or a group in braces, and gives the range of the names in it.
    fn operand(&mut self, depth: usize) -> Result<std::ops::Range<usize>, Misread> {
        let first = self.sketch.names.len();
        match self.next() {
            Some(token) if is_keyword(token, &["subgraph"]) => {
                while self.next().is_some_and(|token| token != Token::Mark('{')) {}
                self.block(depth + 1)?;
            }
            Some(Token::Mark('{')) => self.block(depth + 1)?,
            Some(Token::Word(id) | Token::Quoted(id)) => {
                self.sketch.names.push(NodeName { line: self.line, text: id, label: None });
            }
            Some(Token::Mark('-')) => {
                return Err(Misread::new("A move has a direction: write `digraph` and `->`."));
            }
            Some(Token::Mark(mark)) => {
                let mark = if mark.to_string() == text::ARROW { "->".to_owned() } else { mark.to_string() };
                return Err(Misread::new(format!("Expected a node before `{mark}`. Put its name in quotes.")));
            }
            None => return Err(Misread::new("The graph has a `{` without its `}`.")),
        }
        Ok(first..self.sketch.names.len())
    }

    /// Skips any lists in square brackets, and gives the label among them, or why it cannot name a node.
    fn attributes(&mut self) -> Result<Option<Result<&'t str, Misread>>, Misread> {
        let mut label = None;
        while self.accept('[') {
            while !self.accept(']') {
                let key = self.next().ok_or_else(|| Misread::new("The graph has a `[` without its `]`."))?;
                if is_keyword(key, &["dir"])
                    && !matches!(self.tokens[..], [.., (_, Token::Word("forward") | Token::Quoted("forward")), _])
                {
                    return Err(Misread::unclear("Leave out `dir`, and write each move as `from -> to`."));
                }
                if matches!(key, Token::Word("invis") | Token::Quoted("invis")) {
                    return Err(Misread::unclear("Leave out what is invisible, since every edge counts as a move."));
                }
                if (is_keyword(key, &["label"]) || key == Token::Quoted("label")) && self.accept('=') {
                    label = match self.next() {
                        Some(Token::Word(value) | Token::Quoted(value)) => Some(Ok(value)),
                        _ => Some(Err(Misread::unclear("Put the label of each node in quotes."))),
                    };
                }
            }
        }
        Ok(label)
    }
}
