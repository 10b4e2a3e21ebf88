//! `suppose`: what the goal lets a proof assume.

use super::{Checked, Checker, Failure, Title};
use crate::logic::proof::kernel::{Expr, Head, Known};
use crate::logic::proof::lines::{Command, Labelled, Line};
use crate::logic::proof::rejection::Flaw;
use crate::logic::proof::step::Origin;
use crate::logic::proof::tactics::negation;

/// An antecedent with more conjuncts than this is assumed only as it is written.
const MOST_CONJUNCTS: usize = 12;

impl Checker<'_> {
    pub(super) fn assume(&mut self, line: &Line, statement: &Labelled) -> Checked {
        let (_, formula) = self.read_statement(line, statement.formula)?;
        self.suppose(formula, Title::of(line, statement), false)
    }

    pub(super) fn deny(&mut self, line: &Line, statement: Option<&Labelled>) -> Checked {
        let Some(statement) = statement else {
            let goal = self.derivation.goal();
            let opposite = negation(&mut self.derivation.store, goal);
            return self.suppose(opposite, Title { numeral: line.numeral.clone(), ..Title::default() }, true);
        };
        let (_, formula) = self.read_statement(line, statement.formula)?;
        self.suppose(formula, Title::of(line, statement), true)
    }

    /// Assumes a formula. If the student `denies` the goal by it, it is not taken for the goal's antecedent in other words.
    pub(super) fn suppose(&mut self, formula: Expr, title: Title, denies: bool) -> Checked {
        // What is left of the goal is built afresh.
        let size = self.derivation.store[self.derivation.goal()].size;
        self.meter.charge(10 * size)?;
        self.meter.hold(8 * size)?;
        let (mut known, mut unsettled) = (self.derivation.assume(formula).ok(), None);
        if known.is_none() && self.is_natural() && !denies {
            known = self.reworded(formula, &mut unsettled)?;
        }
        if known.is_none() && self.is_natural() {
            known = self.contrary(formula, denies)?;
        }
        let known = match (known, unsettled) {
            (Some(known), _) => known,
            (None, Some(failure)) => return Err(failure),
            (None, None) => {
                let text = title.text.clone().unwrap_or_else(|| self.show(formula));
                self.excuse(Flaw::NotAssumable(text, self.problem.steps), formula)?
            }
        };
        self.state(known, Origin::Assumed, title);
        Ok(())
    }

    /// Establishes a formula that says some of the goal's antecedent in other words, or that is known already.
    /// A step that is left `unsettled` counts as not following, since another way may still do.
    pub(super) fn reworded(&mut self, formula: Expr, unsettled: &mut Option<Failure>) -> Checked<Option<Known>> {
        let mut follows = |checker: &mut Self, step| {
            checker.unwritten(step, &[]).map_err(|failure| *unsettled = Some(failure)).ok().flatten()
        };
        let mut said = Vec::new();
        if let (Head::Implies, &[antecedent, _]) = self.derivation.store.parts(self.derivation.goal()) {
            for conjunct in self.derivation.conjuncts(antecedent).into_iter().take(MOST_CONJUNCTS) {
                let step = self.derivation.implication(&[formula], conjunct);
                said.extend(follows(self, step).map(|_| conjunct));
            }
        }
        let step = self.derivation.implication(&said, formula);
        let Some(implication) = follows(self, step) else { return Ok(None) };
        let mut cited = vec![implication];
        if !said.is_empty() {
            let conjunction = self.derivation.store.apply(Head::And, &said);
            cited.push(self.derivation.assume(conjunction)?);
        }
        Ok(Some(self.derivation.plainly(formula, &cited, &[], self.meter)?))
    }

    /// Whether this line may suppose something, and the next of its block that is no step takes a part of the goal too.
    pub(super) fn takes_more_of_goal(line: &Line, rest: &[Line]) -> bool {
        use Command::*;
        let takes_part = |line: &Line| matches!(line.command, Ok(Fix(..) | Assume(_) | Deny(Some(_))));
        let is_step = |next: &&Line| {
            next.indent >= line.indent && matches!(next.command, Ok(Have(..) | Link(..) | Define(..) | Obtain(..)))
        };
        takes_part(line)
            && rest
                .iter()
                .find(|next| !is_step(next))
                .is_some_and(|next| next.indent == line.indent && takes_part(next))
    }

    /// Assumes a formula whose opposite would give the goal. The goal becomes `false`, unless more is to be taken of it, or
    /// it is `F implies G` and the student `denies` nothing: then this is the contrapositive, and `not F` is left.
    fn contrary(&mut self, formula: Expr, denies: bool) -> Checked<Option<Known>> {
        let opposite = negation(&mut self.derivation.store, formula);
        let step = self.derivation.implication(&[opposite], self.derivation.goal());
        let Some(implication) = self.unwritten(step, &[])? else { return Ok(None) };
        let goal = self.derivation.goal();
        let enough = match self.derivation.store.parts(goal) {
            _ if self.keeps_goal => self.derivation.implication(&[formula], goal),
            (Head::Implies, &[antecedent, _]) if !denies => {
                let left = negation(&mut self.derivation.store, antecedent);
                self.derivation.implication(&[formula], left)
            }
            _ => opposite,
        };
        self.reduce_to(enough, vec![Vec::new()], vec![implication])?;
        Ok(Some(self.derivation.assume(formula)?))
    }
}
