//! The replacement text of `sub` and `expand`.

use compact_str::CompactString;

use super::engine::Spans;
use super::parse::Groups;
use super::reader::{Fault, Read, Reader, Token, control};
use super::text::Text;
use crate::interpreter::format::quote_str;
use crate::interpreter::prelude::*;

/// Stretches of text, each with the group that follows it.
pub(super) struct Template(Vec<(String, Option<usize>)>);

impl Template {
    pub fn of(vm: &mut Vm, value: &Value, subject: &Text, groups: &Groups) -> Result<Self> {
        let source = Text::decoded(value)?;
        if source.is_bytes != subject.is_bytes {
            return Err(unsupported("Mixing `str` and `bytes` in a replacement"));
        }
        vm.reserve_items(source.characters.len())?;
        Self::read(Reader::new(&source.characters), groups).map_err(|fault| fault.into_error(vm, &source))
    }

    fn read(mut reader: Reader, groups: &Groups) -> Read<Self> {
        let (mut parts, mut text) = (Vec::new(), String::new());
        while let (start, Some(token)) = (reader.at, reader.next()?) {
            let (mut group, mut position) = (None, start + 1);
            match token {
                Token::Escaped('g') => (group, position) = (Some(labelled(&mut reader, groups)?), start + 3),
                Token::Escaped('0'..='9') => match reader.group_number(start)? {
                    None => text.push(reader.octal(start)?),
                    number => group = number,
                },
                Token::Escaped(letter) if let Some(character) = control(letter) => text.push(character),
                Token::Escaped(letter) if letter.is_ascii_alphabetic() => return reader.bad_escape(start),
                Token::Escaped(other) => text.extend(['\\', other]),
                Token::Plain(character) => text.push(character),
            }
            match group {
                Some(number) if number >= groups.widths.len() => {
                    return reader.mistake(format!("invalid group reference {number}"), position);
                }
                Some(_) => parts.push((std::mem::take(&mut text), group)),
                None => {}
            }
        }
        parts.push((text, None));
        Ok(Self(parts))
    }

    pub fn write(&self, vm: &mut Vm, out: &mut CompactString, subject: &str, spans: &Spans) -> Result<()> {
        for (text, group) in &self.0 {
            vm.append(out, text)?;
            vm.append(out, &subject[group.and_then(|group| spans[group].clone()).unwrap_or_default()])?;
        }
        Ok(())
    }
}

/// The group in `\g<...>`.
fn labelled(reader: &mut Reader, groups: &Groups) -> Read<usize> {
    if !reader.accept('<')? {
        return reader.mistake("missing <", reader.at);
    }
    let (start, label) = (reader.at, reader.label('>')?);
    if let Some(number) = label.parse().ok().filter(|_| !label.starts_with('+')) {
        return Ok(number);
    }
    reader.require_name(&label, start)?;
    groups.named(&label).ok_or_else(|| Fault::Other(index_error(format!("unknown group name {}", quote_str(&label)))))
}
