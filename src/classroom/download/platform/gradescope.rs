//! Gradescope's export: `submission_N/`, with the students' names in a file beside those folders.

use std::collections::HashMap;

use yaml_rust2::parser::{Event, Parser};

use super::claim::{Claim, each_folder};
use crate::classroom::download::entry::Label;
use crate::classroom::download::place::Place;
use crate::classroom::people::is_number;

pub(in crate::classroom::download) const METADATA_FILE: &str = "submission_metadata.yml";

#[derive(Default)]
struct Submitter {
    name: String,
    id: String,
}

/// Each member of a group gets the group's work.
pub(super) fn claims(place: &Place, is_chosen: bool) -> Vec<Claim> {
    if !is_chosen && !place.items.iter().any(|(name, _)| name == METADATA_FILE) {
        return Vec::new();
    }
    let metadata = place.read(METADATA_FILE);
    let (submitters, fault) = metadata.and_then(|file| Some(submitters(&file.text().ok()?))).unwrap_or_default();
    let lack = fault.map_or("does not say whose this is".into(), |line| format!("cannot be read from line {line} on"));
    let folders = each_folder(place, |item| {
        let number = item.strip_prefix("submission_").filter(|number| is_number(number))?;
        Some(Claim::new(item, item, "", Label { attempt: number.parse().ok()?, ..Label::default() }))
    });
    let named = |claim: Claim| match submitters.get(&claim.path) {
        Some(group) => group.iter().map(|it| Claim::new(&claim.path, &it.name, &it.id, claim.label.clone())).collect(),
        None => vec![Claim { note: Some(format!("{METADATA_FILE} {lack}")), ..claim }],
    };
    folders.into_iter().flat_map(named).collect()
}

/// Reads `FOLDER: {:submitters: [{:name, :sid}]}` as a stream, since the file also holds every result of every attempt.
/// It also gives the line of any fault that stopped it.
fn submitters(text: &str) -> (HashMap<String, Vec<Submitter>>, Option<usize>) {
    let (mut parser, mut found) = (Parser::new_from_str(text), HashMap::<_, Vec<Submitter>>::new());
    // For each open mapping, the key whose value comes next. A sequence is `None`.
    let mut open: Vec<Option<Option<String>>> = Vec::new();
    let mut fault = None;
    while let Ok((event, _)) = parser.next_token().inspect_err(|error| fault = Some(error.marker().line())) {
        let group = match &open[..] {
            [Some(Some(folder)), Some(Some(key)), None, ..] if key == ":submitters" && open.len() <= 4 => {
                Some(found.entry(folder.clone()).or_default())
            }
            _ => None,
        };
        match (event, open.last_mut()) {
            (Event::StreamEnd, _) => break,
            (Event::MappingStart(..), _) => {
                group.into_iter().for_each(|group| group.push(Submitter::default()));
                open.push(Some(None));
            }
            (Event::SequenceStart(..), _) => open.push(None),
            (Event::MappingEnd | Event::SequenceEnd, _) => {
                open.pop();
                open.last_mut().into_iter().flatten().for_each(|key| *key = None);
            }
            (Event::Scalar(text, ..), Some(Some(key @ None))) => *key = Some(text),
            (Event::Scalar(text, ..), Some(Some(key))) => {
                match (key.take().as_deref(), group.and_then(|group| group.last_mut())) {
                    (Some(":name"), Some(submitter)) => submitter.name = text,
                    (Some(":sid"), Some(submitter)) if !matches!(&*text, "~" | "null") => submitter.id = text,
                    _ => {}
                }
            }
            (Event::Alias(_), Some(Some(key))) => *key = None,
            _ => {}
        }
    }
    found.retain(|_, group| !group.is_empty() && group.iter().all(|submitter| !submitter.name.is_empty()));
    (found, fault)
}
