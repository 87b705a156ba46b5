//! `hash`. Numbers and tuples hash as in Python Lab, on 32 bits, so that sets of them come out in its order.
//! Every hash fits an `i32`.

use std::cell::Cell;

use num_bigint::{BigInt, Sign};
use num_traits::Float as _;

use super::compare_plainly::{LONGEST_QUICK_INT, LONGEST_QUICK_TEXT};
use super::identity::id_of;
use super::int::size_in_bytes;
use crate::interpreter::prelude::*;

/// Numbers hash to their remainder by this prime, which is how `1`, `1.0` and `True` agree.
const MODULUS: u64 = (1 << 31) - 1;
/// A plain hash cannot be interrupted, and short tuples can share their items: this deep, 4,096 may be hashed.
const DEEPEST_PLAIN_TUPLE: u32 = 3;
const NONE_HASH: i64 = 0xfca8_6420_u32.cast_signed() as i64;

/// The hash of a value that cannot change, once it has been asked for.
pub(crate) struct KeptHash(Cell<i32>);

impl KeptHash {
    /// No hash is -1.
    const UNKNOWN: i32 = -1;

    #[inline(always)]
    pub const fn unknown() -> Self {
        Self(Cell::new(Self::UNKNOWN))
    }

    #[inline(always)]
    pub fn get(&self) -> Option<i64> {
        (self.0.get() != Self::UNKNOWN).then(|| self.0.get().into())
    }

    #[inline(always)]
    pub fn keep(&self, hash: i64) -> i64 {
        self.0.set(hash as i32);
        hash
    }
}

/// CPython keeps -1 for errors.
#[inline(always)]
fn finish(hash: i64) -> i64 {
    hash - i64::from(hash == -1)
}

/// The hash of an int that needs no division.
#[inline(always)]
fn small_hash(int: i64) -> Option<i64> {
    // No branch on the sign, which for coordinates cannot be foreseen.
    (-(MODULUS as i64) < int && int < MODULUS as i64).then(|| finish(int))
}

#[inline(always)]
pub(crate) fn hash_int(int: i64) -> i64 {
    small_hash(int).unwrap_or_else(|| {
        std::hint::cold_path();
        finish(int % MODULUS as i64)
    })
}

#[inline]
fn hash_id(id: i64) -> i64 {
    (id >> 4) & i64::from(i32::MAX)
}

fn hash_bigint(big: &BigInt) -> i64 {
    // 2 to the 31st leaves 1, and so 2 to the 64th leaves 4.
    let shorten = |number: u64| (number & MODULUS) + (number >> 31);
    let remainder = (big.iter_u64_digits().rfold(0, |high, word| shorten(4 * high + shorten(word))) % MODULUS) as i64;
    finish(if big.sign() == Sign::Minus { -remainder } else { remainder })
}

fn hash_bytes(bytes: &[u8]) -> i64 {
    if bytes.is_ascii() { Str::hash_of_utf8(bytes) } else { Str::hash_of(&String::from_utf8_lossy(bytes)) }
}

fn hash_float(float: f64) -> i64 {
    if !float.is_finite() {
        return if float.is_nan() { 0 } else { 314_159 * float.signum() as i64 };
    }
    let (mantissa, exponent, sign) = float.integer_decode();
    let remainder = ((mantissa % MODULUS) << exponent.rem_euclid(31)) % MODULUS;
    finish(remainder as i64 * i64::from(sign))
}

/// Gives `search` the hash of a small int, a string or coordinates, and is compiled for each. Only a string that is new to
/// it takes a call.
#[inline(always)]
pub(crate) fn with_hash_at_a_glance<T>(value: &Value, search: impl FnOnce(i64) -> Option<T>) -> Option<T> {
    match value {
        Value::Int(int) => search(small_hash(*int)?),
        Value::Str(text) => search(text.hash()),
        Value::Tuple(items) => search(hash_coordinates(items)?),
        _ => None,
    }
}

/// The hash of a tuple that has kept it, or of a short one of two or more ints.
#[inline(always)]
fn hash_coordinates(items: &Tuple) -> Option<i64> {
    if let Some(hash) = items.hash().get() {
        return Some(hash);
    }
    let [Value::Int(x), Value::Int(y), rest @ ..] = items.as_short()? else { return None };
    let mut rounds = Rounds::START.add(hash_int(*x)).add(hash_int(*y));
    for item in rest {
        let Value::Int(z) = item else { return None };
        rounds = rounds.add(hash_int(*z));
    }
    Some(items.hash().keep(rounds.finish(items.len())))
}

/// The hash of the commonest keys, which takes no Python code.
#[inline(always)]
pub(crate) fn plain_hash(value: &Value) -> Option<i64> {
    #[inline(never)]
    fn of_other(value: &Value) -> Option<i64> {
        of_rarer_item(value, DEEPEST_PLAIN_TUPLE, &mut false)
    }
    #[inline(never)]
    fn of_key(items: &Tuple) -> Option<i64> {
        hash_coordinates(items).or_else(|| of_tuple(items, DEEPEST_PLAIN_TUPLE, &mut false))
    }
    #[inline(never)]
    fn of_tuple(items: &Tuple, depth: u32, may_change: &mut bool) -> Option<i64> {
        let (depth, mut rounds, mut own_may_change) = (depth.checked_sub(1)?, Rounds::START, false);
        for item in &items[..] {
            rounds = rounds.add(of_item(item, depth, &mut own_may_change)?);
            // Only a kept hash bounds the work on a long one.
            if own_may_change {
                items.as_short()?;
                *may_change = true;
            }
        }
        let hash = rounds.finish(items.len());
        Some(if own_may_change { hash } else { items.hash().keep(hash) })
    }
    #[inline(always)]
    fn of_item(item: &Value, depth: u32, may_change: &mut bool) -> Option<i64> {
        let items = match item {
            Value::Int(int) => return Some(hash_int(*int)),
            Value::Str(text) => return Some(text.hash()),
            Value::Tuple(items) => items,
            // What `of_rarer_item` does for a named tuple, without the call.
            Value::Instance(object)
                if let Some(Value::Tuple(items)) = object.base()
                    && object.class().surely_lacks([Special::Hash]) =>
            {
                *may_change = true;
                items
            }
            _ => return of_rarer_item(item, depth, may_change),
        };
        hash_coordinates(items).or_else(|| of_tuple(items, depth, may_change))
    }
    #[inline(never)]
    fn of_rarer_item(item: &Value, depth: u32, may_change: &mut bool) -> Option<i64> {
        match item {
            Value::Instance(object) if !item.defines(Special::Hash) => {
                // Its class may gain a `__hash__`.
                *may_change = true;
                match object.base() {
                    Some(base) => of_item(base, depth, may_change),
                    None => Some(object.serial.get()).filter(|&serial| serial > 0).map(|serial| hash_id(id_of(serial))),
                }
            }
            Value::Instance(object) => object.class().as_native()?.hash?(object),
            Value::None => Some(NONE_HASH),
            Value::False => Some(0),
            Value::True => Some(1),
            Value::Float(float) => Some(hash_float(float.get())),
            Value::BigInt(big) if size_in_bytes(big) < LONGEST_QUICK_INT => Some(hash_bigint(big)),
            Value::Bytes(bytes) if bytes.len() < LONGEST_QUICK_TEXT => Some(hash_bytes(bytes)),
            Value::Set(set) if set.frozen => Some(set.combined_hash()),
            // None of our metaclasses has a `__hash__`.
            Value::Class(class) if class.serial.get() > 0 => Some(hash_id(id_of(class.serial.get()))),
            _ => None,
        }
    }
    match value {
        Value::Int(int) => Some(hash_int(*int)),
        Value::Str(text) => Some(text.hash()),
        Value::Tuple(items) => of_key(items),
        _ => of_other(value),
    }
}

/// A tuple's hash so far: xxHash's rounds, with CPython's constants.
#[derive(Clone, Copy)]
struct Rounds(u32);

impl Rounds {
    const PRIMES: [u32; 3] = [2_654_435_761, 2_246_822_519, 374_761_393];
    const START: Self = Self(Self::PRIMES[2]);

    #[inline(always)]
    fn add(self, hash: i64) -> Self {
        let mixed = self.0.wrapping_add((hash as u32).wrapping_mul(Self::PRIMES[1]));
        Self(mixed.rotate_left(13).wrapping_mul(Self::PRIMES[0]))
    }

    #[inline(always)]
    fn finish(self, length: usize) -> i64 {
        match self.0.wrapping_add(length as u32 ^ (Self::PRIMES[2] ^ 3_527_539)).cast_signed() {
            -1 => 1_546_275_796,
            hash => hash.into(),
        }
    }
}

/// The hash of a tuple of these.
pub(crate) fn hash_ints(ints: &[i64]) -> i64 {
    ints.iter().fold(Rounds::START, |rounds, &int| rounds.add(hash_int(int))).finish(ints.len())
}

pub(crate) fn unhashable(value: &Value) -> Error {
    type_error(format!("unhashable type: '{}'", value.type_name())).operands(Operation::Hash, &[value])
}

impl Vm {
    #[inline(always)]
    pub fn hash(&mut self, value: &Value) -> Result<i64> {
        plain_hash(value).map_or_else(|| self.hash_other(value), Ok)
    }

    /// For a value that has no `plain_hash`.
    #[inline(never)]
    fn hash_other(&mut self, value: &Value) -> Result<i64> {
        if let Some(method) = value.special(Special::Hash) {
            let result = match method {
                Value::None => return Err(unhashable(value)),
                Value::Function(_) => self.call_with_one(&Held::new([method])[0], value)?,
                _ => self.call_member(method, value, &[], &[])?,
            };
            return match Held::new([result])[0].base() {
                Value::BigInt(big) => Ok(hash_bigint(big)),
                result => match result.as_int() {
                    Some(int) if i32::try_from(int).is_ok() => Ok(finish(int)),
                    Some(int) => Ok(hash_int(int)),
                    None => Err(type_error("__hash__ method should return an integer")),
                },
            };
        }
        Ok(match value.base() {
            Value::Tuple(items) => self.hash_items(items)?,
            Value::BigInt(big) => hash_bigint(big),
            Value::Bytes(bytes) => hash_bytes(bytes),
            Value::List(_) | Value::Dict(_) | Value::Set(_) => return Err(unhashable(value)),
            Value::Range(range) => {
                let (length, start, step) = range.contents();
                let (start, step) = ((length > 0).then_some(start), (length > 1).then_some(step));
                self.hash_items(&[Value::Int(length as i64), start.into(), step.into()])?
            }
            Value::Method(method) => hash_int(self.id(&method.receiver) ^ self.id(&method.function)),
            _ => self.hash_by_identity(value),
        })
    }

    pub(in crate::interpreter) fn hash_by_identity(&mut self, value: &Value) -> i64 {
        hash_id(self.id(value))
    }

    /// The hash of a tuple of `items`.
    pub fn hash_items(&mut self, items: &[Value]) -> Result<i64> {
        let mut rounds = Rounds::START;
        for item in items {
            rounds = rounds.add(match plain_hash(item) {
                Some(hash) => self.check_time().map(|()| hash)?,
                None => self.nested("while hashing", |vm| vm.hash_other(item))?,
            });
        }
        Ok(rounds.finish(items.len()))
    }

    /// A set may be looked for in a set, as the frozenset that equals it.
    #[inline(always)]
    pub(in crate::interpreter) fn hash_for_set_lookup(&mut self, key: &Value) -> Result<i64> {
        if let Value::Set(set) = key.base_for(Special::Hash) { Ok(set.combined_hash()) } else { self.hash(key) }
    }
}
