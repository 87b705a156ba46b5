//! Brackets that have no partner, or the wrong one.

use super::foreign::BLOCKS_BY_INDENTATION;
use crate::source::{Location, Span};
use crate::syntax::Rejection;

pub(super) fn unclosed(place: Location) -> Rejection {
    let opener = place.file.slice(place.span).to_owned();
    let after_hash = place.file.text()[place.span.end as usize..].strip_prefix('#').unwrap_or_default();
    let digits = after_hash.split(|character: char| !character.is_ascii_hexdigit()).next().unwrap_or_default();
    let help = match digits.len() {
        3 | 6 => {
            format!("`#` starts a comment, which hides the rest of the line. A color needs quotes: `\"#{digits}\"`.")
        }
        _ => format!("Add a `{}` where it should end.", partner(&opener)),
    };
    Rejection::syntax(place, format!("this `{opener}` was never closed"))
        .python(format!("'{opener}' was never closed"))
        .pointing("opened here")
        .help(help)
}

pub(super) fn unopened(place: Location) -> Rejection {
    let closer = place.file.slice(place.span).to_owned();
    let line = place.file.line_text(place.line());
    let help = match closer.as_str() {
        "}" if line.trim_start().starts_with('}') => BLOCKS_BY_INDENTATION.to_owned(),
        _ => format!("Remove it, or add the missing `{}` before it.", partner(&closer)),
    };
    Rejection::syntax(place, format!("this `{closer}` has no `{}` to close", partner(&closer)))
        .python(format!("unmatched '{closer}'"))
        .help(help)
}

pub(super) fn mismatched(place: Location, opened: Span) -> Rejection {
    let opened = Location::new(&place.file, opened);
    let (opener, closer) = (opened.file.slice(opened.span).to_owned(), place.file.slice(place.span).to_owned());
    let elsewhere = if opened.line() == place.line() { String::new() } else { format!(" on line {}", opened.line()) };
    Rejection::syntax(place, format!("this `{closer}` does not match the `{opener}` that is still open"))
        .python(format!("closing parenthesis '{closer}' does not match opening parenthesis '{opener}'{elsewhere}"))
        .label(opened, "opened here")
        .help(format!("Close the `{opener}` with `{}`.", partner(&opener)))
}

fn partner(bracket: &str) -> char {
    match bracket {
        "(" => ')',
        ")" => '(',
        "[" => ']',
        "]" => '[',
        "{" => '}',
        _ => '{',
    }
}
