//! A question about every point of a range, with all the work that does not depend on the answer.
//!
//! Each piece of that work is done when first needed, under a meter of its own, so the verdict on one answer never
//! depends on which others came before it.

use std::sync::OnceLock;

use num_bigint::BigInt;

use super::QuestionError;
use super::context::Context;
use super::hazard::hazard;
use super::probe::large_witnesses;
use super::range::QuestionRange;
use super::shares::{self, Share};
use super::table::{GroundTruth, PointTable};
use crate::games::induction::{Demand, Knowledge, Requirement, Theory, Unproved, inline_games, strict_bound};
use crate::games::solve::Solver;
use crate::language::eval::Program;
use crate::language::fault::Fault;
use crate::language::points::{Axis, point_count};
use crate::language::term::{Domain, Function, Operator, Term, TermKind};
use crate::language::value::Value;
use crate::logic::decide::{Decision, decide};
use crate::meter::Meter;

pub(super) const SMALL_POINTS: usize = 300;
pub(super) const SMALL_STEPS: u64 = 20_000;
pub(super) const WIDE_POINTS: usize = 30_000;
/// The least that one point of a complete search costs.
const STEPS_PER_POINT: u64 = 20;

/// What is asked of a term at each point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum GoalKind {
    Value,
    Claim,
    WinningMoves,
}

#[derive(Debug)]
pub(super) struct UniversalGoal {
    pub truth: GroundTruth,
    /// As it was written.
    pub domain: Domain,
    /// The term that the question is about, with its definitions expanded.
    pub asked: Term,
    pub tested_up_to: Option<u64>,
    pub small_table: PointTable,
    kind: GoalKind,
    /// A claim's premises: it is trivially true where one fails.
    hypotheses: Vec<Term>,
    cache: GoalCache,
}

#[derive(Debug, Default)]
struct GoalCache {
    without_discovery: OnceLock<Translation>,
    with_discovery: OnceLock<Translation>,
    complete_table: OnceLock<Option<PointTable>>,
    wide_table: OnceLock<PointTable>,
    tested_table: OnceLock<PointTable>,
    large_witnesses: OnceLock<Vec<Vec<Value>>>,
}

/// The question as plain arithmetic, as far as theorems about its games allow.
#[derive(Debug)]
pub(super) struct Translation {
    pub known: Knowledge,
    /// The condition for lying in the range.
    pub range: Result<Term, Unproved>,
    /// Conditions that each hold wherever an answer could fail.
    limits: Vec<Term>,
    /// Whether no requirement or hypothesis is missing from those.
    has_every_limit: bool,
    /// The truth at each point by a proved description, and the same compiled.
    description: Option<(Term, Program)>,
    /// Why the range, or the games in the question, have no description.
    pub gap: Option<Unproved>,
}

impl UniversalGoal {
    pub fn new(
        context: Context,
        kind: GoalKind,
        term: &Term,
        domain: Domain,
        tested_up_to: Option<u64>,
    ) -> Result<UniversalGoal, Fault> {
        let (range, asked) = context.prepare(shares::SETUP, |meter| {
            let asked = inline_games(term, meter)?;
            let condition = domain.condition.as_ref().map(|condition| inline_games(condition, meter)).transpose()?;
            let solver = Solver::new(context.rules, meter);
            Ok::<_, Fault>((QuestionRange::new(Domain { condition, ..domain.clone() }, &asked, &solver)?, asked))
        })?;
        let program = match kind {
            GoalKind::WinningMoves => {
                Program::new(&Term::call(Function::WinningMoves, vec![asked.clone()]), &range.names)
            }
            GoalKind::Value | GoalKind::Claim => Program::new(&asked, &range.names),
        };
        let truth = GroundTruth { range, program, is_claim: kind == GoalKind::Claim };
        let tabulate =
            |meter: &Meter| truth.tabulate(&truth.range.axes, SMALL_POINTS, &Solver::new(context.rules, meter));
        let small_table = context.prepare(shares::SETUP, |meter| meter.within(SMALL_STEPS, tabulate));
        let hypotheses = if truth.is_claim { hypotheses(&asked) } else { vec![] };
        Ok(UniversalGoal {
            truth,
            domain,
            asked,
            tested_up_to,
            small_table,
            kind,
            hypotheses,
            cache: GoalCache::default(),
        })
    }

    /// Refuses a question that has a fault at a small point, or no point at all.
    pub fn validated(self, context: Context) -> Result<UniversalGoal, QuestionError> {
        match self.small_table.error {
            Some(error) => Err(error),
            None if self.is_empty(context) => Err(QuestionError::EmptyRange),
            None => Ok(self),
        }
    }

    fn is_empty(&self, context: Context) -> bool {
        let small = &self.small_table;
        if small.has_point_in_range() || small.shows_empty_range() || small.error.is_some() {
            return small.shows_empty_range();
        }
        let Ok(range) = &self.translation(context).range else { return false };
        let nowhere = |meter: &Meter| decide(&self.truth.range.variables, &range.negated(), meter);
        matches!(context.prepare(shares::RANGE_ANALYSIS, nowhere), Ok(Decision::Valid(_)))
    }

    /// Whether these axes are so short that a search will settle any answer.
    fn is_small(&self, axes: &[Axis]) -> bool {
        let small = point_count(axes).is_some_and(|points| points <= WIDE_POINTS as u64) && !axes.is_empty();
        let searchable = !matches!(self.small_table.gap, Some(Fault::Unsettled(_)));
        small && searchable && self.asked.find(is_unbounded).is_none()
    }

    pub fn proof_share(&self) -> Share {
        if self.is_small(&self.truth.range.axes) { shares::SHORT_PROOF } else { shares::PROOF }
    }

    /// The most steps that a search for the pattern of one of the question's games is worth.
    fn discovery_steps(&self, context: Context) -> u64 {
        let axes = self.axes_to_search(context, self.translation_without_discovery(context));
        if axes.is_some_and(|axes| self.is_small(&axes)) { shares::SHORT_DISCOVERY_STEPS } else { u64::MAX }
    }

    /// By closed forms and `losing:` lines alone.
    pub fn translation_without_discovery(&self, context: Context) -> &Translation {
        self.cache.without_discovery.get_or_init(|| self.translate_discovering(0, context))
    }

    pub fn translation(&self, context: Context) -> &Translation {
        match self.translation_without_discovery(context) {
            complete @ Translation { gap: None, .. } => complete,
            _ => self
                .cache
                .with_discovery
                .get_or_init(|| self.translate_discovering(self.discovery_steps(context), context)),
        }
    }

    fn translate_discovering(&self, steps: u64, context: Context) -> Translation {
        context.prepare(self.proof_share(), |meter| {
            self.translate(context.theory(meter, Knowledge::default()).discovering_within(steps))
        })
    }

    fn translate(&self, mut theory: Theory) -> Translation {
        let terms: Vec<&Term> = self.truth.range.requirements().map(Requirement::term).chain([&self.asked]).collect();
        if let Err(reason) = theory.survey(&self.truth.range.variables, &terms) {
            let known = theory.into_knowledge();
            return Translation {
                known,
                range: Err(reason.clone()),
                limits: vec![],
                has_every_limit: false,
                description: None,
                gap: Some(reason),
            };
        }
        let conditions: Vec<_> = self.truth.range.requirements().map(|it| theory.condition(it)).collect();
        let mut limits: Vec<Term> = conditions.iter().flatten().cloned().collect();
        limits.extend(self.hypotheses.iter().filter_map(|hypothesis| theory.translate(hypothesis).ok()));
        let has_every_limit = limits.len() == conditions.len() + self.hypotheses.len();
        let range = conditions.into_iter().collect::<Result<Vec<_>, _>>().map(|conditions| Term::all(&conditions));
        // A strategy's proof needs the outcomes, though they do not describe the moves.
        let describes_truth = self.kind != GoalKind::WinningMoves;
        let needed =
            if describes_truth { self.asked.clone() } else { Term::call(Function::Losing, vec![self.asked.clone()]) };
        let translated =
            range.clone().and_then(|_| theory.translate(&needed).inspect_err(|_| theory.anticipate(&needed)));
        let compiled = |term: Term| (term.clone(), Program::new(&term, &self.truth.range.names));
        let gap = translated.as_ref().err().cloned();
        let description = translated.ok().filter(|_| describes_truth).map(compiled);
        Translation { known: theory.into_knowledge(), range, limits, has_every_limit, description, gap }
    }

    /// A proved description of the truth, which reaches points that the solver cannot.
    pub fn description(&self, context: Context) -> Option<&Program> {
        self.translation(context).description.as_ref().map(|(_, program)| program)
    }

    /// Large points at which a formula's described condition holds.
    pub fn large_witnesses(&self, context: Context) -> &[Vec<Value>] {
        let Translation { range: Ok(range), description: Some((term, _)), .. } = self.translation(context) else {
            return &[];
        };
        let find = |meter: &Meter| large_witnesses(&self.truth.range.variables, range, term, meter);
        let find = || if self.truth.is_claim { vec![] } else { context.prepare(shares::LARGE_WITNESSES, find) };
        self.cache.large_witnesses.get_or_init(find)
    }

    /// The first points of the range, ordinals included.
    pub fn wide_table(&self, context: Context) -> &PointTable {
        let axes = &self.truth.range.wide_axes;
        self.cache.wide_table.get_or_init(|| self.tabulate(context, shares::WIDE_TABLE, axes, WIDE_POINTS))
    }

    /// The axes up to `tested-up-to`, if the question has that key. No such bound leaves finitely many lists.
    pub fn tested_axes(&self) -> Option<Vec<Axis>> {
        let has_lists = self.truth.range.axes.iter().any(|axis| matches!(axis, Axis::Lists));
        let end = BigInt::from(self.tested_up_to.filter(|_| !has_lists)?) + 1;
        Some(self.truth.range.axes.iter().map(|axis| axis.cut_at(&end)).collect())
    }

    pub fn tested_table(&self, context: Context) -> Option<&PointTable> {
        let axes = self.tested_axes()?;
        Some(self.cache.tested_table.get_or_init(|| self.tabulate(context, shares::COMPLETE_TABLE, &axes, usize::MAX)))
    }

    /// Every point, if the range is provably finite and could be searched.
    pub fn complete_table(&self, context: Context) -> Option<&PointTable> {
        let tabulate = || {
            let axes = self.axes_to_search(context, self.translation(context))?;
            let affordable = context.prepare(shares::COMPLETE_TABLE, Meter::steps_left) / STEPS_PER_POINT;
            let mut table = (point_count(&axes)? <= affordable)
                .then(|| self.tabulate(context, shares::COMPLETE_TABLE, &axes, usize::MAX))?;
            // Where the axes end may rest on a constant.
            table.grounds = table.grounds.max(self.translation(context).known.grounds());
            Some(table)
        };
        self.cache.complete_table.get_or_init(tabulate).as_ref()
    }

    fn tabulate(&self, context: Context, share: Share, axes: &[Axis], most: usize) -> PointTable {
        context.prepare(share, |meter| self.truth.tabulate(axes, most, &Solver::new(context.rules, meter)))
    }

    /// Axes that hold every point at which an answer could fail, or a requirement or hypothesis have no value.
    pub fn axes_to_search(&self, context: Context, translation: &Translation) -> Option<Vec<Axis>> {
        let required = self.truth.range.requirements().map(|it| match &it.demand {
            Demand::Holds(test) => it.reached_when.implies(test),
            Demand::IsValid(position) => it.reached_when.implies(&position.equals(position)),
        });
        let tests: Vec<Term> = required.chain(self.hypotheses.iter().cloned()).collect();
        self.finite_axes(context, &translation.limits, translation.has_every_limit, &Term::all(&tests))
    }

    /// The axes, each cut at a bound that the limits put on it: together or, if one is undecidable, singly.
    /// Unless the limits are `all` of the `tests` and are decided together, the axes also reach each point at which
    /// those may have no value.
    pub fn finite_axes(&self, context: Context, limits: &[Term], all: bool, tests: &Term) -> Option<Vec<Axis>> {
        let range = Some(&self.truth.range).filter(|range| range.axes_cover_range)?;
        let finite = |axis: &Axis, name, meter: &Meter| {
            if axis.small_count().is_some() {
                return Some(axis.clone());
            }
            let size = match axis {
                Axis::Integers { .. } => Term::call(Function::Abs, vec![Term::var(name)]),
                _ => Term::var(name),
            };
            let under = |limit: &Term| strict_bound(&range.variables, limit, &size, meter);
            let singly = |_| limits.iter().flat_map(Term::conjuncts).find_map(|limit| under(&limit).ok()?);
            let together = under(&Term::all(limits));
            let has_values = all && together.is_ok();
            let mut end = together.unwrap_or_else(singly)?;
            if !has_values
                && let hazard = hazard(tests, &Solver::new(context.rules, meter), &range.sorts).ok()?
                && hazard != Term::literal(false)
            {
                end = end.max(under(&hazard).ok()??);
            }
            Some(axis.cut_at(&end.as_integer()?))
        };
        context.prepare(shares::RANGE_ANALYSIS, |meter| {
            range.axes.iter().zip(&range.names).map(|(axis, name)| finite(axis, name, meter)).collect()
        })
    }
}

fn is_unbounded(term: &Term) -> bool {
    matches!(term.kind(), TermKind::Quantified(_, binder, _) | TermKind::Least(binder, _) if binder.range.bound().is_none())
}

fn hypotheses(claim: &Term) -> Vec<Term> {
    let TermKind::Binary(Operator::Implies, hypothesis, rest) = claim.kind() else { return vec![] };
    [vec![hypothesis.clone()], hypotheses(rest)].concat()
}
