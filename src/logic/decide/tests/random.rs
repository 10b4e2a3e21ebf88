//! Random claims against the evaluator. `BOUTON_SOAK=100` tries a hundred times as many.

use num_bigint::BigUint;

use super::generate::{Generator, Theory};
use super::variables;
use crate::digits::Numeration;
use crate::language::eval::evaluate;
use crate::language::term::{Operator, Term, Variable};
use crate::language::value::{Bindings, Ordinal, Value, show_bindings};
use crate::logic::automata::Test;
use crate::logic::decide::logic::Sum;
use crate::logic::decide::search::{ModelSearch, Want};
use crate::logic::decide::translate::{Precision, Problem};
use crate::logic::decide::{Decision, decide};
use crate::meter::{Meter, on_deep_stack};

pub(super) fn seeds(count: u64) -> std::ops::Range<u64> {
    0..count * std::env::var("BOUTON_SOAK").map_or(1, |times| times.parse().unwrap())
}

fn meter() -> Meter {
    Meter::with_limits(1_000_000, 64 << 20)
}

/// The coefficients of x and then y, highest first.
pub(super) struct Point(pub Vec<BigUint>);

impl Point {
    pub fn bindings(&self) -> Bindings {
        let value = |highest_first: &[BigUint]| {
            Ordinal::from_coefficients(&highest_first.iter().rev().cloned().collect::<Vec<_>>()).into()
        };
        ["x".into(), "y".into()].into_iter().zip(self.0.chunks(self.0.len() / 2).map(value)).collect()
    }
}

fn unknowns(theory: Theory, claim: &Term) -> Vec<Variable> {
    variables(
        match theory {
            Theory::Ordinal => "x, y < ω^3",
            Theory::Mixed => "x, y < ω^2",
            _ => "x, y in nat",
        },
        claim,
    )
}

fn random_point(theory: Theory, generator: &mut Generator) -> Point {
    let (count, bounds) = match theory {
        Theory::Ordinal => (6, [1, 1, 2, 4]),
        Theory::Mixed => (4, [1, 1, 3, 30]),
        _ => (2, [3, 6, 12, 70]),
    };
    let coefficient = |_| {
        let bound = bounds[generator.below(4)];
        generator.below(bound).into()
    };
    Point((0..count).map(coefficient).collect())
}

/// Whether the claim is false or has no value, if the evaluator can tell.
pub(super) fn fails(claim: &Term, bindings: &Bindings) -> Option<bool> {
    match evaluate(claim, bindings, &meter()) {
        Err(fault) if fault.is_undecided() => None,
        result => Some(result != Ok(Value::Bool(true))),
    }
}

/// Compares the claim's automata with the evaluator at each point, unless they cannot be built.
pub(super) fn compare_at(points: &[Point], theory: Theory, claim: &Term, reverse: bool) -> Option<()> {
    let (meter, precision) = (meter(), if reverse { Precision::Fine } else { Precision::Coarse });
    let Problem { formulas, failure, scan, unknowns, approximation, .. } =
        Problem::new(&unknowns(theory, claim), claim, precision, &meter).ok()?;
    let tracks = unknowns.tracks();
    let scan = scan.reversed().filter(|_| reverse).unwrap_or(scan);
    let mut search = ModelSearch::new(formulas, failure, &tracks, scan).ok()?;
    for point in points {
        let mut conditions = vec![failure];
        for (&(var, _), value) in tracks.iter().zip(&point.0) {
            let gap = Sum::from(var).negated().offset(value.clone());
            conditions.push(search.formulas.compare(&gap, &Test::Zero));
        }
        let here = search.formulas.all(conditions);
        let (found, bindings) = (search.solve(here, Want::Any).ok()?.is_some(), point.bindings());
        let fails = fails(claim, &bindings)?;
        assert!(
            found == fails || found && approximation.is_some(),
            "whether {claim} fails at {}",
            show_bindings(&bindings)
        );
    }
    Some(())
}

/// A claim and its negation together show where it is true, false and without a value. Every other
/// claim says that a number has the value that it takes at one of the points.
fn agrees_with_the_evaluator(theory: Theory, count: u64) {
    let compared = seeds(count).filter(|&seed| {
        let mut generator = Generator::new(theory, seed);
        let points: Vec<Point> = (0..8).map(|_| random_point(theory, &mut generator)).collect();
        let depth = 1 + generator.below(3) as u32;
        let claim = if seed % 2 == 0 {
            let text = generator.truth(depth);
            generator.parse(&text)
        } else {
            let text = generator.number(depth);
            let number = generator.parse(&text);
            let value = points.iter().find_map(|point| evaluate(&number, &point.bindings(), &meter()).ok());
            number.binary(Operator::Equal, &Term::literal(value.unwrap_or(Value::Int(0))))
        };
        let compare = |claim| on_deep_stack(|| compare_at(&points, theory, &claim, seed % 5 == 0));
        [claim.negated(), claim].map(compare) == [Some(()); 2]
    });
    let (compared, tried) = (compared.count() as u64, seeds(count).end);
    // Many mixtures lie outside the fragment.
    let percent = if theory == Theory::Mixed { 75 } else { 88 };
    assert!(compared * 100 >= tried * percent, "only {compared} of {tried} claims were decided in {theory:?}");
}

#[test]
fn binary_claims_agree_with_the_evaluator() {
    agrees_with_the_evaluator(Theory::Binary, 2000);
}

#[test]
fn zeckendorf_claims_agree_with_the_evaluator() {
    agrees_with_the_evaluator(Theory::Zeckendorf, 500);
}

#[test]
fn claims_in_other_bases_agree_with_the_evaluator() {
    for (base, count) in [(2, 100), (3, 200), (4, 50), (5, 50), (10, 50)] {
        agrees_with_the_evaluator(Theory::Base(base), count);
    }
}

#[test]
fn claims_with_an_automaton_agree_with_the_evaluator() {
    for numeration in [Numeration::BINARY, Numeration::Base(3), Numeration::Zeckendorf] {
        agrees_with_the_evaluator(Theory::Automaton(numeration), 100);
    }
}

#[test]
fn counts_of_ones_agree_with_the_evaluator() {
    agrees_with_the_evaluator(Theory::Popcount, 300);
}

#[test]
fn claims_with_an_unknown_modulus_fail_wherever_the_evaluator_says() {
    agrees_with_the_evaluator(Theory::Moduli, 300);
}

#[test]
fn ordinal_claims_agree_with_the_evaluator() {
    agrees_with_the_evaluator(Theory::Ordinal, 1000);
}

#[test]
fn claims_that_mix_ordinals_digits_and_moduli_agree_with_the_evaluator() {
    agrees_with_the_evaluator(Theory::Mixed, 200);
}

#[test]
fn claims_about_collections_agree_with_the_evaluator() {
    agrees_with_the_evaluator(Theory::Collections, 2000);
}

#[test]
fn counterexamples_are_least() {
    const LARGEST_SUM: u64 = 24;
    let mut far_out = 0;
    for seed in seeds(200) {
        let theory = [Theory::Zeckendorf, Theory::Binary, Theory::Base(3), Theory::Binary][seed as usize % 4];
        let mut generator = Generator::new(theory, seed);
        let (a, b, start) = (1 + generator.below(3), 1 + generator.below(3), generator.below(30));
        let text = format!("{a}x + {b}y < {start} or {} and {}", generator.truth(2), generator.truth(1));
        let claim = generator.parse(&text);
        let Ok(decision) = on_deep_stack(|| decide(&unknowns(theory, &claim), &claim, &meter())) else { continue };
        let points = (0..=LARGEST_SUM).flat_map(|sum| (0..=sum).map(move |x| Point(vec![x.into(), (sum - x).into()])));
        let first = points.map(|point| point.bindings()).find(|bindings| fails(&claim, bindings) != Some(false));
        match (first, decision) {
            (Some(first), _) if fails(&claim, &first).is_none() => {}
            (Some(first), decision) => {
                far_out += u64::from(first.iter().all(|(_, value)| *value != Value::Int(0)));
                assert_eq!(decision, Decision::Fails(first), "{claim}");
            }
            (None, Decision::Fails(values)) => assert_ne!(fails(&claim, &values), Some(false), "{claim}"),
            (None, Decision::Valid(_)) => {}
        }
    }
    assert!(far_out >= 20, "only {far_out} counterexamples lay off the axes");
}
