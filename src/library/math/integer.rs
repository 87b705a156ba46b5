//! The functions of `math` that work on ints of any size.

use num_bigint::{BigInt, BigUint};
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
    Ok(BigInt::from(lehmer_gcd(left.magnitude(), right.magnitude())).into())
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
fn lehmer_gcd(one: &BigUint, other: &BigUint) -> BigUint {
    let whole =
        |words: &[u64]| BigUint::new(words.iter().flat_map(|&word| [word as u32, (word >> 32) as u32]).collect());
    let (mut large, mut small) = (one.max(other).to_u64_digits(), one.min(other).to_u64_digits());
    while small.len() > 1 {
        let (length, spare) = (large.len(), large[large.len() - 1].leading_zeros());
        small.resize(length, 0);
        let leading = |words: &[u64]| {
            ((u128::from(words[length - 1]) << 64 | u128::from(words[length - 2])) << spare >> 66) as i64
        };
        // Each row holds leading bits, and the multiples of `large` and `small` that they are of.
        let (mut upper, mut lower) = ([leading(&large), 1, 0], [leading(&small), 0, 1]);
        while let Some(quotient) = upper[0].checked_div(lower[0]) {
            let next = [0, 1, 2].map(|at| upper[at] - quotient * lower[at]);
            // Jebelean's condition: the whole numbers have the same quotient.
            if next[0] < next[2].abs() || lower[0] - next[0] < (next[2] - lower[2]).abs() {
                break;
            }
            (upper, lower) = (lower, next);
        }
        if upper[2] == 0 {
            let remainder = (whole(&large) % whole(&small)).to_u64_digits();
            large = std::mem::replace(&mut small, remainder);
        } else {
            let mut carries = [0; 2];
            for (large, small) in large.iter_mut().zip(&mut small) {
                let words = [i128::from(*large), i128::from(*small)];
                let sum = |row: [i64; 3], carry: i128| {
                    (carry >> 64) + i128::from(row[1]) * words[0] + i128::from(row[2]) * words[1]
                };
                carries = [sum(upper, carries[0]), sum(lower, carries[1])];
                (*large, *small) = (carries[0] as u64, carries[1] as u64);
            }
        }
        for words in [&mut large, &mut small] {
            while words.pop_if(|word| *word == 0).is_some() {}
        }
    }
    let Some(&small) = small.first() else { return whole(&large) };
    let remainder = large.iter().rfold(0, |high, &word| (high << 64 | u128::from(word)) % u128::from(small));
    small_gcd(remainder as u64, small).into()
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

#[cfg(test)]
mod tests {
    use num_integer::Integer;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn number() -> impl Strategy<Value = BigUint> {
        prop::collection::vec(prop_oneof![any::<u32>(), Just(0), Just(1), Just(u32::MAX)], 0..12).prop_map(BigUint::new)
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn lehmer_agrees_with_the_crate(one in number(), other in number(), shared in number()) {
            for (one, other) in [(&one * &shared, &other * &shared), (&one + &other, one)] {
                prop_assert_eq!(lehmer_gcd(&one, &other), one.gcd(&other));
            }
        }
    }
}
