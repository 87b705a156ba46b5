//! Choosing from sequences, and shuffling them.

use rustc_hash::FxHashSet;

use super::Generator;
use crate::interpreter::prelude::*;

use crate::syntax::ast::BinaryOp::Add;

pub(super) const METHODS: &[Builtin] = &[
    builtin("def Random.choice(self, seq)", choice),
    builtin("def Random.choices(self, population, weights=, *, cum_weights=, k=)", choices),
    builtin("def Random.sample(self, population, k, *, counts=)", sample),
    builtin("def Random.shuffle(self, x)", shuffle),
];

fn choice(vm: &mut Vm, args: &Args) -> Result<Value> {
    match vm.length(&args[1])? {
        0 => Err(index_error("Cannot choose from an empty sequence")
            .help("Check that there is something in it first, as in `if items:`.")),
        length => vm.get_item(&args[1], &args.payload::<Generator>()?.position(length).into()),
    }
}

fn shuffle(vm: &mut Vm, args: &Args) -> Result<Value> {
    let (generator, sequence) = (args.payload::<Generator>()?, &args[1]);
    for last in (1..vm.length(sequence)?).rev() {
        vm.step()?;
        let chosen = generator.position(last + 1);
        if let Value::List(list) = sequence {
            list.rearrange().swap(last, chosen);
            continue;
        }
        let (moved, displaced) = (vm.get_item(sequence, &chosen.into())?, vm.get_item(sequence, &last.into())?);
        vm.set_item(sequence, last.into(), moved)?;
        vm.set_item(sequence, chosen.into(), displaced)?;
    }
    Ok(Value::None)
}

fn running_totals(vm: &mut Vm, amounts: &Value) -> Result<Vec<Value>> {
    let mut totals = vm.collect(amounts)?;
    for at in 1..totals.len() {
        totals[at] = vm.binary(Add, &totals[at - 1], &totals[at])?;
    }
    Ok(totals)
}

/// How many of the `totals`, which rise, are no more than `point`.
fn bisect(vm: &mut Vm, totals: &[Value], point: &Value) -> Result<usize> {
    let (mut low, mut high) = (0, totals.len());
    while low < high {
        let middle = low.midpoint(high);
        if vm.less(point, &totals[middle])? { high = middle } else { low = middle + 1 }
    }
    Ok(low)
}

/// The list of `count` items from `population`, at the positions that `next` gives.
fn pick(
    vm: &mut Vm,
    population: &Value,
    count: usize,
    mut next: impl FnMut(&mut Vm) -> Result<usize>,
) -> Result<Value> {
    vm.reserve_items(count)?;
    let mut picked = Vec::with_capacity(count);
    for _ in 0..count {
        vm.step()?;
        let position = next(vm)?;
        picked.push(vm.get_item(population, &position.into())?);
    }
    Ok(Value::list(picked))
}

fn choices(vm: &mut Vm, args: &Args) -> Result<Value> {
    let (generator, population) = (args.payload::<Generator>()?, &args[1]);
    let length = vm.length(population)?;
    let count = to_size(args.keyword("k").map_or(Ok(1), |count| vm.index(count))?);
    let totals = match (args.some(2), args.keyword("cum_weights").filter(|totals| !totals.is_none())) {
        (None, None) => return pick(vm, population, count, |_| Ok((generator.fraction() * length as f64) as usize)),
        (Some(_), Some(_)) => return Err(type_error("Cannot specify both weights and cumulative weights")),
        (Some(count), None) if count.is_int() => {
            return Err(type_error(format!("The number of choices must be a keyword argument: k={}", vm.repr(count)?)));
        }
        (Some(weights), None) => running_totals(vm, weights)?,
        (None, Some(totals)) => vm.length(totals).and_then(|_| vm.collect(totals))?,
    };
    if totals.len() != length {
        return Err(value_error("The number of weights does not match the population"));
    }
    let (total, earlier) = totals.split_last().ok_or_else(|| index_error("list index out of range"))?;
    let total = vm.binary(Add, total, &0.0.into()).and_then(|total| vm.float(&total))?;
    if total <= 0.0 {
        return Err(value_error("Total of weights must be greater than zero"));
    } else if !total.is_finite() {
        return Err(value_error("Total of weights must be finite"));
    }
    pick(vm, population, count, |vm| bisect(vm, earlier, &(generator.fraction() * total).into()))
}

fn sample(vm: &mut Vm, args: &Args) -> Result<Value> {
    let (generator, population) = (args.payload::<Generator>()?, &args[1]);
    if !population.is_series() && !matches!(population.base(), Value::Str(_) | Value::Bytes(_)) {
        return Err(type_error("Population must be a sequence.  For dicts or sets, use sorted(d)."));
    }
    let length = vm.length(population)?;
    let Some(counts) = args.keyword("counts").filter(|counts| !counts.is_none()) else {
        let mut positions = distinct_positions(vm, &generator, length, &args[2])?.into_iter();
        return pick(vm, population, positions.len(), |_| Ok(positions.next().unwrap_or_default()));
    };
    let mut totals = running_totals(vm, counts)?;
    if totals.len() != length {
        return Err(value_error("The number of counts does not match the population"));
    }
    let total = totals
        .pop()
        .or(Some(Value::Int(0)))
        .filter(Value::is_int)
        .ok_or_else(|| type_error("Counts must be integers"))?;
    let total = vm.index(&total)?.try_into().map_err(|_| value_error("Counts must be non-negative"))?;
    let mut positions = distinct_positions(vm, &generator, total, &args[2])?.into_iter();
    pick(vm, population, positions.len(), |vm| bisect(vm, &totals, &positions.next().into()))
}

fn distinct_positions(vm: &mut Vm, generator: &Generator, length: usize, count: &Value) -> Result<Vec<usize>> {
    use crate::syntax::ast::CompareOp::LessOrEqual;
    if !vm.holds(LessOrEqual, &Value::Int(0), count)? || !vm.holds(LessOrEqual, count, &length.into())? {
        return Err(value_error("Sample larger than population or is negative"));
    }
    let wrong = || type_error(format!("can't multiply sequence by non-int of type '{}'", count.type_name()));
    let count = count.as_int().ok_or_else(wrong)? as usize;
    vm.reserve_items(count.saturating_mul(2))?;
    // CPython draws from a shrinking pool when that takes less memory than a set of the picks would.
    let set_size = 21 + if count > 5 { 4usize.pow((count * 3).ilog(4) + 1) } else { 0 };
    if length <= set_size {
        vm.reserve(length * size_of::<usize>())?;
        let mut pool: Vec<usize> = (0..length).collect();
        return Ok((0..count).map(|_| pool.swap_remove(generator.position(pool.len()))).collect());
    }
    let mut taken = FxHashSet::default();
    Ok(std::iter::repeat_with(|| generator.position(length))
        .filter(|&position| taken.insert(position))
        .take(count)
        .collect())
}
