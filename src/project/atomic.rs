//! Writing a file whole or not at all.

use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::file::cause;
use super::folder::or_current;
use super::open::is_system_stream;
use crate::interrupt::{Deferral, survive_size_quota};
use crate::source::Diagnostic;

/// A full disk, a read-only folder or Ctrl-C leaves the old file as it was, and nothing else behind.
/// Links are followed, permissions are kept, and devices such as `/dev/stdout` are simply written to.
pub(crate) fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    write(path, bytes).map_err(|error| unwritable(path, &error))
}

/// With those around it, unless it is there.
pub(crate) fn make_folder(path: &Path) -> Result<(), Diagnostic> {
    fs::create_dir_all(path).map_err(|error| unwritable(path, &error))
}

pub(super) fn unwritable(path: &Path, error: &io::Error) -> Diagnostic {
    Diagnostic::input(format!("cannot write {}: {}", path.display(), cause(error)))
}

fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let target = follow_links(path)?;
    let existing = fs::metadata(&target).ok();
    if let Some(metadata) = &existing {
        // Opening also refuses a read-only file, which a rename would replace without a word.
        let mut file = OpenOptions::new().append(true).open(&target)?;
        if !metadata.is_file() || is_system_stream(&target) {
            return file.write_all(bytes);
        }
    }

    let _deferral = Deferral::begin();
    survive_size_quota();
    let folder = or_current(target.parent().unwrap_or(&target));
    // Made like any new file, so that it gets the usual permissions and not a temporary file's private ones.
    let create = |path: &Path| OpenOptions::new().write(true).create_new(true).open(path);
    let mut draft = tempfile::Builder::new().prefix(".paintscript-").make_in(folder, create)?;
    draft.as_file_mut().write_all(bytes)?;
    if let Some(metadata) = existing {
        unless_lacking(draft.as_file().set_permissions(metadata.permissions()))?;
    }
    unless_lacking(draft.as_file().sync_data())?;
    draft.persist(&target).map(drop).map_err(|failure| failure.error)
}

/// Memory sticks and network drives may have no permissions, or no way to be flushed.
fn unless_lacking(result: io::Result<()>) -> io::Result<()> {
    use io::ErrorKind::{InvalidInput, PermissionDenied, Unsupported};
    result.or_else(|error| match error.kind() {
        Unsupported | InvalidInput | PermissionDenied => Ok(()),
        _ => Err(error),
    })
}

/// Where a chain of links ends, whether or not a file is there yet.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    const MAX_LINKS: usize = 40;
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        match fs::read_link(&path) {
            Ok(next) if !is_system_stream(&path) => path = path.parent().unwrap_or(&path).join(next),
            _ => return Ok(path),
        }
    }
    Err(io::Error::other("its links lead in a circle"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_leaves_nothing_behind() {
        let folder = tempfile::tempdir().unwrap();
        write_atomically(&folder.path().join("a.out"), b"one").unwrap();
        let error = write_atomically(&folder.path().join("absent/a.out"), b"two").unwrap_err();
        assert!(error.message.ends_with("a.out: no such file or folder"), "{}", error.message);
        assert!(write_atomically(folder.path(), b"three").is_err());
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[cfg(unix)]
    #[test]
    fn links_and_permissions_are_kept() {
        use std::os::unix::fs::{PermissionsExt, symlink};

        let folder = tempfile::tempdir().unwrap();
        let (file, link) = (folder.path().join("file"), folder.path().join("link"));
        symlink("file", &link).unwrap();
        write_atomically(&link, b"one").unwrap();
        fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
        write_atomically(&link, b"two").unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::read(&file).unwrap(), b"two");
        assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o640);
    }
}
