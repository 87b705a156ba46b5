//! Starting an iteration over any value, and reading one to its end.

use super::iterate::DictPart;
use crate::interpreter::prelude::*;
use crate::interpreter::types::{dict_view, iterator};

/// What is stored is read in stretches of this many items, with one count of steps for each.
pub(in crate::interpreter) const STRETCH: usize = 1024;

impl Iter {
    /// Fills one that is `Done`. Iterations are started where they will lie, since a copy of one that has just been built
    /// would stall the processor.
    #[inline(always)]
    pub(in crate::interpreter) fn start(&mut self, items: Self) {
        debug_assert!(matches!(self, Self::Done));
        std::mem::forget(std::mem::replace(self, items));
    }

    /// `start`, for the kinds of value that need no `Vm`. Any other is given back.
    #[inline(always)]
    pub(in crate::interpreter) fn start_basic(&mut self, value: Value) -> std::result::Result<(), Value> {
        match value {
            Value::List(list) => self.start(Self::List { list, next: 0 }),
            Value::Tuple(items) => self.start(Self::Tuple { items, next: 0 }),
            Value::Range(range) => self.start(Self::over_range(&range)),
            Value::Str(text) => self.start(Self::Str { text, offset: 0 }),
            Value::Dict(dict) => {
                self.start(Self::Dict { start: dict.version(), dict, part: DictPart::Keys, cursor: 0 })
            }
            Value::Set(set) => self.start(Self::Set { length: set.len(), set, cursor: 0 }),
            Value::Generator(generator) => self.start(Self::Generator(generator)),
            Value::Iterator(shared) => self.start(Self::Shared(shared)),
            other => return Err(other),
        }
        Ok(())
    }

    /// `start_basic` as a call, on a borrowed value. Returns whether it has started.
    #[inline(never)]
    pub(in crate::interpreter) fn try_start(&mut self, value: &Value) -> bool {
        self.start_basic(value.clone()).map_err(Value::discard).is_ok()
    }
}

impl Vm {
    pub fn iterate(&mut self, value: &Value) -> Result<Iter> {
        let mut items = Iter::Done;
        self.start(&mut items, value).map(|()| items)
    }

    /// `iterate`, into `items`, which must be `Done`.
    #[inline(always)]
    pub fn start(&mut self, items: &mut Iter, value: &Value) -> Result<()> {
        if self.start_if_iterable(items, value)? { Ok(()) } else { Err(not_iterable(value)) }
    }

    /// `None` if the value is not iterable.
    pub fn try_iterate(&mut self, value: &Value) -> Result<Option<Iter>> {
        let mut items = Iter::Done;
        Ok(self.start_if_iterable(&mut items, value)?.then_some(items))
    }

    #[inline(always)]
    fn start_if_iterable(&mut self, items: &mut Iter, value: &Value) -> Result<bool> {
        #[inline(never)]
        fn on_object(vm: &mut Vm, items: &mut Iter, value: &Value) -> Result<bool> {
            Ok(dict_view::start(items, value) || vm.try_iterate_object(value)?.map(|own| items.start(own)).is_some())
        }
        Ok(items.try_start(value) || on_object(self, items, value)?)
    }

    #[inline(never)]
    fn try_iterate_object(&mut self, value: &Value) -> Result<Option<Iter>> {
        if let Value::Instance(object) = value
            && let Some(native) = object.class().as_native()
        {
            if let Some(iterate) = native.iterate {
                return Ok(iterate(object));
            } else if native.next.is_some() {
                return Ok(Some(Self::follow(value.clone())));
            }
        }
        if let Some(iterator) = self.custom_iterator(value)? {
            return Ok(Some(Self::follow(iterator)));
        }
        let mut items = Iter::Done;
        Ok(Some(match value.base() {
            base if items.try_start(base) => items,
            bytes @ Value::Bytes(_) => Iter::custom((bytes.clone(), 0_usize), |_, (bytes, next)| {
                let byte = if let Value::Bytes(bytes) = bytes { bytes.get(*next) } else { None };
                Ok(byte.map(|&byte| Value::Int(byte.into())).inspect(|_| *next += 1))
            }),
            // A native `__getitem__`, such as a match's, is a mapping's.
            Value::Instance(instance) if instance.class().defines(Special::GetItem) && !instance.class().is_native => {
                Self::by_index(value.clone(), 0, 1)
            }
            Value::Class(_) => return self.refuse_if_lacking(value, "__iter__").map(|()| None),
            _ => return Ok(None),
        }))
    }

    /// What the value's own `__iter__` returns.
    #[inline]
    fn custom_iterator(&mut self, value: &Value) -> Result<Option<Value>> {
        if !value.defines(Special::Iter) {
            return Ok(None);
        }
        let result = self.call_special(value, Special::Iter, &[]);
        match result.map_err(|error| error.unless_switched_off(value, Special::Iter, "iterable"))? {
            Some(other) if !other.is_iterator() => {
                Err(type_error(format!("iter() returned non-iterator of type '{}'", other.type_name())))
            }
            iterator => Ok(iterator),
        }
    }

    /// Reads a value that is an iterator.
    pub fn follow(iterator: Value) -> Iter {
        match iterator {
            Value::Iterator(shared) => Iter::Shared(shared),
            Value::Generator(generator) => Iter::Generator(generator),
            _ => Iter::custom(iterator, |vm, iterator| match iterator {
                Value::Instance(instance)
                    if let Some(item) = instance.class().as_native().and_then(|native| native.next?(instance)) =>
                {
                    Ok(Some(item))
                }
                _ => vm.call_special(iterator, Special::Next, &[]),
            }),
        }
    }

    /// Subscripts `sequence` with `first` and each `step` from there, until an index is negative or out of range.
    pub(in crate::interpreter) fn by_index(sequence: Value, first: i64, step: i64) -> Iter {
        Iter::custom((sequence, first, step), |vm, (sequence, next, step)| {
            if *next < 0 {
                return Ok(None);
            }
            let index = std::mem::replace(next, *next + *step);
            match vm.get_item(sequence, &index.into()) {
                Err(error) if error.is_a(&exception::INDEX_ERROR) || error.is_a(&exception::STOP_ITERATION) => {
                    *next = -1;
                    Ok(None)
                }
                other => other.map(Some),
            }
        })
    }

    /// Python's `iter`.
    pub fn iterator(&mut self, value: &Value) -> Result<Value> {
        match self.custom_iterator(value)? {
            Some(iterator) => Ok(iterator),
            None if matches!(value, Value::Iterator(_) | Value::Generator(_)) => Ok(value.clone()),
            None => Ok(self.iterate(value)?.into_value(iterator::kind_for(value.base()))),
        }
    }

    #[inline(always)]
    pub fn next(&mut self, items: &mut Iter) -> Result<Option<Value>> {
        self.step()?;
        items.pull(self)
    }

    pub fn collect(&mut self, value: &Value) -> Result<Vec<Value>> {
        match value {
            Value::List(list) => self.reserve_items(list.len()).map(|()| Value::copies(&list.items())),
            Value::Tuple(items) => self.reserve_items(items.len()).map(|()| Value::copies(items)),
            Value::Str(text) if let Some(ascii) = text.as_ascii() => {
                self.reserve_items(ascii.len()).map(|()| self.letters(ascii))
            }
            Value::Bytes(bytes) => {
                self.reserve_items(bytes.len()).map(|()| Value::vec_of(bytes.len(), |at| Value::Int(bytes[at].into())))
            }
            Value::Range(range) => {
                let length = to_size(range.len());
                self.reserve_items(length)?;
                self.take_steps(length + 1).map(|()| Value::vec_of(length, |at| Value::Int(range.at(at as u64))))
            }
            Value::Instance(instance)
                if let Some(items) = instance.class().as_native().and_then(|native| native.items) =>
            {
                self.length(value).and_then(|length| self.reserve_items(length))?;
                items(instance).map_or_else(|| self.iterate(value).and_then(|mut items| self.drain(&mut items)), Ok)
            }
            _ => {
                let mut items = Iter::Done;
                self.start(&mut items, value)?;
                let Iter::Dict { dict, part: part @ (DictPart::Keys | DictPart::Values), .. } = &items else {
                    return self.drain(&mut items);
                };
                self.reserve_items(dict.len())?;
                self.take_steps(dict.len() + 1)?;
                Ok(match part {
                    DictPart::Keys => dict.column(DictEntry::cloned_key),
                    _ => dict.column(DictEntry::cloned_value),
                })
            }
        }
    }

    pub fn drain(&mut self, items: &mut Iter) -> Result<Vec<Value>> {
        let expected = items.expected_length();
        self.reserve_items(expected)?;
        let mut all = Vec::with_capacity(expected);
        self.feed(
            items,
            #[inline(always)]
            |item| {
                List::push_to(&mut all, item);
                None
            },
        )?;
        Ok(all)
    }

    /// Hands items to `take` until that gives one back, which is the result. `take` must run no Python code, so a
    /// generator need not pause for it.
    #[inline(always)]
    pub fn feed(&mut self, items: &mut Iter, mut take: impl FnMut(Value) -> Option<Value>) -> Result<Option<Value>> {
        let mut opened;
        let items = match items {
            Iter::Generator(generator) if generator.can_feed() => return generator.feed(self, take),
            Iter::Shared(shared) => {
                opened = shared.open(self)?;
                &mut *opened
            }
            _ => items,
        };
        while let Some((count, refused)) = items.feed_stored(self, STRETCH, &mut take) {
            self.take_steps(count)?;
            if refused.is_some() {
                return Ok(refused);
            }
        }
        while let Some(item) = self.next(items)? {
            if let Some(refused) = take(item) {
                return Ok(Some(refused));
            }
        }
        Ok(None)
    }
}

#[cold]
fn not_iterable(value: &Value) -> Error {
    type_error(format!("'{}' object is not iterable", value.type_name())).operands(Operation::Iterate, &[value])
}

impl Value {
    pub fn is_iterator(&self) -> bool {
        matches!(self, Self::Iterator(_) | Self::Generator(_)) || self.defines(Special::Next)
    }
}
