//! Gives a run its own piles of small blocks, so that it seldom needs the lock on the slabs. Programs make and drop
//! these by the million. docs/performance.md gives the gain over the system's allocator.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::ptr::{NonNull, null_mut};

use super::large::advised;
use super::slab::{Link, SIZES, Size, allow_slabs_for, with_shelf};

/// How many blocks of each size a run keeps, and in how many bytes. That is about 2 MiB in all, at most.
const MOST_KEPT: usize = 512;
const MOST_KEPT_BYTES: usize = 32 << 10;
/// How many blocks a pile takes from the slabs at a time. Each touches memory that a short run would not need.
const BATCH: usize = 24;
/// How many it gives back at a time. Taking the lock waits for all the stores before it.
const RETURNED: usize = MOST_KEPT / 4;

/// Unused blocks of one size.
struct Pile {
    top: Cell<Link>,
    /// 0 on a thread that is not in a run, which so keeps nothing.
    room: Cell<usize>,
}

thread_local! {
    static PILES: [Pile; SIZES] = const { [const { Pile { top: Cell::new(None), room: Cell::new(0) } }; SIZES] };
}

/// Small blocks from the slabs, and others from the system. It is private, so no other allocator's block can reach it.
pub(super) struct Sparing;

// SAFETY: a layout alone decides where its block comes from and goes back to, and its `Size` is at least as large and
// as aligned. The thread-locals are const-initialised and have no destructor, so touching them neither allocates nor
// unwinds.
unsafe impl GlobalAlloc for Sparing {
    #[inline(always)]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        match Size::of(layout) {
            Some(size) => pop(size).or_else(|| refill(size)).map_or(null_mut(), NonNull::as_ptr),
            None => unsafe { from_system(layout) },
        }
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        if Size::of(layout).is_none() {
            return unsafe { System.alloc_zeroed(layout) };
        }
        let block = unsafe { self.alloc(layout) };
        if !block.is_null() {
            unsafe { block.write_bytes(0, layout.size()) };
        }
        block
    }

    #[inline(always)]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe {
            let Some(size) = Size::of(layout) else { return System.dealloc(block, layout) };
            let block = NonNull::new_unchecked(block);
            if !push(size, block) {
                overflow(size, block);
            }
        }
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        let new_layout = unsafe { Layout::from_size_align_unchecked(new_size, layout.align()) };
        if Size::of(layout).is_none() && Size::of(new_layout).is_none() {
            return advised(unsafe { System.realloc(block, layout, new_size) }, new_size);
        }
        let moved = unsafe { self.alloc(new_layout) };
        if !moved.is_null() {
            unsafe {
                moved.copy_from_nonoverlapping(block, layout.size().min(new_size));
                self.dealloc(block, layout);
            }
        }
        moved
    }
}

/// # Safety
/// As for `GlobalAlloc::alloc`.
#[inline(never)]
unsafe fn from_system(layout: Layout) -> *mut u8 {
    advised(unsafe { System.alloc(layout) }, layout.size())
}

#[inline(always)]
fn pop(size: Size) -> Link {
    PILES.with(|piles| {
        let pile = &piles[size.0];
        let block = pile.top.get()?;
        // SAFETY: `push` wrote a link there, and nothing else has had the block since.
        pile.top.set(unsafe { block.cast::<Link>().read() });
        pile.room.set(pile.room.get() + 1);
        Some(block)
    })
}

/// Returns whether there was room.
///
/// # Safety
/// The block must be from the slabs of this size, and not be used again.
#[inline(always)]
unsafe fn push(size: Size, block: NonNull<u8>) -> bool {
    PILES.with(|piles| {
        let pile = &piles[size.0];
        let Some(room) = pile.room.get().checked_sub(1) else { return false };
        pile.room.set(room);
        // SAFETY: the block is ours now, and is large and aligned enough for a link.
        unsafe { block.cast::<Link>().write(pile.top.replace(Some(block))) };
        true
    })
}

/// A block, when the pile has none.
#[cold]
#[inline(never)]
fn refill(size: Size) -> Link {
    let is_in_run = PILES.with(|piles| piles[size.0].room.get() > 0);
    // SAFETY: the shelf is of this size, and an empty pile in a run has room for a batch.
    with_shelf(size, |shelf| unsafe {
        let (first, mut others) = (shelf.take(size), [None; BATCH - 1]);
        if is_in_run {
            others.fill_with(|| shelf.take(size));
            // Values that are made in turn then lie in order, and the processor reads ahead.
            others.into_iter().rev().flatten().for_each(|block| _ = push(size, block));
        }
        first
    })
}

/// Frees a block that the pile has no room for.
///
/// # Safety
/// As for `push`.
#[cold]
#[inline(never)]
unsafe fn overflow(size: Size, block: NonNull<u8>) {
    // SAFETY: by the contract of `push`. Outside a run the pile is empty.
    with_shelf(size, |shelf| unsafe {
        shelf.give_back(size, block);
        (1..RETURNED).map_while(|_| pop(size)).for_each(|block| shelf.give_back(size, block));
    });
}

/// While this lives, its thread keeps piles.
pub(super) struct Keeping(std::marker::PhantomData<*const ()>);

impl Keeping {
    pub fn start(limit: i64) -> Self {
        PILES.with(|piles| {
            for (pile, size) in piles.iter().zip((0..).map(Size)) {
                pile.room.set(MOST_KEPT.min(MOST_KEPT_BYTES / size.bytes()));
            }
        });
        allow_slabs_for(limit);
        Self(std::marker::PhantomData)
    }
}

impl Drop for Keeping {
    fn drop(&mut self) {
        for size in (0..SIZES).map(Size) {
            // SAFETY: by the contract of `push`.
            with_shelf(size, |shelf| {
                std::iter::from_fn(|| pop(size)).for_each(|block| unsafe { shelf.give_back(size, block) })
            });
            PILES.with(|piles| piles[size.0].room.set(0));
        }
    }
}
