//! The built-in functions on numbers and character codes.

use num_traits::Signed;

use crate::interpreter::prelude::*;
use crate::interpreter::types::{float, int};
use crate::syntax::ast::BinaryOp;

pub(super) const FUNCTIONS: &[Builtin] = &[
    builtin("abs(x, /)", abs),
    builtin("round(number, ndigits=)", round),
    builtin("divmod(x, y, /)", |vm, args| vm.divmod(&args[0], &args[1])),
    builtin("pow(base, exp, mod=)", pow),
    builtin("bin(number, /)", |vm, args| in_base(vm, args, "#b")),
    builtin("oct(number, /)", |vm, args| in_base(vm, args, "#o")),
    builtin("hex(number, /)", |vm, args| in_base(vm, args, "#x")),
    builtin("ord(character, /)", ord),
    builtin("chr(code, /)", chr),
];

fn abs(vm: &mut Vm, args: &Args) -> Result<Value> {
    match &args[0] {
        Value::Int(int) if *int != i64::MIN => Ok(Value::Int(int.abs())),
        Value::Float(float) => Ok(float.get().abs().into()),
        other if let Some(int) = other.to_bigint() => Ok(int.abs().into()),
        other => vm.call_special(other, "__abs__", &[])?.ok_or_else(|| {
            type_error(format!("bad operand type for abs(): '{}'", other.type_name())).operands(&[other])
        }),
    }
}

fn round(vm: &mut Vm, args: &Args) -> Result<Value> {
    let digits = args.some(1);
    match &args[0] {
        Value::Float(number) => {
            let digits = digits.map(|digits| vm.integer(digits)).transpose()?;
            float::round(number.get(), vm.slice_bound(&digits.into())?)
        }
        number if number.is_int() => int::round(vm, number, digits),
        other => vm.call_special(other, "__round__", digits.map_or(&[], std::slice::from_ref))?.ok_or_else(|| {
            type_error(format!("type {} doesn't define __round__ method", other.type_name())).operands(&[other])
        }),
    }
}

fn pow(vm: &mut Vm, args: &Args) -> Result<Value> {
    let Some(modulus) = args.some(2) else { return vm.binary(BinaryOp::Power, &args[0], &args[1]) };
    if let (Some(base), Some(exponent), Some(modulus)) = (args[0].to_bigint(), args[1].to_bigint(), modulus.to_bigint())
    {
        return vm.modular_power(&base, &exponent, &modulus);
    }
    if args.values.iter().any(|value| matches!(value, Value::Float(_))) && args[0].is_number() {
        return Err(type_error("pow() 3rd argument not allowed unless all arguments are integers"));
    }
    vm.call_special(&args[0], "__pow__", args.rest(1))?.ok_or_else(|| {
        let types: Vec<_> = args.values.iter().map(Value::type_name).collect();
        type_error(format!("unsupported operand type(s) for ** or pow(): '{}'", types.join("', '")))
    })
}

fn in_base(vm: &mut Vm, args: &Args, spec: &str) -> Result<Value> {
    let int = vm.integer(&args[0])?;
    vm.format(&int, spec).map(Value::from)
}

fn ord(_: &mut Vm, args: &Args) -> Result<Value> {
    let (first, length) = match &args[0] {
        Value::Str(text) => (text.chars().next().map(u32::from), text.char_count()),
        Value::Bytes(bytes) => (bytes.first().copied().map(u32::from), bytes.len()),
        other => return Err(type_error(format!("ord() expected string of length 1, but {} found", other.type_name()))),
    };
    let wrong_length = || type_error(format!("ord() expected a character, but string of length {length} found"));
    first.filter(|_| length == 1).map(|code| Value::Int(code.into())).ok_or_else(wrong_length)
}

fn chr(vm: &mut Vm, args: &Args) -> Result<Value> {
    if let Value::Int(ascii @ 0..128) = args[0] {
        return Ok(vm.character(char::from(ascii as u8)));
    }
    let code = vm.integer(&args[0])?.as_int().and_then(|code| i32::try_from(code).ok());
    let code = code.ok_or_else(|| overflow_error("Python int too large to convert to C int"))?;
    if !(0..=char::MAX as i32).contains(&code) {
        return Err(value_error("chr() arg not in range(0x110000)"));
    }
    char::from_u32(code as u32)
        .map(|character| vm.character(character))
        .ok_or_else(|| unsupported("A lone surrogate in a string"))
}
