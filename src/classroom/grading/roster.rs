//! Who is in a folder or zip of submissions.

use std::collections::BTreeMap;
use std::path::Path;

use super::download::owner_and_file;
use super::{Assignment, Paths};
use crate::classroom::layout::is_python;
use crate::classroom::layout::path_within;
use crate::classroom::wording::listed;
use crate::project::{File, Kind, MAIN_FILE, Project, has_extension, is_clutter, stem};
use crate::source::Diagnostic;

/// What students hand in by mistake. Each gets a row, where any other stray file only gets a note.
const MISTAKEN_EXTENSIONS: [&str; 16] = [
    "7z", "doc", "docx", "gdoc", "gz", "heic", "ipynb", "java", "jpeg", "jpg", "odt", "pages", "pdf", "png", "rar",
    "rtf",
];
const MAX_WRAPPERS: usize = 16;

pub(crate) struct Roster {
    pub(super) files: Project,
    pub(super) entries: Vec<Entry>,
    /// What the teacher should hear about files that were passed over.
    pub notes: Vec<Diagnostic>,
}

pub(super) struct Entry {
    pub student: String,
    pub source: Source,
}

/// Where one student's work lies among the roster's files.
pub(super) enum Source {
    Everything,
    Folder(String),
    /// A program, a zip, or something else.
    File(String),
    /// Files that a platform renamed, each with the name that it had.
    Renamed(Vec<(String, String)>),
}

impl Roster {
    /// `path` holds the files of one student.
    pub fn single(path: &Path) -> Result<Self, Diagnostic> {
        let whole = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let name = whole.file_name().unwrap_or_default().to_string_lossy();
        let (files, student) = if path.is_dir() {
            (Project::from_folder(path), &*name)
        } else {
            (Project::default().with_file(&name, File::read(path)?), student_name(&name))
        };
        let entries = vec![Entry { student: student.to_owned(), source: Source::Everything }];
        Ok(Self { files, entries, notes: Vec::new() })
    }

    /// The teacher's own files are nobody's submission, should they lie among them.
    pub fn class(paths: &Paths, assignment: &Assignment) -> Result<Self, Diagnostic> {
        let path = paths.submissions;
        if !path.is_dir() && !has_extension(path, "zip") {
            return Self::single(path);
        }
        let files = unwrapped(Project::open(path)?, &assignment.workspace.starter, !path.is_dir());
        let mut names = files.list("");
        let teachers = [Some(paths.assignment), paths.solution, paths.tests, paths.report];
        for name in teachers.into_iter().filter_map(|path| path_within(files.home()?, path?)) {
            names.remove(&name);
        }
        let (handed_in, strays): (Vec<_>, Vec<_>) =
            names.into_iter().filter(|(name, _)| !is_clutter(name)).partition(is_submission);
        if handed_in.is_empty() {
            let help = "It should hold one `.py` file, folder or zip for each student.";
            return Err(Diagnostic::input(format!("there are no submissions in {}", path.display())).help(help));
        }

        let mut notes = Vec::new();
        if !strays.is_empty() {
            let strays: Vec<String> = strays.into_iter().map(|(name, _)| name).collect();
            notes.push(Diagnostic::warning(format!("not graded, since not Python: {}", listed(&strays))));
        }
        if files.kind(MAIN_FILE).is_some() {
            let note = Diagnostic::warning(format!("{MAIN_FILE} is graded as a student called `main`"));
            notes.push(note.help("If these files are all one student's, add `--single`."));
        }
        Ok(Self { files, entries: entries(handed_in), notes })
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }
}

fn is_submission((name, kind): &(String, Kind)) -> bool {
    let is_mistaken = || MISTAKEN_EXTENSIONS.iter().any(|extension| has_extension(name, extension));
    !is_clutter(name) && (*kind == Kind::Folder || is_python(name) || has_extension(name, "zip") || is_mistaken())
}

/// Goes down through the folders and zips that wrap the class, but not into that of a class's only student.
fn unwrapped(top: Project, starter: &Project, is_zip: bool) -> Project {
    let is_one_students = |folder: &Project| {
        let is_starter = |name: &String| is_python(name) && starter.kind(name).is_some();
        folder.find_file(MAIN_FILE).is_some() || folder.list("").keys().any(is_starter)
    };
    let mut for_one_student = top.clone();
    let mut folder = top;
    for depth in 0..MAX_WRAPPERS {
        let submissions: Vec<_> = folder.list("").into_iter().filter(is_submission).take(2).collect();
        if submissions.len() > 1 {
            return folder;
        }
        if is_zip && depth == 1 && !submissions.is_empty() {
            for_one_student = folder.clone();
        }
        folder = match &submissions[..] {
            [(only, Kind::Folder)] => folder.subfolder(only),
            [(only, Kind::File)]
                if has_extension(only, "zip")
                    && let Ok(inside) = folder.unzip(only) =>
            {
                inside
            }
            _ => break,
        };
        if is_one_students(&folder) {
            break;
        }
    }
    for_one_student
}

/// In alphabetical order, and with no name twice.
fn entries(handed_in: Vec<(String, Kind)>) -> Vec<Entry> {
    let mut renamed: BTreeMap<String, Vec<(String, String)>> = BTreeMap::new();
    let mut entries = Vec::new();
    let lone_file = |name: String| Entry { student: student_name(&name).to_owned(), source: Source::File(name) };
    for (name, kind) in handed_in {
        match (kind, owner_and_file(&name)) {
            (Kind::Folder, _) => entries.push(Entry { student: name.clone(), source: Source::Folder(name) }),
            (Kind::File, Some((owner, file))) => renamed.entry(owner.into()).or_default().push((name.clone(), file)),
            (Kind::File, None) => entries.push(lone_file(name)),
        }
    }
    for (owner, files) in renamed {
        let student = if let [(name, _)] = &files[..] { student_name(name).to_owned() } else { owner };
        entries.push(Entry { student, source: Source::Renamed(files) });
    }

    entries.sort_by_cached_key(|entry| (entry.student.to_lowercase(), entry.student.clone()));
    for namesakes in entries.chunk_by_mut(|one, other| one.student == other.student).filter(|same| same.len() > 1) {
        for entry in namesakes {
            if let Source::File(name) = &entry.source {
                entry.student.clone_from(name);
            }
        }
    }
    entries
}

/// Without the extension, or both of them in `name.py.txt`.
fn student_name(file: &str) -> &str {
    if has_extension(stem(file), "py") { stem(stem(file)) } else { stem(file) }
}
