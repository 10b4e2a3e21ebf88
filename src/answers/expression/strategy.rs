//! One move of a strategy, in words.

use super::grammar::ExpressionGrammar;
use super::phrases::Vocabulary;
use crate::answers::reader::Role::*;
use crate::answers::reader::{self, Token, cuts, dropping_last, has, skipping, tokens};
use crate::language::term::{Shape, Term, TermKind};

impl ExpressionGrammar {
    /// The position reached, or what is done to a field.
    pub(super) fn target(&self, words: &Vocabulary, text: &str) -> Option<Term> {
        let value = |text: &str| {
            let text = dropping_last(skipping(text, |word| word.spells(&["away", "exactly"])), |word| word.is(Counter));
            self.quantity(words, text).or_else(|| words.expression(&format!("({text})")))
        };
        let text = skipping(text, |word| {
            word.is_any(&[Filler, Pronoun, Answer, Is, GoodMove]) && word.is_prose() && !word.spells(&["from"])
                || word.spells(&["strategy", ":"])
        });
        if let Some((_, _, to)) = cuts(text, |word| word.is(Arrow) || word.spells(&["to"]))
            .next()
            .filter(|(from, ..)| from.is_empty() || self.is_position(from))
        {
            return value(to);
        }
        // `Move right to (y + 4, y)` ends in the whole position, whatever it calls the move.
        let reached =
            cuts(text, |word| word.is(Leave) || word.spells(&["to", "up to", ","])).last().filter(|(deed, _, to)| {
                to.starts_with('(')
                    && has(deed, &[Take, Change, Leave, Plays])
                    && !has(deed, &[Not, Doubt, Or, If, Otherwise, But, Fails, Opponent])
                    && (self.has_variable(deed) || !deed.contains(|sign: char| sign.is_ascii_digit()))
                    && !deed.contains(['.', ';', '\n'])
            });
        if let Some(tuple) = reached
            .and_then(|(.., to)| value(to))
            .filter(|to| matches!(to.kind(), TermKind::Collection(Shape::Tuple, _)))
        {
            return Some(tuple);
        }
        let Some(verb) = tokens(text).next().filter(|verb| verb.is_any(&[Take, Add, Change, Leave, Plays])) else {
            return value(text);
        };
        let rest = text[verb.end()..].trim_start();
        let fields = match self.question().find(|term| matches!(term.kind(), TermKind::Position(..)))?.kind() {
            TermKind::Position(_, fields) if !matches!(self.question().kind(), TermKind::Binary(..)) => fields.clone(),
            _ => Vec::new(),
        };
        let changed = |heap: &str, change: &dyn Fn(&Term) -> Option<Term>| {
            let heap: Vec<Token> =
                tokens(heap).filter(|word| !word.is_any(&[Heap, Filler]) && !word.spells(&["size"])).collect();
            let place = match &heap[..] {
                [] if fields.len() == 1 => 0,
                [only] => fields
                    .iter()
                    .position(|field| field.as_variable().is_some() && field.as_variable() == words.variable(only.text))
                    .or_else(|| reader::words::rank(only.text)?.checked_sub(1))?,
                _ => return None,
            };
            let mut after = fields.clone();
            after[..].get_mut(place)?.clone_from(&change(fields.get(place)?)?);
            Some(if after.len() == 1 { after.remove(0) } else { Term::new(TermKind::Collection(Shape::Tuple, after)) })
        };
        let around =
            |joint: &str| cuts(rest, |word| word.spells(&[joint])).next().map(|(left, _, right)| (left, right));
        if verb.is(Take) {
            let (amount, heap) = around("from").unwrap_or((rest, ""));
            changed(heap, &|field| Some(field.minus(&value(amount)?)))
        } else if verb.is(Add) {
            changed("", &|field| Some(field.plus(&value(rest)?)))
        } else if verb.is(Change) {
            let lowered =
                || around("by").and_then(|(heap, amount)| changed(heap, &|field| Some(field.minus(&value(amount)?))));
            around("to").and_then(|(heap, size)| changed(heap, &|_| value(size))).or_else(lowered)
        } else {
            value(skipping(rest, |word| word.spells(&["the", "position", "total", "to"])))
        }
    }
}
