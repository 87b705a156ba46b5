//! Which of a student's files count: the folder, the newest copy of each file, and the program.

use std::collections::{BTreeMap, BTreeSet};

use super::pile::Piece;
use crate::classroom::assignment::Workspace;
use crate::classroom::download::clues::{imports, is_helper_name, is_main_name};
use crate::classroom::download::copies::original;
use crate::classroom::layout::is_test_file;
use crate::classroom::wording::listed;
use crate::library;
use crate::project::{MAIN_FILE, Project, stem};
use crate::source::Diagnostic;

/// Each name that the program can ask for, with the index of its piece.
pub(super) type Names = BTreeMap<String, usize>;

/// The one folder that holds the program, among those of the `python` files.
pub(super) fn folder<'a>(python: &[&'a Piece], starter: &Project) -> Result<&'a str, Diagnostic> {
    let mut python = python.to_vec();
    if python.iter().any(|piece| piece.folder != python[0].folder) {
        prefer(&mut python, Piece::is_own);
        prefer(&mut python, |piece| !is_test_file(piece.name()));
        prefer(&mut python, |piece| !is_helper_name(piece.name(), starter));
        let folders: BTreeSet<&str> = python.iter().map(|piece| piece.folder.as_str()).collect();
        python.retain(|piece| {
            !folders.iter().any(|outer| *outer != piece.folder && within(outer, &piece.folder).is_some())
        });
        prefer(&mut python, |piece| is_main_name(piece.name()));
    }
    let originals = |piece: &'a Piece| piece.folder.split('/').map(original);
    let unnumbered = |piece: &'a Piece| originals(piece).map(|part| part.name).collect::<Vec<_>>();
    let age = |piece: &&&'a Piece| (piece.label.upload, originals(piece).map(|part| part.rank).collect::<Vec<_>>());
    let is_alike = python.iter().all(|piece| unnumbered(piece) == unnumbered(python[0]));
    python.iter().max_by_key(age).filter(|_| is_alike).map(|piece| piece.folder.as_str()).ok_or_else(|| {
        let folders: BTreeSet<String> = python.iter().map(|piece| format!("{}/", piece.folder)).collect();
        Diagnostic::input(format!("there are programs in several folders: {}", listed(&Vec::from_iter(folders))))
    })
}

/// `folder` as seen from `root`, if it lies in there.
pub(super) fn within<'a>(root: &str, folder: &'a str) -> Option<&'a str> {
    let rest = folder.strip_prefix(root)?;
    if root.is_empty() || rest.is_empty() { Some(rest) } else { rest.strip_prefix('/') }
}

/// Gives the files at `indices`, which lie in one folder, their names back. The newest copy that has work in it wins.
pub(super) fn newest(pieces: &[Piece], indices: &[usize], is_wanted: impl Fn(&str) -> bool) -> Names {
    let own_names: BTreeSet<&str> = indices.iter().map(|&index| pieces[index].name()).collect();
    let named = |&index: &usize| {
        let (piece, original) = (&pieces[index], original(pieces[index].name()));
        let name = if original.name.eq_ignore_ascii_case(MAIN_FILE) { MAIN_FILE.into() } else { original.name };
        let is_copy = !original.is_doubtful || piece.label.upload > 0 || own_names.contains(&*name) || is_wanted(&name);
        let is_exact = name == piece.name();
        let name = if is_copy { name } else { piece.name().to_owned() };
        ((piece.is_own(), piece.label.upload, original.rank, is_exact), name, index)
    };
    let mut copies: Vec<_> = indices.iter().map(named).collect();
    copies.sort_by_key(|(age, ..)| *age);
    copies.into_iter().map(|(_, name, index)| (name, index)).collect()
}

/// The name of the file to run, or `None` if the student's files only serve the starter's program.
pub(super) fn program(pieces: &[Piece], names: &Names, workspace: &Workspace) -> Result<Option<String>, Diagnostic> {
    let starter = &workspace.given;
    let files = names.iter().map(|(name, &index)| (name.as_str(), &pieces[index]));
    let python: Vec<(&str, &Piece)> = files.filter(|(_, piece)| piece.is_python()).collect();
    let main = python.iter().find(|(name, _)| *name == MAIN_FILE).map(|(_, piece)| piece);
    if main.is_some_and(|main| main.is_own() || python.len() == 1) {
        return Ok(Some(MAIN_FILE.into()));
    }
    let given = starter.program().and_then(|file| file.source()).ok();
    let serves_starter =
        |name: &str| given.iter().any(|given| imports(given.text()).any(|it| it == stem(name) && !is_standard(name)));
    let is_imported = |name: &str| python.iter().any(|(_, piece)| piece.imports().any(|module| module == stem(name)));
    let is_helper = |name: &str| is_imported(name) || starter.kind(name).is_some() || workspace.is_tested(name);
    let is_test = |name: &str, piece: &Piece| {
        is_test_file(name) && piece.imports().any(|module| ["unittest", "pytest", stem(MAIN_FILE)].contains(&module))
    };

    let mut others: Vec<_> = python.iter().filter(|(name, _)| *name != MAIN_FILE && !serves_starter(name)).collect();
    let starter_is_served = python.iter().any(|(name, piece)| serves_starter(name) && piece.is_own());
    if python.iter().any(|(_, piece)| piece.is_own()) {
        others.retain(|(_, piece)| piece.is_own());
    }
    let acts = |piece: &Piece| piece.code.as_ref().is_none_or(|code| code.acts);
    type Tier<'a> = &'a dyn Fn(&str, &Piece) -> bool;
    let tiers: [Tier; 2] = [
        &|name, _| !is_helper(name) && (python.len() == 1 || !is_test_file(name)),
        // A program may be named like a test, a starter file or a standard module.
        &|name, piece| acts(piece) && !is_test(name, piece) && (!is_imported(name) || is_standard(name)),
    ];
    let tier = |is_in: &Tier| others.iter().filter(|(name, piece)| is_in(name, piece)).collect();
    let found: Vec<_> = tiers.iter().map(tier).find(|found: &Vec<_>| !found.is_empty()).unwrap_or_default();
    match found[..] {
        _ if starter_is_served && main.is_some() => Ok(Some(MAIN_FILE.into())),
        [(only, _)] => Ok(Some((*only).into())),
        [] if main.is_some() => Ok(Some(MAIN_FILE.into())),
        [] if given.is_some() => Ok(None),
        [] if python.len() == 1 => Ok(Some(python[0].0.into())),
        _ => {
            let names: Vec<&str> =
                python.iter().filter(|(name, _)| *name != MAIN_FILE).map(|(_, it)| it.name()).collect();
            let lack = if main.is_some() { "nothing was added to" } else { "there is no" };
            let then = if main.is_some() { ", and there are several programs:" } else { " to run, only" };
            Err(Diagnostic::input(format!("{lack} {MAIN_FILE}{then} {}", listed(&names))))
        }
    }
}

pub(super) fn is_standard(name: &str) -> bool {
    library::find(stem(name)).is_some()
}

fn prefer(pieces: &mut Vec<&Piece>, is_better: impl Fn(&Piece) -> bool) {
    if pieces.iter().any(|piece| is_better(piece)) {
        pieces.retain(|piece| is_better(piece));
    }
}
