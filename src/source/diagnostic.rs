//! What we tell the user about a mistake: what happened, where, and what to try.

use std::io;

use super::Location;
use crate::english::clipped;

/// Messages quote names and values, which a program can make as long as it likes.
const MOST_CHARACTERS: usize = 4000;

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum Severity {
    Error,
    Warning,
}

/// A place with a few words about it. The words may be empty.
#[derive(Clone, Debug)]
pub(crate) struct Label {
    pub location: Location,
    pub text: String,
}

#[derive(Clone, Debug)]
pub(crate) struct Diagnostic {
    pub severity: Severity,
    /// The Python exception class, or a word such as `unsupported` or `limit`.
    pub title: String,
    pub message: String,
    /// The first label is the place of the mistake. Later ones may lie in other files.
    pub labels: Vec<Label>,
    /// Lines shown as they are under the source, such as the calls on the way.
    pub notes: Vec<String>,
    pub help: Option<String>,
}

impl Diagnostic {
    pub fn error(title: impl Into<String>, message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Error,
            title: cut(title),
            message: cut(message),
            labels: Vec::new(),
            notes: Vec::new(),
            help: None,
        }
    }

    /// A file that cannot be read or written. The message names the file.
    pub fn input(message: impl Into<String>) -> Self {
        Self::error("error", message)
    }

    /// For a failed write to stdout. `None` if nobody is reading any more, which is no error.
    pub fn output(error: &io::Error) -> Option<Self> {
        (error.kind() != io::ErrorKind::BrokenPipe).then(|| Self::input(format!("cannot write the output: {error}")))
    }

    pub fn warning(message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error("warning", message) }
    }

    /// Something that the user should know, though nothing is wrong.
    pub fn remark(message: impl Into<String>) -> Self {
        Self { title: "note".into(), ..Self::warning(message) }
    }

    /// `None` adds nothing.
    pub fn label(mut self, location: impl Into<Option<Location>>, text: impl Into<String>) -> Self {
        self.labels.extend(location.into().map(|location| Label { location, text: cut(text) }));
        self
    }

    pub fn note(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }

    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(cut(help));
        self
    }

    pub fn location(&self) -> Option<&Location> {
        self.labels.first().map(|label| &label.location)
    }
}

fn cut(text: impl Into<String>) -> String {
    clipped(&text.into(), MOST_CHARACTERS).into_owned()
}
