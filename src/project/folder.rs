//! Files on disk under one folder, with no way out of it.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

use super::file::unreadable;
use super::{File, Kind, ReadError};

pub(super) struct Folder {
    root: PathBuf,
}

/// Something in the folder, reached without leaving it.
pub(super) struct Place {
    pub on_disk: PathBuf,
    pub kind: Kind,
    pub is_through_link: bool,
}

impl Folder {
    pub fn new(root: &Path) -> Self {
        Self { root: root.to_owned() }
    }

    /// `path` has been normalized.
    pub fn find(&self, path: &str) -> Result<Place, ReadError> {
        let mut place = Place { on_disk: self.root.clone(), kind: Kind::Folder, is_through_link: false };
        for name in path.split('/').filter(|name| !name.is_empty()) {
            let on_disk = place.on_disk.join(name);
            let mut metadata = fs::symlink_metadata(&on_disk).map_err(|error| match error.kind() {
                ErrorKind::PermissionDenied => unreadable(&on_disk.display().to_string(), &error).into(),
                _ => ReadError::Missing,
            })?;
            if !is_spelled_exactly(&place.on_disk, name) {
                return Err(ReadError::Missing);
            }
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
        let describe = |entry: fs::DirEntry| {
            let is_folder = entry.file_type().is_ok_and(|kind| kind.is_dir());
            (entry.file_name().to_string_lossy().into_owned(), if is_folder { Kind::Folder } else { Kind::File })
        };
        fs::read_dir(or_current(&self.on_disk)).into_iter().flatten().flatten().map(describe).collect()
    }
}

/// The parent of a bare file name is the empty path, which the system does not take for the working directory.
pub(super) fn or_current(folder: &Path) -> &Path {
    if folder.as_os_str().is_empty() { Path::new(".") } else { folder }
}

/// Whether `name`, which opens, is spelled as it is on disk. Windows and macOS also open a file in another letter case,
/// and Windows by a short name such as `PAINTS~1.TOM`, any of which would get past the names that are hidden.
fn is_spelled_exactly(folder: &Path, name: &str) -> bool {
    let upper = name.to_ascii_uppercase();
    let other = if upper == name { name.to_ascii_lowercase() } else { upper };
    let may_be_alias = !name.is_ascii() || name.contains('~') || fs::symlink_metadata(folder.join(other)).is_ok();
    !may_be_alias || is_listed(folder, name)
}

/// macOS may list an accent apart from its letter. A folder that cannot be listed is taken at its word.
fn is_listed(folder: &Path, name: &str) -> bool {
    let Ok(entries) = fs::read_dir(or_current(folder)) else { return true };
    entries.flatten().any(|entry| entry.file_name().to_string_lossy().nfc().eq(name.nfc()))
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
            assert!(is_spelled_exactly(folder.path(), name), "{name}");
        }
        for alias in ["SOLUTION.PY", "ſolution.py", "SOLUTI~1.PY", "CAFÉ.py"] {
            assert!(!is_spelled_exactly(folder.path(), alias), "{alias}");
        }
    }
}
