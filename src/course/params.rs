//! Parameters: the combinations that an exercise offers, and which one a student gets.
//!
//! Both depend only on SHA-256 of the names involved, so they are the same on every machine and in
//! every release.

use std::cell::Cell;

use num_bigint::BigUint;
use num_traits::ToPrimitive;
use rustc_hash::FxHashSet;
use sha2::{Digest, Sha256};

use super::Text;
use super::file::{Choices, Entries};
use super::reader::{Reader, every};
use crate::games::solve::Solver;
use crate::language::fault::Fault;
use crate::language::points::Axis;
use crate::language::syntax::Scope;
use crate::language::term::Term;
use crate::language::value::{Bindings, Name};

/// The most combinations that an exercise offers, all of which `bouton check` tries.
pub(super) const MOST_DRAWS: usize = 1_000;
/// The most combinations that are held against `params-where`.
const MOST_TRIES: usize = 100_000;
const MOST_PARAMS: usize = 64;

fn hash(fields: &[&[u8]]) -> BigUint {
    let mut hasher = Sha256::new();
    for field in fields {
        hasher.update((field.len() as u64).to_be_bytes());
        hasher.update(field);
    }
    BigUint::from_bytes_be(&hasher.finalize())
}

fn index_below(hash: BigUint, count: usize) -> usize {
    (hash % count).to_usize().unwrap_or_default()
}

/// Which of `count` combinations a student gets. Letter case in the student's id changes nothing.
pub(super) fn draw_index(seed: &str, exercise: &str, student: &str, count: usize) -> usize {
    index_below(hash(&[seed.as_bytes(), exercise.as_bytes(), student.trim().to_lowercase().as_bytes()]), count)
}

/// Every combination of the parameters' values. Each axis is finite and not empty.
pub(super) struct ParamSpace {
    axes: Vec<(Name, Axis)>,
    pub has_game_values: bool,
}

impl ParamSpace {
    pub fn read(reader: &mut Reader, params: &Entries<Choices>, scope: &Scope, solver: &Solver) -> Option<ParamSpace> {
        if let Some((key, _)) = params.0.get(MOST_PARAMS) {
            return reader.fail(key.span, format!("the parameters pass the limit of {MOST_PARAMS}"), "");
        }
        let names = reader.names(params.0.iter().map(|(key, _)| (key.trimmed(), key.span)))?;
        let scope = &Scope { variables: names.clone(), ..scope.clone() };
        let has_game_values = Cell::new(false);
        let noted = |term: &Term| has_game_values.update(|has| has || term.may_be_a_game_value());
        let values = every(params.0.iter().map(|(key, choices)| {
            let values = match choices {
                Choices::Expression(scalar) => worked_out(reader, scalar, scope, |term| {
                    noted(term);
                    Axis::of_members(term, &[], solver)
                })?,
                Choices::Listed(entries) => {
                    let value = |scalar| {
                        worked_out(reader, scalar, scope, |term| {
                            noted(term);
                            solver.evaluate(term, &[])
                        })
                    };
                    Axis::Members(every(entries.iter().map(value))?.into())
                }
            };
            if values.small_count() == Some(0) {
                return reader.fail(key.span, format!("`{}` has no values", key.text), "give a range such as `10..40`");
            }
            Some(values)
        }))?;
        Some(ParamSpace { axes: names.into_iter().zip(values).collect(), has_game_values: has_game_values.get() })
    }

    /// Distinct combinations: all in order if there are few, and otherwise in a fixed random order.
    pub fn combinations(&self) -> Box<dyn Iterator<Item = Bindings> + '_> {
        let total: BigUint = self.axes.iter().filter_map(|(_, values)| values.count()).product();
        let Some(total) = total.to_usize().filter(|total| *total <= MOST_TRIES) else {
            let mut seen = FxHashSet::default();
            return Box::new((0..MOST_TRIES).map(|turn| self.sampled(turn)).filter(move |it| seen.insert(it.clone())));
        };
        let mut order: Vec<usize> = (0..total).collect();
        Box::new((0..total).map(move |turn| {
            if total > MOST_DRAWS {
                order.swap(turn, turn + index_below(hash(&[&(turn as u64).to_be_bytes()]), total - turn));
            }
            self.numbered(order[turn])
        }))
    }

    fn numbered(&self, number: usize) -> Bindings {
        let mut rest = BigUint::from(number);
        let digits = self.axes.iter().filter_map(|(name, values)| {
            let value = values.get(rest.clone())?;
            rest /= values.count()?;
            Some((name.clone(), value))
        });
        digits.collect()
    }

    fn sampled(&self, turn: usize) -> Bindings {
        let index = |name: &Name| hash(&[&(turn as u64).to_be_bytes(), name.as_bytes()]);
        self.axes.iter().filter_map(|(name, values)| Some((name.clone(), values.get(index(name))?))).collect()
    }
}

fn worked_out<T>(
    reader: &mut Reader,
    scalar: &Text,
    scope: &Scope,
    work: impl FnOnce(&Term) -> Result<T, Fault>,
) -> Option<T> {
    let term = reader.term(scalar, scope)?;
    if let Some(other) = term.free_variables().first() {
        let message = format!("a parameter's values cannot depend on the parameter `{other}`");
        return reader.fail(scalar.span, message, "give it a fixed range, and relate the two in `params-where`");
    }
    work(&term).map_err(|fault| reader.refuse(scalar.span, format!("this has no value: {fault}"), "")).ok()
}
