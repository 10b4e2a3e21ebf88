//! A course: its exercises in teaching order, and what `course.yaml` gives them all.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};

use super::diagnostic::suggest;
use super::draws::Draws;
use super::file::CourseFile;
use super::handout::Recipient;
use super::pictures::Pictures;
use super::proofs;
use super::reader::{Reader, optional};
use super::{Conventions, Diagnostic, Exercise, LoadError, Part, Rules, Severity, Source, Text, yaml};
use crate::language::syntax::characters::capitalised;
use crate::language::syntax::nearest;
use crate::language::value::Outcome;
use crate::logic::proof::Steps;
use crate::meter::on_deep_stack;

/// Exercises that have been read and validated.
///
/// ```
/// use bouton::{Course, Kind, Source};
///
/// let text = "title: Three heaps\nask: outcome\nposition: Nim(1, 2, 3)";
/// let course = Course::from_sources("exercises", vec![Source::new("exercises/nim/three.yaml", text)])?;
/// assert_eq!(course.exercises()[0].chapter(), Some("nim"));
/// assert_eq!(course.part("three").map(|part| part.kind()), Some(Kind::Outcome));
/// # Ok::<(), bouton::LoadError>(())
/// ```
#[derive(Debug)]
pub struct Course {
    shared: Shared,
    exercises: Vec<Exercise>,
    pictures: Pictures,
    /// The places of each part and its exercise, by its id in lower case.
    ids: FxHashMap<String, (usize, usize)>,
    /// Whether it was read with only some of the exercises that `course.yaml` is for.
    pub(crate) is_excerpt: bool,
}

/// `course.yaml`, read.
#[derive(Debug)]
pub(super) struct Shared {
    source: Option<Source>,
    pub file: CourseFile,
    pub rules: Rules,
    pub conventions: Conventions,
    pub steps: Steps,
}

impl Shared {
    fn read(source: Option<Source>) -> Result<Shared, LoadError> {
        let Some(source) = source else {
            let (file, rules, conventions, steps) = Default::default();
            return Ok(Shared { source: None, file, rules, conventions, steps });
        };
        let file = yaml::read_course(&source)?;
        let (rules, conventions, steps) = Reader::run(&source, |reader| {
            let steps = proofs::steps(reader, &file.steps, Steps::default());
            let convention = optional(&file.winning_position, |scalar| convention(reader, scalar));
            let named = Conventions::default().with_players(reader, &file.players);
            let rules = Rules::default().extended(reader, &file.rules)?;
            Some((rules, Conventions { winning_means: convention?.unwrap_or(Outcome::Winning), ..named? }, steps?))
        })?;
        Ok(Shared { source: Some(source), file, rules, conventions, steps })
    }

    /// Applies `order` within each folder. It may name exercises that were not asked for.
    fn put_in_order(&self, sources: &mut [Source]) {
        let ids = self.file.order.iter().map(|id| id.trimmed().to_lowercase());
        let places: FxHashMap<String, usize> = ids.zip(0..).collect();
        let place = |source: &Source| places.get(&source.path().file_stem()?.to_string_lossy().to_lowercase()).copied();
        for chapter in sources.chunk_by_mut(|a, b| a.path().parent() == b.path().parent()) {
            chapter.sort_by_cached_key(|source| place(source).unwrap_or(usize::MAX));
        }
    }
}

fn convention(reader: &mut Reader, scalar: &Text) -> Option<Outcome> {
    match scalar.trimmed().to_lowercase().as_str() {
        "mover-wins" => Some(Outcome::Winning),
        "mover-loses" => Some(Outcome::Losing),
        other => {
            let help = suggest(other, ["mover-wins", "mover-loses"]);
            reader.fail(scalar.span, format!("unknown convention `{other}`"), help)
        }
    }
}

impl Course {
    /// Reads exercises from memory. A source called `course.yaml` holds what they share, each other file's stem
    /// is its id, and its folder below `root` is its chapter. A source whose text is a `data:image/…` address is a
    /// picture, which prompts refer to by its path.
    ///
    /// # Errors
    ///
    /// Every fault in every file, or that there is no exercise.
    pub fn from_sources(root: impl AsRef<Path>, sources: Vec<Source>) -> Result<Course, LoadError> {
        on_deep_stack(|| Course::read(root.as_ref(), sources))
    }

    fn read(root: &Path, mut sources: Vec<Source>) -> Result<Course, LoadError> {
        let mut pictures = Pictures::default();
        sources.extract_if(.., |source| source.is_picture()).for_each(|picture| pictures.add(picture));
        sources.sort_by(|a, b| teaching_order(a.path(), b.path()));
        sources.dedup_by(|a, b| a.path() == b.path());
        let (mut course_files, mut sources): (Vec<_>, Vec<_>) = sources.into_iter().partition(Source::is_course_file);
        if let [first, second, ..] = &course_files[..] {
            let message = format!("a course has one course file, and this one also has {}", first.path().display());
            return Err(Diagnostic::about(second.path(), message).with_help("merge them, or name one course").into());
        }
        let shared = Shared::read(course_files.pop())?;
        if sources.is_empty() {
            let help = "an exercise is a file that ends in .yaml; `bouton new FILE --ask KIND` writes one";
            return Err(Diagnostic::about(root, "there are no exercises here").with_help(help).into());
        }
        shared.put_in_order(&mut sources);
        let mut course =
            Course { shared, exercises: Vec::new(), pictures, ids: FxHashMap::default(), is_excerpt: false };
        let (mut faults, mut stems) = (Vec::new(), FxHashMap::default());
        for source in sources {
            match Exercise::read(root, source, &course.shared, &course.exercises) {
                Ok(exercise) => match stems.insert(exercise.id().to_lowercase(), exercise.path().to_owned()) {
                    Some(other) => {
                        faults.push(repeated_id(exercise.id(), &other, |it| Diagnostic::about(exercise.path(), it)))
                    }
                    None => faults.extend(course.add(exercise)),
                },
                Err(error) => faults.extend_from_slice(error.diagnostics()),
            }
        }
        LoadError::unless_empty(faults).map(|()| course)
    }

    /// Adds an exercise, and gives the first of its ids that was taken already.
    fn add(&mut self, exercise: Exercise) -> Option<Diagnostic> {
        self.exercises.push(exercise);
        let exercise = self.exercises.last()?;
        exercise.parts().iter().find_map(|part| {
            let (other, _) = self.ids.insert(part.id().to_lowercase(), (part.exercise, part.index()))?;
            let here = |message| Diagnostic::at(exercise.file(), part.span, message);
            Some(repeated_id(part.id(), self.exercises[other].path(), here))
        })
    }

    /// The title in `course.yaml`.
    pub fn title(&self) -> Option<&str> {
        self.shared.file.title.as_ref().map(Text::trimmed)
    }

    /// The heading of an exercise's chapter.
    pub(crate) fn chapter_title(&self, exercise: &Exercise) -> Option<String> {
        let folder = exercise.chapter()?;
        let given = self.shared.file.chapters.0.iter().find(|(key, _)| folder_of(key) == folder);
        Some(given.map_or_else(|| folder_title(folder), |(_, title)| title.trimmed().into()))
    }

    /// What tells this course's draws from another's.
    pub(crate) fn seed(&self) -> &str {
        self.shared.file.seed.as_ref().map_or("", Text::trimmed)
    }

    /// The exercises, ordered by their paths with numbers compared by value, and within a chapter by any `order`.
    pub fn exercises(&self) -> &[Exercise] {
        &self.exercises
    }

    /// The parts of all exercises, in order.
    pub fn parts(&self) -> impl Iterator<Item = &Part> {
        self.exercises.iter().flat_map(Exercise::parts)
    }

    /// The part with this id, in any letter case.
    pub fn part(&self, id: &str) -> Option<&Part> {
        self.ids.get(&id.to_lowercase()).map(|&(exercise, part)| &self.exercises[exercise].parts()[part])
    }

    pub(crate) fn exercise_of(&self, part: &Part) -> &Exercise {
        &self.exercises[part.exercise]
    }

    pub(crate) fn add_picture(&mut self, picture: Source) {
        self.pictures.add(picture);
    }

    /// One of an exercise's texts, with each picture as a `data:` address, or in words if it is missing.
    pub(crate) fn with_pictures<'t>(&self, exercise: &Exercise, markdown: &'t str) -> Cow<'t, str> {
        self.pictures.embedded(exercise, markdown)
    }

    /// Where students will not see an exercise as its author meant.
    pub(crate) fn warnings(&self, exercise: &Exercise) -> Vec<Diagnostic> {
        [exercise.warnings.clone(), self.pictures.missing(exercise)].concat()
    }

    /// A warning for each entry of `order` and `chapters` that names nothing, and so has no effect.
    pub(crate) fn stray_names(&self) -> Vec<Diagnostic> {
        let (Some(source), false) = (&self.shared.source, self.is_excerpt) else { return Vec::new() };
        let warning = |entry: &Text, what: &str, known: &[&str], advice: &str| {
            let help = nearest(entry.trimmed(), known.iter().copied()).map(|name| format!("did you mean `{name}`?"));
            Diagnostic::at(source, entry.span, format!("there is no {what} `{}`", entry.trimmed()))
                .with_help(help.as_deref().unwrap_or(advice))
                .with_severity(Severity::Warning)
        };
        let ids: Vec<&str> = self.exercises.iter().map(Exercise::id).collect();
        let folders: Vec<&str> = self.exercises.iter().filter_map(Exercise::chapter).collect();
        let lowered: FxHashSet<String> = ids.iter().map(|id| id.to_lowercase()).collect();
        let CourseFile { chapters, order, .. } = &self.shared.file;
        let chapters = chapters.0.iter().map(|(key, _)| key).filter(|key| !folders.contains(&folder_of(key)));
        let order = order.iter().filter(|id| !lowered.contains(&id.trimmed().to_lowercase()));
        (chapters.map(|key| warning(key, "chapter", &folders, "name a folder of exercises, by its path from here")))
            .chain(order.map(|id| warning(id, "exercise", &ids, "name an exercise's file, without folder or `.yaml`")))
            .collect()
    }

    /// `course.yaml` and its games, if there is such a file.
    pub(crate) fn shared_games(&self) -> Option<super::Games<'_>> {
        let Shared { source, file, rules, .. } = &self.shared;
        Some(super::Games { source: source.as_ref()?, file: &file.rules, rules })
    }

    /// A copy of each file, by its path below the root: no solutions, wrong answers, properties or
    /// comments, and for students no `losing:` lines. The pictures of prompts and hints follow, as addresses.
    pub(crate) fn handout(&self, recipient: Recipient) -> Vec<(PathBuf, String)> {
        let shared = self.shared.source.as_ref().map(|_| yaml::write(&self.shared.file.copy(recipient)));
        let exercises = self.exercises.iter().map(|exercise| exercise.copy(recipient));
        shared
            .map(|text| ("course.yaml".into(), text))
            .into_iter()
            .chain(exercises)
            .chain(self.pictures.copies(&self.exercises))
            .collect()
    }
}

/// The folder that a key of `chapters` names.
fn folder_of(key: &Text) -> &str {
    key.trimmed().trim_end_matches('/')
}

/// A folder's name as a heading: `02-grundy-values` is `Grundy values`.
fn folder_title(folder: &str) -> String {
    let title = |name: &str| {
        let unnumbered = name.trim_start_matches(|c: char| c.is_ascii_digit()).strip_prefix(['-', '_', ' ', '.']);
        capitalised(unnumbered.unwrap_or(name).replace(['-', '_'], " ").trim())
    };
    folder.split('/').map(title).collect::<Vec<_>>().join(": ")
}

fn repeated_id(id: &str, other: &Path, place: impl FnOnce(String) -> Diagnostic) -> Diagnostic {
    place(format!("the id `{id}` is already taken, in {}", other.display()))
        .with_help("rename one of them: ids ignore folders and letter case")
}

impl Rules {
    /// The games and definitions of an exercise or course file, under the first draw of any parameters.
    pub fn from_sources(source: Source, course: Option<Source>) -> Result<Rules, LoadError> {
        on_deep_stack(|| {
            if source.is_course_file() {
                return Ok(Shared::read(Some(source))?.rules);
            }
            let shared = Shared::read(course)?;
            match yaml::read_exercise(&source) {
                Ok(file) => {
                    let draws = Draws::read(&source, &file, &shared.rules)?;
                    Reader::run(&source, |reader| {
                        file.rules.refuse_hiding(reader, &shared.file.rules);
                        draws.rules(reader, &file, &draws.combinations[0])
                    })
                }
                // A file of nothing but rules needs no title.
                Err(error) => {
                    let file = yaml::read_course(&source).map_err(|_| error)?;
                    Reader::run(&source, |reader| {
                        file.rules.refuse_hiding(reader, &shared.file.rules);
                        shared.rules.extended(reader, &file.rules)
                    })
                }
            }
        })
    }
}

/// Orders paths folder by folder, with `2-nim` before `10-chomp`.
fn teaching_order(a: &Path, b: &Path) -> Ordering {
    let key = |path: &Path| -> Vec<Vec<(usize, Vec<u8>)>> {
        let runs = |name: &std::ffi::OsStr| {
            let runs = name.as_encoded_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
            let weighed = runs.map(|run| match run.iter().position(|digit| *digit != b'0').unwrap_or(run.len()) {
                zeros if run[0].is_ascii_digit() => (run.len() - zeros, run[zeros..].to_vec()),
                _ => (usize::MAX, run.to_ascii_lowercase()),
            });
            weighed.collect()
        };
        path.with_extension("").iter().map(runs).collect()
    };
    key(a).cmp(&key(b)).then_with(|| a.cmp(b))
}
