//! Runs one test: `setUp`, the method, `tearDown` and the cleanups.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::Verdict;
use super::case::{self, CaseState};
use super::cleanup::Cleanup;
use super::marks::{self, SKIP_TEST};
use super::runner::{Part, Runner, Subject};
use crate::interpreter::prelude::*;

/// Leaves a test method whose verdict a subtest has settled.
pub(super) static SHOULD_STOP: NativeType =
    NativeType { module: "unittest.case", ..exception::derived("_ShouldStop", &exception::EXCEPTION) };

/// A test that is running.
pub(super) struct Trial {
    runner: Rc<Runner>,
    subject: Subject,
    /// Whether nothing has been recorded against it.
    is_clean: Cell<bool>,
    /// Holds only while the method itself runs.
    expects_failure: Cell<bool>,
    expected_failure: RefCell<Option<Rc<Instance>>>,
    /// Those of the subtests that are open, innermost first.
    pub parameters: RefCell<Vec<Keyword>>,
}

pub(super) fn run(vm: &mut Vm, runner: &Rc<Runner>, instance: &Rc<Instance>) -> Result<()> {
    let test = Value::Instance(instance.clone());
    let subject = Subject::of_test(vm, &test)?;
    runner.start(vm, &subject)?;
    let name = case::method_name(vm, &test)?;
    let method = vm.get_attribute(&test, &name)?;
    if let Some(reason) =
        marks::skip_reason(vm, &Value::Class(instance.class().clone()))?.or(marks::skip_reason(vm, &method)?)
    {
        return runner.record(vm, subject, Verdict::Skip, reason);
    }
    let trial = Rc::new(Trial {
        runner: runner.clone(),
        subject,
        is_clean: Cell::new(true),
        expects_failure: Cell::new(false),
        expected_failure: RefCell::default(),
        parameters: RefCell::default(),
    });
    let state = CaseState::of(instance);
    state.trial.replace(Some(trial.clone()));
    let ending = trial.run(vm, &method, &state);
    state.trial.take();
    ending
}

impl Trial {
    fn run(&self, vm: &mut Vm, method: &Value, state: &CaseState) -> Result<()> {
        let test = &self.subject.test;
        let expects_failure = marks::expects_failure(vm, test)? || marks::expects_failure(vm, method)?;
        self.attempt(vm, |vm| vm.call_method(test, "setUp", &[]))?;
        if self.is_clean.get() {
            self.expects_failure.set(expects_failure);
            self.attempt(vm, |vm| vm.call(method, &[]))?;
            self.expects_failure.set(false);
            self.attempt(vm, |vm| vm.call_method(test, "tearDown", &[]))?;
        }
        while let Some(cleanup) = Cleanup::next_of_test(state) {
            self.attempt(vm, |vm| cleanup.run(vm))?;
        }
        let subject = self.subject.clone();
        match self.expected_failure.take() {
            _ if !self.is_clean.get() => Ok(()),
            Some(exception) => self.runner.record_exception(vm, subject, Verdict::ExpectedFailure, exception),
            None if expects_failure => self.runner.record(vm, subject, Verdict::UnexpectedSuccess, String::new()),
            None => self.runner.record(vm, subject, Verdict::Pass, String::new()),
        }
    }

    fn attempt(&self, vm: &mut Vm, step: impl FnOnce(&mut Vm) -> Result<Value>) -> Result<()> {
        match self.runner.within_limits(vm, || self.subject.clone(), step) {
            Ok(finished) => {
                self.is_clean.update(|was| was && finished.is_some());
                Ok(())
            }
            Err(error) => vm.catch(error).and_then(|exception| self.absorb(vm, exception, Part::Test)),
        }
    }

    /// Turns an exception into a verdict, or raises it again if it should end the run.
    pub fn absorb(&self, vm: &mut Vm, exception: Rc<Instance>, part: Part) -> Result<()> {
        let class = exception.class();
        let verdict = if class.derives_from(&exception::KEYBOARD_INTERRUPT) {
            if !self.runner.survives_exits {
                return Err(Error::raise(exception));
            }
            Verdict::Error
        } else if class.derives_from(&SKIP_TEST) {
            Verdict::Skip
        } else if class.derives_from(&SHOULD_STOP) {
            return Ok(());
        } else if self.expects_failure.get() {
            self.expected_failure.replace(Some(exception));
            return Ok(());
        } else {
            let failure_class = vm.get_attribute(&self.subject.test, "failureException")?;
            if vm.is_subclass(class, &failure_class)? { Verdict::Fail } else { Verdict::Error }
        };
        self.is_clean.set(false);
        self.runner.record_exception(vm, self.subject.with_part(part), verdict, exception)
    }

    /// Whether the rest of the method need not run.
    pub fn is_settled(&self) -> bool {
        if self.is_clean.get() { self.expected_failure.borrow().is_some() } else { self.runner.should_stop() }
    }
}
