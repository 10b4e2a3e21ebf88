//! `init`, `new`, `sheet`, `handout` and `solutions`: the commands that write a course or its copies.

use std::path::{Path, PathBuf};

use super::arguments::{Feedback, Handout, Library, Selection, Solutions};
use super::tables::table;
use super::{Failure, console};
use crate::app::load::{create_all, is_archive};
use crate::app::scaffold::{self, Dependency, Files, SCHEMA_FILE};
use crate::course::{Course, Kind};
use crate::grading::Grader;
use crate::grading::class::{Roster, blank_sheet};
use crate::grading::results::file_stems;
use crate::output::report::html::Pages;
use crate::output::report::terminal::plain;
use crate::output::report::words::counted;
use crate::workbench;

/// How many folders above a new exercise its course's schema is looked for.
const MAX_SCHEMA_DEPTH: usize = 4;

pub(super) fn init(folder: &Path, library: &Library) -> Result<(), Failure> {
    create_all(folder, &scaffold::course(&dependency(folder, library))?)?;
    done(&format!("Wrote a course in {}. In that folder, try `bouton check`.", folder.display()))
}

pub(super) fn new(file: &Path, kind: Kind) -> Result<(), Failure> {
    let is_yaml = file.extension().is_some_and(|extension| extension == "yaml" || extension == "yml");
    let file = if is_yaml { file.to_owned() } else { file.with_added_extension("yaml") };
    if file.file_stem().is_none_or(|stem| stem.eq_ignore_ascii_case("course")) {
        let message = "course.yaml holds what all exercises share; give the exercise another name";
        return Err(Failure::Usage(message.into()));
    }
    let depth = file.ancestors().skip(1).take(MAX_SCHEMA_DEPTH).position(|folder| folder.join(SCHEMA_FILE).is_file());
    let schema = depth.map(|depth| "../".repeat(depth) + SCHEMA_FILE);
    create_all(Path::new(""), &[(file.clone(), scaffold::exercise(kind, schema.as_deref()).into())])?;
    done(&format!("Wrote {0}. Edit it, then run `bouton check {0}`.", file.display()))
}

pub(super) fn handout(options: &Handout) -> Result<(), Failure> {
    let (course, folder) = (for_students(&options.selection.exercises)?, &options.dir);
    let exercises = counted(course.exercises().len(), "exercise");
    if options.gradescope {
        let zip = if is_archive(&folder.to_string_lossy()) { folder.clone() } else { folder.join("autograder.zip") };
        let contents = scaffold::autograder(&course, options.feedback.unwrap_or(Feedback::Full).into())?;
        create_all(Path::new(""), &[(zip.clone(), contents)])?;
        return done(&format!("Wrote {} with {exercises}. It is for Gradescope, not for students.", zip.display()));
    }
    let dependency = dependency(folder, &options.library);
    let mut files = scaffold::handout(&course, options.selection.student.as_deref(), &dependency)?;
    if let Some(roster) = roster(&options.selection)? {
        files.extend(
            own_sheets(&course, &roster)?.into_iter().map(|(name, sheet)| (Path::new("sheets").join(name), sheet)),
        );
    }
    create_all(folder, &files)?;
    done(&format!("Wrote the students' copy of {exercises} in {}.", folder.display()))
}

pub(super) fn sheet(selection: &Selection, output: Option<&Path>) -> Result<(), Failure> {
    let (course, roster) = (for_students(&selection.exercises)?, roster(selection)?);
    let mut student = selection.student.as_deref();
    match (&roster, student, output) {
        (Some(roster), Some(id), _) => {
            let author = roster.author_of(id).ok_or_else(|| Failure::Usage(format!("`{id}` is not on the roster")))?;
            student = Some(&author.id);
        }
        (Some(roster), None, folder) => {
            let (folder, sheets) = (folder.unwrap_or(Path::new("sheets")), own_sheets(&course, roster)?);
            create_all(folder, &sheets)?;
            return done(&format!("Wrote {} in {}.", counted(sheets.len(), "sheet"), folder.display()));
        }
        (None, ..) => {}
    }
    let sheet = plain(&blank_sheet(&course, student, |_| None)?).into_owned();
    match output {
        Some(file) => Ok(create_all(Path::new(""), &[(file.to_owned(), sheet.into())])?),
        None => console::emit_text(None, &sheet),
    }
}

fn roster(selection: &Selection) -> Result<Option<Roster>, Failure> {
    Ok(table(selection.roster.as_deref(), Roster::parse)?.map(|roster| roster.contents))
}

/// A sheet for each student or team, named after them.
fn own_sheets(course: &Course, roster: &Roster) -> Result<Files, Failure> {
    let ids = || roster.authors().iter().map(|author| &*author.id);
    let sheet = |(stem, id)| {
        Ok((format!("{stem}.md").into(), plain(&blank_sheet(course, Some(id), |_| None)?).as_bytes().into()))
    };
    file_stems(ids()).zip(ids()).map(sheet).collect()
}

pub(super) fn solutions(Solutions { exercises, student, output }: &Solutions) -> Result<(), Failure> {
    let course = Course::load_all(exercises)?;
    let page = Pages::new(&course).solutions(&Grader::new(&course), student.as_deref(), &workbench::working_for)?;
    console::emit_text(output.as_deref(), &page)
}

/// Loads a course that students are about to see, and warns of what they will not see as it was meant.
pub(super) fn for_students(paths: &[PathBuf]) -> Result<Course, Failure> {
    let course = Course::load_all(paths)?;
    for warning in course.exercises().iter().flat_map(|exercise| course.warnings(exercise)) {
        console::tell(&console::rendered(&std::io::stderr(), |colour| warning.render(colour)));
    }
    Ok(course)
}

fn dependency(folder: &Path, library: &Library) -> Dependency {
    let dependency = Dependency::parse(library.dependency.as_deref());
    if matches!(&dependency, Dependency::Path(path) if Path::new(path).is_relative()) {
        console::warn(&format!("cargo will look for that path starting from {}", folder.display()));
    }
    dependency
}

fn done(message: &str) -> Result<(), Failure> {
    console::print(&format!("{}\n", plain(message)))
}
