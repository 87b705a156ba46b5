//! Writing a set of new files into a folder: all of them or none, and never over or through anything.

use std::fs;
use std::path::{Path, PathBuf};

use super::atomic::unwritable;
use super::folder::or_current;
use super::{path, write_atomically};
use crate::interrupt::Deferral;
use crate::source::Diagnostic;

/// `files` are paths within `root`, with their contents. `root` is made if it is missing.
pub(crate) fn unpack(root: &Path, files: &[(&str, &[u8])]) -> Result<(), Diagnostic> {
    files.iter().try_for_each(|(path, _)| free_place(root, path).map(drop))?;

    let _deferral = Deferral::begin();
    let mut made = Vec::new();
    let written = files.iter().try_for_each(|(path, bytes)| write(root, path, bytes, &mut made));
    if written.is_err() {
        for path in made.iter().rev() {
            let _ = fs::remove_file(path).or_else(|_| fs::remove_dir(path));
        }
    }
    written
}

fn write(root: &Path, path: &str, bytes: &[u8], made: &mut Vec<PathBuf>) -> Result<(), Diagnostic> {
    // Looked at again, since two of the names may be one and the same on this disk.
    let place = free_place(root, path)?;
    let missing: Vec<&Path> = place.ancestors().skip(1).take_while(|folder| !or_current(folder).exists()).collect();
    made.extend(missing.iter().rev().map(|&folder| folder.to_owned()));
    if let Some(folder) = missing.first() {
        fs::create_dir_all(folder).map_err(|error| unwritable(folder, &error))?;
    }
    write_atomically(&place, bytes)?;
    made.push(place);
    Ok(())
}

/// Where `path` goes, if nothing is there and only real folders lead to it.
fn free_place(root: &Path, path: &str) -> Result<PathBuf, Diagnostic> {
    if cfg!(windows) && path.split('/').any(path::is_windows_device) {
        return Err(Diagnostic::input(format!("Windows keeps the name {path} for a device, so nothing was written")));
    }
    let outside = || Diagnostic::input(format!("{path} would lie outside {}", root.display()));
    let place = root.join(path::normalize(path).ok_or_else(outside)?);
    let is_in_the_way = |at: &&Path| at.symlink_metadata().is_ok_and(|found| *at == place || !found.is_dir());
    match place.ancestors().take_while(|&at| at != root).find(is_in_the_way) {
        Some(taken) => Err(Diagnostic::input(format!("{} already exists, so nothing was written", taken.display()))
            .help("Choose a new or empty folder.")),
        None => Ok(place),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clash_among_the_files_undoes_everything() {
        let folder = tempfile::tempdir().unwrap();
        assert!(unpack(&folder.path().join("new/deep"), &[("a", b""), ("b/c", b""), ("a/d", b"")]).is_err());
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
    }

    #[test]
    fn names_that_windows_keeps_are_known() {
        assert!(["nul", "Aux.py", "com1.tar.gz", "CON .txt"].into_iter().all(path::is_windows_device));
        assert!(!["console.py", "com.py", "com10", "my.con"].into_iter().any(path::is_windows_device));
    }

    #[cfg(unix)]
    #[test]
    fn links_are_never_written_through() {
        let (folder, elsewhere) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        std::os::unix::fs::symlink(elsewhere.path(), folder.path().join("tools")).unwrap();
        std::os::unix::fs::symlink(elsewhere.path().join("absent"), folder.path().join("main.py")).unwrap();
        for path in ["tools/a.py", "main.py", "../a.py"] {
            assert!(unpack(folder.path(), &[(path, b"")]).is_err(), "{path}");
        }
        assert_eq!(fs::read_dir(elsewhere.path()).unwrap().count(), 0);
    }
}
