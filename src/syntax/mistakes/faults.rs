//! Words for what the scanner and the layout pass found.

use std::sync::Arc;

use super::{brackets, characters, indentation, quotes};
use crate::source::{Location, SourceFile};
use crate::syntax::Rejection;
use crate::syntax::fault::{Excess, Fault, FaultKind};
use crate::syntax::layout::Layout;
use crate::syntax::rejection::RejectionKind;

pub(super) fn explain(file: &Arc<SourceFile>, layout: &Layout, fault: Fault) -> Rejection {
    let place = Location::new(file, fault.span);
    let written = file.slice(fault.span);
    match fault.kind {
        FaultKind::Character(character) => characters::explain(place, character),
        FaultKind::Continuation => {
            Rejection::syntax(place, "outside a string, a `\\` must be the last thing on its line")
                .python("unexpected character after line continuation character")
                .help("To divide, use `/`. An escape such as `\\n` belongs inside quotes.")
        }
        FaultKind::ContinuedEnd => Rejection::syntax(place, "the file ends after a `\\` that promises another line")
            .python("unexpected EOF while parsing")
            .help("Remove the `\\`."),
        FaultKind::Number { base } => bad_number(place, written, base),
        FaultKind::LeadingZero => Rejection::syntax(place, "a whole number cannot start with `0`")
            .python("leading zeros in decimal integer literals are not permitted; use an 0o prefix for octal integers")
            .help(format!("Write `{}`, or put it in quotes if it is text.", written.trim_start_matches(['0', '_']))),
        FaultKind::UnclosedString { triple, formatted, end } => quotes::unclosed(place, layout, triple, formatted, end),
        FaultKind::UnclosedField => Rejection::syntax(place, "this `{` in an f-string was never closed")
            .python("f-string: expecting '}'")
            .help("Add a `}` after the value. To print a brace, write `{{`."),
        FaultKind::BrokenSpec => Rejection::unsupported(place, "a line break in an f-string's format is not supported")
            .help("Put the `}` on the same line as the `:`."),
        FaultKind::LoneBrace => Rejection::syntax(place, "this `}` in an f-string has no `{`")
            .python("f-string: single '}' is not allowed")
            .help("Add a `{` before the value. To print a brace, write `}}`."),
        FaultKind::LambdaInField => Rejection::syntax(place, "a `lambda` in an f-string needs brackets around it")
            .python("f-string: lambda expressions are not allowed without parentheses")
            .help("Write `{(lambda ...)}`."),
        FaultKind::UnclosedBracket => brackets::unclosed(place),
        FaultKind::UnopenedBracket => brackets::unopened(place),
        FaultKind::WrongBracket { opener } => brackets::mismatched(place, opener),
        FaultKind::MixedTabs { above } => indentation::mixed(place, above),
        FaultKind::UnevenDedent { outer, inner } => indentation::uneven(place, outer, inner),
        FaultKind::Excess(excess) => too_much(place, excess),
    }
}

fn bad_number(place: Location, written: &str, base: &str) -> Rejection {
    let (digits, letters) = written.split_at(written.find(char::is_alphabetic).unwrap_or(written.len()));
    let follows_name = place.file.text()[..place.span.start as usize]
        .ends_with(|last: char| last.is_alphanumeric() || last == ')' || last == ']');
    let help = match letters {
        "f" if follows_name && digits.starts_with('.') => {
            format!("In an f-string, a `:` comes before the format: `{{value:{written}}}`.")
        }
        _ if base != "decimal" => format!("Check that every digit is a {base} one."),
        "" => "An `_` in a number must stand between two digits.".to_owned(),
        "f" | "F" | "d" | "D" | "l" | "L" => format!("Python's numbers have no letter after them. Write `{digits}`."),
        _ => "A name cannot start with a digit, and text needs quotes. To multiply, use `*`.".to_owned(),
    };
    Rejection::syntax(place, format!("`{written}` is neither a number nor a name"))
        .python(format!("invalid {base} literal"))
        .help(help)
}

fn too_much(place: Location, excess: Excess) -> Rejection {
    let limit = excess.limit();
    let split_file = "Split it into several files, and keep data in files that the program reads.";
    let split_line = "Split it into steps, and keep each result in a variable.";
    match excess {
        Excess::Bytes => {
            Rejection::unsupported(place, format!("a program file over {} MiB is not supported", limit >> 20))
                .help(split_file)
        }
        Excess::Tokens => {
            let message = format!("a program file of more than {limit} words and symbols is not supported");
            Rejection::unsupported(place, message).help(split_file)
        }
        Excess::Brackets => Rejection::syntax(place, format!("brackets are nested more than {limit} deep"))
            .python("too many nested parentheses")
            .help(split_line),
        Excess::Operators => {
            Rejection::syntax(place, format!("this expression is nested more than {limit} steps deep"))
                .python("too many nested expressions")
                .help(split_line)
        }
        Excess::Blocks => {
            Rejection::new(RejectionKind::Indentation, place, format!("blocks are nested more than {limit} deep"))
                .python("too many levels of indentation")
                .help("Move the inner blocks to a function.")
        }
    }
}
