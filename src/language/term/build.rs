//! Shorthand for building statements in code.

use std::sync::Arc;

use super::{Abort, Binder, Function, Operator, Pattern, Quantifier, Range, Term, TermKind, Variable};
use crate::digits::Dfa;
use crate::language::value::{Name, Value};

impl Variable {
    /// That it lies within its bound, if its range has one.
    pub fn is_in_bounds(&self) -> Option<Term> {
        match &self.range {
            Range::Below(bound) => Some(Term::var(&self.name).below(bound)),
            Range::In(members) => Some(Term::var(&self.name).binary(Operator::In, members)),
            _ => None,
        }
    }
}

impl Term {
    pub fn literal(value: impl Into<Value>) -> Term {
        Term::new(TermKind::Literal(value.into()))
    }

    pub fn int(n: i64) -> Term {
        Term::literal(Value::Int(n))
    }

    pub fn var(name: &Name) -> Term {
        Term::new(TermKind::Var(name.clone()))
    }

    pub fn abort(reason: Abort) -> Term {
        Term::new(TermKind::Abort(reason))
    }

    pub fn call(function: Function, arguments: Vec<Term>) -> Term {
        Term::new(TermKind::Call(function, arguments))
    }

    /// There must be an argument for each number that the automaton reads.
    pub fn automatic(dfa: &Arc<Dfa>, arguments: Vec<Term>) -> Term {
        assert_eq!(arguments.len(), dfa.arity());
        Term::new(TermKind::Automatic(dfa.clone(), arguments))
    }

    pub fn binary(&self, operator: Operator, right: &Term) -> Term {
        Term::new(TermKind::Binary(operator, self.clone(), right.clone()))
    }

    pub fn negated(&self) -> Term {
        Term::new(TermKind::Not(self.clone()))
    }

    pub fn quantified(quantifier: Quantifier, name: &Name, range: Range, body: Term) -> Term {
        Term::new(TermKind::Quantified(quantifier, Binder { pattern: Pattern::Name(name.clone()), range }, body))
    }

    /// The conjunction, in order, as a balanced tree.
    pub fn all(terms: &[Term]) -> Term {
        Term::joined(Operator::And, terms).unwrap_or_else(|| Term::literal(true))
    }

    /// The disjunction, in order, as a balanced tree.
    pub fn any(terms: &[Term]) -> Term {
        Term::joined(Operator::Or, terms).unwrap_or_else(|| Term::literal(false))
    }

    /// Joins terms by an associative operator, as a balanced tree.
    pub fn joined(operator: Operator, terms: &[Term]) -> Option<Term> {
        if terms.len() < 2 {
            return terms.first().cloned();
        }
        let (left, right) = terms.split_at(terms.len().div_ceil(2));
        Some(Term::joined(operator, left)?.binary(operator, &Term::joined(operator, right)?))
    }

    pub fn plus(&self, other: &Term) -> Term {
        self.binary(Operator::Add, other)
    }

    pub fn minus(&self, other: &Term) -> Term {
        self.binary(Operator::Subtract, other)
    }

    pub fn min(&self, other: &Term) -> Term {
        Term::call(Function::Min, vec![self.clone(), other.clone()])
    }

    pub fn max(&self, other: &Term) -> Term {
        Term::call(Function::Max, vec![self.clone(), other.clone()])
    }

    pub fn equals(&self, other: &Term) -> Term {
        self.binary(Operator::Equal, other)
    }

    pub fn below(&self, other: &Term) -> Term {
        self.binary(Operator::Less, other)
    }

    pub fn at_least(&self, other: &Term) -> Term {
        self.binary(Operator::GreaterOrEqual, other)
    }

    /// `other` must be a statement, since it stands alone if the condition is plainly true.
    pub fn implies(&self, other: &Term) -> Term {
        if *self == Term::literal(true) { other.clone() } else { self.binary(Operator::Implies, other) }
    }

    pub fn iff(&self, other: &Term) -> Term {
        self.binary(Operator::Iff, other)
    }

    /// `if self then yes else no`.
    pub fn choose(&self, yes: &Term, no: &Term) -> Term {
        Term::new(TermKind::If(self.clone(), yes.clone(), no.clone()))
    }

    /// The term with values in place of variables.
    pub fn at(&self, values: &[(Name, Value)]) -> Term {
        let terms: Vec<_> = values.iter().map(|(name, value)| (name.clone(), Term::literal(value.clone()))).collect();
        self.substitute(&terms)
    }

    /// That each variable has its value.
    pub fn equalities(values: &[(Name, Value)]) -> Term {
        let equations = values.iter().map(|(name, value)| Term::var(name).equals(&Term::literal(value.clone())));
        Term::all(&equations.collect::<Vec<_>>())
    }

    /// Its free variables and those of the quantifiers of one kind that it opens with, and what follows those.
    pub fn opening(&self, wanted: Quantifier) -> (Vec<Variable>, &Term) {
        self.opening_while(wanted, |_, _| true)
    }

    /// The same, as far as `accept` agrees to each range.
    pub fn opening_while(&self, wanted: Quantifier, accept: fn(&Range, &[Variable]) -> bool) -> (Vec<Variable>, &Term) {
        let free = self.free_variables().into_iter().map(|name| Variable { name, range: Range::Naturals });
        let (mut variables, mut body) = (free.collect::<Vec<_>>(), self);
        while let TermKind::Quantified(quantifier, Binder { pattern: Pattern::Name(name), range }, inner) = body.kind()
            && *quantifier == wanted
            && variables.iter().all(|earlier| earlier.name != *name)
            && accept(range, &variables)
        {
            variables.push(Variable { name: name.clone(), range: range.clone() });
            body = inner;
        }
        (variables, body)
    }

    /// The operands of its outermost `and`s, from the left.
    pub fn conjuncts(&self) -> Vec<Term> {
        let TermKind::Binary(Operator::And, a, b) = self.kind() else { return vec![self.clone()] };
        [a.conjuncts(), b.conjuncts()].concat()
    }

    pub fn as_variable(&self) -> Option<&Name> {
        if let TermKind::Var(name) = self.kind() { Some(name) } else { None }
    }

    /// For `x`, `x + c` or `x - c`: the variable, and what it must be for the term to equal `value`.
    pub fn solved_for(&self, value: &Term) -> Option<(Name, Term)> {
        let is_constant = |term: &Term| matches!(term.kind(), TermKind::Literal(value) if value.is_integer());
        match self.kind() {
            TermKind::Var(name) => Some((name.clone(), value.clone())),
            TermKind::Binary(Operator::Add, rest, c) | TermKind::Binary(Operator::Add, c, rest) if is_constant(c) => {
                rest.solved_for(&value.minus(c))
            }
            TermKind::Binary(Operator::Subtract, rest, c) if is_constant(c) => rest.solved_for(&value.plus(c)),
            _ => None,
        }
    }
}
