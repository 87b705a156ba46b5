//! One column of a gradebook: finding it, and filling it with a class's marks.

use super::Gradebook;
use super::sheet::{Row, number};
use crate::classroom::grading::Class;
use crate::classroom::people::{folded, is_number, words};
use crate::classroom::wording::all_listed;
use crate::english::counted;
use crate::source::Diagnostic;

/// How the ids and maximums start that come after a title.
const ADDITIONS: [&str; 7] = [" (", "（", " [total pts", " points grade", " <", " out of ", " /"];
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
        self.refuse_other_layouts(index)?;
        let has_decimal_comma = self.has_decimal_comma();
        Ok(Column { gradebook: self, index, maximums: self.maximums_of(index, has_decimal_comma)?, has_decimal_comma })
    }

    /// Refuses a file in some of whose rows this column may lie elsewhere.
    fn refuse_other_layouts(&self, index: usize) -> Result<(), Diagnostic> {
        let (origin, title) = (&self.file.origin, folded(&self.header.titles[index]));
        if let Some(row) = self.later_headers.iter().find(|row| folded(row.text(index)) != title) {
            let message = format!("{origin}:{}: a second table starts here, with other titles", row.line);
            return Err(Diagnostic::input(message).help("Save each table as a file of its own."));
        }
        // A separator inside a cell makes two of it, and moves the rest. One at the end of every row does no harm.
        let (titles, narrowest) = (self.header.titles.len(), self.students.iter().map(|row| row.cells.len()).min());
        let personal = self.header.personal_columns();
        let is_shifted = |row: &&Row| {
            let is_filled = |column| !row.text(column).is_empty() && !personal.contains(&column);
            let is_wider = row.cells.len() > titles && Some(row.cells.len()) > narrowest;
            is_wider && (0..index).any(|column| is_filled(column) && is_filled(column + 1))
        };
        let Some(Row { line, cells }) = self.students.iter().find(is_shifted) else { return Ok(()) };
        let message = format!("{origin}:{line}: this row has {} cells, but there are {titles} titles", cells.len());
        Err(Diagnostic::input(message)
            .help("Put quotes around a cell that has a comma in it, or remove the spare cell."))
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
            None => {
                "in the assignment's own points, since the file states no maximum above 0, such as a title's ` /10`"
                    .into()
            }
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
