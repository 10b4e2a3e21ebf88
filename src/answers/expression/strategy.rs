//! One move of a strategy, in words.

use super::grammar::ExpressionGrammar;
use super::phrases::Vocabulary;
use super::taking::Taking;
use crate::answers::reader::Role::*;
use crate::answers::reader::{self, Token, cuts, dropping_last, has, lists, skipping, tokens};
use crate::games::rules::Rulebook;
use crate::language::term::{Shape, Term, TermKind};
use crate::language::value::GameId;

impl ExpressionGrammar {
    /// Learns what `take` does to the other fields of a game that the exercise defines.
    pub fn with_rules(mut self, rules: &Rulebook) -> ExpressionGrammar {
        self.taking = match self.question().find_game(|_| true) {
            Some(GameId::Written(signature)) => rules.written(&signature).ok().and_then(Taking::of),
            _ => None,
        };
        self
    }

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
        // `Move right to (y + 4, y)` ends in the whole position, whatever it calls the move. An amount could be at odds with that.
        let reached =
            cuts(text, |word| word.is(Leave) || word.spells(&["to", "up to", ","])).last().filter(|(deed, _, to)| {
                to.starts_with('(')
                    && has(deed, &[Take, Change, Leave, Plays])
                    && !has(deed, &[Not, Doubt, Or, If, Otherwise, But, Fails, Opponent])
                    && !(self.has_variable(deed) || deed.contains(|sign: char| sign.is_ascii_digit()))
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
        let pair = |first: Term, second: Term| Term::new(TermKind::Collection(Shape::Tuple, vec![first, second]));
        // In a game that the exercise defines, a field need not be a heap.
        let is_of_heaps = self.question().find_game(|game| !game.is_one_heap()).is_none();
        let heaps = <&[Term; 2]>::try_from(&fields[..]).ok().filter(|_| is_of_heaps);
        let changed = |heap: &str, change: &dyn Fn(&Term) -> Option<Term>| {
            let heap: Vec<Token> =
                tokens(heap).filter(|word| !word.is_any(&[Heap, Filler]) && !word.spells(&["size"])).collect();
            if let ([only], Some([x, y])) = (&heap[..], heaps)
                && only.spells(&["larger", "bigger", "largest", "biggest"])
            {
                return Some(x.at_least(y).choose(&pair(change(x)?, y.clone()), &pair(x.clone(), change(y)?)));
            }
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
            match self.taking.as_ref().filter(|taking| heap.is_empty() && taking.names.len() == fields.len() + 1) {
                Some(taking) => Some(taking.target(&fields, value(amount)?)),
                None => changed(heap, &|field| Some(field.minus(&value(amount)?))),
            }
        } else if let [both, noun, equal, size] = Vec::from_iter(tokens(rest).take(4))[..]
            && heaps.is_some()
            && verb.spells(&["make"])
            && both.spells(&["both"])
            && noun.is(Heap)
            && equal.spells(&["equal to"])
        {
            value(&rest[size.start..]).map(|size| pair(size.clone(), size))
        } else if verb.is(Add) {
            changed("", &|field| Some(field.plus(&value(rest)?)))
        } else if verb.is(Change) {
            let lowered = || {
                let (heap, amount) = around("by").filter(|_| verb.spells(lists::REDUCE))?;
                changed(heap, &|field| Some(field.minus(&value(amount)?)))
            };
            around("to").and_then(|(heap, size)| changed(heap, &|_| value(size))).or_else(lowered)
        } else {
            value(skipping(rest, |word| word.spells(&["the", "position", "total", "to"])))
        }
    }
}
