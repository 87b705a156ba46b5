//! Reads an item of nested sequences with no guard on those that it passes. docs/performance.md gives the gain.
#![allow(unsafe_code)]

use super::{Value, Variable};
use crate::interpreter::ops::item::position;
use crate::interpreter::size::to_position;

pub(crate) enum Found {
    Item(Value),
    /// A character of ASCII text.
    Letter(u8),
}

#[inline(always)]
fn pick<T>(items: &[T], index: i64) -> Option<&T> {
    if index < 0 {
        std::hint::cold_path();
        return items.get(position(index, items.len())?);
    }
    items.get(to_position(index))
}

impl Value {
    /// What the indices lead to, one after the other, through lists and tuples.
    #[inline(always)]
    pub fn find_at<const DEPTH: usize>(&self, indices: [i64; DEPTH]) -> Option<Found> {
        let mut reached = self;
        for (depth, index) in (1..).zip(indices) {
            if let Self::List(list) = reached {
                // SAFETY: nothing can change the list before this function returns, since it runs no other code.
                reached = pick(unsafe { list.cell().try_borrow_unguarded() }.ok()?, index)?;
                continue;
            }
            // So that lists take no jump.
            std::hint::cold_path();
            reached = match reached {
                Self::Tuple(items) => pick(items, index)?,
                Self::Str(text) if depth == DEPTH => return Some(Found::Letter(*pick(text.as_ascii()?, index)?)),
                _ => return None,
            };
        }
        Some(Found::Item(reached.clone()))
    }
}

impl Variable {
    /// `Value::find_at`
    #[inline(always)]
    pub fn find_at<const DEPTH: usize>(&self, indices: [i64; DEPTH]) -> Option<Found> {
        // SAFETY: as there.
        unsafe { self.cell().try_borrow_unguarded() }.ok()?.find_at(indices)
    }
}
