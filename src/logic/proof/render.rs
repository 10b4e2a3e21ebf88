//! The kernel's expressions back to terms, to be printed or evaluated.

use std::sync::Arc;

use indexmap::IndexSet;
use rustc_hash::FxHashSet;

use super::kernel::{Expr, Head, Sort, Store};
use super::literals::spelt;
use crate::language::term::{Definition, Function, GameTerm, Operator, Quantifier, Range, Term, TermKind};
use crate::language::value::{Name, Value, brief};
use crate::meter::on_deep_stack;

/// The distinct subterms of these expressions, each before its operands.
pub(super) fn subterms(store: &Store, roots: &[Expr]) -> IndexSet<Expr> {
    let (mut seen, mut pending) = (IndexSet::new(), Vec::from_iter(roots.iter().rev().copied()));
    while let Some(expr) = pending.pop() {
        if seen.insert(expr) {
            pending.extend(store[expr].arguments.iter().rev());
        }
    }
    seen
}

/// Whether an expression has a value of its own, as it uses no declared symbol or sort.
pub(super) fn is_built_in(store: &Store, expr: Expr) -> bool {
    subterms(store, &[expr]).into_iter().all(|part| match store.head(part) {
        Head::Declared(operation, _) => !matches!(operation.kind(), TermKind::Symbol(..)),
        Head::Quantified(_, sort) => !matches!(sort, Sort::Declared(_)),
        _ => !matches!(store[part].sort, Sort::Declared(_)),
    })
}

/// Whether a position is plainly winning or losing. One that may be drawn or partisan can be neither.
pub(super) fn is_decisive(position: &Term) -> bool {
    match position.kind() {
        TermKind::Position(GameTerm::Fixed(game), _) => game.is_impartial(),
        TermKind::Position(..) => true,
        TermKind::Literal(Value::Position(position)) => position.is_impartial(),
        TermKind::Binary(Operator::Add, a, b) => is_decisive(a) && is_decisive(b),
        TermKind::Call(Function::Misere, inner) => is_decisive(&inner[0]),
        TermKind::Defined(definition, _) => is_decisive(&definition.body),
        _ => false,
    }
}

/// A term's own operation, as the kernel holds it: with 0 for each operand.
pub(super) fn placeholders(term: &Term) -> Term {
    term.map_children(|_| Term::int(0))
}

/// A closed expression as a term. Bound variables are renamed where they would hide another name.
pub(super) fn render(store: &Store, expr: Expr) -> Term {
    let taken = subterms(store, &[expr]).into_iter().filter_map(|part| match store.head(part) {
        Head::Variable(variable) => Some(variable.name().clone()),
        Head::Declared(operation, _) => match operation.kind() {
            TermKind::Symbol(name, _) => Some(name.clone()),
            TermKind::Defined(definition, _) => Some(definition.name.to_string().into()),
            _ => None,
        },
        Head::Literal(Value::Node(name)) => Some(name.clone()),
        _ => None,
    });
    Renderer { store, taken: taken.collect(), bound: Vec::new() }.term(expr)
}

/// Prints statements in the words of an exercise and of its student.
pub(super) struct Printer {
    pub says_winning: bool,
    pub abbreviations: Vec<Arc<Definition>>,
}

impl Printer {
    pub fn in_full(&self, term: &Term) -> String {
        on_deep_stack(|| self.arranged(term, Term::to_string).to_string())
    }

    pub fn term(&self, term: &Term) -> String {
        on_deep_stack(|| brief(self.arranged(term, |part| brief(part))))
    }

    pub fn expr(&self, store: &Store, expr: Expr) -> String {
        self.term(&render(store, expr))
    }

    fn arranged(&self, term: &Term, show: fn(&Term) -> String) -> Term {
        bracketed(&abbreviated(term, self.says_winning, &self.abbreviations), show)
    }
}

/// A term for printing only, with brackets in `(x ⊕ y) ⊕ z`: a proof may not take them as idle.
fn bracketed(term: &Term, show: fn(&Term) -> String) -> Term {
    let term = term.map_children(|child| bracketed(child, show));
    match term.kind() {
        TermKind::Binary(Operator::Xor, left, right) if matches!(left.kind(), TermKind::Binary(Operator::Xor, ..)) => {
            Term::var(&format!("({})", show(left)).into()).binary(Operator::Xor, right)
        }
        _ => term,
    }
}

/// A term for printing only, with `winning` if that word is in use, and with these abbreviations.
fn abbreviated(term: &Term, says_winning: bool, abbreviations: &[Arc<Definition>]) -> Term {
    let again = |term: &Term| abbreviated(term, says_winning, abbreviations);
    for definition in abbreviations {
        let mut arguments = vec![None; definition.parameters.len()];
        if matches(&definition.body, term, &definition.parameters, &[], &mut arguments)
            && let Some(arguments) = arguments.iter().map(|argument| argument.as_ref().map(again)).collect()
        {
            return Term::new(TermKind::Defined(definition.clone(), arguments));
        }
    }
    let term = term.map_children(again);
    match term.kind() {
        TermKind::Not(inner)
            if says_winning
                && let TermKind::Call(Function::Losing, position) = inner.kind()
                && is_decisive(&position[0]) =>
        {
            Term::call(Function::Winning, position.clone())
        }
        _ => term,
    }
}

/// Whether `term` is `pattern` with some `arguments` for its `parameters`. No argument mentions a name that is `bound`.
fn matches(pattern: &Term, term: &Term, parameters: &[Name], bound: &[Name], arguments: &mut [Option<Term>]) -> bool {
    if let Some(index) = parameters.iter().position(|name| pattern.as_variable() == Some(name) && !bound.contains(name))
    {
        return !bound.iter().any(|name| term.mentions(name))
            && arguments[index].get_or_insert_with(|| term.clone()) == term;
    }
    let (pattern, term) = (&spelt(pattern), &spelt(term));
    let inner = match pattern.kind() {
        TermKind::Quantified(_, binder, _) => [bound, &binder.pattern.names()].concat(),
        _ => bound.to_vec(),
    };
    // To a proof, `k <= t` is neither `k in 0..t` nor `k < t + 1`.
    let is_of_bound = |part: &Term| {
        part.is_supplied() && matches!(part.kind(), TermKind::Literal(_) | TermKind::Binary(Operator::Add, ..))
    };
    let children = pattern.kind().children();
    let mut pairs = children.iter().zip(term.kind().children()).enumerate();
    placeholders(pattern) == placeholders(term)
        && is_of_bound(pattern) == is_of_bound(term)
        && pairs.all(|(place, (pattern, term))| {
            // A quantifier's body is its last child.
            matches(pattern, term, parameters, if place + 1 == children.len() { &inner } else { bound }, arguments)
        })
}

struct Renderer<'a> {
    store: &'a Store,
    taken: FxHashSet<Name>,
    bound: Vec<Name>,
}

impl Renderer<'_> {
    fn term(&mut self, expr: Expr) -> Term {
        let (head, operands) = self.store.parts(expr);
        let operator = match head {
            Head::Bound(index, _) => return Term::var(&self.bound[self.bound.len() - 1 - index]),
            Head::Variable(variable) => return Term::var(variable.name()),
            Head::Literal(value) => return Term::literal(value.clone()),
            Head::Builtin(operation) | Head::Declared(operation, _) => {
                let mut operands = operands.iter();
                return operation.map_children(|blank| operands.next().map_or(blank.clone(), |&next| self.term(next)));
            }
            Head::Quantified(quantifier, sort) => return self.quantified(expr, *quantifier, sort),
            Head::Not => match self.store.parts(operands[0]) {
                (Head::Equal, sides) => return self.joined(Operator::NotEqual, sides),
                _ => return self.term(operands[0]).negated(),
            },
            Head::And => Operator::And,
            Head::Or => Operator::Or,
            Head::Implies => Operator::Implies,
            Head::Iff => Operator::Iff,
            Head::Equal => Operator::Equal,
            Head::Less => Operator::Less,
            Head::AtMost => Operator::LessOrEqual,
        };
        self.joined(operator, operands)
    }

    fn joined(&mut self, operator: Operator, operands: &[Expr]) -> Term {
        // Short runs lean left, which prints without brackets; the whole stays shallow.
        let terms: Vec<Term> = operands.iter().map(|&operand| self.term(operand)).collect();
        let runs = terms.chunks(32).filter_map(|run| run.iter().cloned().reduce(|a, b| a.binary(operator, &b)));
        Term::joined(operator, &runs.collect::<Vec<_>>()).expect("a connective or relation has operands")
    }

    fn quantified(&mut self, expr: Expr, quantifier: Quantifier, sort: &Sort) -> Term {
        let node = &self.store[expr];
        let mut name = node.spelling.as_ref().map_or("x".into(), |spelling| spelling.name.clone());
        while self.taken.contains(&name) || self.bound.contains(&name) {
            name = format!("{name}'").into();
        }
        self.bound.push(name.clone());
        let (range, body) = match self.limit(expr, quantifier, sort) {
            Some((limit, body)) => (Range::Below(self.term(limit)), self.term(body)),
            None => (sort.range(), self.term(node.arguments[0])),
        };
        self.bound.pop();
        Term::quantified(quantifier, &name, range, body)
    }

    /// The limit and the body of what was written as `forall x < limit: body`.
    fn limit(&self, expr: Expr, quantifier: Quantifier, sort: &Sort) -> Option<(Expr, Expr)> {
        let store = self.store;
        store[expr].spelling.as_ref().filter(|spelling| spelling.bounded && quantifier == Quantifier::Forall)?;
        let (Head::Implies, &[bound, body]) = store.parts(store[expr].arguments[0]) else { return None };
        let (Head::Less, &[_, limit]) = store.parts(bound) else { return None };
        (store[limit].sort == *sort).then_some((limit, body))
    }
}
