//! `paintscript validate [PROJECT]`: runs a level's own tests.

use std::path::PathBuf;

use super::options::ProjectOptions;
use super::status::Status;
use super::test::Format;
use super::{Colours, CommandResult, print, print_styled};
use crate::classroom::Validation;
use crate::classroom::report::{json, junit, text};

const EXAMPLES: &str = "\
Examples:
  paintscript validate
  paintscript validate lesson.level --solution answer.py
  paintscript validate answer.py --tests checks.py --format json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// A folder, a zip, a Python file or a .level file
    #[arg(value_name = "PROJECT", default_value = ".")]
    path: PathBuf,
    /// The validation file [default: the level's own, else test*.py and *_test.py]
    #[arg(long, value_name = "FILE")]
    tests: Option<PathBuf>,
    /// The form of the report
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    project: ProjectOptions,
}

impl Arguments {
    pub fn execute(self, colours: Colours) -> CommandResult {
        let validation = Validation::of(&self.path, self.tests.as_deref(), &self.project.settings()?)?;
        validation.warnings.iter().for_each(|warning| warning.report(colours.stderr));
        match self.format {
            Format::Text => print_styled(&text::validation(&validation, colours.stdout), colours.stdout)?,
            Format::Json => print(json::validation(&validation))?,
            Format::Junit => print(junit::validation(&validation))?,
        }
        Ok(match validation.ending.diagnostic() {
            Some(stop) => {
                stop.report(colours.stderr);
                (&validation.ending).into()
            }
            None if validation.passes() => Status::Success,
            None => Status::Failed,
        })
    }
}
