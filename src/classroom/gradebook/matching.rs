//! Finds each student's row of the gradebook: by id, else by name, and never by a guess.

use std::collections::{BTreeSet, HashMap};

use super::Gradebook;
use crate::classroom::download::{Entry, Identity, Roster};
use crate::classroom::people::{folded, spellings};
use crate::classroom::wording::all_listed;
use crate::source::Diagnostic;

/// A key that more rows share than this tells nobody apart, as with `Participant` under blind marking.
const MAX_NAMESAKES: usize = 50;

#[derive(Default)]
struct Index(HashMap<String, Vec<usize>>);

impl Gradebook {
    /// Gives the students of `roster` their rows and the gradebook's names for them, and adds those who are missing.
    pub fn enrol(&self, roster: &mut Roster) {
        let id_column = roster.layouts.iter().find_map(|&layout| self.header.id_column(layout));
        let section_column = self.header.section_column();
        let people: Vec<Identity> =
            self.students.iter().map(|row| self.header.identity(row, id_column, section_column)).collect();
        let candidates = self.candidates(&roster.entries, &people);
        let mut wanted = vec![0; people.len()];
        candidates.iter().flatten().for_each(|&row| wanted[row] += 1);
        if candidates.iter().all(Vec::is_empty) && roster.entries.len() > 1 {
            let (ours, theirs) = (&roster.entries[0].who.name, &people[0].name);
            let note = Diagnostic::warning(format!("nobody who handed in work is in {}", self.file.origin));
            roster.notes.push(note.help(format!("It has names such as `{theirs}`, and the work such as `{ours}`.")));
        }

        let (mut unmatched, mut ambiguous, mut renamed) = (Vec::new(), Vec::new(), Vec::new());
        for (entry, rows) in roster.entries.iter_mut().zip(candidates) {
            match rows[..] {
                [row] if wanted[row] == 1 => {
                    let (ours, theirs) = (&entry.who, &people[row]);
                    if shares_only_id(ours, theirs) {
                        entry.notes.push(format!("matched by id alone: the download has the name {}", ours.name));
                        renamed.push(format!("{} as {}", ours.name, theirs.name));
                    }
                    adopt(entry, row, theirs);
                }
                [] => {
                    entry.notes.push("not found in the gradebook".into());
                    unmatched.push(entry.who.name.clone());
                }
                _ => {
                    let lines: Vec<String> = rows.iter().map(|&row| self.students[row].line.to_string()).collect();
                    let doubt = if rows.len() == 1 { "like another student, fits line" } else { "fits lines" };
                    entry.notes.push(format!("ambiguous: {doubt} {} of the gradebook", lines.join(", ")));
                    ambiguous.push(format!("{} ({doubt} {})", entry.who.name, lines.join(", ")));
                }
            }
        }
        let missing = people.into_iter().enumerate().filter(|(row, _)| wanted[*row] == 0);
        roster.entries.extend(missing.map(|(row, who)| Entry::missing(who, row)));
        roster.notes.extend(self.notes.iter().cloned());
        let by_hand = "Enter these students' marks yourself.";
        for (fault, names, help) in [
            ("not found in", unmatched, by_hand),
            ("ambiguous in", ambiguous, by_hand),
            (
                "under another name in",
                renamed,
                "Only their ids agree. If those are other people, rename the id column.",
            ),
        ] {
            let note = Diagnostic::warning(format!("{fault} {}: {}", self.file.origin, all_listed(&names)));
            roster.notes.extend((!names.is_empty()).then(|| note.help(help)));
        }
    }

    /// The rows that each entry could be. A row that an id has settled is nobody else's.
    fn candidates(&self, entries: &[Entry], people: &[Identity]) -> Vec<Vec<usize>> {
        let (mut ids, mut names, mut aliases) = (Index::default(), Index::default(), Index::default());
        let alias_columns = self.header.any_id_columns();
        for (row, (who, cells)) in people.iter().zip(&self.students).enumerate() {
            ids.add([id_key(&who.id)], row);
            names.add(spellings(&who.name), row);
            aliases.add(alias_columns.iter().map(|&column| id_key(cells.text(column))), row);
        }
        let by_id: Vec<Vec<usize>> = entries.iter().map(|entry| ids.find([id_key(&entry.who.id)])).collect();
        let settled: BTreeSet<usize> = by_id.iter().flatten().copied().collect();
        let by_name = |who: &Identity| {
            let mut rows = names.find(spellings(&who.name));
            if rows.is_empty() {
                rows = aliases.find([id_key(&who.name)]);
            }
            // Once some ids have matched, another id is another person.
            let is_someone_else = |row: usize| !settled.is_empty() && !who.id.is_empty() && !people[row].id.is_empty();
            rows.retain(|&row| !settled.contains(&row) && !is_someone_else(row));
            let is_in_section = |row: &usize| is_same_section(&who.section, &people[*row].section);
            if rows.iter().any(is_in_section) {
                rows.retain(is_in_section);
            }
            rows
        };
        entries
            .iter()
            .zip(by_id)
            .map(|(entry, rows)| if rows.is_empty() { by_name(&entry.who) } else { rows })
            .collect()
    }
}

/// A sheet may have ids of its own, which are a download's by chance. A name such as `Participant 7` says nothing.
fn shares_only_id(ours: &Identity, theirs: &Identity) -> bool {
    let has_name = |who: &Identity| !who.name.is_empty() && !who.name.contains(&who.id);
    let their_spellings = spellings(&theirs.name);
    id_key(&ours.id) == id_key(&theirs.id)
        && has_name(ours)
        && has_name(theirs)
        && !spellings(&ours.name).iter().any(|spelling| their_spellings.contains(spelling))
}

fn adopt(entry: &mut Entry, row: usize, theirs: &Identity) {
    let who = &mut entry.who;
    if !theirs.name.is_empty() {
        who.name.clone_from(&theirs.name);
    }
    for (ours, theirs) in [(&mut who.id, &theirs.id), (&mut who.section, &theirs.section)] {
        if ours.is_empty() {
            ours.clone_from(theirs);
        }
    }
    entry.row = Some(row);
}

/// Spreadsheets drop leading zeros and add `.0`, Brightspace writes `#` first, and an address stands for its user.
fn id_key(id: &str) -> String {
    let id = id.strip_suffix(".0").unwrap_or(id);
    id.split('@').next().unwrap_or(id).trim_start_matches(['#', '0']).to_lowercase()
}

/// A column that is titled `Period` holds only the `1` of `Period 1`.
fn is_same_section(ours: &str, theirs: &str) -> bool {
    let (ours, theirs) = (folded(ours), folded(theirs));
    !theirs.is_empty() && (ours == theirs || ours.trim_start_matches(char::is_alphabetic) == theirs)
}

impl Index {
    fn add(&mut self, keys: impl IntoIterator<Item = String>, row: usize) {
        for key in keys.into_iter().filter(|key| !key.is_empty()) {
            self.0.entry(key).or_default().push(row);
        }
    }

    fn find(&self, keys: impl IntoIterator<Item = String>) -> Vec<usize> {
        let rows = keys.into_iter().filter_map(|key| self.0.get(&key)).filter(|rows| rows.len() <= MAX_NAMESAKES);
        rows.flatten().copied().collect::<BTreeSet<_>>().into_iter().collect()
    }
}
