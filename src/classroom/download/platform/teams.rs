//! Microsoft Teams: `Submitted files/STUDENT/ASSIGNMENT/Version N/`, with every assignment of the year.

use std::collections::BTreeMap;

use super::claim::Claim;
use crate::classroom::download::entry::{Content, Label};
use crate::classroom::download::place::Place;
use crate::classroom::people::folded;
use crate::project::{Kind, join};

pub(in crate::classroom::download) const SUBMITTED_FOLDER: &str = "Submitted files";

pub(super) fn claims(place: &Place, assignment: &str, is_chosen: bool) -> Vec<Claim> {
    const SAMPLE: usize = 8;
    let students = || place.items.iter().filter(|(_, kind)| *kind == Kind::Folder).map(|(name, _)| name);
    let has_versions = |student: &&String| {
        place.folders(student).any(|work| place.folders(&join(student, &work)).any(|it| is_version(&it)))
    };
    let is_named = place.name.eq_ignore_ascii_case(SUBMITTED_FOLDER);
    let sample = || students().take(SAMPLE);
    // `Period 1/STUDENT/Version 1` has versions as deep, but its folders share no name.
    let shares_titles = || {
        let mut titles: Vec<String> = sample().flat_map(|student| place.folders(student)).collect();
        titles.sort_unstable();
        titles.windows(2).any(|pair| pair[0] == pair[1])
    };
    if !(is_named || is_chosen || (sample().filter(has_versions).count() * 2 > sample().count() && shares_titles())) {
        return Vec::new();
    }

    let mut programs: BTreeMap<String, usize> = BTreeMap::new();
    for student in students() {
        for title in place.folders(student).filter(|it| !is_version(it)) {
            *programs.entry(title.clone()).or_default() += usize::from(place.holds_python(&join(student, &title)));
        }
    }
    let (wanted, note) = choose(&programs, assignment);
    let mut claims = Vec::new();
    for student in students() {
        let claim = |path: &str, label| Claim { note: note.clone(), ..Claim::new(path, student, "", label) };
        let items = place.files.list(student);
        if items.is_empty() {
            claims.push(claim(student, Label::default()));
        }
        for (name, kind) in items {
            let is_other = kind == Kind::Folder && !is_version(&name) && wanted.is_some_and(|wanted| *wanted != name);
            let label = if is_other { Label::of(Content::OtherAssignment) } else { Label::named(&name) };
            claims.push(Claim { kind, ..claim(&join(student, &name), label) });
        }
    }
    claims
}

fn is_version(folder: &str) -> bool {
    folder.starts_with("Version ")
}

/// The folder that is named like the assignment, else the one in which most students have a program.
fn choose<'a>(programs: &'a BTreeMap<String, usize>, assignment: &str) -> (Option<&'a String>, Option<String>) {
    if let Some(named) = programs.keys().find(|title| folded(title) == folded(assignment)) {
        return (Some(named), None);
    }
    let mut ranking: Vec<_> = programs.iter().filter(|(_, count)| **count > 0).collect();
    ranking.sort_by_key(|(_, count)| **count);
    let advice = "to choose, give your assignment's folder the name that it has in Teams";
    match ranking[..] {
        [] => (None, None),
        [(only, _)] => (Some(only), None),
        [.., (_, next), (title, most)] if most > next => {
            (Some(title), Some(format!("the assignment is taken to be `{title}`: {advice}")))
        }
        _ => (None, Some(format!("the download holds several assignments: {advice}"))),
    }
}
