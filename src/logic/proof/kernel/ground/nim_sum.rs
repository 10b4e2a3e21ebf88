//! The rule `nim_sum`: under ⊕ the ordinals are a vector space mod 2, solved by Gaussian elimination.

use std::collections::{BTreeMap, BTreeSet};

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::{Head, Objection, Proposal, Sort};
use crate::language::term::{Operator, TermKind};
use crate::meter::{Meter, Spent};

/// A nim-sum of unknowns and a constant, with the equations that were added in to get it.
#[derive(Clone, Default)]
struct Row {
    unknowns: BTreeSet<usize>,
    constant: BigUint,
    sources: BTreeSet<usize>,
}

impl Row {
    fn plus(&self, other: &Row, meter: &Meter) -> Result<Row, Spent> {
        let size = |row: &Row| (row.unknowns.len() + row.sources.len()) as u64 + row.constant.bits() / 64;
        meter.charge(20 + 4 * (size(self) + size(other)))?;
        meter.hold(100 + 16 * (size(self) + size(other)))?;
        let (unknowns, constant) = (&self.unknowns ^ &other.unknowns, &self.constant ^ &other.constant);
        Ok(Row { unknowns, constant, sources: &self.sources | &other.sources })
    }
}

pub(super) fn object(proposal: Proposal, meter: &Meter) -> Result<Option<Objection>, Spent> {
    let Proposal { store, graph, truth, closure } = proposal;
    // Each row that is known to be 0, under its last unknown.
    let mut pivots = BTreeMap::<usize, Row>::new();
    let reduced = |row: Row, pivots: &BTreeMap<usize, Row>| {
        meter.charge(20 + pivots.len() as u64)?;
        pivots.iter().rev().try_fold(row, |row, (last, zero)| match row.unknowns.contains(last) {
            true => row.plus(zero, meter),
            false => Ok(row),
        })
    };
    let (mut rows, mut equations) = (Vec::<Option<Row>>::new(), vec![]);
    for (place, (&expr, operands)) in graph.iter().enumerate() {
        let sum = if let [a, b] = operands[..] { rows[a].as_ref().zip(rows[b].as_ref()) } else { None };
        let row = match (store.head(expr), sum) {
            (Head::Equal, Some((a, b))) => {
                equations.push((place, Row { sources: [place].into(), ..a.plus(b, meter)? }));
                None
            }
            _ if store[expr].loose != 0 || !store[expr].sort.fits(&Sort::Ordinal) => None,
            (Head::Literal(n), _) if let Some(constant) = n.as_natural() => Some(Row { constant, ..Row::default() }),
            (Head::Builtin(f), Some((a, b))) if matches!(f.kind(), TermKind::Binary(Operator::Xor, ..)) => {
                Some(a.plus(b, meter)?)
            }
            _ => Some(Row { unknowns: [place].into(), ..Row::default() }),
        };
        rows.push(row);
    }
    equations.sort_by_key(|(place, _)| !truth[*place]);
    for (place, row) in equations {
        let row = reduced(row, &pivots)?;
        match row.unknowns.last() {
            Some(&last) if truth[place] => drop(pivots.insert(last, row)),
            None if truth[place] != (row.constant == BigUint::ZERO) => {
                return Ok(Some(Objection::Conflict(Vec::from_iter(row.sources))));
            }
            _ => {}
        }
    }
    // Two terms must be in one class exactly when they reduce to one row.
    let (mut by_row, mut by_class, mut pairs) = (FxHashMap::default(), FxHashMap::default(), vec![]);
    for (place, (&expr, row)) in graph.keys().zip(rows).enumerate() {
        let Some(row) = row.map(|row| reduced(row, &pivots)).transpose()? else { continue };
        let alike = *by_row.entry((row.unknowns, row.constant)).or_insert(expr);
        let equal = *by_class.entry(closure.class(place)).or_insert(expr);
        pairs.extend([[alike, expr], [equal, expr]].into_iter().filter(|&[other, _]| alike != equal && other != expr));
    }
    Ok((!pairs.is_empty()).then_some(Objection::Compare(pairs)))
}
