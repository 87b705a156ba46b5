//! Habits from Java, JavaScript and pseudocode.

use super::site::Site;
use crate::syntax::Rejection;
use crate::syntax::token::TokenKind;

pub(super) const BLOCKS_BY_INDENTATION: &str =
    "Python has no `{ }` around blocks. End the first line with `:`, and indent the lines that belong to it.";

const MODIFIERS: [&str; 6] = ["public", "private", "protected", "static", "final", "void"];
const DECLARERS: [&str; 13] =
    ["var", "let", "const", "int", "long", "float", "double", "bool", "boolean", "char", "str", "string", "auto"];

pub(super) fn comment(site: &Site) -> Option<Rejection> {
    // After a value, `//` divides, so it only looks like a comment once words follow each other.
    let is_word = |index| matches!(site.kind(index), TokenKind::Name | TokenKind::Keyword | TokenKind::Number);
    let slashes = (0..=site.stuck)
        .rfind(|&index| site.word(index) == "//")
        .filter(|&index| index == site.stuck || (site.bracket().is_none() && (index + 1..=site.stuck).all(is_word)));
    let block = [site.before, site.stuck]
        .into_iter()
        .find(|&index| site.word(index) == "/" && site.word(index + 1).starts_with('*') && site.touches_next(index));
    let (span, help) = match (slashes, block) {
        (Some(index), _) => (site.span(index), "Start a comment with `#`. In Python, `//` divides."),
        (_, Some(index)) => (site.spans(index, index + 1), "Start each line of the comment with `#`."),
        _ => return None,
    };
    Some(site.mistake(span, format!("`{}` does not start a comment in Python", site.file.slice(span))).help(help))
}

pub(super) fn braces(site: &Site) -> Option<Rejection> {
    let opens_block = site.is_header() || site.word(site.before) == ")";
    let is_below = site.is_header() && site.stuck == site.end() && site.word_below() == "{";
    let is_brace = site.word(site.stuck) == "{" && opens_block && site.bracket().is_none();
    (is_brace || is_below)
        .then(|| site.mistake(site.span(site.stuck), "a block starts with `:`, not `{`").help(BLOCKS_BY_INDENTATION))
}

/// `for (i = 0; i < 3; i++)` and its relatives.
pub(super) fn counting_loop(site: &Site) -> Option<Rejection> {
    let is_repeat = site.word(0).eq_ignore_ascii_case("repeat") && site.starts_value(1);
    let is_counted = site.word(0) == "for" && matches!(site.word(site.stuck), "=" | ";" | "from" | "times");
    let is_bracketed = site.word(0) == "for" && site.bracket() == Some(1);
    let help = if is_repeat && site.word(1).eq_ignore_ascii_case("until") {
        "Write `while not`, then the condition and a `:`."
    } else if is_repeat || (is_counted && site.find("in").is_none()) || (is_bracketed && site.find(";").is_some()) {
        "To repeat something 10 times, write `for i in range(10):`."
    } else if site.word(0) == "for" && site.stuck > 0 && has_bounds(site) {
        "To count from 1 to 5, write `for i in range(1, 6):`. The last number is left out."
    } else if is_bracketed || (site.word(0) == "for" && site.word(1) == "(" && site.word(3) == "in") {
        "Write `for item in items:`, with no brackets around it."
    } else {
        return None;
    };
    Some(site.mistake(site.spans(0, site.end()), "Python writes this loop differently").help(help))
}

/// `1 to 5`, `1..5`
fn has_bounds(site: &Site) -> bool {
    let around = site.file.slice(site.spans(site.before, site.stuck + 1));
    site.bracket().is_none() && (matches!(site.word(site.stuck), "to" | "through" | "until") || around.contains(".."))
}

/// A keyword of another language.
pub(super) fn word(site: &Site) -> Option<Rejection> {
    [site.before, site.stuck, 0].into_iter().filter(|&index| site.is_name(index)).find_map(|index| {
        let (word, is_first) = (site.word(index), index == 0);
        let span = site.span(index);
        let in_its_place = |ours: &str| site.advise(&format!("Write `{ours}` in its place"), span, ours);
        let help = match word.to_ascii_lowercase().as_str() {
            "new" if index == site.before && site.is_name(site.stuck) => site.advise(
                "Leave it out, and just call the class",
                span.to(site.span(site.stuck)),
                site.word(site.stuck),
            ),
            "function" | "func" | "fn" | "fun" | "define" | "procedure" if is_first && site.is_name(1) => {
                format!("Start a function with `def`, as in `def {}():`.", site.word(1))
            }
            "elseif" | "elsif" if is_first => in_its_place("elif"),
            "otherwise" if is_first => in_its_place("else"),
            "foreach" if is_first => in_its_place("for"),
            "catch" if is_first => in_its_place("except"),
            "throw" if is_first => "Use `raise`, as in `raise ValueError(\"why\")`.".to_owned(),
            "switch" if is_first => "Use `if`, `elif` and `else`, or `match` with `case`.".to_owned(),
            "until" | "unless" if is_first => "Use `while not` or `if not`.".to_owned(),
            "do" if is_first => "Use `while True:`, and `break` when it is time to stop.".to_owned(),
            "include" | "using" | "require" if is_first && site.is_name(1) => in_its_place("import"),
            "then" | "do" if index == site.stuck && site.is_header() => "End the line with just a `:`.".to_owned(),
            "each" if index == 1 && site.word(0) == "for" => "Leave it out: `for item in items:`.".to_owned(),
            "of" if index == site.stuck && site.word(0) == "for" => in_its_place("in"),
            "mod" if index == site.stuck => in_its_place("%"),
            "equals" if index == site.stuck => in_its_place("=="),
            "between" if index == site.stuck => "Put the value in the middle, as in `1 <= x <= 5`.".to_owned(),
            "instanceof" => "Write `isinstance(value, SomeClass)`.".to_owned(),
            "extends" | "implements" if site.word(0) == "class" => {
                format!("Put the parent class in brackets: `class {}({}):`.", site.word(1), site.word(index + 1))
            }
            _ => return None,
        };
        Some(site.mistake(span, format!("Python has no keyword `{word}`")).help(help))
    })
}

/// `int steps = 3`, `let x = 1`, `public void run()`
pub(super) fn declaration(site: &Site) -> Option<Rejection> {
    let first = site.word(0);
    if MODIFIERS.contains(&first) && matches!(site.kind(1), TokenKind::Name | TokenKind::Keyword) {
        let help = "Start a function with `def` and a class with `class`. A variable needs only `name = value`.";
        return Some(site.mistake(site.span(0), format!("Python has no keyword `{first}`")).help(help));
    }
    let name = if (site.word(1), site.word(2)) == ("[", "]") { 3 } else { 1 };
    let is_type = DECLARERS.contains(&first) || first.starts_with(char::is_uppercase);
    if !site.is_name(0) || !is_type || !site.is_name(name) || site.stuck > name {
        return None;
    }
    let help = match site.word(name + 1) {
        "=" => site.advise("Leave it out, and start with the name", site.spans(0, name), site.word(name)),
        _ if !DECLARERS.contains(&first) => return None,
        "(" => format!("Start a function with `def`, as in `def {}():`.", site.word(name)),
        _ => format!("Make a variable by giving it a value, as in `{} = 0`.", site.word(name)),
    };
    let extra = site.spans(0, name - 1);
    Some(site.mistake(extra, format!("Python does not put `{}` before a new name", site.quote(extra))).help(help))
}

pub(super) fn import(site: &Site) -> Option<Rejection> {
    if site.word(0) != "import" {
        return None;
    }
    let (module, names) = match site.find("from") {
        Some(from) => (site.spans(from + 1, site.end()), site.quote(site.spans(1, from - 1))),
        None if site.word(site.stuck) == "*" && site.word(site.before) == "." => (site.spans(1, site.before - 1), "*"),
        None => return None,
    };
    let module = site.quote(module).trim_matches(['"', '\'', ';']);
    let mistake = site.mistake(site.spans(0, site.end()), "Python writes this import differently");
    let mistake = mistake.python("Did you mean to use 'from ... import ...' instead?");
    Some(mistake.help(format!("Write `from {module} import {}`.", names.trim_matches(['{', '}', ' ']))))
}
