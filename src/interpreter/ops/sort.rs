//! Stable sorting by `<`.

use std::cmp::Ordering;

use smallvec::SmallVec;

use super::compare_plainly::{is_quick_to_compare, plain_order, scalar_order};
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
        let mut computed = Discarded(Vec::with_capacity(key.map_or(0, |_| items.len())));
        if let Some(key) = key {
            for item in &*items {
                List::push_to(&mut computed.0, self.call_with_one(key, item)?);
            }
        }
        let keys = if key.is_some() { &computed.0 } else { &*items };
        let ordinals = ordinals(keys);
        let keys = ordinals.as_ref().unwrap_or(keys);
        let order = if keys.iter().all(|key| is_like(key, &keys[0])) {
            plain_sort(keys, reverse, wanted)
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

/// Sorts them where they lie if all are small ints, or all are floats that have an order. Returns whether they were.
fn sort_numbers(items: &mut [Value], reverse: bool) -> bool {
    if items.iter().all(|item| matches!(item, Value::Float(float) if !float.get().is_nan())) {
        let sign = if reverse { -1.0 } else { 1.0 };
        let key = |item: &Value| if let Value::Float(float) = item { sign * float.get() } else { 0.0 };
        items.sort_by(
            |one, other| if key(one) < key(other) { Ordering::Less } else { (key(one) > key(other)).cmp(&false) },
        );
    } else if items.iter().all(|item| matches!(item, Value::Int(_))) {
        let (flip, many) = (-i64::from(reverse), items.len() / 16);
        let key = |item: &Value| if let Value::Int(int) = item { int ^ flip } else { 0 };
        let falls = || items.array_windows().filter(|[one, next]| key(one) > key(next));
        // Equal ints cannot be told apart, and the unstable sort is the quicker unless there are long runs.
        if items.len() <= LONGEST_INSERTION_SORT || falls().nth(many).is_some() {
            items.sort_unstable_by_key(key);
        } else {
            items.sort_by_key(key);
        }
    } else {
        return false;
    }
    true
}

/// An int for each, if all are objects of one class that are ordered by one, as dates and members of an `IntEnum` are.
fn ordinals(keys: &[Value]) -> Option<Vec<Value>> {
    let class = keys.first()?.own_class()?;
    let of = |key: &Value| match key {
        Value::Instance(object) if std::rc::Rc::ptr_eq(object.class(), class) => match key.base_for(Special::Lt) {
            &Value::Int(int) => Some(Value::Int(int)),
            _ => class.as_native()?.ordinal?(object).map(Value::Int),
        },
        _ => None,
    };
    keys.iter().map(of).collect()
}

/// Sorts a list that is in order but for its last item, as after an `append`. `None` leaves any other as it was.
fn insert_last(items: &mut [Value]) -> Option<()> {
    let (last, earlier) = items.split_last()?;
    // This cannot be interrupted.
    earlier
        .is_sorted_by(|one, next| match (one, next) {
            (Value::Int(one), Value::Int(next)) => one <= next,
            _ => is_quick_to_compare(one, earlier.len()) && plain_order(one, next).is_some_and(Ordering::is_le),
        })
        .then_some(())?;
    let mut are_comparable = true;
    let at = earlier.partition_point(|item| {
        let order = plain_order(item, last);
        are_comparable &= order.is_some();
        order.is_some_and(Ordering::is_le)
    });
    are_comparable.then(|| items[at..].rotate_right(1))
}

/// The positions of the first `wanted` of keys that are all alike, in their order.
fn plain_sort(keys: &[Value], reverse: bool, wanted: usize) -> Vec<u32> {
    #[inline(never)]
    fn break_tie(keys: &[Value], reverse: bool, left: u32, right: u32) -> Ordering {
        let order = total_order(&keys[left as usize], &keys[right as usize]);
        if reverse { order.reverse() } else { order }
    }
    let mut ranked: Vec<(u64, u32)> =
        keys.iter().map(|key| if reverse { !rank(key) } else { rank(key) }).zip(0..).collect();
    // Counts and lengths often tie, and their ranks tell all.
    let are_ranks_exact = keys.iter().all(|key| matches!(key, Value::Int(int) if i32::try_from(*int).is_ok()));
    let compare = |left: &(u64, u32), right: &(u64, u32)| match left.0 == right.0 && !are_ranks_exact {
        true => break_tie(keys, reverse, left.1, right.1),
        false => left.0.cmp(&right.0),
    };
    if wanted < ranked.len() {
        let strictly = |left: &(u64, u32), right: &(u64, u32)| compare(left, right).then(left.1.cmp(&right.1));
        ranked.select_nth_unstable_by(wanted, strictly);
        ranked.truncate(wanted);
        ranked.sort_unstable_by(strictly);
    } else if ranked.is_sorted_by(|one, next| compare(one, next).is_ge()) {
        // The library only sees a falling run that has no ties.
        ranked.chunk_by_mut(|one, next| compare(one, next).is_eq()).for_each(<[_]>::reverse);
        ranked.reverse();
    } else {
        ranked.sort_by(compare);
    }
    ranked.iter().map(|&(_, at)| at).collect()
}

/// A number that never falls as the key rises. It settles most comparisons without a look at the keys.
fn rank(key: &Value) -> u64 {
    let of_number = |number: f64| {
        // Adding zero takes the sign off -0.0.
        let bits = (number + 0.0).to_bits();
        if bits >> 63 == 1 { !bits } else { bits | 1 << 63 }
    };
    match key.base() {
        Value::Tuple(items) => items.first().map_or(0, rank),
        Value::Str(text) => {
            let start = &text.as_bytes()[..text.len().min(8)];
            start
                .iter()
                .fold(0u64, |rank, &byte| rank << 8 | u64::from(byte))
                .unbounded_shl(64 - 8 * start.len() as u32)
        }
        Value::Float(float) => of_number(float.get()),
        int => of_number(int.as_int().unwrap_or_default() as f64),
    }
}

/// Whether the keys are totally ordered without any Python code: numbers, short strings, or flat tuples of them.
fn is_like(key: &Value, model: &Value) -> bool {
    // This sort cannot be interrupted.
    let scalars_alike = |key: &Value, model: &Value| match (key, model) {
        (Value::Int(_), Value::Int(_)) => true,
        (Value::Float(key), Value::Float(_)) => !key.get().is_nan(),
        (Value::Str(_), Value::Str(_)) => is_quick_to_compare(key, usize::MAX),
        (Value::BigInt(_) | Value::Bytes(_), _) => false,
        _ => matches!(scalar_order(key, model), Some(Some(_))),
    };
    match (if key.defines(Special::Gt) { key } else { key.base_for(Special::Lt) }, model.base()) {
        (Value::Tuple(key), Value::Tuple(model)) => {
            key.len() == model.len()
                && key.len() < 16
                && key.iter().zip(model.iter()).all(|(key, model)| scalars_alike(key, model))
        }
        _ => scalars_alike(key, model),
    }
}

#[inline]
fn total_order(left: &Value, right: &Value) -> Ordering {
    plain_order(left, right).unwrap_or_else(|| order_of_mixed(left, right))
}

#[inline(never)]
fn order_of_mixed(left: &Value, right: &Value) -> Ordering {
    let scalars = |left, right| scalar_order(left, right).flatten().unwrap_or(Ordering::Equal);
    match (left.base(), right.base()) {
        (Value::Tuple(left), Value::Tuple(right)) => {
            let mut orders = left.iter().zip(right.iter()).map(|(left, right)| scalars(left, right));
            orders.find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
        }
        _ => scalars(left, right),
    }
}
