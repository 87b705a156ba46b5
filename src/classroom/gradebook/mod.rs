//! The teacher's exported gradebook: the list of a class, and the file that takes its marks back to the platform.

mod column;
mod header;
mod matching;
mod maximum;
mod sheet;

pub(crate) use column::Column;
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use header::Header;
use sheet::Row;

use super::people::folded;
use super::wording::one_line;
use crate::project::File;
use crate::source::{Diagnostic, decode};

/// What stands in place of a name in a row of maximums, and in other rows that are nobody's.
const MAXIMUM_ROWS: &str =
    "pointspossible possiblepoints maxpoints maximumpoints maximum maxscore maxmarks outof points";
const OTHER_ROWS: &str = "average classaverage mean median total totals duedate studenttest teststudent";
const MAX_CELLS: usize = 5_000_000;

pub(crate) struct Gradebook {
    file: File,
    text: String,
    encoding: &'static Encoding,
    header: Header,
    students: Vec<Row>,
    /// The rows that state them.
    maximums: Vec<Row>,
    /// Where the titles are given again, as for each section.
    later_headers: Vec<Row>,
    /// What the teacher should hear about how it was read.
    pub notes: Vec<Diagnostic>,
}

impl Gradebook {
    pub fn parse(file: &File) -> Result<Self, Diagnostic> {
        let origin = &file.origin;
        let help = "Export the gradebook, or save your own sheet, as CSV, with a column that is titled `Name`.";
        let decoded = decode(origin, &file.bytes).map_err(|fault| fault.help(help))?;
        let text = decoded.text.into_owned();
        if text.matches([',', ';', '\t', '\n', '\r']).count() > MAX_CELLS {
            return Err(Diagnostic::input(format!("{origin} has more than the limit of {MAX_CELLS} cells")));
        }
        let no_students = || Diagnostic::input(format!("{origin} lists no students under a row of titles")).help(help);
        let header = Header::find(&text).ok_or_else(no_students)?;

        let (mut students, mut maximums, mut later_headers) = (Vec::new(), Vec::new(), Vec::new());
        let id_columns: Vec<usize> = header.columns("identifier id username").collect();
        for row in sheet::rows(&text, header.separator) {
            if row.has_open_quote(&text) {
                return Err(Diagnostic::input(format!("{origin}:{}: a quote is opened and never closed", row.line)));
            }
            let name = header.identity(&row, None, None).name;
            let labels = [folded(&name), folded(row.text(0))];
            let is_among = |list: &str| list.split(' ').any(|label| labels.iter().any(|it| it == label));
            let has_key = !labels[0].is_empty() || id_columns.iter().any(|&column| !row.text(column).is_empty());
            if is_among(MAXIMUM_ROWS) {
                maximums.push(row);
            } else if row.line > header.line && header.is_repeated_in(&row) {
                later_headers.push(row);
            } else if row.line > header.line && has_key && !is_among(OTHER_ROWS) {
                students.push(row);
            }
        }
        if students.is_empty() {
            return Err(no_students());
        }
        let mut notes = Vec::from_iter(decoded.note);
        if header.is_assumed {
            let (title, line) = (one_line(&header.titles[0]), header.line);
            let note = Diagnostic::warning(format!(
                "no column of {origin} is titled `Name`, so the first is taken, below `{title}` on line {line}"
            ));
            notes.push(note.help("If that line is a student's, put a row of titles at the top."));
        }
        Ok(Self {
            file: file.clone(),
            text,
            encoding: decoded.encoding,
            header,
            students,
            maximums,
            later_headers,
            notes,
        })
    }

    /// The titles of the columns that could take marks.
    pub fn columns(&self) -> Vec<&str> {
        self.mark_columns().map(|(_, title)| title).collect()
    }

    fn mark_columns(&self) -> impl Iterator<Item = (usize, &str)> {
        let personal = self.header.personal_columns();
        let titles = self.header.titles.iter().map(String::as_str).enumerate();
        titles.filter(move |(column, title)| !title.is_empty() && !personal.contains(column))
    }

    /// `text` in the file's own encoding, after any byte order mark that the file has.
    fn encode(&self, text: &str) -> Vec<u8> {
        let mark = Encoding::for_bom(&self.file.bytes).map_or(0, |(_, length)| length);
        let mut bytes = self.file.bytes[..mark].to_vec();
        match self.encoding {
            // `encoding_rs` reads these two but does not write them.
            wide if wide == UTF_16LE => bytes.extend(text.encode_utf16().flat_map(u16::to_le_bytes)),
            wide if wide == UTF_16BE => bytes.extend(text.encode_utf16().flat_map(u16::to_be_bytes)),
            other => bytes.extend(&*other.encode(text).0),
        }
        bytes
    }
}
