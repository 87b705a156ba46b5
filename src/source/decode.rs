//! Bytes to text, in the encodings that editors and shells really save.

use std::borrow::Cow;

use encoding_rs::{DecoderResult, Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::Diagnostic;

/// The first bytes of files that people hand in under a text file's name.
const FOREIGN_FORMATS: [(&[u8], &str); 8] = [
    (b"{\\rtf1", "a rich text document, as TextEdit and WordPad save"),
    (b"PK\x03\x04", "a zip, or a Word or Pages document"),
    (b"\xd0\xcf\x11\xe0", "a Word document"),
    (b"%PDF-", "a PDF"),
    (b"\x89PNG", "a picture"),
    (b"\xff\xd8\xff", "a picture"),
    (b"\xff\xfe\0\0", "in UTF-32"),
    (b"\0\0\xfe\xff", "in UTF-32"),
];

/// Reads UTF-8 or UTF-16, with or without a byte order mark, and failing those Windows-1252.
/// Line ends stay as they are. `name` is the file's name for errors.
pub(crate) fn decode<'a>(name: &str, bytes: &'a [u8]) -> Result<Cow<'a, str>, Diagnostic> {
    match FOREIGN_FORMATS.iter().find(|(start, _)| bytes.starts_with(start)) {
        Some((_, format)) => Err(unreadable(format!("{name} is not a text file that can be read: it is {format}"))),
        None => decode_part(name, 0, bytes),
    }
}

/// Like [`decode`], for whole lines of a stream, which come after `lines_before` others.
pub(crate) fn decode_part<'a>(name: &str, lines_before: usize, bytes: &'a [u8]) -> Result<Cow<'a, str>, Diagnostic> {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or_else(|| (guess_encoding(bytes), 0));
    Origin { name, lines_before }.decode_as(&bytes[mark..], encoding)
}

/// Like [`decode`], but a `# coding: ...` line decides, as it does in Python.
pub(crate) fn decode_python<'a>(name: &str, bytes: &'a [u8]) -> Result<Cow<'a, str>, Diagnostic> {
    let Some(label) = coding_label(bytes) else { return decode(name, bytes) };
    let origin = Origin { name, lines_before: 0 };
    match label.as_str() {
        // Editors keep such a line whatever they save the file as.
        "utf8" | "utf8sig" | "ascii" | "usascii" => decode(name, bytes),
        // The web's Latin-1, which is the one that `encoding_rs` knows by name, is really Windows-1252.
        "latin1" | "latin" | "iso88591" => origin.refuse_binary(encoding_rs::mem::decode_latin1(bytes)),
        _ => origin.decode_as(bytes, encoding_named(&label).ok_or_else(|| unknown_encoding(name, &label))?),
    }
}

fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    // In UTF-16, most characters of a program or a grid have a zero as their high byte.
    let sample = &bytes[..bytes.len().min(1024)];
    let zeros_from = |start| sample.iter().skip(start).step_by(2).filter(|&&byte| byte == 0).count();
    let is_high_byte = |high, low| zeros_from(high) * 4 > sample.len() && zeros_from(low) * 16 < sample.len();
    if is_high_byte(1, 0) {
        UTF_16LE
    } else if is_high_byte(0, 1) {
        UTF_16BE
    } else if bytes.is_ascii() || bytes.utf8_chunks().any(|chunk| !chunk.valid().is_ascii()) {
        // One real UTF-8 character settles it. Reading the rest as Windows-1252 would garble it silently.
        UTF_8
    } else {
        WINDOWS_1252
    }
}

/// Where some bytes come from, for errors.
struct Origin<'a> {
    name: &'a str,
    lines_before: usize,
}

impl Origin<'_> {
    fn decode_as<'a>(&self, bytes: &'a [u8], encoding: &'static Encoding) -> Result<Cow<'a, str>, Diagnostic> {
        // The decoder first asks the processor what it can do, which in a virtual machine is slow.
        if encoding == UTF_8
            && let Ok(text) = str::from_utf8(bytes)
        {
            return self.refuse_binary(text.into());
        }
        if let Some(text) = encoding.decode_without_bom_handling_and_without_replacement(bytes) {
            return self.refuse_binary(text);
        }
        let place = self.end_of(&self.refuse_binary(readable_start(bytes, encoding).into())?);
        Err(unreadable(format!("{}: {place} is damaged, or is not {} text like the rest", self.name, encoding.name())))
    }

    fn refuse_binary<'a>(&self, text: Cow<'a, str>) -> Result<Cow<'a, str>, Diagnostic> {
        let Some(at) = text.find('\0') else { return Ok(text) };
        Err(unreadable(format!("{} is not a text file: {} holds a null byte", self.name, self.end_of(&text[..at]))))
    }

    /// The place of the character that follows `text`.
    fn end_of(&self, text: &str) -> String {
        let line_ends = text.matches(['\n', '\r']).count() - text.matches("\r\n").count();
        let column = text.chars().rev().take_while(|character| !matches!(character, '\n' | '\r')).count() + 1;
        format!("line {}, column {column}", self.lines_before + line_ends + 1)
    }
}

/// The text up to the first bytes that make no character.
fn readable_start(bytes: &[u8], encoding: &'static Encoding) -> String {
    let mut text = String::with_capacity(bytes.len() * 3 + 4);
    let _: (DecoderResult, usize) =
        encoding.new_decoder_without_bom_handling().decode_to_string_without_replacement(bytes, &mut text, true);
    text
}

fn unreadable(message: String) -> Diagnostic {
    Diagnostic::input(message).help("Open it in an editor, and save it as plain text in UTF-8.")
}

fn unknown_encoding(name: &str, label: &str) -> Diagnostic {
    Diagnostic::input(format!("{name}: its `coding` line names the unknown encoding `{label}`"))
        .help("Python takes `coding:` in a comment on line 1 or 2 for the file's encoding. Reword or delete it.")
}

/// The encoding that a comment on the first two lines names, in lower case and without `-` or `_`.
fn coding_label(bytes: &[u8]) -> Option<String> {
    let lines = bytes.split(|&byte| byte == b'\n').take(2).map(<[u8]>::trim_ascii).filter(|line| !line.is_empty());
    lines.take_while(|line| line.starts_with(b"#")).find_map(|comment| {
        let comment = comment.split(|&byte| byte == b'\r').next()?;
        let at = comment.windows(7).position(|word| word == b"coding:" || word == b"coding=")?;
        let word = comment[at + 7..].trim_ascii_start().iter().take(40);
        let word = word.take_while(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(byte));
        let label: String = word.filter(|byte| byte.is_ascii_alphanumeric()).map(|&byte| char::from(byte)).collect();
        (!label.is_empty()).then(|| label.to_ascii_lowercase())
    })
}

/// Finds Python's name for an encoding among the web's, which need their hyphens back.
fn encoding_named(label: &str) -> Option<&'static Encoding> {
    let label = match label {
        "macroman" => "macintosh",
        "cp932" => "sjis",
        "cp936" => "gbk",
        other => other,
    };
    let hyphenated = (1..label.len()).map(|at| format!("{}-{}", &label[..at], &label[at..]));
    let mut spellings = std::iter::once(label.to_owned()).chain(hyphenated);
    spellings.find_map(|label| Encoding::for_label(label.as_bytes())).filter(|encoding| encoding.is_ascii_compatible())
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = "print('café €')\r\n";

    fn mistake(bytes: &[u8]) -> String {
        decode_python("a.py", bytes).unwrap_err().message
    }

    #[test]
    fn reads_what_editors_save() {
        let marked = format!("\u{feff}{TEXT}");
        let mut files = vec![TEXT.into(), marked.clone().into_bytes(), b"print('caf\xe9 \x80')\r\n".to_vec()];
        for text in [TEXT, &marked] {
            files.push(text.encode_utf16().flat_map(u16::to_le_bytes).collect());
            files.push(text.encode_utf16().flat_map(u16::to_be_bytes).collect());
        }
        for bytes in files {
            assert_eq!(decode_python("a.py", &bytes).unwrap(), TEXT, "{bytes:?}");
        }
        assert_eq!(decode("empty", b"").unwrap(), "");
    }

    #[test]
    fn a_coding_line_decides() {
        let last = |bytes: &[u8]| decode_python("a.py", bytes).unwrap().chars().last().unwrap();
        assert_eq!(last(b"#!python\n# -*- coding: cp1251 -*-\n\xe9"), 'й');
        assert_eq!(last(b"# coding=koi8_r\n\xc1"), 'а');
        assert_eq!(last(b"# coding: Latin-1\n\x80"), '\u{80}');
        assert_eq!(last(b"x = 1\n# coding: cp1251\n\xe9"), 'é');
        assert_eq!(mistake(b"# coding: runes\n"), "a.py: its `coding` line names the unknown encoding `runes`");
    }

    #[test]
    fn damage_is_refused_with_its_place() {
        assert_eq!(mistake(b"a = 1\nb = 2\0\n"), "a.py is not a text file: line 2, column 6 holds a null byte");
        assert_eq!(
            mistake(b"\xc3\xa9\n'\xe9'"),
            "a.py: line 2, column 2 is damaged, or is not UTF-8 text like the rest"
        );
        assert!(mistake(b"\xff\xfea\0b").contains("line 1, column 2 is damaged"));
        assert!(mistake(b"a\rb\r\nc\nde\0").contains("line 4, column 3"));
    }

    #[test]
    fn a_document_under_a_programs_name_is_called_what_it_is() {
        assert!(mistake(br"{\rtf1\ansi print(1)}").contains("rich text"));
        assert!(mistake(b"PK\x03\x04\x14\0").contains("Word"));
        assert!(mistake(b"\xff\xfe\0\0a\0\0\0").contains("UTF-32"));
    }
}
