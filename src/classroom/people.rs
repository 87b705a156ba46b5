//! People's names as people compare and sort them: whatever the letter case, accents and punctuation.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Its runs of letters and of digits, in lower case and without accents.
pub(super) fn words(text: &str) -> Vec<String> {
    let (mut words, mut last) = (Vec::<String>::new(), None);
    for character in text.nfkd().flat_map(char::to_lowercase).filter(|&it| !is_combining_mark(it)) {
        let is_digit = character.is_alphanumeric().then(|| character.is_ascii_digit());
        if is_digit.is_some() && is_digit != last {
            words.push(String::new());
        }
        last = is_digit;
        let Some(word) = words.last_mut().filter(|_| is_digit.is_some()) else { continue };
        // Unicode does not take these letters apart.
        match character {
            'ß' => word.push_str("ss"),
            'æ' => word.push_str("ae"),
            'œ' => word.push_str("oe"),
            'ø' => word.push('o'),
            'ł' => word.push('l'),
            'đ' | 'ð' => word.push('d'),
            'ı' => word.push('i'),
            'ς' => word.push('σ'),
            other => word.push(other),
        }
    }
    words
}

/// Its letters and digits alone.
pub(super) fn folded(text: &str) -> String {
    words(text).concat()
}

/// Two names are one person's if they share one of these, as `Ash, Ada`, `ada_ash` and `ashada` do.
pub(super) fn spellings(name: &str) -> Vec<String> {
    const MAX_WORDS: usize = 8;
    let mut words = words(name);
    let mut spellings = Vec::new();
    for _ in 0..words.len().min(MAX_WORDS) {
        spellings.push(words.concat());
        // The digits of `12 ash 3` must not run together, or it would pass for `1 ash 23`.
        if words.iter().any(|word| is_number(word)) {
            break;
        }
        words.rotate_left(1);
    }
    words.sort_unstable();
    spellings.extend((words.len() > 1).then(|| words.join(" ")));
    spellings
}

/// Puts `Émile` beside `Emma`, and `student 2` before `student 10`.
pub(super) fn sort_key(name: &str) -> String {
    let padded = |word: String| if is_number(&word) { format!("{word:0>20}") } else { word };
    words(name).into_iter().map(padded).collect::<Vec<_>>().join(" ")
}

pub(super) fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_matches_in_any_order_case_or_accents() {
        let is_same = |one, other| spellings(one).iter().any(|spelling| spellings(other).contains(spelling));
        for other in ["O'Neil, Zoë Ann", "oneilzoeann", "ZOE_ANN_ONEIL", "Ann Zoe\u{308} O Neil"] {
            assert!(is_same("Zoë Ann O'Neil", other), "{other}");
        }
        assert!(!is_same("Ada Ash", "Ada") && !is_same("12 ash 3", "1 ash 23") && !is_same("-", "?"));
    }

    #[test]
    fn names_sort_as_people_sort_them() {
        let mut names = ["s10", "Zoe", "Emma", "s2", "Émile", "ada"];
        names.sort_by_key(|name| sort_key(name));
        assert_eq!(names, ["ada", "Émile", "Emma", "s2", "s10", "Zoe"]);
    }
}
