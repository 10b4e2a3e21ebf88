//! The value of a closed expression.

use std::fmt;

use super::{Workbench, WorkbenchError, parse};
use crate::games::solve::Solver;
use crate::grading::universal::{self, Truth};
use crate::language::fault::Fault;
use crate::language::term::Term;
use crate::language::value::{Sort, Value, printed_within};
use crate::meter::{Meter, on_deep_stack};
use crate::verdict::Evidence;

/// The text of a value may take this part of the memory that is left.
const MEMORY_PER_PRINTED_BYTE: u64 = 16;

/// A value, as bouton prints it. It serialises as `{"value": "19", "evidence": "computed"}`.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Evaluation {
    value: String,
    evidence: Evidence,
}

impl Evaluation {
    /// The value in the notation that bouton reads.
    pub fn value(&self) -> &str {
        &self.value
    }

    /// What the value rests on.
    pub fn evidence(&self) -> Evidence {
        self.evidence
    }
}

impl fmt::Display for Evaluation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.value)
    }
}

impl Workbench {
    /// Works out an expression that has no free variables.
    ///
    /// ```
    /// let values = bouton::Workbench::new().eval("[grundy(Kayles(n)) for n in 0..5]")?;
    /// assert_eq!(values.value(), "[0, 1, 2, 3, 1, 4]");
    /// # Ok::<(), bouton::WorkbenchError>(())
    /// ```
    pub fn eval(&self, expression: &str) -> Result<Evaluation, WorkbenchError> {
        on_deep_stack(|| {
            let term = parse(expression, &self.closed_scope())?;
            let meter = self.meter();
            let (value, evidence) = self.value_of(&term, &meter).map_err(WorkbenchError::from_fault)?;
            // Lists share their entries, so a value that was cheap to build can be vast in print.
            let most = meter.bytes_left() / MEMORY_PER_PRINTED_BYTE;
            let value = printed_within(&value, most as usize).map_err(|_| {
                WorkbenchError::OverBudget(format!("the value is over {} MiB long in print", most >> 20))
            })?;
            Ok(Evaluation { value, evidence: evidence.resting_on(self.grounds) })
        })
    }

    fn value_of(&self, term: &Term, meter: &Meter) -> Result<(Value, Evidence), Fault> {
        let solver = Solver::new(&self.rules, meter);
        let unsettled = match solver.evaluate(term, &[]) {
            Ok(value) => return Ok((value, solver.grounds().into())),
            Err(fault @ Fault::Unsettled(_)) if term.sort(Sort::ANY) == Sort::TRUTH => fault,
            Err(fault) => return Err(fault),
        };
        let prove = |claim: &Term| universal::prove(claim, &self.rules, None, meter);
        let has_a_value = || matches!(prove(&term.equals(term)), Ok(Truth::Proved(_) | Truth::Holds(_)));
        match prove(term) {
            Ok(Truth::Proved(_)) => Ok((true.into(), Evidence::Proved)),
            Ok(Truth::Holds(grounds)) => Ok((true.into(), grounds.into())),
            Ok(Truth::Refuted { is_replayed: false, .. }) if !has_a_value() => Err(unsettled),
            Ok(Truth::Refuted { fault: None, grounds, .. }) => Ok((false.into(), grounds.into())),
            Ok(Truth::Refuted { fault: Some(fault), .. }) => Err(fault),
            Ok(Truth::Undecided(reason)) => Err(Fault::unsettled(reason)),
            Err(_) => Err(unsettled),
        }
    }
}
