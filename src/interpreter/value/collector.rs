//! Frees the cycles that a program can no longer reach, by trial deletion.
//!
//! An object with more references than the heap accounts for is held from outside it: by a frame, the tree or native
//! code. What no such object leads to is garbage. So no roots are listed, and any step of a run is a safe place.

use std::rc::{Rc, Weak};

use super::heap::{sweep, tracked};
use super::index::Index;
use super::{Holder, Visitor};
use crate::memory::uncounted;

/// Objects with one owner are visited in place down to this depth, and wait their turn beyond it.
const DEEPEST_VISIT: u32 = 16;

/// The search among the newest containers starts with this many.
const FIRST_FEW: usize = 64;
/// It passes over collections with more items than this, and gives up after this many for each container.
const MOST_ITEMS: usize = 256;

pub(in crate::interpreter) fn collect_cycles() {
    collect(usize::MAX);
}

/// Most cycles are dropped soon after they are made. This looks further back only while it finds much, so its work is
/// in proportion to what it frees.
pub(in crate::interpreter) fn collect_new_cycles() {
    let mut count = FIRST_FEW;
    while collect(count) > count / 8 {
        count *= 2;
    }
}

/// Searches from the newest `count` tracked containers. Returns how many of them were garbage.
fn collect(count: usize) -> usize {
    let mut garbage = uncounted(|| tracked(count, |newest| find_garbage(newest, count)));
    if garbage.iter().filter(|holder| (***holder).rescue()).count() > 0 {
        discard(garbage);
        garbage = uncounted(|| tracked(count, |newest| find_garbage(newest, count)));
    }
    garbage.iter().for_each(|holder| (**holder).release());
    let found = garbage.len();
    discard(garbage);
    sweep(count);
    found
}

/// The objects count towards the program's memory, and the list of them does not.
fn discard(mut garbage: Vec<Rc<dyn Holder>>) {
    garbage.clear();
    uncounted(|| drop(garbage));
}

fn find_garbage(tracked: &[Weak<dyn Holder>], count: usize) -> Vec<Rc<dyn Holder>> {
    let unexplained = tracked.iter().map(|holder| references(holder.strong_count())).collect();
    let mut census = Census { tracked, unexplained, effort_left: count.checked_mul(MOST_ITEMS), ..Census::default() };
    census.build_index();
    let mut next = 0;
    while next < census.unexplained.len() {
        census.visit_from(next);
        next += 1;
    }
    if census.effort_left == Some(0) {
        return Vec::new();
    }
    census.is_marking = true;
    for at in 0..census.unexplained.len() {
        if census.unexplained[at] > 0 {
            census.unexplained[at] = LIVE;
            census.visit_from(at);
        }
    }
    let unmarked = tracked.iter().zip(&census.unexplained).filter(|&(_, &unexplained)| unexplained != LIVE);
    unmarked.filter_map(|(holder, _)| holder.upgrade()).collect()
}

const LIVE: i32 = i32::MIN;

fn references(count: usize) -> i32 {
    count.try_into().unwrap_or(i32::MAX)
}

/// Objects that lie side by side get neighbouring slots.
fn hash_of(address: usize) -> i64 {
    (address / 32) as i64
}

/// Its candidates are the tracked objects, and after them those that it finds to have several owners. Any other object
/// counts as a part of its owner.
#[derive(Default)]
struct Census<'a> {
    tracked: &'a [Weak<dyn Holder>],
    found: Vec<Weak<dyn Holder>>,
    /// The references to each candidate that have not been found in the heap, until it is known to be `LIVE`.
    unexplained: Vec<i32>,
    /// By address.
    positions: Index,
    waiting: Vec<Rc<dyn Holder>>,
    depth: u32,
    /// The first pass counts references, and the second marks what is live.
    is_marking: bool,
    /// What the first pass of a search among the newest may still spend. `None` in a search of all.
    effort_left: Option<usize>,
}

impl Census<'_> {
    /// Returns whether the search goes on.
    fn spend(&mut self, effort: usize) -> bool {
        if let (Some(left), false) = (&mut self.effort_left, self.is_marking) {
            *left = left.saturating_sub(effort);
        }
        self.effort_left != Some(0)
    }

    fn candidate(&self, at: usize) -> &Weak<dyn Holder> {
        self.tracked.get(at).unwrap_or_else(|| &self.found[at - self.tracked.len()])
    }

    fn build_index(&mut self) {
        self.positions = Index::default();
        self.positions = Index::new(self.unexplained.len());
        for (at, holder) in self.tracked.iter().chain(&self.found).enumerate() {
            self.positions.insert(hash_of(holder.as_ptr().addr()), at);
        }
    }

    fn position_of(&self, holder: &Rc<dyn Holder>) -> Option<usize> {
        let address = Rc::as_ptr(holder).addr();
        self.positions.find(hash_of(address), |at| self.candidate(at).as_ptr().addr() == address)
    }

    /// Makes it a candidate, with one reference explained besides our copy.
    fn enter(&mut self, holder: &Rc<dyn Holder>) {
        self.found.push(Rc::downgrade(holder));
        self.unexplained.push(references(Rc::strong_count(holder) - 2));
        if self.positions.claim_room() {
            self.positions.insert(hash_of(Rc::as_ptr(holder).addr()), self.unexplained.len() - 1);
        } else {
            self.build_index();
        }
    }

    fn visit_from(&mut self, at: usize) {
        self.waiting.extend(self.candidate(at).upgrade());
        while let Some(holder) = self.waiting.pop() {
            (*holder).visit(self);
        }
    }

    fn descend(&mut self, holder: Rc<dyn Holder>) {
        if self.depth == DEEPEST_VISIT {
            return self.waiting.push(holder);
        }
        self.depth += 1;
        (*holder).visit(self);
        self.depth -= 1;
    }
}

impl Visitor for Census<'_> {
    fn shared(&mut self, holder: Rc<dyn Holder>) {
        if !self.spend(1) {
            return;
        }
        // Every candidate has a weak reference.
        match (Rc::weak_count(&holder) > 0).then(|| self.position_of(&holder)).flatten() {
            Some(at) if !self.is_marking => self.unexplained[at] -= 1,
            Some(at) if std::mem::replace(&mut self.unexplained[at], LIVE) == LIVE => {}
            Some(_) => self.descend(holder),
            // Besides its one owner's reference there is our copy.
            None if Rc::strong_count(&holder) == 2 => self.descend(holder),
            // What is shared and not new is mostly alive, and may lead to the whole heap.
            None if self.effort_left.is_some() || self.is_marking => {}
            None => self.enter(&holder),
        }
    }

    fn wants_items(&mut self, count: usize) -> bool {
        self.effort_left.is_none() || (count <= MOST_ITEMS && self.spend(count))
    }

    fn wants_leaves(&self) -> bool {
        false
    }
}
