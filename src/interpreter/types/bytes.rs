//! The class `bytes`, with the methods that are commonly taught.

use memchr::memmem;

use super::str::codec::Codec;
use super::str::search::{or_minus_one, window};
use crate::interpreter::format::hex_digit;
use crate::interpreter::prelude::*;

pub(crate) static BYTES: NativeType = NativeType {
    name: "bytes",
    construct: Some(builtin("bytes(source=, encoding=, errors=)", construct)),
    methods: &[METHODS, super::protocol::SEQUENCE, super::protocol::VALUE, super::protocol::JOINING],
    lacks: "__buffer__ __bytes__ __getnewargs__ __mod__ __rmod__ capitalize center expandtabs \
            islower istitle isupper ljust maketrans partition removeprefix removesuffix rfind rindex rjust rpartition \
            rsplit splitlines swapcase title translate zfill",
    ..NativeType::SEALED
};

const METHODS: &[Builtin] = &[
    builtin("bytes.count(self, sub, start=, end=, /)", |vm, args| {
        let count = search(vm, args, |_, bytes, wanted| Some(memmem::find_iter(bytes, wanted).count()))?;
        Ok(count.unwrap_or(0).into())
    }),
    builtin("bytes.decode(self, /, encoding=, errors=)", |vm, args| {
        Ok(Value::Str(Str::new(Codec::from_arguments(args, 1)?.decode(vm, receiver(args)?)?)))
    }),
    builtin("bytes.endswith(self, suffix, start=, end=, /)", |vm, args| has_affix(vm, args, <[u8]>::ends_with)),
    builtin("bytes.find(self, sub, start=, end=, /)", |vm, args| find(vm, args).map(or_minus_one)),
    builtin("bytes.fromhex(cls, string, /)", fromhex),
    builtin("bytes.hex(self, /, sep=, bytes_per_sep=)", hex),
    builtin("bytes.index(self, sub, start=, end=, /)", |vm, args| {
        find(vm, args)?.map(Value::from).ok_or_else(|| value_error("subsection not found"))
    }),
    builtin("bytes.isalnum(self, /)", |_, args| all(args, u8::is_ascii_alphanumeric)),
    builtin("bytes.isalpha(self, /)", |_, args| all(args, u8::is_ascii_alphabetic)),
    builtin("bytes.isascii(self, /)", |_, args| Ok(receiver(args)?.is_ascii().into())),
    builtin("bytes.isdigit(self, /)", |_, args| all(args, u8::is_ascii_digit)),
    builtin("bytes.isspace(self, /)", |_, args| all(args, is_space)),
    builtin("bytes.join(self, iterable_of_bytes, /)", join),
    builtin("bytes.lower(self, /)", |_, args| Ok(Value::bytes(receiver(args)?.to_ascii_lowercase()))),
    builtin("bytes.lstrip(self, bytes=, /)", |_, args| strip(args, true, false)),
    builtin("bytes.replace(self, old, new, count=, /)", replace),
    builtin("bytes.rstrip(self, bytes=, /)", |_, args| strip(args, false, true)),
    builtin("bytes.split(self, /, sep=, maxsplit=)", split),
    builtin("bytes.startswith(self, prefix, start=, end=, /)", |vm, args| has_affix(vm, args, <[u8]>::starts_with)),
    builtin("bytes.strip(self, bytes=, /)", |_, args| strip(args, true, true)),
    builtin("bytes.upper(self, /)", |_, args| Ok(Value::bytes(receiver(args)?.to_ascii_uppercase()))),
];

fn construct(vm: &mut Vm, args: &Args) -> Result<Value> {
    let codec = Codec::from_arguments(args, 1)?;
    let source = match (args.get(0), args.get(1), args.get(2)) {
        (Some(source), Some(_), _) if let Value::Str(text) = source.base() => {
            return Ok(Value::bytes(codec.encode(vm, text)?));
        }
        (Some(source), ..) if source.as_str().is_some() => {
            return Err(type_error("string argument without an encoding"));
        }
        (_, Some(_), _) => return Err(type_error("encoding without a string argument")),
        (_, _, Some(_)) => return Err(type_error("errors without a string argument")),
        (None, ..) => return Ok(Value::bytes(Vec::new())),
        (Some(source @ Value::Bytes(_)), ..) => return Ok(source.clone()),
        (Some(source), ..) => source,
    };
    if vm.try_integer(source)?.is_some() {
        let count = to_count(vm.index(source)?).ok_or_else(|| value_error("negative count"))?;
        vm.reserve(count)?;
        return Ok(Value::bytes(vec![0; count]));
    }
    bytes_of(vm, source).map(Value::bytes)
}

/// The contents of `bytes`, of an object with `__bytes__`, or of an iterable of small numbers.
pub(super) fn bytes_of(vm: &mut Vm, source: &Value) -> Result<Vec<u8>> {
    let cannot = || type_error(format!("cannot convert '{}' object to bytes", source.type_name()));
    match (vm.call_special(source, Special::Bytes, &[])?.as_ref(), source) {
        (Some(Value::Bytes(bytes)), _) | (None, Value::Bytes(bytes)) => return Ok(bytes.to_vec()),
        (Some(other), _) => {
            return Err(type_error(format!("__bytes__ returned non-bytes (type {})", other.type_name())));
        }
        (None, Value::Str(_)) => return Err(cannot()),
        (None, _) => {}
    }
    let mut items =
        vm.iterate(source).map_err(|error| if error.is_a(&exception::TYPE_ERROR) { cannot() } else { error })?;
    let mut bytes = Vec::with_capacity(source.peek_items(<[Value]>::len));
    while let Some(item) = vm.feed(&mut items, |item| match item {
        Value::Int(byte @ 0..256) => {
            bytes.push(byte as u8);
            std::mem::forget(item);
            None
        }
        other => Some(other),
    })? {
        bytes.push(to_byte(&vm.integer(&item)?).ok_or_else(|| value_error("bytes must be in range(0, 256)"))?);
    }
    Ok(bytes)
}

fn to_byte(int: &Value) -> Option<u8> {
    int.as_int()?.try_into().ok()
}

fn receiver<'a>(args: &Args<'a>) -> Result<&'a [u8]> {
    if let Some(Value::Bytes(bytes)) = args.get(0) { Ok(bytes) } else { Err(args.wrong_receiver()) }
}

pub(crate) fn bytes_like(value: &Value) -> Result<&[u8]> {
    let Value::Bytes(bytes) = value else {
        return Err(type_error(format!("a bytes-like object is required, not '{}'", value.type_name())));
    };
    Ok(bytes)
}

fn is_space(byte: &u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

fn all(args: &Args, test: fn(&u8) -> bool) -> Result<Value> {
    let bytes = receiver(args)?;
    Ok((!bytes.is_empty() && bytes.iter().all(test)).into())
}

/// `look` gets the start of the stretch to search, the stretch, and what is wanted.
fn search(vm: &mut Vm, args: &Args, look: fn(usize, &[u8], &[u8]) -> Option<usize>) -> Result<Option<usize>> {
    let bytes = receiver(args)?;
    let window = window(vm, args, bytes.len())?;
    let wanted: &[u8] = match &args[1] {
        Value::Bytes(wanted) => wanted,
        int if int.is_int() => &[to_byte(int).ok_or_else(|| value_error("byte must be in range(0, 256)"))?],
        other => {
            let given = other.type_name();
            return Err(type_error(format!("argument should be integer or bytes-like object, not '{given}'")));
        }
    };
    Ok(window.and_then(|window| look(window.start, &bytes[window], wanted)))
}

/// Preparing a general search takes longer than most searches for one byte do.
#[inline(always)]
fn position(bytes: &[u8], wanted: &[u8]) -> Option<usize> {
    if let &[byte] = wanted { memchr::memchr(byte, bytes) } else { memmem::find(bytes, wanted) }
}

fn find(vm: &mut Vm, args: &Args) -> Result<Option<usize>> {
    search(vm, args, |start, bytes, wanted| position(bytes, wanted).map(|at| start + at))
}

fn has_affix(vm: &mut Vm, args: &Args, test: fn(&[u8], &[u8]) -> bool) -> Result<Value> {
    let bytes = receiver(args)?;
    let searched = window(vm, args, bytes.len())?.map(|window| &bytes[window]);
    let choices: &[Value] = match args[1].base() {
        Value::Tuple(choices) => choices,
        one @ Value::Bytes(_) => std::slice::from_ref(one),
        other => {
            let (name, given) = (args.builtin.name(), other.type_name());
            return Err(type_error(format!("{name} first arg must be bytes or a tuple of bytes, not {given}")));
        }
    };
    for choice in choices {
        vm.step()?;
        let affix = bytes_like(choice)?;
        if searched.is_some_and(|searched| test(searched, affix)) {
            return Ok(Value::True);
        }
    }
    Ok(Value::False)
}

fn strip(args: &Args, left: bool, right: bool) -> Result<Value> {
    let bytes = receiver(args)?;
    let chosen = args.some(1).map(bytes_like).transpose()?.map(|chosen| {
        let mut goes = [false; 256];
        chosen.iter().for_each(|&byte| goes[usize::from(byte)] = true);
        goes
    });
    let goes = |byte: &u8| chosen.as_ref().map_or_else(|| is_space(byte), |goes| goes[usize::from(*byte)]);
    let start = bytes.iter().take_while(|byte| left && goes(byte)).count();
    let cut = bytes[start..].iter().rev().take_while(|byte| right && goes(byte)).count();
    if start + cut == 0 {
        return Ok(args[0].clone());
    }
    Ok(Value::bytes(bytes[start..bytes.len() - cut].to_vec()))
}

/// An optional count, where a negative one means no limit.
fn most(vm: &mut Vm, count: Option<&Value>) -> Result<usize> {
    Ok(count.map_or(Ok(-1), |count| vm.index(count))?.try_into().unwrap_or(usize::MAX))
}

fn replace(vm: &mut Vm, args: &Args) -> Result<Value> {
    let (bytes, old, new) = (receiver(args)?, bytes_like(&args[1])?, bytes_like(&args[2])?);
    if let (&[old], &[new], None) = (old, new, args.get(3)) {
        vm.reserve(bytes.len())?;
        return Ok(Value::bytes(bytes.iter().map(|&byte| if byte == old { new } else { byte }).collect()));
    }
    let (mut out, mut copied) = (Vec::with_capacity(bytes.len()), 0);
    for at in memmem::find_iter(bytes, old).take(most(vm, args.get(3))?) {
        vm.reserve(out.len() + new.len())?;
        out.extend(&bytes[copied..at]);
        out.extend(new);
        copied = at + old.len();
    }
    out.extend(&bytes[copied..]);
    Ok(Value::bytes(out))
}

fn split(vm: &mut Vm, args: &Args) -> Result<Value> {
    let (mut rest, most) = (receiver(args)?, most(vm, args.get(2))?);
    let separator = args.some(1).map(bytes_like).transpose()?;
    if separator.is_some_and(<[u8]>::is_empty) {
        return Err(value_error("empty separator"));
    }
    let mut pieces = Vec::new();
    loop {
        vm.step()?;
        let cut = if let Some(separator) = separator {
            position(rest, separator)
        } else {
            rest = &rest[rest.iter().take_while(|byte| is_space(byte)).count()..];
            rest.iter().position(is_space)
        };
        let Some(at) = cut.filter(|_| pieces.len() < most) else { break };
        pieces.push(Value::bytes(rest[..at].to_vec()));
        rest = &rest[at + separator.map_or(1, <[u8]>::len)..];
    }
    if separator.is_some() || !rest.is_empty() {
        pieces.push(Value::bytes(rest.to_vec()));
    }
    Ok(Value::list(pieces))
}

fn join(vm: &mut Vm, args: &Args) -> Result<Value> {
    let (separator, items) = (receiver(args)?, Discarded(super::str::items_to_join(vm, &args[1])?));
    let (mut parts, mut size) = (Vec::with_capacity(items.0.len()), 0_usize);
    for (at, item) in items.0.iter().enumerate() {
        let Value::Bytes(bytes) = item else {
            let given = item.type_name();
            return Err(type_error(format!("sequence item {at}: expected a bytes-like object, {given} found")));
        };
        size = size.saturating_add(separator.len() + bytes.len());
        parts.push(&bytes[..]);
    }
    vm.reserve(size).map(|()| Value::bytes(parts.join(separator)))
}

fn hex(vm: &mut Vm, args: &Args) -> Result<Value> {
    let bytes = receiver(args)?;
    let group = args.get(2).map_or(Ok(1), |group| vm.index(group))?;
    let separator = match args.get(1) {
        None => None,
        Some(given) if vm.length(given)? != 1 => return Err(value_error("sep must be length 1.")),
        Some(Value::Str(text)) => text.char_at(0),
        Some(Value::Bytes(bytes)) => Some(bytes[0].into()),
        Some(_) => return Err(type_error("sep must be str or bytes.")),
    };
    if separator.is_some_and(|separator| !separator.is_ascii()) {
        return Err(value_error("sep must be ASCII."));
    }
    vm.reserve(bytes.len() * 3)?;
    let pairs = bytes.iter().map(|&byte| [byte >> 4, byte].map(hex_digit));
    let Some(separator) = separator else {
        return Ok(String::from_utf8(Vec::from_iter(pairs).into_flattened()).unwrap_or_default().into());
    };
    let mut out = String::new();
    for (at, pair) in pairs.enumerate() {
        // A positive size counts its groups from the right.
        let counted = if group > 0 { bytes.len() - at } else { at };
        if at > 0 && counted.is_multiple_of(to_size(group.unsigned_abs())) {
            out.push(separator);
        }
        out.extend(pair.map(char::from));
    }
    Ok(out.into())
}

fn fromhex(_: &mut Vm, args: &Args) -> Result<Value> {
    let text = args.str(1)?;
    let wrong = |at: usize| value_error(format!("non-hexadecimal number found in fromhex() arg at position {at}"));
    if let Some(at) = text.bytes().position(|byte| !byte.is_ascii()) {
        return Err(wrong(at));
    }
    let ascii = text.as_bytes();
    let digit = |at: usize| ascii.get(at).and_then(|&digit| char::from(digit).to_digit(16)).ok_or_else(|| wrong(at));
    let (mut out, mut at) = (Vec::new(), 0);
    while let Some(byte) = ascii.get(at) {
        if !is_space(byte) {
            out.push((digit(at)? * 16 + digit(at + 1)?) as u8);
            at += 1;
        }
        at += 1;
    }
    Ok(Value::bytes(out))
}
