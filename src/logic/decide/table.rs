//! The automaton of a condition as a plain table, for showing to people. No verdict rests on it.

use super::compile::AutomatonBuilder;
use super::layout;
use super::translate::{Precision, Problem};
use super::undecided::{Obstacle, Undecided};
use crate::digits::Dfa;
use crate::language::term::{Term, Variable};
use crate::logic::automata::{Lease, Scan};
use crate::meter::{Meter, on_deep_stack};

/// The least automaton that reads the variables from their highest digits, and accepts where they
/// lie in their ranges and the condition is true. It is binary unless the condition needs other digits.
pub(crate) fn automaton_of(variables: &[Variable], condition: &Term, meter: &Meter) -> Result<Dfa, Undecided> {
    on_deep_stack(|| {
        let Problem { mut formulas, failure, scan, unknowns, approximation } =
            Problem::new(variables, condition, Precision::Coarse, meter)?;
        let Some(digits) = unknowns.as_digits().filter(|all| all.len() == variables.len() && approximation.is_none())
        else {
            return Err(Undecided::Outside { term: condition.clone(), obstacle: Obstacle::NotAutomatic });
        };
        let (vars, ranges): (Vec<_>, Vec<_>) = digits.into_iter().unzip();
        let holds = formulas.all(ranges.into_iter().chain([!failure]));
        let order = layout::track_order(&formulas, &layout::atoms(&formulas, holds)?, vars.iter().copied());
        let scan = if scan == Scan::BinaryUpward { Scan::BINARY_DOWNWARD } else { scan };
        let mut builder = AutomatonBuilder::new(order, scan, Lease::new(meter));
        let tracks: Vec<_> = vars.iter().map(|&var| builder.track(var)).collect();
        let automaton = builder.solutions(&formulas, holds)?;
        Ok(automaton.table(&tracks, scan)?)
    })
}
