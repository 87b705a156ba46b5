//! `collections`.

mod counter;
pub(super) mod default_dict;
pub(super) mod deque;
pub(super) mod named_tuple;

use crate::interpreter::ops::iterate::DictPart;
use crate::interpreter::prelude::*;
use crate::interpreter::types::dict_view;

pub(super) static MODULE: NativeModule = NativeModule {
    name: "collections",
    functions: &[named_tuple::FUNCTIONS, ORDERED_VIEWS],
    classes: &[&counter::COUNTER, &default_dict::DEFAULT_DICT, &deque::DEQUE],
    lacks: "ChainMap UserDict UserList UserString abc",
    python: include_str!("ordered.py"),
    defers_python: true,
    ..NativeModule::EMPTY
};

const ORDERED_VIEWS: &[Builtin] = &[
    builtin("_keys(self, /)", |vm, args| dict_view::ordered(vm, args, DictPart::Keys)),
    builtin("_values(self, /)", |vm, args| dict_view::ordered(vm, args, DictPart::Values)),
    builtin("_items(self, /)", |vm, args| dict_view::ordered(vm, args, DictPart::Items)),
];
