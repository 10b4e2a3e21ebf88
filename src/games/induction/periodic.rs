//! The Grundy values of a subtraction or octal game, read from the solver and written as a term.

use std::sync::Arc;

use super::Theory;
use super::family::{Form, Piece};
use super::recurrence::{Aspect, Generic};
use crate::language::term::{Clause, Function, Operator, Pattern, Shape, Term, TermKind};
use crate::language::value::{GameId, Value};

const TABLE_STEPS: u64 = 2_000_000;
/// A longer table would make automata too large to be of use.
const LONGEST_TABLE: u64 = 2_000;

impl Theory<'_> {
    /// The topic's description, if it is of those values and their period is within reach.
    pub(super) fn table_by_periodicity(&self, generic: &Generic) -> Option<Term> {
        let (Aspect::Grundy, [Piece { family, fields }]) = (generic.topic.aspect, &generic.pieces[..]) else {
            return None;
        };
        let Form::Game(game @ (GameId::Subtraction(_) | GameId::Octal(_))) = &family.form else {
            return None;
        };
        let game = Term::literal(Value::Game(Arc::new(game.clone())));
        let of_game = |function| self.guess(&Term::call(function, vec![game.clone()]), TABLE_STEPS).ok()?.as_u64();
        let (start, period) = (of_game(Function::Preperiod)?, of_game(Function::Period)?);
        if start + period > LONGEST_TABLE {
            return None;
        }
        let small = Term::int(0).binary(Operator::Range, &Term::literal(start + period - 1));
        let each = Clause::For(Pattern::Name(generic.variables[0].name.clone()), small);
        let table = Term::new(TermKind::Comprehension(Shape::List, generic.solver_call()?, vec![each]));
        let table = self.guess(&table, TABLE_STEPS).ok()?;
        let (early, cycle) = table.items()?.split_at(start as usize);
        let (heap, start) = (&fields[0], Term::literal(start));
        let repeating = look_up(cycle, &heap.minus(&start).binary(Operator::Modulo, &Term::literal(period)));
        Some(if early.is_empty() { repeating } else { heap.below(&start).choose(&look_up(early, heap), &repeating) })
    }
}

fn look_up(values: &[Value], index: &Term) -> Term {
    Term::new(TermKind::Index(Term::literal(Value::List(values.into())), index.clone()))
}
