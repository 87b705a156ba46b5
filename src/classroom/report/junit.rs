//! Reports as JUnit XML, for continuous integration.

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::style::plain;
use crate::classroom::check::{Check, Verdict};
use crate::classroom::grading::Class;
use crate::classroom::validation::{NoteKind, Validation};

pub(crate) fn checks(name: &str, checks: &[Check]) -> Vec<u8> {
    written(name, [suite(name, checks)])
}

/// What stopped the run is a test of its own, so that the report cannot look like a pass.
pub(crate) fn validation(validation: &Validation) -> Vec<u8> {
    const NAME: &str = "validate";
    let mut suite = suite(NAME, &validation.checks);
    let no_test = validation.notes.iter().find(|note| note.kind == NoteKind::NoTest).map(|note| &note.diagnostic);
    if let Some(stop) = validation.ending.diagnostic().or(no_test) {
        let check = Check::new(NAME, Verdict::Error, stop.summary());
        suite.add_test_case(case(NAME, &check));
    }
    let notes: String = validation.notes.iter().map(|note| note.diagnostic.render(false)).collect();
    if !notes.is_empty() {
        suite.set_system_err(xml_text(&notes));
    }
    written(NAME, [suite])
}

/// A suite for each student.
pub(crate) fn class(class: &Class) -> Vec<u8> {
    let suites = class.students().map(|(student, marks)| {
        let mut suite = suite(&student.who.name, &marks.checks);
        let (score, message) = (marks.score().to_string(), xml_text(&student.words.message));
        suite.add_properties([("status", marks.status.name()), ("score", &score), ("message", &message)]);
        if !student.note.is_empty() {
            suite.add_property(("note", &*xml_text(&student.note)));
        }
        suite.properties.shrink_to_fit();
        suite
    });
    written(&class.assignment, suites)
}

fn suite(name: &str, checks: &[Check]) -> TestSuite {
    let mut suite = TestSuite::new(xml_text(name));
    suite.test_cases.reserve_exact(checks.len());
    suite.add_test_cases(checks.iter().map(|check| case(name, check)));
    suite
}

fn case(suite: &str, check: &Check) -> TestCase {
    // A skip does not pass a level, so it must not look harmless here.
    let mut status = match check.verdict {
        _ if check.passes() => TestCaseStatus::success(),
        Verdict::Error => TestCaseStatus::non_success(NonSuccessKind::Error),
        _ => TestCaseStatus::non_success(NonSuccessKind::Failure),
    };
    status.set_type(check.verdict.name()).set_message(xml_text(&check.message));
    if !check.detail.is_empty() {
        status.set_description(xml_text(&plain(&check.detail)));
    }
    let mut case = TestCase::new(xml_text(&check.name), status);
    case.set_classname(xml_text(suite));
    case
}

/// XML cannot hold these two characters. `quick_junit` takes care of the rest.
fn xml_text(text: &str) -> String {
    text.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

fn written(name: &str, suites: impl IntoIterator<Item = TestSuite>) -> Vec<u8> {
    let (mut report, mut bytes) = (Report::new(xml_text(name)), Vec::new());
    report.add_test_suites(suites).serialize(&mut bytes).expect("XML can be written to memory");
    bytes
}
