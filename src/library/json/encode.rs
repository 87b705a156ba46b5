//! Writes a value as JSON.

use std::fmt::Write;

use compact_str::CompactString;
use rustc_hash::FxHashSet;

use super::ESCAPES;
use crate::interpreter::prelude::*;

struct Encoder<'a> {
    /// The `JSONEncoder`.
    settings: &'a Value,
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
    out: CompactString,
}

pub(super) fn encode(vm: &mut Vm, args: &Args) -> Result<Value> {
    let settings = &args[0];
    let mut text = |name| vm.get_attribute(settings, name).and_then(|value| vm.str(&value));
    let (item_separator, key_separator) = (text("item_separator")?, text("key_separator")?);
    let mut flag = |name| vm.get_attribute(settings, name).and_then(|value| vm.truth(&value));
    let mut encoder = Encoder {
        settings,
        skips_keys: flag("skipkeys")?,
        is_ascii: flag("ensure_ascii")?,
        checks_cycles: flag("check_circular")?,
        allows_nan: flag("allow_nan")?,
        sorts_keys: flag("sort_keys")?,
        indent: args[2].as_str(),
        item_separator: &item_separator,
        key_separator: &key_separator,
        open: FxHashSet::default(),
        depth: 0,
        out: CompactString::default(),
    };
    encoder.value(vm, &args[1]).map(|()| encoder.out.into())
}

impl Encoder<'_> {
    fn value(&mut self, vm: &mut Vm, value: &Value) -> Result<()> {
        if let Some(text) = value.as_str() {
            return self.string(vm, text);
        } else if let Some(word) = self.scalar(vm, value)? {
            return vm.append(&mut self.out, &word);
        } else if self.checks_cycles && !self.open.insert(value.address()) {
            return Err(value_error("Circular reference detected"));
        }
        vm.nested("while encoding a JSON object", |vm| match value.base() {
            Value::List(_) | Value::Tuple(_) => {
                let items = vm.collect(value)?.into_iter().map(|item| (None, item)).collect();
                self.members(vm, ['[', ']'], items)
            }
            Value::Dict(_) => self.entries(vm, value).and_then(|entries| self.members(vm, ['{', '}'], entries)),
            _ => vm
                .call_method(self.settings, "default", std::slice::from_ref(value))
                .and_then(|plain| self.value(vm, &plain)),
        })?;
        self.open.remove(&value.address());
        Ok(())
    }

    fn scalar(&self, vm: &mut Vm, value: &Value) -> Result<Option<CompactString>> {
        Ok(Some(match value.base() {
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

    fn entries(&self, vm: &mut Vm, dict: &Value) -> Result<Vec<(Option<CompactString>, Value)>> {
        let mut pairs = vm.call_method(dict, "items", &[]).and_then(|items| vm.collect(&items))?;
        if self.sorts_keys {
            vm.sort(&mut pairs, None, false)?;
        }
        let mut entries = Vec::new();
        for pair in pairs {
            let (key, value) = (vm.get_item(&pair, &Value::Int(0))?, vm.get_item(&pair, &Value::Int(1))?);
            match key.as_str().map_or_else(|| self.scalar(vm, &key), |name| Ok(Some(name.into())))? {
                None if self.skips_keys => {}
                None => {
                    let given = key.type_name();
                    return Err(type_error(format!("keys must be str, int, float, bool or None, not {given}")));
                }
                name => entries.push((name, value)),
            }
        }
        Ok(entries)
    }

    fn members(
        &mut self,
        vm: &mut Vm,
        brackets: [char; 2],
        members: Vec<(Option<CompactString>, Value)>,
    ) -> Result<()> {
        self.out.push(brackets[0]);
        self.depth += 1;
        for (position, (name, value)) in members.iter().enumerate() {
            vm.append(&mut self.out, if position == 0 { "" } else { self.item_separator })?;
            self.new_line(vm)?;
            if let Some(name) = name {
                self.string(vm, name)?;
                vm.append(&mut self.out, self.key_separator)?;
            }
            self.value(vm, value)?;
        }
        self.depth -= 1;
        if !members.is_empty() {
            self.new_line(vm)?;
        }
        self.out.push(brackets[1]);
        Ok(())
    }

    fn new_line(&mut self, vm: &mut Vm) -> Result<()> {
        let Some(indent) = self.indent else { return Ok(()) };
        self.out.push('\n');
        (0..self.depth).try_for_each(|_| vm.append(&mut self.out, indent))
    }

    fn string(&mut self, vm: &mut Vm, text: &str) -> Result<()> {
        self.out.push('"');
        for character in text.chars() {
            vm.check_time()?;
            if let Some((letter, _)) = ESCAPES.iter().find(|(_, meant)| *meant == character) {
                self.out.extend(['\\', *letter]);
            } else if character < ' ' || (self.is_ascii && character > '~') {
                let _ =
                    character.encode_utf16(&mut [0; 2]).iter().try_for_each(|unit| write!(self.out, "\\u{unit:04x}"));
            } else {
                self.out.push(character);
            }
        }
        vm.append(&mut self.out, "\"")
    }
}
