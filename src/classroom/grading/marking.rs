//! Runs one student's program through an assignment's checks, and finds their status and message.

use super::Evidence;
use super::class::{Marks, Status};
use crate::classroom::assignment::{Assignment, Comparison, TestPlan};
use crate::classroom::check::{Check, Verdict};
use crate::classroom::pictures::Pictures;
use crate::classroom::rules::Observed;
use crate::classroom::validation::skipped_main_guard;
use crate::classroom::wording::one_line;
use crate::project::Project;
use crate::run::{Ending, Failure, Outcome, Run};
use crate::source::Diagnostic;

const MAX_WARNINGS: usize = 2;

pub(super) struct Marking<'a> {
    assignment: &'a Assignment,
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
            Self { assignment, checks: Vec::new(), problem: None, main_guard: None, warnings: Vec::new() };
        let project = files.map(|files| assignment.workspace.with(files));
        let mut observed = Observed::default();
        let mut execute = |run: &Run, keeps_scene| match &project {
            Ok(project) => {
                let project = assignment.workspace.for_task(project, &run.task);
                let outcome = Run { project, keeps_scene, ..run.clone() }.execute();
                observed.add(&run.task, &outcome);
                outcome
            }
            Err(cause) => Ending::BadInput((*cause).clone()).into(),
        };
        if let Some(plan) = &assignment.tests {
            let keeps_scene = evidence >= Evidence::OfFailures && assignment.comparisons.is_empty();
            marking.add_tests(plan, execute(&plan.run, keeps_scene));
        }
        for comparison in &assignment.comparisons {
            marking.add_comparison(comparison, execute(&comparison.run, true));
        }
        marking.checks.extend(assignment.rule_checks(files, observed));
        marking.finish(evidence)
    }

    fn add_tests(&mut self, plan: &TestPlan, mut outcome: Outcome) {
        let stop = self.note_ending(&mut outcome, None);
        let report = outcome.tests;
        let is_students =
            |failure: &&Failure| failure.location.as_ref().is_some_and(|at| !self.is_teachers(at.file.name()));
        let raised = report.tests.iter().filter_map(|result| result.failure.as_ref()).find(is_students);
        if let Some(failure) = report.swallowed.first().or(raised) {
            self.note(Status::Error, &failure.diagnostic, None);
        }
        self.main_guard = report.skipped_main_guard.map(skipped_main_guard);
        self.checks = plan.checks(&report.tests, stop);

        let shown = self.checks.iter().position(|check| !check.passes()).unwrap_or(0);
        self.checks[shown].pictures = outcome.scene.map(Pictures::alone);
    }

    fn add_comparison(&mut self, comparison: &Comparison, mut outcome: Outcome) {
        let stop = self.note_ending(&mut outcome, (!self.checks.is_empty()).then_some(&comparison.name));
        self.checks.push(comparison.check(outcome, stop));
    }

    /// The check, still without its name, for a run that did not finish.
    fn note_ending(&mut self, outcome: &mut Outcome, check: Option<&String>) -> Option<Check> {
        if self.warnings.is_empty() {
            self.warnings = std::mem::take(&mut outcome.warnings);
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

    fn finish(mut self, evidence: Evidence) -> Marked {
        let (status, cause) = self.conclusion();
        let place = self.problem.as_ref().and_then(|problem| problem.diagnostic.location());
        let message = match place {
            Some(place) if status == Status::Passed => one_line(&format!("{cause} at {place}")),
            Some(place) => one_line(&format!("{place}: {cause}")),
            None => cause.clone(),
        };
        let diagnostics = if evidence >= Evidence::OfFailures { self.diagnostics() } else { String::new() };
        self.checks.iter_mut().for_each(|check| evidence.trim(check));
        Marked { marks: Marks { status, cause, checks: self.checks }, message, diagnostics }
    }

    fn conclusion(&self) -> (Status, String) {
        let (status, cause) = match (&self.problem, self.checks.iter().find(|check| !check.passes())) {
            (Some(Problem { status, diagnostic, check }), Some(_)) => {
                let check = check.as_ref().map(|check| format!(" (on {check})")).unwrap_or_default();
                (*status, cause(*status, diagnostic) + &check)
            }
            (Some(problem), None) => {
                (Status::Passed, format!("passed every check, but stopped with {}", problem.diagnostic.title))
            }
            (None, Some(check)) => (Status::Failed, self.wrong_answer(check)),
            (None, None) => (Status::Passed, "passed every check".into()),
        };
        (status, one_line(&cause))
    }

    fn wrong_answer(&self, check: &Check) -> String {
        let is_test = self.assignment.tests.iter().flat_map(TestPlan::names).any(|name| name == check.name);
        match &self.main_guard {
            Some(guard) if is_test => format!("{}: {} ({})", check.name, check.message, guard.message),
            _ if is_test || self.assignment.comparisons.len() > 1 || !self.assignment.rules.is_empty() => {
                format!("{}: {}", check.name, check.message)
            }
            _ => check.message.clone(),
        }
    }

    /// Those that point into the student's code.
    fn diagnostics(&self) -> String {
        let problem = self.problem.iter().map(|problem| &problem.diagnostic);
        let all = problem.chain(&self.main_guard).chain(self.warnings.iter().take(MAX_WARNINGS));
        all.map(|it| self.for_student(it)).filter(|it| it.location().is_some()).map(|it| it.render(true)).collect()
    }
}

/// What happened, without where. Only an exception needs its title, since the status says the rest.
fn cause(status: Status, diagnostic: &Diagnostic) -> String {
    match status {
        Status::Error => one_line(&Diagnostic::error(&diagnostic.title, &diagnostic.message).summary()),
        // An endless loop often meets the memory or the output limit first, which alone would mislead.
        Status::Limit if let Some(label) = diagnostic.labels.first().filter(|label| !label.text.is_empty()) => {
            format!("{}, and {}", diagnostic.message.trim_end_matches('.'), label.text)
        }
        _ => one_line(&diagnostic.message),
    }
}
