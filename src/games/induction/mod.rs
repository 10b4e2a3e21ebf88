//! Theorems about all positions of a game, by termination and induction over its moves.
//!
//! A [`Theory`] turns `losing(P)` and `grundy(P)` into plain arithmetic. It uses a description of
//! a game only once the decision procedure has shown that play ends and that the description obeys
//! the game's own recurrence, on a family of positions that is closed under moves. Whatever else it
//! takes for granted is a [`Premise`] of the theorem that it gives.

mod basis;
mod bound;
mod candidates;
mod concrete;
mod description;
mod discovered;
mod export;
mod family;
mod guards;
mod heaps;
mod inline;
mod moves;
mod periodic;
mod proposal;
mod recurrence;
mod statement;
mod strategy;
mod termination;
#[cfg(test)]
mod tests;
mod theorem;
mod translate;
mod unfolding;
mod unproved;

use rustc_hash::FxHashMap;

use crate::games::rules::Rulebook;
use crate::language::fault::Fault;
use crate::language::term::{MAX_DEPTH, Pattern, Term};
use crate::language::value::{Name, Sort, Value};
use crate::meter::Meter;
use crate::verdict::Grounds;
use basis::Basis;
use description::Descriptions;
use family::Family;
use recurrence::Generic;
use termination::Ranking;

pub(crate) use basis::Premise;
pub(crate) use bound::strict_bound;
pub(crate) use discovered::subject;
pub(crate) use inline::inline_games;
pub(crate) use statement::{Assertion, Demand, Requirement, Statement, requirements};
pub(crate) use termination::LineCheck;
pub(crate) use theorem::{GameTheorem, Settled};
pub(crate) use unproved::Unproved;

const BYTES_PER_NODE: u64 = 128;

/// Evaluates a closed term under a meter, with a solver.
pub(crate) type Oracle = fn(&Term, &Rulebook, &Meter) -> Result<(Value, Grounds), Fault>;

/// What has been proved, or tried in vain, about the games of one question.
#[derive(Clone, Debug, Default)]
pub(crate) struct Knowledge {
    descriptions: Descriptions,
    rankings: FxHashMap<Family, Result<Ranking, Unproved>>,
    /// The general sum of each list of families, for whatever aspect was first asked.
    generics: FxHashMap<Vec<Family>, Generic>,
    /// The sorts of the variables in scope, and of all fresh ones. Any other may be anything.
    sorts: FxHashMap<Name, Sort>,
    /// In a question about ordinals, a power of ω below which its descriptions hold. Otherwise they hold below ω.
    ordinals_below: Option<Value>,
    basis: Basis,
}

impl Knowledge {
    /// The weakest evidence for any constant that has been worked out.
    pub fn grounds(&self) -> Grounds {
        self.basis.grounds()
    }

    /// How many descriptions have been proved.
    pub fn descriptions(&self) -> usize {
        self.descriptions.count()
    }
}

pub(crate) struct Theory<'a> {
    rules: &'a Rulebook,
    oracle: Oracle,
    meter: &'a Meter,
    known: Knowledge,
    /// The most steps that discovery may take for one description.
    discovery_steps: u64,
}

impl<'a> Theory<'a> {
    pub fn new(rules: &'a Rulebook, oracle: Oracle, meter: &'a Meter, known: Knowledge) -> Theory<'a> {
        Theory { rules, oracle, meter, known, discovery_steps: u64::MAX }
    }

    pub fn discovering_within(self, discovery_steps: u64) -> Theory<'a> {
        Theory { discovery_steps, ..self }
    }

    pub fn into_knowledge(self) -> Knowledge {
        self.known
    }

    /// A sort that holds every value that the term can take in the present scope.
    fn sort_of(&self, term: &Term) -> Sort {
        let known = |name: Name| self.known.sorts.get(&name).map(|&sort| (name, sort));
        term.sort_with(&term.free_variables().into_iter().filter_map(known).collect::<Vec<_>>(), Sort::ANY)
    }

    /// Gives a pattern's names their sorts, where the whole has this `sort`. It returns the sorts that they hide.
    fn declare(&mut self, pattern: &Pattern, sort: Sort) -> Vec<(Name, Sort)> {
        let mut sorts = Vec::new();
        pattern.bind(sort, &mut sorts);
        let declare =
            |(name, sort): (Name, Sort)| (name.clone(), self.known.sorts.insert(name, sort).unwrap_or(Sort::ANY));
        sorts.into_iter().map(declare).collect()
    }

    /// Runs `work` in the scope of a pattern.
    fn inside<T>(&mut self, pattern: &Pattern, sort: Sort, work: impl FnOnce(&mut Self) -> T) -> T {
        let hidden = self.declare(pattern, sort);
        let result = work(self);
        self.known.sorts.extend(hidden.into_iter().rev());
        result
    }

    /// A variable that captures nothing, and so keeps its sort for good.
    fn fresh(&mut self, like: &str, sort: Sort) -> Name {
        let name = Name::fresh(like);
        self.known.sorts.insert(name.clone(), sort);
        name
    }

    /// Substitutes, paying for the result before anything walks it.
    fn substituted(&self, term: &Term, replacements: &[(Name, Term)]) -> Result<Term, Unproved> {
        self.meter.charge(term.size())?;
        let changed = |(name, new): &&(Name, Term)| new.as_variable() != Some(name);
        let replacements: Vec<(Name, Term)> = replacements.iter().filter(changed).cloned().collect();
        if replacements.is_empty() {
            return Ok(term.clone());
        }
        self.meter.hold(term.size().saturating_mul(BYTES_PER_NODE))?;
        let result = term.substitute(&replacements);
        self.meter.charge(result.size().saturating_mul(12))?;
        if result.depth() > 2 * MAX_DEPTH {
            return Err(Unproved::TooDeep);
        }
        Ok(result)
    }

    /// The value of a closed term, within `steps`. It leaves no premise, so no proof may rest on it.
    fn guess(&self, term: &Term, steps: u64) -> Result<Value, Fault> {
        Ok(self.meter.within(steps, |meter| (self.oracle)(term, self.rules, meter))?.0)
    }

    /// The value of a closed term that the statement itself holds. It becomes a premise.
    fn constant(&mut self, term: &Term) -> Result<Value, Unproved> {
        self.meter.charge(term.size())?;
        if let Some(value) = self.known.basis.constant(term) {
            return Ok(value.clone());
        }
        let compute = |meter: &Meter| (self.oracle)(term, self.rules, meter);
        let (value, grounds) = self.meter.within(self.meter.steps_left() / 2, compute)?;
        self.known.basis.add(Premise::Constant { term: term.clone(), value: value.clone(), grounds });
        Ok(value)
    }
}
