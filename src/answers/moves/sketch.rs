//! A graph whose nodes are still text.

use std::ops::Range;

use super::Misread;
use crate::meter::Meter;

const STEPS_PER_EDGE: u64 = 100;
const BYTES_PER_EDGE: u64 = 128;

#[derive(Default)]
pub(super) struct Sketch<'t> {
    pub names: Vec<NodeName<'t>>,
    pub edges: Vec<[usize; 2]>,
    /// Each name on a line of nothing but names, after the source of the arrow above it.
    pub strays: Vec<[usize; 2]>,
    /// The names that are said to have no moves.
    pub ends: Vec<usize>,
}

pub(super) struct NodeName<'t> {
    pub line: usize,
    pub text: &'t str,
    pub label: Option<&'t str>,
}

impl Sketch<'_> {
    /// Adds an edge from each name in one range to each in the other.
    pub fn join(&mut self, from: Range<usize>, to: Range<usize>, meter: &Meter) -> Result<(), Misread> {
        let count = from.len() as u64 * to.len() as u64;
        meter.charge(count * STEPS_PER_EDGE)?;
        meter.hold(count * BYTES_PER_EDGE)?;
        self.edges.extend(from.flat_map(|from| to.clone().map(move |to| [from, to])));
        Ok(())
    }
}
