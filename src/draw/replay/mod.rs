//! A trace as one HTML file that works offline. The page in `web` shares its `player`, which needs no bundler.

pub(crate) mod recording;

use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::GzEncoder;

use crate::trace::Trace;

const PAGE: &str = include_str!("page/page.html");
const STYLES: [&str; 3] =
    [include_str!("player/base.css"), include_str!("player/player.css"), include_str!("page/page.css")];
/// Each comes after those that it imports.
const MODULES: [&str; 10] = [
    include_str!("player/dom.js"),
    include_str!("player/problem.js"),
    include_str!("player/timeline.js"),
    include_str!("player/narration.js"),
    include_str!("player/board.js"),
    include_str!("player/console.js"),
    include_str!("player/panels.js"),
    include_str!("player/player.js"),
    include_str!("page/source.js"),
    include_str!("page/main.js"),
];

/// A longer recording is compressed.
const MAX_PLAIN_BYTES: usize = 1 << 20;
/// With the rest of the page, this stays under 5 MB.
const MAX_RECORDING_BYTES: usize = 4_800_000;

/// `title` is the program's name.
pub(crate) fn replay_page(title: &str, trace: &Trace) -> String {
    let mut page = String::new();
    // One pass, so that a `{{slot}}` in someone's text is never filled in.
    for piece in PAGE.split_inclusive("}}") {
        let (text, slot) = piece.split_once("{{").unwrap_or((piece, ""));
        page.push_str(text);
        page.push_str(&match slot.trim_end_matches('}') {
            "title" => escape_html(title),
            "notice" => trace.cut_notice().unwrap_or_default(),
            "style" => STYLES.concat(),
            "stage" => include_str!("player/stage.html").into(),
            "panels" => include_str!("player/panels.html").into(),
            "controls" => include_str!("player/controls.html").into(),
            "script" => script(),
            "recording" => fitted(trace, MAX_RECORDING_BYTES),
            _ => String::new(),
        });
    }
    page
}

/// Text that is safe between tags and inside quoted attributes.
pub(crate) fn escape_html(text: &str) -> String {
    let escapes = [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;"), ('\'', "&#39;")];
    escapes.into_iter().fold(text.to_owned(), |text, (character, entity)| text.replace(character, entity))
}

/// The modules as one, in which they see each other without imports.
fn script() -> String {
    let lines = MODULES.iter().flat_map(|module| module.split_inclusive('\n'));
    lines.filter(|line| !line.starts_with("import ")).collect()
}

/// The recording, with shorter values for its variables if that is what makes it fit.
fn fitted(trace: &Trace, max_bytes: usize) -> String {
    let with_values_of = |characters| {
        embedded(&serde_json::to_string(&recording::Recording::new(trace, characters)).expect("every key is a string"))
    };
    let whole = with_values_of(Trace::MAX_VALUE_CHARS);
    if whole.len() <= max_bytes {
        return whole;
    }
    [48, 24, 8].into_iter().map(with_values_of).find(|shorter| shorter.len() <= max_bytes).unwrap_or(whole)
}

/// JSON that cannot end its `<script>`: an object with no `<` in it, or a string of that object's gzip in base64.
fn embedded(json: &str) -> String {
    if json.len() <= MAX_PLAIN_BYTES {
        return json.replace('<', "\\u003c");
    }
    let mut gzip = GzEncoder::new(Vec::new(), Compression::default());
    let bytes = gzip.write_all(json.as_bytes()).and_then(|()| gzip.finish()).expect("writing to memory cannot fail");
    format!("\"{}\"", BASE64_STANDARD.encode(bytes))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::source::SourceFile;

    #[test]
    fn only_values_are_shortened_to_make_room() {
        let (value, printed, mut trace) = ("v".repeat(100), "p".repeat(100), Trace::default());
        trace.line(
            &SourceFile::new("main.py", ""),
            1,
            "<module>",
            &[("a".into(), value.clone()), ("b".into(), printed.clone())],
        );
        trace.printed(&printed);
        let whole = fitted(&trace, usize::MAX);
        let shorter = fitted(&trace, whole.len() - 1);
        assert!(whole.contains(&value) && shorter.contains(&format!("\"{}…", &value[..48])));
        assert!(shorter.contains(&printed));
        assert_eq!(fitted(&trace, 0), whole);
    }
}
