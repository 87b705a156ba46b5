//! When cycles are collected: each time the counted memory has at least doubled, and before the run would fail for lack of it.
//! In between, only the newest objects are searched.
//! So every run collects at the same points, and the work grows no faster than what the program allocates.

use crate::interpreter::Vm;
use crate::interpreter::value::{collect_cycles, collect_new_cycles};
use crate::memory;

/// Memory may always grow by this many bytes between two collections.
const LEAST_GROWTH: i64 = 2 << 20;
/// The newest objects are searched each time it has grown by this many.
const GROWTH_OF_NEW: i64 = 256 << 10;
/// At the limit, a collection must leave this part of it free. Otherwise the next one would follow at once.
const LEAST_PART_FREED: i64 = 32;

/// The allowance that each step checks runs out when a collection is due. The rest of the limit waits here.
pub(super) struct Schedule {
    limit: i64,
    held_back: i64,
    /// The part of `held_back` that may be used before all objects are searched.
    before_whole_search: i64,
    /// Whether the last collection left generators to be closed, whose memory it counted as live.
    awaits_closing: bool,
}

impl Schedule {
    /// For a run that has used none of its allowance.
    pub fn start() -> Self {
        let mut schedule =
            Self { limit: memory::allowance(), held_back: 0, before_whole_search: 0, awaits_closing: false };
        schedule.plan(0, 1, true);
        schedule
    }

    fn free(&self) -> i64 {
        memory::allowance() + self.held_back
    }

    /// Sets the next collection, for when memory has taken `wanted` more bytes and then grown `times` over.
    fn plan(&mut self, wanted: i64, times: i64, may_rescue: bool) {
        let free = self.free();
        let growth = ((self.limit - free + wanted) * times).max(LEAST_GROWTH);
        // What a generator holds is only freed once it has been closed, so that must happen short of the limit.
        let most = if may_rescue { ((free - wanted) / 2).max(self.limit / LEAST_PART_FREED) } else { growth };
        self.allow(wanted, free.min(wanted + growth.min(most)));
    }

    /// Gives the run the first part of the `bytes` that it may use before all objects are searched.
    fn allow(&mut self, wanted: i64, bytes: i64) {
        let allowed = bytes.min(wanted + GROWTH_OF_NEW);
        (self.held_back, self.before_whole_search) = (self.free() - allowed, bytes - allowed);
        memory::set_allowance(allowed);
    }
}

impl Vm {
    /// Called when the allowance does not cover `wanted` more bytes. Returns whether the limit does.
    #[cold]
    pub(super) fn make_room_for(&mut self, wanted: i64) -> bool {
        let Schedule { limit, before_whole_search, .. } = self.budget.collections;
        if wanted > limit {
            return false;
        }
        if memory::allowance() + before_whole_search >= wanted {
            collect_new_cycles();
            let bytes = memory::allowance() + before_whole_search;
            if bytes >= wanted {
                self.budget.collections.allow(wanted, bytes);
                return true;
            }
        }
        let before = self.budget.collections.free();
        let margin = if before < wanted { limit / LEAST_PART_FREED } else { 0 };
        collect_cycles();
        let free = self.budget.collections.free();
        // A program that is building something, and dropping no cycles, is searched less often.
        let times = if free - before < (limit - free) / 8 { 3 } else { 1 };
        self.budget.collections.plan(wanted, times, self.abandoned.is_watching());
        self.budget.collections.awaits_closing = !self.abandoned.is_empty();
        free >= wanted.max(margin)
    }

    /// Called once abandoned generators have been closed.
    pub(in crate::interpreter) fn review_collections(&mut self) {
        if std::mem::take(&mut self.budget.collections.awaits_closing) {
            self.budget.collections.plan(0, 1, true);
        }
    }
}
