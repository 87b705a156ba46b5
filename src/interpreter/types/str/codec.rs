//! Converting between `str` and `bytes`: UTF-8, ASCII and Latin-1.

use std::borrow::Cow;

use crate::interpreter::format::write_escape;
use crate::interpreter::prelude::*;

#[derive(Clone, Copy, Eq, PartialEq)]
enum Encoding {
    Utf8,
    Ascii,
    Latin1,
}

/// What becomes of text that the encoding cannot express.
#[derive(Clone, Copy, Eq, PartialEq)]
enum Handler {
    Strict,
    Ignore,
    Replace,
    Backslash,
}

#[derive(Clone, Copy)]
pub(crate) struct Codec {
    encoding: Encoding,
    handler: Handler,
}

/// The most that a byte grows by when it is escaped.
const WIDEST_ESCAPE: usize = 4;

impl Codec {
    #[inline(always)]
    pub fn new(encoding: Option<&str>, errors: Option<&str>) -> Result<Self> {
        match (encoding, errors) {
            (None | Some("utf-8" | "utf8"), None) => Ok(Self { encoding: Encoding::Utf8, handler: Handler::Strict }),
            (Some("ascii"), None) => Ok(Self { encoding: Encoding::Ascii, handler: Handler::Strict }),
            _ => Self::in_any_spelling(encoding, errors),
        }
    }

    fn in_any_spelling(encoding: Option<&str>, errors: Option<&str>) -> Result<Self> {
        let name = encoding.unwrap_or("utf-8");
        let tidied =
            || name.bytes().map(|byte| if matches!(byte, b'_' | b' ') { b'-' } else { byte.to_ascii_lowercase() });
        let is = |spellings: &[&str]| {
            spellings.iter().any(|&known| known.len() == name.len() && (known == name || tidied().eq(known.bytes())))
        };
        let encoding = match name {
            _ if is(&["utf-8", "utf8"]) => Encoding::Utf8,
            _ if is(&["ascii", "us-ascii"]) => Encoding::Ascii,
            _ if is(&["latin-1", "latin1", "latin", "iso-8859-1", "iso8859-1"]) => Encoding::Latin1,
            _ => return Err(unsupported(format!("The encoding `{name}`")).help("Use `utf-8`, `ascii` or `latin-1`.")),
        };
        let handler = match errors.unwrap_or("strict") {
            "strict" => Handler::Strict,
            "ignore" => Handler::Ignore,
            "replace" => Handler::Replace,
            "backslashreplace" => Handler::Backslash,
            other => return Err(unsupported(format!("The error handler `{other}`"))),
        };
        Ok(Self { encoding, handler })
    }

    /// Reads the parameters `encoding` and `errors`, of which the first is at `position`.
    pub fn from_arguments(args: &Args, position: usize) -> Result<Self> {
        #[cold]
        fn wrong(args: &Args, parameter: &str, given: &Value) -> Error {
            let (name, given) = (args.builtin.name(), if given.is_none() { "None" } else { given.type_name() });
            type_error(format!("{name}() argument '{parameter}' must be str, not {given}"))
        }
        let read = |at, parameter| {
            args.get(at).map(|given| given.as_str().ok_or_else(|| wrong(args, parameter, given.base()))).transpose()
        };
        Self::new(read(position, "encoding")?, read(position + 1, "errors")?)
    }

    pub fn starts_character(self, byte: u8) -> bool {
        self.encoding != Encoding::Utf8 || !(0x80..0xc0).contains(&byte)
    }

    fn reserve(self, vm: &mut Vm, bytes: usize) -> Result<()> {
        vm.reserve(if self.handler == Handler::Strict { bytes } else { bytes * WIDEST_ESCAPE })
    }

    pub fn encode(self, vm: &mut Vm, text: &str) -> Result<Vec<u8>> {
        self.reserve(vm, text.len())?;
        let (name, limit) = match self.encoding {
            Encoding::Utf8 => return Ok(text.into()),
            _ if text.is_ascii() => return Ok(text.into()),
            Encoding::Ascii => ("ascii", 128),
            Encoding::Latin1 => ("latin-1", 256),
        };
        let fits = |character: char| u32::from(character) < limit;
        let mut out = Vec::with_capacity(text.len());
        for (position, character) in text.chars().enumerate() {
            match self.handler {
                _ if fits(character) => out.push(character as u8),
                Handler::Ignore => {}
                Handler::Replace => out.push(b'?'),
                Handler::Backslash => out.extend(escape(character).bytes()),
                Handler::Strict => {
                    let what = match text.chars().skip(position).take_while(|&next| !fits(next)).count() {
                        1 => format!("character '{}' in position {position}", escape(character)),
                        count => format!("characters in position {position}-{}", position + count - 1),
                    };
                    let message = format!("'{name}' codec can't encode {what}: ordinal not in range({limit})");
                    return Err(Error::new(&exception::UNICODE_ENCODE_ERROR, message));
                }
            }
        }
        Ok(out)
    }

    pub fn decode<'a>(self, vm: &mut Vm, bytes: &'a [u8]) -> Result<Cow<'a, str>> {
        self.reserve(vm, bytes.len())?;
        match str::from_utf8(bytes) {
            Ok(text) if self.encoding == Encoding::Utf8 || text.is_ascii() => Ok(text.into()),
            _ => self.decode_each(bytes).map(Cow::Owned),
        }
    }

    fn decode_each(self, bytes: &[u8]) -> Result<String> {
        let mut out = String::with_capacity(bytes.len());
        if self.encoding == Encoding::Utf8 {
            let mut position = 0;
            for chunk in bytes.utf8_chunks() {
                out.push_str(chunk.valid());
                position += chunk.valid().len();
                if !chunk.invalid().is_empty() {
                    self.undecodable(&mut out, bytes, position, chunk.invalid().len())?;
                }
                position += chunk.invalid().len();
            }
            return Ok(out);
        }
        for (position, &byte) in bytes.iter().enumerate() {
            if byte.is_ascii() || self.encoding == Encoding::Latin1 {
                out.push(byte.into());
            } else {
                self.undecodable(&mut out, bytes, position, 1)?;
            }
        }
        Ok(out)
    }

    /// Deals with `count` bytes from `start` that stand for no character.
    fn undecodable(self, out: &mut String, bytes: &[u8], start: usize, count: usize) -> Result<()> {
        match self.handler {
            Handler::Ignore => {}
            Handler::Replace => out.push(char::REPLACEMENT_CHARACTER),
            Handler::Backslash => bytes[start..start + count].iter().for_each(|&byte| write_escape(out, byte.into())),
            Handler::Strict => {
                let (name, reason) = match bytes[start] {
                    _ if self.encoding == Encoding::Ascii => ("ascii", "ordinal not in range(128)"),
                    ..0xc2 | 0xf5.. => ("utf-8", "invalid start byte"),
                    _ if start + count == bytes.len() => ("utf-8", "unexpected end of data"),
                    _ => ("utf-8", "invalid continuation byte"),
                };
                let what = match count {
                    1 => format!("byte {:#04x} in position {start}", bytes[start]),
                    _ => format!("bytes in position {start}-{}", start + count - 1),
                };
                let message = format!("'{name}' codec can't decode {what}: {reason}");
                return Err(Error::new(&exception::UNICODE_DECODE_ERROR, message));
            }
        }
        Ok(())
    }
}

fn escape(character: char) -> String {
    let mut escape = String::new();
    write_escape(&mut escape, character);
    escape
}
