//! Runs code under test so that the standard streams come back as they were, and collects what it prints.

use super::io::standard::StandardStreams;
use super::io::string_io::STRING_IO;
use crate::interpreter::prelude::*;

/// Undoes whatever `run` assigns to `sys.stdout`, `sys.stderr` and `sys.stdin`.
pub(super) fn keeping_streams<T>(vm: &mut Vm, run: impl FnOnce(&mut Vm) -> T) -> T {
    StandardStreams::open(vm);
    let streams = &vm.streams;
    let saved = [&streams.stdout, &streams.stderr, &streams.stdin].map(|stream| (stream.clone(), stream.get()));
    let result = run(vm);
    saved.into_iter().for_each(|(stream, file)| stream.set(file));
    result
}

/// The result of `run`, and what it printed.
pub(super) fn printed_by<T>(vm: &mut Vm, run: impl FnOnce(&mut Vm) -> Result<T>) -> Result<(T, Value)> {
    let class = Value::Class(vm.class(&STRING_IO));
    let buffer = vm.call(&class, &[])?;
    let result = keeping_streams(vm, |vm| {
        vm.streams.stdout.set(buffer.clone());
        run(vm)
    })?;
    // Through the class, since the code under test can set attributes on the buffer.
    Ok((result, vm.call_method(&class, "getvalue", &[buffer])?))
}
