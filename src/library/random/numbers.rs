//! Random ints and floats.

use std::f64::consts::TAU;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, Zero};
use pxfm::{f_exp, f_log};

use super::Generator;
use crate::interpreter::prelude::*;
use crate::syntax::ast::BinaryOp::{Add, Divide, Multiply, Subtract};

const EMPTY_RANGE: &str = "There is no number to choose from. Put the smaller one first.";

pub(super) const METHODS: &[Builtin] = &[
    builtin("def Random.expovariate(self, lambd=)", |vm, args| {
        let wait = -f_log(1.0 - args.payload::<Generator>()?.fraction());
        vm.binary(Divide, &wait.into(), args.get(1).unwrap_or(&1.0.into()))
    }),
    builtin("def Random.gauss(self, mu=, sigma=)", gauss),
    builtin("Random.getrandbits(self, k, /)", getrandbits),
    builtin("def Random.normalvariate(self, mu=, sigma=)", normalvariate),
    builtin("def Random.randint(self, a, b)", randint),
    builtin("Random.random(self, /)", |_, args| Ok(args.payload::<Generator>()?.fraction().into())),
    builtin("def Random.randrange(self, start, stop=, step=)", randrange),
    builtin("def Random.uniform(self, a, b)", uniform),
];

fn getrandbits(vm: &mut Vm, args: &Args) -> Result<Value> {
    let generator = args.payload::<Generator>()?;
    match vm.index(&args[1])? {
        ..=-1 => Err(value_error("number of bits must be non-negative")),
        count @ 1..64 => Ok(Value::Int(generator.bits(count as u32) as i64)),
        count => vm.reserve(to_size(count / 4)).map(|()| generator.many_bits(count as u64).into()),
    }
}

fn randint(vm: &mut Vm, args: &Args) -> Result<Value> {
    let stop = match &args[2] {
        Value::Int(last) if *last < i64::MAX => Value::Int(last + 1),
        last => vm.binary(Add, last, &Value::Int(1))?,
    };
    in_range(vm, &*args.payload()?, &args[1], &stop, &Value::Int(1))
}

fn randrange(vm: &mut Vm, args: &Args) -> Result<Value> {
    let (generator, step) = (args.payload()?, args.get(3).unwrap_or(&Value::Int(1)));
    if let Some(stop) = args.some(2) {
        return in_range(vm, &generator, &args[1], stop, step);
    }
    match (vm.integer(&args[1])?, step) {
        (stop, Value::Int(1)) if vm.less(&Value::Int(0), &stop)? => {
            in_range(vm, &generator, &Value::Int(0), &stop, step)
        }
        (_, Value::Int(1)) => Err(value_error("empty range for randrange()").help(EMPTY_RANGE)),
        _ => Err(type_error("Missing a non-None stop argument")),
    }
}

#[inline]
fn in_range(vm: &mut Vm, generator: &Generator, start: &Value, stop: &Value, step: &Value) -> Result<Value> {
    if let (&Value::Int(start), &Value::Int(stop), &Value::Int(step @ (..=-1 | 1..))) = (start, stop, step)
        && let range = (Range { start, stop, step })
        && range.len() > 0
    {
        return Ok(Value::Int(range.at(generator.below(range.len()))));
    }
    let mut read = |value| vm.integer(value).map(|int| int.to_bigint().unwrap_or_default().into_owned());
    let (first, end, stride): (BigInt, _, _) = (read(start)?, read(stop)?, read(step)?);
    if stride.is_zero() {
        return Err(value_error("zero step for randrange()"));
    }
    let count = (end - &first).div_ceil(&stride);
    if count.is_positive() {
        return Ok((first + stride * generator.below_big(&count)).into());
    }
    let step = if stride.is_one() { String::new() } else { format!(", {}", vm.str(step)?) };
    Err(value_error(format!("empty range in randrange({}, {}{step})", vm.str(start)?, vm.str(stop)?)).help(EMPTY_RANGE))
}

fn uniform(vm: &mut Vm, args: &Args) -> Result<Value> {
    let width = vm.binary(Subtract, &args[2], &args[1])?;
    let part = vm.binary(Multiply, &width, &args.payload::<Generator>()?.fraction().into())?;
    vm.binary(Add, &args[1], &part)
}

fn gauss(vm: &mut Vm, args: &Args) -> Result<Value> {
    let generator = args.payload::<Generator>()?;
    let deviation = generator.spare_gauss.take().unwrap_or_else(|| {
        let angle = generator.fraction() * TAU;
        let radius = (-2.0 * f_log(1.0 - generator.fraction())).sqrt();
        generator.spare_gauss.set(Some(libm::sin(angle) * radius));
        libm::cos(angle) * radius
    });
    deviate(vm, args, deviation)
}

/// Kinderman and Monahan's ratio of uniforms.
fn normalvariate(vm: &mut Vm, args: &Args) -> Result<Value> {
    let generator = args.payload::<Generator>()?;
    let spread = 4.0 * f_exp(-0.5) / 2f64.sqrt();
    loop {
        let (across, up) = (generator.fraction() - 0.5, 1.0 - generator.fraction());
        let deviation = spread * across / up;
        if deviation * deviation / 4.0 <= -f_log(up) {
            return deviate(vm, args, deviation);
        }
    }
}

/// `mu + deviation * sigma`.
fn deviate(vm: &mut Vm, args: &Args, deviation: f64) -> Result<Value> {
    let offset = vm.binary(Multiply, &deviation.into(), args.get(2).unwrap_or(&1.0.into()))?;
    vm.binary(Add, args.get(1).unwrap_or(&0.0.into()), &offset)
}
