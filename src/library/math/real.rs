//! The functions of `math` that take floats. Each comes from the crate whose last digit agrees with Python Lab's.

use std::f64::consts::{LN_2, PI};

use num_traits::{Signed, ToPrimitive};
use pxfm::{f_exp, f_exp2, f_log, f_log2};

use super::{domain_error, range_error};
use crate::interpreter::ops::float::{self, truncate};
use crate::interpreter::prelude::*;
use crate::syntax::ast::BinaryOp::Divide;

pub(super) const FUNCTIONS: &[Builtin] = &[
    builtin("math.acos(x, /)", |vm, args| one(vm, args, libm::acos, domain_error)),
    builtin("math.acosh(x, /)", |vm, args| one(vm, args, acosh, domain_error)),
    builtin("math.asin(x, /)", |vm, args| one(vm, args, libm::asin, domain_error)),
    builtin("math.asinh(x, /)", |vm, args| one(vm, args, asinh, domain_error)),
    builtin("math.atan(x, /)", |vm, args| one(vm, args, libm::atan, domain_error)),
    builtin("math.atan2(y, x, /)", |vm, args| two(vm, args, libm::atan2)),
    builtin("math.atanh(x, /)", |vm, args| one(vm, args, libm::atanh, domain_error)),
    builtin("math.ceil(x, /)", |vm, args| to_int(vm, &args[0], Special::Ceil, f64::ceil)),
    builtin("math.copysign(x, y, /)", |vm, args| two(vm, args, f64::copysign)),
    builtin("math.cos(x, /)", |vm, args| one(vm, args, libm::cos, domain_error)),
    builtin("math.cosh(x, /)", |vm, args| one(vm, args, cosh, range_error)),
    builtin("math.degrees(x, /)", |vm, args| Ok((vm.float(&args[0])? * (180.0 / PI)).into())),
    builtin("math.erf(x, /)", |vm, args| one(vm, args, libm::erf, domain_error)),
    builtin("math.exp(x, /)", |vm, args| one(vm, args, f_exp, range_error)),
    builtin("math.exp2(x, /)", |vm, args| one(vm, args, f_exp2, range_error)),
    builtin("math.expm1(x, /)", |vm, args| one(vm, args, libm::expm1, range_error)),
    builtin("math.fabs(x, /)", |vm, args| Ok(vm.float(&args[0])?.abs().into())),
    builtin("math.floor(x, /)", |vm, args| to_int(vm, &args[0], Special::Floor, f64::floor)),
    builtin("math.fma(x, y, z, /)", fma),
    builtin("math.fmod(x, y, /)", |vm, args| two(vm, args, |x, y| x % y)),
    builtin("math.frexp(x, /)", |vm, args| {
        let (mantissa, exponent) = libm::frexp(vm.float(&args[0])?);
        Ok(Value::pair(mantissa.into(), Value::Int(exponent.into())))
    }),
    builtin("math.isclose(a, b, *, rel_tol=, abs_tol=)", isclose),
    builtin("math.isfinite(x, /)", |vm, args| Ok(vm.float(&args[0])?.is_finite().into())),
    builtin("math.isinf(x, /)", |vm, args| Ok(vm.float(&args[0])?.is_infinite().into())),
    builtin("math.isnan(x, /)", |vm, args| Ok(vm.float(&args[0])?.is_nan().into())),
    builtin("math.ldexp(x, i, /)", ldexp),
    builtin("math.log(x, base=, /)", log),
    builtin("math.log10(x, /)", |vm, args| logarithm(vm, &args[0], libm::log10)),
    builtin("math.log1p(x, /)", |vm, args| one(vm, args, libm::log1p, domain_error)),
    builtin("math.log2(x, /)", |vm, args| logarithm(vm, &args[0], f_log2)),
    builtin("math.modf(x, /)", |vm, args| {
        let (fraction, whole) = libm::modf(vm.float(&args[0])?);
        Ok(Value::pair(fraction.into(), whole.into()))
    }),
    builtin("math.nextafter(x, y, /, *, steps=)", |vm, args| match args.keyword("steps") {
        None => two(vm, args, libm::nextafter),
        Some(_) => Err(unsupported("The `steps` of `math.nextafter`")),
    }),
    builtin("math.pow(x, y, /)", pow),
    builtin("math.radians(x, /)", |vm, args| Ok((vm.float(&args[0])? * (PI / 180.0)).into())),
    builtin("math.remainder(x, y, /)", |vm, args| two(vm, args, libm::remainder)),
    builtin("math.sin(x, /)", |vm, args| one(vm, args, libm::sin, domain_error)),
    builtin("math.sinh(x, /)", |vm, args| one(vm, args, libm::sinh, range_error)),
    builtin("math.sqrt(x, /)", |vm, args| one(vm, args, f64::sqrt, domain_error)),
    builtin("math.tan(x, /)", |vm, args| one(vm, args, libm::tan, domain_error)),
    builtin("math.tanh(x, /)", |vm, args| one(vm, args, libm::tanh, domain_error)),
    builtin("math.trunc(x, /)", trunc),
    builtin("math.ulp(x, /)", |vm, args| Ok(ulp(vm.float(&args[0])?.abs()).into())),
];

/// Applies a function of one float. `infinite` is the error for a finite argument with an infinite result.
#[inline]
fn one(vm: &mut Vm, args: &Args, function: impl Fn(f64) -> f64, infinite: fn() -> Error) -> Result<Value> {
    let x = vm.float(&args[0])?;
    match function(x) {
        result if result.is_nan() && !x.is_nan() => Err(domain_error()),
        result if result.is_infinite() && x.is_finite() => Err(infinite()),
        result => Ok(result.into()),
    }
}

fn two(vm: &mut Vm, args: &Args, function: fn(f64, f64) -> f64) -> Result<Value> {
    let (x, y) = (vm.float(&args[0])?, vm.float(&args[1])?);
    let result = function(x, y);
    if result.is_nan() && !x.is_nan() && !y.is_nan() { Err(domain_error()) } else { Ok(result.into()) }
}

fn pow(vm: &mut Vm, args: &Args) -> Result<Value> {
    let (x, y) = (vm.float(&args[0])?, vm.float(&args[1])?);
    match float::pow(x, y) {
        result if result.is_finite() || !x.is_finite() || !y.is_finite() => Ok(result.into()),
        result if result.is_nan() || x == 0.0 => Err(domain_error()),
        _ => Err(range_error()),
    }
}

#[inline]
fn to_int(vm: &mut Vm, number: &Value, method: Special, round: impl Fn(f64) -> f64) -> Result<Value> {
    if number.is_int() && !number.defines(method) {
        return vm.integer(number);
    }
    match vm.call_special(number, method, &[])? {
        Some(result) => Ok(result),
        None => truncate(round(vm.float(number)?)),
    }
}

fn trunc(vm: &mut Vm, args: &Args) -> Result<Value> {
    let number = &args[0];
    if !number.is_number() && !number.defines(Special::Trunc) {
        return Err(type_error(format!("type {} doesn't define __trunc__ method", number.type_name())));
    }
    to_int(vm, number, Special::Trunc, f64::trunc)
}

fn log(vm: &mut Vm, args: &Args) -> Result<Value> {
    let natural = logarithm(vm, &args[0], f_log)?;
    let Some(base) = args.get(1) else { return Ok(natural) };
    let divisor = logarithm(vm, base, f_log)?;
    vm.binary(Divide, &natural, &divisor)
}

/// Also works for an int that is too large for a float.
fn logarithm(vm: &mut Vm, number: &Value, function: fn(f64) -> f64) -> Result<Value> {
    if let Value::BigInt(big) = number.base()
        && big.to_f64().is_none_or(f64::is_infinite)
    {
        // Setting the lowest kept bit stands for those that are dropped, so that rounding sees them.
        let dropped = big.bits() - 64;
        let top =
            (big.magnitude() >> dropped).to_u64().unwrap_or_default() | u64::from(big.trailing_zeros() < Some(dropped));
        let (mantissa, exponent) = libm::frexp(top as f64);
        let result = function(mantissa) + function(2.0) * (dropped as f64 + f64::from(exponent));
        return if big.is_negative() { Err(domain_error()) } else { Ok(result.into()) };
    }
    let x = vm.float(number)?;
    if x <= 0.0 { Err(domain_error()) } else { Ok(function(x).into()) }
}

fn ldexp(vm: &mut Vm, args: &Args) -> Result<Value> {
    let x = vm.float(&args[0])?;
    if !args[1].is_int() {
        return Err(type_error("Expected an int as second argument to ldexp."));
    }
    let exponent = vm.slice_bound(&args[1])?.unwrap_or(0).clamp(i32::MIN.into(), i32::MAX.into());
    let result = libm::ldexp(x, exponent as i32);
    if result.is_infinite() && x.is_finite() { Err(range_error()) } else { Ok(result.into()) }
}

fn isclose(vm: &mut Vm, args: &Args) -> Result<Value> {
    let (a, b) = (vm.float(&args[0])?, vm.float(&args[1])?);
    let relative = args.keyword("rel_tol").map_or(Ok(1e-9), |tolerance| vm.float(tolerance))?;
    let absolute = args.keyword("abs_tol").map_or(Ok(0.0), |tolerance| vm.float(tolerance))?;
    if relative < 0.0 || absolute < 0.0 {
        return Err(value_error("tolerances must be non-negative"));
    }
    let allowed = (relative * a.abs().max(b.abs())).max(absolute);
    Ok((a == b || (a.is_finite() && b.is_finite() && (a - b).abs() <= allowed)).into())
}

fn ulp(magnitude: f64) -> f64 {
    match magnitude {
        f64::INFINITY => magnitude,
        f64::MAX => magnitude - magnitude.next_down(),
        _ => magnitude.next_up() - magnitude,
    }
}

fn fma(vm: &mut Vm, args: &Args) -> Result<Value> {
    let operands @ [x, y, z] = [vm.float(&args[0])?, vm.float(&args[1])?, vm.float(&args[2])?];
    match libm::fma(x, y, z) {
        result if result.is_nan() && !operands.iter().any(|operand| operand.is_nan()) => {
            Err(value_error("invalid operation in fma"))
        }
        result if result.is_infinite() && operands.iter().all(|operand| operand.is_finite()) => {
            Err(overflow_error("overflow in fma"))
        }
        result => Ok(result.into()),
    }
}

// Where `libm` would call its own `exp` or `log`, the next three call the ones that agree with Python Lab's.

/// Past this, `x * x + 1` is `x * x`.
const HUGE: f64 = (1 << 26) as f64;

fn cosh(signed: f64) -> f64 {
    match signed.abs() {
        x @ LN_2..709.0 => 0.5 * (f_exp(x) + 1.0 / f_exp(x)),
        x => libm::cosh(x),
    }
}

fn acosh(x: f64) -> f64 {
    match x {
        ..1.0 => f64::NAN,
        HUGE.. => f_log(x) + LN_2,
        2.0.. => f_log(2.0 * x - 1.0 / (x + (x * x - 1.0).sqrt())),
        _ => libm::acosh(x),
    }
}

fn asinh(signed: f64) -> f64 {
    match signed.abs() {
        x @ HUGE.. => f_log(x) + LN_2,
        x @ 2.0.. => f_log(2.0 * x + 1.0 / ((x * x + 1.0).sqrt() + x)),
        x => libm::asinh(x),
    }
    .copysign(signed)
}
