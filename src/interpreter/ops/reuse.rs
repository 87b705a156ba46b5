//! Operators that can work in the place of an operand that nothing else holds. So building a string or a large number in
//! a loop takes time in proportion to what is added, and no allocation.

use std::mem::ManuallyDrop;
use std::rc::Rc;

use super::int;
use crate::interpreter::prelude::*;
use crate::syntax::ast::BinaryOp::{self, Add, Multiply};

/// In characters. A longer text must first be shown to fit in memory.
const SHORT_RESULT: usize = 256;

/// `left op right`, if `Vm::can_reuse` has agreed. It cannot fail.
#[inline(always)]
pub(in crate::interpreter) fn reuse(op: BinaryOp, left: Value, right: &Value) -> Value {
    match (left, right) {
        (Value::Str(mut text), Value::Str(more)) => match Rc::get_mut(&mut text) {
            Some(unshared) => {
                unshared.append(more);
                Value::Str(text)
            }
            None => Value::Str(match (text.char_count(), more.char_count()) {
                (_, 0) => text,
                (0, _) => more.clone(),
                _ => Str::joined(&text, more),
            }),
        },
        (Value::BigInt(big), _) => int::update(op, big, right),
        _ => unreachable!("`can_reuse` agrees to no other kind"),
    }
}

impl Vm {
    /// Whether `reuse` can work out `left op right`. If so, there is room for the result.
    #[inline(always)]
    pub(in crate::interpreter) fn can_reuse(&mut self, op: BinaryOp, left: &Value, right: &Value) -> Result<bool> {
        let bytes = match (left, right) {
            (Value::Str(left), Value::Str(right)) if left.char_count() + right.char_count() < SHORT_RESULT => {
                return Ok(op == Add);
            }
            (Value::Str(left), Value::Str(right)) if op == Add => left.len() + right.len(),
            (Value::BigInt(left), _) if int::can_update(op, left, right) => int::size_in_bytes(left),
            _ => return Ok(false),
        };
        self.reserve(bytes).map(|()| true)
    }

    /// `left op right`, for operands that are not needed afterwards. `generally` is `Vm::binary` or `Vm::in_place`.
    #[inline(always)]
    pub fn consume(
        &mut self,
        op: BinaryOp,
        left: Value,
        right: Value,
        generally: impl FnOnce(&mut Self, BinaryOp, &Value, &Value) -> Result<Value>,
    ) -> Result<Value> {
        let is_turned = matches!((op, &left, &right), (Add | Multiply, Value::Int(_), Value::BigInt(_)));
        let (left, right) = if is_turned { (right, left) } else { (left, right) };
        let (left, right) = (ManuallyDrop::new(left), ManuallyDrop::new(right));
        let can_reuse = self.can_reuse(op, &left, &right);
        let (left, right) = (ManuallyDrop::into_inner(left), ManuallyDrop::into_inner(right));
        if let Ok(true) = can_reuse {
            return Ok(reuse(op, left, &Held::new([right])[0]));
        }
        let operands = Held::new([left, right]);
        can_reuse?;
        generally(self, op, &operands[0], &operands[1])
    }
}
