//! Runs one student's program through an assignment's checks, and finds their status and message.

use super::class::{HIDDEN, Marks, Status, Words};
use super::evidence::Detail;
use crate::classroom::assignment::{Assignment, TestPlan, is_end_of_input};
use crate::classroom::check::{Check, Verdict};
use crate::classroom::pictures::Pictures;
use crate::classroom::validation::skipped_main_guard;
use crate::classroom::wording::one_line;
use crate::project::Project;
use crate::run::{Ending, Failure, Outcome, Run, Task};
use crate::source::{Diagnostic, Location, Severity};

const MAX_WARNINGS: usize = 2;

pub(super) struct Marking<'a> {
    assignment: &'a Assignment,
    checks: Vec<Check>,
    problems: Vec<Problem>,
    main_guard: Option<Diagnostic>,
    /// What came of the first run that failed a check, if its input ran out and it is not hidden.
    after_input: Option<Status>,
    /// From the first run that had any, and is not hidden.
    warnings: Vec<Diagnostic>,
}

/// Something other than a wrong answer.
struct Problem {
    status: Status,
    diagnostic: Diagnostic,
    /// The check that it came up in, if earlier ones went without it.
    check: Option<String>,
    is_hidden: bool,
}

#[derive(Clone, Copy, Eq, PartialEq)]
enum Reader {
    Teacher,
    Student,
}

pub(super) struct Marked {
    pub marks: Marks,
    pub words: Words,
    pub words_for_student: Option<Box<Words>>,
}

impl<'a> Marking<'a> {
    /// `files` and the error are as for [`Assignment::examine`].
    pub fn of(
        assignment: &'a Assignment,
        files: Result<&Project, &Ending>,
        detail: Detail,
    ) -> Result<Marked, Diagnostic> {
        let (problems, main_guard, after_input, warnings) = Default::default();
        let mut marking = Self { assignment, checks: Vec::new(), problems, main_guard, after_input, warnings };
        let draws_tests = detail >= Detail::OfFailures && assignment.comparisons.is_empty();
        let execute = |run: Run| Run { keeps_scene: run.keeps_scene || draws_tests, ..run }.execute().started();
        marking.checks = assignment.examine(files, execute, stop, |checks, task, outcome| {
            match task {
                Task::Validate { .. } => marking.note_tests(checks, outcome),
                _ => marking.note_comparison(checks, outcome),
            }
            true
        })?;
        Ok(marking.finish(detail))
    }

    fn note_tests(&mut self, checks: &mut [Check], outcome: Outcome) {
        let report = outcome.tests;
        // Which test an error came from is not known, so any hidden one that failed may be its source.
        let is_hidden = checks.iter().any(|check| check.hidden && !check.passes());
        self.note_ending(&outcome.ending, None, is_hidden);
        if !is_hidden && !checks.iter().all(Check::passes) {
            self.note_input(&outcome.ending, outcome.has_outrun_input);
        }
        let is_students =
            |failure: &&Failure| failure.location.as_ref().is_some_and(|at| !self.is_teachers(at.file.name()));
        let raised = report.tests.iter().filter_map(|result| result.failure.as_ref()).find(is_students);
        if let Some(failure) = report.swallowed.first().or(raised) {
            self.note(Status::Error, &failure.diagnostic, None, is_hidden);
        }
        self.main_guard = report.skipped_main_guard.map(skipped_main_guard);
        self.warnings = outcome.warnings;

        // The last grid may be one that a hidden test made.
        let first = |is_it: fn(&Check) -> bool| checks.iter().position(is_it);
        let shown = first(|check| check.hidden).or_else(|| first(|check| !check.passes())).unwrap_or(0);
        checks[shown].pictures = outcome.scene.map(Pictures::alone);
    }

    /// The comparison is the last of the `checks`.
    fn note_comparison(&mut self, checks: &[Check], outcome: Outcome) {
        let [earlier @ .., check] = checks else { return };
        self.note_ending(&outcome.ending, (!earlier.is_empty()).then_some(&check.name), check.hidden);
        if !check.hidden && !check.passes() && earlier.iter().all(Check::passes) {
            self.note_input(&outcome.ending, outcome.has_outrun_input);
        }
        if self.warnings.is_empty() && !check.hidden {
            self.warnings = outcome.warnings;
        }
    }

    /// Where the solution reads until its input ends, that is no mistake.
    fn note_input(&mut self, ending: &Ending, has_outrun_input: bool) {
        if has_outrun_input && !self.assignment.comparisons.iter().any(|comparison| comparison.outruns_input) {
            self.after_input = Some(status_of(ending).map_or(Status::Failed, |(status, _)| status));
        }
    }

    fn note_ending(&mut self, ending: &Ending, check: Option<&String>, is_hidden: bool) {
        if let Some((status, diagnostic)) = status_of(ending) {
            self.note(status, diagnostic, check, is_hidden && status != Status::Unreadable);
        }
    }

    fn note(&mut self, status: Status, diagnostic: &Diagnostic, check: Option<&String>, is_hidden: bool) {
        let mut diagnostic = self.for_student(diagnostic);
        if is_end_of_input(&diagnostic) && diagnostic.help.is_some() {
            diagnostic.help = Some("The program asked for more answers than this assignment gives it.".into());
        }
        self.problems.push(Problem { status, diagnostic, check: check.cloned(), is_hidden });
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

    fn finish(self, detail: Detail) -> Marked {
        let words = |reader| {
            let (status, cause, place) = self.conclusion(reader);
            let message = match place {
                Some(place) if status == Status::Passed => one_line(&format!("{cause} at {place}")),
                Some(place) => one_line(&format!("{place}: {cause}")),
                None => one_line(&cause),
            };
            let diagnostics = if detail >= Detail::OfFailures { self.diagnostics(reader) } else { String::new() };
            (status, one_line(&cause), Words { message, diagnostics })
        };
        let has_secrets = self.checks.iter().any(|check| check.hidden && !check.passes());
        let words_for_student = has_secrets.then(|| Box::new(words(Reader::Student).2));
        let (status, cause, words) = words(Reader::Teacher);
        Marked { marks: Marks { status, cause, checks: self.checks }, words, words_for_student }
    }

    /// The first of the gravest kind.
    fn problem(&self, reader: Reader) -> Option<&Problem> {
        let open = self.problems.iter().filter(|problem| reader == Reader::Teacher || !problem.is_hidden);
        open.rev().max_by_key(|problem| problem.status)
    }

    /// The status, what happened, and where.
    fn conclusion(&self, reader: Reader) -> (Status, String, Option<&Location>) {
        let mut failed = self.checks.iter().filter(|check| !check.passes());
        let failed = failed.clone().find(|check| reader == Reader::Teacher || !check.hidden).or_else(|| failed.next());
        let problem = self.problem(reader);
        let place = problem.and_then(|problem| problem.diagnostic.location());
        let (status, effect) = match (problem, failed) {
            (Some(Problem { status, diagnostic, check, .. }), Some(_)) => {
                let check = check.as_ref().map(|check| format!(" (on {check})")).unwrap_or_default();
                (*status, cause(*status, diagnostic) + &check)
            }
            (Some(problem), None) => {
                let words = format!("passed every check, but stopped with {}", problem.diagnostic.title);
                return (Status::Passed, words, place);
            }
            (None, Some(check)) => (Status::Failed, self.wrong_answer(check, reader)),
            (None, None) => return (Status::Passed, "passed every check".into(), None),
        };
        match self.known_cause(status, failed) {
            Some(known) => {
                let help = known.help.as_ref().map(|help| format!(" {help}")).unwrap_or_default();
                (status, format!("{}.{help} Then: {effect}", known.message.trim_end_matches('.')), known.location())
            }
            None if self.after_input == Some(status) && matches!(status, Status::Failed | Status::Limit) => {
                (status, format!("The input ran out, and the program went on. Then: {effect}"), place)
            }
            None => (status, effect, place),
        }
    }

    /// A mistake that we have seen in the student's code, which says more than what came of it.
    fn known_cause(&self, status: Status, failed: Option<&Check>) -> Option<&Diagnostic> {
        let is_in_their_code = |warning: &&Diagnostic| {
            warning.severity == Severity::Warning
                && warning.location().is_some_and(|at| !self.is_teachers(at.file.name()))
        };
        let guard =
            self.main_guard.as_ref().filter(|_| status == Status::Failed && failed.is_some_and(|it| self.is_test(it)));
        guard.or_else(|| self.warnings.iter().find(is_in_their_code)).filter(|_| status.has_mark())
    }

    fn is_test(&self, check: &Check) -> bool {
        self.assignment.tests.iter().flat_map(TestPlan::names).any(|name| name == check.name)
    }

    fn wrong_answer(&self, check: &Check, reader: Reader) -> String {
        let is_the_only = self.assignment.comparisons.len() == 1 && self.assignment.rules.is_empty();
        match &check.message {
            _ if check.hidden && reader == Reader::Student => format!("{}: {HIDDEN}", check.name),
            message if is_the_only && !self.is_test(check) => message.clone(),
            message => format!("{}: {message}", check.name),
        }
    }

    /// Those that point into the student's code.
    fn diagnostics(&self, reader: Reader) -> String {
        let problem = self.problem(reader).map(|problem| &problem.diagnostic);
        let all = problem.into_iter().chain(&self.main_guard).chain(self.warnings.iter().take(MAX_WARNINGS));
        all.map(|it| self.for_student(it)).filter(|it| it.location().is_some()).map(|it| it.render(true)).collect()
    }
}

fn status_of(ending: &Ending) -> Option<(Status, &Diagnostic)> {
    let status = match ending {
        Ending::Finished => return None,
        Ending::Exception(_) => Status::Error,
        Ending::Limit(_) => Status::Limit,
        Ending::Unsupported(_) => Status::Unsupported,
        Ending::BadInput(_) => Status::Unreadable,
    };
    Some((status, ending.diagnostic()?))
}

/// The check, still without its name, for a run that did not finish.
fn stop(ending: &Ending) -> Option<Check> {
    status_of(ending).map(|(status, diagnostic)| Check::new("", Verdict::Error, cause(status, diagnostic)))
}

/// What happened, without where. Only an exception needs its title, since the status says the rest.
fn cause(status: Status, diagnostic: &Diagnostic) -> String {
    match status {
        Status::Error if is_end_of_input(diagnostic) => {
            "EOFError: the input ran out, since the program calls `input()` more often than there are lines".into()
        }
        Status::Error => one_line(&Diagnostic::error(&diagnostic.title, &diagnostic.message).summary()),
        // An endless loop often meets the memory or the output limit first, which alone would mislead.
        Status::Limit if let Some(label) = diagnostic.labels.first().filter(|label| !label.text.is_empty()) => {
            format!("{}, and {}", diagnostic.message.trim_end_matches('.'), label.text)
        }
        _ => one_line(&diagnostic.message),
    }
}
