//! A keyword or symbol that Python has, in a place where it cannot stand.

use super::spot::Spot;
use crate::syntax::Rejection;
use crate::syntax::token::TokenKind;

/// `return return x`, `a and and b`
pub(super) fn repeated(spot: &Spot) -> Option<Rejection> {
    let word = spot.word(spot.stuck);
    let is_value = spot.starts_value(spot.stuck) || spot.ends_value(spot.stuck);
    let first = [spot.before, spot.stuck].into_iter().find(|&first| {
        !is_value && !matches!(word, "" | ",") && spot.word(first) == word && spot.word(first.wrapping_add(1)) == word
    })?;
    let both = spot.spans(first, first + 1);
    spot.is_mended_by(both, word)
        .then(|| spot.mistake(both, format!("`{word}` is written twice")).help(spot.advise("Remove one", both, word)))
}

/// `["a": 1]`, `copy = [:]`
pub(super) fn colon(spot: &Spot) -> Option<Rejection> {
    let open = spot.bracket().filter(|_| spot.word(spot.stuck) == ":")?;
    let follows_value = spot.ends_value(open.wrapping_sub(1));
    let is_first_item = spot.stuck == open + 2;
    let help = match (spot.word(open), follows_value) {
        ("[", false) if spot.stuck == open + 1 => "To take a slice, put the list's name before the `[`.",
        ("[" | "(", false) if is_first_item => "A dict has curly brackets, as in `{\"red\": 1}`.",
        _ if !spot.ends_value(spot.before) && spot.word(spot.before) != ":" => return None,
        ("[", true) => "A slice has at most two, as in `items[start:stop:step]`.",
        ("(", true) if spot.is_name(spot.before) && matches!(spot.word(spot.stuck - 2), "(" | ",") => {
            "To pass an argument by name, write `name=value`. Types belong only in the `def` line."
        }
        ("{", _) => "In a dict, write every item as `key: value`, with commas between the items.",
        _ => "Separate the items with commas. A `:` that starts a block comes after the closing bracket.",
    };
    Some(spot.mistake(spot.span(spot.stuck), "a `:` cannot stand here, inside these brackets").help(help))
}

pub(super) fn keyword(spot: &Spot) -> Option<Rejection> {
    if spot.kind(spot.stuck) != TokenKind::Keyword || spot.starts_value(spot.stuck) {
        return None;
    }
    let word = spot.word(spot.stuck);
    let comes_after = |keyword| spot.find(keyword).is_some_and(|index| index < spot.stuck);
    let lacks_value = !spot.ends_value(spot.before);
    let (problem, help) = match word {
        "and" | "or" | "in" | "is" if spot.stuck == 0 => {
            ("cannot start a line", "Put a value before it. To carry on from the line above, put brackets around both.")
        }
        "and" | "or" | "in" | "is" | "as" | "else" if lacks_value && spot.is_mended_by(spot.before_stuck(), "x ") => {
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
        "else" if spot.bracket().is_some() && comes_after("for") && comes_after("if") => (
            "cannot follow the `if` that picks a comprehension's items",
            "To choose between two values, put the choice first: `[a if condition else b for item in items]`.",
        ),
        "else" if spot.word(0) == "if" && spot.word(spot.stuck + 1) == ":" => {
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
        "for" if spot.bracket().is_some() => (
            "inside brackets needs one value before it",
            "Write `[item * 2 for item in items]`, or start a new line for a loop.",
        ),
        "return" if comes_after("lambda") => {
            ("cannot be used in a `lambda`", "Leave it out. A `lambda` gives back the value after its `:`.")
        }
        "if" | "and" | "or" | "in" | "is" | "lambda" | "yield" | "await" => return None,
        _ if spot.stuck == 0 => return None,
        _ => ("can only stand at the start of a statement", "Start a new line for it, or remove it."),
    };
    Some(spot.mistake(spot.span(spot.stuck), format!("`{word}` {problem}")).help(help))
}

/// A symbol where a name or value was due.
pub(super) fn symbol(spot: &Spot) -> Option<Rejection> {
    let is_due = spot.stuck > 0 && !spot.ends_value(spot.before) && spot.kind(spot.stuck) == TokenKind::Symbol;
    let (before, stuck) = (spot.word(spot.before), spot.word(spot.stuck));
    (is_due && spot.kind(spot.before) != TokenKind::FStringText).then(|| {
        spot.mistake(spot.span(spot.stuck), format!("`{stuck}` cannot come straight after `{before}`"))
            .help("Add the name or value that is missing, or remove the symbol that is extra.")
    })
}
