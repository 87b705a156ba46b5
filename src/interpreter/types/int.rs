//! The classes `int` and `bool`.

use std::borrow::Cow;

use num_bigint::{BigInt, Sign};
use num_integer::Integer;
use num_traits::{Signed, Zero};

use super::bytes::bytes_of;
use super::str::unicode::numeral;
use super::{number, protocol};
use crate::interpreter::builtins::quick;
use crate::interpreter::format::MOST_DIGITS;
use crate::interpreter::ops::float::truncate;
use crate::interpreter::prelude::*;
use crate::syntax::ast::{BinaryOp, UnaryOp};

pub(crate) static INT: NativeType = NativeType {
    name: "int",
    construct: Some(builtin("int(x=, /, base=)", construct)),
    methods: &[
        METHODS,
        number::METHODS,
        protocol::VALUE,
        protocol::UNCHANGING,
        protocol::ARITHMETIC,
        protocol::SUBTRACTION,
        protocol::REMAINDER,
        protocol::SHIFTS,
        protocol::UNION,
        protocol::OVERLAP,
    ],
    ..NativeType::BASIC
};

pub(crate) static BOOL: NativeType = NativeType {
    name: "bool",
    base: Some(&INT),
    construct: Some(builtin("bool(x=, /)", |vm, args| Ok(args.get(0).map_or(Ok(false), |x| vm.truth(x))?.into()))),
    ..NativeType::SEALED
};

const METHODS: &[Builtin] = &[
    builtin("int.as_integer_ratio(self, /)", |vm, args| Ok(Value::pair(itself(vm, args)?, Value::Int(1)))),
    builtin("int.bit_count(self, /)", |_, args| Ok(Value::Int(receiver(args)?.magnitude().count_ones() as i64))),
    builtin("int.bit_length(self, /)", |_, args| Ok(Value::Int(receiver(args)?.bits() as i64))),
    builtin("int.conjugate(self, /)", itself),
    builtin("int.from_bytes(cls, /, bytes, byteorder=, *, signed=)", from_bytes),
    builtin("int.is_integer(self, /)", |_, _| Ok(Value::True)),
    builtin("int.to_bytes(self, /, length=, byteorder=, *, signed=)", to_bytes),
    builtin("@int.denominator(self)", |_, _| Ok(Value::Int(1))),
    builtin("@int.imag(self)", |_, _| Ok(Value::Int(0))),
    builtin("@int.numerator(self)", itself),
    builtin("@int.real(self)", itself),
    builtin("int.__index__(self, /)", itself),
    builtin("int.__invert__(self, /)", |vm, args| vm.unary(UnaryOp::Invert, protocol::plain(args)?)),
    builtin("int.__new__(class, /, *args, **kwargs)", |vm, args| protocol::new(vm, args, &INT, true)),
];

fn receiver<'a>(args: &Args<'a>) -> Result<Cow<'a, BigInt>> {
    args.get(0).and_then(Value::to_bigint).ok_or_else(|| args.wrong_receiver())
}

fn itself(_: &mut Vm, args: &Args) -> Result<Value> {
    if args[0].is_int() { Ok(args[0].plain_int()) } else { Err(args.wrong_receiver()) }
}

fn construct(vm: &mut Vm, args: &Args) -> Result<Value> {
    quick::int(vm, args.values).map_or_else(|| convert(vm, args), Ok)
}

fn parse_small(text: &str, base: u32) -> Option<Value> {
    // More digits would overflow, which takes long to find out.
    if base == 0 || text.len() > 128 / base.ilog2() as usize {
        None
    } else {
        i128::from_str_radix(text, base).ok().map(Value::from)
    }
}

#[inline(never)]
fn convert(vm: &mut Vm, args: &Args) -> Result<Value> {
    let (source, base) = match (args.get(0), args.get(1)) {
        (None, None) => return Ok(Value::Int(0)),
        (None, Some(_)) => return Err(type_error("int() missing string argument")),
        (Some(source), None) => (source, None),
        (Some(source), Some(base)) => {
            let base = vm.integer(base)?.as_int().filter(|base| matches!(base, 0 | 2..=36));
            (source, Some(base.ok_or_else(|| value_error("int() base must be >= 2 and <= 36, or 0"))? as u32))
        }
    };
    let converts =
        base.is_none() && (source.defines(Special::Int) || (source.defines(Special::Index) && !source.is_number()));
    let parsed = match if converts { source } else { source.base() } {
        Value::Str(text) if let Some(int) = parse_small(text, base.unwrap_or(10)) => return Ok(int),
        Value::Str(text) => parse(vm, &numeral(text), base.unwrap_or(10))?,
        Value::Bytes(bytes) => parse(vm, String::from_utf8_lossy(bytes.trim_ascii()).as_ref(), base.unwrap_or(10))?,
        _ if base.is_some() => return Err(type_error("int() can't convert non-string with explicit base")),
        Value::Float(float) => return truncate(float.get()),
        _ if source.is_int() && !converts => return Ok(source.plain_int()),
        _ => return convert_object(vm, source),
    };
    if let Some(int) = parsed {
        return Ok(int);
    }
    let shown: String = vm.repr(source)?.chars().take(200).collect();
    let message = format!("invalid literal for int() with base {}: {shown}", base.unwrap_or(10));
    Err(value_error(message).operands(Operation::Convert, &[source]))
}

fn convert_object(vm: &mut Vm, source: &Value) -> Result<Value> {
    for method in [Special::Int, Special::Index, Special::Trunc] {
        match vm.call_special(source, method, &[])? {
            Some(int) if int.is_int() => return Ok(int.plain_int()),
            Some(other) => {
                return Err(type_error(format!("{} returned non-int (type {})", method.name(), other.type_name())));
            }
            None => {}
        }
    }
    let given = source.type_name();
    let message = format!("int() argument must be a string, a bytes-like object or a real number, not '{given}'");
    Err(type_error(message).operands(Operation::Convert, &[source]))
}

/// `None` if the text is no number. Base 0 reads it as a literal in a program.
fn parse(vm: &mut Vm, text: &str, base: u32) -> Result<Option<Value>> {
    if let Some(int) = parse_small(text, base) {
        return Ok(Some(int));
    }
    let sign = if text.starts_with('-') { Sign::Minus } else { Sign::Plus };
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let prefixed = match unsigned.as_bytes() {
        [b'0', b'b' | b'B', ..] => Some(2),
        [b'0', b'o' | b'O', ..] => Some(8),
        [b'0', b'x' | b'X', ..] => Some(16),
        _ => None,
    };
    let (radix, written) = match prefixed.filter(|&radix| base == 0 || base == radix) {
        Some(radix) => (radix, unsigned[2..].strip_prefix('_').unwrap_or(&unsigned[2..])),
        None => (if base == 0 { 10 } else { base }, unsigned),
    };
    let digits = written.chars().filter(|&digit| digit != '_').map(|digit| Some(digit.to_digit(radix)? as u8));
    let Some(digits) = digits.collect::<Option<Vec<u8>>>() else { return Ok(None) };
    let has_leading_zero =
        base == 0 && radix == 10 && written.starts_with('0') && digits.iter().any(|&digit| digit > 0);
    if has_leading_zero || written.split('_').any(str::is_empty) {
        return Ok(None);
    }
    if digits.len() > MOST_DIGITS && !radix.is_power_of_two() {
        return Err(value_error(format!(
            "Exceeds the limit ({MOST_DIGITS} digits) for integer string conversion: value has {} digits; \
             use sys.set_int_max_str_digits() to increase the limit",
            digits.len()
        )));
    }
    vm.reserve(digits.len())?;
    Ok(BigInt::from_radix_be(sign, &digits, radix).map(Value::from))
}

/// `round(int, digits)`: ties go to the even multiple.
pub(crate) fn round(vm: &mut Vm, int: &Value, digits: Option<&Value>) -> Result<Value> {
    let digits = digits.map_or(Ok(Value::Int(0)), |digits| vm.integer(digits))?;
    let places = vm.slice_bound(&digits)?.unwrap_or(0).saturating_neg();
    if places <= 0 {
        return Ok(int.plain_int());
    }
    if int.to_bigint().is_none_or(|big| big.bits() < places as u64) {
        return Ok(Value::Int(0));
    }
    // The operators check that the time and memory are there.
    let unit = vm.binary(BinaryOp::Power, &Value::Int(10), &Value::Int(places))?;
    let quotient = vm.binary(BinaryOp::FloorDivide, int, &unit)?;
    let below = vm.binary(BinaryOp::Multiply, &quotient, &unit)?;
    let [int, unit, quotient, below] = [int, &unit, &quotient, &below].map(|int| int.to_bigint().unwrap_or_default());
    let twice_over: BigInt = (&*int - &*below) * 2;
    let goes_up = twice_over > *unit || (twice_over == *unit && quotient.is_odd());
    Ok(if goes_up { &*below + &*unit } else { below.into_owned() }.into())
}

/// Whether the bytes are big-endian, and whether they are signed.
fn byte_layout(vm: &mut Vm, args: &Args) -> Result<(bool, bool)> {
    let is_big_endian = match args.get(2).map(|order| order.as_str().ok_or(order.type_name())) {
        None | Some(Ok("big")) => true,
        Some(Ok("little")) => false,
        Some(Ok(_)) => return Err(value_error("byteorder must be either 'little' or 'big'")),
        Some(Err(given)) => {
            return Err(type_error(format!("{}() argument 'byteorder' must be str, not {given}", args.builtin.name())));
        }
    };
    Ok((is_big_endian, args.keyword("signed").map_or(Ok(false), |signed| vm.truth(signed))?))
}

fn from_bytes(vm: &mut Vm, args: &Args) -> Result<Value> {
    let (is_big_endian, is_signed) = byte_layout(vm, args)?;
    let mut bytes = bytes_of(vm, &args[1])?;
    if is_big_endian {
        bytes.reverse();
    }
    let int = Value::from(if is_signed {
        BigInt::from_signed_bytes_le(&bytes)
    } else {
        bytes.resize(bytes.len().next_multiple_of(4), 0);
        BigInt::new(Sign::Plus, bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect())
    });
    vm.call(&args[0], &[int])
}

fn to_bytes(vm: &mut Vm, args: &Args) -> Result<Value> {
    let (int, length) = (receiver(args)?, args.get(1).map_or(Ok(1), |length| vm.index(length))?);
    let (is_big_endian, is_signed) = byte_layout(vm, args)?;
    let length = to_count(length).ok_or_else(|| value_error("length argument must be non-negative"))?;
    let mut bytes = match is_signed {
        _ if int.is_zero() => Vec::new(),
        true => int.to_signed_bytes_le(),
        false if int.is_negative() => return Err(overflow_error("can't convert negative int to unsigned")),
        // The crate's own way takes several times as long.
        false => {
            let mut bytes = Vec::from_iter(int.iter_u64_digits().map(u64::to_le_bytes)).into_flattened();
            bytes.truncate(int.bits().div_ceil(8) as usize);
            bytes
        }
    };
    if bytes.len() > length {
        return Err(overflow_error("int too big to convert"));
    }
    vm.reserve(length)?;
    bytes.resize(length, if int.is_negative() { 0xff } else { 0 });
    if is_big_endian {
        bytes.reverse();
    }
    Ok(Value::bytes(bytes))
}
