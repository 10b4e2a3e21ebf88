//! Cuts a condition at its joints, and tells the pieces that give a letter's range from those that test a position.

use crate::answers::expression::phrases::Vocabulary;
use crate::answers::reader::{Role, Shape, Token, has, lists, single_words, tokens};
use crate::answers::text::{after_words, inside_brackets};
use crate::language::term::Term;

const MOST_PIECES: usize = 32;

/// Of several together, the latest here counts.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Link {
    #[default]
    None,
    Comma,
    /// A semicolon or a line end.
    Stop,
    Colon,
    And,
    Or,
}

/// What may lead into a range.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Lead {
    For,
    Where,
    If,
    Bracket,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Joint {
    pub link: Link,
    /// It has a comma or a stop in it, as `, or` has.
    pub is_set_off: bool,
    pub lead: Option<Lead>,
}

#[derive(Clone, Copy)]
pub(super) struct Piece<'t> {
    /// What stands before it.
    pub joint: Joint,
    pub text: &'t str,
    /// It, and all that follows it.
    onwards: &'t str,
}

/// What a range says of how many of its values are meant.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Quantity {
    Unsaid,
    Some,
    Every,
    None,
}

impl Joint {
    /// Takes in a word, if it is a part of a joint.
    fn takes(&mut self, word: &Token) -> bool {
        let link = match word.text {
            "," => Link::Comma,
            ";" | "\n" => Link::Stop,
            ":" => Link::Colon,
            _ if word.is(Role::And) || word.spells(&["∧", "\\land", "\\wedge"]) => Link::And,
            _ if word.is(Role::Or) || word.spells(&["∨", "\\lor", "\\vee"]) => Link::Or,
            _ => Link::None,
        };
        let lead = match () {
            _ if word.spells(&["for"]) => Some(Lead::For),
            _ if word.is(Role::Where) => Some(Lead::Where),
            _ => word.spells(&["if", "when", "whenever"]).then_some(Lead::If),
        };
        self.is_set_off |= matches!(link, Link::Comma | Link::Stop);
        (self.link, self.lead) = (self.link.max(link), lead.or(self.lead));
        link != Link::None || lead.is_some()
    }
}

impl<'t> Piece<'t> {
    /// The quantifier that it starts with, and what follows that.
    pub fn quantifier(&self) -> Option<(Quantity, &'t str)> {
        let leads: [(&[&str], _); 2] = [
            (&["there is no", "there are no", "there exists no", "there exist no", "not exists"], Quantity::None),
            (&["there is", "there are", "there exists", "there exist", "exists", "∃", "\\exists"], Quantity::Some),
        ];
        let (quantity, rest) = leads.into_iter().find_map(|(spellings, quantity)| {
            Some((quantity, spellings.iter().find_map(|words| after_words(self.text, words))?))
        })?;
        let before_a_letter = |rest: &&str| tokens(rest).next().is_some_and(|next| next.shape == Shape::Name);
        Some((quantity, after_words(rest, "a").filter(before_a_letter).unwrap_or(rest)))
    }

    /// It and a later piece as one.
    pub fn through(&self, last: &Piece) -> Option<Piece<'t>> {
        let text = self.onwards.strip_suffix(last.onwards).map(|head| &self.onwards[..head.len() + last.text.len()])?;
        Some(Piece { text, ..*self })
    }

    /// Whether it ends in a letter that the next piece may speak of too, as in `where k and x are positive`.
    pub fn may_share_with(&self, next: &Piece) -> bool {
        let says = |piece: &Piece, words: &[&str]| single_words(piece.text).any(|word| word.spells(words));
        let is_open = single_words(self.text).last().is_some_and(|last| last.shape == Shape::Name)
            && !has(self.text, &[Role::Relation]);
        let is_complete = says(self, &["some", "any"]) || says(next, &["=", "is"]);
        is_open && matches!(next.joint.link, Link::Comma | Link::And) && (!is_complete || says(next, &["are"]))
    }

    pub fn ends_in_a_word(&self) -> bool {
        single_words(self.text).last().is_some_and(|last| last.shape == Shape::Word)
    }

    /// Whether more numbers may follow it, as they do `k = 0` and `r is not 1`.
    pub fn may_list_more(&self) -> bool {
        match Vec::from_iter(single_words(self.text))[..] {
            [.., sign, last] if last.shape == Shape::Number => {
                sign.shape == Shape::Word || sign.spells(&["=", "==", "≠", "!=", "=/=", "\\ne", "\\neq", "∈", "\\in"])
            }
            [only] => only.shape == Shape::Number,
            _ => false,
        }
    }
}

pub(super) fn is_numeral(text: &str) -> bool {
    tokens(text).all(|word| word.shape == Shape::Number || word.text.starts_with(".."))
}

/// The ranges of a run of pieces as one text, with the joints that a declaration is read by.
pub(super) fn spelt_out(pieces: &[Piece]) -> String {
    let joint = |piece: &Piece| match (piece.joint.link, piece.joint.lead) {
        (Link::Or, _) if piece.joint.is_set_off => ", or ",
        (Link::Or, _) => " or ",
        (_, Some(Lead::For | Lead::If)) => " for ",
        (Link::And, _) => " and ",
        (Link::Comma | Link::Stop, None) => ", ",
        _ => " where ",
    };
    let spelt = |(at, piece): (usize, &Piece)| {
        let text = piece.quantifier().filter(|_| at == 0).map_or(piece.text, |(_, rest)| rest);
        let rest = lists::EVERY.iter().find_map(|word| after_words(text, word));
        let text = rest.map_or(text.to_owned(), |rest| format!("any {rest}"));
        format!("{}{text}", if at == 0 { "for " } else { joint(piece) })
    };
    pieces.iter().enumerate().map(spelt).collect()
}

impl Vocabulary<'_> {
    pub(super) fn pieces<'t>(&self, text: &'t str) -> Option<Vec<Piece<'t>>> {
        let all = Vec::from_iter(tokens(text).filter(|word| word.depth == 0));
        let (mut found, mut joint, mut from, mut at) = (Vec::new(), Joint::default(), None, 0);
        // `0 if n = 2k, or else 1` goes on to another case.
        if all.windows(2).any(|pair| pair[0].spells(&["or else"]) && pair[1].shape == Shape::Number) {
            return None;
        }
        let has_and = all.iter().any(|word| word.is(Role::And));
        while let Some(word) = all.get(at) {
            let inside = all.get(at + 1).filter(|next| word.text == "(" && next.text == ")");
            let inside = inside.map(|close| text[word.end()..close.start].trim());
            let range = inside.filter(|inside| from.is_some() && self.is_a_remark_on_letters(inside));
            let unites = word.spells(&["∪", "\\cup"])
                && !has_and
                && from.is_some_and(|from| self.is_a_set_of_positions(&text[from..word.start]));
            if range.is_some() || unites || Joint::default().takes(word) {
                if let Some(from) = from.take() {
                    found.push(Piece {
                        joint: std::mem::take(&mut joint),
                        text: text[from..word.start].trim(),
                        onwards: &text[from..],
                    });
                }
                joint.takes(word);
                joint.link = if unites { Link::Or } else { joint.link };
            } else if from.is_none() {
                // Only a joint may follow a range in brackets.
                (found.is_empty() || joint.link != Link::None || joint.lead.is_some()).then_some(())?;
                from = Some(word.start);
            }
            if let Some(range) = range {
                let mut inner = self.pieces(range)?;
                inner.first_mut()?.joint.lead = Some(Lead::Bracket);
                found.extend(inner);
            }
            at += 1 + usize::from(range.is_some());
        }
        match from {
            Some(from) => found.push(Piece { joint, text: text[from..].trim(), onwards: &text[from..] }),
            None => (joint.link <= Link::Colon && joint.lead.is_none()).then_some(())?,
        }
        let ends_a_sentence = |piece: &Piece| piece.text.ends_with('.') && !piece.text.ends_with("..");
        Some(found).filter(|found| found.len() <= MOST_PIECES && !found.iter().rev().skip(1).any(ends_a_sentence))
    }

    /// Whether it is `{…}` or `n ∈ {…}`, after which `∪` means `or`.
    fn is_a_set_of_positions(&self, text: &str) -> bool {
        let outside = Vec::from_iter(single_words(text).filter(|word| word.depth == 0 && word.text != "\\"));
        match &outside[..] {
            [open, _] => open.text == "{",
            [name, sign, open, _] => self.is_variable(name) && sign.spells(&["in", "∈", "\\in"]) && open.text == "{",
            _ => false,
        }
    }

    /// Whether brackets hold `k ≥ 1` or `for some k`, and not a factor or an argument.
    fn is_a_remark_on_letters(&self, inside: &str) -> bool {
        let is_flat = tokens(inside).all(|word| word.depth < 2);
        is_flat && tokens(inside).nth(1).is_some() && self.speaks_only_of_letters(inside)
    }

    pub(in crate::answers::expression) fn has_letters(&self, text: &str) -> bool {
        single_words(text).any(|word| self.is_letter(&word))
    }

    pub(super) fn has_variables(&self, text: &str) -> bool {
        single_words(text).any(|word| word.shape != Shape::Sign && self.is_variable(&word))
    }

    fn is_variable(&self, word: &Token) -> bool {
        // In `k in N` and `k a natural`, neither is the variable.
        !matches!((word.text, word.shape), ("N" | "Z", _) | ("a", Shape::Word)) && self.variable(word.text).is_some()
    }

    /// Whether it is `k ≥ 1`, `some integer k` or `j`, unlike `4k + 1` and `the sum is 2k`.
    pub(super) fn speaks_only_of_letters(&self, text: &str) -> bool {
        let text = inside_brackets(text).filter(|_| text.starts_with('(')).unwrap_or(text);
        let states = |word: Token| {
            word.depth == 0
                && (word.is_any(&[Role::Relation, Role::Is, Role::Quality])
                    || word.spells(&["in", "∉", "\\notin"])
                    || word.shape == Shape::Word && (word.spells(lists::DECLARING) || word.spells(lists::EVERY)))
        };
        let tests_a_position = |term: Term| self.scope.variables.iter().any(|name| term.mentions(name));
        self.has_letters(text)
            && !self.has_variables(text)
            && !text.contains("the form")
            && (single_words(text).any(states) || tokens(text).count() == 1)
            && !self.with(&self.letters_in(text)).statement(text).is_some_and(tests_a_position)
    }

    /// Whether a piece that comes after a member gives a range, though it may name a variable, as `for some k < n` does.
    pub(super) fn gives_a_range(&self, piece: &Piece) -> bool {
        let mut names = single_words(piece.text).filter(|word| self.is_letter(word) || self.is_variable(word));
        let starts_with_a_letter = names.next().is_some_and(|first| self.is_letter(&first));
        let is_a_bound = || single_words(piece.text).any(|word| word.is(Role::Relation) && word.text != "=");
        let goes_on = match (piece.joint.link, piece.joint.lead) {
            (Link::And | Link::Or, _) | (_, Some(Lead::If)) => false,
            (_, Some(Lead::Where)) => self.has_letters(piece.text),
            (_, Some(_)) => starts_with_a_letter,
            (_, None) => starts_with_a_letter && is_a_bound() && !piece.text.starts_with(['(', '{']),
        };
        piece.quantifier().is_none() && (goes_on || self.speaks_only_of_letters(piece.text))
    }
}
