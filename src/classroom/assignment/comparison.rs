//! The checks that a student's program does what the solution does, one for each grid or input.

use std::sync::Arc;

use super::solution::refusal;
use crate::classroom::aspect::{Aspect, FinalState};
use crate::classroom::check::{Check, Verdict};
use crate::classroom::layout::{self, files_in, is_grid_file};
use crate::classroom::manifest::Manifest;
use crate::classroom::pictures::Pictures;
use crate::classroom::points::Points;
use crate::classroom::wording::one_line;
use crate::project::{GridSource, MAIN_FILE, Project, has_extension, stem};
use crate::run::{Outcome, Run};
use crate::source::Diagnostic;

pub(crate) struct Comparison {
    pub name: String,
    /// The solution's run. A student's is this one with another project.
    pub run: Run,
    points: Points,
    aspects: Vec<Aspect>,
    expected: FinalState,
}

impl Comparison {
    /// `base` runs the solution, and `grids` are files of `starter`.
    /// There are none if the solution does nothing to compare with, since an empty file would pass them.
    pub(super) fn all(
        base: &Run,
        starter: &Project,
        grids: &[String],
        manifest: &Manifest,
    ) -> Result<Vec<Self>, Diagnostic> {
        let runs = runs(base, starter, grids, manifest)?;
        let states = runs.iter().map(|(name, run)| final_state(name, run)).collect::<Result<Vec<_>, _>>()?;
        if states.iter().all(FinalState::is_blank) {
            return Ok(Vec::new());
        }
        let implied = Aspect::implied_by(&states);
        let comparison = |((name, run), expected): ((String, Run), FinalState)| {
            let choices = manifest.choices(&name);
            let aspects = choices.compare.map_or(vec![implied], |aspects| aspects.0);
            Self { name, run, points: choices.points.unwrap_or(Points::ONE), aspects, expected }
        };
        Ok(runs.into_iter().zip(states).map(comparison).collect())
    }

    pub fn has_painter(&self) -> bool {
        self.expected.scene.is_some()
    }

    /// `stop` is the check for a run that did not finish. That fails wherever the painter stands,
    /// since a fixed route often ends against a wall on the right square.
    pub fn check(&self, outcome: Outcome, stop: Option<Check>) -> Check {
        let actual = FinalState::new(outcome.scene, &outcome.printed);
        let mismatch = self.aspects.iter().find_map(|aspect| aspect.compare(&self.expected, &actual));
        let verdict = if mismatch.is_some() { Verdict::Fail } else { Verdict::Pass };
        let mismatch = mismatch.unwrap_or_default();
        let scenes = self.expected.scene.as_ref().zip(actual.scene);
        Check {
            name: one_line(&self.name),
            points: self.points,
            pictures: scenes
                .map(|(expected, actual)| Pictures::compared(Arc::clone(expected), actual, mismatch.squares)),
            ..stop.unwrap_or_else(|| Check { detail: mismatch.diff, ..Check::new("", verdict, mismatch.message) })
        }
    }
}

/// The grids at the top of an assignment, starting with the one that `run` would use.
pub(super) fn grids_of(starter: &Project) -> Vec<String> {
    let mut grids: Vec<String> = files_in(starter, "").filter(|name| is_grid_file(name)).collect();
    grids.sort_by_key(|name| (stem(name) != stem(MAIN_FILE), has_extension(name, "grid")));
    grids
}

/// One for each grid, and one for each further input that the manifest names.
fn runs(
    base: &Run,
    starter: &Project,
    grids: &[String],
    manifest: &Manifest,
) -> Result<Vec<(String, Run)>, Diagnostic> {
    let mut runs = Vec::new();
    for name in grids {
        let grid = GridSource::in_project(starter, name);
        grid.load()?;
        let stdin = layout::input(starter, &[stem(name)])?.unwrap_or_else(|| base.stdin.clone());
        runs.push((name.clone(), Run { grid, stdin, ..base.clone() }));
    }
    let inputs = manifest.checks_with_input().filter(|name| !is_grid_file(name));
    runs.extend(inputs.map(|name| (name.to_owned(), base.clone())));
    if runs.is_empty() {
        runs.push((MAIN_FILE.to_owned(), base.clone()));
    }
    for (name, run) in &mut runs {
        run.keeps_scene = true;
        if let Some(own) = manifest.input_of(name) {
            run.stdin = own;
        }
    }
    Ok(runs)
}

fn final_state(name: &str, solution: &Run) -> Result<FinalState, Diagnostic> {
    let outcome = solution.execute();
    match outcome.ending.diagnostic() {
        Some(cause) => Err(refusal(&format!("the solution fails the check `{name}`"), cause.clone())),
        None => Ok(FinalState::new(outcome.scene, &outcome.printed)),
    }
}
