//! Quantifiers, `least` and `for some`, with their names.
//!
//! A term's quantifiers know only the naturals, so `exists integer k: F(k)` is `exists k: F(k) or F(-k)`.

use rustc_hash::FxHashSet;

use super::ranges::{Numbers, starts_below_zero};
use super::{Parsed, Parser};
use crate::language::syntax::SyntaxError;
use crate::language::syntax::bounds::supplied;
use crate::language::syntax::error::quoted;
use crate::language::syntax::scope::Declared;
use crate::language::syntax::token::{Bracket, Token};
use crate::language::term::{Binder, Function, Operator, Pattern, Quantifier, Range, Term, TermKind};
use crate::language::value::{Name, Sort, Value};
use crate::meter::on_deep_stack;

/// A binder, and the condition of one like `k >= 1` that no range expresses.
struct Guarded {
    binder: Binder,
    guard: Option<Term>,
    /// It ranges over the negative integers too.
    signed: bool,
    /// What the list goes on to say of the names so far, such as the `k > 1` of `k < 5, k > 1`.
    conditions: Vec<Term>,
    /// Nothing is written of its range.
    is_bare: bool,
    /// Only a lower bound is.
    is_open_above: bool,
}

fn names_of(binders: &[Guarded]) -> impl Iterator<Item = Name> {
    binders.iter().flat_map(|guarded| guarded.binder.pattern.names())
}

/// Where a list of binders stands, which decides whether a name after a comma may hide a variable.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    /// It may not: in an answer, or in `for some k, n > 0`, the list can run on into a condition.
    Prose,
    /// It may, unless an earlier name of the list bounds it, as in `exists k < 9, n < k`.
    Quantifier,
    /// It may: the list gives variables their ranges.
    Declaration,
}

impl Parser<'_> {
    pub(super) fn quantified(&mut self, quantifier: Quantifier) -> Parsed {
        let start = self.at;
        let (binders, body) = self.binders_and_body()?;
        self.quantify(start, quantifier, binders, body)
    }

    pub(super) fn least(&mut self) -> Parsed {
        let start = self.at;
        let (binders, body) = self.binders_and_body()?;
        match <[Guarded; 1]>::try_from(binders) {
            Ok([Guarded { binder, guard, signed: false, conditions, .. }])
                if matches!(binder.pattern, Pattern::Name(_)) =>
            {
                let body = self.guarded(start, Operator::And, conditions, body)?;
                let body = self.guarded(start, Operator::And, guard, body)?;
                self.node(start, TermKind::Least(binder, body))
            }
            _ => Err(self
                .error_from(start, "`least` takes one name, for a natural number")
                .with_help("write `least k: …`")),
        }
    }

    fn binders_and_body(&mut self) -> Parsed<(Vec<Guarded>, Term)> {
        let start = self.at;
        self.at += 1;
        self.scoped(|parser| {
            let binders = parser.binders(if parser.scope.is_answer { Place::Prose } else { Place::Quantifier })?;
            let separated = parser.eat(&Token::Colon) || parser.eat(&Token::Dot) || parser.eat_words("with");
            if !separated && !matches!(parser.peek(), Token::Quantifier(_) | Token::Open(Bracket::Round)) {
                return Err(parser.expected("`:`").with_help("write `forall x, y: …` or `exists k in 1..n: …`"));
            }
            let names: Vec<Name> = names_of(&binders).collect();
            let body = if separated { parser.condition()? } else { parser.unmarked_body(start, &names)? };
            Ok((binders, body))
        })
    }

    fn quantify(&self, start: usize, quantifier: Quantifier, binders: Vec<Guarded>, body: Term) -> Parsed {
        let (connective, either) = match quantifier {
            Quantifier::Forall => (Operator::Implies, Operator::And),
            Quantifier::Exists => (Operator::And, Operator::Or),
        };
        binders.into_iter().rev().try_fold(body, |body, Guarded { binder, guard, signed, conditions, .. }| {
            let mut body = self.guarded(start, connective, conditions, body)?;
            if let (true, Pattern::Name(name)) = (signed, &binder.pattern) {
                let has_ordinals = self.scope.is_answer
                    && (self.scope.variable_sorts.iter().any(|(_, sort)| sort.may_hold(Sort::INFINITE))
                        || body.find_source_of(Sort::INFINITE).is_some());
                let is_ordinal = |term: &Term| {
                    let sort = || on_deep_stack(|| term.sort_with(&self.scope.variable_sorts, Sort::NATURAL));
                    let is_arithmetic =
                        matches!(term.kind(), TermKind::Binary(Operator::Add | Operator::Multiply | Operator::Xor, ..));
                    has_ordinals
                        && is_arithmetic
                        && on_deep_stack(|| term.mentions(name))
                        && sort().may_be(Sort::INFINITE)
                };
                if let Some(partial) = body.find(|term| needs_naturals(term.kind()) || is_ordinal(term)) {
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

    fn guarded(
        &self,
        start: usize,
        connective: Operator,
        guards: impl IntoIterator<Item = Term, IntoIter: DoubleEndedIterator>,
        body: Term,
    ) -> Parsed {
        guards.into_iter().try_rfold(body, |body, guard| self.binary(start, connective, guard, body))
    }

    /// The `for some` or `for all` that ends the comparison which starts here, with its place.
    pub(super) fn suffix_quantifier(&self) -> Option<(usize, Quantifier)> {
        match self.level_from(self.at).find(|(_, token)| token.ends_comparison())? {
            (suffix, &Token::ForEach(quantifier)) if suffix > self.at && self.reserved != Some(suffix) => {
                Some((suffix, quantifier))
            }
            _ => None,
        }
    }

    /// A comparison, and any `for some k` or `for all k` after it.
    pub(super) fn quantified_comparison(&mut self) -> Parsed {
        let start = self.at;
        let Some((suffix, quantifier)) = self.suffix_quantifier() else {
            return self.comparison();
        };
        self.scoped(|parser| {
            parser.at = suffix + 1;
            let binders = parser.nested(|parser| parser.binders(Place::Prose))?;
            let end = std::mem::replace(&mut parser.at, start);
            let body = parser.up_to(suffix, Self::comparison)?;
            parser.at = end;
            let span = parser.span(start..end);
            parser.names.suffixed.extend(names_of(&binders).map(|name| (name, span)));
            parser.quantify(start, quantifier, binders, parser.truth(body)?)
        })
    }

    /// In `x > 0 implies x != 0 for all x`, the quantifier is meant to cover more than it does.
    pub(super) fn refuse_wider_reading(&self) -> Parsed<()> {
        for (name, bounds, error) in &self.names.bounded {
            if self.names.is_implicit(name) && !bounds.iter().all(|bound| self.names.is_implicit(bound)) {
                return Err(error.clone());
            }
        }
        if let Some((name, span)) = self.names.respelt.iter().find(|(name, _)| self.names.is_implicit(name)) {
            let message = format!("this could be the quantifier's variable, or the {} outside it", quoted(name));
            return Err(SyntaxError::new(*span, message).with_help("give one of them another name"));
        }
        self.names.suffixed.iter().find(|(name, _)| self.names.is_implicit(name)).map_or(Ok(()), |(name, span)| {
            let message =
                format!("this quantifier covers only this comparison, but {} is used outside it", quoted(name));
            let help = "put `forall …:` or `exists …:` before all that it should cover, or give it another name";
            Err(SyntaxError::new(*span, message).with_help(help))
        })
    }

    pub fn plain_binders(&mut self) -> Parsed<Vec<(Binder, bool)>> {
        let binders = self.binders(Place::Declaration)?;
        if binders.iter().any(|guarded| guarded.signed || guarded.guard.is_some() || !guarded.conditions.is_empty()) {
            let error =
                self.error_from(0, "a range here is of naturals or ordinals, and starts with `<`, `<=` or `in`");
            return Err(error.with_help("state a lower bound as a condition of its own"));
        }
        Ok(binders.into_iter().map(|guarded| (guarded.binder, guarded.is_bare)).collect())
    }

    /// Groups such as `k in nat, a, b < ω`, whose names stay bound.
    fn binders(&mut self, place: Place) -> Parsed<Vec<Guarded>> {
        let (mut binders, first) = (Vec::<Guarded>::new(), self.at);
        let mut named = FxHashSet::default();
        loop {
            let earlier = binders.len();
            match self.sees_condition_on(&named) {
                true => self.further_condition(&mut binders)?,
                false => self.binder_group(&mut binders, &named, place)?,
            }
            if let Some(name) = names_of(&binders[earlier..]).find(|name| &**name != "_" && named.contains(name)) {
                return Err(self.named_twice(first, &name));
            }
            named.extend(names_of(&binders[earlier..]));
            if !self.eat_comma_before_pattern() {
                return Ok(binders);
            }
        }
    }

    /// Reads a condition on a name of the list. `b > 0, b < ω^2` is `b < ω^2, b > 0`, since an upper bound says what a
    /// name ranges over. With anything between the two it cannot be moved, so its name is marked for
    /// [`fit_bounds`](crate::language::syntax::fit_bounds), which refuses it if that matters.
    fn further_condition(&mut self, binders: &mut [Guarded]) -> Parsed<()> {
        let (start, mut condition) = (self.at, self.comparison()?);
        if let Some(last) = binders.last_mut().filter(|last| last.is_open_above && last.conditions.is_empty())
            && let TermKind::Binary(operator, subject, bound) = condition.kind()
            && let Some(name) =
                subject.as_variable().filter(|name| last.binder.pattern == Pattern::Name((*name).clone()))
            && !on_deep_stack(|| bound.mentions(name))
            && let Some(range) = self.range_up_to(start + 2, *operator, bound)?
            && let Some(lower) = last.guard.take()
        {
            (last.binder.range, last.is_open_above) = (range, false);
            condition = self.node(start, lower.kind().clone())?;
        }
        let condition = on_deep_stack(|| with_open_names_marked(&condition, binders));
        if let Some(last) = binders.last_mut() {
            last.conditions.push(condition);
        }
        Ok(())
    }

    /// Whether a comparison is next that starts with one of these names, and does not give it a sort.
    fn sees_condition_on(&self, names: &FxHashSet<Name>) -> bool {
        matches!(self.peek(), Token::Word(name) if names.contains(name))
            && match self.token(self.at + 1) {
                Token::Infix(Operator::In) => {
                    self.sort_at(self.at + 2).is_none() && !self.names_the_integers(self.at + 2)
                }
                token => matches!(token, Token::Infix(operator) if operator.is_comparison()),
            }
    }

    fn named_twice(&self, start: usize, name: &str) -> SyntaxError {
        self.error_from(start, format!("{} is named twice here", quoted(name)))
            .with_help("put the condition after the colon, as in `forall x, y: x > 0 implies …`")
    }

    fn eat_comma_before_pattern(&mut self) -> bool {
        matches!(self.token(self.at + 1), Token::Word(_) | Token::Open(Bracket::Round)) && self.eat(&Token::Comma)
    }

    fn binder_group(&mut self, binders: &mut Vec<Guarded>, named: &FxHashSet<Name>, place: Place) -> Parsed<()> {
        let start = self.at;
        let in_words = self.kind_of_numbers();
        let mut patterns = vec![self.distinct_pattern()?];
        while self.eat_comma_before_pattern() {
            patterns.push(self.distinct_pattern()?);
        }
        // In `x, y, x > 0` the bound is meant for x alone.
        if let [earlier @ .., last] = &patterns[..]
            && earlier.len() > 1
            && earlier.contains(last)
        {
            return Err(self.named_twice(start, &last.to_string()));
        }
        let doubt = self.condition_or_new_name(&patterns, named);
        let by_name = self.named_numbers();
        let mut numbers = in_words.into_iter().chain(by_name).min().unwrap_or(Numbers::Naturals);
        let are_naturals = in_words == Some(Numbers::Naturals);
        let (range, mut guard) = self.scoped(|parser| parser.shared_range(&patterns, are_naturals))?;
        if let Some((name, error)) = doubt.filter(|_| place != Place::Declaration) {
            let bound = range.bound().or(guard.as_ref().map(|(_, bound)| bound));
            let free = bound.map(|bound| on_deep_stack(|| bound.free_variables())).unwrap_or_default();
            // A list that hides that name too is binding its names afresh.
            let bounds =
                Vec::from_iter(free.into_iter().filter(|name| named.contains(name) && !self.hides_another(name)));
            let is_variable = self.names.is_implicit(&name)
                || matches!(self.declared(&name), Some(Declared::Variable | Declared::Constant(_)));
            let is_constant = self.is_omega(&name) && &*name != "w"
                || ["phi", "φ"].contains(&&*name)
                || matches!(self.declared(&name), Some(found @ Declared::Definition(_)) if !found.takes_arguments() && !self.scope.is_answer);
            if is_variable && place == Place::Prose || (is_variable || is_constant) && !bounds.is_empty() {
                return Err(error);
            } else if !bounds.is_empty() {
                self.names.bounded.push((name, bounds, error));
            }
        }
        let starts_at_a_natural =
            |(_, low): &(Operator, Term)| matches!(low.kind(), TermKind::Literal(low) if low.is_natural());
        let is_bounded = guard.is_some() || range != Range::Naturals;
        let is_bare = !is_bounded && in_words.or(by_name).is_none();
        let is_open_above = guard.is_some() && in_words.or(by_name).is_none();
        // In `integer k, n in ℕ` and `natural n, a < ω^2`, each may be meant for one name.
        let widens = |(operator, bound): &(Operator, Term)| {
            let sort = on_deep_stack(|| bound.sort(Sort::NATURAL));
            match operator {
                Operator::In => !sort.members().fits(Sort::NATURAL),
                _ => sort.may_be(Sort::INFINITE) || starts_below_zero(*operator, bound),
            }
        };
        let differ = patterns.len() > 1
            && (in_words.zip(by_name).is_some_and(|(one, other)| one != other)
                || are_naturals && guard.as_ref().is_some_and(widens));
        if guard.as_ref().is_some_and(starts_at_a_natural) && numbers == Numbers::Integers {
            numbers = Numbers::Naturals;
        } else if differ
            || is_bounded && (numbers != Numbers::Naturals || by_name.is_some())
            || are_naturals && range != Range::Naturals && range.bound().is_none()
        {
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
                    Some(if are_naturals { condition } else { supplied(condition.kind().clone(), condition.span()) })
                }
                _ => None,
            };
            self.names.bind(pattern.names());
            let binder = Binder { pattern, range: range.clone() };
            let signed = numbers == Numbers::Integers;
            binders.push(Guarded { binder, guard, signed, conditions: Vec::new(), is_bare, is_open_above });
        }
        Ok(())
    }

    /// The doubt, if the last of the `patterns` just read follows a comma and opens a comparison, in case it is a variable.
    fn condition_or_new_name(&self, patterns: &[Pattern], named: &FxHashSet<Name>) -> Option<(Name, SyntaxError)> {
        let [earlier @ .., last @ Pattern::Name(name)] = patterns else { return None };
        let is_doubtful = *self.token(self.at.saturating_sub(2)) == Token::Comma
            && matches!(self.peek(), Token::Infix(operator) if operator.is_comparison() || *operator == Operator::In)
            && !earlier.contains(last)
            && !named.contains(name);
        is_doubtful.then(|| {
            let message = format!("this could be a condition on {}, or a new variable of that name", quoted(name));
            let help = "join a condition with `and`, or choose another name";
            (name.clone(), self.error_from(self.at - 1, message).with_help(help))
        })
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

/// Marks each name with only a lower bound that a comparison, or a link of a chain, bounds again.
fn with_open_names_marked(condition: &Term, binders: &[Guarded]) -> Term {
    use Operator::{And, Equal, Greater, GreaterOrEqual, In, Less, LessOrEqual};
    let is_open =
        |name: &Name| binders.iter().any(|it| it.is_open_above && it.binder.pattern == Pattern::Name(name.clone()));
    match condition.kind() {
        TermKind::Binary(And, ..) => condition.map_children(|link| with_open_names_marked(link, binders)),
        TermKind::Binary(operator @ (Less | LessOrEqual | In | Equal | Greater | GreaterOrEqual), subject, bound)
            if subject.as_variable().is_some_and(is_open) =>
        {
            let marked = supplied(subject.kind().clone(), subject.span());
            Term::spanning(TermKind::Binary(*operator, marked, bound.clone()), condition.span())
        }
        _ => condition.clone(),
    }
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
