//! A decoded file, and the way from byte offsets to lines and columns.

use std::fmt;
use std::sync::{Arc, OnceLock};

use super::{Decoded, Diagnostic, Span};

#[derive(Debug)]
pub(crate) struct SourceFile {
    name: String,
    text: String,
    line_starts: OnceLock<Vec<u32>>,
    is_library: bool,
    encoding_note: Option<Diagnostic>,
}

impl SourceFile {
    /// `name` is what the user calls the file. CRLF and CR become LF, as they do when Python reads source.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Arc<Self> {
        Self::decoded(name, Decoded { text: text.into().into(), encoding: encoding_rs::UTF_8, note: None })
    }

    pub fn decoded(name: impl Into<String>, decoded: Decoded) -> Arc<Self> {
        let mut text = decoded.text.into_owned();
        if text.contains('\r') {
            text = text.replace("\r\n", "\n").replace('\r', "\n");
        }
        let (name, line_starts) = (name.into(), OnceLock::new());
        Arc::new(Self { name, text, line_starts, is_library: false, encoding_note: decoded.note })
    }

    /// The Python of one of our own modules.
    pub fn library(name: &str, text: &str) -> Arc<Self> {
        let file = Arc::into_inner(Self::new(name, text)).expect("a new file has one owner");
        Arc::new(Self { is_library: true, ..file })
    }

    /// Such a file's lines mean nothing to a student, so no error or replay shows them.
    pub fn is_library(&self) -> bool {
        self.is_library
    }

    /// What to tell the user, if the file's encoding is a guess.
    pub fn encoding_note(&self) -> Option<Diagnostic> {
        self.encoding_note.clone()
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn slice(&self, span: Span) -> &str {
        self.text.get(span.range()).unwrap_or_default()
    }

    /// The line that holds `offset`, counted from 1.
    pub fn line(&self, offset: u32) -> usize {
        self.line_starts().partition_point(|&start| start <= offset)
    }

    /// The column of `offset` in characters, counted from 1.
    pub fn column(&self, offset: u32) -> usize {
        let start = self.line_starts()[self.line(offset) - 1];
        self.slice(Span { start, end: offset }).chars().count() + 1
    }

    /// The line with this number, without its newline.
    pub fn line_span(&self, line: usize) -> Option<Span> {
        let start = *self.line_starts().get(line.checked_sub(1)?)?;
        Some(Span { start, end: self.line_starts().get(line).map_or(self.text.len() as u32, |next| next - 1) })
    }

    /// Empty if there is no such line.
    pub fn line_text(&self, line: usize) -> &str {
        self.line_span(line).map_or("", |span| self.slice(span))
    }

    /// A file that is read again, as each validation pass does, is still one file.
    pub fn is_same(&self, other: &Self) -> bool {
        std::ptr::eq(self, other) || (self.name == other.name && self.text == other.text)
    }

    fn line_starts(&self) -> &[u32] {
        self.line_starts.get_or_init(|| {
            let after_newlines = memchr::memchr_iter(b'\n', self.text.as_bytes()).map(|at| at as u32 + 1);
            std::iter::once(0).chain(after_newlines).collect()
        })
    }
}

/// A span together with its file. It prints as `file:line`.
#[derive(Clone, Debug)]
pub(crate) struct Location {
    pub file: Arc<SourceFile>,
    pub span: Span,
}

impl Location {
    pub fn new(file: &Arc<SourceFile>, span: Span) -> Self {
        Self { file: Arc::clone(file), span }
    }

    pub fn line(&self) -> usize {
        self.file.line(self.span.start)
    }
}

impl fmt::Display for Location {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}:{}", self.file.name(), self.line())
    }
}
