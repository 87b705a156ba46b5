//! One run: a project and options in, an outcome out. Every command goes through here, so they cannot disagree.

pub(crate) mod check;
mod console;
pub(crate) mod explain;
mod guard;
mod host;
mod limit_changes;
mod outcome;
mod test_report;
mod watch;

use std::cell::RefCell;
use std::hash::{BuildHasher, RandomState};
use std::rc::Rc;

use console::Console;
pub(crate) use console::{Input, Output};
pub(crate) use guard::Guard;
use host::ProjectHost;
pub(crate) use limit_changes::{Amount, LimitChanges};
pub(crate) use outcome::{Ending, Failure, Outcome};
pub(crate) use test_report::{TestReport, TestResult, Verdict};

use crate::interpreter::{Alarm, Limits, Result, Script, Vm};
use crate::library::neighborhood::{Neighborhood, Recording};
use crate::library::{ProgramArguments, RewindInput, Seed};
use crate::project::{GridSource, Project};
use crate::source::DEEP_STACK_BYTES;

#[derive(Clone)]
pub(crate) struct Run {
    pub project: Project,
    pub task: Task,
    pub grid: GridSource,
    pub stdin: Input,
    /// `None` seeds from the system.
    pub seed: Option<i128>,
    pub limits: Limits,
    pub output: Output,
    /// Ends the run, as a limit does, at the write that would take captured stdout past this many bytes.
    pub stdout_limit: Option<usize>,
    pub keeps_scene: bool,
    pub keeps_trace: bool,
    pub guard: Option<Guard>,
}

#[derive(Clone)]
pub(crate) enum Task {
    /// Runs the project's program as `__main__`.
    Program,
    /// Runs the tests in these files of the project, as Python Lab's validation does.
    Validate { files: Vec<String> },
    /// Imports the project's program and tries the examples in its docstrings.
    Doctest,
}

impl Run {
    /// A repeatable run of the project's program on its own grid, with no input, whose output is kept.
    pub fn new(project: Project) -> Self {
        Self {
            grid: GridSource::search(&project, None),
            project,
            task: Task::Program,
            stdin: Input::default(),
            seed: Some(0),
            limits: Limits::default(),
            output: Output::Captured,
            stdout_limit: None,
            keeps_scene: false,
            keeps_trace: false,
            guard: None,
        }
    }

    pub fn execute(&self) -> Outcome {
        // A run on this process's own streams is its last, so the process need not wait for the memory.
        let (run, waits) = (self.clone(), matches!(self.output, Output::Captured));
        watch::watch(self.limits, waits, move |alarm, report| run.execute_here(alarm, report))
    }

    fn execute_here(&self, alarm: Alarm, report: &dyn Fn(Outcome)) {
        let recording = Rc::new(Recording::new(self.keeps_scene, self.keeps_trace));
        let console = Rc::new(RefCell::new(Console::new(self, recording.clone())));
        let mut vm = Vm::new(
            Box::new(ProjectHost::new(self, console.clone(), recording.clone())),
            self.limits,
            alarm,
            DEEP_STACK_BYTES,
        );
        let grid = self.grid.clone();
        vm.install(Neighborhood::new(
            Box::new(move || grid.load().map(|found| (found.grid, found.note))),
            recording.clone(),
        ));
        vm.install(Seed(self.seed.unwrap_or_else(|| RandomState::new().hash_one(()).into())));
        // Advice on a mistake looks through the project, and must not give away the teacher's files.
        let guard = self.guard.clone().unwrap_or_default();
        vm.install(self.project.clone().hiding(move |path| guard.hides(path)));
        vm.install(ProgramArguments(vec![self.project.entry().to_owned()]));
        let input = console.clone();
        vm.install(RewindInput(Some(Box::new(move || input.borrow_mut().rewind_input()))));

        let mut tests = TestReport::default();
        let result = self.perform(&mut vm, &mut tests);
        let ending = result.map_or_else(|error| explain::ending(&mut vm, error), |()| Ending::Finished);
        let ending = match (vm.off_the_clock(|vm| vm.host.flush()), ending) {
            (Err(error), Ending::Finished) => explain::ending(&mut vm, error),
            (_, ending) => ending,
        };
        let mut outcome = Outcome {
            scene: recording.scene.take(),
            trace: recording.trace.as_ref().map(RefCell::take),
            tests,
            ..ending.into()
        };
        if let (Some(trace), Some(diagnostic)) = (&mut outcome.trace, outcome.ending.diagnostic()) {
            trace.fail(diagnostic.clone());
        }
        console.borrow_mut().hand_over(&mut outcome);
        report(outcome);
    }

    fn perform(&self, vm: &mut Vm, tests: &mut TestReport) -> Result<()> {
        match &self.task {
            Task::Program => {
                let script = self.program()?;
                let main = vm.main_module(script.file.name());
                vm.run_script(&script, &main)
            }
            Task::Validate { files } => tests.validate(vm, files),
            Task::Doctest => tests.doctest(vm, self.project.entry(), self.program()?),
        }
    }

    fn program(&self) -> Result<Script> {
        let file = self.project.program()?.source()?;
        Ok(Script { file, trusted: self.guard.as_ref().is_none_or(|guard| guard.trusts(self.project.entry())) })
    }
}
