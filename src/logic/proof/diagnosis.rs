//! Works out why a step failed: it is false, too big, or lacks a citation.
//!
//! This only chooses the words for a step that has already been refused, on a budget of its own.

use super::kernel::{Expr, Head, Refusal, Rule, Sort};
use super::rejection::{Advice, Flaw};
use super::render::{is_built_in, render, subterms};
use super::step::{self, Citation, Origin, Prover, Reach, Source, Steps};
use super::tactics::variables_in;
use crate::language::term::{Operator, Quantifier, Term};
use crate::language::value::{Bindings, brief};
use crate::meter::Meter;

const STEPS: u64 = 5_000_000;
const STEPS_FOR_VALUES: u64 = 1_000_000;
/// Citations that work are found early, and most that are tried do not work.
const STEPS_FOR_EACH_TRY: u64 = 120_000;
const BYTES: u64 = 64 << 20;
/// How many of the latest statements are offered as further citations.
const NEARBY: usize = 24;
/// The most assumptions and variables under which values are sought.
const MOST_CONDITIONS: usize = 64;

/// Finds values of a closed claim's leading variables at which it is false.
pub(crate) type Refuter<'a> = &'a dyn Fn(&Term, &Meter) -> Option<Bindings>;

pub(super) struct Diagnosis<'a> {
    pub prover: Prover<'a>,
    pub step: Expr,
    pub reach: Reach,
    /// The step in the student's words.
    pub text: String,
    /// What that text says. The kernel may hold the step under other bound names, and without their signs.
    pub written: Term,
    pub cited: &'a [Citation],
    /// The statement that `so` names.
    pub before: Option<Source>,
    /// Bounds that the student wrote and that are not in force. Values that break them would be no counterexample.
    pub unshared: Vec<Expr>,
    /// Everything that could be cited, from the oldest.
    pub available: Vec<Citation>,
    /// What to say if nothing more is found.
    pub fallback: Advice,
    pub refuter: Refuter<'a>,
}

impl Diagnosis<'_> {
    pub fn flaw(mut self, refusal: Refusal) -> Flaw {
        let meter = &Meter::with_limits(STEPS * self.scale(), BYTES);
        if let Some(falsehood) = meter.within(STEPS_FOR_VALUES, |meter| self.falsehood(meter)) {
            return falsehood;
        }
        if let Refusal::Spent(spent) = refusal {
            return Flaw::Spent(spent);
        }
        if self.follows_at_once(self.cited, meter) {
            return Flaw::TooBig(self.text);
        }
        let advice =
            match meter.within(meter.steps_left() - self.steps_for_each_try(), |meter| self.better_citations(meter)) {
                Some(citations) => Advice::Cite(citations.into_iter().map(|(name, _)| name).collect()),
                None if self.follows_from_all_facts(meter) => return Flaw::TooBig(self.text),
                None => self.general_advice(),
            };
        Flaw::DoesNotFollow { step: self.text, advice }
    }

    fn is_natural(&self) -> bool {
        self.prover.steps == Steps::Natural
    }

    /// A natural step has more ways to be tried.
    fn scale(&self) -> u64 {
        if self.is_natural() { 2 } else { 1 }
    }

    fn steps_for_each_try(&self) -> u64 {
        STEPS_FOR_EACH_TRY * self.scale() * self.scale()
    }

    /// Looks for values that meet the assumptions in force and make the step false.
    fn falsehood(&self, meter: &Meter) -> Option<Flaw> {
        let store = &self.prover.derivation.store;
        let (step, variables) = (&self.written, |roots: &[Expr]| variables_in(store, roots));
        let assumed = self.prover.context.iter().filter(|own| !own.retired && own.origin != Origin::Derived);
        let assumed: Vec<Expr> = assumed.map(|own| own.known.formula()).chain(self.unshared.iter().copied()).collect();
        // A step with no variables is false or not by itself, unless it asserts a contradiction.
        let by_itself = variables(&[self.step]).is_empty() && *step != Term::literal(false);
        let assumptions = if by_itself { &[][..] } else { &assumed };
        let statements = [assumptions, &[self.step]].concat();
        let variables = variables(&statements);
        if statements.len().max(variables.len()) > MOST_CONDITIONS || !statements.iter().all(|&s| is_built_in(store, s))
        {
            return None;
        }
        let conditions: Vec<Term> = assumptions.iter().map(|&assumption| render(store, assumption)).collect();
        let claim =
            if conditions.is_empty() { step.clone() } else { Term::all(&conditions).binary(Operator::Implies, step) };
        let closed = variables.iter().rev().fold(claim, |claim, &variable| match store.head(variable) {
            Head::Variable(v) => Term::quantified(Quantifier::Forall, v.name(), v.sort().range(), claim),
            _ => claim,
        });
        let at = (self.refuter)(&closed, meter)?;
        Some(Flaw::False { step: self.text.clone(), at, constrained: !conditions.is_empty() })
    }

    fn follows(&mut self, citations: &[Citation], meter: &Meter) -> bool {
        let by = Vec::from_iter(step::sources(citations).into_iter().chain(self.before));
        meter.within(self.steps_for_each_try(), |meter| self.prover.reach(self.step, self.reach, &by, meter).is_ok())
    }

    /// Whether the step would hold if it could open several general citations.
    fn follows_at_once(&mut self, citations: &[Citation], meter: &Meter) -> bool {
        let (opened, store) = (step::sources(citations), &self.prover.derivation.store);
        let context =
            self.prover.context.iter().rev().take(NEARBY).filter(|own| self.is_natural() && own.is_implicit());
        let cited = Vec::from_iter(opened.iter().copied().chain(self.before).chain(context.map(|own| own.source())));
        opened.iter().filter(|source| source.is_general(store)).count() > 1
            && meter.within(STEPS_FOR_EACH_TRY, |meter| self.prover.opening(self.step, &cited, &opened, meter).is_ok())
    }

    fn follows_from_all_facts(&mut self, meter: &Meter) -> bool {
        let is_fact = |(_, source): &&Citation| matches!(source, Source::Formula(_, Origin::Exercise));
        let all: Vec<Citation> = self.cited.iter().chain(self.available.iter().filter(is_fact)).cloned().collect();
        self.follows_at_once(&all, meter)
    }

    /// Permitted citations that do give the step, changed as little as can be found.
    fn better_citations(&mut self, meter: &Meter) -> Option<Vec<Citation>> {
        let (store, each_try) = (&self.prover.derivation.store, self.steps_for_each_try());
        let split = |citations: &[Citation]| -> (Vec<Citation>, Vec<Citation>) {
            citations.iter().cloned().partition(|(_, source)| source.is_rationed(store, self.prover.steps))
        };
        let ((own, kept), (mut others, mut nearby)) = (split(self.cited), split(&self.available));
        others.retain(|citation| !own.contains(citation));
        // A natural step has cited the rest already.
        nearby.retain(|(_, source)| {
            !self.is_natural()
                || source.known().is_some_and(|known| {
                    store[known.formula()].has_quantifier || matches!(source, Source::Formula(_, Origin::Exercise))
                })
        });
        nearby.drain(..nearby.len().saturating_sub(NEARBY));
        nearby.retain(|citation| !kept.contains(citation));
        let replacing = |extra| others.chunks(1).map(move |general| (general, extra));
        let tries = [(&own[..], &nearby[..])].into_iter().chain(replacing(&[][..])).chain(replacing(&nearby[..]));
        for (general, extra) in tries.take_while(|_| meter.steps_left() > each_try) {
            let mut citations = [general, &kept, extra].concat();
            if self.follows(&citations, meter) {
                for spare in extra {
                    let fewer = Vec::from_iter(citations.iter().filter(|&citation| citation != spare).cloned());
                    if self.follows(&fewer, meter) {
                        citations = fewer;
                    }
                }
                return Some(citations);
            }
        }
        None
    }

    fn general_advice(&self) -> Advice {
        let store = &self.prover.derivation.store;
        if self.fallback != Advice::None {
            return self.fallback.clone();
        }
        let mut formulas = vec![self.step];
        formulas.extend(self.cited.iter().filter_map(|(_, source)| Some(source.known()?.formula())));
        let is_unfit =
            |&part: &Expr| store[part].loose == 0 && matches!(store[part].sort, Sort::Integer | Sort::Number);
        let unfit = subterms(store, &formulas).into_iter().filter(is_unfit).min_by_key(|&part| store[part].size);
        let opens = formulas.iter().any(|&formula| store[formula].has_quantifier);
        let is_guarded = |term| {
            self.is_natural() && self.prover.rules.contains(&Rule::Arithmetic) && store[term].sort == Sort::Integer
        };
        unfit.filter(|_| opens).map_or(Advice::None, |term| {
            (if is_guarded(term) { Advice::MayBeNegative } else { Advice::NoInstance })(brief(render(store, term)))
        })
    }
}
