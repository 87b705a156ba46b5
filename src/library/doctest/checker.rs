//! Decides whether an example's output is what its docstring expects.

use super::flags::{Flag, Flags};
use crate::interpreter::format::escape_non_ascii;
use crate::interpreter::types::str::unicode::is_space;

/// Stands for an empty line, which would end the expected output.
pub(super) const BLANK_LINE: &str = "<BLANKLINE>";
const ELLIPSIS: &str = "...";

pub(super) fn output_matches(expected: &str, actual: &str, flags: Flags) -> bool {
    let (mut expected, mut actual) = (escape_non_ascii(expected), escape_non_ascii(actual));
    let is_bool_for_int = matches!((&*expected, &*actual), ("1\n", "True\n") | ("0\n", "False\n"));
    if expected == actual || is_bool_for_int && !flags.has(Flag::DontAcceptTrueFor1) {
        return true;
    }
    if !flags.has(Flag::DontAcceptBlankline) {
        expected = emptying_lines(&expected, BLANK_LINE);
        actual = emptying_lines(&actual, "");
    }
    if flags.has(Flag::NormalizeWhitespace) {
        [expected, actual] = [expected, actual]
            .map(|text| Vec::from_iter(text.split(is_space).filter(|word| !word.is_empty())).join(" "));
    }
    expected == actual || flags.has(Flag::Ellipsis) && matches_with_gaps(&expected, &actual)
}

/// Both texts are the end of a traceback, from the class's name on.
pub(super) fn exception_matches(expected: &str, actual: &str, flags: Flags) -> bool {
    output_matches(expected, actual, flags)
        || flags.has(Flag::IgnoreExceptionDetail) && output_matches(bare_class(expected), bare_class(actual), flags)
}

fn bare_class(exception: &str) -> &str {
    let dotted = exception.split(['\n', ':']).next().unwrap_or_default();
    dotted.rsplit('.').next().unwrap_or_default()
}

/// Empties the lines that hold only `marker` and spaces.
fn emptying_lines(text: &str, marker: &str) -> String {
    Vec::from_iter(text.split('\n').map(|line| if line.trim_end_matches(is_space) == marker { "" } else { line }))
        .join("\n")
}

fn matches_with_gaps(expected: &str, actual: &str) -> bool {
    let mut pieces = expected.split(ELLIPSIS).collect::<Vec<_>>().into_iter();
    let (Some(first), Some(last)) = (pieces.next(), pieces.next_back()) else { return false };
    let middle = actual.strip_prefix(first).and_then(|rest| rest.strip_suffix(last));
    middle.and_then(|middle| pieces.try_fold(middle, |rest, piece| Some(rest.split_once(piece)?.1))).is_some()
}
