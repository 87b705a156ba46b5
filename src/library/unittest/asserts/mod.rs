//! `TestCase`'s assertions, and how each one words its failure.

pub(super) mod almost;
pub(super) mod equal;
pub(super) mod raises;
pub(super) mod regex;
pub(super) mod sequence;
mod shorten;
pub(super) mod simple;
pub(super) mod unordered;

use std::rc::Rc;

use crate::interpreter::prelude::*;

/// The clue on a failed assertion: its `msg`, apart from the standard words. Empty if there was none.
pub(super) struct Hint(pub String);

/// One call of an assertion.
#[derive(Clone, Copy)]
struct Assertion<'a> {
    test: &'a Value,
    msg: Option<&'a Value>,
}

impl<'a> Assertion<'a> {
    fn new(args: &'a Args, msg_position: usize) -> Self {
        Self { test: &args[0], msg: args.some(msg_position) }
    }

    fn without_msg(self) -> Self {
        Self { msg: None, ..self }
    }

    /// Raises the test's `failureException`, with `standard` and `msg` joined as `longMessage` says.
    fn fail<T>(self, vm: &mut Vm, standard: String) -> Result<T> {
        let hint = self.msg.map(|msg| vm.str(msg)).transpose()?.map_or_else(String::new, |hint| hint.to_string());
        let is_long = vm.get_attribute(self.test, "longMessage")?;
        let message = match self.msg {
            Some(_) if vm.truth(&is_long)? => format!("{standard} : {hint}").into(),
            Some(msg) if vm.truth(msg)? => msg.clone(),
            _ => standard.into(),
        };
        Err(failure(vm, self.test, message)?.clue(Clue::Library(Rc::new(Hint(hint)))))
    }

    /// As `fail`, with `diff` after the standard words unless it is longer than `maxDiff`.
    fn fail_with_diff<T>(self, vm: &mut Vm, standard: &str, diff: &str) -> Result<T> {
        let (longest, length) = (vm.get_attribute(self.test, "maxDiff")?, diff.chars().count());
        if !longest.is_none() && vm.less(&longest, &length.into())? {
            return self.fail(
                vm,
                format!("{standard}\nDiff is {length} characters long. Set self.maxDiff to None to see it."),
            );
        }
        self.fail(vm, format!("{standard}{diff}"))
    }
}

fn failure(vm: &mut Vm, test: &Value, message: Value) -> Result<Error> {
    let made = vm.call_method(test, "failureException", &[message])?;
    vm.exception_from(&made)?.map(Error::raise).ok_or_else(|| type_error("exceptions must derive from BaseException"))
}

/// `repr`, or the default one if that raises.
fn safe_repr(vm: &mut Vm, value: &Value) -> Result<String> {
    // Tests look for names in a dict that they gave to `exec`, which adds an entry that cannot be shown.
    if let Value::Dict(dict) = value
        && dict.get_str("__builtins__").is_some()
    {
        let names = dict.copy();
        names.remove_str("__builtins__");
        return safe_repr(vm, &Value::Dict(names));
    }
    match vm.repr(value) {
        Err(error) if error.is_a(&exception::EXCEPTION) => {
            Ok(format!("<{} object at {:#x}>", vm.class_of(value).full_name(), vm.id(value)))
        }
        text => text.map(String::from),
    }
}
