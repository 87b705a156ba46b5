//! All that the interpreter knows of the world outside: streams, files, modules, the grid, the clock and chance.

use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use compact_str::CompactString;

use super::{Builtin, NativeModule, Result};
use crate::project::Project;
use crate::recorder::Recorder;
use crate::source::{Diagnostic, SourceFile};
use crate::world::Grid;

#[derive(Clone, Copy, Eq, PartialEq)]
pub(crate) enum Stream {
    Out,
    Err,
}

pub(crate) enum ModuleSource {
    Native(&'static NativeModule),
    File {
        code: Script,
        is_package: bool,
    },
    /// A folder without `__init__.py`.
    Folder,
}

/// Python source, and whether it may do what `Vm::require_trust` guards.
#[derive(Clone)]
pub(crate) struct Script {
    pub file: Arc<SourceFile>,
    pub trusted: bool,
}

pub(crate) enum FileError {
    NotFound,
    IsFolder,
    Denied,
    Unreadable(Box<Diagnostic>),
}

/// A function or a top level, with its variables at one moment.
pub(crate) struct TracedScope<'a> {
    pub file: &'a Arc<SourceFile>,
    pub function: &'a str,
    /// Names, and short reprs of their values.
    pub variables: Vec<(CompactString, String)>,
    /// `None` at the top level, whose variables they are.
    pub globals: Option<Vec<(CompactString, String)>>,
}

/// The start or end of a function's, class's or module's body.
#[derive(Clone, Copy)]
pub(crate) enum CallEdge {
    Enter,
    Return,
    Raise,
}

/// Whether an assignment asks students to define a name.
#[derive(Clone, Copy, Eq, PartialEq)]
pub(crate) enum WantedName {
    Yes,
    No,
    /// There is no solution to tell by.
    Perhaps,
}

/// Where a method takes `trusted`, it says whether only trusted code is asking.
pub(crate) trait Host {
    fn write(&mut self, stream: Stream, text: &str) -> Result<()>;

    fn flush(&mut self) -> Result<()>;

    /// The next line of input with its newline, or an empty string at the end.
    fn read_line(&mut self) -> Result<String>;

    /// Takes the input back to its first line, if that can be done.
    fn rewind_input(&mut self);

    /// The time since the run started.
    fn elapsed(&self) -> Duration;

    /// When the run started, counted from 1970 in UTC.
    fn start_time(&self) -> Duration;

    /// What `random` is seeded with before the program starts.
    fn seed(&self) -> i128;

    /// A number that differs from run to run.
    fn entropy(&self) -> u64;

    /// The grid that stands for `serialized_maze.txt`.
    fn grid(&mut self) -> std::result::Result<Arc<Grid>, Diagnostic>;

    fn recorder(&self) -> Rc<Recorder>;

    /// The project without the teacher's files, which advice on a mistake may look through and quote.
    fn open_project(&self) -> Project;

    /// Shows a warning or a note beside the program's output.
    fn warn(&mut self, warning: Diagnostic);

    /// A file of the project. `path` has `/` between its parts.
    fn read_file(&mut self, path: &str, trusted: bool) -> std::result::Result<Vec<u8>, FileError>;

    /// A Python file of the project, to be run.
    fn read_script(&mut self, path: &str, trusted: bool) -> std::result::Result<Script, FileError>;

    /// The paths of the files and folders directly inside `folder`, sorted. The top of the project is `""`.
    fn list(&mut self, folder: &str, trusted: bool) -> Vec<String>;

    /// The module with this dotted name.
    fn find_module(&mut self, name: &str, trusted: bool) -> std::result::Result<ModuleSource, FileError>;

    /// Our module with this dotted name, whatever files the project has.
    fn library_module(&self, name: &str) -> Option<&'static NativeModule>;

    /// Whether any of the project's code is untrusted.
    fn is_guarding(&self) -> bool;

    fn wanted_name(&self, name: &str) -> WantedName;

    /// Built-in functions that live in a library module, as `open` does.
    fn library_builtins(&self) -> &'static [Builtin];

    /// Parses a file of the project that is about to run, and gives any warnings about it.
    fn compile(&mut self, script: &Script) -> Result<Arc<crate::resolve::ResolvedFile>>;

    /// While this holds, code is built to call `trace`, and calls it.
    fn is_tracing(&self) -> bool;

    fn traces_variables(&self) -> bool;

    /// `line` is about to run.
    fn trace(&mut self, scope: &TracedScope, line: usize);

    /// A file's top level has ended, or an error has left a function.
    fn trace_exit(&mut self, scope: &TracedScope, is_by_error: bool);

    /// Whether an attribute is the library's own business, and so left out of a trace.
    fn is_inner_attribute(&self, of: &super::NativeType, name: &str) -> bool;

    fn trace_call(&mut self, edge: CallEdge);
}
