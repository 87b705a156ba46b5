//! Stable sorting by `<`.

use smallvec::SmallVec;

use super::merge_sort::merge_sort;
use super::sort_plainly::{insert_last, looks_ordered, sort_numbers, sort_plainly};
use crate::interpreter::prelude::*;

impl Vm {
    /// If a comparison fails, `items` are left partly sorted, as in CPython.
    pub fn sort(&mut self, items: &mut Vec<Value>, key: Option<&Value>, reverse: bool) -> Result<()> {
        self.reserve_items(items.len() * 2)?;
        if key.is_none() && ((!reverse && insert_last(items).is_some()) || sort_numbers(items, reverse)) {
            return Ok(());
        }
        // Equal letters cannot be told apart, so their order is free.
        let letter = |item: &Value| if let Value::Str(text) = item { text.as_letter() } else { None };
        if key.is_none() && items.iter().all(|item| letter(item).is_some()) {
            let mut letters = SmallVec::<[u8; 32]>::new();
            letters.extend(items.iter().filter_map(letter));
            let sorted = self.sorted_letters(&mut letters, reverse);
            drop(Discarded(std::mem::replace(items, sorted)));
            return Ok(());
        }
        let computed = key.map(|key| self.keys_of(items, key)).transpose()?;
        let keys = computed.as_ref().map_or(&*items, |computed| &computed.0);
        let plain_order = if looks_ordered(keys) { None } else { sort_plainly(keys, reverse, usize::MAX) };
        let mut outcome = Ok(());
        let order = plain_order.unwrap_or_else(|| {
            // Reversing before and after keeps equal items in their order.
            let mut order: Vec<u32> = (0..keys.len() as u32).collect();
            let turn = |order: &mut [u32]| reverse.then(|| order.reverse());
            turn(&mut order);
            outcome = merge_sort(self, keys, &mut order);
            turn(&mut order);
            order
        });
        drop(computed);
        let sorted = order.into_iter().map(|at| std::mem::take(&mut items[at as usize])).collect();
        drop(Discarded(std::mem::replace(items, sorted)));
        outcome
    }

    pub fn keys_of(&mut self, items: &[Value], key: &Value) -> Result<Discarded> {
        let mut keys = Discarded(Vec::with_capacity(items.len()));
        for item in items {
            List::push_to(&mut keys.0, self.call_with_one(key, item)?);
        }
        Ok(keys)
    }

    /// A string for each ASCII byte, in order.
    pub(in crate::interpreter) fn sorted_letters(&self, letters: &mut [u8], reverse: bool) -> Vec<Value> {
        if letters.len() > 16 {
            letters.sort_unstable();
        } else {
            // An insertion sort without a branch that depends on the letters.
            for end in 1..letters.len() {
                let mut largest = letters[end];
                for letter in &mut letters[..end] {
                    (*letter, largest) = (largest.min(*letter), largest.max(*letter));
                }
                letters[end] = largest;
            }
        }
        if reverse {
            letters.reverse();
        }
        self.letters(letters)
    }
}
