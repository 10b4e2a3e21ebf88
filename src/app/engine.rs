//! The grader as WebAssembly. A packaged program holds it. Any other builds it once, in the user's cache, from the source
//! that it holds.
//!
//! Its file is named by a hash of that source, so a page never gets the grader of another version.

use std::env;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use etcetera::BaseStrategy;
use flate2::Compression;
use flate2::write::GzEncoder;
use sha2::{Digest, Sha256};

use crate::app::load::{create_all, write_atomically};
use crate::app::scaffold::{self, Files};
use crate::course::LoadError;

const TARGET: &str = "wasm32-unknown-unknown";
/// A deep stack, and a smaller page for students to download.
const FLAGS: [&str; 3] =
    ["-Clink-arg=-zstack-size=33554432", "-Clink-arg=--compress-relocations", "-Cllvm-args=-inline-threshold=75"];
/// The file that `BOUTON_ENGINE` named when this program was built, if any.
static PACKAGED: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/engine.rs"));

#[derive(Debug, thiserror::Error)]
pub(crate) enum EngineError {
    #[error("the workbook's grader is built once from source, which needs Rust; install it from https://rustup.rs")]
    NoRust,
    #[error("the workbook's grader needs Rust's WebAssembly target; add it with `rustup target add {TARGET}`")]
    NoTarget,
    #[error("cargo could not build the workbook's grader in {}; its messages are above", .0.display())]
    Build(PathBuf),
    #[error("there is no home folder to keep the workbook's grader in; name a folder in BOUTON_CACHE")]
    NoCache,
    #[error("the workbook's grader cannot be kept in {}: {}; name another folder in BOUTON_CACHE", .0.display(), .1)]
    Cache(PathBuf, io::Error),
    #[error(transparent)]
    Load(#[from] LoadError),
}

/// The gzipped grader. `announce` is called before a build, which takes minutes.
pub(crate) fn gzipped(announce: impl FnOnce(&Path)) -> Result<Vec<u8>, EngineError> {
    let files = scaffold::engine_crate();
    let name = file_name(&files);
    if let Some((_, engine)) = PACKAGED.iter().find(|(path, _)| path.ends_with(&name)) {
        return Ok(engine.to_vec());
    }
    let file = cached(announce)?;
    fs::read(&file).map_err(|error| EngineError::Cache(file, error))
}

/// The grader's file in the cache, which is built if it is not there.
pub(crate) fn cached(announce: impl FnOnce(&Path)) -> Result<PathBuf, EngineError> {
    let (files, cache) = (scaffold::engine_crate(), cache()?);
    let file = cache.join(file_name(&files));
    if file.is_file() {
        return Ok(file);
    }
    let in_cache = |error| EngineError::Cache(cache.clone(), error);
    fs::create_dir_all(&cache).map_err(in_cache)?;
    check_toolchain(&cache)?;
    // Two builds at once would share one folder.
    let lock = File::create(cache.join("build.lock")).map_err(in_cache)?;
    lock.lock().map_err(in_cache)?;
    if !file.is_file() {
        announce(&cache);
        let gzipped = gzip(&build(&files, &cache)?).map_err(in_cache)?;
        write_atomically(&file, |out| out.write_all(&gzipped))?;
    }
    Ok(file)
}

fn file_name(files: &Files) -> String {
    let mut hash = Sha256::new();
    for (path, contents) in files {
        hash.update(format!("{} {}\n", path.to_string_lossy().replace('\\', "/"), contents.len()));
        hash.update(contents);
    }
    let digits: String = hash.finalize()[..8].iter().map(|byte| format!("{byte:02x}")).collect();
    format!("engine-{digits}.wasm.gz")
}

fn cache() -> Result<PathBuf, EngineError> {
    match env::var_os("BOUTON_CACHE").filter(|folder| !folder.is_empty()) {
        Some(folder) => std::path::absolute(&folder).map_err(|error| EngineError::Cache(folder.into(), error)),
        None => Ok(etcetera::choose_base_strategy().or(Err(EngineError::NoCache))?.cache_dir().join("bouton")),
    }
}

/// The folder matters, since rustup may choose a toolchain by it.
fn check_toolchain(cache: &Path) -> Result<(), EngineError> {
    let asked =
        Command::new("rustc").current_dir(cache).args(["--print", "target-libdir", "--target", TARGET]).output();
    let answer = asked.ok().filter(|answer| answer.status.success()).ok_or(EngineError::NoRust)?;
    let is_installed = Path::new(String::from_utf8_lossy(&answer.stdout).trim()).is_dir();
    is_installed.then_some(()).ok_or(EngineError::NoTarget)
}

/// The source is written afresh, but what cargo has built stays, so after an upgrade only bouton is built again.
fn build(files: &Files, cache: &Path) -> Result<Vec<u8>, EngineError> {
    let folder = cache.join("engine-source");
    if folder.exists() {
        fs::remove_dir_all(&folder).map_err(|error| EngineError::Cache(folder.clone(), error))?;
    }
    create_all(&folder, files)?;
    let mut cargo = Command::new("cargo");
    cargo.current_dir(&folder).stdin(Stdio::null());
    cargo.args(["build", "--release", "--target", TARGET, "--target-dir", "../engine-target"]);
    // These flags replace any that are meant for this machine. They also keep the user's folders out of the page.
    let home = env::home_dir().map(|home| format!("--remap-path-prefix={}=~", home.display()));
    let flags = FLAGS.map(String::from).into_iter().chain(home);
    cargo.env("CARGO_ENCODED_RUSTFLAGS", flags.collect::<Vec<_>>().join("\x1f"));
    if !cargo.status().or(Err(EngineError::NoRust))?.success() {
        return Err(EngineError::Build(folder));
    }
    let built = cache.join("engine-target").join(TARGET).join("release/bouton_engine.wasm");
    fs::read(&built).map_err(|error| EngineError::Cache(built, error))
}

fn gzip(bytes: &[u8]) -> io::Result<Vec<u8>> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
    encoder.write_all(bytes)?;
    encoder.finish()
}
