//! `paintscript check`: finds mistakes without running.

use std::io::Write;
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::options::Libraries;
use super::{Colours, CommandResult, Status, print};
use crate::classroom::in_place;
use crate::english::counted;
use crate::lint::Finding;
use crate::project::{Project, has_extension};
use crate::run::check::{Checked, check_file, check_project};
use crate::source::{Diagnostic, Severity, printable, with_deep_stack};

const EXAMPLES: &str = "\
Examples:
  paintscript check main.py
  paintscript check period3/ --lib helpers/
  paintscript check --format json main.py";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// Python files, folders or zips of them, .level files, or - for standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// How to print what is found
    #[arg(long, value_enum, default_value = "text")]
    format: Format,

    #[command(flatten)]
    libraries: Libraries,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// Each mistake with its source lines
    Text,
    /// One line for each, as file:line:column: message
    Concise,
    /// An array of objects, for editors
    Json,
}

/// One finding as JSON.
#[derive(Serialize)]
struct Entry<'a> {
    file: &'a str,
    line: usize,
    column: usize,
    /// Just past the last character.
    end_line: usize,
    end_column: usize,
    severity: &'static str,
    code: &'static str,
    message: &'a str,
    help: Option<&'a str>,
}

impl<'a> Entry<'a> {
    fn of(Finding { code, diagnostic }: &'a Finding) -> Option<Self> {
        let place = diagnostic.location()?;
        Some(Self {
            file: place.file.name(),
            line: place.line(),
            column: place.file.column(place.span.start),
            end_line: place.file.line(place.span.end),
            end_column: place.file.column(place.span.end),
            severity: if diagnostic.severity == Severity::Error { "error" } else { "warning" },
            code: code.name(),
            message: &diagnostic.message,
            help: diagnostic.help.as_deref(),
        })
    }

    fn line(&self) -> String {
        let Self { file, line, column, severity, message, .. } = self;
        let help = self.help.map(|help| format!(" ({help})")).unwrap_or_default();
        printable(&format!("{file}:{line}:{column}: {severity}: {message}{help}")).replace('\n', " ") + "\n"
    }
}

impl Arguments {
    pub fn execute(self, colours: Colours) -> CommandResult {
        let checked: Vec<Checked> = with_deep_stack(|| {
            let check = |path: &PathBuf| {
                check_path(path, &self.libraries.folders, colours).unwrap_or_else(|error| vec![Err(error)])
            };
            self.paths.iter().flat_map(check).collect()
        })?;
        let findings: Vec<&Finding> = checked.iter().flatten().flatten().collect();
        print(self.format.report(&findings, colours.stdout))?;
        let unreadable: Vec<&Diagnostic> = checked.iter().filter_map(|file| file.as_ref().err()).collect();
        unreadable.iter().for_each(|error| error.report(colours.stderr));
        let errors = findings.iter().filter(|finding| finding.diagnostic.severity == Severity::Error).count();
        if matches!(self.format, Format::Text) && unreadable.len() < checked.len() {
            let summary = summary(checked.len() - unreadable.len(), errors, findings.len() - errors);
            let _ = writeln!(std::io::stderr(), "{summary}");
        }
        Ok(Status::of_many(!unreadable.is_empty(), errors == 0))
    }
}

impl Format {
    fn report(self, findings: &[&Finding], colour: bool) -> String {
        match self {
            Self::Text => findings.iter().map(|finding| finding.diagnostic.render(colour) + "\n").collect(),
            Self::Concise => findings.iter().copied().filter_map(Entry::of).map(|entry| entry.line()).collect(),
            Self::Json => {
                let entries: Vec<Entry> = findings.iter().copied().filter_map(Entry::of).collect();
                serde_json::to_string_pretty(&entries).expect("the entries hold only text and numbers") + "\n"
            }
        }
    }
}

fn check_path(path: &Path, libraries: &[PathBuf], colours: Colours) -> Result<Vec<Checked>, Diagnostic> {
    let files = Project::open_as_packed(path)?;
    files.level_encoding_note().inspect(|note| note.report(colours.stderr));
    let project = in_place(&files).with_libraries(libraries)?;
    if !(path.is_dir() || has_extension(path, "level") || has_extension(path, "zip")) {
        return Ok(vec![check_file(&project, &project.program()?)]);
    }
    let checked = check_project(&files, &project);
    if checked.is_empty() {
        return Err(Diagnostic::input(format!("there are no Python files in {}", path.display())));
    }
    Ok(checked)
}

fn summary(files: usize, errors: usize, warnings: usize) -> String {
    let found = match (errors, warnings) {
        (0, 0) => "no mistakes found".to_owned(),
        _ => format!("{}, {}", counted(errors, "error"), counted(warnings, "warning")),
    };
    format!("Checked {}: {found}.", counted(files, "file"))
}
