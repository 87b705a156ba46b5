//! `unittest`.
//!
//! `loader` finds tests, `suite` runs them between their fixtures, and `trial` runs each one. All that happens goes
//! to the `runner` as events, from which `report` writes CPython's text and `entry` makes Python Lab's list.

mod asserts;
mod by_hand;
mod case;
mod cleanup;
mod diff;
mod entry;
mod loader;
mod marks;
pub(super) mod mock;
mod program;
mod report;
mod runner;
mod subtest;
mod suite;
mod trial;

pub(crate) use entry::{Entry, Verdict};
pub(super) use program::hiding_main;
pub(super) use report::Naming;

use crate::interpreter::prelude::*;
use report::{TextReport, Verbosity};
use runner::Runner;

pub(super) static MODULE: NativeModule = NativeModule {
    name: "unittest",
    functions: &[marks::FUNCTIONS, program::FUNCTIONS, by_hand::FUNCTIONS],
    classes: &[&case::TEST_CASE, &marks::SKIP_TEST],
    lacks: "BaseTestSuite FunctionTestCase IsolatedAsyncioTestCase TestProgram TestResult TextTestResult \
            addModuleCleanup async_case case doModuleCleanups enterModuleContext installHandler loader mock \
            registerResult removeHandler removeResult result runner signals suite util",
    python: include_str!("by_hand.py"),
    defers_python: true,
    protected: true,
    ..NativeModule::EMPTY
};

/// Runs the tests in `files` and prints no report. The entries so far come back however the run ends.
pub(crate) fn run_silently(vm: &mut Vm, files: &[String]) -> (Vec<Entry>, Result<()>) {
    let runner = Runner::silent();
    let ending = loader::from_files(vm, files).and_then(|tests| suite::run(vm, &runner, tests));
    (entry::from_events(&runner.take_events()), ending)
}

/// Runs the tests in `files` with a verbose report on `sys.stderr`.
pub(super) fn run_verbosely(vm: &mut Vm, files: &[String], naming: Naming) -> Result<Vec<Entry>> {
    let tests = loader::from_files(vm, files)?;
    let runner = Runner::reporting(TextReport::new(vm, Verbosity::Lines, naming), false);
    suite::run(vm, &runner, tests)?;
    Ok(entry::from_events(&runner.finish(vm)?))
}
