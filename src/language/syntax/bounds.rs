//! Fits each binder's bound to the values that it can take.
//!
//! The parser reads `k <= t` as `k in 0..t`, and `k > t` as a natural k with a condition. That is right when t is an
//! integer, which often cannot be told until the whole text is read, or the question's `for`, or a definition's use.
//! So it marks those readings, and this pass corrects them where t may be a fraction or infinite.
//!
//! It also makes `max(heaps)` 0 where there are no heaps, as anyone who writes it means.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::language::term::{
    Binder, Clause, Definition, Function, Operator, Range, Shape, Span, Term, TermKind, Variable,
};
use crate::language::value::{Name, Ordinal, Sort};
use crate::meter::on_deep_stack;

/// Marks a part of a bound that was supplied at this place, such as the `0` of `k <= t`. No written term is empty.
pub(super) fn supplied(kind: TermKind, place: Span) -> Term {
    Term::spanning(kind, Span { start: place.end, end: place.end })
}

pub(crate) fn is_supplied(term: &Term) -> bool {
    term.span().start == term.span().end && term.span() != Span::default()
}

/// The t of a binder that was written `k <= t` and is read as `k < t + 1`.
pub(crate) fn written_top(range: &Range) -> Option<&Term> {
    let Range::Below(limit) = range else { return None };
    let TermKind::Binary(Operator::Add, top, _) = limit.kind() else { return None };
    is_supplied(limit).then_some(top)
}

/// The term with its bounds fitted. A free variable or symbol that is not among the `sorts` is natural.
pub(crate) fn fit_bounds(term: &Term, sorts: &[(Name, Sort)]) -> Term {
    let takes_maximum = |term: &Term| matches!(term.kind(), TermKind::Call(Function::Max, of) if of.len() == 1);
    if term.find(|term| is_supplied(term) || takes_maximum(term)).is_none() {
        return term.clone();
    }
    let is_over_ordinals = |term: &Term| matches!(term.kind(), TermKind::Quantified(_, binder, _) | TermKind::Least(binder, _) if binder.range == Range::Ordinals);
    let has_ordinals = sorts.iter().any(|(_, sort)| sort.may_hold(Sort::INFINITE))
        || term.find_source_of(Sort::INFINITE).or_else(|| term.find(is_over_ordinals)).is_some();
    on_deep_stack(|| Fitter { sorts: sorts.to_vec(), has_ordinals, definitions: FxHashMap::default() }.fit(term))
}

/// Fits each variable's range to those before it, and gives their sorts.
pub(crate) fn fit_ranges(variables: &mut [Variable]) -> Vec<(Name, Sort)> {
    let mut fitter = Fitter { sorts: Vec::new(), has_ordinals: true, definitions: FxHashMap::default() };
    for Variable { name, range } in variables {
        *range = on_deep_stack(|| fitter.fit_range(range));
        fitter.sorts.push((name.clone(), range.sort(|bound| fitter.sort_of(bound))));
    }
    fitter.sorts
}

struct Fitter {
    sorts: Vec<(Name, Sort)>,
    /// Whether anything brings an ordinal in. Sorts alone cannot tell that a position's options are finite.
    has_ordinals: bool,
    /// Each definition as fitted to the sorts of some arguments.
    definitions: FxHashMap<(Name, Vec<Sort>), Arc<Definition>>,
}

impl Fitter {
    fn sort_of(&self, term: &Term) -> Sort {
        let sort = on_deep_stack(|| symbols_as_variables(term).sort_with(&self.sorts, Sort::NATURAL));
        if self.has_ordinals { sort } else { sort.without(Sort::INFINITE) }
    }

    fn fit(&mut self, term: &Term) -> Term {
        let outer = self.sorts.len();
        let kind = match term.kind() {
            TermKind::Quantified(quantifier, binder, body) => {
                TermKind::Quantified(*quantifier, self.enter(binder, body), self.fit(body))
            }
            TermKind::Least(binder, body) => TermKind::Least(self.enter(binder, body), self.fit(body)),
            TermKind::Comprehension(shape, item, clauses) => {
                let clauses = clauses.iter().map(|clause| self.enter_clause(clause)).collect();
                TermKind::Comprehension(*shape, self.fit(item), clauses)
            }
            TermKind::Defined(definition, arguments) => {
                let arguments: Vec<Term> = arguments.iter().map(|argument| self.fit(argument)).collect();
                TermKind::Defined(self.fit_definition(definition, &arguments), arguments)
            }
            TermKind::Call(Function::Max, of)
                if let [heaps] = &of[..]
                    && self.may_be_no_heaps(heaps) =>
            {
                let zero = Term::new(TermKind::Collection(Shape::List, vec![Term::int(0)]));
                let heaps = match heaps.kind() {
                    TermKind::Comprehension(_, item, clauses) => Term::spanning(
                        TermKind::Comprehension(Shape::List, item.clone(), clauses.clone()),
                        heaps.span(),
                    ),
                    _ => heaps.clone(),
                };
                TermKind::Call(Function::Max, vec![self.fit(&heaps).plus(&zero)])
            }
            _ => return term.map_children(|child| self.fit(child)),
        };
        self.sorts.truncate(outer);
        Term::spanning(kind, term.span())
    }

    /// Whether it is a variable that ranges over lists of naturals, or such a list that is made from one.
    fn may_be_no_heaps(&self, term: &Term) -> bool {
        let is_heaps = |term: &Term| self.sort_of(term) == Sort::LIST.holding([Sort::NATURAL]);
        match term.kind() {
            TermKind::Var(_) => is_heaps(term),
            TermKind::Comprehension(_, _, clauses) => {
                self.sort_of(term).members().fits(Sort::NATURAL)
                    && clauses.first().is_some_and(|first| self.may_be_no_heaps(first.term()))
            }
            TermKind::Call(Function::Sorted, of) => matches!(&of[..], [heaps] if self.may_be_no_heaps(heaps)),
            TermKind::Binary(Operator::Add, a, b) => self.may_be_no_heaps(a) && self.may_be_no_heaps(b),
            _ => false,
        }
    }

    /// Fits a binder, and moves into its scope. What lies above an ordinal is an ordinal.
    fn enter(&mut self, Binder { pattern, range }: &Binder, body: &Term) -> Binder {
        let is_infinite = |low: &Term| self.sort_of(low).may_be(Sort::INFINITE);
        let range = match range {
            Range::Naturals if lower_bound(body).is_some_and(is_infinite) => Range::Ordinals,
            _ => self.fit_range(range),
        };
        pattern.bind(range.sort(|bound| self.sort_of(bound)), &mut self.sorts);
        Binder { pattern: pattern.clone(), range }
    }

    fn enter_clause(&mut self, clause: &Clause) -> Clause {
        let term = self.fit(clause.term());
        let Clause::For(pattern, _) = clause else { return Clause::If(term) };
        pattern.bind(self.sort_of(&term).members(), &mut self.sorts);
        Clause::For(pattern.clone(), term)
    }

    fn fit_range(&mut self, range: &Range) -> Range {
        let range = range.map(|bound| self.fit(bound));
        let Range::In(members) = &range else { return range };
        let (zero, top) = match members.kind() {
            TermKind::Binary(Operator::Range, zero, top) if is_supplied(zero) => match top.kind() {
                TermKind::Call(Function::Floor, written) if is_supplied(top) => (zero, &written[0]),
                _ => (zero, top),
            },
            _ => return range,
        };
        let floor = supplied(TermKind::Call(Function::Floor, vec![top.clone()]), zero.span());
        let (sort, one) = (self.sort_of(top), Term::int(1));
        match (sort.may_be(Sort::INFINITE), sort.may_be(Sort::FRACTION)) {
            (false, false) => range.clone(),
            (false, true) => {
                Range::In(Term::spanning(TermKind::Binary(Operator::Range, zero.clone(), floor), members.span()))
            }
            (true, false) => Range::Below(supplied(TermKind::Binary(Operator::Add, top.clone(), one), zero.span())),
            (true, true) => Range::Below(top.below(&Term::literal(Ordinal::omega())).choose(&floor, top).plus(&one)),
        }
    }

    fn fit_definition(&mut self, definition: &Arc<Definition>, arguments: &[Term]) -> Arc<Definition> {
        let sorts: Vec<Sort> = arguments.iter().map(|argument| self.sort_of(argument)).collect();
        if !Sort::union(sorts.iter().copied()).may_hold(Sort::FRACTION | Sort::INFINITE | Sort::LIST) {
            return definition.clone();
        }
        let key = (definition.name.clone(), sorts);
        if let Some(fitted) = self.definitions.get(&key) {
            return fitted.clone();
        }
        let Definition { name, parameters, body } = &**definition;
        let outer = std::mem::replace(&mut self.sorts, parameters.iter().cloned().zip(key.1.iter().copied()).collect());
        let fitted = self.fit(body);
        self.sorts = outer;
        // Definitions are told apart by name.
        let renamed =
            || Arc::new(Definition { name: Name::fresh(name), parameters: parameters.clone(), body: fitted.clone() });
        self.definitions.entry(key).or_insert(if fitted == *body { definition.clone() } else { renamed() }).clone()
    }
}

/// The t of a binder that was written `k > t` or `k >= t`, given its body.
fn lower_bound(body: &Term) -> Option<&Term> {
    let TermKind::Binary(Operator::And | Operator::Implies, condition, _) = body.kind() else { return None };
    let TermKind::Binary(_, _, low) = condition.kind() else { return None };
    is_supplied(condition).then_some(low)
}

fn symbols_as_variables(term: &Term) -> Term {
    if let TermKind::Symbol(name, _) = term.kind() { Term::var(name) } else { term.map_children(symbols_as_variables) }
}
