//! The `mode` argument of `open`.

use crate::interpreter::prelude::*;

#[derive(Clone, Copy, Eq, PartialEq)]
pub(super) enum Purpose {
    Read,
    Write,
    Append,
    Create,
}

#[derive(Clone, Copy)]
pub(super) struct Mode {
    pub purpose: Purpose,
    pub is_binary: bool,
    /// There is a `+`.
    updates: bool,
}

const PURPOSES: [(char, Purpose); 4] =
    [('r', Purpose::Read), ('w', Purpose::Write), ('a', Purpose::Append), ('x', Purpose::Create)];

impl Mode {
    pub fn parse(text: &str) -> Result<Self> {
        if !text.char_indices().all(|(at, letter)| "rwaxbt+".contains(letter) && !text[..at].contains(letter)) {
            return Err(value_error(format!("invalid mode: '{text}'")));
        }
        if text.contains('b') && text.contains('t') {
            return Err(value_error("can't have text and binary mode at once"));
        }
        let mut purposes = PURPOSES.iter().filter(|(letter, _)| text.contains(*letter));
        match (purposes.next(), purposes.next()) {
            (Some(&(_, purpose)), None) => {
                Ok(Self { purpose, is_binary: text.contains('b'), updates: text.contains('+') })
            }
            (Some(_), Some(_)) => Err(value_error("must have exactly one of create/read/write/append mode")),
            (None, _) => {
                Err(value_error("Must have exactly one of create/read/write/append mode and at most one plus"))
            }
        }
    }

    pub fn reads(self) -> bool {
        self.updates || self.purpose == Purpose::Read
    }

    pub fn writes(self) -> bool {
        self.updates || self.purpose != Purpose::Read
    }

    /// What a binary file reports, however its mode was spelt.
    pub fn binary_spelling(self) -> String {
        let letter = match self.purpose {
            Purpose::Create => 'x',
            Purpose::Append => 'a',
            _ if self.reads() => 'r',
            _ => 'w',
        };
        format!("{letter}b{}", if self.updates { "+" } else { "" })
    }
}
