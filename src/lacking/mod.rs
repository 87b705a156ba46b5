//! What Python Lab has and we lack, and the way round each piece. Both `check` and a run read these tables.
//!
//! The members that one of our own modules or types lacks are listed beside those that it has, as its `lacks`.

mod modules;
mod names;
mod syntax;

pub(crate) use modules::{impossible_module, is_in_python_lab, is_package, replaced_by_star};
pub(crate) use names::BUILTINS;
pub(crate) use syntax::LeftOut;

use crate::source::{Diagnostic, Location};

const ANOTHER_WAY: &str = "This is not a mistake in the program. Do it another way, or run the program in Python Lab.";

/// One thing that we lack.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Lack {
    pub message: String,
    pub way_round: &'static str,
}

impl Lack {
    /// `feature` starts a sentence, and is singular: "`str.isspace`", "Subclassing `bytes`".
    pub fn of(feature: impl std::fmt::Display) -> Self {
        Self { message: format!("{feature} is not supported."), way_round: ANOTHER_WAY }
    }

    pub fn way_round(self, way_round: &'static str) -> Self {
        Self { way_round, ..self }
    }

    pub fn at(self, location: Location) -> Diagnostic {
        Diagnostic::error("unsupported", self.message).label(location, "").help(self.way_round)
    }
}

/// Whether `name` is in a list whose words have spaces between them.
pub(crate) fn is_listed(list: &str, name: &str) -> bool {
    list.contains(name) && list.split_ascii_whitespace().any(|listed| listed == name)
}
