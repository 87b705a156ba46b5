//! `re.error`.

use super::reader::Fault;
use super::text::Text;
use crate::interpreter::prelude::*;

pub(super) static PATTERN_ERROR: NativeType = NativeType {
    module: "re",
    methods: &[&[builtin("def PatternError.__init__(self, msg, pattern=, pos=)", initialize)]],
    ..exception::derived("PatternError", &exception::EXCEPTION)
};

fn initialize(vm: &mut Vm, args: &Args) -> Result<Value> {
    let (mut message, mut place) = (args[1].clone(), None);
    if let (Some(pattern), Some(position)) = (Text::of(&args[2]), args[3].as_int()) {
        let before = pattern.characters.between(0, position.try_into().unwrap_or(0));
        let (line, column) = (before.split('\n').count(), before.chars().rev().take_while(|&c| c != '\n').count() + 1);
        let lines =
            if pattern.characters.contains('\n') { format!(" (line {line}, column {column})") } else { "".into() };
        message = format!("{} at position {position}{lines}", vm.str(&message)?).into();
        place = Some((line, column));
    }
    let (line, column) = place.unzip();
    for (name, value) in [
        ("args", Value::tuple(vec![message])),
        ("msg", args[1].clone()),
        ("pattern", args.get(2).cloned().into()),
        ("pos", args.get(3).cloned().into()),
        ("lineno", line.into()),
        ("colno", column.into()),
    ] {
        vm.set_attribute(&args[0], name, value)?;
    }
    Ok(Value::None)
}

impl Fault {
    /// `source` is the pattern or the template that was being read.
    pub(super) fn into_error(self, vm: &mut Vm, source: &Text) -> Error {
        let arguments = match self {
            Self::Mistake(message, Some(position)) => vec![message.into(), source.value(), position.into()],
            Self::Mistake(message, None) => vec![message.into()],
            Self::Other(error) => return error,
        };
        let class = Value::Class(vm.class(&PATTERN_ERROR));
        match vm.call(&class, &arguments) {
            Ok(Value::Instance(exception)) => Error::raise(exception),
            Ok(_) => Error::bare(&PATTERN_ERROR),
            Err(error) => error,
        }
    }
}
