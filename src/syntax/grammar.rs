//! The parser that pest derives from `grammar/python.pest`.

use std::ops::Range;

use pest::Parser;
use pest::error::InputLocation;

use super::layout::Layout;

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/python.pest"]
struct Python;

pub(super) type Pair<'a> = pest::iterators::Pair<'a, Rule>;
pub(super) type Pairs<'a> = pest::iterators::Pairs<'a, Rule>;

/// Parses one chunk of a layout. A failure is the offset in the file past which the grammar could not get.
pub(super) fn parse(rule: Rule, layout: &Layout, chunk: Range<usize>) -> Result<Pairs<'_>, usize> {
    Python::parse(rule, &layout.text[chunk.clone()]).map_err(|error| match error.location {
        InputLocation::Pos(offset) | InputLocation::Span((offset, _)) => chunk.start + offset,
    })
}

/// Where the grammar gets stuck in a layout, if it does.
pub(super) fn first_failure(rule: Rule, layout: &Layout) -> Option<usize> {
    layout.chunks().into_iter().find_map(|chunk| parse(rule, layout, chunk).err())
}
