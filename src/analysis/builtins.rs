//! The names that every file starts with.

use std::sync::LazyLock;

use rustc_hash::FxHashSet;

use crate::interpreter::{Builtin, builtin_names};
use crate::lacking::{self, Lack};
use crate::library;

/// The functions that a beginner's misspelling is likely to mean.
const EVERYDAY: &str = "\
    print input range len int str float bool list dict set tuple abs min max sum round sorted reversed enumerate zip \
    type isinstance open any all map filter super exit quit";

const SET_BY_A_MODULE_OR_CLASS: &str = "__class__ __doc__ __file__ __module__ __path__ __qualname__";

static OURS: LazyLock<FxHashSet<&str>> = LazyLock::new(|| {
    builtin_names()
        .chain(library::BUILTINS.iter().map(Builtin::name))
        .chain(SET_BY_A_MODULE_OR_CLASS.split(' '))
        .collect()
});

/// Whether CPython has it.
pub(crate) fn exists(name: &str) -> bool {
    OURS.contains(name) || lacking::is_listed(lacking::BUILTINS, name)
}

pub(crate) fn lack(name: &str) -> Option<Lack> {
    Lack::builtin(name).filter(|_| !OURS.contains(name))
}

pub(crate) fn everyday() -> impl Iterator<Item = &'static str> {
    EVERYDAY.split(' ').chain(
        builtin_names().filter(|name| {
            ["Error", "Exception", "Interrupt", "Iteration", "Exit"].iter().any(|end| name.ends_with(end))
        }),
    )
}
