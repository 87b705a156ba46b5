//! The flags of a pattern, and reading those that are written inside it.

use super::reader::{Read, Reader, Token};

pub(super) type Flags = i64;

pub(super) const IGNORECASE: Flags = 2;
pub(super) const LOCALE: Flags = 4;
pub(super) const MULTILINE: Flags = 8;
pub(super) const DOTALL: Flags = 16;
pub(super) const UNICODE: Flags = 32;
pub(super) const VERBOSE: Flags = 64;
pub(super) const ASCII: Flags = 256;
/// Only one of these can be on.
pub(super) const ALPHABETS: Flags = ASCII | LOCALE | UNICODE;

pub(super) const ALL: [(Flags, char, &str); 7] = [
    (IGNORECASE, 'i', "IGNORECASE"),
    (LOCALE, 'L', "LOCALE"),
    (MULTILINE, 'm', "MULTILINE"),
    (DOTALL, 's', "DOTALL"),
    (UNICODE, 'u', "UNICODE"),
    (VERBOSE, 'x', "VERBOSE"),
    (ASCII, 'a', "ASCII"),
];

pub(super) fn of_letter(token: Token) -> Option<Flags> {
    ALL.iter().find(|(_, letter, _)| token == Token::Plain(*letter)).map(|(flag, ..)| *flag)
}

pub(super) enum Inline {
    /// `(?i)`
    Global(Flags),
    /// `(?i-s:`
    Scoped { on: Flags, off: Flags },
}

impl Reader {
    /// Reads on from `first`, which follows `(?` and is a flag or `-`.
    pub(super) fn inline_flags(&mut self, first: Token, is_bytes: bool) -> Read<Inline> {
        let (mut on, mut off, mut token) = (0, 0, first);
        while let Some(flag) = of_letter(token) {
            on |= flag;
            match flag {
                LOCALE if !is_bytes => self.bad_flags("cannot use 'L' flag with a str pattern", self.at)?,
                UNICODE if is_bytes => self.bad_flags("cannot use 'u' flag with a bytes pattern", self.at)?,
                _ if (on & ALPHABETS).count_ones() > 1 => {
                    self.bad_flags("flags 'a', 'u' and 'L' are incompatible", self.at)?;
                }
                _ => token = self.flag_or(")-:", "missing -, : or )")?,
            }
        }
        if token == Token::Plain(')') {
            return Ok(Inline::Global(on));
        } else if token == Token::Plain('-') {
            token = self.flag_or("", "missing flag")?;
        }
        while let Some(flag) = of_letter(token) {
            if flag & ALPHABETS != 0 {
                self.bad_flags("cannot turn off flags 'a', 'u' and 'L'", self.at)?;
            }
            off |= flag;
            token = self.flag_or(":", "missing :")?;
        }
        if on & off != 0 {
            self.bad_flags("flag turned on and off", self.at - 1)?;
        }
        Ok(Inline::Scoped { on, off })
    }

    fn bad_flags(&self, complaint: &str, position: usize) -> Read<()> {
        self.mistake(format!("bad inline flags: {complaint}"), position)
    }

    fn flag_or(&mut self, signs: &str, missing: &str) -> Read<Token> {
        let start = self.at;
        match self.required(missing)? {
            token if of_letter(token).is_some() => Ok(token),
            Token::Plain(sign) if signs.contains(sign) => Ok(Token::Plain(sign)),
            Token::Plain(letter) if letter.is_alphabetic() => self.mistake("unknown flag", start),
            _ => self.mistake(missing, start),
        }
    }
}
