//! What the rules in force say of a single closed subterm.

use super::{Expr, Head, Rule, Sort, Store};
use crate::language::term::{Function, Operator, TermKind};
use crate::language::value::Value;

const LARGEST_CONSTANT: u64 = 20;

/// True statements that give `expr` its meaning.
pub(super) fn of(store: &mut Store, expr: Expr, rules: &[Rule]) -> Vec<Expr> {
    use {Function::*, TermKind::*};
    if let (Head::Less, &[low, high]) = store.parts(expr)
        && store[low].sort.fits(&Sort::Integer)
        && matches!(store.head(high), Head::Literal(Value::Ordinal(_)))
    {
        return vec![expr];
    }
    let (Head::Builtin(operation), operands) = (store.head(expr).clone(), store[expr].arguments.clone()) else {
        return vec![];
    };
    let all = |sort| rules.contains(&Rule::Functions) && operands.iter().all(|&it| store[it].sort.fits(&sort));
    let (whole, numbers) = (all(Sort::Integer), all(Sort::Number));
    let is_one_of = |store: &mut Store, values: &[Expr]| {
        let cases: Vec<Expr> = values.iter().map(|&value| store.apply(Head::Equal, &[expr, value])).collect();
        store.apply(Head::Or, &cases)
    };
    let leaves = |store: &mut Store, number, divisor, remainder| {
        let sides = [store.operate(Operator::Modulo, [number, divisor]), store.numeral(remainder)];
        let test = store.apply(Head::Equal, &sides);
        store.apply(Head::Iff, &[expr, test])
    };
    match (operation.kind(), &operands[..]) {
        (Call(Bit, _), _) if rules.contains(&Rule::Table) && store[expr].sort == Sort::Natural => {
            let digits = [0, 1].map(|digit| store.numeral(digit));
            vec![is_one_of(store, &digits)]
        }
        (Binary(Operator::Divides, ..), &[divisor, number]) if whole && is_constant(store, divisor) => {
            let zero = store.numeral(0);
            let sides = [store.apply(Head::Less, &[zero, divisor]), leaves(store, number, divisor, 0)];
            vec![store.apply(Head::Implies, &sides)]
        }
        (Call(parity @ (Even | Odd), _), &[number]) if whole => {
            let two = store.numeral(2);
            vec![leaves(store, number, two, i64::from(*parity == Odd))]
        }
        (Call(Abs, _), &[number]) if whole => {
            let zero = store.numeral(0);
            let opposite = store.operate(Operator::Subtract, [zero, number]);
            vec![is_one_of(store, &[number, opposite]), store.apply(Head::AtMost, &[zero, expr])]
        }
        (Call(end @ (Min | Max), _), [_, _, ..]) if numbers => {
            let bound = |&other| store.apply(Head::AtMost, &if *end == Min { [expr, other] } else { [other, expr] });
            let bounds: Vec<Expr> = operands.iter().map(bound).collect();
            [bounds, vec![is_one_of(store, &operands)]].concat()
        }
        _ => vec![],
    }
}

/// Whether it is worked out from a few numerals, as `k + 1` is where k is a parameter.
fn is_constant(store: &Store, expr: Expr) -> bool {
    let (head, operands) = store.parts(expr);
    store[expr].size <= LARGEST_CONSTANT
        && matches!(head, Head::Literal(_) | Head::Builtin(_))
        && operands.iter().all(|&operand| is_constant(store, operand))
}
