//! Mistakes in the line that opens a block.

use super::site::Site;
use crate::syntax::Rejection;
use crate::syntax::token::TokenKind;

pub(super) fn else_with_condition(site: &Site) -> Option<Rejection> {
    if site.word(0) != "else" || site.stuck != 1 {
        return None;
    }
    let (span, message) = match site.word(1) {
        "if" if site.word(2) == ":" => {
            let mistake = site.mistake(site.span(1), "this `if` has no condition").python("expected ':'");
            return Some(mistake.help("For all the other cases, write just `else:`. For one more test, use `elif`."));
        }
        "if" => (site.spans(0, 1), "Python has no `else if`"),
        _ if site.is_mended_by(site.span(0), "elif") && site.find(":").is_some() => {
            (site.span(0), "`else` cannot have a condition")
        }
        _ => return None,
    };
    Some(site.mistake(span, message).python("expected ':'").help(site.advise(
        "Write `elif` in its place",
        span,
        "elif",
    )))
}

/// A condition that carries on in the next line, with no brackets around it.
pub(super) fn split_condition(site: &Site) -> Option<Rejection> {
    let is_cut = matches!(site.word(0), "if" | "elif" | "while") && site.stuck == site.end();
    let joins = |word| matches!(word, "and" | "or");
    let carries_on = joins(site.word(site.before)) && !site.word_below().is_empty() || joins(site.word_below());
    (is_cut && carries_on).then(|| {
        site.mistake(site.span(site.stuck), "this condition is cut off by the end of the line")
            .help("To carry on in the next line, put `(` before the condition and `)` after it, just before the `:`.")
    })
}

pub(super) fn missing_colon(site: &Site) -> Option<Rejection> {
    if !site.is_header() || site.bracket().is_some() {
        return None;
    }
    let (keyword, stuck) = (site.word(0), site.span(site.stuck));
    let is_last = site.stuck + 1 >= site.end();
    let (span, advice) = match site.kind(site.stuck) {
        TokenKind::Newline => (stuck, "Add one at the end"),
        TokenKind::Symbol if is_last => (stuck, "Type `:` in place of this"),
        _ if site.find(":").is_none() => (site.after(site.before), "Add one before what it should do"),
        _ => return None,
    };
    site.is_mended_by(span, ":").then(|| {
        site.mistake(span, format!("this `{keyword}` line needs a `:`"))
            .python("expected ':'")
            .pointing("`:` goes here")
            .help(site.advise(advice, span, ":"))
    })
}

/// A header with a part missing.
pub(super) fn incomplete(site: &Site) -> Option<Rejection> {
    let (keyword, stuck) = (site.word(0), site.word(site.stuck));
    let mistake = |message: &str| site.mistake(site.span(site.stuck), message);
    Some(match keyword {
        "elif" if site.stuck == 1 && matches!(stuck, ":" | "") => {
            mistake("`elif` needs a condition").help("Add one. For all the other cases, write `else:`.")
        }
        "if" | "while" if site.stuck == 1 && matches!(stuck, ":" | "") => {
            mistake(&format!("`{keyword}` needs a condition"))
                .help(format!("Say what to test, as in `{keyword} steps < 3:`."))
        }
        "for" if site.stuck == 1 || site.find("in").is_none() => {
            mistake("a `for` loop needs a variable, then `in`, then what to go through")
                .help("To repeat something 3 times, write `for i in range(3):`.")
        }
        "except" if stuck == "," => mistake("several exception types need brackets around them")
            .python("multiple exception types must be parenthesized")
            .help("Write `except (ValueError, TypeError):`. To name the error, write `except ValueError as error:`."),
        "if" | "elif" | "while" if stuck == "," && site.bracket().is_none() => {
            mistake("a comma cannot join conditions").help("Put `and` or `or` between them.")
        }
        _ => return None,
    })
}

/// A `:` that ends a line which opens no block.
pub(super) fn stray_colon(site: &Site) -> Option<Rejection> {
    let colon = site.end().checked_sub(1).filter(|&last| site.word(last) == ":" && site.stuck >= last)?;
    let span = site.span(colon);
    if !site.is_mended_by(span, "") {
        return None;
    }
    let start_with = |advice, keyword| site.advise(advice, site.span(0), &format!("{keyword} {}", site.word(0)));
    let help = match site.word(0) {
        "case" => "A `case` must be indented inside a `match` block.".to_owned(),
        _ if !site.is_followed_by_block() => site.advise("Remove the `:`", span, ""),
        _ if site.could_start_with("def") => start_with("To define a function, start with `def`", "def"),
        _ if site.word(2) == "range" && site.could_start_with("for") => start_with("Start a loop with `for`", "for"),
        _ => "Start the line with a keyword such as `if`, `while` or `for`.".to_owned(),
    };
    Some(site.mistake(span, "a `:` here would start a block, but no keyword asks for one").help(help))
}
