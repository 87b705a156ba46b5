//! The methods of `str` that put one piece of text in the place of another.

use memchr::memmem::Finder;

use super::search::{SHORT_TEXT, find, occurrences};
use crate::interpreter::prelude::*;

pub(super) const METHODS: &[Builtin] = &[
    builtin("str.maketrans(x, y=, z=, /)", maketrans),
    builtin("str.replace(self, old, new, /, count=)", replace),
    builtin("str.translate(self, table, /)", translate),
];

fn replace(vm: &mut Vm, args: &Args) -> Result<Value> {
    match args.values {
        [Value::Str(text), Value::Str(old), Value::Str(_)] if text.position_at_a_glance(old) == Some(None) => {
            Ok(Value::Str(text.clone()))
        }
        _ => replace_generally(vm, args),
    }
}

#[inline(never)]
fn replace_generally(vm: &mut Vm, args: &Args) -> Result<Value> {
    let (text, old, new) = (args.str(0)?, args.str(1)?.as_str(), args.str(2)?.as_str());
    let most = args.get(3).map_or(Ok(-1), |most| vm.index(most))?;
    // Preparing a search takes longer than most searches do, so it is done once.
    let finder = (old.len() > 1 && text.len() >= SHORT_TEXT).then(|| Finder::new(old));
    let limit = most.try_into().unwrap_or(usize::MAX);
    let count = match &finder {
        Some(finder) => finder.find_iter(text.as_bytes()).take(limit).count(),
        None => occurrences(text, old).min(limit),
    };
    if count == 0 {
        return Ok(Value::Str(text.clone()));
    }
    let size = count.saturating_mul(new.len()).saturating_add(text.len() - count * old.len());
    vm.reserve(size)?;
    if old.is_empty() {
        return Ok(text.replacen(old, new, count).into());
    } else if let (1, 1, ..0) = (old.len(), new.len(), most) {
        // The standard library swaps single bytes with vector instructions.
        return Ok(text.replace(old, new).into());
    }
    let (mut out, mut rest) = (String::with_capacity(size), text.as_str());
    for _ in 0..count {
        let found = finder.as_ref().map_or_else(|| find(rest, old), |finder| finder.find(rest.as_bytes()));
        let Some(at) = found else { break };
        out.push_str(&rest[..at]);
        out.push_str(new);
        rest = &rest[at + old.len()..];
    }
    Ok((out + rest).into())
}

fn code(character: char) -> Value {
    Value::Int(u32::from(character).into())
}

fn maketrans(vm: &mut Vm, args: &Args) -> Result<Value> {
    if args.get(1).is_none() {
        return table_from_dict(vm, &args[0]);
    }
    let to = args.str(1)?;
    let deleted = if args.get(2).is_some() { args.str(2)?.as_str() } else { "" };
    let Value::Str(from) = args[0].base() else {
        return Err(type_error("first maketrans argument must be a string if there is a second argument"));
    };
    if from.char_count() != to.char_count() {
        return Err(value_error("the first two maketrans arguments must have equal length"));
    }
    let table = Dict::new();
    for (key, value) in from.chars().zip(to.chars().map(code)).chain(deleted.chars().map(|key| (key, Value::None))) {
        vm.step()?;
        table.set(vm, code(key), value)?;
    }
    Ok(Value::Dict(table))
}

fn table_from_dict(vm: &mut Vm, source: &Value) -> Result<Value> {
    let source = match source {
        Value::Dict(source) => source,
        _ => return Err(type_error("if you give only one argument to maketrans it must be a dict")),
    };
    let table = Dict::new();
    for (key, value) in source.entries() {
        let key = match key.base() {
            Value::Str(text) => (text.char_at(0).filter(|_| text.char_count() == 1).map(code))
                .ok_or_else(|| value_error("string keys in translate table must be of length 1"))?,
            _ if key.is_int() => key,
            _ => return Err(type_error("keys in translate table must be strings or integers")),
        };
        table.set(vm, key, value)?;
    }
    Ok(Value::Dict(table))
}

fn translate(vm: &mut Vm, args: &Args) -> Result<Value> {
    let text = args.str(0)?;
    vm.reserve(text.len())?;
    const UNKNOWN: u8 = 128;
    const DELETED: u8 = 129;
    // CPython too asks only once what an ASCII character becomes.
    let (mut out, mut known, mut rest) = (Vec::with_capacity(text.len()), [UNKNOWN; 256], text.as_str());
    let push = |out: &mut Vec<u8>, character: char| out.extend(character.encode_utf8(&mut [0; 4]).bytes());
    loop {
        let passed = rest.bytes().position(|byte| known[usize::from(byte)] >= UNKNOWN).unwrap_or(rest.len());
        out.extend(rest.as_bytes()[..passed].iter().map(|&byte| known[usize::from(byte)]));
        let Some(character) = rest[passed..].chars().next() else { break };
        rest = &rest[passed + character.len_utf8()..];
        if known.get(character as usize) == Some(&DELETED) {
            continue;
        }
        vm.step()?;
        let before = out.len();
        match look_up(vm, &args[1], character)?.as_ref().map(Value::base) {
            None => push(&mut out, character),
            Some(Value::None) => {}
            Some(Value::Str(text)) => {
                vm.reserve(out.len() + text.len())?;
                out.extend_from_slice(text.as_bytes());
            }
            Some(int) if int.is_int() => {
                let code = int.as_int().filter(|code| (0..0x11_0000).contains(code));
                let code = code.ok_or_else(|| value_error("character mapping must be in range(0x110000)"))?;
                push(
                    &mut out,
                    char::from_u32(code as u32).ok_or_else(|| unsupported("A string with a surrogate code point"))?,
                );
            }
            Some(_) => return Err(type_error("character mapping must return integer, None or str")),
        }
        if matches!(args[1], Value::Dict(_)) && character.is_ascii() {
            known[character as usize] = match out[before..] {
                [] => DELETED,
                [letter] => letter,
                _ => UNKNOWN,
            };
        }
    }
    Ok(String::from_utf8(out).expect("it has only whole characters").into())
}

fn look_up(vm: &mut Vm, table: &Value, character: char) -> Result<Option<Value>> {
    match table {
        Value::Dict(table) => table.get(vm, &code(character)),
        _ => match vm.get_item(table, &code(character)) {
            Err(error) if error.is_a(&exception::LOOKUP_ERROR) => Ok(None),
            found => found.map(Some),
        },
    }
}
