//! `paintscript import LEVEL DIR`: unpacks a level.

use std::path::PathBuf;

use super::{Colours, CommandResult, Status, print};
use crate::classroom::is_test_file;
use crate::project::{Level, unpack};
use crate::source::{Diagnostic, printable};

const INSTRUCTIONS_FILE: &str = "instructions.md";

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
        let instructions =
            level.instructions.as_ref().map(|text| text.replace("\r\n", "\n").trim_end().to_owned() + "\n");
        let instructions_file = free_name(&level, INSTRUCTIONS_FILE);
        let mut files: Vec<(&str, &[u8])> = level.files.iter().map(|(path, file)| (&**path, &**file.bytes)).collect();
        files.extend(instructions.iter().map(|text| (&*instructions_file, text.as_bytes())));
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

/// `name`, changed if one of the level's own files has it.
fn free_name(level: &Level, name: &str) -> String {
    let mut name = name.to_owned();
    while level.files.keys().any(|path| path.eq_ignore_ascii_case(&name)) {
        name.insert_str(0, "level_");
    }
    name
}
