//! How far one step may reach: what it cites, what it opens, and which rules hold in it.
//!
//! A cited step opens one of its general citations. A natural step tries that first. It then adds
//! the student's own statements and the background rules, and may open two statements that it names.

use std::cmp::Reverse;

use indexmap::IndexMap;
use rustc_hash::FxHashSet;

use super::differences;
use super::kernel::{Derivation, Expr, Head, Known, Refusal, Rule, Sort, Store};
use super::render::subterms;
use super::search::Opening;
use crate::language::term::Quantifier;
use crate::language::value::Name;
use crate::meter::{Meter, Spent};

/// The first allowance for each way of opening a step, so that a hopeless one delays no other.
const FIRST_TRY: u64 = 100_000;
/// How many instances a natural step tries with no rule in force, and with one.
const MOST_INSTANCES: [usize; 2] = [1_000, 120];
/// Under a rule, a natural step also gives up on loose instances after this much work, once it has tried so many.
const STEPS_FOR_LOOSE: u64 = 5_000_000;
const CLOSE_INSTANCES: usize = 12;
/// A long context is first narrowed to this many each of the latest, the related and the assumed.
const NEAR: usize = 5;
/// How often a step is tried again with a `forall` that it asked for, and the work for finding each.
const MOST_RESTATEMENTS: usize = 6;
const STEPS_FOR_RESTATING: u64 = 2_000_000;

/// How much a step must spell out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Steps {
    /// It names all that it needs.
    #[default]
    Cited,
    /// It names only its fact.
    Natural,
}

/// What kind of step a line takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reach {
    AsStated,
    /// It may first name the variables of a `forall`.
    Introducing,
    /// A link of a chain on one line, which uses any one of the facts that the line cites.
    Link,
    /// That of an `obtain`.
    Witnessing,
}

/// Where a formula came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Origin {
    Exercise,
    /// `smaller`, which constrains variables and is used only by name.
    Induction,
    /// It constrains variables.
    Assumed,
    Derived,
}

/// What a name after `by` stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Source {
    Formula(Known, Origin),
    Rule(Rule),
}

pub(super) type Citation = (Name, Source);

pub(super) fn sources(citations: &[Citation]) -> Vec<Source> {
    citations.iter().map(|&(_, source)| source).collect()
}

impl Source {
    pub fn known(self) -> Option<Known> {
        if let Source::Formula(known, _) = self { Some(known) } else { None }
    }

    pub fn rule(self) -> Option<Rule> {
        if let Source::Rule(rule) = self { Some(rule) } else { None }
    }

    pub fn is_general(self, store: &Store) -> bool {
        self.known().is_none_or(|known| store[known.formula()].has_quantifier)
    }

    /// Whether it is one of the exercise's general facts and rules, of which a step uses one.
    pub fn is_rationed(self, store: &Store, steps: Steps) -> bool {
        match self {
            Source::Rule(rule) => steps == Steps::Cited || !rule.is_background(),
            Source::Formula(_, origin) => origin == Origin::Exercise && self.is_general(store),
        }
    }
}

/// One of the student's statements in scope.
pub(super) struct Own {
    pub known: Known,
    pub origin: Origin,
    pub label: Option<Name>,
    /// As the student wrote it, if it was written.
    pub text: Option<String>,
    /// It is about variables whose names have passed to new ones.
    pub retired: bool,
    /// Its subterms.
    pub parts: FxHashSet<Expr>,
}

impl Own {
    pub fn source(&self) -> Source {
        Source::Formula(self.known, self.origin)
    }

    pub fn is_implicit(&self) -> bool {
        !self.retired && self.origin != Origin::Induction
    }
}

/// Takes steps.
pub(super) struct Prover<'a> {
    pub derivation: &'a mut Derivation,
    pub steps: Steps,
    pub context: &'a [Own],
    /// The rules that the exercise lists.
    pub rules: &'a [Rule],
    /// The equations that give the parameters their values. A step cites those that it has a side of.
    pub values: &'a [Known],
    /// The step is that of an `obtain`.
    pub names_witnesses: bool,
    /// Only the budget ends an attempt, and not the work allowed for loose instances or for restating.
    pub is_patient: bool,
}

/// One way to try a step.
#[derive(Clone)]
struct Attempt {
    /// Which list of statements it cites. The first holds the named ones alone.
    window: usize,
    opened: Vec<Source>,
    background: bool,
}

/// What the attempts at one step share.
#[derive(Default)]
struct Work {
    windows: Vec<Vec<Known>>,
    /// For each difference, the natural that stands in for it and what is known of that.
    naturals: IndexMap<Expr, (Expr, Known)>,
    wanted: Vec<(Expr, Vec<Expr>)>,
    /// The limit at which some attempt gave up, though the step might have followed.
    given_up: Option<Spent>,
}

impl Prover<'_> {
    pub fn reach(&mut self, formula: Expr, reach: Reach, by: &[Source], meter: &Meter) -> Result<Known, Refusal> {
        let mut prover = Prover { names_witnesses: reach == Reach::Witnessing, ..self.again() };
        if reach == Reach::Introducing { prover.establish(formula, by, meter) } else { prover.take(formula, by, meter) }
    }

    /// One step to `formula`, or else one to its body for arbitrary values of its variables.
    fn establish(&mut self, formula: Expr, by: &[Source], meter: &Meter) -> Result<Known, Refusal> {
        if !is_introduced(&self.derivation.store, formula) {
            return self.take(formula, by, meter);
        }
        let share = meter.steps_left() / 2;
        let as_cited =
            meter.within(FIRST_TRY, |meter| Prover { steps: Steps::Cited, ..self.again() }.take(formula, by, meter));
        match as_cited.or_else(|_| meter.within(share, |meter| self.introducing(formula, by, true, meter))) {
            Err(Refusal::DoesNotFollow) => self.take(formula, by, meter),
            Err(refusal) => self.take(formula, by, meter).or(Err(refusal)),
            proved => proved,
        }
    }

    /// One step to `formula`. Where several facts are cited, it may use any one of them.
    fn take(&mut self, formula: Expr, by: &[Source], meter: &Meter) -> Result<Known, Refusal> {
        let (mut restated, mut tried, mut given_up) = (Vec::new(), FxHashSet::default(), None);
        for _ in 0..MOST_RESTATEMENTS {
            let mut work = Work::default();
            match self.once(formula, by, &restated, &mut work, meter) {
                Err(Refusal::DoesNotFollow) if self.steps == Steps::Natural => {}
                settled => return settled,
            }
            given_up = given_up.or(work.given_up);
            // The student may have proved the `forall` that a fact asks for, in other words.
            let before = restated.len();
            for (general, terms) in work.wanted {
                let wanted = self.derivation.store.substitute(general, &terms, meter)?;
                if tried.insert(wanted) {
                    let is_own = |it: &Source| matches!(it, Source::Formula(_, Origin::Assumed | Origin::Derived));
                    let own = Vec::from_iter(by.iter().copied().filter(is_own));
                    let allowance = if self.is_patient { u64::MAX } else { STEPS_FOR_RESTATING };
                    match meter.within(allowance, |meter| self.introducing(wanted, &own, false, meter)) {
                        Err(Refusal::Spent(spent)) => given_up = Some(spent),
                        settled => restated.extend(settled),
                    }
                }
            }
            if restated.len() == before {
                break;
            }
        }
        Err(given_up.map_or(Refusal::DoesNotFollow, Refusal::Spent))
    }

    /// Establishes `formula` from `cited`, with all of `opened` open and nothing implicit.
    pub fn opening(
        &mut self,
        formula: Expr,
        cited: &[Source],
        opened: &[Source],
        meter: &Meter,
    ) -> Result<Known, Refusal> {
        let mut work =
            Work { windows: vec![cited.iter().filter_map(|source| source.known()).collect()], ..Work::default() };
        self.attempt(formula, &Attempt { window: 0, opened: opened.to_vec(), background: false }, &mut work, meter)
    }

    fn again(&mut self) -> Prover<'_> {
        Prover { derivation: self.derivation, ..*self }
    }

    /// Fixes the variables of `formula`, assumes what guards them, and takes one step to the rest.
    fn introducing(&mut self, formula: Expr, by: &[Source], restates: bool, meter: &Meter) -> Result<Known, Refusal> {
        let Prover { steps, context, rules, values, names_witnesses, is_patient, .. } = *self;
        self.derivation.proving(formula, |derivation| {
            let mut by = by.to_vec();
            while is_introduced(&derivation.store, derivation.goal()) {
                let (goal, name) = (derivation.goal(), Name::from("x"));
                if let Head::Quantified(..) = derivation.store.head(goal) {
                    derivation.fix(&[name], meter)?;
                    continue;
                }
                let mut assumed = derivation.assume(derivation.store[goal].arguments[0])?;
                while let Head::Quantified(Quantifier::Exists, _) = derivation.store.head(assumed.formula()) {
                    assumed = derivation.obtain(assumed, &name, meter)?.1;
                }
                by.push(Source::Formula(assumed, Origin::Assumed));
            }
            let goal = derivation.goal();
            let mut prover = Prover { derivation, steps, context, rules, values, names_witnesses, is_patient };
            if restates {
                prover.take(goal, &by, meter)
            } else {
                prover.once(goal, &by, &[], &mut Work::default(), meter)
            }
        })
    }

    fn once(
        &mut self,
        formula: Expr,
        by: &[Source],
        also: &[Known],
        work: &mut Work,
        meter: &Meter,
    ) -> Result<Known, Refusal> {
        let store = &self.derivation.store;
        let mut general: Vec<Source> = by.iter().copied().filter(|source| source.is_general(store)).collect();
        general.sort_by_key(|source| !source.is_rationed(store, Steps::Cited));
        work.windows.push(by.iter().filter_map(|source| source.known()).chain(also.iter().copied()).collect());
        let mut plain: Vec<Vec<Source>> = general.iter().map(|&source| vec![source]).collect();
        plain.resize(plain.len().max(1), Vec::new());
        let mut attempts =
            Vec::from_iter(plain.into_iter().map(|opened| Attempt { window: 0, opened, background: false }));
        if self.steps == Steps::Natural {
            meter.charge(10 * self.context.len() as u64)?;
            let named = self.named_openings(&general);
            for window in self.windows(formula, by, meter)? {
                let own = window.iter().rev().map(|own| own.source());
                let own = own.filter(|source| source.is_general(store) && !general.contains(source));
                for opened in named.iter().cloned().chain(own.map(|source| vec![source])) {
                    let window = work.windows.len();
                    let has_background = self.rules.iter().any(|rule| rule.is_background());
                    attempts.push(Attempt { window, opened: opened.clone(), background: false });
                    attempts.extend(has_background.then_some(Attempt { window, opened, background: true }));
                }
                let cited = work.windows[0].iter().copied().chain(window.iter().rev().map(|own| own.known));
                work.windows.push(cited.collect());
            }
        }
        // What the plain check does not settle at once most likely needs the context, and what the student named.
        let rank =
            |it: &Attempt| (it.window == 0, !it.opened.iter().all(|source| general.contains(source)), !it.background);
        in_turn(attempts, meter, rank, |attempt, meter| self.attempt(formula, attempt, work, meter))
    }

    /// The largest sets of named statements that a natural step may open together.
    fn named_openings(&self, general: &[Source]) -> Vec<Vec<Source>> {
        let usable = general.iter().copied().filter(|source| !source.rule().is_some_and(Rule::is_background));
        let (facts, own): (Vec<_>, Vec<_>) = usable.partition(|it| it.is_rationed(&self.derivation.store, self.steps));
        let with = |first: Source, others: &[Source]| Vec::from_iter(others.iter().map(|&other| vec![first, other]));
        match (&facts[..], &own[..]) {
            ([], [] | [_]) => vec![own],
            (_, []) => facts.iter().map(|&fact| vec![fact]).collect(),
            ([], _) => (0..own.len().min(4 * NEAR)).flat_map(|first| with(own[first], &own[first + 1..])).collect(),
            _ => facts.iter().flat_map(|&fact| with(fact, &own)).collect(),
        }
    }

    /// The statements in scope from the oldest, after a short list of the likeliest if they are many.
    fn windows(&self, formula: Expr, by: &[Source], meter: &Meter) -> Result<Vec<Vec<&Own>>, Spent> {
        let all: Vec<&Own> =
            self.context.iter().filter(|own| own.is_implicit() && !by.contains(&own.source())).collect();
        if all.len() <= 3 * NEAR {
            return Ok(vec![all]);
        }
        let store = &self.derivation.store;
        let parts = subterms(store, &[formula]);
        meter.charge((all.len() * parts.len()) as u64)?;
        let shared =
            |own: &Own| parts.iter().filter(|part| own.parts.contains(part)).map(|&part| store[part].size).max();
        let mut related: Vec<usize> = (0..all.len()).rev().collect();
        let latest = related[..NEAR].to_vec();
        let assumed =
            Vec::from_iter(related.iter().copied().filter(|&at| all[at].origin == Origin::Assumed).take(NEAR));
        related.drain(..NEAR);
        related.sort_by_cached_key(|&at| Reverse(shared(all[at])));
        let mut near = [&latest, &assumed, &related[..NEAR]].concat();
        near.sort_unstable();
        near.dedup();
        Ok(vec![near.into_iter().map(|at| all[at]).collect(), all])
    }

    fn attempt(&mut self, formula: Expr, attempt: &Attempt, work: &mut Work, meter: &Meter) -> Result<Known, Refusal> {
        let mut cited = work.windows[attempt.window].clone();
        meter.charge(100 + 10 * cited.iter().map(|known| self.derivation.store[known.formula()].size).sum::<u64>())?;
        let mut roots: Vec<Expr> = cited.iter().map(|known| known.formula()).collect();
        let opened: Vec<Expr> = attempt.opened.iter().filter_map(|source| Some(source.known()?.formula())).collect();
        let mut rules = Vec::from_iter(attempt.opened.iter().find_map(|source| source.rule()));
        if attempt.background {
            rules.extend(self.background(&[&[formula], &roots[..]].concat()));
        }
        let takes_instances = !opened.is_empty() || self.derivation.store[formula].has_quantifier;
        if attempt.background && takes_instances && rules.contains(&Rule::Arithmetic) {
            for difference in differences::of(&mut self.derivation.store, formula, &roots, meter)? {
                let (natural, guarded) = match work.naturals.get(&difference) {
                    Some(&made) => made,
                    None => *work.naturals.entry(difference).or_insert(self.derivation.natural(difference)?),
                };
                roots.push(natural);
                cited.push(guarded);
            }
            let images = differences::images(&mut self.derivation.store, &[&[formula], &roots[..]].concat());
            roots.extend(images);
        }
        if !self.values.is_empty() {
            let store = &self.derivation.store;
            let parts = subterms(store, &[&[formula], &roots[..]].concat());
            let is_used = |value: &&Known| store[value.formula()].arguments.iter().any(|side| parts.contains(side));
            cited.extend(self.values.iter().filter(is_used));
        }
        let mut search = Opening::new(&self.derivation.store, formula, &roots, &opened, !rules.is_empty());
        if attempt.window > 0 {
            search.limit = Some(MOST_INSTANCES[usize::from(!rules.is_empty())]);
            search.names_witnesses = self.names_witnesses;
        }
        let is_loose = attempt.window > 0 && !rules.is_empty() && takes_instances;
        let is_capped = is_loose && !self.is_patient && meter.steps_left() > STEPS_FOR_LOOSE;
        let allowance = if is_capped { STEPS_FOR_LOOSE } else { u64::MAX };
        let result =
            match meter.within(allowance, |meter| self.derivation.step(formula, &cited, &rules, &mut search, meter)) {
                // It is not tried again, and the other attempts go on.
                Err(Refusal::Spent(spent)) if is_capped && search.tried() > CLOSE_INSTANCES => {
                    work.given_up = Some(spent);
                    Err(Refusal::DoesNotFollow)
                }
                result => result,
            };
        work.wanted.extend(search.wanted.into_iter().filter(|_| attempt.window > 0));
        result
    }

    /// The rules that hold in every natural step. On whole numbers, `arithmetic` knows all that `order` does.
    fn background(&self, statements: &[Expr]) -> Vec<Rule> {
        let store = &self.derivation.store;
        let is_whole = |&part: &Expr| !matches!(store[part].sort, Sort::Ordinal | Sort::Number);
        let is_idle = self.rules.contains(&Rule::Arithmetic) && subterms(store, statements).iter().all(is_whole);
        let listed =
            self.rules.iter().copied().filter(|&rule| rule.is_background() && !(rule == Rule::Order && is_idle));
        listed.chain([Rule::Functions]).collect()
    }
}

/// Whether a proof of `formula` starts by naming variables, or by assuming something general.
fn is_introduced(store: &Store, formula: Expr) -> bool {
    match store.parts(formula) {
        (Head::Quantified(quantifier, _), _) => *quantifier == Quantifier::Forall,
        (Head::Implies, &[antecedent, rest]) => store[antecedent].has_quantifier || is_introduced(store, rest),
        (Head::Not, &[denied]) => matches!(store.head(denied), Head::Quantified(Quantifier::Exists, _)),
        _ => false,
    }
}

/// Gives each attempt a growing allowance in turn, until one succeeds or all have failed. Later rounds go by `rank`.
fn in_turn<K: Ord>(
    mut attempts: Vec<Attempt>,
    meter: &Meter,
    rank: impl Fn(&Attempt) -> K,
    mut run: impl FnMut(&Attempt, &Meter) -> Result<Known, Refusal>,
) -> Result<Known, Refusal> {
    let mut allowance = FIRST_TRY;
    while attempts.len() > 1 {
        let share = meter.steps_left() / attempts.len() as u64;
        let (mut unsettled, mut limit) = (Vec::new(), Spent::Steps);
        for attempt in attempts {
            match meter.within(allowance.min(share), |meter| run(&attempt, meter)) {
                Err(Refusal::DoesNotFollow) => {}
                Err(Refusal::Spent(spent)) => {
                    unsettled.push(attempt);
                    limit = spent;
                }
                settled => return settled,
            }
        }
        if !unsettled.is_empty() && allowance >= share {
            return Err(limit.into());
        }
        unsettled.sort_by_key(&rank);
        (attempts, allowance) = (unsettled, allowance.saturating_mul(16));
    }
    attempts.first().map_or(Err(Refusal::DoesNotFollow), |last| run(last, meter))
}
