//! A program that may be wrong: the solution with one change, or another program in its place.

use std::sync::Arc;

use similar::{Algorithm, capture_diff_slices, group_diff_ops};

use super::finding::{Fix, Hole, HoleKind, Place};
use crate::classroom::wording::one_line;
use crate::project::{File, MAIN_FILE, Project};
use crate::source::{SourceFile, Span};

const MAX_DIFF_LINES: usize = 12;

pub(super) struct Suspect {
    pub kind: HoleKind,
    pub message: String,
    pub change: Change,
}

pub(super) enum Change {
    /// `span` of the solution's file at `path` gives way to `text`.
    Edit {
        path: String,
        file: Arc<SourceFile>,
        span: Span,
        text: String,
    },
    Program(String),
}

impl Suspect {
    pub fn program(kind: HoleKind, message: &str, text: String) -> Self {
        Self { kind, message: message.into(), change: Change::Program(text) }
    }

    /// What a student would hand in.
    pub fn files(&self, solution: &Project) -> Project {
        match &self.change {
            Change::Edit { path, file, .. } => solution.clone().with_file(path, saved(file.name(), &self.text())),
            Change::Program(text) => Project::default().with_file(MAIN_FILE, saved(MAIN_FILE, text)),
        }
    }

    fn text(&self) -> String {
        match &self.change {
            Change::Edit { file, span, text, .. } => {
                [&file.text()[..span.start as usize], text, &file.text()[span.end as usize..]].concat()
            }
            Change::Program(text) => text.clone(),
        }
    }

    pub fn place(&self) -> Place {
        let Change::Edit { file, span, text, .. } = &self.change else { return Place::default() };
        let same = file.slice(*span).bytes().zip(text.bytes()).take_while(|(old, new)| old == new).count();
        let first = span.start + if text.contains('\n') && same < span.range().len() { same as u32 } else { 0 };
        Place { file: Some(one_line(file.name())), line: Some(file.line(first)) }
    }

    pub fn hole(&self, fix: Fix) -> Hole {
        Hole { kind: self.kind, message: self.message.clone(), place: self.place(), diff: self.diff(), fix }
    }

    fn diff(&self) -> String {
        let (before, after) =
            (if let Change::Edit { file, .. } = &self.change { file.text() } else { "" }, self.text());
        let [before, after]: [Vec<&str>; 2] = [before, &after].map(|text| text.split_inclusive('\n').collect());
        let operations = group_diff_ops(capture_diff_slices(Algorithm::Myers, &before, &after), 1).concat();
        let changes = operations.iter().flat_map(|operation| operation.iter_changes(&before, &after));
        let changes = changes.filter(|change| !change.value().trim().is_empty());
        let mut lines: Vec<String> =
            changes.map(|change| format!("{} {}", change.tag(), change.value().trim_end())).collect();
        if lines.len() > MAX_DIFF_LINES {
            let more = lines.len() - (MAX_DIFF_LINES - 1);
            lines.splice(MAX_DIFF_LINES - 1.., [format!("  and {more} more lines")]);
        }
        lines.iter().map(|line| crate::source::printable(line).into_owned() + "\n").collect()
    }
}

/// The text is UTF-8 from here on, whatever its `coding` line says.
fn saved(name: &str, text: &str) -> File {
    File::new(name, if text.is_ascii() { text.to_owned() } else { format!("\u{feff}{text}") })
}
