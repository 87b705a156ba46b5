//! Paths inside a project, which are the same text on every system.

use std::path::{Component, Path};

/// Resolves `.` and `..` without looking at any disk. `None` if the path is absolute or leads out.
pub(crate) fn normalize(path: &str) -> Option<String> {
    if path.starts_with('/') {
        return None;
    }
    let mut parts = Vec::new();
    for part in path.split('/') {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()?),
            _ if is_plain_name(part) => parts.push(part),
            _ => return None,
        }
    }
    Some(parts.join("/"))
}

/// Whether this system takes `name` for one file's name, and not for a path, a drive or a stream.
pub(super) fn is_plain_name(name: &str) -> bool {
    let is_one_part = Path::new(name).components().eq([Component::Normal(name.as_ref())]);
    is_one_part && !name.contains(['/', '\0']) && !(cfg!(windows) && (name.contains(':') || name.ends_with(['.', ' '])))
}

/// Whether Windows takes `name` for a device, as it does `nul` and `aux.py`.
pub(crate) fn is_windows_device(name: &str) -> bool {
    let base = name.split('.').next().unwrap_or_default().trim_end().to_ascii_uppercase();
    let port = base.strip_prefix("COM").or_else(|| base.strip_prefix("LPT"));
    ["CON", "CONIN$", "CONOUT$", "PRN", "AUX", "NUL"].contains(&&*base)
        || port.is_some_and(|number| matches!(number.as_bytes(), [b'1'..=b'9']))
}

/// `a`, `a/b` and `a/b/c`, for `a/b/c`.
pub(crate) fn way_down(path: &str, separator: char) -> impl Iterator<Item = &str> {
    path.match_indices(separator).map(|(end, _)| &path[..end]).chain([path])
}

pub(crate) fn join(folder: &str, name: &str) -> String {
    if folder.is_empty() || name.is_empty() { [folder, name].concat() } else { format!("{folder}/{name}") }
}

/// Tells apart files that would have one path, as in `main [2].py`. No browser numbers its copies so.
pub(super) fn numbered(path: &str, number: usize) -> String {
    match path.rsplit_once('.').filter(|(stem, ending)| !ending.contains('/') && !stem.is_empty()) {
        Some((stem, extension)) => format!("{stem} [{number}].{extension}"),
        None => format!("{path} [{number}]"),
    }
}

/// `extension` has no dot, and matches in any letter case.
pub(crate) fn has_extension(path: impl AsRef<Path>, extension: &str) -> bool {
    path.as_ref().extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

/// The names that pass for `stem.extension`: the extension as it is given, and then in every other letter case.
pub(crate) fn spellings<'a>(stem: &'a str, extension: &'a str) -> impl Iterator<Item = String> + 'a {
    (0..1u32 << extension.len()).map(move |flips| {
        let flip = |letter: char| {
            if letter.is_uppercase() { letter.to_ascii_lowercase() } else { letter.to_ascii_uppercase() }
        };
        let letters =
            extension.char_indices().map(|(at, letter)| if flips >> at & 1 == 1 { flip(letter) } else { letter });
        stem.chars().chain(['.']).chain(letters).collect()
    })
}

/// A file's name without its extension.
pub(crate) fn stem(name: &str) -> &str {
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// Whether `name` is something that systems and tools leave in folders and zips.
pub(crate) fn is_clutter(name: &str) -> bool {
    name.starts_with('.')
        || ["__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"].iter().any(|junk| junk.eq_ignore_ascii_case(name))
}
