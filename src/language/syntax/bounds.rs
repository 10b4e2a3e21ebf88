//! Fits each binder's bound to the values that it can take.
//!
//! The parser reads `k <= t` as `k in 0..t`, and `k > t` as a natural k with a condition. That is right when t is an
//! integer, which often cannot be told until the whole text is read, or the question's `for`, or a definition's use.
//! So it marks those readings, and this pass corrects them where t may be a fraction or infinite.
//!
//! A name above a bound is an ordinal if the bound is written as one. Sorts can only say that any other bound *may* be
//! infinite, so there the term itself asks whether it is. No range rests on a guess.
//!
//! It also makes `max(heaps)` 0 where there are no heaps, as anyone who writes it means.
//!
//! A term is fitted again when its names turn out to take more values, so each fitting starts from what was written.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::SyntaxError;
use super::error::quoted;
use crate::language::term::{
    Binder, Clause, Definition, Function, Operator, Pattern, Range, Shape, Span, Term, TermKind, Variable,
};
use crate::language::value::{GameId, Name, Ordinal, Sort};
use crate::meter::on_deep_stack;

/// The operand of a `max` may be written twice, which doubles it at each level.
const LARGEST_COPIED: u64 = 10_000;

type Fitted<T = Term> = Result<T, SyntaxError>;

/// Marks a part of a bound that was supplied at this place, such as the `0` of `k <= t`. No written term is empty.
pub(super) fn supplied(kind: TermKind, place: Span) -> Term {
    Term::spanning(kind, Span { start: place.end, end: place.end })
}

/// Whether it is an operation that fitting has put in to give `max` of no heaps its value.
pub(super) fn is_added_to_max(term: &Term) -> bool {
    match term.kind() {
        TermKind::If(_, zero, _) => zero.is_supplied(),
        TermKind::Binary(Operator::Add, _, zero) => {
            zero.is_supplied() && matches!(zero.kind(), TermKind::Collection(..))
        }
        TermKind::Binary(Operator::Equal, count, _) => is_added_to_max(count) && count.is_supplied(),
        kind => matches!(kind, TermKind::Call(Function::Count | Function::Sorted, _)) && term.is_supplied(),
    }
}

/// The t of a binder that was written `k <= t` and is read as `k < t + 1`.
pub(crate) fn written_top(range: &Range) -> Option<&Term> {
    let Range::Below(limit) = range else { return None };
    let TermKind::Binary(Operator::Add, top, _) = limit.kind() else { return None };
    limit.is_supplied().then_some(top)
}

/// The t of a binder that was written `k <= t`, however it is read.
pub(super) fn top(range: &Range) -> Option<&Term> {
    let Range::In(members) = range else { return written_top(range) };
    let TermKind::Binary(Operator::Range, zero, top) = members.kind() else { return None };
    zero.is_supplied().then(|| match top.kind() {
        TermKind::Call(Function::Floor, written) if top.is_supplied() => &written[0],
        _ => top,
    })
}

/// The term with its bounds fitted. A free variable or symbol that is not among the `sorts` is natural.
pub(crate) fn fit_bounds(term: &Term, sorts: &[(Name, Sort)]) -> Fitted {
    let takes_maximum = |term: &Term| matches!(term.kind(), TermKind::Call(Function::Max, of) if of.len() == 1);
    if term.find(|term| term.is_supplied() || takes_maximum(term)).is_none() {
        return Ok(term.clone());
    }
    let is_over_ordinals = |term: &Term| matches!(term.kind(), TermKind::Quantified(_, binder, _) | TermKind::Least(binder, _) if binder.range == Range::Ordinals);
    let has_ordinals = sorts.iter().any(|(_, sort)| sort.may_hold(Sort::INFINITE))
        || term.find_source_of(Sort::INFINITE).or_else(|| term.find(is_over_ordinals)).is_some()
        || term.find_game(GameId::reaches_ordinals).is_some();
    on_deep_stack(|| Fitter { sorts: sorts.to_vec(), has_ordinals, definitions: FxHashMap::default() }.fit(term))
}

/// Fits each variable's range to those before it.
pub(crate) fn fit_ranges(variables: &mut [Variable]) -> Fitted<()> {
    for place in 0..variables.len() {
        let mut fitter = Fitter::among(sorts_of(&variables[..place]));
        variables[place].range = on_deep_stack(|| fitter.fit_range(&variables[place].range))?;
    }
    Ok(())
}

/// The sorts with which these variables stand in bounds.
pub(crate) fn sorts_of(variables: &[Variable]) -> Vec<(Name, Sort)> {
    let mut fitter = Fitter::among(Vec::new());
    variables.iter().for_each(|Variable { name, range }| fitter.bind(&Pattern::Name(name.clone()), range));
    fitter.sorts
}

/// The sort with which a name for this term stands in bounds.
pub(crate) fn sort_of_name_for(term: &Term, sorts: &[(Name, Sort)]) -> Sort {
    Fitter::among(sorts.to_vec()).sort_of_name_for(term)
}

/// The sort of a variable that may be infinite, and yet was not written as an ordinal. It is some number.
fn unsure(sort: Sort) -> Sort {
    if sort.may_hold(Sort::INFINITE) { sort | Sort::NEGATIVE } else { sort }
}

struct Fitter {
    sorts: Vec<(Name, Sort)>,
    /// Whether anything brings an ordinal in. Sorts alone cannot tell that a position's options are finite.
    has_ordinals: bool,
    /// Each definition as fitted to the sorts of some arguments.
    definitions: FxHashMap<(Name, Vec<Sort>), Arc<Definition>>,
}

impl Fitter {
    fn among(sorts: Vec<(Name, Sort)>) -> Fitter {
        Fitter { sorts, has_ordinals: true, definitions: FxHashMap::default() }
    }

    fn sort_of(&self, term: &Term) -> Sort {
        let sort = on_deep_stack(|| symbols_as_variables(term).sort_with(&self.sorts, Sort::NATURAL));
        if self.has_ordinals { sort } else { sort.without(Sort::INFINITE) }
    }

    fn sort_of_name_for(&self, term: &Term) -> Sort {
        if self.is_ordinal(term) { self.sort_of(term) } else { unsure(self.sort_of(term)) }
    }

    /// Its variables and symbols that may be infinite, each with whether it was written as an ordinal.
    fn infinite_names(&self, term: &Term) -> Vec<(Name, bool)> {
        let names = on_deep_stack(|| symbols_as_variables(term).free_variables()).into_iter();
        let sorted = names.map(|name| (self.sort_of(&Term::var(&name)), name));
        let infinite = sorted.filter(|(sort, _)| sort.may_hold(Sort::INFINITE));
        infinite.map(|(sort, name)| (name, !sort.may_be(Sort::NEGATIVE))).collect()
    }

    /// Whether it is written as an ordinal, or as a collection of them.
    fn is_ordinal(&self, term: &Term) -> bool {
        on_deep_stack(|| is_made_from_omega(term)) || self.infinite_names(term).iter().any(|(_, is_sure)| *is_sure)
    }

    fn fit(&mut self, term: &Term) -> Fitted {
        let outer = self.sorts.len();
        let kind = match term.kind() {
            TermKind::Quantified(quantifier, binder, body) => {
                let (binder, body) = self.enter(binder, body)?;
                TermKind::Quantified(*quantifier, binder, body)
            }
            TermKind::Least(binder, body) => {
                let (binder, body) = self.enter(binder, body)?;
                TermKind::Least(binder, body)
            }
            TermKind::Comprehension(shape, item, clauses) => {
                let clauses = clauses.iter().map(|clause| self.enter_clause(clause)).collect::<Fitted<_>>()?;
                TermKind::Comprehension(*shape, self.fit(item)?, clauses)
            }
            TermKind::Defined(definition, arguments) => {
                let arguments = arguments.iter().map(|argument| self.fit(argument)).collect::<Fitted<Vec<_>>>()?;
                let fitted = self.fit_definition(definition, &arguments);
                TermKind::Defined(fitted.map_err(|error| SyntaxError { span: term.span(), ..error })?, arguments)
            }
            TermKind::Call(Function::Max, of) if let [heaps] = &of[..] => {
                let heaps = match heaps.kind() {
                    TermKind::Binary(Operator::Add, written, zero) if zero.is_supplied() => written,
                    _ => heaps,
                };
                if !self.may_be_no_heaps(heaps) {
                    return Ok(Term::spanning(TermKind::Call(Function::Max, vec![self.fit(heaps)?]), term.span()));
                }
                let zero = supplied(TermKind::Collection(Shape::List, vec![Term::int(0)]), term.span());
                let heaps = match heaps.kind() {
                    TermKind::Comprehension(_, item, clauses) => Term::spanning(
                        TermKind::Comprehension(Shape::List, item.clone(), clauses.clone()),
                        heaps.span(),
                    ),
                    _ => heaps.clone(),
                };
                let (are_naturals, heaps) =
                    (self.sort_of(&heaps).fits(Sort::LIST.holding([Sort::NATURAL])), self.fit(&heaps)?);
                if !are_naturals {
                    if heaps.size() > LARGEST_COPIED {
                        return Err(SyntaxError::new(term.span(), "the `max`es here are nested too deeply"));
                    }
                    // The operand may be a lone number, which `sorted` takes as `max` does.
                    let entries = match self.sort_of(&heaps).must_be(Sort::LIST) {
                        true => heaps.clone(),
                        false => supplied(TermKind::Call(Function::Sorted, vec![heaps.clone()]), term.span()),
                    };
                    let count = supplied(TermKind::Call(Function::Count, vec![entries]), term.span());
                    let is_empty = count.equals(&Term::int(0));
                    let most = Term::spanning(TermKind::Call(Function::Max, vec![heaps]), term.span());
                    let zero = supplied(Term::int(0).kind().clone(), term.span());
                    return Ok(Term::spanning(TermKind::If(is_empty, zero, most), term.span()));
                }
                TermKind::Call(Function::Max, vec![heaps.plus(&zero)])
            }
            TermKind::If(_, zero, most) if zero.is_supplied() && *zero == Term::int(0) => return self.fit(most),
            TermKind::Binary(operator, subject, top)
                if let Some(name) = subject.as_variable().filter(|_| subject.is_supplied())
                    && self.reaches_past(subject, *operator, top) =>
            {
                let message = format!("{} could be a natural, or anything within this bound", quoted(name));
                let help = "give its range first, as in `a < ω^2, b < a, b > 0` or `a in ordinal, a > 0`";
                return Err(SyntaxError::new(term.span(), message).with_help(help));
            }
            _ => return term.try_map_children(|child| self.fit(child)),
        };
        self.sorts.truncate(outer);
        Ok(Term::spanning(kind, term.span()))
    }

    /// Whether a name that its lower bound has made a natural has a later bound that lets in more.
    fn reaches_past(&self, name: &Term, operator: Operator, top: &Term) -> bool {
        let admitted = match operator {
            Operator::In => self.sort_of(top).members(),
            Operator::Less => Range::Below(top.clone()).sort(|top| self.sort_of(top)),
            _ => self.sort_of(top) & Sort::INFINITE,
        };
        self.sort_of(name).fits(Sort::NATURAL) && admitted.may_be(Sort::INFINITE | Sort::FRACTION)
    }

    /// Whether it is a name for a list, or a list that is made from one.
    fn may_be_no_heaps(&self, term: &Term) -> bool {
        let is_heaps = |sort: Sort| sort.may_be(Sort::LIST) && !sort.may_be(Sort::SET | Sort::TUPLE);
        match term.kind() {
            TermKind::Var(_) => is_heaps(self.sort_of(term)),
            TermKind::Comprehension(_, _, clauses) => {
                clauses.first().is_some_and(|first| self.may_be_no_heaps(first.term()))
            }
            TermKind::Call(Function::Sorted, of) => matches!(&of[..], [heaps] if self.may_be_no_heaps(heaps)),
            TermKind::Binary(Operator::Add, a, b) => self.may_be_no_heaps(a) && self.may_be_no_heaps(b),
            _ => false,
        }
    }

    /// Fits a binder, and then its body in its scope.
    fn enter(&mut self, Binder { pattern, range }: &Binder, body: &Term) -> Fitted<(Binder, Term)> {
        let binder = |range| Binder { pattern: pattern.clone(), range };
        let Some(LowerBound { connective, condition, name, low, rest }) =
            lower_bound(body).filter(|bound| self.sort_of(bound.low).may_be(Sort::INFINITE))
        else {
            let range = self.fit_range(range)?;
            // The body of a quantifier over the integers is also run at a negative value that an answer gives.
            match body.kind() {
                TermKind::Binary(Operator::And | Operator::Or, ..) if body.is_supplied() => {
                    pattern.bind(Sort::INTEGER, &mut self.sorts)
                }
                _ => self.bind(pattern, &range),
            }
            return Ok((binder(range), self.fit(body)?));
        };
        let is_ordinal = self.is_ordinal(low);
        if let Some((other, _)) = self.infinite_names(low).first().filter(|_| !is_ordinal) {
            let (name, other) = (name.to_string(), quoted(other));
            let message = format!("{} could be a natural or an ordinal, since {other} may be infinite", quoted(&name));
            let help = format!("write `{name} in nat` or `{name} in ordinal`, and the bound as a condition");
            return Err(SyntaxError::new(low.span(), message).with_help(help));
        }
        let (mut condition, omega) = (self.fit(condition)?, Term::literal(Ordinal::omega()));
        if !is_ordinal {
            let is_alike = name.below(&omega).binary(Operator::Or, &condition.kind().children()[1].at_least(&omega));
            condition = supplied(TermKind::Binary(Operator::And, condition.clone(), is_alike), condition.span());
        }
        pattern.bind(if is_ordinal { Sort::ORDINAL } else { unsure(Sort::ORDINAL) }, &mut self.sorts);
        let body = Term::spanning(TermKind::Binary(connective, condition, self.fit(rest)?), body.span());
        Ok((binder(Range::Ordinals), body))
    }

    fn bind(&mut self, pattern: &Pattern, range: &Range) {
        let (sort, first) = (range.sort(|bound| self.sort_of(bound)), self.sorts.len());
        let is_sure = matches!(pattern, Pattern::Name(_)) && range.bound().is_none_or(|bound| self.is_ordinal(bound));
        pattern.bind(sort, &mut self.sorts);
        self.sorts[first..].iter_mut().filter(|_| !is_sure).for_each(|(_, sort)| *sort = unsure(*sort));
    }

    fn enter_clause(&mut self, clause: &Clause) -> Fitted<Clause> {
        let term = self.fit(clause.term())?;
        let Clause::For(pattern, _) = clause else { return Ok(Clause::If(term)) };
        self.bind(pattern, &Range::In(term.clone()));
        Ok(Clause::For(pattern.clone(), term))
    }

    fn fit_range(&mut self, range: &Range) -> Fitted<Range> {
        let Some(bound) = range.bound() else { return Ok(range.clone()) };
        let bound = self.fit(bound)?;
        Ok(self.fit_top(range.map(|_| bound)))
    }

    /// Corrects a range that was written `k <= t`.
    fn fit_top(&self, range: Range) -> Range {
        let (Some(members), Some(top)) = (range.bound(), top(&range)) else { return range };
        let zero = match &range {
            Range::In(_) => members.kind().children()[0],
            _ if self.sort_of(top).may_be(Sort::INFINITE) => members,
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

    fn fit_definition(&mut self, definition: &Arc<Definition>, arguments: &[Term]) -> Fitted<Arc<Definition>> {
        let sorts: Vec<Sort> = arguments.iter().map(|argument| self.sort_of_name_for(argument)).collect();
        // Its body was fitted to naturals.
        if sorts.iter().all(|sort| sort.fits(Sort::NATURAL)) {
            return Ok(definition.clone());
        }
        let key = (definition.name.clone(), sorts);
        if let Some(fitted) = self.definitions.get(&key) {
            return Ok(fitted.clone());
        }
        let Definition { name, parameters, body } = &**definition;
        let outer = std::mem::replace(&mut self.sorts, parameters.iter().cloned().zip(key.1.iter().copied()).collect());
        let fitted = self.fit(body)?;
        self.sorts = outer;
        // Definitions are told apart by name, and a proof must find the same one in each of its lines.
        let renamed = || {
            Arc::new(Definition { name: name.variant(&fitted), parameters: parameters.clone(), body: fitted.clone() })
        };
        Ok(self.definitions.entry(key).or_insert(if fitted == *body { definition.clone() } else { renamed() }).clone())
    }
}

/// The body of a binder that was written `name > low` or `name >= low`.
struct LowerBound<'a> {
    connective: Operator,
    /// As it was written, without what an earlier fitting added.
    condition: &'a Term,
    name: &'a Term,
    low: &'a Term,
    rest: &'a Term,
}

fn lower_bound(body: &Term) -> Option<LowerBound<'_>> {
    let &TermKind::Binary(connective @ (Operator::And | Operator::Implies), ref guard, ref rest) = body.kind() else {
        return None;
    };
    let condition = if let TermKind::Binary(Operator::And, written, _) = guard.kind() { written } else { guard };
    let TermKind::Binary(_, name, low) = condition.kind() else { return None };
    guard.is_supplied().then_some(LowerBound { connective, condition, name, low, rest })
}

/// Whether it is an infinite constant, or is made from one by ordinal arithmetic, or lists such a term.
fn is_made_from_omega(term: &Term) -> bool {
    match term.kind() {
        TermKind::Literal(value) => Sort::of(value).may_hold(Sort::INFINITE) && value.games().is_empty(),
        TermKind::Defined(definition, _) => is_made_from_omega(&definition.body),
        TermKind::Binary(Operator::Add | Operator::Multiply | Operator::Power, ..) | TermKind::Collection(..) => {
            term.kind().children().into_iter().any(is_made_from_omega)
        }
        _ => false,
    }
}

fn symbols_as_variables(term: &Term) -> Term {
    if let TermKind::Symbol(name, _) = term.kind() { Term::var(name) } else { term.map_children(symbols_as_variables) }
}
