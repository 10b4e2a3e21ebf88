//! Text to terms and back.
//!
//! Text is folded (`characters`), cut into tokens with matched brackets (`lexer`), and read by
//! recursive descent (`parser`), which resolves names and removes sugar as it goes. Text that has
//! two sensible readings is refused, never guessed at.

mod bounds;
pub(crate) mod characters;
mod error;
mod forbidden;
mod kinds;
mod lexer;
mod numeral;
mod parser;
mod print;
mod scope;
mod signed;
#[cfg(test)]
mod tests;
mod token;
mod vocabulary;

use crate::language::term::{Binder, Clause, Shape, Term, TermKind};
use crate::language::value::{Name, Sort};
use crate::meter::with_stack;
use parser::Parser;

pub(crate) use bounds::{fit_bounds, fit_ranges, sort_of_name_for, sorts_of, written_top};
pub(crate) use characters::normalise;
pub(crate) use error::SyntaxError;
pub(crate) use forbidden::Forbidden;
pub(crate) use kinds::refuse_unlike_members;
pub(crate) use parser::Numbers;
pub(crate) use scope::Scope;
pub(crate) use signed::{Leading, denial, mirrored_halves, unmirrored};
pub(crate) use vocabulary::{check_name, nearest};

/// How deeply brackets, quantifiers and prefix operators may nest.
pub(crate) const MAX_NESTING: usize = 200;

pub(crate) fn parse(text: &str, scope: &Scope) -> Result<Term, SyntaxError> {
    checked(&Parser::read_all(text, scope, |parser| parser.expression())?, scope)
}

/// As [`parse`], but members of unlike kinds may be compared, as they can be in rules.
#[cfg(test)]
pub(crate) fn parse_any_kinds(text: &str, scope: &Scope) -> Result<Term, SyntaxError> {
    fit_bounds(&Parser::read_all(text, scope, |parser| parser.expression())?, &scope.variable_sorts)
}

/// The steps that need the whole term.
fn checked(term: &Term, scope: &Scope) -> Result<Term, SyntaxError> {
    // Only an answer is read after all its variables have their ranges. Others are checked again once they do.
    refuse_unlike_members(term, if scope.is_answer { &scope.variable_sorts } else { &[] }, Sort::ANY)?;
    fit_bounds(term, &scope.variable_sorts)
}

/// Reads a move rule: a target, then any `for` and `if` clauses.
pub(crate) fn parse_rule(text: &str, scope: &Scope) -> Result<(Term, Vec<Clause>), SyntaxError> {
    let (target, clauses) = Parser::read_all(text, scope, |parser| parser.item_with_clauses())?;
    let rule = checked(&Term::new(TermKind::Comprehension(Shape::List, target, clauses)), scope)?;
    let TermKind::Comprehension(_, target, clauses) = rule.kind() else { unreachable!("fitting keeps a term's kind") };
    Ok((target.clone(), clauses.clone()))
}

/// Reads what may follow `forall`, without the colon: `a, b < ω^2`, `k in nat, a in ordinal`. Their bounds are
/// still to be fitted, by [`fit_ranges`].
pub(crate) fn parse_binders(text: &str, scope: &Scope) -> Result<Vec<Binder>, SyntaxError> {
    Ok(parse_bare_binders(text, scope)?.into_iter().map(|(binder, _)| binder).collect())
}

/// As [`parse_binders`], each with whether it is a bare name, which is a natural only by default.
pub(crate) fn parse_bare_binders(text: &str, scope: &Scope) -> Result<Vec<(Binder, bool)>, SyntaxError> {
    Parser::read_all(text, scope, |parser| parser.plain_binders())
}

/// The names that the parser may look up in a text, such as the `n` of `n²` or `2xn`. Prose has none.
pub(crate) fn names_in(text: &str) -> Vec<Name> {
    let (mut names, mut follows_operand) = (Vec::new(), false);
    for token in lexer::tokens(text).unwrap_or_default() {
        if let token::Token::Word(word) = &token {
            names.extend(word.strip_prefix(['x', 'X']).filter(|_| follows_operand).map(Name::from));
            names.push(word.clone());
        }
        follows_operand = token.ends_operand();
    }
    names
}

/// Runs one level of a recursion. Short texts are common, so the stack grows only when it must.
fn with_room_to_recurse<T>(level: impl FnOnce() -> T) -> T {
    with_stack(1 << 20, 8 << 20, level)
}
