//! The forms of a class's report, and which one each file gets.

use std::path::{Path, PathBuf};

use crate::classroom::Role;
use crate::classroom::grading::{Detail, Evidence};
use crate::cli::overwrite::refusal;
use crate::project::has_extension;
use crate::source::Diagnostic;

const SPREADSHEETS: [&str; 6] = ["xlsx", "xlsm", "xls", "ods", "numbers", "tsv"];

#[derive(Clone, Copy, Eq, PartialEq, clap::ValueEnum)]
pub(super) enum Format {
    Text,
    Csv,
    Json,
    Junit,
    Html,
    Gradescope,
    Gradebook,
}

impl Format {
    /// `chosen` goes to the first file whose extension suits it, else to the first that names no other format.
    pub fn of_files(paths: &[PathBuf], chosen: Option<Self>) -> Result<Vec<Self>, Diagnostic> {
        let usual = match chosen {
            Some(Self::Gradebook) => Some(Self::Csv),
            Some(Self::Gradescope) => Some(Self::Json),
            other => other,
        };
        let first_with = |format| paths.iter().position(|path| Self::of_extension(path) == format);
        let taker = first_with(usual).or_else(|| first_with(None)).or((paths.len() == 1).then_some(0));
        if chosen.is_some() && taker.is_none() && !paths.is_empty() {
            return Err(Diagnostic::input("no `-o` file has the extension that goes with `--format`"));
        }
        let format = |(index, path): (usize, &PathBuf)| {
            chosen.filter(|_| taker == Some(index)).map_or_else(|| Self::of_file(path), Ok)
        };
        paths.iter().enumerate().map(format).collect()
    }

    fn of_extension(path: &Path) -> Option<Self> {
        let formats =
            [("csv", Self::Csv), ("json", Self::Json), ("xml", Self::Junit), ("html", Self::Html), ("htm", Self::Html)];
        formats.into_iter().find(|(extension, _)| has_extension(path, extension)).map(|(_, format)| format)
    }

    /// Refuses a name that promises something that we do not write.
    fn of_file(path: &Path) -> Result<Self, Diagnostic> {
        if SPREADSHEETS.iter().any(|extension| has_extension(path, extension)) {
            let help = format!("Use `-o {}`. Every spreadsheet opens it.", path.with_extension("csv").display());
            return Err(refusal(path, "the only spreadsheet format here is CSV").help(help));
        }
        if let Some(role) = Role::of(path) {
            return Err(refusal(path, &format!("that is the name of {}, not of a report", role.noun()))
                .help("End the name in `.csv`, `.html`, `.json`, `.xml` or `.txt`."));
        }
        Ok(Self::of_extension(path).unwrap_or(Self::Text))
    }

    /// What all of `formats` need.
    pub fn evidence(formats: &[Self]) -> Evidence {
        let details = formats.iter().map(|format| match format {
            Self::Csv | Self::Gradebook => Detail::None,
            Self::Json | Self::Junit => Detail::Diffs,
            Self::Text | Self::Gradescope => Detail::OfFailures,
            Self::Html => Detail::All,
        });
        Evidence { detail: details.max().unwrap_or(Detail::None), has_full_messages: formats.contains(&Self::Json) }
    }
}
