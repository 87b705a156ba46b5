//! Reading, replacing and deleting slices of the built-in sequences.

use std::rc::Rc;

use super::item::{clamp, position};
use super::sequence::immutable_length;
use crate::interpreter::prelude::*;

/// A slice's start, stop and step, as the program gave them. Also the payload of a `slice` object.
pub(crate) struct Slice(pub [Value; 3]);

impl Holder for Slice {
    fn visit(&self, visitor: &mut dyn Visitor) {
        self.0.visit(visitor);
    }
}

/// A slice whose bounds are numbers.
#[derive(Clone, Copy)]
pub(crate) struct Bounds {
    start: Option<i64>,
    stop: Option<i64>,
    step: i64,
}

impl Slice {
    #[inline(always)]
    pub fn bounds(&self, vm: &mut Vm) -> Result<Bounds> {
        let [start, stop, step] = &self.0;
        let step = vm.slice_bound(step)?.unwrap_or(1);
        if step == 0 {
            return Err(value_error("slice step cannot be zero"));
        }
        Ok(Bounds { start: vm.slice_bound(start)?, stop: vm.slice_bound(stop)?, step })
    }
}

impl Bounds {
    /// The positions that the slice picks from a sequence of this length.
    #[inline(always)]
    pub fn within(self, length: usize) -> Range {
        let length = length as i64;
        let (lowest, highest) = if self.step > 0 { (0, length) } else { (-1, length - 1) };
        let place = |bound: i64| (if bound < 0 { bound + length } else { bound }).clamp(lowest, highest);
        let (first, last) = if self.step > 0 { (lowest, highest) } else { (highest, lowest) };
        Range { start: self.start.map_or(first, place), stop: self.stop.map_or(last, place), step: self.step }
    }
}

#[inline(always)]
fn positions(picked: Range) -> impl ExactSizeIterator<Item = usize> + DoubleEndedIterator {
    (0..picked.len() as usize).map(move |index| picked.at(index as u64) as usize)
}

/// For a step that is positive.
fn stretch(picked: Range) -> std::ops::Range<usize> {
    picked.start as usize..picked.stop.max(picked.start) as usize
}

/// A slice of a short string, list, tuple or `bytes`, if it has plain bounds and goes one item at a time.
#[inline(never)]
pub(in crate::interpreter) fn short_slice(
    vm: &Vm,
    sequence: &Value,
    [start, stop, step]: &[Value; 3],
) -> Option<Value> {
    /// A longer one must first be shown to fit in memory.
    const LONGEST: usize = 256;
    let within = |length: usize| {
        let place = |bound: &Value, default| match *bound {
            Value::Int(index) => Some(clamp(index, length)),
            Value::None => Some(default),
            _ => None,
        };
        let (start, stop) = (place(start, 0)?, place(stop, length)?);
        (stop <= start + LONGEST).then(|| start..stop.max(start))
    };
    match (sequence, step) {
        (Value::Str(text), Value::None) => within(text.char_count()).map(|part| {
            if part.len() == text.char_count() { sequence.clone() } else { vm.substring(text, part.start, part.end) }
        }),
        (Value::List(list), Value::None) => Some(Value::list(Value::copies(&list.items()[within(list.len())?]))),
        (Value::Tuple(items), Value::None) => within(items.len())
            .filter(|part| part.len() < items.len())
            .map(|part| Value::Tuple(Tuple::copy_of(&items[part]))),
        (Value::Bytes(bytes), Value::None) => {
            within(bytes.len()).filter(|part| part.len() < bytes.len()).map(|part| Value::bytes(bytes[part].to_vec()))
        }
        (Value::List(list), Value::Int(-1)) if stop.is_none() && list.len() <= LONGEST => {
            let count = match *start {
                Value::None => list.len(),
                Value::Int(last) => position(last, list.len())? + 1,
                _ => return None,
            };
            let items = &list.items()[..count];
            Some(Value::list(Value::vec_of(count, |at| items[count - 1 - at].clone())))
        }
        (Value::Str(text), Value::Int(-1)) if start.is_none() && stop.is_none() && text.len() <= LONGEST => {
            text.is_ascii().then(|| Value::Str(Str::of_ascii(text.bytes().rev())))
        }
        _ => None,
    }
}

impl Vm {
    /// `None` if `sequence` is not one of the built-in sequences.
    #[inline(never)]
    pub(in crate::interpreter) fn get_slice(&mut self, sequence: &Value, slice: &Slice) -> Result<Option<Value>> {
        if !matches!(sequence, Value::Str(_) | Value::List(_) | Value::Tuple(_) | Value::Bytes(_) | Value::Range(_)) {
            return Ok(None);
        }
        let bounds = slice.bounds(self)?;
        let is_whole = |length| bounds.step == 1 && bounds.within(length).len() == length as u64;
        Ok(Some(match sequence {
            _ if immutable_length(sequence).is_some_and(is_whole) => sequence.clone(),
            Value::Str(text) => {
                let picked = bounds.within(text.char_count());
                self.reserve(picked.len() as usize)?;
                match picked.step {
                    1 => self.substring(text, picked.start as usize, picked.stop as usize),
                    -1 if let Some(ascii) = text.as_ascii() => {
                        let part = &ascii[..(picked.start + 1) as usize];
                        Value::Str(Str::of_ascii(part[part.len() - picked.len() as usize..].iter().rev().copied()))
                    }
                    -1 => {
                        let part = text.between((picked.stop + 1) as usize, (picked.start + 1) as usize);
                        let mut reversed = String::with_capacity(part.len());
                        reversed.extend(part.chars().rev());
                        reversed.into()
                    }
                    _ if text.is_ascii() => Value::Str(Str::of_ascii(positions(picked).map(|at| text.as_bytes()[at]))),
                    _ => positions(picked).filter_map(|at| text.char_at(at)).collect::<String>().into(),
                }
            }
            Value::List(list) => Value::list(self.pick(&list.items(), bounds, Value::copies)?),
            Value::Tuple(items) => Value::tuple(self.pick(items, bounds, Value::copies)?),
            Value::Bytes(bytes) => Value::bytes(self.pick(bytes, bounds, <[u8]>::to_vec)?),
            Value::Range(range) => {
                let picked = bounds.within(self.length(sequence)?);
                let at = |index: i64| range.step.checked_mul(index)?.checked_add(range.start);
                let sliced = || {
                    Some(Range {
                        start: at(picked.start)?,
                        stop: at(picked.stop)?,
                        step: range.step.checked_mul(picked.step)?,
                    })
                };
                Value::Range(sliced().ok_or_else(crate::interpreter::types::range::too_wide)?.into())
            }
            _ => return Ok(None),
        }))
    }

    fn pick<T: Clone>(&mut self, items: &[T], bounds: Bounds, copy: fn(&[T]) -> Vec<T>) -> Result<Vec<T>> {
        let picked = bounds.within(items.len());
        self.reserve(picked.len() as usize * size_of::<T>())?;
        Ok(if picked.step == 1 {
            copy(&items[stretch(picked)])
        } else {
            positions(picked).map(|at| items[at].clone()).collect()
        })
    }

    pub(in crate::interpreter) fn set_slice(&mut self, list: &Rc<List>, slice: &Slice, source: &Value) -> Result<()> {
        let bounds = slice.bounds(self)?;
        let picked = bounds.within(list.len());
        // As in a sieve. It needs no copy of the source.
        let overwrite = |others: &[Value]| {
            (others.len() as u64 == picked.len()).then(|| {
                let mut items = list.items_mut();
                (0..).zip(others).for_each(|(at, other)| items[picked.at(at) as usize].replace(other.clone()));
            })
        };
        let overwritten = match source {
            Value::List(others) if !Rc::ptr_eq(list, others) => overwrite(&others.items()),
            Value::Tuple(others) => overwrite(others),
            _ => None,
        };
        if overwritten.is_some() {
            return self.check_time();
        }
        let replacement = match source {
            Value::List(_) | Value::Tuple(_) => self.collect(source)?,
            _ => {
                let items = self.try_iterate(source)?;
                self.drain(&mut items.ok_or_else(|| type_error("must assign iterable to extended slice"))?)?
            }
        };
        let picked = bounds.within(list.len());
        self.reserve_items(replacement.len())?;
        let mut items = list.items_mut();
        if replacement.len() as u64 == picked.len() {
            positions(picked).zip(replacement).for_each(|(at, item)| items[at].replace(item));
        } else if picked.step == 1 {
            items.edit(|items| drop(items.splice(stretch(picked), replacement)));
        } else {
            let (given, room) = (replacement.len(), picked.len());
            return Err(value_error(format!(
                "attempt to assign sequence of size {given} to extended slice of size {room}"
            )));
        }
        Ok(())
    }

    pub(super) fn delete_slice(&mut self, list: &Rc<List>, slice: &Slice) -> Result<()> {
        let picked = slice.bounds(self)?.within(list.len());
        let mut items = list.rearrange();
        if picked.step == 1 && picked.start == 0 {
            // The others then need not move.
            stretch(picked).for_each(|_| items.remove(0).discard());
        } else if picked.step == 1 {
            items.edit(|items| drop(items.drain(stretch(picked))));
        } else {
            let (step, count) = (to_size(picked.step.unsigned_abs()), picked.len() as usize);
            let lowest = if picked.step > 0 { positions(picked).next() } else { positions(picked).next_back() };
            items.remove_every(step, lowest.unwrap_or(0), count);
        }
        Ok(())
    }
}
