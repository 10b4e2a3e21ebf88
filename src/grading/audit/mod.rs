//! Verifies a course before students see it: its questions, solutions, wrong answers, games and properties.
//!
//! Every finding is a [`Diagnostic`] at the line that it concerns, and the same course always gives the
//! same report.

mod export;
mod games;
mod model;
mod parts;
mod proofs;
mod properties;
mod report;
#[cfg(test)]
mod tests;

use crate::course::{Course, Diagnostic, Drawn, Exercise};
use crate::grading::parallel;
use crate::language::value::show_bindings;

pub(crate) use export::export;
pub(crate) use games::{check_own_games, check_shared_games};
pub(crate) use parts::{PartAspect, check_part};
pub(crate) use properties::check_property;
pub use report::{CheckReport, ExerciseCheck};

/// Verifies every exercise of a course, for every draw of its parameters.
///
/// ```
/// use bouton::{Course, Source};
///
/// let text = "title: Three heaps\nask: outcome\nposition: Nim(1, 2, 3)\nsolution: winning";
/// let course = Course::from_sources(".", vec![Source::new("three.yaml", text)])?;
/// let report = bouton::check(&course);
/// assert!(!report.passed());
/// assert_eq!(report.diagnostics().next().and_then(|fault| fault.line()), Some(4));
/// # Ok::<(), bouton::LoadError>(())
/// ```
pub fn check(course: &Course) -> CheckReport {
    check_with(course, &|| ())
}

/// As [`check`], calling `on_checked` after each exercise.
pub(crate) fn check_with(course: &Course, on_checked: &(dyn Fn() + Sync)) -> CheckReport {
    let exercises = parallel::map(course.exercises(), None, |exercise| {
        let checked = check_exercise(course, exercise);
        on_checked();
        checked
    });
    CheckReport { exercises, shared: [course.stray_names(), check_shared_games(course)].concat() }
}

fn check_exercise(course: &Course, exercise: &Exercise) -> ExerciseCheck {
    let mut diagnostics = check_own_games(exercise);
    diagnostics.extend(course.warnings(exercise));
    let mut evidence = Vec::new();
    for part in exercise.parts() {
        let checked = check_part(course, part, &[PartAspect::Solution, PartAspect::Wrong]);
        diagnostics.extend(checked.diagnostics);
        evidence.push(checked.evidence);
    }
    diagnostics.extend((0..exercise.property_count()).flat_map(|index| check_property(exercise, index)));
    // A draw that cannot be read is reported by each of the checks above.
    let diagnostics = diagnostics.iter().enumerate().filter(|(at, it)| !diagnostics[..*at].contains(it));
    ExerciseCheck::new(exercise, &evidence, diagnostics.map(|(_, diagnostic)| diagnostic.clone()).collect())
}

/// Runs `check` on each draw until one has an error. Lesser remarks are taken from the first draw alone.
fn over_draws(exercise: &Exercise, mut check: impl FnMut(usize, &Drawn) -> Vec<Diagnostic>) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    for index in 0..exercise.draw_count() {
        let drawn = match exercise.draw(index) {
            Ok(drawn) => drawn,
            Err(error) => return error.diagnostics().to_vec(),
        };
        let (errors, remarks): (Vec<_>, Vec<_>) = check(index, drawn).into_iter().partition(Diagnostic::is_error);
        if index == 0 {
            found = remarks;
        }
        if !errors.is_empty() {
            let with = format!("with {}", show_bindings(&drawn.params));
            found.extend(errors.into_iter().map(|error| if exercise.has_params() { error.when(&with) } else { error }));
            break;
        }
    }
    found
}
