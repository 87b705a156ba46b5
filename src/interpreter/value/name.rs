//! The names of members and fields, each kept once for a run, so that finding one compares numbers.

use std::cell::RefCell;

use compact_str::CompactString;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::{Holder, Visitor};

thread_local! {
    static TEXTS: RefCell<IndexSet<CompactString, FxBuildHasher>> =
        const { RefCell::new(IndexSet::with_hasher(FxBuildHasher)) };
}

#[derive(Clone, Copy, Eq, Hash, PartialEq)]
pub(crate) struct Name(u32);

impl Name {
    pub fn new(text: &str) -> Self {
        Self(TEXTS.with_borrow_mut(|texts| texts.insert_full(text.into()).0) as u32)
    }

    /// `None` if no member or field has had this name.
    #[inline]
    pub fn known(text: &str) -> Option<Self> {
        TEXTS.with_borrow(|texts| texts.get_index_of(text)).map(|position| Self(position as u32))
    }

    pub fn text(self) -> CompactString {
        TEXTS.with_borrow(|texts| texts[self.0 as usize].clone())
    }

    pub(super) fn forget_all() {
        drop(TEXTS.take());
    }
}

impl Holder for Name {
    fn visit(&self, visitor: &mut dyn Visitor) {
        self.0.visit(visitor);
    }
}
