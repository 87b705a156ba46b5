//! What a gradebook's column is out of, from its title and the rows or the column that say so.

use super::Gradebook;
use super::sheet::{Row, number};
use crate::classroom::people::folded;
use crate::source::Diagnostic;

/// What comes before the maximum in the titles of Blackboard, Brightspace and a teacher's own sheet.
const BEFORE_MAXIMUM: [&str; 7] = ["total pts: up to", "total pts:", "maxpoints:", "max points:", "out of", "(/", " /"];

impl Gradebook {
    /// Each student's. All that the file says of one must agree, but 0 says nothing.
    pub(super) fn maximums_of(&self, index: usize, has_decimal_comma: bool) -> Result<Vec<Option<f64>>, Diagnostic> {
        let (origin, title) = (&self.file.origin, &self.header.titles[index]);
        let fault = |row: &Row, words: String| {
            Diagnostic::input(format!("{origin}:{}: the maximum of `{title}` is {words}", row.line))
        };
        let read = |known: Option<f64>, row: &Row, column| match (row.text(column), known) {
            ("", _) => Ok(known),
            (text, _) => match (number(text, has_decimal_comma), known) {
                (None, _) => Err(fault(row, format!("`{text}`"))
                    .help("Write it as a plain number, such as `10`, or choose another column.")),
                (Some(0.0), _) => Ok(known),
                (Some(maximum), Some(other)) if maximum != other => {
                    Err(fault(row, format!("{text} here, but {other} further up or in its title"))
                        .help("Remove the one that is wrong, or give a row of top marks another name."))
                }
                (maximum, _) => Ok(maximum),
            },
        };
        // In Canvas a title is free text, such as `Get out of 3 mazes`.
        let is_canvas = self.maximums.iter().any(|row| folded(row.text(0)) == "pointspossible");
        let in_title = maximum_in(title).filter(|&maximum| maximum > 0.0 && !is_canvas);
        let common = self.maximums.iter().try_fold(in_title, |known, row| read(known, row, index))?;
        let own = self.header.columns("maximumgrade").next().filter(|_| folded(title) == "grade");
        let maximums = self.students.iter().map(|row| own.map_or(Ok(common), |column| read(common, row, column)));
        let maximums = maximums.collect::<Result<Vec<_>, _>>()?;
        match self.students.iter().zip(&maximums).find(|(_, maximum)| maximum.is_none()) {
            Some((row, _)) if maximums.iter().any(Option::is_some) => {
                Err(fault(row, "missing here, though other rows have one".into()).help("Fill it in."))
            }
            _ => Ok(maximums),
        }
    }
}

fn maximum_in(title: &str) -> Option<f64> {
    let title = title.to_lowercase();
    let is_numeral = |character: char| character.is_ascii_digit() || ".,".contains(character);
    let in_brackets = || {
        let inside = title.strip_suffix(')')?.rsplit_once('(')?.1;
        let digits = inside.strip_prefix("max ").unwrap_or(inside);
        let unit = digits.trim_start_matches(is_numeral).trim();
        (["points", "pts", "marks"].contains(&unit) || (unit.is_empty() && digits != inside)).then_some(digits)
    };
    let rest = BEFORE_MAXIMUM.into_iter().find_map(|start| Some(title.split_once(start)?.1)).or_else(in_brackets)?;
    let digits = rest.trim_start().split(|character| !is_numeral(character)).next()?;
    number(digits, false).or_else(|| digits.replace(',', "").parse().ok())
}
