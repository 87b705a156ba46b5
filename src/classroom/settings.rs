//! What the command line says about every run of a test, a validation or a class.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use super::manifest::Manifest;
use crate::interpreter::Limits;
use crate::project::{GridSource, Project};
use crate::run::{LimitChanges, Run};
use crate::source::Diagnostic;

pub(crate) struct Settings {
    pub libraries: Vec<PathBuf>,
    pub seed: i128,
    pub limits: LimitChanges,
    pub solution: Option<PathBuf>,
    /// Takes the place of the grids that would be found.
    pub grid: Option<GridSource>,
    pub jobs: Option<NonZeroUsize>,
}

impl Settings {
    pub(super) fn with_libraries(&self, project: Project) -> Result<Project, Diagnostic> {
        self.libraries.iter().try_fold(project, |project, folder| project.with_library(folder))
    }

    pub(super) fn with_solution(&self, project: Project) -> Result<Project, Diagnostic> {
        self.solution.iter().try_fold(project, |project, solution| project.with_solution(solution))
    }

    /// The limits of `manifest` hold where the command line sets none.
    pub(super) fn run(&self, project: Project, grid: GridSource, manifest: &Manifest) -> Run {
        let limits = manifest.limits.apply(Limits::default());
        let grid = self.grid.clone().unwrap_or(grid);
        Run { grid, seed: Some(self.seed), limits: self.limits.apply(limits), ..Run::new(project) }
    }
}
