//! Arithmetic on ints of any size.

use std::rc::Rc;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive, Zero};

use super::float;
use crate::interpreter::prelude::*;
use crate::syntax::ast::BinaryOp::{self, *};

/// Floats hold every int up to this size exactly.
const EXACT_IN_A_FLOAT: u64 = 1 << 53;

/// No one operation on numbers of this size takes long enough to ask the clock about.
const QUICK_BITS: f64 = 1e4;

/// The result where it is quick to find and is no error. Everything else is left to `Vm::large_arithmetic`.
#[inline(always)]
pub(in crate::interpreter) fn small(op: BinaryOp, left: i64, right: i64) -> Option<Value> {
    Some(Value::Int(match op {
        Add => left.checked_add(right)?,
        Subtract => left.checked_sub(right)?,
        // A browser checks a wide product by a slow call.
        Multiply if cfg!(target_family = "wasm") && (left.unsigned_abs() | right.unsigned_abs()) >> 31 == 0 => {
            left * right
        }
        Multiply => left.checked_mul(right)?,
        // Narrow division is several times quicker on many processors.
        FloorDivide if right > 0 && (left | right) >> 32 == 0 => (left as u32 / right as u32).into(),
        Modulo if right > 0 && (left | right) >> 32 == 0 => (left as u32 % right as u32).into(),
        FloorDivide if right > 0 => left.div_euclid(right),
        Modulo if right > 0 => left.rem_euclid(right),
        Divide if right != 0 && (left.unsigned_abs() | right.unsigned_abs()) < EXACT_IN_A_FLOAT => {
            return Some((left as f64 / right as f64).into());
        }
        Power => left.checked_pow(right.try_into().ok()?)?,
        ShiftLeft if (0..63).contains(&right) => left.checked_mul(1 << right)?,
        ShiftRight if right >= 0 => left >> right.min(63),
        BitAnd => left & right,
        BitOr => left | right,
        BitXor => left ^ right,
        _ => return None,
    }))
}

/// Never `i128::MIN`, so no division of it can overflow.
#[inline(always)]
fn narrow(big: &BigInt) -> Option<i128> {
    let mut words = big.iter_u64_digits();
    if words.len() > 2 {
        return None;
    }
    let size = i128::try_from(u128::from(words.next()?) | u128::from(words.next().unwrap_or(0)) << 64).ok()?;
    Some(if big.is_negative() { -size } else { size })
}

/// The result for ints of up to 128 bits, such as a product that is about to be reduced, if it has no more.
#[inline(never)]
pub(in crate::interpreter) fn wide(op: BinaryOp, left: &Value, right: &Value) -> Option<Value> {
    let widen = |value: &Value| match value {
        Value::Int(int) => Some(i128::from(*int)),
        Value::BigInt(big) => narrow(big),
        _ => None,
    };
    let (left, right) = (widen(left)?, widen(right)?);
    Some(Value::from(match op {
        Add => left.checked_add(right)?,
        Subtract => left.checked_sub(right)?,
        Multiply => left.checked_mul(right)?,
        FloorDivide if right > 0 => left.div_euclid(right),
        Modulo if right > 0 && right & (right - 1) == 0 => left & (right - 1),
        Modulo if right > 0 => left.rem_euclid(right),
        FloorDivide if right < 0 => Integer::div_floor(&left, &right),
        Modulo if right < 0 => left.mod_floor(&right),
        Power if right < 128 => left.checked_pow(right.try_into().ok()?)?,
        ShiftLeft if (0..127).contains(&right) => left.checked_mul(1 << right)?,
        ShiftRight if right >= 0 => left >> right.min(127),
        BitAnd => left & right,
        BitOr => left | right,
        BitXor => left ^ right,
        _ => return None,
    }))
}

/// Whether `update` can work out `left op right`, which is then no negative number.
#[inline(always)]
pub(super) fn can_update(op: BinaryOp, left: &BigInt, right: &Value) -> bool {
    left.is_positive()
        && match (op, right) {
            (Add | Subtract | Multiply | FloorDivide, Value::Int(1..)) => true,
            (Add | BitAnd | BitOr | BitXor, Value::BigInt(right)) => right.is_positive(),
            (Subtract, Value::BigInt(right)) => right.is_positive() && left.magnitude() > right.magnitude(),
            _ => false,
        }
}

/// `left op right`, in the place of `left` if nothing else holds that. It takes one pass over the digits.
#[inline(never)]
pub(super) fn update(op: BinaryOp, mut left: Rc<BigInt>, right: &Value) -> Value {
    // A signed number's operators copy it to and fro.
    let mut size = match Rc::get_mut(&mut left) {
        Some(unshared) => std::mem::take(unshared).into_parts().1,
        None => {
            let shared = Value::BigInt(left.clone());
            if let Some(result) = wide(op, &shared, right) {
                return result;
            }
            left.magnitude().clone()
        }
    };
    match (op, right) {
        (Add, Value::BigInt(right)) => size += right.magnitude(),
        (Subtract, Value::BigInt(right)) => size -= right.magnitude(),
        (BitAnd, Value::BigInt(right)) => size &= right.magnitude(),
        (BitOr, Value::BigInt(right)) => size |= right.magnitude(),
        (BitXor, Value::BigInt(right)) => size ^= right.magnitude(),
        (Add, Value::Int(right)) => size += right.cast_unsigned(),
        (Subtract, Value::Int(right)) => size -= right.cast_unsigned(),
        (Multiply, Value::Int(right)) => size *= right.cast_unsigned(),
        (FloorDivide, Value::Int(right)) => size /= right.cast_unsigned(),
        _ => unreachable!("`can_update` agrees to no other"),
    }
    match Rc::get_mut(&mut left) {
        Some(unshared) if size.iter_u64_digits().len() > 1 => {
            *unshared = size.into();
            Value::BigInt(left)
        }
        _ => BigInt::from(size).into(),
    }
}

/// The result from one division, if the divisor is small and positive and the division is quick.
#[inline(always)]
pub(super) fn quick_divmod(left: &Value, right: &Value) -> Option<Value> {
    let &Value::Int(right @ 1..) = right else { return None };
    match left {
        Value::Int(left) => Some(Value::pair(left.div_euclid(right).into(), left.rem_euclid(right).into())),
        Value::BigInt(left) if let Some(left @ 0..) = narrow(left) => {
            let quotient = (left.cast_unsigned() / right as u128).cast_signed();
            Some(Value::pair(quotient.into(), (left - quotient * i128::from(right)).into()))
        }
        Value::BigInt(left) if left.bits() < QUICK_BITS as u64 => {
            let (quotient, remainder) = left.div_mod_floor(&right.into());
            Some(Value::pair(quotient.into(), remainder.into()))
        }
        _ => None,
    }
}

/// Three-argument `pow` for small ints, if the modulus is positive and there is a result.
pub(in crate::interpreter) fn small_modular_power(base: i64, exponent: i64, modulus: i64) -> Option<Value> {
    let mut base = (modulus > 0).then(|| base.rem_euclid(modulus))?;
    if exponent < 0 {
        // Euclid's coefficients stay below the modulus, and their products below twice that.
        let euclid = (modulus < 1 << 62).then(|| base.extended_gcd(&modulus)).filter(|euclid| euclid.gcd == 1)?;
        base = euclid.x.rem_euclid(modulus);
    }
    let (base, mut exponent, modulus) = (base.cast_unsigned(), exponent.unsigned_abs(), modulus.cast_unsigned());
    let times = |left: u64, right: u64| match left.checked_mul(right) {
        Some(product) => product % modulus,
        None => (u128::from(left) * u128::from(right) % u128::from(modulus)) as u64,
    };
    let (mut result, mut square) = (1 % modulus, base);
    while exponent > 0 {
        if exponent & 1 == 1 {
            result = times(result, square);
        }
        (square, exponent) = (times(square, square), exponent >> 1);
    }
    Some(Value::Int(result.cast_signed()))
}

#[inline(always)]
pub(super) fn size_in_bytes(big: &BigInt) -> usize {
    8 * big.iter_u64_digits().len()
}

/// A generous guess at the nanoseconds that multiplying numbers of these sizes in bits takes.
pub(crate) fn multiplication_cost(left_bits: f64, right_bits: f64) -> f64 {
    20.0 * (left_bits.max(right_bits) / 64.0) * (left_bits.min(right_bits) / 64.0).sqrt()
}

impl Vm {
    /// For ints that are beyond `small`.
    #[inline(never)]
    pub(super) fn large_arithmetic(&mut self, op: BinaryOp, left: &Value, right: &Value) -> Result<Value> {
        match (left, right) {
            // A mask needs only the lowest word.
            (Value::BigInt(big), &Value::Int(mask @ 0..)) | (&Value::Int(mask @ 0..), Value::BigInt(big))
                if op == BitAnd =>
            {
                let lowest = big.iter_u64_digits().next().unwrap_or(0).cast_signed();
                Ok(Value::Int(mask & if big.is_negative() { lowest.wrapping_neg() } else { lowest }))
            }
            (Value::BigInt(big), _) | (_, Value::BigInt(big)) if size_in_bytes(big) > 16 => {
                self.as_big(op, left, right)
            }
            _ if let Some(result) = wide(op, left, right) => Ok(result),
            _ => self.as_big(op, left, right),
        }
    }

    #[inline(always)]
    fn as_big(&mut self, op: BinaryOp, left: &Value, right: &Value) -> Result<Value> {
        match (left, right) {
            (Value::BigInt(left), Value::BigInt(right)) => self.big_arithmetic(op, left, right),
            _ => self.big_arithmetic(op, &left.to_bigint().unwrap_or_default(), &right.to_bigint().unwrap_or_default()),
        }
    }

    fn big_arithmetic(&mut self, op: BinaryOp, left: &BigInt, right: &BigInt) -> Result<Value> {
        let bytes = size_in_bytes(left) + size_in_bytes(right);
        self.reserve(bytes)?;
        if bytes > QUICK_BITS as usize / 8 && matches!(op, Multiply | FloorDivide | Modulo) {
            let cost = multiplication_cost(left.bits() as f64, right.bits() as f64);
            self.afford(if op == Multiply { cost } else { 4.0 * cost })?;
        }
        let is_natural = left.is_positive() && right.is_positive();
        Ok(match op {
            Add => left + right,
            Subtract => left - right,
            Multiply => left * right,
            Divide if right.is_zero() => return Err(zero_division_error("division by zero")),
            FloorDivide if right.is_zero() => return Err(zero_division_error("integer division or modulo by zero")),
            Modulo if right.is_zero() => return Err(zero_division_error("integer modulo by zero")),
            Divide => return divide(left, right).map(Value::from),
            FloorDivide | Modulo if is_natural && let Some((quotient, remainder)) = short_division(left, right) => {
                if op == Modulo { remainder } else { quotient }
            }
            FloorDivide if is_natural => left / right,
            Modulo if is_natural => left % right,
            FloorDivide => left.div_floor(right),
            Modulo => left.mod_floor(right),
            Power if right.is_negative() => {
                return float::arithmetic(Power, float::from_bigint(left)?, float::from_bigint(right)?);
            }
            Power if bytes <= QUICK_BITS as usize / 8 && right.to_u8() == Some(2) => left * left,
            Power => self.power(left, right)?,
            ShiftLeft | ShiftRight if right.is_negative() => return Err(value_error("negative shift count")),
            ShiftLeft if left.is_zero() => BigInt::ZERO,
            ShiftLeft => {
                let count = right.to_usize().ok_or_else(|| overflow_error("too many digits in integer"))?;
                self.reserve(count / 8)?;
                left << count
            }
            ShiftRight => left >> right.to_u64().unwrap_or(u64::MAX).min(left.bits()),
            BitAnd => left & right,
            BitOr => left | right,
            BitXor => left ^ right,
            MatrixMultiply => return Ok(Value::NotImplemented),
        }
        .into())
    }

    fn power(&mut self, base: &BigInt, exponent: &BigInt) -> Result<BigInt> {
        if base.bits() <= 1 {
            return Ok(base.pow(if exponent.is_zero() { 0 } else { 2 - u32::from(exponent.is_odd()) }));
        }
        if let Some(exponent) =
            exponent.to_u32().filter(|&exponent| f64::from(exponent) * (base.bits() as f64) < QUICK_BITS)
        {
            // As much as fits is worked out in one word.
            let (Some(word), in_a_word @ 1..) = (base.to_i64(), 63 / base.bits() as u32) else {
                return Ok(base.pow(exponent));
            };
            return Ok(BigInt::from(word.pow(in_a_word)).pow(exponent / in_a_word) * word.pow(exponent % in_a_word));
        }
        let size = base.magnitude().to_f64().filter(|size| size.is_finite());
        let bits = size.map_or(base.bits() as f64, libm::log2) * exponent.to_f64().unwrap_or(f64::MAX);
        self.reserve((bits / 2.0) as usize)?;
        self.afford(multiplication_cost(bits, bits / 2.0))?;
        Ok(num_traits::Pow::pow(base, exponent.magnitude()))
    }

    /// Three-argument `pow`.
    pub fn modular_power(&mut self, base: &BigInt, exponent: &BigInt, modulus: &BigInt) -> Result<Value> {
        if modulus.is_zero() {
            return Err(value_error("pow() 3rd argument cannot be 0"));
        }
        let words = modulus.bits() as f64 / 64.0;
        let inversion = if exponent.is_negative() { 64.0 } else { 0.0 };
        self.afford(4.0 * words * (words * (exponent.bits() as f64 + inversion) + base.bits() as f64 / 64.0))?;
        let base = match exponent.is_negative() {
            true => base.modinv(modulus).ok_or_else(|| value_error("base is not invertible for the given modulus"))?,
            false => base.mod_floor(&modulus.abs()),
        };
        // Preparing for a power costs more than an inverse does.
        Ok(if exponent.bits() == 1 { base.mod_floor(modulus) } else { base.modpow(&exponent.abs(), modulus) }.into())
    }
}

/// The quotient and remainder of positive numbers, if the quotient is much shorter than a long divisor. The library
/// would take as long over it as over any other.
fn short_division(left: &BigInt, right: &BigInt) -> Option<(BigInt, BigInt)> {
    let telling_bits = left.bits().saturating_sub(right.bits()) + 64;
    let spare_bits = right.bits().checked_sub(telling_bits).filter(|&spare| spare > telling_bits.max(2048))?;
    // The leading bits give the quotient, or one more.
    let estimate = (left >> spare_bits) / (right >> spare_bits);
    let remainder = left - &estimate * right;
    Some(if remainder.is_negative() { (estimate - 1, remainder + right) } else { (estimate, remainder) })
}

/// The float nearest to the exact quotient.
fn divide(left: &BigInt, right: &BigInt) -> Result<f64> {
    let too_large = || overflow_error("integer division result too large for a float");
    let sign = if left.is_negative() == right.is_negative() { 1.0 } else { -1.0 };
    let magnitude = left.bits() as i64 - right.bits() as i64;
    if magnitude > 1025 {
        return Err(too_large());
    }
    if left.is_zero() || magnitude < -1076 {
        return Ok(0.0 * sign);
    }
    // Scale so that the quotient has two or three bits more than the float will keep, then round them away.
    let shift = magnitude.max(-1021) - 55;
    let (dividend, divisor) = (left.magnitude() << (-shift).max(0), right.magnitude() << shift.max(0));
    let (quotient, remainder) = dividend.div_rem(&divisor);
    let spare_bits = (quotient.bits() as i64 - 53).max(-1074 - shift).max(2);
    let quotient = quotient.to_u64().unwrap_or_default() | u64::from(!remainder.is_zero());
    let (kept, dropped, half) = (quotient >> spare_bits, quotient & ((1 << spare_bits) - 1), 1 << (spare_bits - 1));
    let rounded = kept + u64::from(dropped > half || (dropped == half && kept % 2 == 1));
    let exponent = (shift + spare_bits) as i32;
    let result = libm::ldexp(rounded as f64, exponent);
    if result.is_finite() { Ok(result * sign) } else { Err(too_large()) }
}
