//! Finding the cases: each golden, with the program that it belongs to.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::Mode;
use crate::classroom::layout::{assignment_above, files_in, is_golden};
use crate::classroom::wording::one_line;
use crate::project::{File, Kind, MAIN_FILE, Project, has_extension, spellings, stem};
use crate::source::Diagnostic;

#[derive(Clone, Debug, Eq, Ord, PartialEq, PartialOrd)]
pub(super) struct Case {
    pub folder: PathBuf,
    /// The file name of a program or a level.
    pub program: String,
    pub subject: Subject,
}

#[derive(Clone, Debug, Eq, Ord, PartialEq, PartialOrd)]
pub(super) enum Subject {
    Golden(Golden),
    Docstrings,
}

#[derive(Clone, Debug, Eq, Ord, PartialEq, PartialOrd)]
pub(super) struct Golden {
    /// `NAME` or `NAME.VARIANT`.
    pub stem: String,
    /// The names of its `.out` and `.err`, in the letter case that they have if they exist.
    pub out: String,
    pub err: String,
}

/// Gathers cases from the paths on a command line.
pub(super) struct Search {
    pub mode: Mode,
    pub cases: Vec<Case>,
    /// Goldens that no program belongs to.
    pub orphans: Vec<PathBuf>,
}

/// The files of one folder.
struct Listing<'a> {
    folder: &'a Path,
    names: BTreeSet<String>,
}

impl Case {
    /// The path of its golden, or for docstrings of its program.
    pub fn name(&self) -> String {
        let file = match &self.subject {
            Subject::Golden(golden) => &golden.out,
            Subject::Docstrings => &self.program,
        };
        one_line(&self.folder.join(file).to_string_lossy())
    }
}

impl Search {
    pub fn add(&mut self, path: &Path) -> Result<(), Diagnostic> {
        if path.is_dir() {
            self.add_folder(path);
            return Ok(());
        }
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let listing = Listing::of(path.parent().unwrap_or(path));
        if !listing.names.contains(&*name) {
            return Err(Diagnostic::input(format!("cannot read {}: no such file or folder", path.display())));
        }
        if is_golden(&name) {
            let no_program = || Diagnostic::input(format!("no program belongs to {}", path.display()));
            self.cases.push(listing.case(stem(&name)).ok_or_else(no_program)?);
            return Ok(());
        }
        self.add_program(&listing, &name);
        self.add_docstrings(&listing, &name);
        Ok(())
    }

    /// The goldens that `name` has, and in an update those that its grids and inputs call for.
    fn add_program(&mut self, listing: &Listing, name: &str) {
        let assignment = assignment_above(listing.folder);
        let assignment = assignment.as_deref().map(Listing::of);
        let mut stems = listing.stems(is_golden);
        if self.mode.updates {
            let is_input = |name: &str| has_extension(name, "grid") || has_extension(name, "in");
            stems.extend([listing].into_iter().chain(&assignment).flat_map(|files| files.stems(is_input)));
            stems.insert(stem(name));
        }
        self.cases.extend(stems.into_iter().filter_map(|stem| listing.case(stem)).filter(|case| case.program == name));
    }

    /// Links to folders are not followed, so the walk ends.
    fn add_folder(&mut self, folder: &Path) {
        let listing = Listing::of(folder);
        for stem in listing.stems(is_golden) {
            match listing.case(stem) {
                Some(case) => self.cases.push(case),
                None => self.orphans.extend(listing.find(stem, "out").map(|name| listing.folder.join(name))),
            }
        }
        if self.mode.updates
            && assignment_above(listing.folder).is_some()
            && let Some(solution) = listing.find(stem(MAIN_FILE), "py")
        {
            self.add_program(&listing, &solution);
        }
        listing.names.iter().for_each(|name| self.add_docstrings(&listing, name));
        for (name, kind) in Project::from_folder(folder).uncluttered("") {
            if kind == Kind::Folder {
                self.add_folder(&folder.join(name));
            }
        }
    }

    fn add_docstrings(&mut self, listing: &Listing, program: &str) {
        // A file that cannot be read is a case too, whose run says what is wrong.
        let has_examples = || {
            let source = File::read(&listing.folder.join(program)).and_then(|file| file.source());
            source.map_or(true, |source| source.text().contains(">>>"))
        };
        if self.mode.runs_doctests && has_extension(program, "py") && has_examples() {
            let (folder, program) = (listing.folder.to_owned(), program.to_owned());
            self.cases.push(Case { folder, program, subject: Subject::Docstrings });
        }
    }
}

impl<'a> Listing<'a> {
    fn of(folder: &'a Path) -> Self {
        Self {
            folder: folder.strip_prefix(".").unwrap_or(folder),
            names: files_in(&Project::from_folder(folder), "").collect(),
        }
    }

    fn stems(&self, is_wanted: impl Fn(&str) -> bool) -> BTreeSet<&str> {
        self.names.iter().filter(|name| is_wanted(name)).map(|name| stem(name)).collect()
    }

    /// The program with the longest name that `golden` starts with is the one that it belongs to.
    fn case(&self, golden: &str) -> Option<Case> {
        let shorter = golden.rmatch_indices('.').map(|(dot, _)| &golden[..dot]);
        let mut names = [golden].into_iter().chain(shorter);
        let program = names.find_map(|name| self.find(name, "py").or_else(|| self.find(name, "level")))?;
        let [out, err] = ["out", "err"].map(|kind| self.find(golden, kind).unwrap_or(format!("{golden}.{kind}")));
        let subject = Subject::Golden(Golden { stem: golden.to_owned(), out, err });
        Some(Case { folder: self.folder.to_owned(), program, subject })
    }

    /// Takes the extension in any letter case.
    fn find(&self, name: &str, extension: &str) -> Option<String> {
        spellings(name, extension).find(|name| self.names.contains(name))
    }
}
