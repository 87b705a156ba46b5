//! Python's `str`: UTF-8 that is indexed by code point in constant time.

use std::cell::RefCell;
use std::cmp::Ordering;
use std::rc::Rc;

use super::heap::allocate;
use super::short_text::ShortText;
use crate::interpreter::ops::hash::KeptHash;

/// A long string that is not ASCII remembers the byte offset of every this-many-th character.
const STRIDE: usize = 16;

/// It is always the first kind that fits.
enum Text {
    Short(ShortText),
    Ascii(String),
    Wide(Box<WideText>),
}

struct WideText {
    text: String,
    landmarks: RefCell<Vec<u32>>,
}

pub(crate) struct Str {
    text: Text,
    /// In code points. No single value is allowed to reach 4 GiB.
    length: u32,
    hash: KeptHash,
}

#[inline(never)]
fn count_characters(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { text.chars().count() }
}

#[inline(always)]
fn push(text: &mut String, more: &Str) {
    // Room that doubling left unused would count against the memory limit.
    if text.capacity() - text.len() < more.len() {
        text.reserve_exact(more.len() + text.len() / 8 + 16);
    }
    match more.as_letter() {
        // One character needs no call to copy it.
        Some(letter @ ..128) => text.push(letter.into()),
        _ => text.push_str(more),
    }
}

/// Gives `take` the parts, with `separator` between them.
#[inline(always)]
fn for_each_with<'a>(separator: &Str, parts: impl Iterator<Item = &'a Str>, mut take: impl FnMut(&Str)) {
    for (position, part) in parts.enumerate() {
        if position > 0 && separator.length > 0 {
            take(separator);
        }
        take(part);
    }
}

impl Text {
    #[inline]
    fn long(text: String, length: usize) -> Self {
        if text.len() == length {
            Self::Ascii(text)
        } else {
            Self::Wide(Box::new(WideText { text, landmarks: RefCell::default() }))
        }
    }
}

impl Str {
    #[inline(always)]
    fn short(text: ShortText, length: usize) -> Rc<Self> {
        allocate(|| Self { text: Text::Short(text), length: length as u32, hash: KeptHash::unknown() })
    }

    #[inline(never)]
    fn long(text: String, length: usize) -> Rc<Self> {
        allocate(|| Self { text: Text::long(text, length), length: length as u32, hash: KeptHash::unknown() })
    }

    #[inline(always)]
    fn as_short(&self) -> Option<ShortText> {
        if let Text::Short(text) = self.text { Some(text) } else { None }
    }

    pub fn new(text: impl AsRef<str> + Into<String>) -> Rc<Self> {
        if text.as_ref().len() <= ShortText::ROOM {
            return Self::copy_of(text.as_ref());
        }
        let length = count_characters(text.as_ref());
        Self::long(text.into(), length)
    }

    pub fn copy_of(text: &str) -> Rc<Self> {
        match ShortText::new(text) {
            Some(short) => Self::short(short, if short.is_ascii() { text.len() } else { count_characters(text) }),
            None => Self::long(text.into(), count_characters(text)),
        }
    }

    /// Each byte must be ASCII.
    #[inline(always)]
    pub fn of_ascii(bytes: impl ExactSizeIterator<Item = u8> + DoubleEndedIterator) -> Rc<Self> {
        let length = bytes.len();
        if length > ShortText::ROOM {
            return Self::long(String::from_utf8(bytes.collect()).unwrap_or_default(), length);
        }
        Self::short(ShortText::backwards(bytes.rev()).expect("they have been counted"), length)
    }

    pub fn of_int(int: i64) -> Rc<Self> {
        match int.try_into().ok().and_then(ShortText::of_number) {
            Some(digits) => Self::short(digits, digits.len()),
            None => Self::copy_of(itoa::Buffer::new().format(int)),
        }
    }

    #[inline(always)]
    pub fn joined(first: &Str, second: &Str) -> Rc<Self> {
        #[inline(never)]
        fn at_length(first: &Str, second: &Str) -> Rc<Str> {
            let mut text = String::with_capacity(first.len() + second.len());
            text.push_str(first);
            text.push_str(second);
            Str::long(text, first.char_count() + second.char_count())
        }
        match (first.as_short(), second.as_short()) {
            (Some(start), Some(end)) if let Some(text) = start.joined(end) => {
                Self::short(text, first.char_count() + second.char_count())
            }
            _ => at_length(first, second),
        }
    }

    pub fn repeated(&self, count: usize) -> Rc<Self> {
        match self.as_letter() {
            Some(letter) => Self::of_ascii(std::iter::repeat_n(letter, count)),
            None => Self::new(self.repeat(count)),
        }
    }

    /// The parts with `separator` between them, which takes `size` bytes.
    pub fn join<'a>(separator: &Str, parts: impl Iterator<Item = &'a Str>, size: usize) -> Rc<Self> {
        let (mut short, mut length) = (ShortText::EMPTY, 0);
        if size <= ShortText::ROOM {
            for_each_with(
                separator,
                parts,
                #[inline(always)]
                |part| {
                    short = part.as_short().and_then(|part| short.joined(part)).expect("the parts fit in `size`");
                    length += part.char_count();
                },
            );
            return Self::short(short, length);
        }
        let (mut long, mut end) = (vec![0; size], 0);
        for_each_with(
            separator,
            parts,
            #[inline(always)]
            |part| {
                // A copy of a fixed size takes no call, and the next part overwrites what is too much.
                match (part.as_short(), long[end..].first_chunk_mut()) {
                    (Some(short), Some(room)) => *room = short.padded(),
                    _ => long[end..][..part.len()].copy_from_slice(part.as_bytes()),
                }
                (end, length) = (end + part.len(), length + part.char_count());
            },
        );
        Self::long(String::from_utf8(long).expect("each part is UTF-8"), length)
    }

    /// The characters from `start` up to `end`, which it must have, as a new string.
    #[inline(always)]
    pub fn part(&self, start: usize, end: usize) -> Rc<Self> {
        match self.as_short() {
            Some(text) if let Some(part) = text.between(start, end) => Self::short(part, part.len()),
            _ if end > start + ShortText::ROOM => Self::long(self.between(start, end).into(), end - start),
            _ => Self::copy_of(self.between(start, end)),
        }
    }

    /// `equal`, where that takes no call.
    #[inline(always)]
    pub fn equal_at_a_glance(left: &Rc<Self>, right: &Rc<Self>) -> Option<bool> {
        match (&left.text, &right.text) {
            (Text::Short(left), Text::Short(right)) => Some(left.equals(right)),
            _ if left.length != right.length => Some(false),
            _ => Rc::ptr_eq(left, right).then_some(true),
        }
    }

    pub fn equal(left: &Rc<Self>, right: &Rc<Self>) -> bool {
        Self::equal_at_a_glance(left, right).unwrap_or_else(|| left.as_str() == right.as_str())
    }

    /// The byte offset of `part`, if that is one ASCII character and this is short.
    #[inline(always)]
    pub fn position_at_a_glance(&self, part: &Self) -> Option<Option<usize>> {
        Some(self.as_short()?.position(part.as_letter()?))
    }

    /// The order of two short strings.
    #[inline(always)]
    pub fn order_at_a_glance(left: &Self, right: &Self) -> Option<Ordering> {
        Some(left.as_short()?.order(right.as_short()?))
    }

    #[inline]
    pub fn as_str(&self) -> &str {
        match &self.text {
            Text::Short(text) => text.as_str(),
            Text::Ascii(text) => text,
            Text::Wide(wide) => &wide.text,
        }
    }

    #[inline(always)]
    pub fn as_ascii(&self) -> Option<&[u8]> {
        match &self.text {
            Text::Short(text) if text.len() == self.char_count() => Some(text.as_str().as_bytes()),
            Text::Ascii(text) => Some(text.as_bytes()),
            _ => None,
        }
    }

    /// The byte of a string that is one ASCII character.
    #[inline(always)]
    pub fn as_letter(&self) -> Option<u8> {
        let Text::Short(text) = &self.text else { return None };
        if let &[letter] = text.as_str().as_bytes() { Some(letter) } else { None }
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
        #[inline(never)]
        fn find(text: &Str) -> i64 {
            text.hash.keep(Str::hash_of(text))
        }
        let Some(hash) = self.hash.get() else {
            std::hint::cold_path();
            return find(self);
        };
        hash
    }

    /// Whether its text takes no allocation of its own.
    #[inline(always)]
    pub(super) fn is_short(&self) -> bool {
        matches!(self.text, Text::Short(_))
    }

    #[inline]
    pub fn hash_of(text: &str) -> i64 {
        Self::hash_of_utf8(text.as_bytes())
    }

    #[inline]
    pub fn hash_of_utf8(text: &[u8]) -> i64 {
        let wide = super::text_hash::of(text);
        // CPython keeps -1 for errors, and our tables mark their gaps with it.
        match (wide ^ (wide >> 32)) as i32 {
            -1 => -2,
            hash => hash.into(),
        }
    }

    /// Grows the string in place, for a `+=` that holds the only reference.
    #[inline(always)]
    pub fn append(&mut self, more: &Str) {
        match (&mut self.text, more.as_short()) {
            (Text::Short(text), Some(more)) if let Some(both) = text.joined(more) => *text = both,
            (Text::Ascii(text), Some(short)) if short.is_ascii() => push(text, more),
            _ => self.lengthen(more),
        }
        self.length += more.length;
        self.hash = KeptHash::unknown();
    }

    #[inline(never)]
    fn lengthen(&mut self, more: &Str) {
        let length = self.char_count() + more.char_count();
        match &mut self.text {
            Text::Short(text) => self.text = Text::long([text.as_str(), more].concat(), length),
            Text::Ascii(text) if more.is_ascii() => push(text, more),
            Text::Ascii(text) => self.text = Text::long([text, more.as_str()].concat(), length),
            Text::Wide(wide) => push(&mut wide.text, more),
        }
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
        let (Text::Wide(wide), STRIDE..) = (&self.text, index) else { return skip(0, index) };
        let mut landmarks = wide.landmarks.borrow_mut();
        while landmarks.len() <= index / STRIDE {
            let next = landmarks.last().map_or(0, |&last| skip(last as usize, STRIDE));
            landmarks.push(next as u32);
        }
        skip(landmarks[index / STRIDE] as usize, index % STRIDE)
    }

    /// The index of the character that starts at a byte: the opposite of `byte_offset`.
    pub fn index_at(&self, offset: usize) -> usize {
        let count_from = |from: usize| self.as_bytes()[from..offset].iter().filter(|&&byte| byte >> 6 != 2).count();
        let Text::Wide(wide) = &self.text else { return if self.is_ascii() { offset } else { count_from(0) } };
        // No character there has a greater index than its offset, so the landmarks then reach it.
        self.byte_offset(offset.min(self.char_count() - 1));
        let landmarks = wide.landmarks.borrow();
        let nearest = landmarks.partition_point(|&landmark| landmark as usize <= offset).checked_sub(1);
        nearest.map_or_else(|| count_from(0), |nearest| nearest * STRIDE + count_from(landmarks[nearest] as usize))
    }

    #[inline]
    pub fn char_at(&self, index: usize) -> Option<char> {
        match self.as_ascii() {
            Some(ascii) => ascii.get(index).map(|&byte| char::from(byte)),
            None => self[self.byte_offset(index)..].chars().next(),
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
