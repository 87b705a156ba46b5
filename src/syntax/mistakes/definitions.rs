//! Mistakes in a `def` or `class` line.

use super::spot::Spot;
use crate::syntax::Rejection;
use crate::syntax::token::TokenKind;

pub(super) fn header(spot: &Spot) -> Option<Rejection> {
    let (thing, example) = match spot.word(0) {
        "def" => ("function", "def turn_right():"),
        "class" => ("class", "class Robot:"),
        _ => return None,
    };
    let (name, stuck) = (spot.word(1), spot.span(spot.stuck));
    Some(match (spot.stuck, spot.word(spot.stuck)) {
        (1, _) => {
            spot.mistake(stuck, format!("this {thing} needs a name")).help(format!("Add one, as in `{example}`."))
        }
        (2, ":") if spot.word_below() == "def" && name.starts_with(char::is_uppercase) => spot
            .mistake(spot.span(0), "a class starts with `class`, not `def`")
            .python("expected '('")
            .help(format!("Write `class {name}:`.")),
        (2, ":" | "") if thing == "function" => spot
            .mistake(spot.after(1), "a function's name needs brackets after it, even if they are empty")
            .python("expected '('")
            .pointing("`()` goes here")
            .help(format!("Write `def {name}():`.")),
        (2, ".") => spot
            .mistake(stuck, format!("a {thing}'s name cannot have a dot in it"))
            .help(format!("Use a plain name, such as `{}`.", spot.word(3))),
        (2, word) if word == "-" || matches!(spot.kind(2), TokenKind::Name | TokenKind::Keyword) => {
            let end = (2..spot.end()).find(|&index| matches!(spot.word(index), "(" | ":")).unwrap_or(spot.end());
            let words: Vec<&str> = (1..end).map(|index| spot.word(index)).filter(|word| *word != "-").collect();
            let span = spot.spans(1, end - 1);
            let advice = match spot.word(end) {
                "(" => "Join the words with `_`",
                _ => "Join the words with `_`, and put what follows the name in brackets",
            };
            spot.mistake(span, format!("a {thing}'s name must be one word")).help(spot.advise(
                advice,
                span,
                &words.join("_"),
            ))
        }
        _ if thing == "function" && spot.bracket() == Some(2) => parameter(spot)?,
        _ if thing == "function" && spot.bracket().is_none() && spot.word(spot.before) == ")" => result_type(spot)?,
        _ => return None,
    })
}

/// `def main()` where `main()` was meant.
pub(super) fn called_with_def(spot: &Spot) -> Option<Rejection> {
    let name = spot.word(1);
    let is_call = spot.word(0) == "def" && spot.word(spot.end().wrapping_sub(1)) == ")" && !spot.is_followed_by_block();
    let is_defined =
        || spot.above.iter().any(|line| spot.file.slice(spot.extent(line)).starts_with(&format!("def {name}(")));
    (is_call && is_defined()).then(|| {
        spot.mistake(spot.span(0), format!("`def` would define `{name}` again"))
            .python("expected ':'")
            .help(spot.advise("To call it, leave out `def`", spot.spans(0, 1), name))
    })
}

/// A line with types in it gets stuck before its last `:`.
pub(super) fn without_def(spot: &Spot) -> Option<Rejection> {
    let has_types = matches!(spot.word(spot.stuck), ":" | "->") && spot.stuck + 1 < spot.end();
    (has_types && spot.is_followed_by_block() && spot.could_start_with("def")).then(|| {
        let help = spot.advise("Add it", spot.span(0), &format!("def {}", spot.word(0)));
        spot.mistake(spot.span(0), "a function starts with `def`").help(help)
    })
}

/// Something other than `->` between the parameters and the last `:`.
fn result_type(spot: &Spot) -> Option<Rejection> {
    let is_before_colon = spot.stuck + 1 < spot.end() && spot.word(spot.end() - 1) == ":";
    is_before_colon.then(|| {
        spot.mistake(spot.span(spot.stuck), "only `:` or `->` can follow a function's parameters")
            .python("expected ':'")
            .help("End the line with `:`. To give the type of the result, write it like `def area(side) -> int:`.")
    })
}

fn is_type(word: &str) -> bool {
    matches!(word, "int" | "float" | "double" | "str" | "bool" | "boolean" | "list" | "dict")
        || word.starts_with(char::is_uppercase) && word.contains(char::is_lowercase)
}

fn parameter(spot: &Spot) -> Option<Rejection> {
    let (before, stuck) = (spot.word(spot.before), spot.span(spot.stuck));
    let starts_parameter = |index: usize| matches!(spot.word(index - 1), "(" | ",");
    if starts_parameter(spot.stuck) && spot.starts_value(spot.stuck) {
        let help = "Put a name here, such as `color`. Give the value when you call the function.";
        return Some(spot.mistake(stuck, "a parameter must be a name, not a value").help(help));
    }
    if !spot.is_name(spot.before) || !starts_parameter(spot.before) {
        return None;
    }
    let (word, gap) = (spot.word(spot.stuck), spot.after(spot.before));
    Some(match spot.kind(spot.stuck) {
        TokenKind::Name if is_type(before) => {
            let help = spot.advise("Leave the type out", spot.spans(spot.before, spot.stuck), word);
            spot.mistake(spot.span(spot.before), "a parameter has no type before its name").help(help)
        }
        TokenKind::Name if is_type(word) => spot
            .mistake(gap, "there is a `:` missing between this parameter and its type")
            .help(spot.advise("Add one", gap, ":")),
        TokenKind::Name => spot
            .mistake(gap, "there is a comma missing between these parameters")
            .help(format!("{} If they are one name, join them with `_`.", spot.advise("Add one", gap, ","))),
        _ if word == ";" => return None,
        _ => spot
            .mistake(stuck, "a parameter must be a plain name")
            .help("Use one word, such as `color`, for each parameter."),
    })
}
