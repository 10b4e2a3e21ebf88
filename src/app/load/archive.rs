//! Zip archives, read an entry at a time in memory and within the limits.

use std::io::{Read, Seek};

use zip::ZipArchive;

use super::{FileError, read_past};

const MAX_FILES: usize = 20_000;
const MAX_UNPACKED_BYTES: u64 = 1 << 30;

pub(super) struct Archive<R> {
    zip: ZipArchive<R>,
    /// The path and the index of each file.
    pub files: Vec<(String, usize)>,
}

impl<R: Read + Seek> Archive<R> {
    pub fn open(reader: R) -> Result<Archive<R>, FileError> {
        let zip = ZipArchive::new(reader)?;
        let mut files = Vec::new();
        let mut unpacked = 0_u64;
        for index in 0..zip.len() {
            let entry = zip.by_index_data(index)?;
            if entry.is_dir() {
                continue;
            }
            files.push((entry.name()?.replace('\\', "/"), index));
            unpacked = unpacked.saturating_add(entry.size());
            if files.len() > MAX_FILES {
                return Err(FileError::ArchiveLimit("20,000 files"));
            }
            if unpacked > MAX_UNPACKED_BYTES {
                return Err(FileError::ArchiveLimit("1 GiB unpacked"));
            }
        }
        files.sort();
        Ok(Archive { zip, files })
    }

    /// An entry's bytes, up to one past `limit`. No entry yields more than the size it declared.
    pub fn read(&mut self, index: usize, limit: u64) -> Result<Vec<u8>, FileError> {
        let entry = self.zip.by_index(index)?;
        let declared = entry.size();
        let bytes = read_past(entry, limit.min(declared))?;
        if bytes.len() as u64 > declared {
            return Err(zip::result::ZipError::InvalidArchive("a file is larger than it declares".into()).into());
        }
        Ok(bytes)
    }
}
