//! Storage for `dict`: entries in insertion order, and a hash index into them.

use std::cell::RefCell;
use std::mem::{ManuallyDrop, take};
use std::rc::Rc;

use super::heap::{allocate, clear_contents, track_before_adding, track_before_change};
use super::index::Index;
use super::packed::{Hashed, Lent};
use super::{Holder, Str, Value, Visitor, holds};
use crate::interpreter::ops::compare_plainly::{equal_at_a_glance, plainly_equal};
use crate::interpreter::ops::hash::{plain_hash, with_hash_at_a_glance};
use crate::interpreter::{Error, Result, Vm, runtime_error, unsupported};

/// Up to this many entries are searched in order, without an index.
const MOST_UNINDEXED: usize = 6;

pub(crate) struct Dict {
    table: RefCell<Table>,
}

#[derive(Clone, Default)]
struct Table {
    /// A removed entry stays, with its key unset, until it is the last or its room is needed.
    entries: Vec<Entry>,
    /// The position of every live entry, or of none.
    index: Index,
    live: u32,
    /// No live entry comes before this one, so draining from the front is linear.
    first: u32,
    /// Counts new keys, so that an iteration can tell that there have been some.
    insertions: u32,
}

/// One that was removed has no hash.
pub(crate) type Entry = Hashed<2>;
const KEY: usize = 0;
const VALUE: usize = 1;

impl Entry {
    #[inline(always)]
    pub fn cloned_key(&self) -> Value {
        self.get(KEY)
    }

    #[inline(always)]
    pub fn value(&self) -> Lent<'_> {
        self.lend(VALUE)
    }

    #[inline(always)]
    pub fn cloned_value(&self) -> Value {
        self.get(VALUE)
    }
}

impl Table {
    /// Its size follows the live entries, however many were removed.
    #[inline(always)]
    fn copy(&self) -> Self {
        let live = self.live as usize;
        let is_dense = self.entries.len() <= 2 * live && self.index.size() / 16 <= live + 1;
        if is_dense { self.clone() } else { self.copy_live_entries() }
    }

    #[cold]
    fn copy_live_entries(&self) -> Self {
        let entries = self.entries[self.first as usize..].iter().filter(|entry| entry.has_hash()).cloned().collect();
        let mut copy = Self { entries, live: self.live, ..Self::default() };
        if copy.entries.len() > MOST_UNINDEXED {
            copy.build_index();
        }
        copy
    }

    /// Offers `is_wanted` each key that has this hash.
    #[inline(always)]
    fn find(&self, hash: i64, mut is_wanted: impl FnMut(usize, &Value) -> bool) -> Option<usize> {
        if self.index.is_built() {
            return self.index.find(
                hash,
                #[inline(always)]
                |at| self.entries[at].hash() == hash && is_wanted(at, &self.entries[at].key()),
            );
        }
        for (at, entry) in self.entries.iter().enumerate() {
            if entry.hash() == hash && is_wanted(at, &entry.key()) {
                return Some(at);
            }
        }
        None
    }

    /// Where the key is, if the first entry with its hash settles that without Python code.
    #[inline(always)]
    fn glance(&self, hash: i64, key: &Value) -> Option<Option<usize>> {
        let Some(at) = self.find(hash, |_, _| true) else { return Some(None) };
        plainly_equal(&self.entries[at].key(), key)?.then_some(Some(at))
    }

    #[inline]
    fn insert_new(&mut self, hash: i64, key: Value, value: Value) {
        let (key, value) = (ManuallyDrop::new(key), ManuallyDrop::new(value));
        if self.entries.len() == self.entries.capacity() {
            self.make_room();
        }
        // It is filled where it lies, since a copy of one that has just been built would stall the processor.
        let entry = self.entries.push_mut(Entry::UNSET);
        entry.set_hash(hash);
        std::mem::forget(entry.swap(KEY, ManuallyDrop::into_inner(key)));
        std::mem::forget(entry.swap(VALUE, ManuallyDrop::into_inner(value)));
        self.live += 1;
        self.insertions = self.insertions.wrapping_add(1);
        if self.index.claim_room() {
            self.index.insert(hash, self.entries.len() - 1);
        } else if self.index.is_built() || self.entries.len() > MOST_UNINDEXED {
            self.build_index();
        }
    }

    /// Leaves room in front for more, so that doing this often takes constant time.
    fn insert_first(&mut self, hash: i64, key: Value, value: Value) {
        if self.first == 0 {
            self.entries.retain(Entry::has_hash);
            self.first = self.live / 2 + 1;
            self.entries.splice(..0, (0..self.first).map(|_| Entry::UNSET));
            self.index = Index::default();
        }
        (self.first, self.live, self.insertions) = (self.first - 1, self.live + 1, self.insertions.wrapping_add(1));
        self.entries[self.first as usize] = Entry::new(hash, [key, value]);
        if self.index.claim_room() { self.index.insert(hash, self.first as usize) } else { self.build_index() }
    }

    /// Entries only move along with an insertion, which no iteration survives.
    #[inline(never)]
    fn make_room(&mut self) {
        let length = self.entries.len();
        if length > 2 * self.live as usize {
            self.entries.retain(Entry::has_hash);
            (self.first, self.index) = (0, Index::default());
        } else {
            self.entries.reserve_exact(if length >= 1 << 12 { length / 2 } else { length.max(4) });
        }
    }

    #[inline(never)]
    fn build_index(&mut self) {
        // The old one goes first, so that the two are never there together.
        self.index = Index::default();
        self.index = Index::new(self.entries.len());
        for (at, entry) in self.entries.iter().enumerate().filter(|(_, entry)| entry.has_hash()) {
            self.index.insert(entry.hash(), at);
        }
    }

    #[inline(always)]
    fn remove(&mut self, position: usize) -> (Value, Value) {
        let entry = &mut self.entries[position];
        let removed = ManuallyDrop::new((entry.swap(KEY, Value::Unset), entry.swap(VALUE, Value::Unset)));
        self.forget(position);
        ManuallyDrop::into_inner(removed)
    }

    /// For an entry whose key and value have been taken.
    fn forget(&mut self, position: usize) {
        let hash = self.entries[position].hash();
        self.entries[position].set_hash(Entry::NO_HASH);
        if self.index.is_built() {
            self.index.remove(hash, position);
        }
        self.live -= 1;
        while self.entries.pop_if(|last| !last.has_hash()).map(std::mem::forget).is_some() {}
        self.first = self.first.min(self.entries.len() as u32);
        while self.entries.get(self.first as usize).is_some_and(|entry| !entry.has_hash()) {
            self.first += 1;
        }
    }

    fn position_of_str(&self, key: &str) -> Option<usize> {
        self.find(Str::hash_of(key), |_, known| known.as_str() == Some(key))
    }
}

/// Changes whenever a dict's keys do.
#[derive(Clone, Copy, Eq, PartialEq)]
pub(crate) struct Version {
    length: u32,
    insertions: u32,
}

/// With the size unchanged, CPython raises, skips keys or visits new ones, according to when its table last grew.
#[cold]
fn changed_in_a_loop(has_same_size: bool) -> Error {
    let error = match has_same_size {
        true => unsupported("Replacing a dict's keys while looping over it"),
        false => runtime_error("dictionary changed size during iteration"),
    };
    error.help("Loop over a copy of the keys: `for key in list(...)`.")
}

impl Dict {
    pub fn new() -> Rc<Self> {
        allocate(|| Self { table: RefCell::default() })
    }

    pub fn with_room_for(count: usize) -> Rc<Self> {
        allocate(|| Self { table: RefCell::new(Table { entries: Vec::with_capacity(count), ..Table::default() }) })
    }

    /// A plain dict with the same entries.
    pub fn copy(&self) -> Rc<Self> {
        let table = self.table.borrow().copy();
        allocate(|| Self { table: RefCell::new(table) })
    }

    /// Gives an empty dict the entries of `source`.
    pub fn fill_from(self: &Rc<Self>, source: &Self) {
        if source.len() > 0 {
            track_before_change(self);
            let insertions = self.table.borrow().insertions.wrapping_add(1);
            self.table.replace(Table { insertions, ..source.table.borrow().copy() });
        }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.table.borrow().live as usize
    }

    #[inline(always)]
    fn position(&self, vm: &mut Vm, hash: i64, key: &Value) -> Result<Option<usize>> {
        let glance = self.table.borrow().glance(hash, key);
        glance.map_or_else(|| self.search_fully(vm, hash, key), Ok)
    }

    /// For keys that share a hash, as `(0, -1)` and `(0, -2)` do.
    #[cold]
    #[inline(never)]
    fn search_fully(&self, vm: &mut Vm, hash: i64, key: &Value) -> Result<Option<usize>> {
        let table = self.table.borrow();
        let mut answer = Some(false);
        let found = table.find(hash, |_, known| {
            answer = plainly_equal(known, key);
            answer != Some(false)
        });
        drop(table);
        if answer.is_some() { Ok(found) } else { self.search_by_python(vm, hash, key) }
    }

    /// `__eq__` may change the dict, so nothing is borrowed while it runs, and its answer is checked afterwards.
    fn search_by_python(&self, vm: &mut Vm, hash: i64, key: &Value) -> Result<Option<usize>> {
        let mut candidates = smallvec::SmallVec::<[(usize, Value); 2]>::new();
        self.table.borrow().find(hash, |at, known| {
            candidates.push((at, known.clone()));
            false
        });
        candidates.sort_unstable_by_key(|(at, _)| *at);
        let start = self.version();
        for (at, candidate) in candidates {
            let is_there = || self.table.borrow().entries.get(at).is_some_and(|entry| entry.key().is(&candidate));
            if !is_there() {
                continue;
            }
            let is_equal = vm.same_or_equal(&candidate, key)?;
            self.refuse_new_keys(start)?;
            if !is_there() {
                return vm.nested("in comparison", |vm| self.position(vm, hash, key));
            } else if is_equal {
                return Ok(Some(at));
            }
        }
        Ok(None)
    }

    /// What CPython does with keys that arrive in the middle of an operation depends on when its table last grew.
    #[inline]
    fn refuse_new_keys(&self, start: Version) -> Result<()> {
        if self.version().insertions == start.insertions {
            return Ok(());
        }
        Err(unsupported("Adding to a dict while it is being searched, compared or printed")
            .help("`__eq__`, `__hash__` and `__repr__` should change nothing."))
    }

    /// Gives `visit` each entry with its key's hash, so that no key is asked for that again. It stops, and returns
    /// false, when `visit` does.
    pub fn for_each(&self, mut visit: impl FnMut(i64, Value, Value) -> Result<bool>) -> Result<bool> {
        let (start, mut cursor) = (self.version(), 0);
        let read = |entry: &Entry| (entry.hash(), entry.cloned_key(), entry.cloned_value());
        while let Some((hash, key, value)) = self.advance(&mut cursor, read) {
            let goes_on = visit(hash, key, value)?;
            self.refuse_new_keys(start)?;
            if !goes_on {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether each entry passes. `None` if `test` cannot tell, or if it would have to look at more than `most`.
    #[inline(always)]
    pub fn all_plainly(&self, most: usize, test: impl Fn(&Entry) -> Option<bool>) -> Option<bool> {
        let table = self.table.try_borrow().ok().filter(|table| table.entries.len() <= most)?;
        let mut answers = table.entries.iter().filter(|entry| entry.has_hash()).map(test);
        answers.find(|&answer| answer != Some(true)).unwrap_or(Some(true))
    }

    /// `get` for the simplest keys, as long as it meets no other key with the same hash.
    #[inline(always)]
    pub fn get_at_a_glance<T>(&self, key: &Value, read: impl FnOnce(&Entry) -> T) -> Option<Option<T>> {
        self.find_at_a_glance(
            key,
            #[inline(always)]
            |_, entry| read(entry),
        )
        .map(std::result::Result::ok)
    }

    /// What `read` makes of the key's position and entry, or the hash of a key that is absent.
    #[inline(always)]
    fn find_at_a_glance<T>(
        &self,
        key: &Value,
        read: impl FnOnce(usize, &Entry) -> T,
    ) -> Option<std::result::Result<T, i64>> {
        with_hash_at_a_glance(
            key,
            #[inline(always)]
            |hash| {
                let table = self.table.try_borrow().ok()?;
                let Some(at) = table.find(hash, |_, _| true) else { return Some(Err(hash)) };
                let entry = table.entries.get(at)?;
                if equal_at_a_glance(&entry.key(), key)? { Some(Ok(read(at, entry))) } else { None }
            },
        )
    }

    /// `set` for the same keys. It gives the value back if it cannot.
    #[inline(always)]
    pub fn set_at_a_glance(self: &Rc<Self>, key: &Value, value: Value) -> Option<Value> {
        let value = ManuallyDrop::new(value);
        match self.find_at_a_glance(key, |at, _| at) {
            Some(Ok(at)) => self.set_at(at, ManuallyDrop::into_inner(value)),
            Some(Err(hash)) => self.add_new(hash, key.clone(), ManuallyDrop::into_inner(value)),
            None => return Some(ManuallyDrop::into_inner(value)),
        }
        None
    }

    #[inline]
    pub fn get(&self, vm: &mut Vm, key: &Value) -> Result<Option<Value>> {
        let hash = vm.hash(key)?;
        self.get_hashed(vm, hash, key)
    }

    #[inline(always)]
    pub fn get_hashed(&self, vm: &mut Vm, hash: i64, key: &Value) -> Result<Option<Value>> {
        let Some(at) = self.position(vm, hash, key)? else { return Ok(None) };
        Ok(Some(self.table.borrow().entries[at].get(VALUE)))
    }

    #[inline(always)]
    pub fn contains(&self, vm: &mut Vm, key: &Value) -> Result<bool> {
        let hash = vm.hash(key)?;
        Ok(self.position(vm, hash, key)?.is_some())
    }

    pub fn set(self: &Rc<Self>, vm: &mut Vm, key: Value, value: Value) -> Result<()> {
        let hash = vm.hash(&key)?;
        self.set_hashed(vm, hash, key, value)
    }

    /// The value of `key`, which is first added with `default` if it is not there.
    pub fn get_or_add(self: &Rc<Self>, vm: &mut Vm, key: &Value, default: &Value) -> Result<Value> {
        let hash = vm.hash(key)?;
        Ok(self.get_hashed(vm, hash, key)?.unwrap_or_else(|| {
            self.add_new(hash, key.clone(), default.clone());
            default.clone()
        }))
    }

    #[inline(always)]
    pub fn set_hashed(self: &Rc<Self>, vm: &mut Vm, hash: i64, key: Value, value: Value) -> Result<()> {
        match self.position(vm, hash, &key)? {
            Some(at) => {
                self.set_at(at, value);
                key.discard();
            }
            None => self.add_new(hash, key, value),
        }
        Ok(())
    }

    /// Replaces the value of the entry at this position.
    #[inline(always)]
    pub fn set_at(self: &Rc<Self>, at: usize, value: Value) {
        track_before_adding(self, &value);
        self.table.borrow_mut().entries[at].swap(VALUE, value).discard();
    }

    #[inline(always)]
    fn add_new(self: &Rc<Self>, hash: i64, key: Value, value: Value) {
        track_before_adding(self, &key);
        track_before_adding(self, &value);
        self.table.borrow_mut().insert_new(hash, key, value);
    }

    /// Replaces the key's value by the number that `change` makes of it, or of 0 for a new key if it `counts_from_zero`.
    /// Returns whether it did, which takes a key that is found without Python code.
    #[inline(always)]
    pub fn change_number(
        self: &Rc<Self>,
        key: &Value,
        counts_from_zero: impl FnOnce() -> bool,
        change: impl Fn(&Value) -> Option<Value>,
    ) -> bool {
        // `counts.update(counts.values())` is reading the table.
        let (Some(hash), Ok(mut table)) = (plain_hash(key), self.table.try_borrow_mut()) else { return false };
        match table.glance(hash, key) {
            Some(Some(at)) => {
                let entry = &mut table.entries[at];
                let number = change(&entry.value());
                number.map(|number| entry.swap(VALUE, number).discard()).is_some()
            }
            Some(None)
                if counts_from_zero()
                    && let Some(number) = change(&Value::Int(0)) =>
            {
                track_before_adding(self, key);
                table.insert_new(hash, key.clone(), number);
                true
            }
            _ => false,
        }
    }

    /// Adds `amount` to the key's count, which starts from 0. Returns whether that could be done without Python code.
    #[inline(always)]
    pub fn count_plainly(self: &Rc<Self>, key: &Value, amount: i64) -> bool {
        let add = |count: &Value| {
            if let Value::Int(count) = count { count.checked_add(amount).map(Value::Int) } else { None }
        };
        self.change_number(key, || true, add)
    }

    pub fn remove(&self, vm: &mut Vm, key: &Value) -> Result<Option<Value>> {
        #[inline(never)]
        fn search(dict: &Dict, vm: &mut Vm, key: &Value) -> Result<Option<usize>> {
            vm.hash(key).and_then(|hash| dict.position(vm, hash, key))
        }
        let found = self.find_at_a_glance(key, |at, _| at).map(std::result::Result::ok);
        let Some(at) = found.map_or_else(|| search(self, vm, key), Ok)? else { return Ok(None) };
        let (key, value) = self.table.borrow_mut().remove(at);
        key.discard();
        Ok(Some(value))
    }

    pub fn get_str(&self, key: &str) -> Option<Value> {
        let table = self.table.borrow();
        table.position_of_str(key).map(|at| table.entries[at].get(VALUE))
    }

    /// `get_str`, for a key that keeps its hash.
    pub fn get_name(&self, key: &Str) -> Option<Value> {
        let table = self.table.borrow();
        let at = table.find(key.hash(), |_, known| known.as_str() == Some(key))?;
        Some(table.entries[at].get(VALUE))
    }

    pub fn set_str(self: &Rc<Self>, key: &str, value: Value) {
        track_before_adding(self, &value);
        let mut table = self.table.borrow_mut();
        match table.position_of_str(key) {
            Some(at) => table.entries[at].swap(VALUE, value).discard(),
            None => table.insert_new(Str::hash_of(key), key.into(), value),
        }
    }

    /// For a key that is not there yet.
    pub fn add_new_str(self: &Rc<Self>, key: &Rc<Str>, value: Value) {
        self.add_new(key.hash(), Value::Str(key.clone()), value);
    }

    pub fn remove_str(&self, key: &str) -> Option<Value> {
        let mut table = self.table.borrow_mut();
        table.position_of_str(key).map(|at| table.remove(at).1)
    }

    /// Shows `take` up to `most` entries from `cursor`, until it gives a value. It must not change the keys.
    #[inline(always)]
    pub fn offer(
        &self,
        cursor: &mut usize,
        most: usize,
        mut take: impl FnMut(&Entry) -> Option<Value>,
    ) -> Option<Value> {
        let table = self.table.borrow();
        *cursor = (*cursor).max(table.first as usize);
        for entry in table.entries.get(*cursor..)?.iter().take(most) {
            *cursor += 1;
            if entry.has_hash()
                && let Some(given) = take(entry)
            {
                return Some(given);
            }
        }
        None
    }

    /// Removes the last entry, or the first.
    pub fn pop_end(&self, is_last: bool) -> Option<(Value, Value)> {
        let mut table = self.table.borrow_mut();
        let last = table.entries.len().checked_sub(1)?;
        let at = if is_last { last } else { table.first as usize };
        Some(table.remove(at))
    }

    /// Makes the key's entry the last, or the first. Returns whether there is one.
    pub fn move_to_end(&self, vm: &mut Vm, hash: i64, key: &Value, is_last: bool) -> Result<bool> {
        vm.check_time()?;
        let Some(at) = self.position(vm, hash, key)? else { return Ok(false) };
        let table = &mut *self.table.borrow_mut();
        if at == if is_last { table.entries.len() - 1 } else { table.first as usize } {
            return Ok(true);
        }
        let (key, value) = table.remove(at);
        if is_last {
            table.insert_new(hash, key, value)
        } else {
            table.insert_first(hash, key, value)
        }
        Ok(true)
    }

    pub fn clear(&self) {
        let insertions = self.table.borrow().insertions;
        drop(self.table.replace(Table { insertions, ..Table::default() }));
    }

    #[inline]
    pub fn version(&self) -> Version {
        let Table { live, insertions, .. } = *self.table.borrow();
        Version { length: live, insertions }
    }

    /// For each turn of an iteration that began at `start`.
    #[inline]
    pub fn require_same_keys(&self, start: Version) -> Result<()> {
        if self.version() == start { Ok(()) } else { Err(changed_in_a_loop(self.version().length == start.length)) }
    }

    /// Reads the first entry at or after `cursor`, and moves the cursor past it.
    #[inline(always)]
    pub fn advance<T>(&self, cursor: &mut usize, read: impl FnOnce(&Entry) -> T) -> Option<T> {
        let table = self.table.borrow();
        *cursor = (table.first as usize).max(*cursor);
        loop {
            let entry = table.entries.get(*cursor)?;
            *cursor += 1;
            if entry.has_hash() {
                return Some(read(entry));
            }
        }
    }

    /// Reads the last entry before `cursor`, and moves the cursor onto it.
    pub fn retreat<T>(&self, cursor: &mut usize, read: impl FnOnce(&Entry) -> T) -> Option<T> {
        let table = self.table.borrow();
        let before = &table.entries[..table.entries.len().min(*cursor)];
        *cursor = before.iter().rposition(Entry::has_hash)?;
        Some(read(&before[*cursor]))
    }

    /// What `read` makes of each entry.
    #[inline(always)]
    pub fn column(&self, read: impl Fn(&Entry) -> Value) -> Vec<Value> {
        let table = self.table.borrow();
        if table.entries.len() == table.live as usize {
            return Value::vec_of(table.entries.len(), |at| read(&table.entries[at]));
        }
        table.entries[table.first as usize..].iter().filter(|entry| entry.has_hash()).map(read).collect()
    }

    /// The entries, one at a time. Python code may run, and change the dict, between them.
    pub fn entries(&self) -> impl Iterator<Item = (Value, Value)> {
        let mut cursor = 0;
        std::iter::from_fn(move || self.advance(&mut cursor, |entry| (entry.cloned_key(), entry.cloned_value())))
    }
}

holds!(Version { length, insertions });

impl Holder for Table {
    fn visit(&self, visitor: &mut dyn Visitor) {
        self.entries.visit(visitor);
    }
}

impl Holder for Dict {
    fn visit(&self, visitor: &mut dyn Visitor) {
        self.table.visit(visitor);
    }

    fn release(&self) {
        self.clear();
    }
}

impl Drop for Dict {
    fn drop(&mut self) {
        let entries = &mut self.table.get_mut().entries;
        if !entries.is_empty() {
            clear_contents(entries, |entries| entries.iter_mut().for_each(Entry::clear));
        }
        Value::forget_all(take(entries));
    }
}
