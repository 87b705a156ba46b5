//! Decodes the backslash escapes in the text of a string or bytes literal.

use super::{Builder, Built};
use crate::lacking::LeftOut;
use crate::source::Span;

/// What a literal's prefix says about its text.
#[derive(Clone, Copy)]
pub(super) struct Style {
    pub raw: bool,
    pub bytes: bool,
    /// Doubled braces stand for single ones.
    pub formatted: bool,
}

impl Style {
    pub fn of(prefix: &str) -> Self {
        let has = |letters: [char; 2]| prefix.contains(letters);
        Self { raw: has(['r', 'R']), bytes: has(['b', 'B']), formatted: has(['f', 'F']) }
    }
}

impl Builder<'_> {
    /// Appends the text at `span` to `out`. In a bytes literal, each character stands for one byte.
    pub(super) fn decode(&self, span: Span, style: Style, out: &mut String) -> Built<()> {
        let mut rest = self.file.slice(span);
        let is_special = |c| if c == '\\' { !style.raw } else { style.formatted && matches!(c, '{' | '}') };
        while let Some(at) = rest.find(is_special) {
            out.push_str(&rest[..at]);
            rest = &rest[at..];
            let length = if rest.starts_with('\\') {
                self.escape(rest, span.end as usize - rest.len(), style, out)?
            } else {
                out.push_str(&rest[..1]);
                2
            };
            rest = rest.get(length..).unwrap_or_default();
        }
        out.push_str(rest);
        Ok(())
    }

    /// Decodes the escape that opens `text`, which lies at `offset` in the file, and gives its length.
    fn escape(&self, text: &str, offset: usize, style: Style, out: &mut String) -> Built<usize> {
        let span = |length: usize| Span::new(offset, offset + length);
        let (character, length) = match text.as_bytes().get(1) {
            Some(b'\n') => return Ok(2),
            Some(&quoted @ (b'\\' | b'\'' | b'"')) => (char::from(quoted), 2),
            Some(b'a') => ('\x07', 2),
            Some(b'b') => ('\x08', 2),
            Some(b'f') => ('\x0c', 2),
            Some(b'n') => ('\n', 2),
            Some(b'r') => ('\r', 2),
            Some(b't') => ('\t', 2),
            Some(b'v') => ('\x0b', 2),
            Some(b'0'..=b'7') => {
                let digits = text[1..].chars().take(3).map_while(|digit| digit.to_digit(8));
                let (code, length) = digits.fold((0, 1), |(code, length), digit| (code * 8 + digit, length + 1));
                (self.character(code, span(length))?, length)
            }
            Some(b'x') => (self.hexadecimal(text, 2, span(2))?, 4),
            Some(b'u') if !style.bytes => (self.hexadecimal(text, 4, span(2))?, 6),
            Some(b'U') if !style.bytes => (self.hexadecimal(text, 8, span(2))?, 10),
            Some(b'N') if !style.bytes => {
                return Err(match text.find('}').filter(|&end| end > 3 && text[2..].starts_with('{')) {
                    Some(end) => self.left_out(span(end + 1), LeftOut::NamedEscape),
                    None => self
                        .mistake(span(2), "`\\N` must be followed by a character's name in braces")
                        .help(REAL_BACKSLASH),
                });
            }
            _ => ('\\', 1),
        };
        out.push(character);
        Ok(length)
    }

    fn hexadecimal(&self, text: &str, count: usize, opening: Span) -> Built<char> {
        let digits = text.get(2..2 + count).filter(|digits| digits.bytes().all(|digit| digit.is_ascii_hexdigit()));
        let Some(code) = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok()) else {
            let message = format!("the escape `{}` must be followed by {count} hexadecimal digits", &text[..2]);
            return Err(self.mistake(opening, message).help(REAL_BACKSLASH));
        };
        self.character(code, Span { end: opening.end + count as u32, ..opening })
    }

    fn character(&self, code: u32, span: Span) -> Built<char> {
        char::from_u32(code).ok_or_else(|| match code {
            0xd800..=0xdfff => self.left_out(span, LeftOut::Surrogate),
            _ => self.mistake(span, "no character has this code").help("The highest is `\\U0010ffff`."),
        })
    }
}

const REAL_BACKSLASH: &str = "For a real backslash, write `\\\\`, or put `r` before the opening quote.";
