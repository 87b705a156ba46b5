//! An iteration in progress.

use std::cell::RefCell;
use std::rc::Rc;

use crate::interpreter::prelude::*;
use crate::interpreter::value::heap::{drop_contents, track};

/// The state of a custom iteration, and how it gives an item.
struct Producer<State>(State, fn(&mut Vm, &mut State) -> Result<Option<Value>>);

pub(crate) trait Produce: Holder {
    fn produce(&mut self, vm: &mut Vm) -> Result<Option<Value>>;
}

impl<State: Holder> Produce for Producer<State> {
    fn produce(&mut self, vm: &mut Vm) -> Result<Option<Value>> {
        (self.1)(vm, &mut self.0)
    }
}

impl<State: Holder> Holder for Producer<State> {
    fn visit(&self, visitor: &mut dyn Visitor) {
        visitor.number(self.1 as usize as u64);
        self.0.visit(visitor);
    }
}

/// An iteration in progress. A loop keeps one on the native stack; `IteratorObject` makes a value of one.
#[derive(Default)]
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

impl Iter {
    /// `produce` can capture nothing, so all that the iteration holds is in `state`, where it can be visited.
    pub fn custom<State: Holder>(state: State, produce: fn(&mut Vm, &mut State) -> Result<Option<Value>>) -> Self {
        Self::Custom(Box::new(Producer(state, produce)))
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
            None => self.pull_generally(vm),
        }
    }

    #[inline(never)]
    fn pull_generally(&mut self, vm: &mut Vm) -> Result<Option<Value>> {
        let mut second = Value::Unset;
        Ok(self.advance(vm, &mut second)?.map(|first| whole(first, second)))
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

    /// The next item. Most pairs are unpacked at once, so one may come in two parts, with `second` set.
    #[inline(always)]
    pub(in crate::interpreter) fn advance(&mut self, vm: &mut Vm, second: &mut Value) -> Result<Option<Value>> {
        match self {
            Self::Shared(shared) => shared.advance(vm, second),
            Self::Generator(generator) => generator.pull(vm),
            Self::Str { text, offset } if let Some(&byte @ ..128) = text.as_bytes().get(*offset) => {
                *offset += 1;
                Ok(Some(vm.character(byte.into())))
            }
            _ => self.advance_own(vm, second),
        }
    }

    fn advance_own(&mut self, vm: &mut Vm, second: &mut Value) -> Result<Option<Value>> {
        let item = match self {
            Self::Done | Self::Range { .. } | Self::List { .. } | Self::Tuple { .. } => self.pull_quickly(),
            Self::Str { text, offset } => text[*offset..].chars().next().map(|character| {
                *offset += character.len_utf8();
                vm.character(character)
            }),
            Self::Dict { dict, part, cursor, start } => {
                dict.require_same_keys(*start)?;
                dict.advance(cursor, |key, value| part.of(key, value, second))
            }
            Self::Enumerate { inner, count } => {
                let Some(item) = inner.pull(vm)? else { return Ok(None) };
                let following = match count {
                    Value::Int(small) if *small < i64::MAX => Value::Int(*small + 1),
                    _ => vm.binary(crate::syntax::ast::BinaryOp::Add, count, &Value::Int(1))?,
                };
                second.replace(item);
                return Ok(Some(std::mem::replace(count, following)));
            }
            Self::Zip(both) => {
                let Some(first) = both[0].pull(vm)? else { return Ok(None) };
                let Some(item) = both[1].pull(vm)? else { return Ok(None) };
                second.replace(item);
                return Ok(Some(first));
            }
            Self::Shared(shared) => return shared.advance(vm, second),
            Self::Generator(generator) => return generator.pull(vm),
            Self::Custom(producer) => {
                return match producer.produce(vm) {
                    Ok(Some(item)) => Ok(Some(item)),
                    Err(error) if !error.is_a(&exception::STOP_ITERATION) => Err(error),
                    _ => Ok(None),
                };
            }
        };
        // An iterator that has ended stays ended, even if its list grows.
        if item.is_none() {
            *self = Self::Done;
        }
        Ok(item)
    }
}

pub(crate) struct IteratorObject {
    pub kind: &'static NativeType,
    state: RefCell<Iter>,
}

impl IteratorObject {
    #[inline(always)]
    fn advance(&self, vm: &mut Vm, second: &mut Value) -> Result<Option<Value>> {
        vm.check_stack()?;
        self.state.try_borrow_mut().map_err(|_| value_error("generator already executing"))?.advance_own(vm, second)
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
        drop_contents(self.state.take());
    }
}
