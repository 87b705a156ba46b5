//! What the command line says about every run of a test, a validation or a class.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use super::manifest::Manifest;
use crate::interpreter::Limits;
use crate::project::{GridSource, Project};
use crate::run::{LimitChanges, Run};

#[derive(Default)]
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
    /// The limits of `manifest` hold where the command line sets none.
    pub(super) fn run(&self, project: Project, grid: GridSource, manifest: &Manifest) -> Run {
        let limits = manifest.limits.apply(Limits::default());
        let grid = self.grid.clone().unwrap_or(grid);
        Run { grid, seed: Some(self.seed), limits: self.limits.apply(limits), ..Run::new(project) }
    }
}
