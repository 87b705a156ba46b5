//! `assertAlmostEqual` and `assertNotAlmostEqual`.

use super::{Assertion, safe_repr};
use crate::interpreter::prelude::*;
use crate::syntax::ast::{BinaryOp, CompareOp};

pub(in crate::library::unittest) const METHODS: &[Builtin] = &[
    builtin("def TestCase.assertAlmostEqual(self, first, second, places=, msg=, delta=)", almost_equal),
    builtin("def TestCase.assertNotAlmostEqual(self, first, second, places=, msg=, delta=)", not_almost_equal),
];

const DEFAULT_PLACES: i64 = 7;

enum Tolerance {
    Places(Value),
    Delta(Value),
}

impl Tolerance {
    fn read(args: &Args) -> Result<Self> {
        match (args.some(3), args.some(5)) {
            (Some(_), Some(_)) => Err(type_error("specify delta or places not both")),
            (None, Some(delta)) => Ok(Self::Delta(delta.clone())),
            (places, None) => Ok(Self::Places(places.cloned().unwrap_or(Value::Int(DEFAULT_PLACES)))),
        }
    }

    fn covers(&self, vm: &mut Vm, distance: &Value) -> Result<bool> {
        match self {
            Self::Delta(delta) => vm.holds(CompareOp::LessOrEqual, distance, delta),
            Self::Places(places) => call_builtin(vm, "round", &[distance.clone(), places.clone()])
                .and_then(|rounded| vm.equal(&rounded, &Value::Int(0))),
        }
    }

    /// Not quite the opposite of `covers`: with a delta, neither holds of a NaN.
    fn is_exceeded_by(&self, vm: &mut Vm, distance: &Value) -> Result<bool> {
        match self {
            Self::Delta(delta) => vm.holds(CompareOp::Greater, distance, delta),
            Self::Places(_) => Ok(!self.covers(vm, distance)?),
        }
    }

    /// Such as `1.0 != 1.5 within 7 places`.
    fn describe(&self, vm: &mut Vm, args: &Args, relation: &str) -> Result<String> {
        let (amount, unit) = match self {
            Self::Places(places) => (places, "places"),
            Self::Delta(delta) => (delta, "delta"),
        };
        let (first, second) = (safe_repr(vm, &args[1])?, safe_repr(vm, &args[2])?);
        Ok(format!("{first} {relation} {second} within {} {unit}", safe_repr(vm, amount)?))
    }
}

fn distance(vm: &mut Vm, args: &Args) -> Result<Value> {
    let difference = vm.binary(BinaryOp::Subtract, &args[1], &args[2])?;
    call_builtin(vm, "abs", &[difference])
}

fn call_builtin(vm: &mut Vm, name: &str, arguments: &[Value]) -> Result<Value> {
    let function = vm.builtin(name)?.into();
    vm.call(&function, arguments)
}

fn almost_equal(vm: &mut Vm, args: &Args) -> Result<Value> {
    if vm.equal(&args[1], &args[2])? {
        return Ok(Value::None);
    }
    let (tolerance, distance) = (Tolerance::read(args)?, distance(vm, args)?);
    if tolerance.covers(vm, &distance)? {
        return Ok(Value::None);
    }
    let standard = format!("{} ({} difference)", tolerance.describe(vm, args, "!=")?, safe_repr(vm, &distance)?);
    Assertion::new(args, 4).fail(vm, standard)
}

fn not_almost_equal(vm: &mut Vm, args: &Args) -> Result<Value> {
    let (tolerance, distance) = (Tolerance::read(args)?, distance(vm, args)?);
    if !vm.equal(&args[1], &args[2])? && tolerance.is_exceeded_by(vm, &distance)? {
        return Ok(Value::None);
    }
    let mut standard = tolerance.describe(vm, args, "==")?;
    if let Tolerance::Delta(_) = tolerance {
        standard += &format!(" ({} difference)", safe_repr(vm, &distance)?);
    }
    Assertion::new(args, 4).fail(vm, standard)
}
