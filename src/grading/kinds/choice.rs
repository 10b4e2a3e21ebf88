//! Grades `choice` parts. Each option is settled as a claim is.

use std::collections::BTreeSet;

use crate::answers::choice::{Choice, ChoiceGrammar};
use crate::answers::claim::ClaimAnswer;
use crate::answers::reader::Misread;
use crate::answers::text::{clean, marks_only_some, marks_only_some_labels};
use crate::grading::universal::{ClaimQuestion, QuestionError, Setting};
use crate::language::term::Term;
use crate::language::value::{Commas, brief, show_bindings};
use crate::verdict::{Evidence, Grounds, Hint, Reading, Verdict};

#[derive(Debug)]
pub(super) struct ChoiceQuestion {
    labels: Vec<String>,
    claims: Vec<ClaimQuestion>,
}

impl ChoiceQuestion {
    pub fn prepare(setting: &Setting, options: &[(String, Term)]) -> Result<Self, QuestionError> {
        let claims = options.iter().map(|(_, claim)| ClaimQuestion::prepare(setting.clone(), claim.clone()));
        Ok(ChoiceQuestion {
            labels: options.iter().map(|(label, _)| label.clone()).collect(),
            claims: claims.collect::<Result<_, _>>()?,
        })
    }

    /// Why some option is neither true nor false, if so.
    pub fn open_option(&self) -> Option<String> {
        let mut options = self.labels.iter().zip(&self.claims);
        options.find_map(|(label, claim)| Some(format!("option `{label}` could not be settled. {}", claim.obstacle()?)))
    }

    fn unrefuted(&self) -> BTreeSet<usize> {
        (0..self.claims.len()).filter(|&at| self.claims[at].refutation().is_none()).collect()
    }

    fn listed(&self, options: &BTreeSet<usize>) -> Reading {
        let items: Vec<String> = options.iter().map(|&at| self.labels[at].clone()).collect();
        Reading { whole: if items.is_empty() { "none".to_owned() } else { Commas(&items).to_string() }, items }
    }

    pub fn expected(&self) -> Option<String> {
        self.open_option().is_none().then(|| self.listed(&self.unrefuted()).whole)
    }

    /// The answer is as it was typed, since cleaning drops ticks.
    pub fn read(&self, answer: &str) -> Result<(Choice, Reading), Misread> {
        let choice = ChoiceGrammar { labels: &self.labels }.answer(&clean(answer))?;
        if choice.chosen.len() == self.labels.len() && marks_only_some(answer, self.labels.len())
            || marks_only_some_labels(answer, &self.labels)
        {
            return Err(Misread::unclear(
                "Ticks, brackets and bold type are not read. Write only the labels of the true ones.",
            ));
        }
        let reading = self.listed(&choice.chosen);
        Ok((choice, reading))
    }

    pub fn judge(&self, answer: &str) -> Result<Verdict, Misread> {
        let ((Choice { chosen, loose, unsettled }, reading), right) = (self.read(answer)?, self.unrefuted());
        let refuted = chosen
            .iter()
            .enumerate()
            .find_map(|(item, &at)| Some((item, &self.labels[at], self.claims[at].refutation()?.0)));
        let missing = format!("Missing: {}.", self.listed(&(&right - &chosen)).whole);
        let verdict = if let Some((item, label, at)) = refuted {
            let place = if at.is_empty() { String::new() } else { format!(" at {}", brief(show_bindings(at))) };
            Verdict::wrong(format!("`{label}` is false{place}."))
                .with_counterexample(at.clone())
                .with_hint(Hint::AtItem(item, "is false."))
        } else if let Some(doubt) = unsettled {
            return Err(doubt);
        } else if let Some(reason) = self.open_option() {
            Verdict::undecided(format!("There is no verdict, since {reason}"))
        } else if chosen == right {
            self.confirmed(&right)
        } else if !right.difference(&chosen).any(|&at| self.claims[at].is_true()) {
            Verdict::undecided("What you left out holds as far as it was tested, but is not proved.")
        } else if chosen.is_empty() {
            Verdict::wrong(format!("Some are true. {missing}"))
        } else {
            let feedback = format!("You found {} of the {} true statements. {missing}", chosen.len(), right.len());
            Verdict::partial(chosen.len() as u64, right.len() as u64, feedback)
                .with_hint(Hint::Says("These are true, but they are not all."))
        };
        loose.allows(verdict.read_as(&reading))
    }

    /// It is as sure as the least sure of the options.
    fn confirmed(&self, right: &BTreeSet<usize>) -> Verdict {
        let refuted =
            self.claims.iter().filter_map(|claim| Some(claim.refutation()?.1)).max().unwrap_or(Grounds::Computed);
        let shown = right.iter().map(|&at| self.claims[at].judge(&ClaimAnswer::True));
        let cited = (refuted > Grounds::Computed || right.is_empty()).then(|| Verdict::correct(refuted, ""));
        let weakest = shown.chain(cited).max_by_key(|verdict| (verdict.evidence().is_none(), verdict.evidence()));
        let mut verdict = weakest.unwrap_or_else(|| Verdict::correct(refuted, ""));
        let limit =
            if verdict.evidence() == Some(Evidence::Tested) { " Some were only tested, not proved." } else { "" };
        if verdict.evidence().is_some() {
            verdict.feedback = if right.is_empty() {
                "Each is false.".to_owned()
            } else {
                format!("These are true, and no other is.{limit}")
            };
        }
        verdict
    }
}
