//! Unary and binary operators on any values.

use std::rc::Rc;
use std::slice::from_ref;

use super::{float, int};
use crate::interpreter::prelude::*;
use crate::interpreter::types;
use crate::syntax::ast::BinaryOp::{self, *};
use crate::syntax::ast::UnaryOp;

impl BinaryOp {
    /// The symbol, then the plain, reflected and in-place special methods.
    fn spelling(self) -> [&'static str; 4] {
        match self {
            Add => ["+", "__add__", "__radd__", "__iadd__"],
            Subtract => ["-", "__sub__", "__rsub__", "__isub__"],
            Multiply => ["*", "__mul__", "__rmul__", "__imul__"],
            MatrixMultiply => ["@", "__matmul__", "__rmatmul__", "__imatmul__"],
            Divide => ["/", "__truediv__", "__rtruediv__", "__itruediv__"],
            FloorDivide => ["//", "__floordiv__", "__rfloordiv__", "__ifloordiv__"],
            Modulo => ["%", "__mod__", "__rmod__", "__imod__"],
            Power => ["**", "__pow__", "__rpow__", "__ipow__"],
            ShiftLeft => ["<<", "__lshift__", "__rlshift__", "__ilshift__"],
            ShiftRight => [">>", "__rshift__", "__rrshift__", "__irshift__"],
            BitAnd => ["&", "__and__", "__rand__", "__iand__"],
            BitOr => ["|", "__or__", "__ror__", "__ior__"],
            BitXor => ["^", "__xor__", "__rxor__", "__ixor__"],
        }
    }
}

fn implemented(result: Value) -> Option<Value> {
    (!matches!(result, Value::NotImplemented)).then_some(result)
}

fn chained(first: &[Value], second: &[Value]) -> Vec<Value> {
    let mut all = Vec::with_capacity(first.len() + second.len());
    all.extend(first.iter().cloned());
    all.extend(second.iter().cloned());
    all
}

#[cold]
fn unsupported_operands(symbol: &str, left: &Value, right: &Value) -> Error {
    let (left_type, right_type) = (left.type_name(), right.type_name());
    type_error(format!("unsupported operand type(s) for {symbol}: '{left_type}' and '{right_type}'"))
        .operands(&[left, right])
}

impl Vm {
    pub fn binary(&mut self, op: BinaryOp, left: &Value, right: &Value) -> Result<Value> {
        let symbol = || if op == Power { "** or pow()" } else { op.spelling()[0] };
        self.try_binary(op, left, right)?.ok_or_else(|| unsupported_operands(symbol(), left, right))
    }

    /// `left op= right`: gives the value to store.
    pub fn in_place(&mut self, op: BinaryOp, left: &Value, right: &Value) -> Result<Value> {
        let [symbol, .., in_place] = op.spelling();
        if let Some(result) = self.call_special(left, in_place, from_ref(right))?.and_then(implemented) {
            return Ok(result);
        }
        match (op, left, right) {
            (Add, Value::List(list), _)
                if right.own_class().is_none_or(|class| class.special("__radd__").is_none()) =>
            {
                types::list::extend(self, list, right)?;
            }
            (Multiply, Value::List(list), _) if right.is_int() => {
                let count = self.repetitions(right)?;
                let repeated = self.repeated(&list.items(), count)?;
                *list.items_mut() = repeated;
            }
            (BitOr, Value::Dict(dict), _) => types::dict::update(self, dict, right)?,
            (BitOr | BitAnd | BitXor | Subtract, Value::Set(set), Value::Set(_)) if !set.frozen => {
                types::set::update(self, op, set, right)?;
            }
            _ => {
                return self
                    .try_binary(op, left, right)?
                    .ok_or_else(|| unsupported_operands(&format!("{symbol}="), left, right));
            }
        }
        Ok(left.clone())
    }

    #[inline(always)]
    fn try_binary(&mut self, op: BinaryOp, left: &Value, right: &Value) -> Result<Option<Value>> {
        if left.is_number() && right.is_number() {
            return self.number_arithmetic(op, left, right).map(implemented);
        }
        if let (Modulo, Value::Str(template)) = (op, left) {
            return self.percent_format(template, right).map(Some);
        }
        if left.own_class().is_some() || right.own_class().is_some() {
            let [_, plain, reflected, _] = op.spelling();
            if let Some(result) = self.ask_operands(plain, reflected, left, right)? {
                return Ok(Some(result));
            }
        }
        self.container_arithmetic(op, left, right)
    }

    /// Tries one operand's special method and then the other's.
    #[inline]
    fn ask_operands(
        &mut self,
        plain: &'static str,
        reflected: &'static str,
        left: &Value,
        right: &Value,
    ) -> Result<Option<Value>> {
        let only_left_can_answer = match (left.own_class(), right.own_class()) {
            (Some(left), Some(right)) => Rc::ptr_eq(left, right),
            (_, right) => right.is_none(),
        };
        if only_left_can_answer {
            return Ok(self.call_special(left, plain, from_ref(right))?.and_then(implemented));
        }
        let reflection =
            |value: &Value| value.own_class().and_then(|class| class.special(reflected)).unwrap_or_default();
        let mut attempts = [(plain, left, right), (reflected, right, left)];
        if self.has_priority(right, left) && !reflection(right).is(&reflection(left)) {
            attempts.reverse();
        }
        for (method, receiver, other) in attempts {
            if let Some(result) = self.call_special(receiver, method, from_ref(other))?.and_then(implemented) {
                return Ok(Some(result));
            }
        }
        Ok(None)
    }

    fn number_arithmetic(&mut self, op: BinaryOp, left: &Value, right: &Value) -> Result<Value> {
        if let (Some(small_left), Some(small_right)) = (left.as_int(), right.as_int())
            && let Some(result) = int::small(op, small_left, small_right)
        {
            let is_bool = |value| matches!(value, &Value::True | &Value::False);
            let stays_bool = matches!(op, BitAnd | BitOr | BitXor) && is_bool(left) && is_bool(right);
            return Ok(if stays_bool { (result.as_int() == Some(1)).into() } else { result });
        }
        if left.is_int()
            && let (Some(right), Some(left)) = (right.to_bigint(), left.to_bigint())
        {
            return self.big_arithmetic(op, &left, &right);
        }
        if matches!(op, ShiftLeft | ShiftRight | BitAnd | BitOr | BitXor | MatrixMultiply) {
            return Ok(Value::NotImplemented);
        }
        float::arithmetic(op, self.float(left)?, self.float(right)?)
    }

    fn container_arithmetic(&mut self, op: BinaryOp, left: &Value, right: &Value) -> Result<Option<Value>> {
        let is_sequence =
            |value| matches!(value, &Value::Str(_) | &Value::List(_) | &Value::Tuple(_) | &Value::Bytes(_));
        Ok(Some(match (op, left, right) {
            (Add, ..) if is_sequence(left) => self.concatenate(left, right)?,
            (Multiply, ..) if is_sequence(left) => self.repeat(left, right)?,
            (Multiply, ..) if is_sequence(right) => self.repeat(right, left)?,
            (BitOr | BitAnd | BitXor | Subtract, Value::Set(set), Value::Set(_)) => {
                Value::Set(types::set::combine(self, op, set, right)?)
            }
            (BitOr, Value::Dict(dict), Value::Dict(_)) => {
                let merged = types::dict::copy(self, dict)?;
                types::dict::update(self, &merged, right)?;
                Value::Dict(merged)
            }
            (BitOr, ..) => return types::alias::union(self, left, right),
            (Modulo, Value::Bytes(_), _) => return Err(unsupported("Formatting `bytes` with `%`")),
            _ => return Ok(None),
        }))
    }

    #[inline]
    pub(in crate::interpreter) fn join_strings(&mut self, left: &Str, right: &Str) -> Result<Value> {
        self.reserve(left.len() + right.len()).map(|()| Value::Str(Str::joined(left, right)))
    }

    fn concatenate(&mut self, left: &Value, right: &Value) -> Result<Value> {
        Ok(match (left, right) {
            (Value::Str(left), Value::Str(right)) => self.join_strings(left, right)?,
            (Value::List(left), Value::List(right)) => {
                self.reserve_items(left.len() + right.len())?;
                Value::list(chained(&left.items(), &right.items()))
            }
            (Value::Tuple(left), Value::Tuple(right)) => {
                self.reserve_items(left.len() + right.len())?;
                Value::tuple(chained(left, right))
            }
            (Value::Bytes(left), Value::Bytes(right)) => {
                self.reserve(left.len() + right.len())?;
                Value::bytes([&left[..], &right[..]].concat())
            }
            (Value::Bytes(_), _) => return Err(type_error(format!("can't concat {} to bytes", right.type_name()))),
            _ => {
                let (kind, other) = (left.native_type().name, right.type_name());
                return Err(type_error(format!("can only concatenate {kind} (not \"{other}\") to {kind}"))
                    .operands(&[left, right]));
            }
        })
    }

    fn repetitions(&mut self, count: &Value) -> Result<usize> {
        match self.try_integer(count)? {
            Some(Value::Int(count)) => Ok(count.try_into().unwrap_or(0)),
            Some(_) => Err(overflow_error("cannot fit 'int' into an index-sized integer")),
            None => Err(type_error(format!("can't multiply sequence by non-int of type '{}'", count.type_name()))),
        }
    }

    fn repeat(&mut self, sequence: &Value, count: &Value) -> Result<Value> {
        let count = self.repetitions(count).map_err(|error| error.operands(&[sequence, count]))?;
        Ok(match sequence {
            Value::Str(text) => {
                self.reserve(text.len().saturating_mul(count))?;
                text.repeat(count).into()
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
        let mut repeated = Vec::with_capacity(length);
        repeated.extend(items.iter().cycle().take(length).cloned());
        Ok(repeated)
    }

    pub fn divmod(&mut self, left: &Value, right: &Value) -> Result<Value> {
        if !left.is_number() || !right.is_number() {
            let result = self.ask_operands("__divmod__", "__rdivmod__", left, right)?;
            return result.ok_or_else(|| unsupported_operands("divmod()", left, right));
        }
        if !(left.is_int() && right.is_int()) && self.float(left).and(self.float(right))? == 0.0 {
            return Err(zero_division_error("float divmod()"));
        }
        Ok(Value::pair(self.binary(FloorDivide, left, right)?, self.binary(Modulo, left, right)?))
    }

    pub fn unary(&mut self, op: UnaryOp, operand: &Value) -> Result<Value> {
        let (symbol, method) = match op {
            UnaryOp::Not => return Ok((!self.truth(operand)?).into()),
            UnaryOp::Negate => ("-", "__neg__"),
            UnaryOp::Plus => ("+", "__pos__"),
            UnaryOp::Invert => ("~", "__invert__"),
        };
        match (op, operand) {
            (UnaryOp::Negate, Value::Float(float)) => Ok((-float.get()).into()),
            (UnaryOp::Plus, Value::Float(_)) => Ok(operand.clone()),
            (UnaryOp::Negate, _) if operand.is_int() => self.number_arithmetic(Subtract, &Value::Int(0), operand),
            (UnaryOp::Plus, _) if operand.is_int() => self.integer(operand),
            (UnaryOp::Invert, _) if operand.is_int() => self.number_arithmetic(Subtract, &Value::Int(-1), operand),
            _ => self.call_special(operand, method, &[])?.ok_or_else(|| {
                type_error(format!("bad operand type for unary {symbol}: '{}'", operand.type_name()))
                    .operands(&[operand])
            }),
        }
    }
}
