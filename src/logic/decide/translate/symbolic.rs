//! Values that depend on unknowns.

use std::rc::Rc;

use num_traits::ToPrimitive;

use super::linear::Linear;
use super::{Obstacle, Translated, Translator, outside};
use crate::language::eval;
use crate::language::term::Shape;
use crate::language::value::{Ordinal, Value};
use crate::logic::decide::logic::Formula;

/// Each power of ω takes a track.
const HIGHEST_DEGREE: usize = 64;
/// A [`Member`] and its [`Number`].
const BYTES_PER_MEMBER: u64 = 184;

/// Cheap to copy.
#[derive(Clone)]
pub(super) enum Symbolic {
    Truth(Formula),
    Number(Rc<Number>),
    Collection(Collection),
    /// An outcome, node, position, game or partisan value: whichever of these values of one kind has the guard that holds.
    Other(Rc<[(Formula, Value)]>),
}

/// A fraction or an ordinal below ω^ω. Where it is infinite, all its coefficients are naturals.
#[derive(Clone)]
pub(super) struct Number {
    pub unit: Linear,
    /// The coefficients of ω, ω^2, …, the last of which is not plainly zero.
    pub higher: Vec<Linear>,
}

#[derive(Clone)]
pub(super) enum Collection {
    Listed(Rc<Listed>),
    /// The set of integers from one to the other.
    Span(Rc<[Linear; 2]>),
    /// The union of those sets whose guards hold.
    Union {
        sets: Rc<[(Formula, Collection)]>,
        depth: u32,
    },
    Difference {
        sets: Rc<[Collection; 2]>,
        depth: u32,
    },
}

pub(super) struct Listed {
    pub shape: Shape,
    pub members: Vec<Member>,
    /// The members that are present stand as the evaluator walks them. Otherwise they stand in any
    /// order, and those of a set may repeat.
    pub in_order: bool,
    constant: Option<Value>,
    depth: u32,
}

#[derive(Clone)]
pub(super) struct Member {
    pub present: Formula,
    pub value: Symbolic,
}

impl From<Symbolic> for Member {
    fn from(value: Symbolic) -> Member {
        Member { present: Formula::TRUE, value }
    }
}

impl From<Formula> for Symbolic {
    fn from(truth: Formula) -> Symbolic {
        Symbolic::Truth(truth)
    }
}

impl From<Linear> for Number {
    fn from(unit: Linear) -> Number {
        Number { unit, higher: Vec::new() }
    }
}

impl From<Linear> for Symbolic {
    fn from(number: Linear) -> Symbolic {
        Number::from(number).into()
    }
}

impl From<Number> for Symbolic {
    fn from(number: Number) -> Symbolic {
        Symbolic::Number(number.into())
    }
}

impl From<Collection> for Symbolic {
    fn from(collection: Collection) -> Symbolic {
        Symbolic::Collection(collection)
    }
}

impl From<Rc<Listed>> for Symbolic {
    fn from(listed: Rc<Listed>) -> Symbolic {
        Collection::Listed(listed).into()
    }
}

impl Symbolic {
    pub fn as_truth(&self) -> Option<Formula> {
        if let Symbolic::Truth(truth) = self { Some(*truth) } else { None }
    }

    pub fn as_number(&self) -> Option<&Number> {
        if let Symbolic::Number(number) = self { Some(number) } else { None }
    }

    /// A number that cannot be infinite.
    pub fn as_finite(&self) -> Option<&Linear> {
        self.as_number().filter(|number| number.higher.is_empty()).map(|number| &number.unit)
    }

    pub fn as_collection(&self) -> Option<&Collection> {
        if let Symbolic::Collection(collection) = self { Some(collection) } else { None }
    }

    pub fn as_other(&self) -> Option<&[(Formula, Value)]> {
        if let Symbolic::Other(cases) = self { Some(cases) } else { None }
    }

    /// Its value, if it plainly has just one. A range is never written out for this.
    pub fn as_constant(&self) -> Option<Value> {
        match self {
            Symbolic::Truth(truth) => (truth.unnegated() == Formula::TRUE).then(|| (!truth.is_negated()).into()),
            Symbolic::Number(number) => number.as_constant(),
            Symbolic::Collection(collection) => collection.as_listed()?.constant.clone(),
            Symbolic::Other(cases) => (cases.len() == 1).then(|| cases[0].1.clone()),
        }
    }

    /// Whether it is the value of a partisan game, and no number.
    pub fn is_partisan(&self) -> bool {
        matches!(self.as_other(), Some([(_, Value::Partisan(_)), ..]))
    }

    /// Whether `<` applies to it.
    pub fn is_ordered(&self) -> bool {
        self.as_number().is_some() || self.as_collection().is_some_and(|collection| collection.shape() != Shape::Set)
    }

    /// Whether the two are of one kind, so that they may be compared.
    pub fn is_like(&self, other: &Symbolic) -> bool {
        match (self, other) {
            (Symbolic::Collection(a), Symbolic::Collection(b)) => a.shape() == b.shape(),
            (Symbolic::Other(a), Symbolic::Other(b)) => a[0].1.is_like(&b[0].1),
            _ => std::mem::discriminant(self) == std::mem::discriminant(other),
        }
    }
}

impl Number {
    /// From the coefficients of 1, ω, ω^2, …
    pub fn new(mut coefficients: Vec<Linear>) -> Number {
        let unit = coefficients.remove(0);
        while coefficients.pop_if(|last| last.is_zero()).is_some() {}
        Number { unit, higher: coefficients }
    }

    pub fn degree(&self) -> usize {
        self.higher.len()
    }

    pub fn coefficient(&self, power: usize) -> Linear {
        self.coefficients().nth(power).cloned().unwrap_or(Linear::int(0))
    }

    pub fn coefficients(&self) -> impl Iterator<Item = &Linear> {
        [&self.unit].into_iter().chain(&self.higher)
    }

    pub fn as_constant(&self) -> Option<Value> {
        if self.higher.is_empty() {
            return self.unit.as_constant().map(Value::from);
        }
        let naturals: Option<Vec<_>> = self.coefficients().map(|part| part.as_integer()?.to_biguint()).collect();
        Some(Ordinal::from_coefficients(&naturals?).into())
    }
}

impl Collection {
    pub fn union(sets: Rc<[(Formula, Collection)]>) -> Collection {
        Collection::Union { depth: depth_around(sets.iter().map(|(_, set)| set)), sets }
    }

    pub fn difference(sets: [Collection; 2]) -> Collection {
        Collection::Difference { depth: depth_around(&sets), sets: sets.into() }
    }

    /// How many collections it is made of, one inside another.
    pub fn depth(&self) -> u32 {
        match self {
            Collection::Listed(listed) => listed.depth,
            Collection::Span(_) => 1,
            Collection::Union { depth, .. } | Collection::Difference { depth, .. } => *depth,
        }
    }

    pub fn shape(&self) -> Shape {
        self.as_listed().map_or(Shape::Set, |listed| listed.shape)
    }

    pub fn as_listed(&self) -> Option<&Rc<Listed>> {
        if let Collection::Listed(listed) = self { Some(listed) } else { None }
    }
}

fn depth_around<'a>(parts: impl IntoIterator<Item = &'a Collection>) -> u32 {
    1 + parts.into_iter().map(Collection::depth).fold(0, u32::max)
}

impl Listed {
    fn new(shape: Shape, members: Vec<Member>, in_order: bool, constant: Option<Value>) -> Rc<Listed> {
        let depth = depth_around(members.iter().filter_map(|member| member.value.as_collection()));
        Rc::new(Listed { shape, members, in_order, constant, depth })
    }

    /// Whether each member is present, and in its proper place.
    pub fn is_fixed(&self) -> bool {
        self.in_order && self.members.iter().all(|member| member.present == Formula::TRUE)
    }
}

impl Translator<'_> {
    pub(super) fn lift(&mut self, value: &Value) -> Translated<Symbolic> {
        self.charge(4 + value.words())?;
        let (shape, items) = match value {
            Value::Bool(truth) => return Ok(Formula::from(*truth).into()),
            Value::Int(n) => return Ok(Linear::int(*n).into()),
            Value::Big(n) => return Ok(Linear::int((**n).clone()).into()),
            Value::Fraction(q) => return Ok(Linear::from((**q).clone()).into()),
            Value::Ordinal(ordinal) => return Ok(ordinal_number(ordinal)?.into()),
            Value::Tuple(items) => (Shape::Tuple, items),
            Value::List(items) => (Shape::List, items),
            Value::Set(items) => (Shape::Set, items),
            other if !other.is_told_apart() => return outside(Obstacle::Game),
            other => return Ok(Symbolic::Other([(Formula::TRUE, other.clone())].into())),
        };
        self.hold_members(items.len())?;
        let members = items.iter().map(|item| self.lift(item).map(Member::from)).collect::<Translated<_>>()?;
        Ok(Listed::new(shape, members, true, Some(value.clone())).into())
    }

    pub(super) fn hold_members(&mut self, count: usize) -> Translated<()> {
        Ok(self.formulas.pay(6 * count as u64, BYTES_PER_MEMBER * count as u64)?)
    }

    pub(super) fn listed(&mut self, shape: Shape, mut members: Vec<Member>, in_order: bool) -> Translated<Rc<Listed>> {
        self.hold_members(members.len())?;
        members.retain(|member| member.present != Formula::FALSE);
        let in_order = in_order || members.len() < 2;
        let constant = |member: &Member| member.value.as_constant().filter(|_| member.present == Formula::TRUE);
        let constant = match (members.iter().map(constant).collect::<Option<Vec<Value>>>(), shape) {
            (Some(values), Shape::Set) => {
                // Weighing pays for comparing members that share their parts.
                for value in &values {
                    eval::weight(value, self.formulas.meter())?;
                }
                let sorted = self.lift(&Value::set(values))?;
                return Ok(sorted.as_collection().and_then(Collection::as_listed).expect("it was a set").clone());
            }
            (Some(values), Shape::List) if in_order => Some(Value::List(values.into())),
            (Some(values), Shape::Tuple) if in_order => Some(Value::Tuple(values.into())),
            _ => None,
        };
        Ok(Listed::new(shape, members, in_order, constant))
    }
}

fn ordinal_number(ordinal: &Ordinal) -> Translated<Number> {
    let mut coefficients = vec![Linear::int(0)];
    for monomial in ordinal.monomials() {
        let Some(power) = monomial.exponent.as_finite().and_then(|n| n.to_usize()).filter(|&n| n <= HIGHEST_DEGREE)
        else {
            return outside(Obstacle::LargeOrdinal);
        };
        coefficients.resize(coefficients.len().max(power + 1), Linear::int(0));
        coefficients[power] = Linear::int(monomial.coefficient.clone());
    }
    Ok(Number::new(coefficients))
}
