//! Names the earlier exceptions that led to an uncaught one.

use std::rc::Rc;

use super::message_of;
use crate::interpreter::exception::ExceptionState;
use crate::interpreter::{Instance, Value, Vm};
use crate::source::printable;

/// A chain can also be a circle.
const MOST_LINKS: usize = 3;
const LONGEST_MESSAGE: usize = 200;

/// One line for each, latest first.
pub(super) fn notes(vm: &mut Vm, exception: &Rc<Instance>) -> Vec<String> {
    let links = std::iter::successors(earlier(exception), |(_, exception)| earlier(exception));
    links.take(MOST_LINKS).map(|(relation, exception)| describe(vm, relation, &exception)).collect()
}

fn earlier(exception: &Rc<Instance>) -> Option<(&'static str, Rc<Instance>)> {
    let state = exception.payload::<ExceptionState>()?;
    match (&*state.cause.borrow(), &*state.context.borrow()) {
        (Value::Instance(cause), _) => Some(("caused by", cause.clone())),
        (_, Value::Instance(context)) if !state.suppresses_context.get() => Some(("while handling", context.clone())),
        _ => None,
    }
}

fn describe(vm: &mut Vm, relation: &str, exception: &Rc<Instance>) -> String {
    let mut note = format!("{relation} {}", exception.class().name);
    if let Some(state) = exception.payload::<ExceptionState>()
        && let Some(call) = state.origin.borrow().calls.first()
    {
        note += &format!(" at {}", call.location());
    }
    if let Some(first_line) = message_of(vm, exception, LONGEST_MESSAGE).lines().next() {
        note += &format!(": {first_line}");
    }
    printable(&note).into_owned()
}
