//! Reads a student's statement generously where it has one sensible reading, before it is sort-checked.
//!
//! A variable with no sort takes the one that its uses call for, and `winning` is the opposite of a
//! declared `losing`. The claim and the facts never pass through here.

use super::kernel::Sort;
use super::translate::is_abbreviation;
use super::vocabulary::Vocabulary;
use crate::language::term::{Binder, Function, Operator, Pattern, Range, Term, TermKind};
use crate::language::value::Name;

/// The term with declared sorts given to the quantifiers that need them.
pub(super) fn completed(term: &Term, vocabulary: &Vocabulary) -> Term {
    let term = term.map_children(|child| completed(child, vocabulary));
    let kind = match term.kind() {
        TermKind::Call(Function::Winning, position) if vocabulary.is_predicate("losing") => {
            TermKind::Not(Term::spanning(TermKind::Symbol("losing".into(), position.clone()), term.span()))
        }
        TermKind::Quantified(quantifier, Binder { pattern: Pattern::Name(name), range: Range::Naturals }, body) => {
            let Some(sort @ Sort::Declared(_)) = sort_by_use(name, body, vocabulary) else { return term };
            let binder = Binder { pattern: Pattern::Name(name.clone()), range: sort.range() };
            TermKind::Quantified(*quantifier, binder, body.clone())
        }
        _ => return term,
    };
    Term::spanning(kind, term.span())
}

/// The narrowest sort that a declared symbol or a definition asks of `name`, or that it is compared with.
pub(super) fn sort_by_use(name: &Name, body: &Term, vocabulary: &Vocabulary) -> Option<Sort> {
    let (mut asked, mut compared, mut pending) = (Vec::new(), None, vec![body]);
    while let Some(term) = pending.pop() {
        let is_it = |operand: &Term| operand.as_variable() == Some(name);
        match term.kind() {
            TermKind::Quantified(_, binder, _) if binder.pattern.names().contains(name) => continue,
            TermKind::Symbol(symbol, arguments) => {
                let parameters = vocabulary.signature(symbol).into_iter().flat_map(|signature| &signature.parameters);
                asked
                    .extend(arguments.iter().zip(parameters).filter(|(it, _)| is_it(it)).map(|(_, sort)| sort.clone()));
            }
            TermKind::Defined(definition, arguments) if arguments.iter().any(is_it) && !is_abbreviation(definition) => {
                asked.push(Sort::Natural)
            }
            TermKind::Binary(Operator::Equal | Operator::Less | Operator::LessOrEqual, a, b)
                if is_it(a) || is_it(b) =>
            {
                if let TermKind::Symbol(symbol, _) = if is_it(a) { b } else { a }.kind() {
                    compared = compared.or(vocabulary.signature(symbol).map(|signature| signature.result.clone()));
                }
            }
            _ => {}
        }
        pending.extend(term.kind().children());
    }
    asked.into_iter().min_by_key(|sort| *sort != Sort::Natural).or(compared)
}
