//! What follows the typing: the mistakes in a lesson's files, its runs, and changes to a grid.

use serde::Deserialize;
use serde_json::{Value, json};

use super::Answer;
use super::files::{Chosen, Files, Work};
use crate::classroom::{Settings, is_solution_folder};
use crate::draw::recording::{self, Recording};
use crate::project::MAIN_FILE;
use crate::run::check::check_project;
use crate::run::{Input, Run};
use crate::source::Diagnostic;
use crate::trace::Trace;
use crate::world::{Grid, GridError};

/// Every square is drawn in full, and can be picked.
const MAX_DRAWN_SIDE: usize = 64;

/// The lesson's grids, and the folder of its solution.
pub(super) fn survey(work: &Work) -> Value {
    let project = work.files.project();
    json!({
        "grids": work.lesson().map(|lesson| lesson.grids()).ok(),
        "solutionFolder": project.list("").into_keys().find(|name| is_solution_folder(name) && project.is_dir(name)),
    })
}

/// All that `paintscript check` finds.
pub(super) fn lint(files: &Files) -> Value {
    let project = files.project();
    let mut problems = Vec::new();
    for checked in check_project(&project, &project) {
        match checked {
            Ok(findings) => problems.extend(findings.into_iter().map(|finding| finding.diagnostic)),
            Err(cause) => problems.push(cause),
        }
    }
    json!(problems.iter().map(recording::problem).collect::<Vec<_>>())
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Trial {
    work: Work,
    program: Chosen,
    grid: Option<String>,
    seed: u32,
    /// Whether the lesson's own input comes before what was `typed`.
    takes_lesson_input: bool,
    /// `None` if nobody is there to type more.
    typed: Option<String>,
    wants: Wanted,
    /// For a golden, whose program need not be `main.py`.
    entry: Option<String>,
}

#[derive(Clone, Copy, Deserialize, Eq, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Wanted {
    Recording,
    Scene,
    Stdout,
}

impl Trial {
    pub fn run(&self) -> Answer {
        let run = self.prepare()?;
        let outcome = run.execute();
        let stop = outcome.ending.diagnostic();
        let untouched = run.grid.load().ok().filter(|_| self.grid.is_some()).map(|found| found.scene());
        Ok(json!({
            "recording": outcome.trace.as_ref().map(|trace| Recording::new(trace, Trace::MAX_VALUE_CHARS)),
            "scene": outcome.scene.as_ref().or(untouched.as_ref()).map(recording::scene),
            "stdout": (self.wants == Wanted::Stdout).then_some(&outcome.stdout),
            "error": stop.filter(|stop| stop.title != Input::AWAITED).map(recording::problem),
            "awaitsInput": stop.is_some_and(|stop| stop.title == Input::AWAITED),
        }))
    }

    fn prepare(&self) -> Result<Run, Diagnostic> {
        let lesson = self.work.lesson()?;
        let project = lesson.starter.clone().overlay(&self.program.files(&lesson));
        let project = project.with_entry(self.entry.as_deref().unwrap_or(MAIN_FILE));
        let usual = lesson.usual_run(project, &Settings { seed: self.seed.into(), ..Settings::default() })?;
        let run = self.grid.as_ref().map_or(Ok(usual.clone()), |grid| lesson.run_for(grid, &usual))?;
        let given = match &run.stdin {
            Input::Given(given) if self.takes_lesson_input => given.clone(),
            _ => "".into(),
        };
        let stdin = match &self.typed {
            Some(typed) if given.is_empty() || given.ends_with('\n') => Input::SoFar(format!("{given}{typed}").into()),
            Some(typed) => Input::SoFar(format!("{given}\n{typed}").into()),
            None => Input::Given(given),
        };
        let (keeps_trace, keeps_scene) = (self.wants == Wanted::Recording, self.wants != Wanted::Stdout);
        Ok(Run { stdin, keeps_trace, keeps_scene, ..run })
    }
}

#[derive(Deserialize)]
pub(super) struct GridEdit {
    /// The grid's file, or none for a new grid.
    files: Files,
    side: Option<usize>,
    /// Each with its symbol in the text form.
    squares: Vec<(i64, i64, String)>,
}

impl GridEdit {
    /// The new text of the file, in the form that it had.
    pub fn apply(&self) -> Answer {
        let explain = |error: GridError| Diagnostic::input(error.to_string()).help(error.help());
        let file = self.files.0.first();
        let mut grid = file.map_or_else(|| Grid::open(1).map_err(explain), |file| file.grid())?;
        if let Some(side) = self.side {
            if side > MAX_DRAWN_SIDE {
                return Err(Diagnostic::input(format!("a grid that is drawn here has at most {MAX_DRAWN_SIDE} rows")));
            }
            grid = grid.resized(side).map_err(explain)?;
        }
        for (x, y, symbol) in &self.squares {
            grid.set(*x, *y, symbol).map_err(explain)?;
        }
        let is_json = file.is_some_and(|file| file.text().is_ok_and(|text| Grid::from_json(&text).is_ok()));
        Ok(json!(if is_json { grid.to_json() } else { grid.to_text() }))
    }
}
