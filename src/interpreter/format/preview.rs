//! A short repr for a replay or a report. It runs none of the program's code, so watching a run cannot change it.

use compact_str::CompactString;

use super::{quote_str, write_float};
use crate::interpreter::prelude::*;

/// In bytes. What does not fit is left out.
const ROOM: usize = 80;
const DEEPEST: usize = 3;

impl Vm {
    pub fn preview(&self, value: &Value) -> String {
        let mut preview = Preview { shapes: &self.shapes, out: CompactString::default() };
        preview.write(value, 0);
        preview.out.into()
    }
}

struct Preview<'a> {
    shapes: &'a Shapes,
    out: CompactString,
}

impl Preview<'_> {
    fn write(&mut self, value: &Value, depth: usize) {
        let unlabelled = |item| (None, item);
        match value.base() {
            Value::None => self.out.push_str("None"),
            Value::True => self.out.push_str("True"),
            Value::False => self.out.push_str("False"),
            Value::Int(int) => self.out.push_str(itoa::Buffer::new().format(*int)),
            Value::BigInt(big) if big.bits() < 256 => self.out.push_str(&big.to_string()),
            Value::Float(float) => write_float(&mut self.out, float.get()),
            Value::Str(text) => {
                self.out.push_str(&quote_str(text.between(0, ROOM)));
                self.out.extend((text.char_count() > ROOM).then_some('…'));
            }
            Value::Range(range) if range.step == 1 => {
                self.out.push_str(&format!("range({}, {})", range.start, range.stop))
            }
            Value::List(list) => self.items("[]", depth, list.items().iter().cloned().map(unlabelled)),
            Value::Tuple(items) => self.items("()", depth, items.iter().cloned().map(unlabelled)),
            Value::Set(set) if set.len() == 0 => self.out.push_str("set()"),
            Value::Set(set) => self.items("{}", depth, set.keys().map(unlabelled)),
            Value::Dict(dict) => self.items("{}", depth, dict.entries().map(|(key, value)| (Some(key), value))),
            Value::Instance(instance) if !instance.class().is_native && instance.class().native.name == "object" => {
                self.out.push_str(&instance.class().name);
                self.items(
                    "()",
                    depth,
                    instance.fields(self.shapes).into_iter().map(|(name, value)| (Some(name.into()), value)),
                );
            }
            // The `id` that a library gives its objects, as a painter has, tells them apart.
            Value::Instance(instance) if let Some(Value::Str(id)) = instance.field(self.shapes, "id") => {
                self.out.extend(["<", value.type_name(), " ", id.between(0, ROOM), ">"]);
            }
            _ => self.out.extend(["<", value.type_name(), ">"]),
        }
    }

    /// A label is a key between braces, and otherwise an attribute's name.
    fn items(&mut self, brackets: &str, depth: usize, items: impl Iterator<Item = (Option<Value>, Value)>) {
        self.out.push_str(&brackets[..1]);
        for (position, (label, item)) in items.enumerate() {
            self.out.push_str(if position == 0 { "" } else { ", " });
            if depth == DEEPEST || self.out.len() > ROOM {
                self.out.push('…');
                break;
            }
            match label {
                Some(Value::Str(name)) if brackets == "()" => self.out.extend([name.between(0, ROOM), "="]),
                Some(key) => {
                    self.write(&key, depth + 1);
                    self.out.push_str(": ");
                }
                None => {}
            }
            self.write(&item, depth + 1);
        }
        self.out.push_str(&brackets[1..]);
    }
}
