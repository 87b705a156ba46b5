//! `id`: numbers that look like addresses, but are handed out in order, so every run gives the same ones.

use std::any::Any;
use std::cell::Cell;
use std::rc::{Rc, Weak};

use rustc_hash::FxHashMap;

use crate::interpreter::prelude::*;
use crate::interpreter::value::heap::track_before_change;

const FIRST_ID: i64 = 0x7f00_0000_0000;
const SPACING: i64 = 0x30;

#[derive(Default)]
pub(in crate::interpreter) struct Identities {
    last_serial: u32,
    /// By address. The weak reference keeps that address from being used again.
    objects: FxHashMap<usize, (Option<Weak<dyn Any>>, u32)>,
}

/// `None` for a built-in, which is never freed.
fn weak_reference(value: &Value) -> Option<Weak<dyn Any>> {
    // From here on it would seem to be tracked already.
    match value {
        Value::List(list) => track_before_change(list),
        Value::Dict(dict) => track_before_change(dict),
        Value::Set(set) => track_before_change(set),
        Value::Generator(generator) => track_before_change(generator),
        _ => {}
    }
    let object: Rc<dyn Any> = match value {
        Value::BigInt(object) => object.clone(),
        Value::Str(object) => object.clone(),
        Value::Bytes(object) => object.clone(),
        Value::Range(object) => object.clone(),
        _ => value.as_holder()?,
    };
    Some(Rc::downgrade(&object))
}

#[inline]
pub(super) fn id_of(serial: u32) -> i64 {
    FIRST_ID + SPACING * i64::from(serial)
}

impl Vm {
    /// Whether the program has asked for the `id` of this built-in object.
    pub fn has_given_id(&self, value: &Value) -> bool {
        self.identities.objects.contains_key(&value.address())
    }

    pub fn id(&mut self, value: &Value) -> i64 {
        self.unseen_changes += 1;
        let Identities { last_serial, objects } = &mut self.identities;
        // It forgets the dead before it grows.
        if objects.len() == objects.capacity() {
            objects.retain(|_, (object, _)| object.as_ref().is_none_or(|object| object.strong_count() > 0));
            objects.reserve(objects.len() + 1);
        }
        let mut fresh = || {
            *last_serial = last_serial.wrapping_add(1);
            *last_serial
        };
        let mut kept = |serial: &Cell<u32>| {
            if serial.get() == 0 {
                serial.set(fresh());
            }
            serial.get()
        };
        id_of(match value {
            Value::Instance(instance) => kept(&instance.serial),
            Value::Class(class) => kept(&class.serial),
            Value::Int(int) => return int.wrapping_mul(32).wrapping_add(0x5600_0000_0000) & i64::MAX,
            Value::Float(float) => return (float.get().to_bits().rotate_left(8) >> 1) as i64 | 1,
            Value::Str(text) if text.len() <= 1 => {
                return 0x5500_0000_0000 + SPACING * text.bytes().next().map_or(-1, i64::from);
            }
            Value::None => return 0x5400_0000_0000,
            Value::False => return 0x5400_0000_0020,
            Value::True => return 0x5400_0000_0040,
            Value::NotImplemented => return 0x5400_0000_0060,
            Value::Ellipsis => return 0x5400_0000_0080,
            _ => objects.entry(value.address()).or_insert_with(|| (weak_reference(value), fresh())).1,
        })
    }
}
