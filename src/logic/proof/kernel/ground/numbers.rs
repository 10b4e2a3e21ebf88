//! The rules `arithmetic` and `order`, as linear constraints on integers.
//!
//! Arithmetic reads whole-number terms and takes all else as unknown. Order reads every number as
//! an unknown, and spaces the numerals so widely that any linear order fits between them.

use std::collections::BTreeSet;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::Signed;
use rustc_hash::FxHashMap;

use super::linear::{self, Constraint, Sum, Values};
use super::{Closure, Expr, Graph, Head, Objection, Proposal, Rule, Sort, Store};
use crate::language::term::{Function, Operator, TermKind};
use crate::language::value::Value;
use crate::meter::{Meter, Spent};

struct Reading<'a> {
    store: &'a Store,
    graph: &'a Graph,
    meter: &'a Meter,
    /// For each subterm that the rule takes as a number, its value.
    sums: Vec<Option<Sum>>,
    /// The subterms whose operation the rule understands.
    understood: Vec<bool>,
    constraints: Vec<Constraint>,
}

pub(super) fn object(rule: Rule, proposal: Proposal, meter: &Meter) -> Result<Option<Objection>, Spent> {
    let Proposal { store, graph, truth, closure } = proposal;
    meter.charge(30 * graph.len() as u64)?;
    let understood = vec![false; graph.len()];
    let mut reading = Reading { store, graph, meter, sums: vec![], understood, constraints: vec![] };
    let zero = Value::Int(0);
    let literals =
        graph.keys().filter_map(|&expr| if let Head::Literal(n) = store.head(expr) { Some(n) } else { None });
    let numerals = Vec::from_iter(literals.filter(|n| n.is_number()).chain([&zero]).collect::<BTreeSet<_>>());
    let spaced = |n: &Value| BigInt::from(numerals.partition_point(|&other| other < n)) * graph.len();
    let domain = if rule == Rule::Order { Sort::Number } else { Sort::Integer };
    for (place, &expr) in graph.keys().enumerate() {
        let sum = match store.head(expr) {
            _ if store[expr].loose != 0 || !store[expr].sort.fits(&domain) => None,
            Head::Literal(n) if rule == Rule::Order => Some(Sum::constant(spaced(n) - spaced(&zero))),
            Head::Literal(n) => n.as_integer().map(Sum::constant),
            Head::Builtin(operation) if rule == Rule::Arithmetic => {
                Some(reading.operation(operation.kind(), place, expr)?)
            }
            _ => Some(reading.unknown(place, expr)),
        };
        reading.sums.push(sum);
        reading.comparison(store.head(expr), place, truth[place])?;
    }
    Ok(match linear::solve(std::mem::take(&mut reading.constraints), meter)? {
        Err(places) => Some(Objection::Conflict(Vec::from_iter(places))),
        Ok(values) => {
            Some(reading.disagreements(&values, closure)).filter(|pairs| !pairs.is_empty()).map(Objection::Compare)
        }
    })
}

impl Reading<'_> {
    fn at_least_zero(&mut self, sum: Sum) {
        self.constraints.push(Constraint { sum, exact: false, sources: BTreeSet::new() });
    }

    fn unknown(&mut self, place: usize, expr: Expr) -> Sum {
        if self.store[expr].sort.fits(&Sort::Ordinal) {
            self.at_least_zero(Sum::unknown(place));
        }
        Sum::unknown(place)
    }

    fn operands(&self, place: usize) -> Option<Vec<Sum>> {
        self.graph[place].iter().map(|&operand| self.sums[operand].clone()).collect()
    }

    fn operation(&mut self, operation: &TermKind, place: usize, expr: Expr) -> Result<Sum, Spent> {
        let (meter, zero) = (self.meter, Sum::default());
        let sum =
            match (operation, self.operands(place).as_deref()) {
                (TermKind::Negate(_), Some([a])) => zero.plus(-1, a, meter)?,
                (TermKind::Binary(Operator::Add, ..), Some([a, b])) => a.clone().plus(1, b, meter)?,
                (TermKind::Binary(Operator::Subtract, ..), Some([a, b])) => a.clone().plus(-1, b, meter)?,
                (TermKind::Binary(Operator::Multiply, ..), Some([a, k] | [k, a])) if k.terms.is_empty() => {
                    zero.plus(k.constant.clone(), a, meter)?
                }
                (TermKind::Call(end @ (Function::Min | Function::Max), _), Some([a, b]))
                    if a.terms.is_empty() && b.terms.is_empty() =>
                {
                    if (a.constant < b.constant) == (*end == Function::Min) { a.clone() } else { b.clone() }
                }
                (TermKind::Call(Function::Abs, _), Some([a])) if a.terms.is_empty() => Sum::constant(a.constant.abs()),
                (TermKind::Binary(operator @ (Operator::FloorDivide | Operator::Modulo), ..), Some([a, k]))
                    if k.terms.is_empty() && k.constant.is_positive() =>
                {
                    // A quotient of constants is a constant, and so may be a factor.
                    meter.charge(a.constant.bits() * k.constant.bits() / 4096)?;
                    let quotient = if a.terms.is_empty() {
                        Sum::constant(a.constant.div_floor(&k.constant))
                    } else {
                        Sum::unknown(place)
                    };
                    let remainder = a.clone().plus(-&k.constant, &quotient, meter)?;
                    self.at_least_zero(remainder.clone());
                    self.at_least_zero(Sum::constant(&k.constant - 1).plus(-1, &remainder, meter)?);
                    if *operator == Operator::Modulo { remainder } else { quotient }
                }
                _ => return Ok(self.unknown(place, expr)),
            };
        self.understood[place] = true;
        Ok(sum)
    }

    /// Takes in a comparison of two numbers. A false equation waits until the values break it.
    fn comparison(&mut self, relation: &Head, place: usize, truth: bool) -> Result<(), Spent> {
        let (direction, gap) = match (relation, truth) {
            (Head::Less, true) => (1, 1),
            (Head::AtMost | Head::Equal, true) => (1, 0),
            (Head::Less, false) => (-1, 0),
            (Head::AtMost, false) => (-1, 1),
            _ => return Ok(()),
        };
        if let Some([a, b]) = self.operands(place).as_deref() {
            let sum = Sum::constant(-gap).plus(direction, b, self.meter)?.plus(-direction, a, self.meter)?;
            self.constraints.push(Constraint { sum, exact: *relation == Head::Equal, sources: [place].into() });
            self.understood[place] = true;
        }
        Ok(())
    }

    /// Pairs with one class and two values, and pairs with two classes and one value where an
    /// equation or an unknown operation could tell them apart.
    fn disagreements(&self, values: &Values, closure: &Closure) -> Vec<[Expr; 2]> {
        let (mut pairs, mut classes, mut slots) = (vec![], FxHashMap::default(), FxHashMap::default());
        for (place, (&expr, sum)) in self.graph.keys().zip(&self.sums).enumerate() {
            let Some(value) = sum.as_ref().map(|sum| sum.at(values)) else { continue };
            let (first, first_value) = classes.entry(closure.class(place)).or_insert((expr, value.clone()));
            pairs.extend((*first_value != value).then_some([*first, expr]));
        }
        for (place, (&expr, operands)) in self.graph.iter().enumerate().filter(|(place, _)| !self.understood[*place]) {
            let is_equation = *self.store.head(expr) == Head::Equal;
            let alone = (is_equation && self.store.is_statement(expr)).then_some(place);
            for (index, &operand) in operands.iter().enumerate() {
                let Some((member, value)) = classes.get(&closure.class(operand)) else { continue };
                let slot = (self.store.key(expr, [if is_equation { 0 } else { index }]), alone, value);
                let first = *slots.entry(slot).or_insert(*member);
                pairs.extend((first != *member).then_some([first, *member]));
            }
        }
        pairs
    }
}
