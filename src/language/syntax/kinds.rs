//! Refuses a search or a comparison whose members can never be of one kind, as in `[x, y] in {(1, 2)}`.
//!
//! Such members are simply unequal when they are evaluated, since a set may hold several kinds. So the slip is found
//! from sorts, before the evaluator, the bytecode or a prover sees the term.

use super::{Scope, SyntaxError, with_room_to_recurse};
use crate::language::term::{Clause, Operator, Term, TermKind};
use crate::language::value::{Name, Sort};
use crate::meter::on_deep_stack;

/// Kinds that may be compared with each other. A graph's nodes may be numbers.
fn kinds() -> [(Sort, &'static str); 8] {
    [
        (Sort::NUMBER | Sort::PARTISAN | Sort::NODE, "a number"),
        (Sort::TRUTH, "a truth value"),
        (Sort::OUTCOME, "an outcome"),
        (Sort::GAME, "a game"),
        (Sort::TUPLE, "a tuple"),
        (Sort::LIST, "a list"),
        (Sort::SET, "a set"),
        (Sort::POSITION, "a position"),
    ]
}

pub(super) fn refuse_unlike_members(term: &Term, scope: &Scope) -> Result<(), SyntaxError> {
    // Only an answer is read after all its variables have their ranges.
    let mut known = if scope.is_answer { scope.variable_sorts.clone() } else { Vec::new() };
    checked_sort(term, &mut known).map(drop)
}

/// The sort of a term, in one walk that checks each operation. A definition is checked alone, for any arguments.
fn checked_sort(term: &Term, known: &mut Vec<(Name, Sort)>) -> Result<Sort, SyntaxError> {
    let of = |term: &Term, known: &mut Vec<(Name, Sort)>| with_room_to_recurse(|| checked_sort(term, known));
    let outer = known.len();
    let sort = match term.kind() {
        TermKind::Var(_) => term.sort_with(known, Sort::ANY),
        TermKind::Quantified(_, binder, body) | TermKind::Least(binder, body) => {
            let bound = binder.range.bound().map_or(Ok(Sort::ANY), |bound| of(bound, known))?;
            let members = on_deep_stack(|| binder.range.sort(|_| bound));
            binder.pattern.bind(members, known);
            of(body, known)?;
            if let TermKind::Least(..) = term.kind() { Sort::NATURAL | members } else { Sort::TRUTH }
        }
        TermKind::Comprehension(shape, item, clauses) => {
            for clause in clauses {
                let source = of(clause.term(), known)?;
                if let Clause::For(pattern, _) = clause {
                    pattern.bind(source.members(), known);
                }
            }
            shape.sort().holding([of(item, known)?])
        }
        kind => {
            let parts = kind.children().into_iter().map(|part| of(part, known)).collect::<Result<Vec<_>, _>>()?;
            check_operands(term, &parts)?;
            if let TermKind::Defined(definition, _) = kind {
                let parameters = Vec::from_iter(definition.parameters.iter().cloned().zip(parts));
                on_deep_stack(|| definition.body.sort_with(&parameters, Sort::ANY))
            } else {
                kind.sort(&parts)
            }
        }
    };
    known.truncate(outer);
    Ok(sort)
}

fn check_operands(term: &Term, operands: &[Sort]) -> Result<(), SyntaxError> {
    let (&TermKind::Binary(operator, ..), &[a, b]) = (term.kind(), operands) else { return Ok(()) };
    let compared = match operator {
        Operator::In => Some([a, b.members()]),
        // Where the operands themselves are unlike, evaluating them is a fault.
        _ if operator.is_comparison() || operator == Operator::Subtract => shared_members([a, b]),
        _ => None,
    };
    let levels = std::iter::successors(compared, |&sorts| shared_members(sorts)).take(Sort::LEVELS);
    let Some([one, other]) = levels.filter_map(unlike).next() else { return Ok(()) };
    Err(SyntaxError::new(term.span(), format!("this compares {one} with {other}, and those are never equal"))
        .with_help(
            "a tuple is `(1, 2)`, a set `{1, 2}` and a position `Nim(1, 2)`; `[1, 2]` and `sorted(…)` are lists",
        ))
}

fn shared_kinds([a, b]: [Sort; 2]) -> Sort {
    Sort::union(kinds().into_iter().map(|(kind, _)| kind).filter(|&kind| a.may_be(kind) && b.may_be(kind)))
}

/// The sorts of their members, if values of these sorts can be alike only as collections.
fn shared_members(sorts: [Sort; 2]) -> Option<[Sort; 2]> {
    let shared = shared_kinds(sorts);
    (shared != Sort::NOTHING && shared.fits(Sort::COLLECTION)).then(|| sorts.map(Sort::members))
}

/// A kind of each, if they share none. The members of an empty collection have no kind, and suit any.
fn unlike(sorts: [Sort; 2]) -> Option<[&'static str; 2]> {
    let name = |sort: Sort| match sort {
        Sort::NODE => Some("a node"),
        _ => kinds().into_iter().find(|(kind, _)| sort.may_be(*kind)).map(|(_, name)| name),
    };
    (shared_kinds(sorts) == Sort::NOTHING).then_some([name(sorts[0])?, name(sorts[1])?])
}
