//! The built-in functions on numbers and character codes.

use crate::interpreter::prelude::*;
use crate::interpreter::types::number;
use crate::syntax::ast::BinaryOp;

pub(super) const FUNCTIONS: &[Builtin] = &[
    builtin("abs(x, /)", abs),
    builtin("round(number, ndigits=)", round),
    builtin("divmod(x, y, /)", |vm, args| vm.divmod(&args[0], &args[1])),
    builtin("pow(base, exp, mod=)", pow),
    builtin("bin(number, /)", |vm, args| match args[0] {
        Value::Int(int @ 0..) => {
            let width = (int | 1).ilog2() as usize + 1;
            let character =
                |at: usize| b"0b".get(at).copied().unwrap_or_else(|| b'0' + (int >> (width + 1 - at) & 1) as u8);
            Ok(Value::Str(Str::of_ascii((0..width + 2).map(character))))
        }
        _ => in_base(vm, args, "#b"),
    }),
    builtin("oct(number, /)", |vm, args| in_base(vm, args, "#o")),
    builtin("hex(number, /)", |vm, args| in_base(vm, args, "#x")),
    builtin("ord(character, /)", ord),
    builtin("chr(code, /)", chr),
];

fn abs(vm: &mut Vm, args: &Args) -> Result<Value> {
    let given = &args[0];
    if let Some(size) = super::quick::abs(vm, args.values) {
        return Ok(size);
    }
    vm.call_special(given, Special::Abs, &[])?.or_else(|| number::abs(given)).ok_or_else(|| {
        type_error(format!("bad operand type for abs(): '{}'", given.type_name())).operands(Operation::Number, &[given])
    })
}

fn round(vm: &mut Vm, args: &Args) -> Result<Value> {
    let (given, digits) = (&args[0], args.some(1));
    if let Some(rounded) = vm.call_special(given, Special::Round, digits.map_or(&[], std::slice::from_ref))? {
        return Ok(rounded);
    }
    number::round(vm, given, digits)?.ok_or_else(|| {
        type_error(format!("type {} doesn't define __round__ method", given.type_name()))
            .operands(Operation::Number, &[given])
    })
}

fn pow(vm: &mut Vm, args: &Args) -> Result<Value> {
    let Some(modulus) = args.some(2) else { return vm.binary(BinaryOp::Power, &args[0], &args[1]) };
    if let Some(power) = vm.call_special(&args[0], Special::Pow, args.rest(1))? {
        return Ok(power);
    }
    number::modular_power(vm, &args[0], &args[1], modulus)?.ok_or_else(|| {
        let types: Vec<_> = args.values.iter().map(Value::type_name).collect();
        type_error(format!("unsupported operand type(s) for ** or pow(): '{}'", types.join("', '")))
    })
}

fn in_base(vm: &mut Vm, args: &Args, spec: &str) -> Result<Value> {
    let int = vm.integer(&args[0])?;
    vm.format(&int, spec).map(Value::from)
}

fn ord(_: &mut Vm, args: &Args) -> Result<Value> {
    let (first, length) = match args[0].base() {
        Value::Str(text) => (text.chars().next().map(u32::from), text.char_count()),
        Value::Bytes(bytes) => (bytes.first().copied().map(u32::from), bytes.len()),
        _ => return Err(type_error(format!("ord() expected string of length 1, but {} found", args[0].type_name()))),
    };
    let wrong_length = || type_error(format!("ord() expected a character, but string of length {length} found"));
    first.filter(|_| length == 1).map(|code| Value::Int(code.into())).ok_or_else(wrong_length)
}

fn chr(vm: &mut Vm, args: &Args) -> Result<Value> {
    if let Value::Int(ascii @ 0..128) = args[0] {
        return Ok(vm.character(char::from(ascii as u8)));
    }
    let Some(code @ 0..0x11_0000) = vm.integer(&args[0])?.as_int() else {
        return Err(value_error("chr() arg not in range(0x110000)"));
    };
    char::from_u32(code as u32)
        .map(|character| vm.character(character))
        .ok_or_else(|| unsupported("A lone surrogate in a string"))
}
