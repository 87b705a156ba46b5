//! Makes nodes, and finds in the text the positions that our tree does not keep.

use crate::interpreter::prelude::*;
use crate::source::{SourceFile, Span};
use crate::syntax::ast::Ident;

pub(super) struct View<'a> {
    vm: &'a mut Vm,
    file: &'a SourceFile,
    /// Each class by its name. For an operator or a context, it holds the one object that all trees share.
    classes: &'a Dict,
}

pub(super) fn name(ident: &Ident) -> Value {
    ident.name.as_str().into()
}

impl<'a> View<'a> {
    pub fn new(vm: &'a mut Vm, file: &'a SourceFile, classes: &'a Dict) -> Self {
        Self { vm, file, classes }
    }

    pub fn shared(&self, class: &str) -> Value {
        self.classes.get_str(class).into()
    }

    /// A node without a position. The values come in the order of the class's `_fields`.
    pub fn part(&mut self, class: &str, values: impl IntoIterator<Item = Value>) -> Result<Value> {
        self.vm.step()?;
        let Value::Class(class) = self.shared(class) else { return Err(unsupported(format!("`ast.{class}`"))) };
        let node = Instance::new(class.clone());
        let mut values = values.into_iter();
        for listing in ["_fields", "_attributes"] {
            let names = self.vm.collect(&class.lookup(listing).into())?;
            for (name, value) in names.iter().filter_map(Value::as_str).zip(&mut values) {
                node.set_field(&mut self.vm.shapes, name, value);
            }
        }
        Ok(Value::Instance(node))
    }

    pub fn node(&mut self, class: &str, span: Span, values: impl IntoIterator<Item = Value>) -> Result<Value> {
        // Python counts these columns in bytes.
        let places = [span.start, span.end].map(|offset| {
            let line = self.file.line(offset);
            [line, (offset - self.file.line_span(line).map_or(offset, |line| line.start)) as usize].map(Value::from)
        });
        self.part(class, values.into_iter().chain(places.into_iter().flatten()))
    }

    pub fn each<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut show: impl FnMut(&mut Self, T) -> Result<Value>,
    ) -> Result<Value> {
        items.into_iter().map(|item| show(self, item)).collect::<Result<_>>().map(Value::list)
    }

    pub fn check_stack(&mut self) -> Result<()> {
        self.vm.check_stack()
    }

    /// The characters from `start` on and their offsets, leaving out blanks and comments. No string may come first.
    fn signs(&self, start: u32) -> impl Iterator<Item = (u32, u8)> {
        let mut is_comment = false;
        (start..).zip(self.file.text()[start as usize..].bytes()).filter(move |&(_, byte)| {
            is_comment = byte == b'#' || (is_comment && byte != b'\n');
            !(is_comment || byte == b'\\' || byte.is_ascii_whitespace())
        })
    }

    /// Where the next thing starts that is not one of `passed`.
    pub fn next_start(&self, from: u32, passed: &[u8]) -> u32 {
        self.signs(from).find(|(_, sign)| !passed.contains(sign)).map_or(from, |(at, _)| at)
    }

    /// The end of `inner`, or of the brackets round it that opened after `from`.
    pub fn bracketed_end(&self, from: u32, inner: Span) -> u32 {
        let opened = self.signs(from).take_while(|(at, _)| *at < inner.start).filter(|(_, sign)| *sign == b'(').count();
        self.signs(inner.end).take(opened).last().map_or(inner.end, |(at, _)| at + 1)
    }

    /// Where the last thing between two offsets ends.
    pub fn end_before(&self, from: u32, limit: u32) -> u32 {
        self.signs(from).take_while(|(at, _)| *at < limit).last().map_or(from, |(at, _)| at + 1)
    }

    /// A compound statement takes in a semicolon after its last simple one.
    pub fn past_semicolon(&self, end: u32) -> u32 {
        self.signs(end).next().filter(|(_, sign)| *sign == b';').map_or(end, |(at, _)| at + 1)
    }

    pub fn is_at(&self, offset: u32, start: &str) -> bool {
        self.file.text()[offset as usize..].starts_with(start)
    }
}
