//! The bounds in `let x, y > 0` and `induct x, y > 0 on t`, and the goal's conditions between its variables.

use super::{Checked, Checker, Title};
use crate::language::term::{Quantifier, Term};
use crate::language::value::Name;
use crate::logic::proof::kernel::{Expr, Head, Refusal, Sort, Spelling, Store};
use crate::logic::proof::lines::{Introduction, Labelled, Line};
use crate::logic::proof::step::Origin;
use crate::logic::proof::tactics::replaced;

impl Checker<'_> {
    /// Supposes the bounds of names that are in scope. If it `shares`, then in `a, b < x` the bound is for both,
    /// provided that the goal has it for both.
    pub(super) fn suppose_bounds(&mut self, line: &Line, named: &[Introduction], shares: bool) -> Checked {
        let mut unbounded = Vec::new();
        for new in named {
            let (name, variable) = self.variable_of(line, new)?;
            let Some(span) = self.condition_of(line, new) else {
                unbounded.push(new);
                continue;
            };
            let (written, bound) = self.read_statement(line, span)?;
            for earlier in unbounded.drain(..) {
                let ((other_name, other), store) = (self.variable_of(line, earlier)?, &self.derivation.store);
                let is_meant = earlier.whole.is_none()
                    && !written.mentions(&other_name)
                    && Sort::joining(&[&store[other].sort, &store[variable].sort]).is_some();
                let shared = replaced(&mut self.derivation.store, bound, &[variable], &[other], self.meter)?;
                if !(shares && self.share(shared, is_meant)?) && is_meant {
                    let shared = written.substitute(&[(name.clone(), Term::var(&other_name))]);
                    self.unshared.push((self.variables.all().len(), shared));
                }
            }
            self.suppose(bound, Title::of(line, &Labelled { label: None, formula: span }), false)?;
        }
        Ok(())
    }

    fn variable_of(&self, line: &Line, new: &Introduction) -> Checked<(Name, Expr)> {
        let name = line.at(new.name);
        Ok((name.into(), *self.variables.get(name).ok_or(Refusal::OutOfScope)?))
    }

    /// Assumes a bound if the goal has it. One that `is_meant` may be there in other words.
    fn share(&mut self, bound: Expr, is_meant: bool) -> Checked<bool> {
        let goal = self.derivation.goal();
        let mut known = self.derivation.assume(bound).ok();
        if known.is_none() && is_meant && self.is_natural() {
            // One that holds anyway would only burden `smaller` as a condition.
            known = self.reworded(bound, &mut None)?.filter(|_| self.derivation.goal() != goal);
        }
        Ok(known.map(|known| self.state(known, Origin::Assumed, Title::default())).is_some())
    }

    /// The bounds that were written for the variables in scope, but that the goal did not give.
    pub(super) fn unshared_bounds(&mut self) -> Vec<Expr> {
        let bounds = self.unshared.clone().into_iter();
        bounds.filter_map(|(_, bound)| self.translator(&bound).ok()?.statement(&bound).ok()).collect()
    }

    /// Whether the goal has `count` leading variables only if conditions between them are passed over, as in
    /// `forall x: x > 0 implies forall y: F`.
    pub(super) fn has_conditions_among(&self, count: usize) -> bool {
        let (store, mut rest, mut found) = (&self.derivation.store, self.derivation.goal(), false);
        for index in 0..count {
            let (conditions, quantified) = if index == 0 { (Vec::new(), rest) } else { conditions_of(store, rest) };
            if !matches!(store.head(quantified), Head::Quantified(Quantifier::Forall, _)) {
                return false;
            }
            (found, rest) = (found || !conditions.is_empty(), self.bound_and_body(quantified).1);
        }
        found
    }

    /// Turns a goal `A implies forall y: B implies F` into `forall y: A and B implies F`.
    pub(super) fn bring_variable_forward(&mut self) -> Checked {
        let (derivation, meter) = (&mut self.derivation, self.meter);
        let (goal, store) = (derivation.goal(), &derivation.store);
        let (outer, quantified) = conditions_of(store, goal);
        let (Head::Quantified(_, sort), &[body], false) =
            (store.head(quantified).clone(), &store[quantified].arguments[..], outer.is_empty())
        else {
            return Ok(());
        };
        let (inner, rest) = conditions_of(store, body);
        let body = derivation.implication(&[&outer[..], &inner].concat(), rest);
        let spelling = Spelling { name: "c".into(), bounded: false };
        let general = derivation.store.quantify(Quantifier::Forall, sort, spelling, body);
        let step = derivation.implication(&[general], goal);
        let enough = derivation.proving(step, |derivation| {
            let general = derivation.assume(general)?;
            let mut cited = outer.iter().map(|&it| derivation.assume(it)).collect::<Result<Vec<_>, _>>()?;
            let variable = derivation.fix(&["c".into()], meter)?;
            cited.push(derivation.at(general, &variable, meter)?);
            derivation.plainly(derivation.goal(), &cited, &[], meter)
        })?;
        self.reduce_to(general, vec![Vec::new()], vec![enough])
    }
}

/// A and B, and then F, of `A implies (B implies F)`.
fn conditions_of(store: &Store, mut formula: Expr) -> (Vec<Expr>, Expr) {
    let mut conditions = Vec::new();
    while let (Head::Implies, &[condition, rest]) = store.parts(formula) {
        conditions.push(condition);
        formula = rest;
    }
    (conditions, formula)
}
