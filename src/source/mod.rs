//! Text files, places in them, and the diagnostics that point at those places.

mod decode;
mod diagnostic;
mod excerpt;
mod file;
mod printable;
mod render;
mod span;
mod stack;

pub(crate) use decode::{Decoded, decode, decode_part, decode_python};
pub(crate) use diagnostic::{Diagnostic, Label, Severity};
pub(crate) use file::{Location, SourceFile};
pub(crate) use printable::printable;
pub(crate) use span::Span;
pub(crate) use stack::{DEEP_STACK_BYTES, deep_thread, with_deep_stack, with_patience};
