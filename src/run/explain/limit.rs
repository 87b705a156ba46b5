//! Says which limit stopped a program, where, and which flag lifts it.

use crate::advice;
use crate::interpreter::{CallSite, Clue, Limit, Limits, Origin};
use crate::library::neighborhood::BusyPainter;
use crate::source::{Diagnostic, Location};

pub(super) fn diagnostic(limit: Limit, limits: Limits, origin: &Origin) -> Diagnostic {
    let mebibytes = |bytes: Option<usize>| bytes.unwrap_or_default() as f64 / f64::from(1 << 20);
    let (message, flag) = match limit {
        Limit::Steps => (
            format!("The program needs more than {} steps (loop turns and calls).", limits.steps.unwrap_or_default()),
            "--max-steps",
        ),
        Limit::Time => (
            format!("The program needs more than {} s of time.", limits.time.unwrap_or_default().as_secs_f64()),
            "--timeout",
        ),
        Limit::Memory => {
            (format!("The program needs more than {} MiB of memory.", mebibytes(limits.memory)), "--max-memory")
        }
        Limit::Output => {
            (format!("The program printed more than {} MiB of output.", mebibytes(limits.output)), "--max-output")
        }
    };
    let lift = format!("If the program really needs more, raise `{flag}` (0 lifts the limit).");
    let (diagnostic, stop) = (Diagnostic::error("limit", message), origin.calls.first().map(CallSite::location));
    let Some(busiest) = &origin.busiest_loop else {
        return diagnostic.label(stop, "it was stopped here").help(lift);
    };
    // A painter fills the output or the log only by going on for ever. A `for` has an end of its own.
    if let Clue::Library(clue) = &origin.clue
        && let Some(BusyPainter { has_moved }) = clue.downcast_ref()
        && busiest.file.slice(busiest.span).starts_with("while")
    {
        let (reason, help) = advice::for_endless_painter(busiest, *has_moved);
        if origin.is_repeating {
            return repeating(busiest, reason, &help);
        }
        let message =
            format!("This loop seems to be endless{}.", reason.map(|reason| format!(": {reason}")).unwrap_or_default());
        return Diagnostic::error("limit", message).label(busiest.clone(), "").help(format!("{help} {lift}"));
    }
    if origin.is_repeating {
        return repeating(
            busiest,
            None,
            "Check that every turn of the loop changes something that its condition looks at.",
        );
    }
    let diagnostic = diagnostic.label(busiest.clone(), "this loop was still going");
    let elsewhere =
        stop.filter(|stop| matches!(limit, Limit::Memory | Limit::Output) && stop.to_string() != busiest.to_string());
    diagnostic.label(elsewhere, "it was stopped here").help(format!("{} {lift}", advice::FOR_ANY_LOOP))
}

fn repeating(header: &Location, reason: Option<&str>, help: &str) -> Diagnostic {
    let reason = reason.unwrap_or("it only repeats what it has already done");
    Diagnostic::error("limit", format!("This loop can never end: {reason}."))
        .label(header.clone(), "")
        .help(format!("{help} To let it run all the same, pass `--max-steps 0`."))
}
