//! A class as CSV for a spreadsheet or a gradebook: a row for each student, then a column for each check.

use csv::{Terminator, WriterBuilder};

use crate::classroom::grading::Class;

const COLUMNS: [&str; 5] = ["student", "status", "score", "max_score", "message"];
/// These come after the checks.
const LAST_COLUMNS: [&str; 4] = ["id", "section", "late", "note"];

pub(crate) fn class(class: &Class) -> Vec<u8> {
    write(class).expect("rows of one length can be written to memory")
}

/// Excel reads a file as UTF-8 only if it starts with a byte order mark. Plain ASCII needs none.
pub(crate) fn for_excel(table: Vec<u8>) -> Vec<u8> {
    if table.is_ascii() { table } else { ["\u{feff}".as_bytes(), &table].concat() }
}

fn write(class: &Class) -> csv::Result<Vec<u8>> {
    let mut table = WriterBuilder::new().terminator(Terminator::CRLF).from_writer(Vec::new());
    let checks = class.students().next().map_or(&[][..], |(_, marks)| &marks.checks);
    let titles = COLUMNS.map(String::from).into_iter().chain(checks.iter().map(|check| inert(&check.name)));
    table.write_record(titles.chain(LAST_COLUMNS.map(String::from)))?;
    for (student, marks) in class.students() {
        let (score, max_score) = (marks.score().to_string(), marks.max_score().to_string());
        let row =
            [inert(&student.who.name), marks.status.name().into(), score, max_score, inert(&student.words.message)];
        let last =
            [inert(&student.who.id), inert(&student.who.section), student.is_late.to_string(), inert(&student.note)];
        table.write_record(
            row.into_iter().chain(marks.checks.iter().map(|check| check.score().to_string())).chain(last),
        )?;
    }
    table.into_inner().map_err(|failure| failure.into_error().into())
}

/// Puts `'` before what a spreadsheet would take for a formula, also after a `;`, where some languages split cells.
fn inert(text: &str) -> String {
    let is_formula = |part: &str| {
        let part = part.trim_start_matches(|character: char| character.is_whitespace() || character == '"');
        part.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
    };
    text.split_inclusive(';').flat_map(|part| [if is_formula(part) { "'" } else { "" }, part]).collect()
}

#[cfg(test)]
mod tests {
    use super::inert;

    #[test]
    fn formulas_become_text() {
        assert_eq!(inert("=1+1"), "'=1+1");
        assert_eq!(inert(" @a;-b"), "' @a;'-b");
        assert_eq!(inert("a = b; c"), "a = b; c");
    }
}
