//! What a check found, as data and as text.

use std::fmt;

use crate::course::{Diagnostic, Exercise, Severity};
use crate::verdict::Evidence;

/// What [`check`](crate::check) found in a course.
#[derive(Clone, Debug)]
pub struct CheckReport {
    /// On `course.yaml`.
    pub(super) shared: Vec<Diagnostic>,
    pub(super) exercises: Vec<ExerciseCheck>,
}

/// What [`check`](crate::check) found in one exercise.
#[derive(Clone, Debug)]
pub struct ExerciseCheck {
    id: String,
    summary: String,
    diagnostics: Vec<Diagnostic>,
}

fn counted(count: usize, one: &str, many: &str) -> Option<String> {
    (count > 0).then(|| format!("{count} {}", if count == 1 { one } else { many }))
}

impl ExerciseCheck {
    /// `evidence` is that of each part's solution.
    pub(super) fn new(exercise: &Exercise, evidence: &[Option<Evidence>], mut diagnostics: Vec<Diagnostic>) -> Self {
        diagnostics.sort_by_key(Diagnostic::line);
        let grounds = [Evidence::Proved, Evidence::Computed, Evidence::Cited, Evidence::Tested].map(|kind| {
            let count = evidence.iter().filter(|found| **found == Some(kind)).count();
            (count > 0).then(|| format!("{count} {kind}"))
        });
        let grounds = grounds.into_iter().flatten().collect::<Vec<_>>().join(", ");
        let parts = counted(evidence.len(), "part", "parts");
        let wrong = exercise.draw(0).map_or(0, |drawn| drawn.parts.iter().map(|part| part.wrong.len()).sum());
        let counts = [
            parts.map(|parts| if grounds.is_empty() { parts } else { format!("{parts} ({grounds})") }),
            counted(wrong, "wrong answer", "wrong answers"),
            counted(exercise.property_count(), "property", "properties"),
            counted(exercise.draw_count(), "draw", "draws").filter(|_| exercise.has_params()),
        ];
        let summary = counts.into_iter().flatten().collect::<Vec<_>>().join(", ");
        ExerciseCheck { id: exercise.id().into(), summary, diagnostics }
    }

    /// The exercise's id.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// Whether it has no error. Warnings and notes do not fail it.
    pub fn passed(&self) -> bool {
        !self.diagnostics.iter().any(Diagnostic::is_error)
    }

    /// What was checked, and the evidence for the solutions: `2 parts (1 proved, 1 computed), 3 wrong answers`.
    pub fn summary(&self) -> &str {
        &self.summary
    }

    /// Its errors, warnings and notes, in the order of their lines.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }
}

impl CheckReport {
    /// Whether nothing has an error.
    pub fn passed(&self) -> bool {
        !self.diagnostics().any(Diagnostic::is_error)
    }

    /// The result for each exercise, in the course's order.
    pub fn exercises(&self) -> &[ExerciseCheck] {
        &self.exercises
    }

    /// All errors, warnings and notes, starting with those on `course.yaml`.
    pub fn diagnostics(&self) -> impl Iterator<Item = &Diagnostic> {
        self.shared.iter().chain(self.exercises.iter().flat_map(ExerciseCheck::diagnostics))
    }

    /// A line for each exercise, then the errors and warnings, then the totals, with or without ANSI colours.
    pub fn render(&self, colour: bool) -> String {
        let width = self.exercises.iter().map(|exercise| exercise.id.chars().count()).max().unwrap_or(0);
        let mut lines = Vec::new();
        for exercise in &self.exercises {
            let id: String = exercise.id.chars().filter(|letter| !letter.is_control()).collect();
            let status = if exercise.passed() { "ok" } else { "FAILED" };
            lines.push(format!("{status:6} {id:width$}  {}", exercise.summary));
            let notes = exercise.diagnostics.iter().filter(|remark| remark.severity() == Severity::Note);
            lines.extend(notes.map(|note| format!("         note: {}", note.message())));
        }
        let remarks = self.diagnostics().filter(|remark| remark.severity() != Severity::Note);
        lines.extend(remarks.map(|remark| format!("\n{}", remark.render(colour))));
        let count = |severity| self.diagnostics().filter(|remark| remark.severity() == severity).count();
        let totals = [
            counted(self.exercises.len(), "exercise checked", "exercises checked"),
            counted(count(Severity::Error), "error", "errors").or(Some("no errors".into())),
            counted(count(Severity::Warning), "warning", "warnings"),
        ];
        lines.push(format!("\n{}\n", totals.into_iter().flatten().collect::<Vec<_>>().join(", ")));
        lines.join("\n")
    }
}

impl fmt::Display for CheckReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.render(false))
    }
}
