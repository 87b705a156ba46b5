//! Splits text into tokens, pairing up brackets and quotes on the way.

mod number;
mod string;

use super::fault::{Excess, Fault, FaultKind};
use super::token::{KEYWORDS, Token, TokenKind};
use crate::source::Span;
use string::Quotes;

/// The tokens of `text`, up to its first fault.
pub(super) fn scan(text: &str) -> (Vec<Token>, Option<Fault>) {
    let at = if text.starts_with('\u{feff}') { '\u{feff}'.len_utf8() } else { 0 };
    let mut scanner = Scanner { text, at, tokens: Vec::new(), open: Vec::new(), brackets: 0 };
    let fault = scanner.run().err();
    (scanner.tokens, fault)
}

struct Scanner<'a> {
    text: &'a str,
    at: usize,
    tokens: Vec<Token>,
    open: Vec<Open>,
    brackets: usize,
}

/// Something that waits to be closed, with the span that opened it.
#[derive(Clone, Copy)]
enum Open {
    Bracket(Span),
    FString(Quotes),
    /// The expression of an f-string's `{field}`.
    Field(Span, Quotes),
    /// The part of a field after its colon.
    Spec(Span, Quotes),
}

impl Scanner<'_> {
    fn run(&mut self) -> Result<(), Fault> {
        if self.text.len() > Excess::Bytes.limit() {
            return Err(FaultKind::Excess(Excess::Bytes).at(Span::default()));
        }
        if let Some(at) = self.text.find('\0') {
            return Err(FaultKind::Character('\0').at(Span::new(at, at + 1)));
        }
        loop {
            if self.tokens.len() > Excess::Tokens.limit() {
                return Err(FaultKind::Excess(Excess::Tokens).at(self.since(self.at)));
            }
            match (self.open.last().copied(), self.peek(0)) {
                (Some(Open::FString(quotes)), _) => self.fstring_text(quotes)?,
                (Some(Open::Spec(brace, quotes)), _) => self.spec_text(brace, quotes)?,
                (_, Some(byte)) => self.code(byte)?,
                (Some(Open::Bracket(opener)), None) => return Err(FaultKind::UnclosedBracket.at(opener)),
                (Some(Open::Field(brace, _)), None) => return Err(FaultKind::UnclosedField.at(brace)),
                (None, None) => {
                    self.end_line();
                    return Ok(());
                }
            }
        }
    }

    fn code(&mut self, byte: u8) -> Result<(), Fault> {
        match byte {
            b' ' | b'\t' | b'\x0c' => self.at += 1,
            b'\n' => {
                self.end_line();
                self.at += 1;
            }
            b'#' => self.at += self.rest().iter().position(|&byte| byte == b'\n').unwrap_or(self.rest().len()),
            b'\\' => self.continuation()?,
            b'0'..=b'9' => self.number()?,
            b'.' if self.peek(1).is_some_and(|next| next.is_ascii_digit()) => self.number()?,
            b'"' | b'\'' => self.string(self.at)?,
            b'(' | b'[' | b'{' => self.open_bracket(Open::Bracket)?,
            b')' | b']' | b'}' => self.close_bracket(byte)?,
            _ if byte.is_ascii_punctuation() && byte != b'_' => self.symbol(byte),
            _ => self.word()?,
        }
        Ok(())
    }

    fn end_line(&mut self) {
        if self.open.is_empty() && self.tokens.last().is_some_and(|token| token.kind != TokenKind::Newline) {
            self.tokens.push(Token { kind: TokenKind::Newline, span: Span::new(self.at, self.at + 1) });
        }
    }

    fn continuation(&mut self) -> Result<(), Fault> {
        let span = Span::new(self.at, self.at + 1);
        match self.rest() {
            b"\\" | b"\\\n" if self.open.is_empty() => return Err(FaultKind::ContinuedEnd.at(span)),
            [_, b'\n', ..] => self.at += 2,
            _ => return Err(FaultKind::Continuation.at(span)),
        }
        Ok(())
    }

    fn word(&mut self) -> Result<(), Fault> {
        let start = self.at;
        let rest = &self.text[start..];
        if let Some(first) = rest.chars().next().filter(|&first| first != '_' && !unicode_ident::is_xid_start(first)) {
            return Err(FaultKind::Character(first).at(Span::new(start, start + first.len_utf8())));
        }
        let word = &rest[..word_length(rest)];
        self.at += word.len();
        if matches!(self.peek(0), Some(b'"' | b'\'')) && string::is_prefix(word) {
            return self.string(start);
        }
        if word == "lambda" && matches!(self.open.last(), Some(Open::Field(..))) {
            return Err(FaultKind::LambdaInField.at(self.since(start)));
        }
        self.push(if KEYWORDS.contains(&word) { TokenKind::Keyword } else { TokenKind::Name }, start);
        Ok(())
    }

    fn symbol(&mut self, byte: u8) {
        if let (b':', Some(open)) = (byte, self.open.last_mut())
            && let Open::Field(brace, quotes) = *open
        {
            *open = Open::Spec(brace, quotes);
            self.take(TokenKind::Symbol, 1);
            return;
        }
        let length = match self.rest() {
            [b'*' | b'/' | b'<' | b'>', second, b'=', ..] if *second == byte => 3,
            [b'.', b'.', b'.', ..] => 3,
            [b'*' | b'/' | b'<' | b'>', second, ..] if *second == byte => 2,
            [b'-', b'>', ..] => 2,
            [_, b'=', ..] if b"+-*/%@&|^<>=!:".contains(&byte) => 2,
            _ => 1,
        };
        self.take(TokenKind::Symbol, length);
    }

    fn open_bracket(&mut self, open: impl FnOnce(Span) -> Open) -> Result<(), Fault> {
        let span = self.take(TokenKind::Open, 1);
        self.open.push(open(span));
        self.brackets += 1;
        if self.brackets > Excess::Brackets.limit() {
            return Err(FaultKind::Excess(Excess::Brackets).at(span));
        }
        Ok(())
    }

    fn close_bracket(&mut self, closer: u8) -> Result<(), Fault> {
        let span = Span::new(self.at, self.at + 1);
        let Some(Open::Bracket(opener) | Open::Field(opener, _) | Open::Spec(opener, _)) = self.open.pop() else {
            return Err(FaultKind::UnopenedBracket.at(span));
        };
        if !matches!(&[self.text.as_bytes()[opener.start as usize], closer], b"()" | b"[]" | b"{}") {
            return Err(FaultKind::WrongBracket { opener }.at(span));
        }
        self.brackets -= 1;
        self.take(TokenKind::Close, 1);
        Ok(())
    }

    fn rest(&self) -> &[u8] {
        &self.text.as_bytes()[self.at..]
    }

    fn peek(&self, ahead: usize) -> Option<u8> {
        self.rest().get(ahead).copied()
    }

    fn since(&self, start: usize) -> Span {
        Span::new(start, self.at)
    }

    fn push(&mut self, kind: TokenKind, start: usize) {
        self.tokens.push(Token { kind, span: self.since(start) });
    }

    /// Makes a token of the next `length` bytes.
    fn take(&mut self, kind: TokenKind, length: usize) -> Span {
        self.at += length;
        self.push(kind, self.at - length);
        self.since(self.at - length)
    }
}

/// The bytes at the start of `text` that could be part of a name.
fn word_length(text: &str) -> usize {
    text.find(|character| !unicode_ident::is_xid_continue(character)).unwrap_or(text.len())
}
