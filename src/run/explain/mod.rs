//! Turns the error that ended a run into a diagnostic: what happened, where, and what to try.

mod calls;
mod chain;
mod limit;

use std::rc::Rc;
use std::sync::Arc;

use super::outcome::Mishap;
use super::{Ending, Failure};
use crate::advice::{self, Mistake};
use crate::interpreter::exception::ExceptionState;
use crate::interpreter::{
    CallSite, Clue, Error, ErrorKind, Instance, Limit, Limits, Origin, Str, Value, Vm, exception,
};
use crate::library::neighborhood::{self, PainterFault, key_of};
use crate::source::Diagnostic;

const LONGEST_MESSAGE: usize = 2000;

/// How a run ends when this error reaches the top.
pub(super) fn ending(vm: &mut Vm, mut error: Error) -> Ending {
    if error.is_a(&exception::SYSTEM_EXIT)
        && let Some(exit) = vm.exception_of(&mut error)
        && vm.get_attribute(&Value::Instance(exit), "code").is_ok_and(|code| code.is_none() || code.as_int() == Some(0))
    {
        return Ending::Finished;
    }
    neighborhood::note_activity(vm, &mut error);
    match &error.kind {
        ErrorKind::OutputClosed => Ending::Finished,
        ErrorKind::BadInput(diagnostic) => Ending::BadInput((**diagnostic).clone()),
        ErrorKind::Limit(_) => Ending::Limit(explain(vm, error)),
        ErrorKind::Unsupported(_) => Ending::Unsupported(explain(vm, error)),
        ErrorKind::Unbuilt { .. } | ErrorKind::Exception(_) => Ending::Exception(explain(vm, error)),
    }
}

/// How a run ends that overran its time inside one operation, and never said where.
pub(super) fn out_of_time(limits: Limits) -> Ending {
    let diagnostic = limit::diagnostic(Limit::Time, limits, &Origin::default());
    Ending::Limit(Failure { limit: Some(Limit::Time), ..Failure::new(diagnostic) })
}

pub(super) fn explain(vm: &mut Vm, mut error: Error) -> Failure {
    let exception = vm.exception_of(&mut error);
    let origin = &error.origin;
    let mut diagnostic = match (&error.kind, &origin.clue, &exception) {
        (_, Clue::Explained(diagnostic), _) => (**diagnostic).clone(),
        (_, _, Some(exception)) => of_exception(vm, exception, origin),
        (ErrorKind::Limit(limit), ..) => limit::diagnostic(*limit, vm.limits(), origin),
        (ErrorKind::Unsupported(message), ..) => located(Diagnostic::error("unsupported", message), origin),
        (ErrorKind::BadInput(diagnostic), ..) => (**diagnostic).clone(),
        _ => Diagnostic::input("the output was closed"),
    };
    diagnostic.help = diagnostic.help.or(origin.help.as_deref().map(str::to_owned));
    // A limit points at its loop, but the calls start where it stopped the program.
    let stop = origin.calls.first().filter(|_| matches!(error.kind, ErrorKind::Limit(_))).map(CallSite::location);
    diagnostic.notes.extend(calls::listing(&origin.calls, stop.as_ref().or(diagnostic.location())));
    diagnostic.notes.extend(exception.iter().flat_map(|exception| chain::notes(vm, exception)));
    let mut failure =
        Failure { key: exception.and_then(|exception| key_of(vm, &exception)), ..Failure::new(diagnostic) };
    failure.mishap = mishap(&origin.clue);
    if let ErrorKind::Limit(limit) = error.kind {
        (failure.limit, failure.location) = (Some(limit), origin.calls.first().map(CallSite::location));
    }
    failure
}

fn mishap(clue: &Clue) -> Option<Mishap> {
    let Clue::Library(clue) = clue else { return None };
    let PainterFault { fault, grid } = clue.downcast_ref()?;
    Some(Mishap { painter: fault.position()?, grid: Arc::new(grid.as_ref()?.borrow().clone()) })
}

fn located(diagnostic: Diagnostic, origin: &Origin) -> Diagnostic {
    diagnostic.label(origin.calls.first().map(CallSite::location), "")
}

fn message_of(vm: &mut Vm, exception: &Rc<Instance>, most_characters: usize) -> String {
    let text = match vm.str(&Value::Instance(exception.clone())) {
        // A later test may have used up the run's steps or time.
        Err(error) if matches!(error.kind, ErrorKind::Limit(_)) => plain_message(vm, exception),
        text => text.ok(),
    };
    text.as_ref().map_or("<exception str() failed>", |text| text.between(0, most_characters)).to_owned()
}

/// What the exception was made with, which takes no steps to find.
fn plain_message(vm: &Vm, exception: &Instance) -> Option<Rc<Str>> {
    let arguments = exception.payload::<ExceptionState>()?.arguments.borrow().clone();
    Some(match &arguments[..] {
        [] => Str::new(""),
        [Value::Str(text)] if !exception.class().derives_from(&exception::KEY_ERROR) => text.clone(),
        [only] => Str::new(vm.preview(only)),
        _ => Str::new(vm.preview(&Value::Tuple(arguments.clone()))),
    })
}

fn of_exception(vm: &mut Vm, exception: &Rc<Instance>, origin: &Origin) -> Diagnostic {
    let message = &*message_of(vm, exception, LONGEST_MESSAGE);
    let mut diagnostic = located(Diagnostic::error(exception.class().name.as_str(), message), origin);
    let mut fixed = origin.help.as_deref().map(str::to_owned);
    if let Clue::Library(clue) = &origin.clue
        && let Some(PainterFault { fault, .. }) = clue.downcast_ref()
    {
        diagnostic.message = format!("{message}: {fault}");
        fixed.get_or_insert_with(|| fault.help());
    }
    diagnostic.help = fixed.clone();
    let Some(place) = &origin.calls.first().map(CallSite::location) else { return diagnostic };
    let (class, project) = (&exception.class().name, &vm.host.open_project());
    let mistake =
        Mistake { class, clue: &origin.clue, place, calls: &origin.calls, project, source: Default::default() };
    match advice::advise(vm, &mistake, fixed.as_deref()) {
        Some(advice) => advice.add_to(diagnostic),
        None => diagnostic,
    }
}
