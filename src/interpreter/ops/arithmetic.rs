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
    #[inline]
    fn spelling(self) -> (&'static str, [Special; 3]) {
        use Special as S;
        match self {
            Add => ("+", [S::Add, S::RAdd, S::IAdd]),
            Subtract => ("-", [S::Sub, S::RSub, S::ISub]),
            Multiply => ("*", [S::Mul, S::RMul, S::IMul]),
            MatrixMultiply => ("@", [S::Matmul, S::RMatmul, S::IMatmul]),
            Divide => ("/", [S::Truediv, S::RTruediv, S::ITruediv]),
            FloorDivide => ("//", [S::Floordiv, S::RFloordiv, S::IFloordiv]),
            Modulo => ("%", [S::Mod, S::RMod, S::IMod]),
            Power => ("**", [S::Pow, S::RPow, S::IPow]),
            ShiftLeft => ("<<", [S::Lshift, S::RLshift, S::ILshift]),
            ShiftRight => (">>", [S::Rshift, S::RRshift, S::IRshift]),
            BitAnd => ("&", [S::And, S::RAnd, S::IAnd]),
            BitOr => ("|", [S::Or, S::ROr, S::IOr]),
            BitXor => ("^", [S::Xor, S::RXor, S::IXor]),
        }
    }
}

/// The operand that is asked for a result.
#[derive(Clone, Copy, Eq, PartialEq)]
pub(in crate::interpreter) enum Side {
    Left,
    Right,
}

impl Side {
    /// A float works with any number, and an int only with another.
    fn can_calculate(self, left: &Value, right: &Value) -> bool {
        let (own, other) = if self == Self::Left { (left, right) } else { (right, left) };
        if let Value::Float(_) = own { other.is_number() } else { own.is_int() && other.is_int() }
    }
}

/// Whether they are plain ints, or an int and a `bool`, that have this operator.
#[inline(always)]
fn are_ints_for(op: BinaryOp, left: &Value, right: &Value) -> bool {
    use Value::{BigInt, False, Int, True};
    op != MatrixMultiply
        && matches!((left, right), (Int(_) | BigInt(_), Int(_) | BigInt(_) | True | False) | (True | False, Int(_)))
}

#[inline(always)]
fn calculated(op: BinaryOp, left: &Value, right: &Value) -> Option<Value> {
    let Value::Instance(object) = left else { return None };
    object.class().as_native()?.calculate?(object, op, right)
}

fn implemented(result: Value) -> Option<Value> {
    (!matches!(result, Value::NotImplemented)).then_some(result)
}

#[cold]
fn unsupported_operands(op: BinaryOp, symbol: &str, left: &Value, right: &Value) -> Error {
    let (left_type, right_type) = (left.type_name(), right.type_name());
    type_error(format!("unsupported operand type(s) for {symbol}: '{left_type}' and '{right_type}'"))
        .operands(Operation::Binary(op), &[left, right])
}

impl Vm {
    pub fn binary(&mut self, op: BinaryOp, left: &Value, right: &Value) -> Result<Value> {
        match (op, left, right) {
            (_, Value::BigInt(_), Value::Int(_) | Value::BigInt(_)) if op != MatrixMultiply => {
                self.large_arithmetic(op, left, right)
            }
            _ if are_ints_for(op, left, right) => self.int_arithmetic(op, left, right),
            (Add, Value::Tuple(_), Value::Tuple(_)) | (Add, Value::Bytes(_), Value::Bytes(_)) => {
                self.concatenate(left, right)
            }
            (Modulo | FloorDivide, Value::Float(_), Value::Float(_) | Value::Int(_)) => {
                float::arithmetic(op, self.float(left)?, self.float(right)?)
            }
            (Modulo, Value::Str(template), _) if right.own_class().is_none() => self.percent_format(template, right),
            (Multiply, Value::List(_) | Value::Str(_), Value::Int(_)) => self.repeat(left, right),
            (BitAnd | BitOr | BitXor | Subtract, Value::Set(left), Value::Set(_)) => {
                types::set::combine(self, op, left, right).map(Value::Set)
            }
            _ => calculated(op, left, right).map_or_else(|| self.binary_generally(op, left, right), Ok),
        }
    }

    #[inline(never)]
    fn binary_generally(&mut self, op: BinaryOp, left: &Value, right: &Value) -> Result<Value> {
        let symbol = || if op == Power { "** or pow()" } else { op.spelling().0 };
        self.try_binary(op, left, right)?.ok_or_else(|| unsupported_operands(op, symbol(), left, right))
    }

    /// `left op= right`: gives the value to store.
    pub fn in_place(&mut self, op: BinaryOp, left: &Value, right: &Value) -> Result<Value> {
        if are_ints_for(op, left, right) {
            return self.int_arithmetic(op, left, right);
        } else if let (Add, Value::Tuple(_), Value::Tuple(_)) = (op, left, right) {
            return self.concatenate(left, right);
        }
        calculated(op, left, right).map_or_else(|| self.in_place_generally(op, left, right), Ok)
    }

    #[inline(never)]
    fn in_place_generally(&mut self, op: BinaryOp, left: &Value, right: &Value) -> Result<Value> {
        let (symbol, [.., in_place]) = op.spelling();
        let yields_to_right = op == Add && left.own_class().is_none() && right.defines(Special::RAdd);
        let result = match self.call_special(left, in_place, from_ref(right))? {
            None if !yields_to_right => self.change_natively(op, left, right)?.then(|| left.clone()),
            result => result.and_then(implemented),
        };
        match result {
            Some(result) => Ok(result),
            None => self
                .try_binary(op, left, right)?
                .ok_or_else(|| unsupported_operands(op, &format!("{symbol}="), left, right)),
        }
    }

    /// What a list, a dict or a set does for `left op= right`. Returns whether it does anything.
    #[inline]
    pub(in crate::interpreter) fn change_natively(
        &mut self,
        op: BinaryOp,
        left: &Value,
        right: &Value,
    ) -> Result<bool> {
        match (op, left.base(), right.base()) {
            (Add, Value::List(list), _) => types::list::extend(self, list, right)?,
            (Multiply, Value::List(list), _) if right.is_int() => self.repeat_in_place(list, right)?,
            (BitOr, Value::Dict(dict), _) => types::dict::update(self, dict, right)?,
            (BitOr | BitAnd | BitXor | Subtract, Value::Set(set), Value::Set(_)) if !set.frozen => {
                types::set::update(self, op, set, right)?;
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    #[inline(always)]
    fn try_binary(&mut self, op: BinaryOp, left: &Value, right: &Value) -> Result<Option<Value>> {
        let (_, [plain, reflected, _]) = op.spelling();
        let result = if left.own_class().is_some() || right.own_class().is_some() {
            self.ask_operands([plain, reflected], left, right, |vm, side| vm.apply_natively(op, side, left, right))?
        } else if left.is_number() && right.is_number() {
            return self.number_arithmetic(op, left, right).map(implemented);
        } else if op != Modulo && left.is_sequence() {
            None
        } else {
            self.apply_natively(op, Side::Left, left, right)?
        };
        // Joining and repeating come only after both operands have had their say.
        match op {
            _ if result.is_some() => Ok(result),
            Add if left.base_for(plain).is_sequence() => self.concatenate(left, right).map(Some),
            Multiply if left.base_for(plain).is_sequence() => self.repeat(left, right).map(Some),
            Multiply if right.base_for(reflected).is_sequence() => self.repeat(right, left).map(Some),
            BitOr => types::alias::union(self, left, right),
            _ => Ok(None),
        }
    }

    /// Asks one operand and then the other. `natively` answers for one that lacks the special method.
    #[inline(always)]
    fn ask_operands(
        &mut self,
        [plain, reflected]: [Special; 2],
        left: &Value,
        right: &Value,
        natively: impl Fn(&mut Self, Side) -> Result<Option<Value>>,
    ) -> Result<Option<Value>> {
        let reflection = |value: &Value| value.special(reflected).unwrap_or_default();
        let sides: &[Side] = match (left.own_class(), right.own_class()) {
            (Some(left), Some(right)) if Rc::ptr_eq(left, right) => &[Side::Left],
            (_, Some(_)) if self.has_priority(right, left) && !reflection(right).is(&reflection(left)) => {
                &[Side::Right, Side::Left]
            }
            _ => &[Side::Left, Side::Right],
        };
        for &side in sides {
            let (method, receiver, other) =
                if side == Side::Left { (plain, left, right) } else { (reflected, right, left) };
            let result = match self.call_special(receiver, method, from_ref(other))? {
                Some(result) => implemented(result),
                None => natively(self, side)?,
            };
            if result.is_some() {
                return Ok(result);
            }
        }
        Ok(None)
    }

    /// What the basic type of the operand on `side` makes of `left op right`, joining and repeating apart.
    pub(in crate::interpreter) fn apply_natively(
        &mut self,
        op: BinaryOp,
        side: Side,
        left: &Value,
        right: &Value,
    ) -> Result<Option<Value>> {
        Ok(Some(match (op, left.base(), right.base()) {
            (Modulo, Value::Str(template), _) if side == Side::Left => self.percent_format(template, right)?,
            (Modulo, Value::Bytes(_), _) => return Err(unsupported("Formatting `bytes` with `%`")),
            (BitOr | BitAnd | BitXor | Subtract, Value::Set(set), Value::Set(_)) => {
                Value::Set(types::set::combine(self, op, set, right)?)
            }
            (BitOr, Value::Dict(_), Value::Dict(_)) => {
                let merged = types::dict::copy(self, left)?;
                types::dict::update(self, &merged, right)?;
                Value::Dict(merged)
            }
            (_, left, right) if side.can_calculate(left, right) => {
                return self.number_arithmetic(op, left, right).map(implemented);
            }
            _ => return Ok(None),
        }))
    }

    fn number_arithmetic(&mut self, op: BinaryOp, left: &Value, right: &Value) -> Result<Value> {
        if let (Value::True | Value::False, Value::True | Value::False, BitAnd | BitOr | BitXor) = (left, right, op) {
            return self.int_arithmetic(op, left, right).map(|bit| matches!(bit, Value::Int(1)).into());
        }
        if left.is_int() && right.is_int() {
            return self.int_arithmetic(op, left.base(), right.base());
        }
        if matches!(op, ShiftLeft | ShiftRight | BitAnd | BitOr | BitXor | MatrixMultiply) {
            return Ok(Value::NotImplemented);
        }
        float::arithmetic(op, self.float(left)?, self.float(right)?)
    }

    /// For ints and bools that are of no subclass.
    #[inline(never)]
    fn int_arithmetic(&mut self, op: BinaryOp, left: &Value, right: &Value) -> Result<Value> {
        match (left.as_int(), right.as_int()) {
            (Some(left), Some(right)) if let Some(result) = int::small(op, left, right) => Ok(result),
            _ => self.large_arithmetic(op, left, right),
        }
    }

    pub fn divmod(&mut self, left: &Value, right: &Value) -> Result<Value> {
        if let Some(result) = int::quick_divmod(left, right) {
            return Ok(result);
        }
        let natively = |vm: &mut Self, side| vm.divmod_natively(side, left, right);
        let result = self.ask_operands([Special::Divmod, Special::RDivmod], left, right, natively)?;
        result.ok_or_else(|| unsupported_operands(FloorDivide, "divmod()", left, right))
    }

    pub(in crate::interpreter) fn divmod_natively(
        &mut self,
        side: Side,
        left: &Value,
        right: &Value,
    ) -> Result<Option<Value>> {
        let (left, right) = (left.base(), right.base());
        if !side.can_calculate(left, right) {
            return Ok(None);
        }
        if !(left.is_int() && right.is_int()) && self.float(left).and(self.float(right))? == 0.0 {
            return Err(zero_division_error("float divmod()"));
        }
        Ok(Some(Value::pair(
            self.number_arithmetic(FloorDivide, left, right)?,
            self.number_arithmetic(Modulo, left, right)?,
        )))
    }

    pub fn unary(&mut self, op: UnaryOp, operand: &Value) -> Result<Value> {
        let (symbol, method) = match op {
            UnaryOp::Not => return Ok((!self.truth(operand)?).into()),
            UnaryOp::Negate => ("-", Special::Neg),
            UnaryOp::Plus => ("+", Special::Pos),
            UnaryOp::Invert => ("~", Special::Invert),
        };
        if let Some(result) = self.call_special(operand, method, &[])? {
            return Ok(result);
        }
        match (op, operand.base()) {
            (UnaryOp::Negate, Value::Float(float)) => Ok((-float.get()).into()),
            (UnaryOp::Plus, Value::Float(float)) => Ok(Value::Float(*float)),
            (UnaryOp::Negate, _) if operand.is_int() => self.number_arithmetic(Subtract, &Value::Int(0), operand),
            (UnaryOp::Plus, _) if operand.is_int() => self.integer(operand),
            (UnaryOp::Invert, Value::BigInt(big)) => self.reserve(int::size_in_bytes(big)).map(|()| (!&**big).into()),
            (UnaryOp::Invert, _) if operand.is_int() => self.number_arithmetic(Subtract, &Value::Int(-1), operand),
            _ => Err(type_error(format!("bad operand type for unary {symbol}: '{}'", operand.type_name()))
                .operands(Operation::Number, &[operand])),
        }
    }
}
