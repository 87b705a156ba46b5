//! Google Classroom, where a file's name may be joined to the student's on either side: `main - Ada Ash.py`.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use super::claim::Claim;
use crate::classroom::download::clues::{is_only_work, is_section, is_starter_name, mentions_work};
use crate::classroom::download::copies::without_number;
use crate::classroom::download::entry::Label;
use crate::classroom::download::place::{Item, Place, title};
use crate::project::{Kind, Project, has_extension};

const JOINT: &str = " - ";

pub(super) fn claims(place: &Place, starter: &Project) -> Vec<Claim> {
    let files = place.items.iter().filter(|(_, kind)| *kind == Kind::File);
    let joined: Vec<_> = files.filter_map(|item| Some((&item.0, readings(without_number(title(item)))?))).collect();
    let mut counts: HashMap<&str, usize> = HashMap::new();
    joined.iter().flat_map(|(_, readings)| readings).for_each(|(side, _)| *counts.entry(side).or_default() += 1);

    let is_file = |side: &str| is_only_work(side) || is_starter_name(&format!("{side}.py"), starter);
    // A class shares the names of its files, and not those of its students.
    let likeness = |&(side, _): &(&str, &str)| {
        (!is_file(side), !side.contains('.'), !mentions_work(side), side.contains(' '), Reverse(counts[side]))
    };
    let claim = |(item, readings): &(&String, [(&str, &str); 2])| {
        let is_clear = likeness(&readings[0]) != likeness(&readings[1]);
        let (student, file) = readings.iter().copied().max_by_key(likeness).filter(|_| is_clear)?;
        let ending = item.split_once(&format!("{}{JOINT}", readings[0].0))?.1.strip_prefix(readings[0].1)?;
        let file = if has_extension(file, "py") { &file[..file.len() - ".py".len()] } else { file };
        let claim = Claim::new(item, student, "", Label::named(&format!("{file}{ending}")));
        (!is_file(student) && !is_section(student)).then_some(Claim { kind: Kind::File, ..claim })
    };
    let claims: Vec<Claim> = joined.iter().filter_map(claim).collect();
    if claims.is_empty() { joined_by_hand(place, starter) } else { claims }
}

/// `ash_main.py` is a plain name, unless some student also has a helper that is named so, such as `ash_custom.py`.
fn joined_by_hand(place: &Place, starter: &Project) -> Vec<Claim> {
    let is_joint = |character| "_- ".contains(character);
    let claim = |item @ (path, kind): &Item| {
        let title = Some(title(item)).filter(|_| *kind == Kind::File && has_extension(path, "py"))?;
        let (file, student) = title.split_once(is_joint)?;
        let named =
            |(student, file)| Some((student, format!("{file}.py"))).filter(|(_, it)| is_starter_name(it, starter));
        let (student, file) = title.rsplit_once(is_joint).and_then(named).or_else(|| named((student, file)))?;
        let is_personal =
            student.contains(char::is_alphabetic) && !is_only_work(student) && student == without_number(student);
        is_personal.then(|| Claim { kind: Kind::File, ..Claim::new(path, student, "", Label::named(&file)) })
    };
    let claims: Vec<Claim> = place.items.iter().filter_map(claim).collect();
    let mut students = HashSet::new();
    if claims.iter().all(|claim| students.insert(&claim.student)) { Vec::new() } else { claims }
}

/// The student and the file, if the student comes first and if last.
fn readings(title: &str) -> Option<[(&str, &str); 2]> {
    let (file, student) = title.rsplit_once(JOINT)?;
    Some([title.split_once(JOINT)?, (student, file)])
}
