//! Puts syntax mistakes into words.

use std::sync::Arc;

use super::Rejection;
use super::grammar::Rule;
use super::layout::Layout;
use crate::source::{Location, SourceFile, Span};

pub(super) fn check_layout(file: &Arc<SourceFile>, layout: &Layout, _: Rule) -> Result<(), Rejection> {
    layout.fault.map_or(Ok(()), |fault| Err(Rejection::syntax(Location::new(file, fault.span), "invalid syntax")))
}

pub(super) fn explain(file: &Arc<SourceFile>, _: &Layout, _: Rule, offset: usize) -> Rejection {
    let offset = offset.min(file.text().len());
    Rejection::syntax(Location::new(file, Span::new(offset, offset)), "invalid syntax")
}
