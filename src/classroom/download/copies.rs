//! The marks that browsers and platforms add to a file's name when that name is taken.

use crate::classroom::layout::is_python;
use crate::classroom::people::is_number;
use crate::project::{has_extension, stem};

pub(super) struct Original {
    pub name: String,
    /// Higher for a later copy.
    pub rank: u64,
    /// People also number different files so, as in `part-2.py`.
    pub is_doubtful: bool,
}

/// `main.py` for `main (1).py`, `main-2.PY`, `main.py-1.txt` and the like.
pub(super) fn original(name: &str) -> Original {
    let mut original = Original { name: String::new(), rank: 1, is_doubtful: false };
    let (base, extension) = split_extension(name);
    let base = original.unmark(base);
    original.name = match is_python(&format!("{base}{extension}")) {
        true if has_extension(name, "txt") => format!("{}.py", original.unmark(stem(base))),
        true => format!("{base}.py"),
        false => format!("{base}{extension}"),
    };
    original
}

/// The extension keeps its dot.
pub(super) fn split_extension(name: &str) -> (&str, &str) {
    let is_extension = |at: &usize| *at > 0 && name[at + 1..].chars().all(char::is_alphanumeric);
    name.split_at(name.rfind('.').filter(is_extension).unwrap_or(name.len()))
}

/// Without a browser's `(1)` or a file manager's `copy`.
pub(super) fn without_number(base: &str) -> &str {
    bracketed(base).or_else(|| duplicated(base)).map_or(base, |(rest, _)| rest)
}

impl Original {
    fn unmark<'a>(&mut self, mut base: &'a str) -> &'a str {
        while let Some((rest, rank)) = bracketed(base).or_else(|| duplicated(base)).or_else(|| self.dashed(base)) {
            (base, self.rank) = (rest, rank);
        }
        base
    }

    /// Canvas counts to 7, and goes on with UUIDs.
    fn dashed<'a>(&mut self, base: &'a str) -> Option<(&'a str, u64)> {
        const UUID: [usize; 5] = [12, 4, 4, 4, 8];
        let mut parts = base.rsplitn(UUID.len() + 1, '-');
        let is_hex = |part: &str, length| part.len() == length && part.bytes().all(|byte| byte.is_ascii_hexdigit());
        if UUID.into_iter().all(|length| parts.next().is_some_and(|part| is_hex(part, length))) {
            return parts.next().filter(|rest| !rest.is_empty()).map(|rest| (rest, u64::MAX));
        }
        let numbered = base.rsplit_once('-').and_then(ranked)?;
        self.is_doubtful = true;
        Some(numbered)
    }
}

fn bracketed(base: &str) -> Option<(&str, u64)> {
    ranked(base.strip_suffix(')')?.rsplit_once('(')?)
}

/// A copy that someone made on purpose is a spare, and gives way to the file itself.
fn duplicated(base: &str) -> Option<(&str, u64)> {
    let rest = [" - Copy", " copy"].into_iter().find_map(|mark| base.strip_suffix(mark));
    rest.or_else(|| base.strip_prefix("Copy of ")).filter(|rest| !rest.is_empty()).map(|rest| (rest, 0))
}

fn ranked<'a>((rest, number): (&'a str, &str)) -> Option<(&'a str, u64)> {
    const MAX_DIGITS: usize = 2;
    let is_copy = is_number(number) && number.len() <= MAX_DIGITS && !rest.trim_end().is_empty();
    Some((rest.trim_end(), number.parse::<u64>().ok().filter(|_| is_copy)? + 1))
}

#[cfg(test)]
mod tests {
    use super::original;

    #[test]
    fn later_copies_rank_higher() {
        let uuid = "main-3f2b8c1e-7a4d-4e9b-9c55-0d1e2f3a4b5c.py";
        let names =
            ["main - Copy.py", "main.PY", "main.py-1.txt", "main-2.py.txt", "main(9).py", "main (10)-1.py", uuid];
        let copies = names.map(original);
        assert!(copies.iter().all(|copy| copy.name == "main.py"));
        assert!(copies.windows(2).all(|pair| pair[0].rank < pair[1].rank));
        for name in ["(1).py", "data-2026.csv", "Mr. Ash", "-1"] {
            assert_eq!(original(name).name, name);
        }
    }
}
