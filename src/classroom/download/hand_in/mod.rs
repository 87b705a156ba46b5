//! One student's files as a project, with the program as `main.py`, and a note on each file that plays no part.

mod choice;
mod pile;
mod selection;

use std::collections::{BTreeMap, BTreeSet};
use std::panic::{AssertUnwindSafe, catch_unwind};

use choice::Names;
use pile::Piece;
use selection::Selection;

use super::clues::{is_document, is_starter_name};
use super::entry::{Content, Entry};
use crate::classroom::assignment::Workspace;
use crate::classroom::wording::all_listed;
use crate::project::{File, MAIN_FILE, Project};
use crate::run::Failure;
use crate::source::Diagnostic;

const LEFT_OUT: &str = "left out for the assignment's own";

pub(crate) struct HandIn {
    /// Or why there is nothing to run.
    pub files: Result<Project, Diagnostic>,
    /// The Python that counts, with the program first. If there is nothing to run, all that could be read.
    pub code: Vec<File>,
    /// The files that count, as the download names them.
    pub used: Vec<String>,
    pub notes: Vec<String>,
    pub is_late: bool,
}

impl HandIn {
    pub fn open(entry: &Entry, workspace: &Workspace) -> Self {
        if entry.is_missing() {
            return Self::lacking(Diagnostic::input("nothing was handed in"));
        }
        let pieces = pile::gather(&entry.parts);
        let attempt = pieces.iter().map(|piece| piece.label.attempt).max().unwrap_or_default();
        let mut selection =
            Selection { workspace, pieces, attempt, root: String::new(), names: Names::new(), notes: Vec::new() };
        let program = selection.choose();
        let is_late = selection.in_attempt(selection.attempt).any(|(_, piece)| piece.label.is_late);
        match program {
            Ok(program) => Self { is_late, ..selection.finish(program) },
            Err(cause) => {
                let files = || selection.pieces.iter().filter(|piece| piece.label.content != Content::Receipt);
                let names: Vec<&String> = files().map(|piece| &piece.shown).collect();
                let notes = Vec::from_iter((!names.is_empty()).then(|| format!("handed in: {}", all_listed(&names))));
                let code = files().filter_map(|piece| Some(piece.code.as_ref()?.file.clone())).collect();
                Self { code, notes, is_late, ..Self::lacking(cause) }
            }
        }
    }

    /// Like [`HandIn::open`], but a bug of ours is one more reason why there is nothing to run.
    pub fn contained(entry: &Entry, workspace: &Workspace) -> Self {
        catch_unwind(AssertUnwindSafe(|| Self::open(entry, workspace)))
            .unwrap_or_else(|_| Self::lacking(Failure::internal().diagnostic))
    }

    /// Whether a note shows that the teacher has a file of some name.
    pub fn gives_away(note: &str) -> bool {
        note.starts_with(LEFT_OUT)
    }

    pub fn lacking(cause: Diagnostic) -> Self {
        Self { files: Err(cause), code: Vec::new(), used: Vec::new(), notes: Vec::new(), is_late: false }
    }
}

impl Selection<'_> {
    fn finish(mut self, program: Option<usize>) -> HandIn {
        // The teacher's files are known by their names, so none of the student's may go by one.
        for code in self.pieces.iter_mut().filter_map(|piece| piece.code.as_mut()) {
            if self.workspace.guard.hides(&code.file.name) {
                code.file.name = MAIN_FILE.into();
            }
        }
        let used = self.account(program);
        self.note_replaced_data(&used);
        let mut code: Vec<usize> = self.names.values().copied().filter(|index| Some(*index) != program).collect();
        code.retain(|&index| used.contains(&index));
        let code = program.into_iter().chain(code).filter_map(|index| self.pieces[index].code.as_ref());
        let code: Vec<File> = code.map(|code| code.file.clone()).collect();
        let guesses = code.iter().filter(|file| str::from_utf8(&file.bytes).is_err());
        self.notes.extend(guesses.filter_map(|file| Some(file.source().ok()?.encoding_note()?.message)));

        let files =
            Project::gathered(self.names.iter().map(|(name, &index)| (name.clone(), self.pieces[index].fetch())));
        let others = used.iter().copied().filter(|index| Some(*index) != program);
        let used = program.into_iter().chain(others).map(|index| self.pieces[index].shown.clone()).collect();
        HandIn { files: Ok(files), code, used, notes: self.notes, is_late: false }
    }

    fn note_replaced_data(&mut self, used: &BTreeSet<usize>) {
        let content = |file: &File| Vec::from_iter(file.bytes.iter().copied().filter(|byte| *byte != b'\r'));
        let replaces = |(name, index): &(&String, &usize)| {
            let piece = &self.pieces[**index];
            let differs = |given: File| piece.fetch()().is_ok_and(|own| content(&own) != content(&given));
            used.contains(index) && !piece.is_python() && self.workspace.starter.read(name).is_ok_and(differs)
        };
        let names: Vec<&String> = self.names.iter().filter(replaces).map(|(_, &it)| &self.pieces[it].shown).collect();
        if !names.is_empty() {
            self.notes.push(format!("used in place of the assignment's own: {}", all_listed(&names)));
        }
    }

    /// Notes why each piece plays no part, and gives those that do: they run, or are there to import or open.
    fn account(&mut self, program: Option<usize>) -> BTreeSet<usize> {
        let code: Vec<usize> = self.names.values().copied().filter(|&it| self.pieces[it].code.is_some()).collect();
        let is_idle = |name: &str, piece: &Piece| {
            let module = name.split_once('/').map_or(name.to_owned(), |(package, _)| format!("{package}.py"));
            match piece.is_python() {
                true => {
                    !is_starter_name(&module, &self.workspace.given)
                        && !self.workspace.is_tested(&module)
                        && !self.is_asked_for(&module, code.iter().copied())
                }
                false => is_document(name) || piece.fault.is_some(),
            }
        };
        let mut used = BTreeSet::from_iter(program);
        let mut reasons: BTreeMap<usize, &str> = BTreeMap::new();
        for (name, &index) in &self.names {
            match &self.pieces[index] {
                _ if self.workspace.leaves_out(name) => {
                    reasons.insert(index, LEFT_OUT);
                }
                piece if !is_idle(name, piece) => drop(used.insert(index)),
                _ => {}
            }
        }
        let mut unused: BTreeMap<&str, Vec<&String>> = BTreeMap::new();
        for (index, piece) in self.pieces.iter().enumerate().filter(|(index, _)| !used.contains(index)) {
            let reason = match piece.label.content {
                Content::Receipt => continue,
                Content::TypedText => "typed text, not marked",
                Content::Link => "a link, not marked",
                Content::OtherAssignment => "another assignment",
                Content::Work if piece.label.attempt != self.attempt => "another attempt, not marked",
                Content::Work if !piece.is_own() => "nothing added, not marked",
                Content::Work => reasons.get(&index).copied().unwrap_or("not marked"),
            };
            unused.entry(reason).or_default().push(&piece.shown);
        }
        let has_rival = self.pieces.iter().enumerate().any(|(index, it)| it.is_python() && !used.contains(&index));
        match program.map(|index| &self.pieces[index]) {
            Some(piece) if has_rival => self.notes.push(format!("marked: {}", piece.shown)),
            None => self.notes.push(format!("there is no {MAIN_FILE}, so the starter's ran")),
            Some(_) => {}
        }
        let absent = self.workspace.unfinished.iter().filter(|name| !self.names.contains_key(*name));
        self.notes.extend(absent.map(|name| format!("there is no {name}, so the starter's was used")));
        if !used.iter().any(|&index| self.pieces[index].is_python() && self.pieces[index].is_own()) {
            self.notes.push("the code is empty, or the starter as it was given out".into());
        }
        self.notes.extend(unused.into_iter().map(|(reason, names)| format!("{reason}: {}", all_listed(&names))));
        used
    }
}
