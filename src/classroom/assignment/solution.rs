//! Finding the teacher's solution.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use super::solution_notes;
use crate::classroom::download::{imports, possible_programs};
use crate::classroom::layout::{files_in, is_python, is_solution_folder, is_test_file, possible_code, solution_folder};
use crate::classroom::wording::listed;
use crate::library;
use crate::project::{File, Kind, MAIN_FILE, Project, has_extension, stem};
use crate::source::{Diagnostic, SourceFile};

/// The files of `chosen`, else of the assignment's `solution` folder, with what the teacher should hear of `chosen`.
pub(super) fn open(starter: &Project, chosen: Option<&Path>) -> Result<(Option<Project>, Vec<Diagnostic>), Diagnostic> {
    let own = solution_folder(starter);
    let Some(path) = chosen else {
        let read = own.map(|files| with_program(files, starter)).transpose();
        return Ok((
            read.map_err(|cause| unfit("folder", cause, "Save the program as `solution/main.py`."))?,
            Vec::new(),
        ));
    };
    let packed = as_packed(path)?;
    let files = chosen_program(&packed, starter, path)?;
    let project = starter.clone().overlay(&files);
    let stubs = own.and_then(|own| solution_notes::stubs(&project, &files, &starter.clone().overlay(&own)));
    Ok((Some(files), solution_notes::choice(starter, &project, &packed, &[]).into_iter().chain(stubs).collect()))
}

/// Lays any `--solution` on top of `project`, to be run in place of its program. A note says what runs, unless that is plain.
pub(crate) fn with_solution(
    project: Project,
    chosen: Option<&Path>,
) -> Result<(Project, Option<Diagnostic>), Diagnostic> {
    let Some(path) = chosen else { return Ok((project, None)) };
    let starter = project.with_entry(MAIN_FILE);
    let packed = as_packed(path)?;
    let data = [packed.clone(), packed.clone().unwrapped()].into_iter().find(|it| is_only_data(it, &starter));
    let files = data.map_or_else(|| chosen_program(&packed, &starter, path), Ok)?;
    let project = starter.clone().overlay(&files);
    // A golden's project is the `solution` folder over the lesson, so the teacher's answers fill any gap.
    let lesson = project.home().map(Project::from_folder);
    let borrowed = lesson.map(|lesson| solution_notes::filled_in(&project, &files, &lesson)).unwrap_or_default();
    let note = solution_notes::choice(&starter, &project, &packed, &borrowed);
    Ok((project, note))
}

fn chosen_program(packed: &Project, starter: &Project, path: &Path) -> Result<Project, Diagnostic> {
    let help = "Give `--solution` the program itself, or the folder that it is in.";
    with_program(packed.clone(), starter).map_err(|cause| unfit(&path.to_string_lossy(), cause, help))
}

fn unfit(name: &str, cause: Diagnostic, help: &str) -> Diagnostic {
    let message = format!("the solution {name} cannot be run: {}", cause.message);
    Diagnostic::input(message).help(cause.help.as_deref().unwrap_or(help))
}

/// Whether it holds no code, but a grid or another file for the starter's code to read.
fn is_only_data(files: &Project, starter: &Project) -> bool {
    let code = code_of(starter, |_| true);
    let is_named = |name: &str| code.iter().any(|it| names_file(it.text(), name));
    let is_read = |(name, kind): (String, Kind)| {
        starter.kind(&name).is_some() || has_extension(&name, "grid") || (kind == Kind::File && is_named(&name))
    };
    files.uncluttered("").any(is_read) && possible_code(files, "").next().is_none()
}

/// Whether `code` has the whole name, or builds one with its extension, as in `f"level{number}.txt"`.
fn names_file(code: &str, name: &str) -> bool {
    let is_in_name = |letter: char| letter.is_alphanumeric() || "_-.".contains(letter);
    let is_whole = |at: usize| !code[..at].ends_with(is_in_name) && !code[at + name.len()..].starts_with(is_in_name);
    let is_built =
        |dot: usize| ["}", "%s", "%d", "\"", "'"].iter().any(|it| code.contains(&format!("{it}{}", &name[dot..])));
    code.match_indices(name).any(|(at, _)| is_whole(at)) || name.rfind('.').is_some_and(is_built)
}

fn as_packed(path: &Path) -> Result<Project, Diagnostic> {
    match path.is_dir() || has_extension(path, "zip") {
        true => Project::open_as_packed(path),
        false => Ok(Project::default().with_file(MAIN_FILE, File::read(path)?)),
    }
}

/// Without a `main.py`, the program is in the `solution` folder, or is the one file that is no starter file, test or
/// import. With no such file, the solution must have a module for the starter's program or tests.
fn with_program(packed: Project, starter: &Project) -> Result<Project, Diagnostic> {
    let mut files = packed.clone().unwrapped();
    if let (None, Some(inner)) = (files.find_file(MAIN_FILE), solution_folder(&files)) {
        files = inner.unwrapped();
    }
    if let Some(main) = files.find_file(MAIN_FILE) {
        let program = files.require(&main)?;
        return Ok(files.with_file(MAIN_FILE, program));
    }
    let names: Vec<String> = files_in(&files, "").filter(|name| is_python(name)).collect();
    let wanted = wanted_modules(starter);
    let is_module =
        |name: &String| !is_test_file(name) && (starter.kind(name).is_some() || wanted.contains(stem(name)));
    let has_module = names.iter().any(is_module);
    let mut sources = names.iter().map(|name| files.require(name)?.source()).collect::<Result<Vec<_>, _>>()?;
    sources.extend(code_of(starter, |name| !is_test_file(name)));
    let mut programs = possible_programs(&names, &sources);
    programs.retain(|name| starter.kind(name).is_none());
    let has_package =
        |files: &Project| wanted.iter().any(|name| files.is_dir(name) && starter.kind(&format!("{name}.py")).is_none());
    let program = match &programs[..] {
        // What looked like a wrapper is a package.
        _ if has_package(&packed) && !has_package(&files) && !names.iter().any(|it| wanted.contains(stem(it))) => {
            return Ok(packed);
        }
        [only] => files.require(only)?,
        [] if names.len() == 1 && starter.program().is_err() => files.require(&names[0])?,
        rest if (has_module || has_package(&files)) && rest.iter().all(|name| is_module(name)) => return Ok(files),
        _ if names.is_empty() => {
            let rest: Vec<String> = files.uncluttered("").map(|(name, _)| name).collect();
            let rest = if rest.is_empty() { String::new() } else { format!(" at its top, only {}", listed(&rest)) };
            return Err(Diagnostic::input(format!("it holds no Python file{rest}")));
        }
        _ => return Err(Diagnostic::input(format!("there is no {MAIN_FILE} to run, only {}", listed(&names)))),
    };
    Ok(files.with_file(MAIN_FILE, program))
}

/// What the starter's files and tests import, and a solution may supply.
fn wanted_modules(starter: &Project) -> BTreeSet<String> {
    let sources = code_of(starter, |_| true);
    let modules = sources.iter().flat_map(|source| imports(source.text()));
    let is_own = |name: &&str| !name.is_empty() && !is_solution_folder(name) && library::find(name).is_none();
    modules.filter(is_own).map(str::to_owned).collect()
}

fn code_of(starter: &Project, is_chosen: fn(&str) -> bool) -> Vec<Arc<SourceFile>> {
    let names = files_in(starter, "").filter(|name| is_python(name) && is_chosen(name));
    names.filter_map(|name| starter.read(&name).ok()?.source().ok()).collect()
}
