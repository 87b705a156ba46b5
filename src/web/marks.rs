//! Marking in the page: one program's checks, an audit, and a whole class.

use serde::Deserialize;
use serde_json::{Value, json};

use super::Answer;
use super::files::{Chosen, Files, Work, encode};
use crate::classroom::Settings;
use crate::classroom::assignment::Assignment;
use crate::classroom::audit::Audit;
use crate::classroom::gradebook::Gradebook;
use crate::classroom::in_memory::{self, Request};
use crate::classroom::report::page;
use crate::draw::recording::problem;
use crate::project::File;
use crate::source::Diagnostic;

/// A solution that fails a test is refused, but it still gets its list of tests and rules.
pub(super) fn check(work: &Work, program: Chosen) -> Answer {
    let (mut lesson, settings) = (work.lesson()?, Settings::default());
    let files = program.files(&lesson);
    let refusal = match Assignment::of(&lesson, &settings) {
        Ok(assignment) => {
            return Ok(
                json!({"marks": page::marks(&assignment.checks(&files)), "notes": problems(&assignment.notes())}),
            );
        }
        Err(refusal) => refusal,
    };
    let Some(fault) = refusal.fault else { return Err(*refusal.cause) };
    lesson.solution = None;
    let marks = Assignment::of(&lesson, &settings).ok().map(|assignment| page::marks(&assignment.checks(&files)));
    let fault = Diagnostic::input(format!("{fault}, so nobody can be graded yet"));
    Ok(json!({"marks": marks, "notes": problems(&[fault, *refusal.cause])}))
}

pub(super) fn audit(work: &Work) -> Answer {
    Ok(page::audit(&Audit::of(&work.lesson()?, &Settings::default())?))
}

/// The titles of the columns that could be filled.
pub(super) fn columns(gradebook: &Files) -> Answer {
    Ok(json!(read_gradebook(gradebook)?.as_ref().map(Gradebook::columns).unwrap_or_default()))
}

fn read_gradebook(files: &Files) -> Result<Option<Gradebook>, Diagnostic> {
    files.0.first().map(Gradebook::parse).transpose()
}

#[derive(Deserialize)]
pub(super) struct Grading {
    work: Work,
    download: Files,
    /// One file, or none.
    gradebook: Files,
    column: Option<String>,
    overwrites: bool,
}

impl Grading {
    pub fn grade(self, progress: impl FnMut(usize, usize)) -> Answer {
        let assignment = Assignment::of(&self.work.lesson()?, &Settings::default())?;
        let gradebook = read_gradebook(&self.gradebook)?;
        let request = Request {
            download: self.download.project(),
            gradebook: gradebook.as_ref(),
            column: self.column.as_deref(),
            overwrites: self.overwrites,
        };
        let reports = in_memory::grade(&assignment, request, progress)?;
        let feedback = Files(reports.feedback.into_iter().map(|(name, page)| File::new(&name, page)).collect());
        Ok(json!({
            "page": reports.page,
            "csv": encode(&reports.csv),
            "gradebook": reports.gradebook.as_deref().map(encode),
            "feedback": encode(&feedback.zipped()?),
            "notes": problems(&reports.notes),
        }))
    }
}

pub(super) fn problems(diagnostics: &[Diagnostic]) -> Value {
    diagnostics.iter().map(problem).collect()
}
