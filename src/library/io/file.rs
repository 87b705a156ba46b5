//! An open file: its position, what it has read ahead, and its writes that have not reached the contents yet.

use super::disk::Contents;
use super::mode::{Mode, Purpose};
use super::newline::Newline;
use crate::interpreter::prelude::*;
use crate::interpreter::types::str::codec::Codec;

/// CPython reads text, and holds writes back, this many bytes at a time. Programs that forget `close` can tell.
const CHUNK: usize = 8192;

pub(super) struct File {
    contents: Contents,
    mode: Mode,
    /// `None` for a binary file.
    text: Option<(Codec, Newline)>,
    position: usize,
    /// The chunks that were last read, which no later change to the contents reaches. The position is at `taken`.
    ahead: Vec<u8>,
    taken: usize,
    unflushed: Vec<u8>,
}

impl File {
    pub fn new(contents: Contents, mode: Mode, text: Option<(Codec, Newline)>) -> Self {
        let position = if mode.purpose == Purpose::Append { contents.borrow().len() } else { 0 };
        Self { contents, mode, text, position, ahead: Vec::new(), taken: 0, unflushed: Vec::new() }
    }

    pub fn codec(&self) -> Option<Codec> {
        self.text.map(|(codec, _)| codec)
    }

    /// Up to `most` characters, or bytes of a binary file.
    pub fn read(&mut self, vm: &mut Vm, most: usize, one_line: bool) -> Result<Value> {
        self.flush();
        let text = self.text;
        let wanted_of = |bytes: &[u8]| {
            let count = text.map_or(most, |(codec, newline)| bytes_of_characters(bytes, most, codec, newline));
            let bytes = &bytes[..count.min(bytes.len())];
            if one_line { text.map_or(Newline::LineFeed, |text| text.1).line_length(bytes) } else { bytes.len() }
        };
        let unread = &self.ahead[self.taken..];
        let mut count = wanted_of(unread);
        let is_just_enough = || {
            (one_line && unread.ends_with(b"\n")) || (most == count && unread.is_ascii() && !unread.contains(&b'\r'))
        };
        if count == unread.len() && !is_just_enough() {
            self.read_ahead(vm, wanted_of)?;
            count = wanted_of(&self.ahead);
        }
        let bytes = &self.ahead[self.taken..][..count];
        let value = match text {
            Some((codec, newline)) => Value::Str(Str::new(newline.translate(codec.decode(vm, bytes)?))),
            None => Value::bytes(bytes.to_vec()),
        };
        (self.position, self.taken) = (self.position + count, self.taken + count);
        if self.taken == self.ahead.len() {
            (self.ahead, self.taken) = (Vec::new(), 0);
        }
        Ok(value)
    }

    /// Adds whole chunks, enough for what is wanted of the bytes that follow.
    fn read_ahead(&mut self, vm: &mut Vm, wanted_of: impl Fn(&[u8]) -> usize) -> Result<()> {
        let contents = self.contents.borrow();
        let rest = contents.get(self.end_of_reading()..).unwrap_or_default();
        if let (Some(codec), [], ..=CHUNK) = (self.codec(), &self.ahead[..], rest.len()) {
            // CPython meets a bad byte anywhere in the chunk before it gives the first line.
            codec.decode(vm, rest)?;
        }
        let chunks = &rest[..wanted_of(rest).next_multiple_of(CHUNK).min(rest.len())];
        vm.reserve(chunks.len())?;
        self.ahead.drain(..std::mem::take(&mut self.taken));
        self.ahead.extend_from_slice(chunks);
        Ok(())
    }

    fn end_of_reading(&self) -> usize {
        self.position + (self.ahead.len() - self.taken)
    }

    /// A text file is written after all that it has read ahead.
    fn write_position(&self) -> usize {
        if self.text.is_some() { self.end_of_reading() } else { self.position }
    }

    pub fn write(&mut self, vm: &mut Vm, bytes: &[u8]) -> Result<()> {
        self.move_to(self.write_position());
        let end = self.position.saturating_add(self.unflushed.len() + bytes.len());
        vm.reserve(end.saturating_sub(self.contents.borrow().len()))?;
        self.unflushed.extend_from_slice(bytes);
        if self.unflushed.len() >= CHUNK {
            self.flush();
        }
        Ok(())
    }

    fn move_to(&mut self, position: usize) {
        (self.position, self.ahead, self.taken) = (position, Vec::new(), 0);
    }

    pub fn flush(&mut self) {
        if self.unflushed.is_empty() {
            return;
        }
        let mut contents = self.contents.borrow_mut();
        let start = if self.mode.purpose == Purpose::Append { contents.len() } else { self.position };
        self.position = start + self.unflushed.len();
        if contents.len() < self.position {
            contents.resize(self.position, 0);
        }
        contents[start..self.position].copy_from_slice(&self.unflushed);
        self.unflushed.clear();
    }

    pub fn tell(&mut self) -> usize {
        self.flush();
        self.position
    }

    pub fn size(&mut self) -> usize {
        self.flush();
        self.contents.borrow().len()
    }

    pub fn seek(&mut self, position: usize) {
        self.flush();
        self.move_to(position);
    }

    pub fn truncate(&mut self, vm: &mut Vm, size: Option<usize>) -> Result<usize> {
        self.flush();
        let size = size.unwrap_or(self.write_position());
        if self.text.is_none() {
            self.move_to(self.position);
        }
        vm.reserve(size)?;
        self.contents.borrow_mut().resize(size, 0);
        Ok(size)
    }
}

impl Drop for File {
    fn drop(&mut self) {
        self.flush();
    }
}

/// How many of `bytes` the first `count` characters take.
fn bytes_of_characters(bytes: &[u8], count: usize, codec: Codec, newline: Newline) -> usize {
    if count >= bytes.len() {
        return bytes.len();
    }
    let ends_pair = |at: usize| newline == Newline::Translated && bytes[..=at].ends_with(b"\r\n");
    let mut starts = (0..bytes.len()).filter(|&at| codec.starts_character(bytes[at]) && !ends_pair(at));
    starts.nth(count).unwrap_or(bytes.len())
}
