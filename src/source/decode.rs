//! Bytes to text, in the encodings that editors and shells really save.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

use super::Diagnostic;

/// Documents that people hand in under a text file's name, so that the refusal can say what they are.
const FOREIGN_FORMATS: [(&[u8], &str); 6] = [
    (b"{\\rtf1", "a rich text document, as TextEdit and WordPad save"),
    (b"PK\x03\x04", "a zip, or a Word, Excel or Pages document"),
    (b"\xd0\xcf\x11\xe0", "a Word or Excel document"),
    (b"%PDF-", "a PDF"),
    (b"\x89PNG", "a picture"),
    (b"\xff\xd8\xff", "a picture"),
];

const SAVE_AS_UTF8: &str = "Open it in an editor, and save it as plain text in UTF-8.";

/// Line ends stay as they were.
pub(crate) struct Decoded<'a> {
    pub text: Cow<'a, str>,
    pub encoding: &'static Encoding,
    /// For the user, if the encoding is a guess.
    pub note: Option<Diagnostic>,
}

/// Reads Unicode, or else the old encoding that the text most looks like. `name` is the file's name for messages.
pub(crate) fn decode<'a>(name: &str, bytes: &'a [u8]) -> Result<Decoded<'a>, Diagnostic> {
    match FOREIGN_FORMATS.iter().find(|(start, _)| bytes.starts_with(start)) {
        _ if bytes.starts_with(b"PK") && name.to_ascii_lowercase().ends_with(".zip") => {
            Err(Diagnostic::input(format!("{name} is not a text file that can be read: it is a zip"))
                .help("Unzip it, and use the files inside."))
        }
        Some((_, format)) => Err(unreadable(format!("{name} is not a text file that can be read: it is {format}"))),
        None => decode_part(name, 0, bytes),
    }
}

/// Like [`decode`], for whole lines of a stream, which come after `lines_before` others.
pub(crate) fn decode_part<'a>(name: &str, lines_before: usize, bytes: &'a [u8]) -> Result<Decoded<'a>, Diagnostic> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let (text, encoding, is_damaged) = detector.guess(None, Utf8Detection::Allow).decode(bytes);
    let note = (encoding.output_encoding() != UTF_8).then(|| {
        Diagnostic::remark(format!("{name} is not in Unicode, so it was read as {}", encoding.name()))
            .help("If any letters look wrong, open it in an editor and save it in UTF-8.")
    });
    Ok(Decoded { text: checked(name, lines_before, (text, encoding, is_damaged))?, encoding, note })
}

/// Like [`decode`], but a `# coding: ...` line decides, as it does in Python.
pub(crate) fn decode_python<'a>(name: &str, bytes: &'a [u8]) -> Result<Decoded<'a>, Diagnostic> {
    let declared = match coding_label(bytes).as_deref() {
        // Editors keep such a line whatever they save the file as.
        None | Some("utf8" | "utf8sig" | "ascii" | "usascii") => return decode(name, bytes),
        // The web's Latin-1, which is the one that `encoding_rs` knows by name, is really Windows-1252.
        Some("latin1" | "latin" | "iso88591") => (encoding_rs::mem::decode_latin1(bytes), UTF_8, false),
        Some(label) => encoding_named(label).ok_or_else(|| unknown_encoding(name, label))?.decode(bytes),
    };
    Ok(Decoded { encoding: declared.1, text: checked(name, 0, declared)?, note: None })
}

/// Refuses what a decoder made of bytes that are no text.
fn checked<'a>(
    name: &str,
    lines_before: usize,
    (text, encoding, is_damaged): (Cow<'a, str>, &'static Encoding, bool),
) -> Result<Cow<'a, str>, Diagnostic> {
    let place = |at| {
        let before = &text[..at];
        let line_ends = before.matches(['\n', '\r']).count() - before.matches("\r\n").count();
        let column = before.chars().rev().take_while(|character| !matches!(character, '\n' | '\r')).count() + 1;
        format!("line {}, column {column}", lines_before + line_ends + 1)
    };
    if let Some(at) = text.find('\0') {
        Err(unreadable(format!("{name} is not a text file: {} holds a null byte", place(at))))
    } else if is_damaged && let Some(at) = text.find(char::REPLACEMENT_CHARACTER) {
        Err(unreadable(format!("{name}: {} is damaged, or is not {} text like the rest", place(at), encoding.name())))
    } else {
        Ok(text)
    }
}

fn unreadable(message: String) -> Diagnostic {
    Diagnostic::input(message).help(SAVE_AS_UTF8)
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
        decode_python("a.py", bytes).err().unwrap().message
    }

    #[test]
    fn reads_what_editors_save() {
        let marked = format!("\u{feff}{TEXT}");
        let mut files = vec![TEXT.into(), marked.clone().into_bytes(), b"print('caf\xe9 \x80')\r\n".to_vec()];
        files.push(marked.encode_utf16().flat_map(u16::to_le_bytes).collect());
        files.push(marked.encode_utf16().flat_map(u16::to_be_bytes).collect());
        for bytes in files {
            assert_eq!(decode_python("a.py", &bytes).unwrap().text, TEXT, "{bytes:?}");
        }
        assert_eq!(decode("empty", b"").unwrap().text, "");
    }

    #[test]
    fn only_a_guessed_encoding_gets_a_note() {
        let russian = decode_python("a.py", b"print(\"\xcf\xf0\xe8\xe2\xe5\xf2\")").unwrap();
        assert_eq!(russian.text, "print(\"Привет\")");
        assert_eq!(russian.note.unwrap().message, "a.py is not in Unicode, so it was read as windows-1251");
        for certain in [TEXT.as_bytes(), b"\xff\xfe\xe9\0", b"# coding: cp1251\n\xe9"] {
            assert!(decode_python("a.py", certain).unwrap().note.is_none());
        }
    }

    #[test]
    fn a_coding_line_decides() {
        let last = |bytes: &[u8]| decode_python("a.py", bytes).unwrap().text.chars().last().unwrap();
        assert_eq!(last(b"#!python\n# -*- coding: cp1251 -*-\n\xe9"), 'й');
        assert_eq!(last(b"# coding=koi8_r\n\xc1"), 'а');
        assert_eq!(last(b"# coding: Latin-1\n\x80"), '\u{80}');
        assert_eq!(last(b"x = 1\n# coding: cp1251\n# un caf\xe9"), 'é');
        assert_eq!(mistake(b"# coding: runes\n"), "a.py: its `coding` line names the unknown encoding `runes`");
    }

    #[test]
    fn damage_is_refused_with_its_place() {
        assert_eq!(mistake(b"a = 1\nb = 2\0\n"), "a.py is not a text file: line 2, column 6 holds a null byte");
        assert_eq!(
            mistake(b"\xef\xbb\xbf\xc3\xa9\n'\xe9'"),
            "a.py: line 2, column 2 is damaged, or is not UTF-8 text like the rest"
        );
        assert!(mistake(b"\xff\xfea\0b").contains("line 1, column 2 is damaged"));
        assert!(mistake(b"a\rb\r\nc\nde\0").contains("line 4, column 3"));
    }

    #[test]
    fn a_document_under_a_programs_name_is_called_what_it_is() {
        assert!(mistake(br"{\rtf1\ansi print(1)}").contains("rich text"));
        assert!(mistake(b"PK\x03\x04\x14\0").contains("Word"));
    }
}
