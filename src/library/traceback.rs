//! Exceptions in CPython's words, for the reports of `unittest` and `doctest`.

use std::rc::Rc;

use super::cause::{self, Link};
use crate::english::counted;
use crate::interpreter::prelude::*;
use crate::interpreter::types::exception::ExceptionState;

/// A run of equal calls is cut short after this many.
const MOST_REPEATS: usize = 3;

/// `str(exception)`, even if its `__str__` fails.
pub(super) fn message(vm: &mut Vm, exception: &Rc<Instance>) -> Result<String> {
    let value = Value::Instance(exception.clone());
    // A syntax error's own text repeats the place.
    let is_syntax_error = exception.class().derives_from(&exception::SYNTAX_ERROR);
    let shown = if is_syntax_error { vm.get_attribute(&value, "msg") } else { Ok(value) };
    match shown.and_then(|shown| vm.str(&shown)) {
        Err(error) if error.is_catchable() => Ok("<exception str() failed>".to_owned()),
        text => Ok(text?.to_string()),
    }
}

/// How a traceback ends: `ValueError: message`, with no newline.
pub(super) fn last_line(vm: &mut Vm, exception: &Rc<Instance>) -> Result<String> {
    let class = exception.class().full_name();
    let class = class.strip_prefix("__main__.").unwrap_or(&class);
    let message = message(vm, exception)?;
    Ok(if message.is_empty() { class.to_owned() } else { format!("{class}: {message}") })
}

/// The last line, then a line for each note that `add_note` gave the exception.
pub(super) fn ending(vm: &mut Vm, exception: &Rc<Instance>) -> Result<String> {
    let mut text = last_line(vm, exception)? + "\n";
    if let Some(Value::List(notes)) = exception.field(&vm.shapes, "__notes__") {
        for note in notes.items().iter().filter_map(Value::as_str) {
            vm.reserve(note.len())?;
            text.extend([note, "\n"]);
        }
    }
    Ok(text)
}

/// The whole traceback, after those of the exceptions that led to it.
pub(super) fn format(vm: &mut Vm, exception: &Rc<Instance>) -> Result<String> {
    let mut chain = vec![(exception.clone(), "")];
    for (link, earlier) in cause::chain(exception) {
        if chain.iter().any(|(seen, _)| Rc::ptr_eq(seen, &earlier)) {
            break;
        }
        vm.step()?;
        chain.push((earlier, joining_words(link)));
    }
    let mut text = String::new();
    for (exception, link) in chain.iter().rev() {
        text += &format!("{}{}{link}", calls(vm, exception)?, ending(vm, exception)?);
    }
    Ok(text)
}

fn joining_words(link: Link) -> &'static str {
    match link {
        Link::Cause => "\nThe above exception was the direct cause of the following exception:\n\n",
        Link::Context => "\nDuring handling of the above exception, another exception occurred:\n\n",
    }
}

fn calls(vm: &mut Vm, exception: &Instance) -> Result<String> {
    let sites =
        exception.payload::<ExceptionState>().and_then(|state| state.origin(|origin| Some(origin.calls.clone())));
    let mut frames = Vec::new();
    for site in sites.unwrap_or_default().iter().rev() {
        vm.step()?;
        frames.push(frame(site));
    }
    let mut text = String::from(if frames.is_empty() { "" } else { "Traceback (most recent call last):\n" });
    for run in frames.chunk_by(String::eq) {
        text.extend(run.iter().take(MOST_REPEATS).map(String::as_str));
        match run.len().saturating_sub(MOST_REPEATS) {
            0 => {}
            more => text += &format!("  [Previous line repeated {}]\n", counted(more, "more time")),
        }
    }
    Ok(text)
}

fn frame(site: &CallSite) -> String {
    let (file, line) = (&site.routine.file, site.location().line());
    let source = file.line_text(line).trim();
    format!("  File \"{}\", line {line}, in {}\n    {source}\n", file.name(), site.routine.name)
}
