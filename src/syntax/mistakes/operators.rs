//! Operators that Python lacks, spells differently, or does not allow in a place.

use super::spot::Spot;
use crate::syntax::Rejection;

/// Two symbols that the scanner reads apart, and what Python has for them.
const PAIRS: [(&str, &str, &str); 10] = [
    ("&", "&", "and"),
    ("|", "|", "or"),
    ("==", "=", "=="),
    ("!=", "=", "!="),
    ("<", ">", "!="),
    ("=", "!", "!="),
    ("~", "=", "!="),
    ("=", "<", "<="),
    ("=", ">", ">="),
    ("<", "-", "="),
];

/// The stuck token with the one before it, and with the one after it.
fn neighbours(spot: &Spot) -> impl Iterator<Item = (usize, usize)> {
    [(spot.before, spot.stuck), (spot.stuck, spot.stuck + 1)].into_iter()
}

pub(super) fn foreign(spot: &Spot) -> Option<Rejection> {
    let pair = neighbours(spot).filter(|&(first, _)| spot.touches_next(first)).find_map(|(first, second)| {
        let (.., ours) = PAIRS.iter().find(|pair| (pair.0, pair.1) == (spot.word(first), spot.word(second)))?;
        Some((spot.spans(first, second), *ours, first, second))
    });
    let (span, help) = match (pair, spot.word(spot.stuck)) {
        (Some((span, ">=", ..)), _) if !spot.is_header() => {
            (span, "To compare, write `>=`. For a small function, write `lambda x: x + 1`.".to_owned())
        }
        (Some((span, ours, first, second)), _) => {
            let gap = |touches| if touches { " " } else { "" };
            let spaced = [gap(spot.touches_next(first.wrapping_sub(1))), ours, gap(spot.touches_next(second))].concat();
            (span, spot.advise(&format!("Write `{ours}` in its place"), span, &spaced))
        }
        (_, "!") if spot.starts_value(spot.stuck + 1) && !spot.ends_value(spot.before) => {
            let span = spot.span(spot.stuck);
            (span, spot.advise("Write `not` in its place", span, "not "))
        }
        (_, "?") if spot.find(":").is_some() => {
            (spot.span(spot.stuck), "To choose between two values, write `a if condition else b`.".to_owned())
        }
        (_, "`") => (spot.span(spot.stuck), String::new()),
        (_, "$") => (spot.span(spot.stuck), "A name has only letters, digits and `_`. Text needs quotes.".to_owned()),
        _ => return None,
    };
    Some(match spot.file.slice(span) {
        "`" => spot
            .mistake(span, "a backtick is not a quote in Python")
            .help("Use `\"` or `'`. To put values into text, write `f\"Hello {name}\"`."),
        "$" => spot.mistake(span, "`$` means nothing in Python").help(help),
        symbol => spot.mistake(span, format!("Python has no `{symbol}` operator")).help(help),
    })
}

/// `i++`
pub(super) fn increment(spot: &Spot) -> Option<Rejection> {
    let first = spot.stuck.checked_sub(2).filter(|&first| first > 0 && spot.ends_value(first - 1))?;
    let sign = spot.word(first);
    if !matches!(sign, "+" | "-") || spot.word(first + 1) != sign || !spot.touches_next(first) || spot.word(0) == "for"
    {
        return None;
    }
    let is_statement = spot.bracket().is_none() && !spot.is_header() && spot.find("=").is_none();
    let help = if is_statement {
        format!("Write `{} {sign}= 1`.", spot.quote(spot.spans(0, first - 1)))
    } else {
        let name = if spot.is_name(first - 1) { spot.word(first - 1) } else { "count" };
        format!("Write `{name} {sign}= 1` on a line of its own.")
    };
    Some(spot.mistake(spot.spans(first, first + 1), format!("Python has no `{sign}{sign}` operator")).help(help))
}

/// `x > = 3`, `x not == 3`
pub(super) fn split(spot: &Spot) -> Option<Rejection> {
    neighbours(spot).find_map(|(first, second)| {
        let span = spot.spans(first, second);
        let (joined, message) = match (spot.word(first), spot.word(second)) {
            ("not", "==" | "=") => ("!=".to_owned(), "\"not equal\" is written `!=`".to_owned()),
            ("=", "=") if !spot.is_header() => return None,
            (symbol @ ("=" | "!" | "<" | ">" | "+" | "-" | "*" | "/" | "//" | "%"), "=") => {
                (format!("{symbol}="), format!("`{symbol}=` cannot have a space in it"))
            }
            ("is", symbol @ ("==" | "!=" | "<" | ">" | "<=" | ">=" | "in")) => {
                (symbol.to_owned(), format!("`{symbol}` needs no `is` before it"))
            }
            _ => return None,
        };
        let help = spot.advise(&format!("Write `{joined}`"), span, &joined);
        spot.is_mended_by(span, &joined).then(|| spot.mistake(span, message).help(help))
    })
}

/// `x := 3`, `p->move()`, `x is not in items`
pub(super) fn lookalike(spot: &Spot) -> Option<Rejection> {
    let stuck = spot.span(spot.stuck);
    let follows = |first, second| spot.word(spot.stuck.wrapping_sub(2)) == first && spot.word(spot.before) == second;
    let (span, ours, message) = match (spot.word(spot.stuck), spot.word(spot.stuck + 1)) {
        (":=", _) if spot.bracket().is_none() => (stuck, "=", "a variable is set with `=`, not `:=`"),
        ("->", _) if !spot.is_followed_by_block() && spot.word(0) != "def" && spot.touches_next(spot.stuck) => {
            (stuck, ".", "a method or attribute comes after a dot, not `->`")
        }
        ("in", _) if follows("is", "not") => {
            (spot.spans(spot.stuck - 2, spot.stuck), "not in", "`not in` needs no `is` before it")
        }
        ("not", "is") => (spot.spans(spot.stuck, spot.stuck + 1), "is not", "these two words are the wrong way round"),
        _ => return None,
    };
    spot.is_mended_by(span, ours)
        .then(|| spot.mistake(span, message).help(spot.advise(&format!("Write `{ours}`"), span, ours)))
}

/// An `=` where no assignment can be.
pub(super) fn single_equals(spot: &Spot) -> Option<Rejection> {
    if spot.word(spot.stuck) != "=" || !spot.ends_value(spot.before) {
        return None;
    }
    let span = spot.span(spot.stuck);
    let bracket = spot.bracket();
    let is_call = bracket.is_some_and(|open| spot.word(open) == "(" && spot.ends_value(open.wrapping_sub(1)));
    let is_condition = matches!(spot.word(0), "if" | "elif" | "while" | "assert");
    Some(if bracket.is_some_and(|open| spot.word(open) == "{") && spot.is_mended_by(span, ":") {
        spot.mistake(span, "a dict has `:` between a key and its value, not `=`")
            .help(spot.advise("Use `:`", span, ":"))
    } else if is_call && !is_condition {
        spot.mistake(span, "only a plain name can stand before `=` in a call")
            .python("expression cannot contain assignment, perhaps you meant \"==\"?")
            .help("To compare, use `==`. To pass an argument by name, write `name=value`, with no quotes on the name.")
    } else if is_condition || bracket.is_some() || spot.word(0) == "return" {
        spot.mistake(span, "`=` sets a variable, so it cannot be used to compare")
            .python("invalid syntax. Maybe you meant '==' or ':=' instead of '='?")
            .help(spot.advise("To compare, use `==`", span, "=="))
    } else if spot.word(0) == "global" && spot.is_name(spot.before) {
        let name = spot.word(spot.before);
        spot.mistake(span, "`global` cannot set a variable")
            .help(format!("Write `global {name}` on one line, and `{name} = ...` on the next."))
    } else if spot.word(0) == "for" {
        spot.mistake(span, "a `for` loop has `in`, not `=`").help(spot.advise("Use `in`", span, "in"))
    } else {
        return None;
    })
}
