//! Scans number literals.

use super::{Scanner, word_length};
use crate::source::Span;
use crate::syntax::fault::{Fault, FaultKind};
use crate::syntax::token::TokenKind;

/// Python lets these touch a number, as in `1if x else 2`.
const KEYWORDS_AFTER_NUMBERS: [&str; 8] = ["and", "else", "for", "if", "in", "is", "not", "or"];

impl Scanner<'_> {
    pub(super) fn number(&mut self) -> Result<(), Fault> {
        let start = self.at;
        let (base, complete) = match self.rest() {
            [b'0', b'x' | b'X', ..] => ("hexadecimal", self.prefixed(16)),
            [b'0', b'o' | b'O', ..] => ("octal", self.prefixed(8)),
            [b'0', b'b' | b'B', ..] => ("binary", self.prefixed(2)),
            _ => {
                self.decimal();
                ("decimal", true)
            }
        };
        let touching = &self.text[self.at..self.at + word_length(&self.text[self.at..])];
        if !complete || !(touching.is_empty() || KEYWORDS_AFTER_NUMBERS.contains(&touching)) {
            return Err(FaultKind::Number { base }.at(Span::new(start, self.at + touching.len())));
        }
        let written = &self.text[start..self.at];
        let is_whole = written.bytes().all(|byte| byte.is_ascii_digit() || byte == b'_');
        if is_whole && written.starts_with('0') && !written.trim_matches(['0', '_']).is_empty() {
            return Err(FaultKind::LeadingZero.at(self.since(start)));
        }
        self.push(TokenKind::Number, start);
        Ok(())
    }

    /// Skips a prefix such as `0x` and its digits, and says whether there were any.
    fn prefixed(&mut self, radix: u32) -> bool {
        self.at += if self.peek(2) == Some(b'_') { 3 } else { 2 };
        self.digits(radix)
    }

    fn decimal(&mut self) {
        self.digits(10);
        if self.peek(0) == Some(b'.') {
            self.at += 1;
            self.digits(10);
        }
        self.at += match self.rest() {
            [b'e' | b'E', b'0'..=b'9', ..] => 1,
            [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] => 2,
            _ => 0,
        };
        self.digits(10);
        if matches!(self.peek(0), Some(b'j' | b'J')) {
            self.at += 1;
        }
    }

    /// Skips digits with single underscores between them, and says whether there were any.
    fn digits(&mut self, radix: u32) -> bool {
        let start = self.at;
        let is_digit = |byte: Option<u8>| byte.is_some_and(|byte| char::from(byte).is_digit(radix));
        while is_digit(self.peek(0)) || (self.at > start && self.peek(0) == Some(b'_') && is_digit(self.peek(1))) {
            self.at += 1;
        }
        self.at > start
    }
}
