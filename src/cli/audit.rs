//! `paintscript audit [ASSIGNMENT...]`: tries wrong programs against a lesson's checks.

use std::path::{Path, PathBuf};

use super::options::RunOptions;
use super::status::Status;
use super::{Colours, CommandResult, print, print_styled};
use crate::classroom::assignment::{Lesson, open_project};
use crate::classroom::audit::{Audit, NewGrid};
use crate::classroom::report::audit as report;
use crate::classroom::{Settings, lessons_in};
use crate::project::{has_extension, unpack};
use crate::source::Diagnostic;

const EXAMPLES: &str = "\
Examples:
  paintscript audit                        The lesson in this folder, or all the lessons below it
  paintscript audit lesson_3 --write-grids
  paintscript audit step.level --solution answer.py --format json";

/// A new grid can be varied in its turn, which may show further holes.
const MAX_ROUNDS: usize = 4;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// Lessons, as folders, zips or .level files, or folders of lessons
    #[arg(value_name = "ASSIGNMENT", default_value = ".")]
    paths: Vec<PathBuf>,
    /// Add the grids that close holes, as new main.NAME.grid files
    #[arg(long)]
    write_grids: bool,
    /// The solution of one lesson, as a file, a folder or a zip [default: its `solution`]
    #[arg(long, value_name = "PATH")]
    solution: Option<PathBuf>,
    /// The validation file of one lesson [default: its own]
    #[arg(long, value_name = "FILE")]
    tests: Option<PathBuf>,
    /// The form of the report
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    options: RunOptions,
}

#[derive(Clone, Copy, Default, Eq, PartialEq, clap::ValueEnum)]
enum Format {
    #[default]
    Text,
    Json,
}

/// The audit is of the lesson with the grids that were written.
struct Audited {
    path: PathBuf,
    audit: Audit,
    written: Vec<NewGrid>,
}

impl Arguments {
    pub fn execute(self, colours: Colours) -> CommandResult {
        let settings = Settings { solution: self.solution.clone(), ..self.options.settings() };
        let (mut done, mut has_bad_input) = (Vec::new(), false);
        for path in self.lessons()? {
            match self.audit(path, &settings) {
                Ok(audited) if self.format == Format::Text => {
                    print_styled(&audited.text(colours.stdout), colours.stdout)?;
                    done.push(audited);
                }
                Ok(audited) => done.push(audited),
                Err(diagnostic) => {
                    diagnostic.report(colours.stderr);
                    has_bad_input = true;
                }
            }
        }
        let audits: Vec<&Audit> = done.iter().map(|it| &it.audit).collect();
        match self.format {
            _ if done.is_empty() => {}
            Format::Text => print_styled(&report::tally(&audits), colours.stdout)?,
            Format::Json => print(report::json(done.iter().map(Audited::parts)))?,
        }
        Ok(Status::of_many(has_bad_input, audits.iter().all(|audit| audit.passes())))
    }

    /// A folder with no lesson below it is taken for one itself, which will say what it lacks.
    fn lessons(&self) -> Result<Vec<PathBuf>, Diagnostic> {
        if self.solution.is_some() || self.tests.is_some() {
            let is_one = self.paths.len() == 1;
            return is_one
                .then(|| self.paths.clone())
                .ok_or_else(|| Diagnostic::input("`--solution` and `--tests` belong to one lesson"));
        }
        let within =
            |path: &PathBuf| Some(lessons_in(path)).filter(|all| !all.is_empty()).unwrap_or(vec![path.clone()]);
        Ok(self.paths.iter().flat_map(within).collect())
    }

    fn audit(&self, path: PathBuf, settings: &Settings) -> Result<Audited, Diagnostic> {
        let audit = || Audit::of(&Lesson::at(&path, open_project(&path)?, self.tests.as_deref(), settings)?, settings);
        let (mut latest, mut written) = (audit()?, Vec::new());
        for _ in 0..MAX_ROUNDS {
            if self.write_grids && !latest.grids.is_empty() {
                write(&path, &latest.grids)?;
                written.append(&mut latest.grids);
                latest = audit()?;
            }
        }
        Ok(Audited { path, audit: latest, written })
    }
}

fn write(lesson: &Path, grids: &[NewGrid]) -> Result<(), Diagnostic> {
    if !lesson.is_dir() {
        let help = match has_extension(lesson, "zip") {
            true => "Unzip it, and audit the folder.",
            false => "Unpack it with `paintscript import`, and audit the folder.",
        };
        return Err(
            Diagnostic::input(format!("cannot add grids to {}: it is not a folder", lesson.display())).help(help)
        );
    }
    unpack(lesson, &grids.iter().map(|new| (new.name.as_str(), new.text.as_bytes())).collect::<Vec<_>>())
}

impl Audited {
    fn text(&self, colour: bool) -> String {
        let draw = |new: &NewGrid| report::written_grid(&self.path.join(&new.name).to_string_lossy(), new, colour);
        self.written.iter().map(draw).collect::<String>() + &report::text(&self.audit) + "\n"
    }

    fn parts(&self) -> (String, &Audit, Vec<&str>) {
        (self.path.to_string_lossy().into(), &self.audit, self.written.iter().map(|new| new.name.as_str()).collect())
    }
}
