//! The list of results that Python Lab shows for a run.

use std::rc::Rc;

use super::asserts::Hint;
use super::runner::{Event, Part};
use crate::interpreter::Limit;
use crate::interpreter::prelude::*;
use crate::interpreter::types::exception::ExceptionState;

#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub(crate) enum Verdict {
    Pass,
    Fail,
    Error,
    Skip,
    ExpectedFailure,
    UnexpectedSuccess,
}

impl Verdict {
    /// As `run_validation_tests` spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Pass => "PASS",
            Self::Fail => "FAIL",
            Self::Error => "ERROR",
            Self::Skip => "SKIP",
            Self::ExpectedFailure => "EXPECTED_FAILURE",
            Self::UnexpectedSuccess => "UNEXPECTED_SUCCESS",
        }
    }

    /// Whether it makes `unittest` say `FAILED`, which a skip does not.
    pub(super) fn spoils_run(self) -> bool {
        matches!(self, Self::Fail | Self::Error | Self::UnexpectedSuccess)
    }
}

pub(crate) struct Entry {
    pub name: String,
    pub verdict: Verdict,
    pub message: String,
    /// The words that the test's author gave to the assertion that failed.
    pub hint: Option<String>,
    /// The exception behind a `Fail` or an `Error`.
    pub exception: Option<Rc<Instance>>,
    /// The limit that stopped it, and where.
    pub limit: Option<(Limit, Origin)>,
    /// Whether it stands for a class or a file that could not be loaded, set up or torn down, and not for one test.
    pub is_fixture: bool,
}

/// One entry for each event, except that failed subtests count once, and only if their test has no other failure.
pub(super) fn from_events(events: &[Event]) -> Vec<Entry> {
    let mut entries = Vec::new();
    for of_one_test in events.chunk_by(|first, second| first.tests_started == second.tests_started) {
        let mut has_failed =
            of_one_test.iter().any(|event| event.verdict.spoils_run() && event.subject.part == Part::Test);
        for event in of_one_test {
            match &event.subject.part {
                Part::SubTest(_) if event.verdict.spoils_run() && has_failed => {}
                Part::SubTest(description) if event.verdict.spoils_run() => {
                    has_failed = true;
                    let name = event.subject.with_part(Part::Test).display_name();
                    entries.push(Entry {
                        name,
                        message: format!("{description} {}", event.message),
                        ..Entry::of(event)
                    });
                }
                _ => entries.push(Entry::of(event)),
            }
        }
    }
    entries
}

impl Entry {
    fn of(event: &Event) -> Self {
        Self {
            name: event.subject.display_name(),
            verdict: event.verdict,
            message: event.message.clone(),
            hint: hint(event),
            exception: event.exception.clone().filter(|_| event.verdict.spoils_run()),
            limit: event.limit.clone(),
            is_fixture: matches!(event.subject.part, Part::Fixture | Part::Import(_)),
        }
    }
}

fn hint(event: &Event) -> Option<String> {
    let state = event.exception.as_ref().filter(|_| event.verdict == Verdict::Fail)?.payload::<ExceptionState>()?;
    let hint = match state.origin(|origin| Some(origin.clue.clone())) {
        Some(Clue::Library(ref clue)) if let Some(Hint(words)) = clue.downcast_ref() => words.clone(),
        // After `fail` or an `assert` statement, the whole message is the author's.
        _ => event.message.clone(),
    };
    Some(hint).filter(|hint| !hint.is_empty())
}
