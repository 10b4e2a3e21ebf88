//! One move of a strategy, in words.

use super::grammar::{Expression, ExpressionGrammar};
use super::phrases::Vocabulary;
use super::taking::{Taking, fields_changed, has_tied_fields};
use crate::answers::reader::Role::*;
use crate::answers::reader::{
    self, Clause, Misread, Token, Understood, cuts, dropping_last, has, lists, skipping, tokens,
};
use crate::games::rules::Rulebook;
use crate::language::term::{Operator, Shape, Term, TermKind};
use crate::language::value::{GameId, Sort};

impl ExpressionGrammar {
    /// Learns what `take` does to the other fields of a game that the exercise defines.
    pub fn with_rules(mut self, rules: &Rulebook) -> ExpressionGrammar {
        if let Some(GameId::Written(signature)) = self.question().find_game(|_| true)
            && let Ok(game) = rules.written(&signature)
        {
            self.taking = Taking::of(game).filter(|taking| taking.names.len() == self.fields().len() + 1);
            self.has_tied_fields = self.taking.is_none() && has_tied_fields(game);
        }
        self
    }

    /// The fields of the question's position, unless that is a sum.
    fn fields(&self) -> &[Term] {
        match self.question().find(|term| matches!(term.kind(), TermKind::Position(..))).map(Term::kind) {
            Some(TermKind::Position(_, fields)) if !matches!(self.question().kind(), TermKind::Binary(..)) => fields,
            _ => &[],
        }
    }

    /// Whether `take 1 from n` was read as leaving the other fields alone, which no rule of the game does.
    pub fn guesses_fields(&self, answer: &str, strategy: &Term) -> bool {
        self.has_tied_fields
            && has(answer, &[Take, Change])
            && strategy.find(|target| fields_changed(self.fields(), target) == Some(1)).is_some()
    }

    /// Refuses `leave n - 1. The cap is 3`, where the rule of the game has supplied another cap.
    pub(super) fn refuse_own_field(&self, answer: &str, read: &Understood<Expression>) -> Result<(), Misread> {
        let (Some(taking), TermKind::Collection(_, reached)) = (&self.taking, read.conclusion.term.kind()) else {
            return Ok(());
        };
        let sets = |clause: &Clause, place: usize| {
            let names = [&*taking.names[place], &self.fields()[place].to_string()];
            cuts(&clause.text, |word| word.spells(&names)).next().is_some_and(|(.., rest)| {
                let is_verb =
                    |word: &Token| word.is_any(&[Is, Auxiliary]) || word.spells(&["=", "to", "stays", "remains"]);
                let value = skipping(rest, |word| is_verb(word) || word.spells(&["now", "then"]));
                value.len() < rest.len()
                    && reader::after(value, &[Quality]).is_none()
                    && self.as_typed(value).ok().as_ref() != reached.get(place)
            })
        };
        let mut stated = read.working.iter().filter(|clause| !clause.is_reason && !clause.has(&[If]));
        let has_tuple = tokens(answer).any(|word| word.text == "," && word.depth == 1);
        let is_supplied = !has_tuple && (has(answer, &[Leave, Change]) || !has(answer, &[Take]));
        match stated.find(|clause| is_supplied && (1..self.fields().len()).any(|place| sets(clause, place))) {
            Some(clause) => {
                Err(Misread::unclear("This may set another field. Write the whole position to move to.")
                    .at(clause.line))
            }
            None => Ok(()),
        }
    }

    /// The strategy with an amount for each case that has no verb, as in `take 1 if …, 2 otherwise`.
    pub fn with_amounts(&self, answer: &str, strategy: &Term) -> Option<Term> {
        let sign = if has(answer, &[Add]) { Operator::Add } else { Operator::Subtract };
        let moved = |target: &Term| match (target.kind(), self.fields(), &self.taking) {
            (TermKind::Abort(_) | TermKind::Collection(..), ..) => target.clone(),
            (TermKind::Binary(own, heap, _), [field], _) if *own == sign && heap == field => target.clone(),
            (_, [field], _) => field.binary(sign, target),
            (_, fields, Some(taking)) => taking.target(fields, target.clone()),
            _ => target.clone(),
        };
        Some(map_cases(strategy, &moved)).filter(|rival| rival != strategy)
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
        let fields = self.fields();
        let pair = |first: Term, second: Term| Term::new(TermKind::Collection(Shape::Tuple, vec![first, second]));
        // In a game that the exercise defines, a field need not be a heap.
        let is_of_heaps = self.question().find_game(|game| !game.is_one_heap()).is_none();
        let heaps = <&[Term; 2]>::try_from(fields).ok().filter(|_| is_of_heaps);
        let changed = |heap: &str, change: &dyn Fn(&Term) -> Option<Term>| {
            let heap: Vec<Token> =
                tokens(heap).filter(|word| !word.is_any(&[Heap, Filler]) && !word.spells(&["size"])).collect();
            if let ([only], Some([x, y])) = (&heap[..], heaps)
                && only.spells(&["larger", "bigger", "largest", "biggest"])
            {
                return Some(x.at_least(y).choose(&pair(change(x)?, y.clone()), &pair(x.clone(), change(y)?)));
            }
            let place = match &heap[..] {
                [] if fields.len() == 1 || self.taking.is_some() => 0,
                [only] => fields
                    .iter()
                    .position(|field| field.as_variable().is_some() && field.as_variable() == words.variable(only.text))
                    .or_else(|| reader::words::rank(only.text)?.checked_sub(1))?,
                _ => return None,
            };
            let size = change(fields.get(place)?)?;
            if let (0, Some(taking)) = (place, &self.taking) {
                let amount = match size.kind() {
                    TermKind::Binary(Operator::Subtract, heap, amount) if *heap == fields[0] => amount.clone(),
                    _ => fields[0].minus(&size),
                };
                return Some(taking.target(fields, amount));
            }
            let mut after = fields.to_vec();
            after[place] = size;
            Some(if after.len() == 1 { after.remove(0) } else { Term::new(TermKind::Collection(Shape::Tuple, after)) })
        };
        let around =
            |joint: &str| cuts(rest, |word| word.spells(&[joint])).next().map(|(left, _, right)| (left, right));
        if verb.is(Take) {
            let (amount, heap) = around("from").unwrap_or((rest, ""));
            changed(heap, &|field| Some(field.minus(&value(amount)?)))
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
        } else if verb.spells(&["pick", "choose", "move", "play"])
            && tokens(rest).last().is_some_and(|it| it.is(Counter))
        {
            // The counters that are picked may be those taken.
            None
        } else {
            let left = value(skipping(rest, |word| word.spells(&["the", "position", "total", "to"])))?;
            let is_heap =
                self.taking.is_some() && verb.spells(&["leave"]) && left.sort(Sort::NATURAL).fits(Sort::NUMBER);
            if is_heap { changed("", &|_| Some(left.clone())) } else { Some(left) }
        }
    }
}

fn map_cases(term: &Term, change: &dyn Fn(&Term) -> Term) -> Term {
    match term.kind() {
        TermKind::If(condition, yes, no) => condition.choose(&map_cases(yes, change), &map_cases(no, change)),
        _ => change(term),
    }
}
