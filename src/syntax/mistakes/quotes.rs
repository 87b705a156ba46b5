//! Strings whose quotes are missing, mismatched, or also used inside them.

use super::characters::plain_form;
use super::spot::Spot;
use crate::source::{Location, Span};
use crate::syntax::Rejection;
use crate::syntax::layout::Layout;
use crate::syntax::token::TokenKind;

/// `place` is the opening quotes, and `end` is where the string was cut off.
pub(super) fn unclosed(place: Location, layout: &Layout, triple: bool, formatted: bool, end: u32) -> Rejection {
    let file = &place.file;
    let kind = [if triple { "triple-quoted " } else { "" }, if formatted { "f-" } else { "" }].concat();
    let last_line = file.line(if triple { end.saturating_sub(1) } else { end });
    let python = format!("unterminated {kind}string literal (detected at line {last_line})");
    let quotes = file.slice(place.span).trim_start_matches(char::is_alphabetic);
    let inside = Span { start: place.span.end, end };
    let help = if triple { None } else { likely_cause(&place, layout, quotes, file.slice(inside)) };
    let help = help.unwrap_or_else(|| format!("Add a `{quotes}` where the text ends."));
    Rejection::syntax(Location::new(file, place.span.to(inside)), "this string is never closed")
        .python(python)
        .pointing("starts here")
        .help(help)
}

fn likely_cause(place: &Location, layout: &Layout, quote: &str, text: &str) -> Option<String> {
    let other = if quote == "'" { "\"" } else { "'" };
    let last_mark = text.trim_end_matches([')', ']', '}', ':', ',', ' ']).chars().next_back();
    let on_this_line = layout.tokens.iter().rev().take_while(|token| place.file.line(token.span.start) == place.line());
    let mut strings = on_this_line.filter(|token| matches!(token.kind, TokenKind::String | TokenKind::FStringEnd));
    let is_word_after = |span: Span| place.file.text()[span.end as usize..].starts_with(char::is_alphanumeric);
    let ends_text = layout.tokens.last().is_some_and(|token| token.span.end == place.span.start) && last_mark.is_none();
    let follows_word = layout.tokens.last().is_some_and(|token| token.kind != TokenKind::Open);
    Some(match (strings.next(), last_mark) {
        (Some(string), _) if quote == "'" && is_word_after(string.span) && is_apostrophe(place, string.span) => {
            "An apostrophe ended the string early. Put `\"` around the text, or write the apostrophe as `\\'`."
                .to_owned()
        }
        (Some(_), _) => {
            format!("This line has an odd number of `{quote}`. Check that each string has one at both ends.")
        }
        _ if ends_text && follows_word => format!("If the text ends here, add a `{quote}` where it starts."),
        _ if text.contains(&format!("\\{quote}")) => {
            format!("`\\{quote}` does not end a string. For a real backslash, write `\\\\`.")
        }
        (_, Some(mark)) if other.starts_with(mark) => {
            format!("It starts with `{quote}` but ends with `{other}`. Use the same quote at both ends.")
        }
        (_, Some(mark)) if plain_form(mark).is_some_and(|plain| plain == quote || plain == other) => {
            format!("`{mark}` is a curly quote. Type a straight `{quote}` in its place.")
        }
        _ => return None,
    })
}

/// Whether the quote that ends `string` follows a letter.
fn is_apostrophe(place: &Location, string: Span) -> bool {
    place.file.text()[..string.end as usize - 1].ends_with(char::is_alphabetic)
}

/// `"say "hi" now"`
pub(super) fn inside_string(spot: &Spot) -> Option<Rejection> {
    let is_string_end = matches!(spot.kind(spot.before), TokenKind::String | TokenKind::FStringEnd);
    if !is_string_end || !spot.touches_next(spot.before) || !spot.starts_value(spot.stuck) {
        return None;
    }
    let next = (spot.stuck..spot.end()).find(|&index| spot.kind(index) == TokenKind::String)?;
    let quote = spot.word(spot.before).chars().next_back()?;
    let other = if quote == '"' { '\'' } else { '"' };
    (spot.touches_next(next - 1) && spot.word(next).starts_with(quote)).then(|| {
        spot.mistake(spot.spans(spot.stuck, next - 1), "this is outside the string, which ended at the quote before it")
            .python("invalid syntax. Perhaps you forgot a comma?")
            .help(format!(
                "For quotes inside the text, put `{other}` around the whole of it. To join in a value, use `+` or a comma."
            ))
    })
}

/// `f "{x}"`, `end""`, `", "join(words)`
pub(super) fn beside_string(spot: &Spot) -> Option<Rejection> {
    let (before, stuck) = (spot.word(spot.before), spot.word(spot.stuck));
    let is_string = |index| spot.kind(index) == TokenKind::String;
    let (message, advice, glue) = match (before, stuck) {
        ("f" | "F", _) if is_string(spot.stuck) && stuck.contains('{') => {
            ("the `f` of an f-string must touch its quote", "Remove the space", "")
        }
        ("end" | "sep", _) if is_string(spot.stuck) && spot.word(0) == "print" => {
            ("there is an `=` missing here", "Add one", "=")
        }
        (_, "join" | "format") if is_string(spot.before) && spot.word(spot.stuck + 1) == "(" => {
            ("there is a dot missing here", "Add one", ".")
        }
        _ => return None,
    };
    let gap = spot.after(spot.before).to(spot.before_stuck());
    Some(spot.mistake(gap, message).help(spot.advise(advice, gap, glue)))
}
