//! Python's `str`: UTF-8 that is indexed by code point in constant time.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use compact_str::CompactString;

use super::heap::allocate;

/// A string that is not ASCII remembers the byte offset of every this-many-th character.
const STRIDE: usize = 16;

#[derive(Default)]
struct Landmarks(RefCell<Vec<u32>>);

#[derive(Default)]
pub(crate) struct Str {
    text: CompactString,
    /// In code points. No single value is allowed to reach 4 GiB.
    length: u32,
    /// 0 until it is first asked for.
    hash: Cell<i32>,
    landmarks: OnceCell<Box<Landmarks>>,
}

#[inline]
fn count_characters(text: &str) -> u32 {
    (if text.is_ascii() { text.len() } else { text.chars().count() }) as u32
}

impl Str {
    #[inline]
    pub fn new(text: impl Into<CompactString>) -> Rc<Self> {
        let text = text.into();
        allocate(|| Self { length: count_characters(&text), text, ..Self::default() })
    }

    /// Short text is written where it will stay, since moving it straight afterwards stalls the processor.
    #[inline(always)]
    fn filled(fill: impl FnOnce(&mut Self)) -> Rc<Self> {
        let mut made = allocate(Self::default);
        Rc::get_mut(&mut made).map(fill);
        made
    }

    pub fn copy_of(text: &str) -> Rc<Self> {
        Self::filled(|made| {
            made.length = count_characters(text);
            made.text.push_str(text);
        })
    }

    pub fn joined(first: &Str, second: &Str) -> Rc<Self> {
        Self::filled(|made| {
            made.text.reserve(first.len() + second.len());
            made.append(first);
            made.append(second);
        })
    }

    #[inline(always)]
    pub fn written<E>(write: impl FnOnce(&mut CompactString) -> Result<(), E>) -> Result<Rc<Self>, E> {
        let mut outcome = Ok(());
        let made = Self::filled(|made| {
            outcome = write(&mut made.text);
            made.length = count_characters(&made.text);
        });
        outcome.map(|()| made)
    }

    #[inline(always)]
    pub fn equal(left: &Rc<Self>, right: &Rc<Self>) -> bool {
        Rc::ptr_eq(left, right)
            || (left.length == right.length
                && left.as_bytes().first() == right.as_bytes().first()
                && left.text == right.text)
    }

    #[inline(always)]
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// What Python's `len` gives. `len` itself counts bytes.
    #[inline(always)]
    pub fn char_count(&self) -> usize {
        self.length as usize
    }

    #[inline(always)]
    pub fn is_ascii(&self) -> bool {
        self.char_count() == self.text.len()
    }

    #[inline]
    pub fn hash(&self) -> i64 {
        if self.hash.get() == 0 {
            self.hash.set(Self::hash_of(self) as i32);
        }
        self.hash.get().into()
    }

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
        match more.as_bytes() {
            // One character needs no call to copy it.
            &[byte @ ..128] => self.text.push(byte.into()),
            _ => self.text.push_str(more),
        }
        self.length += more.length;
        self.hash.set(0);
    }

    /// Where the character at `index` starts. An index at or past the end gives the end.
    #[inline]
    pub fn byte_offset(&self, index: usize) -> usize {
        if index >= self.char_count() {
            self.text.len()
        } else if self.is_ascii() {
            index
        } else {
            self.search_offset(index)
        }
    }

    fn search_offset(&self, index: usize) -> usize {
        let skip = |from: usize, count| self.text[from..].char_indices().nth(count).map_or(0, |(at, _)| from + at);
        if index < STRIDE {
            return skip(0, index);
        }
        let mut landmarks = self.landmarks.get_or_init(Box::default).0.borrow_mut();
        while landmarks.len() <= index / STRIDE {
            let next = landmarks.last().map_or(0, |&last| skip(last as usize, STRIDE));
            landmarks.push(next as u32);
        }
        skip(landmarks[index / STRIDE] as usize, index % STRIDE)
    }

    #[inline]
    pub fn char_at(&self, index: usize) -> Option<char> {
        if self.is_ascii() {
            self.text.as_bytes().get(index).map(|&byte| char::from(byte))
        } else {
            self.text[self.byte_offset(index)..].chars().next()
        }
    }

    /// The characters from `start` up to `end`.
    pub fn between(&self, start: usize, end: usize) -> &str {
        &self.text[self.byte_offset(start)..self.byte_offset(end.max(start))]
    }
}

impl std::ops::Deref for Str {
    type Target = str;

    #[inline(always)]
    fn deref(&self) -> &str {
        &self.text
    }
}

impl std::fmt::Display for Str {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(self)
    }
}
