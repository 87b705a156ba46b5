//! Puts a student's project together from the attempt that counts.

use std::collections::BTreeSet;

use super::choice::{self, Names, within};
use super::pile::{self, Piece};
use crate::classroom::assignment::Workspace;
use crate::classroom::download::clues::{is_link, is_starter_name};
use crate::classroom::download::copies::original;
use crate::classroom::download::entry::Content;
use crate::classroom::layout::is_python;
use crate::classroom::wording::listed;
use crate::project::{MAIN_FILE, has_extension, join, stem};
use crate::source::Diagnostic;

/// Of more attempts than this, the earliest are only named.
const MAX_ATTEMPTS: usize = 10;

/// The student's project while it is put together.
pub(super) struct Selection<'a> {
    pub workspace: &'a Workspace,
    pub pieces: Vec<Piece>,
    /// The attempt that counts, and the folder in it.
    pub attempt: u64,
    pub root: String,
    pub names: Names,
    pub notes: Vec<String>,
}

impl Selection<'_> {
    pub fn in_attempt(&self, attempt: u64) -> impl Iterator<Item = (usize, &Piece)> {
        self.pieces.iter().enumerate().filter(move |(_, piece)| piece.label.attempt == attempt)
    }

    fn python(&self, attempt: u64) -> Vec<&Piece> {
        self.in_attempt(attempt).map(|(_, piece)| piece).filter(|piece| piece.is_python()).collect()
    }

    /// The piece that is the program, unless that is the starter's.
    pub fn choose(&mut self) -> Result<Option<usize>, Diagnostic> {
        let starter = &self.workspace.given;
        self.read_attempts()?;
        self.root = choice::folder(&self.python(self.attempt), starter)?.to_owned();
        let in_root = self.pieces.iter_mut().filter(|it| it.label.attempt == self.attempt && it.folder == self.root);
        pile::read_code(in_root, starter)?;

        let work = || self.in_attempt(self.attempt).filter(|(_, piece)| piece.is_work());
        let top: Vec<usize> = work().filter(|(_, piece)| piece.folder == self.root).map(|(index, _)| index).collect();
        let is_wanted = |name: &str| is_starter_name(name, starter) || self.is_asked_for(name, top.iter().copied());
        let mut names = choice::newest(&self.pieces, &top, is_wanted);
        let program = choice::program(&self.pieces, &names, self.workspace)?;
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
        let (starter, latest) = (&self.workspace.given, self.attempt);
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
    pub fn is_asked_for(&self, name: &str, indices: impl Iterator<Item = usize>) -> bool {
        indices.filter_map(|index| self.pieces[index].code.as_ref()).any(|code| match is_python(name) {
            true => code.imports.iter().any(|module| module == stem(name)),
            false => memchr::memmem::find(&code.file.bytes, name.as_bytes()).is_some(),
        })
    }

    /// Students hand in one file at a time, so what the work lacks may lie in another attempt or folder.
    fn borrow(&mut self) {
        const MAX_OFFERS: usize = 200;
        let starter = &self.workspace.given;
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
}
