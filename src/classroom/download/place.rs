//! A folder or zip of a download, with what lies at its top.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use super::clues::is_document;
use super::entry::{Label, Part};
use crate::classroom::layout::is_python;
use crate::project::{File, Kind, Project, has_extension, join, stem};

pub(super) type Item = (String, Kind);

#[derive(Clone)]
pub(super) struct Place {
    pub files: Arc<Project>,
    /// Without a zip's extension.
    pub name: String,
    /// From the top of the download, or of the wrappers around it.
    pub path: String,
    /// In order, and without clutter.
    pub items: Vec<Item>,
}

impl Place {
    pub fn new(files: Project, name: &str, path: String) -> Self {
        let items = files.uncluttered("").collect();
        // Any filter stops links from being followed, and one here would lead to a classmate's work.
        Self { files: Arc::new(files.hiding(|_| false)), name: name.to_owned(), path, items }
    }

    /// `None` unless it is a folder or a sound zip. What is wrong with a zip is said in its student's row.
    pub fn enter(&self, item @ (name, kind): &Item) -> Option<Self> {
        let files = match kind {
            Kind::Folder => self.files.subfolder(name),
            Kind::File if is_container(item) => catch_unwind(AssertUnwindSafe(|| self.files.unzip(name))).ok()?.ok()?,
            Kind::File => return None,
        };
        Some(Self::new(files, title(item), join(&self.path, name)))
    }

    /// Those that would make a student's row, whatever the layout.
    pub fn submissions(&self) -> impl Iterator<Item = &Item> {
        self.items.iter().filter(|item| is_submission(item))
    }

    pub fn read(&self, name: &str) -> Option<File> {
        self.files.read(name).ok()
    }

    pub fn part(&self, path: &str, kind: Kind, label: Label) -> Part {
        Part { files: Arc::clone(&self.files), path: path.to_owned(), kind, label }
    }

    /// The folders in the folder at `path`.
    pub fn folders(&self, path: &str) -> impl Iterator<Item = String> + use<> {
        self.files.uncluttered(path).filter(|(_, kind)| *kind == Kind::Folder).map(|(name, _)| name)
    }

    /// Whether there is a program or a zip in the folder at `path`, or not far below it.
    pub fn holds_python(&self, path: &str) -> bool {
        const MAX_FOLDERS: usize = 20;
        let mut folders = vec![path.to_owned()];
        for _ in 0..MAX_FOLDERS {
            let Some(folder) = folders.pop() else { break };
            for (name, kind) in self.files.uncluttered(&folder) {
                match kind {
                    Kind::Folder => folders.push(join(&folder, &name)),
                    Kind::File if is_python(&name) || has_extension(&name, "zip") => return true,
                    Kind::File => {}
                }
            }
        }
        false
    }
}

pub(super) fn is_container((name, kind): &Item) -> bool {
    *kind == Kind::Folder || has_extension(name, "zip")
}

pub(super) fn is_submission(item @ (name, _): &Item) -> bool {
    is_container(item) || is_python(name) || is_document(name)
}

/// Without a file's extension, or both of them in `name.py.txt`.
pub(super) fn title((name, kind): &Item) -> &str {
    match kind {
        Kind::Folder => name,
        Kind::File if has_extension(stem(name), "py") => stem(stem(name)),
        Kind::File => stem(name),
    }
}
