//! Checks one part: that it can be asked, that its solution is correct, and that its wrong answers are wrong.

use rustc_hash::FxHashSet;

use super::over_draws;
use super::proofs::ProofAudit;
use crate::course::{Course, Diagnostic, Drawn, DrawnPart, Kind, Part, Question, Sample, Severity, Source, Text};
use crate::grading::kinds::Prepared;
use crate::language::syntax::Forbidden;
use crate::language::term::{Quantifier, Span};
use crate::verdict::{Evidence, Status, Verdict};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PartAspect {
    /// The question itself, and its solution if it has one.
    Solution,
    Wrong,
}

pub(crate) struct PartCheck {
    pub diagnostics: Vec<Diagnostic>,
    /// The weakest evidence for the solution over all draws, if it was correct.
    pub evidence: Option<Evidence>,
}

pub(crate) fn check_part(course: &Course, part: &Part, aspects: &[PartAspect]) -> PartCheck {
    let exercise = course.exercise_of(part);
    let (mut evidence, mut seen) = (None, FxHashSet::default());
    let mut diagnostics = over_draws(exercise, |_, drawn| {
        if exercise.has_params() && !exercise.rules_vary() && !seen.insert(drawn.what_varies(part)) {
            return Vec::new();
        }
        let question = match Prepared::new(course, part, drawn) {
            Ok(question) => question,
            Err(fault) => return vec![fault],
        };
        let (source, keys) = (exercise.file(), &drawn.parts[part.index()]);
        let mut audit = PartAudit { source, part, drawn, keys, question: &question, found: Vec::new() };
        if aspects.contains(&PartAspect::Solution) {
            audit.copying();
            audit.variables();
            audit.facts();
            audit.settling();
            evidence = evidence.max(audit.solution());
        }
        if aspects.contains(&PartAspect::Wrong) {
            audit.wrong_answers();
        }
        audit.found
    });
    if let Some((_, span)) = part.tested_up_to.filter(|_| evidence == Some(Evidence::Proved)) {
        let message = format!("`{}` has `tested-up-to`, though its solution is proved", part.id());
        let help =
            "remove the key, so that an answer which cannot be proved goes to a person instead of passing on tests";
        diagnostics
            .push(Diagnostic::at(exercise.file(), span, message).with_help(help).with_severity(Severity::Warning));
    }
    if aspects.contains(&PartAspect::Solution) {
        diagnostics.extend(binders_left_open(exercise.file(), part));
    }
    PartCheck { diagnostics, evidence }
}

/// Any binder can do the work of any other, so forbidding only some leaves the question open to being copied.
fn binders_left_open(source: &Source, part: &Part) -> Option<Diagnostic> {
    let [forall, exists] = [Quantifier::Forall, Quantifier::Exists].map(Forbidden::Quantifier);
    let is_forbidden = |word: &Forbidden| part.forbidden.contains(word);
    let allowed: Vec<String> = ([forall, exists, Forbidden::Least, Forbidden::Comprehension].iter())
        .filter(|word| !is_forbidden(word))
        .map(|word| format!("`{word}`"))
        .collect();
    if ![forall, exists].iter().any(is_forbidden) || is_forbidden(&Forbidden::Quantifiers) || allowed.is_empty() {
        return None;
    }
    let message = format!("`{}` forbids a quantifier, but an answer can still use {}", part.id(), allowed.join(" or "));
    let help = "write `forbid: [quantifiers]`, which covers `forall`, `exists`, `least` and comprehensions";
    Some(Diagnostic::at(source, part.span, message).with_help(help).with_severity(Severity::Warning))
}

/// One part under one draw.
struct PartAudit<'a> {
    source: &'a Source,
    part: &'a Part,
    drawn: &'a Drawn,
    keys: &'a DrawnPart,
    question: &'a Prepared,
    found: Vec<Diagnostic>,
}

impl PartAudit<'_> {
    fn grade(&mut self, sample: &Sample) -> Option<(Text, Verdict)> {
        let filled = sample.filled(self.source, self.drawn);
        let answer = filled.map_err(|error| self.found.extend_from_slice(error.diagnostics())).ok()?;
        let verdict = self.question.judge(&answer.text);
        Some((answer, verdict))
    }

    fn solution(&mut self) -> Option<Evidence> {
        let solution = self.keys.solution.as_ref().filter(|_| self.part.kind() != Kind::Text)?;
        let (solution, verdict) = self.grade(solution)?;
        if verdict.status() != Status::Correct {
            self.refuse(&solution, &verdict, format!("the solution of `{}` is {}", self.part.id(), verdict.status()));
        }
        verdict.evidence()
    }

    fn wrong_answers(&mut self) {
        for answer in &self.keys.wrong {
            let Some((answer, verdict)) = self.grade(answer) else { continue };
            // An ambiguous answer, such as `10011` for 19, is a mistake that students make and that scores nothing.
            if !matches!(verdict.status(), Status::Wrong | Status::Partial) && !verdict.is_ambiguous() {
                let message = format!("this answer to `{}` is {}, not wrong", self.part.id(), verdict.status());
                self.refuse(&answer, &verdict, message);
            }
        }
    }

    fn refuse(&mut self, answer: &Text, verdict: &Verdict, message: String) {
        let skipped = answer.text.split_inclusive('\n').take(verdict.line.unwrap_or(0)).map(str::len).sum();
        let start = answer.text.len() - answer.text[skipped..].trim_start().len();
        let span = match verdict.line {
            Some(_) => self.source.locate(answer, Span { start, end: answer.text.len() }),
            None => answer.span,
        };
        self.found.push(Diagnostic::at(self.source, span, message).with_help(&verdict.feedback));
    }

    /// With a solution, the verdict on that says more.
    fn settling(&mut self) {
        if let Some(defect) = self.question.defect() {
            self.found.push(Diagnostic::at(
                self.source,
                self.part.span,
                format!("`{}` cannot be asked: {defect}", self.part.id()),
            ));
        }
        if let Some(obstacle) = self.keys.solution.is_none().then(|| self.question.obstacle()).flatten() {
            let message = format!("a right answer to `{}` may be undecided", self.part.id());
            let help = format!("{obstacle} Narrow the range with `where`, allow `tested-up-to`, or try a `solution`.");
            let warning = Diagnostic::at(self.source, self.part.span, message).with_severity(Severity::Warning);
            self.found.push(warning.with_help(help));
        }
    }

    /// A parameter or definition with the name of a variable takes its place, and any answer that is right at that one value scores.
    fn variables(&mut self) {
        if let Question::Formula { domain, .. } | Question::Strategy { domain, from: None, .. } = &self.keys.question
            && domain.variables.is_empty()
        {
            let message = format!("`{}` has no variable, so an answer need only fit one case", self.part.id());
            let warning = Diagnostic::at(self.source, self.part.span, message).with_severity(Severity::Warning);
            self.found
                .push(warning.with_help("to ask about all values, use a name that is not in `params` or `define`"));
        }
    }

    fn copying(&mut self) {
        let (Question::Value(of) | Question::Formula { of, .. }) = &self.keys.question else { return };
        if self.question.judge(&of.to_string()).status() == Status::Correct {
            let message = format!("copying `of` would be a correct answer to `{}`", self.part.id());
            let help = match self.part.kind() {
                Kind::Formula if Forbidden::Quantifiers.find(of).is_some() => {
                    "write `forbid: [quantifiers]`, or move it into `define`, which answers may not use"
                }
                Kind::Formula => {
                    "`forbid` an operation that it uses, or move it into `define`, which answers may not use"
                }
                _ => "ask for something that must be worked out",
            };
            self.found.push(Diagnostic::at(self.source, self.part.span, message).with_help(help));
        }
    }

    fn facts(&mut self) {
        if let (Some(question), Question::Proof(keys)) = (self.question.as_proof(), &self.keys.question) {
            let audit = ProofAudit { source: self.source, part: self.part, keys, rules: &self.drawn.rules, question };
            self.found.extend(audit.findings(self.keys.solution.is_some()));
        }
    }
}
