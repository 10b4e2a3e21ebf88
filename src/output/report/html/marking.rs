//! The page for marking by hand. `src/web/marking/data.d.ts` is its script's side of the data.

use indexmap::IndexMap;
use minijinja::context;
use serde_json::{Value as Json, json};

use super::{Pages, answer, prose, script};
use crate::course::Part;
use crate::grading::Grader;
use crate::grading::class::{CsvTable, Row, fingerprints};
use crate::grading::results::{ClassResults, PartResult, StudentResults};
use crate::verdict::Status;

impl Pages<'_> {
    /// `marks` is the file that the page starts from, and adds to.
    pub fn marking(&self, class: &ClassResults, grader: &Grader, marks: &CsvTable) -> String {
        let questions = self.course.parts().zip(class.by_part()).filter_map(|(part, results)| {
            let answers = class.students().iter().zip(results).filter(|(_, result)| needs_a_person(result));
            self.question(part, answers.collect(), grader)
        });
        let cells = |row: &Row| {
            Vec::from_iter((0..row.cells.len()).map(|at| row.typed(at).unwrap_or(&row.cells[at]).to_owned()))
        };
        let rows = marks.titles.iter().chain([&marks.header]).chain(&marks.rows).map(cells);
        let title = format!("Marking: {}", self.course.title().unwrap_or("Exercises"));
        let data = json!({ "title": title, "questions": Json::from_iter(questions), "marks": Json::from_iter(rows) });
        self.render("marking.html", context! { title, script => script::for_page("marking", &data) })
    }

    fn question(&self, part: &Part, answers: Vec<(&StudentResults, &PartResult)>, grader: &Grader) -> Option<Json> {
        let (exercise, max) = (self.course.exercise_of(part), answers.first()?.1.score().max());
        let (mut versions, mut alike) = (IndexMap::new(), IndexMap::new());
        for (student, result) in answers {
            let id = student.drawn_for.as_deref();
            let version = versions.entry(exercise.draw_of(id));
            let (_, students) =
                alike.entry((version.index(), fingerprints(result))).or_insert((result, IndexMap::new()));
            version.or_insert(id);
            let names = [student.marked_as()].into_iter().chain(student.alias.as_deref());
            students.entry(student.marked_as()).or_insert_with(|| Json::from_iter(names));
        }
        let version = |student: Option<&str>| {
            let Ok(drawn) = exercise.drawn(student) else {
                return json!({ "prompt": "", "statement": [], "model": null });
            };
            let prompts = drawn.prompt.iter().chain([&drawn.parts[part.index()].prompt]);
            json!({
                "prompt": prompts.map(|text| self.prose(exercise, text).to_string()).collect::<String>(),
                "statement": drawn.parts[part.index()].statement,
                "model": grader.model_answer(part, student).ok().flatten().map(|text| answer(&text, part.kind())),
            })
        };
        let answers = alike.into_iter().map(|((version, [fingerprint, abridged]), (result, students))| {
            json!({
                "version": version,
                "fingerprint": fingerprint,
                "abridged": abridged,
                "text": result.answer(),
                "html": answer(result.answer(), part.kind()),
                "status": result.status(),
                "reason": (part.kind() != crate::course::Kind::Text).then(|| prose::feedback(result.feedback())),
                "students": Json::from_iter(students.into_values()),
            })
        });
        Some(json!({
            "id": part.id(),
            "title": prose::heading(exercise.title()),
            "max": max,
            "answers": Json::from_iter(answers),
            "versions": Json::from_iter(versions.into_values().map(version)),
        }))
    }
}

/// One that has been marked is listed too, so that its mark can be changed.
fn needs_a_person(result: &PartResult) -> bool {
    matches!(result.status(), Status::Undecided | Status::Unreadable)
        || result.may_answer_another_question()
        || result.is_marked_by_hand() && result.status() != Status::Blank
}
