//! Equality and order of the values that need no Python code for it. Nothing here can be interrupted.

use std::cmp::Ordering;
use std::rc::Rc;

use super::float::compare_with_int;
use crate::interpreter::prelude::*;

/// Comparing longer ones could outlast the time limit.
const LONGEST_PLAIN_TUPLE: usize = 16;
const LONGEST_QUICK_TEXT: usize = 256;

/// Whether the values are the same or equal, for the common keys, where that takes no Python code.
#[inline(always)]
pub(crate) fn plainly_equal(left: &Value, right: &Value) -> Option<bool> {
    match (left, right) {
        (Value::Int(left), Value::Int(right)) => Some(left == right),
        (Value::Str(left), Value::Str(right)) if Rc::ptr_eq(left, right) => Some(true),
        _ => objects_plainly_equal(left, right),
    }
}

#[inline(never)]
fn objects_plainly_equal(left: &Value, right: &Value) -> Option<bool> {
    match (left.base_for(Special::Eq), right.base_for(Special::Eq)) {
        (Value::Tuple(left), Value::Tuple(right)) if left.len() <= LONGEST_PLAIN_TUPLE => {
            for (left, right) in left.iter().zip(right.iter()) {
                if !scalars_equal(left, right)? {
                    return Some(false);
                }
            }
            Some(left.len() == right.len())
        }
        _ => scalars_equal(left, right),
    }
}

#[inline(always)]
fn scalars_equal(left: &Value, right: &Value) -> Option<bool> {
    match (left, right) {
        (Value::Int(left), Value::Int(right)) => Some(left == right),
        (Value::Str(left), Value::Str(right)) => Some(Str::equal(left, right)),
        (Value::Str(_), Value::Int(_) | Value::None) | (Value::Int(_) | Value::None, Value::Str(_)) => Some(false),
        (Value::True, Value::False) | (Value::False, Value::True) => Some(false),
        (Value::None, Value::Int(_)) | (Value::Int(_), Value::None) => Some(false),
        _ => left.is(right).then_some(true),
    }
}

/// The order of the commonest values, where finding it takes no Python code and little time.
#[inline(always)]
pub(crate) fn plain_order(left: &Value, right: &Value) -> Option<Ordering> {
    #[inline(always)]
    fn of_scalars(left: &Value, right: &Value) -> Option<Ordering> {
        match (left, right) {
            (Value::Int(left), Value::Int(right)) => Some(left.cmp(right)),
            (Value::Str(left), Value::Str(right)) if left.len() < LONGEST_QUICK_TEXT => Some(Str::order(left, right)),
            (Value::Float(left), Value::Float(right)) => left.get().partial_cmp(&right.get()),
            (Value::Float(left), Value::Int(right)) => left.get().partial_cmp(&i32::try_from(*right).ok()?.into()),
            (Value::Int(left), Value::Float(right)) => f64::from(i32::try_from(*left).ok()?).partial_cmp(&right.get()),
            _ => None,
        }
    }
    #[inline(always)]
    fn of_items(left: &[Value], right: &[Value], depth: u32) -> Option<Ordering> {
        if left.len() > LONGEST_PLAIN_TUPLE {
            return None;
        }
        for (left, right) in left.iter().zip(right) {
            match of_scalars(left, right).or_else(|| of_objects(left, right, depth.checked_sub(1)?))? {
                Ordering::Equal => {}
                order => return Some(order),
            }
        }
        Some(left.len().cmp(&right.len()))
    }
    #[inline(never)]
    fn of_objects(left: &Value, right: &Value, depth: u32) -> Option<Ordering> {
        match (left, right) {
            (Value::Tuple(left), Value::Tuple(right)) => of_items(left, right, depth),
            (Value::List(left), Value::List(right)) => of_items(&left.items(), &right.items(), depth),
            _ => of_scalars(left, right),
        }
    }
    if let (Value::Int(left), Value::Int(right)) = (left, right) {
        Some(left.cmp(right))
    } else {
        of_objects(left, right, 1)
    }
}

/// Whether comparing it with each item of a long list cannot outlast the time limit.
#[inline]
pub(super) fn is_quick_to_compare(value: &Value) -> bool {
    let is_short = |value: &Value| value.as_str().is_none_or(|text| text.len() < LONGEST_QUICK_TEXT);
    if let Value::Tuple(items) = value.base() {
        items.iter().take(LONGEST_PLAIN_TUPLE).all(is_short)
    } else {
        is_short(value)
    }
}

/// The order of two numbers or two strings. The inner `None` is for NaN.
#[inline]
pub(super) fn scalar_order(left: &Value, right: &Value) -> Option<Option<Ordering>> {
    Some(match (left, right) {
        (Value::Int(left), Value::Int(right)) => Some(left.cmp(right)),
        (Value::Str(left), Value::Str(right)) => Some(left.as_str().cmp(right)),
        (Value::Float(left), Value::Float(right)) => left.get().partial_cmp(&right.get()),
        (Value::Instance(_) | Value::List(_) | Value::Tuple(_), _) | (_, Value::Instance(_)) => return None,
        (Value::Float(left), _) if right.is_int() => compare_with_int(left.get(), right),
        (_, Value::Float(right)) if left.is_int() => compare_with_int(right.get(), left).map(Ordering::reverse),
        (Value::Bytes(left), Value::Bytes(right)) => Some(left.cmp(right)),
        _ => match (left.as_int(), right.as_int()) {
            (Some(left), Some(right)) => Some(left.cmp(&right)),
            _ if left.is_int() && right.is_int() => Some(left.to_bigint().cmp(&right.to_bigint())),
            _ => return None,
        },
    })
}
