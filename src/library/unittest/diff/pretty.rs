//! Lays a value out as `pprint.pformat` does: on one line if it fits, else with an item on each.

use std::rc::Rc;

use compact_str::CompactString;

use super::split_lines;
use crate::interpreter::format::quote_str;
use crate::interpreter::prelude::*;
use crate::interpreter::types::str::unicode::is_space;

const WIDTH: usize = 80;

/// The columns that are taken before a value, and after its last line.
#[derive(Clone, Copy, Default)]
struct Margins {
    left: usize,
    right: usize,
}

impl Margins {
    fn fit(self, text: &str) -> bool {
        self.left + text.chars().count() + self.right <= WIDTH
    }
}

pub(super) fn format(vm: &mut Vm, value: &Value) -> Result<String> {
    lay_out(vm, value, Margins::default())
}

/// A built-in container, taken apart.
struct Container {
    open: &'static str,
    /// Each with its key, in a dict.
    items: Vec<(Option<Value>, Value)>,
    close: &'static str,
}

impl Container {
    fn of(vm: &mut Vm, value: &Value) -> Result<Option<Self>> {
        let unkeyed = |items: Vec<Value>| items.into_iter().map(|item| (None, item)).collect();
        let (open, items, close) = match value {
            _ if value.own_class().is_some() => return Ok(None),
            Value::List(list) => ("[", unkeyed(list.items().to_vec()), "]"),
            Value::Tuple(tuple) => ("(", unkeyed(tuple.to_vec()), if tuple.len() == 1 { ",)" } else { ")" }),
            Value::Set(set) if set.len() == 0 => return Ok(None),
            Value::Set(set) if set.frozen => ("frozenset({", unkeyed(sorted(vm, set.keys().collect())?), "})"),
            Value::Set(set) => ("{", unkeyed(sorted(vm, set.keys().collect())?), "}"),
            Value::Dict(dict) => ("{", sorted_entries(vm, dict)?, "}"),
            _ => return Ok(None),
        };
        Ok(Some(Self { open, items, close }))
    }

    /// `item` is given the width of the key, and whether the item is the last.
    fn write(
        &self,
        vm: &mut Vm,
        separator: &str,
        item: impl Fn(&mut Vm, &Value, usize, bool) -> Result<String>,
    ) -> Result<String> {
        let mut out = CompactString::from(self.open);
        for (position, (key, value)) in self.items.iter().enumerate() {
            let is_last = position + 1 == self.items.len();
            let key = key.as_ref().map(|key| one_line(vm, key)).transpose()?.map_or_else(String::new, |key| key + ": ");
            let text = vm.nested("", |vm| item(vm, value, key.chars().count(), is_last))?;
            [key.as_str(), &text, if is_last { "" } else { separator }]
                .into_iter()
                .try_for_each(|part| vm.append(&mut out, part))?;
        }
        Ok(String::from(out) + self.close)
    }
}

/// Runs `write`, unless the value holds itself and is being written already.
fn once(vm: &mut Vm, value: &Value, write: impl FnOnce(&mut Vm) -> Result<String>) -> Result<String> {
    let text = vm.unless_printing(value.address(), write)?;
    Ok(text.unwrap_or_else(|| format!("<Recursion on {} with id={}>", value.type_name(), vm.id(value))))
}

/// As `repr`, but with the keys of dicts sorted.
fn one_line(vm: &mut Vm, value: &Value) -> Result<String> {
    match Container::of(vm, value)?.filter(|_| !matches!(value, Value::Set(_))) {
        Some(container) => once(vm, value, |vm| container.write(vm, ", ", |vm, item, _, _| one_line(vm, item))),
        None => vm.repr(value).map(String::from),
    }
}

fn lay_out(vm: &mut Vm, value: &Value, margins: Margins) -> Result<String> {
    let line = one_line(vm, value)?;
    if margins.fit(&line) {
        return Ok(line);
    }
    if let Some(text) = value.as_str().filter(|text| !text.is_empty()) {
        return wrap_string(vm, text, margins);
    }
    let Some(container) = Container::of(vm, value)? else { return Ok(line) };
    let left = margins.left + container.open.len();
    once(vm, value, |vm| {
        container.write(vm, &format!(",\n{}", " ".repeat(left)), |vm, item, key_width, is_last| {
            let right = if is_last { margins.right + container.close.len() } else { ",".len() };
            lay_out(vm, item, Margins { left: left + key_width, right })
        })
    })
}

/// Adjacent literals, broken at line ends and between words. Outside a container they need brackets.
fn wrap_string(vm: &mut Vm, text: &str, margins: Margins) -> Result<String> {
    let brackets = usize::from(margins.left == 0);
    let (left, lines) = (margins.left + brackets, split_lines(vm, text, true)?);
    let mut literals = Vec::new();
    for (position, line) in lines.iter().enumerate() {
        let right = if position + 1 == lines.len() { margins.right + brackets } else { 0 };
        let (mut start, mut end) = (0, 0);
        for word_end in word_ends(line) {
            vm.step()?;
            let margins = Margins { left, right: if word_end == line.len() { right } else { 0 } };
            if start < end && !margins.fit(&quote_str(&line[start..word_end])) {
                literals.push(quote_str(&line[start..end]));
                start = end;
            }
            end = word_end;
        }
        literals.push(quote_str(&line[start..]));
    }
    vm.reserve(literals.len().saturating_mul(left))?;
    let joined = literals.join(&format!("\n{}", " ".repeat(left)));
    Ok(if brackets == 1 && literals.len() > 1 { format!("({joined})") } else { joined })
}

/// Each word takes the spaces after it.
fn word_ends(line: &str) -> impl Iterator<Item = usize> {
    let starts = line
        .chars()
        .zip(line.char_indices().skip(1))
        .filter(|&(before, (_, next))| is_space(before) && !is_space(next));
    starts.map(|(_, (at, _))| at).chain([line.len()])
}

fn sorted_entries(vm: &mut Vm, dict: &Rc<Dict>) -> Result<Vec<(Option<Value>, Value)>> {
    let keys = sorted(vm, dict.entries().map(|(key, _)| key).collect())?;
    keys.into_iter().map(|key| Ok((Some(key.clone()), dict.get(vm, &key)?.into()))).collect()
}

/// Values that cannot be compared go by the names of their classes.
fn sorted(vm: &mut Vm, mut values: Vec<Value>) -> Result<Vec<Value>> {
    if try_sort(vm, &mut values)? {
        return Ok(values);
    }
    values.sort_by(|first, second| first.type_name().cmp(second.type_name()));
    let mut sorted = Vec::new();
    for alike in values.chunk_by(|first, second| first.type_name() == second.type_name()) {
        let mut alike = alike.to_vec();
        try_sort(vm, &mut alike)?;
        sorted.extend(alike);
    }
    Ok(sorted)
}

fn try_sort(vm: &mut Vm, values: &mut Vec<Value>) -> Result<bool> {
    let mut sorted = values.clone();
    match vm.sort(&mut sorted, None, false) {
        Err(error) if error.is_a(&exception::TYPE_ERROR) => Ok(false),
        ending => ending.map(|()| *values = sorted).map(|()| true),
    }
}
