//! `paintscript grade ASSIGNMENT SUBMISSIONS`: marks a class.

use std::io::Write;
use std::path::{Path, PathBuf};

use indicatif::{ProgressBar, ProgressStyle};

use super::options::{Jobs, ProjectOptions, RunOptions};
use super::overwrite::{refusal, spare_inputs};
use super::status::Status;
use super::{Colours, CommandResult, print, print_styled};
use crate::classroom::grading::{Assignment, Class, Evidence, Paths, Roster, grade};
use crate::classroom::report::{csv, gradescope, html, json, junit, plain, table};
use crate::classroom::{Role, Settings};
use crate::project::{has_extension, write_atomically};
use crate::source::{Diagnostic, printable};

const EXAMPLES: &str = "\
Examples:
  paintscript grade assignment submissions
  paintscript grade assignment class.zip -o marks.csv
  paintscript grade lesson.level class.zip --solution answer.py -o class.html
  paintscript grade assignment submission --single --format gradescope -o results.json";

const SPREADSHEETS: [&str; 6] = ["xlsx", "xlsm", "xls", "ods", "numbers", "tsv"];

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("solution", |it| it.help("The solution, as a file or a folder [default: the assignment's `solution`]")))]
pub(super) struct Arguments {
    /// A .level file, or a folder with starter files, grids, and a validation file, a `solution` folder or both
    assignment: PathBuf,
    /// A folder or zip with one .py file, folder or zip for each student
    submissions: PathBuf,
    /// Take SUBMISSIONS as the files of one student
    #[arg(long)]
    single: bool,
    /// The validation file [default: the assignment's own]
    #[arg(long, value_name = "FILE")]
    tests: Option<PathBuf>,
    /// The form of the report [default: by the extension of -o, else text]
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// Write the report to this file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    project: ProjectOptions,
    #[command(flatten)]
    options: RunOptions,
}

#[derive(Clone, Copy, Eq, PartialEq, clap::ValueEnum)]
enum Format {
    Text,
    Csv,
    Json,
    Junit,
    Html,
    Gradescope,
}

impl Format {
    /// Refuses a name that promises something that we do not write.
    fn of_file(path: &Path) -> Result<Self, Diagnostic> {
        let formats =
            [("csv", Self::Csv), ("json", Self::Json), ("xml", Self::Junit), ("html", Self::Html), ("htm", Self::Html)];
        if SPREADSHEETS.iter().any(|extension| has_extension(path, extension)) {
            let help = format!("Use `-o {}`. Every spreadsheet opens it.", path.with_extension("csv").display());
            return Err(refusal(path, "the only spreadsheet format here is CSV").help(help));
        }
        if let Some(role) = Role::of(path) {
            return Err(refusal(path, &format!("that is the name of {}, not of a report", role.noun()))
                .help("End the name in `.csv`, `.html`, `.json`, `.xml` or `.txt`."));
        }
        let named = formats.into_iter().find(|(extension, _)| has_extension(path, extension));
        Ok(named.map_or(Self::Text, |(_, format)| format))
    }

    fn evidence(self) -> Evidence {
        match self {
            Self::Csv => Evidence::None,
            Self::Json | Self::Junit => Evidence::Diffs,
            Self::Text | Self::Gradescope => Evidence::OfFailures,
            Self::Html => Evidence::All,
        }
    }

    fn write(self, class: &Class) -> Vec<u8> {
        match self {
            Self::Text => plain(&table::class(class, false)).into_bytes(),
            Self::Csv => csv::class(class),
            Self::Json => json::class(class),
            Self::Junit => junit::class(class),
            Self::Html => html::class(class),
            Self::Gradescope => {
                class.students().flat_map(|(student, marks)| gradescope::results(student, marks)).collect()
            }
        }
    }
}

impl Arguments {
    pub fn execute(self, colours: Colours) -> CommandResult {
        self.output.iter().try_for_each(|output| self.check_output(output))?;
        let implied = || self.output.as_deref().map_or(Ok(Format::Text), Format::of_file);
        let format = self.format.map_or_else(implied, Ok)?;
        self.check_usage(format)?;
        let class = self.grade(format.evidence(), colours)?;
        match &self.output {
            None if format == Format::Text => print_styled(&table::class(&class, colours.stdout), colours.stdout)?,
            None => print(format.write(&class))?,
            Some(path) => {
                let report = format.write(&class);
                write_atomically(path, &if format == Format::Csv { csv::for_excel(report) } else { report })?;
                let summary = format!("{}Wrote {}\n", table::summary(&class), printable(&path.to_string_lossy()));
                let summary = if colours.stderr { summary } else { plain(&summary) };
                let _ = anstream::AutoStream::always(std::io::stderr()).write_all(summary.as_bytes());
            }
        }
        Ok(Status::Success)
    }

    /// Finds what would otherwise be found only after the whole class has been graded, or never.
    fn check_usage(&self, format: Format) -> Result<(), Diagnostic> {
        if format == Format::Gradescope && !self.single {
            return Err(Diagnostic::input("Gradescope's results file is for one student").help("Add `--single`."));
        }
        if !self.single && is_same_file(&self.assignment, &self.submissions) {
            return Err(Diagnostic::input("the submissions cannot be the assignment itself")
                .help("Put them in a folder of their own, so that students cannot read each other's files."));
        }
        Ok(())
    }

    fn check_output(&self, output: &Path) -> Result<(), Diagnostic> {
        let mut inputs =
            [&self.assignment, &self.submissions].into_iter().chain(&self.tests).chain(self.project.files());
        match output.parent() {
            _ if inputs.any(|input| is_same_file(input, output)) => Err(refusal(output, "the grading reads it")),
            Some(folder) if !Path::new(".").join(folder).is_dir() => Err(refusal(output, "no such folder")),
            _ => spare_inputs(output, None),
        }
    }

    fn grade(&self, evidence: Evidence, colours: Colours) -> Result<Class, Diagnostic> {
        let settings = Settings { jobs: self.jobs.count, ..self.project.settings(&self.options)? };
        let paths = Paths {
            assignment: &self.assignment,
            submissions: &self.submissions,
            tests: self.tests.as_deref(),
            solution: settings.solution.as_deref(),
            report: self.output.as_deref(),
        };
        let assignment = Assignment::open(&paths, &settings)?;
        let roster = if self.single { Roster::single(paths.submissions) } else { Roster::class(&paths, &assignment) }?;
        assignment.notes.iter().chain(&roster.notes).for_each(|note| note.report(colours.stderr));

        // It draws nothing unless stderr is a terminal.
        let style = ProgressStyle::with_template("Grading {wide_bar} {pos}/{len}").expect("the template is valid");
        let bar = ProgressBar::new(roster.len() as u64).with_style(style);
        let class = grade(&assignment, &roster, evidence, settings.jobs, || bar.inc(1));
        bar.finish_and_clear();
        Ok(class)
    }
}

fn is_same_file(one: &Path, other: &Path) -> bool {
    matches!((one.canonicalize(), other.canonicalize()), (Ok(one), Ok(other)) if one == other)
}
