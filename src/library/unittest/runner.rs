//! Collects what happens in one run of tests, and passes it on to the report.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::report::TextReport;
use super::{Verdict, mock};
use crate::interpreter::Limit;
use crate::interpreter::prelude::*;
use crate::library::traceback;

#[derive(Clone, Eq, PartialEq)]
pub(super) enum Part {
    Test,
    /// With its message and parameters, such as `(size=3)`.
    SubTest(String),
    /// A hook of a class or a module.
    Fixture,
    /// The import of the test module with this name.
    Import(String),
}

/// What an event is about.
#[derive(Clone)]
pub(super) struct Subject {
    /// The `TestCase`, or the label where there is none.
    pub test: Value,
    /// Such as `test_b (module.Class.test_b)`.
    pub label: String,
    /// The first line of the docstring.
    pub summary: Option<String>,
    pub part: Part,
}

impl Subject {
    pub fn of_test(vm: &mut Vm, test: &Value) -> Result<Self> {
        let summary = vm.call_method(test, "shortDescription", &[])?;
        let summary = summary.as_str().filter(|line| !line.is_empty()).map(str::to_owned);
        Ok(Self { test: test.clone(), label: vm.str(test)?.to_string(), summary, part: Part::Test })
    }

    pub fn labelled(label: String, part: Part) -> Self {
        Self { test: label.as_str().into(), label, summary: None, part }
    }

    pub fn with_part(&self, part: Part) -> Self {
        Self { part, ..self.clone() }
    }

    pub fn full_label(&self) -> String {
        match &self.part {
            Part::SubTest(description) => format!("{} {description}", self.label),
            _ => self.label.clone(),
        }
    }

    /// The name that Python Lab shows.
    pub fn display_name(&self) -> String {
        self.summary.clone().unwrap_or_else(|| self.full_label())
    }
}

pub(super) struct Event {
    pub subject: Subject,
    pub verdict: Verdict,
    pub message: String,
    pub exception: Option<Rc<Instance>>,
    /// The limit that stopped it, and where.
    pub limit: Option<(Limit, Origin)>,
    /// Equal for the events of one test.
    pub tests_started: usize,
}

impl Event {
    pub fn traceback(&self, vm: &mut Vm) -> Result<String> {
        let text = self.exception.as_ref().map_or(Ok(String::new()), |exception| traceback::format(vm, exception))?;
        Ok(match &self.subject.part {
            Part::Import(module) => format!("ImportError: Failed to import test module: {module}\n{text}\n"),
            _ => text,
        })
    }
}

#[derive(Default)]
pub(super) struct Runner {
    report: Option<TextReport>,
    /// `SystemExit` and `KeyboardInterrupt` are errors like any other, so that code under test cannot end the run
    /// while all is well.
    pub survives_exits: bool,
    fails_fast: bool,
    is_spoilt: Cell<bool>,
    tests_started: Cell<usize>,
    events: RefCell<Vec<Event>>,
}

impl Runner {
    pub fn silent() -> Rc<Self> {
        Rc::new(Self { survives_exits: true, ..Self::default() })
    }

    pub fn reporting(report: TextReport, fails_fast: bool) -> Rc<Self> {
        Rc::new(Self { report: Some(report), fails_fast, ..Self::default() })
    }

    pub fn should_stop(&self) -> bool {
        self.fails_fast && self.is_spoilt.get()
    }

    pub fn tests_started(&self) -> usize {
        self.tests_started.get()
    }

    pub fn start(&self, vm: &mut Vm, subject: &Subject) -> Result<()> {
        self.tests_started.update(|count| count + 1);
        self.report.as_ref().map_or(Ok(()), |report| report.start(vm, subject))
    }

    /// Records a verdict that no exception led to.
    pub fn record(&self, vm: &mut Vm, subject: Subject, verdict: Verdict, message: String) -> Result<()> {
        self.add(vm, self.event(subject, verdict, message))
    }

    pub fn record_exception(
        &self,
        vm: &mut Vm,
        subject: Subject,
        verdict: Verdict,
        exception: Rc<Instance>,
    ) -> Result<()> {
        let describe = if verdict == Verdict::Error { traceback::last_line } else { traceback::message };
        let message = describe(vm, &exception)?;
        self.add(vm, Event { exception: Some(exception), ..self.event(subject, verdict, message) })
    }

    /// Runs one step of a test or a fixture. In a silent run, a limit costs only its subject, and gives `None`.
    pub fn within_limits(
        &self,
        vm: &mut Vm,
        subject: impl FnOnce() -> Subject,
        step: impl FnOnce(&mut Vm) -> Result<Value>,
    ) -> Result<Option<Value>> {
        let (streams, patches) = (vm.streams.saved(), mock::in_force(vm).len());
        match step(vm) {
            Err(error)
                if let ErrorKind::Limit(limit) = error.kind
                    && self.report.is_none()
                    && vm.renew_limits(limit) =>
            {
                // No `finally` has run to put them back.
                mock::undo_patches(vm, patches)?;
                vm.streams.restore(streams);
                let limit = Some((limit, *error.into_origin()));
                self.add(vm, Event { limit, ..self.event(subject(), Verdict::Error, String::new()) }).map(|()| None)
            }
            ending => ending.map(Some),
        }
    }

    fn event(&self, subject: Subject, verdict: Verdict, message: String) -> Event {
        Event { subject, verdict, message, exception: None, limit: None, tests_started: self.tests_started() }
    }

    fn add(&self, vm: &mut Vm, event: Event) -> Result<()> {
        self.is_spoilt.update(|was| was || event.verdict.spoils_run());
        self.report.as_ref().map_or(Ok(()), |report| report.show(vm, &event))?;
        self.events.borrow_mut().push(event);
        Ok(())
    }

    pub fn take_events(&self) -> Vec<Event> {
        self.events.take()
    }

    /// Ends the report, and gives up the events.
    pub fn finish(&self, vm: &mut Vm) -> Result<Vec<Event>> {
        let events = self.take_events();
        self.report.as_ref().map_or(Ok(()), |report| report.finish(vm, &events, self.tests_started()))?;
        Ok(events)
    }
}
