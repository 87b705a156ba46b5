//! Reports as JSON, for scripts.

use serde::Serialize;

use super::style::plain;
use crate::classroom::check::Check;
use crate::classroom::grading::Class;
use crate::classroom::points::Points;
use crate::classroom::validation::{Note, NoteKind, Validation};
use crate::interpreter::Limit;
use crate::run::Ending;
use crate::source::{Diagnostic, Location};

#[derive(Serialize)]
struct Test<'a> {
    name: &'a str,
    result: &'static str,
    message: &'a str,
    summary: &'a str,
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
    stopped: Option<Remark<'a>>,
    notes: Vec<Remark<'a>>,
    output: &'a str,
}

/// What stopped a validation, or a note on it.
#[derive(Serialize)]
struct Remark<'a> {
    kind: &'static str,
    /// Which exception or limit.
    name: Option<&'a str>,
    message: &'a str,
    file: Option<&'a str>,
    line: Option<usize>,
    help: Option<&'a str>,
}

#[derive(Serialize)]
struct ClassReport<'a> {
    assignment: &'a str,
    layouts: Vec<String>,
    notes: &'a [String],
    students: Vec<Student<'a>>,
    commonest_failures: Vec<CommonFailure<'a>>,
}

#[derive(Serialize)]
struct Student<'a> {
    student: &'a str,
    status: &'static str,
    score: Points,
    max_score: Points,
    message: &'a str,
    id: &'a str,
    section: &'a str,
    late: bool,
    note: &'a str,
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
struct CommonFailure<'a> {
    message: &'a str,
    students: usize,
}

pub(crate) fn checks(checks: &[Check]) -> Vec<u8> {
    written(&Tests { passed: checks.iter().all(Check::passes), tests: checks.iter().map(test).collect() })
}

pub(crate) fn validation(validation: &Validation) -> Vec<u8> {
    written(&ValidationReport {
        tests: Tests { passed: validation.passes(), tests: validation.checks.iter().map(test).collect() },
        stopped: stop(&validation.ending),
        notes: validation.notes.iter().map(note).collect(),
        output: &validation.printed,
    })
}

pub(crate) fn class(class: &Class) -> Vec<u8> {
    let students = class.students().map(|(student, marks)| Student {
        student: &student.who.name,
        status: marks.status.name(),
        score: marks.score(),
        max_score: marks.max_score(),
        message: &student.words.message,
        id: &student.who.id,
        section: &student.who.section,
        late: student.is_late,
        note: &student.note,
        checks: &marks.checks,
    });
    let failures =
        class.commonest_failures().into_iter().map(|(message, students)| CommonFailure { message, students });
    written(&ClassReport {
        assignment: &class.assignment,
        layouts: class.layouts.iter().map(|layout| layout.name()).collect(),
        notes: &class.notes,
        students: students.collect(),
        commonest_failures: failures.collect(),
    })
}

fn test(check: &Check) -> Test<'_> {
    Test {
        name: &check.name,
        result: check.verdict.name(),
        message: check.in_full.as_ref().unwrap_or(&check.message),
        summary: &check.message,
        detail: plain(&check.detail),
    }
}

fn stop(ending: &Ending) -> Option<Remark<'_>> {
    let diagnostic = ending.diagnostic()?;
    let (kind, name) = match ending {
        Ending::Limit(failure) => ("limit", failure.limit.map(limit_name)),
        Ending::Unsupported(_) => ("unsupported", None),
        _ => ("exception", Some(&*diagnostic.title)),
    };
    Some(remark(kind, name, diagnostic))
}

fn limit_name(limit: Limit) -> &'static str {
    match limit {
        Limit::Steps => "steps",
        Limit::Time => "time",
        Limit::Memory => "memory",
        Limit::Output => "output",
    }
}

fn note(Note { kind, diagnostic }: &Note) -> Remark<'_> {
    match kind {
        NoteKind::Exception => remark("exception", Some(&diagnostic.title), diagnostic),
        NoteKind::MainGuard => remark("main-guard", None, diagnostic),
        NoteKind::AboutTests => remark("about-tests", None, diagnostic),
        NoteKind::NoTest => remark("no-test", None, diagnostic),
    }
}

fn remark<'a>(kind: &'static str, name: Option<&'a str>, diagnostic: &'a Diagnostic) -> Remark<'a> {
    let place = diagnostic.location();
    let (file, line) = (place.map(|place| place.file.name()), place.map(Location::line));
    Remark { kind, name, message: &diagnostic.message, file, line, help: diagnostic.help.as_deref() }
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
