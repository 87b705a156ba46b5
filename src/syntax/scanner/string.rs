//! Scans string literals, and the text between the fields of an f-string.

use super::{Open, Scanner};
use crate::source::Span;
use crate::syntax::fault::{Fault, FaultKind};
use crate::syntax::token::TokenKind;

/// How a string began.
#[derive(Clone, Copy)]
pub(super) struct Quotes {
    opening: Span,
    closing: &'static [u8],
    raw: bool,
    formatted: bool,
}

impl Quotes {
    fn is_triple(self) -> bool {
        self.closing.len() == 3
    }
}

pub(super) fn is_prefix(word: &str) -> bool {
    ["f", "r", "b", "u", "rf", "fr", "rb", "br"].iter().any(|prefix| prefix.eq_ignore_ascii_case(word))
}

impl Scanner<'_> {
    /// Scans from the opening quotes. The prefix, if any, began at `start`.
    pub(super) fn string(&mut self, start: usize) -> Result<(), Fault> {
        let prefix = &self.text[start..self.at];
        let closing: &[u8] = match self.rest() {
            [b'"', b'"', b'"', ..] => b"\"\"\"",
            [b'\'', b'\'', b'\'', ..] => b"'''",
            [b'"', ..] => b"\"",
            _ => b"'",
        };
        self.at += closing.len();
        let (raw, formatted) = (prefix.contains(['r', 'R']), prefix.contains(['f', 'F']));
        let quotes = Quotes { opening: self.since(start), closing, raw, formatted };
        if formatted {
            self.push(TokenKind::FStringStart, start);
            self.open.push(Open::FString(quotes));
            return Ok(());
        }
        while !self.rest().starts_with(closing) {
            self.skip_character(quotes).ok_or_else(|| self.unclosed(quotes))?;
        }
        self.at += closing.len();
        self.push(TokenKind::String, start);
        Ok(())
    }

    /// Scans up to the next field or the closing quotes.
    pub(super) fn fstring_text(&mut self, quotes: Quotes) -> Result<(), Fault> {
        self.text_until_brace(quotes).ok_or_else(|| self.unclosed(quotes))?;
        match self.rest() {
            [b'{', b'{', ..] | [b'}', b'}', ..] => _ = self.take(TokenKind::FStringText, 2),
            [b'{', ..] => self.open_bracket(|brace| Open::Field(brace, quotes))?,
            [b'}', ..] => return Err(FaultKind::LoneBrace.at(Span::new(self.at, self.at + 1))),
            _ => {
                self.take(TokenKind::FStringEnd, quotes.closing.len());
                self.open.pop();
            }
        }
        Ok(())
    }

    /// Scans a format spec up to a nested field or its closing brace.
    pub(super) fn spec_text(&mut self, brace: Span, quotes: Quotes) -> Result<(), Fault> {
        match self.text_until_brace(quotes).and(self.peek(0)) {
            Some(b'{') => self.open_bracket(|brace| Open::Field(brace, quotes)),
            Some(b'}') => self.close_bracket(b'}'),
            None if self.rest().trim_ascii_start().starts_with(b"}") => Err(FaultKind::BrokenSpec.at(brace)),
            _ => Err(FaultKind::UnclosedField.at(brace)),
        }
    }

    /// Stops at a brace or the closing quotes, and gives `None` if neither comes.
    fn text_until_brace(&mut self, quotes: Quotes) -> Option<()> {
        let mut start = self.at;
        while !matches!(self.peek(0), Some(b'{' | b'}')) && !self.rest().starts_with(quotes.closing) {
            if !quotes.raw && self.rest().starts_with(b"\\N{") {
                // The braces of `\N{NAME}` are no field. They go into no token, which hides them from the grammar.
                self.at += 2;
                self.push(TokenKind::FStringText, start);
                self.at += self.rest().iter().take_while(|byte| !b"}\"'\n".contains(byte)).count();
                self.at += usize::from(self.peek(0) == Some(b'}'));
                start = self.at;
            } else {
                self.skip_character(quotes)?;
            }
        }
        if self.at > start {
            self.push(TokenKind::FStringText, start);
        }
        Some(())
    }

    /// Steps over one byte or escape, and gives `None` where the string should have ended.
    fn skip_character(&mut self, quotes: Quotes) -> Option<()> {
        self.at += match self.rest() {
            [] => return None,
            [b'\n', ..] if !quotes.is_triple() => return None,
            [b'\\', b'{' | b'}', ..] => 1,
            [b'\\', _, ..] => 2,
            _ => 1,
        };
        Some(())
    }

    fn unclosed(&self, quotes: Quotes) -> Fault {
        // In `f"{x"`, the quote that was meant to end the f-string starts a new string inside the field.
        if let Some(Open::Field(brace, outer)) = self.open.last()
            && outer.closing == quotes.closing
        {
            return FaultKind::UnclosedField.at(*brace);
        }
        let (triple, formatted) = (quotes.is_triple(), quotes.formatted);
        FaultKind::UnclosedString { triple, formatted, end: self.at as u32 }.at(quotes.opening)
    }
}
