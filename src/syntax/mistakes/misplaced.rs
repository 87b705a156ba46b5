//! A keyword or symbol that Python has, in a place where it cannot stand.

use super::site::Site;
use crate::syntax::Rejection;
use crate::syntax::token::TokenKind;

/// `return return x`, `a and and b`
pub(super) fn repeated(site: &Site) -> Option<Rejection> {
    let word = site.word(site.stuck);
    let is_value = site.starts_value(site.stuck) || site.ends_value(site.stuck);
    let first = [site.before, site.stuck].into_iter().find(|&first| {
        !is_value && !matches!(word, "" | ",") && site.word(first) == word && site.word(first.wrapping_add(1)) == word
    })?;
    let both = site.spans(first, first + 1);
    site.is_mended_by(both, word)
        .then(|| site.mistake(both, format!("`{word}` is written twice")).help(site.advise("Remove one", both, word)))
}

/// `["a": 1]`, `copy = [:]`
pub(super) fn colon(site: &Site) -> Option<Rejection> {
    let open = site.bracket().filter(|_| site.word(site.stuck) == ":")?;
    let follows_value = site.ends_value(open.wrapping_sub(1));
    let is_first_item = site.stuck == open + 2;
    let help = match (site.word(open), follows_value) {
        ("[", false) if site.stuck == open + 1 => "To take a slice, put the list's name before the `[`.",
        ("[" | "(", false) if is_first_item => "A dict has curly brackets, as in `{\"red\": 1}`.",
        _ if !site.ends_value(site.before) && site.word(site.before) != ":" => return None,
        ("[", true) => "A slice has at most two, as in `items[start:stop:step]`.",
        ("(", true) if site.is_name(site.before) && matches!(site.word(site.stuck - 2), "(" | ",") => {
            "To pass an argument by name, write `name=value`. Types belong only in the `def` line."
        }
        ("{", _) => "In a dict, write every item as `key: value`, with commas between the items.",
        _ => "Separate the items with commas. A `:` that starts a block comes after the closing bracket.",
    };
    Some(site.mistake(site.span(site.stuck), "a `:` cannot stand here, inside these brackets").help(help))
}

pub(super) fn keyword(site: &Site) -> Option<Rejection> {
    if site.kind(site.stuck) != TokenKind::Keyword || site.starts_value(site.stuck) {
        return None;
    }
    let word = site.word(site.stuck);
    let comes_after = |keyword| site.find(keyword).is_some_and(|index| index < site.stuck);
    let lacks_value = !site.ends_value(site.before);
    let (problem, help) = match word {
        "and" | "or" | "in" | "is" if site.stuck == 0 => {
            ("cannot start a line", "Put a value before it. To carry on from the line above, put brackets around both.")
        }
        "and" | "or" | "in" | "is" | "as" | "else" if lacks_value && site.is_mended_by(site.before_stuck(), "x ") => {
            ("needs a value before it", "Add the missing name or value.")
        }
        "and" | "or" | "in" | "is" if lacks_value => {
            ("must stand between two values", "Add the missing value, or remove the word.")
        }
        "not" => {
            ("cannot stand here", "It goes before a whole condition, as in `not done`. For \"not equal\", use `!=`.")
        }
        "as" => {
            ("cannot stand here", "It only gives a name in `import`, `with` and `except`. To set a variable, use `=`.")
        }
        "else" if site.bracket().is_some() && comes_after("for") && comes_after("if") => (
            "cannot follow the `if` that picks a comprehension's items",
            "To choose between two values, put the choice first: `[a if condition else b for item in items]`.",
        ),
        "else" if site.word(0) == "if" && site.word(site.stuck + 1) == ":" => {
            ("must start a line of its own", "Start a new line for it, lined up with the `if`.")
        }
        "else" => (
            "has no `if` to go with here",
            "Start a new line for an `else:` block. To choose between two values, write `a if condition else b`.",
        ),
        "if" if lacks_value => (
            "needs a value before it, or a line of its own",
            "Write `a if condition else b`, or start a new line for an `if` block.",
        ),
        "for" if site.bracket().is_some() => (
            "inside brackets needs one value before it",
            "Write `[item * 2 for item in items]`, or start a new line for a loop.",
        ),
        "return" if comes_after("lambda") => {
            ("cannot be used in a `lambda`", "Leave it out. A `lambda` gives back the value after its `:`.")
        }
        "if" | "and" | "or" | "in" | "is" | "lambda" | "yield" | "await" => return None,
        _ if site.stuck == 0 => return None,
        _ => ("can only stand at the start of a statement", "Start a new line for it, or remove it."),
    };
    Some(site.mistake(site.span(site.stuck), format!("`{word}` {problem}")).help(help))
}

/// A symbol where a name or value was due.
pub(super) fn symbol(site: &Site) -> Option<Rejection> {
    let is_due = site.stuck > 0 && !site.ends_value(site.before) && site.kind(site.stuck) == TokenKind::Symbol;
    let (before, stuck) = (site.word(site.before), site.word(site.stuck));
    (is_due && site.kind(site.before) != TokenKind::FStringText).then(|| {
        site.mistake(site.span(site.stuck), format!("`{stuck}` cannot come straight after `{before}`"))
            .help("Add the name or value that is missing, or remove the symbol that is extra.")
    })
}
