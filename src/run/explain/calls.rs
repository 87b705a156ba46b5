//! Lists the calls on the way to an error, with repeats folded.

use crate::interpreter::CallSite;
use crate::source::{Location, printable};

/// The longest round of calls that is recognised as repeating.
const LONGEST_ROUND: usize = 8;
const MOST_LINES: usize = 24;

/// Innermost first. `None` if the list would only repeat the place that is `shown` already.
pub(super) fn listing(calls: &[CallSite], shown: Option<&Location>) -> Option<String> {
    let places: Vec<String> = calls.iter().map(describe).collect();
    let starts_at_shown = calls.first()?.location().to_string() == shown.map(Location::to_string).unwrap_or_default();
    if places.len() == 1 && starts_at_shown {
        return None;
    }
    let (mut lines, mut rest) = (Vec::new(), places.as_slice());
    while !rest.is_empty() {
        let (round, times) = longest_repeat(rest);
        for place in &rest[..round] {
            lines.push(format!("{} {place}", if lines.is_empty() && starts_at_shown { "at" } else { "called from" }));
        }
        match (round, times) {
            (_, 1) => {}
            (1, _) => lines.push(format!("... and {} more calls from the same line", times - 1)),
            _ => lines.push(format!("... and {} more rounds of the same {round} calls", times - 1)),
        }
        rest = &rest[round * times..];
    }
    if lines.len() > MOST_LINES {
        let left_out = lines.len() - MOST_LINES;
        lines.splice(MOST_LINES / 2..MOST_LINES / 2 + left_out, [format!("... {left_out} more lines")]);
    }
    Some(lines.join("\n"))
}

fn describe(call: &CallSite) -> String {
    let place = match call.routine.name.as_str() {
        "<module>" => call.location().to_string(),
        name => format!("{}, in {name}", call.location()),
    };
    printable(&place).into_owned()
}

/// The length of the round that `places` starts with, and how often it comes in a row. Fewer than three times is no repeat.
fn longest_repeat(places: &[String]) -> (usize, usize) {
    let times = |round: usize| places.chunks_exact(round).take_while(|&chunk| chunk == &places[..round]).count();
    (1..=LONGEST_ROUND.min(places.len()))
        .map(|round| (round, times(round)))
        .find(|&(_, times)| times >= 3)
        .unwrap_or((1, 1))
}
