//! The reprs of `str` and `bytes`.

use crate::interpreter::types::str::unicode::is_printable;

pub(crate) fn quote_str(text: &str) -> String {
    quote(String::with_capacity(text.len() + 2), text.as_bytes(), text.chars(), is_printable)
}

pub(crate) fn quote_bytes(bytes: &[u8]) -> String {
    quote("b".into(), bytes, bytes.iter().map(|&byte| byte.into()), |character| matches!(character, ' '..='~'))
}

fn quote(mut out: String, raw: &[u8], characters: impl Iterator<Item = char>, shows: impl Fn(char) -> bool) -> String {
    let mark = if raw.contains(&b'\'') && !raw.contains(&b'"') { '"' } else { '\'' };
    out.push(mark);
    for character in characters {
        match character {
            '\n' => out.push_str("\\n"),
            '\r' => out.push_str("\\r"),
            '\t' => out.push_str("\\t"),
            _ if character == mark || character == '\\' => out.extend(['\\', character]),
            _ if shows(character) => out.push(character),
            _ => write_escape(&mut out, character),
        }
    }
    out.push(mark);
    out
}

/// Turns the result of `repr` into that of `ascii`.
pub(crate) fn escape_non_ascii(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_ascii() { out.push(character) } else { write_escape(&mut out, character) }
    }
    out
}

/// Appends the shortest numeric escape for `character`.
pub(crate) fn write_escape(out: &mut String, character: char) {
    out.push_str(&match u32::from(character) {
        code @ ..=0xff => format!("\\x{code:02x}"),
        code @ ..=0xffff => format!("\\u{code:04x}"),
        code => format!("\\U{code:08x}"),
    });
}
