//! Quantifiers, `least` and `for some`, with their names and ranges.
//!
//! A term's quantifiers know only the naturals, so `exists integer k: F(k)` is `exists k: F(k) or F(-k)`.

use rustc_hash::FxHashSet;

use super::{Parsed, Parser};
use crate::language::syntax::SyntaxError;
use crate::language::syntax::bounds::supplied;
use crate::language::syntax::error::quoted;
use crate::language::syntax::token::{Bracket, Token};
use crate::language::term::{Binder, Function, Operator, Pattern, Quantifier, Range, Term, TermKind};
use crate::language::value::{Name, Value};
use crate::meter::on_deep_stack;

const IN: Token = Token::Infix(Operator::In);

/// A binder, and the condition of one like `k >= 1` that no range expresses.
struct Guarded {
    binder: Binder,
    guard: Option<Term>,
    /// It ranges over the negative integers too.
    signed: bool,
}

/// What words such as `positive integer` say of the names after them.
#[derive(Clone, Copy, PartialEq)]
enum Numbers {
    Naturals,
    Positive,
    Integers,
}

impl Parser<'_> {
    pub(super) fn quantified(&mut self, quantifier: Quantifier) -> Parsed {
        let start = self.at;
        self.at += 1;
        let (binders, body) = self.binders_and_body()?;
        self.quantify(start, quantifier, binders, body)
    }

    pub(super) fn least(&mut self) -> Parsed {
        let start = self.at;
        self.at += 1;
        let (binders, body) = self.binders_and_body()?;
        match <[Guarded; 1]>::try_from(binders) {
            Ok([Guarded { binder, guard, signed: false }]) if matches!(binder.pattern, Pattern::Name(_)) => {
                let body = self.guarded(start, Operator::And, guard, body)?;
                self.node(start, TermKind::Least(binder, body))
            }
            _ => Err(self
                .error_from(start, "`least` takes one name, for a natural number")
                .with_help("write `least k: …`")),
        }
    }

    fn binders_and_body(&mut self) -> Parsed<(Vec<Guarded>, Term)> {
        self.scoped(|parser| {
            let binders = parser.binders()?;
            let separated = parser.eat(&Token::Colon) || parser.eat(&Token::Dot) || parser.eat_words("with");
            if !separated && !matches!(parser.peek(), Token::Quantifier(_) | Token::Open(Bracket::Round)) {
                return Err(parser.expected("`:`").with_help("write `forall x, y: …` or `exists k in 1..n: …`"));
            }
            let body = match parser.end_of_bracketed_body(&binders).filter(|_| !separated) {
                Some(end) => parser.up_to(end, Self::condition)?,
                None => parser.condition()?,
            };
            Ok((binders, body))
        })
    }

    /// The `→` of `∃k (A) → B`. With no colon the brackets are the whole body, unless B uses k.
    fn end_of_bracketed_body(&self, binders: &[Guarded]) -> Option<usize> {
        use Operator::{And, Iff, Implies, Or};
        let is_binder = |token: &Token| {
            matches!(token, Token::Quantifier(_) | Token::Word(_) | Token::Number(_) | Token::Comma)
                || matches!(token, Token::Infix(operator) if operator.is_comparison() || *operator == Operator::In)
        };
        let (open, token) = self.level_from(self.at).find(|(_, token)| !is_binder(token))?;
        let end = self.lexeme(open).partner + 1;
        let is_joined = matches!(self.lexeme(end).token, Token::Infix(And | Or | Implies | Iff) | Token::Ampersand);
        if *token != Token::Open(Bracket::Round) || !is_joined {
            return None;
        }
        let (last, _) = self.level_from(end).take_while(|(_, token)| **token != Token::Row).last()?;
        let is_used = |name: Name| {
            let is_it = |&index: &usize| matches!(&self.lexeme(index).token, Token::Word(word) if *word == name);
            let is_listed = |&index: &usize| matches!(self.lexeme(index).token, Token::Word(_) | Token::Comma);
            let before = |first| (end..first).rev().find(|index| !is_listed(index)).map(|index| self.lexeme(index));
            let first = (end..=self.lexeme(last).partner).find(is_it);
            first.is_some_and(|first| !before(first).is_some_and(|it| matches!(it.token, Token::Quantifier(_))))
        };
        (!binders.iter().flat_map(|guarded| guarded.binder.pattern.names()).any(is_used)).then_some(end)
    }

    fn quantify(&self, start: usize, quantifier: Quantifier, binders: Vec<Guarded>, body: Term) -> Parsed {
        let (connective, either) = match quantifier {
            Quantifier::Forall => (Operator::Implies, Operator::And),
            Quantifier::Exists => (Operator::And, Operator::Or),
        };
        binders.into_iter().rev().try_fold(body, |mut body, Guarded { binder, guard, signed }| {
            if let (true, Pattern::Name(name)) = (signed, &binder.pattern) {
                if let Some(partial) = body.find(|term| needs_naturals(term.kind())) {
                    let error = SyntaxError::new(partial.span(), "this may have no value at a negative number");
                    return Err(error.with_help("range over the naturals, as in `for some k`"));
                }
                let negative = self.node(start, TermKind::Negate(Term::var(name)))?;
                let mirrored = on_deep_stack(|| body.substitute(&[(name.clone(), negative)]));
                body = self.binary(start, either, body, mirrored)?;
                body = supplied(body.kind().clone(), body.span());
            }
            self.node(start, TermKind::Quantified(quantifier, binder, self.guarded(start, connective, guard, body)?))
        })
    }

    fn guarded(&self, start: usize, connective: Operator, guard: Option<Term>, body: Term) -> Parsed {
        match guard {
            Some(guard) => self.binary(start, connective, guard, body),
            None => Ok(body),
        }
    }

    /// A comparison, and any `for some k` or `for all k` after it.
    pub(super) fn quantified_comparison(&mut self) -> Parsed {
        let start = self.at;
        let end = self.level_from(start).find(|(_, token)| token.ends_comparison());
        let Some((suffix, &Token::ForEach(quantifier))) = end.filter(|&(index, _)| index > start) else {
            return self.comparison();
        };
        self.scoped(|parser| {
            parser.at = suffix + 1;
            let binders = parser.nested(Self::binders)?;
            let end = std::mem::replace(&mut parser.at, start);
            let body = parser.up_to(suffix, Self::comparison)?;
            parser.at = end;
            let span = parser.span(start..end);
            let names = binders.iter().flat_map(|guarded| guarded.binder.pattern.names());
            parser.names.suffixed.extend(names.map(|name| (name, span)));
            parser.quantify(start, quantifier, binders, parser.truth(body)?)
        })
    }

    /// In `x > 0 implies x != 0 for all x`, the quantifier is meant to cover more than it does.
    pub(super) fn refuse_wider_reading(&self) -> Parsed<()> {
        self.names.suffixed.iter().find(|(name, _)| self.names.is_implicit(name)).map_or(Ok(()), |(name, span)| {
            let message =
                format!("this quantifier covers only this comparison, but {} is used outside it", quoted(name));
            let help = "put `forall …:` or `exists …:` before all that it should cover, or give it another name";
            Err(SyntaxError::new(*span, message).with_help(help))
        })
    }

    pub fn plain_binders(&mut self) -> Parsed<Vec<Binder>> {
        let binders = self.binders()?;
        if binders.iter().any(|guarded| guarded.signed || guarded.guard.is_some()) {
            let error =
                self.error_from(0, "a range here is of naturals or ordinals, and starts with `<`, `<=` or `in`");
            return Err(error.with_help("state a lower bound as a condition of its own"));
        }
        Ok(binders.into_iter().map(|guarded| guarded.binder).collect())
    }

    /// Groups such as `k in nat, a, b < ω`, whose names stay bound.
    fn binders(&mut self) -> Parsed<Vec<Guarded>> {
        let mut binders = Vec::new();
        loop {
            self.binder_group(&mut binders)?;
            if !self.eat_comma_before_pattern() {
                return Ok(binders);
            }
        }
    }

    fn eat_comma_before_pattern(&mut self) -> bool {
        matches!(self.token(self.at + 1), Token::Word(_) | Token::Open(Bracket::Round)) && self.eat(&Token::Comma)
    }

    fn binder_group(&mut self, binders: &mut Vec<Guarded>) -> Parsed<()> {
        let start = self.at;
        let mut numbers = self.kind_of_numbers();
        let mut patterns = vec![self.distinct_pattern()?];
        while self.eat_comma_before_pattern() {
            patterns.push(self.distinct_pattern()?);
        }
        // In `x, y, x > 0` the bound is meant for x alone.
        if let [earlier @ .., last] = &patterns[..]
            && earlier.len() > 1
            && earlier.contains(last)
        {
            let error = self.error_from(start, format!("{} is named twice here", quoted(&last.to_string())));
            return Err(error.with_help("put the condition after the colon, as in `forall x, y: x > 0 implies …`"));
        }
        if *self.peek() == IN && self.names_the_integers(self.at + 1) {
            (self.at, numbers) = (self.at + 2, Numbers::Integers);
        }
        let (range, mut guard) = self.scoped(|parser| parser.shared_range(&patterns))?;
        let starts_at_a_natural =
            |(_, low): &(Operator, Term)| matches!(low.kind(), TermKind::Literal(low) if low.is_natural());
        if guard.as_ref().is_some_and(starts_at_a_natural) && numbers == Numbers::Integers {
            numbers = Numbers::Naturals;
        } else if numbers != Numbers::Naturals && (guard.is_some() || range != Range::Naturals) {
            let error = self.error_from(start, "this gives the range in two ways");
            return Err(error.with_help("give one range, as in `k in 1..n`"));
        } else if numbers == Numbers::Positive {
            guard = Some((Operator::Greater, self.node(start, TermKind::Literal(Value::Int(0)))?));
        }
        for pattern in patterns {
            let guard = match (&pattern, &guard) {
                (Pattern::Tuple(_), _) if !matches!(range, Range::In(_)) => {
                    let error = self.error_from(start, "a tuple of names needs a set or list to come from");
                    return Err(error.with_help("write `(x, y) in S`, or `x, y` without brackets"));
                }
                (Pattern::Name(name), Some((_, bound))) if on_deep_stack(|| bound.mentions(name)) => {
                    let error =
                        self.error_from(start, format!("{} is both the new name and in its bound", quoted(name)));
                    return Err(error.with_help("give the new variable another name"));
                }
                (Pattern::Name(name), Some((operator, bound))) => {
                    let variable = self.node(start, TermKind::Var(name.clone()))?;
                    let condition = self.binary(start, *operator, variable, bound.clone())?;
                    Some(supplied(condition.kind().clone(), condition.span()))
                }
                _ => None,
            };
            self.names.bind(pattern.names());
            let binder = Binder { pattern, range: range.clone() };
            binders.push(Guarded { binder, guard, signed: numbers == Numbers::Integers });
        }
        Ok(())
    }

    fn kind_of_numbers(&mut self) -> Numbers {
        let phrases = [
            ("natural number", Numbers::Naturals),
            ("natural numbers", Numbers::Naturals),
            ("natural", Numbers::Naturals),
            ("nonnegative integer", Numbers::Naturals),
            ("positive integer", Numbers::Positive),
            ("positive integers", Numbers::Positive),
            ("integer", Numbers::Integers),
            ("integers", Numbers::Integers),
        ];
        let before_a_name = matches!(self.token(self.at + 1), Token::Word(_));
        let found = phrases.into_iter().find(|(phrase, _)| before_a_name && self.eat_words(phrase));
        found.map_or(Numbers::Naturals, |(_, numbers)| numbers)
    }

    fn names_the_integers(&self, index: usize) -> bool {
        matches!(self.token(index), Token::Word(word)
            if matches!(&**word, "Z" | "integers") && self.declared(word).is_none() && self.ends_binder(index + 1))
    }

    fn ends_binder(&self, index: usize) -> bool {
        !matches!(self.token(index), Token::Infix(Operator::Range))
    }

    /// The range of a group, and any lower bound. `x, y < x` could put either name first.
    fn shared_range(&mut self, patterns: &[Pattern]) -> Parsed<(Range, Option<(Operator, Term)>)> {
        let start = self.at;
        let shared: FxHashSet<Name> = patterns.iter().filter(|_| patterns.len() > 1).flat_map(Pattern::names).collect();
        self.names.bind(shared.iter().cloned());
        let (range, guard) = self.binder_range()?;
        let bound = range.bound().or(guard.as_ref().map(|(_, bound)| bound)).filter(|_| !shared.is_empty());
        let free = bound.map(|bound| on_deep_stack(|| bound.free_variables())).unwrap_or_default();
        match free.iter().find(|name| shared.contains(*name)) {
            Some(name) => Err(self
                .error_from(start, format!("this bound is shared by several names, and mentions {}", quoted(name)))
                .with_help("give each name its own quantifier, as in `forall x: forall y < x: …`")),
            None => Ok((range, guard)),
        }
    }

    fn binder_range(&mut self) -> Parsed<(Range, Option<(Operator, Term)>)> {
        use Operator::{Greater, GreaterOrEqual, In, Less, LessOrEqual};
        let &Token::Infix(operator @ (In | Less | LessOrEqual | Greater | GreaterOrEqual)) = self.peek() else {
            return Ok((Range::Naturals, None));
        };
        self.at += 1;
        let start = self.at;
        if let Some(sort) = self.sort().filter(|_| operator == In) {
            self.at += 1;
            return Ok((sort, None));
        }
        let bound = self.range()?;
        Ok(match operator {
            In => (Range::In(bound), None),
            Less => (Range::Below(bound), None),
            LessOrEqual => {
                let zero = supplied(TermKind::Literal(Value::Int(0)), self.lexeme(start - 1).span);
                (Range::In(self.binary(start, Operator::Range, zero, bound)?), None)
            }
            _ if starts_below_zero(operator, &bound) => {
                let error = self.error_from(start, "a name ranges over the naturals, but this bound is negative");
                return Err(error.with_help("write `k in -3..n`, or `integer k` and the bound as a condition"));
            }
            _ => (Range::Naturals, Some((operator, bound))),
        })
    }

    /// The sort that the next word names.
    fn sort(&self) -> Option<Range> {
        let Token::Word(word) = self.peek() else { return None };
        if self.scope.sorts.contains(word) {
            return Some(Range::Sort(word.clone()));
        }
        let stands_alone = self.ends_binder(self.at + 1);
        match word.to_ascii_lowercase().as_str() {
            _ if self.declared(word).is_some() => None,
            "nat" | "naturals" => Some(Range::Naturals),
            "n" if &**word == "N" && !self.names.is_implicit(word) && stands_alone => Some(Range::Naturals),
            "ordinal" | "ordinals" => Some(Range::Ordinals),
            "list" | "lists" if stands_alone && !self.names.is_implicit(word) => Some(Range::Lists),
            "bool" => Some(Range::Booleans),
            _ => None,
        }
    }

    pub(super) fn distinct_pattern(&mut self) -> Parsed<Pattern> {
        let start = self.at;
        let pattern = self.pattern()?;
        let mut seen = FxHashSet::default();
        match pattern.names().into_iter().find(|name| &**name != "_" && !seen.insert(name.clone())) {
            Some(name) => Err(self.error_from(start, format!("{} is named twice here", quoted(&name)))),
            None => Ok(pattern),
        }
    }

    fn pattern(&mut self) -> Parsed<Pattern> {
        match self.peek() {
            Token::Word(name) => {
                self.at += 1;
                Ok(Pattern::Name(name.clone()))
            }
            Token::Open(Bracket::Round | Bracket::Square) => self.bracketed(|parser| {
                let mut parts = vec![parser.pattern()?];
                if *parser.peek() != Token::Comma {
                    return Ok(parts.swap_remove(0));
                }
                while parser.eat(&Token::Comma) && !matches!(parser.peek(), Token::Close(_)) {
                    parts.push(parser.pattern()?);
                }
                Ok(Pattern::Tuple(parts))
            }),
            Token::Number(_) => Err(self.expected("a name").with_help("write the range after the name: `k in 1..n`")),
            _ => Err(self.expected("a name")),
        }
    }
}

/// Whether a lower bound is written so as to take in negative numbers.
fn starts_below_zero(operator: Operator, bound: &Term) -> bool {
    let is_negative = match bound.kind() {
        TermKind::Negate(_) => true,
        TermKind::Binary(Operator::Multiply | Operator::Divide, factor, _) => {
            matches!(factor.kind(), TermKind::Negate(_))
        }
        _ => false,
    };
    is_negative && !(operator == Operator::Greater && *bound.kind() == TermKind::Negate(Term::int(1)))
}

/// Whether it is more than plain arithmetic, which is defined on all the integers.
fn needs_naturals(kind: &TermKind) -> bool {
    use Function::{Abs, Ceil, Even, Floor, Max, Min, Odd};
    match kind {
        TermKind::Call(function, _) => !matches!(function, Abs | Ceil | Even | Floor | Max | Min | Odd),
        TermKind::Binary(Operator::Power, _, exponent) => !matches!(exponent.kind(), TermKind::Literal(_)),
        _ => {
            matches!(kind, TermKind::Index(..) | TermKind::Defined(..) | TermKind::Symbol(..) | TermKind::Position(..))
        }
    }
}
