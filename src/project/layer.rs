//! One layer of a project: a folder on disk or a table of files, less what has been hidden.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use super::archive::{Index, Member};
use super::folder::{Folder, Place};
use super::path::join;
use super::{File, ReadError};

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum Kind {
    File,
    Folder,
}

pub(super) type Filter = Arc<dyn Fn(&str) -> bool + Send + Sync>;

/// Reads a file that lies elsewhere, when it is asked for.
pub(crate) type Fetch = Box<dyn Fn() -> Result<File, ReadError> + Send + Sync>;

enum Stored {
    Loaded(File),
    /// Unlike one that is `Loaded`, it takes its name from its path.
    #[cfg(feature = "web")]
    Placed(File),
    Zipped(Member),
    Elsewhere(Fetch),
}

/// A key that ends in `/` only marks a folder, which may be empty.
type Table = BTreeMap<String, Stored>;

#[derive(Clone)]
enum Store {
    Folder(Arc<Folder>),
    /// The part of the table that lies under `root`.
    Table {
        table: Arc<Table>,
        root: String,
    },
}

/// The paths that it is given have been normalized.
#[derive(Clone)]
pub(super) struct Layer {
    store: Store,
    filters: Vec<Filter>,
    is_named_by_origin: bool,
}

impl Layer {
    pub fn folder(root: &Path) -> Self {
        Self::new(Store::Folder(Arc::new(Folder::new(root))))
    }

    pub fn of_files(files: impl IntoIterator<Item = (String, File)>) -> Self {
        Self::of_table(files.into_iter().map(|(path, file)| (path, Stored::Loaded(file))).collect())
    }

    #[cfg(feature = "web")]
    pub fn of_placed(files: impl IntoIterator<Item = File>) -> Self {
        Self::of_table(files.into_iter().map(|file| (file.name.clone(), Stored::Placed(file))).collect())
    }

    pub fn of_zip(index: Index) -> Self {
        Self::of_table(index.into_iter().map(|(path, member)| (path, Stored::Zipped(member))).collect())
    }

    pub fn of_fetched(files: impl IntoIterator<Item = (String, Fetch)>) -> Self {
        Self::of_table(files.into_iter().map(|(path, fetch)| (path, Stored::Elsewhere(fetch))).collect())
    }

    fn of_table(table: Table) -> Self {
        Self::new(Store::Table { table: Arc::new(table), root: String::new() })
    }

    fn new(store: Store) -> Self {
        Self { store, filters: Vec::new(), is_named_by_origin: false }
    }

    /// Makes tracebacks say where the layer's files are, for files that are not the project's own.
    pub fn named_by_origin(self) -> Self {
        Self { is_named_by_origin: true, ..self }
    }

    pub fn hide(&mut self, is_hidden: &Filter) {
        self.filters.push(Arc::clone(is_hidden));
    }

    pub fn read(&self, path: &str, limit: u64) -> Result<File, ReadError> {
        if self.hides(path) {
            return Err(ReadError::Missing);
        }
        let file = match &self.store {
            Store::Folder(folder) => self.find(folder, path)?.read(limit)?,
            Store::Table { table, root } => match table.get(&join(root, path)) {
                Some(Stored::Loaded(file)) => return Ok(file.clone()),
                Some(Stored::Elsewhere(fetch)) => return fetch(),
                #[cfg(feature = "web")]
                Some(Stored::Placed(file)) => file.clone(),
                Some(Stored::Zipped(member)) => member.read(&join(root, path), limit)?,
                _ if self.kind(path).is_some() => return Err(ReadError::IsFolder),
                _ => return Err(ReadError::Missing),
            },
        };
        let name = if self.is_named_by_origin { file.origin.clone() } else { path.to_owned() };
        Ok(File { name, ..file })
    }

    pub fn kind(&self, path: &str) -> Option<Kind> {
        match &self.store {
            _ if self.hides(path) => None,
            Store::Folder(folder) => match self.find(folder, path) {
                Ok(place) => Some(place.kind),
                // As in a listing: it is there, and reading it will say what is wrong.
                Err(ReadError::Denied) => Some(Kind::File),
                Err(_) => None,
            },
            Store::Table { table, root } if table.contains_key(&join(root, path)) => Some(Kind::File),
            Store::Table { table, root } => paths_under(table, &join(root, path)).next().map(|_| Kind::Folder),
        }
    }

    /// A name may come more than once.
    pub fn list(&self, folder: &str) -> Vec<(String, Kind)> {
        let mut names = match &self.store {
            Store::Folder(on_disk) => self.find(on_disk, folder).map(|place| place.list()).unwrap_or_default(),
            Store::Table { table, root } => (paths_under(table, &join(root, folder)))
                .map(|path| path.split_once('/').map_or((path, Kind::File), |(name, _)| (name, Kind::Folder)))
                .map(|(name, kind)| (name.to_owned(), kind))
                .collect(),
        };
        names.retain(|(name, _)| !name.is_empty() && !self.hides(&join(folder, name)));
        names
    }

    pub fn subfolder(&self, folder: &str) -> Option<Self> {
        self.kind(folder).filter(|&kind| kind == Kind::Folder)?;
        let mut layer = Self::new(match &self.store {
            Store::Folder(on_disk) => Store::Folder(Arc::new(Folder::new(&on_disk.find(folder).ok()?.on_disk))),
            Store::Table { table, root } => Store::Table { table: Arc::clone(table), root: join(root, folder) },
        });
        for is_hidden in self.filters.iter().cloned() {
            let folder = folder.to_owned();
            layer.filters.push(Arc::new(move |path| is_hidden(&join(&folder, path))));
        }
        Some(layer)
    }

    fn find(&self, folder: &Folder, path: &str) -> Result<Place, ReadError> {
        // A link could be another name for a hidden file.
        let place = folder.find(path)?;
        if place.is_through_link && !self.filters.is_empty() { Err(ReadError::Denied) } else { Ok(place) }
    }

    fn hides(&self, path: &str) -> bool {
        !path.is_empty() && self.filters.iter().any(|is_hidden| super::way_down(path, '/').any(&**is_hidden))
    }
}

/// The paths of all that lies under `folder`, relative to it.
fn paths_under<'a>(table: &'a Table, folder: &str) -> impl Iterator<Item = &'a str> + use<'a> {
    let prefix = if folder.is_empty() { String::new() } else { format!("{folder}/") };
    table.range(prefix.clone()..).map_while(move |(path, _)| path.strip_prefix(&prefix))
}
