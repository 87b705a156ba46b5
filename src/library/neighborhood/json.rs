//! Python's `json.dumps`, for the arguments that a signal echoes.

use std::fmt::Write;

use crate::interpreter::prelude::*;

pub(super) fn encode(vm: &mut Vm, value: &Value) -> Result<String> {
    Ok(match value.base() {
        Value::None => "null".into(),
        Value::True => "true".into(),
        Value::False => "false".into(),
        Value::Float(float) if float.get().is_nan() => "NaN".into(),
        Value::Float(float) if float.get().is_infinite() => {
            if float.get() > 0.0 { "Infinity" } else { "-Infinity" }.into()
        }
        Value::Int(_) | Value::BigInt(_) | Value::Float(_) => vm.repr(value.base())?.into(),
        Value::Str(text) => vm.reserve(text.len().saturating_mul(6)).map(|()| quote(text))?,
        Value::List(_) | Value::Tuple(_) | Value::Dict(_) => vm
            .unless_printing(value.address(), |vm| container(vm, value))?
            .ok_or_else(|| value_error("Circular reference detected"))?,
        other => {
            return Err(type_error(format!("Object of type {} is not JSON serializable", vm.class_of(other).name))
                .help("A painter takes numbers and a direction: `Painter(x, y, direction, paint)`."));
        }
    })
}

fn container(vm: &mut Vm, value: &Value) -> Result<String> {
    let Value::Dict(dict) = value.base() else {
        let items = vm.collect(value)?.iter().map(|item| encode(vm, item)).collect::<Result<Vec<_>>>()?;
        return Ok(format!("[{}]", items.join(", ")));
    };
    let members = dict.entries().map(|(key, value)| {
        let name = match key.base() {
            Value::Str(_) => encode(vm, &key)?,
            _ if key.is_number() || key.is_none() => quote(&encode(vm, &key)?),
            _ => {
                return Err(type_error(format!("keys must be str, int, float, bool or None, not {}", key.type_name())));
            }
        };
        Ok(format!("{name}: {}", encode(vm, &value)?))
    });
    Ok(format!("{{{}}}", members.collect::<Result<Vec<_>>>()?.join(", ")))
}

/// As JSON has it, but with everything beyond printable ASCII escaped too.
fn quote(text: &str) -> String {
    let mut quoted = String::new();
    for unit in serde_json::Value::from(text).to_string().encode_utf16() {
        match u8::try_from(unit) {
            Ok(byte) if byte < 0x7f => quoted.push(byte.into()),
            _ => write!(quoted, "\\u{unit:04x}").expect("a String takes any text"),
        }
    }
    quoted
}
