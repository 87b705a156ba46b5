//! Operators that Python lacks, spells differently, or does not allow in a place.

use super::site::Site;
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
fn neighbours(site: &Site) -> impl Iterator<Item = (usize, usize)> {
    [(site.before, site.stuck), (site.stuck, site.stuck + 1)].into_iter()
}

pub(super) fn foreign(site: &Site) -> Option<Rejection> {
    let pair = neighbours(site).filter(|&(first, _)| site.touches_next(first)).find_map(|(first, second)| {
        let (.., ours) = PAIRS.iter().find(|pair| (pair.0, pair.1) == (site.word(first), site.word(second)))?;
        Some((site.spans(first, second), *ours, first, second))
    });
    let (span, help) = match (pair, site.word(site.stuck)) {
        (Some((span, ">=", ..)), _) if !site.is_header() => {
            (span, "To compare, write `>=`. For a small function, write `lambda x: x + 1`.".to_owned())
        }
        (Some((span, ours, first, second)), _) => {
            let gap = |touches| if touches { " " } else { "" };
            let spaced = [gap(site.touches_next(first.wrapping_sub(1))), ours, gap(site.touches_next(second))].concat();
            (span, site.advise(&format!("Write `{ours}` in its place"), span, &spaced))
        }
        (_, "!") if site.starts_value(site.stuck + 1) && !site.ends_value(site.before) => {
            let span = site.span(site.stuck);
            (span, site.advise("Write `not` in its place", span, "not "))
        }
        (_, "?") if site.find(":").is_some() => {
            (site.span(site.stuck), "To choose between two values, write `a if condition else b`.".to_owned())
        }
        (_, "`") => (site.span(site.stuck), String::new()),
        (_, "$") => (site.span(site.stuck), "A name has only letters, digits and `_`. Text needs quotes.".to_owned()),
        _ => return None,
    };
    Some(match site.file.slice(span) {
        "`" => site
            .mistake(span, "a backtick is not a quote in Python")
            .help("Use `\"` or `'`. To put values into text, write `f\"Hello {name}\"`."),
        "$" => site.mistake(span, "`$` means nothing in Python").help(help),
        symbol => site.mistake(span, format!("Python has no `{symbol}` operator")).help(help),
    })
}

/// `i++`
pub(super) fn increment(site: &Site) -> Option<Rejection> {
    let first = site.stuck.checked_sub(2).filter(|&first| first > 0 && site.ends_value(first - 1))?;
    let sign = site.word(first);
    if !matches!(sign, "+" | "-") || site.word(first + 1) != sign || !site.touches_next(first) || site.word(0) == "for"
    {
        return None;
    }
    let is_statement = site.bracket().is_none() && !site.is_header() && site.find("=").is_none();
    let help = if is_statement {
        format!("Write `{} {sign}= 1`.", site.quote(site.spans(0, first - 1)))
    } else {
        let name = if site.is_name(first - 1) { site.word(first - 1) } else { "count" };
        format!("Write `{name} {sign}= 1` on a line of its own.")
    };
    Some(site.mistake(site.spans(first, first + 1), format!("Python has no `{sign}{sign}` operator")).help(help))
}

/// `x > = 3`, `x not == 3`
pub(super) fn split(site: &Site) -> Option<Rejection> {
    neighbours(site).find_map(|(first, second)| {
        let span = site.spans(first, second);
        let (joined, message) = match (site.word(first), site.word(second)) {
            ("not", "==" | "=") => ("!=".to_owned(), "\"not equal\" is written `!=`".to_owned()),
            ("=", "=") if !site.is_header() => return None,
            (symbol @ ("=" | "!" | "<" | ">" | "+" | "-" | "*" | "/" | "//" | "%"), "=") => {
                (format!("{symbol}="), format!("`{symbol}=` cannot have a space in it"))
            }
            ("is", symbol @ ("==" | "!=" | "<" | ">" | "<=" | ">=" | "in")) => {
                (symbol.to_owned(), format!("`{symbol}` needs no `is` before it"))
            }
            _ => return None,
        };
        let help = site.advise(&format!("Write `{joined}`"), span, &joined);
        site.is_mended_by(span, &joined).then(|| site.mistake(span, message).help(help))
    })
}

/// `x := 3`, `p->move()`, `x is not in items`
pub(super) fn lookalike(site: &Site) -> Option<Rejection> {
    let stuck = site.span(site.stuck);
    let follows = |first, second| site.word(site.stuck.wrapping_sub(2)) == first && site.word(site.before) == second;
    let (span, ours, message) = match (site.word(site.stuck), site.word(site.stuck + 1)) {
        (":=", _) if site.bracket().is_none() => (stuck, "=", "a variable is set with `=`, not `:=`"),
        ("->", _) if !site.is_followed_by_block() && site.word(0) != "def" && site.touches_next(site.stuck) => {
            (stuck, ".", "a method or attribute comes after a dot, not `->`")
        }
        ("in", _) if follows("is", "not") => {
            (site.spans(site.stuck - 2, site.stuck), "not in", "`not in` needs no `is` before it")
        }
        ("not", "is") => (site.spans(site.stuck, site.stuck + 1), "is not", "these two words are the wrong way round"),
        _ => return None,
    };
    site.is_mended_by(span, ours)
        .then(|| site.mistake(span, message).help(site.advise(&format!("Write `{ours}`"), span, ours)))
}

/// An `=` where no assignment can be.
pub(super) fn single_equals(site: &Site) -> Option<Rejection> {
    if site.word(site.stuck) != "=" || !site.ends_value(site.before) {
        return None;
    }
    let span = site.span(site.stuck);
    let bracket = site.bracket();
    let is_call = bracket.is_some_and(|open| site.word(open) == "(" && site.ends_value(open.wrapping_sub(1)));
    let is_condition = matches!(site.word(0), "if" | "elif" | "while" | "assert");
    Some(if bracket.is_some_and(|open| site.word(open) == "{") && site.is_mended_by(span, ":") {
        site.mistake(span, "a dict has `:` between a key and its value, not `=`")
            .help(site.advise("Use `:`", span, ":"))
    } else if is_call && !is_condition {
        site.mistake(span, "only a plain name can stand before `=` in a call")
            .python("expression cannot contain assignment, perhaps you meant \"==\"?")
            .help("To compare, use `==`. To pass an argument by name, write `name=value`, with no quotes on the name.")
    } else if is_condition || bracket.is_some() || site.word(0) == "return" {
        site.mistake(span, "`=` sets a variable, so it cannot be used to compare")
            .python("invalid syntax. Maybe you meant '==' or ':=' instead of '='?")
            .help(site.advise("To compare, use `==`", span, "=="))
    } else if site.word(0) == "global" && site.is_name(site.before) {
        let name = site.word(site.before);
        site.mistake(span, "`global` cannot set a variable")
            .help(format!("Write `global {name}` on one line, and `{name} = ...` on the next."))
    } else if site.word(0) == "for" {
        site.mistake(span, "a `for` loop has `in`, not `=`").help(site.advise("Use `in`", span, "in"))
    } else {
        return None;
    })
}
