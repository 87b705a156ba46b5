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
        let mut files = Project::open_as_packed(path)?;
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

    /// A zip, a folder or a file that is alone in `picked`, or else all that it holds as one folder.
    #[cfg(any(feature = "web", fuzzing, test))]
    pub fn of_picked(picked: Project) -> Result<Self, Diagnostic> {
        let mut items = picked.list("").into_iter();
        let (item, files) = match (items.next(), items.next()) {
            (Some((name, Kind::Folder)), None) => ((name.clone(), Kind::Folder), picked.subfolder(&name)),
            (Some((name, _)), None) if has_extension(&name, "zip") => {
                ((name.clone(), Kind::File), picked.unzip(&name)?)
            }
            (Some((name, _)), None) => return Ok(Self::lone(name.clone(), &name, picked.require(&name)?)),
            _ => (("the download".to_owned(), Kind::Folder), picked),
        };
        Ok(Self { origin: item.0.clone(), item, files, is_lone_file: false })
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
