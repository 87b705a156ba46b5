//! The flags that several commands share.

use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::interpreter::Limits;
use crate::project::{GridSource, Project};
use crate::source::Diagnostic;
use crate::world::Grid;

/// For every command that runs a program.
#[derive(clap::Args)]
pub(super) struct RunOptions {
    /// A folder of helper modules, searched after the project. May be repeated
    #[arg(long = "lib", value_name = "DIR")]
    pub libraries: Vec<PathBuf>,
    /// Act as if `random.seed(N)` came before the program
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub seed: Option<i128>,
    /// Loop turns and calls; 0 lifts the limit [default: 100000000]
    #[arg(long, value_name = "N", help_heading = "Limits")]
    max_steps: Option<u64>,
    /// Seconds, not counting waits at input(); 0 lifts the limit [default: 30]
    #[arg(long, value_name = "SECONDS", help_heading = "Limits", value_parser = amount)]
    timeout: Option<f64>,
    /// Memory; 0 lifts the limit [default: 512]
    #[arg(long, value_name = "MIB", help_heading = "Limits", value_parser = amount)]
    max_memory: Option<f64>,
    /// Printed output; 0 lifts the limit [default: 16]
    #[arg(long, value_name = "MIB", help_heading = "Limits", value_parser = amount)]
    max_output: Option<f64>,
}

fn amount(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|amount| (0.0..1e12).contains(amount)).ok_or("expected a number from 0 up")
}

impl RunOptions {
    /// `base`, with what the flags say in its place.
    pub fn limits(&self, base: Limits) -> Limits {
        let bytes = |mebibytes: f64| (mebibytes > 0.0).then_some((mebibytes * f64::from(1 << 20)) as usize);
        Limits {
            steps: self.max_steps.map_or(base.steps, |steps| (steps > 0).then_some(steps)),
            time: self.timeout.map_or(base.time, |seconds| (seconds > 0.0).then(|| Duration::from_secs_f64(seconds))),
            memory: self.max_memory.map_or(base.memory, bytes),
            output: self.max_output.map_or(base.output, bytes),
        }
    }

    pub fn with_libraries(&self, project: Project) -> Result<Project, Diagnostic> {
        self.libraries.iter().try_fold(project, |project, folder| project.with_library(folder))
    }
}

/// For the commands that run one project.
#[derive(clap::Args)]
pub(super) struct ProjectOptions {
    /// A file (as main.py) or a folder to lay over the project
    #[arg(long, value_name = "PATH")]
    solution: Option<PathBuf>,
    /// The grid: Code.org's JSON, a typed grid, or a level
    #[arg(long, value_name = "FILE")]
    grid: Option<PathBuf>,
    /// Use an open N by N grid, unless --grid is given
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=Grid::MAX_SIDE as i64))]
    size: Option<u16>,
}

impl ProjectOptions {
    pub fn open(&self, path: &Path, options: &RunOptions) -> Result<(Project, GridSource), Diagnostic> {
        let project = options.with_libraries(Project::open(path)?)?;
        let project = self.solution.iter().try_fold(project, |project, solution| project.with_solution(solution))?;
        let grid = match (&self.grid, self.size) {
            // A file that was asked for by name is checked even if no painter needs it.
            (Some(file), _) => GridSource::given(GridSource::file(file).load()?.grid),
            (None, Some(side)) => GridSource::open(side.into()),
            (None, None) => GridSource::search(&project, Some(Path::new(""))),
        };
        Ok((project, grid))
    }
}
