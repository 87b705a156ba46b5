//! A program's numbers as sizes and positions. `as usize` would drop their high bits in a browser, where it has 32.

/// A negative number is 0, and one that does not fit is the largest that does.
#[inline(always)]
pub(crate) fn to_size(number: impl TryInto<usize> + Default + PartialOrd) -> usize {
    if number < Default::default() { 0 } else { number.try_into().unwrap_or(usize::MAX) }
}

/// A negative number, and one that does not fit, lie past the end of anything.
#[inline(always)]
pub(crate) fn to_position(index: i64) -> usize {
    to_size(index.cast_unsigned())
}

/// `None` for a negative number.
pub(crate) fn to_count(number: i64) -> Option<usize> {
    (number >= 0).then(|| to_size(number))
}
