//! The Python modules that we provide, one Rust module each.

use crate::interpreter::{Builtin, NativeModule};

static MODULES: &[&NativeModule] = &[];

/// The built-in functions that live in a module.
pub(crate) const BUILTINS: &[Builtin] = &[];

/// `sys.argv`.
#[derive(Default)]
pub(crate) struct ProgramArguments(pub Vec<String>);

/// What `random` is seeded with before the program starts.
#[derive(Default)]
pub(crate) struct Seed(pub i128);

pub(crate) fn find(dotted_name: &str) -> Option<&'static NativeModule> {
    MODULES.iter().copied().find(|module| module.name == dotted_name)
}
