//! Marks by hand. They live in the instructor's own CSV file, so they survive regrading, and
//! bouton only ever adds rows to it.

use num_rational::BigRational;
use num_traits::{One, Zero};
use rustc_hash::{FxHashMap, FxHashSet};
use sha2::{Digest, Sha256};

use super::student_key;
use super::table::{CsvError, CsvTable, Row, decimal};
use crate::answers::sheet::PartIds;
use crate::grading::results::{ClassResults, Mark, PartResult, StudentResults};

const STUDENT: &[&str] = &["student", "student id", "student number"];
const PART: &[&str] = &["part", "part id", "question", "exercise", "id"];
const SCORE: &[&str] = &["score", "mark", "marks", "points", "grade"];
const COMMENT: &[&str] = &["comment", "comments", "feedback", "note", "notes"];
const MAX: &str = "max";
const ANSWER: &str = "answer";
const FINGERPRINT: &str = "fingerprint";
const WANTED: &str = "a marks file needs columns headed `student`, `part` and `score`";
/// Spreadsheets cut a cell off at 32,767 characters.
const MAX_ANSWER_CHARS: usize = 30_000;

pub(crate) struct Marks {
    table: CsvTable,
    student: usize,
    part: usize,
    score: usize,
    comment: Option<usize>,
    fingerprint: Option<usize>,
}

/// Why a row was not used, as a sentence, and its line.
pub(crate) struct Unused {
    pub line: u64,
    pub reason: String,
}

/// The places of students, by all that a row may call them.
#[derive(Default)]
struct Names {
    ids: FxHashMap<String, Vec<usize>>,
    /// Teams and aliases, which give way to a student's own id.
    shared: FxHashMap<String, Vec<usize>>,
}

impl Names {
    fn of(students: &[StudentResults]) -> Names {
        let mut names = Names::default();
        for (place, student) in students.iter().enumerate() {
            let add = |to: &mut FxHashMap<_, Vec<_>>, name: &str| to.entry(student_key(name)).or_default().push(place);
            add(&mut names.ids, student.id_or_file());
            student.team.iter().chain(&student.alias).for_each(|name| add(&mut names.shared, name));
        }
        names
    }

    /// Also whether they are all one team.
    fn find(&self, name: &str) -> Option<(&[usize], bool)> {
        let key = student_key(name);
        let shared = || self.shared.get(&key).map(|places| (&places[..], true));
        self.ids.get(&key).map(|places| (&places[..], false)).or_else(shared)
    }
}

impl Marks {
    pub fn parse(text: &str) -> Result<Marks, CsvError> {
        let mut table = CsvTable::read(text, WANTED, |row| [STUDENT, PART, SCORE].iter().all(|names| row.has(names)))?;
        let required = |names| table.column(names)?.ok_or(CsvError::NoHeader(WANTED));
        let (student, part, score) = (required(STUDENT)?, required(PART)?, required(SCORE)?);
        table.take_rows_from_above(|row| {
            let is_id = !row.cells[part].is_empty() && !row.cells[part].contains([' ', ':']);
            is_id && !row.cells[student].is_empty() && !row.cells[score].starts_with(char::is_alphabetic)
        })?;
        Ok(Marks {
            student,
            part,
            score,
            comment: table.column(COMMENT)?,
            fingerprint: table.column(&[FINGERPRINT])?,
            table,
        })
    }

    pub fn empty() -> Marks {
        let header = [STUDENT[0], PART[0], ANSWER, MAX, SCORE[0], COMMENT[0], FINGERPRINT].join(",");
        Marks::parse(&header).expect("the header has every required column")
    }

    pub fn table(&self) -> &CsvTable {
        &self.table
    }

    /// Gives each mark to its answer, and returns the rows that fit none.
    pub fn apply(&self, class: &mut ClassResults, ids: &PartIds) -> Result<Vec<Unused>, CsvError> {
        let names = Names::of(&class.students);
        let mut given: FxHashMap<(usize, usize), (u64, bool)> = FxHashMap::default();
        let mut unused = Vec::new();
        for row in self.table.rows.iter().filter(|row| !matches!(row.cells[self.score].as_str(), "" | "-")) {
            let (student, id) = (&row.cells[self.student], &row.cells[self.part]);
            let mut skip = |answer, reason| unused.push((answer, Unused { line: row.line, reason }));
            let Some(part) = ids.find(id) else {
                skip(None, format!("no part has the id `{id}`; the nearest is `{}`", ids.nearest(id).unwrap_or("")));
                continue;
            };
            let Some((sheets, is_team)) = names.find(student) else {
                skip(None, format!("no sheet is from the student `{student}`"));
                continue;
            };
            let fits = |sheet: &usize| self.fits(row, &class.students[*sheet].results[part]);
            let fitting: Vec<usize> = sheets.iter().copied().filter(fits).collect();
            if fitting.is_empty() {
                let reason = format!("the answer of `{student}` to `{id}` has changed since it was marked");
                skip(Some((sheets[0], part)), reason);
            } else if fitting.len() > 1 && !is_team && self.written_fingerprint(row).is_empty() {
                skip(None, format!("several sheets have the id `{student}`"));
                continue;
            }
            for sheet in fitting {
                let result = &mut class.students[sheet].results[part];
                let mark = self.mark(row, &result.part.points)?;
                match given.get(&(sheet, part)) {
                    // A member's own mark comes before the team's.
                    Some((_, false)) if is_team => continue,
                    Some(&(other, was_team)) if was_team == is_team && result.mark.as_deref() != Some(&mark) => {
                        return Err(CsvError::Conflict { line: row.line, other });
                    }
                    _ => result.mark = Some(Box::new(mark)),
                }
                given.insert((sheet, part), (row.line, is_team));
            }
        }
        unused.retain(|(answer, _)| answer.is_none_or(|answer| !given.contains_key(&answer)));
        Ok(unused.into_iter().map(|(_, unused)| unused).collect())
    }

    /// Whether the row is about this very answer. A row without a fingerprint fits any.
    fn fits(&self, row: &Row, result: &PartResult) -> bool {
        let written = self.written_fingerprint(row);
        written.is_empty() || fingerprints(result).contains(&written)
    }

    fn written_fingerprint(&self, row: &Row) -> String {
        self.fingerprint.map(|column| row.cells[column].to_lowercase()).unwrap_or_default()
    }

    fn mark(&self, row: &Row, max: &BigRational) -> Result<Mark, CsvError> {
        let comment = self.comment.map(|column| row.cells[column].clone()).unwrap_or_default();
        let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
        let may_be_split = self.table.separator == b',' && self.comment == Some(self.score + 1);
        if may_be_split && is_digits(&comment) && is_digits(&row.cells[self.score]) {
            let fault = "which may be the score's decimals; write those after a point";
            return Err(self.table.bad_cell(row, self.score + 1, fault));
        }
        let points =
            points(&row.cells[self.score], max).map_err(|fault| self.table.bad_cell(row, self.score, fault))?;
        Ok(Mark { points, comment })
    }

    /// This file with a row added for each answer that awaits a person, or may be right for the question that
    /// its sheet quotes, and has none yet.
    pub fn with_awaiting(&self, class: &ClassResults) -> Result<CsvTable, CsvError> {
        let key = |student: &str, part: &str, fingerprint| (student_key(student), part.to_lowercase(), fingerprint);
        let listed = |row: &Row| key(&row.cells[self.student], &row.cells[self.part], self.written_fingerprint(row));
        let mut listed: FxHashSet<_> = self.table.rows.iter().map(listed).collect();
        let (answer, max) = (self.table.column(&[ANSWER])?, self.table.column(&[MAX])?);
        let mut table = self.table.clone();
        // Part by part, since a person marks one question at a time.
        let parts = class.students.first().map_or(0, |student| student.results.len());
        for (student, result) in
            (0..parts).flat_map(|part| class.students.iter().map(move |student| (student, &student.results[part])))
        {
            let is_listed = |fingerprint| listed.contains(&key(student.marked_as(), result.id(), fingerprint));
            let is_wanted = result.awaits_a_person() || result.may_answer_another_question();
            if !is_wanted || fingerprints(result).into_iter().any(is_listed) || is_listed(String::new()) {
                continue;
            }
            let [own, _] = fingerprints(result);
            listed.insert(key(student.marked_as(), result.id(), own.clone()));
            let mut cells = vec![String::new(); table.header.cells.len()];
            let filled = [
                (Some(self.student), student.marked_as().to_owned()),
                (Some(self.part), result.id().to_owned()),
                (answer, result.answer().chars().take(MAX_ANSWER_CHARS).collect()),
                (max, result.score().max_text()),
                (self.fingerprint, own),
            ];
            for (column, text) in filled.into_iter().filter_map(|(column, text)| Some((column?, text))) {
                cells[column] = text;
            }
            table.rows.push(Row::new(cells));
        }
        Ok(table)
    }
}

/// Reads `1.5`, `1,5`, `50%`, or `2/3` where that can mean only one thing.
fn points(text: &str, max: &BigRational) -> Result<BigRational, String> {
    let number = |text| decimal(text).ok_or("which is not a number of points such as 1.5");
    let points = if let Some(percent) = text.strip_suffix('%') {
        number(percent)? * max / BigRational::from_integer(100.into())
    } else if let Some((earned, out_of)) = text.split_once('/') {
        let (earned, out_of) = (number(earned)?, number(out_of)?);
        if out_of.is_zero() || out_of != *max && !max.is_one() {
            return Err(format!("but the part is out of {max}; write the points as a decimal"));
        }
        earned * max / out_of
    } else {
        number(text)?
    };
    if points > *max { Err(format!("but the part is out of {max}")) } else { Ok(points) }
}

/// The one to write, and another that a marks file may hold. Prose is known by its abridged text unless that lacks some
/// of its words, and even then a mark that was given to the abridged text stays.
pub(crate) fn fingerprints(result: &PartResult) -> [String; 2] {
    let whole = result.answer();
    let abridged = result.graded.as_ref().and_then(|graded| graded.abridged.as_deref()).unwrap_or(whole);
    let letters = |text: &str| text.chars().filter(|letter| letter.is_alphanumeric()).collect::<String>();
    [if letters(whole) == letters(abridged) { abridged } else { whole }, abridged].map(fingerprint)
}

/// Identifies an answer's words. It is all letters, so that no spreadsheet takes it for a number.
fn fingerprint(answer: &str) -> String {
    let words: Vec<&str> = answer.split_whitespace().collect();
    Sha256::digest(words.join(" ")).iter().take(8).map(|byte| char::from(b'a' + byte % 26)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn points_are_read_or_refused_with_the_reason() {
        let read =
            |text, max: i32| points(text, &BigRational::from_integer(max.into())).map(|points| points.to_string());
        for text in ["1.5", "1,50", "50 %", "1.5/3", "15E-01", "１．５"] {
            assert_eq!(read(text, 3).unwrap(), "3/2");
        }
        assert_eq!(read("1/2", 1).unwrap(), "1/2");
        for (text, reason) in [
            ("1/2", "out of 3"),
            ("4", "out of 3"),
            ("-1", "not a number"),
            ("1.0.0", "not a number"),
            (".", "not a number"),
        ] {
            assert!(read(text, 3).unwrap_err().contains(reason), "{text}");
        }
    }

    #[test]
    fn fingerprints_stay_the_same_in_every_release() {
        assert_eq!(fingerprint(" Copy  each\nmove. "), "zphkfryt");
    }
}
