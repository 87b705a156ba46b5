//! What the files of an assignment are for, going by their names and places.

use std::path::{Path, PathBuf};

use crate::project::{File, Kind, MAIN_FILE, Project, has_extension, is_grid_file, join, spellings, stem};
use crate::run::Input;
use crate::source::Diagnostic;

const SOLUTION_FOLDER: &str = "solution";
pub(super) const MANIFEST_FILE: &str = "paintscript.toml";
pub(super) const WHERE_TESTS_ARE: &str =
    "Tests are the `test` methods of a `TestCase` in `test*.py`, `*_test.py` or `--tests FILE`.";

/// The kinds of file that commands read, and that people would be sorry to lose.
#[derive(Clone, Copy, Eq, PartialEq)]
pub(crate) enum Role {
    Program,
    Grid,
    Level,
    Input,
    Settings,
    Archive,
}

impl Role {
    pub fn of(path: &Path) -> Option<Self> {
        let name = path.file_name()?.to_string_lossy();
        let others = [("level", Self::Level), ("in", Self::Input), ("toml", Self::Settings), ("zip", Self::Archive)];
        match &*name {
            name if is_python(name) => Some(Self::Program),
            name if is_grid_file(name) => Some(Self::Grid),
            name => others.into_iter().find(|(extension, _)| has_extension(name, extension)).map(|(_, role)| role),
        }
    }

    pub fn noun(self) -> &'static str {
        match self {
            Self::Program => "a program",
            Self::Grid => "a grid",
            Self::Level => "a level",
            Self::Input => "a program's input",
            Self::Settings => "a settings file",
            Self::Archive => "a zip",
        }
    }
}

/// Notepad adds `.txt` to a name that it is given.
pub(super) fn is_python(name: &str) -> bool {
    has_extension(name, "py") || (has_extension(name, "txt") && has_extension(stem(name), "py"))
}

/// `test*.py` or `*_test.py`.
pub(crate) fn is_test_file(name: &str) -> bool {
    has_extension(name, "py") && !name.contains('/') && (name.starts_with("test") || stem(name).ends_with("_test"))
}

pub(crate) fn is_golden(name: &str) -> bool {
    has_extension(name, "out") || has_extension(name, "err")
}

pub(crate) fn is_solution_folder(name: &str) -> bool {
    name.eq_ignore_ascii_case(SOLUTION_FOLDER)
}

pub(super) fn solution_folder(lesson: &Project) -> Option<Project> {
    let name = lesson.list("").into_keys().find(|name| is_solution_folder(name) && lesson.is_dir(name))?;
    Some(lesson.subfolder(&name))
}

/// The names of the files in one folder of a project, in order.
pub(super) fn files_in(project: &Project, folder: &str) -> impl Iterator<Item = String> + use<> {
    project.uncluttered(folder).filter(|(_, kind)| *kind == Kind::File).map(|(name, _)| name)
}

/// The paths under `folder` of Python files, of `solution` folders, and of folders that lie too deep to search.
pub(super) fn possible_code<'a>(project: &'a Project, folder: &str) -> Box<dyn Iterator<Item = String> + 'a> {
    const MAX_DEPTH: usize = 4;
    let folder = folder.to_owned();
    Box::new(project.uncluttered(&folder).flat_map(move |(name, kind)| {
        let path = join(&folder, &name);
        let inner =
            (kind == Kind::Folder && path.matches('/').count() < MAX_DEPTH).then(|| possible_code(project, &path));
        let counts = if kind == Kind::File { is_python(&name) } else { inner.is_none() || is_solution_folder(&name) };
        counts.then_some(path).into_iter().chain(inner.into_iter().flatten())
    }))
}

/// The validation files: `chosen`, else the level's own, else those that are named like tests.
pub(super) fn validation_files(project: &Project, chosen: Option<&Path>) -> Result<Vec<(String, File)>, Diagnostic> {
    if let Some(path) = chosen {
        let file = File::read(path)?;
        return Ok(vec![(format!("{}.py", stem(&file.name)), file)]);
    }
    let names = match project.level().and_then(|level| level.validation_file.clone()) {
        Some(own) => vec![own],
        None => files_in(project, "").filter(|name| is_test_file(name)).collect(),
    };
    let read = |name: String| Ok((format!("{}.py", stem(&name)), project.require(&name)?));
    names.into_iter().map(read).collect()
}

/// `path` as a project at `folder` knows it, if it lies in there. It need not exist yet.
pub(super) fn path_within(folder: &Path, path: &Path) -> Option<String> {
    let real = |path: &Path| Path::new(".").join(path).canonicalize().ok();
    let path = real(path).or_else(|| Some(real(path.parent()?)?.join(path.file_name()?)))?;
    let parts: Vec<_> = path.strip_prefix(real(folder)?).ok()?.iter().map(|part| part.to_string_lossy()).collect();
    (!parts.is_empty()).then(|| parts.join("/"))
}

/// The assignment that `folder` is the solution of, if it is one.
pub(super) fn assignment_above(folder: &Path) -> Option<PathBuf> {
    match folder.file_name() {
        Some(name) => folder.parent().filter(|_| is_solution_folder(&name.to_string_lossy())).map(Path::to_owned),
        None => {
            let real = Path::new(".").join(folder).canonicalize().ok()?;
            is_solution_folder(&real.file_name()?.to_string_lossy()).then(|| folder.join(".."))
        }
    }
}

fn marks_lesson((name, kind): &(String, Kind)) -> bool {
    match kind {
        Kind::Folder => is_solution_folder(name),
        Kind::File => is_test_file(name) || name.eq_ignore_ascii_case(MANIFEST_FILE),
    }
}

/// A lesson without the folders that only wrap it. A `solution` folder is one of those only if it holds a lesson itself.
pub(crate) fn unwrapped_lesson(packed: Project) -> Project {
    let outer = packed.unwrapped_around(is_solution_folder);
    let inner = outer.clone().unwrapped();
    if inner.uncluttered("").any(|entry| marks_lesson(&entry) || is_grid_file(&entry.0)) { inner } else { outer }
}

/// The lessons at or below `path`: folders with a solution, tests or settings, and levels that lie in none of those.
/// Links to folders are not followed, so the walk ends.
pub(crate) fn lessons_in(path: &Path) -> Vec<PathBuf> {
    let names: Vec<_> = Project::from_folder(path).uncluttered("").collect();
    if names.iter().any(marks_lesson) {
        return vec![path.to_owned()];
    }
    let has_tests = |level: &PathBuf| {
        Project::open(level).is_ok_and(|it| it.level().is_some_and(|it| it.validation_file.is_some()))
    };
    let within = |(name, kind): (String, Kind)| {
        let inner = path.strip_prefix(".").unwrap_or(path).join(&name);
        match kind {
            Kind::Folder => lessons_in(&inner),
            Kind::File => Some(inner).filter(|it| has_extension(it, "level") && has_tests(it)).into_iter().collect(),
        }
    };
    names.into_iter().flat_map(within).collect()
}

/// Like [`Project::open`], with the project [`in_place`].
pub(crate) fn open_in_place(path: &Path) -> Result<Project, Diagnostic> {
    Project::open(path).map(|project| in_place(&project))
}

/// The project as it runs: a program in an assignment's `solution` folder has the assignment's files too.
pub(crate) fn in_place(project: &Project) -> Project {
    match project.home().and_then(assignment_above) {
        Some(assignment) => Project::from_folder(&assignment).overlay(project).with_entry(project.entry()),
        None => project.clone(),
    }
}

/// The text of the first of these `.in` files that the project has, as a program's input.
pub(super) fn input(project: &Project, stems: &[&str]) -> Result<Option<Input>, Diagnostic> {
    let Some(name) = first_present(project, stems, "in") else { return Ok(None) };
    let file = project.require(&name)?;
    Ok(Some(Input::Given(file.text()?.into())))
}

/// A level holds no input, so `NAME.in` and `NAME.VARIANT.in` beside `NAME.level` stand for its `main` ones.
pub(super) fn with_level_inputs(mut project: Project, path: &Path) -> Result<Project, Diagnostic> {
    let (Some(_), Some(folder), Some(level)) = (project.level(), path.parent(), path.file_stem()) else {
        return Ok(project);
    };
    let (beside, prefix) = (Project::from_folder(folder), format!("{}.", level.to_string_lossy()));
    for name in files_in(&beside, "").filter(|name| has_extension(name, "in")) {
        if let Some(rest) = name.strip_prefix(&prefix) {
            project = project.with_file(&format!("{}.{rest}", stem(MAIN_FILE)), beside.require(&name)?);
        }
    }
    Ok(project)
}

/// A note for each input, settings file and level at the top of a project whose encoding had to be guessed, and for
/// the level that it comes from.
pub(super) fn encoding_notes(project: &Project) -> Vec<Diagnostic> {
    let is_ours = |name: &String| matches!(Role::of(Path::new(name)), Some(Role::Input | Role::Settings | Role::Level));
    let notes = files_in(project, "").filter(is_ours).filter_map(|name| project.read(&name).ok()?.encoding_note());
    notes.chain(project.level_encoding_note()).collect()
}

/// The first `STEM.EXTENSION` that the project has, with the extension in any letter case.
pub(super) fn first_present(project: &Project, stems: &[&str], extension: &str) -> Option<String> {
    let mut names = stems.iter().flat_map(|stem| spellings(stem, extension));
    names.find(|name| project.kind(name) == Some(Kind::File))
}
