//! Conway's notation, and the operators on the values of partisan games.

use std::cmp::Ordering;

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::One;

use super::{mismatch, unfit_number};
use crate::language::fault::Fault;
use crate::language::term::{Function, Operator};
use crate::language::value::conway::{Arithmetic, Named, is_dyadic};
use crate::language::value::{Conway, Sort, Value};
use crate::meter::{Meter, Spent};

pub(crate) fn as_game(value: &Value, meter: &Meter) -> Result<Conway, Fault> {
    match (value, value.as_rational().filter(is_dyadic)) {
        (Value::Partisan(game), _) => Ok(game.clone()),
        (_, Some(number)) => Ok(Conway::named(Named { number, ..Named::default() }, meter)?),
        _ => Err(unfit_number("a partisan game", "a value, or a number whose denominator is a power of two", value)),
    }
}

/// Values are only partly ordered, so two may be neither less, equal nor greater.
pub(super) fn operate(operator: Operator, a: &Value, b: &Value, meter: &Meter) -> Result<Value, Fault> {
    let is_no_game = |value: &Value| value.is_number() && !value.as_rational().is_some_and(|it| is_dyadic(&it));
    if operator.is_comparison() && is_no_game(a) != is_no_game(b) {
        let (game, number) = if is_no_game(b) { (a, b) } else { (b, a) };
        let first_is_less = matches!(operator, Operator::Less | Operator::LessOrEqual);
        let wanted = if first_is_less == is_no_game(b) { Ordering::Less } else { Ordering::Greater };
        return Ok((order_beside(game, number, meter)? == Some(wanted)).into());
    }
    let (g, h) = (as_game(a, meter)?, as_game(b, meter)?);
    Ok(Arithmetic::briefly(meter, |table, meter| {
        // A negative keeps its form, and so its moves.
        let h = if operator == Operator::Subtract { table.negative(&h, meter)? } else { h };
        if operator == Operator::Subtract && g.is_zero() {
            return Ok(h.into());
        }
        let (g, h) = (table.canonical(&g, meter)?, table.canonical(&h, meter)?);
        Ok::<Value, Spent>(match operator {
            Operator::Less => (g != h && table.at_most(&g, &h, meter)?).into(),
            Operator::LessOrEqual => table.at_most(&g, &h, meter)?.into(),
            Operator::Greater => (g != h && table.at_most(&h, &g, meter)?).into(),
            Operator::GreaterOrEqual => table.at_most(&h, &g, meter)?.into(),
            _ => table.sum(&g, &h, meter)?.into(),
        })
    })?)
}

/// How a game compares with a number such as 1/3 or ω, which is no finite game. The dyadic numbers on either side
/// of it settle that once they are close enough, since the game's stops are dyadic.
fn order_beside(game: &Value, number: &Value, meter: &Meter) -> Result<Option<Ordering>, Fault> {
    let Some(number) = number.as_rational() else { return as_game(game, meter).map(|_| Some(Ordering::Less)) };
    let holds = |operator, near: &BigRational| {
        operate(operator, game, &near.clone().into(), meter).map(|truth| truth == Value::Bool(true))
    };
    let mut step = BigRational::one();
    loop {
        let words = 1 + (number.numer().bits() + number.denom().bits() + step.denom().bits()) / 64;
        meter.charge(64 * words * (words + 16))?;
        let below = (&number / &step).floor() * &step;
        let above = &below + &step;
        if holds(Operator::LessOrEqual, &below)? {
            return Ok(Some(Ordering::Less));
        } else if holds(Operator::GreaterOrEqual, &above)? {
            return Ok(Some(Ordering::Greater));
        } else if !holds(Operator::LessOrEqual, &above)? && !holds(Operator::GreaterOrEqual, &below)? {
            return Ok(None);
        }
        step /= BigInt::from(2);
    }
}

pub(super) fn allow_ranking(value: &Value) -> Result<(), Fault> {
    if value.is_number() || matches!(value, Value::Position(_)) || !Sort::of(value).may_hold(Sort::PARTISAN) {
        return Ok(());
    }
    let value = value.brief();
    Err(Fault::undefined(format!("the values of games are only partly ordered, so {value} has no place in a ranking")))
}

pub(super) fn call(function: Function, arguments: &[Value], meter: &Meter) -> Result<Value, Fault> {
    let options = |list: &Value| {
        let options = list.items().ok_or_else(|| mismatch("a side of a game", "a list", list))?;
        options.iter().map(|option| as_game(option, meter)).collect::<Result<Vec<_>, _>>()
    };
    Ok(match (function, arguments) {
        (Function::Confused, [g, h]) if g.is_number() && h.is_number() => false.into(),
        (Function::Confused, [g, h]) => {
            let at_most = |g, h| Ok::<_, Fault>(operate(Operator::LessOrEqual, g, h, meter)? == Value::Bool(true));
            (!at_most(g, h)? && !at_most(h, g)?).into()
        }
        (Function::Braces, [left, right]) => Conway::braces([options(left)?, options(right)?], meter)?.into(),
        (Function::NamedGame, [number, ups, star]) => {
            let number = as_game(number, meter)?
                .as_number()
                .cloned()
                .ok_or_else(|| unfit_number("`*` or `↑`", "a number before it", number))?;
            let star = star.as_natural().ok_or_else(|| unfit_number("`*`", "a natural number after it", star))?;
            let ups = ups.as_integer().ok_or_else(|| unfit_number("`↑`", "a whole number after it", ups))?;
            let (Ok(ups), Ok(star)) = (ups.try_into(), star.try_into()) else { return Err(Spent::GameSize.into()) };
            Conway::named(Named { number, ups, star }, meter)?.into()
        }
        (_, [form, ..]) => {
            let form = as_game(form, meter)?;
            Arithmetic::briefly(meter, |table, meter| table.canonical(&form, meter))?.into()
        }
        (_, []) => return Err(Fault::undefined("a game is needed")),
    })
}
