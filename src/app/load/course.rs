//! Finds a course's files. One exercise or chapter is read with the `course.yaml` above it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use base64::prelude::{BASE64_STANDARD, Engine};
use indexmap::IndexMap;

use super::{FileError, extension, files_below, read_file, read_text};
use crate::answers::sheet::MAX_FILE_BYTES;
use crate::course::{Course, Exercise, LoadError, Rules, Source};

const COURSE_FILES: [&str; 2] = ["course.yaml", "course.yml"];
/// How many folders up a course file is looked for.
const MAX_CHAPTER_DEPTH: usize = 4;
const MAX_PICTURE_BYTES: u64 = 8 << 20;

impl Course {
    /// Reads a folder of exercises, or one exercise file, with the `course.yaml` in or above it.
    ///
    /// ```
    /// let course = bouton::Course::load("exercises")?;
    /// assert!(course.parts().count() > 0);
    /// # Ok::<(), bouton::LoadError>(())
    /// ```
    pub fn load(path: impl AsRef<Path>) -> Result<Course, LoadError> {
        Course::load_all(&[path])
    }

    /// Reads several files or folders as one course.
    pub fn load_all(paths: &[impl AsRef<Path>]) -> Result<Course, LoadError> {
        let mut root = None;
        // Keyed by the real path, since a file may be named twice or lie in a folder that is named.
        let mut files = IndexMap::new();
        for path in paths {
            let path = path.as_ref();
            let is_folder = path.metadata().map_err(|error| FileError::from(error).at(path))?.is_dir();
            let folder = if is_folder { path } else { path.parent().unwrap_or(path) };
            let course_file = course_file(folder);
            root.get_or_insert_with(|| course_file.as_deref().and_then(Path::parent).unwrap_or(folder).to_owned());
            let found = if is_folder { exercise_files(path)? } else { vec![path.to_owned()] };
            for file in found.into_iter().chain(course_file) {
                files.entry(file.canonicalize().unwrap_or_else(|_| file.clone())).or_insert(file);
            }
        }
        let sources = files.values().map(|file| source(file)).collect::<Result<_, _>>()?;
        let root = root.unwrap_or_default();
        let mut course = Course::from_sources(&root, sources)?;
        let real = |path: &Path| Path::new(".").join(path).canonicalize().ok();
        course.is_excerpt = paths.iter().all(|path| real(path.as_ref()) != real(&root));
        let pictures: BTreeSet<PathBuf> = course.exercises().iter().flat_map(Exercise::picture_paths).collect();
        pictures.iter().filter_map(|path| picture(path)).for_each(|picture| course.add_picture(picture));
        Ok(course)
    }
}

/// `None` for what no browser could show, which the course then warns of.
fn picture(path: &Path) -> Option<Source> {
    let bytes = path.is_file().then(|| read_file(path, MAX_PICTURE_BYTES))?.ok()?;
    let kind = match infer::get(&bytes).map(|kind| kind.mime_type()) {
        Some(kind @ ("image/png" | "image/jpeg" | "image/gif" | "image/webp")) => kind,
        _ if extension(&path.to_string_lossy()) == "svg" => "image/svg+xml",
        _ => return None,
    };
    let address = || format!("data:{kind};base64,{}", BASE64_STANDARD.encode(&bytes));
    (bytes.len() as u64 <= MAX_PICTURE_BYTES).then(|| Source::new(path, address()))
}

/// The games and definitions of one file, with those of its course.
pub(crate) fn rules(path: &Path) -> Result<Rules, LoadError> {
    let file = source(path)?;
    let course = path.parent().and_then(course_file);
    Rules::from_sources(file, course.as_deref().map(source).transpose()?)
}

fn source(path: &Path) -> Result<Source, LoadError> {
    Ok(Source::new(path, read_text(path, MAX_FILE_BYTES)?))
}

fn exercise_files(folder: &Path) -> Result<Vec<PathBuf>, LoadError> {
    let mut files =
        files_below(folder, |name| name.starts_with('.') || ["__MACOSX", "target", "vendor"].contains(&name))?;
    files.retain(|file| matches!(extension(&file.to_string_lossy()).as_str(), "yaml" | "yml"));
    Ok(files)
}

/// Looks in `folder` and above it, but not above `exercises/` or the top of a project.
fn course_file(folder: &Path) -> Option<PathBuf> {
    let mut folder = folder.to_owned();
    for _ in 0..=MAX_CHAPTER_DEPTH {
        if let Some(file) = COURSE_FILES.iter().map(|name| folder.join(name)).find(|file| file.is_file()) {
            return Some(file);
        }
        let is_top = ["Cargo.toml", ".git"].iter().any(|name| folder.join(name).exists());
        if is_top || folder.join(".").canonicalize().ok()?.ends_with("exercises") {
            return None;
        }
        if folder.file_name().is_none() || !folder.pop() {
            folder.push("..");
        }
    }
    None
}
