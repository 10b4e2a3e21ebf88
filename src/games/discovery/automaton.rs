//! Learns an automaton from a table, by merging prefixes of digits that no suffix in the table tells apart.
//!
//! A prefix of the variables' digits, read from the highest, is itself a point, and so is each of its extensions.

use std::sync::Arc;

use indexmap::IndexSet;

use super::table::{INVALID, Point, Table, points, volume};
use crate::digits::{Dfa, Direction, Numeration};
use crate::language::term::{Binder, Pattern, Range, Term, TermKind};
use crate::language::value::Name;
use crate::meter::{Meter, Spent};

pub(super) const NUMERATIONS: [Numeration; 3] = [Numeration::BINARY, Numeration::Zeckendorf, Numeration::Base(3)];
const MOST_STATES: usize = 400;
const MOST_VARIABLES: usize = 8;
const MOST_LETTERS: u64 = 1 << MOST_VARIABLES;
/// A function with more values than this is learned as a relation between a position and its value.
const MOST_OUTPUTS: u32 = 12;
/// Suffixes this short are compared first, since they nearly always settle it.
const SHORT_SUFFIX: u32 = 2;

/// A prefix, or `None` if it begins no position. It is padded with zeros, since copying it is most of the work.
type Prefix = Option<[u32; MOST_VARIABLES]>;

/// An automaton whose states have values.
struct Moore {
    next: Vec<u32>,
    outputs: Vec<u32>,
}

struct Learner<'a> {
    sides: &'a [u32],
    cells: &'a [u32],
    complete: &'a [bool],
    /// The value that stands in for points that are not positions.
    filler: u32,
    letters: Vec<Vec<u32>>,
    /// For each digit and number, that number with the digit appended, if it may be.
    appended: Vec<Vec<Option<u32>>>,
    meter: &'a Meter,
}

/// A term in `variables` that agrees with the table: a condition for its zeros if it is of `outcomes`.
pub(super) fn learn(
    table: &Table,
    complete: &[bool],
    variables: &[Term],
    outcomes: bool,
    numeration: Numeration,
    meter: &Meter,
) -> Result<Option<Term>, Spent> {
    let largest = table.largest_value();
    if !outcomes && largest >= MOST_OUTPUTS {
        return learn_relation(table, complete, variables, numeration, meter);
    }
    let Some(learner) = Learner::new(table, complete, u32::from(outcomes), numeration, meter)? else { return Ok(None) };
    let Some(moore) = learner.learn()? else { return Ok(None) };
    let mut tests = Vec::new();
    for value in 0..if outcomes { 1 } else { largest } {
        let Some(dfa) = moore.accepting(value, numeration, variables.len(), meter)? else { return Ok(None) };
        tests.push(Term::automatic(&Arc::new(dfa), variables.to_vec()));
    }
    if outcomes {
        return Ok(tests.pop());
    }
    let cases = tests.iter().enumerate();
    Ok(Some(cases.rfold(Term::int(largest.into()), |rest, (value, test)| test.choose(&Term::literal(value), &rest))))
}

fn learn_relation(
    table: &Table,
    complete: &[bool],
    variables: &[Term],
    numeration: Numeration,
    meter: &Meter,
) -> Result<Option<Term>, Spent> {
    let sides: Point = table.sides.iter().copied().chain([2 * (table.largest_value() + 1)]).collect();
    if volume(&sides) > 1 << 20 {
        return Ok(None);
    }
    let differs = |point: &[u32]| u32::from(table.get(&point[..variables.len()]) != point.last().copied());
    let graph = Table::from_fn(&sides, meter, differs)?;
    let value = Name::fresh("value");
    let variables = [variables, &[Term::var(&value)]].concat();
    let relation = learn(&graph, &[complete, &[false]].concat(), &variables, true, numeration, meter)?;
    let binder = Binder { pattern: Pattern::Name(value), range: Range::Naturals };
    Ok(relation.map(|relation| Term::new(TermKind::Least(binder, relation))))
}

impl<'a> Learner<'a> {
    fn new(
        table: &'a Table,
        complete: &'a [bool],
        filler: u32,
        numeration: Numeration,
        meter: &'a Meter,
    ) -> Result<Option<Learner<'a>>, Spent> {
        let radices = vec![numeration.radix(); table.sides.len()];
        if volume(&radices) > MOST_LETTERS {
            return Ok(None);
        }
        let longest = table.sides.iter().copied().max().unwrap_or(0);
        meter.charge(u64::from(longest) * 4)?;
        // The first variable's digit is the lowest of a letter.
        let letters = points(&radices).map(|digits| digits.into_iter().rev().collect()).collect();
        let appended = match numeration {
            Numeration::Base(base) => {
                (0..base).map(|digit| (0..longest).map(|number| Some(number * base + digit)).collect()).collect()
            }
            Numeration::Zeckendorf => zeckendorf_extensions(longest),
        };
        Ok(Some(Learner { sides: &table.sides, cells: &table.cells, complete, filler, letters, appended, meter }))
    }

    /// The longer prefix, unless it leaves the table.
    #[inline]
    fn extend(&self, prefix: &Prefix, letter: &[u32]) -> Option<Prefix> {
        let Some(point) = prefix else { return Some(None) };
        let (mut next, mut inside) = (*point, true);
        for axis in 0..letter.len() {
            let Some(longer) = self.appended[letter[axis] as usize][next[axis] as usize] else { return Some(None) };
            if longer >= self.sides[axis] {
                if self.complete[axis] {
                    return Some(None);
                }
                inside = false;
            }
            next[axis] = longer;
        }
        inside.then_some(Some(next))
    }

    fn output(&self, prefix: &Prefix) -> u32 {
        let Some(point) = prefix else { return self.filler };
        let index = (0..self.sides.len()).fold(0, |index, axis| index * self.sides[axis] + point[axis]);
        Some(self.cells[index as usize]).filter(|&value| value != INVALID).unwrap_or(self.filler)
    }

    /// Whether two prefixes have the same value after every suffix of at most `depth` digits that the table has for both.
    fn agree(&self, a: &Prefix, b: &Prefix, depth: u32) -> Result<bool, Spent> {
        self.meter.charge(3)?;
        if self.output(a) != self.output(b) {
            return Ok(false);
        }
        if depth == 0 || a == b {
            return Ok(true);
        }
        for letter in &self.letters {
            self.meter.charge(2)?;
            // Zeros lead from the empty prefix back to itself.
            if let Some(longer_b) = self.extend(b, letter)
                && let Some(longer_a) = self.extend(a, letter)
                && (&longer_a, &longer_b) != (a, b)
                && !self.agree(&longer_a, &longer_b, depth - 1)?
            {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn learn(&self) -> Result<Option<Moore>, Spent> {
        let mut states: Vec<Prefix> = vec![Some([0; MOST_VARIABLES])];
        let mut next = Vec::new();
        while let Some(state) = states.get(next.len() / self.letters.len()).cloned() {
            for letter in &self.letters {
                let Some(prefix) = self.extend(&state, letter) else { return Ok(None) };
                let mut target = 0;
                while let Some(known) = states.get(target)
                    && !(self.agree(known, &prefix, SHORT_SUFFIX)? && self.agree(known, &prefix, u32::MAX)?)
                {
                    target += 1;
                }
                if target == MOST_STATES {
                    return Ok(None);
                } else if target == states.len() {
                    states.push(prefix);
                }
                next.push(target as u32);
            }
        }
        let moore = Moore { next, outputs: states.iter().map(|state| self.output(state)).collect() };
        Ok(self.fits(&moore, &states[0], 0)?.then_some(moore))
    }

    /// Whether the automaton, in `state` after `prefix`, has the table's value at every extension.
    fn fits(&self, moore: &Moore, prefix: &Prefix, state: usize) -> Result<bool, Spent> {
        self.meter.charge(2 * self.letters.len() as u64)?;
        if self.output(prefix) != moore.outputs[state] {
            return Ok(false);
        }
        for (letter, &target) in self.letters.iter().zip(&moore.next[state * self.letters.len()..]) {
            if let Some(longer @ Some(_)) = self.extend(prefix, letter)
                && longer != *prefix
                && !self.fits(moore, &longer, target as usize)?
            {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// Zeckendorf numerals in ascending order are the extensions of those before them, in that order.
fn zeckendorf_extensions(count: u32) -> Vec<Vec<Option<u32>>> {
    let (mut by_zero, mut by_one, mut ends_in_one) = (Vec::new(), Vec::new(), Vec::new());
    for number in 0..count as usize {
        by_zero.push(Some(ends_in_one.len() as u32));
        ends_in_one.push(false);
        by_one.push((!ends_in_one[number]).then_some(ends_in_one.len() as u32));
        ends_in_one.extend(by_one[number].map(|_| true));
    }
    vec![by_zero, by_one]
}

impl Moore {
    /// The minimal automaton for one value, by Moore's refinement.
    fn accepting(&self, value: u32, numeration: Numeration, arity: usize, meter: &Meter) -> Result<Option<Dfa>, Spent> {
        let rows = self.next.chunks(self.next.len() / self.outputs.len());
        let mut classes: Vec<u32> = self.outputs.iter().map(|&output| u32::from(output == value)).collect();
        let mut count = 0;
        loop {
            meter.charge(4 * self.next.len() as u64)?;
            let mut signatures = IndexSet::new();
            let refine = |(row, &class): (&[u32], &u32)| {
                let targets: Vec<u32> = row.iter().map(|&target| classes[target as usize]).collect();
                signatures.insert_full((class, targets)).0 as u32
            };
            let refined: Vec<u32> = rows.clone().zip(&classes).map(refine).collect();
            if std::mem::replace(&mut count, signatures.len()) == signatures.len() {
                let mut accepts = vec![false; count];
                refined
                    .iter()
                    .zip(&self.outputs)
                    .for_each(|(&class, &output)| accepts[class as usize] = output == value);
                let next = signatures.into_iter().flat_map(|(_, targets)| targets).collect();
                return Ok(Dfa::new(numeration, Direction::Downward, arity, next, accepts).ok());
            }
            classes = refined;
        }
    }
}
