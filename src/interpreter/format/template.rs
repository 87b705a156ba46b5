//! The templates of `str.format` and `str.format_map`.

use compact_str::CompactString;

use super::quote::escape_non_ascii;
use super::spec::{show_code, take, take_enclosed, take_number};
use crate::interpreter::prelude::*;

/// A spec may hold fields, but their specs may not.
const DEEPEST_SPEC: u32 = 1;

/// Where a template's fields get their values.
#[derive(Clone, Copy)]
pub(crate) enum Fields<'a> {
    Arguments(&'a [Value], &'a [Keyword]),
    Mapping(&'a Value),
}

impl Vm {
    pub fn fill_template(&mut self, template: &str, fields: Fields) -> Result<CompactString> {
        Filler { fields, numbering: Numbering::Undecided }.fill(self, template, 0)
    }
}

#[derive(Clone, Copy)]
enum Numbering {
    Undecided,
    Automatic { next: usize },
    Manual,
}

struct Filler<'a> {
    fields: Fields<'a>,
    numbering: Numbering,
}

/// `{name!conversion:spec}`.
struct Field<'a> {
    name: &'a str,
    conversion: Option<char>,
    spec: &'a str,
}

impl Filler<'_> {
    fn fill(&mut self, vm: &mut Vm, mut rest: &str, depth: u32) -> Result<CompactString> {
        if depth > DEEPEST_SPEC {
            return Err(value_error("Max string recursion exceeded"));
        }
        let mut out = CompactString::default();
        while let Some(at) = rest.bytes().position(|byte| matches!(byte, b'{' | b'}')) {
            let brace = rest.as_bytes()[at];
            out.push_str(&rest[..at]);
            rest = &rest[at + 1..];
            if let Some(doubled) = take(&mut rest, &[brace]) {
                out.push(doubled);
            } else if brace == b'}' || rest.is_empty() {
                return Err(value_error(format!("Single '{}' encountered in format string", char::from(brace))));
            } else {
                self.render(vm, &mut out, &read_field(&mut rest)?, depth)?;
            }
        }
        out.push_str(rest);
        Ok(out)
    }

    fn render(&mut self, vm: &mut Vm, out: &mut CompactString, field: &Field, depth: u32) -> Result<()> {
        let value = self.look_up(vm, field.name)?;
        let value = match field.conversion {
            None => value,
            Some('s') => Value::Str(vm.str(&value)?),
            Some('r') => vm.repr(&value)?.into(),
            Some('a') => escape_non_ascii(&vm.repr(&value)?).into(),
            Some(other) => return Err(value_error(format!("Unknown conversion specifier {}", show_code(other)))),
        };
        let text = match field.spec {
            "" if value.own_class().is_none() => return vm.write_str(out, &Held::new([value])[0]),
            spec if spec.contains('{') => self.fill(vm, spec, depth + 1).and_then(|spec| vm.format(&value, &spec))?,
            spec => vm.format(&value, spec)?,
        };
        vm.append(out, &text)
    }

    /// Follows a name such as `0.items[2]`.
    fn look_up(&mut self, vm: &mut Vm, mut rest: &str) -> Result<Value> {
        let mut value = self.argument(vm, take_word(&mut rest))?;
        let empty = || value_error("Empty attribute in format string");
        while !rest.is_empty() {
            value = match take(&mut rest, b".[") {
                Some('.') => match take_word(&mut rest) {
                    "" => return Err(empty()),
                    name => vm.get_attribute(&value, name)?,
                },
                Some(_) => {
                    let key;
                    (key, rest) = rest.split_once(']').ok_or_else(|| value_error("Missing ']' in format string"))?;
                    if key.is_empty() {
                        return Err(empty());
                    }
                    vm.get_item(&value, &as_number(key)?.map_or_else(|| Value::from(key), Value::from))?
                }
                None => return Err(value_error("Only '.' or '[' may follow ']' in format field specifier")),
            };
        }
        Ok(value)
    }

    fn argument(&mut self, vm: &mut Vm, name: &str) -> Result<Value> {
        match (self.position(name)?, self.fields) {
            (Some(_), Fields::Mapping(_)) => Err(value_error("Format string contains positional fields")),
            (Some(index), Fields::Arguments(values, _)) => values.get(index).cloned().ok_or_else(|| {
                index_error(format!("Replacement index {index} out of range for positional args tuple"))
            }),
            (None, Fields::Mapping(mapping)) => vm.get_item(mapping, &name.into()),
            (None, Fields::Arguments(_, keywords)) => {
                let found = keywords.iter().find(|(given, _)| given.as_str() == name);
                found.map(|(_, value)| value.clone()).ok_or_else(|| key_error(name.into()))
            }
        }
    }

    /// The position that `name` stands for, unless it is a keyword.
    fn position(&mut self, name: &str) -> Result<Option<usize>> {
        const AUTOMATIC: &str = "automatic field numbering";
        const MANUAL: &str = "manual field specification";
        let number = as_number(name)?;
        let (position, numbering) = match (number, self.numbering) {
            (None, _) if !name.is_empty() => return Ok(None),
            (None, Numbering::Undecided) => (0, Numbering::Automatic { next: 1 }),
            (None, Numbering::Automatic { next }) => (next, Numbering::Automatic { next: next + 1 }),
            (None, Numbering::Manual) => {
                return Err(value_error(format!("cannot switch from {MANUAL} to {AUTOMATIC}")));
            }
            (Some(_), Numbering::Automatic { .. }) => {
                return Err(value_error(format!("cannot switch from {AUTOMATIC} to {MANUAL}")));
            }
            (Some(number), _) => (number, Numbering::Manual),
        };
        self.numbering = numbering;
        Ok(Some(position))
    }
}

fn as_number(mut word: &str) -> Result<Option<usize>> {
    Ok(take_number(&mut word)?.filter(|_| word.is_empty()))
}

fn take_word<'a>(rest: &mut &'a str) -> &'a str {
    let word;
    (word, *rest) = rest.split_at(rest.find(['.', '[']).unwrap_or(rest.len()));
    word
}

/// Reads from just after a `{` to just after its `}`.
fn read_field<'a>(rest: &mut &'a str) -> Result<Field<'a>> {
    let mut in_brackets = false;
    let end = rest.bytes().position(|byte| {
        in_brackets = byte == b'[' || (in_brackets && byte != b']');
        !in_brackets && matches!(byte, b'{' | b'}' | b':' | b'!')
    });
    let name;
    (name, *rest) = rest.split_at(end.ok_or_else(|| value_error("expected '}' before end of string"))?);
    let mut field = Field { name, conversion: None, spec: "" };
    if take(rest, b"!").is_some() {
        let mut characters = rest.chars();
        let missing = || value_error("end of string while looking for conversion specifier");
        field.conversion = Some(characters.next().ok_or_else(missing)?);
        *rest = characters.as_str();
    }
    match take(rest, b":}") {
        Some('}') => return Ok(field),
        None if field.conversion.is_none() => return Err(value_error("unexpected '{' in field name")),
        None if !rest.is_empty() => return Err(value_error("expected ':' after conversion specifier")),
        _ => {}
    }
    field.spec = take_enclosed(rest, b'{', b'}').ok_or_else(|| value_error("unmatched '{' in format spec"))?;
    Ok(field)
}
