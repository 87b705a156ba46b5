//! `io.StringIO`.

use std::cell::{Cell, RefCell};

use super::base::{IO_BASE, size_limit};
use super::newline::Newline;
use crate::interpreter::prelude::*;

pub(crate) static STRING_IO: NativeType = NativeType {
    name: "_io.StringIO",
    module: "_io",
    base: Some(&IO_BASE),
    methods: &[METHODS],
    subclassable: true,
    open: true,
    ..NativeType::SEALED
};

const METHODS: &[Builtin] = &[
    builtin("StringIO.__init__(self, /, initial_value=, newline=)", init),
    builtin("StringIO.close(self, /)", |_, args| {
        args.payload::<Buffer>()?.text.take();
        Ok(Value::None)
    }),
    builtin("@StringIO.closed(self)", |_, args| Ok(args.payload::<Buffer>()?.text.borrow().is_none().into())),
    builtin("StringIO.flush(self, /)", |_, _| Ok(Value::None)),
    builtin("StringIO.getvalue(self, /)", |_, args| with_text(args, |text| Ok(String::from_iter(&text.characters)))),
    builtin("StringIO.isatty(self, /)", |_, args| with_text(args, |_| Ok(false))),
    builtin("StringIO.read(self, size=, /)", |vm, args| read(vm, args, false)),
    builtin("StringIO.readable(self, /)", |_, args| with_text(args, |_| Ok(true))),
    builtin("StringIO.readline(self, size=, /)", |vm, args| read(vm, args, true)),
    builtin("StringIO.seek(self, pos, whence=, /)", seek),
    builtin("StringIO.seekable(self, /)", |_, args| with_text(args, |_| Ok(true))),
    builtin("StringIO.tell(self, /)", |_, args| with_text(args, |text| Ok(text.position))),
    builtin("StringIO.truncate(self, pos=, /)", truncate),
    builtin("StringIO.writable(self, /)", |_, args| with_text(args, |_| Ok(true))),
    builtin("StringIO.write(self, s, /)", write),
];

struct Buffer {
    /// Empty once it is closed.
    text: RefCell<Option<Text>>,
    /// Stands for the text, which is the same while this is.
    uses: Cell<u64>,
}

impl Holder for Buffer {
    fn visit(&self, visitor: &mut dyn Visitor) {
        (self.uses.get(), self.text.try_borrow().is_ok_and(|text| text.is_some())).visit(visitor);
    }
}

struct Text {
    characters: Vec<char>,
    /// May lie past the end.
    position: usize,
    newline: Newline,
}

/// `act` must run no Python code.
fn with_text<T: Into<Value>>(args: &Args, act: impl FnOnce(&mut Text) -> Result<T>) -> Result<Value> {
    let buffer = args.payload::<Buffer>()?;
    buffer.uses.update(|uses| uses + 1);
    let mut text = buffer.text.borrow_mut();
    act(text.as_mut().ok_or_else(|| value_error("I/O operation on closed file").help(super::base::WHEN_CLOSED))?)
        .map(Into::into)
}

fn init(vm: &mut Vm, args: &Args) -> Result<Value> {
    let newline = args.get(2).map_or(Ok(Newline::LineFeed), Newline::from_argument)?;
    let initial = match args.some(1).map(Value::base) {
        None => "",
        Some(Value::Str(initial)) => initial.as_str(),
        Some(_) => return Err(type_error(format!("initial_value must be str or None, not {}", args[1].type_name()))),
    };
    vm.reserve(initial.len() * size_of::<char>())?;
    let text = Text { characters: newline.translate(initial.into()).chars().collect(), position: 0, newline };
    vm.unseen_changes += 1;
    args.instance()?.set_payload(Buffer { text: RefCell::new(Some(text)), uses: Cell::new(0) });
    Ok(Value::None)
}

fn read(vm: &mut Vm, args: &Args, one_line: bool) -> Result<Value> {
    let most = size_limit(vm, args.get(1))?;
    with_text(args, |text| {
        let rest = text.characters.get(text.position..).unwrap_or_default();
        let rest = &rest[..rest.len().min(most)];
        let count = if one_line { text.newline.line_length(rest) } else { rest.len() };
        text.position += count;
        Ok(String::from_iter(&rest[..count]))
    })
}

fn write(vm: &mut Vm, args: &Args) -> Result<Value> {
    let Value::Str(given) = args[1].base() else {
        return Err(type_error(format!("string argument expected, got '{}'", args[1].type_name())));
    };
    with_text(args, |text| {
        let growth = text.position.saturating_add(given.len()).saturating_sub(text.characters.len());
        vm.reserve(growth.saturating_mul(size_of::<char>()))?;
        let translated = text.newline.translate(given.to_string());
        if text.position > text.characters.len() && !translated.is_empty() {
            text.characters.resize(text.position, '\0');
        }
        let mut rest = translated.chars();
        text.characters.iter_mut().skip(text.position).zip(&mut rest).for_each(|(old, new)| *old = new);
        text.characters.extend(rest);
        text.position += translated.chars().count();
        Ok(given.char_count())
    })
}

fn seek(vm: &mut Vm, args: &Args) -> Result<Value> {
    let (offset, whence) = (vm.index(&args[1])?, args.get(2).map_or(Ok(0), |whence| vm.index(whence))?);
    with_text(args, |text| {
        text.position = match (whence, offset) {
            (0, 0..) => to_size(offset),
            (0, _) => return Err(value_error(format!("Negative seek position {offset}"))),
            (1, 0) => text.position,
            (2, 0) => text.characters.len(),
            (1 | 2, _) => return Err(Error::new(&exception::OS_ERROR, "Can't do nonzero cur-relative seeks")),
            _ => return Err(value_error(format!("Invalid whence ({whence}, should be 0, 1 or 2)"))),
        };
        Ok(text.position)
    })
}

fn truncate(vm: &mut Vm, args: &Args) -> Result<Value> {
    let size = args.some(1).map(|size| vm.index(size)).transpose()?;
    with_text(args, |text| {
        let size = size.unwrap_or(text.position as i64);
        text.characters.truncate(to_count(size).ok_or_else(|| value_error(format!("Negative size value {size}")))?);
        Ok(size)
    })
}
