//! What every kind of file object has in common.

use std::cell::OnceCell;

use crate::interpreter::prelude::*;

/// Its methods go through the object's own `readline`, `write` and `close`.
pub(super) static IO_BASE: NativeType = NativeType {
    name: "_io._IOBase",
    module: "_io",
    methods: &[METHODS],
    lacks: "buffer detach encoding errors fileno isatty line_buffering mode name newlines peek raw read1 readinto \
            readinto1 reconfigure seek seekable tell truncate write_through",
    open: true,
    ..NativeType::SEALED
};

const METHODS: &[Builtin] = &[
    builtin("_IOBase.readlines(self, hint=, /)", readlines),
    builtin("_IOBase.writelines(self, lines, /)", writelines),
    builtin("_IOBase.__enter__(self, /)", still_open),
    builtin("_IOBase.__exit__(self, /, *args)", |vm, args| vm.call_method(&args[0], "close", &[])),
    builtin("_IOBase.__iter__(self, /)", still_open),
    builtin("_IOBase.__next__(self, /)", |vm, args| {
        next_line(vm, &args[0])?.ok_or_else(|| Error::bare(&exception::STOP_ITERATION))
    }),
];

pub(super) const CLOSED: &str = "I/O operation on closed file.";
pub(super) const WHEN_CLOSED: &str =
    "A file closes at `close()`, or where its `with` block ends. Use it before that, or open it again.";

fn still_open(vm: &mut Vm, args: &Args) -> Result<Value> {
    let closed = vm.get_attribute(&args[0], "closed")?;
    if vm.truth(&closed)? { Err(value_error(CLOSED).help(WHEN_CLOSED)) } else { Ok(args[0].clone()) }
}

pub(super) fn next_line(vm: &mut Vm, file: &Value) -> Result<Option<Value>> {
    let line = vm.call_method(file, "readline", &[])?;
    Ok(vm.truth(&line)?.then_some(line))
}

fn readlines(vm: &mut Vm, args: &Args) -> Result<Value> {
    let file = still_open(vm, args)?;
    let hint = size_limit(vm, args.get(1))?;
    let (mut source, mut lines, mut total) = (vm.iterate(&file)?, Vec::new(), 0);
    while (hint == 0 || total <= hint)
        && let Some(line) = vm.next(&mut source)?
    {
        total += vm.length(&line)?;
        List::push_to(&mut lines, line);
    }
    Ok(Value::list(lines))
}

fn writelines(vm: &mut Vm, args: &Args) -> Result<Value> {
    let file = still_open(vm, args)?;
    let mut lines = vm.iterate(&args[1])?;
    while let Some(line) = vm.next(&mut lines)? {
        vm.call_method(&file, "write", &[line])?;
    }
    Ok(Value::None)
}

/// The argument of `read` and its like, where `None` or a negative number means all there is.
pub(super) fn size_limit(vm: &mut Vm, size: Option<&Value>) -> Result<usize> {
    let Some(size) = size.filter(|size| !size.is_none()) else { return Ok(usize::MAX) };
    if vm.try_integer(size)?.is_none() {
        return Err(type_error(format!("argument should be integer or None, not '{}'", size.type_name())));
    }
    Ok(vm.index(size)?.try_into().unwrap_or(usize::MAX))
}

#[derive(Default)]
struct RefusalClass(OnceCell<Value>);

/// `io.UnsupportedOperation`. It has two bases, which no native type can.
pub(super) fn refusal_class(vm: &mut Vm) -> Result<Value> {
    let known = vm.state::<RefusalClass>();
    if let Some(class) = known.0.get() {
        return Ok(class.clone());
    }
    let bases = [&exception::OS_ERROR, &exception::VALUE_ERROR].map(|base| Value::Class(vm.class(base)));
    let class = vm.build_class(ClassDefinition::new("io", "UnsupportedOperation", bases.into()))?;
    Ok(known.0.get_or_init(|| Value::Class(class)).clone())
}

/// The error for something that this kind of file cannot do.
pub(super) fn refusal(vm: &mut Vm, message: &str) -> Error {
    match refusal_class(vm) {
        Ok(Value::Class(class)) => Error::raise(exception::instantiate(class, vec![message.into()])),
        _ => Error::new(&exception::OS_ERROR, message),
    }
}
