//! Files and folders that no platform has renamed. Each is a student's, who is named after it.

use std::collections::BTreeMap;

use super::clues::{
    is_document, is_helper_name, is_main_name, is_only_work, is_personal, is_plain_text, is_starter_name,
    looks_like_link, looks_like_python,
};
use super::copies::without_number;
use super::entry::{Content, Entry, Identity, Label};
use super::place::{Item, Place, is_submission, title};
use crate::project::{Kind, Project, ReadError};

/// More files than this with one name and a number are a class's, numbered on a clash.
const MAX_OWN_COPIES: usize = 3;

/// The students, and the items that are nobody's.
pub(super) fn students<'a>(place: &'a Place, starter: &Project) -> (Vec<Entry>, Vec<&'a Item>) {
    let is_work = |item @ (name, _): &&Item| {
        let is_program = || match place.files.read(name) {
            Ok(file) => looks_like_python(&file),
            Err(error) => matches!(error, ReadError::Denied),
        };
        (is_submission(item) && !is_document(name))
            || (is_plain_text(name) && is_personal(name, starter) && is_program())
    };
    let (mut works, others): (Vec<&Item>, Vec<&Item>) = place.items.iter().partition(is_work);
    let is_nameless = |item: &Item| item.1 == Kind::File && is_only_work(without_number(title(item)));
    let mut strays = Vec::new();
    if works.iter().any(|(name, _)| is_main_name(name)) {
        strays.extend(works.extract_if(.., |item| is_helper_name(&item.0, starter)));
    }

    let mut copies: BTreeMap<(&str, &str), Vec<&Item>> = BTreeMap::new();
    for &item in &works {
        copies.entry((without_number(title(item)), &item.0[title(item).len()..])).or_default().push(item);
    }
    let (mut entries, names) = (Vec::new(), copies.len());
    for ((name, _), items) in copies {
        let is_one_student = (2..=MAX_OWN_COPIES).contains(&items.len())
            && names > 1
            && items.iter().any(|item| title(item) == name)
            && is_personal(&items[0].0, starter);
        if is_one_student {
            entries.push(entry(place, name, &items));
            continue;
        }
        for item in items {
            let note = is_nameless(item).then(|| "the file's name does not say whose it is".to_owned());
            entries.push(Entry { notes: note.into_iter().collect(), ..entry(place, title(item), &[item]) });
        }
    }

    let mut by_name: BTreeMap<String, usize> = entries.iter().map(|it| it.who.name.clone()).zip(0..).collect();
    let (documents, rest): (Vec<&Item>, Vec<&Item>) = others.into_iter().partition(|item| is_submission(item));
    for item in documents.into_iter().chain(rest) {
        match by_name.get(title(item)) {
            Some(&index) => entries[index].parts.push(place.part(&item.0, item.1, Label::named(&item.0))),
            None if is_submission(item) => {
                by_name.insert(title(item).to_owned(), entries.len());
                entries.push(entry(place, title(item), &[item]));
            }
            None if is_personal(&item.0, starter) && place.read(&item.0).is_some_and(|it| looks_like_link(&it)) => {
                let parts = vec![place.part(&item.0, item.1, Label::of(Content::Link))];
                entries.push(Entry { parts, ..entry(place, title(item), &[]) });
            }
            None => strays.push(item),
        }
    }
    // With one `main.py` and nobody else, there is no doubt whose the helpers are.
    if let [only] = &mut entries[..]
        && is_starter_name(&only.parts[0].path, starter)
    {
        only.parts.extend(strays.drain(..).map(|(name, kind)| place.part(name, *kind, Label::named(name))));
    }
    (entries, strays)
}

/// A folder that has copies keeps its name, by which the newest is known.
fn entry(place: &Place, name: &str, items: &[&Item]) -> Entry {
    let part = |(path, kind): &&Item| {
        place.part(
            path,
            *kind,
            if *kind == Kind::Folder && items.len() == 1 { Label::default() } else { Label::named(path) },
        )
    };
    let who = Identity { name: name.to_owned(), ..Identity::default() };
    Entry { who, parts: items.iter().map(part).collect(), ..Entry::default() }
}
