//! Something left out: a comma, an operator, a value, brackets or quotes.

use super::spot::Spot;
use super::words::is_prose;
use crate::syntax::Rejection;
use crate::syntax::token::TokenKind;

/// `print "hello"`
pub(super) fn call_without_brackets(spot: &Spot) -> Option<Rejection> {
    if !spot.is_name(spot.before) || !spot.starts_value(spot.stuck) || spot.bracket().is_some() {
        return None;
    }
    let name = spot.word(spot.before);
    let takes_arguments =
        matches!(name, "print" | "input" | "range" | "len" | "exec" | "paint" | "set_paint" | "can_move")
            || spot.word(0) == "raise" && spot.before == 1;
    if !takes_arguments {
        return None;
    }
    let last = (spot.stuck..spot.end()).rfind(|&index| !matches!(spot.word(index), ":" | ";"))?;
    let arguments = spot.spans(spot.stuck, last);
    let is_in_braces = spot.word(spot.stuck) == "{" && spot.word(last) == "}" && last > spot.stuck + 1;
    let arguments = if is_in_braces { spot.spans(spot.stuck + 1, last - 1) } else { arguments };
    let is_color = name == "paint" && last == spot.stuck && spot.is_name(last);
    let quote = if is_color && !spot.is_used_above(spot.word(last)) { "\"" } else { "" };
    let call = format!("{name}({quote}{}{quote})", spot.quote(arguments));
    let mistake =
        spot.mistake(spot.spans(spot.before, last), format!("`{name}` needs brackets around what it is given"));
    let mistake = mistake.help(match spot.is_mended_by(spot.spans(spot.before, last), &call) {
        true => format!("Write `{call}`."),
        false => format!("Write `{name}(...)`, with quotes around any text."),
    });
    Some(match name {
        "print" | "exec" => {
            mistake.python(format!("Missing parentheses in call to '{name}'. Did you mean {name}(...)?"))
        }
        _ => mistake,
    })
}

/// `p.move{}`, `p.move[]`, `items []`
pub(super) fn empty_brackets(spot: &Spot) -> Option<Rejection> {
    let is_empty_pair =
        |open: &usize| matches!((spot.word(*open), spot.word(open.wrapping_add(1))), ("{", "}") | ("[", "]"));
    let open = [spot.stuck, spot.before].into_iter().find(is_empty_pair)?;
    let name = open.checked_sub(1).filter(|&name| spot.is_name(name))?;
    if !spot.touches_next(name) {
        let gap = spot.after(name);
        let mistake = spot.mistake(gap, "there is an `=` missing here").help(spot.advise("Add one", gap, " ="));
        return spot.is_mended_by(gap, " =").then_some(mistake);
    }
    let help = format!("To call `{}`, write `()`. To pick an item, put its position between `[ ]`.", spot.word(name));
    Some(spot.mistake(spot.spans(open, open + 1), "these brackets are empty, or of the wrong kind").help(help))
}

pub(super) fn unfinished_import(spot: &Spot) -> Option<Rejection> {
    let stuck = spot.span(spot.stuck);
    let mistake = |message| spot.mistake(stuck, message);
    Some(match spot.word(0) {
        "from" | "import" if spot.kind(spot.stuck) == TokenKind::String => {
            let name = spot.word(spot.stuck).trim_matches(['"', '\'']).trim_end_matches(".py");
            mistake("an import has no quotes").help(spot.advise("Give just the name", stuck, name))
        }
        "from" if spot.word(spot.before) == "," => mistake("a name must follow this comma")
            .python("trailing comma not allowed without surrounding parentheses")
            .help("Add the name, or remove the comma."),
        "from" if spot.word(spot.stuck) == "(" => {
            mistake("an import names things without calling them").help("Remove the brackets after the name.")
        }
        "from" | "import" if spot.is_between_values() && spot.find("import").is_some_and(|at| at < spot.stuck) => {
            let gap = spot.after(spot.before);
            spot.mistake(gap, "there is a comma missing between these names").help(spot.advise("Add one", gap, ","))
        }
        _ if spot.word(spot.stuck) == "import" && spot.could_start_with("from") => {
            mistake("this import needs `from` at its start").help("Write it like `from neighborhood import Painter`.")
        }
        "from" | "import" => mistake("this import is not complete")
            .help("Write it like `import random` or `from neighborhood import Painter`."),
        _ => return None,
    })
}

/// `x = 1 if ready`
pub(super) fn missing_else(spot: &Spot) -> Option<Rejection> {
    let keyword = (1..spot.stuck).rfind(|&index| spot.word(index) == "if")?;
    if spot.word(spot.stuck) == ":" && spot.bracket().is_none() {
        let mistake = spot.mistake(spot.span(keyword), "an `if` block must start on a line of its own");
        return Some(mistake.help("Start a new line before the `if`. To join two conditions, use just `and` or `or`."));
    }
    spot.is_mended_by(spot.after(spot.before), " else 0").then(|| {
        spot.mistake(spot.spans(keyword, spot.before), "an `if` after a value needs an `else`")
            .python("expected 'else' after 'if' expression")
            .help("Write `a if condition else b`, or put the `if` on a line of its own, with its block under it.")
    })
}

/// `except ValueError error:`, `[x for x items]`
pub(super) fn missing_keyword(spot: &Spot) -> Option<Rejection> {
    let keyword = match spot.word(0) {
        _ if !spot.is_between_values() => return None,
        "except" | "with" if spot.bracket().is_none() => "as",
        _ if spot.word(spot.before.wrapping_sub(1)) == "for" => "in",
        _ if spot.word(spot.stuck + 1) == "in" && spot.bracket().is_some() && spot.find("for").is_none() => "for",
        _ => return None,
    };
    let (gap, spaced) = (spot.after(spot.before), format!(" {keyword}"));
    spot.is_mended_by(gap, &spaced).then(|| {
        spot.mistake(gap, format!("the word `{keyword}` is missing here")).help(spot.advise("Add it", gap, &spaced))
    })
}

pub(super) fn inside_brackets(spot: &Spot) -> Option<Rejection> {
    let open = spot.bracket()?;
    let (gap, stuck) = (spot.after(spot.before), spot.span(spot.stuck));
    let close = (spot.stuck..spot.end()).find(|&index| spot.kind(index) == TokenKind::Close)?;
    let python = "invalid syntax. Perhaps you forgot a comma?";
    let is_printed = matches!(spot.word(open.wrapping_sub(1)), "print" | "input" | "paint");
    let is_list = spot.is_between_values() && spot.stuck > open + 2 || spot.word(spot.stuck) == ",";
    if is_printed && !is_list && spot.is_name(open + 1) && spot.stuck < close && is_prose(spot, open + 1, close - 1) {
        let words = spot.spans(open + 1, close - 1);
        let help = format!(
            "If they are text, write `\"{}\"`. If they are variables, put commas between them.",
            spot.quote(words)
        );
        return Some(spot.mistake(words, "these words have no quotes around them").python(python).help(help));
    }
    let is_field = matches!(spot.kind(open.wrapping_sub(1)), TokenKind::FStringStart | TokenKind::FStringText);
    if is_field && spot.stuck == open + 1 && spot.stuck == close {
        let mistake = spot.mistake(spot.spans(open, close), "the `{}` in this f-string is empty");
        let mistake = mistake.python("f-string: valid expression required before '}'");
        return Some(mistake.help("Put a variable between the braces. To print them, write `{{}}`."));
    }
    if spot.word(spot.stuck) == ";" {
        return Some(spot.mistake(stuck, "items are separated by `,`, not `;`").help(spot.advise(
            "Use a comma",
            stuck,
            ",",
        )));
    }
    if !spot.is_between_values() || spot.is_header() && open == 1 {
        return None;
    }
    if matches!(spot.word(spot.before), "str" | "int" | "float" | "len" | "range") && spot.word(spot.stuck + 1) != "=" {
        let name = spot.word(spot.before);
        let mistake = spot.mistake(spot.span(spot.before), format!("`{name}` needs brackets around what it is given"));
        return Some(mistake.python(python).help(format!("Write `{name}(...)`.")));
    }
    if spot.word(open) == "(" && spot.starts_line_of_block(spot.stuck) {
        let mistake = spot.mistake(spot.span(open), "this `(` is still open when the next line starts").python(python);
        return Some(mistake.help("Add a `)` at the end of the line. If the next line belongs inside, add a comma."));
    }
    if spot.word(open) == "{" && spot.is_mended_by(gap, ":") && spot.find(":").is_some() && !spot.is_mended_by(gap, ",")
    {
        return Some(spot.mistake(gap, "there is a `:` missing after this key").help(spot.advise("Add one", gap, ":")));
    }
    let mistake = spot.mistake(gap, "there is a comma missing between these two values").python(python);
    let advice = spot.advise("Unless you meant an operator such as `+`, add a comma", gap, ",");
    Some(mistake.pointing("`,` goes here").help(advice))
}

pub(super) fn missing_value(spot: &Spot) -> Option<Rejection> {
    let (before, stuck) = (spot.word(spot.before), spot.word(spot.stuck));
    let mistake = |index, message: String| spot.mistake(spot.span(index), message);
    let is_comparison = matches!(stuck, "==" | "!=" | "<" | ">" | "<=" | ">=");
    let is_end = matches!(spot.kind(spot.stuck), TokenKind::Newline | TokenKind::Close) || matches!(stuck, ":" | ",");
    Some(match before {
        "." if stuck == "not" => mistake(spot.stuck, "`not` cannot follow a dot".to_owned())
            .help("Put it before the whole call, as in `not my_painter.can_move()`."),
        "." => mistake(spot.before, "a name must follow this dot".to_owned())
            .help("Add the name of a method or attribute, or remove the dot."),
        "and" | "or" if is_comparison => mistake(spot.stuck, format!("`{stuck}` needs a value before it"))
            .help(format!("Each side of `{before}` is a whole comparison, as in `x > 1 {before} x < 5`.")),
        "," | "(" | "[" | "{" if stuck == "," => mistake(spot.stuck, "there is no value before this comma".to_owned())
            .help("Add the value, or remove the comma."),
        _ if stuck == "." && !spot.ends_value(spot.before) => {
            mistake(spot.stuck, "a name must come before this dot".to_owned())
                .help("Say whose method or attribute it is, as in `my_painter.move()`.")
        }
        "" if spot.kind(0) == TokenKind::Symbol => mistake(0, format!("a line cannot start with `{stuck}`"))
            .help("Put a value before it. To carry on from the line above, put brackets around both lines."),
        _ if is_end
            && spot.stuck > 0
            && !spot.ends_value(spot.before)
            && spot.is_mended_by(spot.after(spot.before), " 0") =>
        {
            let advice = if stuck.is_empty() { " To carry on in the next line, put brackets around both." } else { "" };
            mistake(spot.before, format!("a value must follow this `{before}`")).help(format!("Add the value.{advice}"))
        }
        _ if spot.kind(spot.stuck) == TokenKind::Symbol
            && spot.is_mended_by(spot.span(spot.stuck), &format!(" x {stuck}")) =>
        {
            mistake(spot.stuck, format!("`{stuck}` needs something before it")).help("Add the missing name or value.")
        }
        _ => return None,
    })
}

/// The last resort.
pub(super) fn unexpected(spot: &Spot) -> Rejection {
    let span = spot.span(spot.stuck);
    if spot.kind(spot.stuck) == TokenKind::Newline {
        return spot.mistake(span, "this line ends too soon").help("Something is missing from its end.");
    }
    let word = spot.quote(span);
    let help = if spot.is_mended_by(span, " ") {
        "Remove it, or add what is missing before it."
    } else {
        "Check the line for something missing or extra just before it."
    };
    spot.mistake(span, format!("Python did not expect `{word}` here")).help(help)
}
