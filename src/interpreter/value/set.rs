//! Storage for `set` and `frozenset`.
//!
//! Students print sets of small ints, so probing and growth follow CPython's rules, which decide the order.

use std::cell::RefCell;
use std::hint::select_unpredictable;
use std::mem::{ManuallyDrop, take};
use std::rc::Rc;

use super::heap::{allocate, clear_contents, is_tracked, track_before_adding, track_before_change};
use super::packed::Hashed;
use super::{Holder, Value, Visitor, holds};
use crate::interpreter::ops::compare_plainly::{equal_at_a_glance, plainly_equal};
use crate::interpreter::ops::hash::{KeptHash, with_hash_at_a_glance};
use crate::interpreter::{Result, Vm};

const NOWHERE: usize = usize::MAX;
const SMALLEST_TABLE: usize = 8;
const NEIGHBOURS_PROBED: usize = 9;

pub(crate) struct Set {
    table: RefCell<Table>,
    pub frozen: bool,
    /// Of a frozenset, which must therefore not be hashed until it is complete.
    hash: KeptHash,
}

/// One with no hash is empty if its key is unset, and otherwise has been vacated.
type Slot = Hashed<1>;

#[inline(always)]
fn is_empty(slot: &Slot) -> bool {
    slot.key().is_unset()
}

struct Table {
    slots: Vec<Slot>,
    live: usize,
    /// Live and vacated slots together.
    filled: usize,
    /// Where `pop` looks next.
    finger: usize,
}

enum Search {
    Found(usize),
    /// The key is absent, and belongs in this slot.
    Free(usize),
}

/// The slots that a hash tries, in order: a few neighbours, then a jump.
struct Probes {
    mask: usize,
    base: usize,
    neighbours: std::ops::Range<usize>,
    perturbation: u32,
    /// The last vacated slot that a search has passed, or `NOWHERE`.
    vacated: usize,
}

impl Probes {
    #[inline(always)]
    fn new(hash: i64, size: usize) -> Self {
        let mut probes =
            Self { mask: size - 1, base: 0, neighbours: 0..0, perturbation: hash as u32, vacated: NOWHERE };
        probes.jump_to(hash as usize);
        probes
    }

    #[inline(always)]
    fn jump_to(&mut self, place: usize) {
        self.base = place & self.mask;
        let more = if self.base + NEIGHBOURS_PROBED <= self.mask { NEIGHBOURS_PROBED } else { 0 };
        self.neighbours = self.base..self.base + more + 1;
    }

    #[inline(always)]
    fn jump(&mut self) {
        self.perturbation >>= 5;
        self.jump_to((self.base.wrapping_mul(5) + 1).wrapping_add(self.perturbation as usize));
    }
}

#[inline(always)]
fn empty_slots(room: usize) -> Vec<Slot> {
    let size = (room + 1).next_power_of_two().max(SMALLEST_TABLE);
    (0..size).map(|_| Slot::UNSET).collect()
}

/// How many slots `positions_in` takes at most.
const LONGEST_RUN: usize = 64;

/// The positions of the wanted slots. Asking slot by slot is slower, since the processor cannot foresee the answers.
#[inline(always)]
fn positions_in<Test: Fn(&Slot) -> bool>(run: &[Slot], is_wanted: Test) -> impl Iterator<Item = usize> + use<Test> {
    let append = |bits: u64, slot: &Slot| bits * 2 + u64::from(is_wanted(slot));
    let mut left = run.as_chunks::<SMALLEST_TABLE>().0.iter().rfold(0, |bits, eight| eight.iter().rfold(bits, append));
    std::iter::from_fn(move || {
        let at = (left != 0).then(|| left.trailing_zeros() as usize)?;
        left &= left - 1;
        Some(at)
    })
}

/// Takes out each wanted slot.
#[inline(always)]
fn drain(slots: &mut [Slot], is_wanted: impl Fn(&Slot) -> bool, mut take: impl FnMut(Slot)) {
    for run in slots.chunks_mut(LONGEST_RUN) {
        for at in positions_in(run, &is_wanted) {
            take(std::mem::replace(&mut run[at], Slot::UNSET));
        }
    }
}

impl Table {
    #[inline(always)]
    fn empty(finger: usize) -> Self {
        Self { slots: empty_slots(0), live: 0, filled: 0, finger }
    }

    fn is_crowded_with(&self, more: usize) -> bool {
        (self.filled + more) * 5 >= (self.slots.len() - 1) * 3
    }

    /// The first slot on this hash's way that is empty, or with `or_same` has this hash.
    #[inline(always)]
    fn first(&self, hash: i64, or_same: bool) -> usize {
        let stops = |slot: &Slot| is_empty(slot) || (or_same && slot.hash() == hash);
        let home = hash as usize & (self.slots.len() - 1);
        if stops(&self.slots[home]) {
            return home;
        }
        let mut probes = Probes::new(hash, self.slots.len());
        loop {
            if let Some(passed) = self.slots[probes.neighbours.clone()].iter().position(stops) {
                return probes.base + passed;
            }
            probes.jump();
        }
    }

    /// A search that the first key with this hash settles, without Python code. It takes no vacated slot.
    #[inline(always)]
    fn glance(&self, hash: i64, key: &Value) -> Option<Search> {
        let at = self.first(hash, true);
        match &self.slots[at] {
            slot if is_empty(slot) => Some(Search::Free(at)),
            slot => plainly_equal(&slot.key(), key)?.then_some(Search::Found(at)),
        }
    }

    /// For a key that is known to be absent, in a table with no vacated slot. The caller counts it.
    #[inline(always)]
    fn place(&mut self, slot: Slot) {
        let slot = ManuallyDrop::new(slot);
        let at = self.first(slot.hash(), false);
        std::mem::forget(std::mem::replace(&mut self.slots[at], ManuallyDrop::into_inner(slot)));
    }

    /// Goes on with a search. An error is the slot of a key that only Python code can compare with this one.
    #[inline(always)]
    fn probe(&self, probes: &mut Probes, hash: i64, key: &Value) -> std::result::Result<Search, usize> {
        loop {
            for (at, slot) in (probes.neighbours.start..).zip(&self.slots[probes.neighbours.clone()]) {
                if is_empty(slot) {
                    return Ok(Search::Free(if probes.vacated == NOWHERE { at } else { probes.vacated }));
                }
                probes.vacated = select_unpredictable(!slot.has_hash(), at, probes.vacated);
                if slot.hash() == hash {
                    probes.neighbours.start = at + 1;
                    if plainly_equal(&slot.key(), key).ok_or(at)? {
                        return Ok(Search::Found(at));
                    }
                }
            }
            probes.jump();
        }
    }

    fn resize(&mut self, count: usize) {
        let mut old = std::mem::replace(&mut self.slots, empty_slots(count));
        self.filled = self.live;
        drain(&mut old, Slot::has_hash, |slot| self.place(slot));
        Value::forget_all(old);
    }

    fn grow(&mut self) {
        self.resize(self.live * if self.live > 50_000 { 2 } else { 4 });
    }

    #[inline(always)]
    fn fill(&mut self, at: usize, hash: i64, key: Value) {
        let slot = ManuallyDrop::new(Slot::new(hash, [key]));
        let reused = !is_empty(&self.slots[at]);
        std::mem::forget(std::mem::replace(&mut self.slots[at], ManuallyDrop::into_inner(slot)));
        self.live += 1;
        self.filled += usize::from(!reused);
        if !reused && self.is_crowded_with(0) {
            self.grow();
        }
    }

    fn vacate(&mut self, at: usize) -> Value {
        self.live -= 1;
        self.slots[at].set_hash(Slot::NO_HASH);
        self.slots[at].swap(0, Value::None)
    }
}

impl Set {
    pub fn new(frozen: bool) -> Rc<Self> {
        allocate(|| Self { table: RefCell::new(Table::empty(0)), frozen, hash: KeptHash::unknown() })
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.table.borrow().live
    }

    #[inline(always)]
    fn search(&self, vm: &mut Vm, hash: i64, key: &Value) -> Result<Search> {
        let table = self.table.borrow();
        let glance = table.glance(hash, key);
        drop(table);
        glance.map_or_else(|| self.search_fully(vm, hash, key), Ok)
    }

    /// `__eq__` may change the set, and then the search starts again.
    #[inline(never)]
    fn search_fully(&self, vm: &mut Vm, hash: i64, key: &Value) -> Result<Search> {
        let mut table = self.table.borrow();
        let mut probes = Probes::new(hash, table.slots.len());
        loop {
            let at = match table.probe(&mut probes, hash, key) {
                Ok(search) => return Ok(search),
                Err(at) => at,
            };
            let (candidate, before) = (table.slots[at].get(0), table.slots.len());
            drop(table);
            let equal = vm.same_or_equal(&candidate, key)?;
            table = self.table.borrow();
            if before != table.slots.len() || !table.slots[at].has_hash() || !table.slots[at].key().is(&candidate) {
                probes = Probes::new(hash, table.slots.len());
            } else if equal {
                return Ok(Search::Found(at));
            }
            if table.slots.get(probes.vacated).is_some_and(Slot::has_hash) {
                probes.vacated = NOWHERE;
            }
        }
    }

    /// `contains` for the simplest keys, as long as it meets no other key with the same hash.
    #[inline(always)]
    pub fn contains_at_a_glance(&self, key: &Value) -> Option<bool> {
        with_hash_at_a_glance(
            key,
            #[inline(always)]
            |hash| {
                let table = self.table.try_borrow().ok()?;
                match &*table.slots[table.first(hash, true)].key() {
                    Value::Unset => Some(false),
                    known => equal_at_a_glance(known, key)?.then_some(true),
                }
            },
        )
    }

    pub fn contains(&self, vm: &mut Vm, key: &Value) -> Result<bool> {
        let hash = vm.hash_for_set_lookup(key)?;
        self.contains_hashed(vm, hash, key)
    }

    #[inline(always)]
    pub fn contains_hashed(&self, vm: &mut Vm, hash: i64, key: &Value) -> Result<bool> {
        Ok(matches!(self.search(vm, hash, key)?, Search::Found(_)))
    }

    pub fn add(self: &Rc<Self>, vm: &mut Vm, key: Value) -> Result<()> {
        let hash = vm.hash(&key)?;
        self.add_hashed(vm, hash, key)
    }

    pub fn add_hashed(self: &Rc<Self>, vm: &mut Vm, hash: i64, key: Value) -> Result<()> {
        let key = ManuallyDrop::new(key);
        let search = self.search_to_add(vm, hash, &key);
        let key = ManuallyDrop::into_inner(key);
        let Ok(Search::Free(at)) = search else {
            key.discard();
            return search.map(drop);
        };
        track_before_adding(self, &key);
        self.table.borrow_mut().fill(at, hash, key);
        Ok(())
    }

    #[inline(always)]
    fn search_to_add(&self, vm: &mut Vm, hash: i64, key: &Value) -> Result<Search> {
        let has_vacated = matches!(&*self.table.borrow(), table if table.filled > table.live);
        if has_vacated { self.search_fully(vm, hash, key) } else { self.search(vm, hash, key) }
    }

    /// Returns whether the key was there.
    pub fn remove(&self, vm: &mut Vm, key: &Value) -> Result<bool> {
        let hash = vm.hash_for_set_lookup(key)?;
        self.remove_hashed(vm, hash, key)
    }

    #[inline]
    pub fn remove_hashed(&self, vm: &mut Vm, hash: i64, key: &Value) -> Result<bool> {
        let Search::Found(at) = self.search(vm, hash, key)? else { return Ok(false) };
        self.table.borrow_mut().vacate(at).discard();
        Ok(true)
    }

    pub fn pop(&self) -> Option<Value> {
        let mut table = self.table.borrow_mut();
        let (size, finger) = (table.slots.len(), table.finger);
        let at = (0..size).map(|step| (finger + step) & (size - 1)).find(|&at| table.slots[at].has_hash())?;
        table.finger = at + 1;
        Some(table.vacate(at))
    }

    pub fn clear(&self) {
        let finger = self.table.borrow().finger;
        drop(self.table.replace(Table::empty(finger)));
    }

    /// Grows once, ahead of `count` additions.
    pub fn expect(&self, count: usize) {
        let mut table = self.table.borrow_mut();
        if table.is_crowded_with(count) {
            let room = (table.live + count) * 2;
            table.resize(room);
        }
    }

    /// Clears out vacated slots after many removals.
    pub fn tidy(&self) {
        let mut table = self.table.borrow_mut();
        if table.filled - table.live > (table.slots.len() - 1) / 4 {
            table.grow();
        }
    }

    pub fn merge(self: &Rc<Self>, vm: &mut Vm, other: &Rc<Set>) -> Result<()> {
        if Rc::ptr_eq(self, other) || other.len() == 0 {
            return Ok(());
        }
        self.track_for(other);
        vm.reserve_items(other.len() * 3)?;
        self.expect(other.len());
        let (source, mut table) = (other.table.borrow(), self.table.borrow_mut());
        if table.filled == 0 {
            let keeps_places = table.slots.len() == source.slots.len() && source.filled == source.live;
            for (start, run) in (0..).step_by(LONGEST_RUN).zip(source.slots.chunks(LONGEST_RUN)) {
                for at in positions_in(run, Slot::has_hash) {
                    match keeps_places {
                        true => std::mem::forget(std::mem::replace(&mut table.slots[start + at], run[at].clone())),
                        false => table.place(run[at].clone()),
                    }
                }
            }
            (table.live, table.filled) = (source.live, source.live);
            return Ok(());
        }
        drop((source, table));
        let mut cursor = 0;
        loop {
            self.track_for(other);
            other.offer(
                &mut cursor,
                #[inline(always)]
                |hash, key| self.add_plainly_after(|| (), hash, key),
            );
            vm.check_time()?;
            let Some((hash, key)) = other.advance(&mut cursor) else { return Ok(()) };
            self.add_hashed(vm, hash, key)?;
        }
    }

    /// `contains`, where that takes no Python code.
    #[inline(always)]
    pub fn contains_plainly(&self, hash: i64, key: &Value) -> Option<bool> {
        Some(matches!(self.table.borrow().glance(hash, key)?, Search::Found(_)))
    }

    /// Whether `other` has all its keys, if they are few and that takes no Python code.
    #[inline(always)]
    pub fn is_plainly_within(&self, other: &Self) -> Option<bool> {
        let (other, mut cursor, mut is_found) = (other.table.borrow(), 0, Some(true));
        self.offer(
            &mut cursor,
            #[inline(always)]
            |hash, key| {
                is_found = other.glance(hash, key).map(|search| matches!(search, Search::Found(_)));
                is_found == Some(true)
            },
        );
        is_found.filter(|&is_found| !is_found || cursor >= self.table.borrow().slots.len())
    }

    /// `remove`, where that takes no Python code.
    #[inline(always)]
    pub fn remove_plainly(&self, hash: i64, key: &Value) -> Option<bool> {
        let Search::Found(at) = self.table.borrow().glance(hash, key)? else { return Some(false) };
        self.table.borrow_mut().vacate(at).discard();
        Some(true)
    }

    /// `add`, where that takes no Python code. Returns whether the key is there now.
    #[inline(always)]
    pub fn add_plainly(self: &Rc<Self>, hash: i64, key: &Value) -> bool {
        self.add_plainly_after(|| track_before_adding(self, key), hash, key)
    }

    #[inline(always)]
    fn add_plainly_after(&self, track: impl FnOnce(), hash: i64, key: &Value) -> bool {
        let mut table = self.table.borrow_mut();
        match table.glance(hash, key) {
            Some(Search::Free(at)) if table.filled == table.live => {
                track();
                table.fill(at, hash, key.clone());
                true
            }
            search => matches!(search, Some(Search::Found(_))),
        }
    }

    /// Offers `settle` the next few keys from `cursor`, and stops in front of one that it refuses. It must run no Python
    /// code, nor change this set.
    #[inline(always)]
    pub fn offer(&self, cursor: &mut usize, mut settle: impl FnMut(i64, &Value) -> bool) {
        const RUNS: usize = 16;
        let table = self.table.borrow();
        for _ in 0..RUNS {
            let Some(run) = table.slots.as_chunks::<SMALLEST_TABLE>().0.get(*cursor / SMALLEST_TABLE) else { return };
            let start = *cursor / SMALLEST_TABLE * SMALLEST_TABLE;
            for at in positions_in(run, Slot::has_hash) {
                if start + at >= *cursor && !settle(run[at].hash(), &run[at].key()) {
                    *cursor = start + at;
                    return;
                }
            }
            *cursor = (*cursor + 1).next_multiple_of(SMALLEST_TABLE);
        }
    }

    /// Comes before taking the keys of `other`, which is tracked if any of them could lead back to a set.
    fn track_for(self: &Rc<Self>, other: &Rc<Set>) {
        if is_tracked(other) {
            track_before_change(self);
        }
    }

    /// Trades contents with `other`, which is about to be dropped.
    pub fn swap(self: &Rc<Self>, other: &Rc<Set>) {
        self.track_for(other);
        let finger = self.table.borrow().finger;
        self.table.swap(&other.table);
        self.table.borrow_mut().finger = finger;
    }

    /// The first key at or after `cursor`, which moves past it, with its hash.
    #[inline(always)]
    pub fn advance(&self, cursor: &mut usize) -> Option<(i64, Value)> {
        let table = self.table.borrow();
        let ahead = table.slots.get(*cursor..)?;
        let found = ahead.iter().position(Slot::has_hash);
        *cursor += found.map_or(ahead.len(), |passed| passed + 1);
        let slot = &ahead[found?];
        Some((slot.hash(), slot.get(0)))
    }

    /// The keys, one at a time. Python code may run, and change the set, between them.
    pub fn keys(&self) -> impl Iterator<Item = Value> {
        self.hashed_keys().map(|(_, key)| key)
    }

    /// The `keys` with their hashes, so that no key is asked for that again.
    pub fn hashed_keys(&self) -> impl Iterator<Item = (i64, Value)> {
        let mut cursor = 0;
        std::iter::from_fn(
            #[inline(always)]
            move || self.advance(&mut cursor),
        )
    }

    /// The hash of a frozenset with these keys, whatever their order.
    pub fn combined_hash(&self) -> i64 {
        self.hash.get().filter(|_| self.frozen).unwrap_or_else(|| self.hash.keep(self.find_hash().into()))
    }

    fn find_hash(&self) -> i32 {
        let table = self.table.borrow();
        let scramble = |hash: u32| ((hash ^ 89_869_747) ^ (hash << 16)).wrapping_mul(3_644_798_167);
        let live = table.slots.iter().filter(|slot| slot.has_hash());
        let mut hash = live.fold(0, |all, slot| all ^ scramble(slot.hash() as u32));
        hash ^= (table.live as u32 + 1).wrapping_mul(1_927_868_237);
        hash ^= (hash >> 11) ^ (hash >> 25);
        match hash.wrapping_mul(69_069).wrapping_add(907_133_923).cast_signed() {
            -1 => 590_923_713,
            hash => hash,
        }
    }
}

holds!(Table { slots, live, filled, finger });

impl Holder for Set {
    fn visit(&self, visitor: &mut dyn Visitor) {
        self.table.visit(visitor);
    }

    fn release(&self) {
        self.clear();
    }
}

impl Drop for Table {
    fn drop(&mut self) {
        let mut slots = take(&mut self.slots);
        if self.live > 0 {
            clear_contents(&mut slots, |slots| drain(slots, |slot| slot.key().is_counted(), drop));
        }
        Value::forget_all(slots);
    }
}
