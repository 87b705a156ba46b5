//! Where two texts first differ, shown so that the difference can be seen.

use std::fmt::Write;

use similar::{Algorithm, ChangeTag, capture_diff_slices};
use unicode_general_category::{GeneralCategory, get_general_category};

use crate::source::printable;

const CONTEXT_LINES: usize = 2;
/// Only this many lines after the first difference are lined up, so the cost does not grow with the texts.
const COMPARED_LINES: usize = 40;
/// From each of the two texts.
const SHOWN_LINES: usize = 4;
/// A longer line is cut, keeping `LEAD` characters before the difference.
const MAX_CHARACTERS: usize = 120;
const LEAD: usize = 30;

pub(super) struct Difference<'a> {
    expected: &'a str,
    actual: &'a str,
    /// The first byte that differs.
    pub offset: usize,
    line_start: usize,
}

impl<'a> Difference<'a> {
    pub fn between(expected: &'a str, actual: &'a str) -> Option<Self> {
        let same = expected.bytes().zip(actual.bytes()).take_while(|(one, other)| one == other).count();
        let offset = actual.floor_char_boundary(same);
        let line_start = actual[..offset].rfind('\n').map_or(0, |newline| newline + 1);
        (expected != actual).then_some(Self { expected, actual, offset, line_start })
    }

    /// One sentence about the first line that differs.
    pub fn describe(&self) -> String {
        let number = self.line_number();
        let [expected, actual] = [self.expected, self.actual].map(|text| self.rest(text).next());
        let quote = |line| format!("`{}`", visible(line, self.first_shown_column()));
        match (expected, actual) {
            (Some(expected), Some(actual)) if expected.strip_suffix('\n') == Some(actual) => {
                format!("line {number} of the output should end with a newline")
            }
            (Some(expected), Some(actual)) => {
                format!("line {number} of the output should be {} but is {}", quote(expected), quote(actual))
            }
            (Some(expected), None) => {
                format!("line {number} of the output should be {} but is missing", quote(expected))
            }
            (None, actual) => {
                format!("the output should stop before line {number}, {}", quote(actual.unwrap_or_default()))
            }
        }
    }

    /// A few lines of diff, with `-` for what was expected and `+` for what was printed.
    pub fn render(&self) -> String {
        let mut text = String::from("- expected, + printed\n");
        let first = self.line_number();
        let width = (first + COMPARED_LINES).to_string().len();
        let mut show = |sign: char, number: usize, line: &str, column: usize| {
            let ending = if line.ends_with('\n') { "" } else { " (no newline)" };
            let row = format!("{sign} {number:>width$} │ {}{ending}", visible(line, column));
            let _ = writeln!(text, "{}", row.trim_end());
        };

        let before: Vec<&str> =
            self.actual[..self.line_start].split_inclusive('\n').rev().take(CONTEXT_LINES).collect();
        for (back, line) in before.iter().enumerate().rev() {
            show(' ', first - 1 - back, line, 0);
        }
        let [expected, actual]: [Vec<&str>; 2] =
            [self.expected, self.actual].map(|text| self.rest(text).take(COMPARED_LINES).collect());
        let operations = capture_diff_slices(Algorithm::Myers, &expected, &actual);
        let mut changes = operations.iter().flat_map(|operation| operation.iter_changes(&expected, &actual)).peekable();
        let mut is_cut = false;
        while let Some(change) = changes.next_if(|change| change.tag() != ChangeTag::Equal) {
            let index = change.old_index().or(change.new_index()).unwrap_or_default();
            let sign = if change.tag() == ChangeTag::Delete { '-' } else { '+' };
            is_cut |= index >= SHOWN_LINES;
            if index < SHOWN_LINES {
                show(sign, first + index, change.value(), if index == 0 { self.first_shown_column() } else { 0 });
            }
        }
        for change in changes.take_while(|change| change.tag() == ChangeTag::Equal).take(CONTEXT_LINES) {
            let index = change.new_index().unwrap_or_default();
            if !is_cut {
                show(' ', first + index, change.value(), 0);
            }
        }
        text + if is_cut { "  and more\n" } else { "" }
    }

    pub fn is_in_trailing_space(&self) -> bool {
        without_trailing_space(self.expected) == without_trailing_space(self.actual)
    }

    pub fn line_number(&self) -> usize {
        memchr::memchr_iter(b'\n', &self.actual.as_bytes()[..self.line_start]).count() + 1
    }

    fn rest(&self, text: &'a str) -> impl Iterator<Item = &'a str> + use<'a> {
        text[self.line_start..].split_inclusive('\n')
    }

    fn first_shown_column(&self) -> usize {
        let column = self.actual[self.line_start..self.offset].chars().count();
        if column + LEAD < MAX_CHARACTERS { 0 } else { column - LEAD }
    }
}

/// Drops what nobody can see: spaces at the ends of lines, and blank lines at the very end.
pub(super) fn without_trailing_space(text: &str) -> String {
    text.trim_end().lines().flat_map(|line| [line.trim_end(), "\n"]).collect()
}

/// The line from `column` on. Only a single space between two words is left as it is.
fn visible(line: &str, column: usize) -> String {
    let mut rest = line.strip_suffix('\n').unwrap_or(line).chars().skip(column);
    let characters: Vec<char> = rest.by_ref().take(MAX_CHARACTERS).collect();
    let is_word_at = |index: usize| characters.get(index).is_some_and(|&character| character != ' ');
    let mut shown = String::from(if column > 0 { "…" } else { "" });
    for (index, &character) in characters.iter().enumerate() {
        match character {
            ' ' if index > 0 && is_word_at(index - 1) && is_word_at(index + 1) => shown.push(' '),
            ' ' => shown.push('·'),
            '\t' => shown.push('→'),
            _ if is_invisible(character) => shown.push_str(&format!("<U+{:04X}>", u32::from(character))),
            _ => shown.push(character),
        }
    }
    shown.extend(rest.next().map(|_| '…'));
    printable(&shown).into_owned()
}

fn is_invisible(character: char) -> bool {
    use GeneralCategory::{Control, Format, LineSeparator, NonspacingMark, ParagraphSeparator, SpaceSeparator};
    let category = get_general_category(character);
    !character.is_ascii()
        && matches!(category, Control | Format | LineSeparator | NonspacingMark | ParagraphSeparator | SpaceSeparator)
}

#[cfg(test)]
mod tests {
    use super::Difference;

    fn described(expected: &str, actual: &str) -> String {
        Difference::between(expected, actual).unwrap().describe()
    }

    #[test]
    fn the_first_line_that_differs_is_described() {
        assert!(Difference::between("a\n", "a\n").is_none());
        assert_eq!(described("a\né\n", "a\nè\n"), "line 2 of the output should be `é` but is `è`");
        assert_eq!(described("a\nb\n", "a\n"), "line 2 of the output should be `b` but is missing");
        assert_eq!(described("a\n", "a\nb\n"), "the output should stop before line 2, `b`");
        assert_eq!(described("a\n", "a"), "line 1 of the output should end with a newline");
    }

    #[test]
    fn invisible_characters_are_shown() {
        assert!(described("a b\n", "a\u{a0}b\t\x1b \n").ends_with("`a b` but is `a<U+00A0>b→␛·`"));
    }

    #[test]
    fn a_long_line_is_cut_around_the_difference() {
        let [expected, actual] = ["y", "z"].map(|end| format!("{}{end}\n", "x".repeat(5000)));
        assert!(described(&expected, &actual).ends_with(&format!("`…{}z`", "x".repeat(30))));
    }

    #[test]
    fn a_missing_line_shows_as_one_change() {
        let rendered = Difference::between("a\nb\nc\nd\n", "a\nc\nd\n").unwrap().render();
        assert_eq!(rendered, "- expected, + printed\n   1 │ a\n-  2 │ b\n   2 │ c\n   3 │ d\n");
    }
}
