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

pub(in crate::interpreter) fn collect_cycles() {
    let mut garbage = uncounted(find_garbage);
    if garbage.iter().filter(|holder| (***holder).rescue()).count() > 0 {
        discard(garbage);
        garbage = uncounted(find_garbage);
    }
    garbage.iter().for_each(|holder| (**holder).release());
    discard(garbage);
    sweep();
}

/// The objects count towards the program's memory, and the list of them does not.
fn discard(mut garbage: Vec<Rc<dyn Holder>>) {
    garbage.clear();
    uncounted(|| drop(garbage));
}

fn find_garbage() -> Vec<Rc<dyn Holder>> {
    let mut search = Search::default();
    tracked(|holder| {
        search.enter(holder);
    });
    let tracked_count = search.nodes.len();
    let mut next = 0;
    while let Some(node) = search.nodes.get(next) {
        search.visit_from(node.holder.clone());
        next += 1;
    }
    search.is_marking = true;
    for at in 0..search.nodes.len() {
        if search.nodes[at].unexplained > 0 {
            search.nodes[at].unexplained = LIVE;
            search.visit_from(search.nodes[at].holder.clone());
        }
    }
    let tracked_nodes = search.nodes.into_iter().take(tracked_count);
    tracked_nodes.filter(|node| node.unexplained != LIVE).map(|node| node.holder).collect()
}

/// An object that is tracked or has several owners. Any other counts as a part of its owner.
struct Node {
    holder: Rc<dyn Holder>,
    /// The references to it that have not been found in the heap, until it is known to be `LIVE`.
    unexplained: isize,
}

const LIVE: isize = isize::MIN;

#[derive(Default)]
struct Search {
    nodes: Vec<Node>,
    /// By address.
    positions: FxHashMap<usize, u32>,
    waiting: Vec<Rc<dyn Holder>>,
    depth: u32,
    /// The first pass counts references, and the second marks what is live.
    is_marking: bool,
}

impl Search {
    fn enter(&mut self, holder: Rc<dyn Holder>) -> &mut Node {
        let at = *self.positions.entry(Rc::as_ptr(&holder).addr()).or_insert_with(|| {
            self.nodes.push(Node { unexplained: Rc::strong_count(&holder) as isize - 1, holder });
            self.nodes.len() as u32 - 1
        });
        &mut self.nodes[at as usize]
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

impl Visitor for Search {
    fn shared(&mut self, holder: Rc<dyn Holder>) {
        // Besides its one owner's reference there is our copy. A node has a third, in `nodes`.
        if Rc::strong_count(&holder) == 2 {
            return self.descend(holder);
        }
        let is_marking = self.is_marking;
        let node = self.enter(holder);
        if !is_marking {
            node.unexplained -= 1;
        } else if std::mem::replace(&mut node.unexplained, LIVE) != LIVE {
            let holder = node.holder.clone();
            self.descend(holder);
        }
    }
}
