//! A class as text for a terminal: a row for each student, what went wrong, and a summary.

use std::fmt::Write;

use unicode_width::UnicodeWidthStr;

use super::style::{HEADING, of_status, styled};
use super::text::{explanation, paragraphs, section};
use crate::classroom::grading::{Class, Group, Status};
use crate::classroom::wording::listed;
use crate::english::counted;

/// A longer name pushes its own row out of line, and not everyone's.
const MAX_NAME_WIDTH: usize = 40;
const MAX_EXPLAINED_GROUPS: usize = 12;

pub(crate) fn class(class: &Class, colour: bool) -> String {
    let groups = class.groups();
    let failing = groups.iter().filter(|group| group.marks.status != Status::Passed);
    let mut explained = failing.filter_map(|group| explain(group, colour));
    let mut parts = vec![rows(class)];
    parts.extend(explained.by_ref().take(MAX_EXPLAINED_GROUPS));
    parts.extend(explained.next().map(|_| "Those are the commonest results. `--format html` shows more.".into()));
    parts.push(summary(class));
    paragraphs(parts)
}

/// The notes, the commonest failures, and how many students have each status.
pub(crate) fn summary(class: &Class) -> String {
    let count = |(status, count): (Status, usize)| format!("{count} {}", styled(of_status(status), status.name()));
    let statuses: Vec<String> = class.statuses().into_iter().map(count).collect();
    let mut parts = vec![notes(class)];
    let failures = class.commonest_failures();
    if let Some((_, most)) = failures.first().filter(|_| class.students().len() > 1) {
        let width = most.to_string().len();
        let lines: String = failures.iter().map(|(cause, count)| format!("{count:width$} × {cause}\n")).collect();
        parts.push(section("Commonest failures", &lines));
    }
    parts.push(format!("{}: {}", counted(class.students().len(), "student"), statuses.join(", ")));
    paragraphs(parts)
}

/// Who is late, and whose files need a look.
fn notes(class: &Class) -> String {
    let lines = class.students().filter_map(|(student, _)| {
        let facts = [if student.is_late { "late" } else { "" }, &student.note];
        let facts: Vec<&str> = facts.into_iter().filter(|fact| !fact.is_empty()).collect();
        (!facts.is_empty()).then(|| format!("{}: {}\n", student.who.name, facts.join("; ")))
    });
    let lines: String = lines.collect();
    if lines.is_empty() { lines } else { section("Notes", &lines) }
}

fn rows(class: &Class) -> String {
    let cells = class
        .students()
        .map(|(student, marks)| (student, marks.status, format!("{}/{}", marks.score(), marks.max_score())));
    let (mut names, mut statuses, mut scores) = ("Student".len(), "Status".len(), "Score".len());
    for (student, status, score) in cells.clone() {
        names = names.max(student.who.name.width().min(MAX_NAME_WIDTH));
        statuses = statuses.max(status.name().len());
        scores = scores.max(score.len());
    }
    let heading = format!("{:names$}  {:statuses$}  {:>scores$}  Message", "Student", "Status", "Score");
    cells.fold(styled(HEADING, &heading) + "\n", |mut table, (student, status, score)| {
        let padding = " ".repeat(names.saturating_sub(student.who.name.width()));
        let status = styled(of_status(status), &format!("{:statuses$}", status.name()));
        let _ = writeln!(table, "{}{padding}  {status}  {score:>scores$}  {}", student.who.name, student.words.message);
        table
    })
}

/// The first student's error, and the first failed check that has more to show than the row does.
fn explain(group: &Group, colour: bool) -> Option<String> {
    let error = &group.students.first()?.words.diagnostics;
    let mut failed = group.marks.checks.iter().filter(|check| !check.passes());
    let shown = failed.find(|check| check.pictures.is_some() || !check.detail.is_empty());
    let explanation = match shown {
        Some(check) if group.marks.status == Status::Failed => {
            format!("{}: {}", check.name, explanation(check, colour))
        }
        Some(check) => check.pictures.as_ref().map(|pictures| pictures.draw(colour)).unwrap_or_default(),
        None => String::new(),
    };
    let body = paragraphs(vec![error.clone(), explanation]);
    let names: Vec<&String> = group.students.iter().map(|student| &student.who.name).collect();
    let whose = if names.len() > 1 && !error.is_empty() { " (the code is the first one's)" } else { "" };
    (!body.is_empty()).then(|| section(&(listed(&names) + whose), &body))
}
