//! Audits as text for a terminal, and as JSON.

use serde_json::{Value, json};

use super::style::{BAD, DOUBTFUL, GOOD, HEADING, styled};
use super::text::{indented, paragraphs};
use crate::classroom::audit::{Audit, Fix, Hole, NewGrid, Place, Solution, Warning, WarningKind};
use crate::draw;
use crate::english::counted;
use crate::source::printable;
use crate::world::Scene;

/// Of those that one fix closes.
const MAX_SHOWN_HOLES: usize = 3;
const INDENT: &str = "      ";

pub(crate) fn text(audit: &Audit) -> String {
    let mut parts = vec![format!("{}\n{}", styled(HEADING, &audit.name), indented(&marks(audit), "  "))];
    let mut fixes: Vec<&Fix> = Vec::new();
    for hole in &audit.holes {
        if !fixes.contains(&&hole.fix) {
            fixes.push(&hole.fix);
        }
    }
    for fix in fixes {
        let holes: Vec<&Hole> = audit.holes.iter().filter(|hole| hole.fix == *fix).collect();
        let mut group: String = holes.iter().take(MAX_SHOWN_HOLES).map(|it| hole(it)).collect();
        if holes.len() > MAX_SHOWN_HOLES {
            group += &format!("{INDENT}and {} more, which `--format json` lists\n", holes.len() - MAX_SHOWN_HOLES);
        }
        parts.push(group + &item(styled(GOOD, "FIX  "), &fix.message, &indented(&fix.text, "  ")));
    }
    parts.extend(audit.warnings.iter().map(warning));
    paragraphs(parts)
}

pub(super) fn marks(audit: &Audit) -> String {
    let Audit { max_score, starter, empty, .. } = audit;
    let checks = counted(audit.checks, "check");
    let solution = match audit.solution {
        Solution::Fails => return styled(BAD, "Nobody can be graded by this lesson yet."),
        Solution::Passes => format!(
            "The solution passes {}{checks}, for {max_score} of {max_score}.",
            if audit.checks > 1 { "all " } else { "its " }
        ),
        Solution::Missing => format!("The lesson has {checks}, and no solution."),
    };
    let holes = match audit.holes.len() {
        0 => styled(GOOD, "No wrong one gets full marks."),
        1 => styled(BAD, "1 wrong one gets full marks."),
        count => styled(BAD, &format!("{count} wrong ones get full marks.")),
    };
    let tried = if audit.tried > 0 {
        format!("\nTried {}. {holes}", counted(audit.tried, "other program"))
    } else {
        String::new()
    };
    format!("{solution}\nThe untouched starter earns {starter}, and an empty program earns {empty}.{tried}")
}

fn hole(hole: &Hole) -> String {
    item(styled(BAD, "HOLE "), &format!("{}{}", place(&hole.place), hole.message), &hole.diff)
}

fn warning(warning: &Warning) -> String {
    let pasted = indented(warning.text.as_deref().unwrap_or_default(), "  ");
    let body = format!("{}\n{pasted}", warning.help.as_deref().unwrap_or_default());
    let tag = if warning.kind == WarningKind::Solution { styled(BAD, "FAIL ") } else { styled(DOUBTFUL, "NOTE ") };
    item(tag, &format!("{}{}", place(&warning.place), warning.message), body.trim_start())
}

fn item(tag: String, heading: &str, body: &str) -> String {
    let words = indented(&printable(&format!("{heading}\n{body}")), INDENT);
    format!("{tag} {}", words.trim_start())
}

fn place(place: &Place) -> String {
    place.file.as_ref().zip(place.line).map(|(file, line)| format!("{file}:{line}: ")).unwrap_or_default()
}

/// `path` is where it was saved.
pub(crate) fn written_grid(path: &str, new: &NewGrid, colour: bool) -> String {
    format!("Wrote {}\n{}\n", printable(path), indented(&draw::view(&Scene::new(new.grid.clone()), colour), "  "))
}

pub(crate) fn tally(audits: &[&Audit]) -> String {
    let failed: Vec<&str> = audits.iter().filter(|audit| !audit.passes()).map(|audit| audit.name.as_str()).collect();
    let verdict = match failed.len() {
        0 => styled(GOOD, "no hole found"),
        _ => styled(BAD, &format!("{} to mend ({})", failed.len(), failed.join(", "))),
    };
    format!("{}: {verdict}\n", counted(audits.len(), "lesson"))
}

/// Each audit comes with its lesson's path, and the names of the grids that were written for it.
pub(crate) fn json<'a>(audits: impl Iterator<Item = (String, &'a Audit, Vec<&'a str>)>) -> String {
    let (mut lessons, mut holes, mut warnings) = (Vec::new(), Vec::new(), Vec::new());
    for (path, audit, written) in audits {
        let mut lesson = json!(audit);
        for (key, all) in [("holes", &mut holes), ("warnings", &mut warnings)] {
            let Some(Value::Array(found)) = lesson.as_object_mut().and_then(|it| it.remove(key)) else { continue };
            all.extend(found.into_iter().map(|mut finding| {
                finding["lesson"] = json!(path);
                finding
            }));
        }
        (lesson["path"], lesson["passed"], lesson["written"]) = (json!(path), json!(audit.passes()), json!(written));
        lessons.push(lesson);
    }
    let passed = lessons.iter().all(|lesson| lesson["passed"] == true);
    format!("{:#}\n", json!({"passed": passed, "lessons": lessons, "holes": holes, "warnings": warnings}))
}
