//! The built-in functions that read a collection.

use crate::interpreter::ops::convert::stored_length;
use crate::interpreter::prelude::*;
use crate::interpreter::types::{iterator, list};
use crate::syntax::ast::{BinaryOp, CompareOp};

pub(super) const FUNCTIONS: &[Builtin] = &[
    builtin("len(object, /)", |vm, args| match stored_length(&args[0]) {
        Some(length) => Ok(length.into()),
        // In a browser, `length` has only 32 bits.
        None if let Value::Range(range) = &args[0]
            && let Ok(length) = i64::try_from(range.len()) =>
        {
            Ok(length.into())
        }
        None => vm.length(&args[0]).map(Value::from),
    }),
    builtin("max(first, /, *others, key=, default=)", |vm, args| extreme(vm, args, CompareOp::Greater)),
    builtin("min(first, /, *others, key=, default=)", |vm, args| extreme(vm, args, CompareOp::Less)),
    builtin("sum(iterable, /, start=)", sum),
    builtin("any(iterable, /)", |vm, args| Ok(has_item_that_is(vm, &args[0], true)?.into())),
    builtin("all(iterable, /)", |vm, args| Ok((!has_item_that_is(vm, &args[0], false)?).into())),
    builtin("sorted(iterable, /, *, key=, reverse=)", |vm, args| {
        if let (Value::Str(text), []) = (&args[0], args.keywords)
            && let Some(letters) = [0; 32].get_mut(..text.len()).filter(|_| text.is_ascii())
        {
            letters.copy_from_slice(text.as_bytes());
            return Ok(Value::list(vm.sorted_letters(letters, false)));
        }
        let items = List::new(vm.collect(&args[0])?);
        list::sort(vm, &items, args).map(|()| Value::List(items))
    }),
    builtin("iter(object, sentinel=, /)", iter),
    builtin("next(iterator, default=, /)", next),
];

/// For `Vm::feed`.
#[inline(always)]
fn taken(item: Value) -> Option<Value> {
    item.discard();
    None
}

fn has_item_that_is(vm: &mut Vm, iterable: &Value, wanted: bool) -> Result<bool> {
    let mut items = Iter::Done;
    vm.start(&mut items, iterable)?;
    let is_unwanted = |item: &Value| match item {
        Value::True => !wanted,
        Value::False | Value::None => wanted,
        Value::Int(int) => (*int != 0) != wanted,
        _ => false,
    };
    while let Some(item) = vm.feed(
        &mut items,
        #[inline(always)]
        |item| if is_unwanted(&item) { taken(item) } else { Some(item) },
    )? {
        if vm.truth_of_owned(item)? == wanted {
            return Ok(true);
        }
    }
    Ok(false)
}

#[inline(always)]
fn extreme(vm: &mut Vm, args: &Args, beats: CompareOp) -> Result<Value> {
    match (args.values, args.keywords) {
        ([first, others @ ..], [])
            if !others.is_empty()
                && let Some(best) = extreme_number(first, others, beats) =>
        {
            Ok(best.clone())
        }
        _ => extreme_of_any(vm, args, beats),
    }
}

/// `None` unless they are all numbers.
#[inline(always)]
fn extreme_number<'a>(first: &'a Value, others: &'a [Value], beats: CompareOp) -> Option<&'a Value> {
    others.iter().try_fold(first, |best, item| Some(if number_beats(item, best, beats)? { item } else { best }))
}

#[inline(always)]
fn number_beats(item: &Value, best: &Value, beats: CompareOp) -> Option<bool> {
    let is_number = |value: &Value| matches!(value, Value::Int(_) | Value::Float(_) | Value::BigInt(_));
    match (item, best) {
        (Value::Int(item), Value::Int(best)) => Some(beats.passes(item, best)),
        (Value::Float(item), Value::Float(best)) => Some(beats.passes(item.get(), best.get())),
        _ if is_number(item) && is_number(best) => beats.holds_plainly(item, best),
        _ => None,
    }
}

#[inline(always)]
fn score_beats(vm: &mut Vm, score: &Value, best: &Value, beats: CompareOp) -> Result<bool> {
    number_beats(score, best, beats).map_or_else(|| vm.holds(beats, score, best), Ok)
}

#[inline(never)]
fn extreme_of_any(vm: &mut Vm, args: &Args, beats: CompareOp) -> Result<Value> {
    let (key, default) = (args.keyword("key").filter(|key| !key.is_none()), args.keyword("default"));
    if let ([sequence], None) = (args.values, key)
        && let Some(best) = sequence.peek_items(|items| extreme_number(items.first()?, &items[1..], beats).cloned())
    {
        return vm.check_time().map(|()| best);
    }
    if let ([first, second], Some(key), None) = (args.values, key, default) {
        let scores = Held::new([vm.call_with_one(key, first)?, vm.call_with_one(key, second)?]);
        let is_second = score_beats(vm, &scores[1], &scores[0], beats)?;
        return Ok(if is_second { second } else { first }.clone());
    }
    let mut iterated = Iter::Done;
    let mut given = match args.values {
        [iterable] => vm.start(&mut iterated, iterable).map(|()| [].iter())?,
        _ if default.is_some() => {
            return Err(type_error(format!(
                "Cannot specify a default for {}() with multiple positional arguments",
                args.builtin.name()
            )));
        }
        several => several.iter(),
    };
    let mut best: Option<(Value, Value)> = None;
    loop {
        let item = match (given.next(), &mut best, key) {
            (Some(item), ..) => Some(item.clone()),
            (None, Some((Value::Int(best), Value::Int(score))), None) => vm.feed(&mut iterated, |item| {
                let Value::Int(int) = item else { return Some(item) };
                if beats.passes(int, *best) {
                    (*best, *score) = (int, int);
                }
                taken(item)
            })?,
            _ => vm.step().and_then(|()| iterated.pull_often(vm))?,
        };
        let Some(item) = item else { break };
        let score = key.map_or_else(|| Ok(item.clone()), |key| vm.call_with_one(key, &item))?;
        let Some((best, best_score)) = &mut best else {
            best = Some((item, score));
            continue;
        };
        if score_beats(vm, &score, best_score, beats)? {
            best_score.replace(score);
            best.replace(item);
        } else {
            Value::discard_all([item, score]);
        }
    }
    let empty = || {
        value_error(format!("{}() iterable argument is empty", args.builtin.name()))
            .help("Check for an empty list first, or give `default=`.")
    };
    best.map(|(item, _)| item).or_else(|| default.cloned()).ok_or_else(empty)
}

fn sum(vm: &mut Vm, args: &Args) -> Result<Value> {
    let of_small_ints = |items: &[Value]| {
        let add = |total: i64, item: &Value| match item {
            Value::Int(int) => total.checked_add(*int),
            Value::True | Value::False => total.checked_add(matches!(item, Value::True).into()),
            _ => None,
        };
        Some((items.iter().try_fold(0, add)?, items.len())).filter(|&(_, count)| count > 0)
    };
    match args.values {
        [sequence] if let Some((total, count)) = sequence.peek_items(of_small_ints) => {
            vm.take_steps(count).map(|()| Value::Int(total))
        }
        _ => sum_of_any(vm, args),
    }
}

#[inline(never)]
fn sum_of_any(vm: &mut Vm, args: &Args) -> Result<Value> {
    let mut items = Iter::Done;
    vm.start(&mut items, &args[0])?;
    let mut total = match args.get(1) {
        Some(start) if start.as_str().is_some() => {
            return Err(type_error("sum() can't sum strings [use ''.join(seq) instead]"));
        }
        Some(Value::Bytes(_)) => return Err(type_error("sum() can't sum bytes [use b''.join(seq) instead]")),
        start => start.cloned().unwrap_or(Value::Int(0)),
    };
    // CPython tracks the rounding error of floats, but only while the total has been a 32-bit int and then a float.
    let is_small = |value: &Value| value.as_int().is_some_and(|int| i32::try_from(int).is_ok());
    let (mut lost, mut is_tracking) = (0.0, matches!(total, Value::Int(_) | Value::Float(_)));
    let settle = |total: Value, lost: f64| match total {
        Value::Float(sum) if lost != 0.0 && lost.is_finite() => (sum.get() + lost).into(),
        other => other,
    };
    while let Some(item) = vm.feed(
        &mut items,
        #[inline(always)]
        |item| {
            match (&mut total, &item) {
                (Value::Int(sum), Value::Int(int)) if let Some(added) = sum.checked_add(*int) => *sum = added,
                (Value::Int(sum), Value::True | Value::False) if *sum < i64::MAX => {
                    *sum += i64::from(matches!(item, Value::True))
                }
                (Value::Float(sum), Value::Float(float)) if is_tracking => {
                    let (sum, float) = (sum.get(), float.get());
                    let added = sum + float;
                    lost += if sum.abs() >= float.abs() { (sum - added) + float } else { (float - added) + sum };
                    total.replace(added.into());
                }
                _ => return Some(item),
            }
            taken(item)
        },
    )? {
        match (&total, &item) {
            (Value::Float(sum), _)
                if let Some(int) = item.as_int()
                    && is_small(&item) =>
            {
                total = (sum.get() + int as f64).into()
            }
            _ => {
                let was_small = is_small(&total);
                total = vm.consume(BinaryOp::Add, settle(total, std::mem::take(&mut lost)), item, Vm::binary)?;
                is_tracking &= was_small && matches!(total, Value::Int(_) | Value::Float(_));
            }
        }
    }
    Ok(settle(total, lost))
}

fn iter(vm: &mut Vm, args: &Args) -> Result<Value> {
    let Some(sentinel) = args.get(1).cloned() else { return vm.iterator(&args[0]) };
    if !args[0].is_callable() {
        return Err(type_error("iter(v, w): v must be callable"));
    }
    let until_sentinel = Iter::custom((Some(args[0].clone()), sentinel), |vm, (source, sentinel)| {
        let Some(function) = &source else { return Ok(None) };
        match vm.call(function, &[]) {
            Ok(item) if !vm.same_or_equal(sentinel, &item)? => Ok(Some(item)),
            Err(error) if !error.is_a(&exception::STOP_ITERATION) => Err(error),
            _ => Ok(source.take().and(None)),
        }
    });
    Ok(until_sentinel.into_value(&iterator::OF_CALLS))
}

fn next(vm: &mut Vm, args: &Args) -> Result<Value> {
    if !args[0].is_iterator() {
        return Err(type_error(format!("'{}' object is not an iterator", args[0].type_name()))
            .help("Make one first, with `iter(...)`."));
    }
    match (&args[0], args.get(1)) {
        (iterator, Some(default)) => Ok(Vm::follow(iterator.clone()).pull(vm)?.unwrap_or_else(|| default.clone())),
        (Value::Generator(generator), None) => generator.send(vm, Ok(Value::None)),
        (iterator, None) if let Some(item) = vm.call_special(iterator, Special::Next, &[])? => Ok(item),
        (iterator, None) => Vm::follow(iterator.clone()).pull_or_stop(vm),
    }
}
