//! The functions of `math` that carry their rounding errors along: sums and distances.

use smallvec::SmallVec;

use crate::interpreter::prelude::*;

pub(super) const FUNCTIONS: &[Builtin] = &[
    builtin("math.dist(p, q, /)", dist),
    builtin("math.fsum(seq, /)", fsum),
    builtin("math.hypot(*coordinates)", |vm, args| {
        let sides: Result<Sides> = args.rest(0).iter().map(|side| vm.float(side)).collect();
        Ok(norm(&sides?).into())
    }),
];

type Sides = SmallVec<[f64; 4]>;

fn dist(vm: &mut Vm, args: &Args) -> Result<Value> {
    let (from, to) = (vm.collect(&args[0])?, vm.collect(&args[1])?);
    if from.len() != to.len() {
        return Err(value_error("both points must have the same number of dimensions"));
    }
    let sides: Result<Sides> = from.iter().zip(&to).map(|(from, to)| Ok(vm.float(from)? - vm.float(to)?)).collect();
    Ok(norm(&sides?).into())
}

/// The rounded sum and its error. `larger` must have the greater magnitude.
fn add_exactly(larger: f64, smaller: f64) -> (f64, f64) {
    let sum = larger + smaller;
    (sum, smaller - (sum - larger))
}

/// A sum of products below 1, held on top of 1 so that the total always has the greater magnitude.
struct Products {
    total: f64,
    product_errors: f64,
    sum_errors: f64,
}

impl Products {
    fn add(&mut self, left: f64, right: f64) {
        let product = left * right;
        let (total, error) = add_exactly(self.total, product);
        self.total = total;
        self.product_errors += left.mul_add(right, -product);
        self.sum_errors += error;
    }

    fn value(&self) -> f64 {
        self.total - 1.0 + (self.product_errors + self.sum_errors)
    }
}

fn norm(sides: &[f64]) -> f64 {
    let longest = sides.iter().fold(0.0, |longest, side| side.abs().max(longest));
    if longest.is_finite() && sides.iter().any(|side| side.is_nan()) {
        return f64::NAN;
    } else if longest.is_infinite() || longest == 0.0 || sides.len() == 1 {
        return longest;
    }
    let scale = libm::ldexp(1.0, -libm::frexp(longest).1);
    if scale.is_infinite() {
        return f64::MIN_POSITIVE * norm(&sides.iter().map(|side| side / f64::MIN_POSITIVE).collect::<Sides>());
    }
    let mut squares = Products { total: 1.0, product_errors: 0.0, sum_errors: 0.0 };
    sides.iter().for_each(|side| squares.add(side * scale, side * scale));
    // One step of Newton's method corrects the root.
    let root = squares.value().sqrt();
    squares.add(-root, root);
    (root + squares.value() / (2.0 * root)) / scale
}

/// Shewchuk's summation: the total is kept exactly, as floats that do not overlap, smallest first.
fn fsum(vm: &mut Vm, args: &Args) -> Result<Value> {
    let mut terms = vm.iterate(&args[0])?;
    let (mut parts, mut not_finite, mut infinities) = (Vec::<f64>::new(), 0.0, 0.0f64);
    while let Some(term) = vm.next(&mut terms)? {
        let mut carried = vm.float(&term)?;
        if !carried.is_finite() {
            not_finite += carried;
            infinities += if carried.is_nan() { 0.0 } else { carried };
            parts.clear();
            continue;
        }
        parts.retain_mut(|part| {
            (carried, *part) =
                if carried.abs() < part.abs() { add_exactly(*part, carried) } else { add_exactly(carried, *part) };
            *part != 0.0
        });
        if !carried.is_finite() {
            return Err(overflow_error("intermediate overflow in fsum"));
        }
        parts.extend((carried != 0.0).then_some(carried));
    }
    if infinities.is_nan() {
        return Err(value_error("-inf + inf in fsum"));
    }
    Ok(if not_finite == 0.0 { round_parts(parts) } else { not_finite }.into())
}

fn round_parts(mut parts: Vec<f64>) -> f64 {
    let (mut total, mut error) = (parts.pop().unwrap_or(0.0), 0.0);
    while error == 0.0
        && let Some(part) = parts.pop()
    {
        (total, error) = add_exactly(total, part);
    }
    // What looked like a tie is none if more follows on the same side.
    let leans = parts.last().is_some_and(|next| next.signum() == error.signum());
    let (nudged, left_over) = add_exactly(total, error * 2.0);
    if leans && left_over == 0.0 { nudged } else { total }
}
