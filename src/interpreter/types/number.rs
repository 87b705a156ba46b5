//! What `int` and `float` share.

use num_traits::Signed;

use super::protocol::{apply, plain};
use super::{float, int};
use crate::interpreter::ops::arithmetic::Side;
use crate::interpreter::ops::float::truncate;
use crate::interpreter::ops::int::small_modular_power;
use crate::interpreter::prelude::*;
use crate::syntax::ast::{BinaryOp, UnaryOp};

pub(super) const METHODS: &[Builtin] = &[
    builtin("__abs__(self, /)", |_, args| abs(&args[0]).ok_or_else(|| args.wrong_receiver())),
    builtin("__bool__(self, /)", |vm, args| Ok(vm.truth(plain(args)?)?.into())),
    builtin("__ceil__(self, /)", |vm, args| to_int(vm, args, f64::ceil)),
    builtin("__divmod__(self, value, /)", |vm, args| divmod(vm, Side::Left, &args[0], &args[1])),
    builtin("__float__(self, /)", |vm, args| Ok(vm.float(plain(args)?)?.into())),
    builtin("__floor__(self, /)", |vm, args| to_int(vm, args, f64::floor)),
    builtin("__format__(self, format_spec, /)", |vm, args| Ok(vm.format_natively(&args[0], args.str(1)?)?.into())),
    builtin("__int__(self, /)", |vm, args| to_int(vm, args, f64::trunc)),
    builtin("__neg__(self, /)", |vm, args| vm.unary(UnaryOp::Negate, plain(args)?)),
    builtin("__pos__(self, /)", |vm, args| vm.unary(UnaryOp::Plus, plain(args)?)),
    builtin("__pow__(self, value, mod=, /)", |vm, args| match args.some(2) {
        None => apply(vm, args, BinaryOp::Power, Side::Left),
        Some(modulus) => Ok(modular_power(vm, &args[0], &args[1], modulus)?.unwrap_or(Value::NotImplemented)),
    }),
    builtin("__rdivmod__(self, value, /)", |vm, args| divmod(vm, Side::Right, &args[1], &args[0])),
    builtin("__round__(self, ndigits=, /)", |vm, args| {
        round(vm, &args[0], args.some(1))?.ok_or_else(|| args.wrong_receiver())
    }),
    builtin("__rpow__(self, value, /)", |vm, args| apply(vm, args, BinaryOp::Power, Side::Right)),
    builtin("__trunc__(self, /)", |vm, args| to_int(vm, args, f64::trunc)),
];

fn divmod(vm: &mut Vm, side: Side, left: &Value, right: &Value) -> Result<Value> {
    Ok(vm.divmod_natively(side, left, right)?.unwrap_or(Value::NotImplemented))
}

fn to_int(vm: &mut Vm, args: &Args, round: fn(f64) -> f64) -> Result<Value> {
    if let Value::Float(float) = plain(args)? { truncate(round(float.get())) } else { vm.integer(&args[0]) }
}

/// Like the next two, it gives `None` for what is no number.
#[inline]
pub(in crate::interpreter) fn abs(number: &Value) -> Option<Value> {
    Some(match number.base() {
        Value::Int(int) if *int != i64::MIN => Value::Int(int.abs()),
        Value::Float(float) => float.get().abs().into(),
        other => other.to_bigint()?.abs().into(),
    })
}

pub(in crate::interpreter) fn round(vm: &mut Vm, number: &Value, digits: Option<&Value>) -> Result<Option<Value>> {
    match number.base() {
        Value::Float(number) => {
            let digits = digits.map(|digits| vm.integer(digits)).transpose()?;
            float::round(number.get(), vm.slice_bound(&digits.into())?).map(Some)
        }
        number if number.is_int() => int::round(vm, number, digits).map(Some),
        _ => Ok(None),
    }
}

pub(in crate::interpreter) fn modular_power(
    vm: &mut Vm,
    base: &Value,
    exponent: &Value,
    modulus: &Value,
) -> Result<Option<Value>> {
    if let (&Value::Int(base), &Value::Int(exponent), &Value::Int(modulus)) = (base, exponent, modulus)
        && let Some(power) = small_modular_power(base, exponent, modulus)
    {
        return Ok(Some(power));
    }
    if let (Some(base), Some(exponent), Some(modulus)) = (base.to_bigint(), exponent.to_bigint(), modulus.to_bigint()) {
        return vm.modular_power(&base, &exponent, &modulus).map(Some);
    }
    if base.is_number() && [base, exponent, modulus].iter().any(|number| matches!(number.base(), Value::Float(_))) {
        return Err(type_error("pow() 3rd argument not allowed unless all arguments are integers"));
    }
    Ok(None)
}
