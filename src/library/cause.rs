//! How one exception leads to another, for tracebacks and for our own diagnostics.

use std::rc::Rc;

use crate::interpreter::exception::ExceptionState;
use crate::interpreter::{Instance, Value};

#[derive(Clone, Copy)]
pub(crate) enum Link {
    /// `raise ... from ...`
    Cause,
    /// It was being handled.
    Context,
}

/// The exceptions that led to this one, latest first. The chain can be a circle, and then never ends.
pub(crate) fn chain(exception: &Instance) -> impl Iterator<Item = (Link, Rc<Instance>)> + use<> {
    std::iter::successors(predecessor(exception), |(_, exception)| predecessor(exception))
}

fn predecessor(exception: &Instance) -> Option<(Link, Rc<Instance>)> {
    let state = exception.payload::<ExceptionState>()?;
    match (&*state.cause.borrow(), &*state.context.borrow()) {
        (Value::Instance(cause), _) => Some((Link::Cause, cause.clone())),
        (_, Value::Instance(context)) if !state.suppresses_context.get() => Some((Link::Context, context.clone())),
        _ => None,
    }
}
