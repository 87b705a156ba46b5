//! Recognises the platform that packed a folder, from all of its names together.

mod claim;
mod google;
mod gradescope;
mod patterns;
mod teams;

use std::collections::{BTreeMap, BTreeSet};

pub(super) use claim::Claim;
pub(super) use gradescope::METADATA_FILE;
pub(super) use teams::SUBMITTED_FOLDER;

use super::clues::{is_personal, is_starter_name, unimported};
use super::copies::original;
use super::layout::Layout;
use super::place::Place;
use crate::classroom::layout::is_python;
use crate::project::Project;

/// Those with the most telling names come first.
const PLATFORMS: [Layout; 9] = {
    use Layout::*;
    [Gradescope, Moodle, Blackboard, Brightspace, Schoology, Teams, Github, Canvas, Google]
};
/// So many students speak for a class of any size.
const SAMPLE: usize = 32;

/// What reading a download depends on, besides its files.
#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub assignment: &'a str,
    /// The starter's Python files.
    pub starter: &'a Project,
    /// The teacher's choice.
    pub layout: Option<Layout>,
}

/// The platform, and whose each item is that follows its pattern.
pub(super) fn recognise(place: &Place, context: Context) -> Option<(Layout, Vec<Claim>)> {
    let is_chosen = |layout| context.layout == Some(layout);
    let is_open = matches!(context.layout, None | Some(Layout::Sections));
    PLATFORMS.into_iter().filter(|&layout| is_open || is_chosen(layout)).find_map(|layout| {
        let each = |pattern: fn(&str) -> Option<Claim>| claim::each(place, pattern);
        let claims = match layout {
            Layout::Canvas => each(patterns::canvas),
            Layout::Moodle => each(patterns::moodle),
            Layout::Brightspace => each(patterns::brightspace),
            Layout::Blackboard => patterns::blackboard(place),
            Layout::Schoology => patterns::schoology(place, is_chosen(layout)),
            Layout::Github => patterns::github(place, is_chosen(layout)),
            Layout::Teams => teams::claims(place, context.assignment, is_chosen(layout)),
            Layout::Google => google::claims(place, context.starter),
            Layout::Gradescope => gradescope::claims(place, is_chosen(layout)),
            Layout::Plain | Layout::Sections => Vec::new(),
        };
        // People name their own files much as these two do.
        let is_certain = is_chosen(layout) || !matches!(layout, Layout::Canvas | Layout::Google);
        (!claims.is_empty() && (is_certain || is_plausible(&claims, place, context.starter)))
            .then_some((layout, claims))
    })
}

/// A reading that leaves most students with several independent programs, or with one id, is the wrong reading.
fn is_plausible(claims: &[Claim], place: &Place, starter: &Project) -> bool {
    let mut students: BTreeMap<_, Vec<&Claim>> = BTreeMap::new();
    claims.iter().for_each(|claim| students.entry((&claim.student, &claim.id)).or_default().push(claim));
    let ids: BTreeSet<&String> = students.keys().map(|(_, id)| *id).collect();
    let is_crowded = |own: &&Vec<&Claim>| {
        let programs = || own.iter().filter(|claim| is_python(&claim.label.name));
        let names: BTreeSet<String> = programs().map(|claim| original(&claim.label.name).name).collect();
        let files = programs().filter_map(|claim| place.read(&claim.path));
        names.len() > 1
            && unimported(names.iter().map(String::as_str).filter(|it| is_personal(it, starter)).collect(), files).len()
                > 1
    };
    let has_starter_name = claims.iter().any(|claim| is_starter_name(&claim.label.name, starter));
    let shares_ids = ids.iter().all(|id| !id.is_empty()) && ids.len() * 2 <= students.len();
    has_starter_name
        || (claims.len() * 2 >= place.submissions().count()
            && !shares_ids
            && students.values().take(SAMPLE).filter(is_crowded).count() * 2 <= students.len().min(SAMPLE))
}
