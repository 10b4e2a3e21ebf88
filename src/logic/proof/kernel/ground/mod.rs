//! Decides whether closed formulas can all hold, taking quantified ones as they stand.
//!
//! A propositional solver proposes truth values. Equality and the rules in force object by adding
//! clauses, each of which is true whatever the symbols mean.

mod clauses;
mod congruence;
mod linear;
mod meanings;
mod nim_sum;
mod numbers;
#[cfg(test)]
mod tests;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use self::clauses::{Clauses, Literal};
use self::congruence::Closure;
use super::expr::Key;
use super::{Expr, Head, Sort, Store};
use crate::language::term::Operator;
use crate::meter::{Meter, Spent};

/// What the graph, the clauses and one closure keep for each subterm.
const SUBTERM_BYTES: u64 = 400;

/// A body of mathematics that an exercise may let a step cite.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rule {
    /// Each `bit` is 0 or 1, and ⊕ on 0 and 1.
    Table,
    /// Linear arithmetic on whole numbers.
    Arithmetic,
    /// `<` and `<=` are a linear order, with 0 the least ordinal and numerals in place.
    Order,
    /// Equations between nim-sums of naturals or ordinals.
    NimSum,
    /// What `divides`, `even`, `odd`, `abs`, `min` and `max` mean. It is never cited by name.
    Functions,
}

/// A truth value for each place in the graph, and the equalities that follow.
#[derive(Clone, Copy)]
struct Proposal<'a> {
    store: &'a Store,
    graph: &'a Graph,
    truth: &'a [bool],
    closure: &'a Closure,
}

/// What a rule has against a proposal.
enum Objection {
    /// The statements at these places cannot all have the values given to them.
    Conflict(Vec<usize>),
    /// A rule and the classes disagree about whether these pairs of numbers are equal.
    Compare(Vec<[Expr; 2]>),
}

/// Every subterm, after its operands, with their places. Places 0 and 1 hold `false` and `true`.
type Graph = IndexMap<Expr, SmallVec<[usize; 4]>, FxBuildHasher>;

/// Subterms that are equal in a model.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(in crate::logic::proof) struct Class(usize);

impl From<bool> for Class {
    fn from(truth: bool) -> Class {
        Class(truth.into())
    }
}

/// A way for all the formulas to hold.
pub(in crate::logic::proof) struct Model<'a> {
    graph: &'a Graph,
    closure: Closure,
}

impl Model<'_> {
    pub fn subterms(&self) -> impl Iterator<Item = Expr> {
        self.graph.keys().copied()
    }

    pub fn class(&self, expr: Expr) -> Option<Class> {
        Some(self.closure.class(self.graph.get_index_of(&expr)?))
    }

    /// The value of an operation, where some subterm applies it to these classes.
    pub fn result(&self, application: &Key<Class>) -> Option<Class> {
        self.closure.result(application)
    }
}

pub(super) struct Ground {
    graph: Graph,
    clauses: Clauses,
    rules: Vec<Rule>,
}

impl Ground {
    pub fn new(store: &mut Store, rules: &[Rule], meter: &Meter) -> Result<Ground, Spent> {
        let mut ground = Ground { graph: Graph::default(), clauses: Clauses::default(), rules: rules.to_vec() };
        for truth in [false, true] {
            let constant = store.truth(truth);
            ground.require(store, &[(constant, truth)], meter)?;
        }
        // An infinite numeral is an unknown to the rule, and only equality can tell it from 0.
        if rules.contains(&Rule::NimSum) {
            let zero = store.numeral(0);
            ground.enter(store, zero, meter)?;
        }
        if rules.contains(&Rule::Table) {
            for (a, b) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
                let [a, b, sum] = [a, b, a ^ b].map(|digit| store.numeral(digit));
                let written = store.operate(Operator::Xor, [a, b]);
                let entry = store.apply(Head::Equal, &[written, sum]);
                ground.require(store, &[(entry, true)], meter)?;
            }
        }
        Ok(ground)
    }

    /// Demands that at least one of these statements has the value beside it.
    pub fn require(&mut self, store: &mut Store, alternatives: &[(Expr, bool)], meter: &Meter) -> Result<(), Spent> {
        let literals =
            alternatives.iter().map(|&(expr, truth)| Ok(Literal::new(self.enter(store, expr, meter)?, truth)));
        let clause = literals.collect::<Result<_, Spent>>()?;
        self.clauses.add(clause, meter)
    }

    /// The place of `expr` in the graph. A new one brings the clauses that give its meaning.
    fn enter(&mut self, store: &mut Store, expr: Expr, meter: &Meter) -> Result<usize, Spent> {
        if let Some(place) = self.graph.get_index_of(&expr) {
            return Ok(place);
        }
        let arguments = store[expr].arguments.clone();
        meter.charge(10 + 2 * arguments.len() as u64)?;
        meter.hold(SUBTERM_BYTES)?;
        let operands =
            arguments.iter().map(|&argument| self.enter(store, argument, meter)).collect::<Result<_, _>>()?;
        let place = self.graph.insert_full(expr, operands).0;
        if store[expr].loose != 0 {
            return Ok(place);
        }
        for truth in [false, true] {
            for mut alternatives in store.requirements(expr, truth).unwrap_or_default() {
                alternatives.push((expr, !truth));
                self.require(store, &alternatives, meter)?;
            }
        }
        for meaning in meanings::of(store, expr, &self.rules) {
            self.require(store, &[(meaning, true)], meter)?;
        }
        // This says nothing of the other form. It only lets the rules see it, and equality ties the two together.
        if self.rules.contains(&Rule::Functions) && self.rules.contains(&Rule::Arithmetic) {
            let other_form = store.over_naturals(expr);
            self.enter(store, other_form, meter)?;
        }
        Ok(place)
    }

    /// A model, or `None` if the demands contradict each other.
    pub fn solve(&mut self, store: &mut Store, meter: &Meter) -> Result<Option<Model<'_>>, Spent> {
        while let Some(truth) = self.clauses.solve(self.graph.len(), meter)? {
            let (closure, mut conflicts) = Closure::new(store, &self.graph, &truth, meter)?;
            let proposal = Proposal { store, graph: &self.graph, truth: &truth, closure: &closure };
            let object = |&rule| {
                meter.within(u64::MAX, |meter| match rule {
                    Rule::Arithmetic | Rule::Order => numbers::object(rule, proposal, meter),
                    Rule::NimSum => nim_sum::object(proposal, meter),
                    Rule::Table | Rule::Functions => Ok(None),
                })
            };
            let asked = self.rules.iter().filter(|_| conflicts.is_empty());
            let objection = asked.map(object).find_map(Result::transpose).transpose()?;
            match objection {
                None if conflicts.is_empty() => return Ok(Some(Model { graph: &self.graph, closure })),
                None => {}
                Some(Objection::Conflict(places)) => conflicts.push(places),
                Some(Objection::Compare(pairs)) => {
                    for [a, b] in pairs {
                        let cases = [(Head::Equal, [a, b]), (Head::Less, [a, b]), (Head::Less, [b, a])];
                        let cases = cases.map(|(relation, sides)| (store.apply(relation, &sides), true));
                        self.require(store, &cases, meter)?;
                    }
                }
            }
            for places in conflicts {
                self.clauses
                    .add(places.into_iter().map(|place| Literal::new(place, !truth[place])).collect(), meter)?;
            }
        }
        Ok(None)
    }
}
