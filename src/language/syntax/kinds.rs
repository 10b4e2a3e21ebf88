//! Refuses a search or a comparison whose members can never be of one kind, as in `[x, y] in {(1, 2)}`.
//!
//! Such members are simply unequal when they are evaluated, since a set may hold several kinds. So the slip is found
//! from sorts, before the evaluator, the bytecode or a prover sees the term.

use rustc_hash::FxHashMap;

use super::{SyntaxError, with_room_to_recurse};
use crate::language::term::{Clause, Definition, Operator, Term, TermKind};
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

/// A free variable that is not among the `sorts` has the sort `others`.
pub(crate) fn refuse_unlike_members(term: &Term, sorts: &[(Name, Sort)], others: Sort) -> Result<(), SyntaxError> {
    Checker { known: sorts.to_vec(), others, definitions: FxHashMap::default(), findings: None }.sort(term).map(drop)
}

struct Checker {
    known: Vec<(Name, Sort)>,
    others: Sort,
    /// The sort of each definition that has been checked at some sorts of arguments, within the present use.
    definitions: FxHashMap<(Name, Vec<Sort>), Sort>,
    findings: Option<Findings>,
}

/// What one use of a definition compares. It may try its argument as a tuple and as a list, so one match is enough.
struct Findings {
    /// The kinds that are compared with their like.
    alike: Sort,
    /// The first comparison that never matches, with the kinds of its two sides.
    unlike: Option<(Sort, SyntaxError)>,
}

impl Checker {
    fn sort(&mut self, term: &Term) -> Result<Sort, SyntaxError> {
        let outer = self.known.len();
        let sort = with_room_to_recurse(|| self.sort_of_node(term));
        self.known.truncate(outer);
        sort
    }

    /// The sort of a term, in one walk that checks each operation.
    fn sort_of_node(&mut self, term: &Term) -> Result<Sort, SyntaxError> {
        Ok(match term.kind() {
            TermKind::Var(_) => term.sort_with(&self.known, self.others),
            TermKind::Quantified(_, binder, body) | TermKind::Least(binder, body) => {
                let bound = binder.range.bound().map_or(Ok(Sort::ANY), |bound| self.sort(bound))?;
                let members = on_deep_stack(|| binder.range.sort(|_| bound));
                binder.pattern.bind(members, &mut self.known);
                self.sort(body)?;
                if let TermKind::Least(..) = term.kind() { Sort::NATURAL | members } else { Sort::TRUTH }
            }
            TermKind::Comprehension(shape, item, clauses) => {
                for clause in clauses {
                    let source = self.sort(clause.term())?;
                    if let Clause::For(pattern, _) = clause {
                        pattern.bind(source.members(), &mut self.known);
                    }
                }
                shape.sort().holding([self.sort(item)?])
            }
            kind => {
                let parts = kind.children().into_iter().map(|part| self.sort(part)).collect::<Result<Vec<_>, _>>()?;
                self.check_operands(term, &parts)?;
                let TermKind::Defined(definition, _) = kind else { return Ok(kind.sort(&parts)) };
                if self.findings.is_some() {
                    return self.sort_of_use(definition, parts);
                }
                self.findings = Some(Findings { alike: Sort::NOTHING, unlike: None });
                self.definitions.clear();
                let sort = self.sort_of_use(definition, parts)?;
                match self.findings.take() {
                    Some(Findings { alike, unlike: Some((kinds, error)) }) if !alike.may_be(kinds) => {
                        return Err(SyntaxError { span: term.span(), ..error });
                    }
                    _ => sort,
                }
            }
        })
    }

    fn sort_of_use(&mut self, definition: &Definition, arguments: Vec<Sort>) -> Result<Sort, SyntaxError> {
        let key = (definition.name.clone(), arguments);
        if let Some(&sort) = self.definitions.get(&key) {
            return Ok(sort);
        }
        self.known.extend(definition.parameters.iter().cloned().zip(key.1.iter().copied()));
        let sort = self.sort(&definition.body)?;
        self.definitions.insert(key, sort);
        Ok(sort)
    }

    fn check_operands(&mut self, term: &Term, operands: &[Sort]) -> Result<(), SyntaxError> {
        let (&TermKind::Binary(operator, ..), &[a, b]) = (term.kind(), operands) else { return Ok(()) };
        let compared = match operator {
            Operator::In => Some([a, b.members()]),
            // Where the operands themselves are unlike, evaluating them is a fault.
            _ if operator.is_comparison() || operator == Operator::Subtract => shared_members([a, b]),
            _ => None,
        };
        let mut levels = std::iter::successors(compared, |&sorts| shared_members(sorts)).take(Sort::LEVELS);
        let Some((sorts, [one, other])) = levels.find_map(|sorts| Some((sorts, unlike(sorts)?))) else {
            if let (Some(findings), Some(sorts)) = (&mut self.findings, compared) {
                findings.alike = findings.alike | shared_kinds(sorts) | shared_kinds([a, b]);
            }
            return Ok(());
        };
        let error = SyntaxError::new(
            term.span(),
            format!("this compares {one} with {other}, and those are never equal"),
        )
        .with_help(
            "a tuple is `(1, 2)`, a set `{1, 2}` and a position `Nim(1, 2)`; `[1, 2]` and `sorted(…)` are lists",
        );
        let Some(findings) = &mut self.findings else { return Err(error) };
        findings.unlike.get_or_insert((Sort::union(sorts.map(|sort| shared_kinds([sort, sort]))), error));
        Ok(())
    }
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
