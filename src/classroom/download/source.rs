//! A download as the teacher gives it: a folder, a zip or one file.

use std::path::{Path, PathBuf};

use super::entry::{Entry, Identity, Label};
use super::place::{Item, Place, title};
use crate::classroom::layout::path_within;
use crate::project::{File, Kind, Project, has_extension};
use crate::source::Diagnostic;

pub(crate) struct Download {
    /// As the teacher gave it.
    pub(super) origin: String,
    /// Its own name, and whether it is a folder.
    pub(super) item: Item,
    /// The folder, the zip's members, or the one file.
    pub(super) files: Project,
    pub(super) is_lone_file: bool,
}

impl Download {
    /// The teacher's own files, at the paths `spared`, are nobody's submission, should they lie among them.
    pub fn open(path: &Path, spared: &[PathBuf], is_single: bool) -> Result<Self, Diagnostic> {
        let whole = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let (origin, name) = (path.display().to_string(), whole.file_name().unwrap_or_default().to_string_lossy());
        if !path.is_dir() && (is_single || !has_extension(path, "zip")) {
            return Ok(Self::lone(origin, &name, File::read(path)?));
        }
        let mut files = Project::open(path)?;
        let spared: Vec<String> = spared.iter().filter_map(|other| path_within(files.home()?, other)).collect();
        if !is_single && !spared.is_empty() {
            files = files.hiding(move |path| spared.iter().any(|spared| spared == path));
        }
        let item = (name.into_owned(), if path.is_dir() { Kind::Folder } else { Kind::File });
        Ok(Self { origin, item, files, is_lone_file: false })
    }

    fn lone(origin: String, name: &str, file: File) -> Self {
        let files = Project::default().with_file(name, file);
        Self { origin, item: (name.to_owned(), Kind::File), files, is_lone_file: true }
    }

    /// A zip of a class, or one student's file.
    pub fn of_file(file: File) -> Result<Self, Diagnostic> {
        let name = file.name.clone();
        let lone = Self::lone(file.origin.clone(), &name, file);
        if !has_extension(&name, "zip") {
            return Ok(lone);
        }
        Ok(Self { files: lone.files.unzip(&name)?, is_lone_file: false, ..lone })
    }

    pub(super) fn as_one_student(&self) -> Entry {
        let place = Place::new(self.files.clone(), "", String::new());
        let part = match self.is_lone_file {
            true => place.part(&self.item.0, Kind::File, Label::named(&self.item.0)),
            false => place.part("", Kind::Folder, Label::default()),
        };
        let who = Identity { name: title(&self.item).to_owned(), ..Identity::default() };
        Entry { who, parts: vec![part], ..Entry::default() }
    }
}
