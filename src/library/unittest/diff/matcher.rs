//! Aligns two sequences by Ratcliff and Obershelp's method: the longest shared run, then the same on each side of it.

use std::hash::Hash;
use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::interpreter::prelude::*;

/// In a sequence this long, an item that fills more than a hundredth of it starts no run.
const LONG: usize = 200;

/// A stretch of each sequence.
#[derive(Clone)]
pub(super) struct Stretch {
    pub old: Range<usize>,
    pub new: Range<usize>,
}

pub(super) enum Piece {
    Same(Stretch),
    /// One side may be empty.
    Changed(Stretch),
}

/// Aligns any number of old sequences with one new one.
pub(super) struct Matcher<'a, T> {
    new: &'a [T],
    /// Junk may lengthen a run, but never starts one.
    is_junk: fn(&T) -> bool,
    /// Where each item that may start a run lies in `new`.
    places: FxHashMap<&'a T, Vec<usize>>,
}

impl<'a, T: Eq + Hash> Matcher<'a, T> {
    pub fn new(new: &'a [T], is_junk: fn(&T) -> bool) -> Self {
        let mut places = FxHashMap::<_, Vec<_>>::default();
        for (place, item) in new.iter().enumerate().filter(|(_, item)| !is_junk(item)) {
            places.entry(item).or_default().push(place);
        }
        places.retain(|_, places| new.len() < LONG || places.len() <= new.len() / 100 + 1);
        Self { new, is_junk, places }
    }

    /// Both sequences from end to end.
    pub fn pieces(&self, vm: &mut Vm, old: &[T]) -> Result<Vec<Piece>> {
        let end = Stretch { old: old.len()..old.len(), new: self.new.len()..self.new.len() };
        let (mut pieces, mut done) = (Vec::new(), (0, 0));
        for run in self.shared_runs(vm, old)?.into_iter().chain([end]) {
            let gap = Stretch { old: done.0..run.old.start, new: done.1..run.new.start };
            done = (run.old.end, run.new.end);
            if !gap.old.is_empty() || !gap.new.is_empty() {
                pieces.push(Piece::Changed(gap));
            }
            pieces.push(Piece::Same(run));
        }
        Ok(pieces)
    }

    pub fn shared_count(&self, vm: &mut Vm, old: &[T]) -> Result<usize> {
        Ok(self.shared_runs(vm, old)?.iter().map(|run| run.old.len()).sum())
    }

    fn shared_runs(&self, vm: &mut Vm, old: &[T]) -> Result<Vec<Stretch>> {
        let (mut runs, mut waiting) = (Vec::new(), vec![Stretch { old: 0..old.len(), new: 0..self.new.len() }]);
        while let Some(within) = waiting.pop() {
            let run = self.longest_run(vm, old, &within)?;
            if !run.old.is_empty() {
                waiting.extend(
                    within.around(&run).into_iter().filter(|side| !side.old.is_empty() && !side.new.is_empty()),
                );
                runs.push(run);
            }
        }
        runs.sort_by_key(|run| run.old.start);
        Ok(runs)
    }

    /// The earliest of the longest.
    fn longest_run(&self, vm: &mut Vm, old: &[T], within: &Stretch) -> Result<Stretch> {
        let mut best = Stretch { old: within.old.start..within.old.start, new: within.new.start..within.new.start };
        // The lengths of the runs that reach the previous old item, by where they end in `new`.
        let mut lengths = FxHashMap::<usize, usize>::default();
        for at in within.old.clone() {
            vm.step()?;
            let earlier = std::mem::take(&mut lengths);
            for &place in self.places.get(&old[at]).into_iter().flatten().filter(|place| within.new.contains(place)) {
                let length = earlier.get(&place).unwrap_or(&0) + 1;
                lengths.insert(place + 1, length);
                if length > best.old.len() {
                    best = Stretch { old: at + 1 - length..at + 1, new: place + 1 - length..place + 1 };
                }
            }
        }
        for takes_junk in [false, true] {
            let joins =
                |&(at, place): &(usize, usize)| old[at] == self.new[place] && (self.is_junk)(&old[at]) == takes_junk;
            let [before, after] = within.around(&best);
            let back = before.old.rev().zip(before.new.rev()).take_while(joins).count();
            let on = after.old.zip(after.new).take_while(joins).count();
            best = Stretch {
                old: best.old.start - back..best.old.end + on,
                new: best.new.start - back..best.new.end + on,
            };
        }
        Ok(best)
    }
}

impl Stretch {
    /// What lies before and after `inner`.
    pub fn around(&self, inner: &Self) -> [Self; 2] {
        [
            Self { old: self.old.start..inner.old.start, new: self.new.start..inner.new.start },
            Self { old: inner.old.end..self.old.end, new: inner.new.end..self.new.end },
        ]
    }
}
