//! Writes a value as JSON.

use compact_str::CompactString;
use rustc_hash::FxHashSet;

use super::ESCAPES;
use crate::interpreter::format::hex_digit;
use crate::interpreter::prelude::*;

#[derive(Default)]
struct Encoder<'a> {
    /// The `JSONEncoder`.
    settings: Option<&'a Value>,
    /// Gets the text in the pieces that Python writes, which shows if a later value cannot be encoded.
    file: Option<&'a Value>,
    skips_keys: bool,
    is_ascii: bool,
    checks_cycles: bool,
    allows_nan: bool,
    sorts_keys: bool,
    indent: Option<&'a str>,
    item_separator: &'a str,
    key_separator: &'a str,
    /// The addresses of the values that are being written.
    open: FxHashSet<usize>,
    depth: usize,
    out: String,
}

pub(super) fn encode(vm: &mut Vm, args: &Args) -> Result<Value> {
    let settings = &args[0];
    let mut text = |name| vm.get_attribute(settings, name).and_then(|value| vm.str(&value));
    let (item_separator, key_separator) = (text("item_separator")?, text("key_separator")?);
    let mut flag = |name| vm.get_attribute(settings, name).and_then(|value| vm.truth(&value));
    let mut encoder = Encoder {
        settings: Some(settings),
        file: args.get(3),
        skips_keys: flag("skipkeys")?,
        is_ascii: flag("ensure_ascii")?,
        checks_cycles: flag("check_circular")?,
        allows_nan: flag("allow_nan")?,
        sorts_keys: flag("sort_keys")?,
        indent: args[2].as_str(),
        item_separator: &item_separator,
        key_separator: &key_separator,
        out: String::with_capacity(64),
        ..Encoder::default()
    };
    encoder.value(vm, &args[1]).map(|()| encoder.out.into())
}

/// `json.dumps(value)`
pub(in crate::library) fn dumps(vm: &mut Vm, value: &Value) -> Result<String> {
    let usual = Encoder { is_ascii: true, checks_cycles: true, allows_nan: true, ..Encoder::default() };
    let mut encoder = Encoder { item_separator: ", ", key_separator: ": ", ..usual };
    encoder.value(vm, value).map(|()| encoder.out)
}

fn sorted(vm: &mut Vm, pairs: Vec<(Value, Value)>) -> Result<Vec<(Value, Value)>> {
    let mut items = pairs.into_iter().map(|(key, value)| Value::pair(key, value)).collect();
    vm.sort(&mut items, None, false)?;
    items.iter().map(|pair| vm.halves(pair)).collect()
}

impl Encoder<'_> {
    #[inline(always)]
    fn append(&mut self, vm: &mut Vm, text: &str) -> Result<()> {
        if !text.is_empty() {
            vm.reserve(self.out.len() + text.len())?;
            self.out.push_str(text);
        }
        Ok(())
    }

    fn value(&mut self, vm: &mut Vm, value: &Value) -> Result<()> {
        if let Some(text) = value.as_str() {
            return self.string(vm, text);
        } else if let Some(word) = self.scalar(vm, value)? {
            return self.end_piece(vm, &word);
        }
        self.end_piece(vm, "")?;
        if self.checks_cycles && !self.open.insert(value.address()) {
            return Err(value_error("Circular reference detected"));
        }
        vm.nested("while encoding a JSON object", |vm| match (value.base(), self.settings) {
            (Value::List(_) | Value::Tuple(_), _) => self.list(vm, value),
            (Value::Dict(_), _) => self.dict(vm, value),
            (_, Some(settings)) => {
                let plain = vm.call_method(settings, "default", std::slice::from_ref(value))?;
                self.value(vm, &plain)
            }
            _ => Err(type_error(format!("Object of type {} is not JSON serializable", vm.class_of(value).name))),
        })?;
        self.open.remove(&value.address());
        Ok(())
    }

    fn scalar(&self, vm: &mut Vm, value: &Value) -> Result<Option<CompactString>> {
        Ok(Some(match value.base() {
            Value::Int(int) => itoa::Buffer::new().format(*int).into(),
            Value::None => "null".into(),
            Value::True => "true".into(),
            Value::False => "false".into(),
            Value::Float(float) if !float.get().is_finite() => match vm.repr(value.base())?.as_str() {
                shown if !self.allows_nan => {
                    return Err(value_error(format!("Out of range float values are not JSON compliant: {shown}")));
                }
                shown => shown.replace("nan", "NaN").replace("inf", "Infinity").into(),
            },
            number if number.is_number() => vm.repr(number)?,
            _ => return Ok(None),
        }))
    }

    fn list(&mut self, vm: &mut Vm, list: &Value) -> Result<()> {
        let items = vm.collect(list)?;
        if items.is_empty() {
            return self.end_piece(vm, "[]");
        }
        self.depth += 1;
        for (position, item) in items.iter().enumerate() {
            self.end_line(vm, if position == 0 { "[" } else { self.item_separator })?;
            self.value(vm, item)?;
        }
        self.close(vm, "]")
    }

    fn dict(&mut self, vm: &mut Vm, dict: &Value) -> Result<()> {
        let pairs = vm.mapping_items(dict)?;
        if pairs.is_empty() {
            return self.end_piece(vm, "{}");
        }
        self.depth += 1;
        self.end_piece(vm, "{")?;
        self.line_piece(vm, "")?;
        let mut is_first = true;
        for (key, value) in if self.sorts_keys { sorted(vm, pairs)? } else { pairs } {
            let word;
            let name = match key.as_str() {
                Some(name) => name,
                None if let Some(scalar) = self.scalar(vm, &key)? => {
                    word = scalar;
                    &word
                }
                None if self.skips_keys => continue,
                None => {
                    let given = key.type_name();
                    return Err(type_error(format!("keys must be str, int, float, bool or None, not {given}")));
                }
            };
            if !std::mem::take(&mut is_first) {
                self.line_piece(vm, self.item_separator)?;
            }
            self.string(vm, name)?;
            self.end_piece(vm, self.key_separator)?;
            self.value(vm, &value)?;
            Value::discard_all([key, value]);
        }
        self.close(vm, "}")
    }

    fn close(&mut self, vm: &mut Vm, bracket: &str) -> Result<()> {
        self.depth -= 1;
        self.line_piece(vm, "")?;
        self.end_piece(vm, bracket)
    }

    #[inline]
    fn end_piece(&mut self, vm: &mut Vm, ending: &str) -> Result<()> {
        self.append(vm, ending)?;
        self.file.filter(|_| !self.out.is_empty()).map_or(Ok(()), |file| self.write_to(vm, file))
    }

    fn write_to(&mut self, vm: &mut Vm, file: &Value) -> Result<()> {
        vm.call_method(file, "write", &[std::mem::take(&mut self.out).into()]).map(drop)
    }

    fn line_piece(&mut self, vm: &mut Vm, ending: &str) -> Result<()> {
        self.end_line(vm, ending)?;
        self.end_piece(vm, "")
    }

    fn end_line(&mut self, vm: &mut Vm, ending: &str) -> Result<()> {
        self.append(vm, ending)?;
        let Some(indent) = self.indent else { return Ok(()) };
        self.out.push('\n');
        (0..self.depth).try_for_each(|_| self.append(vm, indent))
    }

    fn string(&mut self, vm: &mut Vm, text: &str) -> Result<()> {
        self.out.push('"');
        let last_plain = if self.is_ascii { b'~' } else { u8::MAX };
        let is_special = |byte: u8| !(b' '..=last_plain).contains(&byte) || byte == b'"' || byte == b'\\';
        let mut rest = text;
        while let Some(plain) = rest.bytes().position(is_special) {
            vm.check_time().and_then(|()| self.append(vm, &rest[..plain]))?;
            let mut after = rest[plain..].chars();
            let character = after.next().expect("a special byte starts a character");
            rest = after.as_str();
            if let Some((letter, _)) = ESCAPES.iter().find(|(_, meant)| *meant == character) {
                self.out.extend(['\\', *letter]);
                continue;
            }
            for &mut unit in character.encode_utf16(&mut [0; 2]) {
                let digit = |shift: u16| hex_digit((unit >> shift) as u8);
                let escape = [b'\\', b'u', digit(12), digit(8), digit(4), digit(0)];
                self.out.extend(escape.map(|byte| char::from(byte & 127)));
            }
        }
        self.append(vm, rest)?;
        self.end_piece(vm, "\"")
    }
}
