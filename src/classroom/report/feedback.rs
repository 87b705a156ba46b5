//! One student's results as a page to give to them. It holds nobody else's name or work, and nothing that is hidden.

use std::collections::{HashMap, HashSet};

use askama::Template;

use super::figure::Figure;
use crate::classroom::check::Check;
use crate::classroom::grading::{Graded, Marks, Student};
use crate::project::is_windows_device;

/// File systems allow 255 bytes.
const MAX_NAME_BYTES: usize = 150;

#[derive(Template)]
#[template(path = "feedback.html")]
struct Page<'a> {
    assignment: &'a str,
    student: &'a Student,
    marks: &'a Marks,
    checks: Vec<(Check, Vec<Figure>)>,
    replay: Option<&'a str>,
}

pub(crate) fn page(assignment: &str, Graded { student, marks, replay }: &Graded) -> String {
    let checks = marks.checks_for_student().filter(|_| marks.status.has_mark()).map(|check| {
        let figures = Figure::of_check(&check);
        (check, figures)
    });
    Page { assignment, student, marks, checks: checks.collect(), replay: replay.as_deref() }.to_string()
}

/// Names for the pages that every system takes, and that differ even where letter case does not count.
#[derive(Default)]
pub(crate) struct PageNames {
    taken: HashSet<String>,
    repeats: HashMap<String, usize>,
}

impl PageNames {
    pub fn next(&mut self, student: &Student) -> String {
        let name = student.who.name.replace(['/', '\\', ':', '*', '?', '"', '<', '>', '|'], "_");
        let name = name[..name.floor_char_boundary(MAX_NAME_BYTES)].trim_matches(['.', ' ']);
        let base = if name.is_empty() || is_windows_device(name) { format!("_{name}") } else { name.to_owned() };
        let mut name = base.clone();
        while !self.taken.insert(name.to_lowercase()) {
            name = format!("{base} {}", self.repeats.entry(base.clone()).and_modify(|count| *count += 1).or_insert(2));
        }
        name + ".html"
    }
}
