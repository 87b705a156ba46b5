//! Files on disk under one folder, with no way out of it.

use std::collections::{HashMap, HashSet};
use std::ffi::{OsStr, OsString};
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use unicode_normalization::UnicodeNormalization;

use super::file::unreadable;
use super::path::numbered;
use super::{File, Kind, ReadError};

pub(super) struct Folder {
    root: PathBuf,
    /// The folders that had to be listed to find a name, so that each is listed once and not for every file.
    listings: Mutex<HashMap<PathBuf, Listing>>,
}

/// The system's name for each of ours, whose accents are joined to their letters.
type Listing = HashMap<String, OsString>;

/// Something in the folder, reached without leaving it.
pub(super) struct Place {
    pub on_disk: PathBuf,
    pub kind: Kind,
    pub is_through_link: bool,
}

impl Folder {
    pub fn new(root: &Path) -> Self {
        Self { root: root.to_owned(), listings: Mutex::default() }
    }

    /// `path` has been normalized.
    pub fn find(&self, path: &str) -> Result<Place, ReadError> {
        let mut place = Place { on_disk: self.root.clone(), kind: Kind::Folder, is_through_link: false };
        for name in path.split('/').filter(|name| !name.is_empty()) {
            let (on_disk, metadata) = self.locate(&place.on_disk, name).ok_or(ReadError::Missing)?;
            let mut metadata = metadata.map_err(|error| match error.kind() {
                ErrorKind::PermissionDenied => unreadable(&on_disk.display().to_string(), &error).into(),
                _ => ReadError::Missing,
            })?;
            if metadata.is_symlink() {
                metadata = self.follow_inside(&on_disk).ok_or(ReadError::Denied)?;
                place.is_through_link = true;
            }
            if !metadata.is_dir() && !metadata.is_file() {
                return Err(ReadError::Denied);
            }
            place.kind = if metadata.is_dir() { Kind::Folder } else { Kind::File };
            place.on_disk = on_disk;
        }
        Ok(place)
    }

    /// Where `name` is, if it is spelled as in a listing. Windows and macOS also open a file in another letter case,
    /// and Windows by a short name such as `PAINTS~1.TOM`, any of which would get past the names that are hidden.
    fn locate(&self, folder: &Path, name: &str) -> Option<(PathBuf, io::Result<fs::Metadata>)> {
        let look = |name: &OsStr| (folder.join(name), fs::symlink_metadata(folder.join(name)));
        let direct = look(name.as_ref());
        let upper = name.to_ascii_uppercase();
        let other = if upper == name { name.to_ascii_lowercase() } else { upper };
        if name.is_ascii() && (direct.1.is_err() || (!name.contains('~') && look(other.as_ref()).1.is_err())) {
            return Some(direct);
        }
        let mut listings = self.listings.lock().unwrap_or_else(PoisonError::into_inner);
        let joined: String = name.nfc().collect();
        // A file that opens and is not listed may be new.
        if listings.get(folder).is_none_or(|listing| !listing.contains_key(&joined) && direct.1.is_ok()) {
            // A folder that cannot be listed is taken at its word.
            let Some(entries) = entries(folder) else { return Some(direct) };
            let listing = entries.into_iter().map(|(ours, theirs, _)| (ours.nfc().collect(), theirs));
            listings.insert(folder.to_owned(), listing.collect());
        }
        listings[folder].get(&joined).map(|theirs| look(theirs))
    }

    fn follow_inside(&self, link: &Path) -> Option<fs::Metadata> {
        let target = link.canonicalize().ok()?;
        target.starts_with(or_current(&self.root).canonicalize().ok()?).then(|| target.metadata().ok())?
    }
}

impl Place {
    pub fn read(&self, limit: u64) -> Result<File, ReadError> {
        match self.kind {
            Kind::File => Ok(File::read_up_to(&self.on_disk, limit)?),
            Kind::Folder => Err(ReadError::IsFolder),
        }
    }

    /// Links and devices are listed as files, so that a walk cannot loop and reading them says what is wrong.
    pub fn list(&self) -> Vec<(String, Kind)> {
        entries(&self.on_disk).into_iter().flatten().map(|(name, _, kind)| (name, kind)).collect()
    }
}

/// Each with our name for it and the system's. Ours is text, and reads like no other in the folder.
fn entries(folder: &Path) -> Option<Vec<(String, OsString, Kind)>> {
    let describe = |entry: fs::DirEntry| {
        let (name, is_folder) = (entry.file_name(), entry.file_type().is_ok_and(|kind| kind.is_dir()));
        (name.to_string_lossy().into_owned(), name, if is_folder { Kind::Folder } else { Kind::File })
    };
    let mut entries: Vec<_> = fs::read_dir(or_current(folder)).ok()?.flatten().map(describe).collect();
    let mut foreign: Vec<_> = entries.iter_mut().filter(|(ours, ..)| !ours.is_ascii()).collect();
    foreign.sort_unstable_by(|one, other| one.1.cmp(&other.1));
    let (mut taken, mut repeats) = (HashSet::<String>::new(), 1);
    for (ours, ..) in foreign {
        while !taken.insert(ours.nfc().collect()) {
            repeats += 1;
            *ours = numbered(ours, repeats);
        }
    }
    Some(entries)
}

/// The parent of a bare file name is the empty path, which the system does not take for the working directory.
pub(super) fn or_current(folder: &Path) -> &Path {
    if folder.as_os_str().is_empty() { Path::new(".") } else { folder }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn other_names_that_a_system_may_open_are_not_the_files_own() {
        let folder = tempfile::tempdir().unwrap();
        for name in ["solution.py", "cafe\u{301}.py", "notes~", "2"] {
            fs::write(folder.path().join(name), "").unwrap();
        }
        for name in ["solution.py", "café.py", "notes~", "2"] {
            assert!(Folder::new(folder.path()).find(name).is_ok(), "{name}");
        }
        for alias in ["SOLUTION.PY", "ſolution.py", "SOLUTI~1.PY", "CAFÉ.py"] {
            assert!(Folder::new(folder.path()).find(alias).is_err(), "{alias}");
        }
    }
}
