//! Who handed in what. Two rules hold for any download: each student has one row, and every file is accounted for.
//!
//! `roster` walks the download. In each folder it asks `platform` whose the items are, then `sections` whether any of
//! the rest hold more students, and gives what remains to `plain`. `hand_in` opens one student's files.

mod clues;
mod copies;
mod doubt;
mod entry;
mod hand_in;
mod layout;
mod place;
mod plain;
mod platform;
mod roster;
mod sections;
mod source;

pub(crate) use clues::{imports, possible_programs};
pub(crate) use entry::{Entry, Identity};
pub(crate) use hand_in::HandIn;
pub(crate) use layout::Layout;
pub(crate) use roster::Roster;
pub(crate) use source::Download;
