//! Reads a pattern or a template piece by piece, and places mistakes as Python does.

use crate::interpreter::format::quote_str;
use crate::interpreter::prelude::*;
use crate::interpreter::types::str::unicode::is_identifier;

pub(super) enum Fault {
    /// A `re.error`, with its position.
    Mistake(String, Option<usize>),
    Other(Error),
}

pub(super) type Read<T> = std::result::Result<T, Fault>;

#[derive(Clone, Copy, Eq, PartialEq)]
pub(super) enum Token {
    Plain(char),
    /// What follows a backslash.
    Escaped(char),
}

impl std::fmt::Display for Token {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Plain(character) => write!(out, "{character}"),
            Self::Escaped(character) => write!(out, "\\{character}"),
        }
    }
}

pub(super) struct Reader {
    characters: Vec<char>,
    pub at: usize,
}

impl Reader {
    pub fn new(text: &str) -> Self {
        Self { characters: text.chars().collect(), at: 0 }
    }

    pub fn mistake<T>(&self, message: impl Into<String>, position: usize) -> Read<T> {
        Err(Fault::Mistake(message.into(), Some(position)))
    }

    pub fn since(&self, start: usize) -> String {
        self.characters[start..self.at].iter().collect()
    }

    pub fn bad_escape<T>(&self, start: usize) -> Read<T> {
        self.mistake(format!("bad escape {}", self.since(start)), start)
    }

    pub fn peek(&self) -> Read<Option<Token>> {
        Ok(match self.characters[self.at..] {
            [] => None,
            ['\\'] => return self.mistake("bad escape (end of pattern)", self.at),
            ['\\', escaped, ..] => Some(Token::Escaped(escaped)),
            [plain, ..] => Some(Token::Plain(plain)),
        })
    }

    pub fn next(&mut self) -> Read<Option<Token>> {
        let token = self.peek()?;
        self.at += token.map_or(0, |token| if let Token::Escaped(_) = token { 2 } else { 1 });
        // Python reads one ahead, so a backslash at the end is found before a mistake just in front of it.
        self.peek().map(|_| token)
    }

    pub fn required(&mut self, otherwise: &str) -> Read<Token> {
        self.next()?.map_or_else(|| self.mistake(otherwise, self.at), Ok)
    }

    pub fn accept(&mut self, wanted: char) -> Read<bool> {
        Ok(self.peek()? == Some(Token::Plain(wanted)) && self.next()?.is_some())
    }

    pub fn digits(&mut self, radix: u32, most: usize) -> Read<String> {
        let start = self.at;
        while self.at - start < most && matches!(self.peek()?, Some(Token::Plain(digit)) if digit.is_digit(radix)) {
            self.next()?;
        }
        Ok(self.since(start))
    }

    /// The text up to `closer`, which should name or number a group.
    pub fn label(&mut self, closer: char) -> Read<String> {
        let start = self.at;
        while self.peek()?.is_some_and(|token| token != Token::Plain(closer)) {
            self.next()?;
        }
        let label = self.since(start);
        match self.accept(closer)? {
            _ if label.is_empty() => self.mistake("missing group name", start),
            false => self.mistake(format!("missing {closer}, unterminated name"), start),
            true => Ok(label),
        }
    }

    pub fn require_name(&self, label: &str, start: usize) -> Read<()> {
        if is_identifier(label) {
            return Ok(());
        }
        self.mistake(format!("bad character in group name {}", quote_str(label)), start)
    }

    /// Finishes an octal escape whose backslash is at `start`.
    pub fn octal(&mut self, start: usize) -> Read<char> {
        self.digits(8, start + 4 - self.at)?;
        let outside =
            |_| self.mistake(format!("octal escape value {} outside of range 0-0o377", self.since(start)), start);
        u8::from_str_radix(&self.since(start + 1), 8).map(char::from).or_else(outside)
    }

    /// After a backslash and a digit: the number of a group, or `None` if this is an octal escape.
    pub fn group_number(&mut self, start: usize) -> Read<Option<usize>> {
        if matches!(self.characters[start + 1..], ['0', ..] | ['1'..='7', '0'..='7', '0'..='7', ..]) {
            return Ok(None);
        }
        self.digits(10, 1)?;
        Ok(self.since(start + 1).parse().ok())
    }
}

/// What a backslash and `letter` stand for in a string literal.
pub(super) fn control(letter: char) -> Option<char> {
    "abfnrtv\\".find(letter).map(|at| char::from(b"\x07\x08\x0c\n\r\t\x0b\\"[at]))
}
