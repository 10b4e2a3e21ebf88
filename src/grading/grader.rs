//! Grades any number of answers to one course, from any number of threads.
//!
//! Caching never shows: a verdict depends only on the part, the student's draw and the answer's text.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, VecDeque};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use crate::course::{Course, Diagnostic, LoadError, Part};
use crate::grading::kinds::Prepared;
use crate::verdict::{Reading, Verdict};

/// Past this, further verdicts are not remembered.
const MOST_REMEMBERED_BYTES: usize = 32 << 20;
const BYTES_PER_VERDICT: usize = 512;
/// A prepared question may take many megabytes, so a part keeps only its latest draws.
const KEPT_DRAWS: usize = 4;

/// Grades answers to a course. It keeps the questions that it has prepared, for a few draws of their
/// parameters, and remembers its verdicts, so keep one for a whole class and share it between threads.
#[derive(Debug)]
pub struct Grader<'course> {
    course: &'course Course,
    /// By exercise and part.
    parts: Vec<Vec<Kept>>,
    remembered_bytes: AtomicUsize,
}

type Question = OnceLock<Result<Prepared, LoadError>>;

/// What is kept for one part.
#[derive(Debug)]
struct Kept {
    draws: Vec<OnceLock<Box<Slot>>>,
    /// By their draws, with the latest used last.
    questions: Mutex<VecDeque<(usize, Arc<Question>)>>,
}

#[derive(Debug, Default)]
struct Slot {
    fault: OnceLock<LoadError>,
    verdicts: Mutex<HashMap<String, Arc<Verdict>>>,
}

impl<'course> Grader<'course> {
    /// A grader that has prepared nothing yet.
    pub fn new(course: &'course Course) -> Grader<'course> {
        let parts = course.exercises().iter().map(|exercise| {
            let draws = || (0..exercise.draw_count()).map(|_| OnceLock::new()).collect();
            exercise.parts().iter().map(|_| Kept { draws: draws(), questions: Mutex::default() }).collect()
        });
        Grader { course, parts: parts.collect(), remembered_bytes: AtomicUsize::new(0) }
    }

    /// The course that it grades.
    pub fn course(&self) -> &'course Course {
        self.course
    }

    /// The verdict on one answer to one of the course's parts. Where the question itself is at fault, it is
    /// `undecided`.
    pub(crate) fn answer(&self, part: &Part, student: Option<&str>, text: &str) -> Arc<Verdict> {
        if text.trim().is_empty() {
            return Arc::new(Verdict::blank());
        }
        let draw = self.course.exercise_of(part).draw_of(student);
        let slot = self.slot(part, draw);
        let verdicts = || slot.verdicts.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(verdict) = verdicts().get(text) {
            return verdict.clone();
        }
        let verdict = Arc::new(self.with_question(part, draw, |question| match question {
            Ok(question) => question.judge(text),
            Err(error) => {
                let reasons: Vec<&str> = error.diagnostics().iter().map(Diagnostic::message).collect();
                Verdict::undecided(format!("The fault is in the exercise, not in your answer: {}.", reasons.join("; ")))
            }
        }));
        if let Entry::Vacant(vacancy) = verdicts().entry(text.into()) {
            let has_room = |used| Some(used + bytes(text, &verdict)).filter(|used| *used <= MOST_REMEMBERED_BYTES);
            if self.remembered_bytes.try_update(Ordering::Relaxed, Ordering::Relaxed, has_room).is_ok() {
                vacancy.insert(verdict.clone());
            }
        }
        verdict
    }

    /// How an answer is read, without grading it. An error is the verdict on text that is blank or cannot be read.
    /// Prose and proofs have no reading but themselves.
    pub(crate) fn reading(
        &self,
        part: &Part,
        student: Option<&str>,
        text: &str,
    ) -> Result<Option<Reading>, Box<Verdict>> {
        self.asking(part, student, |question| question.reading(text)).unwrap_or(Ok(None))
    }

    /// Runs `work` on the part's question, as this student gets it.
    pub(crate) fn asking<T>(
        &self,
        part: &Part,
        student: Option<&str>,
        work: impl FnOnce(&Prepared) -> T,
    ) -> Result<T, LoadError> {
        let draw = self.course.exercise_of(part).draw_of(student);
        self.with_question(part, draw, |question| question.as_ref().map(work).map_err(Clone::clone))
    }

    /// The exercise's `solution` with this student's numbers, or else the solver's own answer, if it has one.
    pub(crate) fn model_answer(&self, part: &Part, student: Option<&str>) -> Result<Option<String>, LoadError> {
        let exercise = self.course.exercise_of(part);
        let drawn = exercise.drawn(student)?;
        match &drawn.parts[part.index()].solution {
            Some(solution) => Ok(Some(solution.filled(exercise.file(), drawn)?.text)),
            None => self.asking(part, student, Prepared::expected),
        }
    }

    /// Why the questions that were answered so far could not be prepared: one fault for each such part.
    pub(crate) fn faults(&self) -> Vec<Diagnostic> {
        let first_fault =
            |kept: &Kept| kept.draws.iter().find_map(|slot| slot.get()?.fault.get()?.diagnostics().first().cloned());
        self.parts.iter().flatten().filter_map(first_fault).collect()
    }

    /// Frees a part's prepared questions and its share of the room for verdicts, once no more answers to it are expected.
    pub(crate) fn release(&self, part: &Part) {
        self.kept(part).questions.lock().unwrap_or_else(PoisonError::into_inner).clear();
        for slot in self.kept(part).draws.iter().filter_map(OnceLock::get) {
            let verdicts = std::mem::take(&mut *slot.verdicts.lock().unwrap_or_else(PoisonError::into_inner));
            let freed = verdicts.iter().map(|(text, verdict)| bytes(text, verdict)).sum();
            self.remembered_bytes.fetch_sub(freed, Ordering::Relaxed);
        }
    }

    fn kept(&self, part: &Part) -> &Kept {
        &self.parts[part.exercise][part.index()]
    }

    fn slot(&self, part: &Part, draw: usize) -> &Slot {
        self.kept(part).draws[draw].get_or_init(Box::default)
    }

    /// Runs `work` on a question, which is prepared unless it was kept.
    fn with_question<T>(&self, part: &Part, draw: usize, work: impl FnOnce(&Result<Prepared, LoadError>) -> T) -> T {
        let mut kept = self.kept(part).questions.lock().unwrap_or_else(PoisonError::into_inner);
        let known = kept.iter().position(|(other, _)| *other == draw).and_then(|at| kept.remove(at));
        let question = known.map_or_else(Arc::default, |(_, question)| question);
        if kept.len() == KEPT_DRAWS {
            kept.pop_front();
        }
        kept.push_back((draw, Arc::clone(&question)));
        drop(kept);
        work(question.get_or_init(|| {
            let drawn = self.course.exercise_of(part).draw(draw);
            let prepared = drawn.and_then(|drawn| Ok(Prepared::new(self.course, part, drawn)?));
            prepared.inspect_err(|error| drop(self.slot(part, draw).fault.set(error.clone())))
        }))
    }
}

fn bytes(text: &str, verdict: &Verdict) -> usize {
    text.len() + verdict.feedback.len() + BYTES_PER_VERDICT
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::course::tests::course;
    use crate::verdict::Status;

    #[test]
    fn few_draws_are_kept_and_a_forgotten_one_grades_the_same() {
        let course = course("title: t\nparams: {a: 1..50}\nask: outcome\nposition: Nim(a, a)");
        let (grader, part) = (Grader::new(&course), course.part("q").unwrap());
        for answer in ["P", "second player"] {
            for student in 0..30 {
                assert_eq!(grader.answer(part, Some(&student.to_string()), answer).status(), Status::Correct);
            }
        }
        assert_eq!(grader.kept(part).questions.lock().unwrap().len(), KEPT_DRAWS);
    }

    #[test]
    fn a_finished_part_leaves_its_room_to_the_next() {
        let course = course("title: t\nparts: {a: {ask: text}, b: {ask: text}}");
        let grader = Grader::new(&course);
        let [a, b] = ["q.a", "q.b"].map(|id| course.part(id).unwrap());
        let is_remembered = |part| Arc::ptr_eq(&grader.answer(part, None, "why"), &grader.answer(part, None, "why"));
        assert!(is_remembered(a));
        let room = MOST_REMEMBERED_BYTES - grader.remembered_bytes.load(Ordering::Relaxed);
        grader.remembered_bytes.fetch_add(room, Ordering::Relaxed);
        assert!(!is_remembered(b));
        grader.release(a);
        assert!(is_remembered(b));
    }
}
