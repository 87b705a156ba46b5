//! Names the earlier exceptions that led to an uncaught one.

use std::rc::Rc;

use super::message_of;
use crate::interpreter::exception::ExceptionState;
use crate::interpreter::{Instance, Vm};
use crate::library::cause::{self, Link};
use crate::source::printable;

/// A chain can also be a circle.
const MOST_LINKS: usize = 3;
const LONGEST_MESSAGE: usize = 200;

/// One line for each, latest first.
pub(super) fn notes(vm: &mut Vm, exception: &Rc<Instance>) -> Vec<String> {
    cause::chain(exception).take(MOST_LINKS).map(|(link, exception)| describe(vm, link, &exception)).collect()
}

fn describe(vm: &mut Vm, link: Link, exception: &Rc<Instance>) -> String {
    let relation = match link {
        Link::Cause => "caused by",
        Link::Context => "while handling",
    };
    let mut note = format!("{relation} {}", exception.class().name);
    if let Some(state) = exception.payload::<ExceptionState>()
        && let Some(call) = state.origin(|origin| origin.calls.first().cloned())
    {
        note += &format!(" at {}", call.location());
    }
    if let Some(first_line) = message_of(vm, exception, LONGEST_MESSAGE).lines().next() {
        note += &format!(": {first_line}");
    }
    printable(&note).into_owned()
}
