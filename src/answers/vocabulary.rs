//! The names that an answer may use, and what it may not: whatever would let the program work the question out.

use crate::language::syntax::{Forbidden, SyntaxError};
use crate::language::term::{Operator, Term, TermKind};
use crate::language::value::{Name, Sort};

/// The variable that a name stands for. Phones capitalise it.
pub(crate) fn variable<'n>(names: &'n [Name], typed: &str) -> Option<&'n Name> {
    let find = |typed: &str| names.iter().find(|name| ***name == *typed);
    find(typed).or_else(|| find(&typed.to_lowercase()))
}

/// Refuses game functions and the exercise's definitions.
pub(crate) fn refuse_game_functions(answer: &Term) -> Result<(), SyntaxError> {
    if let Some(used) = answer.find(|term| matches!(term.kind(), TermKind::Defined(..)))
        && let TermKind::Defined(definition, _) = used.kind()
    {
        let message =
            format!("`{}` is one of the exercise's definitions, which an answer may not use", definition.name);
        return Err(SyntaxError::new(used.span(), message).with_help("write out what you mean"));
    }
    match answer.find_game_function().map(|call| (call.span(), call.kind())) {
        Some((span, TermKind::Call(function, _))) => {
            let message = format!("`{}` asks the solver, which an answer may not do", function.name());
            Err(SyntaxError::new(span, message).with_help("use arithmetic and logic on the question's own numbers"))
        }
        _ => Ok(()),
    }
}

pub(crate) fn refuse_forbidden(answer: &Term, forbidden: &[Forbidden]) -> Result<(), SyntaxError> {
    match forbidden.iter().find_map(|word| Some((word, word.find(answer)?))) {
        Some((word, used)) => Err(SyntaxError::new(used.span(), format!("this question forbids `{word}`"))
            .with_help("say the same in another way")),
        None => Ok(()),
    }
}

/// A number that is compared with a truth value is a slip such as `x =! y`.
pub(crate) fn refuse_mixed_sorts(answer: &Term, variables: &[(Name, Sort)]) -> Result<(), SyntaxError> {
    let is = |term: &Term, sort: Sort| term.depth() < 50 && term.sort_with(variables, Sort::ANY).fits(sort);
    let is_mixed = |term: &Term| match term.kind() {
        TermKind::Binary(Operator::Equal | Operator::NotEqual, a, b) => {
            [[a, b], [b, a]].iter().any(|[one, other]| is(one, Sort::TRUTH) && is(other, Sort::NUMBER))
        }
        _ => false,
    };
    match answer.find(is_mixed) {
        Some(mixed) => Err(SyntaxError::new(mixed.span(), "this compares a number with a truth value")
            .with_help("write `!=` for \"is not equal to\", and join conditions with `and` or `or`")),
        None => Ok(()),
    }
}
