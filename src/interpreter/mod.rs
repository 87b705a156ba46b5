//! Runs Python. It knows no painter, file system or terminal: a `Host` gives it modules, files and streams.
//!
//! `tree` evaluates a program, `ops` is what operators and statements do to any value, `types` and `builtins` are
//! what programs call by name, and `value` is how it is all stored.

mod builtins;
mod error;
pub(crate) mod format;
mod hint;
mod host;
mod import;
mod lending;
mod library_module;
mod limits;
pub(crate) mod ops;
mod rights;
mod script;
mod size;
mod streams;
mod tree;
pub(crate) mod types;
mod value;
mod vm;
mod withheld;

pub(crate) use builtins::names as builtin_names;
pub(crate) use limits::Limit;
pub use limits::Limits;
pub(crate) use prelude::*;

/// What nearly every built-in and library module needs.
pub(crate) mod prelude {
    pub(crate) use super::builtins::patched::PATCHABLE_BUILTINS;
    pub(crate) use super::error::*;
    pub(crate) use super::hint::rarer_path;
    pub(crate) use super::host::*;
    pub(crate) use super::limits::Alarm;
    pub(crate) use super::ops::iterate::Iter;
    pub(crate) use super::script::Globals;
    pub(crate) use super::size::*;
    pub(crate) use super::streams::HostStream;
    pub(crate) use super::types::exception;
    pub(crate) use super::value::*;
    pub(crate) use super::vm::Vm;
}
