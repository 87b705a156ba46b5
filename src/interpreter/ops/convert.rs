//! The conversions that Python makes without being asked: to a truth, a length, an index or a float.

use num_bigint::Sign;

use crate::interpreter::prelude::*;

impl Vm {
    #[inline(always)]
    pub fn truth(&mut self, value: &Value) -> Result<bool> {
        match value {
            Value::True => Ok(true),
            Value::False | Value::None => Ok(false),
            Value::Int(int) => Ok(*int != 0),
            _ => self.truth_of_other(value),
        }
    }

    #[inline(always)]
    pub fn truth_of_owned(&mut self, value: Value) -> Result<bool> {
        let truth = self.truth(&value);
        value.discard();
        truth
    }

    #[inline(never)]
    fn truth_of_other(&mut self, value: &Value) -> Result<bool> {
        truth_at_a_glance(value).map_or_else(|| self.truth_of_object(value), Ok)
    }

    #[inline(never)]
    fn truth_of_object(&mut self, value: &Value) -> Result<bool> {
        if let Some(class) = value.own_class() {
            return match self.call_special(value, Special::Bool, &[])? {
                Some(Value::True) => Ok(true),
                Some(Value::False) => Ok(false),
                Some(other) => Err(type_error(format!("__bool__ should return bool, returned {}", other.type_name()))),
                None if class.defines(Special::Len) && !value.is_number() => Ok(self.length(value)? != 0),
                None if value.base().own_class().is_some() => Ok(true),
                None => self.truth(value.base()),
            };
        }
        Ok(match value {
            Value::Float(float) => float.get() != 0.0,
            Value::Range(range) => range.len() != 0,
            _ => true,
        })
    }

    pub fn length(&mut self, value: &Value) -> Result<usize> {
        if let Some(length) = native_length(value) {
            return Ok(length);
        }
        if let Some(result) = self.call_special(value, Special::Len, &[])? {
            let length = self.index(&result)?;
            result.discard();
            return to_count(length).ok_or_else(|| value_error("__len__() should return >= 0"));
        }
        if let Value::Range(range) = value {
            return i64::try_from(range.len()).ok().and_then(to_count).ok_or_else(too_large_for_an_index);
        }
        if let Value::Class(_) = value {
            self.refuse_if_lacking(value, "__len__")?;
        }
        let no_length = || {
            type_error(format!("object of type '{}' has no len()", value.type_name()))
                .operands(Operation::Length, &[value])
        };
        stored_length(value.base()).ok_or_else(no_length)
    }

    /// The int, of any size, that the value stands for, if it stands for one.
    pub fn try_integer(&mut self, value: &Value) -> Result<Option<Value>> {
        if value.is_int() {
            return Ok(Some(value.plain_int()));
        }
        match self.call_special(value, Special::Index, &[])? {
            Some(result) if result.is_int() => self.try_integer(&result),
            Some(other) => Err(type_error(format!("__index__ returned non-int (type {})", other.type_name()))),
            None => Ok(None),
        }
    }

    pub fn integer(&mut self, value: &Value) -> Result<Value> {
        if let Value::Int(int) = value {
            return Ok(Value::Int(*int));
        }
        self.try_integer(value)?.ok_or_else(|| {
            type_error(format!("'{}' object cannot be interpreted as an integer", value.type_name()))
                .operands(Operation::WholeNumber, &[value])
        })
    }

    #[inline]
    pub fn index(&mut self, value: &Value) -> Result<i64> {
        match value {
            Value::Int(int) => Ok(*int),
            _ => self.integer(value)?.as_int().ok_or_else(too_large_for_an_index),
        }
    }

    /// One bound of a slice. A huge one is as good as the largest small one.
    #[inline(always)]
    pub fn slice_bound(&mut self, value: &Value) -> Result<Option<i64>> {
        match value {
            Value::Int(int) => Ok(Some((*int).max(-i64::MAX))),
            Value::None | Value::Unset => Ok(None),
            _ => self.other_slice_bound(value),
        }
    }

    #[inline(never)]
    fn other_slice_bound(&mut self, value: &Value) -> Result<Option<i64>> {
        match value {
            Value::BigInt(big) => Ok(Some(if big.sign() == Sign::Minus { -i64::MAX } else { i64::MAX })),
            _ => match self.try_integer(value)? {
                Some(int) => self.slice_bound(&int),
                None => Err(type_error("slice indices must be integers or None or have an __index__ method")
                    .operands(Operation::WholeNumber, &[value])),
            },
        }
    }

    #[inline]
    pub fn float(&mut self, value: &Value) -> Result<f64> {
        match value {
            Value::Float(float) => Ok(float.get()),
            Value::Int(int) => Ok(*int as f64),
            _ => self.float_of_object(value),
        }
    }

    #[inline(never)]
    fn float_of_object(&mut self, value: &Value) -> Result<f64> {
        // C reads a float as it is, whatever its class, but asks an int.
        if let Some(float) = super::float::from_number(value)?
            && !(value.defines(Special::Float) && value.is_int())
        {
            return Ok(float);
        }
        self.float_by_method(value)
    }

    pub(in crate::interpreter) fn float_by_method(&mut self, value: &Value) -> Result<f64> {
        match &self.call_special(value, Special::Float, &[])? {
            Some(result) if let Value::Float(float) = result.base() => Ok(float.get()),
            Some(other) => Err(type_error(format!(
                "{}.__float__ returned non-float (type {})",
                value.type_name(),
                other.type_name()
            ))),
            None => match self.try_integer(value)? {
                Some(int) => self.float(&int),
                None => Err(type_error(format!("must be real number, not {}", value.type_name()))
                    .operands(Operation::Number, &[value])),
            },
        }
    }
}

/// The truth of a container or a plain object. It runs no Python code.
#[inline(always)]
pub(in crate::interpreter) fn truth_at_a_glance(value: &Value) -> Option<bool> {
    let container = match value {
        // As in `while node:`.
        Value::Instance(instance) if instance.class().surely_lacks([Special::Bool, Special::Len]) => {
            let Some(base) = instance.base() else { return Some(true) };
            base
        }
        // As in `while queue:`.
        Value::Instance(_) => return native_length(value).map(|length| length != 0),
        _ => value,
    };
    stored_length(container).map(|length| length != 0)
}

/// The length of a basic container.
#[inline]
pub(in crate::interpreter) fn stored_length(value: &Value) -> Option<usize> {
    match value {
        Value::Str(text) => Some(text.char_count()),
        Value::List(list) => Some(list.len()),
        Value::Tuple(items) => Some(items.len()),
        Value::Dict(dict) => Some(dict.len()),
        Value::Set(set) => Some(set.len()),
        Value::Bytes(bytes) => Some(bytes.len()),
        _ => None,
    }
}

#[inline(always)]
fn native_length(value: &Value) -> Option<usize> {
    let Value::Instance(instance) = value else { return None };
    instance.class().as_native()?.length?(instance)
}

fn too_large_for_an_index() -> Error {
    overflow_error("Python int too large to convert to C ssize_t")
}
