//! The functions of `math` that take floats. Like CPython's, most are the platform's own.

use std::f64::consts::{LN_2, PI};

use num_traits::{Signed, ToPrimitive};

use super::{domain_error, range_error};
use crate::interpreter::ops::float::truncate;
use crate::interpreter::prelude::*;
use crate::syntax::ast::BinaryOp::Divide;

pub(super) const FUNCTIONS: &[Builtin] = &[
    builtin("math.acos(x, /)", |vm, args| one(vm, args, f64::acos, domain_error)),
    builtin("math.acosh(x, /)", |vm, args| one(vm, args, acosh, domain_error)),
    builtin("math.asin(x, /)", |vm, args| one(vm, args, f64::asin, domain_error)),
    builtin("math.asinh(x, /)", |vm, args| one(vm, args, asinh, domain_error)),
    builtin("math.atan(x, /)", |vm, args| one(vm, args, f64::atan, domain_error)),
    builtin("math.atan2(y, x, /)", |vm, args| two(vm, args, f64::atan2)),
    builtin("math.atanh(x, /)", |vm, args| one(vm, args, atanh, domain_error)),
    builtin("math.ceil(x, /)", |vm, args| to_int(vm, &args[0], "__ceil__", f64::ceil)),
    builtin("math.copysign(x, y, /)", |vm, args| two(vm, args, f64::copysign)),
    builtin("math.cos(x, /)", |vm, args| one(vm, args, f64::cos, domain_error)),
    builtin("math.cosh(x, /)", |vm, args| one(vm, args, f64::cosh, range_error)),
    builtin("math.degrees(x, /)", |vm, args| Ok((vm.float(&args[0])? * (180.0 / PI)).into())),
    builtin("math.exp(x, /)", |vm, args| one(vm, args, f64::exp, range_error)),
    builtin("math.exp2(x, /)", |vm, args| one(vm, args, f64::exp2, range_error)),
    builtin("math.expm1(x, /)", |vm, args| one(vm, args, f64::exp_m1, range_error)),
    builtin("math.fabs(x, /)", |vm, args| Ok(vm.float(&args[0])?.abs().into())),
    builtin("math.floor(x, /)", |vm, args| to_int(vm, &args[0], "__floor__", f64::floor)),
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
    builtin("math.log10(x, /)", |vm, args| logarithm(vm, &args[0], f64::log10)),
    builtin("math.log1p(x, /)", |vm, args| one(vm, args, f64::ln_1p, domain_error)),
    builtin("math.log2(x, /)", |vm, args| logarithm(vm, &args[0], f64::log2)),
    builtin("math.modf(x, /)", |vm, args| {
        let (fraction, whole) = libm::modf(vm.float(&args[0])?);
        Ok(Value::pair(fraction.into(), whole.into()))
    }),
    builtin("math.nextafter(x, y, /, *, steps=)", |vm, args| match args.keyword("steps") {
        None => Ok(libm::nextafter(vm.float(&args[0])?, vm.float(&args[1])?).into()),
        Some(_) => Err(unsupported("The `steps` of `math.nextafter`")),
    }),
    builtin("math.pow(x, y, /)", pow),
    builtin("math.radians(x, /)", |vm, args| Ok((vm.float(&args[0])? * (PI / 180.0)).into())),
    builtin("math.remainder(x, y, /)", |vm, args| two(vm, args, libm::remainder)),
    builtin("math.sin(x, /)", |vm, args| one(vm, args, f64::sin, domain_error)),
    builtin("math.sinh(x, /)", |vm, args| one(vm, args, f64::sinh, range_error)),
    builtin("math.sqrt(x, /)", |vm, args| one(vm, args, f64::sqrt, domain_error)),
    builtin("math.tan(x, /)", |vm, args| one(vm, args, f64::tan, domain_error)),
    builtin("math.tanh(x, /)", |vm, args| one(vm, args, f64::tanh, domain_error)),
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
    match x.powf(y) {
        result if result.is_finite() || !x.is_finite() || !y.is_finite() => Ok(result.into()),
        result if result.is_nan() || x == 0.0 => Err(domain_error()),
        _ => Err(range_error()),
    }
}

#[inline]
fn to_int(vm: &mut Vm, number: &Value, method: &'static str, round: impl Fn(f64) -> f64) -> Result<Value> {
    if number.is_int() {
        return vm.integer(number);
    }
    match vm.call_special(number, method, &[])? {
        Some(result) => Ok(result),
        None => truncate(round(vm.float(number)?)),
    }
}

fn trunc(vm: &mut Vm, args: &Args) -> Result<Value> {
    let number = &args[0];
    if !number.is_number() && number.own_class().is_none_or(|class| class.special("__trunc__").is_none()) {
        return Err(type_error(format!("type {} doesn't define __trunc__ method", number.type_name())));
    }
    to_int(vm, number, "__trunc__", f64::trunc)
}

fn log(vm: &mut Vm, args: &Args) -> Result<Value> {
    let natural = logarithm(vm, &args[0], f64::ln)?;
    let Some(base) = args.get(1) else { return Ok(natural) };
    let divisor = logarithm(vm, base, f64::ln)?;
    vm.binary(Divide, &natural, &divisor)
}

/// Also works for an int that is too large for a float.
fn logarithm(vm: &mut Vm, number: &Value, function: fn(f64) -> f64) -> Result<Value> {
    if let Value::BigInt(big) = number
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

// Rust has its own formulas for the next three, which differ from the C library's in the last digit.

/// Past this, `x * x + 1` is `x * x`. Below its inverse, `asinh` and `atanh` change nothing.
const HUGE: f64 = (1 << 28) as f64;

fn acosh(x: f64) -> f64 {
    match x {
        ..1.0 => f64::NAN,
        HUGE.. => x.ln() + LN_2,
        _ if x > 2.0 => (2.0 * x - 1.0 / (x + (x * x - 1.0).sqrt())).ln(),
        _ => (x - 1.0 + (2.0 * (x - 1.0) + (x - 1.0) * (x - 1.0)).sqrt()).ln_1p(),
    }
}

fn asinh(signed: f64) -> f64 {
    match signed.abs() {
        x if x < HUGE.recip() => x,
        x if x > HUGE => x.ln() + LN_2,
        x if x > 2.0 => (2.0 * x + 1.0 / ((x * x + 1.0).sqrt() + x)).ln(),
        x => (x + x * x / (1.0 + (1.0 + x * x).sqrt())).ln_1p(),
    }
    .copysign(signed)
}

fn atanh(signed: f64) -> f64 {
    match signed.abs() {
        x if x < HUGE.recip() => x,
        x if x < 0.5 => 0.5 * (2.0 * x + 2.0 * x * x / (1.0 - x)).ln_1p(),
        x => 0.5 * (2.0 * x / (1.0 - x)).ln_1p(),
    }
    .copysign(signed)
}
