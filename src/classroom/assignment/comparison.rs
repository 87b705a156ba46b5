//! The checks that a student's program does what the solution does, one for each grid or input.

use std::sync::Arc;

use super::lesson::Lesson;
use super::refusal::{Refusal, refusal};
use crate::classroom::aspect::{Aspect, FinalState};
use crate::classroom::check::{Check, Verdict};
use crate::classroom::layout::files_in;
use crate::classroom::leniency::Leniency;
use crate::classroom::pictures::Pictures;
use crate::classroom::points::Points;
use crate::classroom::terms::Terms;
use crate::classroom::wording::{one_line, passage};
use crate::project::{MAIN_FILE, has_extension, is_grid_file, stem};
use crate::run::{Ending, Input, Outcome, Run};
use crate::world::Scene;

/// A longer input does not fit into a message.
const MAX_QUOTED_INPUT: usize = 60;

pub(crate) struct Comparison {
    /// What `paintscript.toml` calls it: the name of its grid, its input file or its table there.
    pub key: String,
    /// What reports call it.
    pub name: String,
    /// The solution's run. A student's is this one with another project.
    pub run: Run,
    pub terms: Terms,
    pub expected: FinalState,
    /// Whether the solution calls `input()` until that fails.
    pub outruns_input: bool,
}

impl Comparison {
    /// `usual` runs the solution, and `grids` are files of the lesson. The first check is the one on the main grid.
    /// There are none if the solution does nothing to compare with, since an empty file would pass them.
    pub(super) fn all(lesson: &Lesson, usual: &Run, grids: &[String]) -> Result<Vec<Self>, Refusal> {
        let keys = keys(lesson, grids);
        let mut solved = Vec::new();
        for (index, key) in keys.iter().enumerate() {
            let drops_prompts = lesson.manifest.choices(key).ignore.is_some_and(|it| it.contains(&Leniency::Prompts));
            let run = Run { keeps_scene: true, drops_prompts, ..lesson.run_for(key, usual)? };
            let outcome = if lesson.solution.is_some() { run.execute() } else { Ending::Finished.into() };
            let has_other_inputs = keys[1..].iter().any(|key| !is_grid_file(key));
            match outcome.ending.diagnostic() {
                None => {
                    solved.push((key, FinalState::new(outcome.scene, &outcome.printed), run, outcome.has_outrun_input))
                }
                // Each input has a check to itself, and none is left for the usual one.
                Some(_) if index == 0 && has_other_inputs && input_of(&run).is_empty() && lacks_input(&outcome) => {}
                Some(cause) => return Err(refusal(&format!("the solution fails the check `{key}`"), cause.clone())),
            }
        }
        if lesson.solution.is_some() && solved.iter().all(|(_, state, ..)| state.is_blank()) {
            return Ok(Vec::new());
        }
        let implied = lesson.solution.as_ref().map(|_| Aspect::implied_by(solved.iter().map(|(_, state, ..)| state)));
        let comparison = |(key, expected, run, outruns_input): (&String, FinalState, Run, bool)| {
            let (name, terms) = (lesson.manifest.title(key), lesson.manifest.terms(key, implied));
            Self { key: key.clone(), name, run, terms, expected, outruns_input }
        };
        Ok(solved.into_iter().map(comparison).collect())
    }

    /// `stop` is the check for a run that did not finish. That fails wherever the painter stands,
    /// since a fixed route often ends against a wall on the right square.
    pub(super) fn check(&self, scene: Option<Scene>, printed: &str, stop: Option<Check>) -> Check {
        let actual = FinalState::new(scene, printed);
        let mismatch = self.terms.compare(&self.expected, &actual);
        let verdict = if mismatch.is_some() { Verdict::Fail } else { Verdict::Pass };
        let mismatch = mismatch.unwrap_or_default();
        let is_artwork = self.terms.aspects.is_empty();
        let pictures = actual.scene.and_then(|actual| match &self.expected.scene {
            _ if is_artwork => Some(Pictures::alone(Arc::unwrap_or_clone(actual))),
            expected => Some(Pictures::compared(Arc::clone(expected.as_ref()?), actual, mismatch.squares)),
        });
        let check = stop.unwrap_or_else(|| Check {
            detail: mismatch.diff,
            partial_score: if verdict == Verdict::Fail {
                self.terms.points.share(mismatch.share)
            } else {
                Points::ZERO
            },
            ..Check::new("", verdict, mismatch.message)
        });
        let (name, points, hidden) = (self.name.clone(), self.terms.points, self.terms.is_hidden);
        Check { name, points, hidden, pictures, is_artwork, ..with_input(check, input_of(&self.run)) }
    }
}

/// The grids, else the usual check, and then each further input.
fn keys(lesson: &Lesson, grids: &[String]) -> Vec<String> {
    let mut keys = if grids.is_empty() { vec![MAIN_FILE.to_owned()] } else { grids.to_vec() };
    let all_grids = lesson.grids();
    let is_own_check = |name: &String| {
        let is_variant = stem(name).strip_prefix(stem(MAIN_FILE)).is_some_and(|rest| rest.starts_with('.'));
        is_variant && has_extension(name, "in") && !all_grids.iter().any(|grid| stem(grid) == stem(name))
    };
    let tables = lesson.manifest.checks_with_input().filter(|name| !is_grid_file(name)).map(str::to_owned);
    for key in files_in(&lesson.starter, "").filter(is_own_check).chain(tables) {
        if !keys.contains(&key) {
            keys.push(key);
        }
    }
    keys
}

pub(in crate::classroom) fn input_of(run: &Run) -> &str {
    if let Input::Given(text) = &run.stdin { text } else { "" }
}

fn lacks_input(outcome: &Outcome) -> bool {
    outcome.ending.diagnostic().is_some_and(super::is_end_of_input)
}

/// A failure makes little sense without what the program was given.
fn with_input(check: Check, input: &str) -> Check {
    if check.passes() || input.is_empty() {
        return check;
    }
    if input.len() > MAX_QUOTED_INPUT {
        return Check { detail: format!("The input was:\n{}\n\n{}", passage(input), check.detail), ..check };
    }
    let answers: Vec<String> = input.lines().map(|line| format!("`{line}`")).collect();
    Check { message: format!("{} (input: {})", check.message, one_line(&answers.join(", "))), ..check }
}
