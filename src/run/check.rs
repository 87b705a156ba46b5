//! Checks a project's files without running them, compiling each one just as a run would.

use crate::lint::{self, Finding, FindingCode};
use crate::project::{File, Kind, Project, has_extension};
use crate::resolve;
use crate::source::{Diagnostic, Location, Span};

/// Links can make folders seem endlessly deep.
const MAX_FOLDER_DEPTH: usize = 16;

/// What is wrong with one file, or why it cannot be read.
pub(crate) type Checked = Result<Vec<Finding>, Diagnostic>;

/// Needs a deep stack. Findings call the file by its origin, since they may be shown beside other projects'.
pub(crate) fn check_file(project: &Project, file: &File) -> Checked {
    let source = File { name: file.origin.clone(), ..file.clone() }.source()?;
    let findings = match resolve::compile(&source) {
        Ok(program) => lint::check(&program, project),
        Err(rejection) => vec![rejection.into()],
    };
    let start = source.text().find(|letter: char| !letter.is_ascii()).unwrap_or(0) as u32;
    let first_guess = Location::new(&source, Span { start, end: start });
    let note = source.encoding_note().map(|note| FindingCode::Encoding.of(note.label(first_guess, "")));
    Ok(note.into_iter().chain(findings).collect())
}

/// Checks every Python file in `files` and its folders, in the order of their paths. They run as part of `project`.
pub(crate) fn check_project(files: &Project, project: &Project) -> Vec<Checked> {
    check_folder(files, project, 0)
}

/// A folder may be a project of its own or a package, so `imports` holds its modules over those of the folders above.
fn check_folder(folder: &Project, imports: &Project, depth: usize) -> Vec<Checked> {
    let mut checked = Vec::new();
    for (name, kind) in folder.uncluttered("") {
        if kind == Kind::Folder && depth < MAX_FOLDER_DEPTH {
            let inner = folder.subfolder(&name);
            checked.extend(check_folder(&inner, &imports.clone().overlay(&inner), depth + 1));
        } else if kind == Kind::File && has_extension(&name, "py") {
            let file = folder.require(&name);
            checked.push(file.and_then(|file| check_file(imports, &file)));
        }
    }
    checked
}
