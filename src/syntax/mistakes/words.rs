//! Two words or values side by side, outside brackets.

use super::spot::Spot;
use crate::syntax::Rejection;
use crate::syntax::token::TokenKind;

/// Whether the tokens from `first` to `last` look like a sentence.
pub(super) fn is_prose(spot: &Spot, first: usize, last: usize) -> bool {
    (first..=last).all(|index| match spot.word(index) {
        "." | "!" | "?" | "," => index == last || !spot.touches_next(index),
        ":" | "-" => true,
        _ => matches!(spot.kind(index), TokenKind::Name | TokenKind::Keyword | TokenKind::Number),
    })
}

pub(super) fn sentence(spot: &Spot) -> Option<Rejection> {
    let last = spot.end().checked_sub(1).filter(|_| spot.is_name(0) && spot.stuck > 0)?;
    if spot.word(1) == "=" && spot.is_name(spot.before) && spot.is_name(spot.stuck) && is_prose(spot, 2, last) {
        let words = spot.spans(2, last);
        let help = spot.advise("If they are text, add quotes", words, &format!("\"{}\"", spot.file.slice(words)));
        return Some(spot.mistake(words, "these words have no quotes around them").help(help));
    }
    ((last > 1 || spot.is_name(1)) && is_prose(spot, 0, last)).then(|| {
        spot.mistake(spot.spans(0, last), "this line reads like words, not code")
            .help("If it is a comment, start it with `#`. If it is a name, join the words with `_`.")
    })
}

/// `my name = 3`, `p move()`, `p Painter()`
pub(super) fn two_names(spot: &Spot) -> Option<Rejection> {
    if !spot.is_name(spot.before) || !spot.is_name(spot.stuck) {
        return None;
    }
    let (first, second, next) = (spot.word(spot.before), spot.word(spot.stuck), spot.word(spot.stuck + 1));
    let pair = spot.spans(spot.before, spot.stuck);
    let joined = format!("{first}_{second}");
    let is_one_name = spot.word(spot.before.wrapping_sub(1)) == "." || spot.is_used_above(&joined);
    let (message, advice, glue) = match next {
        "(" if !is_one_name && spot.stuck == 1 && second.starts_with(char::is_uppercase) => {
            ("there is an `=` missing here", "Add one", " = ")
        }
        "(" if !is_one_name && spot.is_used_above(first) => ("there is a dot missing here", "Add one", "."),
        _ if is_one_name || spot.stuck == 1 && matches!(next, "=" | "+=" | "-=" | "(" | ".") => {
            ("a name cannot have a space in it", "Join the words with `_`", "_")
        }
        _ => return None,
    };
    let mended = [first, glue, second].concat();
    spot.is_mended_by(pair, &mended).then(|| spot.mistake(pair, message).help(spot.advise(advice, pair, &mended)))
}

pub(super) fn two_statements(spot: &Spot) -> Option<Rejection> {
    let is_keyword = spot.kind(spot.stuck) == TokenKind::Keyword && !spot.starts_value(spot.stuck);
    let starts_statement =
        is_keyword || spot.is_name(spot.stuck) && matches!(spot.word(spot.stuck + 1), "(" | "." | "=" | "+=");
    (spot.ends_value(spot.before) && starts_statement && spot.is_mended_by(spot.after(spot.before), ";")).then(|| {
        let mistake = spot.mistake(spot.span(spot.stuck), "a second statement seems to start here");
        mistake.help(match is_keyword {
            true => "Start a new line for it.",
            false => "Start a new line for it. If it is part of the first, add the missing dot or operator.",
        })
    })
}

pub(super) fn two_values(spot: &Spot) -> Option<Rejection> {
    let help = match spot.word(0) {
        "if" | "elif" | "while" => "Add a comparison such as `==`, or join two conditions with `and` or `or`.",
        "assert" => "Add a comparison such as `==`, or a comma before the message.",
        _ if spot.stuck == 1 => "To set a variable, put `=` after its name. To call a function, use brackets.",
        _ => "Add an operator such as `=`, `+` or `*`, or a comma.",
    };
    let mistake = || spot.mistake(spot.spans(spot.before, spot.stuck), "something is missing between these two values");
    spot.is_between_values().then(|| mistake().help(help))
}
