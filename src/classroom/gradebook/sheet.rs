//! A CSV file as cells that know their place in its text, so that some can be filled and no other byte changes.

use std::ops::Range;

use csv_core::{ReadFieldResult, ReaderBuilder};

use crate::classroom::people::is_number;

pub(super) struct Row {
    pub line: usize,
    pub cells: Vec<Cell>,
}

pub(super) struct Cell {
    /// Without quotes, or spaces at its ends.
    pub text: String,
    pub span: Range<usize>,
}

/// Without those that are empty.
pub(super) fn rows(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let mut reader = ReaderBuilder::new().delimiter(separator).build();
    let (mut at, mut line, mut counted, mut buffer) = (0, 1, 0, vec![0; text.len() + 1]);
    let next_row = move || {
        let (mut cells, mut start, mut length) = (Vec::<Cell>::new(), at, 0);
        loop {
            let (result, read, written) = reader.read_field(&text.as_bytes()[at..], &mut buffer[length..]);
            (at, length) = (at + read, length + written);
            let record_end = match result {
                ReadFieldResult::Field { record_end } => record_end,
                ReadFieldResult::InputEmpty => continue,
                ReadFieldResult::End | ReadFieldResult::OutputFull => return None,
            };
            // What was read includes the line ends before a row, and the byte that ends the cell.
            let end = at - usize::from(read > 0);
            if cells.is_empty() {
                start = end - text[start..end].trim_start_matches(['\r', '\n']).len();
                let passed = &text[counted..start];
                line += passed.matches(['\r', '\n']).count() - passed.matches("\r\n").count();
                counted = start;
            }
            cells.push(Cell { text: String::from_utf8_lossy(&buffer[..length]).trim().to_owned(), span: start..end });
            (start, length) = (at, 0);
            if record_end {
                return Some(Row { line, cells });
            }
        }
    };
    std::iter::from_fn(next_row).filter(|row| row.filled() > 0)
}

impl Row {
    /// A row may stop short of a column.
    pub fn text(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| &cell.text)
    }

    pub fn filled(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.text.is_empty()).count()
    }

    /// The part of the file's `text` to replace, and with what, to put a `number` in a column.
    pub fn edit(&self, text: &str, separator: u8, column: usize, number: &str) -> (Range<usize>, String) {
        let (separator, cell) = (char::from(separator), &self.cells[column.min(self.cells.len() - 1)]);
        let lacking = (column + 1).saturating_sub(self.cells.len());
        let is_quoted = |cell: &Cell| text[cell.span.clone()].starts_with('"');
        let quote = if number.contains(separator) || (lacking == 0 && is_quoted(cell)) { "\"" } else { "" };
        let span = if lacking == 0 { cell.span.clone() } else { cell.span.end..cell.span.end };
        (span, format!("{}{quote}{number}{quote}", separator.to_string().repeat(lacking)))
    }

    /// Whether a stray quote has run this row into those below it.
    pub fn has_open_quote(&self, text: &str) -> bool {
        let mut cells = self.cells.iter().map(|cell| text[cell.span.clone()].trim_end());
        cells.any(|cell| cell.contains(['\r', '\n']) && !cell.ends_with('"'))
    }
}

/// `None` also for `1,000` or `1.000` with the sign that the file does not use for decimals.
pub(super) fn number(text: &str, has_decimal_comma: bool) -> Option<f64> {
    let (whole, part) = text.split_once(['.', ',']).unwrap_or((text, "0"));
    let is_doubtful = part.len() == 3 && text.contains(',') != has_decimal_comma;
    let value = format!("{whole}.{part}").parse().ok().filter(|value: &f64| value.is_finite());
    value.filter(|_| is_number(whole) && is_number(part) && !is_doubtful)
}
