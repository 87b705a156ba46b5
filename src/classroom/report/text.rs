//! Checks as text for a terminal. `colour` chooses between colours and letters in drawings.

use std::fmt::Write;

use super::style::{BAD, DOUBTFUL, GOOD, HEADING, plain, styled};
use crate::classroom::check::{Check, Verdict};
use crate::classroom::validation::Validation;
use crate::classroom::wording::passage;
use crate::draw;
use crate::english::counted;

const INDENT: &str = "      ";

/// The verdict and the name, then whatever there is to explain.
pub(crate) fn check(check: &Check, colour: bool) -> String {
    let style = match check.verdict {
        _ if check.passes() => GOOD,
        Verdict::Skip => DOUBTFUL,
        _ => BAD,
    };
    let verdict = styled(style, &format!("{:5}", check.verdict.name()));
    let explanation = explanation(check, colour);
    let gap = if explanation.lines().count() > 2 { "\n" } else { "" };
    format!("{verdict} {}\n{}{gap}", check.name, indented(&explanation, INDENT))
}

/// The message, the detail and, for a check that did not pass, the drawing.
pub(super) fn explanation(check: &Check, colour: bool) -> String {
    let drawing = check.pictures.as_ref().filter(|_| !check.passes()).map(|pictures| pictures.draw(colour));
    let is_repeated =
        plain(&check.detail).lines().next().is_some_and(|heading| heading.ends_with(&format!(" {}", check.message)));
    let words = format!("{}\n{}", if is_repeated { "" } else { &check.message }, check.detail);
    paragraphs(vec![words.trim_start_matches('\n').to_owned(), drawing.unwrap_or_default()]).trim_end().to_owned()
}

/// The last line of a report, such as `3 tests: 2 passed, 1 failed`.
pub(crate) fn tally(checks: &[Check], noun: &str) -> String {
    let passed = checks.iter().filter(|check| check.passes()).count();
    let skipped = checks.iter().filter(|check| check.verdict == Verdict::Skip).count();
    let kinds =
        [(passed, GOOD, "passed"), (checks.len() - passed - skipped, BAD, "failed"), (skipped, DOUBTFUL, "skipped")];
    let counts = kinds.into_iter().filter(|(count, ..)| *count > 0);
    let counts: Vec<String> = counts.map(|(count, style, word)| styled(style, &format!("{count} {word}"))).collect();
    format!("{}: {}\n", counted(checks.len(), noun), counts.join(", "))
}

/// What `--update` did to a case: a line for each change, or why it could not be run.
pub(crate) fn update(case: &Check, colour: bool) -> String {
    if case.passes() { indented(&case.message, "") } else { check(case, colour) }
}

pub(crate) fn update_tally(cases: &[Check]) -> String {
    let changed = cases.iter().filter(|case| case.passes() && !case.message.is_empty()).count();
    format!("{}: {changed} changed\n", counted(cases.len(), "case"))
}

pub(crate) fn validation(validation: &Validation, colour: bool) -> String {
    let mut sections = vec![validation.checks.iter().map(|each| check(each, colour)).collect::<String>()];
    if !validation.printed.trim().is_empty() {
        sections.push(section("Printed", &passage(&validation.printed)));
    }
    if let Some(scene) = validation.scene.as_ref().filter(|_| !validation.passes()) {
        sections.push(section("Final grid", &draw::view(scene, colour)));
    }
    sections.extend(validation.notes.iter().map(|note| note.diagnostic.render(colour)));
    if validation.ending.diagnostic().is_none() && !validation.checks.is_empty() {
        let verdict = if validation.passes() { "The level is passed." } else { "The level is not passed." };
        sections.push(tally(&validation.checks, "test") + verdict);
    }
    paragraphs(sections)
}

pub(super) fn section(heading: &str, body: &str) -> String {
    format!("{}\n{}", styled(HEADING, heading), indented(body, "  "))
}

/// With one blank line between those that are not empty.
pub(super) fn paragraphs(parts: Vec<String>) -> String {
    let parts = parts.iter().filter(|part| !part.is_empty()).map(|part| format!("{}\n", part.trim_end()));
    parts.collect::<Vec<_>>().join("\n")
}

pub(super) fn indented(text: &str, indent: &str) -> String {
    text.lines().fold(String::new(), |mut indented, line| {
        let _ = writeln!(indented, "{}{line}", if line.is_empty() { "" } else { indent });
        indented
    })
}
