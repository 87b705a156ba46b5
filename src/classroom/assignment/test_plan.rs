//! The validation tests that every student is marked out of, even one for whom none of them ran.

use serde::{Deserialize, Serialize};

use super::refusal::{Refusal, refusal};
use super::test_names;
use crate::classroom::check::{Check, Verdict};
use crate::classroom::manifest::Manifest;
use crate::classroom::points::Points;
use crate::classroom::validation::skipped_main_guard;
use crate::classroom::wording::one_line;
use crate::project::{File, has_extension};
use crate::run::{Ending, Outcome, Run, Task, TestResult};
use crate::source::Diagnostic;

pub(crate) struct TestPlan {
    /// A student's run is this one with another project.
    pub run: Run,
    pub(super) tests: Vec<Test>,
}

#[derive(Clone, Deserialize, Serialize)]
pub(super) struct Test {
    /// The name that the validation file gives it.
    pub key: String,
    /// What reports call it.
    name: String,
    points: Points,
    pub is_hidden: bool,
}

impl TestPlan {
    /// `base` runs the solution, or an empty program if there is none. `None` if the files hold no test.
    pub(super) fn new(
        base: &Run,
        has_solution: bool,
        files: &[(String, File)],
        manifest: &Manifest,
    ) -> Result<Option<Self>, Refusal> {
        let task = Task::Validate { files: files.iter().map(|(path, _)| path.clone()).collect() };
        let mut run = Run { task, ..base.clone() };
        if let Some(guard) = run.guard.as_mut().filter(|_| !files.is_empty()) {
            guard.has_solution = has_solution;
            for path in base.project.list("").into_keys().filter(|path| has_extension(path, "py")) {
                if let (false, Ok(file)) = (guard.hides(&path), base.project.read(&path)) {
                    guard.wanted_names.extend(test_names::defined_in(&file)?);
                }
            }
        }
        let names = if has_solution { passed_by_solution(run.execute())? } else { found_blind(run.execute(), files)? };
        let test = |key: &String| {
            let choices = manifest.choices(key);
            let points = choices.points.unwrap_or(Points::ONE);
            Test { key: one_line(key), name: manifest.title(key), points, is_hidden: choices.hidden }
        };
        Ok((!names.is_empty()).then(|| Self { run, tests: names.iter().map(test).collect() }))
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.tests.iter().map(|test| test.name.as_str())
    }

    pub(super) fn keys(&self) -> impl Iterator<Item = &str> {
        self.tests.iter().map(|test| test.key.as_str())
    }

    /// One check for each test of the plan. `stop` is the check for a run that did not finish.
    pub fn checks(&self, results: &[TestResult], stop: Option<Check>) -> Vec<Check> {
        let mut results: Vec<Check> = results.iter().map(Check::of_test).collect();
        let mut take = |name| results.iter().position(|result| result.name == name).map(|index| results.remove(index));
        let mut found: Vec<Option<Check>> = self.keys().map(&mut take).collect();

        // What is left stands for a class or a file that could not be set up or torn down. It must cost something.
        let trouble = stop.or_else(|| results.into_iter().find(|result| !result.passes()));
        if trouble.is_some() && found.iter().all(|check| check.as_ref().is_some_and(Check::passes)) {
            found.pop();
            found.push(None);
        }
        let absent = trouble.unwrap_or_else(|| Check::new("", Verdict::Error, "the test did not run"));
        let check = |(test, found): (&Test, Option<Check>)| Check {
            name: test.name.clone(),
            points: test.points,
            hidden: test.is_hidden,
            ..found.unwrap_or_else(|| absent.clone())
        };
        self.tests.iter().zip(found).map(check).collect()
    }
}

fn passed_by_solution(Outcome { ending, tests: report, .. }: Outcome) -> Result<Vec<String>, Refusal> {
    if let Some(cause) = ending.diagnostic() {
        return Err(refusal("the solution does not get through the tests", cause.clone()));
    }
    let Some(failed) = report.tests.iter().find(|result| !Check::of_test(result).passes()) else {
        return Ok(report.tests.into_iter().map(|result| result.name).collect());
    };
    let cause = (report.swallowed.first().map(|crash| crash.diagnostic.clone()))
        .or_else(|| report.skipped_main_guard.map(skipped_main_guard))
        .or_else(|| failed.failure.as_ref().map(|failure| failure.diagnostic.clone()))
        .unwrap_or_else(|| Diagnostic::error(failed.verdict.name(), &failed.message));
    Err(refusal(&format!("the solution fails the test `{}`", failed.name), cause))
}

/// A run with an empty program names every test, unless that is too little for a class or a file to be set up.
/// Then the files have to be read instead.
fn found_blind(outcome: Outcome, files: &[(String, File)]) -> Result<Vec<String>, Refusal> {
    let broken = |cause| refusal("the validation file cannot be run", cause);
    let mut written = Vec::new();
    for (path, file) in files {
        written.extend(test_names::written_in(path, file).map_err(broken)?);
    }
    match outcome.ending {
        Ending::Unsupported(failure) => Err(broken(failure.diagnostic)),
        Ending::Finished if !outcome.tests.tests.iter().any(|result| result.is_fixture) => {
            let mut names: Vec<String> = outcome.tests.tests.into_iter().map(|result| result.name).collect();
            // A test has two results if its `tearDown` fails too, but two tests may also share a docstring.
            names.dedup_by(|name, previous| name == previous && written.iter().filter(|it| *it == name).count() < 2);
            Ok(names)
        }
        _ => Ok(written),
    }
}
