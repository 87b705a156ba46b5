//! Text files, places in them, and the diagnostics that point at those places.

mod diagnostic;
mod file;
mod span;

pub(crate) use diagnostic::{Diagnostic, Label, Severity};
pub(crate) use file::{Location, SourceFile};
pub(crate) use span::Span;
