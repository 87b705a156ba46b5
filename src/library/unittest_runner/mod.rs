//! `unittest_runner`, Python Lab's package for running a level's tests.

mod discovery;
mod main_guard;
mod protocol;

pub(crate) use protocol::PassNotes;

use super::unittest::{self, Entry, Naming};
use crate::interpreter::prelude::*;

pub(super) static MODULE: NativeModule = NativeModule {
    name: "unittest_runner",
    functions: &[FUNCTIONS],
    classes: &[&protocol::VALIDATION_PROTOCOL],
    protected: true,
    ..NativeModule::EMPTY
};

pub(super) static PROTOCOL_MODULE: NativeModule = NativeModule {
    name: protocol::MODULE_NAME,
    classes: &[&protocol::VALIDATION_PROTOCOL],
    lacks: "NeighborhoodContextType NeighborhoodTracker StdoutTracker World",
    protected: true,
    ..NativeModule::EMPTY
};

const FUNCTIONS: &[Builtin] = &[
    builtin("def run_validation_tests(file_pattern)", |vm, args| {
        Ok(Value::list(run(vm, args, Naming::PythonLab)?.into_iter().map(to_dict).collect()))
    }),
    builtin("def run_student_tests(file_pattern)", |vm, args| run(vm, args, Naming::Unittest).map(|_| Value::None)),
];

fn run(vm: &mut Vm, args: &Args, naming: Naming) -> Result<Vec<Entry>> {
    vm.require_trust(|| format!("call `{}`", args.builtin.name()))?;
    let files = discovery::matching_files(vm, args.str(0)?)?;
    unittest::run_verbosely(vm, &files, naming)
}

fn to_dict(entry: Entry) -> Value {
    let dict = Dict::new();
    dict.set_str("name", entry.name.into());
    dict.set_str("result", entry.verdict.name().into());
    Value::Dict(dict)
}
