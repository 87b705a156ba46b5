//! One column of a gradebook: finding it and its maximum, and filling it with a class's marks.

use super::Gradebook;
use super::sheet::Row;
use crate::classroom::grading::Class;
use crate::classroom::people::{folded, is_number, words};
use crate::classroom::wording::all_listed;
use crate::english::counted;
use crate::source::Diagnostic;

/// How the ids and maximums start that come after a title.
const ADDITIONS: [&str; 7] = [" (", "（", " [total pts", " points grade", " <", " out of ", "/"];
/// What comes before the maximum in the titles of Blackboard, Brightspace and a teacher's own sheet.
const BEFORE_MAXIMUM: [&str; 8] =
    ["total pts: up to", "total pts:", "maxpoints:", "max points:", "(max ", "out of", "(/", " /"];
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
            [] if self.header.titles.len() == 1 => {
                let help = "Add a column for marks. Put a comma, a semicolon or a tab between a row's cells.";
                return Err(Diagnostic::input(format!("{origin} has only one column")).help(help));
            }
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
        self.refuse_shifted_rows()?;
        let has_decimal_comma = self.has_decimal_comma();
        Ok(Column { gradebook: self, index, maximums: self.maximums_of(index, has_decimal_comma)?, has_decimal_comma })
    }

    /// A separator inside a cell moves the cells after it. One at the end of every row does no harm.
    fn refuse_shifted_rows(&self) -> Result<(), Diagnostic> {
        let (titles, narrowest) = (self.header.titles.len(), self.students.iter().map(|row| row.cells.len()).min());
        let is_shifted = |row: &&Row| row.cells.len() > titles && Some(row.cells.len()) > narrowest && row.filled() > 1;
        let Some(Row { line, cells }) = self.students.iter().find(is_shifted) else { return Ok(()) };
        let (origin, count) = (&self.file.origin, cells.len());
        let message = format!("{origin}:{line}: this row has {count} cells, but there are {titles} titles");
        Err(Diagnostic::input(message)
            .help("Put quotes around a cell that has a comma in it, or remove the spare cell."))
    }

    /// Each student's. All that the file says of one must agree.
    fn maximums_of(&self, index: usize, has_decimal_comma: bool) -> Result<Vec<Option<f64>>, Diagnostic> {
        let (origin, title) = (&self.file.origin, self.header.title(index));
        let fault = |row: &Row, words: String| {
            Diagnostic::input(format!("{origin}:{}: the maximum of `{title}` is {words}", row.line))
        };
        let read = |known: Option<f64>, row: &Row, column| match (row.text(column), known) {
            ("", _) => Ok(known),
            (text, _) => match (number(text, has_decimal_comma), known) {
                (None, _) => Err(fault(row, format!("`{text}`"))
                    .help("Write it as a plain number, such as `10`, or choose another column.")),
                (Some(maximum), Some(other)) if maximum != other => {
                    Err(fault(row, format!("{text} here, but {other} further up or in its title"))
                        .help("Remove the one that is wrong, or give a row of top marks another name."))
                }
                (maximum, _) => Ok(maximum),
            },
        };
        let common = self.maximums.iter().try_fold(maximum_in(title), |known, row| read(known, row, index))?;
        let own = self.header.columns("maximumgrade").next().filter(|_| folded(title) == "grade");
        let maximums = self.students.iter().map(|row| own.map_or(Ok(common), |column| read(common, row, column)));
        let maximums = maximums.collect::<Result<Vec<_>, _>>()?;
        match self.students.iter().zip(&maximums).find(|(_, maximum)| maximum.is_none()) {
            Some((row, _)) if maximums.iter().any(Option::is_some) => {
                Err(fault(row, "missing here, though other rows have one".into()).help("Fill it in."))
            }
            _ => Ok(maximums.into_iter().map(|maximum| maximum.filter(|&it| it > 0.0)).collect()),
        }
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
                let name = Some(student.who.name.clone()).filter(|name| !name.is_empty());
                let name = name.unwrap_or_else(|| format!("line {}", students[row].line));
                unmarked.push(format!("{name} ({})", marks.status.name()));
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

        let scale = match self.maximums[0] {
            first if self.maximums.iter().any(|&other| other != first) => "each out of its own row's maximum".into(),
            Some(maximum) => format!("out of {maximum}"),
            None => "in the assignment's own points, since no maximum such as ` /10` follows the title".into(),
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
        let inside = title.strip_suffix(')')?.rsplit_once('(')?.1;
        ["points", "pts", "marks"].contains(&inside.trim_start_matches(is_numeral).trim()).then_some(inside)
    };
    // After a digit, as in `Quiz 3/15`, it may be a date.
    let after_stroke = || {
        let (name, digits) = title.rsplit_once('/')?;
        (name.ends_with(char::is_alphabetic) && digits.trim().chars().all(is_numeral)).then_some(digits)
    };
    let announced = BEFORE_MAXIMUM.into_iter().find_map(|start| Some(title.split_once(start)?.1));
    let rest = announced.or_else(in_brackets).or_else(after_stroke)?;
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
