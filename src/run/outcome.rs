//! What a run leaves behind. It holds no Python values, so it outlives the run and can cross threads.

use std::sync::Arc;

use super::TestReport;
use crate::interpreter::Limit;
use crate::source::{Diagnostic, Location};
use crate::tally::Tally;
use crate::trace::Trace;
use crate::world::{ExceptionKey, Grid, Position, Scene};

pub(crate) struct Outcome {
    pub ending: Ending,
    /// This and the next three are filled in only when the output is captured.
    pub stdout: String,
    /// `stdout` without the real signal lines.
    pub printed: String,
    pub stderr: String,
    pub warnings: Vec<Diagnostic>,
    /// If it was asked for and a grid was loaded.
    pub scene: Option<Scene>,
    pub trace: Option<Trace>,
    pub tally: Option<Tally>,
    /// Empty unless the task runs tests.
    pub tests: TestReport,
    /// Whether an `input()` found no line left. The program may have caught that.
    pub has_outrun_input: bool,
    /// The system gave us no thread, so the ending says nothing about the program.
    pub never_started: bool,
}

#[derive(Clone, Debug)]
pub(crate) enum Ending {
    Finished,
    Exception(Failure),
    Limit(Failure),
    Unsupported(Failure),
    BadInput(Diagnostic),
}

#[derive(Clone, Debug)]
pub(crate) struct Failure {
    /// Its title is the exception's class, `limit` or `unsupported`.
    pub diagnostic: Diagnostic,
    /// For a painter's error.
    pub key: Option<ExceptionKey>,
    pub mishap: Option<Mishap>,
    pub limit: Option<Limit>,
    /// The innermost line that was running. For a limit, the diagnostic points first at the loop instead.
    pub location: Option<Location>,
}

/// Where a painter made its mistake, with the grid as it was then.
#[derive(Clone, Debug)]
pub(crate) struct Mishap {
    pub grid: Arc<Grid>,
    pub painter: Position,
}

impl Failure {
    pub fn new(diagnostic: Diagnostic) -> Self {
        Self { location: diagnostic.location().cloned(), diagnostic, key: None, mishap: None, limit: None }
    }

    /// A bug of ours must never look like the student's mistake.
    pub fn internal() -> Self {
        Self::new(
            Diagnostic::error("unsupported", "paintscript met a bug of its own, and stopped this program.")
                .help("Please report it, with the program."),
        )
    }

    /// The browser ends a run without a word from us when its own call stack is full, and at a panic.
    #[cfg(target_family = "wasm")]
    pub(super) fn too_much_for_a_browser() -> Self {
        let message = "The browser stopped this program, most likely because its calls or values nest too deeply.";
        let help = "The `paintscript` command has room for far more. If nothing here nests deeply, please report it.";
        Self::new(Diagnostic::error("unsupported", message).help(help))
    }
}

impl Ending {
    pub fn mishap(&self) -> Option<&Mishap> {
        if let Self::Exception(failure) = self { failure.mishap.as_ref() } else { None }
    }

    pub fn diagnostic(&self) -> Option<&Diagnostic> {
        match self {
            Self::Finished => None,
            Self::Exception(failure) | Self::Limit(failure) | Self::Unsupported(failure) => Some(&failure.diagnostic),
            Self::BadInput(diagnostic) => Some(diagnostic),
        }
    }
}

impl Outcome {
    /// The error is trouble of our own, which must not become a mark.
    pub fn started(self) -> Result<Self, Diagnostic> {
        self.ending.diagnostic().filter(|_| self.never_started).cloned().map_or(Ok(self), Err)
    }
}

impl From<Ending> for Outcome {
    fn from(ending: Ending) -> Self {
        Self {
            ending,
            stdout: String::new(),
            printed: String::new(),
            stderr: String::new(),
            warnings: Vec::new(),
            scene: None,
            trace: None,
            tally: None,
            tests: TestReport::default(),
            has_outrun_input: false,
            never_started: false,
        }
    }
}
