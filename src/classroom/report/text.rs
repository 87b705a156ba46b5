//! Checks as text for a terminal. `colour` chooses between colours and letters in drawings.

use std::fmt::Write;

use super::style::{BAD, DOUBTFUL, GOOD, HEADING, styled};
use crate::classroom::check::{Check, Verdict};
use crate::classroom::validation::Validation;
use crate::classroom::wording::{counted, passage};
use crate::draw;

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
    let gap = if explanation.lines().count() > 1 { "\n" } else { "" };
    format!("{verdict} {}\n{}{gap}", check.name, indented(&explanation, INDENT))
}

/// The message, the detail and, for a check that did not pass, the drawing.
pub(super) fn explanation(check: &Check, colour: bool) -> String {
    let drawing = check.pictures.as_ref().filter(|_| !check.passes()).map(|pictures| pictures.draw(colour));
    let parts = [&check.message, &check.detail, &drawing.unwrap_or_default()].map(|part| part.trim_end().to_owned());
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n\n")
}

/// The last line of a report, such as `failed: 2 of 3 tests passed`.
pub(crate) fn tally(checks: &[Check], noun: &str, passes: bool) -> String {
    let passed = checks.iter().filter(|check| check.passes()).count();
    let verdict = if passes { styled(GOOD, "passed") } else { styled(BAD, "failed") };
    format!("{verdict}: {passed} of {} passed\n", counted(checks.len(), noun))
}

pub(crate) fn validation(validation: &Validation, colour: bool) -> String {
    let mut sections = vec![validation.checks.iter().map(|each| check(each, colour)).collect::<String>()];
    if !validation.printed.trim().is_empty() {
        sections.push(section("Printed", &passage(&validation.printed)));
    }
    if let Some(scene) = validation.scene.as_ref().filter(|_| !validation.passes()) {
        sections.push(section("Final grid", &draw::view(scene, colour)));
    }
    sections.extend(validation.notes.iter().map(|note| note.render(colour)));
    if validation.ending.diagnostic().is_none() {
        sections.push(tally(&validation.checks, "test", validation.passes()));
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
