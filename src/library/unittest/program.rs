//! `unittest.main`, and the result that it gives back.

use std::cell::Cell;
use std::rc::Rc;

use super::report::{Naming, Overall, TextReport, Verbosity};
use super::runner::{Event, Part, Runner, Subject};
use super::{Verdict, loader, suite};
use crate::interpreter::prelude::*;
use crate::library::sys;

pub(super) const FUNCTIONS: &[Builtin] = &[builtin(
    "def main(module=, defaultTest=, argv=, testRunner=, testLoader=, exit=, verbosity=, failfast=, catchbreak=, \
     buffer=, warnings=, *, tb_locals=, durations=)",
    main,
)];

static TEST_PROGRAM: NativeType = NativeType {
    name: "TestProgram",
    module: "unittest.main",
    lacks: "buffer catchbreak defaultTest exit failfast module progName runTests test testLoader testRunner verbosity",
    ..NativeType::ORDINARY
};

static TEST_RESULT: NativeType = NativeType {
    name: "TextTestResult",
    module: "unittest.runner",
    methods: &[&[
        builtin("def TestResult.wasSuccessful(self)", |_, args| {
            Ok((*args.payload::<Overall>()? != Overall::Failed).into())
        }),
        builtin("def TestResult.__repr__(self)", |vm, args| {
            let template = "<unittest.runner.TextTestResult run={} errors={} failures={}>".into();
            let mut counts = vec![vm.get_attribute(&args[0], "testsRun")?];
            for name in ["errors", "failures"] {
                let list = vm.get_attribute(&args[0], name)?;
                counts.push(vm.length(&list)?.into());
            }
            vm.call_method(&template, "format", &counts)
        }),
    ]],
    lacks: "buffer collectedDurations failfast getDescription printErrors shouldStop stop stream",
    ..NativeType::ORDINARY
};

/// Stands for a subtest or a fixture in a result's lists. Its payload is its label and its `id`.
static PART: NativeType = NativeType {
    name: "_SubTest",
    module: "unittest.case",
    methods: &[&[
        builtin("def _SubTest.__str__(self)", |_, args| Ok(args.payload::<(Value, Value)>()?.0.clone())),
        builtin("def _SubTest.id(self)", |_, args| Ok(args.payload::<(Value, Value)>()?.1.clone())),
    ]],
    lacks: "_subDescription _testMethodName description params shortDescription",
    ..NativeType::ORDINARY
};

#[derive(Default)]
struct IsMainHidden(Cell<bool>);

/// During `run`, `unittest.main()` finds no tests in `__main__`, as in Python Lab, where that module is the site's.
/// A program under validation thus cannot start the tests that are running it.
pub(in crate::library) fn hiding_main<T>(vm: &mut Vm, run: impl FnOnce(&mut Vm) -> T) -> T {
    let is_hidden = vm.state::<IsMainHidden>();
    let was_hidden = is_hidden.0.replace(true);
    let result = run(vm);
    is_hidden.0.set(was_hidden);
    result
}

fn main(vm: &mut Vm, args: &Args) -> Result<Value> {
    let Options { verbosity, fails_fast, exits } = Options::read(vm, args)?;
    let tests = chosen_module(vm, args)?.map_or(Ok(Vec::new()), |module| loader::from_module(vm, &module))?;
    let runner = Runner::reporting(TextReport::new(vm, verbosity, Naming::Unittest), fails_fast);
    suite::run(vm, &runner, tests)?;
    let events = runner.finish(vm)?;
    if exits {
        let status = match Overall::of(&events, runner.tests_started()) {
            _ if events.iter().all(|event| event.verdict != Verdict::Skip) && runner.tests_started() == 0 => 5,
            Overall::Failed => 1,
            _ => 0,
        };
        return Err(Error::with_arguments(&exception::SYSTEM_EXIT, vec![Value::Int(status)]));
    }
    let (program, result) = (vm.new_object(&TEST_PROGRAM, ()), result(vm, &events, runner.tests_started())?);
    vm.set_attribute(&program, "result", result).map(|()| program)
}

fn chosen_module(vm: &mut Vm, args: &Args) -> Result<Option<Rc<Module>>> {
    match args.get(0) {
        Some(Value::Module(module)) => Ok(Some(module.clone())),
        Some(Value::Str(name)) if name.as_str() != "__main__" => vm.import(name).map(Some),
        Some(Value::Str(_)) | None => Ok(vm.loaded_module("__main__").filter(|_| !vm.state::<IsMainHidden>().0.get())),
        Some(_) => Err(unsupported("Calling `unittest.main` without a module")),
    }
}

struct Options {
    verbosity: Verbosity,
    fails_fast: bool,
    exits: bool,
}

impl Options {
    fn read(vm: &mut Vm, args: &Args) -> Result<Self> {
        let refused = [
            ("defaultTest", args.get(1)),
            ("testRunner", args.get(3)),
            ("testLoader", args.get(4)),
            ("buffer", args.get(9)),
            ("tb_locals", args.keyword("tb_locals")),
            ("durations", args.keyword("durations")),
        ];
        if let Some((name, _)) =
            refused.iter().find(|(_, given)| !matches!(given, None | Some(Value::None | Value::False)))
        {
            return Err(unsupported(format!("`unittest.main({name}=...)`")));
        }
        let mut options = Self {
            verbosity: Verbosity::of(args.get(6).map_or(Ok(1), |level| vm.index(level))?),
            fails_fast: args.get(7).map_or(Ok(false), |given| vm.truth(given))?,
            exits: args.get(5).map_or(Ok(true), |given| vm.truth(given))?,
        };
        let command_line = args.some(2).cloned().unwrap_or_else(|| sys::argv(vm));
        for word in vm.collect(&command_line)?.iter().skip(1) {
            match vm.str(word)?.as_str() {
                "-v" | "--verbose" => options.verbosity = Verbosity::Lines,
                "-q" | "--quiet" => options.verbosity = Verbosity::Quiet,
                "-f" | "--failfast" => options.fails_fast = true,
                other => return Err(unsupported(format!("Passing `{other}` to `unittest.main`"))),
            }
        }
        Ok(options)
    }
}

fn as_test(vm: &mut Vm, subject: &Subject) -> Result<Value> {
    let id = match &subject.part {
        Part::SubTest(description) => {
            let id = vm.call_method(&subject.test, "id", &[])?;
            format!("{} {description}", vm.str(&id)?)
        }
        Part::Fixture => subject.label.clone(),
        _ => return Ok(subject.test.clone()),
    };
    let part = vm.new_object(&PART, (Value::from(subject.full_label()), Value::from(id)));
    vm.set_attribute(&part, "test_case", subject.test.clone()).map(|()| part)
}

pub(super) fn result(vm: &mut Vm, events: &[Event], tests_run: usize) -> Result<Value> {
    let result = vm.new_object(&TEST_RESULT, Overall::of(events, tests_run));
    vm.set_attribute(&result, "testsRun", tests_run.into())?;
    for (name, verdict) in [
        ("failures", Verdict::Fail),
        ("errors", Verdict::Error),
        ("skipped", Verdict::Skip),
        ("expectedFailures", Verdict::ExpectedFailure),
        ("unexpectedSuccesses", Verdict::UnexpectedSuccess),
    ] {
        let items = events.iter().filter(|event| event.verdict == verdict).map(|event| {
            let test = as_test(vm, &event.subject)?;
            Ok(match verdict {
                Verdict::UnexpectedSuccess => test,
                Verdict::Skip => Value::pair(test, event.message.as_str().into()),
                _ => Value::pair(test, event.traceback(vm)?.into()),
            })
        });
        let items = items.collect::<Result<_>>()?;
        vm.set_attribute(&result, name, Value::list(items))?;
    }
    Ok(result)
}
