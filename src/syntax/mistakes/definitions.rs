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
        _ => return None,
    })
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
    if matches!(before, "int" | "float" | "double" | "str" | "String" | "bool" | "boolean" | "Painter") {
        let (span, name) = (site.spans(site.before, site.stuck), site.word(site.stuck));
        let mistake = site.mistake(site.span(site.before), "a parameter has no type before its name");
        return site.is_name(site.stuck).then(|| mistake.help(site.advise("Leave the type out", span, name)));
    }
    matches!(site.word(site.stuck), "." | "(" | "[").then(|| {
        site.mistake(stuck, "a parameter must be a plain name")
            .help("Use one word, such as `color`, for each parameter.")
    })
}
