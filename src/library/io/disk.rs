//! The files that a program sees: its project's, under a layer in memory that takes every write.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use rustc_hash::FxHashMap;

use super::mode::{Mode, Purpose};
use crate::interpreter::prelude::*;

/// Shared by all the file objects that have one path open.
pub(super) type Contents = Rc<Bytes>;
type Bytes = RefCell<Vec<u8>>;

/// The files that were opened for writing, by their tidied path.
#[derive(Default)]
struct Written(RefCell<FxHashMap<String, Contents>>);

/// The project's files that are open, by their tidied path and whether the teacher opened them.
#[derive(Default)]
struct Opened(RefCell<FxHashMap<(String, bool), Weak<Bytes>>>);

#[derive(Clone, Copy)]
enum Problem {
    NotFound,
    Denied,
    Exists,
    IsFolder,
}

impl Problem {
    fn with(self, path: &str) -> Error {
        let (class, number, text) = match self {
            Self::NotFound => (&exception::FILE_NOT_FOUND_ERROR, 44, "No such file or directory"),
            Self::Denied => (&exception::PERMISSION_ERROR, 2, "Permission denied"),
            Self::Exists => (&exception::FILE_EXISTS_ERROR, 20, "File exists"),
            Self::IsFolder => (&exception::IS_A_DIRECTORY_ERROR, 31, "Is a directory"),
        };
        let error = Error::with_arguments(class, vec![Value::Int(number), text.into(), path.into()]);
        if matches!(self, Self::Denied) {
            error.help("A program can only open the files of its own project.")
        } else {
            error
        }
    }
}

pub(crate) fn file_error(error: FileError, path: &str) -> Error {
    match error {
        FileError::NotFound => Problem::NotFound.with(path),
        FileError::IsFolder => Problem::IsFolder.with(path),
        FileError::Denied => Problem::Denied.with(path),
        FileError::Unreadable(diagnostic) => Error::of_kind(ErrorKind::BadInput(diagnostic)),
    }
}

/// Finds, creates or empties the file, as `mode` asks.
pub(super) fn open(vm: &mut Vm, given: &str, mode: Mode) -> Result<Contents> {
    let path = tidy(given).map_err(|problem| problem.with(given))?;
    let written = vm.state::<Written>();
    let known = written.0.borrow().get(&path).cloned();
    let existing = match known.map_or_else(|| from_project(vm, &path), Ok) {
        Ok(contents) => Some(contents),
        Err(FileError::NotFound) => None,
        Err(error) => return Err(file_error(error, given)),
    };
    let contents = match (existing, mode.purpose) {
        (Some(_), Purpose::Create) => return Err(Problem::Exists.with(given)),
        (Some(contents), _) => contents,
        (None, Purpose::Read) => return Err(Problem::NotFound.with(given)),
        (None, _) => check_new(vm, &path).map(|()| Contents::default()).map_err(|problem| problem.with(given))?,
    };
    if mode.purpose == Purpose::Write {
        contents.take();
    }
    if mode.writes() {
        written.0.borrow_mut().insert(path, contents.clone());
    }
    Ok(contents)
}

fn from_project(vm: &mut Vm, path: &str) -> std::result::Result<Contents, FileError> {
    let (opened, key) = (vm.state::<Opened>(), (path.to_owned(), vm.is_trusted()));
    let known = opened.0.borrow().get(&key).and_then(Weak::upgrade);
    let contents = known.map_or_else(|| vm.host.read_file(path, key.1).map(|bytes| Rc::new(bytes.into())), Ok)?;
    opened.0.borrow_mut().insert(key, Rc::downgrade(&contents));
    Ok(contents)
}

fn check_new(vm: &mut Vm, path: &str) -> std::result::Result<(), Problem> {
    // A graded program must not put its own file in front of one that only the tests can see.
    if vm.host.read_file(path, true).is_ok() {
        return Err(Problem::Denied);
    }
    match path.rsplit_once('/').map(|(folder, _)| vm.host.read_file(folder, vm.is_trusted())) {
        None | Some(Err(FileError::IsFolder)) => Ok(()),
        Some(Err(FileError::Denied)) => Err(Problem::Denied),
        Some(_) => Err(Problem::NotFound),
    }
}

/// The path within the project, without `.` and `..`.
fn tidy(path: &str) -> std::result::Result<String, Problem> {
    if path.starts_with('/') {
        return Err(Problem::Denied);
    }
    let mut parts = Vec::new();
    for part in path.split('/').filter(|part| !matches!(*part, "" | ".")) {
        if part == ".." {
            parts.pop().ok_or(Problem::Denied)?;
        } else {
            parts.push(part);
        }
    }
    match path {
        "" => Err(Problem::NotFound),
        _ if parts.is_empty() => Err(Problem::IsFolder),
        _ => Ok(parts.join("/")),
    }
}
