//! Gives the interpreter a project's files and modules, and the run's console, grid and clock.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use super::console::Console;
use super::{Guard, Run, Task};
use crate::interpreter::{
    Builtin, CallEdge, FileError, Host, ModuleSource, NativeModule, NativeType, Result, Script, Stream, TracedScope,
    WantedName,
};
use crate::lacking;
use crate::library;
use crate::lint;
use crate::project::{File, GridSource, Project, ReadError};
use crate::recorder::Recorder;
use crate::resolve::{ResolvedFile, top_level};
use crate::source::Diagnostic;
use crate::system::{self, Stopwatch};
use crate::trace::Trace;
use crate::world::Grid;

pub(super) struct ProjectHost {
    project: Project,
    guard: Option<Guard>,
    console: Rc<RefCell<Console>>,
    recorder: Rc<Recorder>,
    grid: GridSource,
    seed: Option<i128>,
    stopwatch: Stopwatch,
    /// Whether the next file to run is a program in its own right, and not one that tests will call.
    awaits_program: bool,
    traces_variables: bool,
}

type Found<T> = std::result::Result<T, FileError>;

impl From<ReadError> for FileError {
    fn from(error: ReadError) -> Self {
        match error {
            ReadError::Missing => Self::NotFound,
            ReadError::IsFolder => Self::IsFolder,
            ReadError::Denied => Self::Denied,
            ReadError::Unreadable(diagnostic) => Self::Unreadable(diagnostic),
        }
    }
}

impl ProjectHost {
    pub fn new(run: &Run, console: Rc<RefCell<Console>>, recorder: Rc<Recorder>) -> Self {
        let Run { project, guard, grid, seed, traces_variables, .. } = run.clone();
        Self {
            project,
            guard,
            console,
            recorder,
            grid,
            seed,
            stopwatch: Stopwatch::start(),
            awaits_program: matches!(run.task, Task::Program),
            traces_variables,
        }
    }

    fn check_access(&self, path: &str, trusted: bool) -> Found<()> {
        if !trusted && self.guard.as_ref().is_some_and(|guard| guard.hides(path)) {
            Err(FileError::Denied)
        } else {
            Ok(())
        }
    }

    fn script(&self, path: &str, file: &File) -> Found<Script> {
        let file = file.source().map_err(|diagnostic| FileError::Unreadable(Box::new(diagnostic)))?;
        Ok(Script { file, trusted: self.guard.as_ref().is_none_or(|guard| guard.trusts(path)) })
    }

    fn module_in_project(&self, folder: &str, trusted: bool) -> Found<Option<ModuleSource>> {
        for (path, is_package) in [(format!("{folder}/__init__.py"), true), (format!("{folder}.py"), false)] {
            match self.check_access(&path, trusted) {
                // A student's own `solution.py` is theirs, whatever the teacher's folder is called.
                Err(_) if is_package && self.project.read_module(&format!("{folder}.py")).is_ok() => continue,
                access => access?,
            }
            match self.project.read_module(&path) {
                Err(ReadError::Missing | ReadError::IsFolder) => {}
                file => return Ok(Some(ModuleSource::File { code: self.script(&path, &file?)?, is_package })),
            }
        }
        Ok(None)
    }
}

impl Host for ProjectHost {
    fn write(&mut self, stream: Stream, text: &str) -> Result<()> {
        self.console.borrow_mut().write(stream, text)
    }

    fn flush(&mut self) -> Result<()> {
        self.console.borrow_mut().flush()
    }

    fn read_line(&mut self) -> Result<String> {
        self.console.borrow_mut().read_line()
    }

    fn rewind_input(&mut self) {
        self.console.borrow_mut().rewind_input();
    }

    fn elapsed(&self) -> Duration {
        self.stopwatch.elapsed()
    }

    fn start_time(&self) -> Duration {
        self.stopwatch.start_time
    }

    fn seed(&self) -> i128 {
        self.seed.unwrap_or_else(|| self.entropy().into())
    }

    fn entropy(&self) -> u64 {
        system::entropy()
    }

    fn grid(&mut self) -> std::result::Result<Arc<Grid>, Diagnostic> {
        let found = self.grid.load()?;
        found.note.into_iter().for_each(|note| self.warn(note));
        Ok(found.grid)
    }

    fn recorder(&self) -> Rc<Recorder> {
        self.recorder.clone()
    }

    fn open_project(&self) -> Project {
        let guard = self.guard.clone().unwrap_or_default();
        self.project.clone().hiding(move |path| guard.hides(path))
    }

    fn warn(&mut self, warning: Diagnostic) {
        self.console.borrow_mut().warn(warning);
    }

    fn read_file(&mut self, path: &str, trusted: bool) -> Found<Vec<u8>> {
        self.check_access(path, trusted)?;
        Ok(Arc::unwrap_or_clone(self.project.read(path)?.bytes))
    }

    fn read_script(&mut self, path: &str, trusted: bool) -> Found<Script> {
        self.check_access(path, trusted)?;
        self.script(path, &self.project.read(path)?)
    }

    fn list(&mut self, folder: &str, trusted: bool) -> Vec<String> {
        let paths = self.project.list(folder).into_keys().map(|name| crate::project::join(folder, &name));
        paths.filter(|path| self.check_access(path, trusted).is_ok()).collect()
    }

    fn find_module(&mut self, name: &str, trusted: bool) -> Found<ModuleSource> {
        let ours = library::find(name).map(ModuleSource::Native);
        if library::ALWAYS_OURS.contains(&top_level(name)) {
            return ours.ok_or(FileError::NotFound);
        }
        let folder = name.replace('.', "/");
        let own = self.module_in_project(&folder, trusted)?;
        if own.is_some() && ours.is_some() && library::BUILT_INTO_PYTHON.contains(&name) {
            if self.project.entry() == format!("{name}.py") {
                return ours.ok_or(FileError::NotFound);
            }
            let problem = format!("in Python Lab, `import {name}` gives Python's own module, and never `{name}.py`");
            self.warn(Diagnostic::warning(problem).help("Give the file another name."));
        }
        let as_folder =
            || (!lacking::is_in_python_lab(name) && self.project.is_package(&folder)).then_some(ModuleSource::Folder);
        own.or(ours).or_else(as_folder).ok_or(FileError::NotFound)
    }

    fn library_module(&self, name: &str) -> Option<&'static NativeModule> {
        library::find(name)
    }

    fn is_guarding(&self) -> bool {
        self.guard.is_some()
    }

    fn wanted_name(&self, name: &str) -> WantedName {
        match &self.guard {
            Some(guard) if guard.wanted_names.iter().any(|wanted| wanted == name) => WantedName::Yes,
            Some(guard) if guard.has_solution => WantedName::No,
            _ => WantedName::Perhaps,
        }
    }

    fn library_builtins(&self) -> &'static [Builtin] {
        library::BUILTINS
    }

    fn compile(&mut self, script: &Script) -> Result<Arc<ResolvedFile>> {
        let program = match &self.guard {
            Some(guard) if script.trusted || guard.keeps_all_parsed => guard.compiled(&script.file)?,
            _ => Arc::new(crate::resolve::compile(&script.file)?),
        };
        program.file.encoding_note().into_iter().for_each(|note| self.warn(note));
        let is_program = std::mem::take(&mut self.awaits_program);
        let idle = is_program.then(|| lint::does_nothing(&program, &self.project)).flatten();
        lint::warnings(&program, &self.project).into_iter().chain(idle).for_each(|warning| self.warn(warning));
        Ok(program)
    }

    fn is_tracing(&self) -> bool {
        self.recorder.trace.as_ref().is_some_and(|trace| !trace.borrow().is_full())
    }

    fn traces_variables(&self) -> bool {
        self.traces_variables
    }

    fn trace(&mut self, scope: &TracedScope, line: usize) {
        self.recorder.add_to_trace(|trace| {
            trace.line(scope.file, line, scope.function, &scope.variables);
            scope.globals.iter().for_each(|globals| trace.globals(globals));
        });
    }

    fn trace_exit(&mut self, scope: &TracedScope, is_by_error: bool) {
        let globals = scope.globals.as_deref().unwrap_or_default();
        self.recorder
            .add_to_trace(|trace| trace.exit(scope.file, scope.function, &scope.variables, globals, is_by_error));
    }

    fn is_inner_attribute(&self, of: &NativeType, name: &str) -> bool {
        library::neighborhood::is_painter_state(of, name) || (of.name != "object" && name.starts_with('_'))
    }

    fn trace_call(&mut self, edge: CallEdge) {
        self.recorder.add_to_trace(match edge {
            CallEdge::Enter => Trace::enter_call,
            CallEdge::Return => Trace::return_from_call,
            CallEdge::Raise => Trace::abandon_call,
        });
    }
}
