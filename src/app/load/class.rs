//! Grades a whole class. Each student's results depend on their files alone, and are sorted afterwards, so the output
//! is the same for any number of threads.

use std::num::NonZeroUsize;

use rustc_hash::{FxHashMap, FxHashSet};

use super::identity::{Identities, Identity};
use super::submissions::{Collection, Opened, Submission};
use crate::grading::class::{ReadSheet, Roster, SheetGrader, compare_ids, student_key};
use crate::grading::results::StudentResults;
use crate::output::report::words::named;

const NOTHING: &str = "no answer sheet was handed in";

/// `progress` hears how many of all answers are graded. Files that turn out to be nobody's sheet are added to `skipped`.
pub(crate) fn grade_class(
    grader: &SheetGrader,
    Collection { submissions, skipped }: &mut Collection,
    identities: Identities,
    threads: Option<NonZeroUsize>,
    progress: &(dyn Fn(usize, usize) + Sync),
) -> Vec<StudentResults> {
    let mut all: Vec<(Identity, Submission)> =
        identities.of(submissions).into_iter().zip(submissions.drain(..)).collect();
    let has_sheet = |submission: &Submission| submission.files.first().is_some_and(Opened::is_sheet);
    let key = |identity: &Identity, submission: &Submission| id_of(identity, submission).map(student_key);
    let with_sheets: FxHashSet<_> = all.iter().filter(|it| has_sheet(&it.1)).filter_map(|(a, b)| key(a, b)).collect();
    let strays = all.extract_if(.., |(identity, submission)| {
        let is_plain = submission.files.first().is_some_and(|first| !first.is_sheet() && first.file.upload.is_none());
        let is_unknown = identities.roster.is_some() && identity.given.is_none();
        is_plain && (is_unknown || key(identity, submission).is_some_and(|key| with_sheets.contains(&key)))
    });
    skipped.extend(strays.flat_map(|(_, submission)| submission.files).map(|opened| opened.file.path));

    let (mut sheets, mut abouts) = (Vec::new(), Vec::new());
    for (identity, submission) in all {
        let (about, sheet) = About::new(identity, submission);
        let (given, named) = (about.identity.given.clone(), about.named.clone());
        sheets.extend(sheet.map(|sheet| (sheet, if identities.draw_by_sheet { named } else { given.or(named) })));
        abouts.push(about);
    }
    let mut graded = grader.grade_all(sheets, threads, progress).into_iter();
    let (mut students, mut present) = (Vec::new(), FxHashSet::default());
    for about in abouts {
        let results = about.damage.clone().map_or_else(|| graded.next(), |damage| Some(grader.damaged(damage)));
        present.extend(about.identity.author);
        let author = about.identity.author.zip(identities.roster);
        let results = about.applied_to(results.expect("each sheet was graded"), identities);
        match author {
            Some((place, roster)) => students.extend(for_members(&results, roster, place)),
            None => students.push(results),
        }
    }
    if let Some(roster) = identities.roster.filter(|_| identities.submitter.is_empty()) {
        let absent = StudentResults { is_absent: true, ..grader.damaged(NOTHING.into()) };
        let places = (0..roster.authors().len()).filter(|place| !present.contains(place));
        students.extend(places.flat_map(|place| for_members(&absent, roster, place)));
    }
    students.sort_by_cached_key(|student| (by_number(&student_key(student.id_or_file())), student.source.clone()));
    drop_ambiguous_aliases(&mut students);
    warn_of_shared_ids(&mut students);
    warn_of_shared_draws(&mut students);
    students
}

fn id_of<'a>(identity: &'a Identity, submission: &'a Submission) -> Option<&'a str> {
    identity.given.as_deref().or(submission.files.first().and_then(Opened::named)).or(submission.owner.as_deref())
}

/// What is known of a submission before it is graded.
#[derive(Default)]
struct About {
    identity: Identity,
    named: Option<String>,
    damage: Option<String>,
    /// All of the results that grading does not give.
    known: StudentResults,
}

impl About {
    fn new(identity: Identity, submission: Submission) -> (About, Option<ReadSheet>) {
        let mut known =
            StudentResults { student: id_of(&identity, &submission).map(str::to_owned), ..Default::default() };
        let mut files = submission.files.into_iter();
        let Some(chosen) = files.next() else {
            return (About { identity, named: None, damage: Some(NOTHING.into()), known }, None);
        };
        let others: Vec<Opened> =
            files.filter(|other| other.file.could_hold_answers() && !other.file.stem().is_empty()).collect();
        if let Some(fuller) = others.iter().find(|other| is_a_rival(other, &chosen)) {
            known.put_in_doubt(format!(
                "{} was graded, but {} has other work; remove one",
                chosen.file.path, fuller.file.path
            ));
        } else if !others.is_empty() {
            let paths: Vec<&str> = others.iter().map(|other| &*other.file.path).collect();
            known.warnings.push(format!("only {} was graded, not {}", chosen.file.path, named(&paths)));
        }
        identity.doubt.iter().for_each(|doubt| known.put_in_doubt(doubt.clone()));
        let (named, Opened { file, read }) = (chosen.named().map(str::to_owned), chosen);
        known.late = file.upload.as_ref().is_some_and(|upload| upload.late);
        known.sender = file.upload.map(|upload| upload.sender);
        known.name = known.sender.as_ref().map(|sender| sender.name.clone());
        // A marks file may date from before the roster was used.
        known.alias = known.sender.as_ref().map(|sender| sender.id.clone()).or(named.clone()).or(submission.owner);
        let damage = read.as_ref().err().map(|error| format!("{}: {error}", file.path));
        known.source = file.path;
        (About { identity, named, damage, known }, read.ok())
    }

    fn applied_to(self, graded: StudentResults, identities: Identities) -> StudentResults {
        let About { identity, named, known, .. } = self;
        let StudentResults { drawn_for, is_drawn, damage, results, mut warnings, .. } = graded;
        warnings.extend_from_slice(&known.warnings);
        let mut student = StudentResults { drawn_for, is_drawn, damage, results, warnings, ..known };
        student.name = student.name.filter(|_| identities.submitter.is_empty());
        let is_on_roster =
            |id: &&str| identities.roster.zip(identity.author).is_some_and(|(it, place)| it.named_in(id) == [place]);
        compare_ids(named.as_deref().filter(|id| !is_on_roster(id)), identity.given.as_deref(), &mut student);
        student
    }
}

/// Whether another file, which is no earlier copy of the graded one, is under another id or has an answer that it lacks.
fn is_a_rival(other: &Opened, chosen: &Opened) -> bool {
    let (Ok(theirs), Ok(ours)) = (&other.read, &chosen.read) else { return false };
    let answers = theirs.entries.iter().zip(&ours.entries);
    let mut answers = answers.filter_map(|(theirs, ours)| Some((theirs.text()?, ours.text())));
    let [their_id, our_id] = [other, chosen].map(|it| it.named().map(student_key));
    let is_earlier_copy = other.copy().0 == chosen.copy().0
        && other.version() < chosen.version()
        && (chosen.file.upload.is_some() || their_id == our_id)
        && answers.clone().any(|(_, ours)| ours.is_some());
    let is_anothers = their_id.zip(our_id).is_some_and(|(a, b)| a != b);
    !is_earlier_copy && answers.any(|(theirs, ours)| is_anothers || ours != Some(theirs))
}

/// The same results for each member of a team, or for the one student.
fn for_members(results: &StudentResults, roster: &Roster, place: usize) -> Vec<StudentResults> {
    let author = &roster.authors()[place];
    let members = author.members.iter().map(|person| StudentResults {
        student: Some(person.id.clone()),
        name: person.name.clone().or(results.name.clone().filter(|_| !author.is_team)),
        email: person.email.clone(),
        team: author.is_team.then(|| author.id.clone()),
        // The platform's id is that of one member or of their group, and would send all their marks to one place.
        sender: results.sender.clone().filter(|_| !author.is_team),
        ..results.clone()
    });
    members.collect()
}

/// Sorts `s9` before `s10`.
fn by_number(id: &str) -> (String, usize, String) {
    let letters = id.trim_end_matches(|c: char| c.is_ascii_digit());
    (letters.to_owned(), id.len(), id.to_owned())
}

/// An alias must stand for one sheet, and be nobody's id or team.
fn drop_ambiguous_aliases(students: &mut [StudentResults]) {
    let ids = students.iter().flat_map(|student| [student.id_or_file(), student.marked_as()]);
    let mut taken: FxHashSet<String> = ids.map(student_key).collect();
    let mut sources = FxHashMap::default();
    for student in students.iter() {
        let alias = student.alias.as_deref().map(student_key);
        taken.extend(alias.filter(|it| *sources.entry(it.clone()).or_insert(&student.source) != &student.source));
    }
    for student in students {
        student.alias.take_if(|alias| taken.contains(&student_key(alias)));
    }
}

fn warn_of_shared_ids(students: &mut [StudentResults]) {
    let same = |a: &StudentResults, b: &StudentResults| student_key(a.id_or_file()) == student_key(b.id_or_file());
    for sharing in students.chunk_by_mut(same).filter(|sharing| sharing.len() > 1) {
        let files = named(&sharing.iter().map(|student| student.source.clone()).collect::<Vec<_>>());
        for student in sharing {
            student.warnings.push(format!("several sheets have the id `{}`: {files}", student.id_or_file()));
        }
    }
}

fn warn_of_shared_draws(students: &mut [StudentResults]) {
    let draw = |student: &StudentResults| student.drawn_for.as_deref().filter(|_| student.is_drawn).map(student_key);
    let mut authors: FxHashMap<_, FxHashSet<String>> = FxHashMap::default();
    for student in students.iter() {
        authors.entry(draw(student)).or_default().insert(student_key(student.marked_as()));
    }
    for student in students {
        if let Some(id) = draw(student).filter(|_| authors[&draw(student)].len() > 1) {
            student.warnings.push(format!("another student's numbers are drawn under the same id, `{id}`"));
        }
    }
}
