//! `ValidationProtocol`: runs the student's program in a *pass*, and tells a test what it did.

use std::cell::RefCell;
use std::rc::Rc;

use super::main_guard;
use crate::interpreter::prelude::*;
use crate::library::capture::Capture;
use crate::library::io::standard::StandardStreams;
use crate::library::{neighborhood, script, unittest};
use crate::source::Location;

/// Also the `__name__` that the student's program sees.
pub(super) const MODULE_NAME: &str = "unittest_runner.validation_protocol";

pub(super) static VALIDATION_PROTOCOL: NativeType = NativeType {
    name: "ValidationProtocol",
    module: MODULE_NAME,
    methods: &[METHODS],
    protected: true,
    ..NativeType::ORDINARY
};

const METHODS: &[Builtin] = &[
    builtin("def ValidationProtocol.get_neighborhood_log(self, file_path=)", |vm, args| {
        pass(vm, args)?;
        let log = neighborhood::log(vm)?;
        neighborhood::reset_tracker(vm);
        Ok(log)
    }),
    builtin("def ValidationProtocol.get_stdout_logs(self, file_path=)", |vm, args| {
        let mut capture = Capture::new(vm)?;
        let marked_prompts = std::mem::replace(&mut vm.streams.marks_prompts, true);
        let captured = capture.run(vm, |vm| pass(vm, args));
        vm.streams.marks_prompts = marked_prompts;
        vm.call_method(&captured?.1, "splitlines", &[])
    }),
];

/// What the passes of a run kept from the tests, but a person should be told.
#[derive(Default)]
pub(crate) struct PassNotes {
    pub swallowed: RefCell<Vec<Rc<Instance>>>,
    pub main_guard: RefCell<Option<Location>>,
}

/// No exception leaves a pass, so the program cannot skip a test or end the run.
fn pass(vm: &mut Vm, args: &Args) -> Result<()> {
    vm.require_trust(|| format!("call `{}`", args.builtin.name()))?;
    let path = if args.some(1).is_some() { args.str(1)?.as_str() } else { "main.py" };
    neighborhood::set_validating(vm, true);
    let ending = unittest::hiding_main(vm, |vm| keeping_sys(vm, |vm| run_afresh(vm, path)));
    neighborhood::set_validating(vm, false);
    if let Err(mut error) = ending
        && !error.is_a(&exception::SYSTEM_EXIT)
    {
        if !error.is_catchable() {
            // An endless loop's log may fill the memory that the next tests need.
            neighborhood::reset_tracker(vm);
            neighborhood::note_activity(vm, &mut error);
        }
        let exception = vm.catch(error)?;
        vm.state::<PassNotes>().swallowed.borrow_mut().push(exception);
    }
    Ok(())
}

/// Undoes what `run` does to the standard streams and the recursion limit, which the tests rely on.
/// Both `run` and what comes after it get the whole input.
fn keeping_sys(vm: &mut Vm, run: impl FnOnce(&mut Vm) -> Result<()>) -> Result<()> {
    StandardStreams::rewind_input(vm);
    let (streams, recursion_limit) = (vm.streams.saved(), vm.recursion_limit());
    let ending = run(vm);
    vm.streams.restore(streams);
    vm.set_recursion_limit(recursion_limit);
    StandardStreams::rewind_input(vm);
    ending
}

fn run_afresh(vm: &mut Vm, path: &str) -> Result<()> {
    let script = script::read(vm, path)?;
    if let Some(guard) = main_guard::find(&script.file) {
        vm.state::<PassNotes>().main_guard.borrow_mut().get_or_insert(guard);
    }
    let module = vm.new_module(MODULE_NAME, Some(script.file.name()));
    vm.run_script(&script, &module)
}
