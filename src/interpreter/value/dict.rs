//! Storage for `dict`: entries in insertion order, and a hash index into them.

use std::cell::RefCell;
use std::mem::take;
use std::rc::Rc;

use hashbrown::HashTable;

use super::heap::{Container, drop_contents, track};
use super::{Class, Str, Value};
use crate::interpreter::ops::compare::plainly_equal;
use crate::interpreter::{Result, Vm};

pub(crate) struct Dict {
    table: RefCell<Table>,
    subclass: Option<Box<Subclass>>,
}

/// What makes a dict a `Counter` or a `defaultdict`.
struct Subclass {
    class: Rc<Class>,
    state: RefCell<Value>,
}

#[derive(Clone, Default)]
struct Table {
    /// A removed entry stays, with its key unset, until half of them are gone.
    entries: Vec<Entry>,
    index: HashTable<u32>,
    /// No live entry comes before this one, so draining from the front is linear.
    first: usize,
}

#[derive(Clone)]
struct Entry {
    hash: i64,
    key: Value,
    value: Value,
}

/// Python's hashes of small ints differ only in their low bits, and the index also needs the high ones.
#[inline(always)]
fn spread(hash: i64) -> u64 {
    (hash as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(26)
}

impl Table {
    fn push(&mut self, entry: Entry) {
        let Self { entries, index, .. } = self;
        index.insert_unique(spread(entry.hash), entries.len() as u32, |&at| spread(entries[at as usize].hash));
        if entries.len() == entries.capacity() && entries.len() >= 1 << 12 {
            entries.reserve_exact(entries.len() / 2);
        }
        entries.push(entry);
    }

    fn remove(&mut self, position: usize) -> (Value, Value) {
        let entry = &mut self.entries[position];
        let removed = (take(&mut entry.key), take(&mut entry.value));
        if let Ok(found) = self.index.find_entry(spread(entry.hash), |&at| at as usize == position) {
            found.remove();
        }
        while self.entries.pop_if(|last| last.key.is_unset()).is_some() {}
        self.first = self.first.min(self.entries.len());
        while self.entries.get(self.first).is_some_and(|entry| entry.key.is_unset()) {
            self.first += 1;
        }
        removed
    }

    /// Only done before an insertion, which an iterator cannot survive anyway.
    fn compact(&mut self) {
        for entry in take(self).entries.into_iter().filter(|entry| !entry.key.is_unset()) {
            self.push(entry);
        }
    }

    fn insert_new(&mut self, hash: i64, key: Value, value: Value) {
        if self.entries.len() > 8 + 2 * self.index.len() {
            self.compact();
        }
        self.push(Entry { hash, key, value });
    }

    fn position_of_str(&self, key: &str) -> Option<usize> {
        let matches = |&at: &u32| self.entries[at as usize].key.as_str() == Some(key);
        self.index.find(spread(Str::hash_of(key)), matches).map(|&at| at as usize)
    }
}

impl Dict {
    pub fn new() -> Rc<Self> {
        track(Self { table: RefCell::default(), subclass: None })
    }

    /// An empty dict of a native subclass, which may keep one value of its own in `state`.
    pub fn of_class(class: Rc<Class>, state: Value) -> Rc<Self> {
        let subclass = Some(Box::new(Subclass { class, state: RefCell::new(state) }));
        track(Self { table: RefCell::default(), subclass })
    }

    #[inline(always)]
    pub fn class(&self) -> Option<&Rc<Class>> {
        self.subclass.as_ref().map(|subclass| &subclass.class)
    }

    pub fn subclass_state(&self) -> Option<&RefCell<Value>> {
        self.subclass.as_ref().map(|subclass| &subclass.state)
    }

    /// A plain dict with the same entries.
    pub fn copy(&self) -> Rc<Self> {
        track(Self { table: self.table.clone(), subclass: None })
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.table.borrow().index.len()
    }

    #[inline]
    fn position(&self, vm: &mut Vm, hash: i64, key: &Value) -> Result<Option<usize>> {
        let mut needs_python = false;
        let table = self.table.borrow();
        let found = table.index.find(spread(hash), |&at| {
            let entry = &table.entries[at as usize];
            entry.hash == hash
                && plainly_equal(&entry.key, key).unwrap_or_else(|| {
                    needs_python = true;
                    false
                })
        });
        let found = found.map(|&at| at as usize);
        drop(table);
        if found.is_none() && needs_python { self.position_by_python(vm, hash, key) } else { Ok(found) }
    }

    /// `__eq__` may change the dict, so nothing is borrowed while it runs, and its answer is checked afterwards.
    #[inline(never)]
    fn position_by_python(&self, vm: &mut Vm, hash: i64, key: &Value) -> Result<Option<usize>> {
        let table = self.table.borrow();
        let mut candidates: smallvec::SmallVec<[(usize, Value); 2]> = (table.index.iter_hash(spread(hash)))
            .map(|&at| (at as usize, &table.entries[at as usize]))
            .filter(|(_, entry)| entry.hash == hash)
            .map(|(at, entry)| (at, entry.key.clone()))
            .collect();
        drop(table);
        candidates.sort_unstable_by_key(|(at, _)| *at);
        for (at, candidate) in candidates {
            if vm.same_or_equal(&candidate, key)?
                && self.table.borrow().entries.get(at).is_some_and(|entry| entry.key.is(&candidate))
            {
                return Ok(Some(at));
            }
        }
        Ok(None)
    }

    #[inline]
    pub fn get(&self, vm: &mut Vm, key: &Value) -> Result<Option<Value>> {
        let hash = vm.hash(key)?;
        Ok(self.position(vm, hash, key)?.map(|at| self.table.borrow().entries[at].value.clone()))
    }

    pub fn contains(&self, vm: &mut Vm, key: &Value) -> Result<bool> {
        let hash = vm.hash(key)?;
        Ok(self.position(vm, hash, key)?.is_some())
    }

    pub fn set(&self, vm: &mut Vm, key: Value, value: Value) -> Result<()> {
        let hash = vm.hash(&key)?;
        match self.position(vm, hash, &key)? {
            Some(at) => {
                self.table.borrow_mut().entries[at].value.replace(value);
                key.discard();
            }
            None => self.table.borrow_mut().insert_new(hash, key, value),
        }
        Ok(())
    }

    pub fn remove(&self, vm: &mut Vm, key: &Value) -> Result<Option<Value>> {
        let hash = vm.hash(key)?;
        Ok(self.position(vm, hash, key)?.map(|at| self.table.borrow_mut().remove(at).1))
    }

    pub fn get_str(&self, key: &str) -> Option<Value> {
        let table = self.table.borrow();
        table.position_of_str(key).map(|at| table.entries[at].value.clone())
    }

    pub fn set_str(&self, key: &str, value: Value) {
        let mut table = self.table.borrow_mut();
        match table.position_of_str(key) {
            Some(at) => table.entries[at].value = value,
            None => table.insert_new(Str::hash_of(key), key.into(), value),
        }
    }

    /// For a key that is not there yet.
    pub fn add_new_str(&self, key: &Rc<Str>, value: Value) {
        self.table.borrow_mut().insert_new(key.hash(), Value::Str(key.clone()), value);
    }

    pub fn remove_str(&self, key: &str) -> Option<Value> {
        let mut table = self.table.borrow_mut();
        table.position_of_str(key).map(|at| table.remove(at).1)
    }

    pub fn pop_last(&self) -> Option<(Value, Value)> {
        let mut table = self.table.borrow_mut();
        table.entries.len().checked_sub(1).map(|last| table.remove(last))
    }

    pub fn clear(&self) {
        drop(self.table.take());
    }

    /// Reads the first entry at or after `cursor`, and moves the cursor past it.
    #[inline]
    pub fn advance<T>(&self, cursor: &mut usize, read: impl FnOnce(&Value, &Value) -> T) -> Option<T> {
        let table = self.table.borrow();
        *cursor = table.first.max(*cursor);
        loop {
            let entry = table.entries.get(*cursor)?;
            *cursor += 1;
            if !entry.key.is_unset() {
                return Some(read(&entry.key, &entry.value));
            }
        }
    }

    /// Reads the last entry before `cursor`, and moves the cursor onto it.
    pub fn retreat<T>(&self, cursor: &mut usize, read: impl FnOnce(&Value, &Value) -> T) -> Option<T> {
        let table = self.table.borrow();
        let before = &table.entries[..table.entries.len().min(*cursor)];
        *cursor = before.iter().rposition(|entry| !entry.key.is_unset())?;
        Some(read(&before[*cursor].key, &before[*cursor].value))
    }

    /// The entries, one at a time. Python code may run, and change the dict, between them.
    pub fn entries(&self) -> impl Iterator<Item = (Value, Value)> {
        let mut cursor = 0;
        std::iter::from_fn(move || self.advance(&mut cursor, |key, value| (key.clone(), value.clone())))
    }
}

impl Container for Dict {
    fn release(&self) {
        self.clear();
        drop(self.subclass_state().map(RefCell::take));
    }
}

impl Drop for Dict {
    fn drop(&mut self) {
        drop_contents((take(&mut self.table.get_mut().entries), self.subclass.take()));
    }
}
