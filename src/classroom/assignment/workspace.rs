//! The project that a student's code runs in: their files over the starter's, with the teacher's kept apart.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use crate::classroom::layout::{MANIFEST_FILE, files_in, is_golden, is_solution_folder, path_within};
use crate::classroom::manifest::Manifest;
use crate::english::words;
use crate::library;
use crate::project::{File, MAIN_FILE, Project, has_extension, is_grid_file, stem, way_down};
use crate::run::{Guard, Task};
use crate::source::{Diagnostic, SourceFile};

pub(crate) struct Workspace {
    pub starter: Project,
    /// The Python files that students are given, read once for the whole class.
    pub given: Project,
    /// What lies in the solution or another folder, and so is not there for a student to import or open.
    pub ungiven: BTreeSet<String>,
    /// Those of the `given`, besides the program, that the solution changes.
    pub unfinished: Vec<String>,
    pub guard: Guard,
    /// The validation files, read once for the whole class.
    tests: Project,
    /// Their lines that import something.
    test_imports: String,
    /// The names at the top of a student's files that are left out.
    reserved: Arc<[String]>,
    /// The standard modules that the tests may rely on, for which a student's `math.py` must not stand in.
    standard: Arc<[&'static str]>,
}

impl Workspace {
    /// `secrets` are more paths on disk that only the tests may read, should they lie in the assignment's folder.
    pub(super) fn new(
        starter: Project,
        solution: Option<&Project>,
        tests: &[(String, File)],
        manifest: &Manifest,
        secrets: &[&Path],
    ) -> Result<Self, Diagnostic> {
        if let Some(absent) = manifest.private.iter().find(|path| starter.kind(path).is_none()) {
            return Err(Diagnostic::input(format!("{MANIFEST_FILE}: the private file {absent} does not exist")));
        }
        let gives_answers = |name: &String| {
            is_golden(name)
                || (is_solution_folder(name) && starter.is_dir(name))
                || name.eq_ignore_ascii_case(MANIFEST_FILE)
        };
        let mut teacher_paths: Vec<String> = starter.list("").into_keys().filter(gives_answers).collect();
        teacher_paths.extend(tests.iter().map(|(path, _)| path.clone()));
        teacher_paths.extend(manifest.private.iter().filter_map(|path| crate::project::normalize(path)));
        teacher_paths.extend(manifest.hidden_files(&starter));
        teacher_paths.extend(secrets.iter().filter_map(|path| path_within(starter.home()?, path)));
        teacher_paths.retain(|path| path != MAIN_FILE);

        let tests =
            tests.iter().fold(Project::default(), |project, (path, file)| project.with_file(path, file.clone()));
        let assignment = starter.clone().overlay(&tests);
        let code = teachers_code(&assignment, &teacher_paths);
        let standard = standard_modules(&assignment, &code).into();
        // A package and a file of one name are the same module, so a student's may not stand in for the teacher's.
        let is_imported = |folder: &str| {
            let mut imports = code.iter().flat_map(|(path, file)| file.text().lines().map(move |line| (path, line)));
            imports.any(|(path, line)| {
                !path.starts_with(&format!("{folder}/")) && line.contains("import") && names(line, folder)
            })
        };
        let twins = teacher_paths.iter().filter_map(|path| match has_extension(path, "py") {
            true => Some(stem(path).to_owned()),
            false => (!is_solution_folder(path) || is_imported(path)).then(|| format!("{path}.py")),
        });
        let reserved = twins.chain(teacher_paths.iter().cloned()).collect();
        let guard = Guard { teacher_paths, ..Guard::default() };
        let given = files_in(&starter, "").filter(|name| has_extension(name, "py") && !guard.hides(name));
        let given = given.filter_map(|name| Some((starter.read(&name).ok()?, name)));
        let given = given.fold(Project::default(), |project, (file, name)| project.with_file(&name, file));
        let lines =
            code.iter().filter(|(path, _)| tests.kind(path).is_some()).flat_map(|(_, file)| file.text().lines());
        let test_imports = lines.filter(|line| line.contains("import ")).collect::<Vec<_>>().join("\n");
        let ungiven = ungiven(&assignment, solution);
        let is_changed = |name: &String| {
            let files = given.read(name).ok().zip(solution.and_then(|solution| solution.read(name).ok()));
            files.is_some_and(|(given, solved)| given.bytes != solved.bytes)
        };
        let unfinished = files_in(&given, "").filter(|name| name != MAIN_FILE && is_changed(name)).collect();
        Ok(Self { starter, given, ungiven, unfinished, guard, tests, test_imports, reserved, standard })
    }

    pub fn with(&self, files: &Project) -> Project {
        let reserved = Arc::clone(&self.reserved);
        let files = files.clone().hiding(move |path| is_left_out(&reserved, path));
        self.starter.clone().overlay(&files).overlay(&self.tests)
    }

    /// Whether the tests import a student's file of this name.
    pub fn is_tested(&self, name: &str) -> bool {
        names(&self.test_imports, stem(name)) && library::find(stem(name)).is_none()
    }

    /// Whether a student's file at `path` is kept from their runs.
    pub fn leaves_out(&self, path: &str) -> bool {
        way_down(path, '/').any(|path| is_left_out(&self.reserved, path))
    }

    /// Only tests read the teacher's files, so any other run goes without them, and keeps all the student's modules.
    pub fn for_task(&self, project: &Project, task: &Task) -> Project {
        if matches!(task, Task::Validate { .. }) {
            let standard = Arc::clone(&self.standard);
            let is_standard = move |path: &str| {
                has_extension(path, "py") && standard.contains(&stem(path).trim_end_matches("/__init__"))
            };
            return project.clone().hiding(is_standard);
        }
        let guard = self.guard.clone();
        project.clone().hiding(move |path| guard.hides(path))
    }
}

/// The solution's files and folders, and the modules in the assignment's folders, where nothing at its top has their name.
fn ungiven(assignment: &Project, solution: Option<&Project>) -> BTreeSet<String> {
    let in_folders = assignment.uncluttered("").flat_map(|(folder, _)| files_in(assignment, &folder));
    let in_solution = solution.into_iter().flat_map(|files| files.uncluttered("")).map(|(name, _)| name);
    let is_there = |name: &String| match has_extension(name, "py") {
        true => name == MAIN_FILE || assignment.read_module(name).is_ok() || library::find(stem(name)).is_some(),
        false => assignment.kind(name).is_some(),
    };
    in_folders.filter(|name| has_extension(name, "py")).chain(in_solution).filter(|name| !is_there(name)).collect()
}

fn is_left_out(reserved: &[String], path: &str) -> bool {
    is_grid_file(path) || reserved.iter().any(|name| name.eq_ignore_ascii_case(path))
}

/// The Python at and under `teacher_paths`, with each file's path.
fn teachers_code(assignment: &Project, teacher_paths: &[String]) -> Vec<(String, Arc<SourceFile>)> {
    let (mut paths, mut code) = (teacher_paths.to_vec(), Vec::new());
    while let Some(path) = paths.pop() {
        if assignment.is_dir(&path) {
            paths.extend(assignment.list(&path).into_keys().map(|name| format!("{path}/{name}")));
        } else if has_extension(&path, "py") {
            code.extend(assignment.read(&path).ok().and_then(|file| Some((path, file.source().ok()?))));
        }
    }
    code
}

fn names(text: &str, module: &str) -> bool {
    words(text).any(|word| word == module)
}

/// Those that the teacher's code names anywhere, so that no way of writing an import is missed, not even in a string
/// for `exec`. One that the assignment has a file for is a starter file like any other.
fn standard_modules(assignment: &Project, code: &[(String, Arc<SourceFile>)]) -> Vec<&'static str> {
    let is_named = |module: &str| code.iter().any(|(_, file)| names(file.text(), module));
    let is_own = |module: &str| {
        ["", "/__init__"].iter().any(|rest| assignment.read_module(&format!("{module}{rest}.py")).is_ok())
    };
    library::names().filter(|module| is_named(module) && !is_own(module)).collect()
}
