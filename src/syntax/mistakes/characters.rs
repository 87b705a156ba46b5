//! Characters that are not part of Python, most of which come from slides and word processors.

use unicode_general_category::{GeneralCategory, get_general_category};
use unicode_normalization::UnicodeNormalization;

use crate::source::Location;
use crate::syntax::Rejection;

pub(super) fn explain(place: Location, character: char) -> Rejection {
    use GeneralCategory::{Control, Format, LineSeparator, ParagraphSeparator, SpaceSeparator};
    let code = format!("U+{:04X}", character as u32);
    let category = get_general_category(character);
    let is_invisible = matches!(category, Control | Format | LineSeparator | ParagraphSeparator | SpaceSeparator);
    let python = match character {
        '\0' => "source code string cannot contain null bytes".to_owned(),
        _ if is_invisible => format!("invalid non-printable character {code}"),
        _ => format!("invalid character '{character}' ({code})"),
    };
    let (message, help) = match (character, plain_form(character)) {
        ('\0', _) => (
            "this file holds a null byte, so it is not plain text".to_owned(),
            "Save the program as plain text (UTF-8).".to_owned(),
        ),
        _ if category == SpaceSeparator => (
            format!("this looks like a space, but is a special character ({code})"),
            "It comes from copying out of slides or a web page. Delete it and type an ordinary space.".to_owned(),
        ),
        _ if is_invisible => (
            format!("there is an invisible character here ({code})"),
            "Delete the line and type it again, without pasting.".to_owned(),
        ),
        (_, Some(plain)) if plain == "\"" || plain == "'" => (
            format!("`{character}` is a curly quote, which Python does not understand"),
            format!("Slides and documents curl their quotes. Type a straight `{plain}` at both ends of the text."),
        ),
        (_, Some(plain)) => (format!("`{character}` is not a Python symbol"), format!("Type `{plain}` in its place.")),
        _ => (
            format!("`{character}` can only be used in a string or a comment"),
            "Delete it, or put quotes around the text.".to_owned(),
        ),
    };
    Rejection::syntax(place, message).python(python).help(help)
}

/// What a keyboard has in place of a typesetter's or mathematician's character.
pub(super) fn plain_form(character: char) -> Option<String> {
    let plain = match character {
        '“' | '”' | '„' | '″' | '«' | '»' => "\"",
        '‘' | '’' | '‚' | '′' | '´' => "'",
        '‐' | '‑' | '‒' | '–' | '—' | '−' => "-",
        '×' | '∗' | '⋅' => "*",
        '÷' | '⁄' | '∕' => "/",
        '≤' => "<=",
        '≥' => ">=",
        '≠' => "!=",
        '←' => "=",
        '²' => "** 2",
        '³' => "** 3",
        _ => {
            let compatible: String = std::iter::once(character).nfkc().collect();
            return compatible.bytes().all(|byte| byte.is_ascii_punctuation()).then_some(compatible);
        }
    };
    Some(plain.to_owned())
}
