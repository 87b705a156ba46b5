//! Arithmetic on floats, and the exact ways between them and ints.

use std::cmp::Ordering;

use num_bigint::BigInt;
use num_traits::{FromPrimitive, ToPrimitive};

use crate::interpreter::prelude::*;
use crate::syntax::ast::BinaryOp::{self, *};

/// The result where it is quick to find and is no error.
#[inline(always)]
pub(in crate::interpreter) fn simple(op: BinaryOp, left: f64, right: f64) -> Option<f64> {
    match op {
        Add => Some(left + right),
        Subtract => Some(left - right),
        Multiply => Some(left * right),
        Divide if right != 0.0 => Some(left / right),
        Power if left != 0.0 => Some(pow(left, right)).filter(|result| result.is_finite()),
        _ => None,
    }
}

pub(super) fn arithmetic(op: BinaryOp, left: f64, right: f64) -> Result<Value> {
    Ok(match op {
        Divide if right == 0.0 => return Err(zero_division_error("float division by zero")),
        FloorDivide if right == 0.0 => return Err(zero_division_error("float floor division by zero")),
        Modulo if right == 0.0 => return Err(zero_division_error("float modulo by zero")),
        FloorDivide => divide_and_remainder(left, right).0.into(),
        Modulo => divide_and_remainder(left, right).1.into(),
        Power => power(left, right)?.into(),
        _ => simple(op, left, right).map_or(Value::NotImplemented, Value::from),
    })
}

/// `left % right` for a whole divisor, by way of ints. It is as exact, and several times quicker.
fn quick_remainder(left: f64, right: f64) -> Option<f64> {
    let (whole, divisor) = (left as u32, right as u32);
    let fits = (0.0..u32::MAX.into()).contains(&left) && divisor > 0 && f64::from(divisor) == right;
    fits.then(|| f64::from(whole % divisor) + (left - f64::from(whole)))
}

/// Floor division, with a remainder that has the divisor's sign.
fn divide_and_remainder(left: f64, right: f64) -> (f64, f64) {
    let mut remainder = quick_remainder(left, right).unwrap_or_else(|| left % right);
    let mut quotient = (left - remainder) / right;
    if remainder == 0.0 {
        remainder = 0f64.copysign(right);
    } else if (right < 0.0) != (remainder < 0.0) {
        remainder += right;
        quotient -= 1.0;
    }
    if quotient == 0.0 {
        return (0f64.copysign(left / right), remainder);
    }
    // The quotient is a whole number but for rounding, which may have left it just below.
    let floor = quotient.floor();
    (if quotient - floor > 0.5 { floor + 1.0 } else { floor }, remainder)
}

/// Rounded correctly, which Python Lab's nearly always is too. A platform's own would differ from system to system.
#[inline]
pub(crate) fn pow(base: f64, exponent: f64) -> f64 {
    match exponent {
        2.0 => base * base,
        0.5 if base > 0.0 => base.sqrt(),
        _ => pxfm::f_pow(base, exponent),
    }
}

fn power(base: f64, exponent: f64) -> Result<f64> {
    let finite = base.is_finite() && exponent.is_finite();
    if finite && base == 0.0 && exponent < 0.0 {
        return Err(zero_division_error("0.0 cannot be raised to a negative power"));
    }
    if finite && base < 0.0 && exponent.fract() != 0.0 {
        return Err(unsupported("A complex result")
            .help("A negative number to a fractional power is complex. Try `abs` first."));
    }
    let result = pow(base, exponent);
    if finite && result.is_infinite() {
        return Err(Error::with_arguments(
            &exception::OVERFLOW_ERROR,
            vec![Value::Int(68), "Result not representable".into()],
        ));
    }
    Ok(result)
}

pub(crate) fn from_bigint(big: &BigInt) -> Result<f64> {
    big.to_f64().filter(|float| float.is_finite()).ok_or_else(|| overflow_error("int too large to convert to float"))
}

/// `None` if the value is no number.
#[inline]
pub(crate) fn from_number(value: &Value) -> Result<Option<f64>> {
    match value.base() {
        Value::Float(float) => Ok(Some(float.get())),
        Value::BigInt(big) => from_bigint(big).map(Some),
        _ => Ok(value.as_int().map(|int| int as f64)),
    }
}

/// The int that is left when the fraction is dropped.
pub(crate) fn truncate(float: f64) -> Result<Value> {
    if float.abs() < i64::MAX as f64 {
        return Ok(Value::Int(float as i64));
    }
    BigInt::from_f64(float).map(Value::from).ok_or_else(|| match float.is_nan() {
        true => value_error("cannot convert float NaN to integer"),
        false => overflow_error("cannot convert float infinity to integer"),
    })
}

/// Compares exactly, even with an int that no float equals.
#[inline]
pub(super) fn compare_with_int(float: f64, int: &Value) -> Option<Ordering> {
    match int.as_int() {
        Some(small) if small.unsigned_abs() < 1 << 53 => float.partial_cmp(&(small as f64)),
        _ if float.is_infinite() => float.partial_cmp(&0.0),
        _ => Some(BigInt::from_f64(float)?.cmp(&*int.to_bigint()?)),
    }
}
