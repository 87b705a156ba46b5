//! `repr` and `str`.

use std::rc::Rc;

use compact_str::{CompactString, format_compact};

use crate::interpreter::format::{int_to_decimal, quote_bytes, quote_str, write_float};
use crate::interpreter::prelude::*;

const DOING: &str = "while getting the repr of an object";

fn returned_text(method: Special, result: Value) -> Result<Rc<Str>> {
    let method = method.name();
    match result.base() {
        Value::Str(text) => Ok(text.clone()),
        other => Err(type_error(format!("{method} returned non-string (type {})", other.type_name()))
            .help("The method must `return` a string, not print one.")),
    }
}

impl Vm {
    pub fn repr(&mut self, value: &Value) -> Result<CompactString> {
        let mut out = CompactString::default();
        self.write_repr(&mut out, value)?;
        Ok(out)
    }

    pub fn str(&mut self, value: &Value) -> Result<Rc<Str>> {
        match value {
            Value::Str(text) => Ok(text.clone()),
            Value::Int(int) => Ok(Str::of_int(*int)),
            Value::BigInt(big) => int_to_decimal(big).map(Str::new),
            _ => self.custom_str(value)?.map_or_else(|| self.repr(value).map(Str::new), Ok),
        }
    }

    /// Appends `str(value)`.
    #[inline]
    pub fn write_str(&mut self, out: &mut CompactString, value: &Value) -> Result<()> {
        match value {
            Value::Int(int) => out.push_str(itoa::Buffer::new().format(*int)),
            Value::Str(text) => self.append(out, text)?,
            _ => match self.custom_str(value)? {
                Some(text) => self.append(out, &text)?,
                None => self.write_repr(out, value)?,
            },
        }
        Ok(())
    }

    /// Appends text whose size the program decides.
    #[inline]
    pub fn append(&mut self, out: &mut CompactString, text: &str) -> Result<()> {
        self.reserve(out.len() + text.len())?;
        out.push_str(text);
        Ok(())
    }

    /// The default `__str__` passes on what `__repr__` returns, and so takes the blame for it.
    fn custom_str(&mut self, value: &Value) -> Result<Option<Rc<Str>>> {
        if value.own_class().is_none() {
            return Ok(None);
        }
        let result = match self.call_special(value, Special::Str, &[])? {
            None if let Value::Str(text) = value.base() => return Ok(Some(text.clone())),
            None => self.call_special(value, Special::Repr, &[])?,
            own => own,
        };
        result.map(|result| returned_text(Special::Str, result)).transpose()
    }

    pub fn write_repr(&mut self, out: &mut CompactString, value: &Value) -> Result<()> {
        match self.call_special(value, Special::Repr, &[])? {
            Some(result) => self.append(out, &returned_text(Special::Repr, result)?),
            None => self.write_native_repr(out, value),
        }
    }

    /// What the `__repr__` of the basic types, and of `object`, does.
    pub(in crate::interpreter) fn write_native_repr(&mut self, out: &mut CompactString, value: &Value) -> Result<()> {
        match value.base() {
            Value::Int(int) => out.push_str(itoa::Buffer::new().format(*int)),
            Value::Float(float) => write_float(out, float.get()),
            Value::BigInt(big) => out.push_str(&int_to_decimal(big)?),
            Value::Str(text) => self.reserve(text.len() * 2).and_then(|()| self.append(out, &quote_str(text)))?,
            Value::Bytes(bytes) => {
                self.reserve(bytes.len() * 4).and_then(|()| self.append(out, &quote_bytes(bytes)))?
            }
            Value::List(list) => self.write_items(out, value, ["[", "]"], (0..).map_while(|at| list.get(at)))?,
            Value::Tuple(items) => {
                self.write_items(out, value, ["(", if items.len() == 1 { ",)" } else { ")" }], items.iter().cloned())?
            }
            Value::Set(set) => self.write_set(out, value, set)?,
            Value::Dict(dict) => self.write_dict(out, dict)?,
            Value::Method(method) => self.nested(DOING, |vm| vm.write_method(out, method))?,
            _ => out.push_str(&self.plain_repr(value)),
        }
        Ok(())
    }

    /// Only a plain `set` that has keys goes without the name of its class.
    fn write_set(&mut self, out: &mut CompactString, value: &Value, set: &Set) -> Result<()> {
        let name = value.type_name();
        self.reserve_items(set.len())?;
        let keys: Vec<_> = set.keys().collect();
        if keys.is_empty() || self.printing.contains(&value.address()) {
            out.extend([name, if keys.is_empty() { "()" } else { "(...)" }]);
            Ok(())
        } else if set.frozen || value.own_class().is_some() {
            out.push_str(name);
            self.write_items(out, value, ["({", "})"], keys.into_iter())
        } else {
            self.write_items(out, value, ["{", "}"], keys.into_iter())
        }
    }

    /// Runs `write`, unless the object is being printed already, as a list that holds itself is.
    pub fn unless_printing<T>(
        &mut self,
        address: usize,
        write: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<Option<T>> {
        if self.printing.contains(&address) {
            return Ok(None);
        }
        self.printing.push(address);
        let result = self.nested(DOING, write);
        self.printing.pop();
        result.map(Some)
    }

    fn write_items(
        &mut self,
        out: &mut CompactString,
        owner: &Value,
        [open, close]: [&str; 2],
        items: impl Iterator<Item = Value>,
    ) -> Result<()> {
        out.push_str(open);
        let written = self.unless_printing(owner.address(), |vm| {
            items.enumerate().try_for_each(|(at, item)| {
                vm.append(out, if at == 0 { "" } else { ", " })?;
                vm.write_repr(out, &item)
            })
        })?;
        out.extend(if written.is_some() { ["", close] } else { ["...", close.trim_start_matches(',')] });
        Ok(())
    }

    pub fn write_dict(&mut self, out: &mut CompactString, dict: &Rc<Dict>) -> Result<()> {
        out.push('{');
        let written = self.unless_printing(Rc::as_ptr(dict).addr(), |vm| {
            let mut separator = "";
            dict.for_each(|_, key, value| {
                vm.append(out, std::mem::replace(&mut separator, ", "))?;
                vm.write_repr(out, &key)?;
                out.push_str(": ");
                vm.write_repr(out, &value).map(|()| true)
            })
        })?;
        out.push_str(if written.is_some() { "}" } else { "...}" });
        Ok(())
    }

    fn write_method(&mut self, out: &mut CompactString, method: &BoundMethod) -> Result<()> {
        let name = match &method.function {
            Value::Builtin(builtin) if !builtin.is_def => {
                let (class, id) = (method.receiver.type_name(), self.id(&method.receiver));
                out.push_str(&format!("<built-in method {} of {class} object at {id:#x}>", builtin.name()));
                return Ok(());
            }
            function => self.find_attribute(function, "__qualname__")?,
        };
        out.extend(["<bound method ", name.as_ref().and_then(Value::as_str).unwrap_or("?"), " of "]);
        self.write_repr(out, &method.receiver)?;
        out.push('>');
        Ok(())
    }

    /// The repr of a value that shows nothing inside it, and `object`'s repr of any other.
    pub(in crate::interpreter) fn plain_repr(&mut self, value: &Value) -> CompactString {
        let described = match value {
            Value::Unset | Value::None => return "None".into(),
            Value::True => return "True".into(),
            Value::False => return "False".into(),
            Value::NotImplemented => return "NotImplemented".into(),
            Value::Ellipsis => return "Ellipsis".into(),
            Value::Range(range) if range.step == 1 => return format_compact!("range({}, {})", range.start, range.stop),
            Value::Range(range) => return format_compact!("range({}, {}, {})", range.start, range.stop, range.step),
            Value::Class(class) => return format_compact!("<class '{}'>", class.full_name()),
            Value::Module(module) => {
                let origin = module.file_name.as_ref().map_or("(built-in)".to_owned(), |file| format!("from '{file}'"));
                return format_compact!("<module '{}' {origin}>", module.name);
            }
            Value::Builtin(builtin) if builtin.is_def => format!("function {}", builtin.qualified_name),
            Value::Builtin(builtin) => {
                return match builtin.qualified_name.rsplit_once('.').filter(|_| builtin.role != Role::Function) {
                    Some((class, name)) => format_compact!("<method '{name}' of '{class}' objects>"),
                    None => format_compact!("<built-in function {}>", builtin.name()),
                };
            }
            Value::Function(function) => format!("function {}", function.qualified_name()),
            Value::Generator(generator) => format!("generator object {}", generator.qualified_name()),
            _ => format!("{} object", self.class_of(value).full_name()),
        };
        format_compact!("<{described} at {:#x}>", self.id(value))
    }
}
