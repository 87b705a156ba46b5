//! Something left out: a comma, an operator, a value, brackets or quotes.

use super::site::Site;
use crate::syntax::Rejection;
use crate::syntax::token::TokenKind;

fn is_between_values(site: &Site) -> bool {
    site.ends_value(site.before) && site.starts_value(site.stuck)
}

/// Whether the tokens from `first` to `last` look like a sentence.
fn is_prose(site: &Site, first: usize, last: usize) -> bool {
    let is_word = |index| matches!(site.kind(index), TokenKind::Name | TokenKind::Keyword | TokenKind::Number);
    (first..=last).all(|index| is_word(index) || matches!(site.word(index), "," | "." | "!" | "?" | ":" | "-"))
}

/// `print "hello"`
pub(super) fn call_without_brackets(site: &Site) -> Option<Rejection> {
    if !site.is_name(site.before) || !site.starts_value(site.stuck) || site.bracket().is_some() {
        return None;
    }
    let name = site.word(site.before);
    let is_method = site.word(site.before.wrapping_sub(1)) == "." && site.stuck == 3;
    let is_known = matches!(name, "print" | "input" | "range" | "len" | "int" | "str" | "exec" | "paint");
    let is_literal = |kind| site.kind(site.stuck) == kind && site.stuck + 1 == site.end();
    let takes_literal =
        (is_method || site.stuck == 1) && is_literal(TokenKind::String) || is_method && is_literal(TokenKind::Number);
    if !is_known && !takes_literal {
        return None;
    }
    let last = (site.stuck..site.end()).rfind(|&index| !matches!(site.word(index), ":" | ";"))?;
    let arguments = site.spans(site.stuck, last);
    let call = format!("{name}({})", site.quote(arguments));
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
        "from" | "import" if is_between_values(site) && site.find("import").is_some_and(|at| at < site.stuck) => {
            let gap = site.after(site.before);
            site.mistake(gap, "there is a comma missing between these names").help(site.advise("Add one", gap, ","))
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

pub(super) fn inside_brackets(site: &Site) -> Option<Rejection> {
    let open = site.bracket()?;
    let (gap, stuck) = (site.after(site.before), site.span(site.stuck));
    let close = (site.stuck..site.end()).find(|&index| site.kind(index) == TokenKind::Close)?;
    let python = "invalid syntax. Perhaps you forgot a comma?";
    let is_printed = matches!(site.word(open.wrapping_sub(1)), "print" | "input" | "paint");
    if is_printed && site.is_name(open + 1) && site.stuck < close && is_prose(site, open + 1, close - 1) {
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
    if !is_between_values(site) || site.is_header() && open == 1 {
        return None;
    }
    if site.word(open) == "{" && site.is_mended_by(gap, ":") && site.find(":").is_some() && !site.is_mended_by(gap, ",")
    {
        return Some(site.mistake(gap, "there is a `:` missing after this key").help(site.advise("Add one", gap, ":")));
    }
    let mistake = site.mistake(gap, "there is a comma missing between these two values").python(python);
    let advice = site.advise("Unless you meant an operator such as `+`, add a comma", gap, ",");
    Some(mistake.pointing("`,` goes here").help(advice))
}

/// Two values side by side, outside brackets.
pub(super) fn between_words(site: &Site) -> Option<Rejection> {
    let (gap, stuck) = (site.after(site.before), site.span(site.stuck));
    let last = site.end().checked_sub(1)?;
    if site.is_name(0)
        && site.stuck > 0
        && (last > 1 || site.is_name(1))
        && is_prose(site, 0, last)
        && site.word(1) != "."
    {
        let mistake = site.mistake(site.spans(0, last), "this line reads like words, not code");
        return Some(mistake.help("If it is a comment, start it with `#`. If it is a name, join the words with `_`."));
    }
    let is_statement_keyword = site.kind(site.stuck) == TokenKind::Keyword && site.ends_value(site.before);
    if !is_between_values(site) && !is_statement_keyword {
        return None;
    }
    let pair = site.spans(site.before, site.stuck);
    let joined = format!("{}_{}", site.word(site.before), site.word(site.stuck));
    let is_spaced_name = site.is_name(site.before) && site.is_name(site.stuck);
    let is_assigned_or_called = site.stuck == 1 || site.word(site.before.wrapping_sub(1)) == ".";
    let starts_statement = matches!(site.word(site.stuck + 1), "(" | "." | "=" | "+=" | "-=") || is_statement_keyword;
    Some(if is_spaced_name && is_assigned_or_called && site.is_mended_by(pair, &joined) {
        site.mistake(pair, "a name cannot have a space in it").help(site.advise(
            "Join the words with `_`",
            pair,
            &joined,
        ))
    } else if is_spaced_name && site.word(1) == "=" && is_prose(site, 2, last) {
        let words = site.spans(2, last);
        let help = site.advise("If they are text, add quotes", words, &format!("\"{}\"", site.file.slice(words)));
        site.mistake(words, "these words have no quotes around them").help(help)
    } else if starts_statement && site.bracket().is_none() && site.is_mended_by(gap, ";") {
        site.mistake(stuck, "there are two statements on this line").help("Start a new line here.")
    } else if is_statement_keyword {
        return None;
    } else {
        let help = match site.word(0) {
            "if" | "elif" | "while" => "Add a comparison such as `==`, or join two conditions with `and` or `or`.",
            _ if site.stuck == 1 => "To set a variable, put `=` after its name.",
            _ => "Add an operator such as `+` or `*`, or a comma.",
        };
        site.mistake(pair, "something is missing between these two values").help(help)
    })
}

pub(super) fn missing_value(site: &Site) -> Option<Rejection> {
    let (before, stuck) = (site.word(site.before), site.word(site.stuck));
    let mistake = |index, message: String| site.mistake(site.span(index), message);
    let is_comparison = matches!(stuck, "==" | "!=" | "<" | ">" | "<=" | ">=");
    let is_end = matches!(site.kind(site.stuck), TokenKind::Newline | TokenKind::Close) || matches!(stuck, ":" | ",");
    Some(match before {
        "." => mistake(site.before, "a name must follow this dot".to_owned())
            .help("Add the name of a method or attribute, or remove the dot."),
        "and" | "or" if is_comparison => mistake(site.stuck, format!("`{stuck}` needs a value before it"))
            .help(format!("Each side of `{before}` is a whole comparison, as in `x > 1 {before} x < 5`.")),
        "," | "(" | "[" | "{" if stuck == "," => mistake(site.stuck, "there is no value before this comma".to_owned())
            .help("Add the value, or remove the comma."),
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
