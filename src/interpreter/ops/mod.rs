//! What operators and statements do to any value. These are the general paths; the fast ones are in `tree`.

pub(super) mod arithmetic;
pub(super) mod attribute;
pub(crate) mod attribute_cache;
mod bind;
mod call;
mod classes;
mod compare;
pub(crate) mod compare_plainly;
pub(super) mod construct;
pub(super) mod convert;
pub(crate) mod float;
pub(crate) mod hash;
pub(super) mod identity;
pub(crate) mod int;
pub(crate) mod item;
mod iterable;
pub(crate) mod iterate;
pub(super) mod metaclass;
mod raise;
mod repr;
pub(super) mod reuse;
mod sequence;
pub(crate) mod slice;
mod sort;
mod spread;
mod subclass;
mod suggest;
