//! Finds a position that is invalid wherever a claim reaches it.
//!
//! Such a position takes out of the range all the values that the claim is about, so the claim and its opposite
//! would both hold. A claim about an empty set is true, but this one is a mistake.

use super::context::Context;
use super::goal::{SMALL_POINTS, SMALL_STEPS, UniversalGoal, WIDE_POINTS};
use super::range::Usage;
use super::shares;
use crate::games::induction::{Demand, Requirement, Unproved};
use crate::games::solve::Solver;
use crate::language::term::Term;
use crate::logic::decide::{Decision, decide};
use crate::meter::Meter;

impl UniversalGoal {
    /// `None` if neither a search nor a proof can tell.
    pub fn has_a_position_that_is_never_valid(&self, context: Context) -> Option<bool> {
        let is_position = |(_, it): &(usize, &Requirement)| matches!(it.demand, Demand::IsValid(_));
        let mut found = Some(false);
        for (place, position) in self.truth.range.requirements().enumerate().filter(is_position) {
            match self.usage(place, position, context) {
                Some(Usage::OnlyInvalid) => return Some(true),
                Some(Usage::Valid | Usage::Unreached) => {}
                None => found = None,
            }
        }
        found
    }

    fn usage(&self, place: usize, position: &Requirement, context: Context) -> Option<Usage> {
        let range = &self.truth.range;
        let search = |axes: &[_], most, meter: &Meter| {
            range.usage(place, axes, most, &Solver::new(context.rules, meter)).ok().flatten()
        };
        let through = |axes: Vec<_>| context.prepare(shares::COMPLETE_TABLE, |meter| search(&axes, usize::MAX, meter));
        let briefly = |meter: &Meter| meter.within(SMALL_STEPS, |meter| search(&range.axes, SMALL_POINTS, meter));
        // A claim's hypotheses are among the conditions for reaching the position.
        let reached = std::slice::from_ref(&position.reached_when);
        (context.prepare(shares::SETUP, briefly))
            .or_else(|| self.usage_by_proof(place, position, context).ok())
            .or_else(|| through(self.finite_axes(context, reached, true, &Term::literal(true))?))
            // These axes may leave out the points at which the position is valid.
            .or_else(|| {
                let axes = self.axes_to_search(context, self.translation(context)).or_else(|| self.tested_axes())?;
                through(axes).filter(|usage| *usage != Usage::OnlyInvalid)
            })
            .or_else(|| context.prepare(shares::WIDE_TABLE, |meter| search(&range.wide_axes, WIDE_POINTS, meter)))
    }

    fn usage_by_proof(&self, place: usize, position: &Requirement, context: Context) -> Result<Usage, Unproved> {
        let (range, known) = (&self.truth.range, self.translation(context).known.clone());
        context.prepare(shares::RANGE_ANALYSIS, |meter| {
            let mut theory = context.theory(meter, known).discovering_within(0);
            let conditions = range.requirements().map(|it| theory.condition(it)).collect::<Result<Vec<_>, _>>()?;
            // It does not matter whether a position that is valid everywhere is reached.
            let always = Requirement { reached_when: Term::literal(true), ..position.clone() };
            if let Ok(valid) = theory.condition(&always)
                && let Ok(Decision::Valid(_)) = decide(&range.variables, &valid, meter)
            {
                return Ok(Usage::Valid);
            }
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
