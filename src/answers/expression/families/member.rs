//! One member of a family, with its letters free: `n = 4k`, `4k + 1`, `(k, k)`, `n is not of the form 4k`.

use crate::answers::expression::phrases::{Vocabulary, is_statement};
use crate::answers::reader::{Role, Shape, Token, dropping_last, lists, single_words, tokens};
use crate::answers::text::after_words;
use crate::language::term::{self, Function, Operator, Term, TermKind};
use crate::language::value::Name;

pub(super) struct Member {
    /// Without its denial.
    pub term: Term,
    /// `n ≠ 4k` says that no k will do.
    pub is_denied: bool,
    /// The side of its equation that has no letter.
    pub subject: Option<Term>,
    pub form: Form,
    pub letters: Vec<Name>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    /// `4k + 1`, in a list of patterns.
    Number,
    /// The `4k + 1` of `n = 4k or 4k + 1`.
    SecondValue,
    /// `(k, k + 1)`.
    Point,
    Statement,
}

/// The member before, whose subject a bare pattern may take.
pub(super) struct Before<'a> {
    pub member: &'a Member,
    pub text: &'a str,
}

impl Member {
    /// Whether a letter is a factor, an exponent or an entry. The `z` of `x = z` is more likely a slip.
    pub fn shows_a_pattern_in(&self, letter: &Name) -> bool {
        let is_a_pattern = |it: &Term| {
            use {Operator::*, TermKind::*};
            matches!(it.kind(), Binary(Multiply | Power, ..) | Collection(term::Shape::Tuple, _)) && it.mentions(letter)
        };
        self.form == Form::Point || self.term.find(is_a_pattern).is_some()
    }

    /// Whether it lists positions, one for each value of its letters, so that `for all k` can only mean all of them.
    pub fn lists_positions(&self) -> bool {
        let is_a_pattern = |side: &Term| side.free_variables().iter().all(|name| self.letters.contains(name));
        let is_an_equation = |it: &Term| matches!(it.kind(), TermKind::Binary(Operator::Equal, ..));
        let has_a_pattern = |it: &Term| {
            let sides = it.kind().children();
            let has_letters = |side: &Term| self.letters.iter().any(|letter| side.mentions(letter));
            sides.iter().any(|side| is_a_pattern(side))
                && sides.iter().any(|side| !has_letters(side) && !side.is_closed())
        };
        self.form != Form::Statement
            || self.term.conjuncts().iter().all(is_an_equation) && self.term.conjuncts().iter().any(has_a_pattern)
    }
}

/// Whether it can only mean that some value of the letter will do, as `n = 4k` and `4k < n < 4k + 4` can. `bit(n, i) = 0` and
/// `n mod k = 0` may be said of every value.
pub(super) fn solves_for(condition: &Term, letter: &Name) -> bool {
    let parts = Vec::from_iter(condition.conjuncts().into_iter().filter(|it| it.mentions(letter)));
    parts.iter().any(|part| match part.kind() {
        TermKind::Binary(Operator::Or, a, b) => [a, b].iter().all(|it| !it.mentions(letter) || solves_for(it, letter)),
        TermKind::Binary(Operator::In, member, set) => !member.mentions(letter) && is_arithmetic(set, letter),
        TermKind::Binary(sign, a, b) if *sign == Operator::Equal || sign.is_comparison() && parts.len() > 1 => {
            a.mentions(letter) != b.mentions(letter) && is_arithmetic(a, letter) && is_arithmetic(b, letter)
        }
        _ => false,
    })
}

/// Whether the letter is only added, multiplied and rounded in it, and picks out no digit, entry or divisor.
fn is_arithmetic(term: &Term, letter: &Name) -> bool {
    use {Function::*, Operator::*};
    let picks = |it: &Term| match it.kind() {
        TermKind::Binary(Modulo | Divide | FloorDivide, _, divisor) => divisor.mentions(letter),
        TermKind::Call(Floor | Ceil | FloorPhi | FloorPhiSquared | Abs, _) => false,
        TermKind::Call(..) | TermKind::Index(..) | TermKind::Comprehension(..) => it.mentions(letter),
        _ => false,
    };
    term.find(picks).is_none()
}

/// Whether a bracket such as that of `7k + 2 (k ≥ 1)` has been taken for a factor.
pub(crate) fn has_a_statement_for_a_factor(term: &Term) -> bool {
    term.find(|it| matches!(it.kind(), TermKind::Binary(Operator::Multiply, _, factor) if is_statement(factor)))
        .is_some()
}

/// Whether it is `d = x - y`, whose letter stands for that value and need be no natural.
pub(super) fn names_a_value(condition: &Term, letters: &[Name]) -> bool {
    matches!(condition.kind(), TermKind::Binary(Operator::Equal, name, value)
        if name.as_variable().is_some_and(|name| letters.contains(name))
            && value.free_variables().iter().any(|name| !letters.contains(name)))
}

/// Whether it is false of what its operand is true of, so that `some k` inside it would mean `every k`.
pub(super) fn turns(term: &Term) -> bool {
    matches!(
        term.kind(),
        TermKind::Not(_) | TermKind::Binary(Operator::NotEqual | Operator::Implies | Operator::Iff, ..)
    )
}

impl Vocabulary<'_> {
    pub(super) fn member(&self, text: &str, before: Option<Before>, depth: usize) -> Option<Member> {
        let text = after_words(text, "either").unwrap_or(text).replace(" either ", " ");
        let letters = self.letters_in(&text);
        let wider = self.with(&letters);
        let pattern = |text: &str| wider.expression(text).filter(|it| !is_statement(it) && !text.contains('{'));
        let (term, form) = match text.split_once("the form") {
            Some((head, form)) => {
                let is_denied = tokens(head).filter(|word| word.is(Role::Not)).count() % 2 == 1;
                let head = dropping_last(head, |word| {
                    word.shape == Shape::Word && word.is_any(&[Role::Is, Role::Not, Role::Filler])
                });
                let (form, is_general) = (pattern(form.trim())?, tokens(head).all(is_a_position));
                let (term, form) = match self.expression(head).filter(|it| !is_statement(it)) {
                    Some(subject) => (subject.equals(&form), Form::Statement),
                    None => self.pattern(form, before.filter(|_| head.is_empty())).filter(|_| is_general)?,
                };
                (if is_denied { term.negated() } else { term }, form)
            }
            None => match wider.statement(&text).filter(|_| !letters.is_empty()) {
                Some(term) => (term, Form::Statement),
                None => (pattern(&text).and_then(|it| self.pattern(it, before).filter(|_| is_plain(&text, &letters))))
                    .or_else(|| Some((self.nested(&text, depth + 1)?, Form::Statement)))?,
            },
        };
        let letters = Vec::from_iter(letters.into_iter().filter(|letter| term.mentions(letter)));
        let has_letters = |term: &Term| letters.iter().any(|letter| term.mentions(letter));
        let (is_denied, term) = match term.kind() {
            _ if letters.is_empty() => (false, term),
            TermKind::Binary(Operator::NotEqual, left, right) => (true, left.equals(right)),
            TermKind::Not(inner) => (true, inner.clone()),
            _ => (false, term),
        };
        let subject = match term.kind() {
            TermKind::Binary(Operator::Equal, a, b) => {
                [a, b].into_iter().find(|it| !has_letters(it) && !it.is_closed())
            }
            _ => None,
        };
        // What binds less tightly than `and` would have reached beyond this piece.
        let is_loose =
            matches!(term.kind(), TermKind::If(..) | TermKind::Binary(Operator::Implies | Operator::Iff, ..));
        let is_refused = is_loose
            || has_a_statement_for_a_factor(&term)
            || term.find(|it| turns(it) && has_letters(it)).is_some()
            || self.scope.variables.iter().all(|name| !term.mentions(name));
        (!is_refused).then(|| Member { subject: subject.cloned(), term: term.clone(), is_denied, form, letters })
    }

    /// That the variables are the entries of a tuple, as in `(x, x + 1)`.
    pub(in crate::answers::expression) fn at_point(&self, pattern: &Term) -> Option<Term> {
        let TermKind::Collection(term::Shape::Tuple, entries) = pattern.kind() else { return None };
        let pairs = self.variables.iter().map(Term::var).zip(entries).filter(|(name, entry)| name != *entry);
        let equations = Vec::from_iter(pairs.map(|(name, entry)| name.equals(entry)));
        let is_circular = equations.len() == entries.len()
            && self.variables.iter().any(|name| entries.iter().any(|entry| entry.mentions(name)));
        let fits = entries.len() == self.variables.len() && !entries.iter().any(is_statement);
        (fits && !equations.is_empty() && !is_circular).then(|| Term::all(&equations))
    }

    fn pattern(&self, pattern: Term, before: Option<Before>) -> Option<(Term, Form)> {
        if let TermKind::Collection(..) = pattern.kind() {
            return Some((self.at_point(&pattern)?, Form::Point));
        }
        let only = if let [only] = self.variables { Some(Term::var(only)) } else { None };
        let is_listed = before.as_ref().is_none_or(|it| it.member.form == Form::Number);
        let subject = match before {
            None => only?,
            // In `n mod 4 = 0 or 2k + 1`, it could be n or its remainder.
            Some(Before { member: Member { subject: Some(subject), letters, .. }, .. }) => {
                (subject.as_variable().is_some() || !letters.is_empty() || pattern.is_closed())
                    .then_some(subject)?
                    .clone()
            }
            Some(Before { member, text }) => {
                let words = Vec::from_iter(single_words(text));
                let is_of_it = match words.iter().position(|word| self.variable(word.text).is_some()) {
                    Some(at) => at == 0 && words.get(1)?.is_any(&[Role::Is, Role::Relation]),
                    None => true,
                };
                only.filter(|_| is_of_it && member.letters.is_empty() && !pattern.is_closed())?
            }
        };
        let is_circular = subject.free_variables().iter().any(|name| pattern.mentions(name));
        (!is_circular).then(|| (subject.equals(&pattern), if is_listed { Form::Number } else { Form::SecondValue }))
    }
}

fn is_a_position(word: Token) -> bool {
    word.is(Role::Filler) || word.spells(lists::ALL_VARIABLES) || word.spells(lists::A_NUMBER)
}

/// Whether a pattern can be nothing else, unlike the `2 mod 7` of `n is 0 or 2 mod 7`.
fn is_plain(text: &str, letters: &[Name]) -> bool {
    !letters.is_empty() || text.starts_with('(') || tokens(text).all(|word| word.shape == Shape::Number)
}
