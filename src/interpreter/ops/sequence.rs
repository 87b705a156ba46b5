//! Joining and repeating the basic sequences.

use std::mem::discriminant;
use std::rc::Rc;

use crate::interpreter::prelude::*;
use crate::syntax::ast::BinaryOp;

/// The item of two sequences that lie end to end.
#[inline(always)]
fn chained(first: &[Value], second: &[Value], at: usize) -> Value {
    first.get(at).unwrap_or_else(|| &second[at - first.len()]).clone()
}

/// For the sequences of which CPython gives back the same object, where a new one would hold the same items.
#[inline]
pub(super) fn immutable_length(sequence: &Value) -> Option<usize> {
    match sequence {
        Value::Str(text) => Some(text.char_count()),
        Value::Tuple(items) => Some(items.len()),
        Value::Bytes(bytes) => Some(bytes.len()),
        _ => None,
    }
}

impl Value {
    #[inline]
    pub(in crate::interpreter) fn is_sequence(&self) -> bool {
        matches!(self, Self::Str(_) | Self::List(_) | Self::Tuple(_) | Self::Bytes(_))
    }
}

impl Vm {
    pub(in crate::interpreter) fn concatenate(&mut self, left: &Value, right: &Value) -> Result<Value> {
        for (kept, other) in [(left, right), (right, left)] {
            if immutable_length(other.base()) == Some(0) && discriminant(kept) == discriminant(other.base()) {
                return Ok(kept.clone());
            }
        }
        Ok(match (left.base(), right.base()) {
            (Value::Str(left), Value::Str(right)) => {
                self.reserve(left.len() + right.len())?;
                Value::Str(Str::joined(left, right))
            }
            (Value::List(left), Value::List(right)) => self.join_lists(left.clone(), right.clone())?,
            (Value::Tuple(left), Value::Tuple(right)) => {
                self.reserve_items(left.len() + right.len())?;
                let (left, right) = (&left[..], &right[..]);
                Value::Tuple(Tuple::of(left.len() + right.len(), |at| chained(left, right, at)))
            }
            (Value::Bytes(left), Value::Bytes(right)) => {
                self.reserve(left.len() + right.len())?;
                Value::bytes([&left[..], &right[..]].concat())
            }
            (Value::Bytes(_), _) => return Err(type_error(format!("can't concat {} to bytes", right.type_name()))),
            _ => {
                let (kind, other) = (left.native_type().name, right.type_name());
                return Err(type_error(format!("can only concatenate {kind} (not \"{other}\") to {kind}"))
                    .operands(Operation::Binary(BinaryOp::Add), &[left, right]));
            }
        })
    }

    /// `left + right`. One that nothing else holds, as in `[first] + items[2:]`, gives up its items.
    #[inline(never)]
    pub(in crate::interpreter) fn join_lists(&mut self, left: Rc<List>, right: Rc<List>) -> Result<Value> {
        let length = left.len() + right.len();
        self.reserve_items(length)?;
        let joined = List::new(Vec::with_capacity(length));
        for part in [left, right] {
            match Rc::strong_count(&part) {
                1 => joined.rearrange().take_from(&mut part.rearrange()),
                _ => joined.rearrange().extend_from(&part.items()),
            }
        }
        Ok(Value::List(joined))
    }

    fn repetitions(&mut self, count: &Value) -> Result<usize> {
        match self.try_integer(count)? {
            Some(Value::Int(count)) => Ok(to_size(count)),
            Some(_) => Err(overflow_error("cannot fit 'int' into an index-sized integer")),
            None => Err(type_error(format!("can't multiply sequence by non-int of type '{}'", count.type_name()))),
        }
    }

    pub(in crate::interpreter) fn repeat(&mut self, sequence: &Value, count: &Value) -> Result<Value> {
        let count = self
            .repetitions(count)
            .map_err(|error| error.operands(Operation::Binary(BinaryOp::Multiply), &[sequence, count]))?;
        Ok(match sequence.base() {
            _ if count == 1 && immutable_length(sequence).is_some() => sequence.clone(),
            Value::Str(text) => {
                self.reserve(text.len().saturating_mul(count))?;
                Value::Str(text.repeated(count))
            }
            Value::Bytes(bytes) => {
                self.reserve(bytes.len().saturating_mul(count))?;
                Value::bytes(bytes.repeat(count))
            }
            Value::List(list) => Value::list(self.repeated(&list.items(), count)?),
            Value::Tuple(items) => Value::tuple(self.repeated(items, count)?),
            _ => Value::NotImplemented,
        })
    }

    fn repeated(&mut self, items: &[Value], count: usize) -> Result<Vec<Value>> {
        let length = items.len().saturating_mul(count);
        self.reserve_items(length)?;
        if let [only] = items {
            return Ok(only.times(count));
        }
        let mut repeated = Vec::with_capacity(length);
        repeated.extend(items.iter().cycle().take(length).cloned());
        Ok(repeated)
    }

    pub(super) fn repeat_in_place(&mut self, list: &Rc<List>, count: &Value) -> Result<()> {
        let count = self.repetitions(count)?;
        let repeated = self.repeated(&list.items(), count)?;
        *list.items_mut() = repeated.into();
        Ok(())
    }
}
