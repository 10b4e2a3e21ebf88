//! Exercise files, read and validated.
//!
//! Text becomes an outline, the outline a typed file, and the file a [`Drawn`] exercise for each
//! combination of its parameters. Nothing here reads a disk or grades an answer.

mod catalogue;
mod conventions;
mod diagnostic;
mod drawn;
mod draws;
mod edges;
mod file;
mod games;
mod handout;
mod holes;
mod kind;
mod outline;
mod params;
mod part;
mod pictures;
mod private;
mod proofs;
mod question;
mod quoting;
mod ranges;
mod reader;
mod rules;
mod slips;
mod source;
mod template;
#[cfg(test)]
pub(crate) mod tests;
mod yaml;

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use crate::language::term::Span;
use crate::meter::on_deep_stack;
use catalogue::Shared;
use draws::Draws;
use file::{ExerciseFile, RulesFile};
use proofs::{Background, Lemma};
use reader::{Reader, comma_separated};

pub use catalogue::Course;
pub(crate) use conventions::Conventions;
pub use diagnostic::{Diagnostic, LoadError, Severity};
pub(crate) use drawn::{Drawn, DrawnPart, Sample};
pub(crate) use handout::Recipient;
pub use kind::Kind;
pub use part::Part;
pub(crate) use pictures::with_pictures_named;
pub(crate) use private::without_comments;
pub(crate) use proofs::{Footing, ProofKeys, guarded};
pub(crate) use question::Question;
pub(crate) use rules::Rules;
pub use source::Source;
pub(crate) use source::{MAX_FILE_BYTES, Text};
pub(crate) use yaml::{course_schema, exercise_schema};

/// One exercise file.
#[derive(Debug)]
pub struct Exercise {
    id: String,
    chapter: Option<String>,
    source: Source,
    file: ExerciseFile,
    parts: Vec<Part>,
    conventions: Conventions,
    /// Markdown for the moves of each `graph` game.
    edges: Vec<String>,
    background: Background,
    warnings: Vec<Diagnostic>,
    seed: String,
    draws: Draws,
    /// One for each combination of the parameters, read when it is first needed.
    drawn: Vec<OnceLock<Box<Result<Drawn, LoadError>>>>,
}

impl Exercise {
    fn read(root: &Path, source: Source, shared: &Shared, earlier: &[Exercise]) -> Result<Exercise, LoadError> {
        let id = source.path().file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let folder = source.path().strip_prefix(root).ok().and_then(Path::parent).unwrap_or(Path::new(""));
        let folders: Vec<_> = folder.iter().map(|name| name.to_string_lossy()).collect();
        let chapter = Some(folders.join("/")).filter(|chapter| !chapter.is_empty());
        let mut file = yaml::read_exercise(&source)?;
        let warnings = [file.cut_private_text(&source), slips::warnings(&source, &file, &shared.file.rules)].concat();
        let parts = Reader::run(&source, |reader| {
            file.rules.refuse_hiding(reader, &shared.file.rules);
            let conventions = shared.conventions.with_players(reader, &file.players);
            let steps = proofs::steps(reader, &file.top.steps, shared.steps);
            Part::read_all(reader, &file, &id, earlier.len()).zip(conventions.zip(steps))
        });
        let ((parts, (conventions, steps)), draws) = match (parts, Draws::read(&source, &file, &shared.rules)) {
            (Ok(parts), Ok(draws)) => (parts, draws),
            (Err(first), Err(second)) => return Err(first.and(second)),
            (Err(error), _) | (_, Err(error)) => return Err(error),
        };
        let seed = shared.file.seed.as_ref().map_or("", Text::trimmed).into();
        let drawn = draws.combinations.iter().map(|_| OnceLock::new()).collect();
        let edges = edges::listed(&file, &parts, &shared.file.rules);
        let used = Vec::from_iter(file.part_files().flat_map(|(_, keys)| comma_separated(&keys.uses)));
        let lemmas =
            used.iter().filter_map(|(id, _)| earlier.iter().find_map(|other| other.lemma(id, &file))).collect();
        let background = Background { steps, lemmas };
        let exercise =
            Exercise { id, chapter, source, file, parts, conventions, edges, background, warnings, seed, draws, drawn };
        exercise.draw(0)?;
        Ok(exercise)
    }

    /// Its proof part with this id, for use in a later file.
    fn lemma(&self, id: &str, user: &ExerciseFile) -> Option<Lemma> {
        let part = self.parts.iter().find(|part| part.id().eq_ignore_ascii_case(id))?;
        let Question::Proof(keys) = &self.draw(0).ok()?.parts[part.index()].question else { return None };
        Some(Lemma::carried(part.id(), keys, &self.file, user))
    }

    /// The stem of its file.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// Its folder below the course's root, with `/` between folders.
    pub fn chapter(&self) -> Option<&str> {
        self.chapter.as_deref()
    }

    /// What it is called.
    pub fn title(&self) -> &str {
        self.file.title.trimmed()
    }

    /// The credit in its `source` key.
    pub fn source(&self) -> Option<&str> {
        self.file.source.as_ref().map(Text::trimmed)
    }

    /// The file that it was read from.
    pub fn path(&self) -> &Path {
        self.source.path()
    }

    /// Its questions, of which there is at least one.
    pub fn parts(&self) -> &[Part] {
        &self.parts
    }

    pub(crate) fn file(&self) -> &Source {
        &self.source
    }

    pub(crate) fn conventions(&self) -> &Conventions {
        &self.conventions
    }

    pub(crate) fn has_params(&self) -> bool {
        !self.file.params.is_empty()
    }

    /// Whether any of its games has a `losing:` line, which a handout leaves out.
    pub(crate) fn has_losing_line(&self) -> bool {
        self.draw(0).is_ok_and(|drawn| drawn.rules.has_losing_line())
    }

    pub(crate) fn property_count(&self) -> usize {
        self.file.properties.len()
    }

    /// Whether its games or definitions use its parameters.
    pub(crate) fn rules_vary(&self) -> bool {
        self.draws.rules_vary()
    }

    /// How many combinations of its parameters students draw from.
    pub(crate) fn draw_count(&self) -> usize {
        self.drawn.len()
    }

    /// The combination that a student gets.
    pub(crate) fn draw_of(&self, student: Option<&str>) -> usize {
        match self.draw_count() {
            1 => 0,
            count => params::draw_index(&self.seed, &self.id, student.unwrap_or_default(), count),
        }
    }

    pub(crate) fn draw(&self, index: usize) -> Result<&Drawn, LoadError> {
        let read = || {
            let params = &self.draws.combinations[index];
            let drawn = Reader::run(&self.source, |reader| {
                let rules = self.draws.rules(reader, &self.file, params)?;
                Drawn::read(reader, &self.file, &self.parts, rules, &self.edges, &self.background)
            });
            drawn.map_err(|error| if index == 0 { error } else { error.with_params(params) })
        };
        self.drawn[index].get_or_init(|| Box::new(on_deep_stack(read))).as_ref().as_ref().map_err(Clone::clone)
    }

    /// The exercise as a student gets it. It fails only where a text has no value for that student's parameters.
    pub(crate) fn drawn(&self, student: Option<&str>) -> Result<&Drawn, LoadError> {
        self.draw(self.draw_of(student))
    }

    /// The games that it writes out itself, under one draw. Later draws give none unless the rules vary.
    pub(crate) fn games<'a>(&'a self, index: usize, drawn: &'a Drawn) -> Option<Games<'a>> {
        let is_new = !self.file.rules.games.is_empty() && (index == 0 || self.rules_vary());
        is_new.then_some(Games { source: &self.source, file: &self.file.rules, rules: &drawn.rules })
    }

    fn copy(&self, recipient: Recipient) -> (PathBuf, String) {
        let path = Path::new(self.chapter().unwrap_or_default()).join(format!("{}.yaml", self.id));
        (path, yaml::write(&self.file.copy(recipient)))
    }
}

/// The games that one file writes out.
pub(crate) struct Games<'a> {
    pub source: &'a Source,
    file: &'a RulesFile,
    pub rules: &'a Rules,
}

/// A key by which a game says something of itself, which may be false.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GameKey {
    Losing,
    Decreases,
    Unordered,
}

impl std::fmt::Display for GameKey {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

impl Games<'_> {
    pub fn is_empty(&self) -> bool {
        self.file.games.is_empty()
    }

    /// Where a key of a game was written, if the game is this file's own.
    pub fn place(&self, game: &str, key: GameKey) -> Option<Span> {
        let (name, keys) = self.file.games.0.iter().find(|(name, _)| name.trimmed() == game)?;
        let line = match key {
            GameKey::Losing => keys.losing.as_ref(),
            GameKey::Decreases => keys.decreases.as_ref(),
            GameKey::Unordered => None,
        };
        Some(line.unwrap_or(name).span)
    }
}
