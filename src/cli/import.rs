//! `paintscript import LEVEL DIR`: unpacks a level.

use std::path::PathBuf;

use super::{Colours, CommandResult, Status, print};
use crate::classroom::is_test_file;
use crate::project::{Level, unpack};
use crate::source::{Diagnostic, printable};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  paintscript import 'to the cone.level' to_the_cone")]
pub(super) struct Arguments {
    /// A Code.org .level file
    level: PathBuf,
    /// The folder to unpack it into. Nothing in it is overwritten
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

impl Arguments {
    pub fn execute(self, colours: Colours) -> CommandResult {
        let level = Level::read(&self.level)?;
        level.encoding_note.iter().for_each(|note| note.report(colours.stderr));
        let unpacked = level.unpacked();
        let files: Vec<(&str, &[u8])> = unpacked.iter().map(|(path, file)| (&**path, &**file.bytes)).collect();
        if files.is_empty() {
            return Err(Diagnostic::input(format!("the level {} holds no files", self.level.display())));
        }
        unpack(&self.folder, &files)?;

        let listing: String = files.iter().map(|(path, _)| format!("  {}\n", printable(path))).collect();
        print(format!("Unpacked the level into {}:\n{listing}", self.folder.display()))?;
        if let Some(tests) = level.validation_file.as_ref().filter(|name| !is_test_file(name)) {
            Diagnostic::warning(format!("in a folder, {tests} is not known by its name as the validation file"))
                .help("Rename it to `test.py`, or pass it to `validate` and `grade` with `--tests`.")
                .report(colours.stderr);
        }
        Ok(Status::Success)
    }
}
