//! Frees the cycles that a program can no longer reach, by trial deletion.
//!
//! An object with more references than the heap accounts for is held from outside it: by a frame, the tree or native
//! code. What no such object leads to is garbage. So no roots are listed, and any step of a run is a safe place.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::heap::{sweep, tracked};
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
    let mut garbage = uncounted(|| find_garbage(count));
    if garbage.iter().filter(|holder| (***holder).rescue()).count() > 0 {
        discard(garbage);
        garbage = uncounted(|| find_garbage(count));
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

fn find_garbage(count: usize) -> Vec<Rc<dyn Holder>> {
    let mut census = Census { effort_left: count.checked_mul(MOST_ITEMS), ..Census::default() };
    tracked(count, |holder| {
        census.enter(holder);
    });
    let tracked_count = census.candidates.len();
    let mut next = 0;
    while let Some(candidate) = census.candidates.get(next) {
        census.visit_from(candidate.holder.clone());
        next += 1;
    }
    if census.effort_left == Some(0) {
        return Vec::new();
    }
    census.is_marking = true;
    for at in 0..census.candidates.len() {
        if census.candidates[at].unexplained > 0 {
            census.candidates[at].unexplained = LIVE;
            census.visit_from(census.candidates[at].holder.clone());
        }
    }
    let tracked_candidates = census.candidates.into_iter().take(tracked_count);
    tracked_candidates.filter(|candidate| candidate.unexplained != LIVE).map(|candidate| candidate.holder).collect()
}

/// An object that is tracked or has several owners. Any other counts as a part of its owner.
struct Candidate {
    holder: Rc<dyn Holder>,
    /// The references to it that have not been found in the heap, until it is known to be `LIVE`.
    unexplained: isize,
}

const LIVE: isize = isize::MIN;

#[derive(Default)]
struct Census {
    candidates: Vec<Candidate>,
    /// By address.
    positions: FxHashMap<usize, u32>,
    waiting: Vec<Rc<dyn Holder>>,
    depth: u32,
    /// The first pass counts references, and the second marks what is live.
    is_marking: bool,
    /// What the first pass of a search among the newest may still spend. `None` in a search of all.
    effort_left: Option<usize>,
}

impl Census {
    /// Returns whether the search goes on.
    fn spend(&mut self, effort: usize) -> bool {
        if let (Some(left), false) = (&mut self.effort_left, self.is_marking) {
            *left = left.saturating_sub(effort);
        }
        self.effort_left != Some(0)
    }

    fn enter(&mut self, holder: Rc<dyn Holder>) -> &mut Candidate {
        let at = *self.positions.entry(Rc::as_ptr(&holder).addr()).or_insert_with(|| {
            self.candidates.push(Candidate { unexplained: Rc::strong_count(&holder) as isize - 1, holder });
            self.candidates.len() as u32 - 1
        });
        &mut self.candidates[at as usize]
    }

    fn visit_from(&mut self, holder: Rc<dyn Holder>) {
        self.waiting.push(holder);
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

impl Visitor for Census {
    fn shared(&mut self, holder: Rc<dyn Holder>) {
        if !self.spend(1) {
            return;
        }
        // Besides its one owner's reference there is our copy. A candidate has a third, in `candidates`.
        if Rc::strong_count(&holder) == 2 {
            return self.descend(holder);
        }
        // What is shared and not new is mostly alive, and may lead to the whole heap.
        if self.effort_left.is_some() && !self.positions.contains_key(&Rc::as_ptr(&holder).addr()) {
            return;
        }
        let is_marking = self.is_marking;
        let candidate = self.enter(holder);
        if !is_marking {
            candidate.unexplained -= 1;
        } else if std::mem::replace(&mut candidate.unexplained, LIVE) != LIVE {
            let holder = candidate.holder.clone();
            self.descend(holder);
        }
    }

    fn wants_items(&mut self, count: usize) -> bool {
        self.effort_left.is_none() || (count <= MOST_ITEMS && self.spend(count))
    }

    fn wants_leaves(&self) -> bool {
        false
    }
}
