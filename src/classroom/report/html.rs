//! A class as one web page that needs no network and runs no script.

use askama::Template;

use super::figure::Figure;
use crate::classroom::grading::{Class, Group, Student};
use crate::classroom::wording::listed;

/// Once the page's pictures have taken this much, the rarer results go without.
const MAX_PICTURE_BYTES: usize = 8 << 20;

#[derive(Template)]
#[template(path = "class.html")]
struct Page<'a> {
    class: &'a Class,
    /// The students who have a note.
    noted: Vec<&'a Student>,
    gallery: Vec<Figure>,
    groups: Vec<(Group<'a>, Vec<Figure>)>,
    lacks_pictures: bool,
}

pub(crate) fn class(class: &Class) -> String {
    let mut picture_bytes = 0;
    let mut affordable = |draw: &dyn Fn() -> Vec<Figure>| {
        let figures = if picture_bytes <= MAX_PICTURE_BYTES { draw() } else { Vec::new() };
        picture_bytes += figures.iter().map(|figure| figure.svg.len()).sum::<usize>();
        figures
    };
    let groups = class.groups();
    let mut by_name: Vec<&Group> = groups.iter().collect();
    by_name.sort_by_key(|group| group.students[0].number);
    let gallery = by_name.into_iter().flat_map(|group| affordable(&|| artwork(group).into_iter().collect())).collect();
    let groups = groups.into_iter().map(|group| {
        let pictured = || group.marks.checks.iter().filter(|check| check.pictures.is_some());
        let shown = pictured().find(|check| !check.passes()).or_else(|| pictured().next());
        let figures = affordable(&|| shown.map(Figure::of_check).unwrap_or_default());
        (group, figures)
    });
    let groups = groups.collect();
    let noted = class.students().map(|(student, _)| student).filter(|student| !student.note.is_empty()).collect();
    Page { class, noted, gallery, groups, lacks_pictures: class.lacks_evidence() || picture_bytes > MAX_PICTURE_BYTES }
        .to_string()
}

fn artwork(group: &Group) -> Option<Figure> {
    let check = group.marks.checks.iter().find(|check| check.is_artwork)?;
    Figure::artwork(check, listed(&group.students.iter().map(|student| &student.who.name).collect::<Vec<_>>()))
}
