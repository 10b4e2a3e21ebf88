//! One student's page. It reads results only as their feedback level lets them be seen, and names
//! no other student.

use minijinja::{Value, context};

use super::{Pages, badge, remarks};
use crate::course::{DrawnPart, Exercise, Kind};
use crate::grading::results::{FeedbackLevel, PartResult, Seen, StudentResults};
use crate::output::draw;
use crate::output::report::words::{clip, headline, is_skipped, reasons, tally};
use crate::verdict::{Evidence, Status};

/// A long answer is shown only around its faulty line.
const MOST_LINES: usize = 120;
const LONGEST_LINE: usize = 600;
const LONGEST_FEEDBACK: usize = 20_000;

impl Pages<'_> {
    pub fn feedback(&self, student: &StudentResults, level: FeedbackLevel) -> String {
        let (mut exercises, mut overview, mut skipped) = (Vec::new(), Vec::new(), Vec::new());
        let mut rest = student.results();
        for exercise in self.course.exercises() {
            // Blank parts may have been left out of the results.
            let is_own = |result: &&PartResult| exercise.parts().iter().any(|part| part.id() == result.id());
            let (results, later) = rest.split_at(rest.iter().take_while(is_own).count());
            rest = later;
            if results.iter().all(is_skipped) {
                skipped.push(exercise.id().to_owned());
                continue;
            }
            overview.extend(results.iter().map(|result| {
                let seen = result.seen(level);
                context! { id => result.id(), headline => headline(&seen), badge => badge(shown_status(result, &seen)) }
            }));
            exercises.push(self.answered(exercise, student.drawn_for.as_deref(), results, level));
        }
        let score = student.seen_score(level);
        let values = context! {
            title => format!("Feedback for {}", student.label()),
            course => self.course.title(),
            score => score.map(|score| context! { earned => score.points_text(), possible => score.max_text() }),
            tally => tally(student, level),
            late => student.late,
            warnings => student.warnings().iter().map(|warning| remarks(warning, LONGEST_LINE)).collect::<Vec<_>>(),
            damaged => student.damage().is_some(),
            withheld => match level {
                FeedbackLevel::Full => "",
                FeedbackLevel::Hint => "This page says where an answer fails, but not what is right.",
                FeedbackLevel::Verdict => "This page gives verdicts without their reasons.",
                FeedbackLevel::Syntax => "This page says only whether each answer could be read, not whether it is right.",
            },
            overview,
            exercises,
            skipped,
        };
        self.render("feedback.html", values)
    }

    fn answered(&self, exercise: &Exercise, id: Option<&str>, results: &[PartResult], level: FeedbackLevel) -> Value {
        let drawn = exercise.drawn(id).ok();
        let asked = |result: &PartResult| Some(&drawn?.parts[self.course.part(result.id())?.index()]);
        let parts = results.iter().map(|result| self.part(exercise, result, asked(result), level));
        context! {
            title => self.heading(drawn.map_or(exercise.title(), |drawn| &drawn.title)),
            prompt => self.prose(exercise, drawn.and_then(|drawn| drawn.prompt.as_deref()).unwrap_or_default()),
            parts => parts.collect::<Vec<_>>(),
        }
    }

    fn part(&self, exercise: &Exercise, result: &PartResult, asked: Option<&DrawnPart>, level: FeedbackLevel) -> Value {
        let seen = result.seen(level);
        let status = shown_status(result, &seen);
        let needs_help = matches!(status, Some(Status::Wrong | Status::Partial | Status::Blank));
        let figure = seen.figure.map(draw::figure);
        let reasons = if status == Some(Status::Blank) && seen.mark.is_none() { String::new() } else { reasons(&seen) };
        context! {
            id => result.id(),
            badge => badge(status),
            headline => headline(&seen),
            meaning => seen.evidence.map(meaning),
            score => seen.score.as_ref().map(ToString::to_string),
            prompt => self.prose(exercise, asked.map_or("", |asked| &asked.prompt)),
            statement => asked.map(|asked| asked.statement.join("\n")),
            lines => listing(result, &seen, self.course.part(result.id()).is_some_and(|part| part.kind() == Kind::Proof)),
            feedback => remarks(&reasons, LONGEST_FEEDBACK),
            figure => figure.map(|drawn| context! { svg => Value::from_safe_string(drawn.svg), caption => drawn.caption }),
            hint => asked.and_then(|asked| asked.hint.as_deref()).filter(|_| needs_help).map(|hint| self.prose(exercise, hint)),
        }
    }
}

/// A mark by hand decides how a part looks.
pub(super) fn shown_status(result: &PartResult, seen: &Seen) -> Option<Status> {
    match seen.mark {
        None => seen.status,
        Some(_) if result.is_passed() => Some(Status::Correct),
        Some(_) if result.score().fraction() > 0.0 => Some(Status::Partial),
        Some(_) => Some(Status::Wrong),
    }
}

pub(crate) fn meaning(evidence: Evidence) -> &'static str {
    match evidence {
        Evidence::Proved => "Proved for all values.",
        Evidence::Computed => "Checked by exact computation.",
        Evidence::Cited => "Rests on a published result, which the grader cites and does not prove.",
        Evidence::Tested => "Tested on many values, but not proved.",
    }
}

/// The answer's lines under their numbers in the sheet, or from 1 in a proof, whose feedback counts
/// that way. A line without a number stands for a gap.
fn listing(result: &PartResult, seen: &Seen, is_proof: bool) -> Vec<Value> {
    let Some(line) = seen.line else { return vec![] };
    let (fault, count) = (seen.faulty_line.unwrap_or(0), result.answer().lines().count());
    let start = fault.saturating_sub(MOST_LINES / 2).min(count.saturating_sub(MOST_LINES));
    let shown = result.answer().lines().enumerate().skip(start).take(MOST_LINES).map(|(index, text)| {
        let is_faulty = count > 1 && seen.faulty_line == Some(index);
        context! { number => index + if is_proof { 1 } else { line - fault }, text => clip(text, LONGEST_LINE), is_faulty }
    });
    let gap = |is_there: bool| is_there.then(|| context! { number => "", text => "…", is_faulty => false });
    gap(start > 0).into_iter().chain(shown).chain(gap(start + MOST_LINES < count)).collect()
}
