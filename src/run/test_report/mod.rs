//! The tasks that run tests, `Task::Validate` and `Task::Doctest`, and the report that they leave.

mod remarks;
#[cfg(test)]
mod tests;

use super::Failure;
use super::explain::explain;
use crate::interpreter::Limit;
use crate::interpreter::prelude::{Error, Origin, Result, Script, Vm};
use crate::library::doctest::{self, Attempt};
pub(crate) use crate::library::unittest::Verdict;
use crate::library::unittest::{self, Entry};
use crate::library::unittest_runner::PassNotes;
use crate::source::{Diagnostic, Location};

/// The tests that finished, even if a limit then ended the run.
#[derive(Clone, Debug, Default)]
pub(crate) struct TestReport {
    /// In the order in which they ran.
    pub tests: Vec<TestResult>,
    /// The student's exceptions that validation passes swallowed, without repeats.
    pub swallowed: Vec<Failure>,
    /// An `if __name__ == "__main__":` whose block a validation pass left out.
    pub skipped_main_guard: Option<Location>,
    /// What is likely to be wrong with the tests themselves.
    pub remarks: Vec<Diagnostic>,
}

#[derive(Clone, Debug)]
pub(crate) struct TestResult {
    /// As Python Lab shows it. For a doctest, the dotted name of the docstring's owner.
    pub name: String,
    pub verdict: Verdict,
    /// The assertion's message, `Class: message` for an error, or the reason for a skip. Empty for a pass.
    pub message: String,
    /// The words that the teacher gave to the assertion that failed.
    pub hint: Option<String>,
    /// The exception or the limit behind a `Fail` or an `Error`.
    pub failure: Option<Failure>,
    /// Whether it stands for a class or a file that could not be loaded, set up or torn down, and not for one test.
    pub is_fixture: bool,
    /// Only for a doctest.
    pub example: Option<Example>,
}

/// One `>>>` example of a docstring.
#[derive(Clone, Debug)]
pub(crate) struct Example {
    /// The line of its prompt.
    pub location: Location,
    pub source: String,
}

impl TestReport {
    /// Runs the tests in `files` as `run_validation_tests` would, but prints no report.
    pub(super) fn validate(&mut self, vm: &mut Vm, files: &[String]) -> Result<()> {
        let (entries, ending) = unittest::run_silently(vm, files);
        // The run still ends as its first limit says, though the other tests have had their turn.
        let first_limit = entries.iter().find_map(|entry| entry.limit.clone()).map(limit_error);
        self.tests = entries.into_iter().map(|entry| TestResult::of_test(vm, entry)).collect();
        self.remarks = remarks::collect(vm, files);
        let notes = vm.state::<PassNotes>();
        self.skipped_main_guard = notes.main_guard.take();
        for exception in notes.swallowed.take() {
            let failure = explain(vm, Error::raise(exception));
            if !self.swallowed.iter().any(|known| is_repeat(known, &failure)) {
                self.swallowed.push(failure);
            }
        }
        ending.and(first_limit.map_or(Ok(()), Err))
    }

    /// Imports `script` and tries its examples, as `python -m doctest` would, but prints no report.
    pub(super) fn doctest(&mut self, vm: &mut Vm, path: &str, script: Script) -> Result<()> {
        let (attempts, ending) = doctest::run_silently(vm, path, script);
        self.tests = attempts.into_iter().map(|attempt| TestResult::of_example(vm, attempt)).collect();
        ending
    }
}

fn limit_error((limit, origin): (Limit, Origin)) -> Error {
    let mut error = Error::limit(limit);
    *error.origin = origin;
    error
}

/// Doctest fails an example for a space at the end of a line, and then shows two texts that look the same.
fn showing_trailing_spaces(complaint: &str) -> String {
    let mark = |line: &str| {
        let (text, spaces) = line.split_at(line.trim_end_matches([' ', '\t']).len());
        format!("{text}{}\n", spaces.replace(' ', "·").replace('\t', "→"))
    };
    let marked: String = complaint.lines().map(mark).collect();
    match marked.trim_end_matches('\n') == complaint.trim_end_matches('\n') {
        true => complaint.to_owned(),
        false => marked + "A `·` is a space at the end of a line, and a `→` is a tab there.\n",
    }
}

fn is_repeat(first: &Failure, second: &Failure) -> bool {
    let place = |failure: &Failure| failure.location.as_ref().map(Location::to_string);
    first.diagnostic.message == second.diagnostic.message && place(first) == place(second)
}

impl TestResult {
    fn of_test(vm: &mut Vm, Entry { name, verdict, message, hint, exception, limit, is_fixture }: Entry) -> Self {
        let failure = exception.map(Error::raise).or(limit.map(limit_error)).map(|error| explain(vm, error));
        let stopped = failure.as_ref().filter(|failure| failure.limit.is_some());
        let message = stopped.map_or(message, |failure| failure.diagnostic.message.clone());
        Self { name, verdict, message, hint, failure, is_fixture, example: None }
    }

    fn of_example(vm: &mut Vm, attempt: Attempt) -> Self {
        let Attempt { owner, location, source, complaint, surprise } = attempt;
        let verdict = match (&surprise, &complaint) {
            (Some(_), _) => Verdict::Error,
            (None, Some(_)) => Verdict::Fail,
            (None, None) => Verdict::Pass,
        };
        Self {
            name: owner,
            verdict,
            message: complaint.as_deref().map(showing_trailing_spaces).unwrap_or_default(),
            hint: None,
            failure: surprise.map(|exception| explain(vm, Error::raise(exception))),
            is_fixture: false,
            example: Some(Example { location, source }),
        }
    }
}
