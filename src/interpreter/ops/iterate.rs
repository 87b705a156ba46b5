//! An iteration in progress.

use std::any::TypeId;
use std::cell::{RefCell, RefMut};
use std::hash::BuildHasher;
use std::rc::Rc;

use rustc_hash::FxBuildHasher;

use crate::interpreter::prelude::*;
use crate::interpreter::tree::{Eval, Unwind};
use crate::interpreter::value::heap::{drop_contents, track};

/// The state of a custom iteration, and how it gives an item.
struct Producer<State, Rule>(State, Rule);

pub(crate) trait Produce: Holder {
    fn produce(&mut self, vm: &mut Vm) -> Result<Option<Value>>;
}

impl<State: Holder, Rule> Produce for Producer<State, Rule>
where
    Rule: Fn(&mut Vm, &mut State) -> Result<Option<Value>> + 'static,
{
    fn produce(&mut self, vm: &mut Vm) -> Result<Option<Value>> {
        (self.1)(vm, &mut self.0)
    }
}

impl<State: Holder, Rule: 'static> Holder for Producer<State, Rule> {
    fn visit(&self, visitor: &mut dyn Visitor) {
        visitor.number(FxBuildHasher.hash_one(TypeId::of::<Rule>()));
        self.0.visit(visitor);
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
        items: Rc<Tuple>,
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
    Enumerate {
        inner: Box<Iter>,
        count: Value,
    },
    Zip(Box<[Iter; 2]>),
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
    /// An item comes in two parts, as from `Iter::advance`.
    #[inline(always)]
    pub(in crate::interpreter) fn of(self, key: &Value, value: &Value, second: &mut Value) -> Value {
        if self == Self::Items {
            second.replace(value.clone());
        }
        if self == Self::Values { value } else { key }.clone()
    }
}

/// Puts together what `Iter::advance` gives.
#[inline(always)]
pub(in crate::interpreter) fn whole(first: Value, second: Value) -> Value {
    if second.is_unset() {
        second.discard();
        first
    } else {
        Value::pair(first, second)
    }
}

#[inline(always)]
fn produced(outcome: Result<Option<Value>>) -> Result<Value> {
    match outcome {
        Ok(Some(item)) => Ok(item),
        Err(error) if !error.is_a(&exception::STOP_ITERATION) => Err(error),
        _ => Ok(Value::Unset),
    }
}

impl Iter {
    /// `produce` can capture nothing, so all that the iteration holds is in `state`, where it can be visited.
    pub fn custom<State: Holder, Rule>(state: State, produce: Rule) -> Self
    where
        Rule: Fn(&mut Vm, &mut State) -> Result<Option<Value>> + 'static,
    {
        const { assert!(size_of::<Rule>() == 0) };
        Self::Custom(Box::new(Producer(state, produce)))
    }

    pub(in crate::interpreter) fn backwards(sequence: &Value) -> Self {
        Self::Backwards { sequence: sequence.clone(), left: super::convert::stored_length(sequence).unwrap_or(0) }
    }

    pub fn over_dict(dict: &Rc<Dict>, part: DictPart) -> Self {
        Self::Dict { dict: dict.clone(), part, cursor: 0, start: dict.version() }
    }

    /// For a range, a list, a tuple or a string, which need no `Vm`.
    #[inline(always)]
    pub(in crate::interpreter) fn over_sequence(value: &Value) -> Option<Self> {
        Some(match value {
            Value::Range(range) => Self::Range { next: range.start, step: range.step, left: range.len() },
            Value::List(list) => Self::List { list: list.clone(), next: 0 },
            Value::Tuple(items) => Self::Tuple { items: items.clone(), next: 0 },
            Value::Str(text) => Self::Str { text: text.clone(), offset: 0 },
            _ => return None,
        })
    }

    /// Makes it a value that a program can hold, whose class is `kind`.
    pub fn into_value(self, kind: &'static NativeType) -> Value {
        Value::Iterator(track(|| IteratorObject { kind, state: RefCell::new(self) }))
    }

    /// The next item. It counts no step: `Vm::next` does.
    #[inline(always)]
    pub fn pull(&mut self, vm: &mut Vm) -> Result<Option<Value>> {
        match self.pull_quickly() {
            Some(item) => Ok(Some(item)),
            None => match self.pull_generally(vm) {
                Ok(end @ Value::Unset) => {
                    end.discard();
                    Ok(None)
                }
                Ok(item) => Ok(Some(item)),
                Err(unwind) => Err(unwind.into_error(vm)),
            },
        }
    }

    /// `Unset` at the end. The commonest kinds come first, since they never give a pair.
    #[inline(never)]
    fn pull_generally(&mut self, vm: &mut Vm) -> Eval<Value> {
        #[inline(never)]
        fn pull_whole(items: &mut Iter, vm: &mut Vm) -> Eval<Value> {
            let mut second = Value::Unset;
            Ok(whole(items.advance(vm, &mut second)?, second))
        }
        match self {
            Self::Generator(generator) => generator.advance(vm),
            Self::Str { text, offset } if let Some(&byte @ ..128) = text.as_bytes().get(*offset) => {
                *offset += 1;
                Ok(vm.character(byte.into()))
            }
            Self::Custom(producer) => produced(producer.produce(vm)).map_err(|error| Unwind::start(vm, error)),
            _ => pull_whole(self, vm),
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
            Self::Shared(shared) => match shared.state.try_borrow().as_deref() {
                Ok(Self::Shared(_)) | Err(_) => 0,
                Ok(items) => items.expected_length(),
            },
            _ => 0,
        }
    }

    /// The next item of a range, a list or a tuple. `None` means that `advance` must be asked.
    #[inline(always)]
    pub(in crate::interpreter) fn pull_quickly(&mut self) -> Option<Value> {
        match self {
            Self::Range { next, step, left } if *left > 0 => {
                *left -= 1;
                Some(Value::Int(std::mem::replace(next, next.wrapping_add(*step))))
            }
            Self::List { list, next } => list.get(*next).inspect(|_| *next += 1),
            Self::Tuple { items, next } => Value::cloned_from(items, *next).inspect(|_| *next += 1),
            _ => None,
        }
    }

    /// Hands `take` up to `most` items of a list or a dict, until it gives one back. Returns how many it handed, and
    /// that one. `None` means that `advance` must be asked.
    #[inline(always)]
    pub(super) fn feed_stored(
        &mut self,
        most: usize,
        take: &mut impl FnMut(Value) -> Option<Value>,
    ) -> Option<(usize, Option<Value>)> {
        let mut count = 0;
        let mut hand = |item: &Value| {
            count += 1;
            take(item.clone())
        };
        let refused = match self {
            Self::List { list, next } => {
                let refused = list.items().get(*next..)?.iter().take(most).find_map(hand);
                *next += count;
                refused
            }
            Self::Dict { dict, part: part @ (DictPart::Keys | DictPart::Values), cursor, start }
                if dict.version() == *start =>
            {
                let mut hand_part = |key: &_, value: &_| hand(if *part == DictPart::Keys { key } else { value });
                (0..most).map_while(|_| dict.advance(cursor, &mut hand_part)).flatten().next()
            }
            _ => None,
        };
        (count > 0).then_some((count, refused))
    }

    /// The next item, or `Unset` at the end. Most pairs are unpacked at once, so one may come in two parts, with
    /// `second` set.
    #[inline(always)]
    pub(in crate::interpreter) fn advance(&mut self, vm: &mut Vm, second: &mut Value) -> Eval<Value> {
        match self {
            Self::Shared(shared) => shared.advance(vm, second),
            Self::Generator(generator) => generator.advance(vm),
            Self::Str { text, offset } if let Some(&byte @ ..128) = text.as_bytes().get(*offset) => {
                *offset += 1;
                Ok(vm.character(byte.into()))
            }
            _ => self.advance_generally(vm, second),
        }
    }

    /// `advance` for any kind of iteration.
    #[inline(never)]
    fn advance_generally(&mut self, vm: &mut Vm, second: &mut Value) -> Eval<Value> {
        self.try_advance(vm, second).map_err(|error| Unwind::start(vm, error))
    }

    #[inline(always)]
    fn try_advance(&mut self, vm: &mut Vm, second: &mut Value) -> Result<Value> {
        let item = match self {
            Self::Done | Self::Range { .. } | Self::List { .. } | Self::Tuple { .. } => self.pull_quickly(),
            Self::Str { text, offset } => text[*offset..].chars().next().map(|character| {
                *offset += character.len_utf8();
                vm.character(character)
            }),
            Self::Backwards { sequence, left } => left.checked_sub(1).and_then(|last| {
                *left = last;
                vm.item_at(sequence, last as i64)
            }),
            Self::Dict { dict, part, cursor, start } => {
                dict.require_same_keys(*start)?;
                dict.advance(cursor, |key, value| part.of(key, value, second))
            }
            Self::Enumerate { inner, count } => {
                let Some(item) = inner.pull(vm)? else { return Ok(Value::Unset) };
                second.replace(item);
                if let Value::Int(small) = count
                    && *small < i64::MAX
                {
                    *small += 1;
                    return Ok(Value::Int(*small - 1));
                }
                let following = vm.binary(crate::syntax::ast::BinaryOp::Add, count, &Value::Int(1))?;
                return Ok(std::mem::replace(count, following));
            }
            Self::Zip(both) => {
                let Some(first) = both[0].pull(vm)? else { return Ok(Value::Unset) };
                let Some(item) = both[1].pull(vm)? else { return Ok(Value::Unset) };
                second.replace(item);
                return Ok(first);
            }
            Self::Shared(shared) => return shared.advance(vm, second).map_err(|unwind| unwind.into_error(vm)),
            Self::Generator(generator) => return generator.advance(vm).map_err(|unwind| unwind.into_error(vm)),
            Self::Custom(producer) => return produced(producer.produce(vm)),
        };
        // An iterator that has ended stays ended, even if its list grows.
        Ok(item.unwrap_or_else(|| {
            *self = Self::Done;
            Value::Unset
        }))
    }
}

pub(crate) struct IteratorObject {
    pub kind: &'static NativeType,
    state: RefCell<Iter>,
}

impl IteratorObject {
    #[inline(always)]
    fn advance(&self, vm: &mut Vm, second: &mut Value) -> Eval<Value> {
        self.open(vm).map_err(|error| Unwind::start(vm, error))?.advance_generally(vm, second)
    }

    /// Its iteration. While that is borrowed, the program cannot ask it for an item.
    #[inline(always)]
    pub(super) fn open(&self, vm: &mut Vm) -> Result<RefMut<'_, Iter>> {
        vm.check_stack()?;
        self.state.try_borrow_mut().map_err(|_| value_error("generator already executing"))
    }

    /// Leaves it ended.
    pub(in crate::interpreter) fn take(&self) -> Iter {
        self.state.take()
    }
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
            Self::Enumerate { inner, count } => {
                inner.visit(visitor);
                count.visit(visitor);
            }
            Self::Zip(both) => both.visit(visitor),
            Self::Shared(shared) => shared.visit(visitor),
            Self::Custom(producer) => producer.visit(visitor),
        }
    }
}

impl Holder for IteratorObject {
    fn visit(&self, visitor: &mut dyn Visitor) {
        self.state.visit(visitor);
    }

    fn release(&self) {
        drop(self.state.try_borrow_mut().map(|mut state| std::mem::take(&mut *state)));
    }
}

impl Drop for IteratorObject {
    fn drop(&mut self) {
        if !matches!(self.state.get_mut(), Iter::Done) {
            drop_contents(self.state.take());
        }
    }
}
