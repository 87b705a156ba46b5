//! Something left out: a comma, an operator, a value, brackets or quotes.

use super::site::Site;
use super::words::is_prose;
use crate::syntax::Rejection;
use crate::syntax::token::TokenKind;

/// `print "hello"`
pub(super) fn call_without_brackets(site: &Site) -> Option<Rejection> {
    if !site.is_name(site.before) || !site.starts_value(site.stuck) || site.bracket().is_some() {
        return None;
    }
    let name = site.word(site.before);
    let takes_arguments =
        matches!(name, "print" | "input" | "range" | "len" | "exec" | "paint" | "set_paint" | "can_move")
            || site.word(0) == "raise" && site.before == 1;
    if !takes_arguments {
        return None;
    }
    let last = (site.stuck..site.end()).rfind(|&index| !matches!(site.word(index), ":" | ";"))?;
    let arguments = site.spans(site.stuck, last);
    let is_in_braces = site.word(site.stuck) == "{" && site.word(last) == "}" && last > site.stuck + 1;
    let arguments = if is_in_braces { site.spans(site.stuck + 1, last - 1) } else { arguments };
    let is_color = name == "paint" && last == site.stuck && site.is_name(last);
    let quote = if is_color && !site.is_used_above(site.word(last)) { "\"" } else { "" };
    let call = format!("{name}({quote}{}{quote})", site.quote(arguments));
    let mistake =
        site.mistake(site.spans(site.before, last), format!("`{name}` needs brackets around what it is given"));
    let mistake = mistake.help(match site.is_mended_by(site.spans(site.before, last), &call) {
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
pub(super) fn empty_brackets(site: &Site) -> Option<Rejection> {
    let is_empty_pair =
        |open: &usize| matches!((site.word(*open), site.word(open.wrapping_add(1))), ("{", "}") | ("[", "]"));
    let open = [site.stuck, site.before].into_iter().find(is_empty_pair)?;
    let name = open.checked_sub(1).filter(|&name| site.is_name(name))?;
    if !site.touches_next(name) {
        let gap = site.after(name);
        let mistake = site.mistake(gap, "there is an `=` missing here").help(site.advise("Add one", gap, " ="));
        return site.is_mended_by(gap, " =").then_some(mistake);
    }
    let help = format!("To call `{}`, write `()`. To pick an item, put its position between `[ ]`.", site.word(name));
    Some(site.mistake(site.spans(open, open + 1), "these brackets are empty, or of the wrong kind").help(help))
}

pub(super) fn unfinished_import(site: &Site) -> Option<Rejection> {
    let stuck = site.span(site.stuck);
    let mistake = |message| site.mistake(stuck, message);
    Some(match site.word(0) {
        "from" | "import" if site.kind(site.stuck) == TokenKind::String => {
            let name = site.word(site.stuck).trim_matches(['"', '\'']).trim_end_matches(".py");
            mistake("an import has no quotes").help(site.advise("Give just the name", stuck, name))
        }
        "from" if site.word(site.before) == "," => mistake("a name must follow this comma")
            .python("trailing comma not allowed without surrounding parentheses")
            .help("Add the name, or remove the comma."),
        "from" if site.word(site.stuck) == "(" => {
            mistake("an import names things without calling them").help("Remove the brackets after the name.")
        }
        "from" | "import" if site.is_between_values() && site.find("import").is_some_and(|at| at < site.stuck) => {
            let gap = site.after(site.before);
            site.mistake(gap, "there is a comma missing between these names").help(site.advise("Add one", gap, ","))
        }
        _ if site.word(site.stuck) == "import" && site.could_start_with("from") => {
            mistake("this import needs `from` at its start").help("Write it like `from neighborhood import Painter`.")
        }
        "from" | "import" => mistake("this import is not complete")
            .help("Write it like `import random` or `from neighborhood import Painter`."),
        _ => return None,
    })
}

/// `x = 1 if ready`
pub(super) fn missing_else(site: &Site) -> Option<Rejection> {
    let keyword = (1..site.stuck).rfind(|&index| site.word(index) == "if")?;
    if site.word(site.stuck) == ":" && site.bracket().is_none() {
        let mistake = site.mistake(site.span(keyword), "an `if` block must start on a line of its own");
        return Some(mistake.help("Start a new line before the `if`. To join two conditions, use just `and` or `or`."));
    }
    site.is_mended_by(site.after(site.before), " else 0").then(|| {
        site.mistake(site.spans(keyword, site.before), "an `if` after a value needs an `else`")
            .python("expected 'else' after 'if' expression")
            .help("Write `a if condition else b`, or put the `if` on a line of its own, with its block under it.")
    })
}

/// `except ValueError error:`, `[x for x items]`
pub(super) fn missing_keyword(site: &Site) -> Option<Rejection> {
    let keyword = match site.word(0) {
        _ if !site.is_between_values() => return None,
        "except" | "with" if site.bracket().is_none() => "as",
        _ if site.word(site.before.wrapping_sub(1)) == "for" => "in",
        _ if site.word(site.stuck + 1) == "in" && site.bracket().is_some() && site.find("for").is_none() => "for",
        _ => return None,
    };
    let (gap, spaced) = (site.after(site.before), format!(" {keyword}"));
    site.is_mended_by(gap, &spaced).then(|| {
        site.mistake(gap, format!("the word `{keyword}` is missing here")).help(site.advise("Add it", gap, &spaced))
    })
}

pub(super) fn inside_brackets(site: &Site) -> Option<Rejection> {
    let open = site.bracket()?;
    let (gap, stuck) = (site.after(site.before), site.span(site.stuck));
    let close = (site.stuck..site.end()).find(|&index| site.kind(index) == TokenKind::Close)?;
    let python = "invalid syntax. Perhaps you forgot a comma?";
    let is_printed = matches!(site.word(open.wrapping_sub(1)), "print" | "input" | "paint");
    let is_list = site.is_between_values() && site.stuck > open + 2 || site.word(site.stuck) == ",";
    if is_printed && !is_list && site.is_name(open + 1) && site.stuck < close && is_prose(site, open + 1, close - 1) {
        let words = site.spans(open + 1, close - 1);
        let help = format!(
            "If they are text, write `\"{}\"`. If they are variables, put commas between them.",
            site.quote(words)
        );
        return Some(site.mistake(words, "these words have no quotes around them").python(python).help(help));
    }
    let is_field = matches!(site.kind(open.wrapping_sub(1)), TokenKind::FStringStart | TokenKind::FStringText);
    if is_field && site.stuck == open + 1 && site.stuck == close {
        let mistake = site.mistake(site.spans(open, close), "the `{}` in this f-string is empty");
        let mistake = mistake.python("f-string: valid expression required before '}'");
        return Some(mistake.help("Put a variable between the braces. To print them, write `{{}}`."));
    }
    if site.word(site.stuck) == ";" {
        return Some(site.mistake(stuck, "items are separated by `,`, not `;`").help(site.advise(
            "Use a comma",
            stuck,
            ",",
        )));
    }
    if !site.is_between_values() || site.is_header() && open == 1 {
        return None;
    }
    if matches!(site.word(site.before), "str" | "int" | "float" | "len" | "range") && site.word(site.stuck + 1) != "=" {
        let name = site.word(site.before);
        let mistake = site.mistake(site.span(site.before), format!("`{name}` needs brackets around what it is given"));
        return Some(mistake.python(python).help(format!("Write `{name}(...)`.")));
    }
    if site.word(open) == "(" && site.starts_line_of_block(site.stuck) {
        let mistake = site.mistake(site.span(open), "this `(` is still open when the next line starts").python(python);
        return Some(mistake.help("Add a `)` at the end of the line. If the next line belongs inside, add a comma."));
    }
    if site.word(open) == "{" && site.is_mended_by(gap, ":") && site.find(":").is_some() && !site.is_mended_by(gap, ",")
    {
        return Some(site.mistake(gap, "there is a `:` missing after this key").help(site.advise("Add one", gap, ":")));
    }
    let mistake = site.mistake(gap, "there is a comma missing between these two values").python(python);
    let advice = site.advise("Unless you meant an operator such as `+`, add a comma", gap, ",");
    Some(mistake.pointing("`,` goes here").help(advice))
}

pub(super) fn missing_value(site: &Site) -> Option<Rejection> {
    let (before, stuck) = (site.word(site.before), site.word(site.stuck));
    let mistake = |index, message: String| site.mistake(site.span(index), message);
    let is_comparison = matches!(stuck, "==" | "!=" | "<" | ">" | "<=" | ">=");
    let is_end = matches!(site.kind(site.stuck), TokenKind::Newline | TokenKind::Close) || matches!(stuck, ":" | ",");
    Some(match before {
        "." if stuck == "not" => mistake(site.stuck, "`not` cannot follow a dot".to_owned())
            .help("Put it before the whole call, as in `not my_painter.can_move()`."),
        "." => mistake(site.before, "a name must follow this dot".to_owned())
            .help("Add the name of a method or attribute, or remove the dot."),
        "and" | "or" if is_comparison => mistake(site.stuck, format!("`{stuck}` needs a value before it"))
            .help(format!("Each side of `{before}` is a whole comparison, as in `x > 1 {before} x < 5`.")),
        "," | "(" | "[" | "{" if stuck == "," => mistake(site.stuck, "there is no value before this comma".to_owned())
            .help("Add the value, or remove the comma."),
        _ if stuck == "." && !site.ends_value(site.before) => {
            mistake(site.stuck, "a name must come before this dot".to_owned())
                .help("Say whose method or attribute it is, as in `my_painter.move()`.")
        }
        "" if site.kind(0) == TokenKind::Symbol => mistake(0, format!("a line cannot start with `{stuck}`"))
            .help("Put a value before it. To carry on from the line above, put brackets around both lines."),
        _ if is_end
            && site.stuck > 0
            && !site.ends_value(site.before)
            && site.is_mended_by(site.after(site.before), " 0") =>
        {
            let advice = if stuck.is_empty() { " To carry on in the next line, put brackets around both." } else { "" };
            mistake(site.before, format!("a value must follow this `{before}`")).help(format!("Add the value.{advice}"))
        }
        _ if site.kind(site.stuck) == TokenKind::Symbol
            && site.is_mended_by(site.span(site.stuck), &format!(" x {stuck}")) =>
        {
            mistake(site.stuck, format!("`{stuck}` needs something before it")).help("Add the missing name or value.")
        }
        _ => return None,
    })
}

/// The last resort.
pub(super) fn unexpected(site: &Site) -> Rejection {
    let span = site.span(site.stuck);
    if site.kind(site.stuck) == TokenKind::Newline {
        return site.mistake(span, "this line ends too soon").help("Something is missing from its end.");
    }
    let word = site.quote(span);
    let help = if site.is_mended_by(span, " ") {
        "Remove it, or add what is missing before it."
    } else {
        "Check the line for something missing or extra just before it."
    };
    site.mistake(span, format!("Python did not expect `{word}` here")).help(help)
}
