//! The replay for a student's feedback: their own program, on a grid and input that they may see.

use super::class::{Marks, Status};
use crate::classroom::assignment::Assignment;
use crate::draw::replay_page;
use crate::project::{MAIN_FILE, Project};
use crate::run::Run;

/// Nobody watches more of an endless loop than this, and the page stays small.
const MAX_ENDLESS_STEPS: u64 = 2000;

/// Of the first check that failed and is not hidden. A test or a rule is replayed on the main grid.
pub(super) fn page(assignment: &Assignment, files: &Project, marks: &Marks) -> Option<String> {
    let is_hidden = |name: &str| marks.checks.iter().any(|check| check.hidden && check.name == name);
    let usual =
        Some(&assignment.usual).filter(|_| assignment.comparisons.first().is_none_or(|it| !is_hidden(&it.name)));
    let mut failed = marks.checks.iter().filter(|check| !check.passes() && !check.hidden);
    let run = failed
        .find_map(|check| assignment.comparisons.iter().find(|it| it.name == check.name).map(|it| &it.run).or(usual))?;
    let mut run = Run { keeps_trace: true, ..assignment.run_of(files, run) };
    if marks.status == Status::Limit {
        run.limits.steps = Some(run.limits.steps.map_or(MAX_ENDLESS_STEPS, |steps| steps.min(MAX_ENDLESS_STEPS)));
    }
    let trace = run.execute().trace?;
    Some(replay_page(trace.files().first().map_or(MAIN_FILE, |file| file.name()), &trace))
}
