//! One student of a class, and where their files lie. Nothing is read until they are marked.

use std::sync::Arc;

use crate::project::{Kind, Project};

#[derive(Clone, Default)]
pub(crate) struct Identity {
    pub name: String,
    /// The platform's, or empty.
    pub id: String,
    pub section: String,
}

#[derive(Default)]
pub(crate) struct Entry {
    pub who: Identity,
    /// What the teacher should hear about who this is.
    pub notes: Vec<String>,
    /// The student's row of the gradebook.
    pub row: Option<usize>,
    /// None for a student who handed in nothing.
    pub(super) parts: Vec<Part>,
}

/// A file or folder of the download that is one student's.
#[derive(Clone)]
pub(super) struct Part {
    pub files: Arc<Project>,
    pub path: String,
    pub kind: Kind,
    pub label: Label,
}

/// What the platform says about a part.
#[derive(Clone, Default)]
pub(super) struct Label {
    /// What the student called it. Empty for a folder that the platform made.
    pub name: String,
    pub content: Content,
    /// Both grow with time.
    pub attempt: u64,
    pub upload: u64,
    pub is_late: bool,
}

#[derive(Clone, Copy, Default, Eq, PartialEq)]
pub(super) enum Content {
    #[default]
    Work,
    TypedText,
    Link,
    /// The platform's record of an attempt.
    Receipt,
    OtherAssignment,
}

impl Entry {
    /// A student who is known only from the gradebook.
    pub fn missing(who: Identity, row: usize) -> Self {
        Self { who, row: Some(row), ..Self::default() }
    }

    pub fn is_missing(&self) -> bool {
        self.parts.is_empty()
    }

    pub(super) fn note(&mut self, note: String) {
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }
}

impl Label {
    pub fn named(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }

    pub fn of(content: Content) -> Self {
        Self { content, ..Self::default() }
    }
}
