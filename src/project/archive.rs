//! Zip files. Only the index is kept; a member is inflated when it is read, and never past the size limit.

use std::collections::BTreeMap;
use std::io::{BufReader, Cursor, Read, Seek};
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use unicode_normalization::UnicodeNormalization;
use zip::ZipArchive;
use zip::result::ZipError;

use super::file::unreadable;
use super::layer::{Layer, Stored};
use super::{File, ReadError, path};
use crate::source::Diagnostic;

/// For a zip inside a zip, whose index costs memory while its size on disk can be next to nothing.
const MAX_NESTED_MEMBERS: usize = 20_000;
const INDEX_RECORD_MARK: &[u8] = b"PK\x01\x02";

trait Source: Read + Seek + Send {}
impl<T: Read + Seek + Send> Source for T {}

struct Archive {
    origin: String,
    zip: Mutex<ZipArchive<Box<dyn Source>>>,
}

pub(super) struct Member {
    archive: Arc<Archive>,
    index: usize,
}

pub(super) fn open(path: &Path) -> Result<Layer, Diagnostic> {
    let origin = path.display().to_string();
    let file = std::fs::File::open(path).map_err(|error| unreadable(&origin, &error))?;
    index(origin, Box::new(BufReader::new(file)))
}

pub(super) fn from_file(file: File) -> Result<Layer, Diagnostic> {
    if memchr::memmem::find_iter(&file.bytes, INDEX_RECORD_MARK).count() > MAX_NESTED_MEMBERS {
        let message = format!("{} holds more than the limit of {MAX_NESTED_MEMBERS} files", file.origin);
        return Err(Diagnostic::input(message));
    }
    index(file.origin, Box::new(Cursor::new(Arc::unwrap_or_clone(file.bytes))))
}

/// Members whose names lead outside are left out.
fn index(origin: String, source: Box<dyn Source>) -> Result<Layer, Diagnostic> {
    let zip = ZipArchive::new(source).map_err(|error| damaged(&origin, &error))?;
    let metadata = zip.metadata();
    let archive = Arc::new(Archive { origin, zip: Mutex::new(zip) });
    let mut table = BTreeMap::new();
    for index in 0..metadata.len() {
        let entry = metadata.entry(index).map_err(|error| damaged(&archive.origin, &error))?;
        // Many tools write UTF-8 without saying so. Windows writes `\`, and macOS writes accents apart from letters.
        let name = str::from_utf8(entry.name_raw()).map(Into::into).or_else(|_| entry.name());
        let name = name.unwrap_or_else(|_| String::from_utf8_lossy(entry.name_raw()));
        let name: String = name.replace('\\', "/").nfc().collect();
        let Some(path) = path::normalize(&name).filter(|path| !path.is_empty()) else { continue };
        if name.ends_with('/') {
            table.insert(path + "/", Stored::Folder);
        } else {
            table.insert(path, Stored::Zipped(Member { archive: Arc::clone(&archive), index }));
        }
    }
    Ok(Layer::of_table(table))
}

impl Member {
    pub fn read(&self, path: &str, limit: u64) -> Result<File, ReadError> {
        let origin = format!("{}/{path}", self.archive.origin);
        let mut zip = self.archive.zip.lock().unwrap_or_else(PoisonError::into_inner);
        let member = zip.by_index(self.index).map_err(|error| damaged(&origin, &error))?;
        if member.is_symlink() {
            return Err(ReadError::Denied);
        }
        let size = member.size();
        Ok(File::from_reader(origin, member, size, limit)?)
    }
}

fn damaged(origin: &str, error: &ZipError) -> Diagnostic {
    Diagnostic::input(format!("cannot unzip {origin}: {error}"))
        .help("Download it again, or unzip it yourself and use the folder.")
}
