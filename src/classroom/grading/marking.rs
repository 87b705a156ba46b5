//! Runs one student's program through an assignment's checks.

use std::sync::Arc;

use super::Evidence;
use super::aspect::FinalState;
use super::assignment::{Assignment, Comparison};
use super::class::{Marks, Status};
use crate::classroom::check::{Check, Verdict};
use crate::classroom::pictures::Pictures;
use crate::classroom::validation::skipped_main_guard;
use crate::classroom::wording::{one_line, passage};
use crate::project::Project;
use crate::run::{Ending, Outcome, Run, TestResult};
use crate::source::Diagnostic;

const MAX_WARNINGS: usize = 2;

pub(super) struct Marking<'a> {
    assignment: &'a Assignment,
    evidence: Evidence,
    checks: Vec<Check>,
    /// The first of the gravest kind.
    problem: Option<Problem>,
    main_guard: Option<Diagnostic>,
    /// From the first run that had any.
    warnings: Vec<Diagnostic>,
}

/// Something other than a wrong answer.
struct Problem {
    status: Status,
    diagnostic: Diagnostic,
    /// The check that it came up in, if earlier ones went without it.
    check: Option<String>,
}

pub(super) struct Marked {
    pub marks: Marks,
    pub message: String,
    pub diagnostics: String,
}

impl<'a> Marking<'a> {
    /// `files` are the student's, or the reason why they cannot be read.
    pub fn of(assignment: &'a Assignment, files: Result<&Project, &Diagnostic>, evidence: Evidence) -> Marked {
        let mut marking =
            Self { assignment, evidence, checks: Vec::new(), problem: None, main_guard: None, warnings: Vec::new() };
        let project = files.map(|files| assignment.workspace.with(files));
        let execute = |run: &Run, keeps_scene| match &project {
            Ok(project) => Run { project: project.clone(), keeps_scene, ..run.clone() }.execute(),
            Err(cause) => Ending::BadInput((*cause).clone()).into(),
        };
        if !assignment.tests.is_empty() {
            let keeps_scene = evidence >= Evidence::OfFailures && assignment.comparisons.is_empty();
            marking.add_tests(execute(&assignment.validation, keeps_scene));
        }
        for comparison in &assignment.comparisons {
            marking.add_comparison(comparison, execute(&comparison.run, true));
        }
        marking.finish()
    }

    fn add_tests(&mut self, mut outcome: Outcome) {
        let stop = self.note_ending(&mut outcome, None);
        let report = outcome.tests;
        let raised = report.tests.iter().filter_map(|result| result.failure.as_ref());
        let raised =
            raised.filter(|failure| failure.location.as_ref().is_some_and(|at| !self.is_teachers(at.file.name())));
        if let Some(failure) = report.swallowed.iter().chain(raised).next() {
            self.note(Status::Error, &failure.diagnostic, None);
        }
        self.main_guard = report.skipped_main_guard.map(skipped_main_guard);

        let mut results: Vec<Check> = report.tests.iter().map(|result| self.test_check(result)).collect();
        let mut take = |name| results.iter().position(|result| result.name == name).map(|index| results.remove(index));
        let found: Vec<Option<Check>> = self.assignment.tests.iter().map(|test| take(test.name.as_str())).collect();
        // What is left stands for a class or a file that could not be set up, or torn down.
        let stray = results.into_iter().find(|result| !result.passes());
        let absent = stop
            .or(stray)
            .or_else(|| found.contains(&None).then(|| Check::new("", Verdict::Error, "the test did not run")));
        for (test, found) in self.assignment.tests.iter().zip(found) {
            let check = found.or_else(|| absent.clone());
            self.checks.extend(check.map(|check| Check { name: test.name.clone(), points: test.points, ..check }));
        }
        if let (Some(absent), [earlier @ .., last]) = (absent, &mut self.checks[..])
            && earlier.iter().all(Check::passes)
            && last.passes()
        {
            (last.verdict, last.message) = (absent.verdict, absent.message);
        }

        let first_failed = self.checks.iter().position(|check| !check.passes());
        let shown = first_failed.or((self.evidence == Evidence::All).then_some(0));
        if let Some(check) = shown.and_then(|index| self.checks.get_mut(index)) {
            check.pictures = outcome.scene.map(Pictures::alone);
        }
    }

    /// The test's own hint is the line for the student. The rest of the assertion's message is the detail.
    fn test_check(&self, result: &TestResult) -> Check {
        let message = match (&result.hint, result.verdict) {
            (Some(hint), _) => hint,
            (None, Verdict::Pass | Verdict::ExpectedFailure) => "",
            (None, _) => result.message.lines().next().unwrap_or(result.verdict.name()),
        };
        let check = Check::new(&result.name, result.verdict, one_line(message));
        let has_detail = self.evidence > Evidence::None && !check.passes() && result.message.trim() != check.message;
        let first_line = result.message.lines().next().unwrap_or_default();
        let detail =
            if result.hint.is_some() { first_line.trim_end_matches(&format!(" : {message}")) } else { &result.message };
        Check { detail: if has_detail { passage(detail) } else { String::new() }, ..check }
    }

    /// A program that crashes fails, wherever its painter stopped: a fixed route often ends in a wall at the right square.
    fn add_comparison(&mut self, comparison: &Comparison, mut outcome: Outcome) {
        let stop = self.note_ending(&mut outcome, (!self.checks.is_empty()).then_some(&comparison.name));
        let actual = FinalState::new(outcome.scene, &outcome.printed);
        let mismatch = comparison.aspects.iter().find_map(|aspect| aspect.compare(&comparison.expected, &actual));
        let verdict = if mismatch.is_some() { Verdict::Fail } else { Verdict::Pass };
        let mismatch = mismatch.unwrap_or_default();
        let is_stopped = stop.is_some();
        let check = stop.unwrap_or_else(|| Check::new("", verdict, mismatch.message));
        let mut check = Check { name: one_line(&comparison.name), points: comparison.points, ..check };
        if self.evidence > Evidence::None && !is_stopped {
            check.detail = mismatch.diff;
        }
        if self.evidence >= if check.passes() { Evidence::All } else { Evidence::OfFailures } {
            let scenes = comparison.expected.scene.as_ref().zip(actual.scene);
            check.pictures =
                scenes.map(|(expected, actual)| Pictures::compared(Arc::clone(expected), actual, mismatch.squares));
        }
        self.checks.push(check);
    }

    /// The check, still without its name, for a run that did not finish.
    fn note_ending(&mut self, outcome: &mut Outcome, check: Option<&String>) -> Option<Check> {
        if self.warnings.is_empty() {
            self.warnings =
                outcome.warnings.drain(..).filter(|it| it.location().is_some()).take(MAX_WARNINGS).collect();
        }
        let status = match outcome.ending {
            Ending::Finished => return None,
            Ending::Exception(_) => Status::Error,
            Ending::Limit(_) => Status::Limit,
            Ending::Unsupported(_) => Status::Unsupported,
            Ending::BadInput(_) => Status::Unreadable,
        };
        let diagnostic = outcome.ending.diagnostic()?;
        self.note(status, diagnostic, check);
        Some(Check::new("", Verdict::Error, cause(status, diagnostic)))
    }

    fn note(&mut self, status: Status, diagnostic: &Diagnostic, check: Option<&String>) {
        if self.problem.as_ref().is_none_or(|problem| status > problem.status) {
            self.problem = Some(Problem { status, diagnostic: self.for_student(diagnostic), check: check.cloned() });
        }
    }

    fn is_teachers(&self, file: &str) -> bool {
        self.assignment.workspace.guard.hides(file)
    }

    /// Without any lines of the teacher's files, since the student may get to read it.
    fn for_student(&self, diagnostic: &Diagnostic) -> Diagnostic {
        let mut diagnostic = diagnostic.clone();
        diagnostic.labels.retain(|label| !self.is_teachers(label.location.file.name()));
        diagnostic
    }

    fn finish(self) -> Marked {
        let failed = self.checks.iter().find(|check| !check.passes());
        let (status, cause, place) = match (&self.problem, failed) {
            (Some(problem), Some(_)) => {
                let check = problem.check.as_ref().map(|check| format!(" (on {check})")).unwrap_or_default();
                let place = problem.diagnostic.location().map(|location| format!("{location}: "));
                (problem.status, cause(problem.status, &problem.diagnostic) + &check, place)
            }
            (Some(problem), None) => {
                let cause = cause(problem.status, &problem.diagnostic);
                (Status::Passed, format!("passed every check, but then stopped with {cause}"), None)
            }
            (None, Some(check)) => (Status::Failed, self.wrong_answer(check), None),
            (None, None) => (Status::Passed, "passed every check".into(), None),
        };
        let warnings = self.warnings.iter().filter(|_| status != Status::Passed).map(|it| self.for_student(it));
        let problem =
            self.problem.iter().filter(|it| it.diagnostic.location().is_some()).map(|it| it.diagnostic.clone());
        let shown = problem.chain(self.main_guard.clone().filter(|_| status != Status::Passed)).chain(warnings);
        let diagnostics = shown.filter(|_| self.evidence >= Evidence::OfFailures).map(|it| it.render(true)).collect();
        let (message, cause) = (one_line(&(place.unwrap_or_default() + &cause)), one_line(&cause));
        Marked { marks: Marks { status, cause, checks: self.checks }, message, diagnostics }
    }

    fn wrong_answer(&self, check: &Check) -> String {
        let is_test = self.assignment.tests.iter().any(|test| test.name == check.name);
        match &self.main_guard {
            Some(guard) if is_test => format!("{}: {} ({})", check.name, check.message, guard.message),
            _ if is_test || self.assignment.comparisons.len() > 1 => format!("{}: {}", check.name, check.message),
            _ => check.message.clone(),
        }
    }
}

/// What happened, without where. Only an exception needs its title, since the status says the rest.
fn cause(status: Status, diagnostic: &Diagnostic) -> String {
    match status {
        Status::Error => one_line(&Diagnostic::error(&diagnostic.title, &diagnostic.message).summary()),
        _ => one_line(&diagnostic.message),
    }
}
