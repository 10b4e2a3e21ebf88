//! Arithmetic on finite numbers, which may be negative or fractions.

use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{One, Zero};

use super::linear::Linear;
use super::symbols::{Bounds, Meaning};
use super::{Obstacle, Stop, Translated, Translator, outside};
use crate::logic::automata::Test;
use crate::logic::decide::logic::{Formula, Sum};
use crate::meter::allow_bits;

impl Translator<'_> {
    /// The value whose guard holds. Wherever the result matters, exactly one does.
    pub(super) fn piecewise(&mut self, mut pieces: Vec<(Formula, Linear)>) -> Translated<Linear> {
        pieces.retain(|&(guard, _)| guard != Formula::FALSE);
        pieces.sort_by(|a, b| a.1.cmp(&b.1));
        let alike: Vec<_> = pieces.chunk_by(|a, b| a.1 == b.1).collect();
        match alike[..] {
            [] => return Err(Stop::NoValue),
            [only] => return Ok(only[0].1.clone()),
            _ => {}
        }
        let guards: Vec<Formula> = alike.iter().map(|run| self.formulas.any(run.iter().map(|piece| piece.0))).collect();
        let (sums, denominator) = self.over_common(alike.iter().map(|run| &run[0].1))?;
        let bounds = sums.iter().map(|sum| self.symbols.bounds(sum)).reduce(Bounds::hull).expect("there are pieces");
        let symbol = self.symbol(Meaning::Pieces(guards.into_iter().zip(sums).collect()), bounds)?;
        Ok(Linear::ratio(symbol.into(), denominator))
    }

    /// [`Linear::over_common`], paid for.
    pub(super) fn over_common<'a>(
        &mut self,
        parts: impl Iterator<Item = &'a Linear> + Clone,
    ) -> Translated<(Vec<Sum>, BigInt)> {
        let bits = parts.clone().map(|part| part.denominator().bits() - 1).sum();
        allow_bits(bits)?;
        self.charge(parts.clone().map(|part| part.cost() * (1 + bits / 256)).sum())?;
        Ok(Linear::over_common(parts))
    }

    pub(super) fn either(&mut self, condition: Formula, then: Linear, otherwise: Linear) -> Translated<Linear> {
        self.piecewise(vec![(condition, then), (!condition, otherwise)])
    }

    /// 1 or 0.
    pub(super) fn indicator(&mut self, condition: Formula) -> Translated<Linear> {
        self.either(condition, Linear::int(1), Linear::int(0))
    }

    /// The greatest of one or more, which is known to be at least `floor`.
    fn greatest_from(&mut self, items: &[Linear], floor: Option<BigInt>) -> Translated<Linear> {
        let (mut sums, denominator) = self.over_common(items.iter())?;
        sums.sort();
        sums.dedup();
        if let [only] = &sums[..] {
            return Ok(Linear::ratio(only.clone(), denominator));
        }
        let each: Vec<Bounds> = sums.iter().map(|sum| self.symbols.bounds(sum)).collect();
        let low = each.iter().map(|bounds| bounds.low.clone()).fold(floor, Option::max);
        let high = each.into_iter().reduce(Bounds::hull).and_then(|bounds| bounds.high);
        Ok(Linear::ratio(self.symbol(Meaning::Greatest(sums), Bounds { low, high })?.into(), denominator))
    }

    pub(super) fn greatest(&mut self, items: &[Linear]) -> Translated<Linear> {
        self.greatest_from(items, None)
    }

    pub(super) fn smallest(&mut self, items: &[Linear]) -> Translated<Linear> {
        Ok(self.greatest(&items.iter().map(Linear::negated).collect::<Vec<_>>())?.negated())
    }

    pub(super) fn absolute(&mut self, a: &Linear) -> Translated<Linear> {
        self.greatest_from(&[a.clone(), a.negated()], Some(BigInt::ZERO))
    }

    pub(super) fn multiply(&mut self, a: &Linear, b: &Linear) -> Translated<Linear> {
        if let Some((factor, other)) = a.as_constant().map(|a| (a, b)).or_else(|| b.as_constant().map(|b| (b, a))) {
            return Ok(other.scaled(&factor));
        }
        if let Some((index, values)) = self.fewest_values(&[Some(a), Some(b)])? {
            let (few, other) = if index == 0 { (a, b) } else { (b, a) };
            let pieces = self.by_cases(few, values, |_, value| Ok(other.scaled(&value)))?;
            return self.piecewise(pieces);
        }
        if let Some(product) = self.undo_division(a, b)? {
            return Ok(product);
        }
        let (first, second) = (a.numerator().min(b.numerator()), a.numerator().max(b.numerator()));
        let natural = |sum| self.symbols.result_by_bounds(sum, &Test::NonNegative) == Some(true);
        let low = (first == second || natural(first) && natural(second)).then_some(BigInt::ZERO);
        let product = self.symbol(Meaning::Product(first.clone(), second.clone()), Bounds { low, high: None })?;
        Ok(Linear::ratio(product.into(), a.denominator() * b.denominator()))
    }

    pub(super) fn divide(&mut self, a: &Linear, b: &Linear) -> Translated<Linear> {
        Ok(a.scaled(&divisor(b)?.recip()))
    }

    pub(super) fn floor_divide(&mut self, a: &Linear, b: &Linear) -> Translated<Linear> {
        if self.is_unknown_power(b)? && self.is_natural(a)? == Formula::TRUE {
            return Ok(self.symbol(Meaning::HighDigits(a.clone(), b.clone()), Bounds::natural(None))?.into());
        }
        let quotient = self.divide(a, b)?;
        self.floor(&quotient)
    }

    pub(super) fn modulo(&mut self, a: &Linear, b: &Linear) -> Translated<Linear> {
        if self.is_unknown_power(b)? && self.is_whole(a)? == Formula::TRUE {
            return self.low_digits(a, b);
        }
        let divisor = divisor(b)?;
        let quotient = a.scaled(&divisor.recip());
        Ok(self.fractional_part(&quotient)?.scaled(&divisor))
    }

    pub(super) fn divides(&mut self, a: &Linear, b: &Linear) -> Translated<Formula> {
        match a.as_constant() {
            Some(factor) if factor.is_zero() => self.same(a, b),
            Some(factor) => self.is_whole(&b.scaled(&factor.recip())),
            None => {
                let remainder = self.modulo(b, a)?;
                self.test(remainder.numerator(), &Test::Zero)
            }
        }
    }

    pub(super) fn floor(&mut self, a: &Linear) -> Translated<Linear> {
        Ok(a.minus(&self.fractional_part(a)?))
    }

    fn fractional_part(&mut self, a: &Linear) -> Translated<Linear> {
        if self.is_whole(a)? == Formula::TRUE {
            return Ok(Linear::int(0));
        }
        Ok(Linear::ratio(self.remainder(a.numerator(), a.denominator())?, a.denominator().clone()))
    }

    fn remainder(&mut self, dividend: &Sum, modulus: &BigInt) -> Translated<Sum> {
        let reduced = dividend.reduced(modulus);
        for form in [&reduced, dividend] {
            if let Bounds { low: Some(low), high: Some(high) } = self.symbols.bounds(form)
                && low.div_floor(modulus) == high.div_floor(modulus)
            {
                return Ok(form.offset(low.mod_floor(modulus) - low));
            }
        }
        let bounds = Bounds::natural(Some(modulus - BigInt::one()));
        Ok(self.symbol(Meaning::Remainder(reduced, modulus.clone()), bounds)?.into())
    }

    pub(super) fn power(&mut self, base: &Linear, exponent: &Linear) -> Translated<Linear> {
        const MOST_FACTORS: u8 = 8;
        if let Some(factors) = exponent.as_integer().and_then(|n| u8::try_from(n).ok()).filter(|&n| n <= MOST_FACTORS) {
            return (0..factors).try_fold(Linear::int(1), |product, _| self.multiply(&product, base));
        }
        let Some(base) = base.as_integer().and_then(BigInt::to_biguint) else { return outside(Obstacle::Base) };
        if self.is_whole(exponent)? != Formula::TRUE {
            return outside(Obstacle::Root);
        }
        self.raise(&base, exponent)
    }
}

fn divisor(b: &Linear) -> Translated<BigRational> {
    match b.as_constant() {
        Some(divisor) if divisor.is_zero() => Err(Stop::NoValue),
        Some(divisor) => Ok(divisor),
        None => outside(Obstacle::UnknownDivisor),
    }
}
