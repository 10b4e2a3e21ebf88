//! Tuples, lists and sets, with their cost.
//!
//! Values are freed without the meter hearing of it, so memory is bounded through steps instead:
//! past a modest size, each word of a collection costs so many steps that a budget cannot buy
//! more words than fit in its memory.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{Host, mismatch, operate, partisan, unfit_number};
use crate::language::fault::Fault;
use crate::language::term::{Operator, Shape};
use crate::language::value::{Summand, Value};
use crate::meter::{Meter, Spent};

const MODEST_WEIGHT: u64 = 8192;
const STEPS_PER_LARGE_WEIGHT: u64 = 64;
/// A value, in a vector that doubles and is then copied.
const BYTES_PER_WEIGHT: u64 = 2 * Value::BYTES;
const MAX_NESTING: u32 = 200;

/// The size of a value as if nothing in it were shared, which is what comparing or printing it
/// costs. Measuring is charged to the meter.
#[inline]
pub(crate) fn weight(value: &Value, meter: &Meter) -> Result<u64, Fault> {
    if matches!(value, Value::Int(_)) { Ok(1) } else { weigh(value, 0, meter) }
}

fn weigh(value: &Value, depth: u32, meter: &Meter) -> Result<u64, Fault> {
    let total = |items| weigh_items(items, depth, meter);
    match value {
        Value::Tuple(items) | Value::List(items) | Value::Set(items) => total(items),
        // Positions are sorted afresh at each comparison.
        Value::Position(position) => {
            position.summands.iter().try_fold(8, |sum, Summand { fields, .. }| Ok(sum + 4 + total(fields)?))
        }
        _ => Ok(value.words()),
    }
}

fn weigh_items(items: &[Value], depth: u32, meter: &Meter) -> Result<u64, Fault> {
    if depth >= MAX_NESTING {
        return Err(Fault::unsettled(format!("a value is nested more than {MAX_NESTING} deep")));
    }
    meter.charge(1 + items.len() as u64 / 8)?;
    items.iter().try_fold(2, |sum, item| match item {
        Value::Int(_) => Ok(sum + 1),
        _ => Ok(sum + weigh(item, depth + 1, meter)?),
    })
}

/// Adds `weight` to the `total` of a collection that is being built, and pays for it.
#[inline]
pub(super) fn pay_for_growth(total: &mut u64, weight: u64, meter: &Meter) -> Result<(), Spent> {
    *total = total.saturating_add(weight);
    if *total <= MODEST_WEIGHT {
        meter.charge(1 + weight / 4)
    } else if total.saturating_mul(BYTES_PER_WEIGHT) > meter.bytes_left() {
        Err(Spent::Memory)
    } else {
        meter.charge(weight * STEPS_PER_LARGE_WEIGHT)
    }
}

pub(super) struct Builder<'a> {
    items: Vec<Value>,
    weight: u64,
    meter: &'a Meter,
}

impl<'a> Builder<'a> {
    pub fn new(meter: &'a Meter) -> Builder<'a> {
        Builder { items: Vec::new(), weight: 0, meter }
    }

    pub fn push(&mut self, item: Value) -> Result<(), Fault> {
        pay_for_growth(&mut self.weight, weight(&item, self.meter)?, self.meter)?;
        self.items.push(item);
        Ok(())
    }

    pub fn extend<'v>(&mut self, items: impl IntoIterator<Item = &'v Value>) -> Result<(), Fault> {
        items.into_iter().try_for_each(|item| self.push(item.clone()))
    }

    pub fn finish(self, shape: Shape) -> Result<Value, Fault> {
        let passes = if shape == Shape::Set && !self.items.is_sorted() { passes_to_sort(&self.items) } else { 0 };
        self.meter.charge(6 + self.weight * passes / 2)?;
        Ok(shaped(shape, self.items))
    }
}

fn passes_to_sort(items: &[Value]) -> u64 {
    u64::from(items.len().max(1).ilog2()) + 1
}

pub(super) fn shaped(shape: Shape, items: Vec<Value>) -> Value {
    match shape {
        Shape::Tuple => Value::Tuple(items.into()),
        Shape::List => Value::List(items.into()),
        Shape::Set => Value::set(items),
    }
}

pub(super) fn sorted(items: &[Value], meter: &Meter) -> Result<Vec<Value>, Fault> {
    let mut builder = Builder::new(meter);
    builder.extend(items)?;
    meter.charge(builder.weight * passes_to_sort(items) / 2)?;
    items.iter().try_for_each(partisan::allow_ranking)?;
    builder.items.sort_unstable();
    Ok(builder.items)
}

pub(super) fn check_range_ends(low: &Value, high: &Value) -> Result<(), Fault> {
    match [low, high].into_iter().find(|end| !end.is_integer()) {
        // A fraction here is meant to be rounded, so it must refute nothing.
        Some(end) => Err(mismatch("a range", "whole numbers", end)),
        None => Ok(()),
    }
}

pub(super) fn range(low: &Value, high: &Value, meter: &Meter) -> Result<Value, Fault> {
    check_range_ends(low, high)?;
    let mut builder = Builder::new(meter);
    if low <= high {
        refuse_length(operate(Operator::Subtract, high, low, meter)?.as_u64(), meter)?;
    }
    let mut next = low.clone();
    while next <= *high {
        builder.push(next.clone())?;
        next = operate(Operator::Add, &next, &Value::Int(1), meter)?;
    }
    builder.finish(Shape::Set)
}

/// Refuses at once a collection that could never be paid for.
fn refuse_length(length: Option<u64>, meter: &Meter) -> Result<(), Spent> {
    let fits = |length: u64| length <= MODEST_WEIGHT || length.saturating_mul(BYTES_PER_WEIGHT) <= meter.bytes_left();
    if length.is_some_and(fits) { Ok(()) } else { Err(Spent::Memory) }
}

pub(super) fn join(left: &[Value], right: &[Value], meter: &Meter) -> Result<Value, Fault> {
    let mut builder = Builder::new(meter);
    builder.extend(left.iter().chain(right))?;
    builder.finish(Shape::List)
}

pub(super) fn repeat(items: &[Value], times: &Value, meter: &Meter) -> Result<Value, Fault> {
    if !times.is_integer() {
        return Err(unfit_number("repeating a list", "a whole number", times));
    }
    let mut builder = Builder::new(meter);
    if times.is_natural() && !items.is_empty() {
        let times = times.as_u64().unwrap_or(u64::MAX);
        refuse_length(times.checked_mul(items.len() as u64), meter)?;
        (0..times).try_for_each(|_| builder.extend(items))?;
    }
    builder.finish(Shape::List)
}

/// The union of two sets, or with `subtract` their difference.
pub(super) fn merge(left: &[Value], right: &[Value], subtract: bool, meter: &Meter) -> Result<Value, Fault> {
    let size = |members: &[Value]| weigh_items(members, 0, meter);
    let total = size(left)? + size(right)?;
    pay_for_growth(&mut 0, total, meter)?;
    let mut members = Vec::with_capacity(left.len() + if subtract { 0 } else { right.len() });
    let mut others = right.iter().peekable();
    for member in left {
        while let Some(earlier) = others.next_if(|other| *other < member) {
            members.extend((!subtract).then(|| earlier.clone()));
        }
        if others.next_if_eq(&member).is_none() || !subtract {
            members.push(member.clone());
        }
    }
    members.extend(others.filter(|_| !subtract).cloned());
    meter.charge(4)?;
    Ok(Value::Set(Arc::from(members)))
}

pub(super) fn contains(collection: &Value, member: &Value, meter: &Meter) -> Result<bool, Fault> {
    let cost = weight(member, meter)?;
    match collection {
        Value::Set(members) => {
            meter.charge(cost * passes_to_sort(members) / 2)?;
            Ok(members.binary_search(member).is_ok())
        }
        Value::List(members) | Value::Tuple(members) => {
            meter.charge(cost * members.len() as u64 / 2)?;
            Ok(members.contains(member))
        }
        other => Err(mismatch("`in`", "a set or a list", other)),
    }
}

/// `=`, `!=` or `in`. Only the rules can tell that a heap of a written-out game is empty, and so counts for nothing.
#[inline]
pub(super) fn compare_identities(operator: Operator, a: &Value, b: &Value, host: &dyn Host) -> Result<Value, Fault> {
    // This comes first, since it refuses a value that is too large or too deep to walk.
    let as_written = operate(operator, a, b, host.meter())?;
    if as_written == Value::Bool(operator != Operator::NotEqual) || !has_position(a) {
        return Ok(as_written);
    }
    host.meter().charge(weight(b, host.meter())?)?;
    operate(operator, &identity(a, host)?, &identity(b, host)?, host.meter())
}

/// `union` or `-`, which tell the members of sets apart as `=` does.
#[inline]
pub(super) fn combine_identities(operator: Operator, a: &Value, b: &Value, host: &dyn Host) -> Result<Value, Fault> {
    match operate(operator, a, b, host.meter())? {
        set @ Value::Set(_) => distinct_from(set, b.items().filter(|_| operator == Operator::Subtract), host),
        other => Ok(other),
    }
}

/// Of a set's members that differ only in empty heaps, keeps the first. Any other value stays as it is.
#[inline]
pub(super) fn distinct(value: Value, host: &dyn Host) -> Result<Value, Fault> {
    distinct_from(value, None, host)
}

fn distinct_from(value: Value, excluded: Option<&[Value]>, host: &dyn Host) -> Result<Value, Fault> {
    let members = match &value {
        Value::Set(members) if has_position(&value) => members,
        _ => return Ok(value),
    };
    let excluded = excluded.unwrap_or_default().iter().map(|other| identity(other, host));
    let (mut seen, mut kept) = (excluded.collect::<Result<BTreeSet<_>, _>>()?, Builder::new(host.meter()));
    for member in members.iter() {
        if seen.insert(identity(member, host)?) {
            kept.push(member.clone())?;
        }
    }
    kept.finish(Shape::Set)
}

/// Sorts a sorted list again, so that empty heaps do not change a position's place.
pub(super) fn in_order_of_identity(list: Value, host: &dyn Host) -> Result<Value, Fault> {
    let Some(items) = list.items().filter(|_| has_position(&list)) else { return Ok(list) };
    let mut keyed =
        items.iter().map(|item| Ok((identity(item, host)?, item.clone()))).collect::<Result<Vec<_>, Fault>>()?;
    keyed.sort();
    Ok(Value::List(keyed.into_iter().map(|(_, item)| item).collect()))
}

fn has_position(value: &Value) -> bool {
    matches!(value, Value::Position(_)) || value.items().is_some_and(|items| items.iter().any(has_position))
}

fn identity(value: &Value, host: &dyn Host) -> Result<Value, Fault> {
    let (shape, items) = match value {
        Value::Position(position) => return Ok(host.identity(position)?.into()),
        Value::Tuple(items) => (Shape::Tuple, items),
        Value::List(items) => (Shape::List, items),
        Value::Set(items) => (Shape::Set, items),
        _ => return Ok(value.clone()),
    };
    let mut builder = Builder::new(host.meter());
    items.iter().try_for_each(|item| builder.push(identity(item, host)?))?;
    builder.finish(shape)
}

pub(super) fn index(collection: &Value, index: &Value) -> Result<Value, Fault> {
    let items = collection.items().ok_or_else(|| mismatch("indexing", "a list", collection))?;
    if !index.is_natural() {
        return Err(unfit_number("an index", "a natural number", index));
    }
    let item = index.as_u64().and_then(|index| items.get(usize::try_from(index).ok()?));
    item.cloned().ok_or_else(|| {
        let (index, length) = (index.brief(), items.len());
        Fault::undefined(format!("index {index} is past the end of a list of {length}, whose first entry has index 0"))
    })
}
