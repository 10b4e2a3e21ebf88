//! Checks students' proofs line by line: each step must follow from what it cites.
//!
//! `lines` reads the text, `translate` sort-checks its formulas, and `checker` turns each line into
//! inferences of the `kernel`, to which `search` suggests instances. A step's reach is set in
//! `step`. `diagnosis` and `rejection` explain the first line that fails.

mod checker;
mod diagnosis;
mod differences;
mod inference;
mod kernel;
mod lines;
mod literals;
mod names;
mod problem;
mod rejection;
mod render;
mod review;
mod search;
mod shortcut;
mod step;
mod tactics;
mod translate;
mod vocabulary;

#[cfg(test)]
mod tests;

pub(crate) use kernel::{Proof, Rule};
pub(crate) use problem::{Place, Problem, Statement};
pub(crate) use review::{LineState, Review};
pub(crate) use step::Steps;
pub(crate) use vocabulary::Vocabulary;
