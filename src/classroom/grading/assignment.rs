//! An assignment, ready to grade by: its checks, and what the solution does in each.

use std::path::Path;

use super::aspect::{Aspect, FinalState};
use super::manifest::Manifest;
use super::test_names::{self, is_fixture};
use super::workspace::Workspace;
use crate::classroom::layout::{self, files_in, is_grid_file, is_solution_folder};
use crate::classroom::points::Points;
use crate::classroom::settings::Settings;
use crate::classroom::validation;
use crate::classroom::wording::{listed, one_line};
use crate::interpreter::Limits;
use crate::project::{File, GridSource, Kind, MAIN_FILE, Project, has_extension, stem};
use crate::run::{Ending, Input, Run, Task};
use crate::source::Diagnostic;

pub(crate) struct Assignment {
    pub(super) name: String,
    pub(super) workspace: Workspace,
    /// The run that gives the results of `tests`, but for its project.
    pub(super) validation: Run,
    pub(super) tests: Vec<Test>,
    pub(super) comparisons: Vec<Comparison>,
    /// What the teacher should hear about files that play no part.
    pub notes: Vec<Diagnostic>,
}

pub(super) struct Test {
    pub name: String,
    pub points: Points,
}

/// A check that the student's program does what the solution does, on one grid and input.
pub(super) struct Comparison {
    pub name: String,
    pub points: Points,
    pub aspects: Vec<Aspect>,
    /// The solution's run. A student's has another project.
    pub run: Run,
    pub expected: FinalState,
}

impl Assignment {
    /// `others` are paths that no program may see, should they lie in the assignment's folder, such as the class.
    pub fn open(path: &Path, tests: Option<&Path>, others: &[&Path], settings: &Settings) -> Result<Self, Diagnostic> {
        let starter = settings.with_libraries(open_starter(path, others)?)?;
        let manifest = Manifest::of(&starter)?;
        let test_files = layout::validation_files(&starter, tests)?;
        let secrets: Vec<&Path> = settings.solution.as_deref().into_iter().chain(tests).collect();
        let workspace = Workspace::new(starter.clone(), &test_files, &manifest, &secrets)?;
        let solution = open_solution(&starter, settings)?.map(|files| workspace.with(&files));

        let blank = || workspace.with(&Project::default().with_file(MAIN_FILE, File::new(MAIN_FILE, "")));
        let project = solution.clone().unwrap_or_else(blank);
        let base = Run {
            stdin: manifest.stdin.as_deref().map_or_else(|| layout::input(&starter, &[stem(MAIN_FILE)]), given)?,
            guard: Some(workspace.guard.clone()),
            ..settings.run(project, GridSource::search(&starter, None), manifest.limits.apply(Limits::default()))
        };
        base.grid.load()?;

        let files = test_files.iter().map(|(path, _)| path.clone()).collect();
        let validation = Run { task: Task::Validate { files }, ..base.clone() };
        let names = match solution {
            _ if test_files.is_empty() => Vec::new(),
            Some(_) => tests_passed_by_solution(&validation)?,
            None => tests_without_solution(&validation, &test_files)?,
        };
        let runs = solution.map(|_| solution_runs(&base, &starter, &manifest, settings, &names)).transpose()?;
        let comparisons = comparisons(runs.unwrap_or_default(), &manifest, !names.is_empty())?;
        if names.is_empty() && comparisons.is_empty() {
            let help = "Add a validation file or a `solution` folder, or pass `--tests FILE` or `--solution PATH`.";
            return Err(
                Diagnostic::input(format!("{} has no test and no solution to grade by", path.display())).help(help)
            );
        }
        let compared: Vec<&str> = comparisons.iter().map(|comparison| comparison.name.as_str()).collect();
        manifest.verify(&names.iter().map(String::as_str).collect::<Vec<_>>(), &compared)?;

        let test = |name: String| Test { points: manifest.choices(&name).points.unwrap_or(Points::ONE), name };
        let (tests, notes) = (names.into_iter().map(test).collect(), unused_grids(&starter).into_iter().collect());
        Ok(Self { name: title(path), workspace, validation, tests, comparisons, notes })
    }
}

fn open_starter(path: &Path, others: &[&Path]) -> Result<Project, Diagnostic> {
    let project = Project::open(path)?;
    match project.home() {
        None if project.level().is_none() => Ok(project.unwrapped()),
        None => Ok(project),
        Some(_) if path.is_dir() => {
            let hidden: Vec<String> = others.iter().filter_map(|other| layout::name_within(path, other)).collect();
            // Grading the assignment's own solution must not take it away.
            let is_hidden = move |path: &str| hidden.iter().any(|name| name == path) && !is_solution_folder(path);
            Ok(project.hiding(is_hidden))
        }
        Some(_) => Err(Diagnostic::input(format!("{} is not an assignment", path.display()))
            .help("The assignment comes first, as a folder or a `.level` file, and then the submissions.")),
    }
}

fn open_solution(starter: &Project, settings: &Settings) -> Result<Option<Project>, Diagnostic> {
    let files = match &settings.solution {
        Some(path) if path.is_dir() => Project::open(path)?,
        Some(path) if has_extension(path, "zip") => Project::open(path)?.unwrapped(),
        Some(path) => Project::default().with_file(MAIN_FILE, File::read(path)?),
        None => {
            match starter.list("").into_iter().find(|(name, kind)| *kind == Kind::Folder && is_solution_folder(name)) {
                Some((folder, _)) => starter.subfolder(&folder),
                None => return Ok(None),
            }
        }
    };
    let found =
        super::hand_in::HandIn::unpack(files, starter).map_err(|cause| faulty_solution(cause, "cannot be read"))?;
    Ok(Some(found.files))
}

fn tests_passed_by_solution(validation: &Run) -> Result<Vec<String>, Diagnostic> {
    let outcome = validation.execute();
    if let Some(cause) = outcome.ending.diagnostic() {
        return Err(faulty_solution(cause.clone(), "is stopped during validation"));
    }
    if let Some(result) = outcome.tests.tests.iter().find(|result| !validation::check(result).passes()) {
        let crash =
            outcome.tests.swallowed.first().or(result.failure.as_ref()).map(|failure| failure.diagnostic.clone());
        let cause = crash.or(outcome.tests.skipped_main_guard.map(validation::skipped_main_guard));
        let cause = cause.unwrap_or_else(|| Diagnostic::error(result.verdict.name(), &result.message));
        return Err(faulty_solution(cause, &format!("does not pass the test `{}`", result.name)));
    }
    Ok(outcome.tests.tests.iter().map(|result| one_line(&result.name)).collect())
}

/// A run with an empty program names every test, unless that is too little for a class or a file to be set up.
fn tests_without_solution(validation: &Run, files: &[(String, File)]) -> Result<Vec<String>, Diagnostic> {
    let mut written = Vec::new();
    for (path, file) in files {
        written.extend(
            test_names::written_in(path, file).map_err(|cause| faulty("the validation file cannot be run", cause))?,
        );
    }
    let outcome = validation.execute();
    if let Ending::Unsupported(failure) = outcome.ending {
        return Err(faulty("the validation file cannot be run", failure.diagnostic));
    }
    let results = outcome.tests.tests;
    let is_whole = matches!(outcome.ending, Ending::Finished) && !results.iter().any(is_fixture);
    let mut names = if is_whole { results.into_iter().map(|result| result.name).collect() } else { written.clone() };
    // A test that fails and whose `tearDown` fails too has two results.
    let mut previous = String::new();
    names.retain(|name| {
        *name != std::mem::replace(&mut previous, name.clone()) || written.iter().filter(|it| *it == name).count() > 1
    });
    Ok(names.iter().map(|name| one_line(name)).collect())
}

/// One for each grid, and one for each further input that the manifest names.
fn solution_runs(
    base: &Run,
    starter: &Project,
    manifest: &Manifest,
    settings: &Settings,
    tests: &[String],
) -> Result<Vec<(String, Run)>, Diagnostic> {
    let mut grids: Vec<String> =
        files_in(starter, "").filter(|name| is_grid_file(name) && settings.grid.is_none()).collect();
    grids.sort_by_key(|name| (has_extension(name, "grid"), stem(name) != stem(MAIN_FILE)));
    let mut runs = Vec::new();
    for name in grids {
        let grid = GridSource::in_project(starter, &name);
        grid.load()?;
        let has_own_input = has_extension(&name, "grid")
            && stem(&name) != stem(MAIN_FILE)
            && layout::first_present(starter, &[stem(&name)], "in").is_some();
        let stdin = if has_own_input { layout::input(starter, &[stem(&name)])? } else { base.stdin.clone() };
        runs.push((name, Run { grid, stdin, ..base.clone() }));
    }
    let is_new = |name: &&str| !is_grid_file(name) && !tests.iter().any(|test| test == name);
    runs.extend(manifest.checks_with_input().filter(is_new).map(|name| (name.to_owned(), base.clone())));
    if runs.is_empty() {
        runs.push((MAIN_FILE.to_owned(), base.clone()));
    }
    for (name, run) in &mut runs {
        run.keeps_scene = true;
        if let Some(text) = manifest.choices(name).stdin {
            run.stdin = given(&text)?;
        }
    }
    Ok(runs)
}

fn comparisons(runs: Vec<(String, Run)>, manifest: &Manifest, has_tests: bool) -> Result<Vec<Comparison>, Diagnostic> {
    let mut states = Vec::new();
    for (name, run) in &runs {
        let outcome = run.execute();
        if let Some(cause) = outcome.ending.diagnostic() {
            return Err(faulty_solution(cause.clone(), &format!("does not finish the check `{name}`")));
        }
        states.push(FinalState::new(outcome.scene, &outcome.printed));
    }
    // Comparing with a program that does nothing would give points for an empty file.
    if states.iter().all(FinalState::is_blank) {
        let cause = Diagnostic::input("it makes no painter and prints nothing");
        return if has_tests || runs.is_empty() {
            Ok(Vec::new())
        } else {
            Err(faulty_solution(cause, "cannot be compared with"))
        };
    }
    let implied = Aspect::implied_by(&states);
    let comparison = |((name, run), expected): ((String, Run), _)| {
        let choices = manifest.choices(&name);
        let aspects = choices.compare.map_or(vec![implied], |aspects| aspects.0);
        Comparison { name, points: choices.points.unwrap_or(Points::ONE), aspects, run, expected }
    };
    Ok(runs.into_iter().zip(states).map(comparison).collect())
}

fn given(text: &str) -> Result<Input, Diagnostic> {
    Ok(Input::Given(text.into()))
}

fn faulty_solution(cause: Diagnostic, fault: &str) -> Diagnostic {
    faulty(&format!("the solution {fault}"), cause)
}

fn faulty(fault: &str, cause: Diagnostic) -> Diagnostic {
    let title = if cause.title == "error" { String::new() } else { format!("{}: ", cause.title) };
    let message = format!("{fault}, so nobody was graded\n{title}{}", cause.message);
    Diagnostic { labels: cause.labels, notes: cause.notes, help: cause.help, ..Diagnostic::input(message) }
}

fn unused_grids(starter: &Project) -> Option<Diagnostic> {
    let folders = starter.list("").into_iter().filter(|(_, kind)| *kind == Kind::Folder);
    let grids_in = |(folder, _): (String, Kind)| {
        files_in(starter, &folder)
            .filter(|name| has_extension(name, "grid"))
            .map(move |name| format!("{folder}/{name}"))
    };
    let grids: Vec<String> = folders.flat_map(grids_in).collect();
    let note = Diagnostic::warning(format!("nobody is graded on {}", listed(&grids)));
    (!grids.is_empty()).then(|| note.help("Only the grids at the top of the assignment's folder make checks."))
}

fn title(path: &Path) -> String {
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let name = if path.is_dir() { path.file_name() } else { path.file_stem() };
    one_line(&name.unwrap_or_default().to_string_lossy())
}
