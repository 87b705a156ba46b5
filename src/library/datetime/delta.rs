//! `datetime.timedelta`.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive, Zero};

use crate::interpreter::ops::float::truncate;
use crate::interpreter::ops::hash::hash_ints;
use crate::interpreter::prelude::*;
use crate::syntax::ast::BinaryOp;

pub(super) const SECOND: i64 = 1_000_000;
pub(super) const DAY: i64 = 86_400 * SECOND;
const MOST_DAYS: i128 = 999_999_999;

/// In microseconds, which is also an object's state.
#[derive(Clone, Copy)]
pub(super) struct Delta(pub i128);

pub(super) static TIMEDELTA: NativeType = NativeType {
    name: "datetime.timedelta",
    module: "datetime",
    construct: Some(builtin(
        "__new__(days=, seconds=, microseconds=, milliseconds=, minutes=, hours=, weeks=)",
        construct,
    )),
    methods: &[METHODS, super::VALUE],
    ordinal: Some(Instance::number),
    hash: Some(|delta| Some(Delta(delta.number()?.into()).hash())),
    setup: Some(|vm, class| {
        let day = i128::from(DAY);
        let members = [("min", -MOST_DAYS * day), ("max", (MOST_DAYS + 1) * day - 1), ("resolution", 1)];
        members
            .into_iter()
            .try_for_each(|(name, length)| Delta(length).value(vm).map(|delta| class.define(name, delta)))
    }),
    ..NativeType::SEALED
};

const METHODS: &[Builtin] = &[
    builtin("timedelta.__abs__(self, /)", |vm, args| Delta(own(args)?.0.abs()).value(vm)),
    builtin("timedelta.__add__(self, value, /)", |vm, args| between(vm, args, BinaryOp::Add)),
    builtin("timedelta.__bool__(self, /)", |_, args| Ok((own(args)?.0 != 0).into())),
    builtin("timedelta.__divmod__(self, value, /)", |vm, args| match between(vm, args, BinaryOp::FloorDivide)? {
        Value::NotImplemented => Ok(Value::NotImplemented),
        quotient => Ok(Value::pair(quotient, between(vm, args, BinaryOp::Modulo)?)),
    }),
    builtin("timedelta.__floordiv__(self, value, /)", |vm, args| match args[1].base() {
        int if int.is_int() => {
            vm.binary(BinaryOp::FloorDivide, &own(args)?.0.into(), int).and_then(|length| of_length(vm, &big(&length)))
        }
        _ => between(vm, args, BinaryOp::FloorDivide),
    }),
    builtin("timedelta.__hash__(self, /)", |_, args| Ok(own(args)?.hash().into())),
    builtin("timedelta.__mod__(self, value, /)", |vm, args| between(vm, args, BinaryOp::Modulo)),
    builtin("timedelta.__mul__(self, value, /)", |vm, args| scale(vm, args, false)),
    builtin("timedelta.__neg__(self, /)", |vm, args| Delta(-own(args)?.0).value(vm)),
    builtin("timedelta.__pos__(self, /)", |_, args| Ok(args[0].clone())),
    builtin("timedelta.__repr__(self, /)", |_, args| {
        let named = ["days", "seconds", "microseconds"].into_iter().zip(own(args)?.parts());
        let parts: Vec<_> = named.filter(|(_, part)| *part != 0).map(|(name, part)| format!("{name}={part}")).collect();
        Ok(format!("datetime.timedelta({})", if parts.is_empty() { "0".into() } else { parts.join(", ") }).into())
    }),
    builtin("timedelta.__rmul__(self, value, /)", |vm, args| scale(vm, args, false)),
    builtin("timedelta.__str__(self, /)", |_, args| {
        let [days, seconds, microseconds] = own(args)?.parts();
        let days =
            if days == 0 { "".into() } else { format!("{days} day{}, ", if days.abs() == 1 { "" } else { "s" }) };
        let fraction = if microseconds == 0 { "".into() } else { format!(".{microseconds:06}") };
        Ok(format!("{days}{}:{:02}:{:02}{fraction}", seconds / 3600, seconds / 60 % 60, seconds % 60).into())
    }),
    builtin("timedelta.__sub__(self, value, /)", |vm, args| between(vm, args, BinaryOp::Subtract)),
    builtin("timedelta.__truediv__(self, value, /)", |vm, args| match Delta::of(&args[1]) {
        Some(_) => between(vm, args, BinaryOp::Divide),
        None => scale(vm, args, true),
    }),
    builtin("@timedelta.days(self)", |_, args| Ok(own(args)?.parts()[0].into())),
    builtin("@timedelta.microseconds(self)", |_, args| Ok(own(args)?.parts()[2].into())),
    builtin("@timedelta.seconds(self)", |_, args| Ok(own(args)?.parts()[1].into())),
    builtin("timedelta.total_seconds(self, /)", |vm, args| own(args)?.seconds(vm)),
];

impl Delta {
    #[inline(always)]
    pub fn of(value: &Value) -> Option<Self> {
        let Value::Instance(object) = value else { return None };
        object.class().is(&TIMEDELTA).then_some(())?;
        object.number().map(i128::from).or_else(|| big(&object.state()).to_i128()).map(Self)
    }

    fn hash(self) -> i64 {
        hash_ints(&self.parts().map(|part| part as i64))
    }

    pub fn value(self, vm: &mut Vm) -> Result<Value> {
        match self.parts()[0] {
            days if days.abs() <= MOST_DAYS => Ok(Instance::with_state(vm.class(&TIMEDELTA), self.0.into())),
            days if i32::try_from(days).is_err() => Err(too_long()),
            days => Err(overflow_error(format!("days={days}; must have magnitude <= {MOST_DAYS}"))),
        }
    }

    /// Days, seconds and microseconds. Only the first can be negative.
    #[inline(always)]
    pub fn parts(self) -> [i128; 3] {
        // Wide division is a slow call.
        let days = i64::try_from(self.0)
            .map_or_else(|_| self.0.div_euclid(DAY.into()), |narrow| narrow.div_euclid(DAY).into());
        let rest = self.0.wrapping_sub(days.wrapping_mul(DAY.into())) as i64;
        [days, (rest / SECOND).into(), (rest % SECOND).into()]
    }

    pub fn seconds(self, vm: &mut Vm) -> Result<Value> {
        vm.binary(BinaryOp::Divide, &self.0.into(), &SECOND.into())
    }
}

#[inline(always)]
fn own(args: &Args) -> Result<Delta> {
    args.get(0).and_then(Delta::of).ok_or_else(|| args.wrong_receiver())
}

fn too_long() -> Error {
    overflow_error("Python int too large to convert to C int")
}

fn big(int: &Value) -> BigInt {
    int.to_bigint().unwrap_or_default().into_owned()
}

fn of_length(vm: &mut Vm, microseconds: &BigInt) -> Result<Value> {
    Delta(microseconds.to_i128().ok_or_else(too_long)?).value(vm)
}

/// An operator between two of them, which is that operator between their lengths.
fn between(vm: &mut Vm, args: &Args, op: BinaryOp) -> Result<Value> {
    let Some(other) = Delta::of(&args[1]) else { return Ok(Value::NotImplemented) };
    let result = vm.binary(op, &own(args)?.0.into(), &other.0.into())?;
    match result {
        _ if matches!(op, BinaryOp::Divide | BinaryOp::FloorDivide) => Ok(result),
        Value::Int(length) => Delta(length.into()).value(vm),
        _ => of_length(vm, &big(&result)),
    }
}

/// Multiplies or divides exactly, and rounds halves to even.
fn scale(vm: &mut Vm, args: &Args, divides: bool) -> Result<Value> {
    if !args[1].base().is_number() {
        return Ok(Value::NotImplemented);
    }
    let ratio = vm.call_method(args[1].base(), "as_integer_ratio", &[]).and_then(|ratio| vm.collect(&ratio))?;
    let (factor, divisor) = (big(&ratio[usize::from(divides)]), big(&ratio[usize::from(!divides)]));
    if divisor.is_zero() {
        return Err(zero_division_error("integer division or modulo by zero"));
    }
    let (quotient, remainder) = (factor * own(args)?.0 * divisor.signum()).div_mod_floor(&divisor.abs());
    let rounds_up = remainder * 2 + u8::from(quotient.is_odd()) > divisor.abs();
    of_length(vm, &(quotient + u8::from(rounds_up)))
}

fn construct(vm: &mut Vm, args: &Args) -> Result<Value> {
    // From the smallest, which is the order in which Python adds up the fractions.
    const UNITS: [(usize, &str, i64); 7] = [
        (2, "microseconds", 1),
        (3, "milliseconds", 1000),
        (1, "seconds", SECOND),
        (4, "minutes", 60 * SECOND),
        (5, "hours", 3600 * SECOND),
        (0, "days", DAY),
        (6, "weeks", 7 * DAY),
    ];
    let add_whole = |total, (position, _, unit): (usize, _, i64)| match args[position] {
        Value::Unset => Some(total),
        Value::Int(count) => Some(total + i128::from(count) * i128::from(unit)),
        _ => None,
    };
    if let Some(total) = UNITS.into_iter().try_fold(0, add_whole) {
        return Delta(total).value(vm);
    }
    let (mut total, mut fraction) = (BigInt::ZERO, 0.0);
    for (position, name, unit) in UNITS {
        match args[position].base() {
            Value::Unset => {}
            Value::Float(float) => {
                let part = float.get().fract() * unit as f64;
                total += big(&truncate(float.get())?) * unit + part as i64;
                fraction += part.fract();
            }
            int if int.is_int() => total += big(int) * unit,
            other => {
                return Err(type_error(format!(
                    "unsupported type for timedelta {name} component: {}",
                    other.type_name()
                )));
            }
        }
    }
    let odd = if total.is_odd() && fraction.fract().abs() == 0.5 { 1.0 } else { 0.0 };
    of_length(vm, &(total + ((fraction + odd).round_ties_even() - odd) as i64))
}
