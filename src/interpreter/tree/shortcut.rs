//! The commonest small expressions, which in a browser their parents work out in line. That saves a call for each.

use std::rc::Rc;

use super::Frame;
use super::access::{Attribute, quick_item};
use super::operand::Local;
use crate::interpreter::ops::item::list_item;
use crate::interpreter::prelude::*;

/// Only in a browser does a call cost more than telling all the kinds apart. docs/performance.md gives the gain.
pub(super) const ARE_CALLS_DEAR: bool = cfg!(target_family = "wasm");

/// A `usize` is the slot of a local.
#[repr(u8)]
pub(super) enum Shortcut {
    Global(Rc<Variable>),
    Cell(usize),
    /// `local + 1`
    Offset(usize, i64),
    /// `local[local]`
    Item(usize, usize),
    /// `local[0]`
    ItemAt(usize, i64),
    /// `local.name`
    Field(usize, Rc<Attribute<Local>>),
}

impl Shortcut {
    /// `None` leaves it to the expression's node, as does anything that could fail or run Python code.
    #[inline(always)]
    pub fn take(&self, frame: &Frame) -> Option<Value> {
        match *self {
            Self::Global(ref variable) => variable.value(),
            Self::Cell(slot) => {
                let Value::Cell(cell) = frame.get(slot)? else { return None };
                cell.value()
            }
            Self::Offset(slot, amount) => {
                let Value::Int(int) = frame.get(slot)? else { return None };
                int.checked_add(amount).map(Value::Int)
            }
            Self::Item(container, key) => quick_item(frame.get(container)?, frame.get(key)?),
            Self::ItemAt(slot, index) => match frame.get(slot)? {
                Value::List(list) => list_item(list, index),
                container => quick_item(container, &Value::Int(index)),
            },
            Self::Field(slot, ref attribute) => attribute.cache.newest_field(frame.get(slot)?),
        }
    }
}
