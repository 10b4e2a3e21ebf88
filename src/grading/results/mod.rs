//! What grading found, as read-only data for reports: a class, its students, their parts.
//!
//! Results always hold everything. A report for students reads them through [`PartResult::seen`],
//! the one place that applies a [`FeedbackLevel`].

mod score;

use std::sync::Arc;

use num_rational::BigRational;
use num_traits::Zero;
use rustc_hash::FxHashMap;

use crate::language::value::Bindings;
use crate::verdict::{Evidence, Figure, Status, Verdict};

pub use score::Score;
use score::exact;
pub(crate) use score::in_points;

/// How much a report tells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum FeedbackLevel {
    /// Verdicts, scores and their reasons.
    #[default]
    Full,
    /// Verdicts and scores, without reasons or counterexamples.
    Verdict,
    /// Only whether each answer could be read.
    Syntax,
    /// Verdicts, scores and where each answer fails, but never the right value, move or pattern.
    Hint,
}

/// The results of every student, in the order of their ids.
#[derive(Debug)]
pub struct ClassResults {
    pub(crate) title: Option<String>,
    pub(crate) students: Vec<StudentResults>,
    pub(crate) feedback_level: FeedbackLevel,
}

impl ClassResults {
    /// The course's title.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// Each has the same parts in the same order.
    pub fn students(&self) -> &[StudentResults] {
        &self.students
    }

    /// How much reports of these results tell.
    pub fn feedback_level(&self) -> FeedbackLevel {
        self.feedback_level
    }

    /// For each part, every student's result.
    pub(crate) fn by_part(&self) -> impl Iterator<Item = Vec<&PartResult>> {
        let parts = self.students.first().map_or(0, |student| student.results.len());
        (0..parts).map(|part| self.students.iter().map(|student| &student.results[part]).collect())
    }

    /// For each student, a name from [`file_stems`].
    pub(crate) fn file_stems(&self) -> impl Iterator<Item = String> {
        file_stems(self.students.iter().map(|student| student.student().unwrap_or("student")))
    }
}

/// For each id, a file name without its extension. It is safe on every system, and differs from the others and
/// from `index` in more than letter case.
pub(crate) fn file_stems<'a>(ids: impl Iterator<Item = &'a str>) -> impl Iterator<Item = String> {
    let mut uses = FxHashMap::from_iter([("index".to_owned(), 1)]);
    ids.map(move |id| {
        let safe = |c: char| if c.is_alphanumeric() || c == '-' { c } else { '_' };
        let mut stem: String = id.chars().take(50).map(safe).collect();
        // Windows keeps these names for devices, whatever follows a dot.
        let lower = stem.to_lowercase();
        let is_port = lower.strip_suffix(char::is_numeric).is_some_and(|port| port == "com" || port == "lpt");
        stem.extend((is_port || ["con", "prn", "aux", "nul"].contains(&&*lower)).then_some('_'));
        match *uses.entry(stem.to_lowercase()).and_modify(|uses| *uses += 1).or_insert(1) {
            1 => stem,
            copy => format!("{stem}.{copy}"),
        }
    })
}

/// Whose download a file came in, which says what its sender's id is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Platform {
    /// The user id.
    Canvas,
    /// An id for one assignment, which no gradebook knows.
    CanvasAnonymous,
    /// The participant number, or a team's group id. Only the worksheet tells which.
    Moodle,
    /// The user name.
    Blackboard,
}

/// Who handed a file in, as a platform wrote it into the file's name.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Sender {
    pub platform: Platform,
    pub id: String,
    pub name: String,
}

/// One student's results.
#[derive(Clone, Debug, Default)]
pub struct StudentResults {
    pub(crate) student: Option<String>,
    /// From the roster, or else from the platform.
    pub(crate) name: Option<String>,
    pub(crate) email: Option<String>,
    /// The roster's team, whose members all have these results.
    pub(crate) team: Option<String>,
    pub(crate) sender: Option<Sender>,
    /// Another id under which a marks file may have this sheet and no other: the platform's, or the file's name.
    pub(crate) alias: Option<String>,
    /// Why this may be someone else's work, or not the student's latest. It is also among the warnings.
    pub(crate) doubt: Option<String>,
    /// Whether the student is on the roster and handed nothing in.
    pub(crate) is_absent: bool,
    /// Whether any answer is to a question with parameters.
    pub(crate) is_drawn: bool,
    /// The id that parameters were drawn for. A name taken from a plain file name draws nothing.
    pub(crate) drawn_for: Option<String>,
    /// The file that was read, for people.
    pub(crate) source: String,
    pub(crate) late: bool,
    /// Whether the sheet names another student, which is then the first warning.
    pub(crate) renamed: bool,
    pub(crate) damage: Option<String>,
    pub(crate) warnings: Vec<String>,
    pub(crate) results: Vec<PartResult>,
}

impl StudentResults {
    /// The student's id, if anything gave one.
    pub fn student(&self) -> Option<&str> {
        self.student.as_deref()
    }

    /// Why the student's file could not be read at all. Every part is then blank.
    pub fn damage(&self) -> Option<&str> {
        self.damage.as_deref()
    }

    /// Oddities of the sheet, such as an unknown id. The damage, if any, comes first.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// A result for every part of the course, in the course's order.
    pub fn results(&self) -> &[PartResult] {
        &self.results
    }

    /// The total, with marks by hand.
    pub fn score(&self) -> Score {
        self.results.iter().map(PartResult::score).sum()
    }

    /// What identifies the student in a table or a marks file.
    pub(crate) fn id_or_file(&self) -> &str {
        self.student.as_deref().unwrap_or(&self.source)
    }

    /// Whom a marks file gives a row: the team, if there is one.
    pub(crate) fn marked_as(&self) -> &str {
        self.team.as_deref().unwrap_or(self.id_or_file())
    }

    /// Whether the id is one that only the platform knows.
    pub(crate) fn has_platforms_id(&self) -> bool {
        let is_own = |sender: &Sender| sender.platform != Platform::Blackboard && sender.id == self.id_or_file();
        self.sender.as_ref().is_some_and(is_own)
    }

    pub(crate) fn put_in_doubt(&mut self, reason: String) {
        self.doubt.get_or_insert_with(|| reason.clone());
        self.warnings.push(reason);
    }

    /// What to call the student in a heading: the id with any name, or else the file.
    pub(crate) fn label(&self) -> String {
        match (&self.student, &self.name) {
            (Some(id), Some(name)) if id == name => id.clone(),
            (Some(id), Some(name)) => format!("{id} ({name})"),
            (Some(only), None) | (None, Some(only)) => only.clone(),
            (None, None) => self.source.clone(),
        }
    }

    pub(crate) fn seen_score(&self, level: FeedbackLevel) -> Option<Score> {
        (level != FeedbackLevel::Syntax).then(|| self.score())
    }
}

/// What every student's result for a part shares.
#[derive(Debug)]
pub(crate) struct PartLabel {
    pub id: String,
    /// The exercise's title.
    pub title: String,
    pub points: BigRational,
}

/// An answer with its verdict.
#[derive(Clone, Debug)]
pub(crate) struct Graded {
    pub text: String,
    /// Prose without its headings, quotations and Markdown.
    pub abridged: Option<String>,
    /// The sheet's line, from 1, on which `text` starts.
    pub first_line: usize,
    pub verdict: Arc<Verdict>,
    /// Whether the sheet quotes another version of the question.
    pub is_misquoted: bool,
}

/// A mark by hand, which replaces the verdict's score.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Mark {
    pub points: BigRational,
    pub comment: String,
}

/// One student's result for one part.
#[derive(Clone, Debug)]
pub struct PartResult {
    pub(crate) part: Arc<PartLabel>,
    /// Boxed, and absent for a blank, so that a large class on a large course stays small.
    pub(crate) graded: Option<Box<Graded>>,
    pub(crate) mark: Option<Box<Mark>>,
}

impl PartResult {
    /// The part's id, such as `two-stacks.pattern`.
    pub fn id(&self) -> &str {
        &self.part.id
    }

    /// The grader's verdict, whatever was marked by hand.
    pub fn status(&self) -> Status {
        self.verdict().map_or(Status::Blank, Verdict::status)
    }

    /// Present exactly when the answer is correct.
    pub fn evidence(&self) -> Option<Evidence> {
        self.verdict()?.evidence()
    }

    /// The mark by hand if there is one, or else the verdict's share of the points.
    pub fn score(&self) -> Score {
        let earned = match (&self.mark, self.verdict()) {
            (Some(mark), _) => mark.points.clone(),
            (None, Some(verdict)) if verdict.status() == Status::Correct => self.part.points.clone(),
            (None, Some(verdict)) if !verdict.share().is_zero() => exact(verdict.share()) * &self.part.points,
            (None, _) => BigRational::zero(),
        };
        Score::new(earned, self.part.points.clone())
    }

    /// The reason for the verdict, in plain text that may quote the student.
    pub fn feedback(&self) -> &str {
        self.verdict().map_or("Not answered.", |verdict| &verdict.feedback)
    }

    /// The answer as it was graded, without prompt and fences. It is empty for a blank.
    pub fn answer(&self) -> &str {
        self.graded.as_ref().map_or("", |graded| &graded.text)
    }

    /// The sheet's faulty line, or else the answer's first, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.graded.as_ref().map(|graded| graded.first_line + graded.verdict.line.unwrap_or(0))
    }

    /// Whether a person gave the score.
    pub fn is_marked_by_hand(&self) -> bool {
        self.mark.is_some()
    }

    /// Whether the answer is undecided and has no mark by hand yet.
    pub fn awaits_a_person(&self) -> bool {
        self.status() == Status::Undecided && self.mark.is_none()
    }

    /// Whether the answer is correct or, where a person marked it, has full marks.
    pub fn is_passed(&self) -> bool {
        if self.mark.is_some() { self.score().is_full() } else { self.status() == Status::Correct }
    }

    /// Whether it lost marks as the answer to another question than the sheet quotes, and has none by hand yet.
    pub(crate) fn may_answer_another_question(&self) -> bool {
        self.mark.is_none() && !self.is_passed() && self.graded.as_ref().is_some_and(|graded| graded.is_misquoted)
    }

    pub(crate) fn verdict(&self) -> Option<&Verdict> {
        self.graded.as_ref().map(|graded| &*graded.verdict)
    }

    /// What a reader may know of this result at a feedback level.
    pub(crate) fn seen(&self, level: FeedbackLevel) -> Seen<'_> {
        let status = self.status();
        let about_form = matches!(status, Status::Blank | Status::Unreadable);
        let judged = level != FeedbackLevel::Syntax;
        let explained = level == FeedbackLevel::Full || about_form;
        let verdict = self.verdict().filter(|_| explained);
        let hinted = self.verdict().filter(|_| level == FeedbackLevel::Hint && !explained);
        Seen {
            status: (judged || about_form).then_some(status),
            evidence: self.evidence().filter(|_| judged),
            score: judged.then(|| self.score()),
            feedback: explained.then(|| self.feedback()).or(hinted.map(Verdict::hint)),
            counterexample: verdict
                .map_or(hinted.and_then(Verdict::hinted_counterexample), |it| it.counterexample.as_ref()),
            figure: verdict.and_then(|verdict| verdict.figure.as_ref()),
            faulty_line: verdict.or(hinted).and_then(|verdict| verdict.line),
            line: if explained || hinted.is_some() {
                self.line()
            } else {
                self.graded.as_ref().map(|graded| graded.first_line)
            },
            mark: self.mark.as_deref().filter(|_| judged),
        }
    }
}

/// A result with whatever the feedback level withholds left out.
pub(crate) struct Seen<'a> {
    /// `None` means only that the answer was read.
    pub status: Option<Status>,
    pub evidence: Option<Evidence>,
    pub score: Option<Score>,
    pub feedback: Option<&'a str>,
    pub counterexample: Option<&'a Bindings>,
    pub figure: Option<&'a Figure>,
    /// Counted from 0 within the answer.
    pub faulty_line: Option<usize>,
    /// Counted from 1 within the sheet.
    pub line: Option<usize>,
    pub mark: Option<&'a Mark>,
}
