//! The built-in functions, apart from those that consult a solver.

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::{One, Zero};

use super::arithmetic::{compare, gcd_cost, operate};
use super::{Host, collection, mismatch, number_theory, partisan, unfit_number};
use crate::digits::Dfa;
use crate::language::fault::Fault;
use crate::language::term::Function::{self, *};
use crate::language::term::Operator;
use crate::language::value::{GameId, Position, Value};
use crate::meter::{Meter, allow_bits};

/// The operands of a function that takes them one by one or as one collection.
pub(super) fn operands(arguments: &[Value]) -> &[Value] {
    match arguments {
        [only] => only.items().unwrap_or(arguments),
        _ => arguments,
    }
}

pub(super) fn subtraction_game(amounts: &[Value]) -> Result<GameId, Fault> {
    let positive = |amount: &Value| {
        amount.as_u64().filter(|&n| n > 0).ok_or_else(|| {
            let rule = "each amount of a subtraction game is a whole number from 1 to 2^64 - 1";
            Fault::InvalidPosition(format!("{rule}, but one is {}", amount.brief()).into())
        })
    };
    let mut amounts = operands(amounts).iter().map(positive).collect::<Result<Vec<u64>, Fault>>()?;
    amounts.sort_unstable();
    amounts.dedup();
    Ok(GameId::Subtraction(amounts.into()))
}

pub(super) fn call(function: Function, arguments: &[Value], host: &dyn Host) -> Result<Value, Fault> {
    if function.is_game_function() {
        host.game_function(function, arguments)
    } else if function == Sorted {
        collection::in_order_of_identity(call_without_games(function, arguments, host.meter())?, host)
    } else {
        call_without_games(function, arguments, host.meter())
    }
}

#[inline]
pub(crate) fn call_without_games(function: Function, arguments: &[Value], meter: &Meter) -> Result<Value, Fault> {
    small_call(function, arguments).map_or_else(|| general_call(function, arguments, meter), Ok)
}

/// The result on machine naturals, where that is one instruction or so.
pub(super) fn small_call(function: Function, arguments: &[Value]) -> Option<Value> {
    Some(match (function, arguments) {
        (Abs, &[Value::Int(n)]) => Value::Int(n.checked_abs()?),
        (Floor | Ceil, &[Value::Int(n)]) => Value::Int(n),
        (Even | Odd, &[Value::Int(n)]) => Value::Bool((n & 1 == 0) == (function == Even)),
        (Min, &[Value::Int(a), Value::Int(b)]) => Value::Int(a.min(b)),
        (Max, &[Value::Int(a), Value::Int(b)]) => Value::Int(a.max(b)),
        (BitAnd, &[Value::Int(a), Value::Int(b)]) => Value::Int(a & b),
        (BitOr, &[Value::Int(a), Value::Int(b)]) => Value::Int(a | b),
        (Bit, &[Value::Int(n), Value::Int(place @ 0..)]) => Value::Int((n >> place.min(63)) & 1),
        (Popcount, &[Value::Int(n @ 0..)]) => Value::Int(n.count_ones().into()),
        (Lowbit, &[Value::Int(n @ 0..)]) => Value::Int(n & -n),
        (PowerOfTwo, &[Value::Int(n @ 0..)]) => Value::Bool(n.count_ones() == 1),
        (Square, &[Value::Int(n @ 0..)]) => Value::Bool(n.isqrt().pow(2) == n),
        _ => return None,
    })
}

pub(super) fn general_call(function: Function, arguments: &[Value], meter: &Meter) -> Result<Value, Fault> {
    match (function, arguments) {
        (Count, [only]) => Ok(only.items().ok_or_else(|| needs(function, "a set or a list", only))?.len().into()),
        (NimSum, [only]) => {
            let items = only.items().ok_or_else(|| needs(function, "a set or a list", only))?;
            meter.charge(items.len() as u64)?;
            items.iter().try_fold(Value::Int(0), |sum, next| operate(Operator::Xor, &sum, next, meter))
        }
        (Min | Max | Sum | Gcd | BitAnd | BitOr | Succ, _) => {
            let step = |total, next| accumulate(function, total, next, meter).map(Some);
            operands(arguments).iter().try_fold(None, step)?.map_or_else(|| of_nothing(function), Ok)
        }
        (Sorted, _) => Ok(Value::List(collection::sorted(operands(arguments), meter)?.into())),
        (Mex, _) => mex(operands(arguments), meter),
        (Confused | Braces | NamedGame | Simplified, _) => partisan::call(function, arguments, meter),
        (Misere, [Value::Position(position)]) if !position.misere => {
            position.summands.iter().try_for_each(|summand| summand.game.allow_misere_play())?;
            meter.charge(collection::weight(&arguments[0], meter)?)?;
            Ok(Position { misere: true, summands: position.summands.clone(), mover: None }.into())
        }
        (Misere, [other]) => Err(needs(function, "a position in normal play", other)),
        (Bit, [number, place]) => {
            let (number, place) = (integer(function, number)?, natural(function, place)?);
            meter.charge(10 + number.bits() / 64)?;
            Ok(Value::Int(number.bit(place.try_into().unwrap_or(u64::MAX)).into()))
        }
        (NimProduct, [a, b]) => {
            Ok(number_theory::nim_product(&natural(function, a)?, &natural(function, b)?, meter)?.into())
        }
        (_, [only]) => of_one_number(function, only, meter),
        _ => Err(Fault::undefined(format!("`{}` cannot take {} arguments", function.name(), arguments.len()))),
    }
}

pub(super) fn accepted(dfa: &Dfa, arguments: &[Value], meter: &Meter) -> Result<Value, Fault> {
    if let Some(other) = arguments.iter().find(|value| value.as_rational().is_none()) {
        return Err(unfit_number("an automaton", "finite numbers", other));
    }
    let naturals: Option<Vec<BigUint>> = arguments.iter().map(Value::as_natural).collect();
    Ok(naturals.map_or(Ok(false), |naturals| dfa.run(&naturals, meter))?.into())
}

fn needs(function: Function, needed: &str, found: &Value) -> Fault {
    mismatch(&format!("`{}`", function.name()), needed, found)
}

fn needs_number(function: Function, needed: &str, found: &Value) -> Fault {
    unfit_number(&format!("`{}`", function.name()), needed, found)
}

fn integer(function: Function, value: &Value) -> Result<BigInt, Fault> {
    value.as_integer().ok_or_else(|| needs_number(function, "a whole number", value))
}

fn natural(function: Function, value: &Value) -> Result<BigUint, Fault> {
    value.as_natural().ok_or_else(|| needs_number(function, "a natural number", value))
}

/// Takes one more operand into a function of many.
pub(super) fn accumulate(
    function: Function,
    total: Option<Value>,
    next: &Value,
    meter: &Meter,
) -> Result<Value, Fault> {
    meter.charge(3)?;
    match function {
        Count => operate(Operator::Add, &total.unwrap_or(Value::Int(0)), &Value::Int(1), meter),
        Sum if !next.is_number() && !matches!(next, Value::Position(_) | Value::Partisan(_)) => {
            Err(needs(function, "numbers or positions", next))
        }
        Sum => operate(Operator::Add, &total.unwrap_or(Value::Int(0)), next, meter),
        Min | Max => {
            let total = total.unwrap_or_else(|| next.clone());
            Ok(if compare(next, &total, meter)?.is_lt() == (function == Min) { next.clone() } else { total })
        }
        Succ if next.as_ordinal().is_none() => Err(needs_number(function, "naturals or ordinals", next)),
        Succ => Ok(operate(Operator::Add, next, &Value::Int(1), meter)?.max(total.unwrap_or(Value::Int(0)))),
        _ => {
            let start = total.unwrap_or(Value::Int(if function == BitAnd { -1 } else { 0 }));
            let (a, b) = (integer(function, &start)?, integer(function, next)?);
            let bits = a.bits().max(b.bits());
            meter.charge(if function == Gcd { gcd_cost(bits) } else { 20 + bits / 32 })?;
            Ok(match function {
                Gcd => a.gcd(&b),
                BitAnd => a & b,
                _ => a | b,
            }
            .into())
        }
    }
}

pub(super) fn of_nothing(function: Function) -> Result<Value, Fault> {
    match function {
        Min | Max | BitAnd => {
            Err(Fault::undefined(format!("`{}` of an empty collection has no value", function.name())))
        }
        _ => Ok(Value::Int(0)),
    }
}

fn mex(members: &[Value], meter: &Meter) -> Result<Value, Fault> {
    meter.charge(4 + members.len() as u64)?;
    let mut seen = vec![false; members.len() + 1];
    for member in members {
        if !member.is_number() {
            return Err(needs(Mex, "numbers", member));
        }
        if let Some(place) = member.as_u64().and_then(|n| seen.get_mut(usize::try_from(n).ok()?)) {
            *place = true;
        }
    }
    Ok(seen.iter().take_while(|&&seen| seen).count().into())
}

fn of_one_number(function: Function, value: &Value, meter: &Meter) -> Result<Value, Fault> {
    let Some(number) = value.as_rational() else { return Err(needs_number(function, "a finite number", value)) };
    let words = value.words();
    meter.charge(20 + words * words)?;
    let passes = |test: &dyn Fn(&BigUint) -> Result<bool, Fault>| value.as_natural().map_or(Ok(false), |n| test(&n));
    Ok(match function {
        Abs => num_traits::Signed::abs(&number).into(),
        Floor => number.floor().into(),
        Ceil => number.ceil().into(),
        Even => (number.is_integer() && number.numer().is_even()).into(),
        Odd => (number.is_integer() && number.numer().is_odd()).into(),
        Prime => passes(&|n| number_theory::is_prime(n, meter))?.into(),
        Square => passes(&|n| Ok(number_theory::square_root(n, meter)?.pow(2) == *n))?.into(),
        PowerOfTwo => passes(&|n| Ok(n.count_ones() == 1))?.into(),
        Fibonacci => passes(&|n| Ok(!n.is_zero() && number_theory::least_zeckendorf_term(n, meter)? == *n))?.into(),
        Popcount => natural(function, value)?.count_ones().into(),
        Lowbit => {
            natural(function, value)?.trailing_zeros().map_or(BigUint::zero(), |zeros| BigUint::one() << zeros).into()
        }
        Lowfib => number_theory::least_zeckendorf_term(&natural(function, value)?, meter)?.into(),
        FloorPhi | FloorPhiSquared => {
            // A multiple of φ is never whole unless it is 0, and rounding before a division changes nothing.
            let (top, bottom) = (number.numer(), number.denom());
            let size = BigInt::from(number_theory::floor_phi(top.magnitude(), meter)?);
            let floor = if *top < BigInt::ZERO { -size - 1 } else { size };
            let product = if function == FloorPhi { floor } else { floor + top }.div_floor(bottom);
            allow_bits(product.bits())?;
            product.into()
        }
        _ => return Err(Fault::undefined(format!("`{}` cannot take one argument", function.name()))),
    })
}
