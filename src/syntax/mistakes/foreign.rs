//! Habits from Java, JavaScript and pseudocode.

use super::spot::Spot;
use crate::syntax::Rejection;
use crate::syntax::token::TokenKind;

pub(super) const BLOCKS_BY_INDENTATION: &str =
    "Python has no `{ }` around blocks. End the first line with `:`, and indent the lines that belong to it.";

const MODIFIERS: [&str; 6] = ["public", "private", "protected", "static", "final", "void"];
const DECLARERS: [&str; 13] =
    ["var", "let", "const", "int", "long", "float", "double", "bool", "boolean", "char", "str", "string", "auto"];

pub(super) fn comment(spot: &Spot) -> Option<Rejection> {
    // After a value, `//` divides, so it only looks like a comment once words follow each other.
    let is_word = |index| matches!(spot.kind(index), TokenKind::Name | TokenKind::Keyword | TokenKind::Number);
    let slashes = (0..=spot.stuck)
        .rfind(|&index| spot.word(index) == "//")
        .filter(|&index| index == spot.stuck || (spot.bracket().is_none() && (index + 1..=spot.stuck).all(is_word)));
    let block = [spot.before, spot.stuck]
        .into_iter()
        .find(|&index| spot.word(index) == "/" && spot.word(index + 1).starts_with('*') && spot.touches_next(index));
    let (span, help) = match (slashes, block) {
        (Some(index), _) => (spot.span(index), "Start a comment with `#`. In Python, `//` divides."),
        (_, Some(index)) => (spot.spans(index, index + 1), "Start each line of the comment with `#`."),
        _ => return None,
    };
    Some(spot.mistake(span, format!("`{}` does not start a comment in Python", spot.file.slice(span))).help(help))
}

pub(super) fn braces(spot: &Spot) -> Option<Rejection> {
    let opens_block = spot.is_header() || spot.word(spot.before) == ")";
    let is_below = spot.is_header() && spot.stuck == spot.end() && spot.word_below() == "{";
    let is_brace = spot.word(spot.stuck) == "{" && opens_block && spot.bracket().is_none();
    (is_brace || is_below)
        .then(|| spot.mistake(spot.span(spot.stuck), "a block starts with `:`, not `{`").help(BLOCKS_BY_INDENTATION))
}

/// `for (i = 0; i < 3; i++)` and its relatives.
pub(super) fn counting_loop(spot: &Spot) -> Option<Rejection> {
    let is_repeat = spot.word(0).eq_ignore_ascii_case("repeat") && spot.starts_value(1);
    let is_counted = spot.word(0) == "for" && matches!(spot.word(spot.stuck), "=" | ";" | "from" | "times");
    let is_bracketed = spot.word(0) == "for" && spot.bracket() == Some(1);
    let help = if is_repeat && spot.word(1).eq_ignore_ascii_case("until") {
        "Write `while not`, then the condition and a `:`."
    } else if is_repeat || (is_counted && spot.find("in").is_none()) || (is_bracketed && spot.find(";").is_some()) {
        "To repeat something 10 times, write `for i in range(10):`."
    } else if spot.word(0) == "for" && spot.stuck > 0 && has_bounds(spot) {
        "To count from 1 to 5, write `for i in range(1, 6):`. The last number is left out."
    } else if is_bracketed || (spot.word(0) == "for" && spot.word(1) == "(" && spot.word(3) == "in") {
        "Write `for item in items:`, with no brackets around it."
    } else {
        return None;
    };
    Some(spot.mistake(spot.spans(0, spot.end()), "Python writes this loop differently").help(help))
}

/// `1 to 5`, `1..5`
fn has_bounds(spot: &Spot) -> bool {
    let around = spot.file.slice(spot.spans(spot.before, spot.stuck + 1));
    spot.bracket().is_none() && (matches!(spot.word(spot.stuck), "to" | "through" | "until") || around.contains(".."))
}

/// A keyword of another language.
pub(super) fn word(spot: &Spot) -> Option<Rejection> {
    [spot.before, spot.stuck, 0].into_iter().filter(|&index| spot.is_name(index)).find_map(|index| {
        let (word, is_first) = (spot.word(index), index == 0);
        let span = spot.span(index);
        let in_its_place = |ours: &str| spot.advise(&format!("Write `{ours}` in its place"), span, ours);
        let help = match word.to_ascii_lowercase().as_str() {
            "new" if index == spot.before && spot.is_name(spot.stuck) => spot.advise(
                "Leave it out, and just call the class",
                span.to(spot.span(spot.stuck)),
                spot.word(spot.stuck),
            ),
            "function" | "func" | "fn" | "fun" | "define" | "procedure" if is_first && spot.is_name(1) => {
                format!("Start a function with `def`, as in `def {}():`.", spot.word(1))
            }
            "elseif" | "elsif" if is_first => in_its_place("elif"),
            "otherwise" if is_first => in_its_place("else"),
            "foreach" if is_first => in_its_place("for"),
            "catch" if is_first => in_its_place("except"),
            "throw" if is_first => "Use `raise`, as in `raise ValueError(\"why\")`.".to_owned(),
            "switch" if is_first => "Use `if`, `elif` and `else`, or `match` with `case`.".to_owned(),
            "until" | "unless" if is_first => "Use `while not` or `if not`.".to_owned(),
            "do" if is_first => "Use `while True:`, and `break` when it is time to stop.".to_owned(),
            "include" | "using" | "require" if is_first && spot.is_name(1) => in_its_place("import"),
            "then" | "do" if index == spot.stuck && spot.is_header() => "End the line with just a `:`.".to_owned(),
            "each" if index == 1 && spot.word(0) == "for" => "Leave it out: `for item in items:`.".to_owned(),
            "of" if index == spot.stuck && spot.word(0) == "for" => in_its_place("in"),
            "mod" if index == spot.stuck => in_its_place("%"),
            "equals" if index == spot.stuck => in_its_place("=="),
            "between" if index == spot.stuck => "Put the value in the middle, as in `1 <= x <= 5`.".to_owned(),
            "instanceof" => "Write `isinstance(value, SomeClass)`.".to_owned(),
            "extends" | "implements" if spot.word(0) == "class" => {
                format!("Put the parent class in brackets: `class {}({}):`.", spot.word(1), spot.word(index + 1))
            }
            _ => return None,
        };
        Some(spot.mistake(span, format!("Python has no keyword `{word}`")).help(help))
    })
}

/// `int steps = 3`, `let x = 1`, `public void run()`
pub(super) fn declaration(spot: &Spot) -> Option<Rejection> {
    let first = spot.word(0);
    if MODIFIERS.contains(&first) && matches!(spot.kind(1), TokenKind::Name | TokenKind::Keyword) {
        let help = "Start a function with `def` and a class with `class`. A variable needs only `name = value`.";
        return Some(spot.mistake(spot.span(0), format!("Python has no keyword `{first}`")).help(help));
    }
    let name = if (spot.word(1), spot.word(2)) == ("[", "]") { 3 } else { 1 };
    let is_type = DECLARERS.contains(&first) || first.starts_with(char::is_uppercase);
    if !spot.is_name(0) || !is_type || !spot.is_name(name) || spot.stuck > name {
        return None;
    }
    let help = match spot.word(name + 1) {
        "=" => spot.advise("Leave it out, and start with the name", spot.spans(0, name), spot.word(name)),
        _ if !DECLARERS.contains(&first) => return None,
        "(" => format!("Start a function with `def`, as in `def {}():`.", spot.word(name)),
        _ => format!("Make a variable by giving it a value, as in `{} = 0`.", spot.word(name)),
    };
    let extra = spot.spans(0, name - 1);
    Some(spot.mistake(extra, format!("Python does not put `{}` before a new name", spot.quote(extra))).help(help))
}

pub(super) fn import(spot: &Spot) -> Option<Rejection> {
    if spot.word(0) != "import" {
        return None;
    }
    let (module, names) = match spot.find("from") {
        Some(from) => (spot.spans(from + 1, spot.end()), spot.quote(spot.spans(1, from - 1))),
        None if spot.word(spot.stuck) == "*" && spot.word(spot.before) == "." => (spot.spans(1, spot.before - 1), "*"),
        None => return None,
    };
    let module = spot.quote(module).trim_matches(['"', '\'', ';']);
    let mistake = spot.mistake(spot.spans(0, spot.end()), "Python writes this import differently");
    let mistake = mistake.python("Did you mean to use 'from ... import ...' instead?");
    Some(mistake.help(format!("Write `from {module} import {}`.", names.trim_matches(['{', '}', ' ']))))
}
