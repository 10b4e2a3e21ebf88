//! Checks a `proof` part: what its facts rest on, and that it takes more than stating the goal.

use super::model::{Model, Trial};
use crate::course::{Diagnostic, Footing, Part, ProofKeys, Rules, Severity, Source};
use crate::games::solve::Solver;
use crate::grading::kinds::{ProofQuestion, Standing};
use crate::language::term::Span;
use crate::language::value::{Commas, Name, show_bindings};
use crate::logic::proof::Statement;
use crate::meter::Meter;

/// The share of the budget for each fact in each model, and for closing the claim in one step.
const SHARE: u64 = 8;

pub(super) struct ProofAudit<'a> {
    pub source: &'a Source,
    pub part: &'a Part,
    pub keys: &'a ProofKeys,
    pub rules: &'a Rules,
    pub question: &'a ProofQuestion,
}

/// The headings under which the facts are listed, from the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Heading {
    Rules,
    Proved,
    Lemma,
    Tried,
    Tested,
    Assumed,
}

impl Heading {
    fn words(self) -> &'static str {
        match self {
            Heading::Rules => "facts from the rules",
            Heading::Proved => "facts proved",
            Heading::Lemma => "facts from earlier parts",
            Heading::Tried => "facts tried in the model, with no counterexample found",
            Heading::Tested => "facts assumed, with no counterexample found",
            Heading::Assumed => "facts assumed",
        }
    }
}

impl ProofAudit<'_> {
    pub fn findings(&self, has_solution: bool) -> Vec<Diagnostic> {
        let (problem, mut found) = (&self.keys.problem, Vec::new());
        let mut listed = std::collections::BTreeMap::<Heading, (Span, Vec<&Name>)>::new();
        for ((fact, (span, footing)), standing) in
            problem.facts().iter().zip(&self.keys.facts).zip(self.question.facts())
        {
            let heading =
                match (self.examine(&format!("fact `{}`", fact.name), fact, *span, standing, &mut found), footing) {
                    (None, _) => continue,
                    (Some(Heading::Proved), Footing::Rules { .. }) => Heading::Rules,
                    (Some(heading), Footing::Lemma(_)) => heading.min(Heading::Lemma),
                    (Some(heading), _) => heading,
                };
            listed.entry(heading).or_insert((*span, Vec::new())).1.push(&fact.name);
        }
        self.examine("claim", problem.claim(), self.part.span, self.question.claim(), &mut found);
        // A note is printed without its place, so it says which part it is about.
        let part = self.part.name().map_or(String::new(), |name| format!("{name}: "));
        for (heading, (span, names)) in listed {
            let message = format!("{part}{}: {}", heading.words(), Commas(&names));
            found.push(Diagnostic::at(self.source, span, message).with_severity(Severity::Note));
        }
        if !has_solution {
            let help = "add one, which shows that the facts are enough";
            found.push(self.warning(self.part.span, format!("the proof `{}` has no `solution`", self.part.id()), help));
        }
        if !self.keys.is_one_step
            && let Some(proof) = self.within_share(|meter| problem.one_step_proof(meter))
        {
            let help =
                format!("`{proof}` is accepted. Give weaker facts or rules, or `one-step: true` if that is meant");
            found.push(self.warning(self.part.span, format!("`{}` can be proved in one step", self.part.id()), &help));
        }
        found
    }

    /// How a statement stands, unless it is refuted.
    fn examine(
        &self,
        subject: &str,
        statement: &Statement,
        span: Span,
        standing: &Standing,
        found: &mut Vec<Diagnostic>,
    ) -> Option<Heading> {
        let mut heading = match standing {
            Standing::Proved => return Some(Heading::Proved),
            Standing::Tested => return Some(Heading::Tested),
            Standing::Assumed => Heading::Assumed,
            Standing::Refuted(why) => {
                found.push(Diagnostic::at(self.source, span, format!("the {subject} {why}")));
                return None;
            }
        };
        for (index, meanings) in self.keys.models.iter().enumerate() {
            let trial = self.within_share(|meter| {
                let solver = Solver::new(&self.rules.rulebook, meter);
                Model::new(meanings, self.keys.problem.vocabulary(), &solver).try_statement(&statement.written)
            });
            let model = if self.keys.models.len() == 1 { "the model".into() } else { format!("model {}", index + 1) };
            let place =
                |at: &[_]| if at.is_empty() { model.clone() } else { format!("{model} at {}", show_bindings(at)) };
            match trial {
                Trial::Held => heading = Heading::Tried,
                Trial::Untried => {}
                Trial::False(at) => {
                    found.push(Diagnostic::at(self.source, span, format!("the {subject} is false in {}", place(&at))));
                    return None;
                }
                Trial::Doubtful(at) => {
                    let help = "only some values of its inner variables were tried: bound them, as in `exists a < x`, to settle it";
                    found.push(self.warning(span, format!("the {subject} seems false in {}", place(&at)), help));
                    return Some(Heading::Assumed);
                }
            }
        }
        Some(heading)
    }

    fn within_share<T>(&self, work: impl FnOnce(&Meter) -> T) -> T {
        let meter = Meter::new(self.part.budget());
        crate::meter::on_deep_stack(|| meter.within(meter.steps_left() / SHARE, work))
    }

    fn warning(&self, span: Span, message: String, help: &str) -> Diagnostic {
        Diagnostic::at(self.source, span, message).with_help(help).with_severity(Severity::Warning)
    }
}
