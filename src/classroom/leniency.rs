//! What `ignore` lets pass when printed text is compared.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Deserialize, Eq, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Leniency {
    /// The run leaves these out itself, since only it can tell them from other text.
    Prompts,
    Case,
    Spacing,
}

/// Both texts, without the differences that do not count. What is left to differ is as it was printed.
pub(super) fn reconciled(expected: &str, actual: &str, ignored: &[Leniency]) -> (String, String) {
    let counts = |line: &&str| !line.is_empty() || !ignored.contains(&Leniency::Spacing);
    let mut wanted = expected.lines().filter(counts);
    let expected = wanted.clone().flat_map(|line| [line, "\n"]).collect();
    let reconcile = |line| {
        let is_alike = |wanted: &&str| *wanted == line || gist(wanted, ignored) == gist(line, ignored);
        [wanted.next().filter(is_alike).unwrap_or(line), "\n"]
    };
    (expected, actual.lines().filter(counts).flat_map(reconcile).collect())
}

/// A space between two digits always counts, since `1 2` is not `12`.
fn gist(line: &str, ignored: &[Leniency]) -> String {
    let line = if ignored.contains(&Leniency::Case) { line.to_lowercase() } else { line.to_owned() };
    if !ignored.contains(&Leniency::Spacing) {
        return line;
    }
    line.split_whitespace().fold(String::new(), |gist, word| {
        let parts_numbers = gist.ends_with(char::is_numeric) && word.starts_with(char::is_numeric);
        gist + if parts_numbers { " " } else { "" } + word
    })
}
