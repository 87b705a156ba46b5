//! The text that CPython's `TextTestRunner` writes to `sys.stderr`.

use std::cell::Cell;

use super::Verdict;
use super::runner::{Event, Part, Subject};
use crate::english::counted;
use crate::interpreter::format::quote_str;
use crate::interpreter::prelude::*;
use crate::library::io::standard::StandardStreams;

const RULE_WIDTH: usize = 70;

/// What is shown of each test as it runs.
#[derive(Clone, Copy, Eq, PartialEq)]
pub(super) enum Verbosity {
    Quiet,
    Dots,
    Lines,
}

impl Verbosity {
    pub fn of(level: i64) -> Self {
        match level {
            ..1 => Self::Quiet,
            1 => Self::Dots,
            2.. => Self::Lines,
        }
    }
}

#[derive(Clone, Copy)]
pub(in crate::library) enum Naming {
    /// The label, with the docstring's first line below it.
    Unittest,
    /// The docstring's first line, or else the label.
    PythonLab,
}

pub(super) struct TextReport {
    pub stream: Value,
    verbosity: Verbosity,
    naming: Naming,
    /// Whether a test's name is waiting for its verdict.
    is_line_open: Cell<bool>,
}

impl TextReport {
    pub fn new(vm: &mut Vm, verbosity: Verbosity, naming: Naming) -> Self {
        StandardStreams::open(vm);
        Self { stream: vm.streams.stderr.get(), verbosity, naming, is_line_open: Cell::new(false) }
    }

    fn name(&self, subject: &Subject) -> String {
        match (self.naming, &subject.summary) {
            (Naming::Unittest, Some(summary)) => format!("{}\n{summary}", subject.full_label()),
            _ => subject.display_name(),
        }
    }

    pub fn start(&self, vm: &mut Vm, subject: &Subject) -> Result<()> {
        if self.verbosity != Verbosity::Lines {
            return Ok(());
        }
        self.is_line_open.set(true);
        vm.write_to(&self.stream, &format!("{} ... ", self.name(subject)))
    }

    pub fn show(&self, vm: &mut Vm, event: &Event) -> Result<()> {
        let (dot, words) = match event.verdict {
            Verdict::Pass => (".", "ok"),
            Verdict::Fail => ("F", "FAIL"),
            Verdict::Error => ("E", "ERROR"),
            Verdict::Skip => ("s", &*format!("skipped {}", quote_str(&event.message))),
            Verdict::ExpectedFailure => ("x", "expected failure"),
            Verdict::UnexpectedSuccess => ("u", "unexpected success"),
        };
        match self.verbosity {
            Verbosity::Quiet => Ok(()),
            Verbosity::Dots => vm.write_to(&self.stream, dot),
            Verbosity::Lines => vm.write_to(&self.stream, &format!("{}{words}\n", self.lead_in(event))),
        }
    }

    /// What must come before a verdict for it to stand beside the right name.
    fn lead_in(&self, event: &Event) -> String {
        let name = self.name(&event.subject);
        // CPython does not note that these two end the line, which shows in what follows them.
        let seems_open = matches!(event.verdict, Verdict::ExpectedFailure | Verdict::UnexpectedSuccess);
        match (&event.subject.part, self.is_line_open.replace(seems_open)) {
            (Part::SubTest(_), true) => format!("\n  {name} ... "),
            (Part::SubTest(_), false) => format!("  {name} ... "),
            (_, true) => String::new(),
            (_, false) => format!("{name} ... "),
        }
    }

    pub fn finish(&self, vm: &mut Vm, events: &[Event], tests_run: usize) -> Result<()> {
        let (thick, thin) = ("=".repeat(RULE_WIDTH), "-".repeat(RULE_WIDTH));
        let with = |verdict| events.iter().filter(move |event| event.verdict == verdict);
        if self.verbosity != Verbosity::Quiet {
            vm.write_to(&self.stream, "\n")?;
        }
        for event in with(Verdict::Error).chain(with(Verdict::Fail)) {
            let (verdict, name, traceback) = (event.verdict.name(), self.name(&event.subject), event.traceback(vm)?);
            vm.write_to(&self.stream, &format!("{thick}\n{verdict}: {name}\n{thin}\n{traceback}\n"))?;
        }
        let surprises = with(Verdict::UnexpectedSuccess)
            .map(|event| format!("UNEXPECTED SUCCESS: {}\n", self.name(&event.subject)));
        let surprises = String::from_iter(surprises);
        if !surprises.is_empty() {
            vm.write_to(&self.stream, &format!("{thick}\n{surprises}"))?;
        }
        let tests = counted(tests_run, "test");
        // The time is fixed so that the output is the same on every run.
        vm.write_to(&self.stream, &format!("{thin}\nRan {tests} in 0.000s\n\n{}\n", conclusion(events, tests_run)))
    }
}

/// How a run went as a whole.
#[derive(Clone, Copy, Eq, PartialEq)]
pub(super) enum Overall {
    Ok,
    Failed,
    NoTests,
}

holds!(Overall);

impl Overall {
    pub fn of(events: &[Event], tests_run: usize) -> Self {
        if events.iter().any(|event| event.verdict.spoils_run()) {
            Self::Failed
        } else if tests_run == 0 && events.is_empty() {
            Self::NoTests
        } else {
            Self::Ok
        }
    }
}

/// Such as `FAILED (failures=2, skipped=1)`.
fn conclusion(events: &[Event], tests_run: usize) -> String {
    let word = match Overall::of(events, tests_run) {
        Overall::Ok => "OK",
        Overall::Failed => "FAILED",
        Overall::NoTests => "NO TESTS RAN",
    };
    let kinds = [
        (Verdict::Fail, "failures"),
        (Verdict::Error, "errors"),
        (Verdict::Skip, "skipped"),
        (Verdict::ExpectedFailure, "expected failures"),
        (Verdict::UnexpectedSuccess, "unexpected successes"),
    ];
    let counts = Vec::from_iter(kinds.into_iter().filter_map(|(verdict, name)| {
        let count = events.iter().filter(|event| event.verdict == verdict).count();
        (count > 0).then(|| format!("{name}={count}"))
    }));
    if counts.is_empty() { word.to_owned() } else { format!("{word} ({})", counts.join(", ")) }
}
