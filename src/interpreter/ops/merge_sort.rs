//! The sort for any keys. It makes CPython's comparisons in CPython's order, since a program can count them, and they
//! decide the result when keys are inconsistent (NaN, sets) or one fails. The standard library's sort can do neither.

use std::ops::Range;

use smallvec::SmallVec;

use super::compare_plainly::plain_order;
use crate::interpreter::prelude::*;

/// Fewer items than this are sorted by insertion alone.
const FEWEST_MERGED: usize = 64;
/// A merge keeps galloping while that moves this many items at a time.
const GOOD_GALLOP: usize = 7;

/// Sorts `order`, which holds positions in `keys`. After an error it is as far as the sort came.
pub(super) fn merge_sort(vm: &mut Vm, keys: &[Value], order: &mut [u32]) -> Result<()> {
    Sorter { vm, keys, patience: GOOD_GALLOP }.sort(order)
}

struct Sorter<'a> {
    vm: &'a mut Vm,
    keys: &'a [Value],
    /// After this many items in a row from one run, a merge starts to gallop.
    patience: usize,
}

/// How deep the boundary between two neighbouring runs lies in a tree that halves the list. The deepest merge first.
fn depth(earlier: &Range<usize>, later: &Range<usize>, total: usize) -> u32 {
    let middle = |run: &Range<usize>| ((run.start as u64 + run.end as u64) << 31) / total as u64;
    (middle(earlier) ^ middle(later)).leading_zeros()
}

impl Sorter<'_> {
    #[inline(never)]
    fn less(&mut self, left: u32, right: u32) -> Result<bool> {
        let (left, right) = (&self.keys[left as usize], &self.keys[right as usize]);
        if !matches!(left, Value::Instance(_))
            && let Some(order) = plain_order(left, right)
        {
            // It counts no step, as in `sort_plainly`.
            return self.vm.check_time().map(|()| order.is_lt());
        }
        self.vm.step()?;
        self.vm.less(left, right)
    }

    fn sort(&mut self, order: &mut [u32]) -> Result<()> {
        let total = order.len();
        let shortest_run = total.div_ceil((total / FEWEST_MERGED + 1).next_power_of_two());
        // Each run that waits to be merged, with the depth of the boundary after it.
        let mut runs = SmallVec::<[(Range<usize>, u32); 4]>::new();
        let mut start = 0;
        while start < total {
            let rest = &mut order[start..];
            let in_order = self.first_run(rest)?;
            let length = in_order.max(shortest_run).min(rest.len());
            self.insert_after(in_order, &mut rest[..length])?;
            let run = start..start + length;
            if let Some((last, _)) = runs.last() {
                let depth = depth(last, &run, total);
                while let Some(at) = runs.len().checked_sub(2).filter(|&at| runs[at].1 > depth) {
                    runs[at].0 = self.merge(order, runs[at].0.clone(), runs.remove(at + 1).0)?;
                }
                runs.last_mut().expect("merging leaves one").1 = depth;
            }
            start = run.end;
            runs.push((run, 0));
        }
        while let Some(at) = runs.len().checked_sub(2) {
            let at = at - usize::from(at > 0 && runs[at - 1].0.len() < runs[at + 1].0.len());
            runs[at].0 = self.merge(order, runs[at].0.clone(), runs.remove(at + 1).0)?;
        }
        Ok(())
    }

    /// How many items at the start are in order, once those that start in descending order are turned round.
    fn first_run(&mut self, order: &mut [u32]) -> Result<usize> {
        let mut end = self.end_of_ascent(order, 1)?;
        if end >= order.len() || (end > 1 && self.less(order[0], order[end - 1])?) {
            return Ok(end);
        }
        // Each stretch of equal items is turned twice, and so keeps its order.
        order[..end].reverse();
        let mut equal_from = end;
        end += 1;
        while end < order.len() {
            if self.less(order[end], order[end - 1])? {
                order[std::mem::replace(&mut equal_from, end)..end].reverse();
            } else if self.less(order[end - 1], order[end])? {
                break;
            }
            end += 1;
        }
        order[equal_from..end].reverse();
        order[..end].reverse();
        self.end_of_ascent(order, end)
    }

    fn end_of_ascent(&mut self, order: &[u32], mut end: usize) -> Result<usize> {
        while end < order.len() && !self.less(order[end], order[end - 1])? {
            end += 1;
        }
        Ok(end)
    }

    fn insert_after(&mut self, in_order: usize, order: &mut [u32]) -> Result<()> {
        for next in in_order..order.len() {
            let place = bisect(0..next, |at| Ok(!self.less(order[next], order[at])?))?;
            order[place..=next].rotate_right(1);
        }
        Ok(())
    }

    /// Gives the run that the two make.
    fn merge(&mut self, order: &mut [u32], left: Range<usize>, right: Range<usize>) -> Result<Range<usize>> {
        // What is already in its place at either end takes no part.
        let start = left.start + self.gallop(&order[left.clone()], Side::Left, order[right.start], true)?;
        if start < left.end {
            let end = right.start + self.gallop(&order[right.clone()], Side::Right, order[left.end - 1], false)?;
            let copy = order[start..end].to_vec();
            let (left, right) = copy.split_at(left.end - start);
            let mut merge =
                Merge { runs: [left, right], gap: &mut order[start..end], rises: left.len() <= right.len() };
            let merged = if right.is_empty() { Ok(()) } else { self.interleave(&mut merge) };
            merge.finish(if merged.is_ok() { Side::Right } else { Side::Left });
            merged?;
        }
        Ok(left.start..right.end)
    }

    fn interleave(&mut self, merge: &mut Merge) -> Result<()> {
        let mut side = if merge.rises { Side::Right } else { Side::Left };
        let (mut is_done, mut in_a_row) = (merge.take(side, 1), 0);
        while !is_done {
            let is_right_less = self.less(merge.next(Side::Right), merge.next(Side::Left))?;
            let winner = if is_right_less == merge.rises { Side::Right } else { Side::Left };
            (in_a_row, side) = (if winner == side { in_a_row + 1 } else { 1 }, winner);
            is_done = merge.take(side, 1);
            if !is_done && in_a_row >= self.patience {
                (is_done, in_a_row) = (self.take_stretches(merge)?, 0);
            }
        }
        Ok(())
    }

    /// Gallops through each run in turn for as long as that pays. Returns whether the merge is done.
    fn take_stretches(&mut self, merge: &mut Merge) -> Result<bool> {
        loop {
            let mut longest = 0;
            for (side, other) in [(Side::Left, Side::Right), (Side::Right, Side::Left)] {
                let run = merge.runs[side as usize];
                let before = self.gallop(run, side, merge.next(other), merge.rises)?;
                let count = if merge.rises { before } else { run.len() - before };
                if merge.take(side, count) || merge.take(other, 1) {
                    return Ok(true);
                }
                longest = longest.max(count);
            }
            if longest < GOOD_GALLOP {
                self.patience += 1;
                return Ok(false);
            }
            self.patience -= usize::from(self.patience > 1);
        }
    }

    /// How many of `run` belong before `item`, which is from the other side. It looks from one end, in strides that double.
    fn gallop(&mut self, run: &[u32], side: Side, item: u32, from_start: bool) -> Result<usize> {
        let mut is_before = |at: usize| match side {
            Side::Left => self.less(item, run[at]).map(|is_less| !is_less),
            Side::Right => self.less(run[at], item),
        };
        let (mut passed, mut probe, length) = (0, 0, run.len());
        while probe < length && is_before(if from_start { probe } else { length - 1 - probe })? == from_start {
            (passed, probe) = (probe + 1, 2 * probe + 1);
        }
        let reach = probe.min(length);
        bisect(if from_start { passed..reach } else { length - reach..length - passed }, is_before)
    }
}

/// The first position that `is_before` refuses.
#[inline(always)]
fn bisect(mut within: Range<usize>, mut is_before: impl FnMut(usize) -> Result<bool>) -> Result<usize> {
    while !within.is_empty() {
        let middle = within.start.midpoint(within.end);
        if is_before(middle)? { within.start = middle + 1 } else { within.end = middle }
    }
    Ok(within.start)
}

#[derive(Clone, Copy, Eq, PartialEq)]
enum Side {
    Left,
    Right,
}

/// What is left of two runs, and the room for it. It is filled from the start if it `rises`, and else from the end.
struct Merge<'a> {
    runs: [&'a [u32]; 2],
    gap: &'a mut [u32],
    rises: bool,
}

impl Merge<'_> {
    #[inline(always)]
    fn next(&self, side: Side) -> u32 {
        let run = self.runs[side as usize];
        run[if self.rises { 0 } else { run.len() - 1 }]
    }

    /// Returns whether no choice is left: the left run's last item is known to come last, and the right one's first first.
    #[inline(always)]
    fn take(&mut self, side: Side, count: usize) -> bool {
        let (run, gap) = (&mut self.runs[side as usize], std::mem::take(&mut self.gap));
        let (taken, filled);
        if self.rises {
            ((taken, *run), (filled, self.gap)) = (run.split_at(count), gap.split_at_mut(count));
        } else {
            ((*run, taken), (self.gap, filled)) =
                (run.split_at(run.len() - count), gap.split_at_mut(gap.len() - count));
        }
        filled.copy_from_slice(taken);
        self.runs[0].len() <= usize::from(self.rises) || self.runs[1].len() <= usize::from(!self.rises)
    }

    fn finish(mut self, first: Side) {
        self.runs.rotate_left(first as usize);
        let (start, end) = self.gap.split_at_mut(self.runs[0].len());
        start.copy_from_slice(self.runs[0]);
        end.copy_from_slice(self.runs[1]);
    }
}
