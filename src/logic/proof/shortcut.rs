//! Looks for a proof that does no more than name the claim's variables and state it.

use super::kernel::Head;
use super::problem::Problem;
use super::step::{Origin, Prover, Reach, Source};
use super::tactics::spelling_of;
use crate::language::term::Quantifier;
use crate::language::value::{Commas, Name};
use crate::meter::Meter;

const STEPS_FOR_EACH: u64 = 2_000_000;

impl Problem {
    /// Such a proof, on one line.
    pub fn one_step_proof(&self, meter: &Meter) -> Option<String> {
        [false, true].into_iter().find_map(|inducts| self.closed_at_once(inducts, meter))
    }

    fn closed_at_once(&self, inducts: bool, meter: &Meter) -> Option<String> {
        let ((mut derivation, mut facts), mut opening) = (self.begin(), String::new());
        let values = &facts.split_off(self.facts().len());
        let (mut always, mut fixed) = (Vec::<(Name, Source)>::new(), Vec::new());
        while let Head::Quantified(Quantifier::Forall, _) = derivation.store.head(derivation.goal()) {
            let name = derivation.store[derivation.goal()].spelling.clone()?.name;
            if inducts && always.is_empty() {
                let (variable, smaller) = derivation.induct(&name, meter).ok()?;
                opening += &format!("induct {}. ", spelling_of(&derivation.store, variable).name);
                always.push(("smaller".into(), Source::Formula(smaller, Origin::Induction)));
            } else {
                derivation.fix(std::slice::from_ref(&name), meter).ok()?;
                fixed.push(name);
            }
        }
        if !fixed.is_empty() {
            opening += &format!("let {}. ", Commas(&fixed));
        }
        let facts = self
            .facts()
            .iter()
            .zip(facts)
            .map(|(fact, known)| (fact.name.clone(), Source::Formula(known, Origin::Exercise)));
        let given = facts.chain(self.rules.iter().map(|&rule| (rule.name().into(), Source::Rule(rule))));
        let (rationed, free): (Vec<_>, Vec<_>) =
            given.partition(|(_, source)| source.is_rationed(&derivation.store, self.steps));
        always.extend(free.into_iter().filter(|(_, source)| source.rule().is_none()));
        let (goal, steps, rules) = (derivation.goal(), self.steps, &self.rules);
        let mut prover = Prover {
            derivation: &mut derivation,
            steps,
            context: &[],
            rules,
            values,
            names_witnesses: false,
            is_patient: false,
        };
        [&[][..]].into_iter().chain(rationed.chunks(1)).find_map(|fact| {
            let (names, by): (Vec<Name>, Vec<Source>) = fact.iter().chain(&always).cloned().unzip();
            meter.within(STEPS_FOR_EACH, |meter| prover.reach(goal, Reach::AsStated, &by, meter)).ok()?;
            Some(if names.is_empty() { format!("{opening}qed") } else { format!("{opening}qed by {}", Commas(&names)) })
        })
    }
}
