//! Helps any layer to word its messages: plurals, and guesses at what was meant.

pub(crate) mod spelling;

/// Such as `1 test` or `2 tests`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {}", plural(count, noun))
}

/// The noun as it stands for this many.
pub(crate) fn plural(count: usize, noun: &str) -> String {
    format!("{noun}{}", if count == 1 { "" } else { "s" })
}
