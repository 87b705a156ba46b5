//! Runs tests in order, between the fixtures of their classes and modules.

use std::rc::Rc;

use super::cleanup::Cleanup;
use super::loader::Test;
use super::marks::{self, SKIP_TEST};
use super::runner::{Part, Runner, Subject};
use super::{Verdict, trial};
use crate::interpreter::prelude::*;

impl Test {
    fn class(&self) -> Option<&Rc<Class>> {
        if let Self::Case(case) = self { Some(case.class()) } else { None }
    }

    fn shares_module(&self, other: &Self) -> bool {
        self.class().map(|class| class.module_name()) == other.class().map(|class| class.module_name())
    }

    fn shares_class(&self, other: &Self) -> bool {
        self.class().map(Rc::as_ptr) == other.class().map(Rc::as_ptr)
    }
}

pub(super) fn run(vm: &mut Vm, runner: &Rc<Runner>, tests: Vec<Test>) -> Result<()> {
    let suite = Suite(runner);
    let mut modules = tests.chunk_by(Test::shares_module).take_while(|_| !runner.should_stop());
    modules.try_for_each(|tests| suite.run_module(vm, tests))
}

struct Suite<'a>(&'a Rc<Runner>);

impl Suite<'_> {
    fn run_module(&self, vm: &mut Vm, tests: &[Test]) -> Result<()> {
        let module = tests[0].class().and_then(|class| vm.loaded_module(&class.module_name()));
        let hook = |vm: &mut Vm, name| match &module {
            Some(module) if let Some(hook) = module.get(name) => {
                self.fixture(vm, name, &module.name, |vm| vm.call(&hook, &[]))
            }
            _ => Ok(true),
        };
        if hook(vm, "setUpModule")? {
            let mut classes = tests.chunk_by(Test::shares_class).take_while(|_| !self.0.should_stop());
            classes.try_for_each(|tests| self.run_class(vm, tests))?;
            hook(vm, "tearDownModule")?;
        }
        Ok(())
    }

    fn run_class(&self, vm: &mut Vm, tests: &[Test]) -> Result<()> {
        let Some(class) = tests[0].class() else { return self.run_each(vm, tests) };
        let (receiver, owner) = (Value::Class(class.clone()), class.full_name());
        if marks::skip_reason(vm, &receiver)?.is_some() {
            return self.run_each(vm, tests);
        }
        let hook = |vm: &mut Vm, name| self.fixture(vm, name, &owner, |vm| vm.call_method(&receiver, name, &[]));
        let mut last_hook = "setUpClass";
        if hook(vm, last_hook)? {
            self.run_each(vm, tests)?;
            last_hook = "tearDownClass";
            hook(vm, last_hook)?;
        }
        while let Some(cleanup) = Cleanup::next_of_class(vm, class) {
            self.fixture(vm, last_hook, &owner, |vm| cleanup.run(vm))?;
        }
        Ok(())
    }

    fn run_each(&self, vm: &mut Vm, tests: &[Test]) -> Result<()> {
        tests.iter().take_while(|_| !self.0.should_stop()).try_for_each(|test| match test {
            Test::Case(case) => trial::run(vm, self.0, case),
            Test::Unloaded { module, exception } => self.record_unloaded(vm, module, exception),
        })
    }

    fn record_unloaded(&self, vm: &mut Vm, module: &str, exception: &Rc<Instance>) -> Result<()> {
        let verdict = verdict_outside_test(exception);
        let class = if verdict == Verdict::Skip { "ModuleSkipped" } else { "_FailedTest" };
        let subject =
            Subject::labelled(format!("{module} (unittest.loader.{class}.{module})"), Part::Import(module.to_owned()));
        self.0.start(vm, &subject)?;
        self.0.record_exception(vm, subject, verdict, exception.clone())
    }

    /// Whether `call` went well. If not, the verdict is recorded under the names of the hook and its owner.
    fn fixture(
        &self,
        vm: &mut Vm,
        hook: &str,
        owner: &str,
        call: impl FnOnce(&mut Vm) -> Result<Value>,
    ) -> Result<bool> {
        let subject = || Subject::labelled(format!("{hook} ({owner})"), Part::Fixture);
        let exception = match self.0.within_limits(vm, subject, call) {
            Ok(finished) => return Ok(finished.is_some()),
            Err(error) if self.0.survives_exits || error.is_a(&exception::EXCEPTION) => vm.catch(error)?,
            Err(error) => return Err(error),
        };
        self.0.record_exception(vm, subject(), verdict_outside_test(&exception), exception).map(|()| false)
    }
}

/// Here even a failed assertion is an error.
fn verdict_outside_test(exception: &Instance) -> Verdict {
    if exception.class().derives_from(&SKIP_TEST) { Verdict::Skip } else { Verdict::Error }
}
