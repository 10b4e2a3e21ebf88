//! Quantifiers and `least`. A short range is walked. A long or endless one is settled by a
//! witness, by its cutoff, or by the host's decision procedure, and otherwise stays unsettled.

use std::ops::ControlFlow;

use super::code::{BinderSearch, Goal, RangeCode};
use super::machine::{Machine, Walk};
use crate::language::fault::Fault;
use crate::language::term::{Pattern, Quantifier, Range, Term};
use crate::language::value::{Name, Value};

/// A range longer than this goes to the decision procedure before it is walked.
pub(crate) const LONG_RANGE: i64 = 1 << 16;
/// Values tried before the decision procedure is asked.
const FIRST_TRIES: u64 = 64;
/// Values tried after the decision procedure has declined, when nothing says where to stop.
const LAST_TRIES: u64 = 4096;

enum Finding {
    /// The first value at which the body settles the search.
    Witness(Value),
    NoWitness,
    Unfinished(Fault),
}

impl Machine<'_> {
    pub(super) fn search(&mut self, search: &BinderSearch) -> Result<Value, Fault> {
        let mut walk = self.open(&search.source)?;
        if let (Goal::Least, Walk::Members(members)) = (search.goal, &walk) {
            walk = Walk::Members(super::collection::sorted(members, self.meter)?.into());
        }
        let finding = match &walk {
            Walk::Small(low, high) if high.saturating_sub(*low) < LONG_RANGE => self.scan(search, &walk, u64::MAX)?,
            Walk::Members(_) => self.scan(search, &walk, u64::MAX)?,
            _ => {
                self.searching += 1;
                let finding = self.search_far(search, &walk);
                self.searching -= 1;
                finding?
            }
        };
        match (search.goal, finding) {
            (_, Finding::Unfinished(fault)) => Err(fault),
            (Goal::Least, Finding::Witness(value)) => Ok(value),
            (Goal::Least, Finding::NoWitness) => Ok(Value::Int(0)),
            (Goal::Quantifier(quantifier), finding) => {
                Ok(Value::Bool(matches!(finding, Finding::Witness(_)) == (quantifier == Quantifier::Exists)))
            }
        }
    }

    fn search_far(&mut self, search: &BinderSearch, walk: &Walk) -> Result<Finding, Fault> {
        if matches!(search.source, RangeCode::Abstract) {
            let finding = self.decide(search)?;
            // The naturals come first among the ordinals, so the least of them that will do is the least of all.
            if matches!(finding, Finding::Unfinished(_))
                && (search.goal, &search.binder.range) == (Goal::Least, &Range::Ordinals)
                && let witness @ Finding::Witness(_) = self.scan(search, &Walk::Endless, LAST_TRIES)?
            {
                return Ok(witness);
            }
            return Ok(finding);
        }
        if !search.nested || search.cutoff.is_some() {
            match self.scan(search, walk, FIRST_TRIES)? {
                Finding::Unfinished(_) => {}
                settled => return Ok(settled),
            }
        }
        let declined = match self.decide(search)? {
            Finding::Unfinished(fault) => fault,
            settled => return Ok(settled),
        };
        let has_end = search.cutoff.is_some() || !matches!(walk, Walk::Endless);
        let most = match (has_end || search.goal == Goal::Least, search.nested || self.searching > 1) {
            (true, _) => u64::MAX,
            (false, true) => FIRST_TRIES,
            (false, false) => LAST_TRIES,
        };
        Ok(match self.scan(search, walk, most)? {
            Finding::Unfinished(_) => Finding::Unfinished(declined),
            settled => settled,
        })
    }

    fn settles(&mut self, search: &BinderSearch, value: &Value) -> Result<bool, Fault> {
        self.bind(&search.place, value.clone())?;
        Ok(self.truth(&search.body)? != (search.goal == Goal::Quantifier(Quantifier::Forall)))
    }

    /// Tries up to `most` values in order.
    fn scan(&mut self, search: &BinderSearch, walk: &Walk, most: u64) -> Result<Finding, Fault> {
        let mut finding = Finding::NoWitness;
        let mut tried = 0;
        let _ = self.walk(walk, |machine, value| {
            tried += 1;
            match machine.settles(search, &value) {
                Ok(true) => finding = Finding::Witness(value),
                // A later witness still settles a quantifier, though it may not be the least.
                Err(fault @ Fault::Unsettled(_)) => {
                    finding = Finding::Unfinished(fault);
                    if search.goal != Goal::Least && tried < most && !machine.past_cutoff(search)? {
                        return Ok(ControlFlow::Continue(()));
                    }
                }
                Err(fault) => return Err(fault),
                Ok(false) if machine.past_cutoff(search)? => {}
                Ok(false) if tried < most => return Ok(ControlFlow::Continue(())),
                Ok(false) => finding = Finding::Unfinished(Fault::unsettled("not every value can be tried")),
            }
            Ok(ControlFlow::Break(()))
        })?;
        Ok(finding)
    }

    fn past_cutoff(&mut self, search: &BinderSearch) -> Result<bool, Fault> {
        match search.cutoff.as_ref().map(|cutoff| self.truth(cutoff)) {
            Some(Ok(past)) => Ok(past),
            Some(Err(Fault::Spent(spent))) => Err(spent.into()),
            // The body may never reach the comparison that has no value.
            None | Some(Err(_)) => Ok(false),
        }
    }

    fn decide(&mut self, search: &BinderSearch) -> Result<Finding, Fault> {
        let Pattern::Name(variable) = &search.binder.pattern else {
            return Ok(Finding::Unfinished(Fault::unsettled("a pattern needs a set or a list")));
        };
        self.meter.charge(search.statement.size().saturating_mul(16))?;
        let current = |(name, slot): &(Name, usize)| (name.clone(), Term::literal(self.slot(*slot).clone()));
        let mut values: Vec<_> = search.captured.iter().map(current).collect();
        let range = search.binder.range.map(|bound| bound.substitute(&values));
        values.retain(|(name, _)| name != variable);
        let body = search.statement.substitute(&values);
        let claim = if search.goal == Goal::Quantifier(Quantifier::Forall) { body } else { body.negated() };
        match self.host.first_failure(variable, &range, &claim) {
            Ok(None) => Ok(Finding::NoWitness),
            // Replaying the value tells a witness from a fault.
            Ok(Some(value)) if self.settles(search, &value)? => Ok(Finding::Witness(value)),
            Ok(Some(value)) => {
                Err(Fault::Disagreement(format!("the prover's witness {variable} = {value} fails evaluation").into()))
            }
            Err(fault) if fault.is_undecided() => Ok(Finding::Unfinished(fault)),
            Err(fault) => Err(fault),
        }
    }
}
