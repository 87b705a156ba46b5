//! Reads one value from JSON.

use compact_str::CompactString;
use rustc_hash::FxHashMap;

use super::ESCAPES;
use crate::interpreter::prelude::*;
use crate::interpreter::types::int::INT;

const NO_VALUE: &str = "Expecting value";

struct Decoder<'a> {
    /// The `JSONDecoder`.
    settings: &'a Value,
    error_class: &'a Value,
    document: &'a Value,
    text: &'a str,
    rest: &'a str,
    is_strict: bool,
    parse_int: Value,
    parse_float: Value,
    /// By their spelling. Most documents repeat a few, and sharing those saves memory.
    keys: FxHashMap<&'a str, Value>,
}

/// Gives the value, and the index after it.
pub(super) fn decode(vm: &mut Vm, args: &Args) -> Result<Value> {
    let (text, start) = (args.str(1)?, vm.index(&args[2])?);
    let start = usize::try_from(start).map_err(|_| value_error("idx cannot be negative"))?;
    let is_strict = vm.get_attribute(&args[0], "strict").and_then(|strict| vm.truth(&strict))?;
    let rest = &text[text.byte_offset(start)..];
    let (parse_int, parse_float) =
        (vm.get_attribute(&args[0], "parse_int")?, vm.get_attribute(&args[0], "parse_float")?);
    let (settings, document, error_class) = (&args[0], &args[1], &args[3]);
    let mut decoder = Decoder {
        settings,
        error_class,
        document,
        text,
        rest,
        is_strict,
        parse_int,
        parse_float,
        keys: FxHashMap::default(),
    };
    let value = decoder.value(vm)?;
    Ok(Value::pair(value, (start + rest[..rest.len() - decoder.rest.len()].chars().count()).into()))
}

impl<'a> Decoder<'a> {
    /// `from` is the text from the mistake on.
    fn fail<T>(&self, vm: &mut Vm, message: &str, from: &str) -> Result<T> {
        let index = self.text[..self.text.len() - from.len()].chars().count();
        match vm.call(self.error_class, &[message.into(), self.document.clone(), index.into()])? {
            Value::Instance(raised) => {
                // CPython's scanner reports this one as a `StopIteration`, which is then replaced.
                if let Some(state) = raised.payload::<exception::ExceptionState>().filter(|_| message == NO_VALUE) {
                    let stop = exception::instantiate(vm.class(&exception::STOP_ITERATION), vec![index.into()]);
                    state.context.replace(Value::Instance(stop));
                    state.set_cause(Value::None);
                }
                Err(self.with_help(Error::raise(raised), from))
            }
            _ => Err(value_error(message)),
        }
    }

    fn with_help(&self, error: Error, from: &str) -> Error {
        let help = if self.text.trim_start().is_empty() {
            "The text is empty. A file gives no text if it is empty, or if it has been read already."
        } else if from.starts_with('\'') {
            "JSON puts text in double quotes. To turn a value into JSON, use `json.dumps`, not `str`."
        } else if ["True", "False", "None"].iter().any(|word| from.starts_with(word)) {
            "JSON writes `true`, `false` and `null`. To turn a value into JSON, use `json.dumps`, not `str`."
        } else if from.len() == self.text.len() && (from.ends_with(".json") || from.ends_with(".txt")) {
            "This is a file's name, not its text. Open the file, and use `json.load(file)`."
        } else {
            return error;
        };
        error.help(help)
    }

    #[inline(always)]
    fn accept(&mut self, start: &str) -> bool {
        self.rest.strip_prefix(start).map(|rest| self.rest = rest).is_some()
    }

    fn skip_blanks(&mut self) {
        self.rest = self.rest.trim_start_matches([' ', '\t', '\n', '\r']);
    }

    /// Passes a value through one of the decoder's functions, unless that is `None`.
    fn hook(&self, vm: &mut Vm, name: &str, value: impl Into<Value>) -> Result<Value> {
        match vm.get_attribute(self.settings, name)? {
            Value::None => Ok(value.into()),
            function => vm.call(&function, &[value.into()]),
        }
    }

    fn value(&mut self, vm: &mut Vm) -> Result<Value> {
        vm.step()?;
        if self.rest.starts_with('"') {
            self.string(vm)
        } else if self.accept("[") {
            vm.nested("while decoding a JSON array from a unicode string", |vm| {
                self.members(vm, ']', "array", Self::value).map(Value::list)
            })
        } else if self.accept("{") {
            vm.nested("while decoding a JSON object from a unicode string", |vm| self.object(vm))
        } else if self.rest.starts_with(|next: char| next.is_ascii_digit()) {
            self.number(vm)
        } else if let Some(word) = ["null", "true", "false"].into_iter().find(|word| self.accept(word)) {
            Ok((word != "null").then_some(word == "true").into())
        } else if let Some(word) = ["NaN", "Infinity", "-Infinity"].into_iter().find(|word| self.accept(word)) {
            self.hook(vm, "parse_constant", word)
        } else {
            self.number(vm)
        }
    }

    /// Passes over `lead` bytes and the digits after them, if there are any.
    fn digits_after(&mut self, lead: usize) -> bool {
        let count = self.rest.bytes().skip(lead).take_while(u8::is_ascii_digit).count();
        (count > 0).then(|| self.rest = &self.rest[lead + count..]).is_some()
    }

    fn number(&mut self, vm: &mut Vm) -> Result<Value> {
        let start = self.rest;
        if !(self.accept("0") || self.accept("-0") || self.digits_after(usize::from(start.starts_with('-')))) {
            return self.fail(vm, NO_VALUE, start);
        }
        let has_fraction = self.rest.starts_with('.') && self.digits_after(1);
        let has_exponent = match self.rest.as_bytes() {
            [b'e' | b'E', b'+' | b'-', ..] => self.digits_after(2),
            [b'e' | b'E', ..] => self.digits_after(1),
            _ => false,
        };
        let parse = if has_fraction || has_exponent { &self.parse_float } else { &self.parse_int };
        let written = &start[..start.len() - self.rest.len()];
        match parse {
            Value::Class(class)
                if class.is(&INT)
                    && let Ok(int) = written.parse() =>
            {
                Ok(Value::Int(int))
            }
            _ => vm.call(parse, &[written.into()]),
        }
    }

    fn members<T>(
        &mut self,
        vm: &mut Vm,
        closer: char,
        noun: &str,
        member: fn(&mut Self, &mut Vm) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut members = Vec::new();
        loop {
            self.skip_blanks();
            let comma = self.rest;
            if let Some(rest) = self.rest.strip_prefix(closer) {
                self.rest = rest;
                members.shrink_to_fit();
                return Ok(members);
            } else if !members.is_empty() && !self.accept(",") {
                return self.fail(vm, "Expecting ',' delimiter", comma);
            }
            self.skip_blanks();
            if self.rest.starts_with(closer) {
                return self.fail(vm, &format!("Illegal trailing comma before end of {noun}"), comma);
            }
            members.push(member(self, vm)?);
        }
    }

    fn entry(&mut self, vm: &mut Vm) -> Result<(Value, Value)> {
        if !self.rest.starts_with('"') {
            return self.fail(vm, "Expecting property name enclosed in double quotes", self.rest);
        }
        const MOST_KEPT: usize = 1000;
        let (start, key) = (self.rest, self.string(vm)?);
        if self.keys.len() >= MOST_KEPT {
            self.keys.clear();
        }
        let key = self.keys.entry(&start[..start.len() - self.rest.len()]).or_insert(key).clone();
        self.skip_blanks();
        if !self.accept(":") {
            return self.fail(vm, "Expecting ':' delimiter", self.rest);
        }
        self.skip_blanks();
        Ok((key, self.value(vm)?))
    }

    fn object(&mut self, vm: &mut Vm) -> Result<Value> {
        let mut entries = self.members(vm, '}', "object", Self::entry)?.into_iter();
        if !vm.get_attribute(self.settings, "object_pairs_hook")?.is_none() {
            let pairs = entries.map(|(key, value)| Value::pair(key, value)).collect();
            return self.hook(vm, "object_pairs_hook", Value::list(pairs));
        }
        let dict = Dict::with_room_for(entries.len());
        entries.try_for_each(|(key, value)| dict.set(vm, key, value))?;
        self.hook(vm, "object_hook", Value::Dict(dict))
    }

    fn string(&mut self, vm: &mut Vm) -> Result<Value> {
        let (start, mut out) = (self.rest, CompactString::default());
        self.accept("\"");
        loop {
            let is_special = |next| matches!(next, '"' | '\\') || (self.is_strict && next < ' ');
            let (plain, special) = self.rest.split_at(self.rest.find(is_special).unwrap_or(self.rest.len()));
            vm.append(&mut out, plain)?;
            let mut characters = special.chars();
            let (first, second) = (characters.next(), characters.next());
            self.rest = characters.as_str();
            out.push(match (first, second) {
                (Some('"'), _) => {
                    self.rest = &special[1..];
                    return Ok(out.into());
                }
                (None, _) | (Some('\\'), None) => return self.fail(vm, "Unterminated string starting at", start),
                (Some('\\'), Some('u')) => self.coded_character(vm)?,
                (Some('\\'), Some('/')) => '/',
                (Some('\\'), Some(letter)) => match ESCAPES.iter().find(|(known, _)| *known == letter) {
                    Some((_, meant)) => *meant,
                    None => return self.fail(vm, "Invalid \\escape", special),
                },
                _ => return self.fail(vm, "Invalid control character at", special),
            });
        }
    }

    fn coded_character(&mut self, vm: &mut Vm) -> Result<char> {
        let first = self.code_unit(vm)?;
        let is_pair = (0xd800..0xdc00).contains(&first) && self.accept("\\u");
        char::decode_utf16([first].into_iter().chain(is_pair.then(|| self.code_unit(vm)).transpose()?))
            .next()
            .and_then(|unit| unit.ok())
            .ok_or_else(|| unsupported("Half of a surrogate pair"))
    }

    /// The four digits after a `u`.
    fn code_unit(&mut self, vm: &mut Vm) -> Result<u16> {
        let digits = self.rest.get(..4).filter(|digits| self.rest.len() > 4 && !digits.starts_with('+'));
        let Some(unit) = digits.and_then(|digits| u16::from_str_radix(digits, 16).ok()) else {
            return self.fail(vm, "Invalid \\uXXXX escape", &self.text[self.text.len() - self.rest.len() - 1..]);
        };
        self.rest = &self.rest[4..];
        Ok(unit)
    }
}
