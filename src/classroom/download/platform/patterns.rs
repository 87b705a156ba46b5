//! The platforms that write the student into the name of each file or folder.

use std::collections::HashMap;

use super::claim::{Claim, each, each_folder};
use crate::classroom::download::clues::{is_only_work, is_section};
use crate::classroom::download::entry::{Content, Label};
use crate::classroom::download::place::Place;
use crate::classroom::people::{is_number, words};

/// `lastfirst[_LATE]_USER_FILE_name`, `lastfirst[_LATE]_USER_text.html` or `[LATE_]anon_CODE_FILE_name`
pub(super) fn canvas(item: &str) -> Option<Claim> {
    let upload = |rest: &str| match rest {
        "text.html" => Some(Label::of(Content::TypedText)),
        "link.html" => Some(Label::of(Content::Link)),
        _ => {
            const SHORTEST_FILE_NUMBER: usize = 4;
            let (number, name) = rest.split_once('_').filter(|(number, _)| number.len() >= SHORTEST_FILE_NUMBER)?;
            Some(Label { upload: number.parse().ok()?, ..Label::named(name) })
        }
    };
    let on_time = item.strip_prefix("LATE_").unwrap_or(item);
    if let Some((code, rest)) = on_time.strip_prefix("anon_").and_then(|rest| rest.split_once('_')) {
        let label = Label { is_late: on_time != item, ..upload(rest)? };
        return Some(Claim::new(item, &format!("anon_{code}"), code, label));
    }
    item.match_indices('_').find_map(|(at, _)| {
        let (id, rest) = item[at + 1..].split_once('_').filter(|(id, _)| is_number(id))?;
        let student = item[..at].trim_end_matches("_LATE");
        let label = Label { is_late: student.len() < at, ..upload(rest)? };
        (!is_only_work(student) && !is_section(student)).then(|| Claim::new(item, student, id, label))
    })
}

/// `Full Name_ID_assignsubmission_file[_name]`, or `..._onlinetext`
pub(super) fn moodle(item: &str) -> Option<Claim> {
    let (owner, rest) = item.split_once("_assignsubmission_")?;
    let (student, id) = owner.rsplit_once('_').filter(|(_, id)| is_number(id)).unwrap_or((owner, ""));
    let label = match rest.strip_prefix("file") {
        Some(name) => Label::named(name.strip_prefix('_').unwrap_or(name)),
        None => Label::of(Content::TypedText),
    };
    Some(Claim::new(item, student, id, label))
}

/// `Title_user_attempt_2026-03-01-09-30-00_name`, and a receipt `....txt` that has the student's name.
pub(super) fn blackboard(place: &Place) -> Vec<Claim> {
    let mut claims = each(place, |item| {
        let (owner, time, rest) = item.match_indices("_attempt_").find_map(|(at, mark)| {
            let rest = &item[at + mark.len()..];
            let (time, rest) = rest.split_at(rest.find(['_', '.'])?);
            (time.contains('-') && time.split('-').all(is_number)).then_some((&item[..at], time, rest))
        })?;
        let label = match rest {
            ".txt" => Label::of(Content::Receipt),
            _ => Label::named(rest.strip_prefix('_')?),
        };
        Some(Claim::new(item, owner, "", Label { attempt: time.replace('-', "").parse().ok()?, ..label }))
    });
    let named_in_receipt = |claim: &Claim| {
        let receipt = place.read(&claim.path)?;
        let text = receipt.text().ok()?;
        let (name, user) =
            text.split(['\r', '\n']).next()?.split_once(':')?.1.trim().strip_suffix(')')?.rsplit_once('(')?;
        claim.student.ends_with(user).then(|| (claim.student.clone(), (name.trim().to_owned(), user.to_owned())))
    };
    let receipts = claims.iter().filter(|claim| claim.label.content == Content::Receipt);
    let names: HashMap<_, _> = receipts.filter_map(named_in_receipt).collect();
    // Both the title and a user's name may hold `_`, so the title is what all the students share.
    let shared = claims.iter().map(|claim| claim.student.as_str()).reduce(|shared, owner| {
        let mut ends = shared.match_indices('_').rev().map(|(at, _)| &shared[..=at]);
        ends.find(|start| owner.starts_with(start)).unwrap_or_default()
    });
    let title = shared.and_then(|shared| Some(shared[..=shared.rfind('_')?].to_owned())).unwrap_or_default();
    for claim in &mut claims {
        let user = claim.student.strip_prefix(&title).unwrap_or(&claim.student).to_owned();
        (claim.student, claim.id) = names.get(&claim.student).cloned().unwrap_or((user.clone(), user));
    }
    claims
}

/// `USER-FOLDER - First Last - Sep 24, 2024 926 PM[ - name]`
pub(super) fn brightspace(item: &str) -> Option<Claim> {
    let parts: Vec<&str> = item.split(" - ").collect();
    let (id, _) = parts[0].split_once('-').filter(|(user, folder)| is_number(user) && is_number(folder))?;
    let dated = (2..parts.len()).find_map(|at| Some((at, moment(parts[at])?)));
    let (at, attempt) = dated.or((parts.len() > 2).then_some((2, 0)))?;
    let label = Label { attempt, ..Label::named(&parts[at + 1..].join(" - ")) };
    let note =
        dated.is_none().then(|| format!("`{}` is no date that we know, so the attempts have no order", parts[at]));
    Some(Claim { note, ..Claim::new(item, &parts[1..at].join(" - "), id, label) })
}

/// `Sep 24, 2024 926 PM` or `24 September 2024 21_26`, as a number that grows with time.
fn moment(text: &str) -> Option<u64> {
    const MONTHS: [&str; 12] = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
    let (numbers, words): (Vec<_>, Vec<_>) = words(text).into_iter().partition(|word| is_number(word));
    let month = MONTHS.iter().position(|month| words.iter().any(|word| word.starts_with(month)))? as u64;
    let [day, year, clock @ ..] = &numbers[..] else { return None };
    let [day, year, clock] = [day, year, &clock.concat()].map(|number| number.parse::<u16>().ok().map(u64::from));
    let clock = match words.last()?.as_str() {
        "am" => clock? % 1200,
        "pm" => clock? % 1200 + 1200,
        _ => clock?,
    };
    Some(((year? * 12 + month) * 32 + day?) * 2400 + clock)
}

/// `Last, First - UID/Revision 1 - On time/`
pub(super) fn schoology(place: &Place, is_chosen: bool) -> Vec<Claim> {
    let mut claims = each_folder(place, |item| {
        let (student, id) = item.rsplit_once(" - ").or_else(|| Some((item.trim_end().strip_suffix(" -")?, "")))?;
        Some(Claim::new(item, student, id.trim(), Label::default()))
    });
    if !is_chosen && !claims.iter().any(|claim| place.folders(&claim.path).any(|it| it.starts_with("Revision "))) {
        claims.clear();
    }
    claims
}

/// `SLUG-submissions/SLUG-user/`
pub(super) fn github(place: &Place, is_chosen: bool) -> Vec<Claim> {
    let slug = place.name.strip_suffix("submissions").filter(|slug| slug.ends_with('-'));
    let Some(slug) = slug.or(is_chosen.then_some("")) else { return Vec::new() };
    each_folder(place, |item| {
        let user = item.strip_prefix(slug).filter(|user| !user.is_empty())?;
        Some(Claim::new(item, user, user, Label::default()))
    })
}

#[cfg(test)]
mod tests {
    use super::moment;

    #[test]
    fn moments_are_in_the_order_of_time_and_not_of_the_alphabet() {
        let moments = [
            "Dec 31, 2025 1159 PM",
            "Feb 9, 2026 1205 AM",
            "Feb 9, 2026 926\u{202f}AM",
            "Feb 9, 2026 1205 PM",
            "9 February 2026 13_00",
            "Feb 10, 2026 100 AM",
            "Apr 1, 2026 100 AM",
        ];
        assert!(moments.map(|text| moment(text).unwrap()).is_sorted_by(|one, next| one < next));
        assert_eq!(moment("Mary May"), None);
    }
}
