//! The reprs of two unequal values, cut down so that the place where they part stays in view.

use super::safe_repr;
use crate::interpreter::prelude::*;

const LONGEST: usize = 80;
/// The room allowed for `[123 chars]`.
const PLACEHOLDER: usize = 12;
/// Kept on each side of a cut.
const MARGIN: usize = 5;
/// Kept of each repr after the place where they part.
const DIFFERENCE: usize = LONGEST - 3 * MARGIN - 2 * PLACEHOLDER;

pub(super) fn shortened_reprs(vm: &mut Vm, first: &Value, second: &Value) -> Result<[String; 2]> {
    let reprs = [safe_repr(vm, first)?, safe_repr(vm, second)?];
    let longest = reprs[0].chars().count().max(reprs[1].chars().count());
    if longest <= LONGEST {
        return Ok(reprs);
    }
    let common: String =
        reprs[0].chars().zip(reprs[1].chars()).map_while(|(left, right)| (left == right).then_some(left)).collect();
    let room = LONGEST.saturating_sub(longest - common.chars().count() + MARGIN + PLACEHOLDER);
    let start = cut(&common, MARGIN, room.max(MARGIN));
    Ok(reprs.map(|repr| {
        let rest = &repr[common.len()..];
        if room > MARGIN { format!("{start}{rest}") } else { format!("{start}{}", cut(rest, DIFFERENCE, MARGIN)) }
    }))
}

/// `first != second`
pub(super) fn inequality(vm: &mut Vm, first: &Value, second: &Value) -> Result<String> {
    Ok(shortened_reprs(vm, first, second)?.join(" != "))
}

/// Keeps `head` and `tail` characters, if that saves room.
fn cut(text: &str, head: usize, tail: usize) -> String {
    let hidden = text.chars().count().saturating_sub(head + tail);
    if hidden <= PLACEHOLDER {
        return text.to_owned();
    }
    let (start, end) =
        (String::from_iter(text.chars().take(head)), String::from_iter(text.chars().skip(head + hidden)));
    format!("{start}[{hidden} chars]{end}")
}
