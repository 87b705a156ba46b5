//! Helps any layer to word its messages: plurals, long texts cut short, and guesses at what was meant.

pub(crate) mod spelling;

use std::borrow::Cow;

/// Such as `1 test` or `2 tests`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {}", plural(count, noun))
}

/// The noun as it stands for this many.
pub(crate) fn plural(count: usize, noun: &str) -> String {
    format!("{noun}{}", if count == 1 { "" } else { "s" })
}

/// The start of `text`, with `…` if there is more.
pub(crate) fn clipped(text: &str, characters: usize) -> Cow<'_, str> {
    text.char_indices().nth(characters).map_or(text.into(), |(end, _)| format!("{}…", &text[..end]).into())
}

pub(crate) fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// The names, keywords and numbers in some code.
pub(crate) fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|character| !is_in_word(character))
}
