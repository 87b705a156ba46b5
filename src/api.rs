//! The Rust API: run a program on a grid, and read its output and the final world.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use crate::interpreter::Limits;
use crate::project::{self, File, GridSource, MAIN_FILE, Project};
use crate::run::{self, Input, Run};
use crate::source::Diagnostic;
use crate::world::{self, Scene};

/// A Python program with all that it needs to run. It can reach nothing else.
#[derive(Clone)]
pub struct Program(Run);

impl Program {
    /// `source` becomes `main.py`. It runs on an open 20x20 grid, with seed 0, no input and the default limits.
    pub fn new(source: &str) -> Self {
        Self(Run { keeps_scene: true, ..Run::new(Project::default()) }).file(MAIN_FILE, source)
    }

    /// Adds a file that the program can import or open. `path` is relative, with `/` between its parts.
    pub fn file(self, path: &str, contents: impl Into<Vec<u8>>) -> Self {
        let path = &project::normalize(path).unwrap_or_else(|| path.to_owned());
        Self(Run { project: self.0.project.with_file(path, File::new(path, contents)), ..self.0 })
    }

    pub fn grid(self, grid: &Grid) -> Self {
        Self(Run { grid: GridSource::given(grid.0.clone()), ..self.0 })
    }

    /// What `input()` reads.
    pub fn stdin(self, text: &str) -> Self {
        Self(Run { stdin: Input::Given(text.into()), ..self.0 })
    }

    /// Acts as if `random.seed(seed)` came before the program.
    pub fn seed(self, seed: i64) -> Self {
        Self(Run { seed: Some(seed.into()), ..self.0 })
    }

    pub fn limits(self, limits: Limits) -> Self {
        Self(Run { limits, ..self.0 })
    }

    /// Runs it and waits. Runs share nothing, so any number may be under way at once.
    pub fn run(&self) -> Outcome {
        let outcome = self.0.execute();
        let ending = match &outcome.ending {
            run::Ending::Finished => Ending::Finished,
            run::Ending::Exception(_) => Ending::Exception,
            run::Ending::Limit(_) => Ending::Limit,
            run::Ending::Unsupported(_) => Ending::Unsupported,
            run::Ending::BadInput(_) => Ending::BadInput,
        };
        let error = outcome.ending.diagnostic().cloned().map(Error);
        Outcome { ending, error, stdout: outcome.stdout, stderr: outcome.stderr, world: outcome.scene.map(World) }
    }
}

impl fmt::Debug for Program {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Program").field("limits", &self.0.limits).finish_non_exhaustive()
    }
}

/// A grid to run on. Parse one from Code.org's JSON or from the typed form. Cloning is cheap.
#[derive(Clone, Debug)]
pub struct Grid(Arc<world::Grid>);

impl FromStr for Grid {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        File::new("the grid", text).grid().map(|grid| Self(Arc::new(grid))).map_err(Error)
    }
}

/// What a run leaves behind.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outcome {
    pub ending: Ending,
    /// Why it stopped, unless it finished.
    pub error: Option<Error>,
    /// What the program printed, with its `[NEIGHBORHOOD]` lines.
    pub stdout: String,
    /// What the program wrote to `sys.stderr`.
    pub stderr: String,
    /// `None` if the program never used a grid.
    pub world: Option<World>,
}

/// How a run ended.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
#[non_exhaustive]
pub enum Ending {
    Finished,
    /// A syntax error, an uncaught exception, or `sys.exit` with a failure.
    Exception,
    /// One of the [`Limits`] stopped it.
    Limit,
    /// It uses Python that paintscript does not run.
    Unsupported,
    /// One of its files cannot be read.
    BadInput,
}

/// It prints as the command line shows it, with the source line and advice. The wording may change.
#[derive(Clone, Debug)]
pub struct Error(Diagnostic);

impl Error {
    /// The class of a Python exception, such as `NameError`. Otherwise `limit`, `unsupported` or `error`.
    pub fn kind(&self) -> &str {
        &self.0.title
    }

    /// The file and the line, from 1, that it points at.
    pub fn place(&self) -> Option<(&str, usize)> {
        self.0.location().map(|location| (location.file.name(), location.line()))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0.render(false))
    }
}

impl std::error::Error for Error {}

/// The grid and the painters as the program's signals left them. (0, 0) is the north-west corner.
#[derive(Clone, Debug, Eq, PartialEq)]
pub struct World(Scene);

impl World {
    /// The number of squares along each side.
    pub fn size(&self) -> usize {
        self.0.grid().side()
    }

    /// The paint on a square, as the program wrote it.
    pub fn color(&self, x: i64, y: i64) -> Option<String> {
        Some(self.0.grid().get(x, y)?.color?.to_string())
    }

    /// The units of paint in a square's bucket.
    pub fn bucket(&self, x: i64, y: i64) -> u32 {
        self.0.grid().get(x, y).map_or(0, |square| square.bucket)
    }

    /// In the order in which they were made.
    pub fn painters(&self) -> Vec<Painter> {
        let positions = self.0.painters().map(|figure| figure.state.position);
        positions.map(|at| Painter { x: at.x, y: at.y, direction: at.direction.name() }).collect()
    }
}

/// Where a painter ended.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
#[non_exhaustive]
pub struct Painter {
    pub x: i64,
    pub y: i64,
    /// `"north"`, `"east"`, `"south"` or `"west"`.
    pub direction: &'static str,
}
