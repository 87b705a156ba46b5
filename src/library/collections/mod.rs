//! `collections`.

mod counter;
pub(super) mod default_dict;
pub(super) mod deque;
pub(super) mod named_tuple;

use crate::interpreter::prelude::*;

pub(super) static MODULE: NativeModule = NativeModule {
    name: "collections",
    functions: &[named_tuple::FUNCTIONS],
    classes: &[&counter::COUNTER, &default_dict::DEFAULT_DICT, &deque::DEQUE],
    lacks: "ChainMap OrderedDict UserDict UserList UserString abc",
    ..NativeModule::EMPTY
};
