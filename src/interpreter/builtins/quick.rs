//! What the commonest built-ins give for their commonest arguments, to be worked out in line. `None` leaves it to the
//! built-in itself. None of these can loop for long, so they count no step. A method's first argument is its owner.

use std::rc::Rc;

use crate::interpreter::ops::convert::stored_length;
use crate::interpreter::ops::hash::plain_hash;
use crate::interpreter::prelude::*;
use crate::interpreter::value::heap::allocate;

#[inline(always)]
pub fn never(_: &Vm, _: &[Value]) -> Option<Value> {
    None
}

#[inline(always)]
pub fn len(_: &Vm, arguments: &[Value]) -> Option<Value> {
    stored_length(arguments.first()?).map(Value::from)
}

#[inline(always)]
pub fn abs(_: &Vm, arguments: &[Value]) -> Option<Value> {
    match arguments {
        [Value::Int(int)] => int.checked_abs().map(Value::Int),
        [Value::Float(float)] => Some(float.get().abs().into()),
        _ => None,
    }
}

#[inline(always)]
pub fn int(_: &Vm, arguments: &[Value]) -> Option<Value> {
    match arguments {
        [Value::Str(text)] if let Some(digit @ b'0'..=b'9') = text.as_letter() => {
            Some(Value::Int((digit - b'0').into()))
        }
        [Value::Str(text)] if matches!(text.char_count(), 1..=18) => {
            let append = |int: i64, digit: u8| digit.is_ascii_digit().then(|| int * 10 + i64::from(digit - b'0'));
            text.bytes().try_fold(0, append).map(Value::Int)
        }
        [Value::Float(float)] if float.get().abs() < i64::MAX as f64 => Some(Value::Int(float.get() as i64)),
        _ => None,
    }
}

#[inline(always)]
pub fn ord(_: &Vm, arguments: &[Value]) -> Option<Value> {
    let [Value::Str(text)] = arguments else { return None };
    text.as_letter().map(|letter| Value::Int(letter.into()))
}

#[inline(always)]
pub fn str(vm: &Vm, arguments: &[Value]) -> Option<Value> {
    match *arguments {
        [Value::Int(digit @ 0..10)] => vm.letter(b'0' + digit as u8),
        [Value::Int(int)] => Some(Value::Str(Str::of_int(int))),
        _ => None,
    }
}

#[inline(always)]
pub fn max(_: &Vm, arguments: &[Value]) -> Option<Value> {
    let &[Value::Int(first), Value::Int(second)] = arguments else { return None };
    Some(Value::Int(first.max(second)))
}

#[inline(always)]
pub fn min(_: &Vm, arguments: &[Value]) -> Option<Value> {
    let &[Value::Int(first), Value::Int(second)] = arguments else { return None };
    Some(Value::Int(first.min(second)))
}

#[inline(always)]
pub fn next(vm: &Vm, arguments: &[Value]) -> Option<Value> {
    let [Value::Iterator(iterator)] = arguments else { return None };
    iterator.pull_quickly(vm)
}

#[inline(always)]
pub fn isinstance(_: &Vm, arguments: &[Value]) -> Option<Value> {
    let [value, class] = arguments else { return None };
    value.is_plainly_instance(class).map(Value::from)
}

#[inline(always)]
pub fn class(vm: &Vm, arguments: &[Value]) -> Option<Value> {
    let value = arguments.first().filter(|value| !value.is_unset())?;
    value.own_class().cloned().or_else(|| vm.class_if_built(value.native_type())).map(Value::Class)
}

#[inline(always)]
pub fn get(_: &Vm, arguments: &[Value]) -> Option<Value> {
    let [Value::Dict(dict), key, default @ ..] = arguments else { return None };
    let found = dict.get_at_a_glance(key, DictEntry::cloned_value)?;
    Some(found.unwrap_or_else(|| default.first().unwrap_or(&Value::None).clone()))
}

#[inline(always)]
pub fn pop(_: &Vm, arguments: &[Value]) -> Option<Value> {
    let [Value::List(list)] = arguments else { return None };
    list.rearrange().pop()
}

/// A list that only the call holds gives up its items. A long one must first be shown to fit in memory.
#[inline(always)]
pub fn extend(_: &Vm, arguments: &[Value]) -> Option<Value> {
    let [Value::List(list), Value::List(more)] = arguments else { return None };
    (Rc::strong_count(more) == 1 && more.len() < 1 << 14)
        .then(|| list.items_mut().take_from(&mut more.rearrange()))
        .map(|()| Value::None)
}

/// A frozenset has no such method to be called.
#[inline(always)]
pub fn add(_: &Vm, arguments: &[Value]) -> Option<Value> {
    let [Value::Set(set), key] = arguments else { return None };
    set.add_plainly(plain_hash(key)?, key).then_some(Value::None)
}

#[inline(always)]
pub fn range(_: &Vm, arguments: &[Value]) -> Option<Value> {
    plain_range(arguments).map(|range| Value::Range(allocate(|| range)))
}

#[inline(always)]
pub fn plain_range(arguments: &[Value]) -> Option<Range> {
    match *arguments {
        [Value::Int(stop)] => Some(Range { start: 0, stop, step: 1 }),
        [Value::Int(start), Value::Int(stop)] => Some(Range { start, stop, step: 1 }),
        [Value::Int(start), Value::Int(stop), Value::Int(step)] if step != 0 => Some(Range { start, stop, step }),
        _ => None,
    }
}
