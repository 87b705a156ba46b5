//! Stable sorting by `<`.

use smallvec::SmallVec;

use super::sort_plainly::{insert_last, sort_numbers, sort_plainly};
use crate::interpreter::prelude::*;

/// Up to this length CPython sorts by insertion. We make the same comparisons, which a program can observe.
const LONGEST_INSERTION_SORT: usize = 63;
const SHORTEST_RUN: usize = 32;

impl Vm {
    /// If it fails, `items` keep their order.
    pub fn sort(&mut self, items: &mut Vec<Value>, key: Option<&Value>, reverse: bool) -> Result<()> {
        self.sort_first(items, key, reverse, usize::MAX)
    }

    /// `sort`, which may leave out what comes after the first `wanted`.
    pub fn sort_first(
        &mut self,
        items: &mut Vec<Value>,
        key: Option<&Value>,
        reverse: bool,
        wanted: usize,
    ) -> Result<()> {
        self.reserve_items(items.len() * 2)?;
        if key.is_none() && !reverse && items.len() > LONGEST_INSERTION_SORT && insert_last(items).is_some() {
            return Ok(());
        }
        if key.is_none() && wanted >= items.len() && sort_numbers(items, reverse) {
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
        let order = if let Some(order) = sort_plainly(keys, reverse, wanted) {
            order
        } else {
            // Reversing before and after keeps equal items in their order.
            let mut order: Vec<u32> = (0..keys.len() as u32).collect();
            let turn = |order: &mut [u32]| reverse.then(|| order.reverse());
            turn(&mut order);
            self.merge_sort(&mut order, keys)?;
            turn(&mut order);
            order
        };
        drop(computed);
        let sorted = order.into_iter().map(|at| std::mem::take(&mut items[at as usize])).collect();
        drop(Discarded(std::mem::replace(items, sorted)));
        Ok(())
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

    fn key_less(&mut self, keys: &[Value], left: u32, right: u32) -> Result<bool> {
        self.step()?;
        self.less(&keys[left as usize], &keys[right as usize])
    }

    /// The standard library's sort may panic on an inconsistent `__lt__`, and cannot pass on an error.
    fn merge_sort(&mut self, order: &mut [u32], keys: &[Value]) -> Result<()> {
        let (mut starts, mut start) = (SmallVec::<[usize; 4]>::new(), 0);
        while start < order.len() {
            let rest = &mut order[start..];
            let in_order = self.first_run(rest, keys)?;
            let length = if rest.len() <= LONGEST_INSERTION_SORT { rest.len() } else { in_order.max(SHORTEST_RUN) };
            self.insertion_sort(&mut rest[..length], in_order, keys)?;
            starts.push(start);
            start += length;
        }
        self.merge_runs(order, &starts, keys)
    }

    /// Merges the runs that have these starts. The last ends where `order` does.
    fn merge_runs(&mut self, order: &mut [u32], starts: &[usize], keys: &[Value]) -> Result<()> {
        let (earlier @ [first, ..], later @ [second, ..]) = starts.split_at(starts.len() / 2) else { return Ok(()) };
        self.merge_runs(&mut order[..*second], earlier, keys)?;
        self.merge_runs(order, later, keys)?;
        let (order, middle) = (&mut order[*first..], second - first);
        if !self.key_less(keys, order[middle], order[middle - 1])? {
            return Ok(());
        }
        let (mut right, mut filled) = (middle, 0);
        for left in Vec::from(&order[..middle]) {
            while right < order.len() && self.key_less(keys, order[right], left)? {
                order[filled] = order[right];
                (right, filled) = (right + 1, filled + 1);
            }
            order[filled] = left;
            filled += 1;
        }
        Ok(())
    }

    /// How many items at the start are in order, once those that start in descending order are turned round.
    fn first_run(&mut self, order: &mut [u32], keys: &[Value]) -> Result<usize> {
        let mut end = self.end_of_ascent(order, keys, 1)?;
        if end >= order.len() || (end > 1 && self.key_less(keys, order[0], order[end - 1])?) {
            return Ok(end);
        }
        // Each stretch of equal items is turned twice, and so keeps its order.
        order[..end].reverse();
        let mut equal_from = end;
        end += 1;
        while end < order.len() {
            if self.key_less(keys, order[end], order[end - 1])? {
                order[std::mem::replace(&mut equal_from, end)..end].reverse();
            } else if self.key_less(keys, order[end - 1], order[end])? {
                break;
            }
            end += 1;
        }
        order[equal_from..end].reverse();
        order[..end].reverse();
        self.end_of_ascent(order, keys, end)
    }

    fn end_of_ascent(&mut self, order: &[u32], keys: &[Value], mut end: usize) -> Result<usize> {
        while end < order.len() && !self.key_less(keys, order[end], order[end - 1])? {
            end += 1;
        }
        Ok(end)
    }

    fn insertion_sort(&mut self, order: &mut [u32], in_order: usize, keys: &[Value]) -> Result<()> {
        for next in in_order..order.len() {
            let (mut low, mut high) = (0, next);
            while low < high {
                let middle = low + (high - low) / 2;
                if self.key_less(keys, order[next], order[middle])? { high = middle } else { low = middle + 1 }
            }
            order[low..=next].rotate_right(1);
        }
        Ok(())
    }
}
