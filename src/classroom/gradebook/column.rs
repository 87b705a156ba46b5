//! One column of a gradebook: finding it and its maximum, and filling it with a class's marks.

use super::Gradebook;
use super::sheet::Row;
use crate::classroom::grading::Class;
use crate::classroom::people::{folded, is_number, words};
use crate::classroom::wording::all_listed;
use crate::english::counted;
use crate::source::Diagnostic;

/// How the ids and maximums start that come after a title.
const ADDITIONS: [&str; 7] = [" (", "（", " [total pts", " points grade", " <", " out of ", " /"];
/// What comes before the maximum in the titles of Blackboard, Brightspace and a teacher's own sheet.
const BEFORE_MAXIMUM: [&str; 6] = ["total pts: up to", "total pts:", "maxpoints:", "out of", "(/", " /"];
/// What platforms write where there is no mark yet.
const NO_MARK: [&str; 4] = ["", "needsgrading", "inprogress", "ungraded"];

pub(crate) struct Column<'a> {
    gradebook: &'a Gradebook,
    index: usize,
    /// For each student's row, where the file states one.
    maximums: Vec<Option<f64>>,
    has_decimal_comma: bool,
}

impl Gradebook {
    /// `title` may be in any letter case, and without what the platform adds to it.
    pub fn column(&self, title: &str) -> Result<Column<'_>, Diagnostic> {
        let origin = &self.file.origin;
        // Some letters, such as Hong Kong's in Big5, can be read but not written, and would come back as `&#29227;`.
        if let (_, encoding, true) = self.encoding.encode(&self.text) {
            let message = format!("{origin} has letters that cannot be written back in {}", encoding.name());
            return Err(Diagnostic::input(message).help("Open it in a spreadsheet, and save it as `CSV UTF-8`."));
        }
        let wanted = words(title);
        let ways: [&dyn Fn(&str) -> bool; 3] = [&|own| own == title.trim(), &|own| words(own) == wanted, &|own| {
            let own = own.to_lowercase();
            ADDITIONS.iter().filter_map(|start| own.rfind(start)).any(|end| words(&own[..end]) == wanted)
        }];
        let fitting = |fits: &dyn Fn(&str) -> bool| self.mark_columns().filter(|(_, own)| fits(own)).collect();
        let found: Vec<_> = ways.into_iter().map(fitting).find(|found: &Vec<_>| !found.is_empty()).unwrap_or_default();
        let index = match found[..] {
            [(index, _)] => index,
            [] => {
                let help = format!("Add the column first. It has these: {}.", all_listed(&self.columns()));
                return Err(Diagnostic::input(format!("{origin} has no column `{title}` for marks")).help(help));
            }
            _ => {
                let titles: Vec<&str> = found.iter().map(|(_, title)| *title).collect();
                let message = format!("several columns of {origin} fit `{title}`: {}", all_listed(&titles));
                return Err(Diagnostic::input(message).help("Give the whole title of one, or rename one."));
            }
        };
        let has_decimal_comma = self.has_decimal_comma();
        let own = self.header.columns("maximumgrade").next().filter(|_| folded(&self.header.titles[index]) == "grade");
        let in_title = maximum_in(&self.header.titles[index]);
        let maximum = |student: &Row| {
            let stated = own.map(|column| (student, column)).or(self.maximums.as_ref().map(|row| (row, index)));
            let (line, text) = stated.map_or((0, ""), |(row, column)| (row.line, row.text(column)));
            match number(text, has_decimal_comma) {
                _ if text.is_empty() => Ok(in_title),
                Some(maximum) => Ok(Some(maximum)),
                None => Err(Diagnostic::input(format!("{origin}:{line}: the maximum of `{title}` is `{text}`"))
                    .help("Write it as a plain number, such as `10`, or choose another column.")),
            }
        };
        let maximums = self.students.iter().map(|row| Ok(maximum(row)?.filter(|&it| it > 0.0)));
        Ok(Column { gradebook: self, index, maximums: maximums.collect::<Result<_, Diagnostic>>()?, has_decimal_comma })
    }

    /// As the file's own numbers have it. With none to go by, semicolons come with decimal commas.
    fn has_decimal_comma(&self) -> bool {
        let columns: Vec<usize> = self.mark_columns().map(|(column, _)| column).collect();
        let rows = self.maximums.iter().chain(&self.students);
        let cells = rows.flat_map(|row| columns.iter().map_while(|&column| row.cells.get(column)));
        let mut marks = cells.filter_map(|cell| {
            let (whole, part) = cell.text.split_once(['.', ','])?;
            (is_number(whole) && is_number(part) && part.len() != 3).then(|| cell.text.contains(','))
        });
        marks.next().unwrap_or(self.header.separator == b';')
    }
}

impl Column<'_> {
    /// The gradebook's file with this column filled, and what the teacher should hear about it.
    pub fn fill(&self, class: &Class, overwrites: bool) -> (Vec<u8>, Vec<Diagnostic>) {
        let Gradebook { text, header, students, .. } = self.gradebook;
        let (mut edits, mut differing, mut unmarked) = (Vec::new(), Vec::new(), Vec::new());
        for (student, marks) in class.students() {
            let Some(row) = student.row else { continue };
            if !marks.status.has_mark() {
                unmarked.push(format!("{} ({})", student.who.name, marks.status.name()));
                continue;
            }
            let (score, most) = (marks.score().value(), marks.max_score().value());
            let scaled = self.maximums[row].filter(|_| most > 0.0).map_or(score, |maximum| score / most * maximum);
            let (mark, present) = ((scaled * 100.0).round() / 100.0, students[row].text(self.index));
            let written = mark.to_string().replace('.', if self.has_decimal_comma { "," } else { "." });
            if number(present, self.has_decimal_comma).is_some_and(|present| (present - mark).abs() < 0.005) {
                continue;
            }
            if overwrites || NO_MARK.contains(&&*folded(present)) {
                edits.push(students[row].edit(text, header.separator, self.index, &written));
            } else {
                differing.push(format!("{} has {present} and earns {written}", student.who.name));
            }
        }

        let scale = match self.maximums.iter().flatten().next() {
            Some(maximum) => format!("out of {maximum}"),
            None => "in the assignment's own points, since the file states no maximum".into(),
        };
        let title = &header.titles[self.index];
        let mut notes = vec![Diagnostic::remark(format!("{} put in `{title}`, {scale}", counted(edits.len(), "mark")))];
        if !unmarked.is_empty() {
            notes.push(Diagnostic::warning(format!("given no mark: {}", all_listed(&unmarked))));
        }
        if !differing.is_empty() {
            let note = Diagnostic::warning(format!("kept marks that differ: {}", all_listed(&differing)));
            notes.push(note.help("Add `--overwrite` to replace them."));
        }
        edits.sort_by_key(|(span, _)| span.start);
        let (mut filled, mut copied) = (String::with_capacity(text.len()), 0);
        for (span, cell) in edits {
            filled.extend([&text[copied..span.start], &cell]);
            copied = span.end;
        }
        (self.gradebook.encode(&(filled + &text[copied..])), notes)
    }
}

fn maximum_in(title: &str) -> Option<f64> {
    let title = title.to_lowercase();
    let is_numeral = |character: char| character.is_ascii_digit() || ".,".contains(character);
    let in_brackets = || {
        let (digits, unit) = title.strip_suffix(')')?.rsplit_once('(')?.1.split_once(' ')?;
        ["points", "pts", "marks"].contains(&unit).then_some(digits)
    };
    let rest = BEFORE_MAXIMUM.into_iter().find_map(|start| Some(title.split_once(start)?.1)).or_else(in_brackets)?;
    let digits = rest.trim_start().split(|character| !is_numeral(character)).next()?;
    number(digits, false).or_else(|| digits.replace(',', "").parse().ok())
}

/// `None` also for `1,000` or `1.000` with the sign that the file does not use for decimals.
fn number(text: &str, has_decimal_comma: bool) -> Option<f64> {
    let (whole, part) = text.split_once(['.', ',']).unwrap_or((text, "0"));
    let is_doubtful = part.len() == 3 && text.contains(',') != has_decimal_comma;
    let value = format!("{whole}.{part}").parse().ok().filter(|value: &f64| value.is_finite());
    value.filter(|_| is_number(whole) && is_number(part) && !is_doubtful)
}
