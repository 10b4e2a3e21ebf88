//! Whether a claim holds for all values of its variables.

use std::fmt;

use super::{Workbench, WorkbenchError, parse};
use crate::grading::universal::{self, Truth};
use crate::language::term::Quantifier;
use crate::language::value::{brief, show_bindings};
use crate::logic::mona::{Export, Obligation};
use crate::meter::on_deep_stack;
use crate::verdict::{Evidence, Grounds};

/// What became of a claim.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ClaimStatus {
    /// True for all values. [`Ruling::evidence`] says what that rests on.
    Proved,
    /// False, or without a value somewhere.
    Refuted,
    /// Neither proved nor refuted.
    Undecided,
}

/// The result of [`Workbench::prove`]. It serialises with the fields `status`, `evidence`,
/// `counterexample` and `explanation`.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Ruling {
    status: ClaimStatus,
    evidence: Option<Evidence>,
    #[serde(serialize_with = "as_object")]
    counterexample: Vec<(String, String)>,
    explanation: String,
}

impl Ruling {
    /// Whether the claim was proved, refuted or neither.
    pub fn status(&self) -> ClaimStatus {
        self.status
    }

    /// What the claim rests on, if it is proved.
    pub fn evidence(&self) -> Option<Evidence> {
        self.evidence
    }

    /// The variables and values at which a refuted claim fails, in order of appearance.
    pub fn counterexample(&self) -> impl Iterator<Item = (&str, &str)> {
        self.counterexample.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    fn under(mut self, draw: Option<String>) -> Ruling {
        self.explanation.extend(draw.map(|draw| format!(", where the file's parameters are {draw}")));
        self
    }

    fn new(truth: Truth) -> Ruling {
        let ruling = |status, evidence, explanation| Ruling { status, evidence, counterexample: vec![], explanation };
        match truth {
            Truth::Proved(theorem) => {
                let given = theorem.taken_from_solver().map(|taken| format!(", with {taken} from the solver"));
                ruling(
                    ClaimStatus::Proved,
                    Some(Evidence::Proved),
                    format!("true for all values{}", given.unwrap_or_default()),
                )
            }
            Truth::Holds(grounds) => {
                let evidence = Evidence::from(grounds);
                let explanation = match evidence {
                    Evidence::Cited => "true by a published closed form, which bouton cites and does not prove",
                    _ => "true by exact computation of every case",
                };
                ruling(ClaimStatus::Proved, Some(evidence), explanation.to_owned())
            }
            Truth::Refuted { at, fault, grounds, is_replayed } => {
                let place = if at.is_empty() { String::new() } else { format!(" at {}", show_bindings(&at)) };
                let explanation = match fault {
                    Some(fault) => format!("no value{place} ({fault})"),
                    None if grounds == Grounds::Cited => format!("false{place}, by a published closed form"),
                    None if !is_replayed => format!("false or without a value{place}"),
                    None => format!("false{place}"),
                };
                let counterexample = at.iter().map(|(name, value)| (name.to_string(), value.to_string())).collect();
                Ruling { counterexample, ..ruling(ClaimStatus::Refuted, None, explanation) }
            }
            Truth::Undecided(reason) => ruling(ClaimStatus::Undecided, None, reason),
        }
    }
}

fn resting_on(mut truth: Truth, weakest: Grounds) -> Truth {
    match &mut truth {
        Truth::Proved(_) if weakest > Grounds::Computed => return Truth::Holds(weakest),
        Truth::Holds(grounds) | Truth::Refuted { grounds, .. } => *grounds = weakest.max(*grounds),
        _ => {}
    }
    truth
}

impl fmt::Display for Ruling {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let word = match (self.status, self.evidence) {
            (ClaimStatus::Proved, Some(Evidence::Cited)) => "cited",
            (ClaimStatus::Proved, _) => "proved",
            (ClaimStatus::Refuted, _) => "refuted",
            (ClaimStatus::Undecided, _) => "undecided",
        };
        write!(f, "{word}: {}", self.explanation)
    }
}

fn as_object<S: serde::Serializer>(values: &[(String, String)], serializer: S) -> Result<S::Ok, S::Error> {
    if values.is_empty() { serializer.serialize_none() } else { serializer.collect_map(values.iter().cloned()) }
}

impl Workbench {
    /// Proves or refutes a claim. Its free variables range over all the naturals.
    ///
    /// ```
    /// let ruling = bouton::Workbench::new().prove("x xor y = 2x")?;
    /// assert_eq!(ruling.counterexample().collect::<Vec<_>>(), [("x", "0"), ("y", "1")]);
    /// # Ok::<(), bouton::WorkbenchError>(())
    /// ```
    pub fn prove(&self, claim: &str) -> Result<Ruling, WorkbenchError> {
        on_deep_stack(|| match universal::prove(&parse(claim, &self.open_scope())?, &self.rules, None, &self.meter()) {
            Ok(truth) => Ok(Ruling::new(resting_on(truth, self.grounds)).under(self.draw())),
            Err(fault) if fault.is_undecided() => Ok(Ruling::new(Truth::Undecided(fault.to_string()))),
            Err(fault) => Err(WorkbenchError::from_fault(fault)),
        })
    }

    /// A claim without games is exported as it stands, true or not. One with games has obligations only once it is proved.
    pub(crate) fn export(&self, text: &str) -> Result<Export, WorkbenchError> {
        let (claim, mut export) = (parse(text, &self.open_scope())?, Export::default());
        if claim.find_game_function().is_none() {
            let (variables, body) = claim.opening(Quantifier::Forall);
            export.add(&Obligation { about: brief(&claim), variables, claim: body.clone() });
            return Ok(export);
        }
        match universal::prove(&claim, &self.rules, None, &self.meter()).map_err(WorkbenchError::from_fault)? {
            Truth::Proved(theorem) => theorem.export(&brief(&claim), &mut export),
            other => {
                return Err(WorkbenchError::Unsettled(format!("there is no proof to export ({})", Ruling::new(other))));
            }
        }
        Ok(export)
    }
}
