//! A platform's word on whose a file or folder is.

use crate::classroom::download::entry::Label;
use crate::classroom::download::place::Place;
use crate::project::Kind;

pub(in crate::classroom::download) struct Claim {
    /// Its first part is an item of the place.
    pub path: String,
    pub kind: Kind,
    pub student: String,
    pub id: String,
    pub label: Label,
    pub note: Option<String>,
}

impl Claim {
    pub(super) fn new(path: &str, student: &str, id: &str, label: Label) -> Self {
        let (path, student, id) = (path.to_owned(), student.trim().to_owned(), id.to_owned());
        Self { path, kind: Kind::Folder, student, id, label, note: None }
    }
}

/// The items whose names follow `pattern`.
pub(super) fn each(place: &Place, pattern: impl Fn(&str) -> Option<Claim>) -> Vec<Claim> {
    place.items.iter().filter_map(|(name, kind)| Some(Claim { kind: *kind, ..pattern(name)? })).collect()
}

/// The folders whose names follow `pattern`.
pub(super) fn each_folder(place: &Place, pattern: impl Fn(&str) -> Option<Claim>) -> Vec<Claim> {
    place.items.iter().filter(|(_, kind)| *kind == Kind::Folder).filter_map(|(name, _)| pattern(name)).collect()
}
