//! From whatever was picked or dropped to the files of one lesson.

use std::cell::RefCell;
use std::collections::BTreeMap;

use serde_json::json;

use super::Answer;
use super::files::{Carried, Files};
use crate::classroom::download::possible_programs;
use crate::classroom::{is_solution_folder, is_test_file, unwrapped_lesson};
use crate::draw::recording::problem;
use crate::project::{File, Kind, Level, MAIN_FILE, Project, has_extension, stem};
use crate::source::Diagnostic;

/// All of a lesson goes to the worker at every keystroke.
const MAX_FILES: usize = 500;
const MAX_BYTES: usize = 16 << 20;
const MAX_FOLDER_DEPTH: usize = 16;

type Tree = BTreeMap<String, File>;

pub(super) fn open(picked: Files) -> Answer {
    let first = picked.0.first().map_or("", |file| &file.origin);
    let mut name = first.split_once('/').map_or(stem(first), |(folder, _)| folder).to_owned();
    let project = match &picked.0[..] {
        [only] if has_extension(&only.origin, "zip") => picked.project().unzip(&only.origin)?,
        _ => picked.project(),
    };
    let mut files = Tree::new();
    gather(&unwrapped_lesson(project), "", &mut files)?;

    let mut notes = Vec::new();
    if !files.keys().any(|path| has_extension(path, "py")) {
        let (path, level) = level_among(&files)?.ok_or_else(|| {
            Diagnostic::input(format!("{first} holds no Python file and no level"))
                .help("Open a `.py` file, a `.level` file, or an assignment as a folder or a zip.")
        })?;
        name = stem(&path).to_owned();
        files = level.unpacked().into_iter().collect();
        notes.extend(level.encoding_note);
        if let Some(tests) = level.validation_file.filter(|name| !is_test_file(name)) {
            notes.push(rename(&mut files, stem(&tests), "test"));
        }
    }
    if let Some(program) = misnamed_program(&files) {
        notes.push(rename(&mut files, stem(&program), stem(MAIN_FILE)));
    }
    notes.extend(files.values().filter_map(File::encoding_note));
    let files: Vec<_> = files.iter().map(|(path, file)| Carried::new(path, file)).collect();
    Ok(json!({"name": name, "files": files, "notes": notes.iter().map(problem).collect::<Vec<_>>()}))
}

fn gather(project: &Project, folder: &str, files: &mut Tree) -> Result<(), Diagnostic> {
    for (name, kind) in project.uncluttered(folder) {
        let path = format!("{folder}{name}");
        match kind {
            Kind::Folder if path.matches('/').count() >= MAX_FOLDER_DEPTH => return Err(too_large()),
            Kind::Folder => gather(project, &format!("{path}/"), files)?,
            Kind::File => drop(files.insert(path.clone(), project.require(&path)?)),
        }
        if files.len() > MAX_FILES || files.values().map(|file| file.bytes.len()).sum::<usize>() > MAX_BYTES {
            return Err(too_large());
        }
    }
    Ok(())
}

fn too_large() -> Diagnostic {
    let limits = format!("{MAX_FILES} files, {} MiB and folders {MAX_FOLDER_DEPTH} deep", MAX_BYTES >> 20);
    Diagnostic::input(format!("this is more than the limit for a lesson, which is {limits}"))
        .help("Open the folder of one lesson. A class's download goes to Grade.")
}

/// The one level that is not another's template.
fn level_among(files: &Tree) -> Result<Option<(String, Level)>, Diagnostic> {
    let templates = RefCell::new(Vec::new());
    let find = |name: &str| {
        let found = files.iter().find(|(path, _)| path.eq_ignore_ascii_case(name));
        templates.borrow_mut().extend(found.map(|(path, _)| path));
        Ok(found.map(|(_, file)| file.clone()))
    };
    let mut levels = Vec::new();
    for (path, file) in files.iter().filter(|(path, _)| has_extension(path, "level")) {
        let advise =
            |cause: Diagnostic| cause.help("Pick the level and its template at once, or drop both on the page.");
        levels.push((path.clone(), Level::parse(file)?.with_template(find).map_err(advise)?));
    }
    levels.retain(|(path, _)| !templates.borrow().contains(&path));
    match &levels[..] {
        [(one, _), (other, _), ..] => Err(Diagnostic::input(format!("{one} and {other} are different levels"))
            .help("Open one of them, with its template if it has one.")),
        _ => Ok(levels.pop()),
    }
}

/// A lesson's program is `main.py`. Without one, it is the only file at the top that is no test and is not imported.
fn misnamed_program(files: &Tree) -> Option<String> {
    let is_solution = |path: &String| path.split_once('/').is_some_and(|(folder, _)| is_solution_folder(folder));
    if files.contains_key(MAIN_FILE) || files.keys().any(is_solution) {
        return None;
    }
    let names: Vec<_> = files.keys().filter(|path| has_extension(path, "py") && !path.contains('/')).cloned().collect();
    let sources: Vec<_> = names.iter().filter_map(|name| files[name].source().ok()).collect();
    match (&names[..], &possible_programs(&names, &sources)[..]) {
        ([only], _) | (_, &[only]) => Some(only.clone()),
        _ => None,
    }
}

/// Renames `from.py` along with its grids, inputs and goldens, and says so.
fn rename(files: &mut Tree, from: &str, to: &str) -> Diagnostic {
    let companions = ["py", "grid", "in", "out", "err"];
    for path in
        files.keys().filter(|path| companions.iter().any(|it| has_extension(path, it))).cloned().collect::<Vec<_>>()
    {
        let Some(rest) = path.strip_prefix(&format!("{from}.")) else { continue };
        let new_path = format!("{to}.{}", if rest.eq_ignore_ascii_case("py") { "py" } else { rest });
        if !files.contains_key(&new_path) {
            let file = files.remove(&path);
            files.extend(file.map(|file| (new_path, file)));
        }
    }
    Diagnostic::remark(format!("`{from}.py` is called `{to}.py` here, as it is in a lesson."))
}
