//! Mistakes in the line that opens a block.

use super::spot::Spot;
use crate::syntax::Rejection;
use crate::syntax::token::TokenKind;

pub(super) fn else_with_condition(spot: &Spot) -> Option<Rejection> {
    if spot.word(0) != "else" || spot.stuck != 1 {
        return None;
    }
    let (span, message) = match spot.word(1) {
        "if" if spot.word(2) == ":" => {
            let mistake = spot.mistake(spot.span(1), "this `if` has no condition").python("expected ':'");
            return Some(mistake.help("For all the other cases, write just `else:`. For one more test, use `elif`."));
        }
        "if" => (spot.spans(0, 1), "Python has no `else if`"),
        _ if spot.is_mended_by(spot.span(0), "elif") && spot.find(":").is_some() => {
            (spot.span(0), "`else` cannot have a condition")
        }
        _ => return None,
    };
    Some(spot.mistake(span, message).python("expected ':'").help(spot.advise(
        "Write `elif` in its place",
        span,
        "elif",
    )))
}

/// A condition that carries on in the next line, with no brackets around it.
pub(super) fn split_condition(spot: &Spot) -> Option<Rejection> {
    let is_cut = matches!(spot.word(0), "if" | "elif" | "while") && spot.stuck == spot.end();
    let joins = |word| matches!(word, "and" | "or");
    let carries_on = joins(spot.word(spot.before)) && !spot.word_below().is_empty() || joins(spot.word_below());
    (is_cut && carries_on).then(|| {
        spot.mistake(spot.span(spot.stuck), "this condition is cut off by the end of the line")
            .help("To carry on in the next line, put `(` before the condition and `)` after it, just before the `:`.")
    })
}

pub(super) fn missing_colon(spot: &Spot) -> Option<Rejection> {
    if !spot.is_header() || spot.bracket().is_some() {
        return None;
    }
    let (keyword, stuck) = (spot.word(0), spot.span(spot.stuck));
    let is_last = spot.stuck + 1 >= spot.end();
    let (span, advice) = match spot.kind(spot.stuck) {
        TokenKind::Newline => (stuck, "Add one at the end"),
        TokenKind::Symbol if is_last => (stuck, "Type `:` in place of this"),
        _ if spot.find(":").is_none() => (spot.after(spot.before), "Add one before what it should do"),
        _ => return None,
    };
    spot.is_mended_by(span, ":").then(|| {
        spot.mistake(span, format!("this `{keyword}` line needs a `:`"))
            .python("expected ':'")
            .pointing("`:` goes here")
            .help(spot.advise(advice, span, ":"))
    })
}

/// A header with a part missing.
pub(super) fn incomplete(spot: &Spot) -> Option<Rejection> {
    let (keyword, stuck) = (spot.word(0), spot.word(spot.stuck));
    let mistake = |message: &str| spot.mistake(spot.span(spot.stuck), message);
    Some(match keyword {
        "elif" if spot.stuck == 1 && matches!(stuck, ":" | "") => {
            mistake("`elif` needs a condition").help("Add one. For all the other cases, write `else:`.")
        }
        "if" | "while" if spot.stuck == 1 && matches!(stuck, ":" | "") => {
            mistake(&format!("`{keyword}` needs a condition"))
                .help(format!("Say what to test, as in `{keyword} steps < 3:`."))
        }
        "for" if spot.stuck == 1 || spot.find("in").is_none() => {
            mistake("a `for` loop needs a variable, then `in`, then what to go through")
                .help("To repeat something 3 times, write `for i in range(3):`.")
        }
        "except" if stuck == "," => mistake("several exception types need brackets around them")
            .python("multiple exception types must be parenthesized")
            .help("Write `except (ValueError, TypeError):`. To name the error, write `except ValueError as error:`."),
        "if" | "elif" | "while" if stuck == "," && spot.bracket().is_none() => {
            mistake("a comma cannot join conditions").help("Put `and` or `or` between them.")
        }
        _ => return None,
    })
}

/// A `:` that ends a line which opens no block.
pub(super) fn stray_colon(spot: &Spot) -> Option<Rejection> {
    let colon = spot.end().checked_sub(1).filter(|&last| spot.word(last) == ":" && spot.stuck >= last)?;
    let span = spot.span(colon);
    if !spot.is_mended_by(span, "") {
        return None;
    }
    let start_with = |advice, keyword| spot.advise(advice, spot.span(0), &format!("{keyword} {}", spot.word(0)));
    let help = match spot.word(0) {
        "case" => "A `case` must be indented inside a `match` block.".to_owned(),
        _ if !spot.is_followed_by_block() => spot.advise("Remove the `:`", span, ""),
        _ if spot.could_start_with("def") => start_with("To define a function, start with `def`", "def"),
        _ if spot.word(2) == "range" && spot.could_start_with("for") => start_with("Start a loop with `for`", "for"),
        _ => "Start the line with a keyword such as `if`, `while` or `for`.".to_owned(),
    };
    Some(spot.mistake(span, "a `:` here would start a block, but no keyword asks for one").help(help))
}
