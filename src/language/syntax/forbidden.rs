//! The entries of an exercise's `forbid` list. Forbidding one spelling forbids them all.

use std::fmt;

use super::bounds::is_added_to_max;
use super::token::Token;
use super::{lexer, print, vocabulary};
use crate::language::term::{Clause, Function, Operator, Quantifier, Term, TermKind};

/// An operator, function or construct that an answer may not use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Forbidden {
    Operator(Operator),
    Function(Function),
    Quantifier(Quantifier),
    Not,
    If,
    Least,
    Comprehension,
    /// Every binder: `forall`, `exists`, `least` and comprehensions.
    Quantifiers,
    Phi,
}

impl Forbidden {
    /// What a word or symbol names, if it names anything that can be forbidden.
    pub fn from_word(word: &str) -> Option<Forbidden> {
        // Alone, these would be taken for opening brackets.
        let tokens = match super::token::symbol(word.trim()) {
            Some(token) => vec![token],
            None => lexer::tokens(word).ok()?,
        };
        Some(match &tokens[..] {
            [Token::Infix(operator)] => Forbidden::Operator(*operator),
            [Token::Caret] => Forbidden::Operator(Operator::Power),
            [Token::Cross] => Forbidden::Operator(Operator::Multiply),
            [Token::Fraction] => Forbidden::Operator(Operator::Divide),
            [Token::Congruent | Token::Modulus] => Forbidden::Operator(Operator::Modulo),
            [Token::Quantifier(quantifier) | Token::ForEach(quantifier)] => Forbidden::Quantifier(*quantifier),
            [Token::Not] => Forbidden::Not,
            [Token::If] => Forbidden::If,
            [Token::Least] => Forbidden::Least,
            [Token::For] => Forbidden::Comprehension,
            [word] if word.is_word("quantifiers") || word.is_word("quantifier") => Forbidden::Quantifiers,
            [Token::Word(word)] if vocabulary::is_phi(word) => Forbidden::Phi,
            [Token::Word(word)] => Forbidden::Function(vocabulary::function(word)?),
            _ => return None,
        })
    }

    /// The first subterm that uses it.
    pub fn find(self, term: &Term) -> Option<&Term> {
        term.find(|subterm| self.is_used_by(subterm.kind()) && !is_added_to_max(subterm))
    }

    fn is_used_by(self, kind: &TermKind) -> bool {
        match (self, kind) {
            (Forbidden::Operator(forbidden), TermKind::Binary(operator, ..)) => forbidden == *operator,
            (Forbidden::Quantifier(forbidden), TermKind::Quantified(quantifier, ..)) => forbidden == *quantifier,
            (_, TermKind::Call(Function::FloorPhi | Function::FloorPhiSquared, _)) => {
                matches!(self, Forbidden::Phi | Forbidden::Function(Function::Floor))
            }
            (Forbidden::Function(forbidden), TermKind::Call(function, _)) => forbidden == *function,
            (Forbidden::If, TermKind::Comprehension(_, _, clauses)) => {
                clauses.iter().any(|c| matches!(c, Clause::If(_)))
            }
            (Forbidden::Not, TermKind::Not(_))
            | (Forbidden::Operator(Operator::Xor), TermKind::Call(Function::NimSum, _))
            | (Forbidden::If, TermKind::If(..))
            | (Forbidden::Quantifiers, TermKind::Quantified(..) | TermKind::Least(..) | TermKind::Comprehension(..))
            | (Forbidden::Least, TermKind::Least(..))
            | (Forbidden::Comprehension, TermKind::Comprehension(..)) => true,
            _ => false,
        }
    }
}

/// The usual spelling, which `from_word` reads back.
impl fmt::Display for Forbidden {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Forbidden::Operator(operator) => print::spelling(*operator),
            Forbidden::Function(function) => function.name(),
            Forbidden::Quantifier(quantifier) => print::quantifier_word(*quantifier),
            Forbidden::Not => "not",
            Forbidden::If => "if",
            Forbidden::Least => "least",
            Forbidden::Comprehension => "for",
            Forbidden::Quantifiers => "quantifiers",
            Forbidden::Phi => "phi",
        })
    }
}
