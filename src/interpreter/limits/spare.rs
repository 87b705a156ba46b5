//! Keeps the small blocks that a run frees, for its next values. Programs make and drop these by the million, and
//! this is several times quicker than the system's allocator. docs/performance.md gives the gain.
#![allow(unsafe_code)]

use std::alloc::Layout;
use std::cell::Cell;
use std::ptr::NonNull;

/// Blocks come in multiples of this size, which is also their alignment.
const GRAIN: usize = 8;
const SIZES: usize = 32;
/// How many blocks of each size a run keeps. That is at most 4 MiB in all.
const MOST_KEPT: usize = 1000;

type Link = Option<NonNull<u8>>;

/// Unused blocks of one size. Each starts with the link to the next.
struct Pile {
    top: Cell<Link>,
    /// 0 on a thread that is not in a run, which so keeps nothing.
    room: Cell<usize>,
}

thread_local! {
    static PILES: [Pile; SIZES] = const { [const { Pile { top: Cell::new(None), room: Cell::new(0) } }; SIZES] };
}

/// One of the sizes that are kept.
#[derive(Clone, Copy)]
pub(super) struct Size(usize);

impl Size {
    #[inline(always)]
    pub fn of(layout: Layout) -> Option<Self> {
        let index = layout.size().wrapping_sub(1) / GRAIN;
        (index < SIZES && layout.align() <= GRAIN).then_some(Self(index))
    }

    /// What every block of this size is allocated and freed with, on any thread.
    #[inline(always)]
    pub fn layout(self) -> Layout {
        // SAFETY: the alignment is a power of two, and the size is small.
        unsafe { Layout::from_size_align_unchecked((self.0 + 1) * GRAIN, GRAIN) }
    }

    #[inline(always)]
    pub fn take(self) -> Link {
        PILES.with(|piles| {
            let pile = &piles[self.0];
            let block = pile.top.get()?;
            // SAFETY: `keep` wrote a link there, and nothing else has had the block since.
            pile.top.set(unsafe { block.cast::<Link>().read() });
            pile.room.set(pile.room.get() + 1);
            Some(block)
        })
    }

    /// Returns whether there was room.
    ///
    /// # Safety
    /// The block must be from the global allocator, have this size's `layout`, and not be used again.
    #[inline(always)]
    pub unsafe fn keep(self, block: *mut u8) -> bool {
        PILES.with(|piles| {
            let pile = &piles[self.0];
            let Some(room) = pile.room.get().checked_sub(1) else { return false };
            pile.room.set(room);
            // SAFETY: the block is ours now, and is large and aligned enough for a pointer.
            unsafe { block.cast::<Link>().write(pile.top.replace(NonNull::new(block))) };
            true
        })
    }
}

/// While this lives, its thread keeps spare blocks.
pub(super) struct Keeping(std::marker::PhantomData<*const ()>);

impl Keeping {
    pub fn start() -> Self {
        PILES.with(|piles| piles.iter().for_each(|pile| pile.room.set(MOST_KEPT)));
        Self(std::marker::PhantomData)
    }
}

impl Drop for Keeping {
    fn drop(&mut self) {
        for size in (0..SIZES).map(Size) {
            let leave_no_room = || PILES.with(|piles| piles[size.0].room.set(0));
            while let Some(block) = size.take() {
                leave_no_room();
                // SAFETY: by the contract of `keep`.
                unsafe { std::alloc::dealloc(block.as_ptr(), size.layout()) };
            }
            leave_no_room();
        }
    }
}
