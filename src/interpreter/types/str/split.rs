//! The methods of `str` that take text apart, and `join`.

use super::search::{SHORT_TEXT, find, pieces, rfind};
use super::unicode::{is_line_break, is_space};
use crate::interpreter::prelude::*;

pub(super) const METHODS: &[Builtin] = &[
    builtin("str.join(self, iterable, /)", join),
    builtin("str.partition(self, sep, /)", |_, args| partition(args, find, 0)),
    builtin("str.rpartition(self, sep, /)", |_, args| partition(args, rfind, 2)),
    builtin("str.rsplit(self, /, sep=, maxsplit=)", rsplit),
    builtin("str.split(self, /, sep=, maxsplit=)", split),
    builtin("str.splitlines(self, /, keepends=)", splitlines),
];

fn join(vm: &mut Vm, args: &Args) -> Result<Value> {
    let separator = args.str(0)?;
    if let sequence @ (Value::List(_) | Value::Tuple(_)) = &args[1] {
        return sequence.peek_items(|items| join_items(vm, separator, items));
    }
    let items = Discarded(items_to_join(vm, &args[1])?);
    join_items(vm, separator, &items.0)
}

pub(crate) fn items_to_join(vm: &mut Vm, iterable: &Value) -> Result<Vec<Value>> {
    let mut items = Iter::Done;
    match vm.start(&mut items, iterable) {
        Err(error) if error.is_a(&exception::TYPE_ERROR) => Err(type_error("can only join an iterable")),
        started => started.and_then(|()| vm.drain(&mut items)),
    }
}

fn join_items(vm: &mut Vm, separator: &Str, items: &[Value]) -> Result<Value> {
    fn text(item: &Value) -> Option<&Str> {
        if let Value::Str(text) = item.base() { Some(text) } else { None }
    }
    let letter = |item: &Value| if let Value::Str(text) = item { text.as_letter() } else { None };
    if separator.is_empty() && items.iter().all(|item| letter(item).is_some()) {
        vm.reserve(items.len())?;
        return Ok(Value::Str(Str::of_ascii(items.iter().map(|item| letter(item).unwrap_or_default()))));
    }
    let mut size = separator.len().saturating_mul(items.len().saturating_sub(1));
    for (at, item) in items.iter().enumerate() {
        let wrong = || {
            type_error(format!("sequence item {at}: expected str instance, {} found", item.type_name()))
                .help("`join` needs strings. Convert each item with `str()`.")
        };
        size = size.saturating_add(text(item).ok_or_else(wrong)?.len());
    }
    vm.reserve(size)?;
    Ok(Value::Str(Str::join(separator, items.iter().filter_map(text), size)))
}

fn non_empty(separator: &str) -> Result<&str> {
    if separator.is_empty() { Err(value_error("empty separator")) } else { Ok(separator) }
}

/// Without the separator, the whole text is the part at `whole_at`.
fn partition(args: &Args, search: fn(&str, &str) -> Option<usize>, whole_at: usize) -> Result<Value> {
    let separator = args[1].as_str().ok_or_else(|| type_error(format!("must be str, not {}", args[1].type_name())))?;
    let (text, separator) = (args.str(0)?.as_str(), non_empty(separator)?);
    Ok(Value::Tuple(match search(text, separator) {
        Some(at) => Tuple::short([text[..at].into(), args[1].clone(), text[at + separator.len()..].into()]),
        None => Tuple::of(3, |at| if at == whole_at { args[0].clone() } else { "".into() }),
    }))
}

/// The text, the separator, and the most pieces to make.
fn split_arguments<'a>(vm: &mut Vm, args: &Args<'a>) -> Result<(&'a Str, Option<&'a str>, usize)> {
    let cuts = args.get(2).map_or(Ok(-1), |cuts| vm.index(cuts))?;
    let separator = match args.some(1).map(Value::base) {
        None => None,
        Some(Value::Str(separator)) => Some(non_empty(separator)?),
        Some(_) => return Err(type_error(format!("must be str or None, not {}", args[1].type_name()))),
    };
    Ok((args.str(0)?, separator, usize::try_from(cuts).map_or(usize::MAX, |cuts| cuts.saturating_add(1))))
}

fn gather<'a>(vm: &mut Vm, pieces: impl Iterator<Item = &'a str>) -> Result<Vec<Value>> {
    let mut items = Vec::new();
    for piece in pieces {
        vm.step()?;
        List::push_to(&mut items, Value::Str(vm.text(piece)));
    }
    Ok(items)
}

fn split(vm: &mut Vm, args: &Args) -> Result<Value> {
    let (text, separator, most) = split_arguments(vm, args)?;
    let items = match separator {
        Some(separator) if let (&[byte], usize::MAX) = (separator.as_bytes(), most) => {
            gather(vm, split_at(text, |other| other == byte))
        }
        Some(separator) if text.len() < SHORT_TEXT && most == usize::MAX => gather(vm, pieces(text, separator)),
        Some(separator) => gather(vm, text.splitn(most, separator)),
        None if text.is_ascii() && most == usize::MAX => {
            // The mask changes nothing, but shows the compiler that it is ASCII.
            gather(vm, split_at(text, |byte| is_space((byte & 127).into())).filter(|word| !word.is_empty()))
        }
        None => {
            gather(vm, words(text, most, |rest| rest.trim_start_matches(is_space), |rest| rest.split_once(is_space)))
        }
    };
    items.map(Value::list)
}

/// Pieces are short, so this plain loop beats the search that `str::split` sets up for each.
fn split_at(text: &str, is_separator: impl Fn(u8) -> bool) -> impl Iterator<Item = &str> {
    let mut start = 0;
    text.as_bytes().split(move |&byte| is_separator(byte)).map(move |piece| {
        let from = start;
        start += piece.len() + 1;
        &text[from..start - 1]
    })
}

fn rsplit(vm: &mut Vm, args: &Args) -> Result<Value> {
    let (text, separator, most) = split_arguments(vm, args)?;
    let mut items = match separator {
        Some(separator) => gather(vm, text.rsplitn(most, separator))?,
        None => gather(vm, words(text, most, |rest| rest.trim_end_matches(is_space), last_word))?,
    };
    items.reverse();
    Ok(Value::list(items))
}

fn last_word(text: &str) -> Option<(&str, &str)> {
    text.rsplit_once(is_space).map(|(rest, word)| (word, rest))
}

/// At most `most` pieces between runs of space. `cut` gives the next word and what is left.
fn words<'a>(
    mut rest: &'a str,
    most: usize,
    trim: impl Fn(&'a str) -> &'a str,
    cut: impl Fn(&'a str) -> Option<(&'a str, &'a str)>,
) -> impl Iterator<Item = &'a str> {
    (0..most).rev().map_while(move |cuts_left| {
        let trimmed = trim(rest);
        let word;
        (word, rest) = cut(trimmed).filter(|_| cuts_left > 0).unwrap_or((trimmed, ""));
        (!word.is_empty()).then_some(word)
    })
}

fn splitlines(vm: &mut Vm, args: &Args) -> Result<Value> {
    let keeps_ends = args.get(1).map_or(Ok(false), |keep| vm.truth(keep))?;
    let mut rest = args.str(0)?.as_str();
    let lines = std::iter::from_fn(|| {
        let printable = rest.bytes().take_while(|byte| (b' '..=b'~').contains(byte)).count();
        let first_break = rest[printable..].match_indices(is_line_break).next();
        let (end, next) = match first_break.map(|(at, line_break)| (printable + at, line_break)) {
            Some((at, _)) if rest[at..].starts_with("\r\n") => (at, at + 2),
            Some((at, line_break)) => (at, at + line_break.len()),
            None if rest.is_empty() => return None,
            None => (rest.len(), rest.len()),
        };
        let line = &rest[..if keeps_ends { next } else { end }];
        rest = &rest[next..];
        Some(line)
    });
    gather(vm, lines).map(Value::list)
}
