//! What the teacher should hear about which files a `--solution` runs.

use std::cell::LazyCell;
use std::collections::BTreeMap;

use crate::classroom::download::imports;
use crate::classroom::layout::{files_in, is_python, is_test_file, possible_code, solution_folder};
use crate::classroom::wording::listed;
use crate::project::{File, MAIN_FILE, Project, has_extension, join, stem};
use crate::source::Diagnostic;

/// There is none if the program is the `main.py` at the top of `packed`, and no other Python is left out or `borrowed`.
pub(super) fn choice(
    starter: &Project,
    project: &Project,
    packed: &Project,
    borrowed: &[String],
) -> Option<Diagnostic> {
    let program = project.program().ok()?.origin;
    let running = running(project);
    // `imports` misses some ways to import, so any mention counts.
    let all = LazyCell::new(|| Vec::from_iter(possible_code(packed, "").flat_map(|path| packed.read(&path))));
    let is_mentioned =
        |file: &File| running.values().chain(&*all).any(|it| it.origin != file.origin && it.has_word(stem(&file.name)));
    let is_unused = |file: &File| {
        running.values().all(|it| it.origin != file.origin)
            && !starter.read(&file.name).is_ok_and(|it| it.bytes == file.bytes)
            && !is_mentioned(file)
    };
    let top = packed.clone().unwrapped();
    let inner = solution_folder(&top).filter(|_| top.find_file(MAIN_FILE).is_none());
    let folders = [top.clone()].into_iter().chain(inner.map(Project::unwrapped));
    let python =
        folders.flat_map(|it| files_in(&it, "").filter(|name| is_python(name)).map(move |name| it.read(&name)));
    let unused: Vec<String> = python.flatten().filter(is_unused).map(|file| file.origin).collect();
    let borrowed: Vec<&String> = borrowed.iter().filter(|origin| **origin != program).collect();

    let mut message = format!("the program is {program}");
    if !borrowed.is_empty() {
        message += &format!(", with {}", listed(&borrowed));
    }
    if !unused.is_empty() {
        message += &format!("; it does not use {}", listed(&unused));
    }
    let is_own_main = top.program().is_ok_and(|main| main.origin == program);
    (!is_own_main || !borrowed.is_empty() || !unused.is_empty()).then(|| Diagnostic::remark(message))
}

/// For `files` that run with the starter's copy of what the lesson has `solved`.
pub(super) fn stubs(project: &Project, files: &Project, solved: &Project) -> Option<Diagnostic> {
    let stubs = filled_in(project, files, solved);
    (!stubs.is_empty()).then(|| {
        Diagnostic::warning(format!("the solution runs with {}, and not the `solution` folder's", listed(&stubs)))
            .help("`--solution` takes the place of that whole folder. If the solution has several files, give it all.")
    })
}

/// The origins of the Python that `project` runs and `files` lack, unless `expected` has the same.
pub(super) fn filled_in(project: &Project, files: &Project, expected: &Project) -> Vec<String> {
    let is_unexpected = |(path, file): &(String, File)| {
        files.read(path).is_err() && !expected.read(path).is_ok_and(|it| it.bytes == file.bytes)
    };
    running(project).into_iter().filter(is_unexpected).map(|(_, file)| file.origin).collect()
}

/// The program, the tests, and all that their imports may lead to, by their paths.
fn running(project: &Project) -> BTreeMap<String, File> {
    let tests = files_in(project, "").filter(|name| is_test_file(name));
    let (mut paths, mut found): (Vec<String>, _) = (tests.chain([MAIN_FILE.into()]).collect(), BTreeMap::new());
    while let Some(path) = paths.pop() {
        let Ok(file) = project.read(&path) else { continue };
        if found.insert(path, file.clone()).is_none() {
            // An optional import often shares its line with `try:`.
            let lines = file.text().unwrap_or_default().replace("try:", "\n");
            for module in imports(&lines).filter(|module| !module.is_empty()) {
                let package = files_in(project, module).filter(|name| has_extension(name, "py"));
                paths.extend(package.map(|name| join(module, &name)).chain([format!("{module}.py")]));
            }
        }
    }
    found
}
