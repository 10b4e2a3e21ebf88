//! Judges one answer over a whole range, by stages. The first stage that settles it gives the judgement.
//!
//! To add a stage, write a method that breaks with a judgement or continues, give it a share of the budget in
//! [`shares`], and list it in [`Pipeline::STAGES`].

use std::iter;
use std::ops::ControlFlow::{self, Break, Continue};

use super::QuestionError;
use super::candidate::{Candidate, Counterexample, Judgement};
use super::context::Context;
use super::crosscheck::cross_check;
use super::goal::{Translation, UniversalGoal};
use super::probe::Probe;
use super::shares::{self, Share};
use super::table::{PointTable, Scan};
use crate::games::induction::{Settled, Unproved};
use crate::games::solve::Solver;
use crate::language::eval::Host;
use crate::language::fault::Fault;
use crate::language::points::points;
use crate::language::value::{Value, brief, show_bindings};
use crate::meter::Meter;
use crate::verdict::{Grounds, disagreement};

/// Judges `candidate`, which pays from `meter` for all the work that depends on it.
pub(super) fn judge<M>(
    goal: &UniversalGoal,
    context: Context,
    meter: &Meter,
    candidate: &Candidate<M>,
) -> Judgement<M> {
    let mut pipeline =
        Pipeline { goal, context, meter, candidate, no_proof: None, wide: Scan::default(), tested: None };
    let settled = Pipeline::STAGES.iter().find_map(|stage| stage(&mut pipeline).break_value());
    settled.unwrap_or_else(|| Judgement::Open(pipeline.explain_open()))
}

/// One answer on its way through the stages, with what they have found so far.
struct Pipeline<'a, M> {
    goal: &'a UniversalGoal,
    context: Context<'a>,
    meter: &'a Meter,
    candidate: &'a Candidate<'a, M>,
    /// Why the proof gave up, once it has.
    no_proof: Option<Unproved>,
    wide: Scan,
    tested: Option<Scan>,
}

/// Breaks when the answer is settled.
type Settling<M, T = ()> = ControlFlow<Judgement<M>, T>;

impl<M> Pipeline<'_, M> {
    const STAGES: [fn(&mut Self) -> Settling<M>; 7] = [
        Self::try_small_points,
        Self::prove,
        Self::search_finite_range,
        Self::search_widely,
        Self::test_up_to_bound,
        Self::probe_large_points,
        Self::accept_as_tested,
    ];

    /// This settles most wrong answers, and is the first part of the cross-check of every proof.
    fn try_small_points(&mut self) -> Settling<M> {
        self.scan(&self.goal.small_table, shares::SMALL_SCAN).map_continue(drop)
    }

    /// An answer often describes its game, and to prove that costs far less than to discover it.
    fn prove(&mut self) -> Settling<M> {
        let stated = self.goal.translation_without_discovery(self.context);
        let settled = self.settle(stated).or_else(|reason| {
            let discovered = self.goal.translation(self.context);
            // Repeating the first attempt would only take steps from the searches that follow.
            match reason {
                _ if discovered.known.descriptions() > stated.known.descriptions() => self.settle(discovered),
                Unproved::NoDescription(_) => Err(discovered.gap.clone().unwrap_or(reason)),
                _ => Err(reason),
            }
        });
        match settled {
            Ok(Settled::Proved(theorem)) => self.cross_checked(Judgement::Proved(theorem)),
            Ok(Settled::Cited) => self.cross_checked(Judgement::Holds(Grounds::Cited, 0)),
            Ok(Settled::Fails { at, least, grounds }) => {
                let replayed = self.replay(at.into_iter().map(|(_, value)| value).collect(), grounds);
                if least { replayed } else { self.shrunk(replayed) }
            }
            Err(reason) => {
                self.no_proof = Some(reason);
                Continue(())
            }
        }
    }

    fn settle(&self, translation: &Translation) -> Result<Settled, Unproved> {
        translation.range.as_ref().map_err(Unproved::clone)?;
        self.goal.proof_share().of(self.meter, |meter| {
            // The translation has made every search that the question needs.
            self.context.theory(meter, translation.known.clone()).discovering_within(0).settle(self.candidate.statement)
        })
    }

    fn cross_checked(&self, proved: Judgement<M>) -> Settling<M> {
        Break(match cross_check(self.goal, self.context, self.meter, self.candidate) {
            Some(point) => self.disagreement("the prover finds it right, but evaluation finds it wrong", &point),
            None => proved,
        })
    }

    fn disagreement(&self, how: &str, point: &[Value]) -> Judgement<M> {
        let at = self.goal.truth.range.bindings(point);
        let place = if at.is_empty() { String::new() } else { format!(" at {}", brief(show_bindings(&at))) };
        Judgement::Disagreement(disagreement(format_args!("{how}{place}")))
    }

    fn search_finite_range(&mut self) -> Settling<M> {
        let Some(table) = self.goal.complete_table(self.context) else { return Continue(()) };
        match self.scan(table, shares::COMPLETE_SCAN)? {
            Scan { everywhere: false, .. } => Continue(()),
            _ if table.shows_empty_range() && !self.goal.truth.is_claim => {
                Break(Judgement::BadQuestion(QuestionError::EmptyRange))
            }
            scan => Break(Judgement::Holds(table.grounds, scan.points)),
        }
    }

    fn search_widely(&mut self) -> Settling<M> {
        self.wide = self.scan(self.goal.wide_table(self.context), shares::WIDE_SCAN)?;
        Continue(())
    }

    fn test_up_to_bound(&mut self) -> Settling<M> {
        if let Some(table) = self.goal.tested_table(self.context) {
            self.tested = Some(self.shrunk(self.scan(table, shares::TESTED_SCAN))?);
        }
        Continue(())
    }

    fn probe_large_points(&mut self) -> Settling<M> {
        if self.goal.truth.range.names.is_empty() {
            return Continue(());
        }
        let witnesses = self.goal.large_witnesses(self.context);
        let found = (self.probe(|probe| probe.near_constants()))
            .or_else(|| self.probe(|probe| probe.among(witnesses.iter().cloned())))
            .or_else(|| self.probe(|probe| probe.at_random()));
        self.shrunk(found.map(Judgement::Fails).map_or(Continue(()), Break))
    }

    fn accept_as_tested(&mut self) -> Settling<M> {
        match &self.tested {
            Some(scan) if scan.everywhere && scan.points > 0 && self.goal.truth.range.axes_cover_range => {
                Break(Judgement::Holds(Grounds::Tested, scan.points))
            }
            _ => Continue(()),
        }
    }

    fn scan(&self, table: &PointTable, share: Share) -> Settling<M, Scan> {
        self.context.solve(share, self.meter, |solver| table.scan(self.candidate, solver))
    }

    fn probe<T>(&self, work: impl FnOnce(Probe<M>) -> T) -> T {
        let (truth, candidate) = (&self.goal.truth, self.candidate);
        let (program, grounds) = match self.goal.description(self.context) {
            Some(description) => (description, self.goal.translation(self.context).known.grounds()),
            None => (&truth.program, Grounds::Computed),
        };
        let probe = |solver: &Solver| {
            // Discovery has had its turn.
            solver.meter().limit_reserve(0);
            work(Probe { truth, program, grounds, candidate, solver, exhausted: false.into() })
        };
        self.context.solve(shares::PROBE, self.meter, probe)
    }

    /// Confirms a proof's counterexample, by the solver if that is affordable and otherwise by the proved
    /// description. The proof rests on these `grounds`.
    fn replay(&self, point: Vec<Value>, mut grounds: Grounds) -> Settling<M> {
        let (truth, description) = (&self.goal.truth, || self.goal.description(self.context));
        let share =
            if point.is_empty() && description().is_some() { shares::REPLAY_WITHOUT_VARIABLES } else { shares::REPLAY };
        let by_description = iter::once_with(description).flatten().map(|it| (it, shares::REPLAY_BY_DESCRIPTION));
        for (program, share) in [(&truth.program, share)].into_iter().chain(by_description) {
            let compare = |solver: &Solver| match truth.value_at(program, solver, &point) {
                Ok(Some(value)) => Continue((self.candidate.compare)(solver, &point, &value)),
                Ok(None) => Continue(Ok(None)),
                Err(fault) if fault.is_undecided() => Continue(Err(fault)),
                Err(fault) => Break(Judgement::BadQuestion(truth.error_at(&point, fault))),
            };
            let replay = |solver: &Solver| compare(solver).map_continue(|found| (found, truth.grounds(solver)));
            match self.context.solve(share, self.meter, replay)? {
                (Ok(None), _) => {
                    return Break(
                        self.disagreement("the prover finds it wrong, but evaluation finds it right", &point),
                    );
                }
                (Ok(mismatch), replayed) => {
                    grounds = grounds.max(replayed);
                    return Break(Judgement::Fails(Counterexample { point, mismatch, grounds }));
                }
                (Err(Fault::Disagreement(how)), _) => return Break(Judgement::Disagreement(disagreement(how))),
                (Err(_), _) => {}
            }
        }
        Break(Judgement::Fails(Counterexample { point, mismatch: None, grounds }))
    }

    /// Replaces a counterexample by the least one, if a search in order can reach that.
    fn shrunk<T>(&self, settling: Settling<M, T>) -> Settling<M, T> {
        let Break(Judgement::Fails(found)) = settling else { return settling };
        let earlier = points(&self.goal.truth.range.axes).take_while(|point| *point != found.point);
        Break(Judgement::Fails(self.probe(|probe| probe.among(earlier)).unwrap_or(found)))
    }

    fn explain_open(&self) -> String {
        let points = self.wide.points.max(self.tested.as_ref().map_or(0, |tested| tested.points));
        let searched = match (points, &self.wide.gap) {
            (0, Some(gap)) if self.no_proof == Some(gap.clone().into()) => {
                return format!("It could not be worked out: {gap}.");
            }
            (0, Some(gap)) if self.goal.truth.range.names.is_empty() => {
                format!("It could not be worked out either: {gap}.")
            }
            (0, Some(gap)) => format!("No case could be worked out either: {gap}."),
            _ => format!("No counterexample turned up in the first {points} cases."),
        };
        let unfinished = match self.tested.as_ref().zip(self.goal.tested_up_to) {
            Some((Scan { gap: Some(gap), .. }, most)) => format!(" The test up to {most} did not finish: {gap}."),
            Some((_, most)) if !self.goal.truth.range.axes_cover_range => {
                format!(
                    " A test up to {most} would miss values, since a range that depends on another variable may hold more than integers."
                )
            }
            Some((_, most)) => format!(" No values up to {most} lie in the question's range."),
            None => String::new(),
        };
        let no_proof = self.no_proof.as_ref().map(|reason| format!(": {reason}")).unwrap_or_default();
        format!("No proof was found{no_proof}. {searched}{unfinished}")
    }
}
