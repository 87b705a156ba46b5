//! What the scanner and the layout pass can find wrong. `mistakes` puts these into words.

use crate::source::Span;

#[derive(Clone, Copy, Debug)]
pub(super) struct Fault {
    pub kind: FaultKind,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(super) enum FaultKind {
    Character(char),
    /// Something follows a `\` on its line.
    Continuation,
    /// The file ends after a `\`.
    ContinuedEnd,
    Number {
        base: &'static str,
    },
    LeadingZero,
    /// The span is the opening quotes, and `end` is where the search for their partner stopped.
    UnclosedString {
        triple: bool,
        formatted: bool,
        end: u32,
    },
    UnclosedField,
    /// A line break just before the `}` of a format spec, which only Python 3.12 allows.
    BrokenSpec,
    LoneBrace,
    LambdaInField,
    UnclosedBracket,
    UnopenedBracket,
    WrongBracket {
        opener: Span,
    },
    /// `above` is the indentation of the line that this one was compared with.
    MixedTabs {
        above: Span,
    },
    UnevenDedent {
        outer: Span,
        inner: Span,
    },
    Excess(Excess),
}

/// A limit that keeps the parser's time, memory and stack in bounds.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(super) enum Excess {
    Bytes,
    Tokens,
    Brackets,
    Blocks,
    Operators,
}

impl Excess {
    pub const fn limit(self) -> usize {
        match self {
            Self::Bytes => 16 << 20,
            Self::Tokens => 3_000_000,
            Self::Brackets => 200,
            Self::Blocks => 99,
            Self::Operators => 3000,
        }
    }
}

impl FaultKind {
    pub fn at(self, span: Span) -> Fault {
        Fault { kind: self, span }
    }
}
