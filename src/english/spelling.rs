//! Guesses which known word a mistyped one was meant to be.

/// The candidate that `word` most likely stands for, if any is near enough. Ties go to the earlier candidate.
pub(crate) fn closest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let near = candidates.into_iter().filter_map(|candidate| Some((slips(word, candidate)?, candidate)));
    near.min_by_key(|(slips, _)| *slips).map(|(_, candidate)| candidate)
}

/// How many slips of the fingers turn `meant` into `word`, or `None` if they are too many to be an accident.
/// Capitals and underscores cost nothing, so `turnLeft` is as near to `turn_left` as can be.
fn slips(word: &str, meant: &str) -> Option<usize> {
    const LONGEST_WORD: usize = 100;
    if word == meant || word.len() > LONGEST_WORD || meant.len() > LONGEST_WORD {
        return None;
    }
    let (word, meant) = (letters(word), letters(meant));
    let (typed, intended) = (word.chars().count(), meant.chars().count());
    let allowed = match typed.max(intended) {
        0 => return None,
        1..=2 => 0,
        // One changed letter in three makes another word (`red`, `len`), but a dropped or swapped one rarely does.
        3 => usize::from(typed != intended || sorted(&word) == sorted(&meant)),
        4..=6 => 1,
        _ => 2,
    };
    Some(strsim::osa_distance(&word, &meant)).filter(|&distance| distance <= allowed)
}

fn letters(word: &str) -> String {
    word.chars().filter(|letter| !matches!(letter, '_' | ' ' | '-')).flat_map(char::to_lowercase).collect()
}

fn sorted(word: &str) -> Vec<char> {
    let mut letters: Vec<char> = word.chars().collect();
    letters.sort_unstable();
    letters
}

#[cfg(test)]
mod tests {
    use super::closest;

    const KNOWN: [&str; 6] = ["x", "len", "steps", "turn_left", "take_paint", "Painter"];

    #[test]
    fn small_slips_are_recognised() {
        let slips = [("stpes", "steps"), ("turnLeft", "turn_left"), ("painter", "Painter"), ("lne", "len"), ("X", "x")];
        for (typed, meant) in slips {
            assert_eq!(closest(typed, KNOWN), Some(meant));
        }
    }

    #[test]
    fn other_words_get_no_guess() {
        for typed in ["y", "pen", "turn_right", "speed", "steps", "_"] {
            assert_eq!(closest(typed, KNOWN), None, "{typed}");
        }
    }
}
