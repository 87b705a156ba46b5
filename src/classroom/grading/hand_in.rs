//! One student's files, found inside whatever they were packed in, with the program as `main.py`.

use std::collections::VecDeque;

use super::roster::Source;
use crate::classroom::layout::{is_python, is_test_file};
use crate::classroom::wording::listed;
use crate::project::{File, Kind, MAIN_FILE, Project, has_extension, is_clutter, stem};
use crate::source::Diagnostic;

/// These bound the search for a student's Python files, and what a zip bomb can cost.
const MAX_FOLDERS: usize = 200;
const MAX_ZIPS: usize = 3;
const MAX_PYTHON_FILES: usize = 100;
const MAX_PYTHON_BYTES: usize = 16 << 20;

pub(super) struct HandIn {
    pub files: Project,
    /// The Python files at the top, with the program first.
    pub code: Vec<File>,
}

impl HandIn {
    pub fn open(class: &Project, source: &Source, starter: &Project) -> Result<Self, Diagnostic> {
        let packed = match source {
            Source::Everything => class.clone(),
            Source::Folder(name) => class.subfolder(name),
            Source::File(name) => {
                Project::default().with_file(if is_python(name) { MAIN_FILE } else { name }, class.require(name)?)
            }
            Source::Renamed(files) if files.len() > MAX_PYTHON_FILES => return Err(too_much()),
            Source::Renamed(files) => files.iter().try_fold(Project::default(), |project, (name, original)| {
                class.require(name).map(|file| project.with_file(original, File { name: original.clone(), ..file }))
            })?,
        };
        Self::unpack(packed, starter)
    }

    pub fn unpack(packed: Project, starter: &Project) -> Result<Self, Diagnostic> {
        let files = unpacked(packed)?;
        let mut code = read_code(&files)?;
        let Some(program) = choose_program(&code, starter)? else {
            return Ok(Self { files, code: code.into_iter().map(|(_, file)| file).collect() });
        };
        let (_, program) = code.remove(program);
        program.source()?;
        let code = [program.clone()].into_iter().chain(code.into_iter().map(|(_, file)| file)).collect();
        Ok(Self { files: files.with_file(MAIN_FILE, program), code })
    }
}

/// The folder that holds the Python files, however deep in folders and zips it lies.
fn unpacked(top: Project) -> Result<Project, Diagnostic> {
    let mut queue = VecDeque::from([(String::new(), top)]);
    let (mut folders, mut zips) = (0, 0);
    let (mut found, mut only_tests, mut others) = (Vec::new(), Vec::new(), Vec::new());
    while let Some((path, place)) = queue.pop_front() {
        let mut names = place.list("");
        names.retain(|name, _| !is_clutter(name));
        let python = || names.iter().filter(|(name, kind)| **kind == Kind::File && is_python(name));
        if python().any(|(name, _)| !is_test_file(name)) {
            found.push((path, place));
            continue;
        }
        // The program may lie in a folder beside the student's own tests, or only be named like a test.
        if python().next().is_some() {
            only_tests.push((path.clone(), place.clone()));
        }
        for (name, kind) in names {
            let inner = match kind {
                Kind::Folder if folders < MAX_FOLDERS => {
                    folders += 1;
                    place.subfolder(&name)
                }
                Kind::File if has_extension(&name, "zip") && zips < MAX_ZIPS => {
                    zips += 1;
                    place.unzip(&name)?
                }
                _ => {
                    others.push(name);
                    continue;
                }
            };
            queue.push_back((format!("{path}{name}/"), inner));
        }
    }

    let has_main = |(_, place): &(String, Project)| place.find_file(MAIN_FILE).is_some();
    if found.iter().any(has_main) {
        found.retain(has_main);
    } else if found.is_empty() {
        found = only_tests;
    }
    let (paths, mut places): (Vec<_>, Vec<_>) = found.into_iter().unzip();
    match places.pop() {
        Some(place) if places.is_empty() => Ok(place),
        Some(_) => Err(Diagnostic::input(format!("there are programs in several folders: {}", listed(&paths)))),
        None if others.is_empty() => Err(Diagnostic::input("no Python file was handed in")),
        None => Err(Diagnostic::input(format!("no Python file was handed in, only {}", listed(&others)))),
    }
}

/// Each Python file at the top, with its path.
fn read_code(files: &Project) -> Result<Vec<(String, File)>, Diagnostic> {
    let (mut code, mut bytes) = (Vec::new(), 0);
    for (name, kind) in files.list("") {
        if kind == Kind::File && is_python(&name) && !is_clutter(&name) {
            let file = files.require(&name)?;
            bytes += file.bytes.len();
            code.push((name, file));
            if code.len() > MAX_PYTHON_FILES || bytes > MAX_PYTHON_BYTES {
                return Err(too_much());
            }
        }
    }
    Ok(code)
}

fn too_much() -> Diagnostic {
    let mebibytes = MAX_PYTHON_BYTES >> 20;
    Diagnostic::input(format!(
        "the submission is above the limit of {MAX_PYTHON_FILES} Python files or {mebibytes} MiB"
    ))
}

/// The index of the file to run, or `None` if the student's files only serve the starter's program.
fn choose_program(code: &[(String, File)], starter: &Project) -> Result<Option<usize>, Diagnostic> {
    let named = |is_match: fn(&str, &str) -> bool| code.iter().position(|(name, _)| is_match(name, MAIN_FILE));
    if let Some(main) = named(str::eq).or_else(|| named(str::eq_ignore_ascii_case)) {
        return Ok(Some(main));
    }
    let starters_program = starter.program().ok();
    let imported: Vec<String> = code.iter().map(|(_, file)| file).chain(&starters_program).flat_map(imports).collect();
    let is_helper = |name: &str| starter.kind(name).is_some() || imported.iter().any(|module| module == stem(name));
    let mut candidates: Vec<usize> = (0..code.len()).filter(|&index| !is_helper(&code[index].0)).collect();
    if code.len() > 1 {
        candidates.retain(|&index| !is_test_file(&code[index].0));
    }
    match candidates[..] {
        [only] => Ok(Some(only)),
        [] if starters_program.is_some() => Ok(None),
        [] if code.len() == 1 => Ok(Some(0)),
        _ => {
            let names: Vec<&String> = code.iter().map(|(name, _)| name).collect();
            Err(Diagnostic::input(format!("there is no {MAIN_FILE} to run, only {}", listed(&names))))
        }
    }
}

/// The modules that a file imports, other than one of its own name. It need not be valid Python.
fn imports(file: &File) -> Vec<String> {
    let Ok(source) = file.source() else { return Vec::new() };
    let lists = source.text().lines().map(str::trim_start).filter_map(|line| {
        line.strip_prefix("import ").or_else(|| line.strip_prefix("from ")?.split_whitespace().next())
    });
    let modules = lists.flat_map(|list| list.split(',')).filter_map(|item| item.split_whitespace().next());
    modules.filter(|&module| module != stem(&file.name)).take(MAX_PYTHON_FILES).map(str::to_owned).collect()
}
