//! One run: a project and options in, an outcome out. Every command goes through here, so they cannot disagree.

pub(crate) mod check;
mod console;
mod explain;
mod folding;
mod guard;
mod host;
mod limit_changes;
mod outcome;
mod test_report;
#[cfg(not(target_family = "wasm"))]
mod watch;

use std::cell::RefCell;
use std::rc::Rc;

use console::Console;
pub(crate) use console::{Input, Output};
pub(crate) use guard::Guard;
use host::ProjectHost;
pub(crate) use limit_changes::{Amount, LimitChanges};
pub(crate) use outcome::{Ending, Failure, Outcome};
pub(crate) use test_report::{TestReport, TestResult, Verdict};

use crate::interpreter::{Alarm, Limits, Result, Script, Vm};
use crate::project::{GridSource, Project};
use crate::recorder::Recorder;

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
    /// Whether a trace also has the variables, which take most of its time.
    pub traces_variables: bool,
    pub keeps_tally: bool,
    /// Leaves the prompts of `input()` out of what the outcome says was printed.
    pub drops_prompts: bool,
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
            traces_variables: true,
            keeps_tally: false,
            drops_prompts: false,
            guard: None,
        }
    }

    #[cfg(not(target_family = "wasm"))]
    pub fn execute(&self) -> Outcome {
        // A run on this process's own streams is its last, so the process need not wait for the memory.
        let (run, waits) = (self.clone(), matches!(self.output, Output::Captured));
        watch::watch(self.limits, waits, move |alarm, report| run.execute_here(alarm, report))
    }

    /// A browser has no threads, so the run takes the caller's, whose stack must be deep.
    #[cfg(target_family = "wasm")]
    pub fn execute(&self) -> Outcome {
        if !crate::system::admits_run() {
            return Ending::Unsupported(Failure::too_much_for_a_browser()).into();
        }
        let outcome = std::cell::Cell::new(None);
        self.execute_here(Alarm::default(), &|reported| outcome.set(Some(reported)));
        outcome.take().unwrap_or_else(|| Ending::Unsupported(Failure::internal()).into())
    }

    fn execute_here(&self, alarm: Alarm, report: &dyn Fn(Outcome)) {
        let recorder =
            Rc::new(Recorder::new(self.keeps_scene, self.keeps_trace, self.keeps_tally, self.guard.is_some()));
        let console = Rc::new(RefCell::new(Console::new(self, recorder.clone())));
        let mut vm = Vm::new(Box::new(ProjectHost::new(self, console.clone(), recorder.clone())), self.limits, alarm);
        let mut tests = TestReport::default();
        let result = self.perform(&mut vm, &mut tests);
        let ending = result.map_or_else(|error| explain::ending(&mut vm, error), |()| Ending::Finished);
        console.borrow_mut().unfold();
        let ending = match (vm.off_the_clock(|vm| vm.host.flush()), ending) {
            (Err(error), Ending::Finished) => explain::ending(&mut vm, error),
            (_, ending) => ending,
        };
        let mut outcome = Outcome {
            has_outrun_input: recorder.has_outrun_input.get(),
            scene: recorder.scene.take(),
            trace: recorder.trace.as_ref().map(RefCell::take),
            tally: recorder.tally.as_ref().map(RefCell::take),
            tests,
            ..ending.into()
        };
        if let Some(trace) = &mut outcome.trace {
            trace.finish(outcome.ending.diagnostic().cloned());
        }
        console.borrow_mut().hand_over(&mut outcome);
        report(outcome);
    }

    fn perform(&self, vm: &mut Vm, tests: &mut TestReport) -> Result<()> {
        match &self.task {
            Task::Program => {
                let script = self.program()?;
                let main = vm.main_module(script.file.name());
                match vm.run_script(&script, &main) {
                    Err(error) if !error.is_catchable() => Err(error),
                    result => vm.close_generators().and(result),
                }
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
