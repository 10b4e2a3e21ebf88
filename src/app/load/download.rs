//! Lists the files in sheets, folders and archives. Only names are kept here, and no path is ever guessed at.

use std::fs::File;
use std::io::{BufReader, Cursor};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use super::archive::Archive;
use super::platform::{Upload, uploads};
use super::{FileError, extension, is_archive, is_html, read_file, walk};
use crate::answers::sheet::{DecodeError, MAX_FILE_BYTES, Sheet};
use crate::course::LoadError;
use crate::output::report::own;

const TEXT: [&str; 8] = ["md", "markdown", "txt", "text", "html", "htm", "rmd", "qmd"];
/// What students hand in instead of text. They are listed with the reason, not passed over.
const DOCUMENTS: [&str; 13] =
    ["", "docx", "doc", "odt", "pages", "pdf", "rtf", "tex", "png", "jpg", "jpeg", "heic", "zip"];
/// The rest of a handout, and what tools leave behind.
const CLUTTER: [&str; 7] = ["__macosx", "target", "vendor", "snapshots", "exercises.html", "thumbs.db", "desktop.ini"];
/// Limits on an archive that one student hands in, which is unpacked again for each sheet in it.
const MAX_INNER_BYTES: u64 = 64 << 20;
const MAX_INNER_SHEETS: usize = 50;

/// The files of one folder or archive, or those that were named one by one.
pub(crate) struct Download {
    pub(super) files: Vec<HandedIn>,
    pub(super) is_named_one_by_one: bool,
}

pub(super) struct HandedIn {
    /// The path for people, with `/` between its steps, through any archive.
    pub path: String,
    /// Where in `path` the part below the named folder or archive starts.
    below: usize,
    pub upload: Option<Upload>,
    content: Content,
}

#[derive(Clone)]
enum Content {
    OnDisk(PathBuf),
    Zipped(Arc<Mutex<Archive<BufReader<File>>>>, usize),
    /// An entry of an archive that a student handed in.
    Inner(Box<Content>, usize),
    Damaged(String),
}

impl Content {
    fn read(&self, limit: u64) -> Result<Vec<u8>, FileError> {
        match self {
            Content::OnDisk(path) => read_file(path, limit),
            Content::Zipped(archive, index) => {
                archive.lock().unwrap_or_else(PoisonError::into_inner).read(*index, limit)
            }
            Content::Inner(outer, index) => outer.open_inner()?.read(*index, limit),
            Content::Damaged(reason) => Err(FileError::Damaged(reason.clone())),
        }
    }

    fn open_inner(&self) -> Result<Archive<Cursor<Vec<u8>>>, FileError> {
        let bytes = self.read(MAX_INNER_BYTES)?;
        if bytes.len() as u64 > MAX_INNER_BYTES {
            return Err(DecodeError::TooLarge { limit: MAX_INNER_BYTES }.into());
        }
        Archive::open(Cursor::new(bytes))
    }
}

impl HandedIn {
    fn new(path: String, below: usize, content: Content) -> HandedIn {
        HandedIn { upload: None, path, below, content }
    }

    pub fn sheet(&self) -> Result<Sheet, FileError> {
        let bytes = self.content.read(MAX_FILE_BYTES)?;
        if own::recognise(&bytes).is_some() {
            return Err(FileError::OwnReport);
        }
        Ok(Sheet::decoded(&bytes, is_html(&self.path))?)
    }

    /// The path below the named folder or archive.
    pub fn inner_path(&self) -> &str {
        &self.path[self.below..]
    }

    /// The file's name as the student gave it, without its extension.
    pub fn stem(&self) -> &str {
        let last = self.path.rsplit('/').next().unwrap_or(&self.path);
        let uploaded =
            self.upload.as_ref().map(|upload| &*upload.file).filter(|it| !it.is_empty() && last.ends_with(it));
        stem(uploaded.unwrap_or(last))
    }

    /// Whether the file has the handed-out sheet's name, which says nothing of its owner.
    pub fn has_stock_name(&self) -> bool {
        let name = self.stem().trim_end_matches(|c: char| !c.is_alphabetic());
        let is_copy = name.len() + " (99)".len() >= self.stem().len();
        is_copy && ["answers", "answer", "sheet", "stdin"].contains(&name.to_lowercase().as_str())
    }

    /// Whether it is of a kind that students hand in, readable or not.
    pub fn could_hold_answers(&self) -> bool {
        could_hold_answers(&self.path)
    }

    /// The files in it, if it is a student's archive, or else itself.
    fn unpacked(self) -> Vec<HandedIn> {
        if !is_archive(&self.path) {
            return vec![self];
        }
        let sheets = self.content.open_inner().and_then(|mut archive| {
            archive.files.retain(|(name, _)| !has_clutter(name) && could_hold_answers(name));
            match archive.files.len() {
                0 => Err(FileError::NoSheet),
                1..=MAX_INNER_SHEETS => Ok(archive.files),
                _ => Err(FileError::ArchiveLimit("50 sheets for one student; if it is a whole class, name it itself")),
            }
        });
        let inner = |(name, index)| {
            let content = Content::Inner(Box::new(self.content.clone()), index);
            HandedIn {
                upload: self.upload.clone(),
                ..HandedIn::new(format!("{}/{name}", self.path), self.below, content)
            }
        };
        match sheets {
            Ok(sheets) => sheets.into_iter().map(inner).collect(),
            Err(error) => vec![HandedIn { content: Content::Damaged(error.to_string()), ..self }],
        }
    }
}

fn stem(name: &str) -> &str {
    name.rsplit_once('.').map_or(name, |(stem, _)| stem.strip_suffix(".md").unwrap_or(stem))
}

fn is_clutter(step: &str) -> bool {
    let step = step.to_lowercase();
    let hidden = step.starts_with('.') && !matches!(step.as_str(), "." | "..");
    hidden
        || step.starts_with("~$")
        || step.ends_with('~')
        || CLUTTER.contains(&step.as_str())
        || ["readme", "license"].contains(&stem(&step))
}

fn has_clutter(path: &str) -> bool {
    path.split('/').any(is_clutter)
}

fn could_hold_answers(path: &str) -> bool {
    let extension = extension(path);
    TEXT.contains(&extension.as_str()) || DOCUMENTS.contains(&extension.as_str())
}

/// Lists sheets, folders and zip archives. A file that is named twice is listed once.
pub(crate) fn downloads(inputs: &[PathBuf]) -> Result<Vec<Download>, LoadError> {
    let (mut downloads, mut single, mut seen) = (Vec::new(), Vec::new(), rustc_hash::FxHashSet::default());
    for input in inputs {
        let shown = input.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
        let Some(entries) = entries(input)? else {
            let below = shown.rfind('/').map_or(0, |slash| slash + 1);
            single.push(HandedIn::new(shown, below, Content::OnDisk(input.clone())));
            continue;
        };
        let shown = shown.trim_end_matches('/');
        // A student may upload these by mistake.
        let is_handed_out = |step: &str| ["readme", "exercises"].contains(&&*stem(step).to_lowercase());
        let is_wanted = |name: &str| name.split('/').all(|step| !is_clutter(step) || is_handed_out(step));
        let files = entries.into_iter().filter(|(name, _)| is_wanted(name));
        let files = files.map(|(name, content)| HandedIn::new(format!("{shown}/{name}"), shown.len() + 1, content));
        // Whatever a student sent through a platform counts, so that nobody drops off the list.
        let is_code = |path: &str| ["rs", "toml", "lock", "yaml", "yml"].contains(&extension(path).as_str());
        let counts =
            |file: &HandedIn| file.upload.is_some() || !(has_clutter(file.inner_path()) || is_code(&file.path));
        let files = with_uploads(files.collect()).filter(counts).flat_map(HandedIn::unpacked).collect();
        downloads.push(Download { files, is_named_one_by_one: false });
    }
    downloads.push(Download { files: with_uploads(single).collect(), is_named_one_by_one: true });
    downloads.iter_mut().for_each(|download| download.files.retain(|file| seen.insert(file.path.clone())));
    Ok(downloads)
}

fn with_uploads(files: Vec<HandedIn>) -> impl Iterator<Item = HandedIn> {
    let uploads = uploads(&files.iter().map(HandedIn::inner_path).collect::<Vec<_>>());
    files.into_iter().zip(uploads).map(|(file, upload)| HandedIn { upload, ..file })
}

/// What a folder or an archive holds, by the path below it. A plain file gives `None`.
fn entries(input: &Path) -> Result<Option<Vec<(String, Content)>>, LoadError> {
    if input.metadata().map_err(|error| FileError::from(error).at(input))?.is_dir() {
        let entry = |found: Result<walkdir::DirEntry, walkdir::Error>| {
            let (path, content) = match found {
                Ok(entry) if entry.file_type().is_file() => {
                    (entry.path().to_owned(), Content::OnDisk(entry.into_path()))
                }
                // A student's link could show them another file in their feedback, and a pipe never ends.
                Ok(entry) => (entry.into_path(), Content::Damaged("it is a link or a device, not a file".into())),
                Err(error) if error.depth() == 0 => return Err(FileError::from(std::io::Error::from(error)).at(input)),
                Err(error) => {
                    let reason = error.io_error().map(ToString::to_string).unwrap_or_default();
                    (
                        error.path().unwrap_or(input).join("answers"),
                        Content::Damaged(format!("its folder cannot be read: {reason}")),
                    )
                }
            };
            Ok((
                path.strip_prefix(input).unwrap_or(&path).to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"),
                content,
            ))
        };
        let found = walk(input, |step| is_clutter(step) && !step.contains('.') || step.starts_with('.'));
        return found.map(entry).collect::<Result<_, _>>().map(Some);
    }
    if !is_archive(&input.to_string_lossy()) {
        return Ok(None);
    }
    let open = || Archive::open(BufReader::new(File::open(input)?));
    let mut archive = open().map_err(|error| error.at(input))?;
    let files = std::mem::take(&mut archive.files);
    let archive = Arc::new(Mutex::new(archive));
    Ok(Some(files.into_iter().map(|(name, index)| (name, Content::Zipped(Arc::clone(&archive), index))).collect()))
}
