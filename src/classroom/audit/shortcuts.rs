//! Programs that reach the solution's result without doing the exercise.

use std::fmt::Write;

use super::finding::HoleKind;
use super::outline::{LoopKind, Outline};
use super::suspect::{Change, Suspect};
use super::walk::Walk;
use crate::trace::{Entry, Trace};
use crate::world::{Event, Grid, Position, Scene};

pub(super) const IMPORT: &str = "from neighborhood import Painter\n";

/// What one run did, step by step, with no loop and no question.
pub(super) fn written_out(trace: &Trace) -> Suspect {
    let (mut lines, mut printed) = (Vec::new(), String::new());
    let mut painters = Vec::new();
    let mut name = |number: u32| {
        let index = painters.iter().position(|&known| known == number).unwrap_or_else(|| {
            painters.push(number);
            painters.len() - 1
        });
        if index == 0 { "painter".to_owned() } else { format!("painter{}", index + 1) }
    };
    for entry in trace.entries() {
        match entry {
            Entry::Printed(text) => printed.push_str(trace.text(*text)),
            Entry::Typed(_) => {
                let (before, prompt) = printed.split_at(printed.rfind('\n').map_or(0, |end| end + 1));
                lines.extend(prints(before).chain([format!("input({})", quoted(prompt))]));
                printed.clear();
            }
            Entry::Painter(number, state) => {
                lines.extend(state.paint.map(|paint| format!("{}.set_paint({paint})", name(*number))));
            }
            Entry::Signal(signal, state) => lines.extend(statement(&name(signal.painter), &signal.event, state.paint)),
            _ => {}
        }
    }
    lines.extend(prints(&printed));
    let (import, message) = match painters.is_empty() {
        true => ("", "The answer is printed without being worked out"),
        false => (IMPORT, "The solution's moves are written out, with no sensing"),
    };
    Suspect::program(HoleKind::HardCoded, message, format!("{import}{}\n", lines.join("\n")))
}

fn statement(painter: &str, event: &Event, paint: Option<i64>) -> Option<String> {
    Some(match event {
        Event::Initialize(start) => format!("{painter} = {}", made_at(start.position, paint)),
        Event::Paint(color) => format!("{painter}.paint(\"{color}\")"),
        Event::RemovePaint => format!("{painter}.scrape_paint()"),
        Event::Sense(..) => return None,
        other => format!("{painter}.{}()", other.key().name().to_lowercase()),
    })
}

fn made_at(Position { x, y, direction }: Position, paint: Option<i64>) -> String {
    let paint = paint.filter(|&paint| paint != 0).map(|paint| format!(", {paint}")).unwrap_or_default();
    format!("Painter({x}, {y}, \"{direction}\"{paint})")
}

fn prints(text: &str) -> impl Iterator<Item = String> {
    text.lines().map(|line| format!("print({})", quoted(line)))
}

pub(super) fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// One painter is made where the solution's ends, and one on each square that the solution changes.
pub(super) fn teleport(before: &Grid, after: &Scene, printed: &str) -> Suspect {
    let mut text = String::from(IMPORT);
    for figure in after.painters() {
        let _ = writeln!(text, "{}", made_at(figure.state.position, None));
    }
    for ((x, y, square), was) in after.grid().squares().zip(before.rows().flatten()) {
        if was.bucket > square.bucket {
            let _ = writeln!(text, "for _ in range({}): Painter({x}, {y}).take_paint()", was.bucket - square.bucket);
        }
        if let Some(color) = square.color {
            let _ = writeln!(text, "Painter({x}, {y}, paint=1).paint(\"{color}\")");
        }
    }
    text.extend(prints(printed).map(|line| line + "\n"));
    Suspect::program(HoleKind::Teleport, "Painters are put straight on the goal, and never move", text)
}

/// With no solution to show where the goal is, any open square may be.
pub(super) fn teleports_anywhere(grid: &Grid) -> impl Iterator<Item = Suspect> {
    grid.squares().filter(|(.., square)| square.is_passable()).map(|(x, y, _)| {
        let text = format!("{IMPORT}Painter({x}, {y})\n");
        Suspect::program(HoleKind::Teleport, "A painter is put straight on the goal, and never moves", text)
    })
}

/// Each loop that decides for itself when to stop, with the most turns that it took in `walk` instead.
pub(super) fn fixed_counts(path: &str, outline: &Outline, walk: &Walk) -> Vec<Suspect> {
    let fixed = outline.loops.iter().filter_map(|each| {
        let turns = walk.turns_of(outline, each)?.most;
        let (span, text) = match each.kind {
            LoopKind::While(header) => (header, format!("for _ in range({turns})")),
            LoopKind::Computed(count) => (count, turns.to_string()),
            LoopKind::Fixed => return None,
        };
        let change = Change::Edit { path: path.into(), file: outline.file.clone(), span, text };
        Some(Suspect { kind: HoleKind::HardCoded, message: "A loop has a fixed count".into(), change })
    });
    fixed.collect()
}
