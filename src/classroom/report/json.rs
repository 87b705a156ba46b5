//! Reports as JSON, for scripts.

use serde::Serialize;

use super::style::plain;
use crate::classroom::check::Check;
use crate::classroom::grading::Class;
use crate::classroom::points::Points;
use crate::classroom::validation::Validation;
use crate::source::Diagnostic;

#[derive(Serialize)]
struct Test<'a> {
    name: &'a str,
    result: &'static str,
    message: &'a str,
    #[serde(skip_serializing_if = "String::is_empty")]
    detail: String,
}

#[derive(Serialize)]
struct Tests<'a> {
    passed: bool,
    tests: Vec<Test<'a>>,
}

#[derive(Serialize)]
struct ValidationReport<'a> {
    #[serde(flatten)]
    tests: Tests<'a>,
    stopped: Option<String>,
    notes: Vec<String>,
    output: &'a str,
}

#[derive(Serialize)]
struct ClassReport<'a> {
    assignment: &'a str,
    students: Vec<Student<'a>>,
    commonest_failures: Vec<Failure<'a>>,
}

#[derive(Serialize)]
struct Student<'a> {
    student: &'a str,
    status: &'static str,
    score: Points,
    max_score: Points,
    message: &'a str,
    #[serde(serialize_with = "scored")]
    checks: &'a [Check],
}

#[derive(Serialize)]
struct ScoredTest<'a> {
    #[serde(flatten)]
    test: Test<'a>,
    passed: bool,
    score: Points,
    max_score: Points,
}

#[derive(Serialize)]
struct Failure<'a> {
    message: &'a str,
    students: usize,
}

pub(crate) fn checks(checks: &[Check]) -> Vec<u8> {
    written(&Tests { passed: checks.iter().all(Check::passes), tests: checks.iter().map(test).collect() })
}

pub(crate) fn validation(validation: &Validation) -> Vec<u8> {
    let in_full = validation.checks.iter().zip(&validation.messages);
    let tests = in_full.map(|(check, message)| Test { message, detail: String::new(), ..test(check) });
    written(&ValidationReport {
        tests: Tests { passed: validation.passes(), tests: tests.collect() },
        stopped: validation.ending.diagnostic().map(Diagnostic::summary),
        notes: validation.notes.iter().map(Diagnostic::summary).collect(),
        output: &validation.printed,
    })
}

pub(crate) fn class(class: &Class) -> Vec<u8> {
    let students = class.students().map(|(student, marks)| Student {
        student: &student.name,
        status: marks.status.name(),
        score: marks.score(),
        max_score: marks.max_score(),
        message: &student.message,
        checks: &marks.checks,
    });
    let failures = class.commonest_failures().into_iter().map(|(message, students)| Failure { message, students });
    written(&ClassReport {
        assignment: &class.assignment,
        students: students.collect(),
        commonest_failures: failures.collect(),
    })
}

fn test(check: &Check) -> Test<'_> {
    Test { name: &check.name, result: check.verdict.name(), message: &check.message, detail: plain(&check.detail) }
}

fn scored<S: serde::Serializer>(checks: &[Check], out: S) -> Result<S::Ok, S::Error> {
    out.collect_seq(checks.iter().map(|check| ScoredTest {
        test: test(check),
        passed: check.passes(),
        score: check.score(),
        max_score: check.points,
    }))
}

pub(super) fn written(report: &impl Serialize) -> Vec<u8> {
    let mut bytes = serde_json::to_vec_pretty(report).expect("a report has only text for keys");
    bytes.push(b'\n');
    bytes
}
