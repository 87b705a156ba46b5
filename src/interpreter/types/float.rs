//! The class `float`.

use num_bigint::BigInt;
use num_traits::Float as _;

use super::str::unicode::numeral;
use super::{number, protocol};
use crate::interpreter::format::{fixed_digits, float_repr, scale_and_round};
use crate::interpreter::ops::float::truncate;
use crate::interpreter::prelude::*;

pub(crate) static FLOAT: NativeType = NativeType {
    name: "float",
    construct: Some(builtin("float(x=, /)", construct)),
    methods: &[
        METHODS,
        number::METHODS,
        protocol::VALUE,
        protocol::UNCHANGING,
        protocol::ARITHMETIC,
        protocol::SUBTRACTION,
        protocol::REMAINDER,
    ],
    lacks: "__getformat__ fromhex",
    ..NativeType::BASIC
};

const METHODS: &[Builtin] = &[
    builtin("float.as_integer_ratio(self, /)", |_, args| as_integer_ratio(receiver(args)?)),
    builtin("float.conjugate(self, /)", |_, args| Ok(receiver(args)?.into())),
    builtin("float.hex(self, /)", |_, args| Ok(hex(receiver(args)?))),
    builtin("float.is_integer(self, /)", |_, args| Ok((receiver(args)?.fract() == 0.0).into())),
    builtin("@float.imag(self)", |_, _| Ok(0.0.into())),
    builtin("@float.real(self)", |_, args| Ok(receiver(args)?.into())),
    builtin("float.__new__(class, /, *args, **kwargs)", |vm, args| protocol::new(vm, args, &FLOAT, true)),
];

/// Rounding to more places than this changes no float.
const MOST_PLACES: i64 = 323;
/// Rounding to fewer places than this makes every float zero.
const FEWEST_PLACES: i64 = -308;

fn receiver(args: &Args) -> Result<f64> {
    if let Value::Float(float) = args[0].base() { Ok(float.get()) } else { Err(args.wrong_receiver()) }
}

fn construct(vm: &mut Vm, args: &Args) -> Result<Value> {
    let Some(source) = args.get(0) else { return Ok(0.0.into()) };
    let converts = source.defines(Special::Float) || (source.defines(Special::Index) && !source.is_number());
    let parsed = match source.base() {
        _ if converts => Some(vm.float_by_method(source)?),
        Value::Str(text) => parse(&numeral(text)),
        Value::Bytes(bytes) => parse(&String::from_utf8_lossy(bytes.trim_ascii())),
        _ if source.is_number() => Some(vm.float(source)?),
        _ => {
            let message = format!("float() argument must be a string or a real number, not '{}'", source.type_name());
            return Err(type_error(message).operands(Operation::Convert, &[source]));
        }
    };
    match parsed {
        Some(float) => Ok(float.into()),
        None => Err(value_error(format!("could not convert string to float: {}", vm.repr(source)?))
            .operands(Operation::Convert, &[source])),
    }
}

/// Rust reads the same numbers as Python, apart from underscores, which must stand between digits.
fn parse(text: &str) -> Option<f64> {
    if !text.contains('_') {
        return text.parse().ok();
    }
    let is_digit = |character: char| character.is_ascii_digit();
    let is_between = |(at, _)| text[..at].ends_with(is_digit) && text[at + 1..].starts_with(is_digit);
    text.match_indices('_').all(is_between).then(|| text.replace('_', "").parse().ok())?
}

/// `round(float, digits)`: the float's exact value is rounded, and ties go to the even digit.
pub(crate) fn round(float: f64, digits: Option<i64>) -> Result<Value> {
    let magnitude = match digits {
        None => return truncate(float.round_ties_even()),
        Some(places) if places > MOST_PLACES || !float.is_finite() => return Ok(float.into()),
        Some(..FEWEST_PLACES) => 0.0,
        Some(places @ 0..) => round_fraction(float.abs(), places as usize),
        Some(places) => round_whole(float.abs(), places.unsigned_abs() as usize),
    };
    if magnitude.is_infinite() {
        return Err(overflow_error("rounded value too large to represent"));
    }
    Ok(magnitude.copysign(float).into())
}

fn round_fraction(magnitude: f64, places: usize) -> f64 {
    match scale_and_round(magnitude, places) {
        // Both numbers are exact as floats, so their quotient is correctly rounded.
        Some(scaled) if scaled < 1 << f64::MANTISSA_DIGITS => scaled as f64 / 10u64.pow(places as u32) as f64,
        _ => fixed_digits(magnitude, places).parse().unwrap_or(magnitude),
    }
}

/// Rounds to a multiple of `10 ** zeros`.
fn round_whole(magnitude: f64, zeros: usize) -> f64 {
    // A leading digit makes the rounding place a significant one, even for a number below it.
    let digits = format!("{:0>1$}", fixed_digits(magnitude.trunc(), 0), zeros + 1);
    let (kept, dropped) = digits.split_at(digits.len() - zeros);
    let kept: BigInt = kept.parse().unwrap_or_default();
    let is_tie = dropped.trim_end_matches('0') == "5" && magnitude.fract() == 0.0;
    let goes_up = if is_tie { kept.bit(0) } else { dropped >= "5" };
    format!("{}e{zeros}", kept + u8::from(goes_up)).parse().unwrap_or(magnitude)
}

fn as_integer_ratio(float: f64) -> Result<Value> {
    if float.is_nan() {
        return Err(value_error("cannot convert NaN to integer ratio"));
    } else if float.is_infinite() {
        return Err(overflow_error("cannot convert Infinity to integer ratio"));
    } else if float == 0.0 {
        return Ok(Value::pair(Value::Int(0), Value::Int(1)));
    }
    let (mantissa, exponent, sign) = float.integer_decode();
    let exponent = i32::from(exponent) + mantissa.trailing_zeros() as i32;
    let numerator = (BigInt::from(mantissa >> mantissa.trailing_zeros()) * sign) << exponent.max(0);
    Ok(Value::pair(numerator.into(), (BigInt::from(1) << (-exponent).max(0)).into()))
}

fn hex(float: f64) -> Value {
    let sign = if float.is_sign_negative() { "-" } else { "" };
    let (exponent, fraction) = ((float.abs().to_bits() >> 52) as i32, float.to_bits() & ((1 << 52) - 1));
    match exponent {
        _ if !float.is_finite() => float_repr(float).into(),
        0 if fraction == 0 => format!("{sign}0x0.0p+0").into(),
        0 => format!("{sign}0x0.{fraction:013x}p-1022").into(),
        _ => format!("{sign}0x1.{fraction:013x}p{:+}", exponent - 1023).into(),
    }
}
