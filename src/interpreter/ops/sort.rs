//! Stable sorting by `<`.

use std::cmp::Ordering;

use super::compare::scalar_order;
use crate::interpreter::prelude::*;

/// Up to this length CPython sorts by insertion. We make the same comparisons, which a program can observe.
const LONGEST_INSERTION_SORT: usize = 63;

impl Vm {
    /// If it fails, `items` keep their order.
    pub fn sort(&mut self, items: &mut Vec<Value>, key: Option<&Value>, reverse: bool) -> Result<()> {
        self.reserve_items(items.len() * 2)?;
        let computed = key
            .map(|key| items.iter().map(|item| self.call(key, std::slice::from_ref(item))).collect::<Result<Vec<_>>>());
        let computed = computed.transpose()?;
        let keys = computed.as_deref().unwrap_or(items);
        // Reversing before and after keeps equal items in their order.
        let mut order: Vec<u32> = (0..keys.len() as u32).collect();
        if reverse {
            order.reverse();
        }
        if keys.iter().all(|key| matches!(key, Value::Int(_))) {
            order.sort_by_cached_key(|&at| keys[at as usize].as_int());
        } else if keys.iter().all(|key| is_like(key, &keys[0])) {
            order.sort_by(|&left, &right| plain_order(&keys[left as usize], &keys[right as usize]));
        } else {
            self.merge_sort(&mut order, keys)?;
        }
        if reverse {
            order.reverse();
        }
        *items = order.into_iter().map(|at| std::mem::take(&mut items[at as usize])).collect();
        Ok(())
    }

    fn key_less(&mut self, keys: &[Value], left: u32, right: u32) -> Result<bool> {
        self.step()?;
        self.less(&keys[left as usize], &keys[right as usize])
    }

    /// The standard library's sort may panic on an inconsistent `__lt__`, and cannot pass on an error.
    fn merge_sort(&mut self, order: &mut [u32], keys: &[Value]) -> Result<()> {
        if order.len() <= LONGEST_INSERTION_SORT {
            return self.insertion_sort(order, keys);
        }
        let middle = order.len() / 2;
        self.merge_sort(&mut order[..middle], keys)?;
        self.merge_sort(&mut order[middle..], keys)?;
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

    fn insertion_sort(&mut self, order: &mut [u32], keys: &[Value]) -> Result<()> {
        for next in self.first_run(order, keys)?..order.len() {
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

/// Whether the keys are totally ordered without any Python code: numbers, short strings, or flat tuples of them.
fn is_like(key: &Value, model: &Value) -> bool {
    // Comparing long strings could take longer than the time limit, and this sort cannot be interrupted.
    let is_short = |value: &Value| {
        value.as_str().is_none_or(|text| text.len() < 256) && !matches!(value, Value::BigInt(_) | Value::Bytes(_))
    };
    let scalars_alike = |key: &Value, model| is_short(key) && matches!(scalar_order(key, model), Some(Some(_)));
    match (if key.defines(Special::Gt) { key } else { key.base_for(Special::Lt) }, model.base()) {
        (Value::Tuple(key), Value::Tuple(model)) => {
            key.len() == model.len()
                && key.len() < 16
                && key.iter().zip(model.iter()).all(|(key, model)| scalars_alike(key, model))
        }
        _ => scalars_alike(key, model),
    }
}

fn plain_order(left: &Value, right: &Value) -> Ordering {
    let scalars = |left, right| scalar_order(left, right).flatten().unwrap_or(Ordering::Equal);
    match (left.base(), right.base()) {
        (Value::Tuple(left), Value::Tuple(right)) => {
            let mut orders = left.iter().zip(right.iter()).map(|(left, right)| scalars(left, right));
            orders.find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
        }
        _ => scalars(left, right),
    }
}
