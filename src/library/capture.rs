//! Collects what code under test prints.

use super::io::standard::StandardStreams;
use super::io::string_io::STRING_IO;
use crate::interpreter::prelude::*;

pub(super) struct Capture {
    buffer: Value,
    /// The `sys.stdout` of the code under test: the buffer, until that code assigns another.
    stdout: Value,
}

impl Capture {
    pub fn new(vm: &mut Vm) -> Result<Self> {
        StandardStreams::open(vm);
        let class = Value::Class(vm.class(&STRING_IO));
        let buffer = vm.call(&class, &[])?;
        Ok(Self { stdout: buffer.clone(), buffer })
    }

    /// The result of `code`, and what it printed.
    pub fn run<T>(&mut self, vm: &mut Vm, code: impl FnOnce(&mut Vm) -> Result<T>) -> Result<(T, Value)> {
        std::mem::swap(&mut self.stdout, &mut vm.streams.stdout.edit());
        let result = code(vm);
        std::mem::swap(&mut self.stdout, &mut vm.streams.stdout.edit());
        Ok((result?, self.take_text(vm)?))
    }

    fn take_text(&self, vm: &mut Vm) -> Result<Value> {
        // Through the class, since the code under test can set attributes on the buffer.
        let (class, buffer) = (Value::Class(vm.class(&STRING_IO)), std::slice::from_ref(&self.buffer));
        let text = vm.call_method(&class, "getvalue", buffer)?;
        vm.call_method(&class, "__init__", buffer).map(|_| text)
    }
}
