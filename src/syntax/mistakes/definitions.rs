//! Mistakes in a `def` or `class` line.

use super::site::Site;
use crate::syntax::Rejection;
use crate::syntax::token::TokenKind;

pub(super) fn header(site: &Site) -> Option<Rejection> {
    let (thing, example) = match site.word(0) {
        "def" => ("function", "def turn_right():"),
        "class" => ("class", "class Robot:"),
        _ => return None,
    };
    let (name, stuck) = (site.word(1), site.span(site.stuck));
    Some(match (site.stuck, site.word(site.stuck)) {
        (1, _) => {
            site.mistake(stuck, format!("this {thing} needs a name")).help(format!("Add one, as in `{example}`."))
        }
        (2, ":") if site.word_below() == "def" && name.starts_with(char::is_uppercase) => site
            .mistake(site.span(0), "a class starts with `class`, not `def`")
            .python("expected '('")
            .help(format!("Write `class {name}:`.")),
        (2, ":" | "") if thing == "function" => site
            .mistake(site.after(1), "a function's name needs brackets after it, even if they are empty")
            .python("expected '('")
            .pointing("`()` goes here")
            .help(format!("Write `def {name}():`.")),
        (2, ".") => site
            .mistake(stuck, format!("a {thing}'s name cannot have a dot in it"))
            .help(format!("Use a plain name, such as `{}`.", site.word(3))),
        (2, word) if word == "-" || matches!(site.kind(2), TokenKind::Name | TokenKind::Keyword) => {
            let end = (2..site.end()).find(|&index| matches!(site.word(index), "(" | ":")).unwrap_or(site.end());
            let words: Vec<&str> = (1..end).map(|index| site.word(index)).filter(|word| *word != "-").collect();
            let span = site.spans(1, end - 1);
            let advice = match site.word(end) {
                "(" => "Join the words with `_`",
                _ => "Join the words with `_`, and put what follows the name in brackets",
            };
            site.mistake(span, format!("a {thing}'s name must be one word")).help(site.advise(
                advice,
                span,
                &words.join("_"),
            ))
        }
        _ if thing == "function" && site.bracket() == Some(2) => parameter(site)?,
        _ if thing == "function" && site.bracket().is_none() && site.word(site.before) == ")" => result_type(site)?,
        _ => return None,
    })
}

/// `def main()` where `main()` was meant.
pub(super) fn called_with_def(site: &Site) -> Option<Rejection> {
    let name = site.word(1);
    let is_call = site.word(0) == "def" && site.word(site.end().wrapping_sub(1)) == ")" && !site.is_followed_by_block();
    let is_defined =
        || site.above.iter().any(|line| site.file.slice(site.extent(line)).starts_with(&format!("def {name}(")));
    (is_call && is_defined()).then(|| {
        site.mistake(site.span(0), format!("`def` would define `{name}` again"))
            .python("expected ':'")
            .help(site.advise("To call it, leave out `def`", site.spans(0, 1), name))
    })
}

/// A line with types in it gets stuck before its last `:`.
pub(super) fn without_def(site: &Site) -> Option<Rejection> {
    let has_types = matches!(site.word(site.stuck), ":" | "->") && site.stuck + 1 < site.end();
    (has_types && site.is_followed_by_block() && site.could_start_with("def")).then(|| {
        let help = site.advise("Add it", site.span(0), &format!("def {}", site.word(0)));
        site.mistake(site.span(0), "a function starts with `def`").help(help)
    })
}

/// Something other than `->` between the parameters and the last `:`.
fn result_type(site: &Site) -> Option<Rejection> {
    let is_before_colon = site.stuck + 1 < site.end() && site.word(site.end() - 1) == ":";
    is_before_colon.then(|| {
        site.mistake(site.span(site.stuck), "only `:` or `->` can follow a function's parameters")
            .python("expected ':'")
            .help("End the line with `:`. To give the type of the result, write it like `def area(side) -> int:`.")
    })
}

fn is_type(word: &str) -> bool {
    matches!(word, "int" | "float" | "double" | "str" | "bool" | "boolean" | "list" | "dict")
        || word.starts_with(char::is_uppercase) && word.contains(char::is_lowercase)
}

fn parameter(site: &Site) -> Option<Rejection> {
    let (before, stuck) = (site.word(site.before), site.span(site.stuck));
    let starts_parameter = |index: usize| matches!(site.word(index - 1), "(" | ",");
    if starts_parameter(site.stuck) && site.starts_value(site.stuck) {
        let help = "Put a name here, such as `color`. Give the value when you call the function.";
        return Some(site.mistake(stuck, "a parameter must be a name, not a value").help(help));
    }
    if !site.is_name(site.before) || !starts_parameter(site.before) {
        return None;
    }
    let (word, gap) = (site.word(site.stuck), site.after(site.before));
    Some(match site.kind(site.stuck) {
        TokenKind::Name if is_type(before) => {
            let help = site.advise("Leave the type out", site.spans(site.before, site.stuck), word);
            site.mistake(site.span(site.before), "a parameter has no type before its name").help(help)
        }
        TokenKind::Name if is_type(word) => site
            .mistake(gap, "there is a `:` missing between this parameter and its type")
            .help(site.advise("Add one", gap, ":")),
        TokenKind::Name => site
            .mistake(gap, "there is a comma missing between these parameters")
            .help(format!("{} If they are one name, join them with `_`.", site.advise("Add one", gap, ","))),
        _ if word == ";" => return None,
        _ => site
            .mistake(stuck, "a parameter must be a plain name")
            .help("Use one word, such as `color`, for each parameter."),
    })
}
