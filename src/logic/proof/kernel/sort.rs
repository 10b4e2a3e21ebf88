//! The few sorts that the kernel tells apart, and the sort of each operation's result.
//!
//! A term's value always lies in its sort. An operation that has no value, such as `x mod 0`,
//! stands for an unknown member of that sort.

use crate::language::term::{Function, Operator, TermKind};
use crate::language::value::{Name, Sort as Values, Value};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(in crate::logic::proof) enum Sort {
    Bool,
    Natural,
    /// Whole, but perhaps negative.
    Integer,
    Ordinal,
    /// A rational or an ordinal.
    Number,
    /// A number, collection, outcome or built-in position.
    Value,
    Declared(Name),
}

use Sort::{Bool, Integer, Natural, Number, Ordinal};

/// The sorts of a declared function's arguments and result. A constant has no arguments.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(in crate::logic::proof) struct Signature {
    pub parameters: Vec<Sort>,
    pub result: Sort,
}

impl Sort {
    /// Whether each member of this sort belongs to `wider`.
    pub fn fits(&self, wider: &Sort) -> bool {
        self == wider
            || matches!(
                (self, wider),
                (Natural, Integer | Ordinal)
                    | (Natural | Integer | Ordinal, Number | Sort::Value)
                    | (Number, Sort::Value)
            )
    }

    /// The narrowest sort that holds all of these.
    pub fn joining(sorts: &[&Sort]) -> Option<Sort> {
        let mut choices = sorts.iter().copied().chain(&[Number, Sort::Value]);
        choices.find(|wider| sorts.iter().all(|sort| sort.fits(wider))).cloned()
    }

    fn values(&self) -> Values {
        match self {
            Bool => Values::TRUTH,
            Natural => Values::NATURAL,
            Integer => Values::INTEGER,
            Ordinal => Values::ORDINAL,
            Number => Values::NUMBER,
            Sort::Value | Sort::Declared(_) => Values::ANY,
        }
    }

    /// The first of the `choices` that has all these values.
    fn first_with(values: Values, choices: &[Sort]) -> Sort {
        choices.iter().find(|sort| values.fits(sort.values())).cloned().unwrap_or(Sort::Value)
    }

    pub(super) fn of_value(value: &Value) -> Sort {
        Sort::first_with(Values::of(value), &[Bool, Natural, Integer, Ordinal, Number])
    }

    /// The language's sort of the result. The rules take an arithmetical result's sort as a promise
    /// about its operands too, so that is widened to hold them.
    pub(super) fn of_builtin(operation: &TermKind, arguments: &[&Sort]) -> Sort {
        use {Function::*, Operator::*};
        let widest = operation.sort(&vec![Values::ANY; arguments.len()]);
        let choices: &[Sort] = match operation {
            TermKind::If(..) => return Sort::joining(&arguments[1..]).unwrap_or(Sort::Value),
            _ if widest == Values::TRUTH => return Bool,
            TermKind::Call(function, _) if function.is_game_function() || matches!(function, Count | Mex | Succ) => {
                return Sort::first_with(widest, &[Natural, Ordinal]);
            }
            TermKind::Call(Abs, _) if arguments.iter().all(|argument| argument.fits(&Integer)) => return Natural,
            TermKind::Binary(Add | Multiply | Xor, ..) | TermKind::Call(Min | Max, _) => &[Natural, Integer, Ordinal],
            TermKind::Binary(Subtract | Modulo | FloorDivide, ..) | TermKind::Negate(_) | TermKind::Call(Abs, _) => {
                &[Natural, Integer]
            }
            TermKind::Binary(Power, ..) => &[Natural, Ordinal],
            _ => &[Natural],
        };
        let operands: Vec<Values> = arguments.iter().map(|argument| argument.values()).collect();
        match operation.sort(&operands) {
            Values::NOTHING => Sort::Value,
            result => Sort::first_with(result | Values::union(operands), &[choices, &[Number]].concat()),
        }
    }
}

impl Signature {
    /// Nothing is known about a numerical function outside its domain, as in `f(n - 1)`.
    pub(super) fn result_for(&self, arguments: &[&Sort]) -> Sort {
        let inside = arguments.iter().zip(&self.parameters).all(|(argument, parameter)| argument.fits(parameter));
        if !inside && self.result.fits(&Number) { Number } else { self.result.clone() }
    }
}
