//! The diffs in failure messages.
//!
//! They must be `difflib.ndiff`'s, to the character, and diff crates align lines differently.

mod matcher;
mod ndiff;
mod pretty;

use crate::interpreter::prelude::*;

/// The diff of two values as `pprint` lays them out, after a newline.
pub(super) fn of_values(vm: &mut Vm, first: &Value, second: &Value) -> Result<String> {
    let mut lines_of = |value| pretty::format(vm, value).and_then(|text| split_lines(vm, &text, false));
    let (first, second) = (lines_of(first)?, lines_of(second)?);
    Ok(format!("\n{}", ndiff::compare(vm, &first, &second)?.join("\n")))
}

/// The diff of two strings, after a newline.
pub(super) fn of_texts(vm: &mut Vm, first: &str, second: &str) -> Result<String> {
    // Both gain the newline that either needs, so that the want of one still shows as a difference.
    let needs_newline = [first, second].iter().any(|text| !text.is_empty() && !text.ends_with('\n'));
    let mut lines_of = |text: &str| {
        let ending = if needs_newline && !text.is_empty() { "\n" } else { "" };
        split_lines(vm, &format!("{text}{ending}"), true)
    };
    let (first, second) = (lines_of(first)?, lines_of(second)?);
    Ok(format!("\n{}", ndiff::compare(vm, &first, &second)?.concat()))
}

fn split_lines(vm: &mut Vm, text: &str, keep_ends: bool) -> Result<Vec<String>> {
    let lines = vm.call_method(&text.into(), "splitlines", &[keep_ends.into()])?;
    Ok(vm.collect(&lines)?.iter().filter_map(Value::as_str).map(str::to_owned).collect())
}
