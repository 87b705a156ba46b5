//! A `str` or a `bytes` as a pattern sees it.

use std::rc::Rc;

use crate::interpreter::prelude::*;

#[derive(Clone)]
pub(super) struct Text {
    /// Each byte of a `bytes` is one character.
    pub characters: Rc<Str>,
    pub is_bytes: bool,
}

impl Text {
    pub fn of(value: &Value) -> Option<Self> {
        match value.base() {
            Value::Str(text) => Some(Self { characters: text.clone(), is_bytes: false }),
            Value::Bytes(bytes) => Some(Self {
                characters: Str::new(String::from_iter(bytes.iter().copied().map(char::from))),
                is_bytes: true,
            }),
            _ => None,
        }
    }

    /// For `escape` and templates, which word the mistake alike.
    pub fn decoded(value: &Value) -> Result<Self> {
        let not_text = || type_error(format!("decoding to str: need a bytes-like object, {} found", value.type_name()));
        Self::of(value).ok_or_else(not_text)
    }

    /// A value of the same type.
    pub fn like(&self, text: &str) -> Value {
        if self.is_bytes { Value::bytes(text.chars().map(|character| character as u8).collect()) } else { text.into() }
    }

    pub fn value(&self) -> Value {
        if self.is_bytes { self.like(&self.characters) } else { Value::Str(self.characters.clone()) }
    }
}
