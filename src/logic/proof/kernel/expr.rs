//! Terms and formulas, each stored once.
//!
//! Bound variables are de Bruijn indices, so substitution cannot capture. Two formulas that differ
//! only in bound names, or in the order within `and`, `or` and `=`, are the same [`Expr`].

use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;
use smallvec::{SmallVec, smallvec};

use super::variable::Variable;
use super::{Refusal, Signature, Sort};
use crate::language::term::{Function, Operator, Quantifier, Term, TermKind};
use crate::language::value::{GameId, Name, Value};
use crate::meter::{Meter, Spent};

/// How deeply quantifiers may nest: one for each bit of [`Node::loose`].
pub(in crate::logic::proof) const MAX_BINDERS: usize = 63;
const NODE_BYTES: u64 = 200;
/// No larger term is walked without a budget.
const LARGEST_INSPECTED: u64 = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(in crate::logic::proof) struct Expr(u32);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(in crate::logic::proof) enum Head {
    /// The variable of the quantifier that lies this many others further out.
    Bound(usize, Sort),
    Variable(Variable),
    Literal(Value),
    /// An operation of the language, as a term whose operands are placeholders.
    Builtin(Term),
    /// Likewise, a symbol or a definition.
    Declared(Term, Arc<Signature>),
    Not,
    And,
    Or,
    Implies,
    Iff,
    Equal,
    Less,
    AtMost,
    Quantified(Quantifier, Sort),
}

/// How a quantifier was first written, which has no bearing on its meaning.
#[derive(Clone, Debug)]
pub(in crate::logic::proof) struct Spelling {
    pub name: Name,
    /// Its body begins with the condition that a bound abbreviates.
    pub bounded: bool,
}

#[derive(Clone, Debug)]
pub(in crate::logic::proof) struct Node {
    head: usize,
    /// In the order first written.
    pub arguments: SmallVec<[Expr; 4]>,
    pub sort: Sort,
    /// Bit i is set when `Bound(i)` occurs free.
    pub loose: u64,
    /// Nodes in the tree, with repeats.
    pub size: u64,
    pub has_quantifier: bool,
    pub spelling: Option<Spelling>,
}

/// An operation with its operands, in an order that does not depend on how they were written.
pub(in crate::logic::proof) type Key<T> = (usize, SmallVec<[T; 4]>);

/// Formulas with the truth values that they may take. At least one must take its value.
pub(in crate::logic::proof) type Alternatives = SmallVec<[(Expr, bool); 4]>;

#[derive(Clone, Debug, Default)]
pub(in crate::logic::proof) struct Store {
    heads: IndexSet<Head, FxBuildHasher>,
    nodes: IndexMap<Key<Expr>, Node, FxBuildHasher>,
}

impl std::ops::Index<Expr> for Store {
    type Output = Node;

    fn index(&self, expr: Expr) -> &Node {
        &self.nodes[expr.0 as usize]
    }
}

impl Store {
    pub fn head(&self, expr: Expr) -> &Head {
        &self.heads[self[expr].head]
    }

    pub fn parts(&self, expr: Expr) -> (&Head, &[Expr]) {
        (self.head(expr), &self[expr].arguments)
    }

    pub fn is_statement(&self, expr: Expr) -> bool {
        self[expr].loose == 0 && self[expr].sort == Sort::Bool
    }

    pub fn truth(&mut self, truth: bool) -> Expr {
        self.apply(Head::Literal(truth.into()), &[])
    }

    pub fn numeral(&mut self, n: i64) -> Expr {
        self.apply(Head::Literal(Value::Int(n)), &[])
    }

    /// An arithmetical operation.
    pub fn operate(&mut self, operator: Operator, operands: [Expr; 2]) -> Expr {
        self.apply(Head::Builtin(Term::int(0).binary(operator, &Term::int(0))), &operands)
    }

    pub fn apply(&mut self, head: Head, arguments: &[Expr]) -> Expr {
        let head = self.heads.insert_full(head).0;
        self.build(head, arguments, None)
    }

    pub fn quantify(&mut self, quantifier: Quantifier, sort: Sort, spelling: Spelling, body: Expr) -> Expr {
        let head = self.heads.insert_full(Head::Quantified(quantifier, sort)).0;
        self.build(head, &[body], Some(spelling))
    }

    /// The key of `expr`'s operation over other operands.
    pub fn key<T: Ord>(&self, expr: Expr, operands: impl IntoIterator<Item = T>) -> Key<T> {
        self.key_of(self[expr].head, operands.into_iter().collect())
    }

    pub fn is_unordered(&self, expr: Expr) -> bool {
        self.heads[self[expr].head].is_unordered()
    }

    fn key_of<T: Ord>(&self, head: usize, mut operands: SmallVec<[T; 4]>) -> Key<T> {
        if self.heads[head].is_unordered() {
            operands.sort_unstable();
        }
        (head, operands)
    }

    fn build(&mut self, head: usize, written: &[Expr], spelling: Option<Spelling>) -> Expr {
        let flat = matches!(self.heads[head], Head::And | Head::Or);
        let mut arguments = SmallVec::new();
        for &argument in written {
            if flat && self[argument].head == head {
                arguments.extend_from_slice(&self[argument].arguments);
            } else {
                arguments.push(argument);
            }
        }
        if let (true, &[only]) = (flat, &arguments[..]) {
            return only;
        }
        let key = self.key_of(head, arguments.clone());
        if let Some(index) = self.nodes.get_index_of(&key) {
            return Expr(index as u32);
        }
        let below = || arguments.iter().map(|&argument| &self[argument]);
        let sorts: SmallVec<[&Sort; 4]> = below().map(|node| &node.sort).collect();
        let loose = below().fold(0, |loose, node| loose | node.loose);
        let (sort, loose) = match &self.heads[head] {
            Head::Bound(index, sort) => (sort.clone(), 1 << index),
            Head::Variable(variable) => (variable.sort().clone(), 0),
            Head::Literal(value) => (Sort::of_value(value), 0),
            Head::Builtin(operation)
                if matches!(operation.kind(), TermKind::Call(Function::Grundy, _))
                    && arguments.iter().all(|&position| self.is_finite_position(position)) =>
            {
                (Sort::Natural, loose)
            }
            Head::Builtin(operation) => (Sort::of_builtin(operation.kind(), &sorts), loose),
            Head::Declared(_, signature) => (signature.result_for(&sorts), loose),
            Head::Quantified(..) => (Sort::Bool, loose >> 1),
            _ => (Sort::Bool, loose),
        };
        drop(sorts);
        let size = below().fold(1, |size: u64, node| size.saturating_add(node.size));
        let has_quantifier = spelling.is_some() || below().any(|node| node.has_quantifier);
        let node = Node { head, arguments, sort, loose, size, has_quantifier, spelling };
        Expr(self.nodes.insert_full(key, node).0 as u32)
    }

    /// Whether it is a sum of positions with whole numbers for fields, in games that lead to no ordinal.
    fn is_finite_position(&self, expr: Expr) -> bool {
        let (Head::Builtin(operation), parts) = self.parts(expr) else { return false };
        match operation.kind() {
            _ if self[expr].size > LARGEST_INSPECTED => false,
            TermKind::Binary(Operator::Add, ..) => parts.iter().all(|&part| self.is_finite_position(part)),
            TermKind::Position(_, fields) => {
                let fields = &parts[parts.len() - fields.len()..];
                operation.find_game(GameId::reaches_ordinals).is_none()
                    && fields.iter().all(|&field| self.holds_only_whole_numbers(field))
            }
            _ => false,
        }
    }

    /// Whether it is a whole number, or a collection of them such as `(1, 2)` or `[5] * 3`.
    fn holds_only_whole_numbers(&self, expr: Expr) -> bool {
        let (head, parts) = self.parts(expr);
        let gathers = matches!(head, Head::Builtin(operation)
            if matches!(operation.kind(), TermKind::Collection(..) | TermKind::Binary(Operator::Multiply, ..)));
        self[expr].sort.fits(&Sort::Integer) || gathers && parts.iter().all(|&part| self.holds_only_whole_numbers(part))
    }

    /// The term with `f(abs(n - 1))` for each `f(n - 1)`. The two agree if n > 0, and only this one is known to be whole.
    pub fn over_naturals(&mut self, expr: Expr) -> Expr {
        let Node { head, arguments, sort, size, .. } = self[expr].clone();
        let needs_naturals = match &self.heads[head] {
            _ if sort == Sort::Natural || size > LARGEST_INSPECTED => return expr,
            Head::Builtin(operation) => match operation.kind() {
                TermKind::Binary(operator, ..) => matches!(operator, Operator::Xor | Operator::Power),
                kind => matches!(kind, TermKind::Call(..)) && sort == Sort::Number,
            },
            Head::Declared(..) => sort == Sort::Number,
            Head::Equal | Head::Less | Head::AtMost => false,
            _ => return expr,
        };
        let abs = || Head::Builtin(Term::call(Function::Abs, vec![Term::int(0)]));
        let mut natural = |argument: Expr| match self.over_naturals(argument) {
            whole if needs_naturals && self[whole].sort == Sort::Integer => self.apply(abs(), &[whole]),
            other => other,
        };
        let arguments = Vec::from_iter(arguments.into_iter().map(&mut natural));
        self.build(head, &arguments, None)
    }

    /// The body of a closed quantified formula, at a closed term of its sort.
    pub(super) fn instantiate(&mut self, quantified: Expr, term: Expr, meter: &Meter) -> Result<Expr, Refusal> {
        let (Head::Quantified(_, sort), &[body]) = self.parts(quantified) else { return Err(Refusal::NoQuantifier) };
        if self[quantified].loose != 0 || self[term].loose != 0 || !self[term].sort.fits(sort) {
            return Err(Refusal::Misfit);
        }
        Ok(self.substitute(body, &[term], meter)?)
    }

    /// Closes `expr` with closed terms for all its loose variables, the outermost first.
    pub fn substitute(&mut self, expr: Expr, terms: &[Expr], meter: &Meter) -> Result<Expr, Spent> {
        meter.charge(self[expr].size.saturating_mul(8))?;
        let before = self.nodes.len();
        let closed = self.replace(expr, terms, 0);
        meter.hold((self.nodes.len() - before) as u64 * NODE_BYTES)?;
        Ok(closed)
    }

    fn replace(&mut self, expr: Expr, terms: &[Expr], depth: usize) -> Expr {
        let depth = match self.head(expr) {
            _ if self[expr].loose >> depth == 0 => return expr,
            Head::Bound(index, _) => return terms[terms.len() - 1 - (index - depth)],
            Head::Quantified(..) => depth + 1,
            _ => depth,
        };
        let Node { head, mut arguments, spelling, .. } = self[expr].clone();
        arguments.iter_mut().for_each(|argument| *argument = self.replace(*argument, terms, depth));
        self.build(head, &arguments, spelling)
    }

    /// What it takes for a connective to have the value `truth`: all of these. Others give `None`.
    pub fn requirements(&self, expr: Expr, truth: bool) -> Option<SmallVec<[Alternatives; 2]>> {
        Some(match (self.parts(expr), truth) {
            ((Head::Not, &[a]), _) => smallvec![smallvec![(a, !truth)]],
            ((Head::And, all), true) | ((Head::Or, all), false) => all.iter().map(|&a| smallvec![(a, truth)]).collect(),
            ((Head::And | Head::Or, any), _) => smallvec![any.iter().map(|&a| (a, truth)).collect()],
            ((Head::Implies, &[a, b]), true) => smallvec![smallvec![(a, false), (b, true)]],
            ((Head::Implies, &[a, b]), false) => smallvec![smallvec![(a, true)], smallvec![(b, false)]],
            ((Head::Iff, &[a, b]), _) => {
                smallvec![smallvec![(a, false), (b, truth)], smallvec![(a, true), (b, !truth)]]
            }
            _ => return None,
        })
    }

    /// Runs `work`, and forgets every expression that it made.
    pub(super) fn briefly<T>(&mut self, work: impl FnOnce(&mut Store) -> T) -> T {
        let before = self.nodes.len();
        let result = work(self);
        self.nodes.truncate(before);
        result
    }
}

impl Head {
    pub fn is_connective(&self) -> bool {
        matches!(self, Head::Not | Head::And | Head::Or | Head::Implies | Head::Iff)
    }

    fn is_unordered(&self) -> bool {
        matches!(self, Head::And | Head::Or | Head::Equal)
    }
}
