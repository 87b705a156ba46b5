//! What the teacher should check about how a download was read: the files that were passed over, and each guess.

use std::collections::BTreeMap;

use crate::classroom::wording::all_listed;
use crate::source::Diagnostic;

#[derive(Clone, Copy, Eq, Ord, PartialEq, PartialOrd)]
pub(super) enum Doubt {
    TakenForClass,
    TakenForSection,
    TakenForStudent,
    NotPython,
    NotHandedIn,
    Ownerless,
}

/// The paths that each doubt is about.
#[derive(Default)]
pub(super) struct Doubts(BTreeMap<Doubt, Vec<String>>);

impl Doubts {
    pub fn add(&mut self, doubt: Doubt, path: String) {
        self.0.entry(doubt).or_default().push(path);
    }

    pub fn notes(&self) -> impl Iterator<Item = Diagnostic> {
        self.0.iter().map(|(doubt, paths)| doubt.note(&all_listed(paths)))
    }
}

impl Doubt {
    fn note(self, paths: &str) -> Diagnostic {
        let warning = |words: &str| Diagnostic::warning(format!("{words}: {paths}"));
        match self {
            Self::TakenForClass => {
                warning("taken to hold several students' work").help("If it is all one student's, add `--single`.")
            }
            Self::TakenForSection => {
                warning("taken for sections, not students").help("If each is one student's, add `--layout plain`.")
            }
            Self::TakenForStudent => {
                warning("taken for students, not sections").help("If each is a section, add `--layout sections`.")
            }
            Self::NotPython => warning("not graded, since not Python"),
            Self::NotHandedIn => warning("not graded, since not handed in"),
            Self::Ownerless => warning("not graded, since nothing says whose it is"),
        }
    }
}
