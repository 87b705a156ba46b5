//! Zip files. Only the index is kept; a member is inflated when it is read, and never past the size limit.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::io::{BufReader, Cursor, Read, Seek};
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use unicode_normalization::UnicodeNormalization;
use zip::read::{Config, OwnedZipFileEntry, ZipReadOptions};
use zip::result::ZipError;
use zip::unstable::read::ZipIterable;

use super::file::unreadable;
use super::path::{is_plain_name, numbered};
use super::{File, ReadError};
use crate::source::Diagnostic;

/// For a zip inside a zip, whose index costs memory while its size on disk can be next to nothing.
const MAX_NESTED_MEMBERS: usize = 20_000;
const INDEX_RECORD_MARK: &[u8] = b"PK\x01\x02";

trait Source: Read + Seek + Send {}
impl<T: Read + Seek + Send> Source for T {}

struct Archive {
    origin: String,
    source: Mutex<Box<dyn Source>>,
}

pub(super) struct Member {
    archive: Arc<Archive>,
    entry: Box<OwnedZipFileEntry>,
}

/// Each member by its path. A path that ends in `/` only marks a folder.
pub(super) type Index = BTreeMap<String, Member>;

pub(super) fn open(path: &Path) -> Result<Index, Diagnostic> {
    let origin = path.display().to_string();
    let file = std::fs::File::open(path).map_err(|error| unreadable(&origin, &error))?;
    index(origin, Box::new(BufReader::new(file)))
}

pub(super) fn from_file(file: File) -> Result<Index, Diagnostic> {
    if memchr::memmem::find_iter(&file.bytes, INDEX_RECORD_MARK).count() > MAX_NESTED_MEMBERS {
        let message = format!("{} holds more than the limit of {MAX_NESTED_MEMBERS} files", file.origin);
        return Err(Diagnostic::input(message));
    }
    index(file.origin, Box::new(Cursor::new(Arc::unwrap_or_clone(file.bytes))))
}

/// No member is lost, and none takes another's place: one whose path is not its own gets a number.
fn index(origin: String, mut source: Box<dyn Source>) -> Result<Index, Diagnostic> {
    // `ZipArchive` would keep only the last of the members that share a name.
    let entries: Vec<OwnedZipFileEntry> = ZipIterable::try_new(&mut source, Config::default())
        .and_then(|mut zip| zip.files()?.map(|entry| entry.map(Into::into)).collect())
        .map_err(|error| damaged(&origin, &error))?;
    let archive = Arc::new(Archive { origin, source: Mutex::new(source) });
    let mut members: Vec<_> = entries.into_iter().map(|entry| (place_of(&entry), Box::new(entry))).collect();
    members.retain(|((path, _), _)| !path.is_empty());
    members.sort_by_key(|((_, is_from_outside), _)| *is_from_outside);

    let folder_of = |path: &str| path.rsplit_once('/').map(|(folder, _)| folder.to_owned());
    let own_files = members.iter().map(|(place, _)| place).filter(|(path, outside)| !outside && !path.ends_with('/'));
    let occupied: HashSet<String> = own_files.filter_map(|(path, _)| folder_of(path)).collect();
    let mut paths: Vec<String> = members.iter().map(|((path, _), _)| path.clone()).collect();
    paths.sort_unstable();
    let is_folder = |path: &str| {
        let prefix = format!("{path}/");
        paths.get(paths.partition_point(|other| *other < prefix)).is_some_and(|next| next.starts_with(&prefix))
    };

    let (mut index, mut repeats) = (Index::new(), HashMap::new());
    for ((wanted, is_from_outside), entry) in members {
        let intrudes = is_from_outside && folder_of(&wanted).is_some_and(|folder| occupied.contains(&folder));
        let mut path = wanted.clone();
        while !path.ends_with('/') && (index.contains_key(&path) || is_folder(&path) || (intrudes && path == wanted)) {
            path = numbered(&wanted, *repeats.entry(wanted.clone()).and_modify(|count| *count += 1).or_insert(2));
        }
        index.insert(path, Member { archive: Arc::clone(&archive), entry });
    }
    Ok(index)
}

/// A path that stays in the folder that it starts in, and whether the name began with `/` or `..`.
fn place_of(entry: &OwnedZipFileEntry) -> (String, bool) {
    // Many tools write UTF-8 without saying so. Windows writes `\`, and macOS writes accents apart from letters.
    let name = str::from_utf8(entry.name_raw()).map(Into::into).or_else(|_| entry.name());
    let name = name.unwrap_or_else(|_| String::from_utf8_lossy(entry.name_raw()));
    let name: String = name.replace('\\', "/").nfc().collect();
    let mut parts = name.split('/').filter(|part| !matches!(*part, "" | ".")).peekable();
    let is_from_outside = name.starts_with('/') || parts.peek() == Some(&"..");
    let harmless = |part: &str| match is_plain_name(part) {
        true => part.to_owned(),
        false => format!("({})", part.replace([':', '\0'], "_")),
    };
    let path = parts.skip_while(|part| *part == "..").map(harmless).collect::<Vec<_>>().join("/");
    (if name.ends_with('/') && !path.is_empty() { path + "/" } else { path }, is_from_outside)
}

impl Member {
    pub fn read(&self, path: &str, limit: u64) -> Result<File, ReadError> {
        if self.entry.is_symlink() {
            return Err(ReadError::Denied);
        }
        let origin = format!("{}/{path}", self.archive.origin);
        let mut source = self.archive.source.lock().unwrap_or_else(PoisonError::into_inner);
        let member = (*self.entry).as_ref().with_reader(&mut *source, ZipReadOptions::new());
        let member = member.map_err(|error| damaged(&origin, &error))?;
        Ok(File::from_reader(origin, member, self.entry.size(), limit)?)
    }
}

fn damaged(origin: &str, error: &ZipError) -> Diagnostic {
    let cause = match error {
        ZipError::InvalidArchive(_) => "it is cut off, damaged or not a zip".into(),
        other => other.to_string(),
    };
    Diagnostic::input(format!("cannot unzip {origin}: {cause}"))
        .help("Download it again, or unzip it yourself and use the folder.")
}
