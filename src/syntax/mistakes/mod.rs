//! Puts syntax mistakes into words.
//!
//! pest only tells us where it got stuck. The tokens around that place are shown to one reader after another, each of
//! which knows one kind of mistake, and the first to recognise it explains it.

mod blocks;
mod brackets;
mod characters;
mod definitions;
mod faults;
mod foreign;
mod gaps;
mod headers;
mod indentation;
mod keywords;
mod misplaced;
mod operators;
mod pasted;
mod quotes;
mod spot;
mod words;

use std::sync::Arc;

use super::Rejection;
use super::fault::FaultKind;
use super::grammar::{self, Rule};
use super::layout::Layout;
use crate::source::{Location, SourceFile, Span};
use spot::Spot;

type Reader = fn(&Spot) -> Option<Rejection>;

/// These also explain a fault further on, such as the apostrophe in `// don't move`.
const ROOT_CAUSES: [Reader; 3] = [indentation::unexpected, pasted::not_code, foreign::comment];

/// From the surest to the vaguest.
const READERS: &[Reader] = &[
    indentation::missing,
    blocks::try_without_handler,
    blocks::stranded_clause,
    blocks::condition_in_case,
    blocks::needs_definition_or_case,
    operators::foreign,
    operators::increment,
    operators::split,
    operators::lookalike,
    misplaced::repeated,
    foreign::braces,
    foreign::counting_loop,
    foreign::word,
    foreign::import,
    headers::else_with_condition,
    keywords::used_as_name,
    keywords::misspelt,
    foreign::declaration,
    definitions::called_with_def,
    definitions::header,
    definitions::without_def,
    operators::single_equals,
    headers::split_condition,
    headers::missing_colon,
    headers::incomplete,
    headers::stray_colon,
    quotes::inside_string,
    gaps::call_without_brackets,
    gaps::empty_brackets,
    gaps::unfinished_import,
    gaps::missing_else,
    gaps::missing_keyword,
    quotes::beside_string,
    gaps::inside_brackets,
    words::sentence,
    words::two_names,
    words::two_statements,
    words::two_values,
    gaps::missing_value,
    misplaced::keyword,
    misplaced::colon,
    misplaced::symbol,
];

/// Explains the layout's fault, unless an earlier mistake matters more.
pub(super) fn check_layout(file: &Arc<SourceFile>, layout: &Layout, rule: Rule) -> Result<(), Rejection> {
    let Some(fault) = layout.fault else { return Ok(()) };
    let earlier = || grammar::first_failure(rule, layout).filter(|&offset| offset < layout.text.len());
    let spot = |offset| Spot::new(file, layout, rule, offset);
    let cause = match fault.kind {
        FaultKind::Excess(_) => None,
        FaultKind::MixedTabs { .. } | FaultKind::UnevenDedent { .. } | FaultKind::UnclosedBracket => {
            let offset = earlier().filter(|&offset| offset <= fault.span.start as usize);
            offset.map(|offset| explain(file, layout, rule, offset))
        }
        _ => earlier().and_then(spot).and_then(|spot| ROOT_CAUSES.iter().find_map(|read| read(&spot))),
    };
    Err(cause.unwrap_or_else(|| faults::explain(file, layout, fault)))
}

/// Explains why the grammar got stuck at `offset`.
pub(super) fn explain(file: &Arc<SourceFile>, layout: &Layout, rule: Rule, offset: usize) -> Rejection {
    let Some(spot) = Spot::new(file, layout, rule, offset) else {
        return Rejection::syntax(Location::new(file, Span::default()), "there is no expression here");
    };
    ROOT_CAUSES.iter().chain(READERS).find_map(|read| read(&spot)).unwrap_or_else(|| gaps::unexpected(&spot))
}
