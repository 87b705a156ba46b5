//! `open`, and the classes of the objects that it gives.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::base::{CLOSED, IO_BASE, WHEN_CLOSED, next_line, refusal, size_limit};
use super::disk;
use super::file::File;
use super::mode::Mode;
use super::newline::Newline;
use crate::interpreter::format::quote_str;
use crate::interpreter::prelude::*;
use crate::interpreter::types::bytes::bytes_like;
use crate::interpreter::types::str::codec::Codec;

pub(crate) const BUILTINS: &[Builtin] = &[builtin("open(file, mode=, buffering=, encoding=, errors=, newline=)", open)];

const FILE: NativeType =
    NativeType { module: "_io", base: Some(&IO_BASE), methods: &[METHODS], open: true, ..NativeType::SEALED };
static TEXT: NativeType = NativeType { name: "_io.TextIOWrapper", methods: &[METHODS, TEXT_METHODS], ..FILE };
static READER: NativeType = NativeType { name: "_io.BufferedReader", ..FILE };
static WRITER: NativeType = NativeType { name: "_io.BufferedWriter", ..FILE };
static UPDATER: NativeType = NativeType { name: "_io.BufferedRandom", ..FILE };

const METHODS: &[Builtin] = &[
    builtin("TextIOWrapper.close(self, /)", |_, args| {
        args.payload::<Handle>()?.file.take();
        Ok(Value::None)
    }),
    builtin("@TextIOWrapper.closed(self)", |_, args| Ok(args.payload::<Handle>()?.file.borrow().is_none().into())),
    builtin("TextIOWrapper.flush(self, /)", |_, args| {
        with_file(args, |_, file| {
            file.flush();
            Ok(Value::None)
        })
    }),
    builtin("TextIOWrapper.isatty(self, /)", |_, args| with_file(args, |_, _| Ok(false))),
    builtin("@TextIOWrapper.mode(self)", |_, args| Ok(args.payload::<Handle>()?.shown_mode.as_str().into())),
    builtin("@TextIOWrapper.name(self)", |_, args| Ok(Value::Str(args.payload::<Handle>()?.name.clone()))),
    builtin("TextIOWrapper.read(self, size=, /)", |vm, args| read(vm, args, false)),
    builtin("TextIOWrapper.readable(self, /)", |_, args| with_file(args, |handle, _| Ok(handle.mode.reads()))),
    builtin("TextIOWrapper.readline(self, size=, /)", |vm, args| read(vm, args, true)),
    builtin("TextIOWrapper.seek(self, cookie, whence=, /)", seek),
    builtin("TextIOWrapper.seekable(self, /)", |_, args| with_file(args, |_, _| Ok(true))),
    builtin("TextIOWrapper.tell(self, /)", |_, args| with_file(args, tell)),
    builtin("TextIOWrapper.truncate(self, pos=, /)", truncate),
    builtin("TextIOWrapper.writable(self, /)", |_, args| with_file(args, |handle, _| Ok(handle.mode.writes()))),
    builtin("TextIOWrapper.write(self, text, /)", write),
    builtin("TextIOWrapper.__repr__(self, /)", repr),
];

const TEXT_METHODS: &[Builtin] = &[
    builtin("@TextIOWrapper.encoding(self)", |_, args| Ok(args.payload::<Handle>()?.encoding.as_str().into())),
    builtin("TextIOWrapper.__next__(self, /)", |vm, args| {
        let line = next_line(vm, &args[0])?;
        args.payload::<Handle>()?.is_looping.set(line.is_some());
        line.ok_or_else(|| Error::bare(&exception::STOP_ITERATION))
    }),
];

struct Handle {
    name: Rc<Str>,
    mode: Mode,
    shown_mode: String,
    encoding: String,
    /// A `for` loop over a text file turns `tell` off.
    is_looping: Cell<bool>,
    /// Empty once it is closed.
    file: RefCell<Option<File>>,
}

holds!(Handle);

fn open(vm: &mut Vm, args: &Args) -> Result<Value> {
    let name = match args[0].base() {
        Value::Str(name) if name.contains('\0') => return Err(value_error("embedded null byte")),
        Value::Str(name) => name.clone(),
        other if other.is_int() || matches!(other, Value::Bytes(_)) => {
            return Err(unsupported("Opening a file by anything but a `str`"));
        }
        other => {
            return Err(type_error(format!("expected str, bytes or os.PathLike object, not {}", other.type_name())));
        }
    };
    let spelling = text_argument(args.get(1), "mode", "str")?.unwrap_or("r");
    let encoding = text_argument(args.some(3), "encoding", "str or None")?;
    let errors = text_argument(args.some(4), "errors", "str or None")?;
    let mode = Mode::parse(spelling)?;
    if args.get(2).map_or(Ok(-1), |buffering| vm.index(buffering))? >= 0 {
        return Err(unsupported("Choosing a file's `buffering`").help("Call `flush` after writing instead."));
    }
    let text = if mode.is_binary {
        let for_text = [(3, "an encoding"), (4, "an errors"), (5, "a newline")];
        if let Some((_, what)) = for_text.iter().find(|(position, _)| args.some(*position).is_some()) {
            return Err(value_error(format!("binary mode doesn't take {what} argument")));
        }
        None
    } else {
        Some((Codec::new(encoding, errors)?, Newline::from_argument(args.get(5).unwrap_or(&Value::None))?))
    };
    let file = File::new(disk::open(vm, &name, mode)?, mode, text);
    let class = match (mode.is_binary, mode.reads(), mode.writes()) {
        (false, ..) => &TEXT,
        (_, true, true) => &UPDATER,
        (_, true, false) => &READER,
        _ => &WRITER,
    };
    let handle = Handle {
        name,
        mode,
        shown_mode: if mode.is_binary { mode.binary_spelling() } else { spelling.into() },
        encoding: encoding.unwrap_or("UTF-8").into(),
        is_looping: Cell::new(false),
        file: RefCell::new(Some(file)),
    };
    Ok(vm.new_object(class, handle))
}

fn text_argument<'a>(value: Option<&'a Value>, parameter: &str, wanted: &str) -> Result<Option<&'a str>> {
    let wrong = |value: &Value| {
        type_error(format!("open() argument '{parameter}' must be {wanted}, not {}", value.type_name()))
    };
    value.map(|value| value.as_str().ok_or_else(|| wrong(value))).transpose()
}

/// `act` must run no Python code.
fn with_file<T: Into<Value>>(args: &Args, act: impl FnOnce(&Handle, &mut File) -> Result<T>) -> Result<Value> {
    let handle = args.payload::<Handle>()?;
    let closed = || match args.builtin.name() {
        "write" if handle.mode.is_binary => value_error("write to closed file"),
        name @ ("read" | "readline" | "seek" | "flush") if handle.mode.is_binary => {
            value_error(format!("{name} of closed file"))
        }
        _ => value_error(CLOSED),
    };
    let mut file = handle.file.borrow_mut();
    act(&handle, file.as_mut().ok_or_else(|| closed().help(WHEN_CLOSED))?).map(Into::into)
}

fn read(vm: &mut Vm, args: &Args, one_line: bool) -> Result<Value> {
    let most = size_limit(vm, args.get(1))?;
    with_file(args, |handle, file| match handle.mode {
        mode if mode.reads() => file.read(vm, most, one_line),
        mode => Err(refusal(vm, if mode.is_binary { "read" } else { "not readable" })
            .help("Close the file, and open it again with `\"r\"`.")),
    })
}

fn write(vm: &mut Vm, args: &Args) -> Result<Value> {
    with_file(args, |handle, file| {
        let bytes = match file.codec() {
            Some(codec) => &codec.encode(
                vm,
                args.str(1).map_err(|error| error.help("`write` takes text. Convert the value with `str()`."))?,
            )?,
            None => bytes_like(&args[1])?,
        };
        if !handle.mode.writes() {
            return Err(refusal(vm, if handle.mode.is_binary { "write" } else { "not writable" })
                .help("Open the file with `\"w\"` or `\"a\"`, as in `open(name, \"w\")`."));
        }
        file.write(vm, bytes)?;
        vm.length(&args[1])
    })
}

fn tell(handle: &Handle, file: &mut File) -> Result<usize> {
    if handle.is_looping.get() {
        return Err(Error::new(&exception::OS_ERROR, "telling position disabled by next() call"));
    }
    Ok(file.tell())
}

fn invalid_argument() -> Error {
    Error::with_arguments(&exception::OS_ERROR, vec![Value::Int(22), "Invalid argument".into()])
}

fn seek(vm: &mut Vm, args: &Args) -> Result<Value> {
    let (offset, whence) = (vm.index(&args[1])?, args.get(2).map_or(Ok(0), |whence| vm.index(whence))?);
    with_file(args, |handle, file| {
        let is_text = !handle.mode.is_binary;
        let from = match whence {
            0 if is_text && offset < 0 => return Err(value_error(format!("negative seek position {offset}"))),
            1 if is_text && offset != 0 => return Err(refusal(vm, "can't do nonzero cur-relative seeks")),
            2 if is_text && offset != 0 => return Err(refusal(vm, "can't do nonzero end-relative seeks")),
            0 => 0,
            1 => tell(handle, file)?,
            2 => file.size(),
            _ if is_text => return Err(value_error(format!("invalid whence ({whence}, should be 0, 1 or 2)"))),
            _ => return Err(value_error(format!("whence value {whence} unsupported"))),
        };
        let position =
            offset.checked_add(from as i64).filter(|&position| position >= 0).ok_or_else(invalid_argument)?;
        file.seek(to_size(position));
        handle.is_looping.set(false);
        Ok(position)
    })
}

fn truncate(vm: &mut Vm, args: &Args) -> Result<Value> {
    let size = args.some(1).map(|size| to_count(vm.index(size)?).ok_or_else(invalid_argument)).transpose()?;
    with_file(
        args,
        |handle, file| if handle.mode.writes() { file.truncate(vm, size) } else { Err(refusal(vm, "truncate")) },
    )
}

fn repr(_: &mut Vm, args: &Args) -> Result<Value> {
    let Handle { name, mode, shown_mode, encoding, .. } = &*args.payload::<Handle>()?;
    let details = if mode.is_binary { String::new() } else { format!(" mode='{shown_mode}' encoding='{encoding}'") };
    Ok(format!("<{} name={}{details}>", args[0].type_name(), quote_str(name)).into())
}
