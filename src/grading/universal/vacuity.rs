//! Finds a position that is invalid wherever a claim reaches it.
//!
//! Such a position takes out of the range all the values that the claim is about, so the claim and its opposite
//! would both hold. A claim about an empty set is true, but this one is a mistake.

use super::context::Context;
use super::goal::{SMALL_POINTS, SMALL_STEPS, UniversalGoal};
use super::range::Usage;
use super::shares;
use crate::games::induction::{Demand, Requirement, Unproved};
use crate::games::solve::Solver;
use crate::language::term::Term;
use crate::logic::decide::{Decision, decide};
use crate::meter::Meter;

impl UniversalGoal {
    pub fn has_a_position_that_is_never_valid(&self, context: Context) -> bool {
        let range = &self.truth.range;
        let is_position = |(_, it): &(usize, &Requirement)| matches!(it.demand, Demand::IsValid(_));
        range.requirements().enumerate().filter(is_position).any(|(place, position)| {
            let search = |axes: &[_], most, meter: &Meter| {
                range.usage(place, axes, most, &Solver::new(context.rules, meter)).ok().flatten()
            };
            let completely = || {
                let axes = self.finite_axes(context, std::slice::from_ref(&position.reached_when))?;
                context.prepare(shares::COMPLETE_TABLE, |meter| search(&axes, usize::MAX, meter))
            };
            let briefly = |meter: &Meter| meter.within(SMALL_STEPS, |meter| search(&range.axes, SMALL_POINTS, meter));
            let usage = (context.prepare(shares::SETUP, briefly))
                .or_else(|| self.usage_by_proof(place, position, context).ok())
                .or_else(completely);
            usage == Some(Usage::OnlyInvalid)
        })
    }

    fn usage_by_proof(&self, place: usize, position: &Requirement, context: Context) -> Result<Usage, Unproved> {
        let (range, known) = (&self.truth.range, self.translation(context).known.clone());
        context.prepare(shares::RANGE_ANALYSIS, |meter| {
            let mut theory = context.theory(meter, known).discovering_within(0);
            let conditions = range.requirements().map(|it| theory.condition(it)).collect::<Result<Vec<_>, _>>()?;
            let unreached = theory.translate(&position.reached_when)?.negated();
            let is_unreached = |conditions: &[Term]| {
                let decision = decide(&range.variables, &Term::all(conditions).implies(&unreached), meter)?;
                Ok::<_, Unproved>(matches!(decision, Decision::Valid(_)))
            };
            Ok(if !is_unreached(&conditions[..=place])? {
                Usage::Valid
            } else if is_unreached(&conditions[..place])? {
                Usage::Unreached
            } else {
                Usage::OnlyInvalid
            })
        })
    }
}
