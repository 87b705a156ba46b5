//! Makes a user's text safe to show, so that it cannot steer the terminal.

use std::borrow::Cow;

/// Replaces control characters with visible stand-ins. Newlines and tabs stay.
pub(crate) fn printable(text: &str) -> Cow<'_, str> {
    if text.chars().all(|character| visible(character) == character) {
        Cow::Borrowed(text)
    } else {
        Cow::Owned(text.chars().map(visible).collect())
    }
}

pub(super) fn visible(character: char) -> char {
    const CONTROL_PICTURES: u32 = 0x2400;
    match character {
        '\n' | '\t' => character,
        '\0'..='\x1f' => char::from_u32(CONTROL_PICTURES + character as u32).unwrap_or(char::REPLACEMENT_CHARACTER),
        '\x7f' => '␡',
        // C1 controls, line separators, and the marks that reorder text.
        '\u{80}'..='\u{9f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        _ => character,
    }
}

#[cfg(test)]
mod tests {
    use super::printable;

    #[test]
    fn escape_sequences_become_visible() {
        assert_eq!(printable("a\x1b[2J\r\u{9b}b"), "a␛[2J␍\u{fffd}b");
    }

    #[test]
    fn ordinary_text_is_untouched() {
        assert_eq!(printable("é\t🎨\n"), "é\t🎨\n");
    }
}
