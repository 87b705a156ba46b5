//! The functions of `math` that work on ints of any size.

use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive};

use crate::interpreter::ops::int::multiplication_cost;
use crate::interpreter::prelude::*;
use crate::syntax::ast::BinaryOp::{FloorDivide, Multiply};

pub(super) const FUNCTIONS: &[Builtin] = &[
    builtin("math.comb(n, k, /)", comb),
    builtin("math.factorial(n, /)", |vm, args| factorial(vm, &args[0])),
    builtin("math.gcd(*integers)", |vm, args| match args.values {
        [left, right] => gcd(vm, left, right),
        several => several.iter().try_fold(Value::Int(0), |all, next| gcd(vm, &all, next)),
    }),
    builtin("math.isqrt(n, /)", isqrt),
    builtin("math.lcm(*integers)", |vm, args| {
        args.rest(0).iter().try_fold(Value::Int(1), |all, next| lcm(vm, &all, next))
    }),
    builtin("math.perm(n, k=, /)", perm),
    builtin("math.prod(iterable, /, *, start=)", prod),
];

fn big(vm: &mut Vm, value: &Value) -> Result<BigInt> {
    Ok(vm.integer(value)?.to_bigint().unwrap_or_default().into_owned())
}

fn gcd(vm: &mut Vm, left: &Value, right: &Value) -> Result<Value> {
    if let (Value::Int(left), Value::Int(right)) = (left, right) {
        return Ok(i128::from(small_gcd(left.unsigned_abs(), right.unsigned_abs())).into());
    }
    let (left, right) = (big(vm, left)?, big(vm, right)?);
    vm.afford((left.bits().max(right.bits()) as f64).powi(2) / 128.0)?;
    Ok(lehmer_gcd(left.abs(), right.abs()).into())
}

/// Stein's method, without the branch in its loop that the library's has.
fn small_gcd(left: u64, right: u64) -> u64 {
    if left == 0 || right == 0 {
        return left | right;
    }
    let (mut one, mut other) = (left >> left.trailing_zeros(), right >> right.trailing_zeros());
    while one != other {
        let gap = one.abs_diff(other);
        (one, other) = (gap >> gap.trailing_zeros(), one.min(other));
    }
    one << (left | right).trailing_zeros()
}

/// Euclid's steps are worked out on the leading bits, many at a time, and only then applied to the whole numbers.
fn lehmer_gcd(one: BigInt, other: BigInt) -> BigInt {
    let (mut large, mut small) = if one > other { (one, other) } else { (other, one) };
    while small.bits() > 64 {
        let leading = |number: &BigInt| (number >> (large.bits() - 61)).to_i64().unwrap_or_default();
        // Each row holds leading bits, and the multiples of `large` and `small` that they are of.
        let (mut upper, mut lower) = ([leading(&large), 1, 0], [leading(&small), 0, 1]);
        let estimate =
            |upper: [i64; 3], lower: [i64; 3], at: usize| (upper[0] + upper[at]).checked_div(lower[0] + lower[at]);
        while let Some(quotient) = estimate(upper, lower, 1).filter(|&one| estimate(upper, lower, 2) == Some(one)) {
            (upper, lower) = (lower, [0, 1, 2].map(|at| upper[at] - quotient * lower[at]));
        }
        let apply = |[_, of_large, of_small]: [i64; 3]| &large * of_large + &small * of_small;
        (large, small) = if upper[2] == 0 { (small.clone(), &large % &small) } else { (apply(upper), apply(lower)) };
    }
    match small.to_u64() {
        Some(small @ 1..) => small_gcd((large % small).to_u64().unwrap_or_default(), small).into(),
        _ => large,
    }
}

fn lcm(vm: &mut Vm, left: &Value, right: &Value) -> Result<Value> {
    let right = match right {
        Value::Int(0..) => right.clone(),
        _ => big(vm, right)?.abs().into(),
    };
    match gcd(vm, left, &right)? {
        Value::Int(0) => Ok(Value::Int(0)),
        common => vm.binary(FloorDivide, left, &common).and_then(|part| vm.binary(Multiply, &part, &right)),
    }
}

fn isqrt(vm: &mut Vm, args: &Args) -> Result<Value> {
    match vm.integer(&args[0])? {
        Value::Int(small @ 0..) => Ok(small.isqrt().into()),
        Value::BigInt(big) if big.is_positive() => {
            vm.afford(40.0 * multiplication_cost(big.bits() as f64, big.bits() as f64))?;
            Ok(big.sqrt().into())
        }
        _ => Err(value_error("isqrt() argument must be nonnegative")),
    }
}

fn prod(vm: &mut Vm, args: &Args) -> Result<Value> {
    let mut factors = vm.iterate(&args[0])?;
    let mut product = args.keyword("start").cloned().unwrap_or(Value::Int(1));
    while let Some(factor) = vm.feed(&mut factors, |factor| match (&mut product, &factor) {
        (Value::Int(product), Value::Int(int)) if let Some(next) = product.checked_mul(*int) => {
            *product = next;
            factor.discard();
            None
        }
        _ => Some(factor),
    })? {
        product = vm.binary(Multiply, &product, &factor)?;
    }
    Ok(product)
}

fn factorial(vm: &mut Vm, number: &Value) -> Result<Value> {
    if let &Value::Int(small @ 0..=20) = number {
        return Ok(Value::Int((2..small + 1).product()));
    }
    let number = big(vm, number)?;
    if number.is_negative() {
        return Err(value_error("factorial() not defined for negative values"));
    }
    let too_large = || overflow_error(format!("factorial() argument should not exceed {}", i64::MAX));
    falling(vm, &number, number.to_i64().ok_or_else(too_large)?)
}

/// `n` and `k`, unless `k` is the larger.
fn selection(vm: &mut Vm, args: &Args) -> Result<Option<(BigInt, BigInt)>> {
    let (n, k) = (big(vm, &args[0])?, big(vm, &args[1])?);
    if n.is_negative() || k.is_negative() {
        return Err(value_error(format!("{} must be a non-negative integer", if n.is_negative() { 'n' } else { 'k' })));
    }
    Ok((k <= n).then_some((n, k)))
}

fn perm(vm: &mut Vm, args: &Args) -> Result<Value> {
    if args.some(1).is_none() {
        return factorial(vm, &args[0]);
    }
    let Some((n, k)) = selection(vm, args)? else { return Ok(Value::Int(0)) };
    falling(vm, &n, k.to_i64().ok_or_else(|| overflow_error(format!("k must not exceed {}", i64::MAX)))?)
}

fn comb(vm: &mut Vm, args: &Args) -> Result<Value> {
    // Each partial result is a smaller `comb`, so a large `k` overflows within a few dozen steps.
    if let &[Value::Int(n), Value::Int(k @ 0..)] = args.values
        && k <= n
        && let Some(ways) = (0..k.min(n - k)).try_fold(1i64, |ways, at| Some(ways.checked_mul(n - at)? / (at + 1)))
    {
        return Ok(Value::Int(ways));
    }
    let Some((n, k)) = selection(vm, args)? else { return Ok(Value::Int(0)) };
    let k = (&n - &k)
        .min(k)
        .to_i64()
        .ok_or_else(|| overflow_error(format!("min(n - k, k) must not exceed {}", i64::MAX)))?;
    let (ordered, orders) = (falling(vm, &n, k)?, falling(vm, &k.into(), k)?);
    vm.binary(FloorDivide, &ordered, &orders)
}

/// The product of `count` numbers, from `top` downwards.
fn falling(vm: &mut Vm, top: &BigInt, count: i64) -> Result<Value> {
    let small = |top: i64| (0..count).try_fold(1i64, |product, offset| product.checked_mul(top - offset));
    if let Some(product) = top.to_i64().and_then(small) {
        return Ok(product.into());
    }
    let bits = top.bits() as f64 * count as f64;
    vm.reserve((bits / 4.0) as usize)?;
    vm.afford(multiplication_cost(bits, bits))?;
    Ok(product_by_halves(top, 0..count).into())
}

/// Multiplying numbers of like size is far quicker than growing one a little at a time.
fn product_by_halves(top: &BigInt, offsets: std::ops::Range<i64>) -> BigInt {
    const SHORT: i64 = 128;
    if offsets.end - offsets.start > SHORT {
        let middle = offsets.start.midpoint(offsets.end);
        return product_by_halves(top, offsets.start..middle) * product_by_halves(top, middle..offsets.end);
    }
    match top.to_i64() {
        Some(top) => {
            // Several factors fit in one word.
            let (mut product, mut word) = (BigInt::from(1), 1u64);
            for factor in offsets.map(|offset| (top - offset).unsigned_abs()) {
                word = word.checked_mul(factor).unwrap_or_else(|| {
                    product *= word;
                    factor
                });
            }
            product * word
        }
        None => offsets.map(|offset| top - offset).product(),
    }
}
