//! Whether a game's only field is a heap, so that `G([1, 2])` is two heaps and not one list.

use std::collections::BTreeSet;

use crate::language::eval::evaluate;
use crate::language::term::{Clause, Function, Operator, Range, Shape, Term, TermKind};
use crate::language::value::{Name, Sort, Value};
use crate::meter::Meter;

/// The rules are tried at the naturals up to this, and at their own numerals.
const SMALL_HEAPS: u64 = 16;
const MOST_TRIALS: usize = 64;
const TRIAL_STEPS: u64 = 1_000_000;
const TRIAL_BYTES: u64 = 1 << 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum FieldUse {
    Heap,
    /// It is used as a collection, or is one of several fields.
    Whole,
    /// The rules do not show which. It is taken whole, unless play shows that to be a mistake.
    Unknown,
}

/// It is a heap if it is never used as a collection, and is used as a number or never becomes a collection. Each of the
/// `rules` is the list of its targets.
pub(super) fn use_of(field: &Name, rules: &[Term], conditions: &[Term]) -> FieldUse {
    let is_used = |test| rules.iter().chain(conditions).any(|term| uses(term, field, test));
    let stays_plain = |rule: &Term| !rule.sort(Sort::FIELD).members().may_hold(Sort::COLLECTION);
    if is_used(as_a_collection) {
        return FieldUse::Whole;
    }
    let is_a_heap = is_used(as_a_number)
        || rules.iter().all(stays_plain) && !is_used(is_a_table)
        || rules.iter().chain(conditions).any(|term| tells_naturals_apart(term, field));
    if is_a_heap { FieldUse::Heap } else { FieldUse::Unknown }
}

/// Whether a condition, or the number of a rule's moves, differs from one natural to another. This sees a field that
/// is only looked up in a table.
fn tells_naturals_apart(term: &Term, field: &Name) -> bool {
    let mut heaps = BTreeSet::from_iter((0..=SMALL_HEAPS).map(Value::from));
    term.find(|part| {
        if let TermKind::Literal(value) = part.kind() {
            add_naturals(value, &mut heaps);
        }
        false
    });
    // A target may name a game, whose rules are not known yet.
    let trial = match term.kind() {
        TermKind::Comprehension(_, _, clauses) => {
            Term::new(TermKind::Comprehension(Shape::List, Term::int(0), clauses.clone()))
        }
        _ => term.clone(),
    };
    let meter = Meter::with_limits(TRIAL_STEPS, TRIAL_BYTES);
    let heaps = heaps.into_iter().take(MOST_TRIALS);
    let mut results = heaps.filter_map(|heap| evaluate(&trial, &[(field.clone(), heap)], &meter).ok());
    results.next().is_some_and(|first| results.any(|other| other != first))
}

fn add_naturals(value: &Value, naturals: &mut BTreeSet<Value>) {
    naturals.extend(value.is_natural().then(|| value.clone()));
    value.items().unwrap_or_default().iter().for_each(|item| add_naturals(item, naturals));
}

/// Whether an operation, which is the first term, uses a variable in a certain way.
type Use = fn(&Term, &Term) -> bool;

/// Whether `term`, or a definition that it hands the variable to, makes this use of `name`.
fn uses(term: &Term, name: &Name, test: Use) -> bool {
    let field = Term::var(&Name::fresh(name));
    let is_use = |term: &Term| match term.kind() {
        TermKind::Defined(definition, arguments) => (definition.parameters.iter().zip(arguments))
            .any(|(parameter, argument)| *argument == field && uses(&definition.body, parameter, test)),
        _ => test(term, &field),
    };
    term.substitute(&[(name.clone(), field.clone())]).find(is_use).is_some()
}

/// The sort of what `field` is added to, taken from, compared with or looked for among.
fn partner(operation: &Term, field: &Term) -> Option<Sort> {
    let TermKind::Binary(operator, a, b) = operation.kind() else { return None };
    let sort = match operator {
        // As an entry of `(v, u) in edges`.
        Operator::In if matches!(a.kind(), TermKind::Collection(_, entries) if entries.contains(field)) => {
            Some(b.sort(Sort::ANY).members().members())
        }
        Operator::In => (a == field).then(|| b.sort(Sort::ANY).members()),
        _ if !matches!(operator, Operator::Add | Operator::Subtract) && !operator.is_comparison() => None,
        _ => [(a, b), (b, a)].into_iter().find(|(one, _)| *one == field).map(|(_, other)| other.sort(Sort::ANY)),
    };
    sort.filter(|sort| *sort != Sort::NOTHING)
}

fn as_a_number(operation: &Term, field: &Term) -> bool {
    use Operator::*;
    matches!(operation.kind(), TermKind::Binary(Subtract | Divide | FloorDivide | Modulo | Divides | Xor | Range, a, b) if a == field || b == field)
        || matches!(operation.kind(), TermKind::Index(_, index) if index == field)
        || partner(operation, field).is_some_and(|sort| sort.fits(Sort::NUMBER))
}

/// Whether it is a collection of collections, among which the field could be sought under another name.
fn is_a_table(term: &Term, _field: &Term) -> bool {
    matches!(term.kind(), TermKind::Literal(_) | TermKind::Collection(..) | TermKind::Comprehension(..))
        && term.sort(Sort::NATURAL).members().may_be(Sort::COLLECTION)
}

fn as_a_collection(operation: &Term, field: &Term) -> bool {
    use Function::{Count, Max, Mex, Min, NimSum, Sorted, Sum};
    let walks = |clause: &Clause| matches!(clause, Clause::For(_, members) if members == field);
    partner(operation, field).is_some_and(|sort| sort.must_be(Sort::COLLECTION))
        || match operation.kind() {
            TermKind::Index(whole, _) | TermKind::Binary(Operator::In, _, whole) => whole == field,
            TermKind::Binary(Operator::Union, a, b) => a == field || b == field,
            TermKind::Call(Count | Max | Mex | Min | NimSum | Sorted | Sum, of) => {
                matches!(&of[..], [only] if only == field)
            }
            TermKind::Comprehension(_, _, clauses) => clauses.iter().any(walks),
            TermKind::Quantified(_, binder, _) | TermKind::Least(binder, _) => binder.range == Range::In(field.clone()),
            _ => false,
        }
}
