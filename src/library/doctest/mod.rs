//! `doctest`.
//!
//! `finder` gathers docstrings, `parser` reads their examples, `attempt` runs each one, `checker` judges its output
//! and `report` words the results.

mod attempt;
mod checker;
mod finder;
mod flags;
mod interactive;
mod parser;
mod report;

use std::rc::Rc;

pub(crate) use attempt::Attempt;
use attempt::Examiner;
use flags::Flags;
use report::Report;

use super::{script, sys};
use crate::interpreter::prelude::*;

pub(super) static MODULE: NativeModule = NativeModule {
    name: "doctest",
    functions: &[FUNCTIONS],
    lacks: "BLANKLINE_MARKER COMPARISON_FLAGS DebugRunner DocFileSuite DocTest DocTestFailure DocTestFinder \
            DocTestParser DocTestRunner DocTestSuite ELLIPSIS_MARKER Example OutputChecker REPORTING_FLAGS \
            UnexpectedException debug debug_src master register_optionflag run_docstring_examples \
            script_from_examples set_unittest_reportflags testfile testsource",
    protected: true,
    setup: Some(setup),
    python: include_str!("results.py"),
    defers_python: true,
    ..NativeModule::EMPTY
};

const FUNCTIONS: &[Builtin] = &[builtin(
    "def testmod(m=, name=, globs=, verbose=, report=, optionflags=, extraglobs=, raise_on_error=, exclude_empty=)",
    testmod,
)];

fn setup(_: &mut Vm, module: &Rc<Module>) -> Result<()> {
    Flags::names().for_each(|(name, bit)| module.set(name, bit));
    Ok(())
}

/// Imports `script` and tries its examples with no report. The attempts so far come back however the run ends.
pub(crate) fn run_silently(vm: &mut Vm, path: &str, script: Script) -> (Vec<Attempt>, Result<()>) {
    let mut attempts = Vec::new();
    let ending = script::import(vm, path, script).and_then(|module| {
        for docstring in finder::find(vm, &module, &module.name)? {
            let mut examiner = Examiner::new(vm, &docstring, &module)?;
            for (example, flags) in docstring.examples_to_try(Flags::default()) {
                attempts.push(examiner.attempt(vm, example, flags)?);
            }
        }
        Ok(())
    });
    (attempts, ending)
}

fn testmod(vm: &mut Vm, args: &Args) -> Result<Value> {
    for (position, name) in [(2, "globs"), (6, "extraglobs"), (7, "raise_on_error"), (8, "exclude_empty")] {
        if !matches!(args.get(position), None | Some(Value::None | Value::False)) {
            return Err(unsupported(format!("`doctest.testmod({name}=...)`")));
        }
    }
    let module = match args.some(0) {
        Some(Value::Module(module)) => module.clone(),
        Some(other) => return Err(type_error(format!("testmod: module required; {}", vm.repr(other)?))),
        None => vm.loaded_module("__main__").unwrap_or_else(|| blank_main(vm)),
    };
    let name = if args.some(1).is_some() { args.str(1)?.as_str() } else { &module.name };
    let defaults = Flags::from_bits(args.get(5).map_or(Ok(0), |bits| vm.index(bits))?);
    let is_verbose = match args.some(3) {
        Some(verbose) => vm.truth(verbose)?,
        None => {
            let argv = sys::argv(vm);
            vm.contains(&argv, &"-v".into())?
        }
    };
    let mut report = Report::new(is_verbose);
    for docstring in finder::find(vm, &module, name)? {
        let mut examiner = Examiner::new(vm, &docstring, &module)?;
        report.open(&docstring, defaults);
        for (example, flags) in docstring.examples_to_try(defaults) {
            report.announce(vm, example)?;
            let attempt = examiner.attempt(vm, example, flags)?;
            report.add(vm, &attempt)?;
        }
    }
    if args.get(4).map_or(Ok(true), |wanted| vm.truth(wanted))? {
        report.summarize(vm)?;
    }
    let (doctest, total) = (Value::Module(vm.import(MODULE.name)?), report.total());
    let results = vm.get_attribute(&doctest, "TestResults")?;
    vm.call_with(
        &results,
        &[total.failed.into(), total.attempted.into()],
        &[(Str::new("skipped"), total.skipped.into())],
    )
}

/// Stands in for `__main__` when the program is imported or validated, and so is not that module itself.
fn blank_main(vm: &mut Vm) -> Rc<Module> {
    let main = vm.new_module("__main__", None);
    main.set("__doc__", Value::None);
    main
}
