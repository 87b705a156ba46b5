//! The "Did you mean" that is part of CPython's message for a wrong keyword. Programs can print it, so the guess is
//! CPython's, not the one that our own advice makes.

const MOST_CANDIDATES: usize = 750;
const LONGEST_NAME: usize = 80;
/// What it costs to add, drop or change a letter. Changing only its case costs 1.
const EDIT: usize = 2;

/// The end of the message, which is empty if no candidate is near. Ties go to the earlier one.
pub(super) fn did_you_mean(word: &str, candidates: &[&str]) -> String {
    let near = candidates.iter().filter(|_| candidates.len() < MOST_CANDIDATES).filter_map(|&candidate| {
        let allowed = (word.len() + candidate.len() + 3) * EDIT / 6;
        let cost = cost(word.as_bytes(), candidate.as_bytes()).filter(|cost| (1..=allowed).contains(cost))?;
        Some((cost, candidate))
    });
    near.min_by_key(|(cost, _)| *cost).map(|(_, best)| format!(". Did you mean '{best}'?")).unwrap_or_default()
}

fn cost(from: &[u8], to: &[u8]) -> Option<usize> {
    if from.len().max(to.len()) > LONGEST_NAME {
        return None;
    }
    let mut row: Vec<usize> = (0..=to.len()).map(|count| count * EDIT).collect();
    for letter in from {
        let mut diagonal = row[0];
        row[0] += EDIT;
        for (at, other) in to.iter().enumerate() {
            let change = if letter.eq_ignore_ascii_case(other) { usize::from(letter != other) } else { EDIT };
            let best = (diagonal + change).min(row[at].min(row[at + 1]) + EDIT);
            diagonal = std::mem::replace(&mut row[at + 1], best);
        }
    }
    row.pop()
}
