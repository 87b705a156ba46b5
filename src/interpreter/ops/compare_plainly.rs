//! Equality and order of the values that need no Python code for it. Nothing here can be interrupted.

use std::cmp::Ordering;
use std::mem::discriminant;
use std::rc::Rc;

use num_bigint::{BigInt, Sign};

use super::float::compare_with_int;
use super::int::size_in_bytes;
use crate::interpreter::prelude::*;
use crate::interpreter::value::heap;

/// Comparing more could outlast the time limit.
const MOST_PLAIN_ITEMS: usize = 32;
/// A sequence up to this long, such as a grid's row, is tested for equality as a whole.
const LONGEST_PLAIN_ROW: usize = 255;
const FEW_ITEMS: usize = 8;
const DEEPEST_PLAIN_ORDER: u32 = 3;
/// Each level of sequences uses up as many of these as its length has bits, so about 2 to this power are compared at most.
const EQUALITY_BITS: u32 = 16;
/// What a set uses up: `Set::is_plainly_within` looks at up to 128 slots, each of which may hold a short tuple.
const SET_BITS: u32 = 12;
pub(super) const LONGEST_QUICK_TEXT: usize = 256;
/// In bytes.
pub(super) const LONGEST_QUICK_INT: usize = 512;

/// Whether the values are the same or equal, for the common keys, where that takes no Python code.
#[inline(always)]
pub(crate) fn plainly_equal(left: &Value, right: &Value) -> Option<bool> {
    equal_within(left, right, EQUALITY_BITS)
}

/// `plainly_equal` for ints, most strings and coordinates. It makes no call.
#[inline(always)]
pub(crate) fn equal_at_a_glance(left: &Value, right: &Value) -> Option<bool> {
    match (left, right) {
        (Value::Int(left), Value::Int(right)) => Some(left == right),
        (Value::Str(left), Value::Str(right)) => Str::equal_at_a_glance(left, right),
        (Value::Tuple(left), Value::Tuple(right)) => coordinates_equal(left, right),
        _ => None,
    }
}

/// For short tuples of as many ints, or that differ in those that they start with.
#[inline(always)]
fn coordinates_equal(left: &Tuple, right: &Tuple) -> Option<bool> {
    use Value::Int;
    let ([Int(x), Int(y), rest @ ..], [Int(other_x), Int(other_y), others @ ..]) =
        (left.as_short()?, right.as_short()?)
    else {
        return None;
    };
    let mut is_equal = (x == other_x) & (y == other_y);
    if rest.len() != others.len() {
        return None;
    }
    for pair in rest.iter().zip(others) {
        let (Int(z), Int(other_z)) = pair else { return (!is_equal).then_some(false) };
        is_equal &= z == other_z;
    }
    Some(is_equal)
}

/// Whether any answer is yes. `None` if one that is not known comes first.
#[inline(always)]
pub(in crate::interpreter) fn any_plainly(mut answers: impl Iterator<Item = Option<bool>>) -> Option<bool> {
    answers.find(|&answer| answer != Some(false)).unwrap_or(Some(false))
}

/// Whether it is known to equal only itself, as most objects and members of an enum do.
#[inline(always)]
fn is_only_itself(object: &Instance) -> bool {
    object.base().is_none() && object.class().surely_lacks([Special::Eq])
}

/// For objects that equal only themselves, and those that wrap an int, as members of an `IntEnum` do.
#[inline(always)]
fn members_equal(left: &Rc<Instance>, right: &Rc<Instance>) -> Option<bool> {
    match (left.base(), right.base()) {
        _ if Rc::ptr_eq(left, right) => Some(true),
        _ if !left.class().surely_lacks([Special::Eq]) || !right.class().surely_lacks([Special::Eq]) => None,
        (None, None) => Some(false),
        (Some(Value::Int(left)), Some(Value::Int(right))) => Some(left == right),
        _ => None,
    }
}

/// The order of two objects of one class that has a `NativeType::ordinal`.
#[inline(never)]
pub(super) fn order_of_ordinals(left: &Instance, right: &Instance) -> Option<Ordering> {
    let ordinal = left.class().as_native()?.ordinal.filter(|_| Rc::ptr_eq(left.class(), right.class()))?;
    Some(ordinal(left)?.cmp(&ordinal(right)?))
}

/// `plain_equality`, where that takes no call.
#[inline(always)]
pub(in crate::interpreter) fn eq_operator_at_a_glance(left: &Value, right: &Value) -> Option<bool> {
    let is_itself_alone = |object: &Instance| is_only_itself(object) && object.class().surely_lacks([Special::Ne]);
    match (left, right) {
        (Value::Instance(left), Value::Instance(right)) if is_itself_alone(left) && is_itself_alone(right) => {
            Some(Rc::ptr_eq(left, right))
        }
        (Value::Instance(object), Value::None) if object.class().surely_lacks([Special::Eq, Special::Ne]) => {
            Some(false)
        }
        (_, Value::None) if left.own_class().is_none() => Some(left.is_none()),
        (Value::False | Value::True, Value::False | Value::True) => Some(discriminant(left) == discriminant(right)),
        (Value::Tuple(left), Value::Tuple(right)) => {
            coordinates_equal(left, right).or_else(|| order_of_first_ints(left, right).map(|_| false))
        }
        (Value::Str(_), Value::Int(_)) | (Value::Int(_), Value::Str(_)) => Some(false),
        (Value::Class(left), Value::Class(right)) if left.metaclass.is_none() && right.metaclass.is_none() => {
            Some(Rc::ptr_eq(left, right))
        }
        _ => None,
    }
}

/// What `==` gives, and `!=` the opposite of, where that takes no Python code.
#[inline(always)]
pub(super) fn plain_equality(left: &Value, right: &Value) -> Option<bool> {
    if let Some(equal) = eq_operator_at_a_glance(left, right) {
        return Some(equal);
    }
    let is_plain = |value: &Value| !value.defines(Special::Eq) && !value.defines(Special::Ne);
    // NaN is the same as itself, but not equal to itself.
    let can_tell = is_plain(left) && is_plain(right) && !matches!(left.base(), Value::Float(_));
    if can_tell { plainly_equal(left, right) } else { None }
}

#[inline(always)]
fn equal_within(left: &Value, right: &Value, bits_left: u32) -> Option<bool> {
    match (left, right) {
        (Value::Int(left), Value::Int(right)) => Some(left == right),
        (Value::Str(left), Value::Str(right)) if let Some(equal) = Str::equal_at_a_glance(left, right) => Some(equal),
        _ => objects_plainly_equal(left, right, bits_left),
    }
}

#[inline(never)]
fn objects_plainly_equal(left: &Value, right: &Value, bits_left: u32) -> Option<bool> {
    #[inline(never)]
    fn tuples(left: &Tuple, right: &Tuple, bits_left: u32) -> Option<bool> {
        items_plainly_equal(left, right, bits_left)
    }
    #[inline(never)]
    fn texts(left: &Rc<Str>, right: &Rc<Str>) -> Option<bool> {
        (left.len() < LONGEST_QUICK_TEXT || Rc::ptr_eq(left, right)).then(|| Str::equal(left, right))
    }
    match (left, right) {
        (Value::Str(left), Value::Str(right)) => texts(left, right),
        (Value::Tuple(left), Value::Tuple(right)) if left.address() == right.address() => Some(true),
        // Short keys need no call, and so no registers saved.
        (Value::Tuple(left), Value::Tuple(right)) if let Some(equal) = short_keys_equal(left, right) => Some(equal),
        (Value::Tuple(left), Value::Tuple(right)) => tuples(left, right, bits_left),
        (Value::List(left), Value::List(right)) if left.len() != right.len() => Some(false),
        (Value::Bytes(left), Value::Bytes(right)) if let Some(equal) = few_bytes_equal(left, right) => Some(equal),
        (Value::Instance(left), Value::Instance(right)) if let Some(equal) = members_equal(left, right) => Some(equal),
        (Value::Instance(left), Value::Instance(right)) if left.class().surely_has(Special::Eq) => {
            order_of_ordinals(left, right).map(Ordering::is_eq)
        }
        (Value::Class(left), Value::Class(right)) if Rc::ptr_eq(left, right) => Some(true),
        (Value::Float(one), Value::Float(other)) => Some(one.get() == other.get() || left.is(right)),
        (Value::None | Value::False | Value::True, Value::None | Value::False | Value::True) => {
            Some(discriminant(left) == discriminant(right))
        }
        (Value::None, Value::Int(_) | Value::Str(_)) | (Value::Int(_) | Value::Str(_), Value::None) => Some(false),
        _ => contents_plainly_equal(left, right, bits_left),
    }
}

/// A loop needs no call, and so no registers saved.
#[inline(always)]
fn few_bytes_equal(left: &[u8], right: &[u8]) -> Option<bool> {
    if left.len() != right.len() {
        return Some(false);
    }
    (left.len() <= FEW_ITEMS).then(|| left.iter().zip(right).all(|(byte, other)| byte == other))
}

/// For short tuples of ints, strings, bytes, coordinates and what `members_equal` knows.
#[inline(always)]
fn short_keys_equal(left: &Tuple, right: &Tuple) -> Option<bool> {
    for pair in left.as_short()?.iter().zip(right.as_short()?) {
        match pair {
            (Value::Int(left), Value::Int(right)) if left == right => {}
            (Value::Int(_), Value::Int(_)) => return Some(false),
            (Value::Str(left), Value::Str(right)) if Str::equal_at_a_glance(left, right)? => {}
            (Value::Str(_), Value::Str(_)) => return Some(false),
            (Value::Tuple(left), Value::Tuple(right)) if left.address() == right.address() => {}
            (Value::Tuple(left), Value::Tuple(right)) if coordinates_equal(left, right)? => {}
            (Value::Tuple(_), Value::Tuple(_)) => return Some(false),
            (Value::Instance(left), Value::Instance(right)) if members_equal(left, right)? => {}
            (Value::Instance(_), Value::Instance(_)) => return Some(false),
            (Value::Bytes(left), Value::Bytes(right)) if few_bytes_equal(left, right)? => {}
            (Value::Bytes(_), Value::Bytes(_)) => return Some(false),
            _ => return None,
        }
    }
    Some(left.len() == right.len())
}

/// How many items at the start of two sequences are plainly equal.
pub(super) fn shared_start(left: &[Value], right: &[Value]) -> usize {
    let is_equal = |&(item, other): &(&Value, &Value)| {
        equal_at_a_glance(item, other).unwrap_or_else(|| {
            item.is(other) || (is_quick_to_compare(item, left.len()) && plainly_equal(item, other) == Some(true))
        })
    };
    let same = same_scalars(left, right);
    same + left[same..].iter().zip(&right[same..]).take_while(is_equal).count()
}

#[inline(never)]
fn contents_plainly_equal(left: &Value, right: &Value, bits_left: u32) -> Option<bool> {
    match (left, right) {
        _ if left.is(right) => Some(true),
        (Value::Bytes(left), Value::Bytes(right)) => (left.len() < LONGEST_QUICK_TEXT).then(|| left == right),
        (Value::List(left), Value::List(right)) => items_plainly_equal(&left.items(), &right.items(), bits_left),
        (Value::Dict(left), Value::Dict(right)) => entries_plainly_equal(left, right, bits_left),
        (Value::Set(left), Value::Set(right)) if left.len() != right.len() => Some(false),
        // A set that is not tracked holds no other.
        (Value::Set(left), Value::Set(right)) if bits_left >= SET_BITS && !heap::is_tracked(left) => {
            left.is_plainly_within(right)
        }
        (Value::BigInt(left), Value::BigInt(right)) if size_in_bytes(left) < LONGEST_QUICK_INT => Some(left == right),
        (Value::BigInt(_), Value::Int(_)) | (Value::Int(_), Value::BigInt(_)) => Some(false),
        _ => others_plainly_equal(left, right, bits_left),
    }
}

#[inline(always)]
fn items_plainly_equal(left: &[Value], right: &[Value], bits_left: u32) -> Option<bool> {
    let shared = left.len().min(right.len());
    let count = if shared <= LONGEST_PLAIN_ROW { shared } else { MOST_PLAIN_ITEMS };
    let bits_left = bits_left.checked_sub(count.max(1).ilog2() + 1)?;
    let same = if count > FEW_ITEMS { same_scalars(&left[..count], right) } else { 0 };
    for (left, right) in left[same..count].iter().zip(&right[same..count]) {
        if !equal_within(left, right, bits_left)? {
            return Some(false);
        }
    }
    (count == shared).then_some(left.len() == right.len())
}

#[inline(never)]
fn entries_plainly_equal(left: &Dict, right: &Dict, bits_left: u32) -> Option<bool> {
    if left.len() != right.len() {
        return Some(false);
    }
    let bits_left = bits_left.checked_sub(MOST_PLAIN_ITEMS.ilog2() + 1)?;
    left.all_plainly(MOST_PLAIN_ITEMS, |entry| {
        let is_equal = |other: &DictEntry| equal_within(&entry.value(), &other.value(), bits_left);
        right.get_at_a_glance(&entry.key(), is_equal)?.unwrap_or(Some(false))
    })
}

/// How many items at the start are the same ints, or else the same string objects, as in a sequence and its copy.
#[inline(never)]
fn same_scalars(left: &[Value], right: &[Value]) -> usize {
    use Value::{Int, Str};
    let pairs = left.iter().zip(right);
    match left.first() {
        Some(Int(_)) => pairs.take_while(|pair| matches!(pair, (Int(one), Int(other)) if one == other)).count(),
        _ => pairs.take_while(|pair| matches!(pair, (Str(one), Str(other)) if Rc::ptr_eq(one, other))).count(),
    }
}

#[inline(never)]
fn others_plainly_equal(left: &Value, right: &Value, bits_left: u32) -> Option<bool> {
    use Value::{BigInt, Builtin, Class, Function, Instance, Int, Str, Tuple};
    match (left.base_for(Special::Eq), right.base_for(Special::Eq)) {
        (left @ Tuple(_), right @ Tuple(_)) | (left @ Str(_), right @ Str(_)) => {
            objects_plainly_equal(left, right, bits_left)
        }
        (Int(left), Int(right)) => Some(left == right),
        _ if left.defines(Special::Eq) || right.defines(Special::Eq) => None,
        (BigInt(_), BigInt(_)) => None,
        (left, right) if left.is_number() && right.is_number() => {
            Some(scalar_order(left, right)? == Some(Ordering::Equal))
        }
        (Instance(_) | Class(_) | Function(_) | Builtin(_), _) => Some(false),
        (left, right) => (discriminant(left) != discriminant(right)).then_some(false),
    }
}

#[inline(never)]
pub(super) fn order_of_large_ints(left: &BigInt, right: &BigInt) -> Option<Ordering> {
    (size_in_bytes(left) < LONGEST_QUICK_INT).then(|| left.cmp(right))
}

/// The order of two tuples that start with different ints, as most in a heap do.
#[inline(always)]
fn order_of_first_ints(left: &Tuple, right: &Tuple) -> Option<Ordering> {
    let (Value::Int(left), Value::Int(right)) = (left.first()?, right.first()?) else { return None };
    (left != right).then(|| left.cmp(right))
}

/// The order of the commonest values, where finding it takes no Python code and little time.
#[inline(always)]
pub(crate) fn plain_order(left: &Value, right: &Value) -> Option<Ordering> {
    #[inline(always)]
    fn at_a_glance(left: &Value, right: &Value) -> Option<Ordering> {
        match (left, right) {
            (Value::Int(left), Value::Int(right)) => Some(left.cmp(right)),
            (Value::Str(left), Value::Str(right)) => Str::order_at_a_glance(left, right),
            _ => None,
        }
    }
    #[inline(never)]
    fn of_texts(left: &[u8], right: &[u8]) -> Option<Ordering> {
        (left.len() < LONGEST_QUICK_TEXT).then(|| left.cmp(right))
    }
    #[inline(never)]
    fn of_lists(left: &List, right: &List, depth: u32) -> Option<Ordering> {
        of_items(&left.items(), &right.items(), depth)
    }
    #[inline(never)]
    fn of_items(left: &[Value], right: &[Value], depth: u32) -> Option<Ordering> {
        for (left, right) in left.iter().zip(right).take(MOST_PLAIN_ITEMS) {
            let order = match at_a_glance(left, right) {
                Some(order) => order,
                None if left.is(right) => continue,
                None => of_objects(left, right, depth)?,
            };
            if order.is_ne() {
                return Some(order);
            }
        }
        (left.len().min(right.len()) <= MOST_PLAIN_ITEMS).then(|| left.len().cmp(&right.len()))
    }
    /// It only chooses the way, so that numbers save no registers.
    #[inline(never)]
    fn of_objects(left: &Value, right: &Value, depth: u32) -> Option<Ordering> {
        match (left, right) {
            (Value::Tuple(left), Value::Tuple(right)) => of_items(left, right, depth.checked_sub(1)?),
            (Value::List(left), Value::List(right)) => of_lists(left, right, depth.checked_sub(1)?),
            (Value::Int(left), Value::Int(right)) => Some(left.cmp(right)),
            (Value::BigInt(left), Value::Int(_)) => Some(left.sign().cmp(&Sign::NoSign)),
            (Value::Int(_), Value::BigInt(right)) => Some(Sign::NoSign.cmp(&right.sign())),
            (Value::BigInt(left), Value::BigInt(right)) => order_of_large_ints(left, right),
            (Value::Str(left), Value::Str(right)) => of_texts(left.as_bytes(), right.as_bytes()),
            (Value::Bytes(left), Value::Bytes(right)) => of_texts(left, right),
            (Value::Float(left), Value::Float(right)) => left.get().partial_cmp(&right.get()),
            (Value::Float(left), Value::Int(right)) => left.get().partial_cmp(&i32::try_from(*right).ok()?.into()),
            (Value::Int(left), Value::Float(right)) => f64::from(i32::try_from(*left).ok()?).partial_cmp(&right.get()),
            (Value::Instance(left), Value::Instance(right)) if left.base().is_none() => order_of_ordinals(left, right),
            (Value::Instance(object), _) if object.base().is_none() => None,
            _ => of_subclasses(left, right, depth),
        }
    }
    /// Such as named tuples, members of an `IntEnum`, and `bool`.
    #[inline(never)]
    fn of_subclasses(left: &Value, right: &Value, depth: u32) -> Option<Ordering> {
        use Special::{Eq, Ge, Gt, Le, Lt, Ne};
        const METHODS: [Special; 6] = [Lt, Eq, Gt, Le, Ge, Ne];
        let lacks_all =
            |class: &Rc<Class>| class.surely_lacks(METHODS) || !METHODS.iter().any(|&method| class.defines(method));
        let is_plain = |value: &Value| value.base().own_class().is_none() && value.own_class().is_none_or(lacks_all);
        match (left, right) {
            _ if !is_plain(left) || !is_plain(right) => None,
            (Value::Instance(_), _) | (_, Value::Instance(_)) => of_objects(left.base(), right.base(), depth),
            _ => Some(left.as_int()?.cmp(&right.as_int()?)),
        }
    }
    if let (Value::Tuple(left), Value::Tuple(right)) = (left, right)
        && let Some(order) = order_of_first_ints(left, right)
    {
        return Some(order);
    }
    at_a_glance(left, right).or_else(|| of_objects(left, right, DEEPEST_PLAIN_ORDER))
}

/// Whether comparing it with each of `count` items cannot outlast the time limit.
#[inline]
pub(super) fn is_quick_to_compare(value: &Value, count: usize) -> bool {
    const MOST_PAIRS: usize = 1 << 22;
    let is_flat = |item: &Value| match item {
        Value::Int(_) => true,
        _ => match item.base() {
            Value::Str(text) => text.len() < LONGEST_QUICK_TEXT,
            Value::Set(_) => count <= MOST_PAIRS >> SET_BITS,
            other => !matches!(other, Value::Tuple(_) | Value::List(_) | Value::Dict(_)),
        },
    };
    match value.base() {
        sequence @ (Value::Tuple(_) | Value::List(_)) => sequence.peek_items(|items| {
            let compared = &items[..items.len().min(LONGEST_PLAIN_ROW)];
            count.saturating_mul(compared.len().max(MOST_PLAIN_ITEMS)) <= MOST_PAIRS && compared.iter().all(is_flat)
        }),
        _ => is_flat(value),
    }
}

/// The order of two numbers or two strings. The inner `None` is for NaN.
#[inline]
pub(super) fn scalar_order(left: &Value, right: &Value) -> Option<Option<Ordering>> {
    Some(match (left, right) {
        (Value::Int(left), Value::Int(right)) => Some(left.cmp(right)),
        (Value::Str(left), Value::Str(right)) => Some(left.as_str().cmp(right)),
        (Value::Float(left), Value::Float(right)) => left.get().partial_cmp(&right.get()),
        (Value::Instance(_) | Value::List(_) | Value::Tuple(_) | Value::Set(_), _) | (_, Value::Instance(_)) => {
            return None;
        }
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
