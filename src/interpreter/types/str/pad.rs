//! The methods of `str` that add space around text, or take it away.

use std::iter::repeat_n;
use std::rc::Rc;

use super::part_of;
use super::unicode::is_space;
use crate::interpreter::prelude::*;

pub(super) const METHODS: &[Builtin] = &[
    builtin("str.center(self, width, fillchar=, /)", |vm, args| {
        pad(vm, args, |missing, width| missing / 2 + (missing & width & 1))
    }),
    builtin("str.expandtabs(self, /, tabsize=)", expandtabs),
    builtin("str.ljust(self, width, fillchar=, /)", |vm, args| pad(vm, args, |_, _| 0)),
    builtin("str.lstrip(self, chars=, /)", |_, args| strip(args, true, false)),
    builtin("str.removeprefix(self, prefix, /)", |_, args| {
        let text = args.str(0)?;
        Ok(part_of(text, text.strip_prefix(args.str(1)?.as_str()).unwrap_or(text)))
    }),
    builtin("str.removesuffix(self, suffix, /)", |_, args| {
        let text = args.str(0)?;
        Ok(part_of(text, text.strip_suffix(args.str(1)?.as_str()).unwrap_or(text)))
    }),
    builtin("str.rjust(self, width, fillchar=, /)", |vm, args| pad(vm, args, |missing, _| missing)),
    builtin("str.rstrip(self, chars=, /)", |_, args| strip(args, false, true)),
    builtin("str.strip(self, chars=, /)", |_, args| strip(args, true, true)),
    builtin("str.zfill(self, width, /)", zfill),
];

fn size(vm: &mut Vm, value: &Value) -> Result<usize> {
    Ok(to_size(vm.index(value)?))
}

/// `on_left` says how many of the missing characters go before the text, given their number and the width.
fn pad(vm: &mut Vm, args: &Args, on_left: impl Fn(usize, usize) -> usize) -> Result<Value> {
    let (text, width) = (args.str(0)?, size(vm, &args[1])?);
    let fill = match args.get(2).map(Value::base) {
        None => ' ',
        Some(Value::Str(fill)) => (fill.char_at(0).filter(|_| fill.char_count() == 1))
            .ok_or_else(|| type_error("The fill character must be exactly one character long"))?,
        Some(_) => {
            return Err(type_error(format!(
                "The fill character must be a unicode character, not {}",
                args[2].type_name()
            )));
        }
    };
    let missing = width.saturating_sub(text.char_count());
    vm.reserve(missing.saturating_mul(fill.len_utf8()).saturating_add(text.len()))?;
    let left = on_left(missing, width);
    if let (Some(ascii), true) = (text.as_ascii(), fill.is_ascii()) {
        return Ok(padded(ascii, fill as u8, left, missing));
    }
    Ok(repeat_n(fill, left).chain(text.chars()).chain(repeat_n(fill, missing - left)).collect::<String>().into())
}

#[inline(always)]
fn padded(ascii: &[u8], fill: u8, on_left: usize, missing: usize) -> Value {
    let letter_at = |at: usize| ascii.get(at.wrapping_sub(on_left)).map_or(fill, |&letter| letter);
    Value::Str(Str::of_ascii((0..ascii.len() + missing).map(letter_at)))
}

fn zfill(vm: &mut Vm, args: &Args) -> Result<Value> {
    let text = args.str(0)?;
    let missing = size(vm, &args[1])?.saturating_sub(text.char_count());
    vm.reserve(missing + text.len())?;
    let (sign, digits) = text.split_at(text.starts_with(['+', '-']).into());
    if let (Some(ascii), "") = (text.as_ascii(), sign) {
        return Ok(padded(ascii, b'0', missing, missing));
    }
    Ok([sign, &"0".repeat(missing), digits].concat().into())
}

fn expandtabs(vm: &mut Vm, args: &Args) -> Result<Value> {
    let text = args.str(0)?;
    let tab = args.get(1).map_or(Ok(8), |tab| size(vm, tab))?;
    vm.reserve(text.matches('\t').count().saturating_mul(tab).saturating_add(text.len()))?;
    let (mut out, mut column) = (String::new(), 0);
    for character in text.chars() {
        if character != '\t' {
            out.push(character);
            column = if matches!(character, '\n' | '\r') { 0 } else { column + 1 };
        } else if tab > 0 {
            out.extend(repeat_n(' ', tab - column % tab));
            column = 0;
        }
    }
    Ok(out.into())
}

fn strip(args: &Args, left: bool, right: bool) -> Result<Value> {
    let text = args.str(0)?;
    let wrong = || type_error(format!("{} arg must be None or str", args.builtin.name()));
    let Some(chosen) = args.some(1) else { return Ok(trim(text, left, right, is_space)) };
    let chosen = chosen.as_str().ok_or_else(wrong)?;
    if chosen.len() <= 64 {
        let goes = |character: char| match u8::try_from(character) {
            Ok(byte @ ..128) => memchr::memchr(byte, chosen.as_bytes()).is_some(),
            _ => chosen.contains(character),
        };
        return Ok(trim(text, left, right, goes));
    }
    // Sorting a long choice keeps this from being quadratic.
    let mut sorted: Vec<char> = chosen.chars().collect();
    sorted.sort_unstable();
    Ok(trim(text, left, right, |character| sorted.binary_search(&character).is_ok()))
}

fn trim(text: &Rc<Str>, left: bool, right: bool, goes: impl Fn(char) -> bool) -> Value {
    let kept = if left { text.trim_start_matches(&goes) } else { text.as_str() };
    part_of(text, if right { kept.trim_end_matches(goes) } else { kept })
}
