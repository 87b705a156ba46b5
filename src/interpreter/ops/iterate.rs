//! An iteration in progress.

use std::any::TypeId;
use std::hash::BuildHasher;
use std::mem::ManuallyDrop;
use std::rc::Rc;

use rustc_hash::FxBuildHasher;

use super::iterator_object::IteratorObject;
use crate::interpreter::prelude::*;
use crate::interpreter::tree::{Eval, Unwind};
use crate::syntax::ast::BinaryOp;

/// The state of a custom iteration, how it gives an item, and the `StopIteration` that it last ended with.
struct Producer<State, Rule>(State, Rule, Option<Error>);

pub(crate) trait Produce: Holder {
    /// `Unset` at the end.
    fn produce(&mut self, vm: &mut Vm) -> Eval<Value>;

    fn take_stop(&mut self) -> Option<Error>;
}

impl<State: Holder, Rule> Produce for Producer<State, Rule>
where
    Rule: Fn(&mut Vm, &mut State) -> Result<Option<Value>> + 'static,
{
    fn produce(&mut self, vm: &mut Vm) -> Eval<Value> {
        #[cold]
        #[inline(never)]
        fn end_or_fail(vm: &mut Vm, error: Option<Error>, stop: &mut Option<Error>) -> Eval<Value> {
            match error {
                Some(error) if !error.is_a(&exception::STOP_ITERATION) => return Err(Unwind::start(vm, error)),
                _ => *stop = error,
            }
            Ok(Value::Unset)
        }
        match (self.1)(vm, &mut self.0) {
            Ok(Some(item)) => Ok(item),
            end => end_or_fail(vm, end.err(), &mut self.2),
        }
    }

    fn take_stop(&mut self) -> Option<Error> {
        self.2.take()
    }
}

impl<State: Holder, Rule: 'static> Holder for Producer<State, Rule> {
    fn visit(&self, visitor: &mut dyn Visitor) {
        visitor.number(FxBuildHasher.hash_one(TypeId::of::<Rule>()));
        self.0.visit(visitor);
        self.2.visit(visitor);
    }
}

/// An iteration in progress. A loop keeps one on the native stack; `IteratorObject` makes a value of one.
#[derive(Default)]
// With a narrow tag it would be copied in odd pieces, which stalls the processor.
#[repr(usize)]
pub(crate) enum Iter {
    #[default]
    Done,
    Range {
        next: i64,
        step: i64,
        left: u64,
    },
    List {
        list: Rc<List>,
        next: usize,
    },
    Tuple {
        items: Tuple,
        next: usize,
    },
    Str {
        text: Rc<Str>,
        offset: usize,
    },
    /// A basic sequence from its end, of which this many items are left.
    Backwards {
        sequence: Value,
        left: usize,
    },
    Dict {
        dict: Rc<Dict>,
        part: DictPart,
        cursor: usize,
        start: Version,
    },
    Set {
        set: Rc<Set>,
        cursor: usize,
        length: usize,
    },
    Enumerate {
        inner: Box<Iter>,
        count: Value,
    },
    Zip {
        /// The second source comes first, since CPython drops it first.
        both: Box<[Iter; 2]>,
        /// The position of the one that has just ended.
        ended: usize,
    },
    Shared(Rc<IteratorObject>),
    Generator(Rc<Generator>),
    Custom(Box<dyn Produce>),
}

#[derive(Clone, Copy, Eq, PartialEq)]
pub(crate) enum DictPart {
    Keys,
    Values,
    Items,
}

impl DictPart {
    #[inline(always)]
    pub(in crate::interpreter) fn of(self, entry: &DictEntry) -> Item {
        match self {
            Self::Keys => Item::One(entry.cloned_key()),
            Self::Values => Item::One(entry.cloned_value()),
            Self::Items => Item::Pair(entry.cloned_key(), entry.cloned_value()),
        }
    }
}

/// What an iteration gives. Most pairs are unpacked at once, so they are not made into tuples until that is needed.
pub(in crate::interpreter) enum Item {
    /// `Unset` at the end.
    One(Value),
    Pair(Value, Value),
}

impl Item {
    const END: Self = Self::One(Value::Unset);

    #[inline(always)]
    pub fn whole(self) -> Value {
        match self {
            Self::One(item) => item,
            Self::Pair(first, second) => Value::pair(first, second),
        }
    }
}

#[cold]
fn set_changed_size() -> Error {
    runtime_error("Set changed size during iteration").help("Loop over a copy, as in `for item in list(items):`.")
}

impl Iter {
    /// `produce` can capture nothing, so all that the iteration holds is in `state`, where it can be visited.
    pub fn custom<State: Holder, Rule>(state: State, produce: Rule) -> Self
    where
        Rule: Fn(&mut Vm, &mut State) -> Result<Option<Value>> + 'static,
    {
        const { assert!(size_of::<Rule>() == 0) };
        Self::Custom(Box::new(Producer(state, produce, None)))
    }

    pub(in crate::interpreter) fn backwards(sequence: &Value) -> Self {
        Self::Backwards { sequence: sequence.clone(), left: super::convert::stored_length(sequence).unwrap_or(0) }
    }

    #[inline(always)]
    pub fn over_range(range: &Range) -> Self {
        Self::Range { next: range.start, step: range.step, left: range.len() }
    }

    pub fn over_dict(dict: &Rc<Dict>, part: DictPart) -> Self {
        Self::Dict { dict: dict.clone(), part, cursor: 0, start: dict.version() }
    }

    /// The next item. It counts no step: `Vm::next` does.
    #[inline(always)]
    pub fn pull(&mut self, vm: &mut Vm) -> Result<Option<Value>> {
        self.pull_item(vm).map(Value::if_set).map_err(|unwind| unwind.into_error(vm))
    }

    /// The `StopIteration` that it has just ended with, unless that may be a bare one. It goes no deeper than the
    /// search for an item has just gone.
    #[inline(never)]
    pub(in crate::interpreter) fn take_stop(&mut self) -> Option<Error> {
        match self {
            Self::Enumerate { inner, .. } => inner.take_stop(),
            Self::Zip { both, ended } => both[*ended].take_stop(),
            Self::Shared(shared) => shared.take_stop(),
            Self::Generator(generator) => generator.take_stop(),
            Self::Custom(producer) => producer.take_stop(),
            _ => None,
        }
    }

    /// For a custom iteration that ends because this one has, and passes on its `StopIteration`.
    pub fn pass_end<T>(&mut self) -> Result<Option<T>> {
        self.take_stop().map_or(Ok(None), Err)
    }

    /// Python's `next`, without a default.
    pub(in crate::interpreter) fn pull_or_stop(mut self, vm: &mut Vm) -> Result<Value> {
        self.pull(vm)?.ok_or_else(|| self.take_stop().unwrap_or_else(|| Error::bare(&exception::STOP_ITERATION)))
    }

    /// `pull`, with the commonest kinds in line.
    #[inline(always)]
    pub fn pull_often(&mut self, vm: &mut Vm) -> Result<Option<Value>> {
        let item = if let Self::Shared(shared) = self { shared.pull_in_line(vm) } else { self.pull_in_line(vm) };
        item.map(Value::if_set).map_err(|unwind| unwind.into_error(vm))
    }

    /// `pull_item`, with the commonest kinds in line.
    #[inline(always)]
    pub(in crate::interpreter) fn pull_in_line(&mut self, vm: &mut Vm) -> Eval<Value> {
        if let Some(item) = self.pull_quickly(vm) { Ok(item) } else { self.pull_item(vm) }
    }

    /// `Unset` at the end. It only chooses the way, so that the commonest kinds save no registers.
    #[inline(never)]
    pub(super) fn pull_item(&mut self, vm: &mut Vm) -> Eval<Value> {
        #[inline(never)]
        fn pull_generally(items: &mut Iter, vm: &mut Vm) -> Eval<Value> {
            items.advance(vm).map(Item::whole)
        }
        match self {
            Self::Generator(generator) => generator.advance(vm),
            Self::Custom(producer) => producer.produce(vm),
            Self::Shared(shared) => shared.pull_item(vm),
            _ => {
                if let Some(item) = self.pull_quickly(vm) {
                    Ok(item)
                } else {
                    pull_generally(self, vm)
                }
            }
        }
    }

    /// How many items are left, where that is known at a glance. Otherwise 0.
    #[inline]
    pub(in crate::interpreter) fn expected_length(&self) -> usize {
        match self {
            Self::Range { left, .. } => to_size(*left),
            Self::List { list, next } => list.len().saturating_sub(*next),
            Self::Tuple { items, next } => items.len().saturating_sub(*next),
            Self::Str { text, offset: 0 } => text.char_count(),
            Self::Backwards { left, .. } => *left,
            Self::Dict { dict, cursor: 0, .. } => dict.len(),
            Self::Set { set, cursor: 0, .. } => set.len(),
            Self::Shared(shared) => shared.expected_length(),
            _ => 0,
        }
    }

    /// The next item of a range, a list, a tuple or ASCII text. `None` means that `advance` must be asked.
    #[inline(always)]
    pub(in crate::interpreter) fn pull_quickly(&mut self, vm: &Vm) -> Option<Value> {
        match self {
            Self::Range { next, step, left } if *left > 0 => {
                *left -= 1;
                Some(Value::Int(std::mem::replace(next, next.wrapping_add(*step))))
            }
            Self::List { list, next } => list.get(*next).inspect(|_| *next += 1),
            Self::Tuple { items, next } => Value::cloned_from(items, *next).inspect(|_| *next += 1),
            Self::Str { text, offset } => vm.letter(*text.as_bytes().get(*offset)?).inspect(|_| *offset += 1),
            _ => None,
        }
    }

    /// Whether it is at its end, given that `pull_quickly` has no item. `false` means that `advance` must be asked.
    #[inline(always)]
    pub(in crate::interpreter) fn has_plainly_ended(&self) -> bool {
        match self {
            Self::Range { .. } | Self::List { .. } | Self::Tuple { .. } => true,
            Self::Str { text, offset } => *offset == text.len(),
            _ => false,
        }
    }

    /// Hands `take` up to `most` items of a basic collection or a range, until it gives one back. Returns how many it handed, and
    /// that one. `None` means that `advance` must be asked.
    #[inline(always)]
    pub(super) fn feed_stored(
        &mut self,
        vm: &Vm,
        most: usize,
        take: &mut impl FnMut(Value) -> Option<Value>,
    ) -> Option<(usize, Option<Value>)> {
        // `find_map` would be left as a call.
        #[inline(always)]
        fn first_refused<'a>(
            items: impl Iterator<Item = &'a Value>,
            mut hand: impl FnMut(&Value) -> Option<Value>,
        ) -> Option<Value> {
            for item in items {
                if let Some(refused) = hand(item) {
                    return Some(refused);
                }
            }
            None
        }
        let mut count = 0;
        let mut hand_over = |item| {
            count += 1;
            take(item)
        };
        let hand = |item: &Value| hand_over(item.clone());
        let refused = match self {
            Self::List { list, next } => {
                let refused = first_refused(list.items().get(*next..)?.iter().take(most), hand);
                *next += count;
                refused
            }
            Self::Tuple { items, next } => {
                let refused = first_refused(items.get(*next..)?.iter().take(most), hand);
                *next += count;
                refused
            }
            Self::Backwards { sequence: Value::List(list), left } => {
                let refused = first_refused(list.items().get(..*left)?.iter().rev().take(most), hand);
                *left -= count;
                refused
            }
            Self::Dict { dict, part: part @ (DictPart::Keys | DictPart::Values), cursor, start }
                if dict.version() == *start =>
            {
                let wants_keys = *part == DictPart::Keys;
                dict.offer(cursor, most, |entry| {
                    hand_over(if wants_keys { entry.cloned_key() } else { entry.cloned_value() })
                })
            }
            Self::Set { set, cursor, length } if set.len() == *length => {
                (0..most).map_while(|_| set.advance(cursor)).find_map(|(_, key)| hand_over(key))
            }
            Self::Str { text, offset } => {
                let mut letters = text.as_bytes().get(*offset..)?.iter().take(most).map_while(|&byte| vm.letter(byte));
                let refused = letters.find_map(hand_over);
                *offset += count;
                refused
            }
            Self::Range { next, step, left } => (0..most.min(to_size(*left))).find_map(|_| {
                *left -= 1;
                hand_over(Value::Int(std::mem::replace(next, next.wrapping_add(*step))))
            }),
            _ => None,
        };
        (count > 0).then_some((count, refused))
    }

    /// The next item of any kind of iteration.
    #[inline(always)]
    pub(in crate::interpreter) fn advance(&mut self, vm: &mut Vm) -> Eval<Item> {
        let item = match self {
            Self::Done | Self::Range { .. } | Self::List { .. } | Self::Tuple { .. } => self.pull_quickly(vm),
            Self::Str { text, offset } => text[*offset..].chars().next().map(|character| {
                *offset += character.len_utf8();
                vm.character(character)
            }),
            Self::Backwards { sequence, left } => left.checked_sub(1).and_then(|last| {
                *left = last;
                if let Value::List(list) = sequence { list.get(last) } else { vm.item_at(sequence, last as i64) }
            }),
            Self::Dict { dict, part, cursor, start } => {
                dict.require_same_keys(*start).map_err(|error| Unwind::start(vm, error))?;
                match dict.advance(
                    cursor,
                    #[inline(always)]
                    |entry| part.of(entry),
                ) {
                    Some(item) => return Ok(item),
                    None => None,
                }
            }
            Self::Set { set, length, .. } if set.len() != *length => {
                // It goes on failing, even if the set gets its size back.
                *length = usize::MAX;
                return Err(Unwind::start(vm, set_changed_size()));
            }
            Self::Set { set, cursor, .. } => set.advance(cursor).map(|(_, key)| key),
            Self::Enumerate { inner, count } => {
                let Some(item) = inner.pull_in_line(vm)?.if_set() else { return Ok(Item::END) };
                if let Value::Int(small) = count
                    && *small < i64::MAX
                {
                    *small += 1;
                    return Ok(Item::Pair(Value::Int(*small - 1), item));
                }
                return count_generally(vm, count, item).map(Item::One);
            }
            Self::Zip { both, ended } => {
                let Some(first) = both[1].pull_in_line(vm)?.if_set().map(ManuallyDrop::new) else {
                    *ended = 1;
                    return Ok(Item::END);
                };
                let second = both[0].pull_in_line(vm);
                let first = ManuallyDrop::into_inner(first);
                return match second {
                    Ok(second) if !second.is_unset() => Ok(Item::Pair(first, second)),
                    end => {
                        *ended = 0;
                        first.discard();
                        end.map(Item::One)
                    }
                };
            }
            Self::Shared(shared) => return shared.pull_item(vm).map(Item::One),
            Self::Generator(generator) => return generator.advance(vm).map(Item::One),
            Self::Custom(producer) => return producer.produce(vm).map(Item::One),
        };
        // An iterator that has ended stays ended, even if its list grows.
        Ok(Item::One(item.unwrap_or_else(|| {
            *self = Self::Done;
            Value::Unset
        })))
    }
}

/// An item of `enumerate`, past the small ints.
#[cold]
#[inline(never)]
fn count_generally(vm: &mut Vm, count: &mut Value, item: Value) -> Eval<Value> {
    let following = vm.binary(BinaryOp::Add, count, &Value::Int(1)).map_err(|error| Unwind::start(vm, error))?;
    Ok(Value::pair(std::mem::replace(count, following), item))
}

impl Holder for DictPart {
    fn visit(&self, visitor: &mut dyn Visitor) {
        visitor.number(*self as u64);
    }
}

impl Holder for Iter {
    fn visit(&self, visitor: &mut dyn Visitor) {
        match self {
            Self::Done => visitor.number(0),
            Self::Generator(generator) => generator.visit(visitor),
            Self::Range { next, step, left } => (*next, *step, *left).visit(visitor),
            Self::List { list, next } => {
                list.visit(visitor);
                next.visit(visitor);
            }
            Self::Tuple { items, next } => {
                items.visit(visitor);
                next.visit(visitor);
            }
            Self::Str { text, offset } => {
                text.visit(visitor);
                offset.visit(visitor);
            }
            Self::Backwards { sequence, left } => {
                sequence.visit(visitor);
                left.visit(visitor);
            }
            Self::Dict { dict, part, cursor, start } => {
                dict.visit(visitor);
                (*part, *cursor, *start).visit(visitor);
            }
            Self::Set { set, cursor, length } => {
                set.visit(visitor);
                (*cursor, *length).visit(visitor);
            }
            Self::Enumerate { inner, count } => {
                inner.visit(visitor);
                count.visit(visitor);
            }
            Self::Zip { both, .. } => both.visit(visitor),
            Self::Shared(shared) => shared.visit(visitor),
            Self::Custom(producer) => producer.visit(visitor),
        }
    }
}
