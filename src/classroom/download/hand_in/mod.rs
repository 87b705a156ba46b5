//! One student's files as a project, with the program as `main.py`, and a note on each file that plays no part.

mod choice;
mod pile;

use std::collections::{BTreeMap, BTreeSet};
use std::panic::{AssertUnwindSafe, catch_unwind};

use choice::{Names, within};
use pile::Piece;

use super::clues::{is_document, is_link, is_starter_name};
use super::copies::original;
use super::entry::{Content, Entry};
use crate::classroom::assignment::Workspace;
use crate::classroom::layout::is_python;
use crate::classroom::wording::{all_listed, listed};
use crate::project::{File, MAIN_FILE, Project, has_extension, join, stem};
use crate::run::Failure;
use crate::source::Diagnostic;

/// Of more attempts than this, the earliest are only named.
const MAX_ATTEMPTS: usize = 10;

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

/// The student's project while it is put together.
struct Selection<'a> {
    workspace: &'a Workspace,
    pieces: Vec<Piece>,
    /// The attempt that counts, and the folder in it.
    attempt: u64,
    root: String,
    names: Names,
    notes: Vec<String>,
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

    pub fn lacking(cause: Diagnostic) -> Self {
        Self { files: Err(cause), code: Vec::new(), used: Vec::new(), notes: Vec::new(), is_late: false }
    }
}

impl Selection<'_> {
    fn in_attempt(&self, attempt: u64) -> impl Iterator<Item = (usize, &Piece)> {
        self.pieces.iter().enumerate().filter(move |(_, piece)| piece.label.attempt == attempt)
    }

    fn python(&self, attempt: u64) -> Vec<&Piece> {
        self.in_attempt(attempt).map(|(_, piece)| piece).filter(|piece| piece.is_python()).collect()
    }

    /// The piece that is the program, unless that is the starter's.
    fn choose(&mut self) -> Result<Option<usize>, Diagnostic> {
        let starter = &self.workspace.starter;
        self.read_attempts()?;
        self.root = choice::folder(&self.python(self.attempt), starter)?.to_owned();
        let in_root = self.pieces.iter_mut().filter(|it| it.label.attempt == self.attempt && it.folder == self.root);
        pile::read_code(in_root, starter)?;

        let work = || self.in_attempt(self.attempt).filter(|(_, piece)| piece.is_work());
        let top: Vec<usize> = work().filter(|(_, piece)| piece.folder == self.root).map(|(index, _)| index).collect();
        let is_wanted = |name: &str| is_starter_name(name, starter) || self.is_asked_for(name, top.iter().copied());
        let mut names = choice::newest(&self.pieces, &top, is_wanted);
        let program = choice::program(&self.pieces, &names, starter)?;
        let program = program.map(|name| (names[&name], name));
        for (index, piece) in work().filter(|(_, piece)| !piece.is_python() || piece.folder != self.root) {
            if let Some(folder) = within(&self.root, &piece.folder) {
                names.entry(join(folder, piece.name())).or_insert(index);
            }
        }
        if let Some((index, name)) = &program {
            // Tests may import it by its own name, but it must not stand in for the module that it is named after.
            if choice::is_standard(name) || self.workspace.leaves_out(name) {
                names.remove(name);
            }
            names.insert(MAIN_FILE.into(), *index);
        }
        self.names = names;
        self.borrow();
        let program = self.names.get(MAIN_FILE).copied();
        program.and_then(|index| self.pieces[index].fault.clone()).map_or(Ok(program), Err)
    }

    /// The latest attempt counts, unless it holds only starter files as they were given out.
    fn read_attempts(&mut self) -> Result<(), Diagnostic> {
        let (starter, latest) = (&self.workspace.starter, self.attempt);
        if self.python(latest).is_empty() {
            let texts = self.pieces.iter_mut().filter(|piece| piece.label.attempt == latest).take(MAX_ATTEMPTS);
            let Some(adopted) = texts.filter_map(|it| it.adopt(starter).then(|| it.shown.clone())).last() else {
                return Err(self.no_python());
            };
            self.notes.push(format!("{adopted} is taken for Python"));
        }
        let attempts: BTreeSet<u64> = self.pieces.iter().map(|piece| piece.label.attempt).collect();
        for attempt in attempts.into_iter().rev().take(MAX_ATTEMPTS) {
            let reading = pile::read_code(self.pieces.iter_mut().filter(|it| it.label.attempt == attempt), starter);
            // Past the limit lies what is deepest, such as a library that the program's folder has beside it.
            let is_flat = self.python(attempt).windows(2).all(|pair| pair[0].folder == pair[1].folder);
            reading.or_else(|limit| if is_flat { Err(limit) } else { Ok(()) })?;
            if self.python(attempt).iter().any(|piece| piece.is_own()) {
                self.attempt = attempt;
                break;
            }
        }
        if self.attempt != latest {
            self.notes.push("the latest attempt has none of the student's own code, so an earlier one counts".into());
        }
        Ok(())
    }

    fn no_python(&self) -> Diagnostic {
        let latest = || self.in_attempt(self.attempt).map(|(_, piece)| piece);
        if let Some(fault) = latest().find_map(|piece| piece.fault.clone()) {
            return fault;
        }
        let mut things: Vec<&str> = (latest())
            .filter_map(|piece| match piece.label.content {
                Content::Work if !is_link(piece.name()) => Some(piece.name()),
                Content::Work | Content::Link => Some("a link"),
                Content::TypedText => Some("typed text"),
                Content::OtherAssignment => Some("other assignments"),
                Content::Receipt => {
                    has_extension(&piece.shown, "txt").then_some("a receipt, which may hold typed text")
                }
            })
            .collect();
        things.dedup();
        let has_earlier = self.pieces.iter().any(Piece::is_python);
        let lack = if has_earlier { "the latest attempt has no Python file" } else { "no Python file was handed in" };
        Diagnostic::input(if things.is_empty() { lack.into() } else { format!("{lack}, only {}", listed(&things)) })
    }

    /// Whether the code at `indices` imports or opens a file of this name.
    fn is_asked_for(&self, name: &str, indices: impl Iterator<Item = usize>) -> bool {
        indices.filter_map(|index| self.pieces[index].code.as_ref()).any(|code| match is_python(name) {
            true => code.imports.iter().any(|module| module == stem(name)),
            false => memchr::memmem::find(&code.file.bytes, name.as_bytes()).is_some(),
        })
    }

    /// Students hand in one file at a time, so what the work lacks may lie in another attempt or folder.
    fn borrow(&mut self) {
        const MAX_OFFERS: usize = 200;
        let starter = &self.workspace.starter;
        let is_elsewhere = |it: &Piece| it.label.attempt != self.attempt || within(&self.root, &it.folder).is_none();
        let mut offers: Vec<usize> = (0..self.pieces.len()).filter(|&it| is_elsewhere(&self.pieces[it])).collect();
        offers.retain(|&index| self.pieces[index].is_work());
        let age = |piece: &Piece| (piece.label.attempt, piece.label.upload, original(piece.name()).rank);
        offers.sort_by_cached_key(|&index| std::cmp::Reverse(age(&self.pieces[index])));
        offers.truncate(MAX_OFFERS);
        while let Some(at) = offers.iter().position(|&index| {
            let name = original(self.pieces[index].name()).name;
            let is_lacking = self.names.get(&name).is_none_or(|&present| !self.pieces[present].is_own());
            is_lacking && (name == MAIN_FILE || self.is_asked_for(&name, self.names.values().copied()))
        }) {
            let index = offers.remove(at);
            let piece = &mut self.pieces[index];
            if pile::read_code([&mut *piece].into_iter(), starter).is_ok() && piece.is_own() {
                self.notes.push(format!("also used: {}", piece.shown));
                self.names.insert(original(piece.name()).name, index);
            }
        }
    }

    fn finish(mut self, program: Option<usize>) -> HandIn {
        // The teacher's files are known by their names, so none of the student's may go by one.
        for code in self.pieces.iter_mut().filter_map(|piece| piece.code.as_mut()) {
            if self.workspace.guard.hides(&code.file.name) {
                code.file.name = MAIN_FILE.into();
            }
        }
        let used = self.account(program);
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

    /// Notes why each piece plays no part, and gives those that do: they run, or are there to import or open.
    fn account(&mut self, program: Option<usize>) -> BTreeSet<usize> {
        let code: Vec<usize> = self.names.values().copied().filter(|&it| self.pieces[it].code.is_some()).collect();
        let is_idle = |name: &str, piece: &Piece| {
            let module = name.split_once('/').map_or(name.to_owned(), |(package, _)| format!("{package}.py"));
            match piece.is_python() {
                true => {
                    !is_starter_name(&module, &self.workspace.starter)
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
                    drop(reasons.insert(index, "left out for the assignment's own"))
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
        self.notes.extend(unused.into_iter().map(|(reason, names)| format!("{reason}: {}", all_listed(&names))));
        used
    }
}
