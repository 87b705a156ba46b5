//! Who handed in what, as text for a terminal, before anyone is marked.

use std::fmt::Write;

use super::style::{DOUBTFUL, HEADING, styled};
use crate::classroom::assignment::Assignment;
use crate::classroom::download::{HandIn, Roster};
use crate::source::printable;

pub(crate) fn roster(roster: &Roster, assignment: &Assignment) -> String {
    let mut text = String::new();
    for entry in &roster.entries {
        let (who, hand_in) = (&entry.who, HandIn::contained(entry, &assignment.workspace));
        let id = if who.id.is_empty() { String::new() } else { format!("id {}", who.id) };
        let facts = [id.as_str(), &who.section, if hand_in.is_late { "late" } else { "" }];
        let facts: String = facts.into_iter().filter(|it| !it.is_empty()).map(|it| format!("  {it}")).collect();
        let _ = writeln!(text, "{}{facts}", styled(HEADING, &who.name));
        let cause = hand_in.files.as_ref().err().map(|cause| &cause.message);
        let files = hand_in.used.iter().map(|name| printable(name).replace('\n', " "));
        let notes = cause.into_iter().chain(&entry.notes).chain(&hand_in.notes);
        for line in files.chain(notes.map(|note| styled(DOUBTFUL, &printable(note).replace('\n', " ")))) {
            let _ = writeln!(text, "  {line}");
        }
    }
    text
}
