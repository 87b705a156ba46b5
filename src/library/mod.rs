//! The Python modules that we provide, one Rust module each. Some have a part in Python beside it.

mod ast;
mod bisect;
mod capture;
pub(crate) mod cause;
mod collections;
mod contextlib;
mod copy;
mod csv;
mod datetime;
pub(crate) mod doctest;
mod functools;
mod future;
mod heapq;
mod in_python;
mod io;
mod itertools;
mod json;
mod math;
mod operator;
mod random;
mod re;
mod reflection;
mod script;
mod string;
mod sys;
mod time;
mod traceback;
mod typing;
pub(crate) mod unittest;
pub(crate) mod unittest_runner;

pub(crate) mod neighborhood;

use crate::interpreter::{Builtin, NativeModule};

/// A file of the project cannot take the place of these.
pub(crate) const ALWAYS_OURS: [&str; 3] = ["neighborhood", "unittest", "unittest_runner"];

/// CPython looks for no file of these names.
pub(crate) const BUILT_INTO_PYTHON: [&str; 4] = ["itertools", "math", "sys", "time"];

static MODULES: &[&NativeModule] = &[
    &neighborhood::MODULE,
    &neighborhood::PAINTER_MODULE,
    &neighborhood::SUPPORT,
    &neighborhood::EXCEPTION_MODULE,
    &neighborhood::KEY_MODULE,
    &ast::MODULE,
    &bisect::MODULE,
    &collections::MODULE,
    &contextlib::MODULE,
    &copy::MODULE,
    &csv::MODULE,
    &datetime::MODULE,
    &doctest::MODULE,
    &functools::MODULE,
    &future::MODULE,
    &in_python::ABC,
    &in_python::COLLECTIONS_ABC,
    &in_python::DATACLASSES,
    &in_python::ENUM,
    &in_python::STATISTICS,
    &heapq::MODULE,
    &io::MODULE,
    &itertools::MODULE,
    &json::MODULE,
    &json::DECODER,
    &math::MODULE,
    &operator::MODULE,
    &random::MODULE,
    &re::MODULE,
    &string::MODULE,
    &sys::MODULE,
    &time::MODULE,
    &typing::MODULE,
    &unittest::MODULE,
    &unittest::mock::MODULE,
    &unittest::mock::MOCKS,
    &unittest_runner::MODULE,
    &unittest_runner::PROTOCOL_MODULE,
];

/// The built-in functions that live in a module.
pub(crate) const BUILTINS: &[Builtin] = io::BUILTINS;

/// The dotted names of our modules.
pub(crate) fn names() -> impl Iterator<Item = &'static str> {
    MODULES.iter().map(|module| module.name)
}

pub(crate) fn find(dotted_name: &str) -> Option<&'static NativeModule> {
    MODULES.iter().copied().find(|module| module.name == dotted_name)
}
