//! Fitting text that may be of any length, and hold anything, into a report.

use crate::english::clipped;
use crate::source::printable;

const MAX_LINE_CHARACTERS: usize = 300;
const MAX_PASSAGE_CHARACTERS: usize = 2000;

/// One short printable line.
pub(super) fn one_line(text: &str) -> String {
    let text = clipped(text.trim(), MAX_LINE_CHARACTERS);
    printable(&text).replace(['\n', '\t'], " ")
}

/// A few printable lines.
pub(super) fn passage(text: &str) -> String {
    printable(&clipped(text.trim_end(), MAX_PASSAGE_CHARACTERS)).into_owned()
}

/// The first few names, with commas between them.
pub(super) fn listed(names: &[impl AsRef<str>]) -> String {
    first_of(names, 6)
}

/// Every name, for a teacher who has to act on each. Only a flood is cut short.
pub(super) fn all_listed(names: &[impl AsRef<str>]) -> String {
    first_of(names, 500)
}

fn first_of(names: &[impl AsRef<str>], most: usize) -> String {
    let shown: Vec<&str> = names.iter().take(most).map(AsRef::as_ref).collect();
    match names.len() - shown.len() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}
