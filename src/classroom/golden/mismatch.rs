//! Explains how a run differs from its goldens: the diff, the line that printed it, and the two pictures.

use std::sync::Arc;

use super::expectation::describe;
use super::signals::scene_of;
use crate::classroom::check::{Check, Verdict};
use crate::classroom::diff::Difference;
use crate::classroom::pictures::{Pictures, illustrated, paint, paired};
use crate::classroom::wording::one_line;
use crate::run::{Ending, Outcome, Run};
use crate::source::Location;
use crate::world::{Scene, Signal};

/// `output` and `ending` are what is expected.
pub(super) fn check(name: &str, run: &Run, outcome: &Outcome, output: Option<&str>, ending: Option<&str>) -> Check {
    let difference = output.and_then(|output| Difference::between(output, &outcome.stdout));
    let surprise = wrong_ending(ending, describe(&outcome.ending).as_deref());
    let Some(message) = surprise.clone().or_else(|| difference.as_ref().map(summarize)) else {
        return Check::new(name, Verdict::Pass, "");
    };
    let mut parts = Vec::new();
    if let Some(difference) = &difference {
        let printer = printer(run, outcome, difference.offset).map(|place| quote(&place)).unwrap_or_default();
        parts.push(difference.render() + &printer);
    }
    let pictures = difference.and(output).and_then(|output| pictures(run, output, &outcome.stdout));
    let stop = if pictures.is_some() { outcome.ending.diagnostic().cloned() } else { illustrated(&outcome.ending) };
    parts.extend(surprise.and(stop).map(|diagnostic| diagnostic.render(true)));
    Check { detail: parts.join("\n"), pictures, ..Check::new(name, Verdict::Fail, message) }
}

fn summarize(difference: &Difference) -> String {
    let blanks = " only in spaces at the ends of lines or blank lines at the end,";
    let kind = if difference.is_in_trailing_space() { blanks } else { "" };
    format!("the output differs{kind} from line {} on", difference.line_number())
}

fn wrong_ending(expected: Option<&str>, actual: Option<&str>) -> Option<String> {
    let words = |ending: Option<&str>, finish: &str, stop: &str| {
        ending.map_or(finish.to_owned(), |ending| format!("{stop} with `{}`", one_line(ending)))
    };
    (expected != actual).then(|| {
        format!("the program should {} but {}", words(expected, "finish", "stop"), words(actual, "finishes", "stops"))
    })
}

/// The line that printed the byte at `offset`, which is where a run stops that may print no more than that.
fn printer(run: &Run, outcome: &Outcome, offset: usize) -> Option<Location> {
    if offset >= outcome.stdout.len() {
        return None;
    }
    let limited = Run { stdout_limit: Some(offset), ..run.clone() };
    match limited.execute().ending {
        Ending::Limit(failure) => failure.location,
        _ => None,
    }
}

fn quote(place: &Location) -> String {
    let line = place.file.line_text(place.line());
    one_line(&format!("printed by {place}: {}", line.trim())) + "\n"
}

/// Both are rebuilt from text, so that only what the text differs in can differ. `None` if they end alike.
fn pictures(run: &Run, expected: &str, actual: &str) -> Option<Pictures> {
    if !expected.contains(Signal::TAG) {
        return None;
    }
    let grid = run.grid.load().ok()?.grid;
    let (expected, actual) = (scene_of(expected, &grid), scene_of(actual, &grid));
    let squares =
        paired(&expected, &actual).filter(|(_, one, other)| (paint(one), one.bucket) != (paint(other), other.bucket));
    let mut marked: Vec<_> = squares.map(|(place, ..)| place).collect();
    marked.extend(misplaced(&expected, &actual).chain(misplaced(&actual, &expected)));
    (!marked.is_empty()).then(|| Pictures::compared(Arc::new(expected), Arc::new(actual), marked))
}

/// The squares of the painters in `scene` that stand otherwise in `other`.
fn misplaced<'a>(scene: &'a Scene, other: &'a Scene) -> impl Iterator<Item = (i64, i64)> + 'a {
    let mut others = other.painters().map(|figure| figure.state.position);
    let positions = scene.painters().map(|figure| figure.state.position);
    positions.filter(move |&position| others.next() != Some(position)).map(|position| (position.x, position.y))
}
