//! The row of titles, and the columns in it that say who each student is.

use super::sheet::{Row, rows};
use crate::classroom::download::{Identity, Layout};
use crate::classroom::people::folded;

const SEPARATORS: [u8; 3] = *b",;\t";
/// How far down the titles may be.
const MAX_ROWS_ABOVE: usize = 20;

/// Titles as `folded` gives them, the best first.
const FULL_NAME: &str = "fullname studentname student name names students pupil pupilname learner lastfirst \
    lastnamefirstname nameofstudent";
const FIRST_NAME: &str = "firstname first givenname forename studentfirstname vorname prenom nombre";
const LAST_NAME: &str = "lastname last surname familyname studentlastname nachname nom apellido apellidos";
const SECTION: &str = "section sections period class group block";
const ANY_ID: &str = "id studentid sid userid username sisuserid sisloginid uniqueuserid orgdefinedid idnumber email \
    emailaddress";

pub(super) struct Header {
    pub separator: u8,
    pub line: usize,
    pub titles: Vec<String>,
    /// One column, or the first name's and the last name's.
    names: Vec<usize>,
    /// Whether no title says where the names are, so that they are taken from the first column.
    pub is_assumed: bool,
}

impl Header {
    /// The widest row near the top that has a column of names, under the separator that makes it widest.
    pub fn find(text: &str) -> Option<Self> {
        let headers = SEPARATORS.into_iter().flat_map(|separator| {
            rows(text, separator).take(MAX_ROWS_ABOVE).map(move |row| (row.filled(), Self::of(separator, &row)))
        });
        // In a list with one column, the comma of `Ash, Ada` is part of the name.
        let splits_names = |header: &Self| header.titles.len() == 1 && header.separator != b'\t';
        // As in a heading such as `Name:,Ms Lee,Class:,7B`.
        let is_label = |header: &Self| {
            let has_value = |at: usize| header.titles[at].ends_with(':') && !header.titles[at + 1].is_empty();
            header.titles.len() >= 4 && has_value(0) && has_value(2) && !header.titles[1].ends_with(':')
        };
        let best = headers
            .min_by_key(|(width, it)| (it.is_assumed, is_label(it), std::cmp::Reverse(*width), splits_names(it)));
        best.map(|(_, header)| header)
    }

    fn of(separator: u8, row: &Row) -> Self {
        let titles = row.cells.iter().map(|cell| cell.text.clone()).collect();
        let mut header = Self { separator, line: row.line, titles, names: Vec::new(), is_assumed: false };
        let [full, first, last] = [FULL_NAME, FIRST_NAME, LAST_NAME].map(|titles| header.columns(titles).next());
        header.names = match (first, last, full) {
            // Beside one half of a name, `Name` is the other half.
            (Some(first), Some(last), _) | (Some(first), None, Some(last)) | (None, Some(last), Some(first)) => {
                vec![first, last]
            }
            _ => full.or(first).or(last).or_else(|| header.columns(ANY_ID).next()).into_iter().collect(),
        };
        header.is_assumed = header.names.is_empty();
        if header.is_assumed {
            header.names.push(0);
        }
        header
    }

    pub fn columns<'a>(&'a self, titles: &'a str) -> impl Iterator<Item = usize> + 'a {
        let own: Vec<String> = self.titles.iter().map(|title| folded(title)).collect();
        titles.split_whitespace().filter_map(move |title| own.iter().position(|own| own == title))
    }

    /// The column with the ids that a download in this layout has. Brightspace exports none of those.
    pub fn id_column(&self, layout: Layout) -> Option<usize> {
        let titles = match layout {
            Layout::Canvas => "id canvasid",
            Layout::Moodle => "identifier",
            Layout::Blackboard => "username",
            Layout::Github => "githubusername github username",
            Layout::Schoology => "uniqueuserid id",
            Layout::Gradescope => "sid studentid sisuserid idnumber id",
            _ => "",
        };
        self.columns(titles).next()
    }

    /// Those that a student may have named a file after.
    pub fn any_id_columns(&self) -> Vec<usize> {
        self.columns(ANY_ID).collect()
    }

    pub fn section_column(&self) -> Option<usize> {
        self.columns(SECTION).next()
    }

    /// Those that say who a student is, and so hold no mark.
    pub fn personal_columns(&self) -> Vec<usize> {
        let others = [ANY_ID, SECTION, FULL_NAME, "identifier"].into_iter().flat_map(|titles| self.columns(titles));
        others.chain(self.names.iter().copied()).collect()
    }

    /// A title that is only assumed may be a student's name, so then the whole row must agree.
    pub fn is_repeated_in(&self, row: &Row) -> bool {
        match self.is_assumed {
            true => row.cells.iter().map(|cell| &cell.text).eq(&self.titles),
            false => self.names.iter().all(|&column| folded(row.text(column)) == folded(&self.titles[column])),
        }
    }

    pub fn identity(&self, row: &Row, id_column: Option<usize>, section_column: Option<usize>) -> Identity {
        let names: Vec<&str> = self.names.iter().map(|&column| row.text(column)).collect();
        let [id, section] = [id_column, section_column].map(|column| column.map_or("", |it| row.text(it)));
        // Moodle writes a word before the number.
        let is_moodles = id_column.is_some_and(|column| self.titles[column].eq_ignore_ascii_case("identifier"));
        let id = if is_moodles { id.trim_start_matches(|it: char| !it.is_ascii_digit()) } else { id };
        Identity { name: names.join(" ").trim().to_owned(), id: id.to_owned(), section: section.to_owned() }
    }
}
