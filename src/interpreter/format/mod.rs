//! Turning numbers and strings into text: reprs, format specs, `%` and `str.format`.

mod float;
mod number;
mod percent;
mod preview;
mod quote;
mod spec;
mod template;

use compact_str::CompactString;

pub(crate) use float::{fixed_digits, float_repr, scale_and_round, write_float};
pub(crate) use number::{MOST_DIGITS, hex_digit, int_to_decimal};
pub(crate) use quote::{escape_non_ascii, quote_bytes, quote_str, write_escape};
use spec::{Align, Spec};
pub(crate) use template::Fields;

use crate::interpreter::prelude::*;

impl Vm {
    /// Python's `format(value, spec)`.
    pub fn format(&mut self, value: &Value, spec: &str) -> Result<CompactString> {
        if value.own_class().is_some()
            && let Some(result) = self.call_special(value, Special::Format, &[spec.into()])?
        {
            let wrong = || type_error(format!("__format__ must return a str, not {}", result.type_name()));
            return result.as_str().map(CompactString::from).ok_or_else(wrong);
        }
        self.format_natively(value, spec)
    }

    /// What the `__format__` of the built-in types, and of `object`, does.
    pub fn format_natively(&mut self, value: &Value, spec: &str) -> Result<CompactString> {
        if spec.is_empty() {
            return Ok(self.str(value)?.as_str().into());
        }
        match value.base() {
            Value::Str(text) => format_text(text, value.type_name(), &Spec::parse(self, spec, value)?),
            Value::Float(float) => {
                number::format_float(float.get(), value.type_name(), &Spec::parse(self, spec, value)?)
            }
            _ if value.is_int() => {
                let spec = Spec::parse(self, spec, value)?;
                number::format_int(self, value, &spec)
            }
            _ => {
                let message = format!("unsupported format string passed to {}.__format__", value.type_name());
                Err(type_error(message).operands(Operation::Format, &[value]))
            }
        }
    }
}

fn format_text(text: &Str, class: &str, spec: &Spec) -> Result<CompactString> {
    let refused = match spec {
        Spec { kind: Some(kind), .. } if *kind != 's' => return Err(spec::unknown_code(*kind, class)),
        Spec { sign: Some(' '), .. } => "Space",
        Spec { sign: Some(_), .. } => "Sign",
        Spec { no_negative_zero: true, .. } => "Negative zero coercion (z)",
        Spec { alternate: true, .. } => "Alternate form (#)",
        Spec { align: Align::AfterSign, .. } => "'=' alignment",
        _ => return Ok(spec.pad("", text.between(0, spec.precision.unwrap_or(usize::MAX)))),
    };
    Err(value_error(format!("{refused} not allowed in string format specifier")))
}
