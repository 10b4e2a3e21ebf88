//! The only maker of a [`Description`]: a formula that is known to give one aspect of every position of a topic.
//!
//! This module has no children, so there are three ways in: a candidate passes [`Theory::establish`], an octal game's
//! table is taken from the solver, or a description that came in by one of those is adopted from another theory.

use rustc_hash::FxHashMap;

use super::basis::Premise;
use super::family::{Family, Form};
use super::recurrence::{Aspect, Topic};
use super::{Knowledge, Theory, Unproved};
use crate::language::term::Term;
use crate::language::value::GameId;
use crate::logic::decide::{Decision, decide};

/// A term over the variables of its topic's general position.
#[derive(Clone, Debug)]
struct Description(Term);

#[derive(Clone, Debug, Default)]
pub(super) struct Descriptions {
    /// For each topic that has been asked about, its description or why it has none.
    topics: FxHashMap<Topic, Result<Description, Unproved>>,
    tame: Vec<GameId>,
}

impl Descriptions {
    pub fn count(&self) -> usize {
        self.topics.values().flatten().count() + self.tame.len()
    }
}

impl Theory<'_> {
    /// The one constructor. What justifies the description becomes a premise of every later theorem.
    fn accept(&mut self, topic: &Topic, formula: &Term, justification: Premise) {
        self.known.basis.add(justification);
        self.known.descriptions.topics.insert(topic.clone(), Ok(Description(formula.clone())));
    }

    pub(super) fn is_described(&self, topic: &Topic) -> bool {
        matches!(self.known.descriptions.topics.get(topic), Some(Ok(_)))
    }

    /// The topic's description. The candidates are tried the first time that it is asked for.
    pub(super) fn description(&mut self, topic: &Topic) -> Result<Term, Unproved> {
        if !self.known.descriptions.topics.contains_key(topic) {
            let unknown = Unproved::NoDescription(topic.families.iter().map(Family::game).collect());
            self.known.descriptions.topics.insert(topic.clone(), Err(unknown));
            if let Err(reason) = self.try_candidates(topic) {
                self.known.descriptions.topics.insert(topic.clone(), Err(reason));
            }
        }
        self.known.descriptions.topics[topic].clone().map(|Description(formula)| formula)
    }

    /// Proves a `candidate` over the variables of the topic's [general sum](Theory::generic_sum) and remembers it, or
    /// gives a position where the recurrence fails.
    pub(super) fn establish(&mut self, topic: &Topic, candidate: &Term) -> Result<Decision, Unproved> {
        for family in &topic.families {
            self.ranking(family)?;
        }
        let generic = self.generic_sum(topic);
        let decision = match self.recurrence(&generic, candidate) {
            Ok(recurrence) => decide(&generic.variables, &recurrence, self.meter)?,
            Err(reason) => return self.establish_as_values(topic, candidate).ok_or(reason),
        };
        if let Decision::Valid(theorem) = &decision {
            let games = topic.families.iter().map(Family::game).collect();
            self.accept(topic, candidate, Premise::Recurrence { games, theorem: theorem.clone() });
        }
        Ok(decision)
    }

    /// Takes over the topic's description, if another theory of the same rules and reach has one, and all that it rests on.
    pub(super) fn adopt(&mut self, topic: &Topic, other: &Knowledge) -> Result<(), Unproved> {
        let (Some(Ok(Description(formula))), Some(theirs)) =
            (other.descriptions.topics.get(topic), other.generics.get(&topic.families))
        else {
            return Ok(());
        };
        if other.ordinals_below == self.known.ordinals_below {
            let ours = self.generic_sum(topic);
            let formula = self.substituted(formula, &theirs.bindings(&ours.pieces))?;
            other.basis.premises().iter().for_each(|premise| self.accept(topic, &formula, premise.clone()));
        }
        Ok(())
    }

    /// Proves that misère play of any heaps of the game is tame, unless that is known.
    pub(super) fn establish_tame(&mut self, game: &GameId) -> Result<(), Unproved> {
        if !self.known.descriptions.tame.contains(game) {
            let (list, recurrence) = self.tame_recurrence(game)?;
            let Decision::Valid(theorem) = decide(&[list], &recurrence, self.meter)? else {
                return Err(Unproved::NoDescription(vec![game.clone()]));
            };
            self.known.basis.add(Premise::Recurrence { games: vec![game.clone()], theorem });
            self.known.descriptions.tame.push(game.clone());
        }
        Ok(())
    }

    /// A game that splits needs Grundy values, which may happen to be only 0 and 1.
    fn establish_as_values(&mut self, topic: &Topic, losing: &Term) -> Option<Decision> {
        if topic.aspect != Aspect::Losing || topic.families.len() != 1 {
            return None;
        }
        let values = Topic { aspect: Aspect::Grundy, ..topic.clone() };
        let decision = self.establish(&values, &losing.choose(&Term::int(0), &Term::int(1))).ok()?;
        matches!(decision, Decision::Valid(_)).then_some(decision)
    }

    /// Takes an octal game's Grundy values from the solver, if their period is within reach. Proving such a table
    /// again from moves that split takes very large automata.
    pub(super) fn establish_by_periodicity(&mut self, topic: &Topic) -> bool {
        let [Family { form: Form::Game(game @ GameId::Octal(_)), .. }] = &topic.families[..] else { return false };
        let generic = self.generic_sum(topic);
        let table = self.table_by_periodicity(&generic);
        table.map(|table| self.accept(topic, &table, Premise::Periodicity(game.clone()))).is_some()
    }
}
