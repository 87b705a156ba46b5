//! Python's `str`: UTF-8 that is indexed by code point in constant time.

use std::cell::{Cell, OnceCell, RefCell};
use std::cmp::Ordering;
use std::rc::Rc;

use arrayvec::ArrayString;

use super::heap::allocate;

/// Text of up to this many bytes lies in the value itself.
const SHORT: usize = 20;
/// A long string that is not ASCII remembers the byte offset of every this-many-th character.
const STRIDE: usize = 16;

#[derive(Default)]
struct Landmarks(RefCell<Vec<u32>>);

enum Text {
    Short(ArrayString<SHORT>),
    Long(String, OnceCell<Box<Landmarks>>),
}

pub(crate) struct Str {
    text: Text,
    /// In code points. No single value is allowed to reach 4 GiB.
    length: u32,
    /// 0 until it is first asked for.
    hash: Cell<i32>,
}

#[inline]
fn count_characters(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { text.chars().count() }
}

impl Text {
    #[inline(always)]
    fn push(&mut self, more: &str) {
        match (&mut *self, more.as_bytes()) {
            // One character needs no call to copy it.
            (Self::Short(text), &[byte @ ..128]) if !text.is_full() => text.push(byte.into()),
            (Self::Short(text), _) if more.len() <= text.remaining_capacity() => text.push_str(more),
            (Self::Long(text, _), &[byte @ ..128]) if text.len() < text.capacity() => text.push(byte.into()),
            _ => self.push_to_long(more),
        }
    }

    #[inline(never)]
    fn push_to_long(&mut self, more: &str) {
        match self {
            Self::Short(text) => *self = Self::Long([text, more].concat(), OnceCell::new()),
            Self::Long(text, _) => text.push_str(more),
        }
    }
}

impl Str {
    pub fn new(text: impl AsRef<str> + Into<String>) -> Rc<Self> {
        if text.as_ref().len() <= SHORT {
            return Self::copy_of(text.as_ref());
        }
        let length = count_characters(text.as_ref()) as u32;
        allocate(|| Self { text: Text::Long(text.into(), OnceCell::new()), length, hash: Cell::new(0) })
    }

    /// Text is written where it will stay, since moving it straight afterwards stalls the processor.
    #[inline(always)]
    fn filled(size: usize, fill: impl FnOnce(&mut Self)) -> Rc<Self> {
        let mut made = allocate(|| Self { text: Text::Short(ArrayString::new()), length: 0, hash: Cell::new(0) });
        if let Some(made) = Rc::get_mut(&mut made) {
            if size > SHORT {
                made.text = Text::Long(String::with_capacity(size), OnceCell::new());
            }
            fill(made);
        }
        made
    }

    pub fn copy_of(text: &str) -> Rc<Self> {
        Self::of_length(text, count_characters(text))
    }

    /// `copy_of`, for a caller that knows how many characters there are.
    pub fn of_length(text: &str, length: usize) -> Rc<Self> {
        Self::filled(text.len(), |made| {
            made.length = length as u32;
            made.text.push(text);
        })
    }

    /// Each byte must be ASCII.
    #[inline]
    pub fn of_ascii(bytes: impl ExactSizeIterator<Item = u8>) -> Rc<Self> {
        if bytes.len() > SHORT {
            return Self::new(String::from_utf8(bytes.collect()).unwrap_or_default());
        }
        Self::filled(0, |made| {
            made.length = bytes.len() as u32;
            if let Text::Short(text) = &mut made.text {
                bytes.for_each(|byte| text.push(char::from(byte & 127)));
            }
        })
    }

    pub fn joined(first: &Str, second: &Str) -> Rc<Self> {
        Self::filled(first.len() + second.len(), |made| {
            made.append(first);
            made.append(second);
        })
    }

    /// The parts with `separator` between them, which takes `size` bytes.
    pub fn join<'a>(separator: &Str, parts: impl Iterator<Item = &'a Str>, size: usize) -> Rc<Self> {
        Self::filled(size, |made| {
            for (position, part) in parts.enumerate() {
                if position > 0 && separator.length > 0 {
                    made.append(separator);
                }
                made.append(part);
            }
        })
    }

    #[inline(always)]
    pub fn equal(left: &Rc<Self>, right: &Rc<Self>) -> bool {
        Rc::ptr_eq(left, right)
            || (left.length == right.length
                && left.as_bytes().first() == right.as_bytes().first()
                && (left.len() == 1 || left.as_str() == right.as_str()))
    }

    #[inline]
    pub fn order(left: &Self, right: &Self) -> Ordering {
        // Most strings differ at once, and then need no call.
        let (left, right) = (left.as_bytes(), right.as_bytes());
        left.first().cmp(&right.first()).then_with(|| left.cmp(right))
    }

    #[inline(always)]
    pub fn as_str(&self) -> &str {
        match &self.text {
            Text::Short(text) => text,
            Text::Long(text, _) => text,
        }
    }

    /// What Python's `len` gives. `len` itself counts bytes.
    #[inline(always)]
    pub fn char_count(&self) -> usize {
        self.length as usize
    }

    #[inline(always)]
    pub fn is_ascii(&self) -> bool {
        self.char_count() == self.len()
    }

    #[inline(always)]
    pub fn hash(&self) -> i64 {
        if self.hash.get() == 0 {
            self.hash.set(Self::hash_of(self) as i32);
        }
        self.hash.get().into()
    }

    #[inline(never)]
    pub fn hash_of(text: &str) -> i64 {
        let wide = super::text_hash::of(text.as_bytes());
        // CPython keeps -1 for errors, and our tables mark their gaps with it.
        match (wide ^ (wide >> 32)) as i32 {
            -1 => -2,
            hash => hash.into(),
        }
    }

    /// Grows the string in place, for a `+=` that holds the only reference.
    #[inline(always)]
    pub fn append(&mut self, more: &Str) {
        self.text.push(more);
        self.length += more.length;
        self.hash.set(0);
    }

    /// Where the character at `index` starts. An index at or past the end gives the end.
    #[inline]
    pub fn byte_offset(&self, index: usize) -> usize {
        if index >= self.char_count() {
            self.len()
        } else if self.is_ascii() {
            index
        } else {
            self.search_offset(index)
        }
    }

    fn search_offset(&self, index: usize) -> usize {
        let skip = |from: usize, count| self[from..].char_indices().nth(count).map_or(0, |(at, _)| from + at);
        let (Text::Long(_, landmarks), STRIDE..) = (&self.text, index) else { return skip(0, index) };
        let mut landmarks = landmarks.get_or_init(Box::default).0.borrow_mut();
        while landmarks.len() <= index / STRIDE {
            let next = landmarks.last().map_or(0, |&last| skip(last as usize, STRIDE));
            landmarks.push(next as u32);
        }
        skip(landmarks[index / STRIDE] as usize, index % STRIDE)
    }

    #[inline]
    pub fn char_at(&self, index: usize) -> Option<char> {
        if self.is_ascii() {
            self.as_bytes().get(index).map(|&byte| char::from(byte))
        } else {
            self[self.byte_offset(index)..].chars().next()
        }
    }

    /// The characters from `start` up to `end`.
    #[inline]
    pub fn between(&self, start: usize, end: usize) -> &str {
        if self.is_ascii() {
            return self.get(start..end.min(self.len())).unwrap_or_default();
        }
        &self[self.byte_offset(start)..self.byte_offset(end.max(start))]
    }
}

impl std::ops::Deref for Str {
    type Target = str;

    #[inline(always)]
    fn deref(&self) -> &str {
        self.as_str()
    }
}

impl std::fmt::Display for Str {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(self)
    }
}
