//! Conway's notation, and the operators on the values of partisan games.

use super::mismatch;
use crate::language::fault::Fault;
use crate::language::term::{Function, Operator};
use crate::language::value::conway::{Arithmetic, Named, is_dyadic};
use crate::language::value::{Conway, Sort, Value};
use crate::meter::{Meter, Spent};

pub(crate) fn as_game(value: &Value, meter: &Meter) -> Result<Conway, Fault> {
    match (value, value.as_rational().filter(is_dyadic)) {
        (Value::Partisan(game), _) => Ok(game.clone()),
        (_, Some(number)) => Ok(Conway::named(Named { number, ..Named::default() }, meter)?),
        _ => Err(mismatch("a partisan game", "a value, or a number whose denominator is a power of two", value)),
    }
}

/// Values are only partly ordered, so two may be neither less, equal nor greater.
pub(super) fn operate(operator: Operator, a: &Value, b: &Value, meter: &Meter) -> Result<Value, Fault> {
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
        (Function::Confused, [g, h]) => {
            let at_most = |g, h| Ok::<_, Fault>(operate(Operator::LessOrEqual, g, h, meter)? == Value::Bool(true));
            (!at_most(g, h)? && !at_most(h, g)?).into()
        }
        (Function::Braces, [left, right]) => Conway::braces([options(left)?, options(right)?], meter)?.into(),
        (Function::NamedGame, [number, ups, star]) => {
            let number = as_game(number, meter)?
                .as_number()
                .cloned()
                .ok_or_else(|| mismatch("`*` or `↑`", "a number before it", number))?;
            let star = star.as_natural().ok_or_else(|| mismatch("`*`", "a natural number after it", star))?;
            let ups = ups.as_integer().ok_or_else(|| mismatch("`↑`", "a whole number after it", ups))?;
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
