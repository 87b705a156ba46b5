//! `collections`.

mod counter;
pub(super) mod default_dict;
pub(super) mod deque;
pub(super) mod named_tuple;
mod ordered;

use crate::interpreter::prelude::*;

pub(super) static MODULE: NativeModule = NativeModule {
    name: "collections",
    functions: &[named_tuple::FUNCTIONS],
    classes: &[&counter::COUNTER, &default_dict::DEFAULT_DICT, &deque::DEQUE, &ordered::METHODS],
    lacks: "ChainMap UserDict UserList UserString abc",
    python: include_str!("ordered.py"),
    defers_python: true,
    ..NativeModule::EMPTY
};
