//! The options that `optionflags` and `# doctest:` comments switch.

use crate::interpreter::prelude::*;

/// In the order of their bits.
const NAMES: [&str; 11] = [
    "DONT_ACCEPT_TRUE_FOR_1",
    "DONT_ACCEPT_BLANKLINE",
    "NORMALIZE_WHITESPACE",
    "ELLIPSIS",
    "SKIP",
    "IGNORE_EXCEPTION_DETAIL",
    "REPORT_UDIFF",
    "REPORT_CDIFF",
    "REPORT_NDIFF",
    "REPORT_ONLY_FIRST_FAILURE",
    "FAIL_FAST",
];

/// The first of `NAMES`, which are those that we support.
#[derive(Clone, Copy)]
pub(super) enum Flag {
    DontAcceptTrueFor1,
    DontAcceptBlankline,
    NormalizeWhitespace,
    Ellipsis,
    Skip,
    IgnoreExceptionDetail,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Flags(i64);

impl Flags {
    pub fn names() -> impl Iterator<Item = (&'static str, i64)> {
        NAMES.into_iter().enumerate().map(|(position, name)| (name, 1 << position))
    }

    pub fn from_bits(bits: i64) -> Self {
        Self(bits)
    }

    pub fn named(wanted: &str) -> Option<Self> {
        Self::names().find(|(name, _)| *name == wanted).map(|(_, bit)| Self(bit))
    }

    pub fn switched(self, flags: Self, is_on: bool) -> Self {
        Self(if is_on { self.0 | flags.0 } else { self.0 & !flags.0 })
    }

    pub fn has(self, flag: Flag) -> bool {
        self.0 & (1 << flag as u8) != 0
    }

    pub fn refuse_unsupported(self) -> Result<()> {
        match Self::names().skip(Flag::IgnoreExceptionDetail as usize + 1).find(|(_, bit)| self.0 & bit != 0) {
            Some((name, _)) => Err(unsupported(format!("The doctest option `{name}`"))),
            None => Ok(()),
        }
    }
}
