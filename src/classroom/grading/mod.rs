//! Grading: each student of a roster against one assignment, in parallel and apart from each other.

mod class;
mod download;
mod hand_in;
mod marking;
mod roster;

use std::num::NonZeroUsize;

pub(crate) use class::{Class, Group, Listing, Marks, Status, Student};
use hand_in::HandIn;
use marking::{Marked, Marking};
use roster::Entry;
pub(crate) use roster::Roster;

pub(crate) use super::assignment::{Assignment, Paths};
use super::check::Check;
use super::parallel;
use super::wording::one_line;
use crate::project::File;
use crate::source::printable;

/// How much of their code a whole class may show, and the least and the most for one student.
const CLASS_CODE_BYTES: usize = 8 << 20;
const STUDENT_CODE_BYTES: (usize, usize) = (512, 64 << 10);

/// How much is kept beside scores and messages. Each level includes the ones before it.
#[derive(Clone, Copy, Eq, Ord, PartialEq, PartialOrd)]
pub(crate) enum Evidence {
    None,
    Diffs,
    /// Errors in full, and the pictures of failed checks.
    OfFailures,
    /// Every picture, and the code.
    All,
}

impl Evidence {
    fn trim(self, check: &mut Check) {
        // No other report shows these words, and results that differ only in them belong in one group.
        if self != Self::Diffs {
            check.in_full = None;
        }
        if self == Self::None {
            check.detail = String::new();
        }
        if self < if check.passes() { Self::All } else { Self::OfFailures } {
            check.pictures = None;
        }
    }
}

/// `progress` is called, from any thread, as each student is done.
pub(crate) fn grade(
    assignment: &Assignment,
    roster: &Roster,
    evidence: Evidence,
    jobs: Option<NonZeroUsize>,
    progress: impl Fn() + Sync,
) -> Class {
    let code_bytes = (CLASS_CODE_BYTES / roster.len()).clamp(STUDENT_CODE_BYTES.0, STUDENT_CODE_BYTES.1);
    let mark = |entry: &Entry| {
        let hand_in = HandIn::open(&roster.files, &entry.source, &assignment.workspace.starter);
        let Marked { marks, message, diagnostics } =
            Marking::of(assignment, hand_in.as_ref().map(|hand_in| &hand_in.files), evidence);
        let code = match &hand_in {
            Ok(hand_in) if evidence == Evidence::All => listings(&hand_in.code, code_bytes),
            _ => Vec::new(),
        };
        // In a huge class, long diagnostics give way like long code. The message still names the error.
        let diagnostics = if diagnostics.len() <= 2 * code_bytes { diagnostics } else { String::new() };
        progress();
        (Student { number: 0, name: one_line(&entry.student), message, diagnostics, code }, marks)
    };
    let mut class = Class::new(assignment.name.clone());
    parallel::in_order(&roster.entries, jobs, mark, |(student, marks)| class.add(student, marks));
    class
}

fn listings(files: &[File], mut bytes_left: usize) -> Vec<Listing> {
    let listing = |file: &File| {
        let source = file.source().ok()?;
        let shown = &source.text()[..source.text().floor_char_boundary(bytes_left)];
        bytes_left -= shown.len();
        let is_cut = shown.len() < source.text().len();
        Some(Listing { name: one_line(&file.name), text: printable(shown).into_owned(), is_cut })
    };
    files.iter().filter_map(listing).collect()
}
