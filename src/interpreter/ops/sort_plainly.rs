//! The sorts that take no Python code, so whose comparisons no program can observe. Nothing here can be interrupted.

use std::cmp::Ordering;

use super::compare_plainly::{is_quick_to_compare, plain_order, scalar_order};
use crate::interpreter::prelude::*;

/// Looking for runs in fewer items than this does not pay.
const FEW: usize = 64;
/// The most that the length of a long string among the keys, times their number, may be.
const MOST_BYTES: usize = 1 << 26;

/// The positions of the first `wanted` keys, in their order, if the keys are all alike.
pub(crate) fn sort_plainly(keys: &[Value], reverse: bool, wanted: usize) -> Option<Vec<u32>> {
    let ordinals = ordinals(keys);
    let keys = ordinals.as_deref().unwrap_or(keys);
    keys.iter().all(|key| is_like(key, &keys[0], keys.len())).then(|| sort_by_rank(keys, reverse, wanted))
}

/// Whether neighbours all rise or all fall, in a sample. Merging the runs is then quicker than ranking the keys.
pub(super) fn looks_ordered(keys: &[Value]) -> bool {
    let orders = || (0..16).map(|sample| sample * (keys.len() / 16)).map(|at| plain_order(&keys[at], &keys[at + 1]));
    let never = |turn| orders().all(|order| order.is_some_and(|order| order != turn));
    keys.len() >= FEW && (never(Ordering::Less) || never(Ordering::Greater))
}

/// Sorts them where they lie if all are small ints, or all are floats that have an order. Returns whether they were.
pub(super) fn sort_numbers(items: &mut [Value], reverse: bool) -> bool {
    if items.iter().all(|item| matches!(item, Value::Float(float) if !float.get().is_nan())) {
        let sign = if reverse { -1.0 } else { 1.0 };
        let key = |item: &Value| if let Value::Float(float) = item { sign * float.get() } else { 0.0 };
        items.sort_by(
            |one, other| if key(one) < key(other) { Ordering::Less } else { (key(one) > key(other)).cmp(&false) },
        );
    } else if items.iter().all(|item| matches!(item, Value::Int(_))) {
        let (flip, many) = (-i64::from(reverse), items.len() / 16);
        let key = |item: &Value| if let Value::Int(int) = item { int ^ flip } else { 0 };
        let falls = || items.array_windows().filter(|[one, next]| key(one) > key(next));
        // Equal ints cannot be told apart, and the unstable sort is the quicker unless there are long runs.
        if items.len() < FEW || falls().nth(many).is_some() {
            items.sort_unstable_by_key(key);
        } else {
            items.sort_by_key(key);
        }
    } else {
        return false;
    }
    true
}

/// The `base`, if all that `sorted` and `heapq` ask is left to it.
fn as_ordered(key: &Value) -> &Value {
    if key.defines(Special::Gt) || key.defines(Special::Eq) { key } else { key.base_for(Special::Lt) }
}

/// An int for each, if all are objects of one class that are ordered by one, as dates and members of an `IntEnum` are.
fn ordinals(keys: &[Value]) -> Option<Vec<Value>> {
    let class = keys.first()?.own_class()?;
    let of = |key: &Value| match key {
        Value::Instance(object) if std::rc::Rc::ptr_eq(object.class(), class) => match as_ordered(key) {
            &Value::Int(int) => Some(Value::Int(int)),
            _ => class.as_native()?.ordinal?(object).map(Value::Int),
        },
        _ => None,
    };
    keys.iter().map(of).collect()
}

/// Sorts a list that is in order but for its last item, as after an `append`. `None` leaves any other as it was.
pub(super) fn insert_last(items: &mut [Value]) -> Option<()> {
    let (last, earlier) = items.split_last().filter(|_| items.len() >= FEW)?;
    earlier
        .is_sorted_by(|one, next| match (one, next) {
            (Value::Int(one), Value::Int(next)) => one <= next,
            _ => is_quick_to_compare(one, earlier.len()) && plain_order(one, next).is_some_and(Ordering::is_le),
        })
        .then_some(())?;
    let mut are_comparable = true;
    let at = earlier.partition_point(|item| {
        let order = plain_order(item, last);
        are_comparable &= order.is_some();
        order.is_some_and(Ordering::is_le)
    });
    are_comparable.then(|| items[at..].rotate_right(1))
}

fn sort_by_rank(keys: &[Value], reverse: bool, wanted: usize) -> Vec<u32> {
    #[inline(never)]
    fn break_tie(keys: &[Value], reverse: bool, left: u32, right: u32) -> Ordering {
        let order = total_order(&keys[left as usize], &keys[right as usize]);
        if reverse { order.reverse() } else { order }
    }
    let mut ranked: Vec<(u64, u32)> =
        keys.iter().map(|key| if reverse { !rank(key) } else { rank(key) }).zip(0..).collect();
    // Counts and lengths often tie, and their ranks tell all.
    let are_ranks_exact = keys.iter().all(|key| matches!(key, Value::Int(int) if i32::try_from(*int).is_ok()));
    let compare = |left: &(u64, u32), right: &(u64, u32)| match left.0 == right.0 && !are_ranks_exact {
        true => break_tie(keys, reverse, left.1, right.1),
        false => left.0.cmp(&right.0),
    };
    if wanted < ranked.len() {
        let strictly = |left: &(u64, u32), right: &(u64, u32)| compare(left, right).then(left.1.cmp(&right.1));
        ranked.select_nth_unstable_by(wanted, strictly);
        ranked.truncate(wanted);
        ranked.sort_unstable_by(strictly);
    } else {
        ranked.sort_by(compare);
    }
    ranked.iter().map(|&(_, at)| at).collect()
}

/// A number that never falls as the key rises. It settles most comparisons without a look at the keys.
fn rank(key: &Value) -> u64 {
    let of_number = |number: f64| {
        // Adding zero takes the sign off -0.0.
        let bits = (number + 0.0).to_bits();
        if bits >> 63 == 1 { !bits } else { bits | 1 << 63 }
    };
    match key.base() {
        Value::Tuple(items) => items.first().map_or(0, rank),
        Value::Str(text) => {
            let start = &text.as_bytes()[..text.len().min(8)];
            start
                .iter()
                .fold(0u64, |rank, &byte| rank << 8 | u64::from(byte))
                .unbounded_shl(64 - 8 * start.len() as u32)
        }
        Value::Float(float) => of_number(float.get()),
        int => of_number(int.as_int().unwrap_or_default() as f64),
    }
}

/// Whether the keys are totally ordered without any Python code: numbers, strings, or flat tuples of them.
fn is_like(key: &Value, model: &Value, count: usize) -> bool {
    let scalars_alike = |key: &Value, model: &Value| match (key, model) {
        (Value::Int(_), Value::Int(_)) => true,
        (Value::Float(key), Value::Float(_)) => !key.get().is_nan(),
        (Value::Str(text), Value::Str(_)) => is_quick_to_compare(key, count) || text.len() < MOST_BYTES / count,
        (Value::BigInt(_) | Value::Bytes(_), _) => false,
        _ => matches!(scalar_order(key, model), Some(Some(_))),
    };
    match (as_ordered(key), model.base()) {
        (Value::Tuple(key), Value::Tuple(model)) => {
            key.len() == model.len()
                && key.len() < 16
                && key.iter().zip(model.iter()).all(|(key, model)| scalars_alike(key, model))
        }
        _ => scalars_alike(key, model),
    }
}

#[inline]
fn total_order(left: &Value, right: &Value) -> Ordering {
    plain_order(left, right).unwrap_or_else(|| order_of_mixed(left, right))
}

#[inline(never)]
fn order_of_mixed(left: &Value, right: &Value) -> Ordering {
    let scalars = |left, right| scalar_order(left, right).flatten().unwrap_or(Ordering::Equal);
    match (left.base(), right.base()) {
        (Value::Tuple(left), Value::Tuple(right)) => {
            let mut orders = left.iter().zip(right.iter()).map(|(left, right)| scalars(left, right));
            orders.find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
        }
        _ => scalars(left, right),
    }
}
