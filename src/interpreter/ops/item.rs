//! Subscripts and `in`.

use std::slice::from_ref;

use super::compare_plainly::{is_quick_to_compare, plainly_equal};
use super::slice::{Slice, short_slice};
use crate::interpreter::prelude::*;
use crate::interpreter::types;

/// The position that an index names, counting from the end if it is negative.
#[inline(always)]
pub(crate) fn position(index: i64, length: usize) -> Option<usize> {
    let position = to_position(if index < 0 { index.wrapping_add(length as i64) } else { index });
    (position < length).then_some(position)
}

/// The item that an index names, counting from the end if it is negative.
#[inline(always)]
pub(crate) fn list_item(list: &List, index: i64) -> Option<Value> {
    list.get(position(index, list.len())?)
}

/// The nearest position to `index`, counting from the end if it is negative.
#[inline(always)]
pub(crate) fn clamp(index: i64, length: usize) -> usize {
    (if index < 0 { index.saturating_add(length as i64) } else { index }).clamp(0, length as i64) as usize
}

/// `Vm::find_item` as far as it takes no Python code. `None` leaves it `positions` to go on with.
#[inline(always)]
pub(crate) fn find_plainly<'a>(
    items: impl ExactSizeIterator<Item = &'a Value>,
    wanted: &Value,
    positions: &mut std::ops::Range<usize>,
) -> Option<Option<usize>> {
    is_quick_to_compare(wanted, items.len()).then_some(())?;
    for (at, item) in positions.clone().zip(items.skip(positions.start)) {
        match plainly_equal(item, wanted) {
            Some(false) => {}
            Some(true) => return Some(Some(at)),
            None => {
                positions.start = at;
                return None;
            }
        }
    }
    Some(None)
}

/// How many of the items equal `wanted`, as far as that takes no Python code, and how far that is.
pub(crate) fn count_plainly(items: &[Value], wanted: &Value) -> (i64, usize) {
    let items = if is_quick_to_compare(wanted, items.len()) { items } else { &[] };
    let answers = items.iter().map_while(|item| plainly_equal(item, wanted));
    answers.fold((0, 0), |(count, passed), is_equal| (count + i64::from(is_equal), passed + 1))
}

impl Vm {
    /// The item of a built-in sequence, if the index lies within it.
    #[inline]
    pub(in crate::interpreter) fn item_at(&mut self, sequence: &Value, index: i64) -> Option<Value> {
        match sequence {
            Value::Str(text) => Some(self.character(text.char_at(position(index, text.char_count())?)?)),
            Value::List(list) => list_item(list, index),
            Value::Tuple(items) => position(index, items.len()).map(|at| items[at].clone()),
            Value::Bytes(bytes) => position(index, bytes.len()).map(|at| Value::Int(bytes[at].into())),
            Value::Range(range) => {
                let at = if index < 0 { range.len().checked_add_signed(index)? } else { index.cast_unsigned() };
                (at < range.len()).then(|| Value::Int(range.at(at)))
            }
            Value::Instance(instance) => instance.class().as_native()?.item_at?(instance, index),
            _ => None,
        }
    }

    pub fn get_item(&mut self, container: &Value, key: &Value) -> Result<Value> {
        if let (true, &Value::Int(index)) = (container.is_sequence(), key)
            && let Some(item) = self.item_at(container, index)
        {
            return Ok(item);
        }
        if let Some(item) = self.call_special(container, Special::GetItem, from_ref(key))? {
            return Ok(item);
        }
        if let Value::Dict(dict) = container.base() {
            return dict.get(self, key)?.map_or_else(|| self.missing_key(container, key), Ok);
        }
        if let Some(slice) = key.payload::<Slice>()
            && let Some(part) = short_slice(self, container.base(), &slice.0)
                .map_or_else(|| self.get_slice(container.base(), &slice), |part| Ok(Some(part)))?
        {
            return Ok(part);
        }
        let complaint = match container.base() {
            Value::Str(_) => "string index out of range",
            Value::List(_) => "list index out of range",
            Value::Tuple(_) => "tuple index out of range",
            Value::Range(_) => "range object index out of range",
            Value::Bytes(_) => "index out of range",
            Value::Class(class) => return types::alias::subscript(self, class, key),
            _ => {
                return Err(type_error(format!("'{}' object is not subscriptable", container.type_name()))
                    .operands(Operation::Subscript, &[container]));
            }
        };
        let index = self.subscript_index(container, key)?;
        self.item_at(container.base(), index)
            .ok_or_else(|| index_error(complaint).operands(Operation::Index, &[container, key]))
    }

    /// What `dict[key]` does without the key.
    pub(in crate::interpreter) fn missing_key(&mut self, dict: &Value, key: &Value) -> Result<Value> {
        self.call_special(dict, Special::Missing, from_ref(key))?
            .ok_or_else(|| key_error(key.clone()).operands(Operation::Index, &[dict, key]))
    }

    fn subscript_index(&mut self, sequence: &Value, key: &Value) -> Result<i64> {
        let given = key.type_name();
        let complaint = match (self.try_integer(key)?, sequence.base()) {
            // Python Lab has 32 bits, and no sequence but a range is longer here.
            (Some(Value::Int(index)), base) if i32::try_from(index).is_ok() || matches!(base, Value::Range(_)) => {
                return Ok(index);
            }
            (Some(_), Value::Range(_)) => return Ok(i64::MIN),
            (Some(_), _) => return Err(index_error("cannot fit 'int' into an index-sized integer")),
            (None, Value::Str(_)) => format!("string indices must be integers, not '{given}'"),
            (None, Value::Bytes(_)) => format!("byte indices must be integers or slices, not {given}"),
            (None, _) => format!("{} indices must be integers or slices, not {given}", sequence.native_type().name),
        };
        Err(type_error(complaint).operands(Operation::Index, &[sequence, key]))
    }

    fn position_to_change(&mut self, container: &Value, list: &List, key: &Value) -> Result<usize> {
        let index = self.subscript_index(container, key)?;
        position(index, list.len()).ok_or_else(|| {
            index_error("list assignment index out of range").operands(Operation::Index, &[container, key])
        })
    }

    pub fn set_item(&mut self, container: &Value, key: Value, value: Value) -> Result<()> {
        if let Some(custom) = container.special(Special::SetItem) {
            let arguments = [key, value];
            let result = self.call_member(custom, container, &arguments, &[]);
            Value::discard_all(arguments);
            return result.map(Value::discard);
        }
        match container.base() {
            Value::Dict(dict) => dict.set(self, key, value),
            Value::List(list) if let Some(slice) = key.payload::<Slice>() => self.set_slice(list, &slice, &value),
            Value::List(list) => {
                let at = self.position_to_change(container, list, &key)?;
                list.items_mut()[at] = value;
                Ok(())
            }
            _ if container.defines(Special::DelItem) => Err(attribute_error("__setitem__")),
            _ => Err(type_error(format!("'{}' object does not support item assignment", container.type_name()))
                .operands(Operation::SetItem, &[container])),
        }
    }

    #[inline]
    pub fn delete_item(&mut self, container: &Value, key: &Value) -> Result<()> {
        let Value::Dict(dict) = container.base_for(Special::DelItem) else {
            return self.delete_other_item(container, key);
        };
        let missing = || key_error(key.clone()).operands(Operation::Index, &[container, key]);
        dict.remove(self, key)?.map(Value::discard).ok_or_else(missing)
    }

    fn delete_other_item(&mut self, container: &Value, key: &Value) -> Result<()> {
        if self.call_special(container, Special::DelItem, from_ref(key))?.is_some() {
            return Ok(());
        }
        match container.base() {
            Value::List(list) if let Some(slice) = key.payload::<Slice>() => self.delete_slice(list, &slice),
            Value::List(list) => {
                let at = self.position_to_change(container, list, key)?;
                list.rearrange().remove(at);
                Ok(())
            }
            _ if container.defines(Special::SetItem) => Err(attribute_error("__delitem__")
                .help("To allow `del object[key]`, give the class a `__delitem__` method.")),
            _ => {
                let is_sequence = matches!(
                    container,
                    Value::Str(_)
                        | Value::Tuple(_)
                        | Value::Bytes(_)
                        | Value::Range(_)
                        | Value::Set(_)
                        | Value::Instance(_)
                );
                let denial = if is_sequence && key.is_int() { "doesn't" } else { "does not" };
                Err(type_error(format!("'{}' object {denial} support item deletion", container.type_name())))
            }
        }
    }

    #[inline(always)]
    pub fn contains(&mut self, container: &Value, item: &Value) -> Result<bool> {
        match (container.base_for(Special::Contains), item) {
            (Value::Set(set), _) => set.contains(self, item),
            (Value::Dict(dict), _) => dict.contains(self, item),
            (Value::Str(text), Value::Str(part)) if let Some(letter) = part.as_letter() => {
                Ok(memchr::memchr(letter, text.as_bytes()).is_some())
            }
            (items @ (Value::List(_) | Value::Tuple(_)), _) => Ok(self.find_in(items, item, 0..usize::MAX)?.is_some()),
            _ => self.search_for(container, item),
        }
    }

    #[inline(never)]
    fn search_for(&mut self, container: &Value, item: &Value) -> Result<bool> {
        let answer = self.call_special(container, Special::Contains, from_ref(item));
        if let Some(answer) =
            answer.map_err(|error| error.unless_switched_off(container, Special::Contains, "a container"))?
        {
            return self.truth(&answer);
        }
        match (container.base(), item.base()) {
            (Value::Str(text), Value::Str(part)) => Ok(text.contains(part.as_str())),
            (Value::Str(_), _) => {
                let message = format!("'in <string>' requires string as left operand, not {}", item.type_name());
                Err(type_error(message).operands(Operation::Contains, &[item, container]))
            }
            (Value::Bytes(bytes), Value::Bytes(part)) => Ok(memchr::memmem::find(bytes, part).is_some()),
            (Value::Bytes(bytes), _) => match item.as_int().map(u8::try_from) {
                Some(byte) => Ok(bytes.contains(&byte.map_err(|_| value_error("byte must be in range(0, 256)"))?)),
                None => Err(type_error(format!("a bytes-like object is required, not '{}'", item.type_name()))),
            },
            (Value::Range(range), _) if item.is_int() && item.own_class().is_none() => {
                Ok(item.as_int().and_then(|int| range.position(int)).is_some())
            }
            _ => {
                let not_iterable = || {
                    type_error(format!("argument of type '{}' is not iterable", container.type_name()))
                        .operands(Operation::Contains, &[container])
                };
                let mut candidates = self.try_iterate(container)?.ok_or_else(not_iterable)?;
                let is_quick = is_quick_to_compare(item, usize::MAX);
                let pass_over = |candidate: Value| match is_quick && plainly_equal(&candidate, item) == Some(false) {
                    true => {
                        candidate.discard();
                        None
                    }
                    false => Some(candidate),
                };
                while let Some(candidate) = self.feed(&mut candidates, pass_over)? {
                    if self.same_or_equal(&candidate, item)? {
                        return Ok(true);
                    }
                }
                Ok(false)
            }
        }
    }

    /// `find_item` for a list or a tuple, which passes over what plainly differs without a copy.
    pub fn find_in(
        &mut self,
        sequence: &Value,
        wanted: &Value,
        mut positions: std::ops::Range<usize>,
    ) -> Result<Option<usize>> {
        self.check_time()?;
        if let Some(found) = sequence.peek_items(|items| find_plainly(items.iter(), wanted, &mut positions)) {
            return Ok(found);
        }
        self.find_item(|at| sequence.peek_items(|items| Value::cloned_from(items, at)), wanted, positions)
    }

    /// The first of the positions whose item equals `wanted`. Comparing may change the sequence, so it is read afresh.
    #[inline]
    pub fn find_item(
        &mut self,
        item_at: impl Fn(usize) -> Option<Value>,
        wanted: &Value,
        positions: std::ops::Range<usize>,
    ) -> Result<Option<usize>> {
        for at in positions {
            let Some(item) = item_at(at) else { break };
            let found = self.same_or_equal(&item, wanted)?;
            item.discard();
            if found {
                return Ok(Some(at));
            }
        }
        Ok(None)
    }
}
