//! Two words or values side by side, outside brackets.

use super::site::Site;
use crate::syntax::Rejection;
use crate::syntax::token::TokenKind;

/// Whether the tokens from `first` to `last` look like a sentence.
pub(super) fn is_prose(site: &Site, first: usize, last: usize) -> bool {
    (first..=last).all(|index| match site.word(index) {
        "." | "!" | "?" | "," => index == last || !site.touches_next(index),
        ":" | "-" => true,
        _ => matches!(site.kind(index), TokenKind::Name | TokenKind::Keyword | TokenKind::Number),
    })
}

pub(super) fn sentence(site: &Site) -> Option<Rejection> {
    let last = site.end().checked_sub(1).filter(|_| site.is_name(0) && site.stuck > 0)?;
    if site.word(1) == "=" && site.is_name(site.before) && site.is_name(site.stuck) && is_prose(site, 2, last) {
        let words = site.spans(2, last);
        let help = site.advise("If they are text, add quotes", words, &format!("\"{}\"", site.file.slice(words)));
        return Some(site.mistake(words, "these words have no quotes around them").help(help));
    }
    ((last > 1 || site.is_name(1)) && is_prose(site, 0, last)).then(|| {
        site.mistake(site.spans(0, last), "this line reads like words, not code")
            .help("If it is a comment, start it with `#`. If it is a name, join the words with `_`.")
    })
}

/// `my name = 3`, `p move()`, `p Painter()`
pub(super) fn two_names(site: &Site) -> Option<Rejection> {
    if !site.is_name(site.before) || !site.is_name(site.stuck) {
        return None;
    }
    let (first, second, next) = (site.word(site.before), site.word(site.stuck), site.word(site.stuck + 1));
    let pair = site.spans(site.before, site.stuck);
    let joined = format!("{first}_{second}");
    let is_one_name = site.word(site.before.wrapping_sub(1)) == "." || site.is_used_above(&joined);
    let (message, advice, glue) = match next {
        "(" if !is_one_name && site.stuck == 1 && second.starts_with(char::is_uppercase) => {
            ("there is an `=` missing here", "Add one", " = ")
        }
        "(" if !is_one_name && site.is_used_above(first) => ("there is a dot missing here", "Add one", "."),
        _ if is_one_name || site.stuck == 1 && matches!(next, "=" | "+=" | "-=" | "(" | ".") => {
            ("a name cannot have a space in it", "Join the words with `_`", "_")
        }
        _ => return None,
    };
    let mended = [first, glue, second].concat();
    site.is_mended_by(pair, &mended).then(|| site.mistake(pair, message).help(site.advise(advice, pair, &mended)))
}

pub(super) fn two_statements(site: &Site) -> Option<Rejection> {
    let is_keyword = site.kind(site.stuck) == TokenKind::Keyword && !site.starts_value(site.stuck);
    let starts_statement =
        is_keyword || site.is_name(site.stuck) && matches!(site.word(site.stuck + 1), "(" | "." | "=" | "+=");
    (site.ends_value(site.before) && starts_statement && site.is_mended_by(site.after(site.before), ";")).then(|| {
        let mistake = site.mistake(site.span(site.stuck), "a second statement seems to start here");
        mistake.help(match is_keyword {
            true => "Start a new line for it.",
            false => "Start a new line for it. If it is part of the first, add the missing dot or operator.",
        })
    })
}

pub(super) fn two_values(site: &Site) -> Option<Rejection> {
    let help = match site.word(0) {
        "if" | "elif" | "while" => "Add a comparison such as `==`, or join two conditions with `and` or `or`.",
        "assert" => "Add a comparison such as `==`, or a comma before the message.",
        _ if site.stuck == 1 => "To set a variable, put `=` after its name. To call a function, use brackets.",
        _ => "Add an operator such as `=`, `+` or `*`, or a comma.",
    };
    let mistake = || site.mistake(site.spans(site.before, site.stuck), "something is missing between these two values");
    site.is_between_values().then(|| mistake().help(help))
}
