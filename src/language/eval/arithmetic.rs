//! The binary operators: on machine integers until they overflow, then on numbers of any size,
//! ordinals, collections and positions.

use std::cmp::Ordering;

use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{Pow, Signed, ToPrimitive, Zero};

use super::collection::{self, weight};
use super::{mismatch, partisan, unfit_number};
use crate::language::fault::Fault;
use crate::language::term::Operator::{self, *};
use crate::language::value::{Position, Value};
use crate::meter::{Meter, Spent, allow_bits};

/// The result, when it needs neither a larger number nor a fault.
#[inline(always)]
pub(super) fn small_operation(operator: Operator, a: i64, b: i64) -> Option<Value> {
    small_relation(operator, a, b).map(Value::Bool).or_else(|| small_arithmetic(operator, a, b).map(Value::Int))
}

#[inline(always)]
pub(super) fn small_relation(operator: Operator, a: i64, b: i64) -> Option<bool> {
    Some(match operator {
        Equal => a == b,
        NotEqual => a != b,
        Less => a < b,
        LessOrEqual => a <= b,
        Greater => a > b,
        GreaterOrEqual => a >= b,
        Divides if a > 0 => b % a == 0,
        _ => return None,
    })
}

#[inline(always)]
pub(super) fn small_arithmetic(operator: Operator, a: i64, b: i64) -> Option<i64> {
    match operator {
        Add => a.checked_add(b),
        Subtract => a.checked_sub(b),
        Multiply => a.checked_mul(b),
        Xor => Some(a ^ b),
        Divide if b > 0 && a % b == 0 => Some(a / b),
        FloorDivide if b > 0 => Some(a.div_euclid(b)),
        Modulo if b > 0 => Some(a.rem_euclid(b)),
        Power => a.checked_pow(u32::try_from(b).ok()?),
        _ => None,
    }
}

/// Applies an operator to two values. Both have been worked out, so nothing short-circuits here.
#[inline]
pub(crate) fn operate(operator: Operator, a: &Value, b: &Value, meter: &Meter) -> Result<Value, Fault> {
    if let (Value::Int(a), Value::Int(b)) = (a, b)
        && let Some(result) = small_operation(operator, *a, *b)
    {
        return Ok(result);
    }
    if let (Divide, &Value::Int(a), &Value::Int(b @ 1..)) = (operator, a, b) {
        meter.charge(8)?;
        let common = b.gcd(&(a % b));
        return Ok(BigRational::new_raw((a / common).into(), (b / common).into()).into());
    }
    general_operation(operator, a, b, meter)
}

pub(super) fn general_operation(operator: Operator, a: &Value, b: &Value, meter: &Meter) -> Result<Value, Fault> {
    match (operator, a, b) {
        (Equal | NotEqual, ..) => Ok((equal(a, b, meter)? == (operator == Equal)).into()),
        (Add | Subtract | Less | LessOrEqual | Greater | GreaterOrEqual, Value::Partisan(_), _)
        | (Add | Subtract | Less | LessOrEqual | Greater | GreaterOrEqual, _, Value::Partisan(_)) => {
            partisan::operate(operator, a, b, meter)
        }
        (Less, ..) => Ok(compare(a, b, meter)?.is_lt().into()),
        (LessOrEqual, ..) => Ok(compare(a, b, meter)?.is_le().into()),
        (Greater, ..) => Ok(compare(a, b, meter)?.is_gt().into()),
        (GreaterOrEqual, ..) => Ok(compare(a, b, meter)?.is_ge().into()),
        (In, ..) => Ok(collection::contains(b, a, meter)?.into()),
        (Range, ..) => collection::range(a, b, meter),
        (Union | Subtract, Value::Set(a), Value::Set(b)) => collection::merge(a, b, operator == Subtract, meter),
        (Union, ..) => Err(mismatch("`union`", "sets", if matches!(a, Value::Set(_)) { b } else { a })),
        (Add, Value::List(a), Value::List(b)) => collection::join(a, b, meter),
        (Multiply, Value::List(items), times) | (Multiply, times, Value::List(items)) => {
            collection::repeat(items, times, meter)
        }
        (Add, Value::Position(p), Value::Position(q)) => {
            collection::pay_for_growth(&mut 0, weight(a, meter)? + weight(b, meter)?, meter)?;
            sum_of_games(p, q)
        }
        // `sum` of no positions is 0.
        (Add, position @ Value::Position(_), Value::Int(0)) | (Add, Value::Int(0), position @ Value::Position(_)) => {
            Ok(position.clone())
        }
        _ => {
            if let Some(other) = [a, b].into_iter().find(|operand| !operand.is_number()) {
                return Err(mismatch(name(operator), "numbers", other));
            }
            let result = match (a.as_integer(), b.as_integer(), a.as_rational(), b.as_rational()) {
                (Some(x), Some(y), ..) if operator != Divide && operator != Power => {
                    on_integers(operator, &x, &y, meter)?
                }
                (.., Some(x), Some(y)) => on_fractions(operator, x, y, meter)?,
                _ => on_ordinals(operator, a, b, meter)?,
            };
            allow_size(&result)?;
            Ok(result)
        }
    }
}

fn name(operator: Operator) -> &'static str {
    match operator {
        Add => "`+`",
        Subtract => "`-`",
        Multiply => "`*`",
        Divide | FloorDivide => "division",
        Modulo => "`mod`",
        Power => "`^`",
        Xor => "`⊕`",
        Divides => "`divides`",
        _ => "this operator",
    }
}

fn allow_size(result: &Value) -> Result<(), Spent> {
    match result {
        Value::Big(n) => allow_bits(n.bits()),
        Value::Fraction(q) => allow_bits(bits(q)),
        _ => Ok(()),
    }
}

fn bits(q: &BigRational) -> u64 {
    q.numer().bits().max(q.denom().bits())
}

fn sum_of_games(p: &Position, q: &Position) -> Result<Value, Fault> {
    if p.summands.is_empty() && !p.misere {
        return Ok(q.clone().into());
    }
    if p.misere || q.misere {
        return Err(Fault::undefined("`misere` stands outermost: write misere(P + Q) for a sum in misère play"));
    }
    if let Some(alone) = p.summands.iter().chain(&q.summands).find(|summand| !summand.game.forms_sums()) {
        return Err(Fault::lacking(&alone.game, "forms no sums"));
    }
    Ok(Position { misere: false, summands: [&p.summands[..], &q.summands[..]].concat(), mover: None }.into())
}

fn equal(a: &Value, b: &Value, meter: &Meter) -> Result<bool, Fault> {
    check_alike(a, b)?;
    meter.charge(weight(a, meter)?)?;
    Ok(a == b)
}

/// Numbers by size; tuples and lists from the left.
pub(super) fn compare(a: &Value, b: &Value, meter: &Meter) -> Result<Ordering, Fault> {
    check_alike(a, b)?;
    if !a.is_number() && !matches!(a, Value::Tuple(_) | Value::List(_)) {
        return Err(mismatch("an order comparison", "numbers", a));
    }
    [a, b].into_iter().try_for_each(partisan::allow_ranking)?;
    let (left, right) = (weight(a, meter)?, weight(b, meter)?);
    let fractions = matches!(a, Value::Fraction(_)) || matches!(b, Value::Fraction(_));
    meter.charge(if fractions { 30 + 16 * left * right } else { left + right })?;
    Ok(a.cmp(b))
}

/// Unlike kinds are a fault rather than unequal, since comparing them is always a slip.
fn check_alike(a: &Value, b: &Value) -> Result<(), Fault> {
    if a.is_like(b) {
        return Ok(());
    }
    let [a, b] = [a, b].map(|value| format!("{} is {}", value.brief(), value.kind()));
    Err(Fault::WrongKind(format!("{a} and {b}, so they cannot be compared").into()))
}

fn on_integers(operator: Operator, a: &BigInt, b: &BigInt, meter: &Meter) -> Result<Value, Fault> {
    let (left, right) = (a.bits() / 64 + 1, b.bits() / 64 + 1);
    meter.charge(30 + if matches!(operator, Add | Subtract | Xor) { left + right } else { left + left * right / 2 })?;
    Ok(match operator {
        Add => (a + b).into(),
        Subtract => (a - b).into(),
        Multiply => (a * b).into(),
        Xor => (a ^ b).into(),
        Divides => (if a.is_zero() { b.is_zero() } else { (b % a).is_zero() }).into(),
        FloorDivide | Modulo if b.is_zero() => return Err(Fault::DivisionByZero),
        FloorDivide => a.div_floor(b).into(),
        Modulo => a.mod_floor(b).into(),
        _ => return Err(mismatch("a connective", "truth values", &a.clone().into())),
    })
}

/// The steps of one greatest common divisor of numbers this long.
pub(super) fn gcd_cost(bits: u64) -> u64 {
    40 + bits * (4 + bits / 256)
}

fn on_fractions(operator: Operator, a: BigRational, b: BigRational, meter: &Meter) -> Result<Value, Fault> {
    if operator == Power {
        return power(a, b, meter);
    }
    meter.charge(2 * gcd_cost(bits(&a) + bits(&b)))?;
    Ok(match operator {
        Add => (a + b).into(),
        Subtract => (a - b).into(),
        Multiply => (a * b).into(),
        Divides => (if a.is_zero() { b.is_zero() } else { (b / a).is_integer() }).into(),
        Divide | FloorDivide | Modulo if b.is_zero() => return Err(Fault::DivisionByZero),
        Divide => (a / b).into(),
        FloorDivide => (a / b).floor().into(),
        Modulo => (&a - (&a / &b).floor() * b).into(),
        _ => return Err(unfit_number(name(operator), "whole numbers", &(if a.is_integer() { b } else { a }).into())),
    })
}

fn power(base: BigRational, exponent: BigRational, meter: &Meter) -> Result<Value, Fault> {
    if !exponent.is_integer() {
        let exponent = Value::from(exponent).brief();
        return Err(Fault::unsettled(format!(
            "bouton takes no roots, so `^` needs a whole exponent and not {exponent}"
        )));
    }
    let exponent = exponent.to_integer();
    if base.is_zero() && exponent.is_negative() {
        return Err(Fault::DivisionByZero);
    }
    if bits(&base) <= 1 {
        let times = if exponent.is_zero() { 0 } else { 1 + i32::from(exponent.is_even()) };
        return Ok(Pow::pow(base, times).into());
    }
    let times = exponent.to_i32().ok_or(Spent::NumberSize)?;
    let least_bits = (bits(&base) - 1) * u64::from(times.unsigned_abs());
    allow_bits(least_bits)?;
    meter.charge(60 + (least_bits / 64).pow(2))?;
    Ok(Pow::pow(base, times).into())
}

fn on_ordinals(operator: Operator, a: &Value, b: &Value, meter: &Meter) -> Result<Value, Fault> {
    let ordinal = |value: &Value| {
        value.as_ordinal().ok_or_else(|| unfit_number("ordinal arithmetic", "naturals or ordinals", value))
    };
    if !matches!(operator, Add | Multiply | Power | Xor) {
        return Err(unfit_number(name(operator), "finite numbers", a.max(b)));
    }
    let (a, b) = (ordinal(a)?, ordinal(b)?);
    collection::pay_for_growth(&mut 0, 8 * (a.weight() + b.weight()), meter)?;
    Ok(match operator {
        Add => a.plus(&b).within_limits()?,
        Multiply => a.times(&b, meter)?,
        Power => a.power(&b, meter)?,
        _ => a.nim_sum(&b).within_limits()?,
    }
    .into())
}
