//! Finding the teacher's solution, and saying so when it or the tests cannot be graded by.

use std::path::Path;

use super::hand_in::HandIn;
use crate::classroom::layout::is_solution_folder;
use crate::project::{File, MAIN_FILE, Project, has_extension};
use crate::source::Diagnostic;

/// The files of `chosen`, else of the assignment's `solution` folder. They are read as a student's would be.
pub(super) fn open(starter: &Project, chosen: Option<&Path>) -> Result<Option<Project>, Diagnostic> {
    let own = || starter.list("").into_keys().find(|name| is_solution_folder(name) && starter.is_dir(name));
    let files = match chosen {
        Some(path) if path.is_dir() || has_extension(path, "zip") => Some(Project::open(path)?),
        Some(path) => Some(Project::default().with_file(MAIN_FILE, File::read(path)?)),
        None => own().map(|folder| starter.subfolder(&folder)),
    };
    let unpack = |files| HandIn::unpack(files, starter).map_err(|cause| refusal("the solution cannot be read", cause));
    Ok(files.map(unpack).transpose()?.map(|solution| solution.files))
}

/// Stops the grading for a `fault` of the assignment, and shows its `cause`.
pub(super) fn refusal(fault: &str, cause: Diagnostic) -> Diagnostic {
    let title = if cause.title == "error" { String::new() } else { format!("{}: ", cause.title) };
    let message = format!("{fault}, so nobody was graded\n{title}{}", cause.message);
    Diagnostic { labels: cause.labels, notes: cause.notes, help: cause.help, ..Diagnostic::input(message) }
}
