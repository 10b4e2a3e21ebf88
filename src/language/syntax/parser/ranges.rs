//! What a binder says of its names' range: a bound, a set, a sort, or words such as `positive integer`.

use rustc_hash::FxHashSet;

use super::{Parsed, Parser};
use crate::language::syntax::SyntaxError;
use crate::language::syntax::bounds::supplied;
use crate::language::syntax::error::quoted;
use crate::language::syntax::token::Token;
use crate::language::term::{Operator, Pattern, Range, Term, TermKind};
use crate::language::value::{Name, Sort, Value};
use crate::meter::on_deep_stack;

const IN: Token = Token::Infix(Operator::In);

/// What words such as `positive integer` say of the names after them, from the narrowest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Numbers {
    Positive,
    Naturals,
    Integers,
}

impl Parser<'_> {
    pub(super) fn kind_of_numbers(&mut self) -> Option<Numbers> {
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
        found.map(|(_, numbers)| numbers)
    }

    /// Reads any `in ℕ` or `in ℤ`.
    pub(super) fn named_numbers(&mut self) -> Option<Numbers> {
        let numbers = match self.sort_at(self.at + 1) {
            _ if *self.peek() != IN => return None,
            Some(Range::Naturals) => Numbers::Naturals,
            _ => self.names_the_integers(self.at + 1).then_some(Numbers::Integers)?,
        };
        self.at += 2;
        Some(numbers)
    }

    /// The `ℕ` of `n - 1 in ℕ` would otherwise become a variable.
    pub(super) fn refuse_sort_as_set(&self) -> Parsed<()> {
        let is_numbers = matches!(self.sort_at(self.at), Some(Range::Naturals | Range::Ordinals));
        if !is_numbers && !self.names_the_integers(self.at) {
            return Ok(());
        }
        let error = SyntaxError::new(self.here(), "this is a range for a quantifier, and not a set to test");
        Err(error.with_help("write a comparison, such as `n >= 0` or `n is an integer`"))
    }

    pub(super) fn names_the_integers(&self, index: usize) -> bool {
        matches!(self.token(index), Token::Word(word)
            if matches!(&**word, "Z" | "integers") && self.declared(word).is_none() && self.ends_binder(index + 1))
    }

    fn ends_binder(&self, index: usize) -> bool {
        !matches!(self.token(index), Token::Infix(Operator::Range))
    }

    /// The range of a group, and any lower bound. `x, y < x` could put either name first.
    pub(super) fn shared_range(
        &mut self,
        patterns: &[Pattern],
        are_naturals: bool,
    ) -> Parsed<(Range, Option<(Operator, Term)>)> {
        let start = self.at;
        let shared: FxHashSet<Name> = patterns.iter().filter(|_| patterns.len() > 1).flat_map(Pattern::names).collect();
        self.names.bind(shared.iter().cloned());
        let (range, guard) = self.binder_range(are_naturals)?;
        let bound = range.bound().or(guard.as_ref().map(|(_, bound)| bound)).filter(|_| !shared.is_empty());
        let free = bound.map(|bound| on_deep_stack(|| bound.free_variables())).unwrap_or_default();
        match free.iter().find(|name| shared.contains(*name)) {
            Some(name) => Err(self
                .error_from(start, format!("this bound is shared by several names, and mentions {}", quoted(name)))
                .with_help("give each name its own quantifier, as in `forall x: forall y < x: …`")),
            None => Ok((range, guard)),
        }
    }

    /// Where words say that the names `are_naturals`, a bound that may reach other values is only a condition.
    fn binder_range(&mut self, are_naturals: bool) -> Parsed<(Range, Option<(Operator, Term)>)> {
        use Operator::{Greater, GreaterOrEqual, In, Less, LessOrEqual};
        let &Token::Infix(operator @ (In | Less | LessOrEqual | Greater | GreaterOrEqual)) = self.peek() else {
            return Ok((Range::Naturals, None));
        };
        self.at += 1;
        let start = self.at;
        if let Some(sort) = self.sort_at(self.at).filter(|_| operator == In) {
            self.at += 1;
            return Ok((sort, None));
        }
        let bound = self.range()?;
        let holds_naturals = || {
            let sort = on_deep_stack(|| bound.sort(Sort::ANY));
            (if operator == In { sort.members() } else { sort }).fits(Sort::NATURAL)
        };
        Ok(match operator {
            _ if are_naturals && !holds_naturals() => (Range::Naturals, Some((operator, bound))),
            _ if let Some(range) = self.range_up_to(start, operator, &bound)? => (range, None),
            _ if starts_below_zero(operator, &bound) => {
                let error = self.error_from(start, "a name ranges over the naturals, but this bound is negative");
                return Err(error.with_help("write `k in -3..n`, or `integer k` and the bound as a condition"));
            }
            _ => (Range::Naturals, Some((operator, bound))),
        })
    }

    /// The range that `in`, `<` or `<=` gives, with a bound that has just been read from `start`.
    pub(super) fn range_up_to(&self, start: usize, operator: Operator, bound: &Term) -> Parsed<Option<Range>> {
        Ok(match operator {
            Operator::In => Some(Range::In(bound.clone())),
            Operator::Less => Some(Range::Below(bound.clone())),
            Operator::LessOrEqual => {
                let zero = supplied(TermKind::Literal(Value::Int(0)), self.lexeme(start - 1).span);
                Some(Range::In(self.binary(start, Operator::Range, zero, bound.clone())?))
            }
            _ => None,
        })
    }

    /// The sort that the word at this index names.
    pub(super) fn sort_at(&self, index: usize) -> Option<Range> {
        let Token::Word(word) = self.token(index) else { return None };
        if self.scope.sorts.contains(word) {
            return Some(Range::Sort(word.clone()));
        }
        let stands_alone = self.ends_binder(index + 1);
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
}

/// Whether a lower bound is written so as to take in negative numbers.
pub(super) fn starts_below_zero(operator: Operator, bound: &Term) -> bool {
    let is_negative = match bound.kind() {
        TermKind::Negate(_) => true,
        TermKind::Binary(Operator::Multiply | Operator::Divide, factor, _) => {
            matches!(factor.kind(), TermKind::Negate(_))
        }
        _ => false,
    };
    is_negative && !(operator == Operator::Greater && *bound.kind() == TermKind::Negate(Term::int(1)))
}
