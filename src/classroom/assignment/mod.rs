//! An assignment, ready to grade by: the project that students' code runs in, and the checks.

mod comparison;
mod solution;
mod test_names;
mod test_plan;
mod workspace;

use std::path::Path;

pub(super) use comparison::Comparison;
use comparison::grids_of;
pub(super) use test_plan::TestPlan;
use workspace::Workspace;

use crate::classroom::layout::{self, files_in, is_solution_folder, path_within};
use crate::classroom::manifest::Manifest;
use crate::classroom::settings::Settings;
use crate::classroom::wording::{listed, one_line};
use crate::project::{File, GridSource, MAIN_FILE, Project, has_extension, stem};
use crate::run::Run;
use crate::source::Diagnostic;

/// The paths that a class is graded with. Any of them may lie inside another.
pub(crate) struct Paths<'a> {
    pub assignment: &'a Path,
    pub submissions: &'a Path,
    pub tests: Option<&'a Path>,
    pub solution: Option<&'a Path>,
    pub report: Option<&'a Path>,
}

pub(crate) struct Assignment {
    pub(super) name: String,
    pub(super) workspace: Workspace,
    pub(super) tests: Option<TestPlan>,
    pub(super) comparisons: Vec<Comparison>,
    /// What the teacher should hear about grids that are missing or play no part.
    pub notes: Vec<Diagnostic>,
}

impl Assignment {
    /// Runs the solution through every check, and refuses the assignment if it fails one.
    pub fn open(paths: &Paths, settings: &Settings) -> Result<Self, Diagnostic> {
        let starter = open_starter(paths)?.with_libraries(&settings.libraries)?;
        let manifest = Manifest::of(&starter)?;
        let test_files = layout::validation_files(&starter, paths.tests)?;
        let solution = solution::open(&starter, paths.solution)?;
        let secrets: Vec<&Path> = paths.solution.into_iter().chain(paths.tests).collect();
        let workspace = Workspace::new(starter.clone(), &test_files, &manifest, &secrets)?;

        let empty = Project::default().with_file(MAIN_FILE, File::new(MAIN_FILE, ""));
        let project = workspace.with(solution.as_ref().unwrap_or(&empty));
        let base = Run {
            stdin: layout::input(&starter, &[stem(MAIN_FILE)])?.or(manifest.input()).unwrap_or_default(),
            guard: Some(workspace.guard.clone()),
            ..settings.run(project, GridSource::search(&starter, None), &manifest)
        };
        let no_grid = base.grid.load()?.note;

        let tests = TestPlan::new(&base, solution.is_some(), &test_files, &manifest)?;
        let grids = if settings.grid.is_some() { Vec::new() } else { grids_of(&starter) };
        let comparisons = match solution {
            Some(_) => Comparison::all(&base, &starter, &grids, &manifest)?,
            None => Vec::new(),
        };
        if tests.is_none() && comparisons.is_empty() {
            return Err(nothing_to_grade_by(paths.assignment, solution.is_some()));
        }
        let test_names: Vec<&str> = tests.iter().flat_map(TestPlan::names).collect();
        manifest.verify(&test_names, &comparisons.iter().map(|it| it.name.as_str()).collect::<Vec<_>>())?;

        let asks_for_log = |(_, file): &(String, File)| file.text().is_ok_and(|text| text.contains("neighborhood_log"));
        let needs_grid = test_files.iter().any(asks_for_log)
            || (grids.is_empty() && comparisons.iter().any(Comparison::has_painter));
        let notes =
            no_grid.filter(|_| needs_grid).into_iter().chain(unused_grids(&starter, solution.is_some())).collect();
        Ok(Self { name: title(paths.assignment), workspace, tests, comparisons, notes })
    }
}

/// The class and the report are taken out of sight, should they lie in the assignment's folder.
fn open_starter(paths: &Paths) -> Result<Project, Diagnostic> {
    let (path, project) = (paths.assignment, Project::open(paths.assignment)?);
    if project.home().is_none() {
        return Ok(if project.level().is_some() { project } else { project.unwrapped() });
    }
    if !path.is_dir() {
        return Err(Diagnostic::input(format!("{} is not an assignment", path.display()))
            .help("The assignment comes first, as a folder or a `.level` file, and then the submissions."));
    }
    // The folder around one class may hold the others.
    let classes = path_within(path, paths.submissions).and_then(|path| path.split('/').next().map(str::to_owned));
    let report = paths.report.and_then(|report| path_within(path, report));
    let hidden = [classes.filter(|name| !is_solution_folder(name)), report];
    Ok(project.hiding(move |path| hidden.iter().flatten().any(|hidden| hidden == path)))
}

fn nothing_to_grade_by(assignment: &Path, has_solution: bool) -> Diagnostic {
    let solution = if has_solution { "its solution makes no painter and prints nothing" } else { "no solution" };
    Diagnostic::input(format!("{} has no test to grade by, and {solution}", assignment.display()))
        .help("Add a validation file or a `solution` folder, or pass `--tests FILE` or `--solution PATH`.")
}

fn unused_grids(starter: &Project, has_solution: bool) -> Option<Diagnostic> {
    let grids_in = |folder: String| {
        let grids = files_in(starter, &folder).filter(|name| has_extension(name, "grid"));
        grids.map(move |name| format!("{folder}/{name}"))
    };
    let further =
        grids_of(starter).into_iter().filter(|name| has_extension(name, "grid") && stem(name) != stem(MAIN_FILE));
    let in_folders = starter.list("").into_keys().flat_map(grids_in);
    let grids: Vec<String> = further.filter(|_| !has_solution).chain(in_folders).collect();
    let note = Diagnostic::warning(format!("nobody is graded on {}", listed(&grids)));
    (!grids.is_empty())
        .then(|| note.help("A grid makes a check if it is at the top of an assignment that has a solution."))
}

fn title(path: &Path) -> String {
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let name = if path.is_dir() { path.file_name() } else { path.file_stem() };
    one_line(&name.unwrap_or_default().to_string_lossy())
}
